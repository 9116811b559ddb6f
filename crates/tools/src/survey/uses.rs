//! Where the project uses the task's own words.

use std::collections::BTreeMap;

use super::{
    Source,
    terms::{is_common, tokens},
};
use crate::edit::is_whole_word;

const MAX_TRACKED_WORDS: usize = 24;
/// A word in more files than this is no one thing's name.
const MAX_USES: usize = 12;

/// A word may be a name, or a value such as `1.2.0` or `eu-west`.
pub(super) fn uses(task: &str, extra: Option<&str>, sources: &[Source]) -> BTreeMap<String, Vec<String>> {
    let values = task.split_whitespace().map(|word| word.trim_matches(|c: char| !c.is_alphanumeric() && c != '_'));
    let words = tokens(task).map(|(word, _)| word).filter(|word| !is_common(&word.to_lowercase()));
    let words = extra.into_iter().chain(values.filter(|value| value.contains(['.', '-', '@']))).chain(words);
    let found = words.take(MAX_TRACKED_WORDS).filter_map(|word| {
        let users = sources.iter().filter(|source| holds_whole(source.text(), word));
        let paths: Vec<String> = users.take(MAX_USES + 1).map(|source| source.path.clone()).collect();
        (1..=MAX_USES).contains(&paths.len()).then(|| (word.to_owned(), paths))
    });
    found.collect()
}

pub(super) fn holds_whole(text: &str, word: &str) -> bool {
    let mut places = text.match_indices(word);
    places.any(|(at, _)| is_whole_word(text.as_bytes(), at..at + word.len()))
}

/// Those that stand in one place only.
pub(super) fn lone_words(uses: &BTreeMap<String, Vec<String>>, sources: &[Source]) -> Vec<String> {
    let occurs_once = |word: &str, path: &str| {
        let code = sources.iter().filter(|source| source.path == path).flat_map(|source| tokens(source.text()));
        code.filter(|(token, _)| *token == word).count() == 1
    };
    let lone = uses.iter().filter(|(word, paths)| matches!(&paths[..], [path] if occurs_once(word, path)));
    lone.map(|(word, _)| word.clone()).collect()
}

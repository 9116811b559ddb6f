//! The paths that a piece of text names.

use std::{collections::HashMap, path::Path};

use tayra_protocol::described_stem;

use super::{Source, terms::tokens};

const MAX_WORDS: usize = 200;

/// Endings that make a word a file name even when no such file exists, unlike `config.timeout`.
const FILE_ENDINGS: &str = "py js mjs cjs jsx ts tsx rs go c h cc cpp hpp java kt rb php sh bash pl lua swift cs sql \
    html css scss md rst txt json jsonl yaml yml toml ini cfg conf env csv tsv xml log lock properties bak tmp out example";
const BARE_NAMES: [&str; 8] =
    ["Makefile", "Dockerfile", "LICENSE", "VERSION", "CODEOWNERS", "NOTICE", "AUTHORS", "Procfile"];
/// People name these by stem, in any letter case.
const KNOWN_STEMS: [&str; 4] = ["readme", "changelog", "makefile", "dockerfile"];

#[derive(Default)]
pub(super) struct Mentions {
    /// Indices of existing files, in the order named.
    pub existing: Vec<usize>,
    pub missing: Vec<String>,
    /// The text without the paths.
    pub other_words: String,
}

impl Mentions {
    pub fn in_text(text: &str, sources: &[Source], root: &Path) -> Self {
        let mut by_name: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, source) in sources.iter().enumerate() {
            by_name.entry(source.name().to_lowercase()).or_default().push(index);
            if KNOWN_STEMS.contains(&source.stem().to_lowercase().as_str()) && source.stem() != source.name() {
                by_name.entry(source.stem().to_lowercase()).or_default().push(index);
            }
        }
        let mut mentions = Self::default();
        let mut text = text.to_owned();
        for (index, source) in sources.iter().enumerate().filter(|(_, source)| source.path.contains(' ')) {
            if let Some(name) =
                [&source.path, source.name()].into_iter().find(|name| name.contains(' ') && text.contains(name))
            {
                text = text.replace(name, " ");
                mentions.existing.push(index);
            }
        }
        for piece in text.split_inclusive(|c: char| !is_path_char(c)) {
            let word = piece.trim_end_matches(|c: char| !is_path_char(c)).trim_end_matches(['.', '-']);
            let word = word.trim_start_matches("./");
            let found = existing_files(word, sources, &by_name);
            if !found.is_empty() {
                let new: Vec<usize> = found.into_iter().filter(|index| !mentions.existing.contains(index)).collect();
                mentions.existing.extend(new);
            } else if looks_like_a_path(word)
                && !mentions.other_words.ends_with('@')
                && root.join(word).symlink_metadata().is_err()
            {
                if !mentions.missing.iter().any(|known| known == word) {
                    mentions.missing.push(word.to_owned());
                }
            } else {
                mentions.other_words.push_str(piece);
                continue;
            }
            mentions.other_words.push(' ');
        }
        for index in described(&mentions.other_words, sources) {
            mentions.existing.extend((!mentions.existing.contains(&index)).then_some(index));
        }
        mentions
    }
}

/// "The settings module", "the home page".
fn described(text: &str, sources: &[Source]) -> Vec<usize> {
    let words: Vec<String> = tokens(text).map(|(word, _)| word.to_lowercase()).collect();
    let found = words.windows(2).take(MAX_WORDS).flat_map(|pair| {
        let fits = |source: &Source| match pair[1].as_str() {
            "module" | "script" => source.is_code(),
            "page" => source.ending() == "html",
            "log" => source.ending() == "log",
            _ => true,
        };
        let stem = described_stem(&pair[0], &pair[1]);
        let is_meant =
            |&index: &usize| Some(sources[index].stem()) == stem && fits(&sources[index]) && !sources[index].is_test();
        Some((0..sources.len()).filter(is_meant).take(3).collect::<Vec<_>>())
            .filter(|files| files.len() < 3)
            .unwrap_or_default()
    });
    found.collect()
}

fn is_path_char(c: char) -> bool {
    c.is_alphanumeric() || "._-/".contains(c)
}

fn existing_files(word: &str, sources: &[Source], by_name: &HashMap<String, Vec<usize>>) -> Vec<usize> {
    let lower = word.to_lowercase();
    let name = lower.rsplit('/').next().unwrap_or(&lower);
    let candidates = by_name.get(name).map_or(&[][..], Vec::as_slice);
    if let Some(&exact) = candidates.iter().find(|&&index| sources[index].path == word) {
        return vec![exact];
    }
    // A plain word such as "version" is a file's name only by chance.
    if !word.contains(['.', '/']) && !KNOWN_STEMS.contains(&name) {
        return Vec::new();
    }
    let mut matching: Vec<usize> = candidates.to_vec();
    matching.retain(|&index| {
        let own = format!("/{}", sources[index].path.to_lowercase());
        // A pasted traceback has the paths of another checkout.
        !lower.contains('/') || own.ends_with(&format!("/{lower}")) || lower.starts_with('/') && lower.ends_with(&own)
    });
    matching.sort_by_key(|&index| sources[index].path.matches('/').count());
    matching.truncate(if word.contains('.') { 2 } else { 1 });
    matching
}

fn looks_like_a_path(word: &str) -> bool {
    let name = word.rsplit('/').next().unwrap_or(word);
    let by_ending = name.rsplit_once('.').is_some_and(|(stem, ending)| {
        let dotfile = stem.is_empty() && ending.len() > 2 && ending.chars().all(|c| c.is_alphabetic() || c == '-');
        let known = FILE_ENDINGS.split(' ').any(|known| known == ending);
        if stem.is_empty() { dotfile && (!known || ending == "env") } else { known }
    });
    let product =
        ["node.js", "next.js", "vue.js", "console.log", "process.env"].contains(&word.to_lowercase().as_str());
    (by_ending || BARE_NAMES.contains(&name)) && !product && !word.starts_with('/') && !word.contains("..")
}

//! Where a function goes that the task names and the project lacks.

use tayra_protocol::{Addition, View};

use super::{
    Source,
    functions::{Function, functions},
    rank::{Ranking, unique_lines},
    terms::{is_common, tokens},
    uses::holds_whole,
};

const MAX_FILES: usize = 12;
const KINDS: [&str; 3] = ["function", "method", "helper"];
const CONSTRUCTORS: [&str; 3] = ["__init__", "constructor", "main"];

/// `named` holds the files that the task names.
pub(super) fn addition(task: &str, named: &[usize], sources: &[Source], ranking: &Ranking) -> Option<Addition> {
    let words: Vec<(&str, bool)> = tokens(task).collect();
    let name = new_name(&words, sources)?;
    let is_code = |&file: &usize| sources[file].is_code_but_no_test();
    let files = if named.iter().any(is_code) { named.to_vec() } else { ranking.order() };
    let files: Vec<(usize, Vec<Function>)> =
        files.into_iter().filter(is_code).take(MAX_FILES).map(|file| (file, functions(&sources[file]))).collect();

    // A function that the task names is the best place, then a class that it names, then the likeliest file.
    let lower: Vec<String> = words.iter().map(|(word, _)| word.to_lowercase()).collect();
    let place = |file: usize, function: &Function| {
        let is_named = words.iter().any(|&(word, called)| word == function.name && (called || word.contains('_')));
        let class =
            function.class.as_ref().and_then(|(class, _)| lower.iter().position(|word| *word == class.to_lowercase()));
        let fit = if CONSTRUCTORS.contains(&&function.name[..]) { -1.0 } else { ranking.weigh(&function.name) };
        (is_named, class.map(std::cmp::Reverse), ranking.score(file), fit)
    };
    let all =
        files.iter().flat_map(|(file, functions)| functions.iter().map(move |one| (place(*file, one), *file, one)));
    let (_, file, neighbour) = all.max_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(std::cmp::Ordering::Equal))?;

    let source = &sources[file];
    let lines: Vec<&str> = source.text().lines().collect();
    let exact = Some((neighbour.lines.start + 1, neighbour.lines.end));
    let start_of_class = neighbour.class.as_ref().and_then(|(_, line)| {
        let first =
            files.iter().find(|(other, _)| *other == file)?.1.iter().find(|one| one.class == neighbour.class)?;
        source.view(Some((line + 1, first.lines.end)))
    });
    let own = if source.is_long() { start_of_class } else { source.view(None) };
    let is_named = |class: &str| lower.iter().any(|word| word.trim_end_matches('s').eq_ignore_ascii_case(class));
    let mut others = ranking
        .order()
        .into_iter()
        .take(MAX_FILES)
        .filter(|other| *other != file && is_code(other))
        .map(|other| &sources[other]);
    let other_class = others.find(|other| {
        let words = || tokens(other.text()).map(|(word, _)| word);
        !other.is_long()
            && words().zip(words().skip(1)).any(|(kind, name)| ["class", "struct"].contains(&kind) && is_named(name))
    });
    Some(Addition {
        name: name.into(),
        neighbour: source
            .view(exact)
            .filter(|_| unique_lines(source.text(), &lines, neighbour.lines.clone()) == exact)?,
        neighbour_name: neighbour.name.clone(),
        surroundings: own.into_iter().chain(other_class.and_then(|other| other.view(None))).collect(),
        listings: listings(&neighbour.name, source, sources),
    })
}

fn new_name<'a>(words: &[(&'a str, bool)], sources: &[Source]) -> Option<&'a str> {
    let is_at = |at: usize, list: &[&str]| words.get(at).is_some_and(|(word, _)| list.contains(word));
    let names_a_function = |&at: &usize| {
        let (word, called) = words[at];
        let is_like_code = word.contains('_') || word.chars().skip(1).any(char::is_uppercase);
        let before = at.wrapping_sub(1);
        let is_said = is_at(before, &["called", "named"]) && is_at(at.wrapping_sub(2), &KINDS)
            || is_like_code && (is_at(before, &KINDS) || is_at(at + 1, &KINDS));
        (called || is_said)
            && word.starts_with(|c: char| c.is_lowercase() || c == '_')
            && !is_common(word)
            && !is_at(before, &["use", "using", "call", "calling", "with", "via", "of", "to", "like"])
    };
    let is_new = |name: &&str| {
        !sources.iter().any(|source| {
            let has_it = if name.contains('_') {
                holds_whole(source.text(), name)
            } else {
                tokens(source.text()).any(|token| token == (name, true))
            };
            source.is_code_but_no_test() && has_it
        })
    };
    // Two new functions are more than this can do.
    let mut names = (0..words.len()).filter(names_a_function).map(|at| words[at].0).take(MAX_FILES).filter(is_new);
    names.next().filter(|first| names.all(|other| other == *first))
}

/// The list of exports in its own file, and its prototype in a header.
fn listings(name: &str, source: &Source, sources: &[Source]) -> Vec<View> {
    let lists = |line: &str| ["module.exports = {", "export {", "__all__"].iter().any(|start| line.starts_with(start));
    let declares = |line: &str| line.trim_end().ends_with(");") && line.contains(&format!("{name}("));
    let headers = sources.iter().filter(|other| ["h", "hpp"].contains(&other.ending()) && other.path != source.path);
    let line_in = |source: &Source, fits: &dyn Fn(&str) -> bool| {
        let at = source.text().lines().position(|line| holds_whole(line, name) && fits(line))?;
        source.view(Some((at + 1, at + 1)))
    };
    line_in(source, &lists).into_iter().chain(headers.filter_map(|header| line_in(header, &declares)).take(1)).collect()
}

//! Where a failure may come from: the lines that it names, and the functions that its test calls.

use std::{collections::HashSet, sync::LazyLock};

use regex::Regex;
use tayra_protocol::View;

use super::{
    Source,
    blocks::MAX_FUNCTION_LINES,
    functions::functions,
    rank::{Ranking, unique_lines},
    terms::tokens,
};

const MAX_PLACES: usize = 40;
const MAX_FILES: usize = 24;
const MAX_CALL_DEPTH: usize = 3;
const LINES_AROUND: usize = 5;
/// Which suspect each try gets. The likeliest comes up most, since one sample seldom mends it.
const TURNS: [usize; 8] = [0, 1, 0, 2, 1, 0, 3, 1];
/// These are mended outside the function that they show up in.
const FAULTS_OF_A_FILE: [&str; 6] =
    ["not defined", "undeclared", "implicit declaration", "yntax", "Indentation", "unexpected"];

#[allow(clippy::unwrap_used, reason = "the pattern is fixed")]
static PLACE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"([A-Za-z0-9_./-]+)(?::|", line |: line )([0-9]+)"#).unwrap());

/// A line that a failure names, counted from 0.
pub(super) struct Place {
    pub file: usize,
    pub line: usize,
}

/// The place where the fault showed itself comes first.
pub(super) fn places(output: &str, sources: &[Source]) -> Vec<Place> {
    let place = |found: regex::Captures<'_>| {
        let (_, [path, line]) = found.extract();
        let path = format!("/{path}");
        let is_meant = |&file: &usize| {
            let own = format!("/{}", sources[file].path);
            path.ends_with(&own) || own.ends_with(&path)
        };
        let file = (0..sources.len()).filter(is_meant).max_by_key(|&file| sources[file].path.len().min(path.len()))?;
        let is_foreign = ["/node_modules/", "/site-packages/", "/lib/python"].iter().any(|part| path.contains(part));
        let last = sources[file].text().lines().count().checked_sub(1).filter(|_| !is_foreign)?;
        Some(Place { file, line: line.parse::<usize>().ok()?.checked_sub(1)?.min(last) })
    };
    // make names its own rule whenever a command in it fails.
    let lines = output.lines().filter(|line| !line.starts_with("make"));
    let mut places: Vec<Place> =
        lines.flat_map(|line| PLACE.captures_iter(line)).take(MAX_PLACES).filter_map(place).collect();
    if output.contains("\", line ") {
        places.reverse();
    }
    places
}

/// The line of a test that failed.
pub(super) fn failing_line(places: &[Place], sources: &[Source]) -> Option<String> {
    let in_tests = places.iter().filter(|place| sources[place.file].is_test());
    let lines: Vec<&str> = in_tests.filter_map(|place| sources[place.file].text().lines().nth(place.line)).collect();
    let asserts = |line: &&&str| line.contains("assert") || line.contains("expect");
    lines.iter().find(asserts).or(lines.first()).map(|line| line.trim().to_owned())
}

struct Suspect {
    file: usize,
    name: String,
    view: View,
    score: f32,
}

/// The one for this attempt comes first, and then the others from the likeliest down.
pub(super) fn suspects(
    output: &str,
    places: &[Place],
    attempt: u32,
    sources: &[Source],
    ranking: &Ranking,
) -> Vec<View> {
    let (in_tests, in_code): (Vec<&Place>, Vec<&Place>) =
        places.iter().partition(|place| sources[place.file].is_test());
    let mut seen = HashSet::new();
    let files = in_code.iter().map(|place| place.file).chain(ranking.order());
    let files = files.filter(|&file| sources[file].is_code_but_no_test() && seen.insert(file));
    let mut all: Vec<Suspect> =
        files.take(MAX_FILES).flat_map(|file| functions_of(file, &sources[file], ranking)).collect();

    let most = all.iter().map(|suspect| suspect.score).fold(f32::EPSILON, f32::max);
    let test = in_tests.first().map(|place| (sources[place.file].text(), place.line));
    // An assertion that calls nothing is about the last line before it that does.
    let up_to_it: Vec<&str> = test.iter().flat_map(|(text, line)| text.lines().take(line + 1)).collect();
    let by_the_line =
        up_to_it.iter().rev().take(LINES_AROUND).map(|line| reached(line, &all)).find(|found| !found.is_empty());
    let (by_the_line, by_the_test) =
        (by_the_line.unwrap_or_default(), reached(test.map_or("", |(text, _)| text), &all));
    let holds = |suspect: &Suspect, place: &Place| {
        place.file == suspect.file
            && suspect.view.lines.is_some_and(|(first, last)| (first..=last).contains(&(place.line + 1)))
    };
    for (at, suspect) in all.iter_mut().enumerate() {
        let on_the_stack = in_code
            .iter()
            .position(|place| holds(suspect, place))
            .map_or(0.0, |depth| if depth == 0 { 6.0 } else { 1.0 });
        let called = if by_the_line.contains(&at) {
            3.0
        } else if by_the_test.contains(&at) {
            1.5
        } else {
            0.0
        };
        suspect.score = 3.0 * suspect.score / most + on_the_stack + called;
    }
    all.sort_by(|a, b| b.score.total_cmp(&a.score));
    let least = all.first().map_or(0.0, |best| 0.45 * best.score).max(1.5);
    let is_wider = |place: &&&Place| {
        !all.iter().any(|suspect| holds(suspect, place))
            || !sources[place.file].is_long() && FAULTS_OF_A_FILE.iter().any(|fault| output.contains(fault))
    };
    let wider = in_code.first().filter(is_wider).and_then(|place| around(place, &sources[place.file]));
    let likely = all.iter().take_while(|suspect| suspect.score >= least).map(|suspect| suspect.view.clone());
    let mut views: Vec<View> = wider.into_iter().chain(likely).take(4).collect();
    if let Some(turn) = TURNS[attempt.saturating_sub(1) as usize % TURNS.len()].checked_rem(views.len()) {
        views[..=turn].rotate_right(1);
    }
    views
}

fn functions_of(file: usize, source: &Source, ranking: &Ranking) -> Vec<Suspect> {
    let lines: Vec<&str> = source.text().lines().collect();
    let short = functions(source).into_iter().filter(|function| function.lines.len() <= MAX_FUNCTION_LINES);
    let suspects = short.filter_map(|function| {
        let view = source.view(Some(unique_lines(source.text(), &lines, function.lines)?))?;
        let score = ranking.weigh(&view.text) + ranking.weigh(&function.name);
        Some(Suspect { file, name: function.name, view, score })
    });
    suspects.collect()
}

/// The indices of the functions that `code` calls, directly or not.
fn reached(code: &str, all: &[Suspect]) -> HashSet<usize> {
    let (mut found, mut callers) = (HashSet::new(), vec![code]);
    for _ in 0..MAX_CALL_DEPTH {
        let names: HashSet<&str> = callers.iter().flat_map(|code| tokens(code)).map(|(name, _)| name).collect();
        let called = all.iter().enumerate().filter(|(at, one)| names.contains(&one.name[..]) && found.insert(*at));
        callers = called.map(|(_, one)| &one.view.text[..]).collect();
    }
    found
}

fn around(place: &Place, source: &Source) -> Option<View> {
    let lines: Vec<&str> = source.text().lines().collect();
    let near = place.line.saturating_sub(LINES_AROUND)..(place.line + LINES_AROUND).min(lines.len());
    source.view(if source.is_long() { Some(unique_lines(source.text(), &lines, near)?) } else { None })
}

//! A name that a failure calls unknown, and that is a slip away from one which the project has.

use std::{collections::HashSet, sync::LazyLock};

use regex::Regex;
use tayra_protocol::Replacement;

use super::{Source, suspects::Place, terms::tokens, uses::holds_whole};

/// A shorter name is near too many others, unless the interpreter suspects a slip too.
const MIN_LENGTH: usize = 5;

#[allow(clippy::unwrap_used, reason = "the pattern is fixed")]
static UNKNOWN: LazyLock<Regex> = LazyLock::new(|| {
    let after =
        "['’]?(?: is not defined| is not a function| undeclared|: command not found|: not found|: unbound variable)";
    let before = "(?:no attribute|no member named|KeyError:|declaration of function|cannot import name) ['‘]";
    Regex::new(&format!("([A-Za-z0-9_]+){after}|{before}([A-Za-z0-9_]+)")).unwrap()
});

pub(super) fn misspelling(output: &str, places: &[Place], sources: &[Source]) -> Option<Replacement> {
    let (_, [old]) = UNKNOWN.captures(output)?.extract();
    let place = places.iter().find(|place| holds_whole(sources[place.file].text(), old))?;
    let source = &sources[place.file];
    let slips = |name: &str| strsim::osa_distance(old, name);
    let names = sources
        .iter()
        .filter(|source| !source.is_test() && source.ending() != "md")
        .flat_map(|source| tokens(source.text()));
    let near: HashSet<&str> =
        names.map(|(name, _)| name).filter(|name| name.len().abs_diff(old.len()) < 2 && *name != old).collect();
    let fewest =
        near.iter().map(|name| slips(name)).min().filter(|&count| {
            (old.len() >= MIN_LENGTH || output.contains("id you mean")) && count <= 1 + old.len() / 8
        })?;
    let [new] = near.into_iter().filter(|name| slips(name) == fewest).collect::<Vec<_>>()[..] else { return None };
    // In `total1 + total2`, the second is missing and not misspelt.
    let is_a_sibling = old.replace(char::is_numeric, "") == new.replace(char::is_numeric, "")
        || source.text().lines().nth(place.line).is_some_and(|line| holds_whole(line, new));
    (!source.is_test() && !is_a_sibling).then(|| Replacement {
        path: source.path.clone(),
        old: old.into(),
        new: new.into(),
    })
}

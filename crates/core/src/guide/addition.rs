//! Adding a function. Shown a file to add to, a tiny model copies it, so it writes the new function alone.

use tayra_protocol::{Addition, Survey};

use super::{
    duty::Duty,
    wording::{Clause, Clauses, Wish},
};
use crate::text::{
    action::Action,
    margin::{dedented, indent_of},
};

const ASKS: &str = "add need needs want get write implement create new missing give";

pub(super) fn duty(clauses: &[Clause], survey: &Survey) -> Option<Duty> {
    let mut addition = survey.addition.clone().filter(|_| survey.missing.is_empty() && clauses.mention(ASKS))?;
    if clauses.mention("private static internal")
        || clauses.iter().any(|clause| clause.wish == Wish::Leave && clause.mentions("export declare"))
    {
        addition.listings.clear();
    }
    (!clauses.mention("rename replace instead extract move test tests")).then_some(Duty::Define(addition))
}

/// What stands before the neighbour's name, such as `def `. None where that is a type, which may differ.
pub(super) fn keywords(Addition { neighbour, neighbour_name, .. }: &Addition) -> Option<String> {
    let is_typed = [".c", ".cc", ".cpp", ".java"].iter().any(|ending| neighbour.path.ends_with(ending));
    let code = neighbour.text.lines().map(str::trim).filter(|line| !line.starts_with(['#', '/', '*', '@']));
    code.filter(|_| !is_typed)
        .find_map(|line| Some(line[..line.find(&format!("{neighbour_name}(")).or(line.find(neighbour_name))?].into()))
}

/// The neighbour, and then the new function out of whatever else the model wrote.
pub(super) fn after_its_neighbour(addition: &Addition, reply: &str) -> Option<String> {
    let mut lines = reply.split_inclusive('\n').skip_while(|line| !line.contains(&addition.name));
    let first = lines.next()?;
    let is_inside =
        |line: &&str| indent_of(line).len() > indent_of(first).len() || line.trim().is_empty() || line.trim() == "{";
    let body: Vec<&str> = lines.clone().take_while(is_inside).collect();
    let closes = |line: &&str| line.trim_start().starts_with(['}', ')']) || line.trim() == "end";
    let end = lines.nth(body.len()).filter(|line| closes(line) && indent_of(line) == indent_of(first));
    let function: String = [first].into_iter().chain(body).chain(end).collect();
    let neighbour = &addition.neighbour;
    let gap = if neighbour.path.ends_with(".py") && indent_of(&neighbour.text).is_empty() { "\n\n\n" } else { "\n\n" };
    Some(format!("{}{gap}{}\n", dedented(&neighbour.text).trim_end(), dedented(&function).trim_end()))
}

/// The new function has its neighbour's body, though the task says nothing of that one.
pub(super) fn only_copies(Addition { neighbour, neighbour_name, .. }: &Addition, written: &str, task: &str) -> bool {
    let lines = |text: &str| text.lines().map(|line| line.trim().to_owned()).filter(|line| !line.is_empty()).collect();
    let (old, all): (Vec<String>, Vec<String>) = (lines(&neighbour.text), lines(written));
    let body = all.get(old.len() + 1..).unwrap_or_default();
    let is_more_than_a_brace = body.iter().any(|line| line.len() > 3);
    is_more_than_a_brace && old.ends_with(body) && !task.contains(neighbour_name)
}

/// Exports and declares the new function wherever its neighbour is.
pub(super) fn listings(addition: &Addition, written: &str) -> Vec<Duty> {
    let Addition { name, neighbour_name, .. } = addition;
    let edits = addition.listings.iter().filter_map(|listing| {
        let old = listing.text.trim_end();
        let new = if listing.path == addition.neighbour.path {
            let (start, end) = old.split_at(old.find(['}', ']', ')'])?);
            let quote =
                old[old.find(neighbour_name)? + neighbour_name.len()..].matches(['"', '\'']).next().unwrap_or("");
            let items = start.trim_end_matches([' ', ',']);
            format!("{items}, {quote}{name}{quote}{}{end}", &start[items.len()..])
        } else {
            let heading = written.lines().find(|line| line.contains(&format!("{name}(")))?;
            format!("{old}\n{};", &heading[..=heading.split('{').next()?.rfind(')')?])
        };
        Some(Duty::Settled(Action::Edit { path: listing.path.clone(), old: old.into(), new }))
    });
    edits.collect()
}

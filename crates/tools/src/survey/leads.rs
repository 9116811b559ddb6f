//! Which files a guided model is shown, and how much of each.

use std::collections::HashSet;

use tayra_protocol::Lead;

use super::{
    MAX_LEADS, MAX_LISTED, MAX_SPARES, Source,
    mentions::Mentions,
    rank::{BestBlock, Ranking},
};

/// Indices of the files to show, likeliest first.
pub(super) fn likely_files(
    sources: &[Source],
    mentions: &Mentions,
    pointed_at: &[usize],
    ranking: &Ranking,
) -> Vec<usize> {
    let mut likely: Vec<usize> = pointed_at.iter().chain(&mentions.existing).copied().take(MAX_LISTED).collect();
    // A test is there to say what is wanted. The code to change is what it imports.
    if likely.iter().all(|&index| sources[index].is_test()) {
        let imported = likely.iter().take(MAX_LEADS).flat_map(|&test| sources[test].imports(sources));
        let best_import = imported.max_by(|&a, &b| ranking.score(a).total_cmp(&ranking.score(b)));
        let best_match =
            ranking.order().into_iter().find(|&index| ranking.score(index) > 0.0 && !likely.contains(&index));
        likely.splice(
            0..0,
            best_import.or(best_match.filter(|_| mentions.missing.is_empty() && mentions.existing.is_empty())),
        );
    }
    let mut seen = HashSet::new();
    likely.retain(|&index| seen.insert(index));
    likely
}

/// The likely files, then a few of the `others`, as far as `room` bytes go.
pub(super) fn leads(
    likely: &[usize],
    others: &[usize],
    sources: &[Source],
    ranking: &Ranking,
    mut room: usize,
) -> Vec<Lead> {
    let files = likely.iter().copied().chain(spares(likely, others, sources, ranking));
    let leads = files.filter_map(|index| {
        let lead = lead(index, &sources[index], ranking)?;
        room = room.checked_sub(lead.view.text.len())?;
        Some(Lead { spare: !likely.contains(&index), ..lead })
    });
    leads.take(MAX_LEADS).collect()
}

fn spares(likely: &[usize], others: &[usize], sources: &[Source], ranking: &Ranking) -> Vec<usize> {
    let others = || others.iter().copied();
    let mut spares: Vec<usize> =
        others().filter(|&index| ranking.score(index) > 0.0 && !sources[index].is_test()).take(MAX_SPARES).collect();

    // A wish about behaviour often shares no word with the code, whose shared parts are then the best guess.
    let is_code = |index: &usize| sources[*index].is_code_but_no_test();
    let code: Vec<usize> = others().filter(is_code).collect();
    if !likely.iter().chain(&spares).any(is_code) && code.len() <= MAX_LEADS {
        spares.extend(code.into_iter().rev().max_by_key(|&index| importers(index, sources)));
    }

    // What the likeliest code relies on comes next, whatever its words.
    let likeliest = likely.iter().chain(&spares).copied().find(is_code);
    let imports = likeliest.map(|lead| sources[lead].imports(sources)).unwrap_or_default();
    let is_imported = |index: &usize| imports.contains(index) && sources[*index].ending() != "h";
    let mut relied_on: Vec<usize> = others().filter(is_imported).take(MAX_SPARES).collect();
    let lead = spares.first().copied().filter(|_| !likely.iter().any(is_code));
    spares.sort_by_key(|index| (Some(*index) != lead, !relied_on.contains(index)));
    relied_on.retain(|index| !spares.contains(index));
    [spares, relied_on].concat()
}

fn lead(index: usize, source: &Source, ranking: &Ranking) -> Option<Lead> {
    let best = ranking.best_block(index, source);
    let view = source.view(if source.is_long() { Some(best.as_ref()?.lines) } else { None })?;
    let pattern = best.as_ref().filter(|_| source.is_long()).and_then(|best| source.view(Some(best.pattern?)));
    let is_a_setting =
        !source.is_code() && !["md", "rst", "txt", "html", "csv", "tsv", "sql"].contains(&source.ending());
    let is_meant =
        |best: &&BestBlock| if source.is_code() { best.is_named } else { is_a_setting && best.has_every_word };
    let entry = if source.ending() == "json" { ranking.only_line(index, source) } else { None };
    let focus =
        entry.or(best.as_ref().filter(is_meant).map(|best| best.lines)).and_then(|lines| source.view(Some(lines)));
    let parts = best.iter().filter(|_| source.is_long()).flat_map(|best| &best.parts);
    Some(Lead {
        focus: focus.filter(|focus| focus.text != view.text),
        view,
        parts: parts.take(MAX_LEADS).filter_map(|&lines| source.view(Some(lines))).collect(),
        pattern,
        is_code: source.is_code(),
        has_records: ["csv", "tsv", "jsonl", "log"].contains(&source.ending())
            || source.ending() == "json" && source.text().trim_start().starts_with('['),
        spare: false,
    })
}

pub(super) fn importers(index: usize, sources: &[Source]) -> usize {
    let code = sources.iter().filter(|source| source.is_code_but_no_test());
    code.filter(|other| {
        other.text().contains(sources[index].stem()) && !other.imports(&sources[index..=index]).is_empty()
    })
    .count()
}

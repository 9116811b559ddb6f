//! Finds the files, and the parts of files, that a task is most likely about.

mod blocks;
mod mentions;
mod rank;
mod terms;

use std::collections::{BTreeMap, HashSet};

use tayra_protocol::{Excerpt, Lead, Survey, SurveyQuery};

use self::{
    mentions::Mentions,
    rank::Ranking,
    terms::{Terms, is_common, is_token_char, tokens},
};
use crate::{
    Workspace,
    source::{self, Source},
    table::{self, Table},
    test_command,
};

const MAX_LISTED: usize = 60;
const MAX_LEADS: usize = 6;
const MAX_SPARES: usize = 2;
const MAX_TRACKED_WORDS: usize = 24;
/// A word in more files than this is no one thing's name.
const MAX_USES: usize = 12;

pub fn survey(workspace: &Workspace, query: &SurveyQuery) -> Survey {
    let (sources, cut) = source::load(workspace);
    let root = workspace.root.display().to_string();
    let relative = |text: &str| text.replace(&format!("{root}/"), "").replace(&root, "");
    let (task, clues) = (relative(&query.task), relative(&query.clues));

    let mentions = Mentions::in_text(&task, &sources, &workspace.root);
    let mut pointed_at = Mentions::in_text(&clues, &sources, &workspace.root).existing;
    // A traceback ends where the fault showed itself.
    pointed_at.reverse();
    let failing_line = pointed_at.iter().find_map(|&index| failing_line(&sources[index], &clues));
    let terms = Terms::new(&mentions.other_words, failing_line.as_deref().unwrap_or(&clues));
    let ranking = Ranking::new(&terms, &sources);
    let likely = likely_files(&sources, &mentions, &pointed_at, &ranking);
    let others: Vec<usize> =
        ranking.order().into_iter().filter(|index| !likely.contains(index)).take(MAX_LISTED).collect();
    let spares =
        others.iter().filter(|&&index| ranking.score(index) > 0.0 && !sources[index].is_test()).take(MAX_SPARES);

    // A wish about behaviour often shares no word with the code, whose shared parts are then the best guess.
    let mut spares: Vec<&usize> = spares.collect();
    let is_code = |index: &&usize| sources[**index].is_code() && !sources[**index].is_test();
    if !likely.iter().chain(spares.iter().copied()).any(|index| is_code(&index)) {
        let code: Vec<&usize> = others.iter().filter(is_code).collect();
        let importers = |index: usize| {
            code.iter().filter(|other| !sources[***other].imports(&sources[index..=index]).is_empty()).count()
        };
        spares.extend(
            code.iter().rev().filter(|_| code.len() <= MAX_LEADS).max_by_key(|index| importers(***index)).copied(),
        );
    }

    let mut room = query.max_bytes;
    let leads = likely.iter().chain(spares).filter_map(|&index| {
        let (source, best) = (&sources[index], ranking.best_block(index, &sources[index]));
        let view = source.view(if source.is_long() { Some(best.as_ref()?.lines) } else { None })?;
        room = room.checked_sub(view.text.len())?;
        let pattern = best.as_ref().filter(|_| source.is_long()).and_then(|best| source.view(Some(best.pattern?)));
        let focus =
            best.filter(|best| best.is_named && source.is_code()).and_then(|best| source.view(Some(best.lines)));
        let parts = if source.is_long() { ranking.named_blocks(index, source) } else { Vec::new() };
        let parts = parts.into_iter().take(MAX_LEADS).filter_map(|lines| source.view(Some(lines))).collect();
        Some(Lead {
            focus: focus.filter(|focus| focus.text != view.text),
            view,
            parts,
            pattern,
            is_code: source.is_code(),
            spare: !likely.contains(&index),
        })
    });
    let leads = leads.take(MAX_LEADS).collect();

    let listed = || likely.iter().chain(&others).take(MAX_LISTED).map(|&index| (index, &sources[index]));
    let excerpts = listed().filter(|(_, source)| source.is_long()).filter_map(|(index, source)| {
        let (first, last) = ranking.best_block(index, source)?.lines;
        Some(Excerpt { path: source.path.clone(), first, last })
    });
    Survey {
        files: listed().map(|(_, source)| source.path.clone()).collect(),
        complete: !cut && sources.len() <= MAX_LISTED,
        tests: listed().filter(|(_, source)| source.is_test()).map(|(_, source)| source.path.clone()).collect(),
        named: mentions.existing.iter().map(|&index| sources[index].path.clone()).collect(),
        leads,
        excerpts: excerpts.collect(),
        uses: uses(&mentions.other_words, query.word.as_deref(), &sources),
        table: likely_table(workspace, &sources, &mentions, &ranking)
            .filter(|table| table.sample.len() <= query.max_bytes)
            .map(Box::new),
        program: likely_program(&sources, &ranking),
        test_command: test_command::find(&workspace.root, &sources, &mentions.existing),
        failing_line,
        missing: mentions.missing,
    }
}

/// Indices of the files to show, likeliest first.
fn likely_files(sources: &[Source], mentions: &Mentions, pointed_at: &[usize], ranking: &Ranking) -> Vec<usize> {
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

/// The one data file that the task names. If it names no file: one whose path has a word of it, or the best match.
fn likely_table(
    workspace: &Workspace,
    sources: &[Source],
    mentions: &Mentions,
    ranking: &Ranking,
) -> Option<tayra_protocol::Table> {
    let is_data = |index: &usize| table::ENDINGS.contains(&sources[*index].ending().to_lowercase().as_str());
    let mut candidates: Vec<usize> = mentions.existing.iter().copied().filter(is_data).collect();
    if candidates.len() > 1 {
        return None;
    }
    if mentions.existing.is_empty() {
        let order = ranking.order();
        let is_meant =
            |index: &usize| ranking.has_a_word_in_its_path(*index) || order[0] == *index && ranking.score(*index) > 0.0;
        candidates = order.iter().copied().filter(is_data).filter(is_meant).take(MAX_SPARES).collect();
        // "Who bought the most?" shares no word with the one table that can say.
        let spreadsheets: Vec<usize> =
            order.iter().copied().filter(|&index| sources[index].ending() == "csv").collect();
        if spreadsheets.len() == 1 && ranking.score(order[0]) == 0.0 {
            candidates = spreadsheets;
        }
    }
    candidates.into_iter().find_map(|index| {
        let file = workspace.root.join(&sources[index].path);
        // A link may lead out of the project.
        file.symlink_metadata().ok().filter(|metadata| metadata.is_file())?;
        Table::open_head(&file)?.described(&sources[index].path)
    })
}

fn likely_program(sources: &[Source], ranking: &Ranking) -> Option<String> {
    let prints =
        |source: &Source| ["print(", "console.log(", "echo ", "puts "].iter().any(|call| source.text().contains(call));
    let scripts = ranking.order().into_iter().filter(|&index| {
        let source = &sources[index];
        source.is_code() && !source.is_test() && prints(source)
    });
    let code = || sources.iter().filter(|source| source.is_code() && !source.is_test());
    let is_imported = |index: usize| code().any(|other| !other.imports(&sources[index..=index]).is_empty());
    let programs: Vec<usize> = scripts.take(MAX_LEADS).filter(|&index| !is_imported(index)).collect();
    let best = programs.first().filter(|&&best| programs.len() == 1 || ranking.score(best) > 0.0)?;
    Some(sources[*best].path.clone())
}

/// The line of `test` that the clues give as `name:12` or `name", line 12`.
fn failing_line(test: &Source, clues: &str) -> Option<String> {
    let numbers = clues.split(test.name()).skip(1).filter(|_| test.is_test()).filter_map(|after| {
        let after = after.strip_prefix(':').or(after.strip_prefix("\", line "))?;
        after.split(|c: char| !c.is_ascii_digit()).next()?.parse::<usize>().ok()
    });
    let lines: Vec<&str> =
        numbers.take(20).filter_map(|number| test.text().lines().nth(number.checked_sub(1)?)).collect();
    let asserts = |line: &&&str| line.contains("assert") || line.contains("expect");
    lines.iter().find(asserts).or(lines.first()).map(|line| line.trim().to_owned())
}

/// A word may be a name, or a value such as `1.2.0` or `eu-west`.
fn uses(task: &str, extra: Option<&str>, sources: &[Source]) -> BTreeMap<String, Vec<String>> {
    let values = task.split_whitespace().map(|word| word.trim_matches(|c: char| !c.is_alphanumeric() && c != '_'));
    let words = tokens(task).map(|(word, _)| word).filter(|word| !is_common(&word.to_lowercase()));
    let words = extra.into_iter().chain(values.filter(|value| value.contains(['.', '-']))).chain(words);
    let found = words.take(MAX_TRACKED_WORDS).filter_map(|word| {
        let users = sources.iter().filter(|source| holds_whole(source.text(), word));
        let paths: Vec<String> = users.take(MAX_USES + 1).map(|source| source.path.clone()).collect();
        (1..=MAX_USES).contains(&paths.len()).then(|| (word.to_owned(), paths))
    });
    found.collect()
}

fn holds_whole(text: &str, word: &str) -> bool {
    let mut places = text.match_indices(word);
    places.any(|(at, _)| !text[..at].ends_with(is_token_char) && !text[at + word.len()..].starts_with(is_token_char))
}

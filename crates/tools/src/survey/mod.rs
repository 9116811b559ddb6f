//! Finds the files, and the parts of files, that a task is most likely about.

mod addition;
mod blocks;
mod functions;
mod mentions;
mod rank;
mod recipes;
mod references;
mod spelling;
mod suspects;
mod terms;

use std::collections::{BTreeMap, HashSet};

use tayra_protocol::{Excerpt, Lead, Survey, SurveyQuery};

use self::{
    mentions::Mentions,
    rank::{BestBlock, Ranking},
    terms::{Terms, is_common, is_token_char, tokens},
};
use crate::{
    Workspace,
    edit::is_whole_word,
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
/// What any test runner prints.
const RUNNERS_WORDS: &str =
    "test tests fail fails failed error errors assert equal expected true false main self line values strictly";

pub fn survey(workspace: &Workspace, query: &SurveyQuery) -> Survey {
    let (sources, cut) = source::load(workspace);
    let root = workspace.root.display().to_string();
    let relative = |text: &str| text.replace(&format!("{root}/"), "").replace(&root, "");
    let [task, pasted, clues] = [&query.task, &query.pasted, &query.clues].map(|text| relative(text));
    let failure = if clues.is_empty() { &pasted } else { &clues };

    let mentions = Mentions::in_text(&task, &sources, &workspace.root);
    let places = suspects::places(failure, &sources);
    let mut pointed_at = Mentions::in_text(failure, &sources, &workspace.root).existing;
    // A traceback ends where the fault showed itself.
    pointed_at.reverse();
    pointed_at.splice(..0, places.iter().map(|place| place.file));
    let failing_line = suspects::failing_line(&places, &sources);
    let pieces = mentions.other_words.split_inclusive(|c| !is_token_char(c));
    let is_spared = |piece: &&str| query.spared.contains(&piece.trim_end_matches(|c| !is_token_char(c)).to_lowercase());
    let wanted = pieces.filter(|piece| !is_spared(piece)).collect::<String>()
        + "\n"
        + &Mentions::in_text(&pasted, &sources, &workspace.root).other_words;
    let terms = Terms::new(&wanted, failing_line.as_deref().unwrap_or(&clues));
    let ranking = Ranking::new(&terms, &sources);
    let likely = likely_files(&sources, &mentions, &pointed_at, &ranking);
    let others: Vec<usize> =
        ranking.order().into_iter().filter(|index| !likely.contains(index)).take(MAX_LISTED).collect();
    let spares =
        others.iter().filter(|&&index| ranking.score(index) > 0.0 && !sources[index].is_test()).take(MAX_SPARES);

    // A wish about behaviour often shares no word with the code, whose shared parts are then the best guess.
    let mut spares: Vec<&usize> = spares.collect();
    let is_code = |index: &&usize| sources[**index].is_code_but_no_test();
    if !likely.iter().chain(spares.iter().copied()).any(|index| is_code(&index)) {
        let code: Vec<&usize> = others.iter().filter(is_code).collect();
        spares.extend(
            code.iter()
                .rev()
                .filter(|_| code.len() <= MAX_LEADS)
                .max_by_key(|index| importers(***index, &sources))
                .copied(),
        );
    }

    // What the likeliest code relies on comes next, whatever its words.
    let imports =
        likely.iter().chain(spares.iter().copied()).find(is_code).map(|&lead| sources[lead].imports(&sources));
    let imported = |index: &&usize| {
        imports.as_ref().is_some_and(|imports| imports.contains(index)) && sources[**index].ending() != "h"
    };
    let relied_on: Vec<&usize> = others.iter().filter(imported).take(MAX_SPARES).collect();
    let lead = spares.first().copied().filter(|_| !likely.iter().any(|index| is_code(&index)));
    spares.sort_by_key(|index| (Some(*index) != lead, !relied_on.contains(index)));
    spares.extend(relied_on.into_iter().filter(|index| !spares.contains(index)).collect::<Vec<_>>());

    let mut room = query.max_bytes;
    let leads = likely.iter().chain(spares).filter_map(|&index| {
        let (source, best) = (&sources[index], ranking.best_block(index, &sources[index]));
        let view = source.view(if source.is_long() { Some(best.as_ref()?.lines) } else { None })?;
        room = room.checked_sub(view.text.len())?;
        let pattern = best.as_ref().filter(|_| source.is_long()).and_then(|best| source.view(Some(best.pattern?)));
        let is_a_setting =
            !source.is_code() && !["md", "rst", "txt", "html", "csv", "tsv", "sql"].contains(&source.ending());
        let is_meant =
            |best: &&BestBlock| if source.is_code() { best.is_named } else { is_a_setting && best.has_every_word };
        let entry = if source.ending() == "json" { ranking.only_line(index, source) } else { None };
        let focus =
            entry.or(best.as_ref().filter(is_meant).map(|best| best.lines)).and_then(|lines| source.view(Some(lines)));
        let parts = best.iter().filter(|_| source.is_long()).flat_map(|best| &best.parts);
        let parts = parts.take(MAX_LEADS).filter_map(|&lines| source.view(Some(lines))).collect();
        Some(Lead {
            focus: focus.filter(|focus| focus.text != view.text),
            view,
            parts,
            pattern,
            is_code: source.is_code(),
            has_records: ["csv", "tsv", "jsonl", "log"].contains(&source.ending())
                || source.ending() == "json" && source.text().trim_start().starts_with('['),
            spare: !likely.contains(&index),
        })
    });
    let leads = leads.take(MAX_LEADS).collect();

    let listed = || likely.iter().chain(&others).take(MAX_LISTED).map(|&index| (index, &sources[index]));
    let excerpts = listed().filter(|(_, source)| source.is_long()).filter_map(|(index, source)| {
        let (first, last) = ranking.best_block(index, source)?.lines;
        Some(Excerpt { path: source.path.clone(), first, last })
    });
    let (edits, has_stale_imports) =
        query.moved.as_ref().map(|(from, to)| references::references(from, to, &sources)).unwrap_or_default();
    let uses = uses(&mentions.other_words, query.word.as_deref(), &sources);
    let occurs_once = |word: &str, path: &str| {
        let code = sources.iter().filter(|source| source.path == path).flat_map(|source| tokens(source.text()));
        code.filter(|(token, _)| *token == word).count() == 1
    };
    let lone_words = uses
        .iter()
        .filter(|(word, paths)| matches!(&paths[..], [path] if occurs_once(word, path)))
        .map(|(word, _)| word.clone())
        .collect();
    Survey {
        files: listed().map(|(_, source)| source.path.clone()).collect(),
        complete: !cut && sources.len() <= MAX_LISTED,
        tests: listed().filter(|(_, source)| source.is_test()).map(|(_, source)| source.path.clone()).collect(),
        named: mentions.existing.iter().map(|&index| sources[index].path.clone()).collect(),
        leads,
        excerpts: excerpts.collect(),
        uses,
        table: likely_table(workspace, &sources, &mentions, &ranking)
            .filter(|table| table.sample.len() <= query.max_bytes)
            .map(Box::new),
        program: likely_program(&sources, &ranking),
        test_command: test_command::find(&workspace.root, &sources, &mentions.existing),
        suspects: if clues.is_empty() && places.is_empty() {
            Vec::new()
        } else {
            let all = suspects::suspects(failure, &places, query.attempt, &sources, &ranking);
            all.into_iter().filter(|view| view.text.len() <= query.max_bytes).collect()
        },
        misspelling: if query.attempt <= 1 { spelling::misspelling(&clues, &places, &sources) } else { None },
        is_failure_related: is_related(&wanted, &clues, failing_line.as_deref()),
        addition: addition::addition(&task, &mentions.existing, &sources, &ranking)
            .filter(|addition| addition.neighbour.text.len() * 2 <= query.max_bytes)
            .map(Box::new),
        edits,
        has_stale_imports,
        lone_words,
        recipes: recipes::recipes(&sources, &ranking),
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
        source.is_code_but_no_test() && prints(source)
    });
    let programs: Vec<usize> = scripts.take(MAX_LEADS).filter(|&index| importers(index, sources) == 0).collect();
    let best = programs.first().filter(|&&best| programs.len() == 1 || ranking.score(best) > 0.0)?;
    Some(sources[*best].path.clone())
}

fn importers(index: usize, sources: &[Source]) -> usize {
    let code = sources.iter().filter(|source| source.is_code_but_no_test());
    code.filter(|other| {
        other.text().contains(sources[index].stem()) && !other.imports(&sources[index..=index]).is_empty()
    })
    .count()
}

/// A test that failed before anyone asked is no reason to leave the task for it.
fn is_related(task: &str, output: &str, failing_line: Option<&str>) -> bool {
    let is_telling =
        |word: &&str| word.len() > 3 && !RUNNERS_WORDS.split(' ').any(|known| word.eq_ignore_ascii_case(known));
    let terms = Terms::new(&tokens(task).map(|(word, _)| word).filter(is_telling).collect::<Vec<_>>().join(" "), "");
    let says_why = |line: &&str| {
        line.starts_with("FAIL") || line.starts_with("ERROR") || line.contains("Error") || line.contains("Assertion")
    };
    output.lines().filter(says_why).chain(failing_line).any(|line| terms.in_line(line) != 0)
}

/// A word may be a name, or a value such as `1.2.0` or `eu-west`.
fn uses(task: &str, extra: Option<&str>, sources: &[Source]) -> BTreeMap<String, Vec<String>> {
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

fn holds_whole(text: &str, word: &str) -> bool {
    let mut places = text.match_indices(word);
    places.any(|(at, _)| is_whole_word(text.as_bytes(), at..at + word.len()))
}

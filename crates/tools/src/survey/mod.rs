//! Finds the files, and the parts of files, that a task is most likely about.

mod addition;
mod blocks;
mod functions;
mod leads;
mod mentions;
mod rank;
mod recipes;
mod references;
mod spelling;
mod suspects;
mod terms;
mod uses;

use tayra_protocol::{Excerpt, Survey, SurveyQuery};

use self::{
    leads::{importers, likely_files},
    mentions::Mentions,
    rank::Ranking,
    terms::{Terms, is_token_char, tokens},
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
    let leads = leads::leads(&likely, &others, &sources, &ranking, query.max_bytes);

    let listed = || likely.iter().chain(&others).take(MAX_LISTED).map(|&index| (index, &sources[index]));
    let excerpts = listed().filter(|(_, source)| source.is_long()).filter_map(|(index, source)| {
        let (first, last) = ranking.best_block(index, source)?.lines;
        Some(Excerpt { path: source.path.clone(), first, last })
    });
    let (edits, has_stale_imports) =
        query.moved.as_ref().map(|(from, to)| references::references(from, to, &sources)).unwrap_or_default();
    let uses = uses::uses(&mentions.other_words, query.word.as_deref(), &sources);
    let lone_words = uses::lone_words(&uses, &sources);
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
        default_rule: recipes::default_rule(&sources),
        failing_line,
        missing: mentions.missing,
    }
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

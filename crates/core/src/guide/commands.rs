//! Duties that are shell commands: moving files, and running a script.

use tayra_protocol::{Replacement, Survey, is_an_import};

use super::{
    duty::Duty,
    plan::{paths_in, position},
    wording::{Clause, Clauses, PREPOSITIONS, RUN, Wish, clauses, has_ending, is_one_of},
};
use crate::text::action::{Action, quoted};

const MAX_MOVES: usize = 6;
const OUTPUT: &str = "output stdout prints printed printout redirect > whatever";

pub(super) fn move_duty(clause: &Clause, earlier: &[Clause], survey: &Survey) -> Duty {
    let (existing, missing) = (paths_in(clause, &survey.named), paths_in(clause, &survey.missing));
    // "The one in a.js is right, so move it" is not about the file.
    let holds_it =
        |clause: &Clause, path: &str| position(clause, path).is_some_and(|at| at > 0 && clause.words[at - 1] == "in");
    let named_before = || {
        earlier
            .iter()
            .flat_map(|clause| paths_in(clause, &survey.named).into_iter().filter(|path| !holds_it(clause, path)))
            .collect()
    };
    let mut from: Vec<String> = if existing.is_empty() { named_before() } else { existing };
    let destination = destination_folder(clause, survey).filter(|_| missing.is_empty());
    if let Some(folder) = destination.as_ref().filter(|_| from.is_empty()) {
        // "The .gpx files, put them in rides/"
        let subject = earlier.last().filter(|_| clause.mentions("them")).unwrap_or(clause);
        from = Some(files_by_ending(subject, survey, folder))
            .filter(|files| !files.is_empty())
            .unwrap_or_else(|| files_by_name(clause, survey, folder));
    }
    let destinations = clause.words.iter().filter(|word| is_one_of(word, "to into")).count();
    if destinations > 1 && from.len() > 1 {
        from.clear();
    }
    if let ([], [new], true) = (&from[..], &missing[..], clause.mentions("it them")) {
        return Duty::Write(new.clone());
    }
    if from.is_empty() {
        return Duty::Command(vec!["mv ".into(), "mkdir ".into()]);
    }
    // A new name with no folder stays beside the old one.
    let folder =
        from[0].rsplit_once('/').map(|(folder, _)| folder).filter(|_| !clause.mentions("root top top-level move"));
    let to = missing
        .iter()
        .map(|to| folder.filter(|_| !to.contains('/')).map_or(to.clone(), |folder| format!("{folder}/{to}")));
    let elsewhere =
        clause.mentions("into inside under") || clause.mentions("folder directory dir") && !clause.mentions("same");
    let to = to.filter(|to| !elsewhere || to.contains('/')).chain(destination).collect();
    Duty::Move { from, to }
}

/// "Rename the .txt notes to .md"
pub(super) fn renamed_endings(clauses: &[Clause], survey: &Survey) -> Vec<Duty> {
    let renames = |clause: &&Clause| {
        clause.verb().is_some_and(|verb| is_one_of(verb, "rename change switch"))
            && clause.mentions("rename extension extensions")
            && clause.mentions("to ->")
    };
    let Some(clause) = clauses.iter().find(renames) else { return Vec::new() };
    let endings = clause.words.iter().map(|word| word.trim_start_matches('*'));
    let [old, new] = endings.filter(|word| word.starts_with('.') && has_ending(word)).collect::<Vec<_>>()[..] else {
        return Vec::new();
    };
    let renamed =
        |from: String| Some(Duty::Move { to: vec![format!("{}{new}", from.strip_suffix(old)?)], from: vec![from] });
    // "The .txt notes" are not all the .txt files.
    let kind = clause
        .words
        .iter()
        .skip_while(|word| !word.ends_with(old))
        .nth(1)
        .filter(|word| !is_one_of(word, "to -> files file in extension extensions"));
    let is_of_that_kind =
        |path: &String| kind.is_none_or(|kind| path.to_lowercase().contains(kind.trim_end_matches('s')));
    let has_exceptions = clauses.mention("except");
    files_by_ending(clause, survey, "/")
        .into_iter()
        .filter(|path| is_of_that_kind(path) && !has_exceptions)
        .filter_map(renamed)
        .collect()
}

/// `into assets`, `to the db/migrations folder`, `in a new scripts folder`.
fn destination_folder(clause: &Clause, survey: &Survey) -> Option<String> {
    let preposition = clause.words.iter().rposition(|word| is_one_of(word, "into to in under inside"))?;
    let filler = "a an the new existing folder directory dir subfolder subdirectory called named";
    let at = (preposition + 1..clause.words.len()).find(|&at| !is_one_of(&clause.words[at], filler))?;
    let folder = format!("{}/", clause.written[at].trim_end_matches('/').trim_start_matches("./"));
    let is_said = clause.written[at].contains('/')
        || is_one_of(&clause.words[preposition], "into under inside")
        || clause.words[preposition..]
            .iter()
            .any(|word| is_one_of(word, "folder directory dir subfolder subdirectory"));
    let is_a_name = !has_ending(&clause.words[at])
        && !is_one_of(&clause.words[at], "same root top top-level project parent current its their own");
    (is_a_name && (is_said || survey.files.iter().any(|file| file.starts_with(&folder)))).then_some(folder)
}

/// "The .sql files", if they are all in one folder besides the one that they are to go to.
fn files_by_ending(clause: &Clause, survey: &Survey, destination: &str) -> Vec<String> {
    let dotted = clause
        .words
        .iter()
        .map(|word| word.trim_start_matches('*'))
        .find(|word| word.starts_with('.') && has_ending(word));
    let bare = || clause.words.windows(2).find(|pair| pair[1] == "files").map(|pair| format!(".{}", pair[0]));
    let ending = dotted.map(str::to_owned).or_else(bare);
    let is_meant =
        |file: &&String| ending.as_ref().is_some_and(|ending| file.ends_with(ending)) && !file.starts_with(destination);
    let files: Vec<String> = survey.files.iter().filter(is_meant).cloned().collect();
    let folder = |file: &'_ String| file.rsplit_once('/').map(|(folder, _)| folder.to_owned());
    let are_together = files.windows(2).all(|pair| folder(&pair[0]) == folder(&pair[1]));
    if survey.complete && are_together && files.len() <= MAX_MOVES { files } else { Vec::new() }
}

/// "The 2023 invoices": the files that have each of those words in their path.
fn files_by_name(clause: &Clause, survey: &Survey, destination: &str) -> Vec<String> {
    let object = clause.words.iter().skip_while(|word| Some(word.as_str()) != clause.verb()).skip(1);
    let object = object.take_while(|word| !is_one_of(word, PREPOSITIONS));
    let words: Vec<&str> =
        object.filter(|word| !is_one_of(word, "the all my our files")).map(|word| word.trim_end_matches('s')).collect();
    let is_meant =
        |file: &&String| !file.starts_with(destination) && words.iter().all(|word| file.to_lowercase().contains(word));
    let files: Vec<String> = survey.files.iter().filter(is_meant).cloned().collect();
    let is_clear = !words.is_empty() && !words.contains(&"") && survey.complete && files.len() <= MAX_MOVES;
    if is_clear { files } else { Vec::new() }
}

/// What refers to a moved file follows it if the task says so. Code follows anyway, since it would stop working.
pub(super) fn following_edits(task: &str, survey: &Survey) -> Vec<Duty> {
    let clauses = clauses(task);
    let is_asked = clauses.mention("fix update import imports requires link links references break breaks broken");
    let is_barred =
        clauses.iter().any(|clause| clause.wish == Wish::Leave && clause.mentions("else other import imports links"));
    let edits = survey.edits.iter().filter(|edit| !is_barred && (is_asked || is_an_import(&edit.old)));
    edits.cloned().map(|Replacement { path, old, new }| Duty::Settled(Action::Edit { path, old, new })).collect()
}

pub(super) fn run_command(script: &str) -> Option<String> {
    let runners = [(".py", "python3"), (".js", "node"), (".mjs", "node"), (".sh", "bash"), (".rb", "ruby")];
    let (_, runner) = runners.iter().find(|(ending, _)| script.ends_with(ending))?;
    Some(format!("{runner} {}", quoted(script)))
}

/// None unless the task names exactly one script, and at most one new file.
pub(super) fn run_duty(clauses: &[Clause], survey: &Survey) -> Option<Duty> {
    let mut commands = clauses.iter().filter(|clause| clause.wish == Wish::Command(&[]));
    let scripts = commands.clone().flat_map(|clause| paths_in(clause, &survey.named));
    let [command] = &scripts.filter_map(|path| run_command(&path)).collect::<Vec<_>>()[..] else { return None };
    let saves = |clause: &Clause| clause.mentions(OUTPUT);
    let output = match &survey.missing[..] {
        _ if !commands.any(saves) => None,
        [file] => Some(file.clone()),
        _ => return None,
    };
    let runs = clauses.iter().any(|clause| clause.mentions(RUN)) || output.is_some();
    runs.then(|| run(command, output))
}

/// "Save the printed report in out.txt" names no script, so it is about the project's own.
pub(super) fn saved_run(clauses: &[Clause], survey: &Survey) -> Option<Duty> {
    let ([], [file]) = (&survey.named[..], &survey.missing[..]) else { return None };
    let program = survey.program.as_ref()?;
    let stem = program.rsplit('/').next()?.split('.').next()?.to_lowercase();
    let saves = clauses.iter().any(|clause| {
        let verb = clause.verb().unwrap_or("");
        clause.mentions(OUTPUT)
            || is_one_of(verb, "run dump")
            || verb != "create" && verb != "write" && clause.mentions(&stem)
    });
    let command = run_command(program).filter(|_| saves && run_command(file).is_none())?;
    Some(run(&command, Some(file.clone())))
}

fn run(command: &str, output: Option<String>) -> Duty {
    let folder = output.as_ref().and_then(|file| file.rsplit_once('/'));
    let make_folder = folder.map(|(folder, _)| format!("mkdir -p {} && ", quoted(folder))).unwrap_or_default();
    Duty::Run { command: make_folder + command, output }
}

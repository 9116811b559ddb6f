//! Everyday commands, whose flags a tiny model does not know.

use tayra_protocol::Survey;

use super::{
    duty::Duty,
    pasted::Prompt,
    wording::{Clause, Clauses, Wish, forbids_running, has_ending, is_hedged, is_one_of},
};
use crate::text::action::{Action, quoted};

/// A command with one of these is run only when the task is just to run it.
const DRASTIC: &str = "clean distclean deploy publish release install uninstall reset push delete drop wipe rm migrate";
const LEAVING_OUT: &str = "without except excluding exclude skip skipping minus out";

pub(super) fn duty(prompt: &Prompt, clauses: &[Clause], survey: &Survey) -> Option<Duty> {
    let command = permission(prompt, survey).or_else(|| archive(clauses, survey));
    command.map(|command| Duty::Settled(Action::Bash(command))).or_else(|| filter(clauses, survey))
}

pub(super) fn drastic_words(command: &str) -> impl Iterator<Item = &str> {
    command.split(|c: char| !c.is_alphabetic()).filter(|word| is_one_of(&word.to_lowercase(), DRASTIC))
}

/// The project has a Makefile, whose first rule only builds.
pub(super) fn may_make(survey: &Survey) -> bool {
    survey.default_rule.as_ref().is_some_and(|rule| drastic_words(rule).next().is_none())
}

/// For a task that says to run something, and names no script.
pub(super) fn recipe(clauses: &[Clause], survey: &Survey) -> Option<Duty> {
    let orders = || clauses.iter().filter(|clause| clause.wish == Wish::Command(&[]));
    let has_arguments =
        orders().flat_map(|clause| &clause.words).any(|word| word.contains('=') || word.starts_with('-'));
    let is_a_run = orders().any(|clause| clause.mentions("run rerun re-run regenerate rebuild build compile"))
        && !has_arguments
        && !is_hedged(clauses)
        && !forbids_running(clauses);
    let is_safe = |command: &&String| {
        let rule = survey.default_rule.iter().filter(|_| *command == "make").flat_map(|rule| drastic_words(rule));
        drastic_words(command).chain(rule).all(|word| {
            orders().any(|clause| clause.verb() == Some("run") && clause.words.len() < 6 && clause.mentions(word))
        })
    };
    let recipes: Vec<String> = survey.recipes.iter().filter(is_safe).cloned().collect();
    let saves = !survey.missing.is_empty();
    let sources: Vec<String> = survey
        .files
        .iter()
        .filter(|file| file.ends_with(".c") && !survey.tests.contains(file))
        .map(|file| quoted(file))
        .collect();
    let builds = clauses.mention("compile build") && !sources.is_empty() && survey.complete;
    match &recipes[..] {
        _ if !is_a_run || saves => None,
        _ if clauses.mention("tests")
            && let Some(tests) = &survey.test_command =>
        {
            Some(Duty::Recipe(vec![tests.clone()]))
        }
        [_, ..] => Some(Duty::Recipe(recipes)),
        [] if builds && survey.files.iter().any(|file| file == "Makefile") => {
            may_make(survey).then(|| Duty::Recipe(vec!["make".into()]))
        }
        [] if builds => {
            let mut words = clauses.iter().flat_map(|clause| &clause.written);
            let name = words.find(|word| is_one_of(word, "called named")).and(words.next());
            let start = format!("cc {} -lm -o", sources.join(" "));
            Some(name.map_or_else(
                || Duty::Complete(start.clone(), String::new()),
                |name| Duty::Recipe(vec![format!("{start} {}", quoted(name))]),
            ))
        }
        [] => None,
    }
}

/// A shell says `./a.sh: Permission denied` of a script that may not be executed.
fn permission(prompt: &Prompt, survey: &Survey) -> Option<String> {
    let fault = prompt.faults().find_map(|fault| fault.strip_suffix(": Permission denied"))?;
    let script = fault.rsplit(": ").next()?.strip_prefix("./")?;
    survey.files.iter().any(|file| file == script).then(|| format!("chmod +x {}", quoted(&format!("./{script}"))))
}

/// One folder into a new tar file, less the endings and folders that the task leaves out.
fn archive(clauses: &[Clause], survey: &Survey) -> Option<String> {
    let words: Vec<&str> =
        clauses.iter().flat_map(|clause| &clause.written).map(|word| word.trim_end_matches('/')).collect();
    let name = words.iter().find(|word| word.ends_with(".tar.gz") || word.ends_with(".tgz"))?;
    let (wanted, unwanted) =
        words.split_at(words.iter().position(|word| is_one_of(word, LEAVING_OUT)).unwrap_or(words.len()));
    let holds = |folder: &str| survey.files.iter().any(|file| file.starts_with(&format!("{folder}/")));
    let mut folders = wanted.iter().filter(|word| holds(word));
    let folder = folders.next().filter(|first| folders.all(|other| other == *first))?;
    let patterns =
        unwanted.iter().flat_map(|word| word.split('/')).filter_map(|word| match word.trim_start_matches('*') {
            ending if ending.starts_with('.') && has_ending(ending) => Some(format!("*{ending}")),
            name => survey
                .files
                .iter()
                .any(|file| file.split('/').skip(1).any(|part| part == name))
                .then(|| name.to_owned()),
        });
    let flags: String = patterns.map(|pattern| format!(" --exclude={}", quoted(&pattern))).collect();
    let is_plain = unwanted.is_empty() == flags.is_empty() && !clauses.mention("only delete remove");
    let order = clauses.iter().find(|clause| clause.written.iter().any(|word| word == name))?;
    let packs =
        order.verb().is_some_and(|verb| is_one_of(verb, "pack tar archive compress bundle zip make create put back"));
    let is_asked = packs
        && order.wish != Wish::Leave
        && clauses.wishing(Wish::Answer) == 0
        && !survey.files.iter().any(|file| file == name || wanted.contains(&&file[..]));
    (is_plain && is_asked).then(|| format!("tar -czf {}{flags} -- {}", quoted(name), quoted(folder)))
}

/// "The ERROR lines of the log, into a new file". Left to write that file, a tiny model makes the lines up.
fn filter(clauses: &[Clause], survey: &Survey) -> Option<Duty> {
    let [new] = &survey.missing[..] else { return None };
    let logs =
        survey.files.iter().filter(|file| file.ends_with(".log") && survey.complete && clauses.mention("log logs"));
    let mut sources: Vec<String> =
        if survey.named.is_empty() { logs.collect::<Vec<_>>() } else { survey.named.iter().collect() }
            .into_iter()
            .map(|path| quoted(path))
            .collect();
    sources.sort_unstable();
    let start = match sources.len() {
        0 => return None,
        1 => "grep",
        _ => "grep -h",
    };
    let is_plain = clauses.mention("lines")
        && !clauses.mention("count number many first last sort sorted unique run join merge combine concatenate");
    is_plain.then(|| Duty::Complete(start.into(), format!(" {} > {}", sources.join(" "), quoted(new))))
}

//! The command that shows the fault which a task reports, so that a change can be tried against it.

use tayra_protocol::Survey;

use super::{
    chores::{drastic_words, may_make},
    commands::run_command,
    duty::Duty,
    pasted::Prompt,
    wording::{CRASHES, Clause, Clauses, Wish, forbids_running, is_one_of, reports_a_crash},
};

const RUNNERS: &str = "python python3 node bash sh ruby";
const AFTER_A_COMMAND: &str =
    "on is gives always says prints shows it when i now just still doesn't doesnt won't wont fix please";
const TEST_COMMANDS: [&str; 4] = ["make test", "make check", "npm test", "npm run test"];
/// With these, failing may be just what the command is to do.
const WANTS_AN_ERROR: &str = "exit exits status raise raises throw reject usage";

pub(super) fn reproduction(prompt: &Prompt, clauses: &[Clause], survey: &Survey) -> Option<Duty> {
    let check = |command: String, is_a_guess| Duty::Check { command, is_a_guess };
    if forbids_running(clauses) {
        return None;
    }
    let has_a_fault = prompt.shows_a_fault() || clauses.mention(CRASHES);
    let named_tests =
        TEST_COMMANDS.into_iter().find(|command| prompt.prose.contains(command) && has_runner(command, survey));
    let own = (has_a_fault && !clauses.mention(WANTS_AN_ERROR))
        .then(|| as_the_user_ran_it(prompt, clauses, survey))
        .flatten()
        .filter(|command| drastic_words(command).next().is_none() && (command != "make" || may_make(survey)));
    let is_a_report =
        clauses.wishing(Wish::Create) + clauses.wishing(Wish::Change) == 0 || clauses.mention("fix wrong bug broken");
    let guess = survey.test_command.clone().filter(|_| is_a_report && survey.leads.iter().any(|lead| lead.is_code));
    own.or(named_tests.map(Into::into))
        .map(|command| check(command, false))
        .or(guess.map(|command| check(command, true)))
}

fn has_runner(command: &str, survey: &Survey) -> bool {
    survey.files.iter().any(|file| file == if command.starts_with("make") { "Makefile" } else { "package.json" })
}

fn as_the_user_ran_it(prompt: &Prompt, clauses: &[Clause], survey: &Survey) -> Option<String> {
    let is_a_file = |word: &str| survey.files.iter().any(|file| file == word.trim_start_matches("./"));
    let starts_a_script = |words: &[&str]| match words {
        [runner, script, ..] if is_one_of(runner, RUNNERS) => is_a_file(script),
        [script, ..] => script.starts_with("./") && is_a_file(script),
        [] => false,
    };
    let typed = prompt
        .pasted
        .lines()
        .filter_map(|line| line.strip_prefix("$ "))
        .chain(prompt.prose.split('`').skip(1).step_by(2));
    let mut typed = typed.map(str::trim).filter(|command| !command.contains([';', '&', '|', '>', '$', '`', '\n']));
    let whole = typed.find(|command| starts_a_script(&command.split(' ').collect::<Vec<_>>())).map(str::to_owned);

    // Inside a sentence, a command goes on for as long as its words look like arguments.
    let words: Vec<&str> = clauses.iter().flat_map(|clause| &clause.written).map(String::as_str).collect();
    let is_an_argument =
        |word: &&&str| is_a_file(word) || word.chars().all(|c| c.is_ascii_digit() || c == '.') || word.starts_with('-');
    let inline = (0..words.len()).find(|&at| is_one_of(words[at], RUNNERS) && starts_a_script(&words[at..]));
    if whole.is_none() && prompt.pasted.lines().any(|line| line.starts_with("$ ") && line != "$ make") {
        return None;
    }
    if let Some(at) = inline.filter(|_| whole.is_none()) {
        let end = at + 2 + words[at + 2..].iter().take_while(is_an_argument).count();
        let goes_on = |word: &&str| [CRASHES, AFTER_A_COMMAND].iter().any(|list| is_one_of(&word.to_lowercase(), list));
        // Without an argument that it was given, a script may do something else altogether.
        let is_whole = words.get(end).is_none_or(goes_on) && !words[..at].last().is_some_and(|word| word.contains('='));
        return shlex::try_join(words[at..end].iter().copied()).ok().filter(|_| is_whole);
    }
    let outermost =
        prompt.pasted.lines().find(|line| line.ends_with("in <module>")).and_then(|line| line.split('"').nth(1));
    let traced = outermost.and_then(|path| {
        survey
            .files
            .iter()
            .filter(|file| format!("/{path}").ends_with(&format!("/{file}")))
            .max_by_key(|file| file.len())
    });
    let named =
        Some(&survey.named[..]).filter(|named| named.len() == 1 && reports_a_crash(clauses)).map(|named| &named[0]);
    let ran_make = prompt.faults().any(|fault| fault.starts_with("Makefile:") || fault.starts_with("make:"))
        || prompt.prose.lines().chain(prompt.pasted.lines()).any(|line| line.trim_start_matches("$ ") == "make");
    // A Makefile that does not parse fails without being run.
    let make = if prompt.faults().any(|fault| fault.starts_with("Makefile:")) { "make -n" } else { "make" };
    whole
        .or(traced.or(named).and_then(|script| run_command(script)))
        .or((ran_make && is_a_file("Makefile")).then(|| make.into()))
}

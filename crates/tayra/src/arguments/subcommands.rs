//! Every `tayra NAME`: its grammar, and the task that its words stand for.

use std::ffi::OsString;

use clap::{Arg, ArgMatches, Command};
use tayra_runtime::{Error, Settings, board};

use super::{Arguments, Task, option, settings, switch, with_settings};
use crate::{eval, history, install, local, script, serve, sql, whatsapp};

struct Family {
    names: &'static [&'static str],
    grammar: fn(&str) -> Command,
    task: fn(&str, &ArgMatches) -> Task,
}

const FAMILIES: [Family; 11] = [
    Family {
        names: &["local"],
        grammar: |_| local::command(),
        task: |_, matches| Task::Local(local::Request::new(matches)),
    },
    Family {
        names: &["undo", "redo", "diff", "rewind", "attempts"],
        grammar: |name| history::commands().into_iter().find(|command| command.get_name() == name).unwrap_or_default(),
        task: |name, matches| Task::History(history::Request::new(name, matches)),
    },
    Family {
        names: &["serve"],
        grammar: |_| with_settings(serve::command()),
        task: |_, matches| Task::Serve(serve::options(matches)),
    },
    Family {
        names: &["whatsapp"],
        grammar: |_| whatsapp::command(),
        task: |_, matches| Task::Pair {
            number: matches.subcommand().and_then(|(_, pair)| pair.get_one("number").cloned()),
        },
    },
    Family {
        names: &board::COMMANDS,
        grammar: |name| {
            board::command(name)
                .mut_subcommands(|verb| if takes_settings(verb.get_name()) { with_settings(verb) } else { verb })
        },
        task: |name, matches| Task::Board { name: name.into(), matches: matches.clone() },
    },
    Family {
        names: &["script"],
        grammar: |_| {
            with_words(
                "Run a Rhai script that directs agents, or with no file a REPL",
                "FILE [ARGUMENT]",
                switch("json", "Print events as JSON"),
            )
        },
        task: |_, matches| {
            let mut words = words_of(matches).into_iter();
            Task::Script(script::Request {
                file: words.next().map(Into::into),
                arguments: words.collect(),
                json: matches.get_flag("json"),
            })
        },
    },
    Family {
        names: &["agent"],
        grammar: |_| {
            with_words(
                "Look at a saved session's sub-agents; `tayra agent help` lists the commands",
                "COMMAND",
                option("session", "FILE|ID", "The session"),
            )
        },
        task: |_, matches| Task::Agent { session: matches.get_one("session").cloned(), words: words_of(matches) },
    },
    Family {
        names: &["trust"],
        grammar: |_| {
            let about = "Trust this project's hooks, tools, MCP servers and settings, until any of them changes";
            Command::default().about(about).arg(switch("revoke", "Withdraw the trust"))
        },
        task: |_, matches| Task::Trust { is_given: !matches.get_flag("revoke") },
    },
    Family {
        names: &["doctor"],
        grammar: |_| {
            let command = Command::default().about("Check each step from the server to a real tool call");
            with_settings(command.arg(switch("json", "Print the checks as JSON")))
        },
        task: |_, matches| Task::Doctor { json: matches.get_flag("json") },
    },
    Family { names: &["sql"], grammar: |_| sql::command(), task: |_, matches| Task::Sql(sql::Request::new(matches)) },
    Family {
        names: &["completions", "man", "link-pi", "update"],
        grammar: install::command,
        task: |name, matches| Task::Install(install::Request::new(name, matches)),
    },
];

fn takes_settings(verb_of_the_board: &str) -> bool {
    crate::board::WITH_SETTINGS.contains(&verb_of_the_board)
}

fn with_words(about: &'static str, value_name: &'static str, flag: Arg) -> Command {
    let words = Arg::new("words").value_name(value_name).num_args(0..).trailing_var_arg(true).allow_hyphen_values(true);
    with_settings(Command::default().about(about).args([words, flag]))
}

fn words_of(matches: &ArgMatches) -> Vec<String> {
    matches.get_many("words").into_iter().flatten().cloned().collect()
}

pub(super) fn all() -> impl Iterator<Item = Command> {
    let own = FAMILIES.iter().flat_map(|family| family.names.iter().map(|name| (*name, (family.grammar)(name))));
    own.chain([("eval", eval::command())]).map(|(name, command)| command.name(name).bin_name(format!("tayra {name}")))
}

/// None if the first word names none of them.
pub(super) fn parse(raw: &[OsString]) -> Option<Result<Arguments, Error>> {
    let name = raw.get(1)?.to_str()?;
    let family = FAMILIES.iter().find(|family| family.names.contains(&name))?;
    let matches =
        (family.grammar)(name).name(name.to_owned()).bin_name(format!("tayra {name}")).get_matches_from(&raw[1..]);
    Some(arguments_for((family.task)(name, &matches), &matches))
}

/// The one that a word is a slip away from. A shorter word is near too many.
pub(super) fn mistyped(word: &str) -> Option<&'static str> {
    let mut names = FAMILIES.iter().flat_map(|family| family.names).copied().chain(["eval"]);
    names.find(|name| word.len() > 3 && name.get(..1) == word.get(..1) && strsim::osa_distance(name, word) == 1)
}

fn arguments_for(task: Task, matches: &ArgMatches) -> Result<Arguments, Error> {
    let flags = match task {
        Task::Board { .. } => matches.subcommand().filter(|(verb, _)| takes_settings(verb)).map(|(_, flags)| flags),
        _ => Some(matches),
    };
    let mut settings: Settings = flags.map(settings).transpose()?.unwrap_or_default();
    match task {
        // These are the verb's own.
        Task::Board { .. } => {
            (settings.bot, settings.check) =
                (None, settings.check.filter(|_| matches.subcommand_name() != Some("split")))
        }
        // A set-up that does not parse must not stop its trust from being withdrawn.
        Task::Trust { .. } => settings.approve = Some(false),
        _ => {}
    }
    Ok(Arguments { settings, agent_dir: flags.and_then(|flags| flags.try_get_one("agent-dir").ok()?.cloned()), task })
}

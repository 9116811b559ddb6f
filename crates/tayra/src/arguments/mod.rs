//! The command line: pi's flags, and one flag for each setting.

mod subcommands;

use std::{
    ffi::OsString,
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use clap::{Arg, ArgAction, ArgMatches, Command, error::ErrorKind, value_parser};
use tayra_runtime::{Error, SessionChoice, Settings, tool_names};

use crate::{history, install, local, script};

/// pi spells these with one dash and several letters.
const PI_SHORT_FLAGS: [(&str, &str); 7] = [
    ("-nc", "--no-context-files"),
    ("-na", "--no-approve"),
    ("-nt", "--no-tools"),
    ("-xt", "--exclude-tools"),
    ("-ne", "--no-extensions"),
    ("-ns", "--no-skills"),
    ("-np", "--no-prompt-templates"),
];
/// These ask pi not to load things that tayra never loads.
const ALREADY_SO: [&str; 2] = ["no-extensions", "no-themes"];
/// pi's flags that tayra cannot honour, and why.
const REFUSED: [(&str, Option<char>, &str); 1] = [(
    "extension",
    Some('e'),
    "pi's extensions are TypeScript, which tayra cannot load; hooks and custom tools do much the same",
)];

pub struct Arguments {
    pub settings: Settings,
    pub agent_dir: Option<PathBuf>,
    pub task: Task,
}

pub enum Task {
    Run(Run),
    Rpc(Run),
    Acp,
    Script(script::Request),
    Agent { session: Option<String>, words: Vec<String> },
    Board { name: String, matches: ArgMatches },
    Serve(tayra_web::Options),
    Pair { number: Option<String> },
    Trust { is_given: bool },
    ListModels { search: String },
    Doctor { json: bool },
    History(history::Request),
    Local(local::Request),
    Install(install::Request),
    Sql(crate::sql::Request),
    Export { session: SessionChoice, to: Option<PathBuf> },
}

/// What is done with the first prompt.
#[derive(PartialEq)]
pub enum Aim {
    Work,
    Plan,
    Research,
    /// The prompt is this plan.
    Implement(PathBuf),
}

pub struct Run {
    pub json: bool,
    /// Otherwise the terminal app is started.
    pub is_headless: bool,
    /// Prompts, and `@file` arguments.
    pub words: Vec<String>,
    pub session: SessionChoice,
    /// Begin with the list of sessions.
    pub resumes: bool,
    /// The session to go on in a copy of.
    pub fork: Option<String>,
    pub name: Option<String>,
    pub started_as_pi: bool,
    pub aim: Aim,
    pub detaches: bool,
}

impl Arguments {
    /// Exits by itself for `--help`, `--version` and a command line that does not parse.
    pub fn parse() -> Result<Self, Error> {
        let raw: Vec<OsString> = std::env::args_os().collect();
        let started_as_pi =
            raw.first().and_then(|program| Path::new(program).file_stem()).is_some_and(|name| name == "pi");
        if let Some(arguments) = subcommands::parse(&raw) {
            return arguments;
        }
        let command = run_command();
        let first_word = raw.get(1).and_then(|word| word.to_str()).filter(|_| !started_as_pi);
        if let Some((word, name)) = first_word.and_then(|word| Some((word, subcommands::mistyped(word)?))) {
            return Err(Error::Usage(format!("Did you mean `tayra {name}`? To send it as a prompt: tayra -- {word}")));
        }
        let raw = in_standard_form(raw, &command);
        let matches = command.try_get_matches_from(&raw).unwrap_or_else(|error| match error.kind() {
            ErrorKind::DisplayHelp => everything().get_matches_from(["tayra", "--help"]),
            _ => error.exit(),
        });
        if matches.get_flag("version") {
            crate::terminal::print(env!("CARGO_PKG_VERSION"));
            std::process::exit(0);
        }
        if let Some((flag, _, reason)) = REFUSED.iter().find(|(flag, ..)| matches.contains_id(flag)) {
            return Err(Error::Usage(format!("--{flag} is not supported: {reason}.")));
        }
        let text = |name: &str| matches.get_one::<String>(name).cloned();
        let mut settings = settings(&matches)?;
        if matches.get_flag("no-tools") {
            settings.tools = Some(String::new());
        } else if let Some(excluded) = text("exclude-tools") {
            let removals = excluded.split(',').map(|name| format!("-{}", name.trim()));
            settings.tools = Some(settings.tools.into_iter().chain(removals).collect::<Vec<_>>().join(","));
        }
        let session = match (text("session"), text("session-id")) {
            (Some(wanted), _) => SessionChoice::Existing(wanted),
            (_, Some(id)) => SessionChoice::WithId(id),
            _ if matches.get_flag("continue") => SessionChoice::Latest,
            _ => SessionChoice::New,
        };
        let mode = text("mode").unwrap_or_default();
        let (json, is_hosted) = (mode == "json", mode == "rpc" || mode == "acp");
        let has_terminal = io::stdin().is_terminal()
            && io::stdout().is_terminal()
            && !std::env::var("TERM").is_ok_and(|term| term == "dumb");
        let (is_headless, resumes) =
            (json || is_hosted || matches.get_flag("print") || !has_terminal, matches.get_flag("resume"));
        if is_headless && resumes {
            return Err(Error::Usage("--resume needs the terminal app; use --continue or --session ID.".into()));
        }
        let words: Vec<String> = matches.get_many::<String>("words").into_iter().flatten().cloned().collect();
        if is_hosted && !words.is_empty() {
            return Err(Error::Usage(format!(
                "--mode {mode} takes its prompts on standard input, and none as arguments."
            )));
        }
        let task = match (text("list-models"), text("export")) {
            (Some(search), _) => Task::ListModels { search },
            (_, Some(wanted)) => {
                let unnamed = if session == SessionChoice::New { SessionChoice::Latest } else { session };
                // `--export page.html` names the page, where pi's `--export SESSION [PAGE]` names the session first.
                match wanted.as_str() {
                    "" => Task::Export { session: unnamed, to: None },
                    page if page.to_lowercase().ends_with(".html") => {
                        Task::Export { session: unnamed, to: Some(page.into()) }
                    }
                    _ => {
                        Task::Export { session: SessionChoice::Existing(wanted), to: words.first().map(PathBuf::from) }
                    }
                }
            }
            (None, None) if mode == "acp" => Task::Acp,
            (None, None) => {
                let run = Run {
                    json,
                    is_headless,
                    words,
                    session,
                    resumes,
                    fork: text("fork"),
                    name: text("name"),
                    started_as_pi,
                    detaches: matches.get_flag("detach"),
                    aim: match text("implement") {
                        Some(plan) => Aim::Implement(plan.into()),
                        None if matches.get_flag("plan") => Aim::Plan,
                        None if matches.get_flag("research") => Aim::Research,
                        None => Aim::Work,
                    },
                };
                if is_hosted { Task::Rpc(run) } else { Task::Run(run) }
            }
        };
        Ok(Self { settings, agent_dir: matches.get_one("agent-dir").cloned(), task })
    }
}

pub fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue).help(help)
}

pub fn option(name: &'static str, value_name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value_name).help(help)
}

fn with_settings(command: Command) -> Command {
    let own: Vec<String> = command.get_arguments().map(|argument| argument.get_id().to_string()).collect();
    let flags = Settings::ALL.iter().filter(|setting| own.iter().all(|own| own != setting.name)).map(|setting| {
        let flag = Arg::new(setting.name).long(setting.flag()).help(setting.help).help_heading("Settings");
        let flag = flag.short(
            [("model", 'm'), ("tools", 't'), ("approve", 'a')]
                .iter()
                .find(|(name, _)| *name == setting.name)
                .map(|(_, short)| *short),
        );
        match setting.value_name {
            "" => flag.action(ArgAction::Set).num_args(0).default_missing_value("true"),
            value_name => {
                let action = if setting.is_list() || ["append_system_prompt", "with", "without"].contains(&setting.name)
                {
                    ArgAction::Append
                } else {
                    ArgAction::Set
                };
                flag.value_name(value_name.trim_end_matches('.'))
                    .action(action)
                    .allow_negative_numbers(true)
                    .allow_hyphen_values(["LIST", "TEXT|FILE"].contains(&value_name))
            }
        }
    });
    command
        .args_override_self(true)
        .args(flags)
        .arg(
            switch("no-approve", "Do not trust the project's config")
                .overrides_with("approve")
                .help_heading("Settings"),
        )
        .arg(option("agent-dir", "DIR", "Where pi's models.json is").value_parser(value_parser!(PathBuf)))
}

/// For the help, the manual and completions. Only the one that is asked for is built for parsing.
pub fn everything() -> Command {
    run_command().subcommands(subcommands::all()).disable_help_subcommand(true)
}

fn run_command() -> Command {
    let tools: Vec<String> = tool_names().map(|(name, on)| if on { name.into() } else { format!("+{name}") }).collect();
    let command = Command::new("tayra")
        .about("A dependable coding agent for small local models")
        .override_usage("tayra [OPTIONS] [PROMPT]...\n       tayra -p [OPTIONS] [@FILE]... PROMPT...\n       tayra COMMAND ...")
        .after_help(format!(
            "Tools: {}.\nEach setting is also a variable (TAYRA_MODEL, TAYRA_MAX_STEPS) and, but for the key and address, a config key.\n\
             Exit status: 0 done, 1 failed or unfinished, 2 usage, 130 interrupted.",
            tools.join(", ")
        ))
        .arg(Arg::new("words").value_name("PROMPT").num_args(0..).action(ArgAction::Append).help("Prompts to run in turn; @FILE attaches a file to the first"))
        .arg(switch("print", "Run without a terminal interface, print the answer and exit").short('p'))
        .arg(option("mode", "MODE", "Print the answer or pi's stream of events, or serve pi's RPC or an editor's ACP").value_parser(["text", "json", "rpc", "acp"]))
        .arg(option("name", "NAME", "Name the session").short('n'))
        .arg(switch("continue", "Continue this folder's latest session").short('c').conflicts_with_all(["session", "session-id", "no_session"]))
        .arg(option("session", "FILE|ID", "Continue this session").conflicts_with_all(["session-id", "no_session"]))
        .arg(option("session-id", "ID", "Continue this folder's session with this id, or create it").conflicts_with("no_session"))
        .arg(switch("resume", "Choose one of this folder's sessions to continue").short('r'))
        .arg(option("fork", "FILE|ID", "Continue a copy of this session").conflicts_with_all(["continue", "session", "session-id", "no_session"]))
        .arg(option("export", "SESSION", "Save a session, or this folder's latest, as a web page; name the page after it").num_args(0..=1).default_missing_value(""))
        .arg(switch("plan", "Explore and write a plan, changing nothing").conflicts_with_all(["research", "implement"]))
        .arg(switch("research", "Have explorers look into a question, and write a cited report").conflicts_with("implement"))
        .arg(option("implement", "PLAN", "Carry out a saved plan"))
        .arg(switch("detach", "Run headless in a process that outlives this terminal"))
        .arg(option("exclude-tools", "LIST", "Turn these tools off"))
        .arg(switch("no-tools", "Turn every tool off").conflicts_with_all(["tools", "exclude-tools"]))
        .arg(option("list-models", "SEARCH", "List the models that can be reached").num_args(0..=1).default_missing_value(""))
        .arg(switch("version", "Print the version").short('v').short_alias('V'))
        .args(ALREADY_SO.map(|name| switch(name, "").hide(true)))
        .args(REFUSED.map(|(name, short, _)| option(name, "", "").short(short).num_args(0..=1).default_missing_value("").hide(true)));
    with_settings(command)
}

fn settings(matches: &ArgMatches) -> Result<Settings, Error> {
    let mut settings = Settings::default();
    for setting in Settings::ALL {
        let Ok(Some(values)) = matches.try_get_many::<String>(setting.name) else { continue };
        // No argument can hold a NUL, so it keeps repeated values apart.
        let value = values.cloned().collect::<Vec<_>>().join("\0");
        settings.set(setting.name, &value).map_err(|expected| {
            Error::Usage(format!("--{} is \"{}\"; {expected}.", setting.flag(), value.replace('\0', ",")))
        })?;
    }
    if matches.try_get_one("no-approve").is_ok_and(|given| given == Some(&true)) {
        settings.approve = Some(false);
    }
    Ok(settings)
}

/// Spells out pi's short flags, and marks a last argument such as "- fix this" as the prompt that it is.
fn in_standard_form(mut raw: Vec<OsString>, command: &Command) -> Vec<OsString> {
    let end = raw.iter().position(|argument| argument == "--").unwrap_or(raw.len());
    for at in 1..end {
        let is_value = command.get_arguments().any(|flag| {
            flag.is_allow_hyphen_values_set() && raw[at - 1] == *format!("--{}", flag.get_long().unwrap_or(""))
        });
        let name = raw[at].to_str().and_then(|argument| argument.split('=').next()).filter(|_| !is_value).unwrap_or("");
        if let Some((_, long)) = PI_SHORT_FLAGS.iter().find(|(short, _)| *short == name) {
            raw[at] = long.into();
        } else if at + 1 == raw.len() && name.starts_with('-') && name.contains(char::is_whitespace) {
            raw.insert(at, "--".into());
        }
    }
    raw
}

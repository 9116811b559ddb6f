//! `undo`, `redo`, `diff`, `rewind` and `attempts`: their command lines, and what they print.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, Command, value_parser};
use tayra_runtime::{Config, Error, History, SessionChoice, Undone};

use crate::{
    FAILED,
    arguments::{option, switch},
    progress::one_line,
    terminal::{notice, print},
};

const MAX_LISTED: usize = 30;

pub struct Request {
    name: String,
    force: bool,
    number: Option<u32>,
    session: SessionChoice,
}

pub fn commands() -> [Command; 5] {
    let force =
        || switch("force", "Also overwrite what you have changed since; `tayra redo` brings it back").short('f');
    let number = |name: &'static str, help: &'static str| {
        Arg::new("number").value_name(name).value_parser(value_parser!(u32)).help(help)
    };
    [
        Command::new("undo").about("Take back the last prompt's changes in this folder").arg(force()),
        Command::new("redo").about("Put back what the last undo or rewind took away").arg(force()),
        Command::new("diff").about("Show the last prompt's changes"),
        Command::new("rewind").about("List the session's steps, or take files and conversation back to one").args([
            number("STEP", "The last step to keep; 0 keeps none"),
            option("session", "FILE|ID", "Default: this folder's latest"),
            option("session_dir", "DIR", "Where sessions are kept").long("session-dir"),
            force(),
        ]),
        Command::new("attempts")
            .about("List the attempts of the last prompt that had several, or put one in place")
            .args([number("NUMBER", "The attempt to put in place"), force()]),
    ]
}

impl Request {
    pub fn new(name: &str, matches: &ArgMatches) -> Self {
        Self {
            name: name.into(),
            force: matches.try_get_one("force").is_ok_and(|force| force == Some(&true)),
            number: matches.try_get_one("number").ok().flatten().copied(),
            session: matches
                .try_get_one("session")
                .ok()
                .flatten()
                .cloned()
                .map_or(SessionChoice::Latest, SessionChoice::Existing),
        }
    }
}

pub fn run(config: &Config, Request { name, force, number, session }: Request) -> Result<u8, Error> {
    let history = History::of(config)?;
    let nothing = |what: &str| {
        let hint = history
            .folder_above()
            .map_or(String::new(), |folder| format!(" Runs were started in {}.", folder.display()));
        Error::Failed(format!("There is {what} in this folder.{hint}"))
    };
    let (undone, done) = match (name.as_str(), number) {
        ("undo", _) => {
            let undone = history.undo(force)?.ok_or_else(|| nothing("nothing to undo"))?;
            let done = if undone.finishes_a_redo { "Overwrote what was kept" } else { "Took back" };
            (undone, done.into())
        }
        ("redo", _) => (history.redo(force)?.ok_or_else(|| nothing("nothing to redo"))?, "Put back".into()),
        ("rewind", Some(step)) => (history.rewind(&session, step as usize, force)?, format!("Rewound to step {step}")),
        ("attempts", Some(number)) => (history.use_attempt(number, force)?, format!("Put attempt {number} in place")),
        ("rewind", None) => {
            let moments =
                Some(history.moments(&session)?).filter(|all| !all.is_empty()).ok_or_else(|| nothing("no session"))?;
            for (step, moment) in (1..).zip(moments) {
                print(&one_line(&format!(
                    "{step:3}  {}{}",
                    if moment.is_prompt { "> " } else { "  " },
                    moment.summary
                )));
            }
            notice("`tayra rewind STEP` keeps that step and takes back the rest.");
            return Ok(0);
        }
        ("attempts", None) => {
            for attempt in Some(history.attempts()?)
                .filter(|all| !all.is_empty())
                .ok_or_else(|| nothing("no prompt with several attempts"))?
            {
                print(&format!(
                    "{}  {}{}",
                    attempt.origin.attempt,
                    attempt.result,
                    if attempt.is_in_place { "  (in place)" } else { "" }
                ));
            }
            notice("`tayra attempts NUMBER` puts one in place.");
            return Ok(0);
        }
        _ => {
            match history.diff()?.as_deref().and_then(|diff| diff.strip_suffix('\n')) {
                Some(diff) => _ = print(diff),
                None => notice("The last prompt left no changes in this folder."),
            }
            return Ok(0);
        }
    };
    Ok(report(&undone, &done, history.folder()))
}

fn report(undone: &Undone, done: &str, folder: &Path) -> u8 {
    let shown = |path: &Path| path.strip_prefix(folder).unwrap_or(path).display().to_string();
    let list = |label: &str, paths: &[PathBuf]| {
        paths.iter().take(MAX_LISTED).for_each(|path| _ = print(&format!("{label:9}{}", shown(path))));
        if paths.len() > MAX_LISTED {
            print(&format!("{label:9}{} more", paths.len() - MAX_LISTED));
        }
    };
    print(&if undone.prompt.is_empty() { format!("{done}.") } else { format!("{done}: {}", undone.prompt) });
    list("restored", &undone.restored);
    list("removed", &undone.removed);
    list("kept", &undone.conflicts);
    if !undone.former_tips.is_empty() {
        print(&format!("Your repository was left as it is. Before the run:\n  {}", undone.former_tips.join("\n  ")));
    }
    undone.failures.iter().for_each(|(path, error)| notice(&format!("Cannot restore {}: {error}.", shown(path))));
    if !undone.failures.is_empty() {
        notice("Once the cause is mended, `tayra undo --force` tries those again.");
    }
    if !undone.conflicts.is_empty() {
        notice(
            "The files that were kept have changed since the run. `tayra undo --force` overwrites them too, and `tayra redo` then brings them back.",
        );
    }
    if undone.conflicts.is_empty() && undone.failures.is_empty() { 0 } else { FAILED }
}

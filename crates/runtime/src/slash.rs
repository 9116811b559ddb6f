//! The commands that a host program can send as a prompt.

use std::path::Path;

use tayra_protocol::{Block, Command, text_of};

use crate::{Config, Error, Notify, Session, Undone};

pub const COMMANDS: [(&str, &str); 4] = [
    ("undo", "Take back the last prompt's changes"),
    ("redo", "Put back what was undone"),
    ("check", "Run the check, or set another and run it"),
    ("compact", "Replace the conversation with a summary"),
];

pub enum Step {
    Run(Command),
    /// It has been done, and this says what happened.
    Done(String),
}

/// Its name and argument.
pub fn command_in(prompt: &[Block]) -> Option<(&'static str, String)> {
    let text = text_of(prompt);
    let (first, argument) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    let (name, _) = COMMANDS.into_iter().find(|(name, _)| first.strip_prefix('/') == Some(name))?;
    // "/undo is broken" is a prompt.
    (argument.is_empty() || !name.ends_with("do")).then(|| (name, argument.trim().into()))
}

pub async fn interpret(
    session: &mut Session,
    config: &mut Config,
    prompt: Vec<Block>,
    notify: Notify<'_>,
) -> Result<Step, Error> {
    let (heading, undone) = match command_in(&prompt) {
        Some(("undo", _)) => ("Undone", session.undo(config, false, notify).await?),
        Some(("redo", _)) => ("Redone", session.redo(config, notify).await?),
        Some(("compact", wish)) => return Ok(Step::Run(Command::Compact(wish))),
        Some((_, command)) => {
            if !command.is_empty() {
                session.set(config, "check", Some(&command), notify).await?;
            }
            return Ok(Step::Run(Command::Check));
        }
        None => {
            if session.model().is_none() {
                session.resolve_again(config, notify).await?;
            }
            return Ok(Step::Run(Command::Prompt(session.prepare_prompt(prompt)?)));
        }
    };
    Ok(Step::Done(undone.map_or_else(
        || format!("There is nothing to be {}.", heading.to_lowercase()),
        |undone| describe(heading, &undone, &config.cwd),
    )))
}

fn describe(heading: &str, undone: &Undone, folder: &Path) -> String {
    let shown = |path: &Path| path.strip_prefix(folder).unwrap_or(path).display().to_string();
    let lists =
        [("restored", &undone.restored), ("removed", &undone.removed), ("kept, since you changed", &undone.conflicts)];
    let files =
        lists.into_iter().flat_map(|(what, paths)| paths.iter().map(move |path| format!("\n- {what} {}", shown(path))));
    let failures = undone.failures.iter().map(|(path, error)| format!("\n- cannot restore {}: {error}", shown(path)));
    format!("{heading}: {}{}", undone.prompt, files.chain(failures).collect::<String>())
}

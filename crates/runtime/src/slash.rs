//! The slash commands that every front end has. One with a richer form of its own uses that instead.

use std::path::Path;

use futures_util::future::LocalBoxFuture;
use tayra_protocol::{Block, Command, text_of};

use crate::{Config, Error, Notify, Session, Undone};

type Handler =
    for<'a> fn(&'a mut Session, &'a mut Config, &'a str, Notify<'a>) -> LocalBoxFuture<'a, Result<Step, Error>>;

pub struct Slash {
    pub name: &'static str,
    /// Empty if it takes none.
    pub arguments: &'static str,
    pub help: &'static str,
    run: Handler,
}

macro_rules! commands {
    ($($name:literal $arguments:literal $run:path, $help:literal;)*) => {
        pub static COMMANDS: &[Slash] = &[$(Slash {
            name: $name,
            arguments: $arguments,
            help: $help,
            run: |session, config, words, notify| Box::pin($run(session, config, words, notify)),
        },)*];
    };
}

commands! {
    "undo" "" undo, "Take back the last prompt's changes";
    "redo" "" redo, "Put back what was undone";
    "check" "[COMMAND]" check, "Run the check, or set another and run it";
    "compact" "[WHAT TO KEEP]" compact, "Replace the conversation with a summary";
}

pub enum Step {
    Run(Command),
    /// It has been done, and this says what happened.
    Done(String),
}

impl Slash {
    pub fn named(name: &str) -> Option<&'static Self> {
        COMMANDS.iter().find(|command| command.name == name)
    }

    /// The prompt that runs it.
    pub fn with(&self, words: &str) -> String {
        format!("/{} {}", self.name, if self.arguments.is_empty() { "" } else { words }).trim_end().into()
    }
}

/// The command, and its argument.
pub fn command_in(prompt: &[Block]) -> Option<(&'static Slash, String)> {
    let text = text_of(prompt);
    let (first, argument) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    let command = Slash::named(first.strip_prefix('/')?)?;
    // "/undo is broken" is a prompt.
    (argument.is_empty() || !command.arguments.is_empty()).then(|| (command, argument.trim().into()))
}

pub async fn interpret(
    session: &mut Session,
    config: &mut Config,
    prompt: Vec<Block>,
    notify: Notify<'_>,
) -> Result<Step, Error> {
    if let Some((command, words)) = command_in(&prompt) {
        return (command.run)(session, config, &words, notify).await;
    }
    if session.model().is_none() {
        session.resolve_again(config, notify).await?;
    }
    Ok(Step::Run(Command::Prompt(session.prepare_prompt(prompt)?)))
}

async fn undo(session: &mut Session, config: &mut Config, _: &str, notify: Notify<'_>) -> Result<Step, Error> {
    Ok(Step::Done(describe("Undone", session.undo(config, false, notify).await?, &config.cwd)))
}

async fn redo(session: &mut Session, config: &mut Config, _: &str, notify: Notify<'_>) -> Result<Step, Error> {
    Ok(Step::Done(describe("Redone", session.redo(config, notify).await?, &config.cwd)))
}

async fn check(session: &mut Session, config: &mut Config, command: &str, notify: Notify<'_>) -> Result<Step, Error> {
    if !command.is_empty() {
        session.set(config, "check", Some(command), notify).await?;
    }
    Ok(Step::Run(Command::Check))
}

async fn compact(_: &mut Session, _: &mut Config, wish: &str, _: Notify<'_>) -> Result<Step, Error> {
    Ok(Step::Run(Command::Compact(wish.into())))
}

fn describe(heading: &str, undone: Option<Undone>, folder: &Path) -> String {
    let Some(undone) = undone else { return format!("There is nothing to be {}.", heading.to_lowercase()) };
    let shown = |path: &Path| path.strip_prefix(folder).unwrap_or(path).display().to_string();
    let lists =
        [("restored", &undone.restored), ("removed", &undone.removed), ("kept, since you changed", &undone.conflicts)];
    let files =
        lists.into_iter().flat_map(|(what, paths)| paths.iter().map(move |path| format!("\n- {what} {}", shown(path))));
    let failures = undone.failures.iter().map(|(path, error)| format!("\n- cannot restore {}: {error}", shown(path)));
    format!("{heading}: {}{}", undone.prompt, files.chain(failures).collect::<String>())
}

//! The slash commands of the web app.

use std::sync::Arc;

use tayra_protocol::{Block, typed_words};
use tayra_runtime::{
    Error, Hub, Library, SessionChoice, board,
    slash::{self, Slash, Step},
};

use super::{
    Item, Place, Prompt,
    host::{Commands, Host},
};
use crate::{Failure, lock};

const OWN: [(&str, &str); 15] = [
    ("diff", "Show the last prompt's changes"),
    ("plan", "Plan a change before anything is written"),
    ("implement", "Carry out the approved plan in a fresh context"),
    ("research", "Have explorers look into a question"),
    ("model", "Choose the model, as provider/id"),
    ("thinking", "off, minimal, low, medium, high, xhigh or max"),
    ("permissions", "auto, manual, read-only or accept-all"),
    ("tools", "Change the tools, as in +web,-bash"),
    ("subagents", "ls, stop NAME or send NAME TEXT"),
    ("name", "Name this session"),
    ("new", "Go on in a fresh context"),
    ("board", "As tayra board"),
    ("usage", "Tokens, cost and pass rate"),
    ("router", "The tiers; why explains each choice"),
    ("help", "List the commands"),
];

/// Each one's name and help: those that every front end has, then the web app's own.
pub(crate) fn all_commands() -> impl Iterator<Item = (&'static str, &'static str)> {
    slash::COMMANDS.iter().map(|shared| (shared.name, shared.help)).chain(OWN)
}

/// Its name and the words after it. A skill or a template is a prompt, and so is `/etc/hosts is wrong`.
pub(super) fn command_in(content: &[Block], library: &Library) -> Option<(String, String)> {
    let text = typed_words(content);
    let (first, words) = text.split_once(char::is_whitespace).unwrap_or((&text, ""));
    let name = first.strip_prefix('/').filter(|name| !name.contains('/'))?.to_lowercase();
    let is_loaded = all_commands().all(|(own, _)| own != name)
        && library.commands().any(|(known, ..)| known.eq_ignore_ascii_case(&name));
    (!is_loaded).then(|| (name, words.trim().into()))
}

/// A terminal would take the other commands for prompts.
pub(super) fn check_for_a_terminal(words: &str) -> Result<(), Failure> {
    let name = words.strip_prefix('/').and_then(|rest| rest.split_whitespace().next()).unwrap_or("").to_lowercase();
    match OWN.iter().any(|(own, _)| *own == name) {
        true => Err(Failure::bad(format!("A terminal has this session, so type /{name} there."))),
        false => Ok(()),
    }
}

pub(super) fn ask_the_hub(hub: &Arc<Hub>, words: &str) -> Item {
    let words: Vec<&str> = if words.is_empty() { vec!["ls"] } else { words.splitn(3, ' ').collect() };
    hub.answer_the_user(&words).map_or_else(Item::Error, Item::Output)
}

impl Host<'_> {
    /// Returns whether it went well.
    pub(super) async fn command(
        &mut self,
        name: &str,
        words: &str,
        mut content: Vec<Block>,
        commands: &mut Commands,
    ) -> Result<bool, Error> {
        let (room, mut notify) = (self.room, self.room.notify());
        let shown = match name {
            _ if let Some(shared) = Slash::named(name) => {
                let plain = vec![Block::text(shared.with(words))];
                match slash::interpret(&mut self.session, &mut self.config, plain, &mut notify).await? {
                    Step::Run(first) => return self.run(first, commands).await,
                    Step::Done(report) => Item::Output(report),
                }
            }
            "diff" => match self.session.with_history(&self.config, &mut notify, |history| history.diff()).await? {
                Some(diff) if !diff.is_empty() => Item::Diff(diff),
                _ => Item::Aside("The last prompt left no changes.".into()),
            },
            "plan" | "research" if words.is_empty() => {
                return Err(Error::Usage(format!("Say what about: /{name} and then the request.")));
            }
            "plan" | "research" => {
                if let Some(Block::Text { text }) = content.first_mut() {
                    *text = format!("{}{words}", &text[..text.rfind("</file>").map_or(0, |at| at + "</file>".len())]);
                }
                let request = self.ready(content).await?;
                return if name == "plan" {
                    self.plan(request, commands).await
                } else {
                    self.research(request, commands).await
                };
            }
            "implement" => return self.implement(words, commands).await,
            "model" | "thinking" | "permissions" | "tools" => Item::Aside(self.choose(name, words).await?),
            "subagents" => ask_the_hub(self.session.hub(), words),
            "name" => return self.rename(words).map(|()| true),
            "new" => return self.begin_afresh(None, commands).await,
            "board" | "usage" | "router" => {
                let words = board::words_of(words);
                Item::Output(board::answer(
                    &self.config,
                    name,
                    &words.iter().map(String::as_str).collect::<Vec<_>>(),
                    Some(self.session.id()),
                )?)
            }
            "help" => Item::Output(
                all_commands().map(|(name, help)| format!("/{name:12} {help}")).collect::<Vec<_>>().join("\n"),
            ),
            _ => {
                return Err(Error::Usage(format!(
                    "There is no command /{name}, and nothing was sent. /help lists them."
                )));
            }
        };
        room.show(shown);
        Ok(true)
    }

    /// For this conversation. With no value, it only says what is in force.
    pub(super) async fn choose(&mut self, name: &str, value: &str) -> Result<String, Error> {
        if !value.is_empty() {
            self.session.set(&mut self.config, name, Some(value), &mut self.room.notify()).await?;
            let value = self.config.settings().written.remove(name).unwrap_or_default();
            self.room.prefer(name, &value);
        }
        Ok(format!("{name}: {}", self.config.settings().written.get(name).map_or("the default", String::as_str)))
    }

    /// A bot goes on here with a new session. Any other conversation goes on in a new room, with what waits behind this.
    pub(super) async fn begin_afresh(
        &mut self,
        first: Option<Vec<Block>>,
        commands: &mut Commands,
    ) -> Result<bool, Error> {
        let old = self.session.path().map(std::path::Path::to_owned);
        if let Some(rooms) = self.room.rooms.upgrade().filter(|_| !matches!(self.room.place, Place::Bot(_))) {
            let (next, settings) =
                (rooms.create(self.config.cwd.clone(), None, None), lock(&self.room.state).settings.clone());
            next.update(|state| (state.settings, state.parent) = (settings, old));
            let waiting = std::mem::take(&mut self.desk.borrow_mut().queue);
            for prompt in first.map(|content| Prompt { content, voice: None }).into_iter().chain(waiting) {
                next.submit(prompt, None).map_err(|failure| Error::Failed(failure.message))?;
            }
            self.room.show(Item::Aside("The work goes on in a new session.".into()));
            self.room.update(|state| state.status.successor = Some(next.id.clone()));
            return Ok(true);
        }
        self.session.switch(&self.config, SessionChoice::New, &mut self.room.notify()).await?;
        old.into_iter().for_each(|parent| self.session.set_parent(parent.display().to_string()));
        self.room.show(Item::Aside("A fresh context begins here.".into()));
        self.show_status();
        match first {
            Some(prompt) => self.run(tayra_protocol::Command::Prompt(prompt), commands).await,
            None => Ok(true),
        }
    }
}

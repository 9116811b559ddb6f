//! The handle that a front end holds, and what can be read from it. `opening` makes one, and `running` gives it prompts.

mod card;
mod changes;
mod child;
mod errands;
mod naming;
mod opening;
mod running;
mod settings;
mod users_shell;

use std::{path::Path, sync::Arc};

use tayra_core::{Setup, WindowUse};
use tayra_protocol::{Block, Event, Message, Model, Prices, Record, text_of, typed_words, urls_in};
use tayra_sandbox::Backend;
use tayra_store::{Header, LogReader};
use tayra_tools::{Grants, Jobs, Toolbox};

pub(crate) use self::child::Post;
pub use self::{
    errands::Errand,
    naming::{name_from, session_name},
    settings::OF_LOOKS,
};
use crate::{driver::Driver, library::Library, team::Hub};

pub struct Session {
    driver: Driver,
    /// For the user's own commands, which are not confined. Made when the first is run.
    users_shell: Option<Toolbox>,
    has_offered_the_web: bool,
    /// Every prompt's changes belong to one card or script.
    has_one_undo: bool,
}

impl Session {
    pub fn header(&self) -> Event {
        let Header { version, id, timestamp, cwd, parent_session } = self.driver.log.header().clone();
        Event::Session { version, id, timestamp, cwd, parent_session }
    }

    pub fn id(&self) -> &str {
        &self.driver.log.header().id
    }

    pub fn path(&self) -> Option<&Path> {
        self.driver.log.path()
    }

    /// None if the model cannot be reached, which the first prompt will report.
    pub fn model(&self) -> Option<&Model> {
        self.setup().unavailable.is_none().then_some(&self.setup().model)
    }

    pub fn setup(&self) -> &Setup {
        self.driver.agent.setup()
    }

    pub fn records(&self) -> &[Record] {
        self.driver.agent.records()
    }

    pub fn library(&self) -> &Arc<Library> {
        &self.driver.workers.library
    }

    /// True once a session, for a prompt that calls for the web tools while they are off.
    pub fn should_offer_the_web(&mut self, prompt: &[Block]) -> bool {
        let (words, setup) = (typed_words(prompt), self.setup());
        (urls_in(&words).next().is_some() || setup.is_research(&words)) && self.offers_the_web_once()
    }

    pub fn offers_the_web_once(&mut self) -> bool {
        let is_off = !self.setup().has_tool("webfetch") && !self.setup().tools.is_empty();
        is_off && !std::mem::replace(&mut self.has_offered_the_web, true)
    }

    pub fn reader(&self) -> LogReader {
        self.driver.log.reader()
    }

    pub fn base_url(&self) -> &str {
        &self.driver.workers.client.target().endpoint.base_url
    }

    pub fn prices(&self) -> Option<Prices> {
        self.driver.workers.client.target().prices
    }

    pub fn window_use(&self) -> WindowUse {
        self.driver.agent.window_use()
    }

    pub fn jobs(&self) -> Arc<Jobs> {
        Arc::clone(&self.driver.workers.steward.toolbox.shell.jobs)
    }

    pub fn grants(&self) -> &Grants {
        self.driver.workers.steward.gate.grants()
    }

    pub fn is_unconfined(&self) -> bool {
        self.driver.workers.steward.toolbox.workspace().confinement.is_off()
    }

    /// The name of the back end in force, or why nothing can confine.
    pub fn sandbox(&self) -> Result<&'static str, String> {
        self.driver.workers.steward.toolbox.workspace().confinement.backend().map(Backend::name)
    }

    pub fn hub(&self) -> &Arc<Hub> {
        &self.driver.workers.steward.hub
    }

    pub fn has_been_prompted(&self) -> bool {
        self.records().iter().any(|record| matches!(record, Record::Message(Message::User(_))))
    }

    /// The text of the last reply since the last prompt.
    pub fn last_answer(&self) -> String {
        let answer = self.records().iter().rev().find_map(|record| match record {
            Record::Message(Message::Assistant(reply)) => Some(text_of(&reply.content)),
            Record::Message(Message::User(_)) => Some(String::new()),
            _ => None,
        });
        answer.unwrap_or_default()
    }
}

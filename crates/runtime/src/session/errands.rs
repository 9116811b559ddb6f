//! What plans, scripts and judges ask of a session outside its loop.

use std::time::Duration;

use tayra_core::Setup;
use tayra_protocol::{
    Block, CheckRun, Command, ErrorKind, Event, Fragment, Message, Outcome, Request, ThinkingLevel, ToolOutput, Usage,
};
use tokio::sync::mpsc::UnboundedReceiver;

use super::Session;
use crate::{Error, team::Assignment, workers::Workers};

const TRIES: u32 = 3;

/// One request with no tools, which the conversation never sees.
pub struct Errand<'a> {
    pub system: &'a str,
    pub text: String,
    /// Used where the server takes one.
    pub grammar: Option<&'a str>,
    pub max_tokens: u64,
}

type Commands = UnboundedReceiver<Command>;

impl Workers {
    pub(crate) async fn complete(&mut self, setup: &Setup, errand: Errand<'_>) -> Result<(String, Usage), Error> {
        setup.unavailable.iter().try_for_each(|error| Err(Error::Failed(error.message.clone())))?;
        let is_local = self.client.target().local;
        // Some hosted models cannot be kept from thinking.
        let thinking =
            if is_local || setup.thinking == ThinkingLevel::Off { ThinkingLevel::Off } else { ThinkingLevel::Minimal };
        let thinking_budget = if thinking == ThinkingLevel::Off { 0 } else { 2048 };
        let request = Request {
            system: errand.system.into(),
            messages: vec![Message::user(vec![Block::text(errand.text)], 0)],
            grammar: errand.grammar.filter(|_| setup.model.grammar).map(Into::into),
            max_tokens: errand.max_tokens + thinking_budget,
            tools: Vec::new(),
            thinking,
            thinking_budget,
        };
        let mut tries = 1;
        loop {
            let mut text = String::new();
            let keep = |fragment| {
                if let Fragment::Text(more) = fragment {
                    text.push_str(&more)
                }
            };
            match self.ledger.call(&mut self.client, &request, keep).await {
                Ok(completion) => {
                    return Ok((text.rsplit("</think>").next().unwrap_or("").trim().into(), completion.usage));
                }
                Err(error)
                    if tries < TRIES.min(setup.max_retries.unwrap_or(TRIES) + 1)
                        && matches!(
                            error.kind,
                            ErrorKind::Transient | ErrorKind::RateLimited | ErrorKind::SharedContextFull
                        ) =>
                {
                    tokio::time::sleep(Duration::from_secs(tries.into())).await;
                }
                Err(error) => return Err(Error::Failed(error.message)),
            }
            tries += 1;
        }
    }
}

impl Session {
    pub async fn complete(&mut self, errand: Errand<'_>) -> Result<(String, Usage), Error> {
        self.driver.workers.complete(self.driver.agent.setup(), errand).await
    }

    /// Has a local server read what the next request will begin with. It may be dropped at any time.
    pub async fn warm_up(&mut self) {
        let (setup, client) = (self.driver.agent.setup(), &mut self.driver.workers.client);
        let is_worth_it = client.target().local && setup.unavailable.is_none() && !setup.is_routed;
        if let Some(request) = is_worth_it.then(|| self.driver.agent.warm_up_request()).flatten() {
            // The prompt will meet the same error, and report it.
            let _ = client.complete(&request, drop).await;
        }
    }

    /// A prompt that the model can only answer, under another system prompt.
    pub async fn run_without_tools(
        &mut self,
        system: &str,
        prompt: Vec<Block>,
        commands: &mut Commands,
        show: &mut dyn FnMut(&Event),
    ) -> Result<Outcome, Error> {
        let usual = self.setup().clone();
        let (tools, advice, skills, system_prompt) = (Vec::new(), Vec::new(), Vec::new(), Some(system.into()));
        self.driver.agent.set_setup(Setup {
            tools,
            advice,
            skills,
            system_prompt,
            check: None,
            attempts: 1,
            is_judged: false,
            is_routed: false,
            ..usual.clone()
        });
        let outcome = self.driver.run(Command::Prompt(prompt), commands, show).await;
        self.driver.agent.set_setup(usual);
        Ok(outcome?)
    }

    /// As the `dispatch` tool, whether or not the model has that. `words` are the user's, and may name hosts. None if it was aborted.
    pub async fn dispatch(
        &mut self,
        tasks: Vec<Assignment>,
        verify: Option<String>,
        words: &str,
        commands: &mut Commands,
        show: &mut dyn FnMut(&Event),
    ) -> Option<ToolOutput> {
        let (mut seed, room) = (self.driver.workers.seed(&self.driver.agent), self.setup().budget.window as usize);
        seed.users_words.push_str(words);
        self.hub().sow(seed);
        let left = self.driver.agent.dollars_left(self.hub().take_spending());
        self.hub().allow_spending(left);
        let seconds = self.setup().limits.seconds;
        let wave = async |steward: &mut crate::steward::Steward, line: &crate::line::Line| {
            let limit = seconds.map_or(Duration::MAX, Duration::from_secs);
            let ended = tokio::time::timeout(limit, steward.run_wave(tasks, verify, false, room, line)).await;
            ended.unwrap_or_else(|_| ToolOutput::error(format!("The limit of {} s was reached.", limit.as_secs())))
        };
        let output = self.driver.act(wave, commands, show).await;
        self.halt_children(show).await;
        output
    }

    /// One of `tayra agent`'s commands that start no child.
    pub fn ask_the_hub(&self, words: &[&str]) -> Result<String, String> {
        self.driver.workers.sow(&self.driver.agent);
        self.hub().answer_the_user(words)
    }

    /// At the project's root, in the sandbox, and covered by undo. With `is_users`, no rule or question applies. None if it was aborted.
    pub async fn run_command(
        &mut self,
        command: &str,
        is_users: bool,
        commands: &mut Commands,
        show: &mut dyn FnMut(&Event),
    ) -> Option<CheckRun> {
        let seconds = self.driver.workers.config.settings().check_seconds();
        self.driver
            .act(async |steward, line| steward.run_check(command, seconds, is_users, line).await, commands, show)
            .await
    }

    /// Where this project's plans and the like are kept.
    pub fn state_folder(&self) -> &std::path::Path {
        &self.driver.workers.steward.project.state_folder
    }
}

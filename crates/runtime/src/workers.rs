//! Carries out the effects that take time, each through the part of the session that it concerns.

use std::{sync::Arc, time::Duration};

use serde_json::{Map, Value, json};
use tayra_browser::Web;
use tayra_core::{Agent, Effect, Input, Setup};
use tayra_llm::Client;
use tayra_protocol::{Event, Fragment, Message, Progress, Record, ToolCall, typed_words};
use tayra_tools::Inspector;

use crate::{
    Config, Error, Library, briefing, ledger::Ledger, line::Line, resolve::Resolved, steward::Steward, team::Seed,
};

/// At a local server's usual temperature, another seed would change next to nothing.
const RETRY_TEMPERATURE: f64 = 0.7;
/// Below this, a tiny model mostly copies the text that it is to change.
const GUIDED_RETRY_TEMPERATURE: f64 = 1.0;

pub(crate) struct Workers {
    pub client: Client,
    /// That of a first attempt.
    pub sampling: Map<String, Value>,
    pub is_temperature_chosen: bool,
    pub steward: Steward,
    pub inspector: Inspector,
    pub config: Arc<Config>,
    pub library: Arc<Library>,
    pub slots: Option<u64>,
    pub session_id: String,
    pub ledger: Ledger,
    /// What this session was made from, if it is a sub-agent.
    pub parents: Option<Arc<Seed>>,
}

impl Workers {
    /// Gives the web tools or the hub what they need of the conversation, which they cannot see while the call runs.
    pub fn prepare_for(&mut self, call: &ToolCall, agent: &Agent) {
        if Web::has_tool(&call.name) {
            let words = self.users_words(agent.records());
            self.steward.web.recall(agent.records(), &words);
        } else if call.name == "dispatch"
            || call.subject().contains("tayra")
            || agent.setup().has_tool("dispatch") && call.name == "bash"
        {
            self.sow(agent);
        }
    }

    /// A sub-agent's prompts are a model's.
    fn users_words(&self, records: &[Record]) -> String {
        let typed = |record: &Record| match record {
            Record::Message(Message::User(prompt)) => Some(typed_words(&prompt.content) + "\n"),
            _ => None,
        };
        self.parents
            .as_ref()
            .map_or_else(|| records.iter().filter_map(typed).collect(), |seed| seed.users_words.clone())
    }

    /// Tells the hub what a child that starts now is made from.
    pub fn sow(&self, agent: &Agent) {
        self.steward.hub.sow(self.seed(agent));
    }

    pub fn seed(&self, agent: &Agent) -> Seed {
        let steward = &self.steward;
        Seed {
            config: Arc::clone(&self.config),
            library: Arc::clone(&self.library),
            project: steward.project.clone(),
            workspace: steward.toolbox.workspace().clone(),
            jobs: Arc::downgrade(&steward.toolbox.shell.jobs),
            target: self.client.target().clone(),
            setup: agent.setup().clone(),
            slots: self.slots,
            keeper: steward.keeper.clone(),
            origin: steward.origin.clone(),
            grants: steward.gate.grants().clone(),
            can_ask: steward.can_ask,
            users_words: self.users_words(agent.records()),
            summary: agent.summary(),
        }
    }

    /// If that fails, nothing has changed.
    pub fn take_up_model(&mut self, config: &Config, found: Resolved) -> Result<Setup, Error> {
        let Resolved { target, mut setup, settings, facts, .. } = found;
        setup.skills = self.library.listed(&setup, &config.cwd);
        fit_attempts_to_undo(&mut setup, self.steward.keeper.is_some())?;
        let sampling = target.sampling.clone();
        self.client = Client::new(target, &self.session_id).map_err(|error| Error::Failed(error.message))?;
        (self.sampling, self.is_temperature_chosen) = (sampling, settings.temperature.is_some());
        (self.config, self.slots, self.ledger.has_answered) = (Arc::new(config.clone()), facts.slots, false);
        self.steward.toolbox.adapt(setup.mechanisms, setup.model.images);
        Ok(setup)
    }

    pub fn sample_for_attempt(&mut self) {
        let (mut sampling, retries) = (self.sampling.clone(), self.steward.origin.attempt.saturating_sub(1));
        if retries > 0 {
            let first_seed = sampling.get("seed").and_then(Value::as_u64).unwrap_or_else(|| fastrand::u64(..1 << 30));
            sampling.insert("seed".into(), json!((first_seed + u64::from(retries)) % u64::from(u32::MAX)));
            if !self.is_temperature_chosen && sampling.contains_key("temperature") {
                let is_greedy = sampling["temperature"] == 0.0;
                sampling.insert(
                    "temperature".into(),
                    json!(if is_greedy { GUIDED_RETRY_TEMPERATURE } else { RETRY_TEMPERATURE }),
                );
            }
        }
        self.client.set_sampling(sampling);
    }

    /// `setup` is given for a judge.
    pub async fn perform(&mut self, effect: Option<Effect>, setup: Option<Setup>, line: Line) {
        let is_models_check = self.config.duty().is_some_and(|duty| duty.is_models_check);
        self.steward.is_checking = matches!(effect, Some(Effect::TakeBaseline(..) | Effect::Inspect(..)));
        let send = |input| line.send(input);
        let mut check = async |command: &str, seconds: u64, is_users: bool, baseline: bool| {
            line.show(Event::Progress(Progress::Check { command: command.into(), baseline }));
            self.steward.run_check(command, seconds, is_users, &line).await
        };
        match effect {
            Some(Effect::Brief(id, request)) => {
                let (workspace, user_folder) =
                    (self.steward.toolbox.workspace().clone(), self.config.config_folder.clone());
                let gathered =
                    tokio::task::spawn_blocking(move || briefing::gather(&workspace, &user_folder, &request));
                let (briefing, notices) = gathered.await.unwrap_or_default();
                notices.into_iter().for_each(|notice| line.notice(notice));
                send(Input::Briefed(id, briefing));
            }
            Some(Effect::CallModel(id, request)) => {
                let pass_on = |fragment: Fragment| {
                    if let Fragment::Text(text)
                    | Fragment::Thinking(text)
                    | Fragment::CallArguments { delta: text, .. } = &fragment
                    {
                        line.show(Event::Generated { text: text.clone() });
                    }
                    send(Input::Fragment(id, fragment));
                };
                let result = self.ledger.call(&mut self.client, &request, pass_on).await;
                send(Input::ModelEnded(id, result));
            }
            Some(Effect::RunTool(id, call, context)) => {
                let output =
                    self.steward.run_call(call, context, &line, |text| send(Input::ToolProgress(id, text))).await;
                send(Input::ToolEnded(id, output));
            }
            Some(Effect::TakeBaseline(id, request)) => {
                self.inspector
                    .take_baseline(&request, async |command, seconds| check(command, seconds, false, true).await)
                    .await;
                send(Input::BaselineTaken(id));
            }
            Some(Effect::Inspect(id, request)) => {
                let inspection = self
                    .inspector
                    .inspect(&request, async |command, seconds| {
                        check(command, seconds, request.given.is_some() && !is_models_check, false).await
                    })
                    .await;
                send(Input::Inspected(id, inspection));
            }
            Some(Effect::Judge(id, case)) => {
                let Some(setup) = setup else { return };
                send(Input::Judged(id, Box::pin(self.judge(&setup, case, &line)).await));
            }
            Some(Effect::Reroute(id, error)) => {
                send(Input::Rerouted(id, Box::pin(self.move_up(error, &line)).await.map(Box::new)))
            }
            Some(Effect::AwaitJobs(id)) => send(Input::JobNews(id, self.steward.await_news(&line).await)),
            Some(Effect::EndAttempt { id, result, is_kept }) => {
                let restored = self.steward.end_attempt(result, is_kept, &line).await;
                self.sample_for_attempt();
                send(Input::AttemptEnded(id, restored));
            }
            Some(Effect::Sleep(id, milliseconds)) => {
                tokio::time::sleep(Duration::from_millis(milliseconds)).await;
                send(Input::Woke(id));
            }
            Some(
                Effect::Record(_)
                | Effect::Retract
                | Effect::KeepOnly(_)
                | Effect::Emit(_)
                | Effect::SetDeadline(_)
                | Effect::Finish(_),
            )
            | None => {}
        }
    }
}

pub(crate) fn fit_attempts_to_undo(setup: &mut Setup, has_undo: bool) -> Result<(), Error> {
    setup.mechanisms =
        setup.mechanisms.without((!has_undo).then_some(tayra_protocol::Mechanism::FreshTries).into_iter().collect());
    if setup.attempts > 1 && !has_undo {
        return Err(Error::Usage("--attempts needs undo, so start in a project's folder, and not read-only.".into()));
    }
    Ok(())
}

//! Chooses among the user's three tiers: by the task, then upwards while checks or providers fail.

use tayra_core::Setup;
use tayra_llm::Endpoint;
use tayra_protocol::{ErrorKind, Event, ModelError, Verdict, tokens_in};
use tayra_store::db::Db;

use crate::{Config, Error, line::Line, review::Service, workers::Workers};

const HARD_TOKENS: u64 = 1500;
const TRIVIAL_TOKENS: u64 = 80;
const HARD: &str = "architecture|redesign|rearchitect|refactor|migrate|migration|concurrency|concurrent|deadlock|race condition|\
    memory leak|security|vulnerability|optimise|optimize|performance|intermittent|flaky|root cause|across the";
const TRIVIAL: &str = "typo|typos|spelling|rename|reformat|comment|comments|docstring|bump|readme|changelog|whitespace";
const JEV_QUESTIONS: [(&str, &str); 2] = [
    ("hard", "Does this coding task need design, subtle debugging, or changes in many places?"),
    ("trivial", "Is this coding task one small mechanical change?"),
];
const SURE: f64 = 0.7;

#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Tier {
    Trivial,
    Standard,
    Hard,
}

impl Tier {
    pub const ALL: [Self; 3] = [Self::Trivial, Self::Standard, Self::Hard];

    pub fn name(self) -> &'static str {
        ["trivial", "standard", "hard"][self as usize]
    }

    fn of(task: &str) -> (Self, String) {
        let words = format!(" {} ", task.to_lowercase().replace(|c: char| !c.is_alphanumeric() && c != '_', " "));
        let said = |list: &'static str| list.split('|').find(|word| words.contains(&format!(" {word} ")));
        match (tokens_in(task), said(HARD), said(TRIVIAL)) {
            (tokens @ HARD_TOKENS.., ..) => (Self::Hard, format!("the task is long (about {tokens} tokens)")),
            (_, Some(word), _) => (Self::Hard, format!("the task says \"{word}\"")),
            (..=TRIVIAL_TOKENS, _, Some(word)) => (Self::Trivial, format!("the task is short and says \"{word}\"")),
            _ => (Self::Standard, "nothing marks the task as trivial or hard".into()),
        }
    }
}

impl Config {
    pub(crate) fn why_not_routed(&self) -> Option<&'static str> {
        let (settings, given) = (self.settings(), &self.given);
        if settings.tier_standard.is_none() {
            Some("tier_standard is not set")
        } else if settings.router == Some(false) {
            Some("the router setting turns it off")
        } else {
            let is_manual =
                [&given.model, &given.provider, &given.base_url, &given.api_key].iter().any(|one| one.is_some());
            is_manual.then_some("a model was chosen by hand")
        }
    }

    pub(crate) fn is_routed(&self) -> bool {
        self.why_not_routed().is_none()
    }

    /// Forgets the model that was chosen by hand.
    pub fn hand_to_the_router(&mut self) -> Result<(), Error> {
        let mut routed = self.clone();
        ["model", "provider", "base_url", "api_key"].iter().for_each(|name| routed.given.unset(name));
        routed.set("router", "on")?;
        routed
            .why_not_routed()
            .map_or(Ok(()), |why| Err(Error::Usage(format!("The router stays off, because {why}."))))?;
        *self = routed;
        Ok(())
    }

    /// A tier with no model has the standard one.
    pub(crate) fn model_of(&self, tier: Tier) -> Option<String> {
        let settings = self.settings();
        [settings.tier_trivial, None, settings.tier_hard][tier as usize].take().or(settings.tier_standard)
    }

    /// The names under which its provider, and its model alone, can be rested.
    fn breakers_of(&self, tier: Tier) -> [String; 2] {
        let model = self.model_of(tier).unwrap_or_default();
        [model.split('/').next().unwrap_or_default().into(), model]
    }

    pub(crate) fn note_success(&self, db: &Db) -> Result<(), Error> {
        Ok(self.breakers_of(self.tier).iter().try_for_each(|name| db.reset_breaker(Some(name)).map(drop))?)
    }
}

impl Workers {
    /// Before a prompt. None if the model stays.
    pub async fn route(&mut self, task: &str, is_first: bool, line: &Line) -> Option<Setup> {
        let (mut wanted, mut why) = self.classify(task).await;
        if !is_first && wanted < self.config.tier {
            why += ", but a session does not move down, which would lose the server's cache";
            wanted = self.config.tier;
        }
        let (above, below): (Vec<Tier>, Vec<Tier>) = Tier::ALL.iter().partition(|&&tier| tier >= wanted);
        let order = above.into_iter().chain(below.into_iter().rev()).collect();
        self.choose(order, Some(wanted), why, line).await
    }

    /// During a run. None if no tier above has another model that is not resting.
    pub async fn move_up(&mut self, error: Option<ModelError>, line: &Line) -> Option<Setup> {
        let (now, model) = (self.config.tier, self.config.model_of(self.config.tier));
        let why = match &error {
            Some(error) => {
                self.rest(now, &self.client.target().endpoint, error);
                format!("the {} tier failed ({})", now.name(), error.message.trim_end_matches('.'))
            }
            None => format!("the check kept failing in the {} tier", now.name()),
        };
        let order = Tier::ALL.into_iter().filter(|&tier| tier > now && self.config.model_of(tier) != model).collect();
        let setup = self.choose(order, None, why, line).await?;
        error.is_none().then(|| self.ledger.count(Verdict::Failed));
        Some(setup)
    }

    async fn classify(&self, task: &str) -> (Tier, String) {
        let (tier, why) = Tier::of(task);
        let Some(jev) = Service::jev(&self.config) else { return (tier, why) };
        let (state, questions) =
            (tayra_protocol::shortened(task, HARD_TOKENS), JEV_QUESTIONS.map(|(id, text)| (id.into(), text.into())));
        match jev.ask(state.into(), &questions).await.as_deref() {
            Ok(&[hard, _]) if hard >= SURE => (Tier::Hard, format!("Jev rates the task hard ({hard:.2})")),
            Ok(&[_, trivial]) if trivial >= SURE => {
                (Tier::Trivial, format!("Jev rates the task trivial ({trivial:.2})"))
            }
            Ok(_) => (Tier::Standard, "Jev rates the task neither trivial nor hard".into()),
            Err(problem) => (tier, format!("{why} (Jev gave no answer: {problem})")),
        }
    }

    /// The first in `order` that is not resting and answers, or else `last_resort`.
    async fn choose(
        &mut self,
        order: Vec<Tier>,
        last_resort: Option<Tier>,
        mut why: String,
        line: &Line,
    ) -> Option<Setup> {
        let db = self.config.db().ok();
        let in_use = self.config.model_of(self.config.tier);
        for (tier, is_forced) in order.into_iter().map(|tier| (tier, false)).chain(last_resort.map(|tier| (tier, true)))
        {
            let (names, resting) = (self.config.breakers_of(tier), db.iter().flat_map(Db::resting).flatten());
            if let Some(breaker) = resting.into_iter().find(|breaker| names.contains(&breaker.name) && !is_forced) {
                why += &format!("; the {} tier is passed over, because {} is resting", tier.name(), breaker.name);
                continue;
            }
            let mut config = Config::clone(&self.config);
            config.tier = tier;
            let setup = if config.model_of(tier) == in_use && self.ledger.has_answered {
                self.config = config.into();
                None
            } else {
                match self.try_model(&config, is_forced, line).await {
                    Ok(setup) => Some(setup),
                    Err(problem) => {
                        why +=
                            &format!("; the {} tier is passed over ({})", tier.name(), problem.trim_end_matches('.'));
                        continue;
                    }
                }
            };
            let model = self.client.target().model.clone();
            let why = format!("{}/{}, the {} tier: {why}", model.provider, model.id, tier.name());
            let task = if self.config.settings().no_session == Some(true) { "" } else { &self.steward.origin.prompt };
            // The router never fails a run.
            let _ = db.map(|db| db.add_route(&self.session_id, task, &why));
            line.show(Event::Routed { model, why });
            return setup;
        }
        None
    }

    /// Unless `is_forced`, a model that cannot be reached is rested and not taken up.
    async fn try_model(&mut self, config: &Config, is_forced: bool, line: &Line) -> Result<Setup, String> {
        let found = crate::resolve::find(config, &mut |text| line.notice(text.into()))
            .await
            .map_err(|error| error.to_string())?;
        if let Some(error) = found.setup.unavailable.as_ref().filter(|_| !is_forced) {
            self.rest(config.tier, &found.target.endpoint, error);
            return Err(error.message.clone());
        }
        self.take_up_model(config, found).map_err(|error| error.to_string())
    }

    fn rest(&self, tier: Tier, endpoint: &Endpoint, error: &ModelError) {
        let [provider, model] = self.config.breakers_of(tier);
        let name = match error.kind {
            ErrorKind::UnknownModel => model,
            ErrorKind::Rejected | ErrorKind::NoToolSupport => return,
            // No key was refused, and the next run may have one.
            ErrorKind::BadKey if endpoint.key.is_none() && endpoint.headers.is_empty() => return,
            _ => provider,
        };
        let _ = self.config.db().map(|db| db.trip(&name, &error.message, error.kind == ErrorKind::BadKey));
    }
}

//! One run of a card's session, from where the last one left off.

use std::path::Path;

use tayra_protocol::{Block, Command, Event, Exit, Outcome, Record, Ruling};
use tayra_runtime::{
    Config, Duty, Error, History, Session, SessionChoice,
    db::{CardEvidence, Claim, Ending, State},
};

use super::{
    Job, News,
    ending::{Seen, ending_of, is_an_outage, stopped},
    prompt,
};

const MAX_DIFF_BYTES: usize = 1 << 20;
/// A server's error may be this card's doing, so three of them block it.
const SERVER_ERROR_SETBACKS: i64 = 4;

pub(super) fn bounded(mut diff: String) -> String {
    if diff.len() > MAX_DIFF_BYTES {
        diff.truncate(diff.floor_char_boundary(MAX_DIFF_BYTES));
        diff += "\n[the rest is left out]\n";
    }
    diff
}

impl Job<'_> {
    /// In the card's project, or in `copy`. The caller closes the session.
    pub async fn attempt(&mut self, claim: &mut Claim, copy: Option<&Path>) -> Result<(Session, Ending), Error> {
        let mut config = self.config_on(claim, copy, true)?;
        if claim.is_resumed && !History::of(&config)?.take_back(&claim.work)?.conflicts.is_empty() && copy.is_none() {
            // Later work has been built on its changes, so they stay, and it starts from there.
            History::of(&config)?.put_back(&claim.work, false)?;
            self.start_afresh(claim)?;
        }
        if copy.is_none() {
            self.db.set_unsettled(claim.card.id, Some(&claim.card.project))?;
        }
        loop {
            let mut session = self.open(&config, claim).await?;
            let mut has_own_check = claim.card.check.is_some();
            if let Some(check) = claim.card.check.as_ref().filter(|_| claim.card.is_models_check) {
                let before = session.run_command(check, false, &mut self.commands, &mut |_| {}).await;
                // A model's check that passes before the work says nothing of it.
                if before.is_some_and(|run| run.exit == Exit::Code(0)) {
                    (config, has_own_check) = (self.config_on(claim, copy, false)?, false);
                    session.resolve_again(&config, &mut self.notify()).await?;
                }
            }
            session.guard_checks(self.db.checks(&claim.card.project)?);
            let checker_before = self.checker(&session).await;
            if claim.is_resumed
                && session.take_baseline(&mut self.commands, &mut |_| {}).await.is_some()
                && !session.put_back().await?
            {
                session.close(&mut self.notify()).await;
                History::of(&config)?.take_back(&claim.work)?;
                self.start_afresh(claim)?;
                continue;
            }
            let seen = self.run(&mut session, claim).await?;
            let mut ending = match &seen.outcome {
                Outcome::Failed(problem) if is_an_outage(session.model_error()) => {
                    let may_be_its_own = session.model_error() == Some(tayra_protocol::ErrorKind::Transient);
                    Ending {
                        setbacks: if may_be_its_own { SERVER_ERROR_SETBACKS } else { 0 },
                        ..self.rest_bot(&claim.card, problem)
                    }
                }
                Outcome::Interrupted if seen.question.is_none() => stopped(),
                _ => {
                    let evidence = CardEvidence {
                        checker: self.checker(&session).await,
                        checker_before,
                        answer: session.last_answer(),
                        diff: bounded(session.diff().await),
                        model: session.model().map(|model| format!("{}/{}", model.provider, model.id)),
                        session: session.path().map(Into::into),
                        work: Some((config.cwd, claim.work.clone())),
                        ..CardEvidence::default()
                    };
                    ending_of(seen, has_own_check.then_some(claim.card.is_models_check), evidence)
                }
            };
            if let Some(evidence) = ending.evidence.as_mut().filter(|evidence| evidence.checker.is_none())
                && let Some(command) = evidence.check.as_ref().and_then(|check| check.command.as_ref())
            {
                evidence.checker = Some(session.checker_hash(command).await);
            }
            return Ok((session, ending));
        }
    }

    pub fn config_on(&self, claim: &Claim, copy: Option<&Path>, uses_its_check: bool) -> Result<Config, Error> {
        let (card, mut config) = (&claim.card, self.config_for(&claim.card)?);
        let check = card.check.as_ref().filter(|_| uses_its_check);
        check.map(|check| config.set("check", check)).transpose()?;
        let (has_own_check, is_models_check) = (check.is_some(), check.is_some() && card.is_models_check);
        config.role.iter_mut().for_each(|role| {
            role.duty = Some(Duty { card: card.id, fence: claim.fence, has_own_check, is_models_check })
        });
        Ok(match copy {
            Some(copy) => config.in_copy(copy.into()),
            None => config,
        })
    }

    fn start_afresh(&self, claim: &mut Claim) -> Result<(), Error> {
        (claim.work, claim.is_resumed) = (uuid::Uuid::now_v7().to_string(), false);
        Ok(self.db.set_work(claim.fence, &claim.work)?)
    }

    async fn open(&self, config: &Config, claim: &Claim) -> Result<Session, Error> {
        let choice = tayra_runtime::unless_busy(config, SessionChoice::WithId(claim.work.clone()))?;
        let mut session = Session::open(config, choice, true, &mut self.notify()).await?;
        session.begin_card(&claim.work, tayra_runtime::board::label_of(&claim.card))?;
        if session.records().is_empty() {
            session.record(Record::Name(claim.card.title.clone()))?;
        }
        Ok(session)
    }

    async fn checker(&self, session: &Session) -> Option<String> {
        Some(session.checker_hash(session.setup().check.as_ref()?).await)
    }

    async fn run(&mut self, session: &mut Session, claim: &Claim) -> Result<Seen, Error> {
        let (card, notes) = (&claim.card, self.db.notes(claim.card.id)?);
        let mut seen = Seen { outcome: Outcome::Interrupted, check: None, review: None, question: None };
        let text = prompt::next(self.db, card, &notes, session)?;
        let prompt = session.prepare_prompt(vec![Block::text(text)]);
        let prompt = match prompt {
            _ if self.should_stop() => return Ok(seen),
            Ok(prompt) => prompt,
            Err(error) => return Ok(Seen { outcome: Outcome::Unfinished(error.to_string()), ..seen }),
        };
        let Self { crew, db, to_session, commands, .. } = self;
        let mut show = |event: &Event| {
            (crew.tell)(News::Event(card.id, event));
            match event {
                Event::RunEnd { check, .. } => seen.check.clone_from(check),
                Event::Review(review) if review.ruling != Ruling::Report => seen.review = Some(review.clone()),
                Event::Question { id, need, .. } => match prompt::answer_to(need, &notes) {
                    Ok(answer) => drop(to_session.send(Command::Answer { id: *id, answer })),
                    Err(question) => seen.question = Some(question),
                },
                Event::ToolExecutionEnd { .. } if seen.question.is_none() => {
                    seen.question =
                        db.card(card.id).ok().filter(|now| now.state == State::Doing).and_then(|now| now.question)
                }
                _ => return,
            }
            if seen.question.is_some() {
                let _ = to_session.send(Command::Abort);
            }
        };
        seen.outcome = session.run(Command::Prompt(prompt), commands, &mut show).await?;
        session.end_jobs();
        Ok(seen)
    }
}

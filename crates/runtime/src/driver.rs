//! Feeds the loop its inputs, one at a time, and records and shows what comes out. It decides nothing.

use std::{
    pin::pin,
    sync::Arc,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use tayra_core::{Agent, Effect, Input};
use tayra_protocol::{Command, Event, Outcome};
use tayra_store::{SessionLog, StoreError};
use tokio::{
    sync::{
        mpsc::{UnboundedReceiver, unbounded_channel},
        oneshot,
    },
    time::Instant,
};

use crate::{
    line::{Line, Update},
    steward::Steward,
    workers::Workers,
};

pub(crate) struct Driver {
    pub agent: Agent,
    pub log: SessionLog,
    pub workers: Workers,
    /// How many have been asked.
    pub questions: u64,
    /// What sub-agents are doing, at any depth. Only the topmost session hears it.
    pub of_children: UnboundedReceiver<Event>,
}

impl Driver {
    /// Runs from `first` until the loop finishes. A log that cannot be written ends the run, since
    /// nothing may be done that was not recorded.
    pub async fn run(
        &mut self,
        first: Command,
        commands: &mut UnboundedReceiver<Command>,
        show: &mut dyn FnMut(&Event),
    ) -> Result<Outcome, StoreError> {
        let Self { agent, log, workers, questions, of_children } = self;
        workers.sample_for_attempt();
        let mut deadline = None;
        let mut next = feed(agent, log, Input::Command(first), &mut deadline, show)?;
        loop {
            let work = match next.take() {
                Some(Effect::Finish(outcome)) => return Ok(outcome),
                work => work,
            };
            if workers.parents.is_none() {
                workers.steward.origin.entry = log.record_ids().last().cloned();
            }
            if let Some(Effect::RunTool(_, call, _)) = &work {
                workers.prepare_for(call, agent);
            }
            let hub = Arc::clone(&workers.steward.hub);
            let setup = matches!(work, Some(Effect::Judge(..))).then(|| agent.setup().clone());
            hub.allow_spending(agent.dollars_left(hub.take_spending()));
            let (sender, mut updates) = unbounded_channel();
            // Dropped with this iteration, which cancels it if it is still going.
            let mut working = pin!(workers.perform(work, setup, Line(sender)));
            let (mut finished, mut awaited_answer) = (false, None);
            while next.is_none() {
                let update = tokio::select! {
                    biased;
                    Some(command) = commands.recv() => Update::of(command),
                    () = tokio::time::sleep_until(deadline.unwrap_or_else(Instant::now)), if deadline.is_some() => Update::Input(Box::new(Input::Deadline)),
                    Some(event) = of_children.recv() => Update::Show(Box::new(event)),
                    Some(update) = updates.recv() => update,
                    () = &mut working, if !finished => {
                        finished = true;
                        continue;
                    }
                    else => return Ok(Outcome::Interrupted),
                };
                match update {
                    Update::Show(event) => show(&event),
                    Update::Answer(id, answer) => {
                        if let Some(asker) = awaited_answer.take_if(|_| id == *questions) {
                            let _ = oneshot::Sender::send(asker, answer);
                            feed(agent, log, Input::Asking(false), &mut deadline, show)?;
                        }
                    }
                    Update::Ask(need, diff, answer) => {
                        *questions += 1;
                        awaited_answer = Some(answer);
                        feed(agent, log, Input::Asking(true), &mut deadline, show)?;
                        show(&Event::Question { id: *questions, need, diff });
                    }
                    Update::Input(input) => {
                        agent.dollars_left(hub.take_spending());
                        next = feed(agent, log, *input, &mut deadline, show)?;
                    }
                }
            }
        }
    }

    /// Does work that is no part of a run, with its events and questions. None if it was aborted.
    pub async fn act<T>(
        &mut self,
        work: impl AsyncFnOnce(&mut Steward, &Line) -> T,
        commands: &mut UnboundedReceiver<Command>,
        show: &mut dyn FnMut(&Event),
    ) -> Option<T> {
        self.errand(async |workers, line| work(&mut workers.steward, line).await, commands, show).await
    }

    /// As `act`, for work that needs the model. Steering that comes meanwhile is dropped.
    pub async fn errand<T>(
        &mut self,
        work: impl AsyncFnOnce(&mut Workers, &Line) -> T,
        commands: &mut UnboundedReceiver<Command>,
        show: &mut dyn FnMut(&Event),
    ) -> Option<T> {
        self.workers.steward.is_checking = false;
        let ((sender, mut updates), mut asker) = (unbounded_channel(), None);
        let (line, mut done) = (Line(sender), None);
        let mut working = Box::pin(work(&mut self.workers, &line));
        loop {
            let update = tokio::select! {
                biased;
                Some(event) = self.of_children.recv() => Update::Show(Box::new(event)),
                Some(update) = updates.recv() => update,
                () = std::future::ready(()), if done.is_some() => return done,
                result = &mut working, if done.is_none() => {
                    done = Some(result);
                    continue;
                }
                Some(command) = commands.recv() => Update::of(command),
            };
            match update {
                Update::Show(event) => show(&event),
                Update::Ask(need, diff, answer) => {
                    (self.questions, asker) = (self.questions + 1, Some(answer));
                    show(&Event::Question { id: self.questions, need, diff });
                }
                Update::Answer(id, answer) => {
                    _ = asker.take_if(|_| id == self.questions).map(|asker| oneshot::Sender::send(asker, answer))
                }
                Update::Input(input) if matches!(*input, Input::Command(Command::Abort)) => return None,
                Update::Input(_) => {}
            }
        }
    }
}

/// Does the instant effects, and returns the one that takes time or ends the run.
fn feed(
    agent: &mut Agent,
    log: &mut SessionLog,
    input: Input,
    deadline: &mut Option<Instant>,
    show: &mut dyn FnMut(&Event),
) -> Result<Option<Effect>, StoreError> {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64);
    let (mut next, mut last_entry) = (None, serde_json::Value::Null);
    for effect in agent.step(now, input) {
        match effect {
            Effect::Record(record) => last_entry = log.append(&record)?,
            Effect::Retract => show(&Event::EntryAppended { entry: log.retract_last()? }),
            Effect::KeepOnly(records) => log.keep_only(records)?,
            Effect::Emit(mut event) => {
                if let Event::CompactionEnd { result: Some(result), .. } = &mut *event {
                    result.first_kept_entry_id = last_entry["firstKeptEntryId"].as_str().map(str::to_owned);
                }
                show(&event);
            }
            Effect::SetDeadline(seconds) => *deadline = Some(Instant::now() + Duration::from_secs(seconds)),
            slow => next = Some(slow),
        }
    }
    Ok(next)
}

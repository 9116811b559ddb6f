//! What a worker needs of the session that does a card. All of the card's changes share one id, through any restart.

use ring::digest::{Context, SHA256};
use tayra_core::Setup;
use tayra_protocol::{Command, ErrorKind, Event};
use tayra_store::Origin;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use super::Session;
use crate::{Error, line::Line, workers::Workers};

impl Session {
    pub fn begin_card(&mut self, work: &str, label: String) -> Result<(), Error> {
        let steward = &mut self.driver.workers.steward;
        if steward.keeper.is_none() {
            return Err(Error::Usage("A card needs undo, so it cannot be done read-only or in a home folder.".into()));
        }
        steward.origin = Origin { prompt_id: work.into(), prompt: label, attempt: 1, ..steward.origin.clone() };
        self.has_one_undo = true;
        Ok(())
    }

    /// The next run is judged against the project as it is now. None if it was aborted.
    pub async fn take_baseline(
        &mut self,
        commands: &mut UnboundedReceiver<Command>,
        show: &mut dyn FnMut(&Event),
    ) -> Option<()> {
        let request = self.driver.agent.inspection_request();
        let take = async |workers: &mut Workers, line: &Line| {
            workers.steward.is_checking = true;
            let run = async |command: &str, seconds| workers.steward.run_check(command, seconds, false, line).await;
            workers.inspector.take_baseline(&request, run).await
        };
        self.driver.errand(take, commands, show).await?;
        self.driver.agent.set_setup(Setup { has_baseline: true, ..self.setup().clone() });
        Some(())
    }

    /// Puts back the card's changes that were taken back. False if a file has changed since, and was left out.
    pub async fn put_back(&mut self) -> Result<bool, Error> {
        let steward = &mut self.driver.workers.steward;
        let (Some(keeper), work) = (&steward.keeper, steward.origin.prompt_id.clone()) else { return Ok(false) };
        let put = keeper.with(move |checkpoints| {
            let attempt = checkpoints.last_attempt(&work)?.unwrap_or(1);
            Ok((attempt, checkpoints.switch_work(&work, true, false)?))
        });
        let (attempt, undone) =
            put.await.map_err(|error| Error::Failed(format!("Cannot use the checkpoints: {error}.")))?;
        steward.origin.attempt = attempt;
        Ok(undone.conflicts.is_empty() && undone.failures.is_empty())
    }

    /// These may not be weakened either.
    pub fn guard_checks(&mut self, commands: Vec<String>) {
        self.driver.workers.inspector.other_checks = commands;
    }

    /// So that nothing is changed after the evidence has been taken.
    pub fn end_jobs(&mut self) {
        self.driver.workers.steward.toolbox.shell.reset();
    }

    pub async fn diff(&mut self) -> String {
        self.driver.workers.diff(&Line(unbounded_channel().0)).await.unwrap_or_default()
    }

    /// Of the command, the scripts that it executes, and the project's tests with their settings.
    pub async fn checker_hash(&self, command: &str) -> String {
        let mut hash = Context::new(&SHA256);
        for part in self.driver.workers.inspector.checker(command).await {
            hash.update(&(part.len() as u64).to_le_bytes());
            hash.update(part.as_bytes());
        }
        hash.finish().as_ref().iter().map(|byte| format!("{byte:02x}")).collect()
    }

    /// Why the last call failed, or why none can be made.
    pub fn model_error(&self) -> Option<ErrorKind> {
        self.setup().unavailable.as_ref().map(|error| error.kind).or(self.driver.workers.ledger.error)
    }
}

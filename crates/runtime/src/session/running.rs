//! A prompt's way through a session: before the loop, after it, and what is settled between prompts.

use tayra_core::Setup;
use tayra_protocol::{Block, Command, Event, Outcome, Record, typed_words};
use tayra_store::Origin;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use super::{Session, naming::label};
use crate::{
    Error, Notify,
    line::{Line, Update},
    workers::Workers,
};

impl Session {
    /// What the user typed, as the model is sent it: with its skills and templates filled in, and checked.
    pub fn prepare_prompt(&mut self, typed: Vec<Block>) -> Result<Vec<Block>, Error> {
        let prompt = self.library().expand(typed)?;
        self.check_prompt(&prompt).map(|()| prompt)
    }

    /// Refuses a prompt that this model could never be sent.
    pub fn check_prompt(&mut self, prompt: &[Block]) -> Result<(), Error> {
        let Some(model) = self.model().cloned() else { return Ok(()) };
        self.driver.agent.check_prompt(prompt).map_err(Error::Usage)?;
        if !model.images && prompt.iter().any(|block| matches!(block, Block::Image { .. })) {
            return Err(Error::Usage(format!(
                "{} does not take images; choose another model, or use --images on if it does.",
                model.id
            )));
        }
        Ok(())
    }

    /// `first` is a prompt, or a command that stands in place of one.
    pub async fn run(
        &mut self,
        first: Command,
        commands: &mut UnboundedReceiver<Command>,
        show: &mut dyn FnMut(&Event),
    ) -> Result<Outcome, Error> {
        let prompt = if let Command::Prompt(prompt) = &first { &prompt[..] } else { &[Block::text("/check")] };
        self.driver.workers.steward.toolbox.note_prompt(prompt);
        self.begin_prompt(label(prompt));
        let is_a_prompt = matches!(first, Command::Prompt(_));
        if is_a_prompt && self.setup().is_routed {
            let (task, is_first) = (typed_words(prompt), !self.has_been_prompted());
            let routed = self
                .driver
                .errand(async |workers, line| workers.route(&task, is_first, line).await, commands, show)
                .await;
            let Some(setup) = routed else { return Ok(Outcome::Interrupted) };
            if let Some(setup) = setup {
                self.driver.agent.set_setup(Setup { has_baseline: self.setup().has_baseline, ..setup });
            }
        }
        if let Some(news) = is_a_prompt.then(|| self.hub().news()).flatten() {
            self.record(Record::Remark(news))?;
        }
        let mut verdict = None;
        let mut watch = |event: &Event| {
            if let Event::RunEnd { check: Some(report), .. } = event {
                verdict = Some(report.verdict).filter(|_| is_a_prompt);
            }
            show(event)
        };
        let outcome = self.driver.run(first, commands, &mut watch).await;
        self.halt_children(show).await;
        let outcome = outcome?;
        verdict.into_iter().for_each(|verdict| self.driver.workers.ledger.count(verdict));
        if is_a_prompt && outcome != Outcome::Interrupted && self.driver.workers.parents.is_none() {
            self.after_run(&outcome, commands, show).await?;
        }
        self.driver.workers.save_usage(&mut |message| show(&Event::Notice { message: message.into() }));
        Ok(outcome)
    }

    /// Jev's verifier, then the hooks.
    async fn after_run(
        &mut self,
        outcome: &Outcome,
        commands: &mut UnboundedReceiver<Command>,
        show: &mut dyn FnMut(&Event),
    ) -> Result<(), Error> {
        let (answer, setup) = (self.last_answer(), self.setup().clone());
        let verified =
            self.driver.errand(async |workers, line| workers.verify(&setup, line).await, commands, show).await;
        if let Some(review) = verified.flatten() {
            self.record(Record::Review(review.clone()))?;
            show(&Event::Review(review));
        }
        self.driver.act(async |steward, line| steward.at_run_end(outcome, &answer, line).await, commands, show).await;
        Ok(())
    }

    /// What is changed from here on is undone together. A sub-agent's changes belong to its parent's prompt.
    fn begin_prompt(&mut self, label: String) {
        let Workers { steward, parents: None, .. } = &mut self.driver.workers else { return };
        if self.has_one_undo {
            return;
        }
        steward.origin =
            Origin { prompt_id: uuid::Uuid::now_v7().to_string(), prompt: label, attempt: 1, ..steward.origin.clone() };
    }

    /// What is changed from here on is undone together, through any number of prompts.
    pub fn begin_script(&mut self, label: String) {
        self.begin_prompt(label);
        self.has_one_undo = true;
    }

    pub(super) async fn halt_children(&mut self, show: &mut dyn FnMut(&Event)) {
        self.hub().halt().await;
        while let Ok(event) = self.driver.of_children.try_recv() {
            show(&event);
        }
    }

    /// Call before waiting for the user, so that what they change is not taken for the run's work.
    pub async fn rest(&mut self, notify: Notify<'_>) {
        self.driver.workers.steward.toolbox.shell.settle().await;
        self.end_step(notify).await;
        let steward = &self.driver.workers.steward;
        if let Some(keeper) = steward.keeper.as_ref().filter(|_| steward.has_open_step) {
            // If this fails, so will the next step's checkpoint, which is reported.
            let _ = keeper.with(|checkpoints| checkpoints.rest()).await;
        }
    }

    /// Ends every process of the session, and records what they last changed.
    pub async fn close(mut self, notify: Notify<'_>) {
        self.hub().halt().await;
        self.driver.workers.save_usage(notify);
        self.driver.workers.steward.web.close().await;
        self.driver.workers.steward.mcp.close().await;
        self.driver.workers.steward.toolbox.shell.reset();
        self.end_step(notify).await;
    }

    pub(super) async fn end_step(&mut self, notify: Notify<'_>) {
        let (sender, mut updates) = unbounded_channel();
        self.driver.workers.steward.end(&Line(sender)).await;
        while let Ok(Update::Show(event)) = updates.try_recv() {
            if let Event::Notice { message } = *event {
                notify(&message);
            }
        }
    }
}

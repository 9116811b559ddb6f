//! Opinions on a run's work: the judges, and Jev's verifier.

mod evidence;
mod jev;
mod judge;
mod service;

pub(crate) use self::service::Service;
use crate::{line::Line, workers::Workers};

impl Workers {
    /// Of this prompt's changes, new and deleted files included. None where there are no checkpoints.
    pub async fn diff(&mut self, line: &Line) -> Option<String> {
        self.steward.end(line).await;
        let prompt = self.steward.origin.prompt_id.clone();
        self.steward.keeper.as_ref()?.with(move |checkpoints| checkpoints.diff_of_prompt(&prompt)).await.ok()
    }
}

//! Counts what each model was used for, until it is saved.

use std::time::Instant;

use tayra_llm::Client;
use tayra_protocol::{Completion, CostSource, ErrorKind, Fragment, ModelError, Request, Verdict};
use tayra_store::db::Tally;

use crate::{Error, Notify, workers::Workers};

#[derive(Default)]
pub(crate) struct Ledger {
    /// In the order of use.
    models: Vec<(String, Tally)>,
    /// Of the last call.
    pub error: Option<ErrorKind>,
    /// The last call was to the model in use, and it was answered.
    pub has_answered: bool,
}

impl Ledger {
    pub async fn call(
        &mut self,
        client: &mut Client,
        request: &Request,
        pass_on: impl FnMut(Fragment),
    ) -> Result<Completion, ModelError> {
        let (model, started) = (&client.target().model, Instant::now());
        let name = format!("{}/{}", model.provider, model.id);
        let result = client.complete(request, pass_on).await;
        let (_, mut tally) = self.models.pop_if(|(last, _)| *last == name).unwrap_or_default();
        (self.error, self.has_answered) = (result.as_ref().err().map(|error| error.kind), result.is_ok());
        tally.calls += 1;
        match &result {
            Ok(Completion { usage, .. }) => {
                // A sum of many must fit too, whatever a server claims.
                let sane = |tokens: u64| tokens.min(u32::MAX.into()) as i64;
                tally.input += sane(usage.prompt_tokens());
                tally.cached += sane(usage.cache_read);
                tally.output += sane(usage.output);
                tally.dollars += usage.cost.total;
                tally.unpriced += i64::from(usage.cost.source == CostSource::Unknown);
                tally.milliseconds += started.elapsed().as_millis() as i64;
            }
            Err(_) => tally.errors += 1,
        }
        self.models.push((name, tally));
        result
    }

    /// For the model that was called last.
    pub fn count(&mut self, verdict: Verdict) {
        if let Some((_, tally)) = self.models.last_mut() {
            tally.passed += i64::from(verdict == Verdict::Passed);
            tally.failed += i64::from(verdict == Verdict::Failed);
        }
    }
}

impl Workers {
    pub fn save_usage(&mut self, notify: Notify<'_>) {
        let (models, config) = (std::mem::take(&mut self.ledger.models), &self.config);
        if models.is_empty() {
            return;
        }
        let is_private = config.settings().no_session == Some(true);
        let has_served = config.is_routed() && self.ledger.has_answered;
        let save = || {
            let (db, bot) = (config.db()?, config.role.as_ref().map(|role| role.bot.id));
            has_served.then(|| config.note_success(&db)).transpose()?;
            models
                .iter()
                .filter(|_| !is_private)
                .try_for_each(|(model, tally)| db.add_usage(model, bot, tally).map_err(Error::from))
        };
        if let Some(Err(error)) = (has_served || !is_private).then(save) {
            notify(&format!("This run's usage was not saved. {error}"));
        }
    }
}

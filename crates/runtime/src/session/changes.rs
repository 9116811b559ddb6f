//! What a front end can change in an open session between runs. Jobs and permissions outlive a change of model or of the past.

use std::sync::Arc;

use tayra_core::Agent;
use tayra_protocol::Record;
use tayra_sandbox::resolved;
use tayra_store::{SessionChoice, SessionLog, Undone};
use tayra_tools::Inspector;

use super::{
    Session,
    opening::{gate, has_undo, hub_folder, open_log},
};
use crate::{
    Config, Error, History, Notify,
    history::{PUT_BACK, TAKEN_BACK},
    keeper::Keeper,
    team::Hub,
};

impl Session {
    /// Asks the server again, and takes up the settings that concern the model and its tools.
    pub async fn resolve_again(&mut self, config: &Config, notify: Notify<'_>) -> Result<(), Error> {
        let workers = &mut self.driver.workers;
        let setup = workers.take_up_model(config, crate::resolve::find(config, notify).await?)?;
        let settings = config.settings_for(&setup.model.provider, &[&setup.model.id]);
        workers.inspector = Inspector::new(workers.steward.toolbox.workspace().clone(), settings.check_seconds());
        self.driver.agent.set_setup(setup);
        Ok(())
    }

    /// Takes up the mode and the rules, and forgets what was allowed for this session only.
    pub async fn reset_permissions(&mut self, config: &Config, notify: Notify<'_>) -> Result<(), Error> {
        self.end_step(notify).await;
        let steward = &mut self.driver.workers.steward;
        if has_undo(config, &steward.project)? && steward.keeper.is_none() {
            steward.keeper = Some(Keeper::new(steward.project.clone()));
        }
        steward.gate = gate(config, steward.toolbox.workspace(), steward.project.grants(config)?);
        let mut config = config.clone();
        config.tier = self.driver.workers.config.tier;
        self.driver.workers.config = Arc::new(config);
        Ok(())
    }

    /// Also forgets what was allowed for good in this project.
    pub async fn forget_permissions(&mut self, config: &Config, notify: Notify<'_>) -> Result<(), Error> {
        let file = self.driver.workers.steward.project.grants_file();
        if file.exists() {
            std::fs::remove_file(&file)
                .map_err(|error| Error::Failed(format!("Cannot remove {}: {error}.", file.display())))?;
        }
        self.reset_permissions(config, notify).await
    }

    pub fn record(&mut self, record: Record) -> Result<(), Error> {
        self.driver.log.append(&record)?;
        self.driver.agent.remember(record);
        Ok(())
    }

    /// Goes on with another conversation, on the same model. If that fails, nothing has changed.
    pub async fn switch(&mut self, config: &Config, choice: SessionChoice, notify: Notify<'_>) -> Result<(), Error> {
        self.take_up(config, choice, notify)?;
        self.driver.workers.steward.toolbox.shell.reset();
        self.reset_permissions(config, notify).await
    }

    /// Goes on in a new session that starts with these records.
    pub async fn begin_with(&mut self, config: &Config, records: Vec<Record>, notify: Notify<'_>) -> Result<(), Error> {
        self.switch(config, SessionChoice::New, notify).await?;
        self.driver.workers.steward.toolbox.recall(&records);
        records.into_iter().try_for_each(|record| self.record(record))
    }

    /// Goes on in a copy of the conversation up to the entry `until`, or of all of it. The files stay as they are.
    pub async fn fork(&mut self, config: &Config, until: Option<&str>, notify: Notify<'_>) -> Result<(), Error> {
        let Some(path) = self.path().filter(|path| path.exists()) else {
            let kept = self.driver.log.record_ids().iter().take_while(|id| Some(id.as_str()) != until).count();
            return self.begin_with(config, self.records()[..kept].to_vec(), notify).await;
        };
        let copy = SessionLog::fork(path, until, &config.session_folder(), &config.cwd)?;
        self.switch(config, SessionChoice::Existing(copy.display().to_string()), notify).await
    }

    /// Only while the session is new.
    pub fn set_parent(&mut self, session: String) {
        self.driver.log.set_parent(session);
    }

    fn take_up(&mut self, config: &Config, choice: SessionChoice, notify: Notify<'_>) -> Result<(), Error> {
        let (log, history) = open_log(config, choice, notify)?;
        let steward = &mut self.driver.workers.steward;
        steward.origin.session = log.path().map(|path| resolved(&config.cwd.join(path)));
        steward.toolbox.recall(&history);
        let folder = hub_folder(steward.origin.session.as_deref(), &log, steward.toolbox.workspace());
        steward.hub = Hub::open(folder, steward.hub.as_topmost(), &steward.toolbox.shell.jobs)?;
        self.driver.workers.session_id = log.header().id.clone();
        (self.driver.agent, self.driver.log) = (Agent::new(self.setup().clone(), history), log);
        Ok(())
    }

    /// None until something has been saved.
    pub fn choice(&self) -> Option<SessionChoice> {
        self.path().filter(|path| path.exists()).map(|path| SessionChoice::Existing(path.display().to_string()))
    }

    pub async fn undo(&mut self, config: &Config, force: bool, notify: Notify<'_>) -> Result<Option<Undone>, Error> {
        let undone = self.with_history(config, notify, |history| history.undo(force)).await?;
        self.tell_of(undone, TAKEN_BACK)
    }

    pub async fn redo(&mut self, config: &Config, notify: Notify<'_>) -> Result<Option<Undone>, Error> {
        let undone = self.with_history(config, notify, |history| history.redo(false)).await?;
        self.tell_of(undone, PUT_BACK)
    }

    /// The session that made the changes has been told. A fork of it, or one that is not saved, has not.
    fn tell_of(&mut self, undone: Option<Undone>, what: &str) -> Result<Option<Undone>, Error> {
        let own = self.driver.workers.steward.origin.session.clone();
        if let Some(undone) = &undone
            && (own.is_none() || undone.session != own)
            && undone.conversation.is_none()
            && !undone.finishes_a_redo
            && !self.records().is_empty()
        {
            self.record(Record::Remark(format!("{what} {}", undone.prompt)))?;
        }
        Ok(undone)
    }

    /// Lets `work` change this folder's files and this session's log, and then goes on from how it left them.
    pub async fn with_history<T>(
        &mut self,
        config: &Config,
        notify: Notify<'_>,
        work: impl FnOnce(&History<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.end_step(notify).await;
        let (steward, choice) = (&self.driver.workers.steward, self.choice());
        if let Some(keeper) = steward.keeper.as_ref() {
            if steward.has_open_step {
                keeper
                    .with(|checkpoints| checkpoints.end_step(false))
                    .await
                    .map_err(|error| Error::Failed(format!("Cannot use the checkpoints: {error}.")))?;
            }
            keeper.release();
        }
        self.driver.workers.steward.has_open_step = false;
        self.driver.log.release();
        let result = History::of(config).and_then(|history| work(&history));
        choice.map(|choice| self.take_up(config, choice, &mut |_| {})).transpose()?;
        result
    }
}

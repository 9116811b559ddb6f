//! Opens a session: finds its project, log and model, and joins the parts that work for it.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use tayra_core::{Agent, Setup};
use tayra_llm::{Client, Target};
use tayra_protocol::{Event, Message, PermissionMode, Record, ToolCall};
use tayra_sandbox::resolved;
use tayra_store::{Origin, SessionChoice, SessionLog};
use tayra_tools::{Gate, Grants, Inspector, Lane, ShellSettings, Toolbox, Workspace};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use super::Session;
use crate::{
    Config, Error, Notify,
    driver::Driver,
    keeper::Keeper,
    ledger::Ledger,
    library::Library,
    mcp::Mcp,
    project::Project,
    resolve::{Resolved, find, key_variables},
    steward::Steward,
    team::{Hub, Kin, Seed},
    workers::{Workers, fit_attempts_to_undo},
};

const BASH_TIMEOUT_SECONDS: u64 = 120;

/// What differs between the user's session and a sub-agent's.
pub(super) struct Parts {
    pub config: Arc<Config>,
    pub library: Arc<Library>,
    pub project: Project,
    pub folder: PathBuf,
    pub lane: Option<Lane>,
    pub has_undo: bool,
    pub grants: Grants,
    pub can_ask: bool,
    pub target: Target,
    pub setup: Setup,
    pub slots: Option<u64>,
    pub log: SessionLog,
    pub history: Vec<Record>,
    pub kin: Kin,
    pub of_children: UnboundedReceiver<Event>,
}

impl Session {
    /// With `can_ask`, the front end answers each `Event::Question`. Without, what would be asked is refused.
    pub async fn open(
        config: &Config,
        choice: SessionChoice,
        can_ask: bool,
        notify: Notify<'_>,
    ) -> Result<Self, Error> {
        let project = Project::find(config)?;
        let has_undo = has_undo(config, &project)?;
        if let Some(folder) =
            project.too_wide.as_ref().filter(|_| config.settings().permissions != Some(PermissionMode::ReadOnly))
        {
            notify(&format!("{} is too wide to checkpoint, so there is no undo.", folder.display()));
        }
        let (log, history) = open_log(config, choice, notify)?;
        let library = Arc::new(Library::load(config, notify)?);
        let Resolved { target, mut setup, settings, facts, advice_notices } = find(config, notify).await?;
        advice_notices.iter().for_each(|notice| notify(notice));
        setup.skills = library.listed(&setup, &config.cwd);
        if let unlisted @ 1.. = setup.skills.len() - setup.skill_listing().1 {
            notify(&format!(
                "{unlisted} of {} skills do not fit this window's list; $NAME in a prompt still brings one in.",
                setup.skills.len()
            ));
        }
        fit_attempts_to_undo(&mut setup, has_undo)?;

        let lane = settings.lane.iter().flatten().map(|name| Lane::path_of(&config.cwd, name)).collect();
        let (events, of_children) = unbounded_channel();
        let parts = Parts {
            config: Arc::new(config.clone()),
            lane: project.lane(&config.cwd, lane)?,
            folder: config.cwd.clone(),
            has_undo,
            grants: project.grants(config)?,
            slots: facts.slots,
            kin: Kin::Topmost(events),
            project,
            library,
            target,
            setup,
            can_ask,
            log,
            history,
            of_children,
        };
        Self::assemble(parts, None)
    }

    pub(super) fn assemble(parts: Parts, parents: Option<Arc<Seed>>) -> Result<Self, Error> {
        let Parts { config, mut project, library, target, setup, can_ask, log, history, .. } = parts;
        let settings = config.settings_for(&target.model.provider, &[&target.model.id]);
        let keys = key_variables(&config, &target.endpoint);
        let confinement = Arc::new(project.confinement(&config, keys, library.folders(), can_ask, parts.lane)?);
        let file = log.path().map(|path| resolved(&config.cwd.join(path)));
        project.scope.excluded.extend(file.iter().cloned().chain([confinement.folder().into()]));
        let workspace =
            Workspace { root: parts.folder, mechanisms: setup.mechanisms, images: setup.model.images, confinement };
        let check_seconds = settings.check_seconds();
        let shell = ShellSettings {
            program: settings.shell,
            timeout_seconds: settings.bash_timeout.unwrap_or(BASH_TIMEOUT_SECONDS),
        };
        let toolbox = Toolbox::new(workspace.clone(), shell, &history, parents.is_none());
        crate::board::serve(&toolbox.shell.jobs, &config, parents.is_some());
        let steward = Steward {
            hub: Hub::open(hub_folder(file.as_deref(), &log, &workspace), parts.kin, &toolbox.shell.jobs)?,
            gate: gate(&config, &workspace, parts.grants),
            keeper: parents
                .as_ref()
                .map_or_else(|| Some(Keeper::new(project.clone())), |seed| seed.keeper.clone())
                .filter(|_| parts.has_undo),
            origin: parents
                .as_ref()
                .map_or_else(|| Origin { session: file, ..Origin::default() }, |seed| seed.origin.clone()),
            has_open_step: false,
            is_checking: false,
            hooks: config.hooks.clone(),
            custom_tools: config.custom_tools.clone(),
            mcp: Mcp::new(&config),
            web: crate::web::web(&config, &workspace.confinement),
            toolbox,
            project,
            can_ask,
        };
        let workers = Workers {
            sampling: target.sampling.clone(),
            is_temperature_chosen: settings.temperature.is_some(),
            client: Client::new(target, &log.header().id).map_err(|error| Error::Failed(error.message))?,
            inspector: Inspector::new(workspace, check_seconds),
            slots: parts.slots,
            session_id: log.header().id.clone(),
            ledger: Ledger::default(),
            steward,
            config,
            library,
            parents,
        };
        let driver =
            Driver { agent: Agent::new(setup, history), log, workers, questions: 0, of_children: parts.of_children };
        Ok(Self { driver, users_shell: None, has_offered_the_web: false, has_one_undo: false })
    }
}

pub(super) fn has_undo(config: &Config, project: &Project) -> Result<bool, Error> {
    match (config.too_wide(project), config.settings().permissions) {
        (Some(folder), _) => Err(Error::Usage(format!(
            "{} is too wide for a project, so start in a project's folder; --permissions read-only works here, and so does --sandbox off, without undo.",
            folder.display()
        ))),
        (None, mode) => Ok(mode != Some(PermissionMode::ReadOnly) && project.too_wide.is_none()),
    }
}

pub(super) fn gate(config: &Config, workspace: &Workspace, grants: Grants) -> Gate {
    let settings = config.settings();
    let (allow, deny) = (settings.allow.unwrap_or_default(), settings.deny.unwrap_or_default());
    Gate::new(workspace.clone(), settings.permissions.unwrap_or_default(), allow, deny, grants)
}

/// Beside the session's file, and so as private as that is. An unsaved session's goes with it.
pub(super) fn hub_folder(file: Option<&Path>, log: &SessionLog, workspace: &Workspace) -> PathBuf {
    file.map_or_else(|| workspace.confinement.folder().join(&log.header().id), Path::to_owned).with_extension("agents")
}

pub(super) fn open_log(
    config: &Config,
    choice: SessionChoice,
    notify: Notify<'_>,
) -> Result<(SessionLog, Vec<Record>), Error> {
    let is_unsaved = config.settings().no_session == Some(true) && choice == SessionChoice::New;
    let choice = if is_unsaved { SessionChoice::Unsaved } else { choice };
    let (log, history) = SessionLog::open(&choice, &config.session_folder(), &config.cwd)?;
    if let Some(call) = call_in_flight(&history) {
        notify(&format!(
            "The last run was cut off during a {} call, which may or may not have taken effect. It is not run again.",
            call.name
        ));
    }
    if history.is_empty() && choice == SessionChoice::Latest && config.role.is_none() {
        notify("This folder has no earlier session, so a new one begins.");
    }
    Ok((log, history))
}

/// The first call of the last reply that has no result.
fn call_in_flight(history: &[Record]) -> Option<&ToolCall> {
    let messages = history
        .iter()
        .rev()
        .filter_map(|record| if let Record::Message(message) = record { Some(message) } else { None });
    match messages.enumerate().find(|(_, message)| !matches!(message, Message::ToolResult(_)))? {
        (results, Message::Assistant(reply)) if reply.error_message.is_none() => reply.calls().nth(results),
        _ => None,
    }
}

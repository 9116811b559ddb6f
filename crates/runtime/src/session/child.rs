//! A sub-agent's session. It has its parent's prompt and tools, so that the server's cache serves it, and never more rights.

use std::{path::PathBuf, sync::Arc};

use tayra_core::{Budget, Limits};
use tayra_protocol::Mechanism;
use tayra_store::{SessionChoice, SessionLog};
use tokio::sync::mpsc::unbounded_channel;

use super::{Session, opening::Parts};
use crate::{
    Config, Error,
    resolve::{Resolved, find},
    team::{Kin, Seed},
};

const STEPS: u32 = 40;

/// Where and how a child works.
pub(crate) struct Post {
    pub log_folder: PathBuf,
    pub session: Option<PathBuf>,
    pub folder: PathBuf,
    /// With none, it is an explorer.
    pub lane: Vec<(PathBuf, bool)>,
    pub model: Option<String>,
    /// Its share of a cache that the server's slots have in common.
    pub window: Option<u64>,
    pub steps: Option<u32>,
    pub dollars: Option<f64>,
    pub kin: Kin,
}

impl Session {
    pub(crate) async fn open_child(seed: &Arc<Seed>, post: Post) -> Result<Self, Error> {
        let (mut config, mut target, mut setup, mut slots) =
            (Config::clone(&seed.config), seed.target.clone(), seed.setup.clone(), seed.slots);
        if post.lane.is_empty() {
            config.set("permissions", "read-only")?;
        }
        if let Some(model) = &post.model {
            config.set("model", model)?;
            let Resolved { target: other, setup: its, facts, .. } = find(&config, &mut |_| {}).await?;
            (target, slots) = (other, facts.slots);
            setup = tayra_core::Setup { tools: setup.tools, skills: setup.skills, ..its };
        } else if let Some(window) = post.window {
            let settings = config.settings_for(&setup.model.provider, &[&setup.model.id]);
            (setup.model.context_window, setup.budget) =
                (window, Budget::new(window, setup.thinking, settings.max_output_tokens, settings.thinking_budget));
        }
        // A guided model would be led to write, or to pass its task on.
        let withheld: &[&str] = match (setup.is_guided(), post.lane.is_empty()) {
            (true, true) => &["write", "edit", "dispatch"],
            (true, false) => &["dispatch"],
            _ => &[],
        };
        setup.tools.retain(|tool| !withheld.contains(&tool.name.as_str()));
        // The others are half way through their changes, so the check is the parent's.
        (setup.check, setup.attempts, setup.is_judged, setup.is_routed) = (None, 1, false, false);
        setup.mechanisms = setup
            .mechanisms
            .without([Mechanism::FoundCheck, Mechanism::Checklist, Mechanism::FreshTries].into_iter().collect());
        let usual = config
            .settings_for(&setup.model.provider, &[&setup.model.id])
            .agent_steps
            .or((!setup.is_guided()).then_some(STEPS));
        setup.limits = Limits {
            steps: [post.steps, usual, seed.setup.limits.steps].into_iter().flatten().min(),
            dollars: post.dollars,
            seconds: None,
        };

        let earlier = post.session.filter(|file| file.exists());
        let choice =
            earlier.as_ref().map_or(SessionChoice::New, |file| SessionChoice::Existing(file.display().to_string()));
        let (mut log, history) = SessionLog::open(&choice, &post.log_folder, &post.folder)?;
        if let Some(parent) = seed.origin.session.as_ref().filter(|_| earlier.is_none()) {
            log.set_parent(parent.display().to_string());
        }
        let parts = Parts {
            config: Arc::new(config),
            library: Arc::clone(&seed.library),
            project: seed.project.clone(),
            has_undo: !post.lane.is_empty(),
            lane: seed.project.lane(&post.folder, post.lane)?,
            folder: post.folder,
            grants: seed.grants.clone(),
            can_ask: seed.can_ask,
            kin: post.kin,
            of_children: unbounded_channel().1,
            target,
            setup,
            slots,
            log,
            history,
        };
        Self::assemble(parts, Some(Arc::clone(seed)))
    }
}

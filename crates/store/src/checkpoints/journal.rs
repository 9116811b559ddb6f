//! The record of every step that changed files, and of every time that steps were taken back or put back.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    io,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::{
    lines,
    state::{Change, State},
};

/// Where in a conversation a step was made.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Origin {
    /// The same for all the steps and attempts of one prompt.
    pub prompt_id: String,
    /// The start of its text.
    pub prompt: String,
    /// From 1.
    pub attempt: u32,
    pub session: Option<PathBuf>,
    /// The session's latest entry at the time.
    pub entry: Option<String>,
    /// The step was a check that the harness ran.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_check: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Step {
    pub id: String,
    pub origin: Origin,
    pub changes: Vec<Change>,
    /// Changes inside git folders that were there before. Only a change of attempt takes these back.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub history: Vec<Change>,
    /// Paths that changed after the run was killed, so perhaps by the user's hand.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub doubtful: Vec<Change>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Switch {
    /// The ids of the steps taken back, and of those put back.
    pub off: Vec<String>,
    pub on: Vec<String>,
    /// What was really done.
    pub changes: Vec<Change>,
    /// What was not done, because the user had changed the path.
    pub skipped: Vec<Change>,
    pub is_redo: bool,
    /// It only adds to `skipped` what the switch before it failed to do.
    pub is_retry_note: bool,
    /// A session, and its latest entry before the switch moved it.
    pub conversation: Option<(PathBuf, Option<String>)>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Entry {
    Step(Step),
    Switch(Switch),
    /// How an attempt ended, and the session's latest entry then.
    Attempt {
        origin: Origin,
        result: String,
    },
}

pub(super) struct Journal(pub Vec<Entry>);

impl Journal {
    pub fn path(folder: &Path) -> PathBuf {
        folder.join("journal.jsonl")
    }

    pub fn read(folder: &Path) -> io::Result<Self> {
        lines::read(&Self::path(folder)).map(Self)
    }

    pub fn append(folder: &Path, entry: Entry) -> io::Result<()> {
        lines::append(&Self::path(folder), [entry])
    }

    pub fn length(folder: &Path) -> u64 {
        Self::path(folder).metadata().map_or(0, |metadata| metadata.len())
    }

    /// How paths were left by the steps and switches that were recorded after the journal had that length.
    pub fn left_since(folder: &Path, length: u64) -> HashMap<PathBuf, Option<State>> {
        let changes = lines::read_since(&Self::path(folder), length).into_iter().flat_map(|entry| match entry {
            Entry::Step(Step { changes, .. }) | Entry::Switch(Switch { changes, .. }) => changes,
            Entry::Attempt { .. } => Vec::new(),
        });
        changes.map(|change| (change.path, change.after)).collect()
    }

    /// Oldest first, each with whether it is in force.
    pub fn steps(&self) -> Vec<(&Step, bool)> {
        let mut off = HashSet::new();
        for switch in self.switches() {
            off.extend(&switch.off);
            off.retain(|id| !switch.on.contains(id));
        }
        let steps = self.0.iter().filter_map(|entry| if let Entry::Step(step) = entry { Some(step) } else { None });
        steps.map(|step| (step, !off.contains(&step.id))).collect()
    }

    fn switches(&self) -> impl Iterator<Item = &Switch> {
        self.0.iter().filter_map(|entry| if let Entry::Switch(switch) = entry { Some(switch) } else { None })
    }

    /// The prompt that a switch took back. One that only finishes another names no steps, so that other one is asked.
    pub fn prompt_taken_back_by(&self, switch: &Switch) -> String {
        let only_finishes = |one: &Switch| {
            one.off.is_empty() && one.on.is_empty() && !(one.changes.is_empty() && one.skipped.is_empty())
        };
        let switches: Vec<&Switch> = self.switches().collect();
        let mut backwards = switches.into_iter().rev().skip_while(|one| !std::ptr::eq(*one, switch));
        let Some(first) = backwards.find(|one| !only_finishes(one)) else { return String::new() };
        let step = self.steps().into_iter().find(|(step, _)| first.off.contains(&step.id));
        step.map(|(step, _)| step.origin.prompt.clone()).unwrap_or_default()
    }

    /// The steps in force of the latest prompt that has any.
    pub fn last_prompt(&self) -> Vec<&Step> {
        let in_force: Vec<&Step> = self.steps().into_iter().filter(|(_, is_on)| *is_on).map(|(step, _)| step).collect();
        // `git status` rewrites the index, which is no reason to have something to undo.
        let matters = |step: &&&Step| {
            !step.changes.is_empty()
                || !step.doubtful.is_empty()
                || step.history.iter().any(|change| change.before.is_some() && !change.path.ends_with("index"))
        };
        let last = in_force.iter().rfind(matters).map(|step| &step.origin.prompt_id);
        in_force.iter().copied().filter(|step| Some(&step.origin.prompt_id) == last).collect()
    }

    /// The latest switch that has not been redone, if no step has been made since.
    pub fn redoable(&self) -> Option<&Switch> {
        let mut stack = Vec::new();
        for entry in &self.0 {
            match entry {
                Entry::Switch(switch) if switch.is_retry_note => {}
                Entry::Switch(switch) if !switch.is_redo => stack.push(switch),
                Entry::Switch(_) => drop(stack.pop()),
                Entry::Step(_) | Entry::Attempt { .. } => stack.clear(),
            }
        }
        stack.pop()
    }
}

/// The steps without what a check did to paths that no other step changed, and those paths. A check can take minutes, so
/// that may be the user's hand.
pub(super) fn without_bystanders(steps: &[&Step]) -> (Vec<Step>, Vec<PathBuf>) {
    let by_calls = steps.iter().filter(|step| !step.origin.is_check).flat_map(|step| &step.changes);
    let own: HashSet<&PathBuf> = by_calls.map(|change| &change.path).collect();
    let (mut steps, mut others): (Vec<Step>, Vec<PathBuf>) =
        (steps.iter().map(|&step| step.clone()).collect(), Vec::new());
    for step in &mut steps {
        others.extend(step.changes.extract_if(.., |change| !own.contains(&change.path)).map(|change| change.path));
    }
    others.sort();
    others.dedup();
    (steps, others)
}

/// The net effect of changes made in turn, by path. The flag says that something else changed the path between them.
pub(super) fn net(changes: impl Iterator<Item = Change>) -> BTreeMap<PathBuf, (Change, bool)> {
    let mut net: BTreeMap<PathBuf, (Change, bool)> = BTreeMap::new();
    for change in changes {
        match net.get_mut(&change.path) {
            Some((so_far, has_gap)) => {
                (*has_gap, so_far.after) = (*has_gap || so_far.after != change.before, change.after)
            }
            None => drop(net.insert(change.path.clone(), (change, false))),
        }
    }
    net
}

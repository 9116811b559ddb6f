//! Taking steps back, and putting them back. What the user has changed since is left alone unless they say otherwise.

use std::{
    collections::HashSet,
    fs::File,
    io,
    path::{Path, PathBuf},
};

use super::{
    Checkpoints, git,
    journal::{Entry, Journal, Origin, Step, Switch, net, without_bystanders},
    restore,
    state::{Change, State, mode_of},
};

#[derive(Debug, Default)]
pub struct Undone {
    /// The start of the prompt whose steps these were.
    pub prompt: String,
    pub prompt_id: String,
    /// It only overwrote what a redo had kept, so no prompt was taken back.
    pub finishes_a_redo: bool,
    /// Left as they are, because they changed only while a check ran.
    pub bystanders: Vec<PathBuf>,
    pub restored: Vec<PathBuf>,
    pub removed: Vec<PathBuf>,
    /// Left as they are, because the user has changed them since.
    pub conflicts: Vec<PathBuf>,
    pub failures: Vec<(PathBuf, io::Error)>,
    /// Where the git references that the steps moved were before.
    pub former_tips: Vec<String>,
    /// The session that made the steps.
    pub session: Option<PathBuf>,
    /// A session that is to go back to this entry.
    pub conversation: Option<(PathBuf, Option<String>)>,
}

pub struct Attempt {
    pub origin: Origin,
    pub result: String,
    pub is_in_place: bool,
}

impl Checkpoints {
    /// Takes back the last prompt. With `force` just after an undo that met conflicts, it finishes that one.
    pub fn undo(&mut self, force: bool) -> io::Result<Option<Undone>> {
        let journal = Journal::read(&self.folder)?;
        if let Some(Entry::Switch(last)) = journal.0.last()
            && force
            && !last.skipped.is_empty()
        {
            let undone = self.switch(last.skipped.clone(), Switch::default(), true)?;
            let prompt = journal.prompt_taken_back_by(last);
            return Ok(Some(Undone { finishes_a_redo: prompt.is_empty(), prompt, ..undone }));
        }
        let steps = journal.last_prompt();
        (!steps.is_empty()).then(|| self.switch_steps(&steps, &[], None, force, false)).transpose()
    }

    pub fn redo(&mut self, force: bool) -> io::Result<Option<Undone>> {
        let journal = Journal::read(&self.folder)?;
        let Some(last) = journal.redoable() else { return Ok(None) };
        let redo = Switch { off: last.on.clone(), on: last.off.clone(), is_redo: true, ..Switch::default() };
        let undone = self.switch(last.changes.iter().map(Change::reversed).collect(), redo, force)?;
        let origin = journal
            .steps()
            .into_iter()
            .find(|(step, _)| last.off.contains(&step.id))
            .map(|(step, _)| step.origin.clone());
        let (prompt, session) = (journal.prompt_taken_back_by(last), origin.and_then(|origin| origin.session));
        Ok(Some(Undone { prompt, session, conversation: last.conversation.clone(), ..undone }))
    }

    /// Takes back the steps that were made at the entries `leaving`, and puts back those made at `entering`.
    /// `conversation` is where a redo brings a session back to.
    pub fn rewind(
        &mut self,
        leaving: &HashSet<String>,
        entering: &HashSet<String>,
        conversation: Option<(PathBuf, Option<String>)>,
        force: bool,
    ) -> io::Result<Undone> {
        let journal = Journal::read(&self.folder)?;
        let made_at = |entries: &HashSet<String>, on: bool| -> Vec<&Step> {
            let is_wanted = |(step, is_on): &(&Step, bool)| {
                *is_on == on && step.origin.entry.as_ref().is_some_and(|entry| entries.contains(entry))
            };
            journal.steps().into_iter().filter(is_wanted).map(|(step, _)| step).collect()
        };
        self.switch_steps(&made_at(leaving, true), &made_at(entering, false), conversation, force, false)
    }

    pub fn note_attempt(&self, origin: Origin, result: String) -> io::Result<()> {
        Journal::append(&self.folder, Entry::Attempt { origin, result })
    }

    /// Those of the latest prompt that had more than one.
    pub fn attempts(&self) -> io::Result<Vec<Attempt>> {
        let journal = Journal::read(&self.folder)?;
        let steps = journal.steps();
        let all = journal.0.iter().filter_map(|entry| {
            let Entry::Attempt { origin, result } = entry else { return None };
            let is_its =
                |step: &Step| step.origin.prompt_id == origin.prompt_id && step.origin.attempt == origin.attempt;
            Some(Attempt {
                origin: origin.clone(),
                result: result.clone(),
                is_in_place: steps.iter().any(|(step, is_on)| *is_on && is_its(step)),
            })
        });
        let mut all: Vec<Attempt> = all.collect();
        let latest = all.last().map(|attempt| attempt.origin.prompt_id.clone());
        all.retain(|attempt| Some(&attempt.origin.prompt_id) == latest.as_ref());
        Ok(all)
    }

    /// Leaves only this attempt's changes of the prompt in place. An attempt that was never made leaves none.
    pub fn use_attempt(
        &mut self,
        prompt_id: &str,
        attempt: u32,
        conversation: Option<(PathBuf, Option<String>)>,
        force: bool,
    ) -> io::Result<Undone> {
        let journal = Journal::read(&self.folder)?;
        let to_change = journal
            .steps()
            .into_iter()
            .filter(|(step, is_on)| step.origin.prompt_id == prompt_id && *is_on != (step.origin.attempt == attempt));
        let (on, off): (Vec<&Step>, Vec<&Step>) =
            to_change.map(|(step, _)| step).partition(|step| step.origin.attempt == attempt);
        self.switch_steps(&off, &on, conversation, force, true)
    }

    /// The number of the prompt's latest attempt that changed anything.
    pub fn last_attempt(&self, prompt_id: &str) -> io::Result<Option<u32>> {
        let journal = Journal::read(&self.folder)?;
        Ok(journal
            .steps()
            .iter()
            .rfind(|(step, _)| step.origin.prompt_id == prompt_id)
            .map(|(step, _)| step.origin.attempt))
    }

    /// Takes a card's changes back, or puts those of its last attempt in place. The repository stays as it is.
    pub fn switch_work(&mut self, work: &str, is_wanted: bool, force: bool) -> io::Result<Undone> {
        let (journal, attempt) = (Journal::read(&self.folder)?, self.last_attempt(work)?);
        let is_due = |(step, is_on): &(&Step, bool)| {
            step.origin.prompt_id == work && *is_on != is_wanted && (*is_on || Some(step.origin.attempt) == attempt)
        };
        let due: Vec<&Step> = journal.steps().into_iter().filter(is_due).map(|(step, _)| step).collect();
        if due.is_empty() {
            return Ok(Undone::default());
        }
        let (steps, bystanders) = without_bystanders(&due);
        let steps: Vec<&Step> = steps.iter().collect();
        let (off, on) = if is_wanted { (&[][..], &steps[..]) } else { (&steps[..], &[][..]) };
        Ok(Undone { bystanders, ..self.switch_steps(off, on, None, force, false)? })
    }

    /// With `moves_git`, what the steps did to branches and the index goes with them, as one attempt must not see another's.
    fn switch_steps(
        &mut self,
        off: &[&Step],
        on: &[&Step],
        conversation: Option<(PathBuf, Option<String>)>,
        force: bool,
        moves_git: bool,
    ) -> io::Result<Undone> {
        let history: Vec<Change> =
            net(off.iter().flat_map(|step| step.history.clone())).into_values().map(|(change, _)| change).collect();
        // The repository is the user's. It gets back only what it could not do without.
        let heads = history.iter().filter_map(|change| {
            change
                .path
                .ancestors()
                .find(|folder| folder.ends_with(".git") || self.scope.git_roots.iter().any(|root| root == folder))
        });
        let repositories: HashSet<&Path> = heads.collect();
        let losses: Vec<Change> = repositories
            .into_iter()
            .flat_map(|repository| git::losses(repository, &history, false))
            .map(Change::reversed)
            .collect();
        restore::apply(
            &losses
                .iter()
                .filter(|loss| !loss.path.exists())
                .cloned()
                .map(|loss| Change { before: None, ..loss })
                .collect::<Vec<_>>(),
            &self.objects,
        );
        let is_kept =
            |change: &&Change| !losses.iter().any(|loss| loss.path == change.path && !git::is_object(&loss.path));

        // A doubtful change is given an end that no path has, so that it always counts as a conflict.
        let doubtful = |change: &Change| Change { before: Some(State::Link(PathBuf::new())), ..change.reversed() };
        let made = |step: &Step| -> Vec<Change> {
            let in_git =
                step.history.iter().filter(|change| moves_git && !change.path.iter().any(|part| part == "objects"));
            step.changes.iter().chain(in_git).cloned().collect()
        };
        let back = off.iter().rev().flat_map(|step| {
            made(step).into_iter().map(|change| change.reversed()).chain(step.doubtful.iter().map(doubtful))
        });
        let ids = |steps: &[&Step]| steps.iter().map(|step| step.id.clone()).collect();
        let switch = Switch { off: ids(off), on: ids(on), conversation, ..Switch::default() };
        let undone = self.switch(back.chain(on.iter().flat_map(|step| made(step))).collect(), switch, force)?;
        let Origin { prompt, prompt_id, session, .. } =
            off.iter().chain(on).next().map(|step| step.origin.clone()).unwrap_or_default();
        Ok(Undone {
            prompt,
            prompt_id,
            session,
            former_tips: git::former_tips(
                history.iter().filter(|change| !moves_git && !git::is_object(&change.path)).filter(is_kept),
                &self.objects,
            ),
            ..undone
        })
    }

    fn switch(&mut self, wanted: Vec<Change>, mut switch: Switch, force: bool) -> io::Result<Undone> {
        let findings = self.scan(false)?;
        self.index.commit(findings.updates, None)?;
        for (path, (change, has_gap)) in net(wanted.into_iter()) {
            let now = self.index.tree.get(&path).map(|known| known.state.clone());
            // An editor that shows git's status rewrites the index all the time.
            let is_users =
                (now != change.before || has_gap) && !(path.ends_with("index") && self.scope.is_in_repository(&path));
            let list = if is_users && !force { &mut switch.skipped } else { &mut switch.changes };
            list.extend((now != change.after).then_some(Change { before: now, ..change }));
        }
        // Half a repository is worse than a whole one.
        let repository_of =
            |change: &Change| change.path.ancestors().find(|folder| folder.ends_with(".git")).map(Path::to_owned);
        let touched: HashSet<PathBuf> = switch.skipped.iter().filter_map(repository_of).collect();
        switch.skipped.extend(
            switch
                .changes
                .extract_if(.., |change| repository_of(change).is_some_and(|repository| touched.contains(&repository))),
        );

        // Nothing is removed or replaced without a copy, however large.
        for change in switch.changes.iter_mut().filter(|change| !matches!(change.after, Some(State::LeftOut(_)))) {
            if matches!(change.before, Some(State::LeftOut(_))) {
                let mode = mode_of(&change.path.metadata()?);
                super::state::set_mode(&change.path, mode | 0o400)?;
                change.before = Some(State::File {
                    object: self.objects.put(&mut File::open(&change.path)?, &change.path, false)?,
                    mode,
                });
            }
        }
        // Recorded first, so that a redo can mend an undo that was killed half way.
        Journal::append(&self.folder, Entry::Switch(switch.clone()))?;
        let mut failures = restore::apply(&switch.changes, &self.objects);

        let is_file = |change: &&Change| {
            ![&change.before, &change.after].into_iter().flatten().all(|state| matches!(state, State::Folder { .. }))
        };
        let done = || {
            switch
                .changes
                .iter()
                .filter(is_file)
                .filter(|change| !self.scope.is_in_repository(&change.path))
                .filter(|change| !failures.contains_key(&change.path))
        };
        let paths = |is_removed: bool| {
            done().filter(|change| change.after.is_none() == is_removed).map(|change| change.path.clone()).collect()
        };
        let (restored, removed) = (paths(false), paths(true));
        // A new folder stays if it holds a build folder or the user's files.
        failures.retain(|_, error| error.kind() != io::ErrorKind::DirectoryNotEmpty);
        if !failures.is_empty() {
            let failed = switch.changes.iter().filter(|change| failures.contains_key(&change.path));
            let skipped = failed.chain(&switch.skipped).cloned().collect();
            Journal::append(&self.folder, Entry::Switch(Switch { skipped, is_retry_note: true, ..Switch::default() }))?;
        }
        let conflicts = switch.skipped.iter().filter(is_file).map(|change| change.path.clone()).collect();
        Ok(Undone { restored, removed, conflicts, failures: failures.into_iter().collect(), ..Undone::default() })
    }
}

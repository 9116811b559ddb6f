//! What the model has seen and done for the current prompt. It is rebuilt from the log for every request.

use tayra_protocol::{Mechanism, Replacement, Survey, ToolResultMessage, View, text_of, urls_in};

use super::{addition, commands, duty::Duty, pasted::Prompt, plan::Plan, query, rename, wording::key_words};
use crate::{
    Setup, skills,
    text::{
        action::{Action, split_lines},
        transcript::shown,
    },
};

const MAX_PAGES: usize = 2;
const MAX_SOUGHT_WORDS: usize = 30;
const MAX_COMMAND_FAILURES: u32 = 2;
/// Attempts at one duty that may leave the file as it was.
const MAX_IDLE_WRITES: usize = 3;

#[derive(Default)]
pub(crate) struct Ledger {
    /// What the model has been shown, as the files are now. Likeliest first.
    pub views: Vec<View>,
    /// Replies refused since the last action.
    pub corrections: u32,
    /// None when the model is not guided.
    pub(super) survey: Option<Survey>,
    pub(super) plan: Plan,
    pub(super) actions: Vec<Action>,
    /// The view that the open duty is to rewrite.
    pub(super) target: Option<View>,
    /// Attempts at the open duty that left the file as it was.
    pub(super) idle_writes: usize,
    pub(super) task: String,
    pub(super) prompt: Prompt,
    /// A try that fails is taken back and made again, so it need not be mended.
    pub(super) tries_afresh: bool,
    /// This try has failed, and going on would only do harm.
    pub is_at_a_dead_end: bool,
    /// The last step was the check's first run.
    pub(super) has_just_probed: bool,
    /// What the check last printed, if it failed.
    pub failure: Option<String>,
    pub(super) keeps_lines: bool,
    pub(super) has_the_answer: bool,
    /// Every attempt at the last duty failed, or left the file as it was.
    pub has_given_up: bool,
    /// The last step read a page or a skill.
    pub(super) has_just_read: bool,
    /// An old word and a new, to be replaced in the files that the next survey finds.
    swap: Option<(String, String)>,
    has_syntax_error: bool,
    has_only_copied: bool,
    pub(super) has_stale_uses: bool,
    must_change: bool,
    pub(super) changed: bool,
    pub(super) changed_files: Vec<String>,
    /// The last step did.
    pub(super) has_closed_a_duty: bool,
    command_failures: u32,
    last_command_failed: bool,
    pub(super) check_runs: u32,
}

impl Ledger {
    pub fn begin(&mut self, task: &str, survey: Option<&Survey>, setup: &Setup) {
        let survey = survey.filter(|_| setup.is_guided());
        let request = task.rsplit("\n\n").next().unwrap_or(task);
        let pages: Vec<&str> = urls_in(request).take(MAX_PAGES).filter(|_| setup.has_tool("webfetch")).collect();
        let without_pages = |text: &str| pages.iter().fold(text.to_owned(), |text, page| text.replace(page, "it"));
        let mut plan =
            survey.map(|survey| Plan::new(&without_pages(task), survey, setup.mechanisms)).unwrap_or_default();
        let sought =
            key_words(&without_pages(request)).into_iter().take(MAX_SOUGHT_WORDS).collect::<Vec<_>>().join(" ");
        let skill = skills::named_in(&setup.skills, request).map(|skill| Duty::Consult(skill.path.clone()));
        let reading = pages
            .iter()
            .map(|page| Duty::Fetch(format!("{page} 1 {sought}")))
            .chain(skill.filter(|_| !task.contains("<file ")));
        plan.duties.splice(..0, reading.filter(|_| survey.is_some()));
        plan.duties.retain(|duty| setup.has_tool(duty.tool()));
        plan.is_one_change &= setup.has_tool("edit");
        let must_change = plan.duties.iter().any(|duty| duty.is_rewrite() || matches!(duty, Duty::Rename { .. }));
        *self = Self { survey: survey.cloned(), plan, task: task.into(), must_change, ..Self::default() };
        (self.prompt, self.tries_afresh) = (Prompt::new(task), setup.tries_afresh());
        self.keeps_lines = setup.mechanisms.has(Mechanism::KeptLines);
        self.show_the_first_duty();
    }

    pub fn is_guided(&self) -> bool {
        self.survey.is_some()
    }

    /// Returns the view that the result holds, if it is one.
    pub fn record(&mut self, action: &Action, result: &ToolResultMessage) -> Option<View> {
        self.actions.push(action.clone());
        self.has_closed_a_duty = false;
        (self.corrections, self.last_command_failed, self.has_just_probed) = (0, false, false);
        self.has_just_read = matches!(self.plan.duties.first(), Some(Duty::Fetch(_) | Duty::Consult(_)));
        match action {
            // What was read is no view, since it must not be offered for rewriting.
            Action::Read(_) | Action::Other { .. } if self.has_just_read => {
                self.has_the_answer |= !result.is_error && matches!(action, Action::Other { .. });
                self.close_duty();
                self.aim();
            }
            Action::Read(_) => {
                let view = view_in(result)?;
                self.views.retain(|known| known.path != view.path);
                self.views.insert(0, view.clone());
                return Some(view);
            }
            Action::Write { target, body } => self.record_write(target, Some(body), result),
            Action::Edit { path, .. } | Action::Rename { path, .. } => self.record_write(path, None, result),
            Action::Bash(ran) if matches!(self.plan.duties.first(), Some(Duty::Check { command, .. }) if command == ran) => {
                self.record_check(result)
            }
            Action::Bash(_) | Action::Move { .. } => {
                self.has_the_answer |= matches!(self.plan.duties.first(), Some(Duty::Settled(_)));
                self.record_command(action, result.is_error)
            }
            Action::Sql(_) => {
                self.has_the_answer = !result.is_error;
                self.record_command(action, result.is_error)
            }
            Action::Grep(_) | Action::Find(_) | Action::Ls(_) | Action::Other { .. } | Action::Done(_) => {}
        }
        None
    }

    fn record_write(&mut self, target: &str, body: Option<&String>, result: &ToolResultMessage) {
        let (path, lines) = split_lines(target);
        let changed = !result.is_error && result.details["changed"] != false;
        // The tool reports only the errors that a change brings in.
        let is_still_malformed = self.plan.is_about_syntax
            && path.ends_with(".json")
            && lines.is_none()
            && body.is_some_and(|body| serde_json::from_str::<serde_json::Value>(body).is_err());
        let is_evasion =
            self.target.as_ref().zip(body).is_some_and(|(view, body)| self.only_drops_the_fault(&view.text, body));
        if changed {
            (self.changed, self.has_syntax_error) = (true, result.details["syntaxError"] == true || is_still_malformed);
            self.changed_files.extend((!self.changed_files.iter().any(|known| known == path)).then(|| path.to_owned()));
            self.swap = body.and_then(|_| rename::swap_to_spread(&self.task, result));
            self.forget(|other| other == path);
            self.views.extend(body.filter(|_| lines.is_none()).map(|body| View {
                path: path.into(),
                lines,
                text: body.clone(),
            }));
        }
        let Some(duty) = self.plan.duties.first() else { return };
        if duty.tool() == "bash" {
            return;
        }
        self.idle_writes += 1;
        let listings = match (duty, body) {
            (Duty::Define(addition), Some(body)) if changed => {
                self.has_only_copied = addition::only_copies(addition, body, &self.task);
                addition::listings(addition, body)
            }
            _ => Vec::new(),
        };
        let is_spoilt = if changed {
            self.has_syntax_error || is_evasion || self.has_only_copied
        } else {
            self.failure.is_some() || is_still_malformed
        };
        if is_spoilt && self.tries_afresh && duty.is_rewrite() {
            self.is_at_a_dead_end = true;
            self.plan.duties.clear();
        } else if *duty == Duty::Act && !changed {
            self.plan.duties[0] = Duty::WriteLead;
        } else if changed || !duty.is_rewrite() || self.idle_writes >= MAX_IDLE_WRITES {
            self.has_given_up = !changed && duty.is_rewrite();
            self.has_stale_uses |= result.is_error && matches!(duty, Duty::Settled(_) | Duty::Rename { .. });
            self.close_duty();
            // Nothing changed, so running the check again would only fail again.
            self.plan.duties.retain(|duty| changed || !matches!(duty, Duty::Check { .. }));
            self.plan.duties.splice(..0, listings);
        }
        self.aim();
    }

    /// The harness's own check failed after the model said that it was done.
    pub fn record_failed_check(&mut self, output: &str, survey: Option<&Survey>) {
        let Some(survey) = survey else { return };
        (self.failure, self.corrections) = (Some(output.into()), 0);
        (self.plan.duties, self.plan.is_one_change) = (vec![Duty::WriteLead], true);
        // It has had its plain tries, so it explains first.
        self.idle_writes = 1;
        self.forget(|_| true);
        self.add_survey(survey);
    }

    /// What was shown is gone, so the view to rewrite is shown again.
    pub fn after_compaction(&mut self, summary: String) -> String {
        self.views = self.target.iter().cloned().collect();
        self.target.iter().fold(summary, |text, view| format!("{text}\n\n{}", shown(view)))
    }

    fn record_command(&mut self, action: &Action, failed: bool) {
        self.forget(|_| true);
        self.changed |= !failed;
        self.last_command_failed = failed;
        self.command_failures += u32::from(failed);
        let closed = match (self.plan.duties.first_mut(), action) {
            (Some(duty), _) if matches!(duty, Duty::Check { .. }) || duty.tool() != "bash" && *duty != Duty::Act => {
                false
            }
            (Some(Duty::Settled(_)), _) => true,
            (Some(_), _) if failed => self.command_failures >= MAX_COMMAND_FAILURES,
            (Some(Duty::Move { from, .. }), Action::Move { from: moved, .. }) => {
                from.retain(|path| path != moved);
                from.is_empty()
            }
            (duty, _) => duty.is_some(),
        };
        if closed {
            self.has_given_up = failed && !self.plan.is_question;
            self.close_duty();
        }
    }

    pub(super) fn close_duty(&mut self) {
        self.plan.duties.remove(0);
        (self.idle_writes, self.has_closed_a_duty) = (0, true);
    }

    /// These files may have changed, and a rewrite from an old view would undo that.
    pub(super) fn forget(&mut self, is_stale: impl Fn(&str) -> bool) {
        self.target = None;
        self.views.retain(|view| !is_stale(&view.path));
        if let Some(survey) = &mut self.survey {
            survey.leads.retain(|lead| !is_stale(&lead.view.path));
            survey.suspects.retain(|view| !is_stale(&view.path));
        }
    }

    /// Takes in a survey made after a step.
    pub fn add_survey(&mut self, survey: &Survey) {
        if self.survey.is_none() {
            return;
        }
        let weighs_a_probe = self.has_just_probed && matches!(self.plan.duties.first(), Some(Duty::Check { .. }));
        if weighs_a_probe && !self.takes_up_the_failure(survey) {
            return self.show_the_first_duty();
        }
        self.survey = Some(survey.clone());
        if let Some(Replacement { path, old, new }) = survey.misspelling.clone().filter(|_| weighs_a_probe) {
            self.plan.duties[0] = Duty::Rename { path, old, new };
        }
        self.has_stale_uses |= survey.has_stale_imports;
        let edits = commands::following_edits(&self.prompt.prose, survey);
        if !edits.is_empty() {
            // "And fix the imports" is done by these.
            let is_edited = |path: &String| survey.edits.iter().any(|edit| edit.path == *path);
            self.plan
                .duties
                .retain(|duty| !matches!(duty, Duty::Write(path) if is_edited(path)) && *duty != Duty::WriteLead);
            self.plan.duties.splice(..0, edits);
        }
        if let Some(swap) = self.swap.take().filter(|_| self.plan.duties.is_empty()) {
            self.plan.duties = rename::spread(&swap, survey);
        }
        if matches!(self.plan.duties.first(), Some(Duty::Query(..))) && self.table().is_none() {
            self.close_duty();
        }
        self.aim();
    }

    pub fn statement_in(&self, command: &str) -> Option<String> {
        self.table().and_then(|_| query::statement_in(command))
    }

    /// Why the task is plainly not finished, whatever the model says.
    pub fn shortfall(&self) -> Option<String> {
        let reason = match self {
            Self { last_command_failed: true, actions, .. } if matches!(actions.last(), Some(Action::Sql(_))) => {
                "the query failed"
            }
            Self { survey: None, .. } | Self { plan: Plan { is_question: true, .. }, .. } => return None,
            Self { failure: Some(_), .. } => "the tests or the program still fail",
            Self { has_syntax_error: true, .. } => "the last change left a syntax error",
            Self { has_only_copied: true, .. } => "the new function only copies its neighbour",
            Self { last_command_failed: true, .. } => "the last command failed",
            Self { must_change: true, changed: false, .. } => "the task asks for a change, and no file was changed",
            Self { has_stale_uses: true, .. } => "some imports or uses still have to be changed",
            Self { has_given_up: true, .. } => "part of the task was not done",
            _ => return None,
        };
        Some(reason.into())
    }
}

/// None if the file could not be shown exactly, since a rewrite from that text would damage it.
fn view_in(result: &ToolResultMessage) -> Option<View> {
    let number = |name: &str| usize::try_from(result.details[name].as_u64()?).ok();
    let (first, last, total) = (number("firstLine")?, number("lastLine")?, number("totalLines")?);
    let text = text_of(&result.content).split_inclusive('\n').take((last + 1).saturating_sub(first)).collect();
    let lines = (first > 1 || last < total).then_some((first, last));
    (result.details["exact"] == true).then_some(View { path: result.details["path"].as_str()?.into(), lines, text })
}

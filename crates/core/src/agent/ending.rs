//! How a run ends: the checklist, the check, and the last events.

use tayra_protocol::{
    CheckReport, Event, Evidence, Inspection, InspectionRequest, Mechanism, Message, Outcome, Record, Verdict,
    shortened, text_of,
};

use super::{Agent, Effect, Impasse, Phase};
use crate::{check, guide, phrases};

const MAX_FEEDBACK: u32 = 3;
const CHECKLIST: &str = "Before you finish, list each explicit constraint of the task: names, paths, formats, limits, what must not change. \
    For each in turn, name the result that you saw which shows that it is met. Fix any that is not, and remove scratch files. \
    Then give your final answer.";

pub(super) enum Ending {
    /// The model says that it is done. `doubt` is why it plainly is not, unless a check says otherwise.
    Claimed {
        doubt: Option<String>,
    },
    Stopped(String),
    /// There was no run: the user asked for the check.
    Asked,
}

#[derive(Default)]
pub(super) struct Checking {
    /// True from the first call that may change something.
    pub has_baseline: bool,
    pub wrote: bool,
    pub failures_sent_back: u32,
    had_checklist: bool,
    had_reminder_to_cite: bool,
    /// The task, after the earlier one that it only continues.
    pub goal: String,
    /// How that earlier one's check ended.
    earlier: Option<CheckReport>,
}

impl Checking {
    /// "Try again" must not turn the last prompt's failure into an old one, or forget that its tests were weakened.
    pub fn new(task: &str, records: &[Record]) -> Self {
        let mut checking = Self { goal: task.into(), ..Self::default() };
        for record in records.iter().rev().take_while(|_| phrases::only_goes_on(task)) {
            match record {
                Record::Check(report) if checking.earlier.is_none() => checking.earlier = Some(report.clone()),
                Record::Message(Message::User(prompt)) if !phrases::only_goes_on(&text_of(&prompt.content)) => {
                    checking.goal = format!("{}\n{task}", text_of(&prompt.content));
                    break;
                }
                _ => {}
            }
        }
        checking
    }

    pub fn add_to_goal(&mut self, text: &str) {
        self.goal = format!("{}\n{text}", self.goal);
    }
}

impl Agent {
    pub fn inspection_request(&self) -> InspectionRequest {
        let Checking { goal, earlier, .. } = &self.run.checking;
        InspectionRequest {
            task: goal.clone(),
            given: self.setup.check.clone(),
            // A user who has turned the shell off wants no command run unasked.
            may_find: self.is_on(Mechanism::FoundCheck) && self.setup.has_tool("bash"),
            wants_tests: guide::asks_for_passing_tests(goal)
                || earlier.as_ref().is_some_and(|report| report.verdict == Verdict::Failed),
            needs_proof: self.setup.is_guided(),
            wrote: self.run.checking.wrote,
            has_baseline: self.run.checking.has_baseline,
        }
    }

    /// The stages of an end, in order: watched jobs, the checklist, the check, a judge, a stronger model, another attempt.
    pub(super) fn conclude(&mut self, ending: Ending) {
        if matches!(ending, Ending::Claimed { .. }) && self.limit_reached().is_none() {
            if !self.run.steering.waiting.is_empty() {
                return self.after_turn(None);
            }
            return self.await_effect(Phase::AwaitingJobs(ending), Effect::AwaitJobs);
        }
        self.on_job_news(ending, None);
    }

    pub(super) fn on_job_news(&mut self, ending: Ending, news: Option<String>) {
        if let Some(news) = news {
            self.record(Record::Note(news));
            return self.after_turn(None);
        }
        let may_go_on = matches!(ending, Ending::Claimed { .. }) && self.limit_reached().is_none();
        if may_go_on
            && self.is_on(Mechanism::Checklist)
            && !std::mem::replace(&mut self.run.checking.had_checklist, true)
        {
            self.intervene(Mechanism::Checklist.fired("Asked the model to confirm each constraint of the task."));
            self.record(Record::Note(CHECKLIST.into()));
            return self.after_turn(None);
        }
        if let Some(uncited) = self.uncited_evidence().filter(|_| may_go_on && self.is_on(Mechanism::Citations))
            && !std::mem::replace(&mut self.run.checking.had_reminder_to_cite, true)
        {
            self.intervene(
                Mechanism::Citations.fired("The answer cites none of its evidence, so it was asked for again."),
            );
            self.record(Record::Note(format!(
                "Give your answer again, with the source of each claim after it. Your evidence:\n{uncited}"
            )));
            return self.after_turn(None);
        }
        let request = self.inspection_request();
        if request.given.is_some() || request.has_baseline || request.may_find && request.wants_tests {
            self.await_effect(Phase::Checking(ending), |id| Effect::Inspect(id, request));
        } else {
            self.on_inspection(ending, Inspection::default());
        }
    }

    /// This prompt's evidence, if the answer names none of its sources.
    fn uncited_evidence(&self) -> Option<String> {
        let start = self.records.iter().rposition(|record| matches!(record, Record::Message(Message::User(_))))?;
        let evidence = Evidence::all_in(&self.records[start..]);
        let Some(Record::Message(Message::Assistant(reply))) = self.records.last() else { return None };
        let (answer, lines) =
            (text_of(&reply.content), evidence.iter().map(Evidence::line).collect::<Vec<_>>().join("\n"));
        (!evidence.is_empty() && !evidence.iter().any(|one| answer.contains(one.source.trim_end_matches('/'))))
            .then(|| shortened(&lines, self.setup.budget.window / 8))
    }

    pub(super) fn on_inspection(&mut self, ending: Ending, mut inspection: Inspection) {
        inspection.weakenings.extend(self.run.checking.earlier.iter().flat_map(|report| report.weakenings.clone()));
        let request = self.inspection_request();
        let report = check::report(&request, &inspection, self.setup.budget.check_output_bytes());
        if let Some(run) = inspection.run.as_ref().filter(|_| request.given.is_none()) {
            self.intervene(Mechanism::FoundCheck.fired(format!("Ran the project's own tests: {}", run.command)));
        }
        if let Some(report) = &report {
            if report.verdict == Verdict::NotChecked && !inspection.weakenings.is_empty() {
                self.intervene(
                    Mechanism::WeakenedTests.fired(format!("The check does not count: {}.", inspection.weakenings[0])),
                );
            }
            self.record(Record::Check(report.clone()));
        }
        let outcome = match (ending, &report) {
            (Ending::Asked, _) => {
                let none =
                    || CheckReport { reason: "no test command was found; name one".into(), ..CheckReport::default() };
                return self.finish(Outcome::Done, report.or_else(|| Some(none())));
            }
            (Ending::Stopped(reason), _) => Outcome::Unfinished(reason),
            (Ending::Claimed { .. }, Some(failure @ CheckReport { verdict: Verdict::Failed, .. })) => {
                let sent_back = self.run.checking.failures_sent_back + 1;
                // Told that its own change fails, a tiny model takes it back and calls that done.
                let is_no_use = guide::ledger(&self.records, &self.setup).is_some_and(|ledger| {
                    let has_seen_it = request.given.is_none() || sent_back > 1 || self.run.attempts.number > 1;
                    ledger.has_given_up
                        || ledger.is_at_a_dead_end
                        || self.setup.tries_afresh() && ledger.has_written() && has_seen_it
                });
                let has_tries = sent_back <= MAX_FEEDBACK && !is_no_use;
                if has_tries && self.is_on(Mechanism::CheckFeedback) && self.limit_reached().is_none() {
                    self.run.checking.failures_sent_back = sent_back;
                    let message = format!(
                        "The check failed ({}), so the model goes on: try {sent_back} of {MAX_FEEDBACK}.",
                        failure.reason
                    );
                    self.intervene(Mechanism::CheckFeedback.fired(message));
                    self.record(Record::Note(check::feedback(failure)));
                    return self.after_turn(None);
                }
                Outcome::Unfinished("the check failed".into())
            }
            (Ending::Claimed { .. }, Some(CheckReport { verdict: Verdict::Passed, .. }))
                if request.given.is_some() || request.wants_tests =>
            {
                Outcome::Done
            }
            (Ending::Claimed { doubt }, _) => doubt.map_or(Outcome::Done, Outcome::Unfinished),
        };
        match report {
            report if outcome == Outcome::Done && self.setup.is_judged => self.ask_the_judge(report),
            Some(report) if report.verdict == Verdict::Failed => self.reroute(Impasse::Check(outcome, report)),
            report => self.end_or_try_again(outcome, report),
        }
    }

    /// For an end that leaves no time for the check.
    pub(super) fn finish_unchecked(&mut self, outcome: Outcome) {
        let (command, reason) = (self.setup.check.clone(), "the run ended before the check".into());
        let is_owed = command.is_some() || self.run.checking.has_baseline;
        self.finish(outcome, is_owed.then(|| CheckReport { command, reason, ..CheckReport::default() }));
    }

    pub(super) fn finish(&mut self, outcome: Outcome, check: Option<CheckReport>) {
        let (model, thinking_level, interventions) =
            (self.setup.model.clone(), self.setup.thinking, self.run.interventions.clone());
        let attempt = (self.setup.attempts > 1 || self.run.attempts.number > 1).then_some(self.run.attempts.number);
        self.emit(Event::RunEnd { outcome: outcome.clone(), model, thinking_level, check, interventions, attempt });
        self.end_agent(false);
        if self.run.retries > 0 {
            let final_error = match &outcome {
                Outcome::Failed(error) | Outcome::Unfinished(error) => Some(error.clone()),
                Outcome::Done | Outcome::Interrupted => None,
            };
            self.emit(Event::AutoRetryEnd { success: false, attempt: self.run.retries, final_error });
        }
        self.emit(Event::AgentSettled { aborted: outcome == Outcome::Interrupted });
        self.effects.push(Effect::Finish(outcome));
    }
}

//! Trying a prompt afresh when its check still fails.

use tayra_protocol::{Aside, CheckReport, Event, Mechanism, Message, Outcome, Record, Verdict, shortened};

use super::{Agent, Checking, Effect, Phase, Run};

use crate::guide;

const NOTE_TOKENS: u64 = 150;
const FRESH_TRIES: u32 = 8;
/// No fresh try starts later than this, since each runs the tests.
const FRESH_TRIES_MS: u64 = 180_000;

#[derive(Default)]
pub(super) struct Attempts {
    /// From 1.
    pub number: u32,
    /// The steps that earlier attempts took.
    pub earlier_steps: u32,
    /// How many records there were once the prompt was in.
    start: usize,
    task: String,
    /// What the next attempt is told.
    note: String,
}

/// How the run ends, unless there is another attempt.
pub(super) struct Sequel {
    outcome: Outcome,
    report: Option<CheckReport>,
    failure: Option<String>,
    is_last: bool,
}

impl Attempts {
    pub fn new(start: usize, task: String) -> Self {
        Self { number: 1, start, task, ..Self::default() }
    }
}

impl Agent {
    pub(super) fn has_a_fresh_try_left(&self) -> bool {
        self.setup.tries_afresh()
            && self.run.attempts.number < FRESH_TRIES
            && self.now.saturating_sub(self.run.started) < FRESH_TRIES_MS
    }

    /// Why a guided model's own text is to be taken back. An old assertion may fail just because the task changed the rule.
    fn fault_of_the_sample(&self, report: Option<&CheckReport>) -> Option<String> {
        let ledger = guide::ledger(&self.records, &self.setup).filter(|ledger| ledger.has_written())?;
        let request = self.inspection_request();
        let is_telling = |report: &&CheckReport| {
            request.given.is_some()
                || request.wants_tests
                || !["ssertion", "assert "].iter().any(|word| report.output.contains(word))
        };
        let failed = report.filter(|report| report.verdict == Verdict::Failed).filter(is_telling);
        let dead_end = ledger.shortfall().filter(|_| {
            ledger.is_at_a_dead_end
                || ledger.failure.is_some() && report.is_none_or(|report| report.verdict != Verdict::Passed)
        });
        failed.map(|report| format!("the check failed ({})", report.reason)).or(dead_end)
    }

    pub(super) fn end_or_try_again(&mut self, outcome: Outcome, report: Option<CheckReport>) {
        let number = self.run.attempts.number;
        let failure = match &report {
            _ if self.setup.tries_afresh() => self.fault_of_the_sample(report.as_ref()),
            Some(report) if report.verdict == Verdict::Failed => Some(format!("the check failed ({})", report.reason)),
            Some(report) if !report.weakenings.is_empty() => Some(report.reason.clone()),
            // Doing nothing must not pass for mending what the first attempt failed at.
            None if number > 1 => Some("it changed nothing".into()),
            _ => None,
        };
        let is_last = failure.is_none()
            || number >= self.setup.attempts && !self.has_a_fresh_try_left()
            || self.setup.limits.reached(&self.run.spent).is_some();
        // A sample that failed is no start to build on.
        let is_kept = is_last && (failure.is_none() || !self.setup.tries_afresh());
        if number == 1 && is_kept {
            return self.finish(outcome, report);
        }
        let passed = if report.as_ref().is_some_and(|report| report.verdict == Verdict::Passed) {
            "passed"
        } else {
            "not checked"
        };
        let result = failure.clone().unwrap_or_else(|| passed.into());
        let sequel = Sequel { outcome, report, failure, is_last };
        self.await_effect(Phase::EndingAttempt(Box::new(sequel)), |id| Effect::EndAttempt { id, result, is_kept });
    }

    pub(super) fn on_attempt_ended(
        &mut self,
        Sequel { outcome, report, failure, is_last }: Sequel,
        restored: Result<(), String>,
    ) {
        let number = self.run.attempts.number;
        let Some(failure) = failure else { return self.finish(outcome, report) };
        match restored {
            Err(problem) => self
                .finish(Outcome::Unfinished(format!("{failure}, and no fresh start could be made: {problem}")), report),
            Ok(()) if self.setup.tries_afresh() && is_last => {
                let reason = match number {
                    1 => format!("{failure}, so your files are as they were; `tayra attempts` has the one try"),
                    _ => format!(
                        "{failure} after {number} tries, so your files are as they were; `tayra attempts` has the tries"
                    ),
                };
                self.finish(Outcome::Unfinished(reason), report);
            }
            Ok(()) if self.setup.tries_afresh() => {
                self.intervene(
                    Mechanism::FreshTries.fired(format!("Took back try {number} of {FRESH_TRIES}: {failure}.")),
                );
                self.start_afresh();
            }
            Ok(()) if is_last => {
                let reason = format!(
                    "none of {number} attempts passed; the last is in place, and `tayra attempts` has the others"
                );
                self.finish(Outcome::Unfinished(reason), report);
            }
            Ok(()) => {
                let message =
                    format!("Attempt {number} of {}: {failure}. Its changes were taken back.", self.setup.attempts);
                self.emit(Event::Notice { message });
                if let Some(report) = report {
                    let output = shortened(&report.output, NOTE_TOKENS);
                    self.run.attempts.note = format!(
                        "An earlier try was undone, because {failure}:\n{}\nTry another way.",
                        output.trim_end()
                    );
                }
                self.start_afresh();
            }
        }
    }

    /// What the user's limits count goes on. What the model has seen and done does not.
    fn start_afresh(&mut self) {
        let keeps_first_step = self.setup.tries_afresh()
            && guide::ledger(&self.records, &self.setup).is_some_and(|ledger| ledger.began_with_the_failure());
        let Run { messages, started, spent, was_warned, interventions, attempts, steering, .. } =
            std::mem::take(&mut self.run);
        let is_a_result = |record: &Record| matches!(record, Record::Message(Message::ToolResult(_)));
        let first_step = self.records.iter().skip(attempts.start).position(is_a_result).filter(|_| keeps_first_step);
        let kept = attempts.start + first_step.map_or(0, |at| at + 1);
        self.records.truncate(kept);
        self.effects.push(Effect::KeepOnly(kept));
        let attempts = Attempts { number: attempts.number + 1, earlier_steps: spent.steps, ..attempts };
        let task = attempts.task.clone();
        let steering = steering.for_another_attempt();
        let checking = Checking::new(&task, &self.records);
        self.record(Record::Aside(Aside { name: "attempt".into(), text: attempts.note.clone() }));
        self.run = Run {
            task,
            messages,
            started,
            spent,
            was_warned,
            interventions,
            attempts,
            steering,
            checking,
            ..Run::default()
        };
        self.emit(Event::TurnStart);
        self.update_system_prompt();
        self.deliver_steering();
        self.brief(true);
    }
}

//! Mending against a command that fails: run it, change the likeliest place, run it again.

use std::sync::LazyLock;

use regex::Regex;
use tayra_protocol::{Survey, ToolResultMessage, text_of};

use super::{Ledger, duty::Duty};
use crate::{check::failed_tests, text::action::Action};

const MAX_CHECK_RUNS: u32 = 3;

#[allow(clippy::unwrap_used, reason = "the pattern is fixed")]
static LINE_OF_A_TEST: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"test[A-Za-z0-9_.-]*\.[a-z]+(?::|", line )([0-9]+)"#).unwrap());

impl Ledger {
    pub(super) fn record_check(&mut self, result: &ToolResultMessage) {
        let output = text_of(&result.content);
        let fails = result.is_error || self.prompt.has_a_fault_of(&output);
        let earlier = std::mem::replace(&mut self.failure, fails.then(|| output.clone()));
        self.check_runs += 1;
        match earlier {
            // Whether a first failure is the task's own is for the next survey to say.
            None if self.check_runs == 1 => self.has_just_probed = true,
            earlier
                if fails
                    && self.check_runs < MAX_CHECK_RUNS
                    && (!self.tries_afresh
                        || earlier.as_ref().is_some_and(|earlier| got_further(earlier, &output))) =>
            {
                self.begin_repair()
            }
            _ => {
                self.forget(|_| true);
                self.is_at_a_dead_end = fails;
                self.close_duty();
            }
        }
    }

    /// False if the first run showed nothing about the task, which then goes on as it was planned.
    pub(super) fn takes_up_the_failure(&mut self, survey: &Survey) -> bool {
        let is_a_guess = matches!(self.plan.duties.first(), Some(Duty::Check { is_a_guess: true, .. }));
        self.failure.take_if(|_| is_a_guess && !survey.is_failure_related);
        if self.failure.is_some() {
            self.begin_repair()
        } else {
            self.close_duty()
        }
        self.failure.is_some()
    }

    fn begin_repair(&mut self) {
        self.forget(|_| true);
        self.plan.duties.truncate(1);
        self.plan.duties.insert(0, Duty::WriteLead);
        self.plan.is_one_change = true;
    }

    /// A crash with no test behind it also stops if the code that crashes is left out.
    pub(super) fn only_drops_the_fault(&self, old: &str, new: &str) -> bool {
        let is_a_crash =
            self.failure.is_some() && self.survey.as_ref().is_some_and(|survey| survey.failing_line.is_none());
        let (old, new) = (words(old), words(new));
        let is_blamed = |word: &&str| {
            !new.contains(word) && self.failure.iter().any(|failure| failure.contains(&format!("'{word}'")))
        };
        is_a_crash && new.len() < old.len() && new.iter().all(|word| old.contains(word)) && old.iter().any(is_blamed)
    }

    /// The first run showed nothing, so the model need not hear of it.
    pub fn has_probed_in_vain(&self) -> bool {
        self.has_just_probed && self.failure.is_none() && self.actions.len() == 1 && !self.plan.duties.is_empty()
    }

    /// Another sample can only help where the text was chosen, or a spelling guessed.
    pub fn has_written(&self) -> bool {
        let is_a_choice = |action: &Action| match action {
            Action::Write { body, .. } => !body.is_empty(),
            Action::Rename { .. } => self.check_runs > 0,
            _ => false,
        };
        self.actions.iter().any(is_a_choice)
    }

    /// The first step showed the failure, so another try need not take it again.
    pub fn began_with_the_failure(&self) -> bool {
        self.check_runs > 0 && matches!(self.actions.first(), Some(Action::Bash(_)))
    }
}

/// Fewer tests fail, or a later line of one.
fn got_further(before: &str, after: &str) -> bool {
    let line = |output: &str| LINE_OF_A_TEST.captures(output)?[1].parse::<usize>().ok();
    (1..failed_tests(before).len()).contains(&failed_tests(after).len())
        || line(before).zip(line(after)).is_some_and(|(before, after)| after > before)
}

fn words(code: &str) -> Vec<&str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).collect()
}

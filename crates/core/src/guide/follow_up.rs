//! What a guided model is told after each step. It attends to little but the last few lines, so the
//! next piece of work is set out there in full.

use tayra_protocol::View;

use super::Ledger;
use crate::text::{action::Action, transcript::shown};

const MAX_FAILURE_LINES: usize = 4;
const MAX_RESTATED_BYTES: usize = 600;

impl Ledger {
    /// The result, then the next view and the task again if there is more to write or a question to answer.
    /// `read` is the view that the result holds, if it is one.
    pub fn follow_up(&self, output: &str, read: Option<&View>) -> String {
        let output = read.map_or_else(|| output.into(), shown);
        let line = self.survey.as_ref().and_then(|survey| survey.failing_line.as_ref());
        let failure = self
            .failure
            .as_ref()
            .map(|output| line.map(|line| format!("This test fails: {line}\n")).unwrap_or_default() + &essence(output));
        // An evaluator's preamble, or a pasted file, comes in earlier paragraphs.
        let task = if self.failure.is_some() { &self.prompt.prose } else { &self.task };
        let task = task.trim_end().rsplit("\n\n").next().unwrap_or("").trim_start();
        let task = &task[task.ceil_char_boundary(task.len().saturating_sub(MAX_RESTATED_BYTES))..];
        match (self.target.clone().or_else(|| self.table()).as_ref().filter(|_| read.is_none()), failure) {
            (Some(view), Some(failure)) => {
                // "Help" and "make the tests pass" say nothing of what is wrong.
                let said = if task.split_whitespace().count() > 7 { format!("{task}\n") } else { String::new() };
                format!("{}\n\nTask: {said}{failure}\nFix the bug.", shown(view))
            }
            (Some(view), None) => format!("{output}\n\n{}\n\nTask: {task}", shown(view)),
            (None, Some(failure)) if self.failure.as_ref() == Some(&output) => failure,
            (None, _) if self.plan.is_question || self.has_just_read || read.is_some() && self.survey.is_some() => {
                format!("{output}\n\nTask: {task}")
            }
            (None, _) => output,
        }
    }

    /// What was done, if that is all there is to say.
    pub(super) fn account(&self) -> Option<String> {
        let is_over = match self.actions.last()? {
            Action::Write { .. } => self.plan.is_one_order && self.has_closed_a_duty,
            Action::Edit { .. } | Action::Rename { .. } | Action::Move { .. } => self.has_closed_a_duty,
            Action::Bash(_) => self.check_runs > 1,
            _ => false,
        };
        let moves = self.actions.iter().filter_map(|action| match action {
            Action::Move { from, to } => Some(format!("Moved {from} to {to}.")),
            _ => None,
        });
        let changes = (!self.changed_files.is_empty()).then(|| format!("Changed {}.", self.changed_files.join(", ")));
        let is_told = is_over && self.changed && !self.plan.asks_too && self.shortfall().is_none();
        is_told.then(|| moves.chain(changes).collect::<Vec<_>>().join(" ")).filter(|account| !account.is_empty())
    }
}

/// The lines of a failure that say what went wrong, without the stack and the decoration.
fn essence(output: &str) -> String {
    let lines: Vec<&str> =
        output.lines().map(str::trim).filter(|line| line.chars().any(char::is_alphanumeric)).collect();
    let is_frame = |line: &str| {
        ["at ", "File \"", "throw ", "raise ", "Traceback", "node:", "note:", "[exit", "Node.js"]
            .iter()
            .any(|start| line.starts_with(start))
    };
    let states_fault = |line: &&str| {
        ["Error", "error", "Exception", "panicked", "Expected", "expected"].iter().any(|word| line.contains(word))
    };
    let ends_fault = |line: &&&str| ["at ", "Ran ", "FAIL", "[exit"].iter().any(|start| line.starts_with(start));
    let said: Vec<&str> = match lines.iter().position(|line| !is_frame(line) && states_fault(line)) {
        Some(start) => [lines[start]]
            .into_iter()
            .chain(lines[start + 1..].iter().take_while(|line| !ends_fault(line)).copied())
            .collect(),
        None => lines[lines.len().saturating_sub(MAX_FAILURE_LINES)..].to_vec(),
    };
    said.into_iter().take(MAX_FAILURE_LINES).collect::<Vec<_>>().join("\n")
}

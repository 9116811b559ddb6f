//! The log as plain user and assistant turns.

use tayra_protocol::{Block, Mechanism, Message, Record, Survey, View, text_of};

use super::{
    action::{Action, fenced},
    action_of,
    margin::dedented,
};
use crate::{
    Setup,
    conversation::{Kind, Messages, Step, cut_thought, result_of, steps, summary_message},
    guide::{Choices, Ledger, add_examples},
};

const MAX_LISTED_FILES: usize = 12;
const NO_CHANGE: &str = "(no change)";

/// Also returns what the model has seen and done by the end of the log.
pub(crate) fn render(records: &[Record], setup: &Setup) -> (Vec<Message>, Ledger) {
    let opening = || {
        let mut messages = Messages::new(setup.model.images);
        if setup.is_guided() {
            add_examples(&mut messages, setup);
        }
        messages
    };
    let (mut messages, mut ledger) = (opening(), Ledger::default());
    // Where no grammar can hold the model to its choices, it is told them.
    let with_hint = |mut parts: Vec<String>, ledger: &Ledger| {
        parts.extend(Choices::new(ledger, setup).hint().filter(|_| !setup.model.grammar));
        parts.join("\n\n")
    };
    let steps = steps(records);
    let mut latest_prompt = None;
    for (at, step) in steps.iter().enumerate() {
        let mut surveys = step.briefings.iter().filter_map(|briefing| briefing.survey.as_deref());
        match &step.kind {
            Kind::Prompt(message) => {
                ledger.begin(&text_of(&message.content), surveys.next(), setup);
                latest_prompt = ledger.is_guided().then(|| (step, &message.content, messages.list.clone()));
                messages.user(with_hint(prompt_parts(step, &message.content, &ledger), &ledger), &message.content);
            }
            Kind::Reply { message, results } => {
                let calls: Vec<_> = message.calls().collect();
                let answer = text_of(&message.content);
                // A refused reply is left out, or the model would copy it; its correction follows.
                let is_refused = matches!(steps.get(at + 1).map(|next| &next.kind), Some(Kind::Note { .. }));
                if let Some(thought) = cut_thought(message) {
                    messages.assistant(thought);
                } else if calls.is_empty() && !answer.is_empty() && !is_refused {
                    messages.assistant(Action::Done(answer).to_string());
                }
                for (index, call) in calls.iter().enumerate() {
                    let (action, result, is_last) =
                        (action_of(call, &ledger), result_of(call, results), index + 1 == calls.len());
                    let view = ledger.record(&action, &result);
                    if is_last {
                        surveys.by_ref().for_each(|survey| ledger.add_survey(survey));
                    }
                    // No request has been made yet if the step was settled, so the prompt can still be written anew.
                    if ledger.has_probed_in_vain()
                        && setup.mechanisms.has(Mechanism::SettledStep)
                        && let Some((prompt, content, before)) = latest_prompt.take()
                    {
                        messages.list = before;
                        messages.user(
                            step.with_asides(with_hint(prompt_parts(prompt, content, &ledger), &ledger)),
                            content,
                        );
                        continue;
                    }
                    // A rewrite that changed nothing is left out too, or the model would copy it again.
                    let idle = setup.is_guided() && result.details["changed"] == false;
                    messages.assistant(if idle { NO_CHANGE.into() } else { action.to_string() });
                    let (text, attached) = match step.pruned(&result) {
                        Some(notice) => (notice, &[][..]),
                        None => (ledger.follow_up(&text_of(&result.content), view.as_ref()), &result.content[..]),
                    };
                    messages
                        .user(with_hint(vec![if is_last { step.with_asides(text) } else { text }], &ledger), attached);
                }
            }
            Kind::Note { text, check } => {
                match check {
                    Some(report) => ledger.record_failed_check(&report.output, surveys.next()),
                    None => ledger.corrections += 1,
                }
                let text = if check.is_some() { ledger.follow_up(text, None) } else { (*text).into() };
                messages.user(with_hint(vec![step.with_asides(text)], &ledger), &[]);
            }
            Kind::Summary(summary) => {
                (messages, latest_prompt) = (opening(), None);
                surveys.for_each(|survey| ledger.add_survey(survey));
                let text = ledger.after_compaction(summary_message(summary));
                messages.user(with_hint(vec![step.with_asides(text)], &ledger), &[]);
            }
        }
    }
    (messages.list, ledger)
}

fn prompt_parts(step: &Step<'_>, content: &[Block], ledger: &Ledger) -> Vec<String> {
    let (task, survey) = (text_of(content), step.briefings.iter().find_map(|briefing| briefing.survey.as_deref()));
    let text = survey.map_or(task.clone(), |survey| task_message(&task, &listing(survey), &ledger.opening_views()));
    step.opening().into_iter().chain([step.with_asides(text)]).collect()
}

fn listing(survey: &Survey) -> String {
    let mut files: Vec<&str> = survey.files.iter().take(MAX_LISTED_FILES).map(String::as_str).collect();
    files.sort_unstable();
    let more = !survey.complete || survey.files.len() > files.len();
    files.join(", ") + if more { ", ..." } else { "" }
}

/// The likeliest file goes last, next to the task.
pub(crate) fn task_message(task: &str, files: &str, views: &[View]) -> String {
    let views: String = views.iter().rev().map(|view| shown(view) + "\n\n").collect();
    format!("Files: {files}\n\n{views}Task: {task}")
}

pub(crate) fn shown(view: &View) -> String {
    format!(
        "{}\n{}",
        view.label(),
        fenced(&if view.lines.is_some() { dedented(&view.text) } else { view.text.clone() })
    )
}

//! Help for models too small to choose their own steps: likely files are loaded beforehand, worked
//! examples come first, and each turn offers only what makes sense next.
//!
//! The task's wording gives a list of duties (`plan`). While one is open, the choices are narrowed to it.
//! An attempt closes a duty, and with none left every action is offered, so a wrong guess costs a turn
//! and never the task.

mod addition;
mod choices;
mod chores;
mod commands;
mod duty;
mod examples;
mod follow_up;
mod ledger;
mod mend;
mod pasted;
mod plan;
mod query;
mod rename;
mod repair;
mod reproduce;
mod settings;
mod shortcuts;
mod showing;
mod wording;

use tayra_protocol::{Mechanism, Mechanisms, Message, Record, Survey, SurveyQuery, text_of};

pub(crate) use self::{
    choices::{Choices, Offer},
    examples::add_examples,
    ledger::Ledger,
};
use crate::Setup;

/// A guided model that has not finished by now is wandering.
pub(crate) const MAX_STEPS: u32 = 16;

/// The project is surveyed for each prompt, and again after a command, whose output may point at a file, or
/// after a change that is to be made in other files too.
pub(crate) fn survey_due(records: &[Record], task: &str, attempt: u32, setup: &Setup) -> Option<SurveyQuery> {
    let prompt = pasted::Prompt::new(task);
    let clauses = wording::clauses(&prompt.prose);
    let mut since_prompt =
        records.iter().rev().take_while(|record| !matches!(record, Record::Message(Message::User(_))));
    let surveyed = since_prompt.any(|record| matches!(record, Record::Briefing(briefing) if briefing.survey.is_some()));
    let latest =
        records.iter().rposition(|record| !matches!(record, Record::Aside(_))).map_or(&[][..], |at| &records[..=at]);
    let swap = match latest {
        [.., Record::Message(Message::ToolResult(result))] if setup.mechanisms.has(Mechanism::ProjectRename) => {
            rename::swap_to_spread(task, result)
        }
        _ => None,
    };
    let clues = match latest {
        _ if !surveyed || swap.is_some() => String::new(),
        [.., Record::Check(report), Record::Note(_)] => report.output.clone(),
        [.., Record::Message(Message::ToolResult(result))] if result.tool_name == "bash" => {
            Some(text_of(&result.content))
                .filter(|output| result.is_error || prompt.has_a_fault_of(output))
                .unwrap_or_default()
        }
        // The next order is about the files as they are now.
        [.., Record::Message(Message::ToolResult(result))]
            if result.tool_name == "edit"
                && result.details["changed"] == true
                && clauses.iter().any(shortcuts::is_another_order)
                && clauses.len() > 1 =>
        {
            String::new()
        }
        _ => return None,
    };
    let moved = match latest {
        [.., Record::Message(Message::Assistant(reply)), Record::Message(Message::ToolResult(result))]
            if !result.is_error && setup.mechanisms.has(Mechanism::ProjectRename) =>
        {
            reply.calls().last().and_then(|call| crate::text::moved_by(call.text_argument("command")?))
        }
        _ => None,
    };
    Some(SurveyQuery {
        spared: wording::spared_words(&clauses),
        task: prompt.prose,
        pasted: prompt.pasted,
        attempt,
        moved,
        clues,
        word: swap.map(|(old, _)| old),
        max_bytes: setup.budget.preload_bytes(),
    })
}

/// None if the model is not guided.
pub(crate) fn ledger(records: &[Record], setup: &Setup) -> Option<Ledger> {
    setup.is_guided().then(|| crate::text::transcript::render(records, setup).1)
}

pub(crate) fn is_question(task: &str) -> bool {
    plan::Plan::new(task, &Survey::default(), Mechanisms::default()).is_question
}

pub(crate) fn asks_for_passing_tests(task: &str) -> bool {
    !is_question(task) && (wording::wants_passing_tests(&wording::clauses(task)) || wording::quotes_a_failure(task))
}

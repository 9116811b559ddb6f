//! The half of a turn in which the reply's calls are checked and run, one after another.

use tayra_protocol::{
    AssistantMessage, CallContext, Event, Mechanism, Message, Record, ToolCall, ToolOutput, ToolResultMessage, text_of,
};

use super::{Agent, Effect, Phase, reading::Reading};
use crate::{
    phrases,
    shell_command::only_looks,
    stall::{Novelty, Setback},
};

const NOT_RUN: &str = "Not run: the run was interrupted.";
const REPEAT: &str = "You have made this call before, and it gave the same result. Do not repeat it. \
    Use what it showed, try another way, or give your final answer.";

pub(super) struct ToolTurn {
    message: AssistantMessage,
    calls: Vec<ToolCall>,
    results: Vec<ToolResultMessage>,
    refused: Vec<(String, Setback)>,
    context: CallContext,
    /// The most that any call which ran had.
    novelty: Option<Novelty>,
    started: u64,
    pub is_asking: bool,
}

impl ToolTurn {
    pub fn new(message: AssistantMessage, Reading { refused, context, .. }: Reading) -> Self {
        let calls = message.calls().cloned().collect();
        Self { message, calls, results: Vec::new(), refused, context, novelty: None, started: 0, is_asking: false }
    }

    fn current(&self) -> Option<&ToolCall> {
        self.calls.get(self.results.len())
    }
}

/// `tool_may` says it of a tool as a whole. A call's arguments may clear it, or with `dispatch` give files to others.
pub fn may_change_files(call: &ToolCall, tool_may: fn(&str) -> bool) -> bool {
    match call.name.as_str() {
        "dispatch" => call
            .arguments
            .get("tasks")
            .and_then(|tasks| tasks.as_array())
            .into_iter()
            .flatten()
            .any(|task| task.get("files").is_some()),
        "bash" => !call.text_argument("command").is_some_and(only_looks),
        name => tool_may(name),
    }
}

impl Agent {
    /// The stages that a call passes, in order: refusal, the baseline, the tool with its own guards, and a card if it failed.
    pub(super) fn next_call(&mut self, mut turn: ToolTurn) {
        while let Some(call) = turn.current().cloned() {
            if let Some((_, setback)) = turn.refused.iter().find(|(id, _)| *id == call.id).cloned() {
                self.announce(&call);
                let mut refusal = ToolOutput::error("This call could not be run.");
                if self.is_on(setback.mechanism()) {
                    let interventions = vec![setback.intervention()];
                    refusal = ToolOutput { interventions, ..ToolOutput::error(setback.correction()) };
                }
                self.add_result(&mut turn, refusal, None);
                continue;
            }
            if may_change_files(&call, self.setup.tool_may_change_files)
                && !std::mem::replace(&mut self.run.checking.has_baseline, true)
            {
                let request = self.inspection_request();
                return self.await_effect(Phase::Baseline(Box::new(turn)), |id| Effect::TakeBaseline(id, request));
            }
            self.announce(&call);
            turn.started = self.now;
            let used = turn.results.iter().map(|result| text_of(&result.content).len()).sum();
            let context = CallContext {
                output_bytes: self.result_bytes(used, turn.calls.len() - turn.results.len()),
                may_shrink: turn.context.may_shrink || phrases::asks_for_wholesale_change(&self.run.task),
                reply: (self.records.len() - turn.results.len()) as u64,
                ..turn.context.clone()
            };
            return self.await_effect(Phase::Tools(Box::new(turn)), |id| Effect::RunTool(id, call, context));
        }

        let novelty =
            turn.novelty.map(|novelty| if self.is_on(Mechanism::RepeatedCall) { novelty } else { Novelty::New });
        let reason_to_stop = match (novelty, turn.refused.first()) {
            (Some(novelty), _) => self.run.stalls.step(novelty),
            (None, Some((_, setback))) => self.run.stalls.setback(setback),
            (None, None) => None,
        };
        // A guided model's next step is already set out for it, and more words would only distract it.
        if novelty == Some(Novelty::Repeat) && reason_to_stop.is_none() && !self.setup.is_guided() {
            self.add_aside(
                Mechanism::RepeatedCall.fired("The model repeated a call with the same result, and was told so."),
                "repeat",
                REPEAT.into(),
            );
        }
        self.end_tool_turn(turn);
        self.after_turn(reason_to_stop);
    }

    pub(super) fn on_tool_progress(&mut self, turn: Box<ToolTurn>, output: String) {
        if let Some(ToolCall { id, name, arguments, .. }) = turn.current().cloned() {
            self.emit(Event::ToolExecutionUpdate {
                tool_call_id: id,
                tool_name: name,
                args: arguments,
                partial_result: ToolOutput::text(output),
            });
        }
        self.phase = Phase::Tools(turn);
    }

    pub(super) fn on_tool_end(&mut self, mut turn: ToolTurn, mut output: ToolOutput) {
        if let Some(call) = turn.current().cloned() {
            turn.novelty = turn.novelty.max(Some(self.run.stalls.call(&call, &output)));
            self.run.checking.wrote |= output.details["changed"] == true;
            // A guard's refusal already says how to go on.
            if output.is_error && output.interventions.iter().all(|fired| fired.name == Mechanism::EditHints) {
                self.add_card(&call.name, &mut output);
            }
        }
        let duration_ms = self.now.saturating_sub(turn.started);
        self.add_result(&mut turn, output, Some(duration_ms));
        self.next_call(turn);
    }

    pub(super) fn abort_tool_turn(&mut self, mut turn: ToolTurn) {
        let duration_ms = self.now.saturating_sub(turn.started);
        let text = if turn.is_asking { NOT_RUN } else { "Interrupted while it ran." };
        self.add_result(&mut turn, ToolOutput::error(text), Some(duration_ms));
        self.skip_remaining_calls(turn);
    }

    pub(super) fn skip_remaining_calls(&mut self, mut turn: ToolTurn) {
        while let Some(call) = turn.current().cloned() {
            self.announce(&call);
            self.add_result(&mut turn, ToolOutput::error(NOT_RUN), None);
        }
        self.end_tool_turn(turn);
    }

    fn announce(&mut self, call: &ToolCall) {
        self.emit(Event::ToolExecutionStart {
            tool_call_id: call.id.clone(),
            tool_name: call.name.clone(),
            args: call.arguments.clone(),
        });
    }

    /// Recorded at once, so that a crash in a later call does not lose it. Its message events wait, as pi's do.
    fn add_result(&mut self, turn: &mut ToolTurn, mut output: ToolOutput, duration_ms: Option<u64>) {
        let Some(ToolCall { id: tool_call_id, name: tool_name, .. }) = turn.current().cloned() else { return };
        let result = ToolResultMessage {
            tool_call_id: tool_call_id.clone(),
            tool_name: tool_name.clone(),
            content: output.content.clone(),
            details: output.details.clone(),
            is_error: output.is_error,
            duration_ms,
            timestamp: self.now,
        };
        std::mem::take(&mut output.interventions).into_iter().for_each(|fired| self.intervene(fired));
        self.record(Record::Message(Message::ToolResult(result.clone())));
        turn.results.push(result);
        self.emit(Event::ToolExecutionEnd {
            tool_call_id,
            tool_name,
            is_error: output.is_error,
            result: output,
            duration_ms,
        });
    }

    fn end_tool_turn(&mut self, turn: ToolTurn) {
        let tool_results: Vec<Message> = turn.results.into_iter().map(Message::ToolResult).collect();
        for message in &tool_results {
            self.emit(Event::MessageStart { message: message.clone() });
            self.emit(Event::MessageEnd { message: message.clone() });
        }
        self.run.messages.extend(tool_results.clone());
        self.emit(Event::TurnEnd { message: Message::Assistant(Box::new(turn.message)), tool_results });
    }
}

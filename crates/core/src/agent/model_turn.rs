//! The half of a turn in which the model is called and its reply is judged.

use tayra_protocol::{
    AssistantMessage, Block, Completion, CostSource, ErrorKind, Event, Finish, Fragment, Mechanism, Message,
    MessageUpdate, ModelError, Record, Request, StopReason, ThinkingLimit, ToolProtocol, Usage, text_of,
};

use super::{Agent, Effect, Ending, Impasse, Phase, ToolTurn};
use crate::{
    conversation::THINKING_CUT, looping::LoopWatch, phrases, recover::Sieve, reply::Reply, retry::retry_for,
    stall::Setback, text::TextReply,
};

/// Thinking is prose, whose tokens are longer than those of code.
const BYTES_PER_THOUGHT_TOKEN: u64 = 4;
const UNPARSED: &str = "Your tool call was malformed and the server could not read it, so nothing was run. Send it again, in exactly the required form.";

#[derive(Default)]
pub(super) struct ModelTurn {
    message: AssistantMessage,
    pub reply: Reply,
    pub sieve: Sieve,
    /// In the text protocol, what the model writes goes here first.
    pub text: Option<TextReply>,
    text_loop: LoopWatch,
    thinking_loop: LoopWatch,
    thinking_bytes: u64,
    max_thinking_bytes: Option<u64>,
}

impl Agent {
    pub(super) fn begin_reply(&mut self) -> ModelTurn {
        let model = &self.setup.model;
        let message = AssistantMessage {
            api: model.api.clone(),
            provider: model.provider.clone(),
            model: model.id.clone(),
            timestamp: self.now,
            thinking_level: Some(self.setup.thinking),
            ..AssistantMessage::default()
        };
        self.emit(Event::MessageStart { message: Message::Assistant(Box::new(message.clone())) });
        ModelTurn { message, ..ModelTurn::default() }
    }

    pub(super) fn call_model(&mut self, request: Request, text: Option<TextReply>) {
        let turn = self.begin_reply();
        if let Some(error) = self.setup.unavailable.clone() {
            self.end_with_error(turn, StopReason::Error, &error);
            return self.reroute(Impasse::Outage(error));
        }
        if let Some(reply) = text.as_ref().and_then(TextReply::settled).filter(|_| self.is_on(Mechanism::SettledStep)) {
            return self.take_settled_step(ModelTurn { text, ..turn }, reply);
        }
        let budget = request.thinking_budget * BYTES_PER_THOUGHT_TOKEN;
        let max_thinking_bytes = match self.setup.model.thinking_limit {
            _ if !self.is_on(Mechanism::ThinkingBudget) || budget == 0 => None,
            ThinkingLimit::Harness => Some(budget),
            ThinkingLimit::Server => Some(budget * 3 / 2),
            ThinkingLimit::Provider => None,
        };
        let turn = ModelTurn { text, max_thinking_bytes, ..turn };
        self.await_effect(Phase::Model(Box::new(turn)), |id| Effect::CallModel(id, request));
    }

    /// Asking would cost a request, and without a grammar the model might well answer otherwise.
    fn take_settled_step(&mut self, mut turn: ModelTurn, reply: String) {
        self.intervene(Mechanism::SettledStep.fired("tayra takes this step itself."));
        turn.sieve.pass(reply);
        let mut completion = Completion::default();
        completion.usage.cost.source = CostSource::Local;
        self.judge(turn, completion, None);
    }

    pub(super) fn on_fragment(&mut self, mut turn: Box<ModelTurn>, fragment: Fragment) {
        let mut repeats = None;
        let fragments = match fragment {
            Fragment::Progress(progress) => {
                self.emit(Event::Progress(progress));
                Vec::new()
            }
            Fragment::Text(delta) => {
                // A file's content may well repeat itself.
                let may_be_content = turn.sieve.is_holding() || turn.text.as_ref().is_some_and(TextReply::is_writing);
                repeats = turn.text_loop.push(&delta).filter(|_| !may_be_content);
                if self.recovers_calls() { turn.sieve.push(&delta) } else { vec![turn.sieve.pass(delta)] }
            }
            Fragment::CallStart { .. } if !turn.reply.has_calls() && turn.text.is_none() => {
                let prose = self.recover(&turn.sieve.finish().0).prose;
                self.emit_updates(turn.reply.set_text(&prose), &Usage::default());
                vec![fragment]
            }
            fragment => vec![fragment],
        };
        let mut repeated_thought = None;
        for fragment in fragments {
            let shown = match (fragment, &mut turn.text) {
                (Fragment::Text(_), _) if turn.reply.has_calls() => None,
                (Fragment::Text(delta), Some(text)) => text.push(&delta).map(Fragment::Text),
                (Fragment::Thinking(delta), _) => {
                    turn.thinking_bytes += delta.len() as u64;
                    repeated_thought = turn.thinking_loop.push(&delta).or(repeated_thought);
                    Some(Fragment::Thinking(delta))
                }
                (fragment, _) => Some(fragment),
            };
            self.show(&mut turn, shown, &Usage::default());
        }

        let is_over_budget =
            turn.max_thinking_bytes.is_some_and(|most| turn.thinking_bytes > most) && !turn.reply.has_calls();
        match (
            repeated_thought.or(repeats).filter(|_| self.is_on(Mechanism::LoopingText)),
            turn.reply.last_thought_mut(),
        ) {
            (Some(bytes), Some(thought)) if repeated_thought.is_some() => {
                thought.truncate(thought.floor_char_boundary(thought.len().saturating_sub(bytes)));
                self.run.has_overthought = true;
                self.cut_short(*turn, Setback::Looping);
            }
            (Some(bytes), _) => {
                turn.sieve.drop_last(bytes);
                self.cut_short(*turn, Setback::Looping);
            }
            _ if is_over_budget => self.cut_short(*turn, Setback::Overthinking),
            _ => self.phase = Phase::Model(turn),
        }
    }

    /// Ends a reply that is still streaming. The next effect cancels it.
    fn cut_short(&mut self, turn: ModelTurn, setback: Setback) {
        self.judge(turn, Completion { finish: Finish::Length, ..Completion::default() }, Some(setback));
    }

    pub(super) fn on_completion(&mut self, turn: ModelTurn, completion: Completion) {
        let is_empty = turn.thinking_bytes == 0 && !turn.reply.has_calls() && turn.sieve.finish().0.trim().is_empty();
        let was_empty = matches!(self.records.last(), Some(Record::Note(note)) if note == Setback::Empty.correction());
        if is_empty && self.may_retry_silent_overflow(&completion, was_empty) {
            let error = ModelError::new(ErrorKind::ContextOverflow, "The server sent nothing back.");
            self.end_with_error(turn, StopReason::Length, &error);
            return self.next_turn();
        }
        self.note_usage(&completion.usage);
        self.run.spent.dollars += completion.usage.cost.total;
        self.run.spent.is_unpriced |= completion.usage.cost.source == CostSource::Unknown;
        self.judge(turn, completion, None);
    }

    /// `known` is what is already known to be wrong with the reply.
    fn judge(&mut self, mut turn: ModelTurn, completion: Completion, known: Option<Setback>) {
        let cut_off = completion.finish != Finish::Complete;
        let reading = self.read_reply(&mut turn, cut_off, &completion.usage);
        let (has_calls, has_only_thought) =
            (turn.reply.has_calls(), turn.thinking_bytes > 0 && turn.sieve.finish().0.trim().is_empty());
        let (content, updates) = turn.reply.finish();
        self.emit_updates(updates, &completion.usage);
        let answer = text_of(&content);
        let thought_to_the_end = completion.finish == Finish::Length
            && has_only_thought
            && !has_calls
            && self.is_on(Mechanism::ThinkingBudget);
        let setback = match (known, completion.finish) {
            (Some(known), _) => Some(known),
            (None, Finish::Length) => Some(if thought_to_the_end { Setback::Overthinking } else { Setback::CutOff }),
            (None, _) => reading.setback.clone().or_else(|| self.fault_in_answer(&answer)),
        };
        self.run.has_overthought |= setback == Some(Setback::Overthinking);

        let message = self.end_reply(AssistantMessage {
            content,
            stop_reason: match (cut_off, has_calls) {
                (true, _) => StopReason::Length,
                (false, true) => StopReason::ToolUse,
                (false, false) => StopReason::Stop,
            },
            response_id: completion.response_id,
            raw_stop_reason: thought_to_the_end.then(|| THINKING_CUT.into()).or(completion.raw_finish),
            response_model: completion.response_model.filter(|served| *served != turn.message.model),
            usage: completion.usage,
            ..turn.message
        });
        self.run.spent.steps += 1;
        if let attempt @ 1.. = std::mem::take(&mut self.run.retries) {
            self.emit(Event::AutoRetryEnd { success: true, attempt, final_error: None });
        }
        if has_calls {
            return self.next_call(ToolTurn::new(message, reading));
        }
        self.emit(Event::TurnEnd { message: Message::Assistant(Box::new(message)), tool_results: Vec::new() });
        match (completion.finish, setback) {
            (Finish::Filtered, _) => {
                self.conclude(Ending::Stopped("the provider's content filter ended the reply".into()))
            }
            (_, Some(setback)) => self.correct(&setback),
            (_, None) => self.conclude(Ending::Claimed { doubt: reading.shortfall }),
        }
    }

    fn fault_in_answer(&self, answer: &str) -> Option<Setback> {
        let task = &self.run.task;
        let may_act = self.is_on(Mechanism::AnnouncedStep)
            && !self.setup.tools.is_empty()
            && !self.setup.is_guided()
            && !phrases::wants_words(task);
        // After some work, or in answer to a question, asking what to do next is only an offer.
        let has_acted = self.run.checking.has_baseline || crate::guide::is_question(task);
        match answer.trim_matches(|c: char| c.is_whitespace() || c == '.' || c == '…') {
            "" => Some(Setback::Empty),
            _ if may_act && phrases::announces_a_step(answer, has_acted) => Some(Setback::AnnouncedStep),
            _ if may_act && !has_acted && phrases::asks_leave(answer) => Some(Setback::AskedLeave),
            _ => None,
        }
    }

    fn correct(&mut self, setback: &Setback) {
        let is_off = !self.is_on(setback.mechanism());
        let reason_to_stop = self.run.stalls.setback(setback).or(is_off.then(|| setback.reason_to_stop().into()));
        if reason_to_stop.is_none() {
            self.intervene(setback.intervention());
            self.record(Record::Note(setback.correction().into()));
        }
        self.after_turn(reason_to_stop);
    }

    /// Evaluators take `error` for a crash and skip grading, and a full window is only work left undone.
    pub(super) fn give_up_on_overflow(&mut self, turn: ModelTurn, error: &ModelError) {
        self.end_with_error(turn, StopReason::Length, error);
        self.conclude(Ending::Stopped(error.message.clone()));
    }

    pub(super) fn on_error(&mut self, mut turn: ModelTurn, error: &ModelError) {
        let is_overflow = error.kind == ErrorKind::ContextOverflow
            || error.kind == ErrorKind::SharedContextFull && self.run.retries > 0;
        if is_overflow && !self.may_retry_overflow(error) {
            return self.give_up_on_overflow(turn, error);
        }
        if is_overflow {
            self.end_with_error(turn, StopReason::Length, error);
            return self.next_turn();
        }
        if error.kind == ErrorKind::UnparsedCall {
            // Some servers quote what they could not parse, and it may be a call that can be recovered.
            let quoted = error
                .unparsed
                .as_deref()
                .filter(|text| !turn.reply.has_calls() && !self.recover(text).calls.is_empty());
            let known = quoted.is_none().then(|| Setback::Malformed(UNPARSED.into()));
            let finish = if turn.reply.has_calls() { Finish::Length } else { Finish::Complete };
            turn.sieve = Sieve::default();
            turn.sieve.pass(quoted.unwrap_or("").into());
            return self.judge(turn, Completion { finish, ..Completion::default() }, known);
        }
        self.end_with_error(turn, StopReason::Error, error);
        let may_switch = self.setup.may_switch_protocol && self.is_on(Mechanism::TextProtocol);
        if error.kind == ErrorKind::NoToolSupport
            && may_switch
            && self.setup.model.tool_protocol == ToolProtocol::Native
        {
            return self.switch_to_text_protocol();
        }
        let attempt = self.run.retries + 1;
        let Some(retry) = retry_for(error, attempt, self.setup.max_retries) else {
            return self.reroute(Impasse::Outage(error.clone()));
        };
        self.run.retries = attempt;
        self.end_agent(true);
        let (max_attempts, delay_ms) = (retry.max_attempts, retry.delay_ms);
        self.emit(Event::AutoRetryStart { attempt, max_attempts, delay_ms, error_message: error.message.clone() });
        self.records.pop();
        self.effects.push(Effect::Retract);
        self.await_effect(Phase::WaitingToRetry, |id| Effect::Sleep(id, delay_ms));
    }

    pub(super) fn abort_model_turn(&mut self, turn: ModelTurn) {
        self.end_early(turn.message, turn.reply.abandon(), StopReason::Aborted);
    }

    fn end_with_error(&mut self, turn: ModelTurn, stop_reason: StopReason, error: &ModelError) {
        let message = AssistantMessage { error_message: Some(error.message.clone()), ..turn.message };
        self.end_early(message, turn.reply.abandon(), stop_reason);
    }

    fn end_early(&mut self, message: AssistantMessage, content: Vec<Block>, stop_reason: StopReason) {
        let message = self.end_reply(AssistantMessage { content, stop_reason, ..message });
        self.emit(Event::TurnEnd { message: Message::Assistant(Box::new(message)), tool_results: Vec::new() });
    }

    fn end_reply(&mut self, mut message: AssistantMessage) -> AssistantMessage {
        message.duration_ms = Some(self.now.saturating_sub(message.timestamp));
        self.end_message(Message::Assistant(Box::new(message.clone())));
        message
    }

    pub(super) fn show(&mut self, turn: &mut ModelTurn, fragments: impl IntoIterator<Item = Fragment>, usage: &Usage) {
        fragments.into_iter().for_each(|fragment| self.emit_updates(turn.reply.push(fragment), usage));
    }

    pub(super) fn emit_updates(&mut self, updates: Vec<MessageUpdate>, usage: &Usage) {
        for update in updates {
            self.emit(Event::MessageUpdate { usage: usage.clone(), assistant_message_event: update });
        }
    }
}

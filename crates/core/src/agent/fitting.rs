//! Makes the prompt fit before every request. Each cut empties the server's cache, so they are rare and large:
//! first old tool output goes, then old messages give way to a summary.

use tayra_protocol::{
    BYTES_PER_TOKEN, Block, Compaction, CompactionReason, CompactionResult, Completion, ErrorKind, Event, Fragment,
    Mechanism, Message, ModelError, Outcome, Record, Request, ThinkingLevel, ToolProtocol, Usage, shortened,
};

use super::{Agent, Effect, Phase};
use crate::{
    budget::MIN_REPLY_TOKENS,
    context::{estimate, summary},
    conversation::{self, Kind},
    recover, system_prompt,
    text::{self, TextReply},
};

const MIN_RESULT_BYTES: usize = 400;

#[derive(Default)]
pub(super) struct Fitting {
    /// How far the server's counts run above the guesses, or below them.
    excess: f64,
    /// The size of a request with all history gone.
    floor: Option<u64>,
    /// The last request: its guessed size, and its estimated one.
    sent: (u64, u64),
}

impl Fitting {
    pub fn sent_tokens(&self) -> u64 {
        self.sent.1
    }

    /// `counted` is the server's count for the last request. One under half the guess leaves something out.
    pub fn calibrate(&mut self, counted: u64) {
        let ratio = counted as f64 / self.sent.0.max(1) as f64;
        self.excess = if ratio < 0.5 { 0.0 } else { (ratio - 1.0).clamp(-0.25, 1.0) };
    }
}

pub(super) struct Summarising {
    first_kept: usize,
    tokens_before: u64,
    text: String,
}

impl Agent {
    /// The request that `records` give, without its limits.
    pub(super) fn request(&self, records: &[Record]) -> (Request, Option<TextReply>) {
        let setup = &self.setup;
        let thinking = if self.run.has_overthought { ThinkingLevel::Off } else { setup.thinking };
        let request = Request { system: system_prompt::text(setup), thinking, ..Request::default() };
        if setup.model.tool_protocol == ToolProtocol::Native || setup.tools.is_empty() {
            let messages = conversation::native(records, setup.model.images);
            return (Request { messages, tools: setup.tools.clone(), ..request }, None);
        }
        let asked = text::ask(records, setup, thinking);
        (Request { messages: asked.messages, grammar: asked.grammar, ..request }, Some(asked.reply))
    }

    pub(super) fn estimate(&self, records: &[Record], request: &Request) -> u64 {
        estimate::tokens(records, request, 1.0 + self.run.fitting.excess)
    }

    /// The size that the next request would have with `record` added to the log.
    fn size_with(&mut self, record: Record) -> u64 {
        self.records.push(record);
        let tokens = self.estimate(&self.records, &self.request(&self.records).0);
        self.records.pop();
        tokens
    }

    fn compaction(&self, first_kept: usize, notes: String, tokens_before: u64) -> Compaction {
        Compaction {
            tokens_before,
            ..summary::compaction(&self.records, first_kept, notes, self.setup.budget.window / 8)
        }
    }

    pub(super) fn size_keeping(&mut self, first_kept: usize) -> u64 {
        self.size_with(Record::Compaction(self.compaction(first_kept, String::new(), 0)))
    }

    pub(super) fn floor(&mut self) -> u64 {
        let floor = self.run.fitting.floor.unwrap_or_else(|| self.size_keeping(self.records.len()));
        *self.run.fitting.floor.insert(floor)
    }

    /// What a prompt may hold beyond the parts that can never go.
    fn room(&mut self) -> u64 {
        self.setup.budget.prompt_limit().saturating_sub(self.floor())
    }

    /// The results of one step must fit together, even beside a long prompt. `used` is what its earlier calls took.
    pub(super) fn result_bytes(&mut self, used: usize, calls_left: usize) -> usize {
        let for_step = (self.room() * BYTES_PER_TOKEN * 11 / 20) as usize;
        let left = for_step.saturating_sub(used + MIN_RESULT_BYTES * calls_left.saturating_sub(1));
        left.min(self.setup.budget.tool_output_bytes()).max(MIN_RESULT_BYTES)
    }

    /// Refuses a prompt before it enters the log, where it would break every later request too.
    pub fn check_prompt(&mut self, prompt: &[Block]) -> Result<(), String> {
        self.records.push(Record::Message(Message::user(prompt.into(), 0)));
        let tokens = self.size_keeping(self.records.len());
        self.records.pop();
        if self.may_fit(tokens) {
            return Ok(());
        }
        let fresh_start = if self.records.is_empty() { "" } else { ", start a new session" };
        Err(format!(
            "The prompt is too large: with what must go with it, it takes about {tokens} tokens, and the context window of {} must \
             leave {MIN_REPLY_TOKENS} for the reply; name a file and let the model read parts of it{fresh_start}, or use a larger window.",
            self.setup.budget.window
        ))
    }

    /// Estimates run high for prose, so a near thing is left for the server to judge.
    fn may_fit(&self, tokens: u64) -> bool {
        tokens - tokens / 5 + MIN_REPLY_TOKENS <= self.setup.budget.window
    }

    pub(super) fn fit_and_call(&mut self) {
        let (request, text) = self.request(&self.records);
        let tokens = self.estimate(&self.records, &request);
        let is_forced = std::mem::take(&mut self.run.overflows.forces_a_cut);
        if tokens <= self.setup.budget.prompt_limit() && !is_forced || self.setup.unavailable.is_some() {
            return self.send(request, text, tokens);
        }
        self.run.fitting.floor = None;
        let (floor, limit) = (self.floor(), self.setup.budget.prompt_limit().min(tokens));
        let room = limit.saturating_sub(floor);
        let steps = conversation::steps(&self.records);
        let live = conversation::live(&steps).iter().filter(|step| !matches!(step.kind, Kind::Summary(_)));
        let latest: Vec<usize> = live.rev().take(4).map(|step| step.at).collect();
        let margin = self.setup.budget.window / 16;
        // The last few steps stay if they are small, and the very last if it fits at all.
        let sizes: Vec<u64> = latest.iter().map(|&at| self.size_keeping(at)).collect();
        let small = latest.iter().zip(&sizes).rev().find(|(_, size)| **size <= floor + room / 5);
        let last = latest.first().zip(sizes.first()).filter(|(_, size)| {
            **size <= limit.max(self.setup.budget.window.saturating_sub(MIN_REPLY_TOKENS + margin))
                && !(is_forced && **size + room / 10 >= tokens)
        });
        let (first_kept, kept_size) = small.or(last).map_or((self.records.len(), floor), |(at, size)| (*at, *size));

        let pruned = Record::Pruned { kept: self.records.len() - first_kept.min(latest.first().copied().unwrap_or(0)) };
        let after_pruning = self.size_with(pruned.clone());
        let may_compact = self.is_on(Mechanism::Compaction) && kept_size + room / 10 < tokens;
        let is_enough = after_pruning <= limit - room * 3 / 10 || !may_compact && after_pruning + room / 10 < tokens;
        if self.is_on(Mechanism::Prune) && is_enough {
            self.intervene(
                Mechanism::Prune
                    .fired(format!("Dropped old tool output: about {tokens} tokens are now {after_pruning}.")),
            );
            self.record_cut(pruned);
        } else if may_compact {
            return self.begin_compaction(first_kept, tokens, latest.first().copied());
        }
        self.call_as_it_is();
    }

    fn record_cut(&mut self, cut: Record) {
        self.record(cut);
        self.run.stalls.compactions += 1;
        self.run.overflows.counted = None;
    }

    fn call_as_it_is(&mut self) {
        let (request, text) = self.request(&self.records);
        let tokens = self.estimate(&self.records, &request);
        if self.may_fit(tokens) {
            return self.send(request, text, tokens);
        }
        let window = self.setup.budget.window;
        let message = format!(
            "The conversation (about {tokens} tokens) does not fit the context window of {window}; start a new session, or use a larger window."
        );
        let error = self.run.overflows.last.take().unwrap_or(ModelError::new(ErrorKind::ContextOverflow, message));
        let turn = self.begin_reply();
        self.give_up_on_overflow(turn, &error);
    }

    fn send(&mut self, mut request: Request, text: Option<TextReply>, tokens: u64) {
        request.max_tokens = self.setup.budget.reply_tokens(tokens);
        request.thinking_budget =
            self.setup.budget.thinking_tokens.min(request.max_tokens - (request.max_tokens / 4).min(1024));
        if let Some(most) = text.as_ref().and_then(TextReply::most_tokens).filter(|_| request.thinking_budget == 0) {
            request.max_tokens = request.max_tokens.min(most);
        }
        self.run.fitting.sent = (estimate::guessed(&request), tokens);
        self.call_model(request, text);
    }

    fn compaction_reason(&self) -> CompactionReason {
        match self.run.overflows.in_a_row {
            _ if self.run.only_compacts => CompactionReason::Manual,
            0 => CompactionReason::Threshold,
            _ => CompactionReason::Overflow,
        }
    }

    /// The request for a summary extends the last one, so the server has it cached and it is known to fit.
    pub(super) fn begin_compaction(&mut self, first_kept: usize, tokens_before: u64, last_step: Option<usize>) {
        self.emit(Event::CompactionStart { reason: self.compaction_reason() });
        let summarising = Summarising { first_kept, tokens_before, text: String::new() };
        let (max_tokens, notes_tokens) = (self.setup.budget.summary_tokens(), self.notes_tokens(first_kept));
        let mut records = self.records[..last_step.unwrap_or(0)].to_vec();
        let asked = summary::REQUEST.replace("WORDS", &(notes_tokens / 2).to_string());
        records.push(Record::Note(format!("{asked}\n{}", self.run.summary_wish).trim_end().into()));
        let request = Request { max_tokens, thinking: ThinkingLevel::Off, grammar: None, ..self.request(&records).0 };
        let fits = self.estimate(&records, &request) + max_tokens + 64 <= self.setup.budget.window;
        let is_worth_it = notes_tokens >= 100 && first_kept < self.records.len() && !self.setup.is_guided();
        if self.is_on(Mechanism::Summary) && fits && is_worth_it && self.run.overflows.in_a_row == 0 {
            self.await_effect(Phase::Summarising(Box::new(summarising)), |id| Effect::CallModel(id, request));
        } else {
            self.compact(summarising, Usage::default());
        }
    }

    fn notes_tokens(&mut self, first_kept: usize) -> u64 {
        let free = self.setup.budget.prompt_limit().saturating_sub(self.size_keeping(first_kept));
        ((free / 3) as f64 / (1.0 + self.run.fitting.excess)).min(self.setup.budget.summary_tokens() as f64) as u64
    }

    pub(super) fn on_summary_fragment(&mut self, mut summarising: Box<Summarising>, fragment: Fragment) {
        match fragment {
            Fragment::Text(delta) => summarising.text.push_str(&delta),
            Fragment::Progress(progress) => self.emit(Event::Progress(progress)),
            // Words before a call are an introduction to it, and no summary.
            Fragment::CallStart { .. } => {
                return self.compact(Summarising { text: String::new(), ..*summarising }, Usage::default());
            }
            _ => {}
        }
        self.phase = Phase::Summarising(summarising);
    }

    pub(super) fn on_summary_end(&mut self, summarising: Summarising, result: Result<Completion, ModelError>) {
        let read = recover::in_text(&summarising.text, &self.setup.tools);
        let is_summary = result.is_ok() && read.calls.is_empty() && read.problem.is_none();
        let text = text::answer_in(&read.prose, &self.setup).filter(|_| is_summary).unwrap_or_default();
        let usage = result.map(|completion| completion.usage).unwrap_or_default();
        self.run.spent.dollars += usage.cost.total;
        self.compact(Summarising { text, ..summarising }, usage);
    }

    fn compact(&mut self, Summarising { first_kept, tokens_before, text }: Summarising, usage: Usage) {
        let max_tokens = self.notes_tokens(first_kept);
        let (mechanism, notes, how) = match text.trim() {
            "" => {
                (Mechanism::Compaction, summary::digest(&self.records, first_kept, max_tokens), "a list of the steps")
            }
            text => (Mechanism::Summary, shortened(text, max_tokens), "the model's summary"),
        };
        let compaction = self.compaction(first_kept, notes, tokens_before);
        let (summary, estimated_tokens_after) =
            (compaction.summary.clone(), self.size_with(Record::Compaction(compaction.clone())));
        self.record_cut(Record::Compaction(compaction));
        self.intervene(mechanism.fired(format!(
            "Replaced old messages with {how}: about {tokens_before} tokens are now {estimated_tokens_after}."
        )));
        let result =
            CompactionResult { summary, first_kept_entry_id: None, tokens_before, estimated_tokens_after, usage };
        let reason = self.compaction_reason();
        self.emit(Event::CompactionEnd {
            reason,
            aborted: false,
            will_retry: reason == CompactionReason::Overflow,
            result: Some(result),
        });
        if self.run.only_compacts {
            self.awaited.0 += 1;
            return self.effects.push(Effect::Finish(Outcome::Done));
        }
        self.call_as_it_is();
    }

    pub(super) fn abort_summary(&mut self) {
        self.emit(Event::CompactionEnd {
            reason: self.compaction_reason(),
            aborted: true,
            will_retry: false,
            result: None,
        });
    }
}

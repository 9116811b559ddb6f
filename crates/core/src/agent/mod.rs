//! The loop, as a state machine: one input goes in, and the effects to carry out come back.
//!
//! A run is a series of turns. Each is a briefing if one is due, making the prompt fit (`fitting`), a model call
//! (`model_turn`), finding what the reply meant (`reading`), and then its calls in order (`tool_turn`). A reply with no
//! call leads to the check (`ending`), and that perhaps to a judge (`judging`), a stronger model (`rerouting`) or a fresh
//! start (`attempts`). One effect is outstanding at a time.

mod advising;
mod asked;
mod attempts;
mod ending;
mod fitting;
mod interface;
mod judging;
mod model_turn;
mod overflow;
mod reading;
mod rerouting;
mod steering;
mod tool_turn;

use std::collections::BTreeMap;

use tayra_protocol::{
    Aside, Block, CheckReport, Command, Event, Intervention, Mechanism, Message, Outcome, Record, ToolProtocol, text_of,
};

pub use self::{
    asked::WindowUse,
    interface::{BriefingRequest, Effect, EffectId, Input, Setup},
    tool_turn::may_change_files,
};
use self::{
    attempts::{Attempts, Sequel},
    ending::{Checking, Ending},
    fitting::{Fitting, Summarising},
    model_turn::ModelTurn,
    overflow::Overflows,
    rerouting::Impasse,
    steering::Steering,
    tool_turn::ToolTurn,
};
use crate::{guide, limits::Spent, stall::Stalls, system_prompt};

pub struct Agent {
    setup: Setup,
    records: Vec<Record>,
    phase: Phase,
    run: Run,
    /// The outstanding effect. An input for any other is late, and is dropped.
    awaited: EffectId,
    now: u64,
    effects: Vec<Effect>,
}

#[derive(Default)]
enum Phase {
    #[default]
    Idle,
    Briefing,
    Summarising(Box<Summarising>),
    Model(Box<ModelTurn>),
    Baseline(Box<ToolTurn>),
    AwaitingJobs(Ending),
    Checking(Ending),
    Judging(Option<CheckReport>),
    Rerouting(Impasse),
    EndingAttempt(Box<Sequel>),
    Tools(Box<ToolTurn>),
    WaitingToRetry,
}

#[derive(Default)]
struct Run {
    task: String,
    /// Those since the last `agent_start`.
    messages: Vec<Message>,
    started: u64,
    spent: Spent,
    was_warned: bool,
    /// Thinking ran over its budget, so it is off until the next prompt.
    has_overthought: bool,
    fitting: Fitting,
    overflows: Overflows,
    checking: Checking,
    interventions: BTreeMap<Mechanism, u32>,
    retries: u32,
    rejections: u32,
    stalls: Stalls,
    attempts: Attempts,
    steering: Steering,
    /// The user asked only for a compaction, so the model is not called after it.
    only_compacts: bool,
    /// What the user wants of that summary.
    summary_wish: String,
}

impl Agent {
    /// `history` is what the session's log already holds.
    pub fn new(setup: Setup, history: Vec<Record>) -> Self {
        Self {
            setup,
            records: history,
            phase: Phase::Idle,
            run: Run::default(),
            awaited: EffectId(0),
            now: 0,
            effects: Vec::new(),
        }
    }

    pub fn records(&self) -> &[Record] {
        &self.records
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Only between runs.
    pub fn set_setup(&mut self, setup: Setup) {
        (self.setup, self.run) = (setup, Run::default());
    }

    /// Takes in a record that was added to the log between runs.
    pub fn remember(&mut self, record: Record) {
        self.records.push(record);
    }

    /// `now` is in Unix milliseconds. Effects must be carried out in order.
    pub fn step(&mut self, now: u64, input: Input) -> Vec<Effect> {
        self.now = now;
        let is_late = input.effect().is_some_and(|id| id != self.awaited);
        match (input, std::mem::take(&mut self.phase)) {
            (_, phase) if is_late => self.phase = phase,
            (Input::Command(Command::Prompt(content)), Phase::Idle) => self.start(content),
            (Input::Command(Command::Compact(wish)), Phase::Idle) => self.compact_now(wish),
            (Input::Command(Command::Check), Phase::Idle) => self.check_now(),
            (Input::Command(Command::Steer(content)), Phase::AwaitingJobs(_)) => {
                self.run.steering.waiting.push(content);
                self.after_turn(None);
            }
            (Input::Command(Command::Steer(content)), phase) => {
                self.run.steering.waiting.push(content);
                self.phase = phase;
            }
            (Input::Command(Command::ClearSteering), phase) => {
                self.run.steering.waiting.clear();
                self.phase = phase;
            }
            (Input::Command(Command::Abort), phase) => self.abort(phase, Outcome::Interrupted),
            (Input::Deadline, phase) => {
                let seconds = self.setup.limits.seconds.unwrap_or(0);
                self.abort(phase, Outcome::Unfinished(format!("the limit of {seconds} s was reached")));
            }
            (Input::Briefed(_, briefing), Phase::Briefing) => {
                if briefing != Default::default() {
                    self.record(Record::Briefing(briefing));
                }
                self.fit_and_call();
            }
            (Input::Fragment(_, fragment), Phase::Summarising(summary)) => self.on_summary_fragment(summary, fragment),
            (Input::ModelEnded(_, result), Phase::Summarising(summary)) => self.on_summary_end(*summary, result),
            (Input::BaselineTaken(_), Phase::Baseline(turn)) => self.next_call(*turn),
            (Input::Inspected(_, inspection), Phase::Checking(ending)) => self.on_inspection(ending, inspection),
            (Input::Judged(_, review), Phase::Judging(report)) => self.on_review(review, report),
            (Input::Rerouted(_, setup), Phase::Rerouting(impasse)) => self.on_rerouted(impasse, setup),
            (Input::JobNews(_, news), Phase::AwaitingJobs(ending)) => self.on_job_news(ending, news),
            (Input::AttemptEnded(_, restored), Phase::EndingAttempt(sequel)) => {
                self.on_attempt_ended(*sequel, restored)
            }
            (Input::Fragment(_, fragment), Phase::Model(turn)) => self.on_fragment(turn, fragment),
            (Input::ModelEnded(_, Ok(completion)), Phase::Model(turn)) => self.on_completion(*turn, completion),
            (Input::ModelEnded(_, Err(error)), Phase::Model(turn)) => self.on_error(*turn, &error),
            (Input::ToolProgress(_, output), Phase::Tools(turn)) => self.on_tool_progress(turn, output),
            (Input::Asking(is_asking), Phase::Tools(mut turn)) => {
                turn.is_asking = is_asking;
                self.phase = Phase::Tools(turn);
            }
            (Input::ToolEnded(_, output), Phase::Tools(turn)) => self.on_tool_end(*turn, output),
            (Input::Woke(_), Phase::WaitingToRetry) => {
                self.emit(Event::AgentStart);
                self.next_turn();
            }
            (_, phase) => self.phase = phase,
        }
        std::mem::take(&mut self.effects)
    }

    fn start(&mut self, content: Vec<Block>) {
        self.run = Run { task: text_of(&content), started: self.now, ..Run::default() };
        self.run.checking = Checking::new(&self.run.task, &self.records);
        self.run.checking.has_baseline = std::mem::take(&mut self.setup.has_baseline);
        self.effects.extend(self.setup.limits.seconds.map(Effect::SetDeadline));
        self.record_model();
        self.emit(Event::AgentStart);
        self.emit(Event::TurnStart);
        self.update_system_prompt();
        self.add_message(Message::user(content, self.now));
        self.add_sheets();
        self.run.attempts = Attempts::new(self.records.len(), self.run.task.clone());
        self.brief(true);
    }

    fn record_model(&mut self) {
        let (model, thinking) = (&self.setup.model, self.setup.thinking);
        for current in [
            Record::ModelChange { provider: model.provider.clone(), id: model.id.clone() },
            Record::ThinkingChange(thinking),
        ] {
            let same_kind = |record: &&Record| std::mem::discriminant(*record) == std::mem::discriminant(&current);
            if self.records.iter().rfind(same_kind) != Some(&current) {
                self.record(current);
            }
        }
    }

    fn update_system_prompt(&mut self) {
        if let Some(change) = system_prompt::change(&self.setup, &self.records, self.now) {
            self.add_message(Message::System(change));
        }
    }

    fn next_turn(&mut self) {
        self.emit(Event::TurnStart);
        self.deliver_steering();
        self.brief(false);
    }

    fn brief(&mut self, new_prompt: bool) {
        let briefed = |has: fn(&tayra_protocol::Briefing) -> bool| {
            self.records.iter().any(|record| matches!(record, Record::Briefing(briefing) if has(briefing)))
        };
        let wants_instructions =
            new_prompt && self.setup.context_files && !briefed(|briefing| briefing.instructions.is_some());
        let request = BriefingRequest {
            surroundings: new_prompt && !briefed(|briefing| briefing.surroundings.is_some()),
            instruction_bytes: wants_instructions.then(|| self.setup.budget.instruction_bytes()),
            survey: self
                .setup
                .is_guided()
                .then(|| guide::survey_due(&self.records, &self.run.task, self.run.attempts.number, &self.setup))
                .flatten(),
        };
        if request == BriefingRequest::default() {
            return self.fit_and_call();
        }
        self.await_effect(Phase::Briefing, |id| Effect::Brief(id, request));
    }

    /// Goes on to another turn, unless there is a reason to stop.
    fn after_turn(&mut self, reason_to_stop: Option<String>) {
        // The user's word may be just what a stalled model needs.
        let reason_to_stop = reason_to_stop.filter(|_| self.run.steering.waiting.is_empty());
        if let Some(reason) = reason_to_stop.or_else(|| self.limit_reached()) {
            return self.conclude(Ending::Stopped(reason));
        }
        self.run.spent.seconds = self.now.saturating_sub(self.run.started) as f64 / 1000.0;
        if self.has_a_fresh_try_left()
            && let Some(reason) = guide::ledger(&self.records, &self.setup)
                .filter(|ledger| ledger.is_at_a_dead_end)
                .and_then(|ledger| ledger.shortfall())
        {
            return self.end_or_try_again(Outcome::Unfinished(reason), None);
        }
        if let Some(warning) =
            self.setup.limits.warning(&self.run.spent).filter(|_| !self.run.was_warned && !self.setup.is_guided())
        {
            self.run.was_warned = true;
            self.add_aside(Mechanism::LimitWarning.fired(&warning), "limit", warning);
        }
        self.next_turn();
    }

    fn limit_reached(&self) -> Option<String> {
        let earlier_steps = self.run.attempts.earlier_steps.max(self.run.steering.earlier_steps);
        let guided = self.setup.is_guided().then_some(earlier_steps + guide::MAX_STEPS);
        let steps = self.setup.limits.steps.or(guided);
        crate::Limits { steps, ..self.setup.limits }.reached(&self.run.spent)
    }

    /// For a server that shows only by refusing a request that it cannot make native calls.
    fn switch_to_text_protocol(&mut self) {
        self.setup.model.tool_protocol = ToolProtocol::Text;
        self.intervene(
            Mechanism::TextProtocol.fired("The server refuses native tool calls, so they will be made in plain text."),
        );
        self.emit(Event::TurnStart);
        self.update_system_prompt();
        self.brief(false);
    }

    fn abort(&mut self, phase: Phase, outcome: Outcome) {
        self.awaited.0 += 1;
        match phase {
            Phase::Idle => return,
            Phase::AwaitingJobs(_)
            | Phase::Checking(_)
            | Phase::Judging(_)
            | Phase::Rerouting(_)
            | Phase::EndingAttempt(_) => {}
            Phase::WaitingToRetry => {
                self.emit(Event::AgentStart);
                self.emit(Event::TurnStart);
                self.abort_before_reply();
            }
            Phase::Briefing => self.abort_before_reply(),
            Phase::Summarising(_) if self.run.only_compacts => {
                self.abort_summary();
                return self.effects.push(Effect::Finish(outcome));
            }
            Phase::Summarising(_) => {
                self.abort_summary();
                self.abort_before_reply();
            }
            Phase::Model(turn) => self.abort_model_turn(*turn),
            Phase::Baseline(turn) => self.skip_remaining_calls(*turn),
            Phase::Tools(turn) => self.abort_tool_turn(*turn),
        }
        self.finish_unchecked(outcome);
    }

    fn abort_before_reply(&mut self) {
        let turn = self.begin_reply();
        self.abort_model_turn(turn);
    }

    fn end_agent(&mut self, will_retry: bool) {
        let messages = std::mem::take(&mut self.run.messages);
        self.emit(Event::AgentEnd { messages, will_retry });
    }

    fn await_effect(&mut self, phase: Phase, effect: impl FnOnce(EffectId) -> Effect) {
        self.awaited.0 += 1;
        self.effects.push(effect(self.awaited));
        self.phase = phase;
    }

    fn add_message(&mut self, message: Message) {
        self.emit(Event::MessageStart { message: message.clone() });
        self.end_message(message);
    }

    fn end_message(&mut self, message: Message) {
        self.record(Record::Message(message.clone()));
        self.run.messages.push(message.clone());
        self.emit(Event::MessageEnd { message });
    }

    fn record(&mut self, record: Record) {
        self.records.push(record.clone());
        self.effects.push(Effect::Record(record));
    }

    fn is_on(&self, mechanism: Mechanism) -> bool {
        self.setup.mechanisms.has(mechanism)
    }

    fn intervene(&mut self, intervention: Intervention) {
        *self.run.interventions.entry(intervention.name).or_default() += 1;
        let message = intervention.message.lines().next().unwrap_or("").into();
        self.emit(Event::Intervention(Intervention { message, ..intervention }));
    }

    /// Does nothing if the mechanism is off.
    fn add_aside(&mut self, intervention: Intervention, name: &str, text: String) {
        if self.is_on(intervention.name) {
            self.intervene(intervention);
            self.record(Record::Aside(Aside { name: name.into(), text }));
        }
    }

    fn emit(&mut self, event: Event) {
        self.effects.push(Effect::Emit(Box::new(event)));
    }
}

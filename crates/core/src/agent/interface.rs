//! What goes into the loop and what comes out.

use tayra_protocol::{
    Briefing, CallContext, Case, Command, Completion, Event, Fragment, Inspection, InspectionRequest, Mechanisms,
    Model, ModelError, Outcome, Record, Request, Review, SurveyQuery, ThinkingLevel, ToolCall, ToolOutput,
    ToolProtocol, ToolSpec,
};

use crate::{Advice, Budget, Limits, ListedSkill, advice, skills};

#[derive(Debug, Clone)]
pub struct Setup {
    pub model: Model,
    /// Why the model cannot be called at all, if the probe found that out.
    pub unavailable: Option<ModelError>,
    pub budget: Budget,
    pub thinking: ThinkingLevel,
    pub tools: Vec<ToolSpec>,
    pub tool_may_change_files: fn(&str) -> bool,
    /// Fall back to the text protocol if the server refuses native calls.
    pub may_switch_protocol: bool,
    /// In the text protocol, preload files, show examples and narrow the choices.
    pub guidance: bool,
    pub system_prompt: Option<String>,
    pub appended_system_prompt: Vec<String>,
    pub context_files: bool,
    pub mechanisms: Mechanisms,
    pub advice: Vec<Advice>,
    pub skills: Vec<ListedSkill>,
    /// The command that must pass before a run is done.
    pub check: Option<String>,
    /// The project was looked at before the run, since some of its changes are in place already.
    pub has_baseline: bool,
    /// A judge must accept the work.
    pub is_judged: bool,
    /// The router may have another model to go on with.
    pub is_routed: bool,
    /// How often a prompt may be tried afresh, the first time included.
    pub attempts: u32,
    pub limits: Limits,
    pub max_retries: Option<u32>,
}

impl Setup {
    /// Preloading shows files to the model, so it needs the `read` tool to be allowed.
    pub fn is_guided(&self) -> bool {
        self.guidance && self.model.tool_protocol == ToolProtocol::Text && self.has_tool("read")
    }

    /// A tiny model's samples are cheap, and seldom right the first time.
    pub fn tries_afresh(&self) -> bool {
        self.is_guided() && self.attempts == 1 && self.mechanisms.has(tayra_protocol::Mechanism::FreshTries)
    }

    /// And how many skills are in it.
    pub fn skill_listing(&self) -> (String, usize) {
        if self.is_guided() {
            return (String::new(), self.skills.len());
        }
        skills::listing(&self.skills, self.budget.skill_bytes())
    }

    pub fn is_research(&self, task: &str) -> bool {
        advice::sheets(&self.advice, task).iter().any(|sheet| sheet.mechanism() == tayra_protocol::Mechanism::Research)
    }

    pub fn has_tool(&self, name: &str) -> bool {
        self.tools.iter().any(|tool| tool.name == name)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct EffectId(pub(super) u64);

#[derive(Debug, Clone, Default, PartialEq)]
pub struct BriefingRequest {
    pub surroundings: bool,
    pub instruction_bytes: Option<usize>,
    pub survey: Option<SurveyQuery>,
}

#[derive(Debug)]
pub enum Input {
    Command(Command),
    Briefed(EffectId, Briefing),
    Fragment(EffectId, Fragment),
    ModelEnded(EffectId, Result<Completion, ModelError>),
    ToolProgress(EffectId, String),
    ToolEnded(EffectId, ToolOutput),
    /// Whether the call is waiting for the user's permission, and so has not begun.
    Asking(bool),
    BaselineTaken(EffectId),
    Inspected(EffectId, Inspection),
    Judged(EffectId, Review),
    /// None if there is no other model.
    Rerouted(EffectId, Option<Box<Setup>>),
    /// None if no job is watched.
    JobNews(EffectId, Option<String>),
    /// The error says why the files could not be put back.
    AttemptEnded(EffectId, Result<(), String>),
    Woke(EffectId),
    /// The time that `Effect::SetDeadline` gave has run out.
    Deadline,
}

impl Input {
    pub(super) fn effect(&self) -> Option<EffectId> {
        match self {
            Self::Command(_) | Self::Deadline | Self::Asking(_) => None,
            Self::Briefed(id, _)
            | Self::Fragment(id, _)
            | Self::ModelEnded(id, _)
            | Self::ToolProgress(id, _)
            | Self::ToolEnded(id, _)
            | Self::BaselineTaken(id)
            | Self::Inspected(id, _)
            | Self::Judged(id, _)
            | Self::Rerouted(id, _)
            | Self::JobNews(id, _)
            | Self::AttemptEnded(id, _)
            | Self::Woke(id) => Some(*id),
        }
    }
}

#[derive(Debug)]
pub enum Effect {
    Record(Record),
    /// Hide the last record from later prompts.
    Retract,
    /// Go on from this many records, leaving the rest as an abandoned branch.
    KeepOnly(usize),
    Emit(Box<Event>),
    Brief(EffectId, BriefingRequest),
    CallModel(EffectId, Request),
    RunTool(EffectId, ToolCall, CallContext),
    /// Note the state of the project, and run its own tests, before the first change.
    TakeBaseline(EffectId, InspectionRequest),
    Inspect(EffectId, InspectionRequest),
    /// The case lacks its diff.
    Judge(EffectId, Case),
    /// Find a stronger model, because of this error or else because the check keeps failing.
    Reroute(EffectId, Option<ModelError>),
    AwaitJobs(EffectId),
    /// Keep this attempt reachable. If it is not kept, put the files back as they were before it.
    EndAttempt {
        id: EffectId,
        result: String,
        is_kept: bool,
    },
    /// Seconds from now.
    SetDeadline(u64),
    Sleep(EffectId, u64),
    /// Also cancels the outstanding effect.
    Finish(Outcome),
}

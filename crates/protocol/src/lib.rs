//! The vocabulary that every other crate shares. Messages and events serialise exactly as pi's do.

mod check;
mod error;
mod event;
mod evidence;
mod mechanism;
mod message;
mod model;
mod permission;
mod record;
mod request;
mod review;
mod subagent;
mod surrogates;
mod survey;
mod tokens;
mod tool;
mod usage;

pub use check::{CheckReport, CheckRun, Exit, Inspection, InspectionRequest, Verdict};
pub use error::{ErrorKind, ModelError, root_cause};
pub use event::{Command, CompactionReason, CompactionResult, Event, MessageUpdate, Outcome, Progress};
pub use evidence::{Evidence, urls_in};
pub use mechanism::{Intervention, Mechanism, Mechanisms};
pub use message::{
    AssistantMessage, Block, Message, StopReason, SystemMessage, ToolCall, ToolResultMessage, UserMessage, text_of,
    typed_words,
};
pub use model::{HistoryRules, Model, ThinkingLevel, ThinkingLimit, ToolProtocol};
pub use permission::{Answer, Need, PermissionMode, quoted};
pub use record::{Aside, Briefing, Compaction, Record};
pub use request::{Completion, Finish, Fragment, Request};
pub use review::{Case, Finding, Rating, Review, Ruling};
pub use subagent::{ChildState, Subagent};
pub use surrogates::{json_of, replace_lone_surrogates};
pub use survey::{
    Addition, Excerpt, Lead, Replacement, Survey, SurveyQuery, Table, View, described_stem, is_an_import,
};
pub use tokens::{BYTES_PER_TOKEN, lines_within, shortened, tokens_in};
pub use tool::{CallContext, ToolOutput, ToolSpec};
pub use usage::{Cost, CostSource, Prices, Usage};

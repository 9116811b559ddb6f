//! What a session remembers. Every prompt is derived from these records alone.

use serde::{Deserialize, Serialize};

use crate::{CheckReport, Message, Survey, ThinkingLevel};

#[derive(Debug, Clone, PartialEq)]
pub enum Record {
    Message(Message),
    Briefing(Briefing),
    /// A correction from the harness, shown to the model after the message before it.
    Note(String),
    Aside(Aside),
    /// Something that the user did between prompts. It goes before the next one.
    Remark(String),
    /// The result of a check. A note follows if it was sent back to the model.
    Check(CheckReport),
    Review(crate::Review),
    /// Tool output is dropped from the prompt, but for that of the `kept` records just before this one.
    Pruned {
        kept: usize,
    },
    Compaction(Compaction),
    ModelChange {
        provider: String,
        id: String,
    },
    ThinkingChange(ThinkingLevel),
    /// The user's name for the session.
    Name(String),
    /// The upload that the next prompt was spoken in.
    Voice(String),
}

/// Context that the harness adds to the user message or tool result just before it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Briefing {
    /// Date, folder, OS and spec files: the first prompt only.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub surroundings: Option<String>,
    /// The project's AGENTS.md: once a session.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instructions: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub survey: Option<Box<Survey>>,
}

/// Advice or a warning, added to the end of the message before it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Aside {
    /// Tells whether this advice was given before.
    pub name: String,
    pub text: String,
}

/// Stands in the prompt for everything before it, but for the `kept` records just before it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Compaction {
    pub summary: String,
    /// The part of `summary` that tells what was done, which the next compaction builds on.
    pub notes: String,
    pub kept: usize,
    pub tokens_before: u64,
}

//! One thing that a guided model must attempt.

use tayra_protocol::{Addition, View};

use super::query::Query;
use crate::text::action::Action;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Duty {
    /// Write this file, which may not exist yet.
    Write(String),
    /// Write the likeliest file.
    WriteLead,
    /// Write one of several parts of a long file.
    WritePart(View),
    /// Take out this definition or entry.
    Erase(View),
    Define(Box<Addition>),
    /// An edit or a command that leaves nothing to choose.
    Settled(Action),
    /// Write a file whose name the task does not give.
    WriteNew,
    Rename {
        path: String,
        old: String,
        new: String,
    },
    Move {
        from: Vec<String>,
        to: Vec<String>,
    },
    /// Holds the ways in which the command may start, or none for any.
    Command(Vec<String>),
    /// Run one of the project's own commands.
    Recipe(Vec<String>),
    /// Run a command with this start and this end.
    Complete(String, String),
    /// Run a script, perhaps with arguments. Its output goes to a file only if the task names one for it.
    Run {
        command: String,
        output: Option<String>,
    },
    /// Fill this new file from a command's output, since a tiny model would make the figures up.
    Compute(String),
    /// Write an SQL statement for the data file at this path.
    Query(String, Query),
    /// Run this command, and mend what it shows until it succeeds. A guess counts only if it fails over the task.
    Check {
        command: String,
        is_a_guess: bool,
    },
    /// Fetch a page that the task names. Holds its address, and what to look for.
    Fetch(String),
    /// Read the skill in this file, since the task has its name.
    Consult(String),
    /// Do something; the wording does not say what.
    Act,
}

impl Duty {
    pub fn is_rewrite(&self) -> bool {
        matches!(self, Self::Write(_) | Self::WriteLead | Self::WritePart(_) | Self::Define(_))
    }

    pub fn tool(&self) -> &'static str {
        match self {
            Self::Write(_) | Self::WriteLead | Self::WriteNew | Self::Act => "write",
            Self::Rename { .. } | Self::WritePart(_) | Self::Erase(_) | Self::Define(_) => "edit",
            Self::Settled(Action::Edit { .. }) => "edit",
            Self::Fetch(_) => "webfetch",
            Self::Consult(_) => "read",
            Self::Move { .. }
            | Self::Command(_)
            | Self::Run { .. }
            | Self::Compute(_)
            | Self::Query(..)
            | Self::Recipe(_)
            | Self::Complete(..)
            | Self::Settled(_)
            | Self::Check { .. } => "bash",
        }
    }
}

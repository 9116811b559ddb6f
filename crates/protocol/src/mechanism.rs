//! The one list of ways in which the harness steps in. Each has a name, which is also its switch.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

macro_rules! mechanisms {
    ($($variant:ident $name:literal,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Mechanism {
            $($variant,)*
        }

        impl Mechanism {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

mechanisms! {
    TextCalls "text-calls",
    CallRepair "call-repair",
    MalformedCall "malformed-call",
    UnknownTool "unknown-tool",
    TextProtocol "text-protocol",

    LooseEdit "loose-edit",
    EditHints "edit-hints",
    SyntaxCheck "syntax-check",

    UnseenFile "unseen-file",
    Placeholder "placeholder",
    Shrink "shrink",
    EditOnly "edit-only",
    StraySlash "stray-slash",
    DeviceName "device-name",
    ReadOutline "read-outline",
    SandboxNotes "sandbox-notes",

    Prune "prune",
    Summary "summary",
    Compaction "compaction",
    Overflow "overflow",

    EmptyReply "empty-reply",
    CutOff "cut-off",
    AnnouncedStep "announced-step",
    RepeatedCall "repeated-call",
    LoopingText "looping-text",
    ThinkingBudget "thinking-budget",
    LimitWarning "limit-warning",

    FoundCheck "found-check",
    CheckFeedback "check-feedback",
    WeakenedTests "weakened-tests",
    Checklist "checklist",

    ToolCards "tool-cards",
    Knowledge "knowledge",
    Research "research",
    Citations "citations",
    SharedContext "shared-context",

    NarrowedChoice "narrowed-choice",
    KeptLines "kept-lines",
    ProjectRename "project-rename",
    TableQuery "table-query",
    SettledStep "settled-step",
    FailureFirst "failure-first",
    FreshTries "fresh-tries",
    NewFunction "new-function",
}

impl fmt::Display for Mechanism {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Serialize for Mechanism {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Mechanism {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        Self::ALL
            .iter()
            .copied()
            .find(|known| known.name() == name)
            .ok_or_else(|| serde::de::Error::custom("an unknown mechanism"))
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Mechanisms(u64);

impl Mechanisms {
    pub fn on_by_default() -> Self {
        let opt_in = [Mechanism::EditOnly, Mechanism::Checklist];
        Mechanism::ALL.iter().copied().filter(|mechanism| !opt_in.contains(mechanism)).collect()
    }

    pub fn has(self, mechanism: Mechanism) -> bool {
        self.0 >> mechanism as u8 & 1 == 1
    }

    pub fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }
}

impl FromIterator<Mechanism> for Mechanisms {
    fn from_iter<I: IntoIterator<Item = Mechanism>>(mechanisms: I) -> Self {
        Self(mechanisms.into_iter().fold(0, |bits, mechanism| bits | 1 << mechanism as u8))
    }
}

impl FromStr for Mechanisms {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        let names = list.split([',', ' ', '\0']).map(str::trim).filter(|name| !name.is_empty());
        let named = |name: &str| {
            let known = Mechanism::ALL.iter().find(|known| known.name().eq_ignore_ascii_case(&name.replace('_', "-")));
            let all = || Mechanism::ALL.iter().map(|known| known.name()).collect::<Vec<_>>().join(", ");
            known.copied().ok_or_else(|| format!("there is no mechanism named {name}; they are {}", all()))
        };
        names.map(named).collect()
    }
}

/// One time that a mechanism fired.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Intervention {
    pub name: Mechanism,
    /// One plain line for the user.
    pub message: String,
}

impl Mechanism {
    pub fn fired(self, message: impl Into<String>) -> Intervention {
        Intervention { name: self, message: message.into() }
    }
}

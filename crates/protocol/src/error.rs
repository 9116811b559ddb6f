//! Why a model call failed.

use std::fmt;

#[derive(Debug, Clone, PartialEq)]
pub struct ModelError {
    pub kind: ErrorKind,
    /// One sentence for the user: the cause, then the fix.
    pub message: String,
    /// The wait that the server asked for.
    pub retry_after_ms: Option<u64>,
    /// The server's real window, if an overflow states it.
    pub window: Option<u64>,
    /// What the model wrote, if the server quotes it on failing to parse it.
    pub unparsed: Option<String>,
}

impl ModelError {
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), retry_after_ms: None, window: None, unparsed: None }
    }
}

impl fmt::Display for ModelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for ModelError {}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ErrorKind {
    Unreachable,
    /// The server is still loading its model.
    Loading,
    /// A 5xx status, an error inside a stream, or a stream that was cut.
    Transient,
    RateLimited,
    /// Out of credit, which waiting does not mend.
    Quota,
    BadKey,
    /// A gateway took our key, but its own login with the provider has lapsed.
    UpstreamLogin,
    UnknownModel,
    ContextOverflow,
    /// A cache that requests share is full: because of the others, or because this one is too large.
    SharedContextFull,
    /// The server could not parse the call that the model wrote.
    UnparsedCall,
    /// The server refuses native tool calls for this model.
    NoToolSupport,
    /// Any other refusal that would only be repeated.
    Rejected,
}

/// An HTTP client's own message only says that the request failed.
pub fn root_cause(error: &(dyn std::error::Error + 'static)) -> String {
    std::iter::successors(Some(error), |error| error.source()).last().map(ToString::to_string).unwrap_or_default()
}

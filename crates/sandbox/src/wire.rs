//! What tayra and its supervisor say to each other over the supervisor's standard input and output.

use std::{
    io::{self, BufRead, Read, Write},
    path::PathBuf,
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::Policy;

#[derive(Serialize, Deserialize)]
pub(crate) enum Order {
    /// The first order. The supervisor answers with a `Report::Ended` for id 0.
    Confine {
        landlock: Option<Policy>,
        in_namespaces: bool,
    },
    Launch(Launch),
    /// The payload goes to the command's standard input.
    Input,
    CloseInput,
    Kill,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Launch {
    pub shell: String,
    pub command: String,
    /// The first that exists is where the command starts.
    pub folders: Vec<PathBuf>,
    pub takes_input: bool,
    /// On top of the sandbox's own.
    pub variables: Vec<(String, String)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Report {
    /// The payload is more of standard output and error.
    Output,
    /// The shell has exited, in this folder. With `is_lingering`, something that it started is still running.
    /// With `is_busy`, something is, whichever command started it.
    Exited { status: Status, folder: Option<PathBuf>, is_lingering: bool, is_busy: bool },
    /// Nothing of the command is left. `error` says why, if it never ran or was lost.
    Ended { error: Option<String> },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    Code(i32),
    Signal(i32),
}

/// A line of JSON with the command's id, the message and the payload's length, then the payload.
pub(crate) fn send(to: &mut impl Write, id: u64, message: &impl Serialize, payload: &[u8]) -> io::Result<()> {
    let mut frame = serde_json::to_vec(&(id, message, payload.len()))?;
    frame.push(b'\n');
    frame.extend(payload);
    to.write_all(&frame)?;
    to.flush()
}

/// None at the end of the input, or if it is not a frame.
pub(crate) fn receive<T: DeserializeOwned>(from: &mut impl BufRead) -> Option<(u64, T, Vec<u8>)> {
    let mut line = String::new();
    from.read_line(&mut line).ok()?;
    let (id, message, length): (u64, T, u64) = serde_json::from_str(&line).ok()?;
    let mut payload = Vec::new();
    from.by_ref().take(length).read_to_end(&mut payload).ok()?;
    Some((id, message, payload))
}

//! One conversation: what it shows, how it stands, and the way to whatever runs it.

mod events;
mod following;
mod news;

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, Weak, atomic::Ordering},
    time::{Duration, Instant, SystemTime},
};

use serde::Serialize;
use tayra_protocol::{Answer, Block, Need, Subagent, text_of, typed_words};
use tayra_whatsapp::{Heard, Turn};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use super::{Happening, Item, Rooms, host, ssh, transcript::Transcript};
use crate::{Failure, lock};

const KEPT_KEYS: usize = 64;
const KEPT_UNUSED: Duration = Duration::from_secs(120);

#[derive(Clone)]
pub(crate) enum Place {
    Here { folder: PathBuf, file: Option<PathBuf> },
    Bot(i64),
    Remote { host: String, folder: PathBuf },
    Card(i64),
    Delegate { name: String, file: PathBuf },
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Prompt {
    pub content: Vec<Block>,
    /// The upload that it was spoken in.
    pub voice: Option<String>,
}

#[derive(Debug)]
pub(crate) enum Order {
    Prompt(Prompt),
    /// The place of one of the question's options, or else the user's own words.
    Answer {
        id: u64,
        choice: Option<usize>,
        text: String,
    },
    Abort,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Ask {
    pub id: u64,
    pub title: String,
    /// A command or a diff.
    pub detail: String,
    pub options: Vec<String>,
    /// What the user's own words would be for, if they are taken.
    pub own_words: Option<&'static str>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Status {
    pub title: String,
    pub folder: String,
    pub model: String,
    pub is_busy: bool,
    pub activity: String,
    /// Tokens of the prompt that the server has read, and all of them.
    pub prefill: Option<(u64, u64)>,
    pub ask: Option<Ask>,
    /// What the user has sent that the model has not had yet.
    pub waiting: Vec<String>,
    pub children: Vec<Subagent>,
    /// Tokens in use, and the window.
    pub context: Option<(u64, u64)>,
    pub is_in_a_terminal: bool,
    /// The session in which the work went on after `/new` or `/implement`.
    pub successor: Option<String>,
    /// The skills and templates, with what they are for.
    pub commands: Vec<(String, String)>,
}

/// An epoch and a sequence number, as a client was last sent them.
pub(crate) type Cursor = (String, u64);

#[derive(Default)]
pub(super) struct State {
    pub transcript: Transcript,
    pub status: Status,
    pub runner: Option<UnboundedSender<Order>>,
    pub file: Option<PathBuf>,
    /// What was chosen for this conversation alone, which outlives its runner.
    pub settings: Vec<(String, String)>,
    /// The file's time and length when it was last read.
    stamp: Option<(SystemTime, u64)>,
    /// Those of the latest prompts, so that one which is sent again is dropped.
    pub keys: Vec<String>,
    /// The log of the session that this one follows.
    pub parent: Option<PathBuf>,
    answer: String,
    /// What a chat is to be told when the room is next idle.
    turn: Turn,
    used: Option<Instant>,
}

pub(crate) struct Room {
    pub id: String,
    pub place: Place,
    pub(super) rooms: Weak<Rooms>,
    pub(super) state: Mutex<State>,
}

impl Ask {
    pub fn permission(id: u64, need: &Need, diff: Option<&str>) -> Self {
        let (title, detail) = match need {
            Need::Command { command, .. } => ("Allow this command?".into(), command.as_str()),
            Need::Unconfined { command, .. } => ("Allow this command, without a sandbox?".into(), command.as_str()),
            need => (format!("Allow {need}?"), diff.unwrap_or("")),
        };
        Self {
            id,
            title,
            detail: detail.into(),
            options: Answer::ALL.map(|answer| answer.label().into()).into(),
            own_words: None,
        }
    }
}

/// Anything but a yes is a no.
pub(super) fn permission_at(choice: Option<usize>) -> Answer {
    choice.and_then(|at| Answer::ALL.get(at).copied()).unwrap_or(Answer::No)
}

impl Room {
    pub(super) fn new(id: &str, place: Place, rooms: &Arc<Rooms>) -> Arc<Self> {
        let mut state = State { used: Some(Instant::now()), ..State::default() };
        match &place {
            Place::Here { folder, file } => {
                (state.status.folder, state.file) = (folder.display().to_string(), file.clone())
            }
            Place::Remote { host, folder } => state.status.folder = format!("{host}:{}", folder.display()),
            Place::Delegate { name, file } => (state.status.title, state.file) = (name.clone(), Some(file.clone())),
            Place::Bot(_) | Place::Card(_) => {}
        }
        Arc::new(Self { id: id.into(), place, rooms: Arc::downgrade(rooms), state: Mutex::new(state) })
    }

    pub fn is_read_only(&self) -> bool {
        matches!(self.place, Place::Card(_) | Place::Delegate { .. })
    }

    pub fn status(&self) -> Status {
        lock(&self.state).status.clone()
    }

    pub fn file(&self) -> Option<PathBuf> {
        lock(&self.state).file.clone()
    }

    pub fn item(&self, at: usize) -> Option<Item> {
        lock(&self.state).transcript.item(at).cloned()
    }

    pub(super) fn is_stale(&self) -> bool {
        let state = lock(&self.state);
        state.runner.is_none()
            && state.settings.is_empty()
            && state.used.is_none_or(|used| used.elapsed() > KEPT_UNUSED)
    }

    /// Every change goes through here, which wakes the clients.
    pub(super) fn update<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let outline = |status: &Status| {
            let children: Vec<_> = status.children.iter().map(|child| child.state).collect();
            (
                status.title.clone(),
                status.is_busy,
                status.ask.as_ref().map(|ask| ask.id),
                status.is_in_a_terminal,
                children,
            )
        };
        let mut state = lock(&self.state);
        let before = outline(&state.status);
        let result = change(&mut state);
        state.transcript.sequence += 1;
        let (after, status) = (outline(&state.status), &state.status);
        let asked = status.ask.clone().filter(|_| before.2 != after.2).map(|ask| Happening::Asked {
            room: self.id.clone(),
            title: status.title.clone(),
            ask,
        });
        let is_about_the_reply = asked.is_some() && status.ask.as_ref().is_some_and(|ask| ask.own_words.is_some());
        let proposal = is_about_the_reply.then(|| state.turn.texts.pop()).flatten();
        drop(state);
        if let Some(rooms) = self.rooms.upgrade() {
            proposal.into_iter().for_each(|text| rooms.pass_on(&self.id, Heard::Proposal(text)));
            asked.into_iter().for_each(|asked| rooms.tell(asked));
            if before == after { rooms.pulse.send_modify(|_| {}) } else { rooms.touch() }
        }
        result
    }

    pub(super) fn show(&self, item: Item) {
        self.update(|state| {
            if let Item::Error(text) | Item::Output(text) = &item {
                state.turn.texts.push(text.clone());
                state.turn.has_error |= matches!(item, Item::Error(_));
            }
            state.transcript.push(item)
        });
    }

    pub(super) fn notify(&self) -> impl FnMut(&str) {
        |text| self.show(Item::Notice(text.into()))
    }

    pub(super) fn set_busy(&self, is_busy: bool) {
        self.update(|State { transcript, status, turn, .. }| {
            if !is_busy {
                transcript.settle();
                status.ask = None;
                // Under the lock, so that whoever sees it idle and sends a prompt has this first.
                status.is_busy.then(|| self.pass_on(Heard::Idle(std::mem::take(turn))));
            }
            (status.is_busy, status.activity, status.prefill) =
                (is_busy, if is_busy { "Starting" } else { "" }.into(), None);
        });
    }

    fn pass_on(&self, heard: Heard) {
        self.rooms.upgrade().into_iter().zip([heard]).for_each(|(rooms, heard)| rooms.pass_on(&self.id, heard));
    }

    pub fn prompts(&self) -> usize {
        let transcript = &lock(&self.state).transcript;
        (0..transcript.len()).filter(|&at| matches!(transcript.item(at), Some(Item::Prompt(_)))).count()
    }

    /// For a runner that ends. What it wrote has been shown.
    pub(super) fn leave(&self) {
        self.set_busy(false);
        let unsent = self.update(|state| {
            state.stamp = state
                .file
                .as_ref()
                .and_then(|file| file.metadata().ok())
                .and_then(|file| Some((file.modified().ok()?, file.len())));
            (state.runner, state.status.is_in_a_terminal, state.used) = (None, false, Some(Instant::now()));
            std::mem::take(&mut state.status.waiting)
        });
        unsent.iter().for_each(|text| self.show_unsent(text));
    }

    fn runner(self: &Arc<Self>, rooms: &Rooms) -> Result<UnboundedSender<Order>, Failure> {
        if rooms.is_closing.load(Ordering::SeqCst) {
            return Err(Failure::bad("The server is stopping."));
        }
        let mut state = lock(&self.state);
        if let Some(runner) = &state.runner {
            return Ok(runner.clone());
        }
        let ((runner, orders), room, base) = (unbounded_channel(), Arc::clone(self), rooms.base.clone());
        let run = if matches!(self.place, Place::Remote { .. }) { ssh::run } else { host::run };
        let thread = std::thread::Builder::new().name("session".into()).stack_size(tayra_runtime::STACK_BYTES).spawn(
            move || {
                match std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| run(&room, &base, orders))) {
                    Ok(Ok(())) => {}
                    Ok(Err(error)) => room.show(Item::Error(error.to_string())),
                    Err(_) => room.show(Item::Error("This session crashed. What it had done is saved.".into())),
                }
                room.leave();
            },
        );
        rooms
            .keep(thread.map_err(|error| tayra_runtime::Error::Failed(format!("Cannot start the session: {error}.")))?);
        state.transcript.sequence += 1;
        Ok(state.runner.insert(runner).clone())
    }

    /// False if a prompt with this key has been taken already. It may block.
    pub fn submit(self: &Arc<Self>, prompt: Prompt, key: Option<String>) -> Result<bool, Failure> {
        let rooms = self
            .rooms
            .upgrade()
            .filter(|_| !self.is_read_only())
            .ok_or_else(|| Failure::bad("This session can only be read."))?;
        if text_of(&prompt.content).trim().is_empty() {
            return Err(Failure::bad("The message is empty."));
        }
        rooms.follow_terminals();
        let (status, words) = (self.status(), typed_words(&prompt.content));
        if status.is_in_a_terminal {
            super::commands::check_for_a_terminal(&words)?;
        }
        let (runner, saved) = (self.runner(&rooms)?, key.as_ref().map(|_| self.saved_keys()).unwrap_or_default());
        self.update(|State { keys, status, .. }| {
            if keys.is_empty() {
                *keys = saved;
            }
            if key.as_ref().is_some_and(|key| keys.contains(key)) {
                return Ok(false);
            }
            let is_only_words = prompt.content.len() == 1 && !words.starts_with('/');
            let order = match status.ask.take_if(|ask| ask.own_words.is_some() && is_only_words) {
                Some(ask) => Order::Answer { id: ask.id, choice: None, text: text_of(&prompt.content) },
                None => Order::Prompt(prompt),
            };
            runner.send(order).map_err(|_| Failure::bad("The session is closing; send it again."))?;
            // The others say for themselves when they are busy.
            status.is_busy |= !status.is_in_a_terminal && !matches!(self.place, Place::Remote { .. });
            keys.extend(key);
            keys.drain(..keys.len().saturating_sub(KEPT_KEYS));
            Ok(true)
        })
    }

    pub fn answer(&self, id: u64, choice: Option<usize>, text: String) -> Result<(), Failure> {
        self.update(|state| {
            let fits = |ask: &mut Ask| {
                ask.id == id
                    && choice.map_or(ask.own_words.is_some() && !text.trim().is_empty(), |at| at < ask.options.len())
            };
            state
                .status
                .ask
                .take_if(fits)
                .ok_or_else(|| Failure::bad("That question is no longer open, or that is no answer to it."))?;
            state.runner.iter().for_each(|runner| drop(runner.send(Order::Answer { id, choice, text: text.clone() })));
            Ok(())
        })
    }

    /// For its next runner.
    pub fn prefer(&self, setting: &str, value: &str) {
        lock(&self.state).settings.push((setting.into(), value.into()));
    }

    pub fn stop(&self) {
        lock(&self.state).runner.iter().for_each(|runner| drop(runner.send(Order::Abort)));
    }

    /// Ends its runner and its jobs, so that another process can open the session. A terminal is only let go of.
    pub fn release(&self) {
        lock(&self.state).runner.iter_mut().for_each(|runner| *runner = unbounded_channel().0);
    }
}

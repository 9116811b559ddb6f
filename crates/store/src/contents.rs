//! Reading a session file without writing it: its entries, its branches, and a line about it for a list.

use std::{
    collections::{HashMap, HashSet},
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
    time::SystemTime,
};

use serde_json::Value;
use tayra_protocol::{Message, Record, text_of, typed_words};

use crate::{
    Header, StoreError,
    entry::{FORMAT_VERSION, active_path, replay},
    locate::{sessions, sessions_in},
};

const MAX_LISTED: usize = 200;

pub struct Contents {
    pub header: Header,
    pub entries: Vec<Value>,
    pub(crate) ends_a_line: bool,
}

/// A prompt, and all that followed it up to the next.
pub struct Exchange {
    pub prompt: String,
    /// How many times the conversation has branched on the way here.
    pub depth: usize,
    /// The entry that it ends with.
    pub last: String,
    pub is_active: bool,
}

#[derive(Clone)]
pub struct Listed {
    pub header: Header,
    pub path: PathBuf,
    pub used: SystemTime,
    pub name: Option<String>,
    pub prompts: Vec<String>,
    pub last_answer: String,
}

impl Contents {
    pub fn open(path: &Path) -> Result<Self, StoreError> {
        Self::read(&File::open(path).map_err(|source| StoreError::Io { path: path.into(), source })?, path)
    }

    pub(crate) fn read(mut file: &File, path: &Path) -> Result<Self, StoreError> {
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).map_err(|source| StoreError::Io { path: path.into(), source })?;
        Self::parse(&bytes, path)
    }

    pub(crate) fn parse(bytes: &[u8], path: &Path) -> Result<Self, StoreError> {
        let text = String::from_utf8_lossy(bytes);
        let mut lines = text.trim_start_matches('\u{feff}').lines().filter(|line| !line.trim().is_empty());

        let not_a_session = |problem: String| StoreError::NotASession { path: path.into(), problem };
        let header: Header = serde_json::from_str(lines.next().unwrap_or(""))
            .map_err(|_| not_a_session("its first line is not a session header".into()))?;
        if header.version != FORMAT_VERSION {
            return Err(not_a_session(format!("it has version {}, and tayra reads {FORMAT_VERSION}", header.version)));
        }
        let parsed = lines.filter_map(|line| tayra_protocol::json_of(line).ok());
        Ok(Self {
            header,
            entries: parsed.filter(|entry| entry["id"].is_string()).collect(),
            ends_a_line: text.ends_with('\n'),
        })
    }

    pub fn records(&self) -> Vec<Record> {
        self.records_with_ids().into_iter().map(|(_, record)| record).collect()
    }

    pub fn records_with_ids(&self) -> Vec<(String, Record)> {
        replay(&self.entries)
    }

    /// The ids of the entries from the root to `last`, or to the latest entry.
    pub fn path_to(&self, last: Option<&str>) -> HashSet<String> {
        let end = self.entries.iter().rposition(|entry| last.is_none_or(|id| entry["id"] == id)).map_or(0, |at| at + 1);
        active_path(&self.entries[..end])
            .into_iter()
            .filter_map(|entry| entry["id"].as_str().map(str::to_owned))
            .collect()
    }

    /// Every prompt of every branch, each followed by those that build on it.
    pub fn exchanges(&self) -> Vec<Exchange> {
        let active = self.path_to(None);
        // For each entry, the exchange that it belongs to. For each exchange, those that follow it.
        let (mut owners, mut children) = (HashMap::<&str, usize>::new(), HashMap::<Option<usize>, Vec<usize>>::new());
        let mut all: Vec<Option<Exchange>> = Vec::new();
        for entry in &self.entries {
            let (id, mut owner) = (
                entry["id"].as_str().unwrap_or(""),
                entry["parentId"].as_str().and_then(|parent| owners.get(parent)).copied(),
            );
            if entry["message"]["role"] == "user"
                && let Ok(Message::User(prompt)) = serde::Deserialize::deserialize(&entry["message"])
            {
                children.entry(owner).or_default().push(all.len());
                owner = Some(all.len());
                all.push(Some(Exchange {
                    prompt: typed_words(&prompt.content),
                    depth: 0,
                    last: id.into(),
                    is_active: active.contains(id),
                }));
            }
            if let Some((at, exchange)) = owner.and_then(|at| Some((at, all[at].as_mut()?))) {
                owners.insert(id, at);
                exchange.last = if entry["type"] == "message" { id.into() } else { std::mem::take(&mut exchange.last) };
            }
        }
        let below = |parent: Option<usize>, depth: usize| {
            let next = children.get(&parent).map_or(&[][..], Vec::as_slice);
            next.iter().rev().map(move |&child| (child, depth + usize::from(next.len() > 1)))
        };
        let (mut ordered, mut pending) = (Vec::new(), below(None, 0).collect::<Vec<_>>());
        while let Some((at, depth)) = pending.pop() {
            ordered.extend(all[at].take().map(|exchange| Exchange { depth, ..exchange }));
            pending.extend(below(Some(at), depth));
        }
        ordered
    }
}

/// The latest sessions that were started in `cwd`, most recently used first.
pub fn list_sessions(folder: &Path, cwd: &Path) -> Vec<Listed> {
    let here = sessions(folder).filter(|(_, header)| Path::new(&header.cwd) == cwd).take(MAX_LISTED);
    here.filter_map(|(path, _)| Listed::of(path)).collect()
}

impl Listed {
    /// The latest sessions in any of these, wherever they were started.
    pub fn all_in(folders: &[PathBuf]) -> Vec<Self> {
        sessions_in(folders).take(MAX_LISTED).filter_map(|(path, _)| Self::of(path)).collect()
    }

    /// None unless it is a session in which something was asked.
    pub fn of(path: PathBuf) -> Option<Self> {
        let text = String::from_utf8_lossy(&fs::read(&path).ok()?).into_owned();
        // Most of a file is tool output, which need not be parsed.
        let holding = |mark: &'static str| {
            text.lines()
                .filter(move |line| line[..line.floor_char_boundary(200)].contains(mark))
                .filter_map(|line| line.parse::<Value>().ok())
        };
        let message = |mut entry: Value| serde_json::from_value::<Message>(entry["message"].take()).ok();
        let prompts = holding(r#""role":"user""#)
            .filter_map(message)
            .filter_map(|said| if let Message::User(user) = said { Some(typed_words(&user.content)) } else { None });
        let mut answers = holding(r#""role":"assistant""#)
            .rev()
            .filter_map(message)
            .filter_map(|said| if let Message::Assistant(reply) = said { Some(text_of(&reply.content)) } else { None });
        let name =
            holding(r#""type":"session_info""#).next_back().and_then(|entry| entry["name"].as_str().map(str::to_owned));
        let last_answer = answers.find(|answer| !answer.trim().is_empty()).unwrap_or_default();
        let (used, prompts): (_, Vec<String>) =
            (path.metadata().and_then(|metadata| metadata.modified()).ok()?, prompts.collect());
        let header = serde_json::from_str(text.trim_start_matches('\u{feff}').lines().next()?).ok()?;
        (!prompts.is_empty()).then_some(Self { header, path, used, name, prompts, last_answer })
    }
}

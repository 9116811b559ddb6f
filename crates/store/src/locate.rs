//! Which session file a command line means.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, Read},
    path::{Path, PathBuf},
};

use crate::{Header, StoreError};

const MAX_HEADER_BYTES: u64 = 64 << 10;
const MAX_NAME_BYTES: usize = 200;

#[derive(Debug, Clone, Default, PartialEq)]
pub enum SessionChoice {
    #[default]
    New,
    /// Nothing is saved.
    Unsaved,
    /// The most recently used session of this folder, or a new one.
    Latest,
    /// A file's path, or the start of an id.
    Existing(String),
    /// The session of this folder with this id, created if there is none.
    WithId(String),
}

pub(crate) enum Location {
    Open(PathBuf),
    Create { id: Option<String> },
}

/// pi's layout: a folder for each working folder, named after its path.
pub fn default_folder(sessions: &Path, cwd: &Path) -> PathBuf {
    let flat = cwd.display().to_string().trim_start_matches(['/', '\\']).replace(['/', '\\', ':'], "-");
    sessions.join(format!("--{}--", &flat[flat.ceil_char_boundary(flat.len().saturating_sub(MAX_NAME_BYTES))..]))
}

/// None if the choice is of a session that has yet to be made.
pub fn existing_session(choice: &SessionChoice, folder: &Path, cwd: &Path) -> Result<Option<PathBuf>, StoreError> {
    Ok(if let Location::Open(path) = locate(choice, folder, &cwd.display().to_string())? { Some(path) } else { None })
}

pub(crate) fn locate(choice: &SessionChoice, folder: &Path, cwd: &str) -> Result<Location, StoreError> {
    let latest_here = |id: Option<&String>| {
        let found = sessions(folder).find(|(_, header)| header.cwd == cwd && id.is_none_or(|id| *id == header.id));
        found.map_or(Location::Create { id: id.cloned() }, |(path, _)| Location::Open(path))
    };
    match choice {
        SessionChoice::New | SessionChoice::Unsaved => Ok(Location::Create { id: None }),
        SessionChoice::Latest => Ok(latest_here(None)),
        SessionChoice::WithId(id) if is_valid_id(id) => Ok(latest_here(Some(id))),
        SessionChoice::WithId(id) => Err(StoreError::BadId(id.clone())),
        SessionChoice::Existing(path) if path.contains(['/', '\\']) || path.ends_with(".jsonl") => {
            Ok(Location::Open(path.into()))
        }
        SessionChoice::Existing(wanted) => {
            let mut matching: Vec<_> = sessions(folder).filter(|(_, header)| header.id.starts_with(wanted)).collect();
            let exact = matching.iter().position(|(_, header)| header.id == *wanted);
            match (exact, matching.len()) {
                (None, 0) => Err(StoreError::NotFound { wanted: wanted.clone(), folder: folder.into() }),
                (None, count @ 2..) => Err(StoreError::Ambiguous { wanted: wanted.clone(), count }),
                _ => Ok(Location::Open(matching.swap_remove(exact.unwrap_or(0)).0)),
            }
        }
    }
}

fn is_valid_id(id: &str) -> bool {
    let edge = |c: char| c.is_ascii_alphanumeric();
    id.len() <= MAX_NAME_BYTES
        && id.starts_with(edge)
        && id.ends_with(edge)
        && id.chars().all(|c| edge(c) || "._-".contains(c))
}

/// Most recently used first.
pub(crate) fn sessions(folder: &Path) -> impl Iterator<Item = (PathBuf, Header)> {
    sessions_in(&[folder.into()])
}

pub(crate) fn sessions_in(folders: &[PathBuf]) -> impl Iterator<Item = (PathBuf, Header)> + use<> {
    let entries = folders.iter().flat_map(fs::read_dir).flatten().flatten();
    let logs = entries.filter(|entry| entry.path().extension().is_some_and(|ending| ending == "jsonl"));
    let mut dated: Vec<_> =
        logs.filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()))).collect();
    dated.sort();
    dated.into_iter().rev().filter_map(|(_, path)| {
        let mut line = String::new();
        BufReader::new(File::open(&path).ok()?.take(MAX_HEADER_BYTES)).read_line(&mut line).ok()?;
        Some((path, serde_json::from_str(line.trim_start_matches('\u{feff}')).ok()?))
    })
}

//! Finding, reading and writing the user's small files.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use crate::Error;

const MAX_FILE_BYTES: u64 = 4 << 20;

/// What is wrong in a config file, and on which line.
#[derive(Debug, PartialEq)]
pub(crate) struct Problem {
    pub line: usize,
    pub message: String,
}

impl Problem {
    pub fn at(text: &str, offset: usize, message: impl Into<String>) -> Self {
        Self { line: text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1, message: message.into() }
    }

    pub fn in_file(self, path: &Path) -> Error {
        Error::Usage(format!("{}:{}: {}.", path.display(), self.line, self.message.trim_end_matches('.')))
    }
}

pub fn expand_home(path: &str) -> PathBuf {
    path.strip_prefix("~/")
        .or((path == "~").then_some(""))
        .zip(std::env::home_dir())
        .map_or_else(|| path.into(), |(rest, home)| home.join(rest))
}

/// None if there is no such file.
pub(crate) fn read_text(path: &Path) -> Result<Option<String>, Error> {
    let bytes = fs::metadata(path).and_then(|metadata| match metadata.len() {
        _ if !metadata.is_file() => Err(io::Error::other("it is not a regular file")),
        0..=MAX_FILE_BYTES => fs::read(path),
        _ => Err(io::Error::other(format!("it is larger than {} MiB", MAX_FILE_BYTES >> 20))),
    });
    match bytes {
        Ok(bytes) => Ok(Some(encoding_rs::UTF_8.decode(&bytes).0.into_owned())),
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => Ok(None),
        Err(error) => Err(Error::Usage(format!("Cannot read {}: {error}.", path.display()))),
    }
}

/// The working folder, and those above it up to the repository's root.
pub(crate) fn repository_folders(cwd: &Path) -> impl Iterator<Item = &Path> {
    let depth = cwd.ancestors().position(|folder| folder.join(".git").exists()).unwrap_or(0);
    cwd.ancestors().take(depth + 1)
}

/// In one step, through any link, and readable by its owner alone.
pub(crate) fn write_private(path: &Path, text: &str) -> io::Result<()> {
    let path = tayra_sandbox::resolved(path);
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    let mut staged = tempfile::NamedTempFile::new_in(folder)?;
    staged.write_all(text.as_bytes())?;
    staged.persist(&path).map(drop).map_err(Into::into)
}

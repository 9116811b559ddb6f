//! The project's files as the survey and the check see them.

use std::{fs, time::Duration};

use tayra_protocol::{View, is_an_import};

use crate::{
    Workspace,
    text_file::decode,
    walk::{Bounds, Files},
};

const BOUNDS: Bounds = Bounds { entries: 20_000, time: Duration::from_secs(1), depth: None };
const MAX_FILE_BYTES: u64 = 512 << 10;
const MAX_TOTAL_BYTES: u64 = 16 << 20;
/// A tiny model rewrites a file of this size reliably. A longer one is shown in part.
const WHOLE_FILE_LINES: usize = 45;
const WHOLE_FILE_BYTES: usize = 2000;
const CODE_ENDINGS: &str = "py js mjs cjs jsx ts tsx rs go c h cc cpp hpp java kt rb php sh bash pl lua swift cs";

pub(crate) struct Source {
    pub path: String,
    /// None if the file is binary, huge, a link, or likely to hold secrets.
    pub text: Option<String>,
}

/// Also says whether a bound ended the walk early.
pub(crate) fn load(workspace: &Workspace) -> (Vec<Source>, bool) {
    let mut files = Files::readable(workspace, &workspace.root, BOUNDS);
    let mut room = MAX_TOTAL_BYTES;
    let sources = files.by_ref().map(|file| {
        let mut source = Source { path: workspace.display(&file), text: None };
        let size = file.symlink_metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len());
        if let Some(size) = size.filter(|&size| size <= MAX_FILE_BYTES.min(room) && !source.may_hold_secrets()) {
            room -= size;
            let decoded = fs::read(&file).ok().and_then(|bytes| decode(&bytes));
            source.text = decoded.filter(|decoded| decoded.exact).map(|decoded| decoded.text);
        }
        source
    });
    (sources.collect(), files.cut)
}

impl Source {
    pub fn text(&self) -> &str {
        self.text.as_deref().unwrap_or("")
    }

    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or(&self.path)
    }

    pub fn stem(&self) -> &str {
        self.name().rsplit_once('.').map_or(self.name(), |(stem, _)| stem)
    }

    pub fn ending(&self) -> &str {
        self.name().rsplit_once('.').map_or("", |(_, ending)| ending)
    }

    pub fn is_code(&self) -> bool {
        CODE_ENDINGS.split(' ').any(|ending| ending == self.ending()) || self.text().starts_with("#!")
    }

    pub fn is_code_but_no_test(&self) -> bool {
        self.is_code() && !self.is_test()
    }

    pub fn is_test(&self) -> bool {
        let stem = self.stem().to_lowercase();
        let by_name = ["test", "tests"].contains(&stem.as_str())
            || stem.starts_with("test_")
            || ["_test", ".test", ".spec", "_spec", "-test"].iter().any(|ending| stem.ends_with(ending));
        let is_a_check = (stem.starts_with("check") || stem.starts_with("verify") || stem.ends_with("test"))
            && self.is_code()
            && (self.text().contains("assert") || stem.ends_with("test") && self.text().contains("expected"));
        by_name
            || is_a_check
            || self.path.split('/').rev().skip(1).any(|folder| ["test", "tests", "__tests__"].contains(&folder))
    }

    pub fn is_long(&self) -> bool {
        self.text().len() > WHOLE_FILE_BYTES || self.text().lines().count() > WHOLE_FILE_LINES
    }

    /// These are never loaded unasked; the model can still read them.
    fn may_hold_secrets(&self) -> bool {
        let name = self.name();
        name == ".env" || name.starts_with("id_") && !name.contains('.') || ["pem", "key"].contains(&self.ending())
    }

    /// `lines` counts from 1. None asks for the whole file.
    pub fn view(&self, lines: Option<(usize, usize)>) -> Option<View> {
        let text = self.text.as_deref()?;
        let text = lines.map_or_else(
            || text.into(),
            |(first, last)| text.split_inclusive('\n').take(last).skip(first - 1).collect(),
        );
        Some(View { path: self.path.clone(), lines, text })
    }

    /// The project's own modules that this file's import lines name.
    pub fn imports(&self, sources: &[Source]) -> Vec<usize> {
        let import_lines = self.text().lines().filter(|line| is_an_import(line));
        let words: Vec<&str> =
            import_lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-')).collect();
        let imported = |source: &Source| !source.is_test() && source.is_code() && words.contains(&source.stem());
        (0..sources.len()).filter(|&index| imported(&sources[index])).collect()
    }
}

//! What the first prompt says about the project: its spec files and its instructions for agents.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use crate::{
    Workspace,
    text_file::{decode, load},
    walk::{Bounds, Files},
};

const MAX_SPEC_FILES: usize = 12;
const DOCUMENT_ENDINGS: [&str; 6] = ["md", "txt", "rst", "adoc", "markdown", ""];
/// Earlier names are listed first when there is not room for all.
const SPEC_NAMES: [&str; 9] =
    ["instruction", "task", "spec", "readme", "requirements", "design", "architecture", "contributing", "todo"];
const SPEC_FOLDERS: [&str; 4] = ["docs", "doc", "spec", "specs"];
const INSTRUCTION_FILES: [&str; 3] = ["agents.override.md", "agents.md", "claude.md"];

/// Documents that may say what the project or the task is, hidden folders included.
pub fn spec_files(workspace: &Workspace) -> Vec<String> {
    let bounds = Bounds { entries: 5000, time: Duration::from_millis(300), depth: Some(2) };
    let paths = Files::readable(workspace, &workspace.root, bounds).map(|file| workspace.display(&file));
    let mut ranked: Vec<(usize, String)> = paths.filter_map(|path| Some((spec_rank(&path)?, path))).collect();
    ranked.sort();
    ranked.into_iter().take(MAX_SPEC_FILES).map(|(_, path)| path).collect()
}

fn spec_rank(path: &str) -> Option<usize> {
    let lower = path.to_lowercase();
    let (folder, name) = lower.rsplit_once('/').unwrap_or(("", &lower));
    let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
    if !DOCUMENT_ENDINGS.contains(&ending) || name == "requirements.txt" {
        return None;
    }
    let by_name = SPEC_NAMES.iter().position(|known| stem.starts_with(known));
    let in_spec_folder = SPEC_FOLDERS.contains(&folder.trim_start_matches('.'));
    match (folder, in_spec_folder) {
        ("", _) => by_name,
        (_, true) if folder.starts_with('.') => Some(by_name.unwrap_or(0)),
        (_, true) => Some(by_name.unwrap_or(SPEC_NAMES.len())),
        _ => None,
    }
}

/// The instruction file of the working folder, of each folder above it in the same repository, and
/// of `user_folder`. The nearest gets the first claim on `max_bytes`, and is placed last.
pub fn instructions(
    workspace: &Workspace,
    user_folder: &Path,
    max_bytes: usize,
    notices: &mut Vec<String>,
) -> Option<String> {
    let repository_depth = workspace.root.ancestors().position(|folder| folder.join(".git").exists()).unwrap_or(0);
    let folders: Vec<&Path> = workspace.root.ancestors().take(repository_depth + 1).collect();
    // A cloned project could link its instructions to a private file, which would then be sent unasked.
    let in_project =
        |file: &PathBuf| file.canonicalize().is_ok_and(|target| target.starts_with(folders[repository_depth]));
    let files = folders.iter().filter_map(|folder| instruction_file(folder)).map(|file| (in_project(&file), file));
    let (mut sections, mut room) = (Vec::new(), max_bytes);
    for (is_allowed, file) in files.chain(instruction_file(user_folder).map(|file| (true, file))) {
        let shown = workspace.display(&file);
        let bytes =
            if is_allowed { load(&file, &shown) } else { Err(format!("{shown} links to no file inside the project.")) };
        let read =
            bytes.and_then(|bytes| decode(&bytes).ok_or(format!("{shown} holds a NUL byte, so it is not text.")));
        let Ok(decoded) = read.map_err(|problem| notices.push(format!("{problem} Its instructions are skipped.")))
        else {
            continue;
        };
        let text = decoded.text.trim();
        if text.is_empty() {
            continue;
        }
        let mut kept = &text[..text.floor_char_boundary(room)];
        let mut notice = String::new();
        if kept.len() < text.len() {
            kept = kept.rsplit_once('\n').map_or(kept, |(whole_lines, _)| whole_lines);
            notice = format!("\n[Cut to fit. Read {shown} for the rest.]");
        }
        room -= kept.len();
        sections.insert(0, format!("Instructions from {shown}:\n{kept}{notice}"));
    }
    (!sections.is_empty()).then(|| sections.join("\n\n"))
}

fn instruction_file(folder: &Path) -> Option<PathBuf> {
    let entries = fs::read_dir(folder).ok()?.flatten().take(Bounds::SEARCH.entries);
    let candidates = entries.filter_map(|entry| {
        let rank = INSTRUCTION_FILES.iter().position(|name| entry.file_name().eq_ignore_ascii_case(name))?;
        Some((rank, entry.path()))
    });
    candidates.min().map(|(_, path)| path)
}

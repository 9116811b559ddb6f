//! The advice in force: tayra's own, then the user's, then the project's. A later file replaces one of the same name.

use std::{
    fs,
    path::{Path, PathBuf},
};

use tayra_core::Advice;

use super::{Config, read_text, repository_folders};

const MAX_FILES: usize = 1000;

impl Config {
    /// With a notice for whatever is skipped.
    pub(crate) fn advice(&self) -> (Vec<Advice>, Vec<String>) {
        let project = repository_folders(&self.cwd).find(|folder| folder.join(".tayra/advice").is_dir());
        let folders = [(self.config_folder.join("advice"), None)]
            .into_iter()
            .chain(project.map(|project| (project.join(".tayra/advice"), Some(project))));
        let (mut all, mut notices): (Vec<Advice>, _) = (Advice::embedded().collect(), Vec::new());
        let mut skip = |path: &Path, problem: String| {
            notices.push(format!("The advice {} is skipped: {}.", path.display(), problem.trim_end_matches('.')))
        };
        for (folder, project) in folders {
            for file in markdown_in(&folder).map_err(|problem| skip(&folder, problem)).unwrap_or_default() {
                match read(&file, project) {
                    Ok(Some(advice)) => {
                        all.retain(|other| other.name != advice.name);
                        all.insert(0, advice);
                    }
                    Ok(None) => {}
                    Err(problem) => skip(&file, problem),
                }
            }
        }
        (all, notices)
    }
}

/// None for an empty file.
fn read(file: &Path, project: Option<&Path>) -> Result<Option<Advice>, String> {
    // A cloned project could link its advice to a private file, which would then be sent unasked.
    if project.is_some_and(|project| !file.canonicalize().is_ok_and(|target| target.starts_with(project))) {
        return Err("it links to no file inside the project".into());
    }
    let text = read_text(file).map_err(|error| error.to_string())?.filter(|text| !text.trim().is_empty());
    text.map(|text| Advice::parse(&file.file_stem().unwrap_or_default().to_string_lossy(), &text)).transpose()
}

fn markdown_in(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_advice = |file: &PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        name.ends_with(".md") && !name.starts_with('.') && name != "readme.md"
    };
    let mut files: Vec<PathBuf> = entries.filter(is_advice).take(MAX_FILES + 1).collect();
    if files.len() > MAX_FILES {
        return Err(format!("it holds more than {MAX_FILES} files"));
    }
    files.sort();
    Ok(files)
}

//! A look at the project on behalf of a model too small to find its own way.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct SurveyQuery {
    /// What the user wrote, less the output that they pasted.
    pub task: String,
    pub pasted: String,
    /// Words that name only what is to stay as it is.
    pub spared: Vec<String>,
    /// Output of a failed command, whose file names and lines point at the fault.
    pub clues: String,
    /// From 1. Later tries at a failure are given other places.
    pub attempt: u32,
    /// A file's old and new path, if what refers to it is to follow.
    pub moved: Option<(String, String)>,
    /// A word to look for besides those of the task.
    pub word: Option<String>,
    /// Total size of the text to return.
    pub max_bytes: usize,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Survey {
    /// Project files, likeliest first.
    pub files: Vec<String>,
    /// `files` is the whole project.
    pub complete: bool,
    /// Those of `files` that are tests.
    pub tests: Vec<String>,
    /// Existing files that the task names.
    pub named: Vec<String>,
    /// Paths that the task names and that do not exist.
    pub missing: Vec<String>,
    /// The files that the task is most likely about, likeliest first.
    pub leads: Vec<Lead>,
    /// For long files, the lines to show if the model asks for the file.
    pub excerpts: Vec<Excerpt>,
    /// For words of the task that the project uses as they are, the files that do.
    pub uses: BTreeMap<String, Vec<String>>,
    pub test_command: Option<String>,
    /// The line of a test that the clues point at.
    pub failing_line: Option<String>,
    /// The data file that the task is most likely about.
    pub table: Option<Box<Table>>,
    /// The likeliest script that prints something and that no other file imports.
    pub program: Option<String>,
    /// Where the failure in the clues, or in what was pasted, may come from. The first is the one to try.
    pub suspects: Vec<View>,
    /// A name that the failure calls unknown, and the one that was meant.
    pub misspelling: Option<Replacement>,
    /// The failure in the clues has words of the task.
    pub is_failure_related: bool,
    /// A function that the task names, and that the project lacks.
    pub addition: Option<Box<Addition>>,
    /// What makes the references to a moved file right again.
    pub edits: Vec<Replacement>,
    /// Some imports of it are not among those.
    pub has_stale_imports: bool,
    /// Those of `uses` that stand in one place only.
    pub lone_words: Vec<String>,
    /// Commands from the README, the npm scripts and the Makefile that fit the task, best first.
    pub recipes: Vec<String>,
    /// The target that a bare `make` builds, with what it depends on.
    pub default_rule: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Addition {
    pub name: String,
    pub neighbour: View,
    pub neighbour_name: String,
    /// The rest of a short file or the start of a long one's class, and a class that the task names elsewhere.
    pub surroundings: Vec<View>,
    /// The lines that export or declare the neighbour.
    pub listings: Vec<View>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Replacement {
    pub path: String,
    pub old: String,
    pub new: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Table {
    pub path: String,
    pub name: String,
    pub columns: Vec<String>,
    /// Its columns and first rows, as SQL.
    pub sample: String,
    /// CSV or TSV.
    pub is_spreadsheet: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Lead {
    /// The whole file if it is short, else its likeliest part.
    pub view: View,
    /// In a short file, the one definition or section that the task points at.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub focus: Option<View>,
    /// In a long file, each of the things that the task names, if there are several.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<View>,
    /// If the view is the odd one of a series, one of the others.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<View>,
    /// Worth showing only when the likelier files have led nowhere.
    pub spare: bool,
    pub is_code: bool,
    /// It holds rows, and not settings.
    pub has_records: bool,
}

/// The stem of the file that two words such as "settings module" or "home page" describe.
pub fn described_stem<'a>(name: &'a str, noun: &str) -> Option<&'a str> {
    match (name, noun) {
        ("home", "page") => Some("index"),
        (_, "module" | "script" | "page" | "log" | "file") => Some(name),
        _ => None,
    }
}

/// Whether a line of code brings in another file, in any of the common languages.
pub fn is_an_import(line: &str) -> bool {
    let starts = [
        "import ",
        "@import ",
        "use ",
        "pub use ",
        "require ",
        "require_once",
        "require_relative ",
        "include ",
        "#include",
        "source ",
        ". ",
    ];
    // `source = "a.csv"` only sets a variable.
    let after = |word: &str| line.trim_start().strip_prefix(word);
    starts.into_iter().filter_map(after).any(|rest| !rest.trim_start().starts_with('='))
        || [" import ", "require(", "import(", " from '", " from \""].iter().any(|word| line.contains(word))
}

/// Lines of a file, counted from 1, both ends included.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Excerpt {
    pub path: String,
    pub first: usize,
    pub last: usize,
}

/// The exact text of a file, or of some of its lines, with LF endings.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub path: String,
    /// None for the whole file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lines: Option<(usize, usize)>,
    pub text: String,
}

impl View {
    /// How the text protocol names this view: `path` or `path:first-last`.
    pub fn label(&self) -> String {
        match self.lines {
            Some((first, last)) => format!("{}:{first}-{last}", self.path),
            None => self.path.clone(),
        }
    }
}

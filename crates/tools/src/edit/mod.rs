//! The `edit` tool. It splices bytes, so everything outside a match stays exactly as it was.

mod apply;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod hints;
mod indent;
mod matcher;
mod splice;

use bstr::ByteSlice;
use serde::Deserialize;
use serde_json::json;
use tayra_protocol::Mechanism;

pub(crate) use self::apply::is_whole_word;
use self::apply::{Miss, Replacement, apply};
use crate::{
    job::Job,
    patch::patch,
    registry::{Arguments, Runner, Tool, ToolResult, parse},
    rewrite_guards::placeholder_in,
    seen::Sight,
    text_file::{from_utf16, load, to_utf16_like},
};

/// More matches than this are not listed.
const MAX_PLACES: usize = 8;

pub(crate) const TOOL: Tool = Tool {
    name: "edit",
    description: "Replace exact text in a file. Each oldText must occur once, unless replaceAll is set.",
    parameters: || {
        json!({"type": "object", "properties": {
            "path": {"type": "string"},
            "edits": {"type": "array", "items": {"type": "object", "properties": {
                "oldText": {"type": "string"}, "newText": {"type": "string"}, "replaceAll": {"type": "boolean"}
            }, "required": ["oldText", "newText"]}}
        }, "required": ["path", "edits"]})
    },
    on_by_default: true,
    changes_files: true,
    runner: Runner::Files(run),
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Edit {
    path: String,
    edits: Vec<Replacement>,
    replace_all: Option<bool>,
}

fn path_and_edits(arguments: Arguments) -> Result<(String, Vec<Replacement>), String> {
    let Edit { path, mut edits, replace_all } = parse(arguments)?;
    for edit in &mut edits {
        edit.replace_all = edit.replace_all.or(replace_all);
    }
    Ok((path, edits))
}

/// What `text` would become.
pub(crate) fn edited(text: &str, arguments: Arguments) -> Option<String> {
    Some(apply(text.as_bytes(), &path_and_edits(arguments).ok()?.1, true).ok()?.bytes.to_str_lossy().into_owned())
}

fn run(job: &mut Job, arguments: Arguments) -> ToolResult {
    let (path, edits) = path_and_edits(arguments)?;
    let (file, path) = job.locate(&path, true)?;
    let stored = load(&file, &path)?;
    let transcoded =
        from_utf16(&stored).transpose().map_err(|problem| format!("{path} was not changed: {problem}."))?;
    let before = transcoded.as_ref().map_or(&stored[..], String::as_bytes);
    let refusal = |problem: String| format!("{path} was not changed: {problem}");

    let drops_lines = |edit: &&Replacement| edit.new_text.lines().count() <= edit.old_text.lines().count();
    if let Some(line) = edits.iter().filter(drops_lines).find_map(|edit| placeholder_in(&edit.new_text, &edit.old_text))
        && job.fire(Mechanism::Placeholder, format!("Refused an edit of {path} that holds a placeholder."))
    {
        return Err(refusal(format!(
            "newText holds the placeholder `{line}`. Keep only the lines that change in oldText and newText."
        )));
    }
    let sight = job.sight_of(&file, &stored);
    let applied = apply(before, &edits, job.workspace.mechanisms.has(Mechanism::LooseEdit)).map_err(|miss| {
        let (problem, hint) = explain(miss, before, &edits);
        match hint.filter(|_| {
            job.fire(
                Mechanism::EditHints,
                format!("An edit of {path} did not apply, so the model was shown the lines."),
            )
        }) {
            Some(hint) => {
                job.saw(&file, &stored, sight.max(Sight::Lines(0)));
                refusal(format!("{problem}\n{hint}"))
            }
            None => refusal(problem),
        }
    })?;
    if sight < Sight::Lines(0)
        && !applied.doubtful.is_empty()
        && job.fire(
            Mechanism::UnseenFile,
            format!("Refused an inexact edit of {path}, which the model has not seen as it is."),
        )
    {
        job.saw(&file, &stored, Sight::Lines(0));
        let places = hints::places(before, &applied.doubtful);
        return Err(refusal(format!(
            "you have not read it as it is now, and oldText does not match exactly once. If you mean these lines, send the edit again.\n{places}"
        )));
    }
    if let Some(overlooked) = applied.overlooked {
        job.fire(Mechanism::LooseEdit, format!("Matched an edit of {path} in spite of {overlooked}."));
    }

    if applied.bytes == before && edits.iter().any(|edit| edit.old_text.contains('\r') != edit.new_text.contains('\r'))
    {
        return Err(refusal("edit keeps a file's line endings. To convert them, use sed through bash.".into()));
    }

    let (old, new) = (before.to_str_lossy(), applied.bytes.to_str_lossy());
    let bytes = if transcoded.is_some() { to_utf16_like(&stored, &new) } else { applied.bytes.clone() };
    let mut output = job.save(
        &file,
        &path,
        Some(&stored),
        &bytes,
        if sight == Sight::Whole { sight } else { sight.min(Sight::Lines(0)) },
    )?;
    if old != new {
        let patch = json!(patch(&path, &old, &new));
        (output.details["diff"], output.details["patch"]) = (patch.clone(), patch);
        output.details["firstChangedLine"] =
            json!(old.lines().zip(new.lines()).take_while(|(old, new)| old == new).count() + 1);
    }
    Ok(output)
}

/// The problem, and the file's lines that help with it.
fn explain(miss: Miss, file: &[u8], edits: &[Replacement]) -> (String, Option<String>) {
    let which = |edit: usize| if edits.len() > 1 { format!("oldText of edit {}", edit + 1) } else { "oldText".into() };
    match miss {
        Miss::NotFound { edit } => {
            let Replacement { old_text, new_text, .. } = &edits[edit];
            let is_done = new_text.trim().len() > 8
                && !old_text.contains(new_text.trim())
                && !matcher::find(file, new_text).is_empty();
            let advice = if is_done {
                "newText is already there, so the edit may have been made"
            } else {
                "Copy it exactly from the file"
            };
            let nearest = hints::nearest(file, old_text).map(|lines| format!("The nearest lines:\n{lines}"));
            (format!("{} was not found. {advice}.", which(edit)), nearest)
        }
        Miss::Ambiguous { edit, places } => (
            format!(
                "{} occurs {} times. Add a line next to the one that you mean, or set replaceAll.",
                which(edit),
                places.len()
            ),
            Some(hints::places(file, &places)),
        ),
        Miss::Other(problem) => (problem, None),
    }
}

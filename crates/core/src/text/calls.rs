//! Actions to tool calls, and back.

use serde_json::{Value, json};
use tayra_protocol::{ToolCall, ToolSpec};

use super::{
    action::{Action, quoted, split_lines},
    margin::{dedented, indented, margin},
};
use crate::guide::Ledger;

/// The tool's name and arguments. None for the answer. The error is a correction for the model.
pub(crate) fn call_of<'a>(
    action: &'a Action,
    ledger: &Ledger,
    others: &[ToolSpec],
) -> Result<Option<(&'a str, Value)>, String> {
    let edit =
        |path: &str, old: &str, new: &str| ("edit", json!({"path": path, "edits": [{"oldText": old, "newText": new}]}));
    Ok(Some(match action {
        Action::Read(target) => match split_lines(target) {
            (path, Some((first, last))) => {
                ("read", json!({"path": path, "offset": first, "limit": last.saturating_sub(first).saturating_add(1)}))
            }
            (path, None) => ("read", json!({"path": path})),
        },
        Action::Write { target, body } => match split_lines(target) {
            (path, None) => ("write", json!({"path": path, "content": body})),
            (path, Some(_)) => {
                let view = ledger
                    .views
                    .iter()
                    .find(|view| view.label() == *target)
                    .ok_or_else(|| format!("First read {target}."))?;
                let body = indented(&dedented(body), margin(&view.text));
                edit(path, &view.text, if view.text.ends_with('\n') { &body } else { body.trim_end_matches('\n') })
            }
        },
        Action::Edit { path, old, new } => edit(split_lines(path).0, old, new),
        Action::Rename { path, old, new } => (
            "edit",
            json!({"path": path, "edits": [{"oldText": old, "newText": new, "replaceAll": true, "wholeWord": true}]}),
        ),
        Action::Bash(command) => ("bash", json!({"command": command})),
        Action::Sql(_) => return Err("To query a file, reply: bash tayra sql FILE 'SELECT ...'".into()),
        Action::Move { from, to } => ("bash", json!({"command": move_command(from, to)})),
        Action::Grep(pattern) => ("grep", json!({"pattern": pattern.trim_matches(['"', '\''])})),
        Action::Find(pattern) => ("find", json!({"pattern": pattern})),
        Action::Ls(path) => ("ls", json!({"path": path})),
        Action::Other { tool, line } => {
            let schema = others.iter().find(|other| other.name == *tool).map(|other| &other.parameters);
            (
                tool,
                crate::recover::arguments_in(line)
                    .filter(|_| line.starts_with('{'))
                    .map_or_else(|| in_order(line, schema.unwrap_or(&Value::Null)), Value::Object),
            )
        }
        Action::Done(_) => return Ok(None),
    }))
}

/// Each argument takes a word, and the last one all that is left. One that takes a number is passed over if there is none.
fn in_order(mut line: &str, schema: &Value) -> Value {
    if let Some((list, item)) = list_of_objects(schema) {
        return json!({list: [{item: line}]});
    }
    let properties: Vec<_> = schema["properties"].as_object().into_iter().flatten().collect();
    let take = |(at, (name, property)): (usize, &(&String, &Value))| {
        let (word, rest) = line.split_once(' ').filter(|_| at + 1 < properties.len()).unwrap_or((line, ""));
        (!word.is_empty() && (property["type"] != "integer" || word.parse::<u64>().is_ok())).then(|| {
            line = rest.trim_start();
            let text = json!(word.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(word));
            ((*name).clone(), if property["type"] == "integer" { word.parse().unwrap_or(text) } else { text })
        })
    };
    properties.iter().enumerate().filter_map(take).collect()
}

/// For a tool that first takes a list of objects: the list's name, and the field that each object needs.
pub(super) fn list_of_objects(schema: &Value) -> Option<(&str, &str)> {
    let (name, list) = schema["properties"].as_object()?.iter().next()?;
    Some((name, list["items"]["required"][0].as_str()?))
}

/// Makes the new folder, and fails rather than replace a file.
fn move_command(from: &str, to: &str) -> String {
    let name = from.trim_end_matches('/').rsplit('/').next().unwrap_or(from);
    let to = if to.ends_with('/') { format!("{to}{name}") } else { to.to_owned() };
    let folder = to.rsplit_once('/').filter(|(folder, _)| !folder.is_empty());
    let make_folder = folder.map(|(folder, _)| format!("mkdir -p -- {} && ", quoted(folder))).unwrap_or_default();
    format!("test ! -f {0} && {make_folder}mv -n -- {1} {0}", quoted(&to), quoted(from))
}

/// How a logged call reads in the text protocol, whichever way it was made.
pub(crate) fn action_of(call: &ToolCall, ledger: &Ledger) -> Action {
    let text = |name: &str| call.text_argument(name).unwrap_or("").to_owned();
    let number = |name: &str| call.arguments.get(name).and_then(Value::as_u64);
    let path = text("path");
    match call.name.as_str() {
        "read" => Action::Read(match (number("offset"), number("limit")) {
            (Some(first), Some(lines @ 1..)) => format!("{path}:{first}-{}", first.saturating_add(lines - 1)),
            _ => path,
        }),
        "write" => Action::Write { target: path, body: text("content") },
        "edit" => {
            let first =
                call.arguments.get("edits").and_then(|edits| edits.get(0)?.as_object()).unwrap_or(&call.arguments);
            let [old, new] =
                ["oldText", "newText"].map(|name| first.get(name).and_then(Value::as_str).unwrap_or("").to_owned());
            match ledger.views.iter().find(|view| view.path == path && view.lines.is_some() && view.text == old) {
                _ if first.contains_key("wholeWord") => Action::Rename { path, old, new },
                Some(view) => Action::Write { target: view.label(), body: dedented(&new) },
                None => Action::Edit { path, old, new },
            }
        }
        "grep" => Action::Grep(text("pattern")),
        "find" => Action::Find(text("pattern")),
        "ls" => Action::Ls(path),
        tool if tool != "bash" => {
            let words: Vec<String> = call
                .arguments
                .values()
                .map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned))
                .collect();
            let is_plain = !words.concat().contains('\n')
                && words.iter().rev().skip(1).all(|word| !word.is_empty() && !word.contains(' '));
            Action::Other {
                tool: tool.into(),
                line: if is_plain { words.join(" ") } else { json!(call.arguments).to_string() },
            }
        }
        _ => {
            let command = text("command");
            match moved_by(&command) {
                Some((from, to)) => Action::Move { from, to },
                None => ledger.statement_in(&command).map_or(Action::Bash(command), Action::Sql),
            }
        }
    }
}

/// The old path and the new, if the command is a `move`.
pub(crate) fn moved_by(command: &str) -> Option<(String, String)> {
    let [.., from, to] = &shlex::split(command)?[..] else { return None };
    (move_command(from, to) == command).then(|| (from.clone(), to.clone()))
}

//! The one list of tools. Schemas, `--tools` and dispatch all come from it.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use tayra_protocol::{ToolOutput, ToolSpec};

use crate::{bash, edit, find, grep, job::Job, ls, outside, read, write};

pub(crate) type Arguments = Map<String, Value>;
/// The error is advice for the model.
pub(crate) type ToolResult = Result<ToolOutput, String>;

pub(crate) struct Tool {
    pub name: &'static str,
    pub description: &'static str,
    pub parameters: fn() -> Value,
    pub on_by_default: bool,
    /// Its calls pass the gate, and are checkpointed.
    pub changes_files: bool,
    pub runner: Runner,
}

pub(crate) enum Runner {
    Files(fn(&mut Job, Arguments) -> ToolResult),
    Shell,
    /// The runtime passes its calls on.
    Outside,
}

const TOOLS: &[&Tool] = &[
    &read::TOOL,
    &write::TOOL,
    &edit::TOOL,
    &bash::TOOL,
    &grep::TOOL,
    &find::TOOL,
    &ls::TOOL,
    &outside::WEBFETCH,
    &outside::WEBSEARCH,
    &outside::EVIDENCE,
    &outside::BROWSER,
    &outside::MCP,
    &outside::DISPATCH,
];

pub(crate) fn tool(name: &str) -> Option<&'static Tool> {
    TOOLS.iter().copied().find(|tool| tool.name == name)
}

/// A tool that is not in the list is one of the user's own, and may.
pub fn may_change_files(name: &str) -> bool {
    tool(name).is_none_or(|tool| tool.changes_files)
}

/// Every tool's name, and whether it is on by default.
pub fn tool_names() -> impl Iterator<Item = (&'static str, bool)> {
    TOOLS.iter().map(|tool| (tool.name, tool.on_by_default))
}

/// Applies a `--tools` list: bare names replace the defaults, `+name` adds and `-name` removes. The user's own tools are
/// on by default, and so is `mcp` if there are `servers`.
pub fn select_tools(list: Option<&str>, own: &[ToolSpec], servers: &[String]) -> Result<Vec<ToolSpec>, String> {
    let entries: Vec<&str> = list.unwrap_or("").split(',').map(str::trim).filter(|entry| !entry.is_empty()).collect();
    let from_defaults = list.is_none() || (!entries.is_empty() && entries.iter().all(|e| e.starts_with(['+', '-'])));
    let built_in = TOOLS.iter().map(|tool| {
        let is_mcp = tool.name == outside::MCP.name;
        let description =
            if is_mcp { format!("{} {}", tool.description, servers.join(", ")) } else { tool.description.into() };
        (
            ToolSpec { name: tool.name.into(), description, parameters: (tool.parameters)() },
            from_defaults && (tool.on_by_default || is_mcp),
        )
    });
    let mut all: Vec<(ToolSpec, bool)> = built_in.chain(own.iter().map(|tool| (tool.clone(), from_defaults))).collect();
    for entry in entries {
        let name = entry.trim_start_matches(['+', '-']).to_lowercase();
        let is_meant =
            |tool: &ToolSpec| tool.name == name || name == "web" && outside::WEB_TOOLS.contains(&tool.name.as_str());
        if all.iter_mut().filter(|(tool, _)| is_meant(tool)).map(|(_, is_on)| *is_on = !entry.starts_with('-')).count()
            == 0
        {
            let names: Vec<&str> = all.iter().map(|(tool, _)| tool.name.as_str()).collect();
            return Err(format!("Unknown tool \"{name}\"; the tools are {}.", names.join(", ")));
        }
    }
    Ok(all
        .into_iter()
        .filter(|(tool, is_on)| *is_on && (tool.name != outside::MCP.name || !servers.is_empty()))
        .map(|(tool, _)| tool)
        .collect())
}

pub(crate) fn parse<T: DeserializeOwned>(arguments: Arguments) -> Result<T, String> {
    serde_path_to_error::deserialize(Value::Object(arguments)).map_err(|error| format!("Bad arguments: {error}."))
}

//! The `mcp` tool. A server starts when it is first needed, and its schemas are shown only when asked for.

mod catalog;
mod connection;
mod transport;

use std::collections::BTreeMap;

use futures_util::future::join_all;
use rmcp::model::Tool;
use serde_json::Value;
use tayra_protocol::{BYTES_PER_TOKEN, CallContext, PermissionMode, ToolCall, ToolOutput, shortened};
use tayra_tools::Workspace;

use self::connection::{Connection, Failure};
use crate::{Config, config::McpServer};

pub(crate) struct Mcp {
    servers: BTreeMap<String, McpServer>,
    running: BTreeMap<String, Connection>,
}

impl Mcp {
    pub fn new(config: &Config) -> Self {
        Self { servers: config.mcp_servers.clone(), running: BTreeMap::new() }
    }

    /// Rules and hooks must see the one name, `server.tool`, however the model spelled it.
    pub fn spell_out(&self, call: &mut ToolCall) {
        // A small model puts them beside the name.
        let beside: Vec<String> = call
            .arguments
            .keys()
            .filter(|key| !["action", "name", "arguments"].contains(&key.as_str()))
            .cloned()
            .collect();
        for (key, value) in beside.iter().filter_map(|key| call.arguments.shift_remove_entry(key)).collect::<Vec<_>>() {
            call.arguments
                .entry("arguments")
                .or_insert(serde_json::json!({}))
                .as_object_mut()
                .map(|arguments| arguments.entry(key).or_insert(value));
        }
        let (action, given) = (
            call.text_argument("action").unwrap_or("").trim().to_lowercase(),
            call.text_argument("name").unwrap_or("").trim(),
        );
        let given = given.trim_start_matches("mcp__");
        let mut owners =
            self.running.iter().filter(|(_, connection)| connection.tools.iter().any(|tool| tool.name == given));
        let owner = owners.next().filter(|_| owners.next().is_none()).map(|(server, _)| server);
        let after = |server: &String| {
            ["__", ".", "/", ":"]
                .into_iter()
                .find_map(|mark| Some(format!("{server}.{}", given.strip_prefix(server)?.strip_prefix(mark)?)))
        };
        let only = self.servers.keys().next().filter(|server| self.servers.len() == 1 && *server != given);
        let full =
            self.servers.keys().find_map(after).or_else(|| owner.or(only).map(|server| format!("{server}.{given}")));
        if let Some(full) = full.filter(|_| action != "search") {
            call.arguments.insert("name".into(), full.into());
        }
    }

    pub async fn run(&mut self, call: &ToolCall, context: &CallContext, workspace: &Workspace) -> ToolOutput {
        let (name, room) = (call.text_argument("name").unwrap_or("").trim(), context.output_bytes);
        let done = match call.text_argument("action").unwrap_or("").trim().to_lowercase().as_str() {
            "search" | "list" => self.search(name, room, workspace).await.map(ToolOutput::text),
            "describe" if self.servers.contains_key(name) => {
                self.search(name, room, workspace).await.map(ToolOutput::text)
            }
            "describe" => self
                .find(name, room, workspace)
                .await
                .map(|(_, tool)| ToolOutput::text(catalog::describe(name, &tool, room))),
            "call" => self.call(name, call.arguments.get("arguments"), room, workspace).await,
            _ => Err("The action must be search, describe or call.".into()),
        };
        done.unwrap_or_else(|error| ToolOutput::error(shortened(&error, room as u64 / BYTES_PER_TOKEN)))
    }

    /// Starts one, or all. Returns what went wrong with each that did not start.
    async fn start(&mut self, only: Option<&str>, workspace: &Workspace) -> Vec<String> {
        self.running.retain(|_, connection| !connection.has_ended());
        let due = self
            .servers
            .iter()
            .filter(|(name, _)| only.is_none_or(|only| only == *name) && !self.running.contains_key(*name));
        let opened = join_all(
            due.map(|(name, server)| async move { (name.clone(), Connection::open(server, workspace).await) }),
        )
        .await;
        let mut problems = Vec::new();
        for (name, connection) in opened {
            match connection {
                Ok(connection) => drop(self.running.insert(name, connection)),
                Err(why) => problems.push(format!("The server {name} cannot be used: {why}")),
            }
        }
        problems
    }

    fn tools(&self, only: Option<&str>) -> Vec<(String, &Tool)> {
        let chosen = self.running.iter().filter(|(server, _)| only.is_none_or(|only| only == *server));
        chosen
            .flat_map(|(server, connection)| {
                connection.tools.iter().map(move |tool| (format!("{server}.{}", tool.name), tool))
            })
            .collect()
    }

    /// A query that starts with a server's name starts only that one.
    async fn search(&mut self, query: &str, room: usize, workspace: &Workspace) -> Result<String, String> {
        let (first, rest) = query.split_once([' ', '.']).unwrap_or((query, ""));
        let only = self.servers.keys().find(|server| server.eq_ignore_ascii_case(first)).cloned();
        let (only, query) = (only.as_deref(), if only.is_some() { rest } else { query });
        join_all(self.running.values_mut().map(Connection::list_again)).await;
        let problems = self.start(only, workspace).await;
        let (tools, told) = (self.tools(only), only.and_then(|server| self.running.get(server)?.instructions()));
        if tools.is_empty() {
            return Err(if problems.is_empty() { "There are no tools.".into() } else { problems.join("\n") });
        }
        let notes: String = problems.into_iter().chain(told).map(|note| format!("\n{note}")).collect();
        let notes = shortened(&notes, room as u64 / BYTES_PER_TOKEN / 4);
        Ok(catalog::search(&tools, query, room.saturating_sub(notes.len())) + &notes)
    }

    async fn find(&mut self, name: &str, room: usize, workspace: &Workspace) -> Result<(String, Tool), String> {
        let server = name.split_once('.').map(|(server, _)| server).filter(|server| self.servers.contains_key(*server));
        let problems = self.start(server, workspace).await;
        let tools = self.tools(server);
        match (server, tools.iter().find(|(full, _)| full == name)) {
            (Some(server), Some((_, tool))) => Ok((server.into(), Tool::clone(tool))),
            _ if tools.is_empty() && !problems.is_empty() => Err(problems.join("\n")),
            _ => Err(format!(
                "Give a tool's full name. The nearest:\n{}",
                catalog::search(&tools, name.split_once('.').map_or(name, |(_, own)| own), room / 2)
            )),
        }
    }

    async fn call(
        &mut self,
        name: &str,
        arguments: Option<&Value>,
        room: usize,
        workspace: &Workspace,
    ) -> Result<ToolOutput, String> {
        let (server, tool) = self.find(name, room, workspace).await?;
        let only_reads = tool.annotations.as_ref().is_some_and(|hints| hints.read_only_hint == Some(true));
        if (workspace.confinement.mode() == PermissionMode::ReadOnly || workspace.confinement.lane().is_some())
            && !only_reads
        {
            return Err(format!(
                "Not done: this session is read-only or kept to a lane, and {name} does not say that it only reads."
            ));
        }
        let with_usage = |problem: String| format!("{problem}\n{}", catalog::describe(name, &tool, room / 2));
        let arguments = catalog::fitted(&tool, arguments.and_then(Value::as_object).cloned().unwrap_or_default());
        let arguments = arguments.map_err(|missing| with_usage(format!("Not done: arguments lacks {missing}.")))?;
        // If this is cancelled the server ends, so that it changes nothing after the step.
        let mut connection = self.running.remove(&server).ok_or("The server has ended.")?;
        let result = connection.call(&tool.name, arguments).await;
        self.running.extend((!matches!(result, Err(Failure::Lost(_)))).then(|| (server.clone(), connection)));
        match result {
            Ok(result) => Ok(catalog::output_of(result, room, workspace.images)),
            Err(Failure::Refused(why)) => Err(with_usage(why)),
            Err(Failure::Lost(why)) => Err(format!(
                "The server {server} failed: {why}\nThe call may or may not have taken effect. The next one starts the server again."
            )),
        }
    }

    pub async fn close(&mut self) {
        join_all(std::mem::take(&mut self.running).into_values().map(Connection::close)).await;
    }
}

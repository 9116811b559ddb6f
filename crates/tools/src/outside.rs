//! The tools that other crates run: the web's, `dispatch`, and the one that stands for all MCP servers.

use serde_json::{Value, json};

use crate::registry::{Runner, Tool};

const fn opt_in(name: &'static str, description: &'static str, parameters: fn() -> Value) -> Tool {
    Tool { name, description, parameters, on_by_default: false, changes_files: false, runner: Runner::Outside }
}

/// What `--tools +web` turns on.
pub(crate) const WEB_TOOLS: [&str; 3] = ["webfetch", "websearch", "evidence"];

pub(crate) const WEBFETCH: Tool = opt_in(
    "webfetch",
    "Read a web page or PDF. For a long one, give page, or find to get the passages with those words.",
    || {
        json!({"type": "object", "properties": {
        "url": {"type": "string"}, "page": {"type": "integer"}, "find": {"type": "string"}
    }, "required": ["url"]})
    },
);

pub(crate) const WEBSEARCH: Tool = opt_in(
    "websearch",
    "Search the web.",
    || json!({"type": "object", "properties": {"query": {"type": "string"}}, "required": ["query"]}),
);

pub(crate) const EVIDENCE: Tool = opt_in(
    "evidence",
    "Keep quotes to cite. action: add (source: a URL that you read; quote: its exact words), get (source: a number) or list.",
    || {
        json!({"type": "object", "properties": {
        "action": {"type": "string"}, "source": {"type": "string"}, "quote": {"type": "string"}
    }, "required": ["action"]})
    },
);

pub(crate) const BROWSER: Tool = opt_in(
    "browser",
    "Use a real browser. action: navigate (target: URL), snapshot, click (target: a ref such as e3), type (target: ref; text), \
    press (target: a key such as Enter), scroll (target: up, down or a ref), extract, back, history, console or screenshot.",
    || {
        json!({"type": "object", "properties": {
            "action": {"type": "string"}, "target": {"type": "string"}, "text": {"type": "string"}
        }, "required": ["action"]})
    },
);

pub(crate) const MCP: Tool = Tool {
    changes_files: true,
    ..opt_in(
        "mcp",
        "Use more tools. action: search (name: words, or a server), describe (name: a tool) or call (name, arguments). Servers:",
        || {
            json!({"type": "object", "properties": {
            "action": {"type": "string"}, "name": {"type": "string"}, "arguments": {"type": "object"}
        }, "required": ["action"]})
        },
    )
};

pub(crate) const DISPATCH: Tool = opt_in(
    "dispatch",
    "Give tasks to sub-agents, and get their reports. One with no files only explores; one with files may change only those. \
    deps: labels to wait for. fork: it gets your summary. verify: a command to run after all.",
    || {
        let (text, texts) = (json!({"type": "string"}), json!({"type": "array", "items": {"type": "string"}}));
        json!({"type": "object", "properties": {
            "tasks": {"type": "array", "items": {"type": "object", "properties": {
                "label": text, "task": text, "files": texts, "repo": text, "deps": texts, "model": text, "fork": {"type": "boolean"}
            }, "required": ["task"]}},
            "verify": text
        }, "required": ["tasks"]})
    },
);

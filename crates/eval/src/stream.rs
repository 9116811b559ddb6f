//! Reads pi's JSON events into an iteration, as Coder Eval names tools and their arguments.

use serde::Deserialize;
use serde_json::Value;

use crate::result::{Call, Iteration, Turn, Usage, now};

const KNOWN: [&str; 11] = [
    "session",
    "agent_start",
    "turn_start",
    "message_start",
    "message_update",
    "message_end",
    "tool_execution_start",
    "tool_execution_end",
    "turn_end",
    "agent_end",
    "agent_settled",
];
const TOOL_NAMES: [(&str, &str); 14] = [
    ("bash", "Bash"),
    ("read", "Read"),
    ("write", "Write"),
    ("edit", "Edit"),
    ("patch", "Edit"),
    ("multiedit", "Edit"),
    ("find", "Glob"),
    ("grep", "Grep"),
    ("ls", "LS"),
    ("list", "LS"),
    ("webfetch", "WebFetch"),
    ("todowrite", "TodoWrite"),
    ("todoread", "TodoRead"),
    ("task", "Agent"),
];
const ARGUMENT_NAMES: [(&str, &str); 4] =
    [("path", "file_path"), ("oldString", "old_string"), ("newString", "new_string"), ("replaceAll", "replace_all")];

#[derive(Default)]
pub(crate) struct Stream {
    pub iteration: Iteration,
    pub has_known_event: bool,
    /// The events, without those that only bring a piece of another.
    pub kept: String,
    pub notices: Vec<String>,
}

/// What a line changed, for whoever watches the run.
#[derive(PartialEq)]
pub(crate) enum Seen {
    TurnStart,
    CallStart,
    CallEnd,
    Other,
}

fn text_in(content: &Value, kind: &str) -> String {
    let texts = content.as_array().into_iter().flatten().filter_map(|block| block[kind].as_str());
    content.as_str().filter(|_| kind == "text").into_iter().chain(texts).collect::<Vec<_>>().join("\n")
}

impl Stream {
    pub fn take(&mut self, line: &str) -> Seen {
        let Ok(event) = tayra_protocol::json_of(line) else { return Seen::Other };
        let (kind, iteration) = (event["type"].as_str().unwrap_or(""), &mut self.iteration);
        self.has_known_event |= KNOWN.contains(&kind);
        if !kind.ends_with("_update") && !["progress", "message_start", ""].contains(&kind) {
            self.kept.extend([line.trim_end(), "\n"]);
        }
        let text = |value: &Value| value.as_str().map(str::to_owned);
        if kind == "turn_start"
            || iteration.messages.is_empty() && ["message_update", "tool_execution_start", "turn_end"].contains(&kind)
        {
            iteration.messages.push(Turn { started_at: now(), ..Turn::default() });
        }
        let (turns, message, update) = (iteration.messages.len(), &event["message"], &event["assistantMessageEvent"]);
        match (kind, iteration.messages.last_mut()) {
            ("turn_start", _) => return Seen::TurnStart,
            ("subagent", _) => iteration.count_child(Deserialize::deserialize(&event).unwrap_or_default()),
            ("message_update", Some(turn)) => match (update["type"].as_str(), update["delta"].as_str()) {
                (Some("text_delta"), Some(delta)) => {
                    [&mut turn.text, &mut iteration.agent_output].into_iter().for_each(|text| text.push_str(delta))
                }
                (Some("thinking_delta"), Some(delta)) => turn.thinking.push_str(delta),
                _ => {}
            },
            ("message_end", _) if message["role"] == "user" && iteration.user_input.is_empty() => {
                iteration.user_input = text_in(&message["content"], "text")
            }
            ("turn_end", Some(turn)) => {
                if turn.text.is_empty() {
                    turn.text = text_in(&message["content"], "text");
                    iteration.agent_output.push_str(&turn.text);
                }
                if turn.thinking.is_empty() {
                    turn.thinking = text_in(&message["content"], "thinking");
                }
                turn.token_usage = Deserialize::deserialize(&message["usage"]).ok().as_ref().and_then(Usage::of);
                (turn.stop_reason, turn.error_message, turn.model) =
                    (text(&message["stopReason"]), text(&message["errorMessage"]), text(&message["model"]));
                iteration.token_usage = Usage::sum([&iteration.token_usage, &turn.token_usage]);
            }
            ("tool_execution_start", _) => {
                let name = event["toolName"].as_str().unwrap_or("");
                let tool_name =
                    TOOL_NAMES.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map_or(name, |(_, usual)| usual);
                let is_for_files = ["Read", "Write", "Edit"].contains(&tool_name);
                let renamed = |key: &String| {
                    ARGUMENT_NAMES
                        .iter()
                        .find(|(own, _)| own == key && is_for_files)
                        .map_or_else(|| key.clone(), |(_, usual)| (*usual).into())
                };
                iteration.commands.push(Call {
                    tool_name: tool_name.into(),
                    tool_id: text(&event["toolCallId"]).unwrap_or_default(),
                    assistant_turn_index: turns - 1,
                    parameters: event["args"]
                        .as_object()
                        .into_iter()
                        .flatten()
                        .map(|(key, value)| (renamed(key), value.clone()))
                        .collect(),
                    ..Call::default()
                });
                return Seen::CallStart;
            }
            ("tool_execution_end", _) => {
                let Some(call) = iteration.commands.iter_mut().rfind(|call| event["toolCallId"] == call.tool_id) else {
                    return Seen::Other;
                };
                call.result_status = if event["isError"] == true { "error" } else { "success" }.into();
                (call.result_summary, call.duration_ms) =
                    (text_in(&event["result"]["content"], "text"), event["durationMs"].as_f64());
                return Seen::CallEnd;
            }
            ("intervention", _) => {
                text(&event["name"]).into_iter().for_each(|name| *iteration.interventions.entry(name).or_default() += 1)
            }
            ("notice", _) => self.notices.extend(text(message)),
            ("run_end", _) => iteration.outcome = text(&event["outcome"]),
            _ => {}
        }
        Seen::Other
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};
    use serde_json::json;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(10), ..ProptestConfig::default() })]

        #[test]
        fn events_in_any_order_leave_each_call_in_a_turn(events in prop::collection::vec((prop::sample::select(&KNOWN[..]), 0..4usize), 0..30)) {
            let mut stream = Stream::default();
            for (kind, shape) in events {
                let odd = [json!(null), json!("a"), json!([1]), json!({"usage": {"input": u64::MAX}, "content": [{"text": 1}]})][shape].clone();
                stream.take(&json!({"type": kind, "message": odd, "args": odd, "toolCallId": odd, "result": odd}).to_string());
            }
            let Iteration { commands, messages, .. } = stream.iteration;
            prop_assert!(commands.iter().all(|call| call.assistant_turn_index < messages.len()));
        }
    }
}

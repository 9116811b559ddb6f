//! Anthropic's Messages API.

use serde_json::{Value, json};
use tayra_protocol::{AssistantMessage, Block, Fragment, Message, ThinkingLevel, Usage};

use super::{Call, Decoder, StreamState, count, filled, new_call_id};
use crate::failure::Failure;

const MIN_THINKING_BUDGET: u64 = 1024;
/// Marks a signature that stands for a whole `redacted_thinking` block.
const REDACTED: &str = "redacted:";
/// Models up to these take a token budget and a temperature. Later ones take an effort level and neither.
const BUDGET_MODELS: [&str; 7] = ["claude-3", "-4-0", "-4-1", "-4-5", "-4-2025", "minimax-m2", "minimax-m3"];

pub(super) fn body(call: &Call<'_>) -> Value {
    let (model, request) = (&call.target.model, call.request);
    let mut body =
        json!({"model": model.id, "max_tokens": request.max_tokens, "stream": true, "messages": messages(call)});
    if !request.system.is_empty() {
        body["system"] = json!([{"type": "text", "text": request.system, "cache_control": {"type": "ephemeral"}}]);
    }
    call.add_tools(
        &mut body,
        |tool| json!({"name": tool.name, "description": tool.description, "input_schema": tool.parameters}),
    );

    let id = model.id.to_lowercase();
    let takes_budget =
        BUDGET_MODELS.iter().any(|part| id.contains(part)) || !id.contains("claude") && !id.contains("minimax");
    let budget = request.thinking_budget.max(MIN_THINKING_BUDGET);
    match (call.thinks(), takes_budget) {
        (true, true) if budget < request.max_tokens => {
            body["thinking"] = json!({"type": "enabled", "budget_tokens": budget})
        }
        (_, true) => call.add_sampling(&mut body, |name| name == "temperature"),
        (true, false) => {
            let effort = match call.thinking() {
                ThinkingLevel::Xhigh if id.contains("-4-6") => ThinkingLevel::High,
                level => level.max(ThinkingLevel::Low),
            };
            body["thinking"] = json!({"type": "adaptive", "display": "summarized"});
            body["output_config"] = json!({"effort": effort});
        }
        (false, false) => body["thinking"] = json!({"type": "disabled"}),
    }
    body
}

fn messages(call: &Call<'_>) -> Vec<Value> {
    let mut turns: Vec<(&str, Vec<Value>)> = Vec::new();
    for message in &call.request.messages {
        let (role, blocks) = match message {
            Message::System(_) => continue,
            Message::User(user) => ("user", user.content.iter().filter_map(plain_block).collect()),
            Message::Assistant(assistant) => ("assistant", assistant_blocks(call, assistant)),
            Message::ToolResult(result) => {
                let content: Vec<Value> = result.content.iter().filter_map(plain_block).collect();
                let id = safe_id(&result.tool_call_id);
                (
                    "user",
                    vec![
                        json!({"type": "tool_result", "tool_use_id": id, "content": content, "is_error": result.is_error}),
                    ],
                )
            }
        };
        match turns.last_mut() {
            Some((last_role, content)) if *last_role == role => content.extend(blocks),
            _ if blocks.is_empty() => {}
            _ => turns.push((role, blocks)),
        }
    }
    // The marker before the last one is where the previous request ended, however many blocks came since.
    for (_, content) in turns.iter_mut().rev().filter(|(role, _)| *role == "user").take(2) {
        if let Some(last) = content.last_mut() {
            last["cache_control"] = json!({"type": "ephemeral"});
        }
    }
    turns.into_iter().map(|(role, content)| json!({"role": role, "content": content})).collect()
}

/// The API refuses blank text.
fn plain_block(block: &Block) -> Option<Value> {
    match block {
        Block::Text { text } if !text.trim().is_empty() => Some(json!({"type": "text", "text": text})),
        Block::Image { data, mime_type } => {
            Some(json!({"type": "image", "source": {"type": "base64", "media_type": mime_type, "data": data}}))
        }
        _ => None,
    }
}

fn assistant_blocks(call: &Call<'_>, message: &AssistantMessage) -> Vec<Value> {
    let blocks = message.content.iter().filter_map(|block| match block {
        Block::Thinking { thinking, thinking_signature: Some(signature) } if call.replays_reasoning_of(message) => {
            Some(match signature.strip_prefix(REDACTED) {
                Some(data) => json!({"type": "redacted_thinking", "data": data}),
                None => json!({"type": "thinking", "thinking": thinking, "signature": signature}),
            })
        }
        Block::ToolCall(tool) => {
            Some(json!({"type": "tool_use", "id": safe_id(&tool.id), "name": tool.name, "input": tool.arguments}))
        }
        other => plain_block(other),
    });
    blocks.collect()
}

/// Ids made by other providers may hold characters that this API refuses.
fn safe_id(id: &str) -> String {
    id.chars().take(64).map(|c| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' }).collect()
}

#[derive(Default)]
pub(super) struct AnthropicDecoder {
    state: StreamState,
    /// The content index of each call.
    calls: Vec<u64>,
    signature: String,
}

impl Decoder for AnthropicDecoder {
    fn decode(&mut self, event: &Value, emit: &mut dyn FnMut(Fragment)) -> Result<(), Failure> {
        let (index, delta) = (count(&event["index"]), &event["delta"]);
        match event["type"].as_str().unwrap_or("") {
            "message_start" => {
                self.state.identify(&event["message"]);
                self.update_usage(&event["message"]["usage"]);
            }
            "content_block_start" => {
                let block = &event["content_block"];
                if block["type"] == "tool_use" {
                    self.calls.push(index);
                    let id = filled(&block["id"]).map_or_else(new_call_id, str::to_owned);
                    emit(Fragment::CallStart {
                        id,
                        name: block["name"].as_str().unwrap_or("").into(),
                        signature: None,
                    });
                    if block["input"].as_object().is_some_and(|input| !input.is_empty()) {
                        emit(Fragment::CallArguments { call: self.calls.len() - 1, delta: block["input"].to_string() });
                    }
                } else if let Some(data) = filled(&block["data"]) {
                    self.signature = format!("{REDACTED}{data}");
                }
                self.add_content(block, index, emit);
            }
            "content_block_delta" => self.add_content(delta, index, emit),
            "content_block_stop" if !self.signature.is_empty() => {
                emit(Fragment::ThinkingSignature(std::mem::take(&mut self.signature)))
            }
            "message_delta" => {
                self.update_usage(&event["usage"]);
                if let Some(reason) = filled(&delta["stop_reason"]) {
                    self.state.finish(reason);
                }
            }
            "message_stop" => self.state.closed = true,
            _ => {}
        }
        Ok(())
    }

    fn state(&mut self) -> &mut StreamState {
        &mut self.state
    }
}

impl AnthropicDecoder {
    fn add_content(&mut self, piece: &Value, index: u64, emit: &mut dyn FnMut(Fragment)) {
        self.signature.push_str(piece["signature"].as_str().unwrap_or(""));
        if let Some(text) = filled(&piece["text"]) {
            emit(Fragment::Text(text.into()));
        } else if let Some(thought) = filled(&piece["thinking"]) {
            emit(Fragment::Thinking(thought.into()));
        } else if let Some((json, call)) =
            filled(&piece["partial_json"]).zip(self.calls.iter().position(|&at| at == index))
        {
            emit(Fragment::CallArguments { call, delta: json.into() });
        }
    }

    /// Later figures are totals, and replace only the fields that they hold.
    fn update_usage(&mut self, reported: &Value) {
        let old = &self.state.completion.usage;
        let field = |name: &str, old: u64| reported[name].as_u64().unwrap_or(old);
        let reasoning = reported["output_tokens_details"]["thinking_tokens"].as_u64().or(old.reasoning);
        self.state.completion.usage = Usage::new(
            field("input_tokens", old.input),
            field("output_tokens", old.output),
            field("cache_read_input_tokens", old.cache_read),
            field("cache_creation_input_tokens", old.cache_write),
        );
        self.state.completion.usage.reasoning = reasoning;
    }
}

//! OpenAI's Responses API, used without server-side state.

use serde_json::{Value, json};
use tayra_protocol::{AssistantMessage, Block, Finish, Fragment, Message, ThinkingLevel, Usage, text_of};

use super::{
    Call, Decoder, StreamState, count, data_url, filled, images_in, new_call_id,
    omitted::{PHASE, SUMMARY},
};
use crate::failure::Failure;

const MIN_OUTPUT_TOKENS: u64 = 16;

pub(super) fn body(call: &Call<'_>) -> Value {
    let (model, request) = (&call.target.model, call.request);
    let input: Vec<Value> = request.messages.iter().flat_map(|message| items(call, message)).collect();
    let mut body = json!({
        "model": model.id, "instructions": request.system, "input": input, "stream": true, "store": false,
        "max_output_tokens": request.max_tokens.max(MIN_OUTPUT_TOKENS)
    });
    // Strict mode, the default here, would make every optional argument required.
    call.add_tools(&mut body, |tool| {
        json!({"type": "function", "name": tool.name, "description": tool.description, "parameters": tool.parameters, "strict": false})
    });
    if model.reasoning {
        body["include"] = json!(["reasoning.encrypted_content"]);
        body["reasoning"] = match call.thinking() {
            ThinkingLevel::Off => json!({"effort": "none"}),
            level => json!({"effort": level.clamp(ThinkingLevel::Low, highest_effort(&model.id))}),
        };
        if call.thinks() && !call.omitted.has(SUMMARY) {
            body["reasoning"]["summary"] = json!("auto");
        }
    }
    if !call.thinks() {
        call.add_sampling(&mut body, |name| ["temperature", "top_p"].contains(&name));
    }
    body
}

fn highest_effort(id: &str) -> ThinkingLevel {
    let version = id.strip_prefix("gpt-").and_then(|rest| rest.split('-').next()?.parse::<f32>().ok());
    match version {
        Some(5.6..) => ThinkingLevel::Max,
        Some(5.2..) => ThinkingLevel::Xhigh,
        _ => ThinkingLevel::High,
    }
}

fn items(call: &Call<'_>, message: &Message) -> Vec<Value> {
    let parts = |content: &[Block]| {
        let images = images_in(content)
            .map(|image| json!({"type": "input_image", "image_url": data_url(image), "detail": "auto"}));
        std::iter::once(json!({"type": "input_text", "text": text_of(content)})).chain(images).collect::<Value>()
    };
    match message {
        Message::System(_) => Vec::new(),
        Message::User(user) => vec![json!({"role": "user", "content": parts(&user.content)})],
        Message::Assistant(assistant) => {
            assistant.content.iter().filter_map(|block| output_item(call, assistant, block)).collect()
        }
        Message::ToolResult(result) => {
            let has_images = images_in(&result.content).next().is_some();
            let output = if has_images { parts(&result.content) } else { json!(text_of(&result.content)) };
            vec![json!({"type": "function_call_output", "call_id": call_id(&result.tool_call_id), "output": output})]
        }
    }
}

/// Items go back without their ids, which would name state that the server did not keep.
fn output_item(call: &Call<'_>, message: &AssistantMessage, block: &Block) -> Option<Value> {
    match block {
        Block::Thinking { thinking_signature: Some(item), .. } if call.replays_reasoning_of(message) => {
            let item: Value = serde_json::from_str(item).ok()?;
            let encrypted = filled(&item["encrypted_content"])?;
            Some(
                json!({"type": "reasoning", "summary": item.get("summary").unwrap_or(&json!([])), "encrypted_content": encrypted}),
            )
        }
        Block::Text { text } => {
            let mut item =
                json!({"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": text}]});
            if call.target.model.reasoning && !call.omitted.has(PHASE) {
                item[PHASE] = json!(if message.calls().next().is_some() { "commentary" } else { "final_answer" });
            }
            Some(item)
        }
        Block::ToolCall(tool) => Some(json!({
            "type": "function_call", "call_id": call_id(&tool.id), "name": tool.name,
            "arguments": json!(tool.arguments).to_string(), "status": "completed"
        })),
        _ => None,
    }
}

/// pi stores `call id|item id`.
fn call_id(id: &str) -> &str {
    id.split('|').next().unwrap_or(id)
}

#[derive(Default)]
pub(super) struct ResponsesDecoder {
    state: StreamState,
    /// The output index of each call, and how many bytes of its arguments were streamed.
    calls: Vec<(u64, usize)>,
}

impl Decoder for ResponsesDecoder {
    fn decode(&mut self, event: &Value, emit: &mut dyn FnMut(Fragment)) -> Result<(), Failure> {
        let (item, response, index) = (&event["item"], &event["response"], count(&event["output_index"]));
        let delta = event["delta"].as_str().unwrap_or("").to_owned();
        self.state.identify(response);
        match event["type"].as_str().unwrap_or("").trim_start_matches("response.") {
            "output_text.delta" | "refusal.delta" => emit(Fragment::Text(delta)),
            "reasoning_summary_text.delta" | "reasoning_text.delta" => emit(Fragment::Thinking(delta)),
            "reasoning_summary_part.added" if count(&event["summary_index"]) > 0 => {
                emit(Fragment::Thinking("\n\n".into()))
            }
            "output_item.added" if item["type"] == "function_call" => self.start_call(index, item, emit),
            "function_call_arguments.delta" => self.add_arguments(index, |_| &delta, emit),
            "output_item.done" if item["type"] == "function_call" => {
                self.start_call(index, item, emit);
                let whole = item["arguments"].as_str().unwrap_or("");
                self.add_arguments(index, |streamed| whole.get(streamed..).unwrap_or(""), emit);
            }
            "output_item.done" if item["type"] == "reasoning" => emit(Fragment::ThinkingSignature(item.to_string())),
            "failed" => return Err(Failure::in_stream(json!({"error": response["error"]}))),
            ending @ ("completed" | "incomplete") => {
                let (reported, details) = (&response["usage"], &response["usage"]["input_tokens_details"]);
                let (cached, written) = (count(&details["cached_tokens"]), count(&details["cache_write_tokens"]));
                let input = count(&reported["input_tokens"]).saturating_sub(cached).saturating_sub(written);
                let usage = Usage::new(input, count(&reported["output_tokens"]), cached, written);
                self.state.completion.usage =
                    Usage { reasoning: reported["output_tokens_details"]["reasoning_tokens"].as_u64(), ..usage };
                self.state.finish(filled(&response["incomplete_details"]["reason"]).unwrap_or(ending));
                if ending == "incomplete" && self.state.completion.finish == Finish::Complete {
                    self.state.completion.finish = Finish::Length;
                }
                self.state.closed = true;
            }
            _ => {}
        }
        Ok(())
    }

    fn state(&mut self) -> &mut StreamState {
        &mut self.state
    }
}

impl ResponsesDecoder {
    fn start_call(&mut self, index: u64, item: &Value, emit: &mut dyn FnMut(Fragment)) {
        if self.calls.iter().all(|(at, _)| *at != index) {
            self.calls.push((index, 0));
            let id = filled(&item["call_id"]).map_or_else(new_call_id, str::to_owned);
            emit(Fragment::CallStart { id, name: item["name"].as_str().unwrap_or("").into(), signature: None });
        }
    }

    fn add_arguments<'a>(&mut self, index: u64, after: impl Fn(usize) -> &'a str, emit: &mut dyn FnMut(Fragment)) {
        let Some((call, (_, streamed))) = self.calls.iter_mut().enumerate().find(|(_, (at, _))| *at == index) else {
            return;
        };
        let delta = after(*streamed);
        if !delta.is_empty() {
            *streamed += delta.len();
            emit(Fragment::CallArguments { call, delta: delta.into() });
        }
    }
}

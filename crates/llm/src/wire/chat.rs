//! Requests in OpenAI's chat completions format, which most servers speak.

use serde_json::{Value, json};
use tayra_protocol::{AssistantMessage, Block, Message, ThinkingLevel, text_of};

use super::{Call, data_url, function_tool, history, images_in, omitted::REASONING_REPLAY};
use crate::{Server, ThinkingStyle};

pub(super) fn body(call: &Call<'_>) -> Value {
    let (target, request) = (call.target, call.request);
    let (quirks, server) = (target.endpoint.quirks, target.endpoint.server);
    let mut body = json!({"model": target.model.id, "messages": messages(call), "stream": true});
    if quirks.stream_usage {
        body["stream_options"] = json!({"include_usage": true});
    }
    body[if quirks.completion_tokens { "max_completion_tokens" } else { "max_tokens" }] = json!(request.max_tokens);
    call.add_tools(&mut body, function_tool);

    let takes_everything = target.local || quirks.thinking == ThinkingStyle::OpenRouter;
    call.add_sampling(&mut body, |name| {
        takes_everything || quirks.temperature && ["temperature", "top_p"].contains(&name)
    });
    if server != Server::LlamaCpp
        && server != Server::LmStudio
        && let Some(penalty) = body.as_object_mut().and_then(|body| body.shift_remove("repeat_penalty"))
    {
        body["repetition_penalty"] = penalty;
    }
    if server == Server::LlamaCpp {
        body["return_progress"] = json!(true);
        if let Some(grammar) = &request.grammar {
            body["grammar"] = json!(grammar);
        }
    }
    add_thinking(call, &mut body);
    body
}

fn add_thinking(call: &Call<'_>, body: &mut Value) {
    let (endpoint, request, on) = (&call.target.endpoint, call.request, call.thinks());
    let style = endpoint.quirks.thinking;
    if style == ThinkingStyle::Template {
        // Without this, Qwen's template drops earlier reasoning, which empties the cache and makes the model loop.
        body["chat_template_kwargs"] = json!({"preserve_thinking": true});
    }
    if !call.target.model.reasoning {
        return;
    }
    match style {
        ThinkingStyle::Template => {
            body["chat_template_kwargs"]["enable_thinking"] = json!(on);
            body["chat_template_kwargs"]["reasoning_effort"] = json!(call.plain_effort());
            match endpoint.server {
                Server::LlamaCpp if on => body["thinking_budget_tokens"] = json!(request.thinking_budget),
                Server::Vllm if on => body["thinking_token_budget"] = json!(request.thinking_budget),
                _ => {}
            }
        }
        ThinkingStyle::Effort => body["reasoning_effort"] = json!(if on { call.plain_effort() } else { "none" }),
        ThinkingStyle::OpenRouter => {
            body["reasoning"] =
                json!({"effort": if on { call.thinking().min(ThinkingLevel::Xhigh).name() } else { "none" }});
        }
        ThinkingStyle::Qwen => {
            body["enable_thinking"] = json!(on);
            if on {
                body["thinking_budget"] = json!(request.thinking_budget);
            }
        }
        ThinkingStyle::Switch => {
            body["thinking"] = json!({"type": if on { "enabled" } else { "disabled" }});
            match call.thinking() {
                ThinkingLevel::Off => {}
                ThinkingLevel::Minimal | ThinkingLevel::Low => body["reasoning_effort"] = json!("low"),
                ThinkingLevel::Max => body["reasoning_effort"] = json!("max"),
                _ => body["reasoning_effort"] = json!("high"),
            }
        }
        ThinkingStyle::Unsupported => {}
    }
}

fn messages(call: &Call<'_>) -> Vec<Value> {
    let mut wire = Vec::new();
    if !call.request.system.is_empty() {
        wire.push(json!({"role": "system", "content": call.request.system}));
    }
    // A tool message cannot hold an image, so images follow the last result of their step.
    let mut images: Vec<Block> = Vec::new();
    let history = history::obeying(&call.request.messages, call.target.model.history_rules);
    let mut messages = history.iter().peekable();
    while let Some(message) = messages.next() {
        match message {
            Message::System(_) => {}
            Message::User(user) => wire.push(user_message(&user.content)),
            Message::Assistant(assistant) => wire.push(assistant_message(call, assistant)),
            Message::ToolResult(result) => {
                wire.push(
                    json!({"role": "tool", "tool_call_id": result.tool_call_id, "content": text_of(&result.content)}),
                );
                images.extend(result.content.iter().filter(|block| matches!(block, Block::Image { .. })).cloned());
                if !images.is_empty() && !matches!(messages.peek(), Some(Message::ToolResult(_))) {
                    images.insert(0, Block::text("The images that were read:"));
                    wire.push(user_message(&std::mem::take(&mut images)));
                }
            }
        }
    }
    if call.target.endpoint.quirks.thinking == ThinkingStyle::OpenRouter
        && call.target.model.id.starts_with("anthropic/")
    {
        let last = wire.len().saturating_sub(1);
        for (_, message) in
            wire.iter_mut().enumerate().filter(|(at, message)| [0, last].contains(at) && message["content"].is_string())
        {
            message["content"] =
                json!([{"type": "text", "text": message["content"], "cache_control": {"type": "ephemeral"}}]);
        }
    }
    wire
}

fn user_message(content: &[Block]) -> Value {
    let text = text_of(content);
    let mut parts: Vec<Value> =
        images_in(content).map(|image| json!({"type": "image_url", "image_url": {"url": data_url(image)}})).collect();
    if parts.is_empty() {
        return json!({"role": "user", "content": text});
    }
    parts.insert(0, json!({"type": "text", "text": text}));
    json!({"role": "user", "content": parts})
}

fn assistant_message(call: &Call<'_>, message: &AssistantMessage) -> Value {
    let endpoint = &call.target.endpoint;
    let text = text_of(&message.content);
    // Local templates join content as a string; some hosted APIs refuse an empty one.
    let mut wire = json!({"role": "assistant", "content": (!text.is_empty() || call.target.local).then_some(text)});

    let thinking = call.thinking_of(message);
    // These providers refuse a history in which the field is missing, even when there was no reasoning.
    let required =
        endpoint.quirks.thinking == ThinkingStyle::Switch && call.thinks() && !call.omitted.has(REASONING_REPLAY);
    if endpoint.quirks.replay_reasoning && (required || !thinking.is_empty()) {
        if matches!(endpoint.server, Server::Vllm | Server::Mlx) {
            wire["reasoning"] = json!(thinking);
        }
        wire["reasoning_content"] = json!(thinking);
    }
    let details = message.content.iter().filter_map(|block| match block {
        Block::Thinking { thinking_signature: Some(details), .. } => serde_json::from_str::<Vec<Value>>(details).ok(),
        _ => None,
    });
    let details: Vec<Value> = details.flatten().collect();
    if !details.is_empty() && call.replays_reasoning_of(message) {
        wire["reasoning_details"] = json!(details);
    }

    let calls = message.calls().map(|tool_call| {
        let function = json!({"name": tool_call.name, "arguments": json!(tool_call.arguments).to_string()});
        let mut wire = json!({"id": tool_call.id, "type": "function", "function": function});
        let signature = match &tool_call.thought_signature {
            Some(signature) if call.replays_reasoning_of(message) => Some(signature.as_str()),
            // Gemini's documented stand-in for calls that another model made.
            _ => (endpoint.provider == "gemini" && !call.replays_reasoning_of(message))
                .then_some("skip_thought_signature_validator"),
        };
        if let Some(signature) = signature {
            wire["extra_content"] = json!({"google": {"thought_signature": signature}});
        }
        wire
    });
    let calls: Vec<Value> = calls.collect();
    if !calls.is_empty() {
        wire["tool_calls"] = json!(calls);
    }
    wire
}

//! The wire formats. Each turns a request into a body, and that format's events into fragments.

mod anthropic;
mod chat;
mod chat_calls;
mod chat_stream;
mod history;
mod ollama;
mod omitted;
mod responses;

use serde_json::{Value, json};
use tayra_protocol::{AssistantMessage, Block, Completion, Finish, Fragment, Request, ThinkingLevel, ToolSpec};

pub use self::history::history_rules;
pub(crate) use self::omitted::Omitted;
use crate::{Api, Target, failure::Failure, known_model};

pub(crate) struct Call<'a> {
    pub target: &'a Target,
    pub request: &'a Request,
    pub omitted: &'a Omitted,
}

pub(crate) trait Decoder {
    fn decode(&mut self, event: &Value, emit: &mut dyn FnMut(Fragment)) -> Result<(), Failure>;
    fn state(&mut self) -> &mut StreamState;
}

#[derive(Default)]
pub(crate) struct StreamState {
    pub completion: Completion,
    /// The server said why the reply ended. Without that, the stream was cut.
    pub finished: bool,
    /// Nothing more will come.
    pub closed: bool,
}

impl StreamState {
    fn finish(&mut self, reason: &str) {
        self.finished = true;
        self.completion.raw_finish = Some(reason.into());
        // Gemini adds its cause after a colon.
        self.completion.finish = match reason.split(':').next().unwrap_or(reason) {
            "length" | "max_tokens" | "max_output_tokens" | "model_context_window_exceeded" | "repetition" => {
                Finish::Length
            }
            "content_filter" | "refusal" | "sensitive" => Finish::Filtered,
            _ => Finish::Complete,
        };
    }

    fn identify(&mut self, response: &Value) {
        let Completion { response_id, response_model, .. } = &mut self.completion;
        for (known, field) in [(response_id, "id"), (response_model, "model")] {
            if known.is_none() {
                *known = filled(&response[field]).map(str::to_owned);
            }
        }
    }
}

/// The URL and the body.
pub(crate) fn encode(call: &Call<'_>) -> (String, Value) {
    let endpoint = &call.target.endpoint;
    let (url, mut body) = match endpoint.api {
        Api::Chat => (format!("{}/chat/completions", endpoint.base_url), chat::body(call)),
        Api::Responses => (format!("{}/responses", endpoint.base_url), responses::body(call)),
        Api::Anthropic => (format!("{}/messages", endpoint.base_url), anthropic::body(call)),
        Api::Ollama => (format!("{}/api/chat", endpoint.root()), ollama::body(call)),
    };
    let extras_go_in = if endpoint.api == Api::Ollama { &mut body["options"] } else { &mut body };
    for (name, value) in &call.target.extra_body {
        extras_go_in[name] = value.clone();
    }
    call.omitted.apply(&mut body);
    (url, body)
}

pub(crate) fn decoder(api: Api) -> Box<dyn Decoder> {
    match api {
        Api::Chat => Box::<chat_stream::ChatDecoder>::default(),
        Api::Responses => Box::<responses::ResponsesDecoder>::default(),
        Api::Anthropic => Box::<anthropic::AnthropicDecoder>::default(),
        Api::Ollama => Box::<ollama::OllamaDecoder>::default(),
    }
}

impl Call<'_> {
    /// A summary is asked for with thinking off, which a model that always thinks refuses.
    fn thinking(&self) -> ThinkingLevel {
        let Target { model, local, .. } = self.target;
        let must_think = model.reasoning && !local && known_model(&model.id).is_some_and(|known| known.always_thinks);
        if must_think { self.request.thinking.max(ThinkingLevel::Minimal) } else { self.request.thinking }
    }

    fn thinks(&self) -> bool {
        self.thinking() != ThinkingLevel::Off
    }

    /// The nearest of the three levels that every provider takes.
    fn plain_effort(&self) -> &'static str {
        self.thinking().clamp(ThinkingLevel::Low, ThinkingLevel::High).name()
    }

    /// Reasoning means something only to the model that wrote it.
    fn replays_reasoning_of(&self, message: &AssistantMessage) -> bool {
        let model = &self.target.model;
        message.provider == model.provider && message.model == model.id && !self.omitted.has(omitted::REASONING_REPLAY)
    }

    fn thinking_of(&self, message: &AssistantMessage) -> String {
        let thoughts = message.content.iter().filter_map(|block| match block {
            Block::Thinking { thinking, .. } if self.replays_reasoning_of(message) => Some(thinking.as_str()),
            _ => None,
        });
        thoughts.collect()
    }

    fn add_sampling(&self, to: &mut Value, taken: impl Fn(&str) -> bool) {
        for (name, value) in self.target.sampling.iter().filter(|(name, _)| taken(name)) {
            to[name] = value.clone();
        }
    }

    fn add_tools(&self, body: &mut Value, shape: fn(&ToolSpec) -> Value) {
        if !self.request.tools.is_empty() {
            body["tools"] = self.request.tools.iter().map(shape).collect();
        }
    }
}

fn function_tool(tool: &ToolSpec) -> Value {
    json!({"type": "function", "function": tool})
}

fn images_in(content: &[Block]) -> impl Iterator<Item = (&str, &str)> {
    content.iter().filter_map(|block| match block {
        Block::Image { data, mime_type } => Some((mime_type.as_str(), data.as_str())),
        _ => None,
    })
}

fn data_url((mime_type, data): (&str, &str)) -> String {
    format!("data:{mime_type};base64,{data}")
}

fn filled(value: &Value) -> Option<&str> {
    value.as_str().filter(|text| !text.is_empty())
}

fn count(value: &Value) -> u64 {
    value.as_u64().unwrap_or(0)
}

/// Nine letters and digits, the one shape that every chat template accepts.
fn new_call_id() -> String {
    std::iter::repeat_with(fastrand::alphanumeric).take(9).collect()
}

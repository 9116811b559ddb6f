//! Turns what went wrong on the wire into a typed error and one sentence with the fix.

use std::time::Duration;

use serde_json::Value;
use tayra_protocol::{ErrorKind, ModelError};

use crate::{Endpoint, Server, wait};

const MAX_QUOTE_CHARS: usize = 300;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Failure {
    Connect(String),
    /// The key or a header holds characters that HTTP cannot carry.
    Unsendable(String),
    Cut(String),
    Silent(Duration),
    /// `status` is None for an error inside a stream.
    Refused {
        status: Option<u16>,
        body: Value,
        retry_after_ms: Option<u64>,
    },
}

const OVERFLOW: &[&str] = &[
    "exceed_context_size",
    "exceeds the available context",
    "context length",
    "context_length_exceeded",
    "context window",
    "context_too_large",
    "prompt is too long",
    "prompt too long",
    "prompt exceeds max length",
    "input token count",
    "range of input length",
    "context shift is disabled",
    "n_keep",
    "exceeded model token limit",
    "request_too_large",
    "max context size",
    "maximum model length",
    "`max_new_tokens` must be",
    "context the overflows",
    "max_model_len",
    "max_tokens must be at least 1",
    "maximum prompt length",
    "reduce the length of the messages",
    "exceed context limit",
    "input is too long",
    "maximum allowed input length",
    "prompt token count of",
    "configured context size",
    "decoded body exceeds",
];
/// The words before the server's real window, in each of its forms of overflow.
const BEFORE_WINDOW: &[&str] = &[
    "n_ctx",
    "context size (",
    "context length is only",
    "context length is",
    "context length of only",
    "context length (",
    "max_model_len=",
    "tokens >",
    "model length of",
    "(tpm): limit",
];
const UNPARSED_CALL: &[&str] = &[
    "failed to parse input at pos",
    "does not match the expected",
    "invalid diff:",
    "error parsing tool call",
    "xml syntax error",
    "expected element type <function>",
    "failed to parse xml",
    "glm tool call",
    "mismatched arg_key",
    "failed to parse json:",
    "failed to parse tool call:",
    "invalid tool call arguments",
    "unexpected tokens remaining in message header",
    "tool_use_failed",
    "while expecting start token",
    "malformed_function_call",
];
/// Ollama passes on the errors of its call parsers bare, so only how they start tells them from its own.
const OLLAMA_PARSER: &[&str] = &[
    "invalid character ",
    "unexpected end of JSON input",
    "json: cannot unmarshal ",
    "empty function name",
    "tool '",
    "failed to parse Laguna ",
    "empty Laguna ",
    "empty Glimmer ",
    "undeclared Glimmer ",
    "parse Glimmer ",
    "Glimmer recipient ",
];
const NO_TOOLS: &[&str] =
    &["does not support tools", "requires --jinja", "enable-auto-tool-choice", "support tool use"];
const NO_CREDIT: &[&str] = &[
    "insufficient_quota",
    "credit balance",
    "credit_balance",
    "insufficient balance",
    "spend_limit",
    "usage_limit",
    "usagelimiterror",
    "api usage limits",
    // Gemini's daily quota, and the limit of a z.ai plan. Both come as 429, and last for hours.
    "requestsperday",
    "\"code\":\"1308\"",
];
const LAPSED_LOGIN: &[&str] = &[
    "upstream_authentication",
    "auth_unavailable",
    "auth_not_found",
    "oauth",
    "re-authenticate",
    "refresh token",
    "refresh_token",
    "invalid_grant",
    "signin_url",
    "token has been revoked",
    "token_revoked",
    "token_expired",
    "token_invalidated",
    "upstream",
];
const UNKNOWN_MODEL: &[&str] =
    &["model_not_found", "unknown provider for model", "not a valid model", "model not exist"];
const OUT_OF_MEMORY: &[&str] = &["out of memory", "more system memory", "failed to allocate", "cudamalloc failed"];
/// llama-server reports faults in the request itself with status 500.
const NEVER_PASSES: &[&str] = &[
    "failed to parse tool call arguments",
    "json.exception.parse_error",
    "raise_exception",
    "jinja",
    "failed to load",
    "input is not supported",
];
/// The codes with which OpenAI's Responses API fails a request that would fail again.
const LASTING_CODES: &[&str] = &["invalid_prompt", "_policy", "image", "data_residency"];

impl Failure {
    pub fn in_stream(body: Value) -> Self {
        Self::Refused { status: None, body, retry_after_ms: None }
    }

    pub fn kind(&self, server: Server) -> ErrorKind {
        let (status, body) = match self {
            Self::Connect(_) => return ErrorKind::Unreachable,
            Self::Unsendable(_) => return ErrorKind::BadKey,
            Self::Cut(_) | Self::Silent(_) => return ErrorKind::Transient,
            Self::Refused { status, body, .. } => (*status, body),
        };
        let text = body.to_string().to_lowercase();
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
        let error = error_in(body);
        // An error inside a stream often carries the status that it would have had.
        let status = status.or(error["code"].as_u64().and_then(|code| code.try_into().ok()));
        let missing_model = text.contains("model") && says(&["not found", "not_found", "does not exist"]);
        let from_parser = |said: &str| OLLAMA_PARSER.iter().any(|start| said.starts_with(start));
        let is_lasting = |code: &str| LASTING_CODES.iter().any(|part| code.contains(part));
        match status {
            Some(503) if says(&["loading model", "model is loading"]) => ErrorKind::Loading,
            // These come first, because they quote what the model wrote, which may hold any words.
            None | Some(400 | 500) if says(UNPARSED_CALL) => ErrorKind::UnparsedCall,
            None | Some(500) if server == Server::Ollama && error.as_str().is_some_and(from_parser) => {
                ErrorKind::UnparsedCall
            }
            _ if says(&["context size has been exceeded"]) => ErrorKind::SharedContextFull,
            _ if says(NO_CREDIT) || status == Some(402) => ErrorKind::Quota,
            // One request is over the whole allowance for a minute, so no wait lets it through.
            None | Some(429) if says(&["request too large for"]) && says(&["(tpm)"]) => ErrorKind::ContextOverflow,
            Some(429) => ErrorKind::RateLimited,
            _ if says(NO_TOOLS) => ErrorKind::NoToolSupport,
            Some(401 | 403) if says(LAPSED_LOGIN) => ErrorKind::UpstreamLogin,
            Some(500..) if says(&LAPSED_LOGIN[..3]) => ErrorKind::UpstreamLogin,
            // cli-proxy refuses its own key with a bare string, and passes a provider's refusal on as an object.
            Some(401)
                if server == Server::Gateway
                    && body["error"].is_object()
                    && !says(&["invalid api key", "incorrect api key"]) =>
            {
                ErrorKind::UpstreamLogin
            }
            Some(401) => ErrorKind::BadKey,
            Some(400 | 403) if says(&["api key", "api_key"]) => ErrorKind::BadKey,
            _ if says(OVERFLOW) || status == Some(413) => ErrorKind::ContextOverflow,
            Some(400 | 404) if missing_model || says(UNKNOWN_MODEL) => ErrorKind::UnknownModel,
            _ if says(NEVER_PASSES) || says(OUT_OF_MEMORY) => ErrorKind::Rejected,
            None if says(&["rate_limit"]) => ErrorKind::RateLimited,
            None if says(&["invalid_request_error"]) || error["code"].as_str().is_some_and(is_lasting) => {
                ErrorKind::Rejected
            }
            Some(501) => ErrorKind::Rejected,
            None | Some(408 | 409 | 500..) => ErrorKind::Transient,
            Some(_) => ErrorKind::Rejected,
        }
    }

    /// The server's own words, on one line.
    pub fn words(&self) -> String {
        let words = match self {
            Self::Connect(cause) | Self::Unsendable(cause) | Self::Cut(cause) => cause.clone(),
            Self::Silent(limit) => format!("no answer in {} s", limit.as_secs_f64()),
            Self::Refused { status, body, .. } => {
                let error = error_in(body);
                let parts = [error, &error["message"], &error["detail"], &error["metadata"]["raw"]].map(Value::as_str);
                let said = parts.into_iter().flatten().collect::<Vec<_>>().join(": ");
                let said = if said.is_empty() && !error.is_string() { error.to_string() } else { said };
                // A proxy's error page.
                let title = said.split_once("<title>").and_then(|(_, rest)| rest.split_once("</title>"));
                let said = title
                    .filter(|_| said.trim_start().starts_with('<'))
                    .map_or(&said[..], |(title, _)| title)
                    .to_owned();
                status
                    .map(|status| format!("HTTP {status}"))
                    .into_iter()
                    .chain((!said.is_empty()).then_some(said))
                    .collect::<Vec<_>>()
                    .join(": ")
            }
        };
        words.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// The field at fault, which OpenAI names apart from its message.
    pub fn parameter(&self) -> &str {
        let Self::Refused { body, .. } = self else { return "" };
        error_in(body)["param"].as_str().unwrap_or("")
    }

    pub fn explain(&self, endpoint: &Endpoint, model: &str) -> ModelError {
        let Endpoint { provider, server, key_variable, .. } = endpoint;
        let mut words = self.words();
        // Placeholders such as "none" are not secrets, and replacing them would garble the text.
        if let Some(key) = endpoint.key.as_ref().filter(|key| key.len() > 6) {
            words = words.replace(key, "[key]");
        }
        let words: String = words.trim_end_matches('.').chars().take(MAX_QUOTE_CHARS).collect();
        let (kind, address) = (self.kind(*server), endpoint.root());
        let message = match kind {
            ErrorKind::Unreachable => {
                let url_variable = Endpoint::variable(provider, "BASE_URL");
                format!(
                    "Cannot connect to {provider} at {address} ({words}); {}, or set {url_variable}.",
                    how_to_start(*server)
                )
            }
            ErrorKind::Loading => {
                format!("{provider} at {address} is still loading its model; wait, or raise TAYRA_LOAD_TIMEOUT.")
            }
            ErrorKind::Transient | ErrorKind::UnparsedCall => {
                format!("{provider} did not complete the reply ({words}); try again, or run `tayra doctor`.")
            }
            ErrorKind::RateLimited => format!("{provider} hit a rate limit ({words}); wait and try again."),
            ErrorKind::Quota => {
                format!("The {provider} account is out of credit ({words}); add credit or choose another --model.")
            }
            ErrorKind::BadKey if endpoint.key.is_none() => {
                format!("{provider} needs an API key ({words}); set {key_variable}.")
            }
            ErrorKind::BadKey => {
                format!("{provider} refused the API key ({words}); set {key_variable} to a valid one.")
            }
            ErrorKind::UpstreamLogin => {
                let how = if *server == Server::Ollama {
                    "run `ollama signin`"
                } else {
                    "log in again on the gateway, as with `cli-proxy-api --claude-login`"
                };
                format!("The upstream login behind {provider} has expired or was revoked ({words}); {how}.")
            }
            ErrorKind::UnknownModel => {
                format!("{provider} has no model \"{model}\" ({words}); {}.", how_to_find(*server, model))
            }
            ErrorKind::ContextOverflow | ErrorKind::SharedContextFull => {
                format!("The conversation does not fit the context window ({words}); {}.", how_to_widen(*server))
            }
            ErrorKind::NoToolSupport => {
                format!("{provider} refuses tool calls for {model} ({words}); use --tool-protocol text.")
            }
            ErrorKind::Rejected if OUT_OF_MEMORY.iter().any(|phrase| words.to_lowercase().contains(phrase)) => {
                format!("{provider} ran out of memory ({words}); lower --context-window or use a smaller model.")
            }
            ErrorKind::Rejected => {
                format!("{provider} at {address} refused the request ({words}); run `tayra doctor` to find the cause.")
            }
        };
        let Self::Refused { retry_after_ms, body, .. } = self else { return ModelError::new(kind, message) };
        ModelError {
            kind,
            message,
            retry_after_ms: retry_after_ms.or_else(|| wait::in_error(error_in(body))),
            window: window_in(body),
            unparsed: unparsed_in(error_in(body)),
        }
    }
}

/// For an error that another program has put into words: it came of what was sent or what the model wrote, so the server was well.
pub fn blames_the_request(message: &str) -> bool {
    let after_label = message.split_once("HTTP ").map_or(message, |(_, rest)| rest).trim_start_matches("Error: ");
    let status = after_label.split(|c: char| !c.is_ascii_digit()).next().and_then(|digits| digits.parse().ok());
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| message.to_lowercase().contains(phrase));
    match (Failure::Refused { status, body: message.into(), retry_after_ms: None }).kind(Server::LlamaCpp) {
        ErrorKind::ContextOverflow | ErrorKind::UnparsedCall | ErrorKind::NoToolSupport => true,
        ErrorKind::Rejected => {
            matches!(status, None | Some(400 | 422 | 500)) && !says(OUT_OF_MEMORY) && !says(&["failed to load"])
        }
        _ => false,
    }
}

fn window_in(body: &Value) -> Option<u64> {
    let text = body.to_string().to_lowercase();
    let mut after = BEFORE_WINDOW
        .iter()
        .filter_map(|words| Some(text.split_once(words)?.1.trim_start_matches([' ', '"', '\\', ':', '('])));
    after.find_map(|after| after.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok())
}

/// llama-server quotes the reply from where its parser stopped, and Groq all of it.
fn unparsed_in(error: &Value) -> Option<String> {
    let quoted = || Some(error["message"].as_str()?.strip_prefix("Failed to parse input at pos ")?.split_once(": ")?.1);
    error["failed_generation"].as_str().or_else(quoted).map(str::to_owned)
}

/// Gemini wraps its error in an array, and older vLLM does not wrap it at all.
fn error_in(body: &Value) -> &Value {
    let body = body.get(0).unwrap_or(body);
    body.get("error").filter(|error| !error.is_null()).unwrap_or(body)
}

fn how_to_start(server: Server) -> &'static str {
    match server {
        Server::LlamaCpp => "start it with `llama-server -m MODEL.gguf --jinja`",
        Server::Ollama => "start it with `ollama serve`",
        Server::LmStudio => "start it with `lms server start`",
        Server::Vllm => "start it with `vllm serve MODEL`",
        Server::Mlx => "start it with `mlx_lm.server --model MODEL`",
        Server::Unknown | Server::Gateway => "start the server",
        Server::Hosted => "check the network",
    }
}

pub(crate) fn how_to_find(server: Server, model: &str) -> String {
    let pull = if server == Server::Ollama { format!("get it with `ollama pull {model}`, or ") } else { String::new() };
    format!("{pull}choose one from `tayra --list-models`")
}

fn how_to_widen(server: Server) -> &'static str {
    match server {
        Server::LlamaCpp => "start a new session, or restart llama-server with a larger -c",
        Server::Ollama => "start a new session, or raise --context-window",
        Server::Hosted | Server::Gateway => "start a new session",
        _ => "start a new session, or load the model with a larger window",
    }
}

#[cfg(test)]
mod tests {
    use ErrorKind::*;
    use serde_json::json;

    use super::*;

    #[test]
    fn hosted_refusals_are_told_apart() {
        let said = |message: &str| json!({"message": message});
        let code = |code: &str| json!({"code": code, "message": "No."});
        let quota = |id: &str| json!({"details": [{"violations": [{"quotaId": id}]}]});
        let too_large = said("Request too large for gpt-4o on tokens per min (TPM): Limit 30000, Requested 34238.");
        assert_eq!(window_in(&too_large), Some(30000));
        for (status, error, kind) in [
            (Some(429), too_large, ContextOverflow),
            (Some(429), said("Rate limit reached on tokens per min (TPM): Limit 30000, Used 29000"), RateLimited),
            (Some(400), said("input length and `max_tokens` exceed context limit: 9 + 2 > 10"), ContextOverflow),
            (Some(400), said("Input is too long for requested model."), ContextOverflow),
            (Some(400), said("Input exceeds the maximum allowed input length of 9 tokens"), ContextOverflow),
            (Some(400), said("prompt token count of 10 exceeds the limit of 9"), ContextOverflow),
            (Some(400), said("Prompt has 10 tokens, but the configured context size is 9 tokens"), ContextOverflow),
            (Some(400), said("decoded body exceeds 9 bytes"), ContextOverflow),
            (Some(400), said("You have reached your specified API usage limits."), Quota),
            (Some(429), code("1308"), Quota),
            (Some(429), quota("GenerateRequestsPerDayPerProjectPerModel-FreeTier"), Quota),
            (Some(429), quota("GenerateRequestsPerMinutePerProjectPerModel-FreeTier"), RateLimited),
            (None, code("invalid_prompt"), Rejected),
            (None, code("bio_policy"), Rejected),
            (None, code("image_too_large"), Rejected),
            (None, code("server_error"), Transient),
        ] {
            let failure = Failure::Refused { status, body: json!({"error": error}), retry_after_ms: None };
            assert_eq!(failure.kind(Server::Hosted), kind, "{error}");
        }
    }

    #[test]
    fn ollamas_call_parsers_are_told_from_its_own_faults() {
        for (error, kind) in [
            ("tool 'grep_model' not found", UnparsedCall),
            ("invalid character '}' after object key", UnparsedCall),
            ("unexpected end of JSON input", UnparsedCall),
            ("error unmarshalling llama-server response: invalid character 'x'", Transient),
        ] {
            assert_eq!(Failure::in_stream(json!({"error": error})).kind(Server::Ollama), kind, "{error}");
        }
    }
}

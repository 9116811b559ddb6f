//! Chunks of a chat completion.

use serde_json::{Value, json};
use tayra_protocol::{CostSource, Fragment, Progress, Usage};

use super::{Decoder, StreamState, chat_calls::CallTracker, count, filled};
use crate::failure::Failure;

/// How the finish reasons that are errors start. The last is Gemini's, for a call that it could not parse.
const FAILED: [&str; 5] = ["error", "abort", "network_error", "insufficient_system_resource", "function_call_filter"];

#[derive(Default)]
pub(super) struct ChatDecoder {
    state: StreamState,
    calls: CallTracker,
    /// OpenRouter's record of the reasoning, which must go back whole.
    reasoning_details: Vec<Value>,
}

impl Decoder for ChatDecoder {
    fn decode(&mut self, chunk: &Value, emit: &mut dyn FnMut(Fragment)) -> Result<(), Failure> {
        self.state.identify(chunk);
        if let Some(progress) = chunk.get("prompt_progress") {
            let [total, cached, processed] = ["total", "cache", "processed"].map(|field| count(&progress[field]));
            emit(Fragment::Progress(Progress::Prefill { total, cached, processed }));
        }
        let choice = &chunk["choices"][0];
        let delta = choice.get("delta").unwrap_or(&choice["message"]);
        if let Some(thought) =
            ["reasoning_content", "reasoning", "reasoning_text"].iter().find_map(|field| filled(&delta[field]))
        {
            emit(Fragment::Thinking(thought.into()));
        }
        delta["reasoning_details"]
            .as_array()
            .into_iter()
            .flatten()
            .for_each(|detail| self.add_reasoning_detail(detail));
        let parts = delta["content"].as_array().into_iter().flatten().map(|part| &part["text"]);
        for text in [&delta["content"], &delta["refusal"]].into_iter().chain(parts).filter_map(filled) {
            emit(Fragment::Text(text.into()));
        }
        delta["tool_calls"].as_array().into_iter().flatten().for_each(|call| self.calls.push(call, emit));

        if let Some(usage) = usage_in(chunk) {
            self.state.completion.usage = usage;
        }
        match filled(&choice["finish_reason"]) {
            Some(reason) if FAILED.iter().any(|failed| reason.starts_with(failed)) => {
                let error =
                    choice.get("error").cloned().unwrap_or_else(|| json!(format!("the reply ended with {reason}")));
                return Err(Failure::in_stream(json!({"error": error})));
            }
            Some(reason) => {
                self.state.finish(reason);
                if !self.reasoning_details.is_empty() {
                    emit(Fragment::ThinkingSignature(json!(std::mem::take(&mut self.reasoning_details)).to_string()));
                }
            }
            None => {}
        }
        Ok(())
    }

    fn state(&mut self) -> &mut StreamState {
        &mut self.state
    }
}

impl ChatDecoder {
    /// Text and summaries arrive in pieces; encrypted entries arrive whole.
    fn add_reasoning_detail(&mut self, piece: &Value) {
        let continues = |last: &&mut Value| {
            last["type"] == piece["type"] && last["index"] == piece["index"] && piece["type"] != "reasoning.encrypted"
        };
        let Some(fields) = piece.as_object() else { return };
        let Some(last) = self.reasoning_details.last_mut().filter(continues) else {
            return self.reasoning_details.push(piece.clone());
        };
        for (name, value) in fields.iter().filter(|(_, value)| !value.is_null() && *value != "") {
            match (&mut last[name], value.as_str()) {
                (Value::String(text), Some(more)) if name == "text" || name == "summary" => text.push_str(more),
                (field, _) => *field = value.clone(),
            }
        }
    }
}

fn usage_in(chunk: &Value) -> Option<Usage> {
    let timings = &chunk["timings"];
    let reported = [&chunk["usage"], &chunk["choices"][0]["usage"], &chunk["x_groq"]["usage"]];
    let Some(reported) = reported.into_iter().find(|usage| usage.is_object()) else {
        let [prompt, output, cached] = ["prompt_n", "predicted_n", "cache_n"].map(|field| count(&timings[field]));
        return timings.is_object().then(|| Usage::new(prompt, output, cached, 0));
    };
    let details = &reported["prompt_tokens_details"];
    let cached = [
        &details["cached_tokens"],
        &reported["prompt_cache_hit_tokens"],
        &reported["cached_tokens"],
        &timings["cache_n"],
    ];
    let cached = cached.into_iter().find_map(Value::as_u64).unwrap_or(0);
    let (prompt, written) = (count(&reported["prompt_tokens"]), count(&details["cache_write_tokens"]));
    // Gemini leaves thinking out of the completion count, but not out of the total.
    let output = count(&reported["completion_tokens"]).max(count(&reported["total_tokens"]).saturating_sub(prompt));
    let mut usage = Usage::new(prompt.saturating_sub(cached).saturating_sub(written), output, cached, written);
    usage.reasoning = reported["completion_tokens_details"]["reasoning_tokens"].as_u64();
    if let Some(cost) = reported["cost"].as_f64() {
        let own_key_cost =
            reported["cost_details"]["upstream_inference_cost"].as_f64().filter(|_| reported["is_byok"] == true);
        (usage.cost.total, usage.cost.source) = (cost + own_key_cost.unwrap_or(0.0), CostSource::Provider);
    }
    Some(usage)
}

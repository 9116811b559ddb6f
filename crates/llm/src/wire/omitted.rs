//! Optional parts of a request that this server has refused by name. Providers change what their
//! models take faster than any table follows, so a refusal costs one quick resend and not the run.

use serde_json::Value;

pub(super) const REASONING_REPLAY: &str = "earlier reasoning";
pub(super) const PHASE: &str = "phase";
pub(super) const SUMMARY: &str = "reasoning summaries";
const MAX_TOKENS: &str = "max_tokens";
/// A model that refuses one effort takes others, so each is left out by itself.
const EFFORTS: [&str; 6] = ["effort none", "effort low", "effort medium", "effort high", "effort xhigh", "effort max"];
const EFFORT_FIELDS: [(&str, &str); 2] = [("chat_template_kwargs", "reasoning_effort"), ("reasoning", "effort")];

/// Longer names come before the names that they contain.
const OPTIONAL_FIELDS: [&str; 18] = [
    "stream_options",
    "return_progress",
    "chat_template_kwargs",
    "thinking_token_budget",
    "thinking_budget_tokens",
    "thinking_budget",
    "enable_thinking",
    "reasoning_effort",
    "output_config",
    "temperature",
    "top_p",
    "top_k",
    "min_p",
    "presence_penalty",
    "seed",
    "reasoning",
    "thinking",
    "think",
];

#[derive(Default)]
pub(crate) struct Omitted(Vec<&'static str>);

impl Omitted {
    /// Returns what will be left out from now on, if the refusal names something that can be.
    pub fn learn(&mut self, refusal: &str, body: &Value) -> Option<&'static str> {
        // Qwen's chat template spells the name with a space.
        let refusal = refusal.to_lowercase().replace("reasoning effort", "reasoning_effort");
        let sent = body.to_string();
        let nested = [
            (REASONING_REPLAY, "signature", "\"signature\""),
            (REASONING_REPLAY, "encrypted", "\"encrypted_content\""),
            (REASONING_REPLAY, "reasoning_content", "\"reasoning_content\""),
            (SUMMARY, "reasoning.summary", "\"summary\":\"auto\""),
            (PHASE, "phase", "\"phase\""),
            (MAX_TOKENS, "max_completion_tokens", "\"max_tokens\""),
        ];
        let nested = nested.into_iter().filter(|(_, word, field)| refusal.contains(word) && sent.contains(field));
        let fields = OPTIONAL_FIELDS.into_iter().filter(|name| refusal.contains(name) && body.get(name).is_some());
        let effort = EFFORT_FIELDS.into_iter().find_map(|(parent, field)| effort_name(&body[parent][field]));
        let effort = effort.filter(|_| refusal.contains("effort"));
        let name =
            effort.into_iter().chain(nested.map(|(name, ..)| name)).chain(fields).find(|name| !self.has(name))?;
        self.0.push(name);
        Some(name)
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.0.contains(&name)
    }

    pub(super) fn apply(&self, body: &mut Value) {
        let Some(body) = body.as_object_mut() else { return };
        for (parent, field) in EFFORT_FIELDS {
            if let Some(Value::Object(parent)) = body.get_mut(parent)
                && parent.get(field).and_then(effort_name).is_some_and(|name| self.has(name))
            {
                parent.shift_remove(field);
            }
        }
        for &name in &self.0 {
            if let Some(limit) = body.shift_remove(name)
                && name == MAX_TOKENS
            {
                body.insert("max_completion_tokens".into(), limit);
            }
        }
    }
}

fn effort_name(level: &Value) -> Option<&'static str> {
    EFFORTS.into_iter().find(|name| name.strip_prefix("effort ") == level.as_str())
}

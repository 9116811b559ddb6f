//! pi's and little-coder's `models.json`, read as they are. Fields that mean nothing here are passed over.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value};
use tayra_protocol::Prices;

use super::{Problem, ProviderConfig, Secret};

#[derive(Deserialize)]
struct File {
    default: Option<String>,
    #[serde(default)]
    providers: BTreeMap<String, Provider>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
struct Provider {
    base_url: Option<String>,
    api: Option<String>,
    api_key: Option<String>,
    headers: BTreeMap<String, String>,
    compat: Map<String, Value>,
    models: Vec<Listed>,
    model_overrides: BTreeMap<String, ModelEntry>,
}

#[derive(Deserialize)]
struct Listed {
    id: String,
    #[serde(rename = "type")]
    kind: Option<String>,
    #[serde(flatten)]
    entry: ModelEntry,
}

/// What is left out is asked of the server, and not given another agent's default.
#[derive(Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct ModelEntry {
    #[serde(skip)]
    pub id: String,
    pub api: Option<String>,
    pub base_url: Option<String>,
    pub reasoning: Option<bool>,
    pub input: Option<Vec<String>>,
    pub context_window: Option<u64>,
    pub max_tokens: Option<u64>,
    pub cost: Option<Prices>,
    pub sampling_params: Map<String, Value>,
    pub headers: BTreeMap<String, String>,
    pub compat: Map<String, Value>,
}

type Providers = Vec<(String, ProviderConfig)>;

/// Returns the default model and the providers.
pub(super) fn parse(text: &str) -> Result<(Option<String>, Providers), Problem> {
    if text.trim().is_empty() {
        return Ok((None, Vec::new()));
    }
    // JSON5, because pi allows comments and trailing commas.
    let file: File = json5::from_str(text).map_err(|error| Problem {
        line: error.position().map_or(1, |position| position.line + 1),
        message: error.to_string(),
    })?;
    let providers = file.providers.into_iter().map(|(name, provider)| {
        let chat_models =
            provider.models.into_iter().filter(|model| model.kind.as_ref().is_none_or(|kind| kind == "chat"));
        let models = chat_models.map(|model| (model.id, model.entry)).chain(provider.model_overrides);
        let config = ProviderConfig {
            base_url: provider.base_url,
            api: provider.api,
            key: provider.api_key.as_deref().map(Secret::from_json),
            headers: provider.headers.into_iter().map(|(name, value)| (name, Secret::from_json(&value))).collect(),
            compat: provider.compat,
            models: models.map(|(id, entry)| ModelEntry { id: id.trim().into(), ..entry }).collect(),
        };
        (name.to_lowercase(), config)
    });
    Ok((file.default, providers.collect()))
}

//! Ollama's model list, and the window to ask it for.

use serde_json::{Value, json};

use super::{Facts, Listing, PROBE_LIMIT, parameters_in_name};
use crate::{Server, failure::Failure, http::Http};

const PREFERRED_WINDOW: u64 = 32_768;
/// Ollama's own default on most machines, which is too small to work in and was nobody's choice.
const OLLAMA_DEFAULT_WINDOW: u64 = 4096;

/// These names are passed on to ollama.com, even if they were never pulled.
pub(super) fn is_cloud(name: &str) -> bool {
    let name = name.to_lowercase();
    name.ends_with(":cloud") || name.contains(':') && name.ends_with("-cloud")
}

pub(super) async fn list(http: &Http) -> Result<Listing, Failure> {
    let [tags, running] = ["tags", "ps"].map(|route| format!("{}/api/{route}", http.endpoint.root()));
    let (tags, running) = tokio::join!(http.json(&tags, None, PROBE_LIMIT), http.json(&running, None, PROBE_LIMIT));
    let (tags, running) = (tags?, running.unwrap_or_default());
    let models =
        tags["models"].as_array().map(|models| models.iter().filter_map(|model| facts(model, &running)).collect());
    Ok(Listing { recognised: models.is_some().then_some(Server::Ollama), models, silent: false })
}

fn facts(model: &Value, running: &Value) -> Option<Facts> {
    let id = model["name"].as_str().or(model["model"].as_str())?;
    let embeds =
        id.contains("embed") || model["details"]["family"].as_str().is_some_and(|family| family.contains("bert"));
    if has(model, "completion").map_or(embeds, |chats| !chats) {
        return None;
    }
    let instance = running["models"].as_array().into_iter().flatten().find(|instance| instance["name"] == id);
    Some(Facts {
        id: id.into(),
        loaded: Some(instance.is_some()),
        remote: is_cloud(id) || is_remote(model),
        window: instance
            .and_then(|instance| instance["context_length"].as_u64())
            .map(|tokens| (tokens, "Ollama /api/ps".into())),
        tools: has(model, "tools"),
        parameters: model["details"]["parameter_size"].as_str().and_then(parameters_in_name),
        ..Facts::default()
    })
}

pub(super) async fn add_details(http: &Http, facts: &mut Facts) -> Result<(), Failure> {
    let shown = http
        .json(&format!("{}/api/show", http.endpoint.root()), Some(&json!({"model": facts.id})), 2 * PROBE_LIMIT)
        .await?;
    facts.remote |= is_remote(&shown);
    (facts.tools, facts.images, facts.reasoning) =
        (has(&shown, "tools"), has(&shown, "vision"), has(&shown, "thinking"));
    let information = shown["model_info"].as_object().into_iter().flatten();
    let trained =
        information.filter(|(name, _)| name.ends_with(".context_length")).find_map(|(_, tokens)| tokens.as_u64());
    let in_modelfile = shown["parameters"]
        .as_str()
        .unwrap_or("")
        .lines()
        .find_map(|line| line.strip_prefix("num_ctx")?.trim().parse().ok());

    // Keeping the loaded window avoids a reload.
    let loaded = facts.window.take().filter(|(tokens, _)| *tokens > OLLAMA_DEFAULT_WINDOW);
    let (window, source) = match (loaded, in_modelfile, trained) {
        (Some(loaded), ..) => loaded,
        (_, Some(tokens), _) => (tokens, "the Modelfile's num_ctx".into()),
        (.., Some(trained)) if trained <= PREFERRED_WINDOW || facts.remote => {
            (trained, "the trained length in Ollama /api/show".into())
        }
        _ => (PREFERRED_WINDOW, "tayra's default for Ollama".into()),
    };
    facts.window = Some((window.min(trained.unwrap_or(window)), source));

    let has_renderer = shown["renderer"].as_str().is_some_and(|renderer| !renderer.is_empty())
        || shown["modelfile"].as_str().is_some_and(|modelfile| modelfile.contains("\nRENDERER "));
    if shown["template"].as_str().is_some_and(|template| template.trim() == "{{ .Prompt }}")
        && !has_renderer
        && facts.tools != Some(true)
    {
        let fix = "add a TEMPLATE to its Modelfile and run `ollama create` again, or `ollama pull` a ready model";
        facts.template_problem =
            Some(format!("{} has no chat template, so it sees the prompt as bare text; {fix}.", facts.id));
    }
    Ok(())
}

fn has(model: &Value, capability: &str) -> Option<bool> {
    model["capabilities"].as_array().map(|all| all.iter().any(|entry| entry == capability))
}

fn is_remote(model: &Value) -> bool {
    ["remote_host", "remote_model"].iter().any(|field| model[field].as_str().is_some_and(|value| !value.is_empty()))
}

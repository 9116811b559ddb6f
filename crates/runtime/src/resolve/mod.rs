//! The one resolver: from settings to a model that can be called. Every mode goes through it.

mod endpoint;
mod select;

use std::time::Duration;

use serde_json::{Map, Value, json};
use tayra_core::{Budget, Limits, Setup};
use tayra_llm::{Api, Facts, Server, Target, ThinkingStyle, describe, history_rules, known_model, parameters_in_name};
use tayra_protocol::{ErrorKind, Mechanisms, Model, ModelError, ThinkingLevel, ThinkingLimit, ToolProtocol};

pub(crate) use self::{
    endpoint::{endpoint_for, key_variables, model_entry, provider_config},
    select::{Selection, local_servers, select},
};
use crate::{
    Config, Error, Notify, Settings,
    config::{ModelEntry, expand_home, read_text},
};

const LOCAL_WINDOW: u64 = 32_768;
const HOSTED_WINDOW: u64 = 128_000;
const LOCAL_TEMPERATURE: f64 = 0.3;
const LOAD_TIMEOUT_SECONDS: u64 = 600;
const HOSTED_IDLE_SECONDS: u64 = 600;
/// Larger models choose their own steps, and guidance would only get in their way.
const MAX_GUIDED_PARAMETERS: u64 = 4_500_000_000;

pub(crate) struct Resolved {
    pub target: Target,
    pub setup: Setup,
    /// With the model's profile applied.
    pub settings: Settings,
    pub facts: Facts,
    /// For when a session opens, and not for each change of model.
    pub advice_notices: Vec<String>,
}

pub(crate) async fn find(config: &Config, notify: Notify<'_>) -> Result<Resolved, Error> {
    resolve(config, select(config, notify).await?, notify).await
}

/// A fault of the server is not an error here: it is kept in the setup, so that the run records the
/// prompt and reports the fault as any other failed call.
pub(crate) async fn resolve(config: &Config, selection: Selection, notify: Notify<'_>) -> Result<Resolved, Error> {
    let Selection { mut endpoint, id, unmatched_id, thinking, mut unavailable } = selection;
    let general = config.settings();
    let load_timeout = Duration::from_secs(general.load_timeout.unwrap_or(LOAD_TIMEOUT_SECONDS));
    let mut facts = Facts { id: id.clone().unwrap_or_default(), ..Facts::default() };
    let in_catalog = endpoint.server == Server::Hosted
        && known_model(&facts.id).is_some_and(|known| known.provider == endpoint.provider);
    if unavailable.is_none() && !in_catalog && (endpoint.is_nearby() || general.offline != Some(true) || id.is_none()) {
        let waiting = format!("Waiting for {} to load the model.", endpoint.provider);
        match describe(&mut endpoint, id.as_deref(), load_timeout, &mut || notify(&waiting)).await {
            Ok(described) => facts = described,
            // A key may be allowed to call a model without being allowed to list them.
            Err(error) if error.kind == ErrorKind::BadKey && endpoint.server == Server::Hosted && id.is_some() => {}
            Err(error) => unavailable = Some(error),
        }
    }
    let local = endpoint.is_local() && !facts.remote;
    if config.untrusted_model && !config.is_routed() && !(local && endpoint.is_nearby()) {
        let name = format!("{}/{}", endpoint.provider, facts.id);
        return Err(Error::Usage(format!(
            "The project's config chooses {name}, which is not local; trust it with --approve, or give --model."
        )));
    }
    let asked = id.as_deref().unwrap_or(&facts.id);
    let named = unmatched_id.as_deref().filter(|_| unavailable.is_none()).unwrap_or(asked);
    if !facts.answers_to(named) {
        notify(&format!("{} has one model, so {} is used for \"{named}\".", endpoint.provider, facts.id));
    }
    facts.template_problem.iter().for_each(|problem| notify(problem));

    let settings = config.settings_for(&endpoint.provider, &[asked, &facts.id]);
    let entry = model_entry(config, &endpoint.provider, asked).cloned().unwrap_or_default();
    let known = known_model(&facts.id).filter(|_| !local);
    let (context_window, window_source) = window(&settings, &entry, &facts, known.map(|known| known.window), local);
    if let Some((loaded, source)) = facts
        .window
        .as_ref()
        .filter(|(loaded, _)| *loaded < context_window && local && endpoint.server != Server::Ollama)
    {
        notify(&format!("The window is set to {context_window} by {window_source}, but {source} says {loaded}."));
    }
    let chosen_protocol = settings.tool_protocol.flatten();
    let tool_protocol =
        chosen_protocol.unwrap_or(if facts.tools == Some(false) { ToolProtocol::Text } else { ToolProtocol::Native });
    let parameters = facts.parameters.or_else(|| parameters_in_name(&facts.id));
    let model = Model {
        provider: endpoint.provider.clone(),
        id: facts.id.clone(),
        api: endpoint.api.name().into(),
        context_window,
        window_source,
        tool_protocol,
        grammar: endpoint.server == Server::LlamaCpp,
        // When nobody knows, the level is sent: a server that cannot use it ignores it or refuses it by name.
        reasoning: entry
            .reasoning
            .or(facts.reasoning)
            .or(known.map(|known| known.reasoning))
            .unwrap_or(tool_protocol == ToolProtocol::Native),
        images: (settings.images.flatten())
            .or(entry.input.as_ref().map(|kinds| kinds.iter().any(|kind| kind == "image")))
            .or(facts.images)
            .unwrap_or(known.is_some_and(|known| known.images)),
        parameters,
        thinking_limit: match (endpoint.server, endpoint.api) {
            (Server::LlamaCpp | Server::Vllm, _) => ThinkingLimit::Server,
            _ if endpoint.quirks.thinking == ThinkingStyle::Qwen => ThinkingLimit::Server,
            (_, Api::Anthropic | Api::Responses) => ThinkingLimit::Provider,
            _ if known.is_some_and(|known| known.always_thinks) => ThinkingLimit::Provider,
            _ => ThinkingLimit::Harness,
        },
        may_truncate: matches!(endpoint.server, Server::LmStudio | Server::Unknown),
        history_rules: facts.history_rules.and(history_rules(&facts.id)),
    };

    let thinking = match thinking.or(settings.thinking) {
        _ if !model.reasoning => ThinkingLevel::Off,
        Some(ThinkingLevel::Off) if known.is_some_and(|known| known.always_thinks) => ThinkingLevel::Minimal,
        level => level.unwrap_or(ThinkingLevel::Medium),
    };
    let (advice, advice_notices) = config.advice();
    let mut setup = Setup {
        budget: Budget::new(
            context_window,
            thinking,
            settings.max_output_tokens.or(entry.max_tokens.filter(|&n| n > 0)),
            settings.thinking_budget,
        ),
        model: model.clone(),
        unavailable,
        thinking,
        tools: config.tools(settings.tools.as_deref())?,
        tool_may_change_files: tayra_tools::may_change_files,
        skills: Vec::new(),
        may_switch_protocol: chosen_protocol.is_none(),
        guidance: settings.guidance.flatten().unwrap_or(parameters.is_some_and(|count| count <= MAX_GUIDED_PARAMETERS)),
        system_prompt: settings.system_prompt.as_deref().map(text_or_file).transpose()?,
        appended_system_prompt: settings
            .append_system_prompt
            .iter()
            .flat_map(|all| all.split('\0'))
            .map(text_or_file)
            .collect::<Result<_, _>>()?,
        context_files: settings.no_context_files != Some(true),
        mechanisms: Mechanisms::on_by_default()
            .with(settings.with.unwrap_or_default())
            .without(settings.without.unwrap_or_default()),
        advice,
        check: settings.check.clone(),
        has_baseline: false,
        is_judged: settings.judge.unwrap_or(config.duty().is_some())
            && !config.duty().map_or(settings.check.is_some(), |duty| duty.has_own_check),
        is_routed: config.is_routed(),
        attempts: settings.attempts.unwrap_or(1),
        limits: Limits { steps: settings.max_steps, dollars: settings.max_cost, seconds: settings.max_time },
        max_retries: settings.max_retries,
    };
    if let Some(role) = config.role.as_ref().filter(|_| !setup.is_guided() && setup.has_tool("bash")) {
        setup.appended_system_prompt.push(role.instructions().into());
        if settings.tools.is_none() {
            setup.tools = config.tools(Some("+dispatch"))?;
        }
    }
    let is_guided = setup.is_guided();
    setup.appended_system_prompt.extend(config.front_end_instructions.filter(|_| !is_guided).map(Into::into));
    let sampling = sampling(&settings, local.then_some(if setup.is_guided() { 0.0 } else { LOCAL_TEMPERATURE }));
    let mut extra_body = entry.sampling_params;
    let chosen_here = self::sampling(&settings, None);
    extra_body.retain(|name, _| !chosen_here.contains_key(name));
    let idle_seconds = settings.idle_timeout.unwrap_or(if local { 0 } else { HOSTED_IDLE_SECONDS });
    let target = Target {
        // An all-zero cost is what other agents write when they do not know.
        prices: entry
            .cost
            .filter(|cost| *cost != Default::default())
            .or(facts.prices)
            .or(known.map(|known| known.prices)),
        idle_timeout: (idle_seconds > 0).then(|| Duration::from_secs(idle_seconds)),
        endpoint,
        model,
        local,
        sampling,
        extra_body,
        load_timeout,
    };
    Ok(Resolved { target, setup, settings, facts, advice_notices })
}

fn window(
    settings: &Settings,
    entry: &ModelEntry,
    facts: &Facts,
    in_catalog: Option<u64>,
    local: bool,
) -> (u64, String) {
    let sources = [
        settings.context_window.map(|tokens| (tokens, "the context_window setting".into())),
        entry.context_window.filter(|&tokens| tokens > 0).map(|tokens| (tokens, "the config (models.json)".into())),
        facts.window.clone(),
        in_catalog.map(|tokens| (tokens, "tayra's table of hosted models".into())),
    ];
    let default = (if local { LOCAL_WINDOW } else { HOSTED_WINDOW }, "a default; the server did not say".into());
    sources.into_iter().flatten().next().unwrap_or(default)
}

fn sampling(settings: &Settings, default_temperature: Option<f64>) -> Map<String, Value> {
    let values = [
        ("temperature", json!(settings.temperature.or(default_temperature))),
        ("top_p", json!(settings.top_p)),
        ("top_k", json!(settings.top_k)),
        ("min_p", json!(settings.min_p)),
        ("presence_penalty", json!(settings.presence_penalty)),
        ("repeat_penalty", json!(settings.repeat_penalty)),
        ("seed", json!(settings.seed)),
    ];
    values.into_iter().filter(|(_, value)| !value.is_null()).map(|(name, value)| (name.into(), value)).collect()
}

fn text_or_file(value: &str) -> Result<String, Error> {
    let path = expand_home(value);
    let text = if path.is_file() { read_text(&path)? } else { None };
    Ok(text.as_deref().unwrap_or(value).trim().replace("\r\n", "\n"))
}

pub(crate) fn missing_key(provider: &str, variable: &str, config: &Config) -> ModelError {
    let file = config.config_folder.join("keys.toml");
    ModelError::new(
        ErrorKind::BadKey,
        format!("{provider} needs an API key; set {variable}, or add it to {}.", file.display()),
    )
}

//! Which provider and which id the settings mean, or which server to use when they name none.

use tayra_llm::{Endpoint, Facts, Found, Server, discover, known_model, list, preset, presets, usual_endpoints};
use tayra_protocol::{ErrorKind, ModelError, ThinkingLevel};

use super::{
    endpoint::{CUSTOM, Configured, endpoint_for, is_provider},
    missing_key,
};
use crate::{
    Config, Error, Notify,
    local::{self, Local, Step},
};

pub(crate) struct Selection {
    pub endpoint: Endpoint,
    /// None for whichever local model the server has.
    pub id: Option<String>,
    /// An id that no server has, for which the one model that was found stands in.
    pub unmatched_id: Option<String>,
    /// From a `:level` on the model.
    pub thinking: Option<ThinkingLevel>,
    pub unavailable: Option<ModelError>,
}

pub(crate) async fn select(config: &Config, notify: Notify<'_>) -> Result<Selection, Error> {
    let mut settings = config.settings();
    if config.is_routed() {
        (settings.model, settings.provider) = (config.model_of(config.tier), None);
    }
    let prefixed = settings.model.as_deref().and_then(|model| model.split_once('/'));
    let same =
        |a: &str, b: &str| a.eq_ignore_ascii_case(b) || preset(a).zip(preset(b)).is_some_and(|(a, b)| a.name == b.name);
    let (provider, full_id) = match (settings.provider.as_deref(), prefixed) {
        (Some(provider), Some((prefix, id))) if same(provider, prefix) && !same(provider, "openrouter") => {
            (Some(provider), Some(id))
        }
        (None, Some((prefix, id))) if is_provider(config, prefix) || [CUSTOM, local::PROVIDER].contains(&prefix) => {
            (Some(prefix), Some(id))
        }
        (provider, _) => (provider, settings.model.as_deref()),
    };
    let suffixed = full_id
        .and_then(|id| id.rsplit_once(':'))
        .and_then(|(id, level)| Some((id, level.parse::<ThinkingLevel>().ok()?)));
    let (mut id, mut thinking) = suffixed.map_or((full_id, None), |(id, level)| (Some(id), Some(level)));
    id = id.filter(|id| !id.is_empty());

    let provider = provider.or(settings.base_url.as_ref().map(|_| CUSTOM)).or_else(|| configured_owner(config, id?));
    let mut unmatched_id = None;
    let (mut endpoint, mut unavailable) = match provider {
        Some(local::PROVIDER) if !is_provider(config, local::PROVIDER) && settings.base_url.is_none() => {
            managed(config, id.take(), notify).await?
        }
        Some(name) if !is_provider(config, name) && settings.base_url.is_none() => {
            return Err(unknown_provider(config, name));
        }
        Some(name) => named_provider(config, name, id.unwrap_or("")).await?,
        None => {
            let (endpoint, unavailable, has_it) = unnamed_provider(config, id).await?;
            // Without a provider, any id means the one model that was found.
            unmatched_id = id.take_if(|_| !has_it).map(str::to_owned);
            if unavailable.is_some() && id.is_none() && Local::new(config).last().is_some() {
                managed(config, None, notify).await?
            } else {
                (endpoint, unavailable)
            }
        }
    };
    endpoint.key = settings.api_key.or(endpoint.key);
    // Ollama has tags that read like levels, such as phi3:medium.
    if let Some(full) = full_id.filter(|_| thinking.is_some() && endpoint.server == Server::Ollama)
        && list(&endpoint)
            .await
            .is_ok_and(|listing| listing.models.iter().flatten().any(|model| model.answers_to(full)))
    {
        (id, thinking) = (Some(full), None);
    }
    if id.is_none() && !endpoint.is_local() && endpoint.server != Server::Unknown {
        let first_listed = config.providers.get(&endpoint.provider).and_then(|provider| provider.models.first());
        let usage = || {
            Error::Usage(format!(
                "Name a model too: --model {}/ID. `tayra --list-models` shows some.",
                endpoint.provider
            ))
        };
        id = Some(&first_listed.ok_or_else(usage)?.id);
    }
    if endpoint.key.is_none()
        && endpoint.server == Server::Hosted
        && !endpoint.is_nearby()
        && endpoint.headers.is_empty()
    {
        unavailable = Some(missing_key(&endpoint.provider, &endpoint.key_variable, config));
    }
    Ok(Selection {
        endpoint,
        id: id.map(str::to_owned),
        unmatched_id,
        thinking: thinking.filter(|_| !config.level_beats_suffix),
        unavailable,
    })
}

/// The server that `tayra local` set up, started if need be.
async fn managed(
    config: &Config,
    id: Option<&str>,
    notify: Notify<'_>,
) -> Result<(Endpoint, Option<ModelError>), Error> {
    let local = Local::new(config);
    let mut report = |step| {
        if let Step::Working(what) = step {
            notify(&format!("{what} into llama-server, which stays running until `tayra local stop`."));
        }
    };
    let started = async { local.start(&local.choice_for(id)?, &mut report).await }.await;
    Ok(match started.map(|served| served.endpoint()) {
        Ok(Some(endpoint)) => (endpoint, None),
        failed => {
            let message = failed.err().map(|error| error.to_string()).unwrap_or_default();
            (Endpoint::named(local::PROVIDER), Some(ModelError::new(ErrorKind::Unreachable, message)))
        }
    })
}

fn configured_owner<'a>(config: &'a Config, id: &str) -> Option<&'a str> {
    let owner = config
        .providers
        .iter()
        .find(|(_, provider)| provider.models.iter().any(|model| model.id.eq_ignore_ascii_case(id)));
    owner.map(|(name, _)| name.as_str())
}

async fn named_provider(config: &Config, name: &str, id: &str) -> Result<(Endpoint, Option<ModelError>), Error> {
    let Configured { mut endpoint, has_address } = endpoint_for(config, name, id, true).await?;
    // llama-server is as often on 8888 or 9931 as on its default port.
    if endpoint.server == Server::LlamaCpp && !has_address {
        let ports = usual_endpoints().into_iter().filter(|usual| usual.server == Server::LlamaCpp);
        let found =
            discover(ports.map(|usual| Endpoint { base_url: usual.base_url, ..endpoint.clone() }).collect()).await;
        let mut servers: Vec<Found> =
            found.into_iter().filter(|found| found.endpoint.server == Server::LlamaCpp).collect();
        servers.sort_by_key(|found| !found.models.iter().any(|model| model.answers_to(id)));
        endpoint = servers.into_iter().next().map_or(endpoint, |found| found.endpoint);
    }
    Ok((endpoint, None))
}

/// Returns the endpoint, why it cannot be used, and whether `id` is to be kept.
async fn unnamed_provider(config: &Config, id: Option<&str>) -> Result<(Endpoint, Option<ModelError>, bool), Error> {
    let (mut found, addressed) = local_servers(config).await?;
    if let Some(at) =
        id.and_then(|id| found.iter().position(|found| found.models.iter().any(|model| model.answers_to(id))))
    {
        return Ok((found.swap_remove(at).endpoint, None, true));
    }
    if let Some((prefix, _)) = id.and_then(|id| id.split_once('/')) {
        return Err(unknown_provider(config, prefix));
    }
    // Coder Eval passes a hosted model's name when it is given none, so a server whose address the user set comes first.
    if let Some(known) = id.and_then(known_model).filter(|_| addressed.is_none()) {
        let endpoint = endpoint_for(config, known.provider, known.id, true).await?.endpoint;
        if endpoint.key.is_some() || found.is_empty() {
            return Ok((endpoint, None, true));
        }
    }
    match (found.into_iter().next(), addressed) {
        (Some(Found { endpoint, models }), _) => Ok((endpoint, None, models.len() > 1)),
        // The probe will say what is wrong with it.
        (None, Some(endpoint)) => Ok((endpoint, None, true)),
        (None, None) => {
            let ports: Vec<String> =
                presets().iter().flat_map(|preset| preset.usual_ports).map(u16::to_string).collect();
            let message = format!(
                "No local model server was found on ports {}; start one with `tayra local`, \
                `llama-server -m MODEL.gguf --jinja` or `ollama serve`, or name a model with --model provider/id.",
                ports.join(", ")
            );
            Ok((Endpoint::named("none"), Some(ModelError::new(ErrorKind::Unreachable, message)), true))
        }
    }
}

/// The engines that answer, and the first whose address the user gave. The usual ports are tried only if none of those answers.
pub(crate) async fn local_servers(config: &Config) -> Result<(Vec<Found>, Option<Endpoint>), Error> {
    let (mut addressed, mut usual) = (Vec::new(), Vec::new());
    for ports in usual_endpoints().chunk_by(|one, next| one.provider == next.provider) {
        let Configured { endpoint, has_address } = endpoint_for(config, &ports[0].provider, "", false).await?;
        usual.extend(ports.iter().map(|usual| Endpoint { base_url: usual.base_url.clone(), ..endpoint.clone() }));
        addressed.extend(has_address.then_some(endpoint));
    }
    let first = addressed.first().cloned();
    let mut found = discover(addressed).await;
    if found.is_empty() {
        found = discover(usual).await;
        let own = Local::new(config).running().and_then(|served| {
            Some(Found {
                endpoint: served.endpoint()?,
                models: vec![Facts { id: served.name, loaded: Some(true), ..Facts::default() }],
            })
        });
        found.splice(..0, own);
    }
    Ok((found, first))
}

fn unknown_provider(config: &Config, name: &str) -> Error {
    let mut known: Vec<&str> = presets().iter().map(|preset| preset.name).collect();
    known.extend(config.providers.keys().map(String::as_str).filter(|name| preset(name).is_none()));
    let variable = Endpoint::variable(name, "BASE_URL");
    Error::Usage(format!(
        "Unknown provider \"{name}\"; use one of {}, or set {variable} to its address.",
        known.join(", ")
    ))
}

//! Asking a server what it is and what it serves. Every question has a short time limit.

mod compatible;
mod llamacpp;
mod lmstudio;
mod ollama;

use std::time::{Duration, Instant};

use tayra_protocol::{ErrorKind, HistoryRules, ModelError, Prices};

use crate::{
    Endpoint, Server,
    client::LOADING_POLL,
    failure::{Failure, how_to_find},
    http::Http,
};

const PROBE_LIMIT: Duration = Duration::from_millis(1500);

/// What a server says about one model. None is "did not say".
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Facts {
    pub id: String,
    pub aliases: Vec<String>,
    pub loaded: Option<bool>,
    /// Served from someone else's machine.
    pub remote: bool,
    /// The window, and where the figure came from.
    pub window: Option<(u64, String)>,
    /// How many requests the server works on at once.
    pub slots: Option<u64>,
    pub tools: Option<bool>,
    pub images: Option<bool>,
    pub reasoning: Option<bool>,
    pub parameters: Option<u64>,
    pub prices: Option<Prices>,
    /// Why the chat template looks wrong for this model, with the fix.
    pub template_problem: Option<String>,
    pub history_rules: HistoryRules,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Listing {
    /// The kind of server that the replies show, if they show one.
    pub recognised: Option<Server>,
    /// Chat models only. None if the server gave no list.
    pub models: Option<Vec<Facts>>,
    /// The server did not answer in time.
    pub silent: bool,
}

pub async fn list(endpoint: &Endpoint) -> Result<Listing, ModelError> {
    list_with(&Http::new(endpoint.clone())?).await.map_err(|failure| failure.explain(endpoint, ""))
}

/// Fails only for what would also fail a real call. A server that just does not answer gives an empty listing.
async fn list_with(http: &Http) -> Result<Listing, Failure> {
    let listed = match http.endpoint.server {
        Server::Ollama => ollama::list(http).await,
        _ => compatible::list(http).await,
    };
    listed.or_else(|failure| match failure.kind(http.endpoint.server) {
        ErrorKind::Unreachable | ErrorKind::Loading | ErrorKind::BadKey | ErrorKind::UpstreamLogin => Err(failure),
        _ => Ok(Listing { recognised: None, models: None, silent: matches!(failure, Failure::Silent(_)) }),
    })
}

/// Identifies the server, picks the model that `wanted` means (any, if None), and asks about it.
/// A loading server is waited for, up to `load_timeout`.
pub async fn describe(
    endpoint: &mut Endpoint,
    wanted: Option<&str>,
    load_timeout: Duration,
    on_loading: &mut dyn FnMut(),
) -> Result<Facts, ModelError> {
    let started = Instant::now();
    let mut http = Http::new(endpoint.clone())?;
    let mut said_loading = false;
    loop {
        match describe_once(&mut http, wanted).await {
            Err(error) if error.kind == ErrorKind::Loading && started.elapsed() < load_timeout => {
                if !std::mem::replace(&mut said_loading, true) {
                    on_loading();
                }
                tokio::time::sleep(LOADING_POLL).await;
            }
            // A server started in the same breath may not have its port yet.
            Err(error) if error.kind == ErrorKind::Unreachable && started.elapsed() < PROBE_LIMIT => {
                tokio::time::sleep(LOADING_POLL).await
            }
            result => {
                *endpoint = http.endpoint;
                return result;
            }
        }
    }
}

async fn describe_once(http: &mut Http, wanted: Option<&str>) -> Result<Facts, ModelError> {
    let explain = |failure: Failure, http: &Http| failure.explain(&http.endpoint, wanted.unwrap_or(""));
    let listing = list_with(http).await.map_err(|failure| explain(failure, http))?;
    if let Some(server) = listing.recognised {
        http.endpoint.identify(server);
    }
    let mut facts = choose(&http.endpoint, listing.models.as_deref(), wanted)?;
    let asked = match http.endpoint.server {
        _ if listing.silent => Ok(()),
        Server::LlamaCpp => llamacpp::add_details(http, &mut facts).await,
        Server::Ollama => ollama::add_details(http, &mut facts).await,
        _ => Ok(()),
    };
    match asked.map_err(|failure| explain(failure, http)) {
        Err(error) if !matches!(error.kind, ErrorKind::Transient | ErrorKind::Rejected) => Err(error),
        _ => Ok(facts),
    }
}

fn choose(endpoint: &Endpoint, models: Option<&[Facts]>, wanted: Option<&str>) -> Result<Facts, ModelError> {
    let (server, provider, all) = (endpoint.server, &endpoint.provider, models.unwrap_or_default());
    let unlisted = |id: &str| Facts { id: id.into(), ..Facts::default() };
    let own: Vec<&Facts> = all.iter().filter(|model| !model.remote).collect();
    let loaded: Vec<&Facts> = own.iter().copied().filter(|model| model.loaded == Some(true)).collect();
    let Some(id) = wanted else {
        return match loaded.first().or(own.first()) {
            // Its list is of everything downloaded, and this name means the model that it was started with.
            _ if server == Server::Mlx => Ok(unlisted("default_model")),
            Some(model) if endpoint.is_local() => Ok((*model).clone()),
            None if server == Server::LlamaCpp && models.is_none() => Ok(unlisted("default")),
            _ => {
                let message = format!(
                    "{provider} at {} offers no local model to choose; name one with --model {provider}/ID.",
                    endpoint.root()
                );
                Err(ModelError::new(ErrorKind::UnknownModel, message))
            }
        };
    };
    if let Some(model) = all.iter().find(|model| model.answers_to(id)) {
        return Ok(model.clone());
    }
    // Ollama's names are real and can be pulled, so another model is never put in place of one.
    let stands_in = endpoint.is_local() && !matches!(server, Server::Ollama | Server::Mlx);
    if let ([only], _) | (_, [only]) = (&loaded[..], &own[..])
        && stands_in
    {
        return Ok((*only).clone());
    }
    let list_is_whole = matches!(server, Server::LlamaCpp | Server::Vllm | Server::LmStudio)
        || server == Server::Ollama && !ollama::is_cloud(id);
    if models.is_none() || !list_is_whole || all.is_empty() && server == Server::LlamaCpp {
        return Ok(Facts { remote: server == Server::Ollama && ollama::is_cloud(id), ..unlisted(id) });
    }
    let names: Vec<&str> = all.iter().take(5).map(|model| model.id.as_str()).collect();
    let served = if names.is_empty() { "none".into() } else { names.join(", ") };
    let message = format!("{provider} has no model \"{id}\" (it has {served}); {}.", how_to_find(server, id));
    Err(ModelError::new(ErrorKind::UnknownModel, message))
}

impl Facts {
    pub fn answers_to(&self, id: &str) -> bool {
        let names = || self.aliases.iter().chain([&self.id]);
        names().any(|name| {
            name.eq_ignore_ascii_case(id)
                || name.strip_suffix(":latest").is_some_and(|name| name.eq_ignore_ascii_case(id))
        })
    }
}

/// The size that a name such as `smollm2-1.7b-q4` or `134.52M` states.
pub fn parameters_in_name(name: &str) -> Option<u64> {
    name.to_lowercase().split(|c: char| !c.is_ascii_alphanumeric() && c != '.').find_map(|word| {
        let word = word.trim_end_matches(".gguf");
        let (number, scale) = word.strip_suffix('b').map(|n| (n, 1e9)).or(word.strip_suffix('m').map(|n| (n, 1e6)))?;
        // "1m" in a name is a window, not a size.
        Some((number.parse::<f64>().ok()? * scale) as u64).filter(|&count| count >= 10_000_000)
    })
}

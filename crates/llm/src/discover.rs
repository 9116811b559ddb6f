//! Finding a model server on this machine when the user has named none.

use futures_util::future::join_all;
use tayra_protocol::ErrorKind;

use crate::{Endpoint, Facts, Preset, Server, list, presets};

pub struct Found {
    /// Named after the server that answered, whichever port it was on.
    pub endpoint: Endpoint,
    /// Only models that run on this machine. Empty while the server is loading.
    pub models: Vec<Facts>,
}

pub fn usual_endpoints() -> Vec<Endpoint> {
    let on =
        |preset: &Preset, port| Endpoint { base_url: format!("http://127.0.0.1:{port}/v1"), ..preset.endpoint("") };
    presets().iter().flat_map(|preset| preset.usual_ports.iter().map(move |port| on(preset, port))).collect()
}

/// A port on loopback does not prove that the model is local, so a server counts only when its
/// replies show it to be an inference engine. Gateways and cloud-backed models never do.
pub async fn discover(candidates: Vec<Endpoint>) -> Vec<Found> {
    join_all(candidates.into_iter().map(examine)).await.into_iter().flatten().collect()
}

async fn examine(candidate: Endpoint) -> Option<Found> {
    let (server, models) = match list(&candidate).await {
        Ok(listing) => {
            let mut models = listing.models.unwrap_or_else(|| vec![Facts { id: "default".into(), ..Facts::default() }]);
            models.retain(|model| !model.remote);
            (listing.recognised.filter(|_| !models.is_empty())?, models)
        }
        Err(error) if error.kind == ErrorKind::Loading => (Server::LlamaCpp, Vec::new()),
        Err(_) => return None,
    };
    let preset = presets().iter().find(|preset| preset.server == server && server != Server::Gateway)?;
    let same_kind = preset.name == candidate.provider;
    let endpoint = if same_kind { candidate } else { Endpoint { base_url: candidate.base_url, ..preset.endpoint("") } };
    Some(Found { endpoint, models })
}

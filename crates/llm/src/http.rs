//! HTTP to one endpoint, with its key and headers.

use std::time::Duration;

use reqwest::{Method, Response, redirect::Policy};
use serde_json::Value;
use tayra_protocol::{ErrorKind, ModelError, root_cause};

use crate::{Api, Endpoint, failure::Failure, wait};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(4);
const MAX_BODY_BYTES: usize = 16 << 20;

pub(crate) struct Http {
    client: reqwest::Client,
    pub endpoint: Endpoint,
}

impl Http {
    pub fn new(endpoint: Endpoint) -> Result<Self, ModelError> {
        // A redirect could carry the key and the prompt to a host that the user did not choose.
        let mut builder = client_builder().redirect(Policy::none()).connect_timeout(CONNECT_TIMEOUT);
        if endpoint.is_nearby() {
            builder = builder.no_proxy();
            if endpoint.base_url.starts_with("http:") {
                // Loading the system's certificates takes longer than the rest of start-up.
                builder = builder.tls_certs_only([]);
            }
        }
        let failed =
            |error| ModelError::new(ErrorKind::Rejected, format!("Cannot set up HTTP: {}.", root_cause(&error)));
        Ok(Self { client: builder.build().map_err(failed)?, endpoint })
    }

    /// GET, or POST when there is a body. Any status but success is a failure.
    pub async fn send(&self, url: &str, body: Option<&Value>) -> Result<Response, Failure> {
        let endpoint = &self.endpoint;
        let mut request = self.client.request(if body.is_some() { Method::POST } else { Method::GET }, url);
        let has_header = |wanted: &str| endpoint.headers.iter().any(|(name, _)| name.eq_ignore_ascii_case(wanted));
        if endpoint.api == Api::Anthropic && !has_header("anthropic-version") {
            request = request.header("anthropic-version", "2023-06-01");
        }
        request = match (&endpoint.key, endpoint.api) {
            (Some(key), Api::Anthropic) if !has_header("x-api-key") => request.header("x-api-key", key),
            (Some(key), _) if !has_header("authorization") => request.bearer_auth(key),
            _ => request,
        };
        for (name, value) in &endpoint.headers {
            request = request.header(name, value);
        }
        if let Some(body) = body {
            request = request.json(body);
        }
        let response = request.send().await.map_err(|error| match root_cause(&error) {
            cause if error.is_connect() => Failure::Connect(cause),
            cause if error.is_builder() => Failure::Unsendable(cause),
            cause => Failure::Cut(cause),
        })?;
        if response.status().is_success() {
            return Ok(response);
        }
        let retry_after_ms = wait::in_headers(response.headers());
        let status = Some(response.status().as_u16());
        let bytes = body_of(response).await;
        let body = serde_json::from_slice(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into());
        Err(Failure::Refused { status, body, retry_after_ms })
    }

    /// Null if the reply is not JSON.
    pub async fn json(&self, url: &str, body: Option<&Value>, limit: Duration) -> Result<Value, Failure> {
        let fetch =
            async { Ok(serde_json::from_slice(&body_of(self.send(url, body).await?).await).unwrap_or_default()) };
        tokio::time::timeout(limit, fetch).await.unwrap_or(Err(Failure::Silent(limit)))
    }
}

/// For a service that is not a model server. `path` follows the endpoint's address.
pub async fn post(endpoint: Endpoint, path: &str, body: &Value, limit: Duration) -> Result<Value, ModelError> {
    let http = Http::new(endpoint)?;
    http.json(&format!("{}{path}", http.endpoint.base_url), Some(body), limit)
        .await
        .map_err(|failure| failure.explain(&http.endpoint, ""))
}

pub fn client_builder() -> reqwest::ClientBuilder {
    // Fails only when it is already installed.
    #[allow(deprecated, reason = "ring builds without cmake, which the post-quantum provider needs")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    reqwest::Client::builder().user_agent(concat!("tayra/", env!("CARGO_PKG_VERSION")))
}

async fn body_of(mut response: Response) -> Vec<u8> {
    let mut bytes = Vec::new();
    while bytes.len() < MAX_BODY_BYTES
        && let Ok(Some(chunk)) = response.chunk().await
    {
        bytes.extend_from_slice(&chunk);
    }
    bytes
}

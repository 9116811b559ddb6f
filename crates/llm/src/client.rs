//! One streamed model call, whatever the wire format.

use std::{
    io,
    time::{Duration, Instant},
};

use futures_util::{StreamExt, TryStreamExt};
use serde_json::{Map, Value};
use tayra_protocol::{
    Completion, CostSource, ErrorKind, Fragment, Model, ModelError, Prices, Progress, Request, Usage, root_cause,
};
use tokio_util::{
    codec::{AnyDelimiterCodec, FramedRead},
    io::StreamReader,
};

use crate::{
    Endpoint,
    failure::Failure,
    frames::MAX_FRAME_BYTES,
    http::Http,
    output_limit::{limit_in, within_limit},
    stream::Stream,
    wire::{self, Call, Omitted},
};

pub(crate) const LOADING_POLL: Duration = Duration::from_millis(300);
/// How long to wait for the usage figures of a reply that has already finished.
const AFTER_FINISH: Duration = Duration::from_secs(3);

/// A model, where it is served, and how to sample from it.
#[derive(Clone)]
pub struct Target {
    pub endpoint: Endpoint,
    pub model: Model,
    /// The model runs on the user's own hardware.
    pub local: bool,
    /// By OpenAI's and llama.cpp's names. Each wire format sends those that its provider takes.
    pub sampling: Map<String, Value>,
    /// Fields that the user wants in every request, as they are.
    pub extra_body: Map<String, Value>,
    pub prices: Option<Prices>,
    pub load_timeout: Duration,
    /// None waits for ever, as a slow prefill needs.
    pub idle_timeout: Option<Duration>,
}

pub struct Client {
    http: Http,
    target: Target,
    omitted: Omitted,
    output_limit: Option<u64>,
}

impl Client {
    pub fn new(target: Target, session_id: &str) -> Result<Self, ModelError> {
        let mut endpoint = target.endpoint.clone();
        if endpoint.provider == "opencode-go" {
            endpoint.headers.push(("x-opencode-session".into(), session_id.into()));
        }
        Ok(Self { http: Http::new(endpoint)?, target, omitted: Omitted::default(), output_limit: None })
    }

    pub fn target(&self) -> &Target {
        &self.target
    }

    pub fn set_sampling(&mut self, sampling: Map<String, Value>) {
        self.target.sampling = sampling;
    }

    /// Waits for a loading server, and drops an optional parameter or lowers a limit that the server refuses. Other
    /// retries are the caller's. Dropping the future closes the connection, which stops generation.
    pub async fn complete(
        &mut self,
        request: &Request,
        mut emit: impl FnMut(Fragment),
    ) -> Result<Completion, ModelError> {
        let started = Instant::now();
        let mut said_loading = false;
        loop {
            let limited =
                self.output_limit.filter(|&limit| limit < request.max_tokens).map(|limit| within_limit(request, limit));
            let request = limited.as_ref().unwrap_or(request);
            let (url, body) = wire::encode(&Call { target: &self.target, request, omitted: &self.omitted });
            let mut streamed = false;
            let mut emit_reply = |fragment| {
                streamed |= !matches!(fragment, Fragment::Progress(_));
                emit(fragment);
            };
            let failure = match self.stream(&url, &body, &mut emit_reply).await {
                Ok(completion) => return Ok(Completion { usage: self.priced(completion.usage), ..completion }),
                Err(failure) => failure,
            };
            let error = failure.explain(&self.target.endpoint, &self.target.model.id);
            let rules = self.target.model.history_rules.and(wire::history_rules(&failure.words()));
            let refusal = format!("{} {}", failure.words(), failure.parameter());
            match error.kind {
                _ if streamed => return Err(error),
                ErrorKind::Loading if started.elapsed() < self.target.load_timeout => {
                    if !std::mem::replace(&mut said_loading, true) {
                        emit(Fragment::Progress(Progress::Loading));
                    }
                    tokio::time::sleep(LOADING_POLL).await;
                }
                ErrorKind::Rejected | ErrorKind::Transient if rules != self.target.model.history_rules => {
                    self.target.model.history_rules = rules;
                }
                ErrorKind::Rejected if let Some(limit) = limit_in(&refusal, request.max_tokens) => {
                    self.output_limit = Some(limit);
                }
                ErrorKind::Rejected if let Some(name) = self.omitted.learn(&refusal, &body) => {
                    emit(Fragment::Progress(Progress::ParameterRefused { name: name.into() }));
                }
                _ => return Err(error),
            }
        }
    }

    async fn stream(&self, url: &str, body: &Value, emit: &mut dyn FnMut(Fragment)) -> Result<Completion, Failure> {
        let idle = self.target.idle_timeout;
        let response = within(idle, self.http.send(url, Some(body))).await??;
        let bytes = StreamReader::new(response.bytes_stream().map_err(|error| io::Error::other(root_cause(&error))));
        let mut lines =
            FramedRead::new(bytes, AnyDelimiterCodec::new_with_max_length(b"\n".into(), Vec::new(), MAX_FRAME_BYTES));
        let mut stream = Stream::new(self.target.endpoint.api, self.target.endpoint.quirks.finish_reason);
        let mut ended_by = Failure::Cut("the stream ended before the reply did".into());
        loop {
            let limit = if stream.is_finished() { Some(AFTER_FINISH) } else { idle };
            let line = match within(limit, lines.next()).await {
                Ok(Some(Ok(line))) => line,
                Ok(None) => break,
                Ok(Some(Err(error))) => {
                    ended_by = Failure::Cut(format!("the stream was cut: {}", root_cause(&error)));
                    break;
                }
                Err(silence) => {
                    ended_by = silence;
                    break;
                }
            };
            if !stream.push(&line, emit)? {
                break;
            }
        }
        stream.completion().ok_or(ended_by)
    }

    fn priced(&self, mut usage: Usage) -> Usage {
        match self.target.prices {
            _ if usage.cost.source == CostSource::Provider => {}
            Some(prices) => usage.cost = prices.cost_of(&usage),
            None if self.target.local => usage.cost.source = CostSource::Local,
            None => {}
        }
        usage
    }
}

async fn within<T>(limit: Option<Duration>, future: impl Future<Output = T>) -> Result<T, Failure> {
    match limit {
        Some(limit) => tokio::time::timeout(limit, future).await.map_err(|_| Failure::Silent(limit)),
        None => Ok(future.await),
    }
}

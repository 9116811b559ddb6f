//! Reaching an MCP server, over a sandboxed command's input and output or over HTTP, and agreeing on a version.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
    time::Duration,
};

use reqwest::{
    header::{HeaderName, HeaderValue},
    redirect::Policy,
};
use rmcp::{
    ClientHandler, ClientLifecycleMode, ClientServiceExt, RoleClient,
    model::{ClientCapabilities, ClientConfig, Implementation, ProgressNotificationParam, ProtocolVersion},
    service::{ClientInitializeError, NotificationContext, RunningService},
    transport::{
        StreamableHttpClientTransport,
        async_rw::{AsyncRwTransport, DEFAULT_MAX_LINE_LENGTH},
        common::client_side_sse::ExponentialBackoff,
        streamable_http_client::StreamableHttpClientTransportConfig,
    },
};
use serde_json::Value;
use tayra_protocol::quoted;
use tayra_protocol::replace_lone_surrogates;
use tayra_sandbox::Running;
use tayra_tools::Workspace;
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, DuplexStream, ReadHalf},
    sync::Notify,
    task::JoinHandle,
    time::timeout,
};

use crate::{
    config::{McpServer, filled},
    pipe::{Pipe, Tail},
};

/// Comes before the end of a server's standard error, which is printed once it has ended.
const LAST_WORDS: char = '\x1e';

pub(super) type Service = RunningService<RoleClient, Client>;

#[derive(Default)]
pub(super) struct Client {
    /// There is one call at a time, so any progress is that one's.
    pub progress: Notify,
}

impl ClientHandler for Client {
    fn get_info(&self) -> ClientConfig {
        ClientConfig::new(ClientCapabilities::default(), Implementation::new("tayra", env!("CARGO_PKG_VERSION")))
            .with_protocol_version(ProtocolVersion::LATEST_WITH_INITIALIZE)
    }

    async fn on_progress(&self, _: ProgressNotificationParam, _: NotificationContext<RoleClient>) {
        self.progress.notify_waiters();
    }
}

/// The library lets go of its pipe only later, so dropping this ends the server at once.
#[derive(Default)]
pub(super) struct Process {
    running: Weak<Running>,
    tail: Tail,
    /// Ends when the server has.
    relay: Option<JoinHandle<()>>,
}

impl Process {
    /// The end of its input is the protocol's word for a server to finish.
    pub async fn let_finish(&mut self, limit: Duration) {
        self.running.upgrade().inspect(|running| running.close_input());
        if let Some(relay) = self.relay.take() {
            let _ = timeout(limit, relay).await;
        }
    }

    pub fn explain(&self, error: &impl ToString) -> String {
        match self.tail.text().rsplit_once(LAST_WORDS).map(|(_, said)| said.trim()) {
            Some("") => "it ended".into(),
            Some(said) => {
                format!("it ended, saying: {}", &said[said.ceil_char_boundary(said.len().saturating_sub(600))..])
            }
            None => without_type_names(&error.to_string()),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.running.upgrade().inspect(|running| running.kill());
    }
}

fn without_type_names(error: &str) -> String {
    error.rsplit("] error: ").next().unwrap_or(error).chars().take(400).collect()
}

struct Unreached {
    why: String,
    /// The server answered the first request, with an error.
    is_refusal: bool,
}

impl From<String> for Unreached {
    fn from(why: String) -> Self {
        Self { why, is_refusal: false }
    }
}

fn is_refusal(error: &ClientInitializeError) -> bool {
    matches!(error, ClientInitializeError::JsonRpcError(_) | ClientInitializeError::UncorrelatedErrorResponse { .. })
}

/// Later versions start with a request that older servers hang on, so they are tried only after a refusal.
pub(super) async fn reach(server: &McpServer, workspace: &Workspace) -> Result<(Service, Process), String> {
    match reach_by(ClientLifecycleMode::Initialize, server, workspace).await {
        Err(first) if first.is_refusal => {
            let stateless = ClientLifecycleMode::Discover { preferred_versions: vec![ProtocolVersion::V_2026_07_28] };
            reach_by(stateless, server, workspace).await.map_err(|_| first.why)
        }
        reached => reached.map_err(|unreached| unreached.why),
    }
}

async fn reach_by(
    opening: ClientLifecycleMode,
    server: &McpServer,
    workspace: &Workspace,
) -> Result<(Service, Process), Unreached> {
    if server.command.is_some() {
        start(opening, server, workspace).await
    } else {
        Ok((connect(opening, server, workspace).await?, Process::default()))
    }
}

fn filled_values<'a>(
    table: impl IntoIterator<Item = (&'a String, &'a Value)>,
    workspace: &Workspace,
) -> Result<Vec<(String, String)>, String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    table
        .into_iter()
        .filter(|(_, value)| !value.is_null())
        .map(|(name, value)| Ok((name.clone(), filled(&text(value), &workspace.root)?)))
        .collect()
}

async fn start(
    opening: ClientLifecycleMode,
    server: &McpServer,
    workspace: &Workspace,
) -> Result<(Service, Process), Unreached> {
    let words =
        server.command.iter().chain(&server.args).map(|word| filled(word, &workspace.root).map(|word| quoted(&word)));
    let command = format!(
        "{{ {} 2>&1 >&3 3>&- | {{ said=$(tail -c 1500); printf '\\n{LAST_WORDS}%s\\n' \"$said\"; }}; }} 3>&1",
        words.collect::<Result<Vec<_>, _>>()?.join(" ")
    );
    let folder = workspace.root.join(filled(server.cwd.as_deref().unwrap_or("."), &workspace.root)?);
    if !folder.is_dir() {
        return Err(format!("its cwd, {}, is not a folder", folder.display()).into());
    }
    let sandbox = workspace
        .confinement
        .for_server(server.sandbox != Some(false))
        .map_err(|error| format!("its sandbox did not start: {error}"))?;
    let pipe = Pipe::open(&sandbox, command, &folder, filled_values(&server.env, workspace)?);
    let (running, tail) = (Arc::downgrade(&pipe.running), pipe.tail.clone());
    let ((output, input), (mended, to_library)) = (tokio::io::split(pipe), tokio::io::duplex(64 << 10));
    let process = Process { running, tail, relay: Some(tokio::spawn(relay(output, to_library))) };
    let transport = AsyncRwTransport::<RoleClient, _, _>::new(mended, input);
    match Client::default().serve_with_lifecycle(transport, opening).await {
        Ok(service) => Ok((service, process)),
        Err(error) => Err(Unreached { why: process.explain(&error), is_refusal: is_refusal(&error) }),
    }
}

/// The library skips a line that it cannot read, and the call that it answered would wait in vain.
async fn relay(output: ReadHalf<Pipe>, mut to_library: DuplexStream) {
    let (mut output, mut line) = (BufReader::new(output), Vec::new());
    while let Ok(1..) = (&mut output).take(DEFAULT_MAX_LINE_LENGTH as u64).read_until(b'\n', &mut line).await {
        replace_lone_surrogates(&mut line);
        if to_library.write_all(&std::mem::take(&mut line)).await.is_err() {
            break;
        }
    }
}

async fn connect(
    opening: ClientLifecycleMode,
    server: &McpServer,
    workspace: &Workspace,
) -> Result<Service, Unreached> {
    let url = filled(server.url.as_deref().unwrap_or(""), &workspace.root)?;
    let header = |(name, value): (String, String)| {
        HeaderName::try_from(&name)
            .ok()
            .zip(HeaderValue::try_from(value.trim()).ok())
            .ok_or_else(|| format!("its header {name} cannot be sent"))
    };
    let headers: HashMap<_, _> =
        filled_values(&server.headers, workspace)?.into_iter().map(header).collect::<Result<_, _>>()?;
    let is_nearby = reqwest::Url::parse(&url)
        .map_err(|error| format!("its url is wrong: {error}"))?
        .domain()
        .is_none_or(|name| !name.contains('.'));
    // A redirect could take the headers elsewhere.
    let builder = tayra_llm::client_builder().redirect(Policy::none());
    let http = if is_nearby { builder.no_proxy() } else { builder }.build().map_err(|error| error.to_string())?;
    let mut config = StreamableHttpClientTransportConfig::with_uri(url.clone()).custom_headers(headers);
    let mut retries = ExponentialBackoff::default();
    retries.max_times = Some(3);
    config.retry_config = Arc::new(retries);
    let transport = StreamableHttpClientTransport::with_client(http, config);
    Client::default().serve_with_lifecycle(transport, opening).await.map_err(|error| {
        if error.is_authorization_required() {
            return String::from("it needs a login; give it a token in the headers of its entry").into();
        }
        // The address may hold a key.
        let cause = std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source()).last();
        let why = without_type_names(&cause.map(ToString::to_string).unwrap_or_default().replace(&url, "its url"));
        Unreached { why, is_refusal: is_refusal(&error) }
    })
}

//! One running MCP server: its tools, a call within its time limit, and its end.

use std::{pin::pin, sync::Arc, time::Duration};

use rmcp::{
    ServiceError,
    model::{CallToolRequestParams, CallToolResult, Tool},
};
use serde_json::{Map, Value};
use tayra_tools::Workspace;
use tokio::{
    runtime::Handle,
    time::{Instant, sleep, sleep_until, timeout},
};

use super::transport::{Process, Service, reach};
use crate::config::McpServer;

const TIMEOUT_SECONDS: f64 = 60.0;
/// Progress starts a call's time limit again, so many times over at most.
const MAX_STRETCH: u32 = 10;
const CLOSE_LIMIT: Duration = Duration::from_secs(1);
/// For the library to tell a server that its call was given up.
const CANCEL_LIMIT: Duration = Duration::from_secs(5);

pub(super) struct Connection {
    service: Arc<Service>,
    pub tools: Vec<Tool>,
    process: Process,
    limit: Duration,
    /// A call over HTTP has had no answer. Hanging up does not cancel it.
    is_owed_a_cancel: bool,
    is_remote: bool,
}

impl Drop for Connection {
    fn drop(&mut self) {
        if let Some(runtime) = Handle::try_current().ok().filter(|_| self.is_owed_a_cancel) {
            let service = Arc::clone(&self.service);
            runtime.spawn(async move {
                sleep(CANCEL_LIMIT).await;
                drop(service);
            });
        }
    }
}

pub(super) enum Failure {
    /// The server is well, and refused the call.
    Refused(String),
    Lost(String),
}

impl Connection {
    pub async fn open(server: &McpServer, workspace: &Workspace) -> Result<Self, String> {
        // Some agents count it in milliseconds.
        let seconds = server
            .timeout
            .filter(|seconds| *seconds > 0.0)
            .map_or(TIMEOUT_SECONDS, |given| if given >= 5000.0 { given / 1000.0 } else { given });
        let limit = Duration::from_secs_f64(seconds.min(86_400.0));
        let opened = async {
            let (service, process) = reach(server, workspace).await?;
            let has_tools = service.peer_info().is_some_and(|info| info.capabilities.tools.is_some());
            let tools = if has_tools {
                service.list_all_tools().await.map_err(|error| process.explain(&error))?
            } else {
                Vec::new()
            };
            let is_remote = server.command.is_none();
            Ok(Self { service: service.into(), tools, process, limit, is_owed_a_cancel: false, is_remote })
        };
        timeout(limit, opened).await.unwrap_or_else(|_| {
            Err(format!("it did not start in {} s; the user can run it by hand to see why", limit.as_secs_f64()))
        })
    }

    pub fn instructions(&self) -> Option<String> {
        self.service.peer_info()?.instructions.clone()
    }

    pub fn has_ended(&self) -> bool {
        self.service.is_transport_closed()
    }

    pub async fn call(&mut self, tool: &str, arguments: Map<String, Value>) -> Result<CallToolResult, Failure> {
        self.is_owed_a_cancel = self.is_remote;
        let request = CallToolRequestParams::new(tool.to_owned()).with_arguments(arguments);
        let (mut call, started) = (pin!(self.service.call_tool(request)), Instant::now());
        let mut allowed = self.limit;
        let answer = loop {
            tokio::select! {
                answer = &mut call => break answer,
                () = self.service.service().progress.notified() => {
                    allowed = (started.elapsed() + self.limit).min(MAX_STRETCH * self.limit);
                }
                () = sleep_until(started + allowed) => {
                    let seconds = allowed.as_millis() as f64 / 1000.0;
                    return Err(Failure::Lost(format!("it did not answer in {seconds} s")));
                }
            }
        };
        self.is_owed_a_cancel = false;
        answer.map_err(|error| match error {
            ServiceError::McpError(refusal) => Failure::Refused(refusal.message.into()),
            error => Failure::Lost(self.process.explain(&error)),
        })
    }

    /// A server may add tools as it is used.
    pub async fn list_again(&mut self) {
        if let Ok(Ok(tools)) = timeout(self.limit.min(Duration::from_secs(5)), self.service.list_all_tools()).await {
            self.tools = tools;
        }
    }

    pub async fn close(mut self) {
        self.process.let_finish(CLOSE_LIMIT).await;
        if let Some(service) = Arc::get_mut(&mut self.service) {
            let _ = service.close_with_timeout(CLOSE_LIMIT).await;
        }
    }
}

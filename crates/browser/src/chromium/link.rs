//! The DevTools protocol: calls and their replies, on a task that also owns the process and ends it when idle.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use futures_util::StreamExt;
use serde_json::{Value, json};
use tayra_protocol::replace_lone_surrogates;
use tempfile::TempDir;
use tokio::{
    io::AsyncWriteExt,
    process::Child,
    sync::{mpsc, oneshot},
    task::JoinHandle,
    time::{Instant, sleep_until, timeout},
};
use tokio_util::codec::{AnyDelimiterCodec, FramedRead};

use super::{launch::LOG, seen::Seen};
use crate::brief;

const IDLE_LIMIT: Duration = Duration::from_secs(300);
const CALL_LIMIT: Duration = Duration::from_secs(30);
const MAX_MESSAGE_BYTES: usize = 128 << 20;

type Call = (Value, oneshot::Sender<Result<Value, String>>);

pub(super) struct Link {
    calls: mpsc::UnboundedSender<Call>,
    seen: Arc<Mutex<Seen>>,
    task: JoinHandle<()>,
}

impl Link {
    pub fn new(child: Child, profile: TempDir) -> Self {
        let ((calls, queue), seen) = (mpsc::unbounded_channel(), Arc::<Mutex<Seen>>::default());
        Self { calls, seen: Arc::clone(&seen), task: tokio::spawn(attend(child, profile, queue, seen)) }
    }

    pub fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// It has not ended, and no page has stopped answering.
    pub fn is_usable(&self) -> bool {
        !self.calls.is_closed() && !self.seen().is_stuck
    }

    /// `session` is a tab's, or empty for the browser itself.
    pub async fn call(&self, session: &str, method: &str, parameters: Value) -> Result<Value, String> {
        let (mut message, (sender, reply)) = (json!({"method": method, "params": parameters}), oneshot::channel());
        if !session.is_empty() {
            message["sessionId"] = session.into();
        }
        let _ = self.calls.send((message, sender));
        match timeout(CALL_LIMIT, reply).await {
            Ok(reply) => reply.unwrap_or_else(|_| Err("The browser has ended; navigate starts it again.".into())),
            Err(_) => {
                self.seen().is_stuck = true;
                Err(format!(
                    "The page did not answer in {} s, so the browser was closed; navigate starts it again.",
                    CALL_LIMIT.as_secs()
                ))
            }
        }
    }

    pub async fn close(self) {
        drop(self.calls);
        let _ = self.task.await;
    }
}

async fn attend(mut child: Child, profile: TempDir, mut queue: mpsc::UnboundedReceiver<Call>, seen: Arc<Mutex<Seen>>) {
    let (Some(mut input), Some(output)) = (child.stdin.take(), child.stdout.take()) else { return };
    let mut messages =
        FramedRead::new(output, AnyDelimiterCodec::new_with_max_length(vec![0], Vec::new(), MAX_MESSAGE_BYTES));
    let (mut waiting, mut last_call) = (HashMap::<u64, oneshot::Sender<_>>::new(), Instant::now());
    let mut id = 0;
    loop {
        let outgoing = tokio::select! {
            biased;
            call = queue.recv() => {
                let Some((message, sender)) = call else { break };
                (_, last_call) = (waiting.insert(id + 1, sender), Instant::now());
                Some(vec![message])
            }
            () = sleep_until(last_call + IDLE_LIMIT) => break,
            message = messages.next() => {
                let Some(Ok(bytes)) = message else { break };
                let mut bytes = Vec::from(bytes);
                replace_lone_surrogates(&mut bytes);
                let mut message: Value = serde_json::from_slice(&bytes).unwrap_or_default();
                if let Some(sender) = message["id"].as_u64().and_then(|id| waiting.remove(&id)) {
                    let error = message["error"]["message"].as_str().map(|error| format!("The browser says: {error}."));
                    let _ = sender.send(error.map_or(Ok(message["result"].take()), Err));
                }
                seen.lock().unwrap_or_else(PoisonError::into_inner).take(&message)
            }
        };
        for mut message in outgoing.into_iter().flatten() {
            id += 1;
            message["id"] = id.into();
            let _ = input.write_all(format!("{message}\0").as_bytes()).await;
        }
    }
    queue.close();
    // It ends by itself when its pipe closes.
    drop((input, messages));
    let group = child.id();
    let _ = timeout(Duration::from_secs(2), child.wait()).await;
    #[cfg(unix)]
    let _ = group
        .and_then(|id| rustix::process::Pid::from_raw(id as i32))
        .map(|group| rustix::process::kill_process_group(group, rustix::process::Signal::KILL));
    let log = std::fs::read_to_string(profile.path().join(LOG)).unwrap_or_default();
    let said = brief(
        log.lines()
            .rfind(|line| line.contains("FATAL") || line.contains("sandbox"))
            .or(log.lines().next_back())
            .unwrap_or(""),
        300,
    );
    waiting.into_values().for_each(|sender| drop(sender.send(Err(format!("The browser has ended. {said}")))));
}

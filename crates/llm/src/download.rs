//! Fetching a large file: resumed where it stopped, and given its name only once its checksum is right.

use std::{
    fs::{self, File},
    io::{Read, Seek, Write},
    path::Path,
    time::Duration,
};

use reqwest::{Response, StatusCode};
use ring::digest::{Context, SHA256};
use tayra_protocol::root_cause;

use crate::http::client_builder;

const SILENCE_LIMIT: Duration = Duration::from_secs(60);
/// Tries in a row that bring nothing.
const MAX_IDLE_TRIES: u32 = 3;

#[derive(Debug, Clone)]
pub struct Remote {
    pub url: String,
    pub bytes: u64,
    /// In hex.
    pub sha256: String,
}

pub struct Downloader {
    client: reqwest::Client,
    /// Goes only to the host that is asked, and not to one that it redirects to.
    token: Option<String>,
}

impl Downloader {
    pub fn new(token: Option<String>) -> Result<Self, String> {
        let client = client_builder().read_timeout(SILENCE_LIMIT).connect_timeout(Duration::from_secs(20)).build();
        Ok(Self { client: client.map_err(|error| root_cause(&error))?, token })
    }

    /// Any status but success is an error, in words.
    pub async fn get(&self, url: &str, from: u64) -> Result<Response, String> {
        let mut request = self.client.get(url).header("accept-encoding", "identity");
        if let Some(token) = &self.token {
            request = request.bearer_auth(token);
        }
        if from > 0 {
            request = request.header("range", format!("bytes={from}-"));
        }
        let response = request.send().await.map_err(|error| root_cause(&error))?;
        let said = response
            .headers()
            .get("x-error-message")
            .and_then(|message| message.to_str().ok())
            .map(|message| format!(" ({message})"));
        match response.status() {
            status if status.is_success() => Ok(response),
            StatusCode::TOO_MANY_REQUESTS => Err("too many requests were made; try again in five minutes".into()),
            status => Err(format!("the server answered {status}{}", said.unwrap_or_default())),
        }
    }

    /// `on_progress` gets the number of bytes that are there. Dropping the future keeps them for next time.
    pub async fn download(&self, remote: &Remote, path: &Path, mut on_progress: impl FnMut(u64)) -> Result<(), String> {
        // Named for its content, so that a part of an older version is never continued.
        let part =
            path.with_added_extension(format!("{}.part", &remote.sha256[..remote.sha256.floor_char_boundary(12)]));
        let on_disk = |error: std::io::Error| format!("cannot write {}: {error}", part.display());
        fs::create_dir_all(path.parent().unwrap_or(path)).map_err(on_disk)?;
        let mut file = File::options().read(true).append(true).create(true).open(&part).map_err(on_disk)?;
        if matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            return Err("another tayra is downloading it".into());
        }
        let (mut hash, mut have, mut buffer) = (Context::new(&SHA256), 0, vec![0; 1 << 20]);
        while let read @ 1.. = file.read(&mut buffer).map_err(on_disk)? {
            hash.update(&buffer[..read]);
            have += read as u64;
            on_progress(have);
            tokio::task::yield_now().await;
        }
        let (mut idle_tries, mut most) = (0, have);
        while have < remote.bytes {
            let cause = match self.get(&remote.url, have).await {
                Ok(mut response) => {
                    if response.status() != StatusCode::PARTIAL_CONTENT {
                        file.set_len(0).and_then(|()| file.rewind()).map_err(on_disk)?;
                        (hash, have) = (Context::new(&SHA256), 0);
                    }
                    while have <= remote.bytes
                        && let Ok(Some(chunk)) = response.chunk().await
                    {
                        file.write_all(&chunk).map_err(on_disk)?;
                        hash.update(&chunk);
                        have += chunk.len() as u64;
                        on_progress(have);
                    }
                    "the connection kept breaking".into()
                }
                Err(cause) => cause,
            };
            (idle_tries, most) = (if have > most { 0 } else { idle_tries + 1 }, most.max(have));
            if idle_tries == MAX_IDLE_TRIES {
                return Err(format!("{cause}; what has arrived is kept for the next try"));
            }
            tokio::time::sleep(Duration::from_secs(idle_tries.into())).await;
        }
        let found: String = hash.finish().as_ref().iter().map(|byte| format!("{byte:02x}")).collect();
        if !found.eq_ignore_ascii_case(&remote.sha256) {
            fs::remove_file(&part).map_err(on_disk)?;
            return Err("its checksum is wrong, so it was deleted; try again".into());
        }
        file.sync_all().and_then(|()| fs::rename(&part, path)).map_err(on_disk)
    }
}

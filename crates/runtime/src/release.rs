//! Programs that are published as releases on GitHub.

use std::{fs, path::Path, process::Stdio, time::Duration};

use reqwest::Response;
use serde::{Deserialize, de::DeserializeOwned};
use tayra_llm::{Downloader, Remote};
use tokio::process::Command;

use crate::{config::variable, local::Step};

const TIME_LIMIT: Duration = Duration::from_secs(60);

#[derive(Deserialize)]
pub(crate) struct Release {
    #[serde(default)]
    pub tag_name: String,
    pub assets: Vec<Asset>,
}

#[derive(Deserialize)]
pub(crate) struct Asset {
    pub name: String,
    size: u64,
    digest: Option<String>,
    browser_download_url: String,
}

/// `path` starts with the repository.
pub(crate) async fn ask_github<T: DeserializeOwned>(path: &str) -> Result<T, String> {
    let root = variable("GITHUB_API_URL").unwrap_or_else(|| "https://api.github.com".into());
    let cause = |error: reqwest::Error| {
        let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source());
        causes.last().map(ToString::to_string).unwrap_or_default()
    };
    let client = tayra_llm::client_builder().timeout(TIME_LIMIT).build().map_err(cause)?;
    let answer = client.get(format!("{root}/repos/{path}")).send().await.map_err(cause)?;
    match (answer.status(), minutes_to_wait(&answer)) {
        (status, _) if status.is_success() => {
            answer.json().await.map_err(|_| "GitHub's answer does not describe releases".into())
        }
        (_, Some(minutes)) => {
            Err(format!("GitHub has had too many requests from this address; try again in {minutes} min"))
        }
        (status, None) => Err(format!("the server answered {status}")),
    }
}

/// GitHub answers 403 or 429 once an address has made 60 requests in an hour, or too many at once.
fn minutes_to_wait(answer: &Response) -> Option<u64> {
    let number = |name: &str| answer.headers().get(name)?.to_str().ok()?.parse::<u64>().ok();
    let reset = number("x-ratelimit-reset").filter(|_| number("x-ratelimit-remaining") == Some(0));
    let until_reset = reset.map(|at| at.saturating_sub(jiff::Timestamp::now().as_second().unsigned_abs()));
    number("retry-after").or(until_reset).map(|seconds| seconds.div_ceil(60).max(1))
}

impl Asset {
    /// Downloads it to `archive`, checks it, and unpacks it as `folder`.
    pub async fn unpack(self, archive: &Path, folder: &Path, report: &mut dyn FnMut(Step)) -> Result<(), String> {
        let sha256 = self.digest.as_deref().and_then(|digest| digest.strip_prefix("sha256:"));
        let sha256 = sha256.filter(|hex| hex.bytes().all(|byte| byte.is_ascii_hexdigit()));
        let remote = Remote {
            sha256: sha256.ok_or("the release has no checksum")?.into(),
            url: self.browser_download_url,
            bytes: self.size,
        };
        let progress = |done| report(Step::Downloading { name: self.name.clone(), done, total: remote.bytes });
        Downloader::new(None)?.download(&remote, archive, progress).await?;

        let staged = folder.with_added_extension("new");
        let _ = [&staged, folder].map(fs::remove_dir_all);
        fs::create_dir_all(&staged).map_err(|error| error.to_string())?;
        output_of(Command::new("tar").arg("-xf").arg(archive).arg("-C").arg(&staged)).await?;
        fs::rename(staged, folder).and_then(|()| fs::remove_file(archive)).map_err(|error| error.to_string())
    }
}

/// The error is the command's last line.
pub(crate) async fn output_of(command: &mut Command) -> Result<String, String> {
    let output = command.stdin(Stdio::null()).kill_on_drop(true).output().await.map_err(|error| error.to_string())?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).trim().into());
    }
    let said = String::from_utf8_lossy(if output.stderr.is_empty() { &output.stdout } else { &output.stderr });
    Err(said.trim().lines().last().unwrap_or("it failed").into())
}

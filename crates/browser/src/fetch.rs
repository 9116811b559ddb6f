//! `webfetch`: one bounded download, and the part of its text that was asked for.

use std::time::Duration;

use reqwest::{Response, header};
use tayra_protocol::root_cause;
use tokio::time::{Instant, timeout_at};
use url::Url;

use crate::{
    Web, brief,
    extract::{self, Source},
    pages::Page,
};

const TIME_LIMIT: Duration = Duration::from_secs(30);
/// How long a reply that is still coming is read for, unless it says how long it is.
const STREAM_LIMIT: Duration = Duration::from_secs(10);
const MAX_TEXT_BYTES: usize = 10 << 20;
const MAX_PDF_BYTES: usize = 32 << 20;
const ACCEPTED: &str = "text/markdown, text/html;q=0.9, */*;q=0.8";

/// A model often leaves the scheme out.
pub(crate) fn web_address(given: &str) -> Result<Url, String> {
    let given = given.trim_matches(['<', '>', '"', '\'', '`']);
    let host = given.split('/').next().unwrap_or("");
    let has_port = host.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok());
    let scheme = if has_port || host.parse::<std::net::IpAddr>().is_ok() {
        "http://"
    } else if host.contains('.') && !host.contains(':') {
        "https://"
    } else {
        ""
    };
    let url = Url::parse(&format!("{scheme}{given}")).ok().filter(|url| ["http", "https"].contains(&url.scheme()));
    url.ok_or_else(|| format!("\"{}\" is not an http or https URL.", brief(given, 100)))
}

/// Also says whether there was more. `may_go_on` sees what has come so far.
pub(crate) async fn body_of(
    mut response: Response,
    deadline: Instant,
    may_go_on: impl Fn(&[u8]) -> bool,
) -> Result<(Vec<u8>, bool), String> {
    let mut bytes = Vec::new();
    while may_go_on(&bytes) {
        match timeout_at(deadline, response.chunk()).await {
            Ok(Ok(Some(chunk))) => bytes.extend(chunk),
            Ok(Ok(None)) => return Ok((bytes, false)),
            Ok(Err(error)) if bytes.is_empty() => return Err(root_cause(&error)),
            Err(_) if bytes.is_empty() => return Err("it sent nothing in time".into()),
            _ => break,
        }
    }
    Ok((bytes, true))
}

impl Web {
    pub(crate) async fn read_page(
        &mut self,
        given: &str,
        number: usize,
        wanted: &str,
        room: usize,
    ) -> Result<String, String> {
        let url = self.pages.linked_as(given).map_or_else(|| web_address(given), Ok)?;
        // The first page is always fresh, since a dev server's changes.
        if number < 2 || self.pages.of(&url).next().is_none() {
            self.fetch(&url).await?;
        }
        self.pages.show(&url, number, wanted, room)
    }

    pub(crate) async fn fetch(&mut self, url: &Url) -> Result<(), String> {
        let (deadline, failed) =
            (Instant::now() + TIME_LIMIT, |why: String| format!("Cannot read {}: {why}.", brief(url.as_str(), 200)));
        self.reach.take_refusals();
        let request = self.proxy().await?.client.get(url.clone()).header(header::ACCEPT, ACCEPTED).send();
        let response = match timeout_at(deadline, request).await {
            Ok(Ok(response)) => response,
            Ok(Err(error)) => {
                return Err(failed(self.reach.take_refusals().pop().unwrap_or_else(|| root_cause(&error))));
            }
            Err(_) => return Err(failed(format!("it did not answer in {} s", TIME_LIMIT.as_secs()))),
        };
        let (status, landed) = (response.status(), response.url().clone());
        let kind = response
            .headers()
            .get(header::CONTENT_TYPE)
            .and_then(|kind| kind.to_str().ok())
            .unwrap_or("")
            .to_lowercase();
        let deadline =
            if response.content_length().is_some() { deadline } else { deadline.min(Instant::now() + STREAM_LIMIT) };
        let may_go_on = |bytes: &[u8]| {
            if extract::is_pdf(bytes) {
                bytes.len() <= MAX_PDF_BYTES
            } else {
                bytes.len() <= MAX_TEXT_BYTES && !extract::is_binary(&kind, bytes)
            }
        };
        let (bytes, is_cut) = body_of(response, deadline, may_go_on).await.map_err(failed)?;
        let text = match () {
            () if extract::is_pdf(&bytes) && is_cut => {
                Err(format!("the PDF is over {} MiB, or did not come whole", MAX_PDF_BYTES >> 20))
            }
            () if !extract::is_pdf(&bytes) && extract::is_binary(&kind, &bytes) => {
                Err(format!("it is not text ({})", brief(&kind, 60)))
            }
            () => extract::text_of(&Source { url: landed.to_string(), kind }, &bytes).await,
        };
        if !status.is_success() {
            return Err(failed(
                format!("HTTP {status}. {}", brief(&text.unwrap_or_default(), 200)).trim_end_matches([' ', '.']).into(),
            ));
        }
        self.pages.keep(Page::new(url.clone(), landed, text.map_err(failed)?, is_cut));
        Ok(())
    }
}

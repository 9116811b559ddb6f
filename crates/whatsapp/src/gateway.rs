//! The routes of Evolution API v2 that tayra uses.

use std::time::Duration;

use reqwest::{Method, redirect::Policy};
use serde_json::{Value, json};
use tayra_runtime::{Error, client_builder};
use url::Url;

const TIME_LIMIT: Duration = Duration::from_secs(20);
const MEDIA_TIME_LIMIT: Duration = Duration::from_secs(90);
/// Enough for the largest file, in base64.
const MAX_REPLY_BYTES: usize = 24 << 20;
const PAGE: usize = 100;
const MAX_PAGES: usize = 20;

#[derive(Clone)]
pub(crate) struct Gateway {
    client: reqwest::Client,
    url: Url,
    key: String,
    pub instance: String,
}

#[derive(Debug)]
pub(crate) enum Fault {
    /// Nothing was sent.
    Unreachable(String),
    Refused(u16, String),
    /// It may have been done.
    Unclear(String),
    TooLarge,
}

impl std::fmt::Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Unreachable(address) => write!(f, "the gateway at {address} cannot be reached"),
            Self::Refused(401, _) => write!(f, "the gateway refuses the key"),
            Self::Refused(404, words) if words.trim().is_empty() => {
                write!(f, "the gateway answered 404 and gave no reason, so whatsapp_url may not be an Evolution API")
            }
            Self::Refused(status, words) if words.trim().is_empty() => {
                write!(f, "the gateway answered {status} and gave no reason")
            }
            Self::Refused(status, words) => write!(f, "the gateway answered {status}: {}", words.trim_end_matches('.')),
            Self::Unclear(cause) => write!(f, "the gateway gave no clear answer ({cause})"),
            Self::TooLarge => write!(f, "it is too large"),
        }
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Failed(format!("WhatsApp: {fault}."))
    }
}

/// What the gateway calls `number`.
pub(crate) fn recipient(chat: &str) -> &str {
    chat.strip_suffix("@s.whatsapp.net").unwrap_or(chat)
}

impl Gateway {
    pub fn new(address: &str, key: String, instance: String) -> Result<Self, Error> {
        let url =
            Url::parse(address).map_err(|error| Error::Usage(format!("whatsapp_url is not an address: {error}.")))?;
        // A redirect or a proxy could carry the key elsewhere.
        let builder = client_builder().redirect(Policy::none()).connect_timeout(Duration::from_secs(5));
        let builder = if url.scheme() == "http" { builder.no_proxy().tls_certs_only([]) } else { builder };
        Ok(Self {
            client: builder.build().map_err(|error| Error::Failed(format!("Cannot set up HTTP: {error}.")))?,
            url,
            key,
            instance,
        })
    }

    async fn send(
        &self,
        method: Method,
        segments: &[&str],
        query: &[(&str, &str)],
        body: Option<&Value>,
    ) -> Result<Value, Fault> {
        let mut url = self.url.clone();
        url.path_segments_mut().iter_mut().for_each(|path| _ = path.pop_if_empty().extend(segments));
        let limit = if segments.iter().any(|part| part.contains("Media") || part.contains("Audio")) {
            MEDIA_TIME_LIMIT
        } else {
            TIME_LIMIT
        };
        let request = self.client.request(method, url).query(query).header("apikey", &self.key).timeout(limit);
        let lost = |error: reqwest::Error| match error.is_connect() {
            true => Fault::Unreachable(self.url.to_string()),
            false => Fault::Unclear(if error.is_timeout() { "it timed out" } else { "the connection broke" }.into()),
        };
        let (mut response, mut bytes) = (
            body.into_iter().fold(request, |request, body| request.json(body)).send().await.map_err(lost)?,
            Vec::new(),
        );
        while let Some(chunk) = response.chunk().await.map_err(lost)? {
            bytes.extend_from_slice(&chunk);
            if bytes.len() > MAX_REPLY_BYTES {
                return Err(Fault::TooLarge);
            }
        }
        let reply: Value = serde_json::from_slice(&bytes).unwrap_or_default();
        if response.status().is_success() && reply["error"] != true {
            return Ok(reply);
        }
        let said = [&reply["response"]["message"], &reply["message"]]
            .into_iter()
            .find(|said| !said.is_null())
            .map(Value::to_string)
            .unwrap_or_default();
        Err(Fault::Refused(
            response.status().as_u16(),
            said.replace(&self.key, "[key]").replace(['[', ']', '"', '\\'], "").chars().take(200).collect(),
        ))
    }

    /// `route` is two segments, and the instance follows them.
    pub async fn call(
        &self,
        method: Method,
        route: &str,
        query: &[(&str, &str)],
        body: Option<&Value>,
    ) -> Result<Value, Fault> {
        self.send(method, &route.split('/').chain([self.instance.as_str()]).collect::<Vec<_>>(), query, body).await
    }

    pub async fn post(&self, route: &str, body: Value) -> Result<Value, Fault> {
        self.call(Method::POST, route, &[], Some(&body)).await
    }

    pub async fn get(&self, route: &str, query: &[(&str, &str)]) -> Result<Value, Fault> {
        self.call(Method::GET, route, query, None).await
    }

    pub async fn create_instance(&self) -> Result<Value, Fault> {
        let body = json!({"instanceName": self.instance, "integration": "WHATSAPP-BAILEYS", "qrcode": false, "syncFullHistory": false});
        self.send(Method::POST, &["instance", "create"], &[], Some(&body)).await
    }

    /// `open`, `connecting` or `close`.
    pub async fn state(&self) -> Result<String, Fault> {
        let reply = self.get("instance/connectionState", &[]).await?;
        reply["instance"]
            .is_object()
            .then(|| reply["instance"]["state"].as_str().unwrap_or("close").into())
            .ok_or(Fault::Unclear("it is not an Evolution API".into()))
    }

    /// The paired number's address.
    pub async fn owner(&self) -> Option<String> {
        let instances = self
            .send(Method::GET, &["instance", "fetchInstances"], &[("instanceName", &self.instance)], None)
            .await
            .ok()?;
        instances[0]["ownerJid"].as_str().map(Into::into)
    }

    /// The stored messages since that Unix time, oldest first: all, or those that were sent to one chat.
    pub async fn messages(&self, since: i64, sent_to: Option<&str>) -> Result<Vec<Value>, Fault> {
        let time = |seconds: i64| jiff::Timestamp::from_second(seconds).unwrap_or_default().to_string();
        let mut wanted =
            json!({"messageTimestamp": {"gte": time(since), "lte": time(tayra_runtime::db::now() / 1000 + 86_400)}});
        sent_to
            .into_iter()
            .for_each(|chat| wanted["key"] = json!({"remoteJid": chat, "remoteJidAlt": chat, "fromMe": true}));
        let mut found = Vec::new();
        for page in 1..=MAX_PAGES {
            // `offset` is the size of a page.
            let mut reply =
                self.post("chat/findMessages", json!({"where": wanted, "page": page, "offset": PAGE})).await?;
            let Some(Value::Array(records)) = reply.pointer_mut("/messages/records").map(Value::take) else {
                return Err(Fault::Unclear("it listed no messages".into()));
            };
            found.extend(records);
            if reply["messages"]["pages"].as_u64().is_none_or(|pages| pages <= page as u64) {
                break;
            }
        }
        found.reverse();
        Ok(found)
    }
}

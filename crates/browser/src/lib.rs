//! The web tools. Whatever `webfetch` or a page in Chromium asks for goes through one proxy, which keeps the host rule.

mod chromium;
mod evidence;
mod extract;
mod fetch;
mod pages;
mod proxy;
mod reach;
mod search;

use std::{path::PathBuf, sync::Arc};

use tayra_protocol::{CallContext, Evidence, Record, ToolCall, ToolOutput};

use self::{chromium::Browser, pages::Pages, proxy::Proxy, reach::Reach};
pub use self::{
    extract::{EXTRACT, extract_standard_input, text_of_pdf},
    reach::{OwnServers, Stream},
    search::Search,
};

pub struct Settings {
    /// Private hosts that may be reached, each with or without a port.
    pub hosts: Vec<String>,
    pub own_servers: OwnServers,
    pub client_builder: fn() -> reqwest::ClientBuilder,
    pub search: Search,
    pub chromium: Option<String>,
    /// For the browser's profile. It goes with the session.
    pub scratch: PathBuf,
    pub screenshots: PathBuf,
}

pub struct Web {
    settings: Settings,
    reach: Arc<Reach>,
    /// Started when first needed, as the browser is.
    proxy: Option<Proxy>,
    browser: Option<Browser>,
    pages: Pages,
    evidence: Vec<Evidence>,
}

impl Web {
    pub fn new(settings: Settings) -> Self {
        let reach = Arc::new(Reach::new(&settings.hosts, Arc::clone(&settings.own_servers)));
        Self { settings, reach, proxy: None, browser: None, pages: Pages::default(), evidence: Vec::new() }
    }

    pub fn has_tool(name: &str) -> bool {
        ["webfetch", "websearch", "evidence", "browser"].contains(&name)
    }

    /// Call before each `run`. Only the user's own words name a host.
    pub fn recall(&mut self, records: &[Record], users_words: &str) {
        self.reach.name_those_in(users_words);
        self.evidence = Evidence::all_in(records);
    }

    pub async fn run(&mut self, call: &ToolCall, context: &CallContext, takes_images: bool) -> ToolOutput {
        let (text, room) = (|name: &str| call.text_argument(name).unwrap_or("").trim(), context.output_bytes);
        let done = match call.name.as_str() {
            "webfetch" => {
                let page = call.arguments.get("page").and_then(|page| page.as_u64()).unwrap_or(1);
                self.read_page(text("url"), page as usize, text("find"), room).await.map(ToolOutput::text)
            }
            "websearch" => {
                self.settings.search.run(self.settings.client_builder, text("query"), room).await.map(ToolOutput::text)
            }
            "evidence" => self.use_evidence(&text("action").to_lowercase(), text("source"), text("quote"), room).await,
            _ => {
                self.browse(
                    &text("action").to_lowercase(),
                    text("target"),
                    call.text_argument("text"),
                    room,
                    takes_images,
                )
                .await
            }
        };
        done.unwrap_or_else(ToolOutput::error)
    }

    async fn proxy(&mut self) -> Result<&Proxy, String> {
        let proxy = match self.proxy.take() {
            Some(running) => running,
            None => Proxy::start(&self.reach, self.settings.client_builder).await?,
        };
        Ok(self.proxy.insert(proxy))
    }

    pub async fn close(&mut self) {
        if let Some(browser) = self.browser.take() {
            browser.close().await;
        }
        if let Some(proxy) = self.proxy.take() {
            proxy.close().await;
        }
    }
}

/// At most `bytes` of it, on one line.
fn brief(text: &str, bytes: usize) -> String {
    let line = text[..text.floor_char_boundary(4 * bytes)].split_whitespace().collect::<Vec<_>>().join(" ");
    if line.len() <= bytes { line } else { format!("{}…", &line[..line.floor_char_boundary(bytes)]) }
}

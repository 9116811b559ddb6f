//! The built-in providers. Adding one is adding a row.

use crate::{Api, Endpoint, Quirks, Server, ThinkingStyle};

pub struct Preset {
    pub name: &'static str,
    /// Other names for it, pi's among them.
    pub aliases: &'static [&'static str],
    pub server: Server,
    /// Read after `NAME_API_KEY`.
    pub key_variables: &'static [&'static str],
    /// Read after `NAME_BASE_URL`.
    pub url_variables: &'static [&'static str],
    /// Where it is looked for on this machine when the user names no server, in order of preference.
    pub usual_ports: &'static [u16],
    api: Api,
    base_url: &'static str,
    quirks: Quirks,
}

const fn local(name: &'static str, server: Server, base_url: &'static str) -> Preset {
    let quirks = Quirks { thinking: ThinkingStyle::Template, ..Quirks::PLAIN };
    Preset { server, quirks, ..hosted(name, base_url) }
}

const fn hosted(name: &'static str, base_url: &'static str) -> Preset {
    let (server, api, quirks) = (Server::Hosted, Api::Chat, Quirks::PLAIN);
    Preset {
        name,
        aliases: &[],
        server,
        key_variables: &[],
        url_variables: &[],
        usual_ports: &[],
        api,
        base_url,
        quirks,
    }
}

const OPENAI: Quirks = Quirks { completion_tokens: true, replay_reasoning: false, ..Quirks::PLAIN };
const NO_REPLAY: Quirks = Quirks { replay_reasoning: false, ..Quirks::PLAIN };
const SWITCH: Quirks = Quirks { thinking: ThinkingStyle::Switch, ..Quirks::PLAIN };

#[rustfmt::skip]
static PRESETS: &[Preset] = &[
    // 8888 is where little-coder runs llama-server, and 9931 is `llama serve`.
    Preset { aliases: &["llama.cpp", "llama-cpp"], key_variables: &["LLAMA_API_KEY"], url_variables: &["LLAMA_BASE_URL"],
        usual_ports: &[8080, 8888, 9931], ..local("llamacpp", Server::LlamaCpp, "http://127.0.0.1:8080/v1") },
    Preset { api: Api::Ollama, url_variables: &["OLLAMA_HOST"], usual_ports: &[11434],
        ..local("ollama", Server::Ollama, "http://127.0.0.1:11434/v1") },
    Preset { aliases: &["lm-studio"], key_variables: &["LM_API_TOKEN"], quirks: Quirks::PLAIN,
        usual_ports: &[1234], ..local("lmstudio", Server::LmStudio, "http://127.0.0.1:1234/v1") },
    Preset { usual_ports: &[8000], ..local("vllm", Server::Vllm, "http://127.0.0.1:8000/v1") },
    local("mlx", Server::Mlx, "http://127.0.0.1:8080/v1"),
    Preset { quirks: OPENAI, ..hosted("openai", "https://api.openai.com/v1") },
    Preset { api: Api::Anthropic, ..hosted("anthropic", "https://api.anthropic.com/v1") },
    Preset { quirks: Quirks { thinking: ThinkingStyle::OpenRouter, ..NO_REPLAY }, ..hosted("openrouter", "https://openrouter.ai/api/v1") },
    Preset { aliases: &["google"], key_variables: &["GOOGLE_API_KEY"], quirks: NO_REPLAY,
        ..hosted("gemini", "https://generativelanguage.googleapis.com/v1beta/openai") },
    Preset { aliases: &["dashscope"], key_variables: &["DASHSCOPE_API_KEY"], quirks: Quirks { thinking: ThinkingStyle::Qwen, ..Quirks::PLAIN },
        ..hosted("qwen", "https://dashscope-intl.aliyuncs.com/compatible-mode/v1") },
    Preset { quirks: SWITCH, ..hosted("deepseek", "https://api.deepseek.com") },
    Preset { api: Api::Anthropic, ..hosted("minimax", "https://api.minimax.io/anthropic/v1") },
    Preset { aliases: &["mimo"], key_variables: &["MIMO_API_KEY"], quirks: Quirks { completion_tokens: true, ..SWITCH },
        ..hosted("xiaomi", "https://api.xiaomimimo.com/v1") },
    Preset { aliases: &["z.ai"], quirks: SWITCH, ..hosted("zai", "https://api.z.ai/api/coding/paas/v4") },
    Preset { key_variables: &["ZHIPUAI_API_KEY"], quirks: SWITCH, ..hosted("zhipu", "https://open.bigmodel.cn/api/paas/v4") },
    Preset { aliases: &["moonshotai"], quirks: Quirks { temperature: false, ..SWITCH }, ..hosted("moonshot", "https://api.moonshot.ai/v1") },
    Preset { quirks: OPENAI, ..hosted("groq", "https://api.groq.com/openai/v1") },
    Preset { key_variables: &["OPENCODE_API_KEY"], ..hosted("opencode-go", "https://opencode.ai/inference/go/openai/v1") },
    Preset { aliases: &["cli-proxy"], key_variables: &["CLI_PROXY_API_KEY"], url_variables: &["CLI_PROXY_BASE_URL"], server: Server::Gateway,
        quirks: NO_REPLAY, ..hosted("cliproxy", "http://127.0.0.1:8317/v1") },
];

pub fn presets() -> &'static [Preset] {
    PRESETS
}

pub fn preset(name: &str) -> Option<&'static Preset> {
    PRESETS
        .iter()
        .find(|preset| preset.aliases.iter().chain([&preset.name]).any(|known| known.eq_ignore_ascii_case(name)))
}

impl Preset {
    /// Some providers serve different models over different wire formats.
    pub fn endpoint(&self, model: &str) -> Endpoint {
        let starts_with_any =
            |prefixes: &[&str]| prefixes.iter().any(|prefix| model.to_lowercase().starts_with(prefix));
        let (api, base_url) = match self.name {
            // These refuse tools together with reasoning on chat completions.
            "openai" if starts_with_any(&["gpt-5", "gpt-6", "gpt-7", "o1", "o3", "o4", "codex"]) => {
                (Api::Responses, self.base_url)
            }
            "opencode-go" if starts_with_any(&["gpt", "grok", "muse", "subq"]) => (Api::Responses, self.base_url),
            "opencode-go" if starts_with_any(&["claude", "qwen", "minimax"]) && !starts_with_any(&["minimax-m3.1"]) => {
                (Api::Anthropic, "https://opencode.ai/inference/go/anthropic/v1")
            }
            _ => (self.api, self.base_url),
        };
        // DeepSeek's rules for thinking hold behind this gateway too.
        let quirks = if self.name == "opencode-go" && starts_with_any(&["deepseek"]) { SWITCH } else { self.quirks };
        Endpoint { server: self.server, api, base_url: base_url.into(), quirks, ..Endpoint::named(self.name) }
    }
}

impl Endpoint {
    /// An OpenAI-compatible provider that has no address yet.
    pub fn named(provider: &str) -> Self {
        Self {
            provider: provider.into(),
            server: Server::Unknown,
            api: Api::Chat,
            base_url: String::new(),
            key: None,
            key_variable: Self::variable(provider, "API_KEY"),
            headers: Vec::new(),
            quirks: Quirks::PLAIN,
        }
    }

    /// `("opencode-go", "API_KEY")` gives `OPENCODE_GO_API_KEY`.
    pub fn variable(provider: &str, suffix: &str) -> String {
        let lead = if provider.starts_with(|c: char| c.is_ascii_digit()) { "_" } else { "" };
        format!("{lead}{}_{suffix}", provider.to_uppercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_"))
    }
}

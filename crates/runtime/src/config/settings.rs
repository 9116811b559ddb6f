//! The one table of settings. Flags, `TAYRA_*` variables, config keys and help all come from it.

use std::{collections::BTreeMap, ops::RangeInclusive, str::FromStr};

use tayra_protocol::{Mechanisms, PermissionMode, ThinkingLevel, ToolProtocol};
use tayra_sandbox::Backend;
use tayra_tools::Rule;

const CHECK_TIMEOUT_SECONDS: u64 = 600;

pub struct Setting {
    /// The config key. The flag and the variable are spelled from it.
    pub name: &'static str,
    pub value_name: &'static str,
    pub help: &'static str,
    pub(crate) scope: Scope,
}

/// Where a setting may be given, besides flags and variables.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Scope {
    Nowhere,
    /// The user's file, or a trusted project's.
    Trusted,
    /// The same, and a model's profile in such a file.
    TrustedProfile,
    AnyFile,
    /// Any file, and a model's profile.
    Profile,
}

impl Settings {
    pub(crate) fn check_seconds(&self) -> u64 {
        self.check_timeout.unwrap_or(CHECK_TIMEOUT_SECONDS)
    }
}

impl Setting {
    pub fn flag(&self) -> String {
        self.name.replace('_', "-")
    }

    pub fn can_be_saved(&self) -> bool {
        self.scope != Scope::Nowhere
    }

    /// A project's file may set it only once the user trusts the project.
    pub fn needs_trust(&self) -> bool {
        self.scope < Scope::AnyFile
    }

    /// It may be repeated, and its items are kept apart by NULs, which no argument can hold.
    pub fn is_list(&self) -> bool {
        self.value_name.ends_with("...")
    }

    /// What keeps a list's items apart in a variable.
    pub(crate) fn separator(&self) -> char {
        if !self.value_name.starts_with("PATH") {
            ','
        } else if cfg!(windows) {
            ';'
        } else {
            ':'
        }
    }

    pub fn variable(&self) -> String {
        format!("TAYRA_{}", self.name.to_uppercase())
    }
}

trait Layered: Sized {
    fn over(upper: Option<Self>, lower: Option<Self>) -> Option<Self> {
        upper.or(lower)
    }
}

macro_rules! replaced {
    ($($type:ty),*) => { $(impl Layered for $type {})* };
}
replaced!(
    String,
    bool,
    u32,
    u64,
    f64,
    Option<bool>,
    Option<ToolProtocol>,
    Option<Backend>,
    ThinkingLevel,
    Mechanisms,
    PermissionMode
);

/// Lists add up, so that a project's rules cannot push out the user's.
impl<T> Layered for Vec<T> {
    fn over(upper: Option<Self>, lower: Option<Self>) -> Option<Self> {
        Some(lower.into_iter().chain(upper).flatten().collect())
    }
}

fn written_over(upper: BTreeMap<String, String>, mut all: BTreeMap<String, String>) -> BTreeMap<String, String> {
    for (name, value) in upper {
        let adds_up = Settings::ALL.iter().any(|setting| setting.name == name && setting.is_list());
        let lower = all.remove(&name).filter(|_| adds_up);
        all.insert(name, lower.into_iter().chain([value]).collect::<Vec<_>>().join(", "));
    }
    all
}

macro_rules! settings {
    ($($name:ident: $type:ty = $parse:expr, $scope:ident, $value_name:literal, $help:literal;)*) => {
        /// One layer of settings. None means "not said here".
        #[derive(Clone, Default)]
        pub struct Settings {
            $(pub $name: Option<$type>,)*
            /// Each value as it was written, to show to the user. A key is left out.
            pub written: BTreeMap<String, String>,
        }

        impl Settings {
            pub const ALL: &[Setting] =
                &[$(Setting { name: stringify!($name), value_name: $value_name, help: $help, scope: Scope::$scope },)*];

            /// The error says what was expected.
            pub fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
                match name {
                    $(stringify!($name) => self.$name = Some($parse(value)?),)*
                    _ => return Err(format!("there is no setting named {name}")),
                }
                if name != "whatsapp_key" {
                    self.written.insert(name.into(), value.replace('\0', ", "));
                }
                Ok(())
            }

            pub(crate) fn unset(&mut self, name: &str) {
                match name {
                    $(stringify!($name) => self.$name = None,)*
                    _ => {}
                }
                self.written.remove(name);
            }

            /// What this layer says, else what `lower` says.
            pub(crate) fn over(self, lower: Self) -> Self {
                // A model named with its provider is not meant for a provider chosen further down.
                let names_provider = self.model.as_ref().is_some_and(|model| model.contains('/'));
                let lower = Self { provider: lower.provider.filter(|_| !names_provider), ..lower };
                // Each layer switches the mechanisms that it names, and leaves the others as they were.
                let [on, off, was_on, was_off] = [self.with, self.without, lower.with, lower.without].map(Option::unwrap_or_default);
                let merged = Self { $($name: Layered::over(self.$name, lower.$name),)* written: written_over(self.written, lower.written) };
                Self { with: Some(was_on.without(off).with(on)), without: Some(was_off.without(on).with(off)), ..merged }
            }
        }
    };
}

settings! {
    model: String = word, AnyFile, "MODEL", "provider/id[:thinking]; default: the server found on this machine";
    provider: String = word, AnyFile, "NAME", "The provider, when the model does not name it";
    base_url: String = word, Nowhere, "URL", "The provider's address, or that of any OpenAI-compatible server";
    api_key: String = word, Nowhere, "KEY", "The provider's key";
    thinking: ThinkingLevel = level, Profile, "LEVEL", "off, minimal, low, medium (default), high, xhigh or max";
    tools: String = text, Trusted, "LIST", "a,b to choose the tools, or +a,-b to change the default ones";
    system_prompt: String = text, Trusted, "TEXT|FILE", "Replace the system prompt";
    append_system_prompt: String = text, Trusted, "TEXT|FILE", "Add to the system prompt; may be repeated";
    skill: Vec<String> = list, Trusted, "PATH...", "A skill, or a folder of them";
    prompt_template: Vec<String> = list, Trusted, "PATH...", "A Markdown prompt template, or a folder of them";
    no_skills: bool = switch, AnyFile, "", "Load only the skills given with --skill";
    no_prompt_templates: bool = switch, AnyFile, "", "Load only the templates given with --prompt-template";
    no_mcp: bool = switch, AnyFile, "", "Use no MCP server";
    web_hosts: Vec<String> = list, Trusted, "HOST...", "A private host, or HOST:PORT, that the web tools may reach";
    search: String = |text| one_of(text, &["searxng", "brave", "duckduckgo"]), Trusted, "SERVICE", "searxng, brave or duckduckgo; default: the first that is set up";
    search_url: String = word, Trusted, "URL", "The search service's address, which SearXNG needs";
    chromium: String = word, Trusted, "PROGRAM", "The browser that the browser tool starts";
    no_context_files: bool = switch, AnyFile, "", "Do not load AGENTS.md or CLAUDE.md";
    session_dir: String = word, Trusted, "DIR", "Where sessions are kept";
    no_session: bool = switch, Trusted, "", "Do not save the session";
    approve: bool = switch, Nowhere, "", "Trust the project's config for this run";
    offline: bool = switch, AnyFile, "", "Do not ask hosted providers for their model lists";
    verbose: bool = switch, AnyFile, "", "Also show the settings in force, thinking, and token counts";
    context_window: u64 = |text| number(text, 256..=100_000_000), Profile, "TOKENS", "Use this window and not the server's";
    max_output_tokens: u64 = |text| number(text, 1..=100_000_000), Profile, "TOKENS", "Limit for one reply, thinking included";
    thinking_budget: u64 = |text| number(text, 0..=100_000_000), Profile, "TOKENS", "Limit for the thinking in one reply";
    temperature: f64 = |text| number(text, 0.0..=2.0), Profile, "N", "Default: 0.3 on local servers, 0 with guidance";
    top_p: f64 = |text| number(text, 0.0..=1.0), Profile, "N", "Sampling";
    top_k: u64 = |text| number(text, 0..=1_000_000), Profile, "N", "Sampling";
    min_p: f64 = |text| number(text, 0.0..=1.0), Profile, "N", "Sampling";
    presence_penalty: f64 = |text| number(text, -2.0..=2.0), Profile, "N", "Sampling";
    repeat_penalty: f64 = |text| number(text, 0.0..=10.0), Profile, "N", "Sampling";
    seed: u64 = |text| number(text, 0..=u64::from(u32::MAX)), Profile, "N", "Sampling";
    tool_protocol: Option<ToolProtocol> = protocol, Profile, "HOW", "auto (default), native or text";
    guidance: Option<bool> = switch_or_auto, Profile, "WHEN", "Help for tiny models in the text protocol: auto (default), on or off";
    images: Option<bool> = switch_or_auto, Profile, "WHEN", "Whether the model takes images: auto (default), on or off";
    max_steps: u32 = |text| number(text, 1..=u32::MAX), Profile, "N", "Stop as unfinished after this many replies";
    max_cost: f64 = |text| number(text, 0.000001..=1e6), Profile, "DOLLARS", "Stop as unfinished once a prompt has cost this much";
    max_time: u64 = |text| number(text, 1..=31_536_000), Profile, "SECONDS", "Stop as unfinished once a prompt has taken this long";
    check: String = word, Trusted, "COMMAND", "What must pass before a run is done; default: the project's own tests";
    check_timeout: u64 = |text| number(text, 1..=86_400), AnyFile, "SECONDS", "Limit for the check; default: 600";
    judge: bool = switch, Trusted, "", "With no check, have a judge accept the work; default: only on the board";
    judge_url: String = address, Trusted, "URL", "An HTTP judge, in place of the run's model";
    laya_url: String = address, Trusted, "URL", "A Laya server, as the judge";
    jev: bool = switch, Trusted, "", "Let the verifier and the router ask Jev's decision service";
    jev_verifier: bool = switch, Trusted, "", "After a run, have the model propose defects in the diff, for Jev to rate";
    jev_url: String = address, Trusted, "URL", "Another address for Jev";
    tier_trivial: String = word, Trusted, "MODEL", "The router's model for trivial tasks";
    tier_standard: String = word, Trusted, "MODEL", "The router's model for most tasks";
    tier_hard: String = word, Trusted, "MODEL", "The router's model for hard tasks";
    router: bool = switch, Trusted, "WHEN", "on (default, once tier_standard is set) or off";
    bot: String = word, Nowhere, "NAME", "Go on with this bot's session, in its project";
    with: Mechanisms = str::parse, TrustedProfile, "NAMES", "Turn these mechanisms on; may be repeated";
    without: Mechanisms = str::parse, TrustedProfile, "NAMES", "Turn these mechanisms off; may be repeated";
    max_retries: u32 = |text| number(text, 0..=100), AnyFile, "N", "Retries of a failed request; default: by kind of error";
    load_timeout: u64 = |text| number(text, 0..=86_400), AnyFile, "SECONDS", "How long to wait for a loading server; default: 600";
    idle_timeout: u64 = |text| number(text, 0..=86_400), AnyFile, "SECONDS", "Longest silence from a server, 0 for no limit; default: 0 if local, else 600";
    bash_timeout: u64 = |text| number(text, 1..=86_400), AnyFile, "SECONDS", "Limit for a command that names none; default: 120";
    shell: String = word, Trusted, "PROGRAM", "The bash that runs commands";
    attempts: u32 = |text| number(text, 1..=100), Profile, "N", "While the check fails, undo and try afresh, up to this many times in all";
    sandbox: Option<Backend> = backend, Trusted, "KIND", "auto (default), off, bubblewrap or landlock";
    permissions: PermissionMode = str::parse, Trusted, "MODE", "auto (default), manual, read-only or accept-all";
    lane: Vec<String> = list, Nowhere, "PATH...", "Let the run change only these files and folders";
    agent_models: Vec<String> = list, Trusted, "MODEL...", "Another model that sub-agents may use";
    agent_concurrency: u32 = |text| number(text, 1..=256), TrustedProfile, "N", "Sub-agents that work at once; default: by the server";
    agent_steps: u32 = |text| number(text, 1..=100_000), Profile, "N", "Replies in one turn of a sub-agent; default: 40";
    max_agents: u32 = |text| number(text, 1..=256), Trusted, "N", "Live sub-agents; default: 8";
    agent_depth: u32 = |text| number(text, 1..=8), Trusted, "N", "Levels of sub-agents; default: 2";
    agent_stall: u64 = |text| number(text, 1..=86_400), AnyFile, "SECONDS", "Silence after which a sub-agent's parent is told; default: 600";
    add_dir: Vec<String> = list, Trusted, "PATH...", "Another folder of the project: writable, and covered by undo";
    allow_network: bool = switch, Trusted, "", "Let commands use the network";
    allow_write: Vec<String> = list, Trusted, "PATH...", "Let a run write here; undo does not cover it";
    allow_read: Vec<String> = list, Trusted, "PATH...", "Let a run read this although it may hold secrets";
    pass_env: Vec<String> = list, Trusted, "NAME...", "Give commands this variable although it looks secret";
    allow: Vec<Rule> = list, Trusted, "RULE...", "Run commands that start like this without asking";
    deny: Vec<Rule> = list, AnyFile, "RULE...", "Refuse commands like this, or with `> PATH` changes to a file";
    checkpoint_limit: u64 = |text| number(text, 1..=100_000_000), Trusted, "MIB", "Room for one project's checkpoints; default: 2048";
    llama_server: String = word, Trusted, "PROGRAM", "The llama-server that `tayra local` starts";
    origins: Vec<String> = |text| list::<String>(text)?.iter().map(|one| address(one)).collect::<Result<_, _>>(), Trusted, "URL...", "Another address at which the web app is opened";
    web_terminal: bool = switch, Trusted, "", "Give the web app a shell, which is not confined";
    model_titles: bool = switch, AnyFile, "", "Have the model name a web session while it is idle";
    ssh_hosts: Vec<String> = list, Trusted, "HOST...", "A machine on which the web app can run sessions";
    ssh: String = word, Trusted, "PROGRAM", "The ssh that reaches them";
    whisper: String = word, Trusted, "PROGRAM", "The whisper.cpp that transcribes voice notes; default: whisper-cli";
    whisper_model: String = word, Trusted, "NAME|FILE", "Its model; default: base";
    whatsapp_url: String = address, Trusted, "URL", "The Evolution API gateway";
    whatsapp_key: String = word, Trusted, "KEY", "Its key";
    whatsapp_instance: String = word, Trusted, "NAME", "The instance on it";
    whatsapp_allow: Vec<String> = phone_numbers, Trusted, "NUMBER...", "A phone number that may speak, with its country code";
    whatsapp_webhook: String = address, Trusted, "URL", "Where the gateway reaches tayra; default: its own address";
    whatsapp_folders: Vec<String> = list, Trusted, "PATH...", "A folder besides the project from which files may be sent";
    theme: String = |text| one_of(text, &["auto", "dark", "light"]), AnyFile, "NAME", "auto (default: the terminal's own colours), dark or light";
    density: String = |text| one_of(text, &["compact", "normal", "full"]), AnyFile, "HOW", "How much of each step to show: compact, normal (default) or full";
    warm_up: bool = switch, AnyFile, "WHEN", "Have a local server read the conversation while you type: on (default) or off";
    bell: bool = switch, AnyFile, "WHEN", "Ring when a long run ends or needs an answer: on (default) or off";
}

fn text(value: &str) -> Result<String, String> {
    Ok(value.into())
}

fn word(value: &str) -> Result<String, String> {
    Some(value.trim().to_owned()).filter(|word| !word.is_empty()).ok_or_else(|| "expected a value".into())
}

fn address(value: &str) -> Result<String, String> {
    let url = reqwest::Url::parse(value.trim()).ok().filter(|url| ["http", "https"].contains(&url.scheme()));
    let is_plain = url.is_some_and(|url| url.username().is_empty() && url.password().is_none());
    is_plain
        .then(|| value.trim().into())
        .ok_or_else(|| "expected an http or https address with no password in it".into())
}

/// As people write them, and kept as digits alone.
fn phone_numbers(value: &str) -> Result<Vec<String>, String> {
    let number = |written: &str| {
        let bare = written.split('@').next().unwrap_or("").replace("(0)", "");
        let digits: String = bare.chars().filter(char::is_ascii_digit).collect();
        let digits = digits.strip_prefix("00").unwrap_or(&digits);
        let is_whole = (7..=15).contains(&digits.len())
            && !digits.starts_with('0')
            && !bare.contains(char::is_alphabetic)
            && !written.contains("@lid");
        is_whole
            .then(|| digits.to_owned())
            .ok_or_else(|| "expected phone numbers with their country codes, such as +1 202 555-0100".to_owned())
    };
    // A plus also starts the next one.
    value
        .split(['\0', ',', ';', '\n', '+'])
        .filter(|written| written.contains(char::is_alphanumeric) && *written != "tel:")
        .map(number)
        .collect()
}

fn list<T: FromStr<Err: ToString>>(value: &str) -> Result<Vec<T>, String> {
    let items = value.split('\0').map(str::trim).filter(|item| !item.is_empty());
    items.map(|item| item.parse().map_err(|error: T::Err| error.to_string())).collect()
}

fn backend(value: &str) -> Result<Option<Backend>, String> {
    let named = Backend::candidates().iter().find(|backend| backend.name().eq_ignore_ascii_case(value.trim()));
    let names = || Backend::candidates().iter().map(|backend| format!("{}, ", backend.name())).collect::<String>();
    match (named, switch_or_auto(value)) {
        (Some(&backend), _) => Ok(Some(backend)),
        (None, Ok(Some(false))) => Ok(Some(Backend::Unconfined)),
        (None, Ok(_)) => Ok(None),
        (None, Err(_)) => Err(format!("expected {}auto or off", names())),
    }
}

fn one_of(value: &str, known: &[&str]) -> Result<String, String> {
    Some(value.trim().to_lowercase())
        .filter(|value| known.contains(&value.as_str()))
        .ok_or_else(|| format!("expected one of {}", known.join(", ")))
}

fn level(value: &str) -> Result<ThinkingLevel, String> {
    value.trim().parse()
}

fn number<T: FromStr + PartialOrd + std::fmt::Display>(value: &str, range: RangeInclusive<T>) -> Result<T, String> {
    let number = value.trim().replace('_', "").parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
}

fn switch(value: &str) -> Result<bool, String> {
    match value.trim().to_lowercase().as_str() {
        "1" | "true" | "on" | "yes" => Ok(true),
        "0" | "false" | "off" | "no" => Ok(false),
        _ => Err("expected true or false".into()),
    }
}

fn switch_or_auto(value: &str) -> Result<Option<bool>, String> {
    if value.trim().eq_ignore_ascii_case("auto") {
        Ok(None)
    } else {
        switch(value).map(Some).map_err(|_| "expected auto, on or off".into())
    }
}

fn protocol(value: &str) -> Result<Option<ToolProtocol>, String> {
    match value.trim().to_lowercase().as_str() {
        "auto" => Ok(None),
        "native" => Ok(Some(ToolProtocol::Native)),
        "text" => Ok(Some(ToolProtocol::Text)),
        _ => Err("expected auto, native or text".into()),
    }
}

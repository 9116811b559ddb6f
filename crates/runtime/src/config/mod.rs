//! Settings from every source, in one order: flags, variables, the model's profile, the project's file,
//! the user's file, and other agents' `models.json`.

mod advice;
mod commands;
mod files;
mod keys;
mod loading;
mod mcp_json;
mod models_json;
mod role;
mod saving;
mod secret;
mod settings;
mod toml_file;
mod trust;
mod variables;

use std::{collections::BTreeMap, path::PathBuf};

use self::files::Problem;
pub(crate) use self::{
    commands::{CustomTool, Hook, When},
    files::{read_text, repository_folders, write_private},
    mcp_json::filled,
    models_json::ModelEntry,
    secret::Secret,
};
pub use self::{
    files::expand_home,
    mcp_json::McpServer,
    role::{Duty, Role},
    settings::{Setting, Settings},
    trust::ProjectSetup,
    variables::{add_variables, added_variables, variable},
};
use crate::{Error, router::Tier};

#[derive(Clone)]
pub struct Config {
    /// The working folder, with links resolved.
    pub cwd: PathBuf,
    pub config_folder: PathBuf,
    pub data_folder: PathBuf,
    pub cache_folder: PathBuf,
    /// None unless the session is a bot's.
    pub role: Option<Role>,
    /// What a front end adds to the system prompt of a model that is not guided.
    pub front_end_instructions: Option<&'static str>,
    /// The router's present choice.
    pub(crate) tier: Tier,
    flags: Settings,
    /// Flags and variables.
    pub(crate) given: Settings,
    /// The level was given at least as directly as the model, so it beats a `:level` on the model.
    pub(crate) level_beats_suffix: bool,
    in_files: Settings,
    profiles: Vec<(String, Settings)>,
    /// By lower-case name.
    pub(crate) providers: BTreeMap<String, ProviderConfig>,
    /// A project that the user has not trusted chose the model, so it must be a local one.
    pub(crate) untrusted_model: bool,
    /// Each action of the terminal app that has been rebound, with its keys.
    pub keys: Vec<(String, Vec<String>)>,
    pub(crate) hooks: Vec<Hook>,
    pub(crate) custom_tools: Vec<CustomTool>,
    pub(crate) mcp_servers: BTreeMap<String, McpServer>,
    /// Where pi keeps the user's files.
    pub(crate) pi_folder: PathBuf,
    pub project_setup: Option<ProjectSetup>,
    pub(crate) is_project_trusted: bool,
    /// What that set-up has which is left out for want of trust.
    pub withheld: Vec<String>,
    /// The files that were read.
    pub files: Vec<PathBuf>,
}

#[derive(Clone, Default)]
pub(crate) struct ProviderConfig {
    pub base_url: Option<String>,
    pub api: Option<String>,
    pub key: Option<Secret>,
    pub headers: Vec<(String, Secret)>,
    /// pi's `compat` object.
    pub compat: serde_json::Map<String, serde_json::Value>,
    pub models: Vec<ModelEntry>,
}

impl Config {
    /// The user has not already decided with a flag.
    pub fn may_ask_for_trust(&self) -> bool {
        !self.withheld.is_empty() && self.given.approve.is_none()
    }

    pub(crate) fn tools(&self, list: Option<&str>) -> Result<Vec<tayra_protocol::ToolSpec>, Error> {
        let own: Vec<_> = self.custom_tools.iter().map(|tool| tool.spec.clone()).collect();
        let described = |(name, server): (&String, &McpServer)| {
            server
                .description
                .as_ref()
                .map_or_else(|| name.clone(), |text| format!("{name} ({})", &text[..text.floor_char_boundary(100)]))
        };
        let servers: Vec<String> =
            self.mcp_servers.iter().filter(|_| self.settings().no_mcp != Some(true)).map(described).collect();
        tayra_tools::select_tools(list, &own, &servers).map_err(Error::Usage)
    }

    /// Every tool that could be turned on.
    pub fn tool_names(&self) -> Vec<String> {
        let all = tayra_tools::tool_names().map(|(name, _)| format!("+{name}")).collect::<Vec<_>>().join(",");
        self.tools(Some(&all)).unwrap_or_default().into_iter().map(|tool| tool.name).collect()
    }

    pub fn session_folder(&self) -> PathBuf {
        if let Some(role) = &self.role {
            return self.data_folder.join("sessions").join(role.folder());
        }
        let given = self.settings().session_dir.map(|folder| self.cwd.join(expand_home(&folder)));
        given.unwrap_or_else(|| tayra_store::default_folder(&self.data_folder.join("sessions"), &self.cwd))
    }

    /// The settings in force before a model is chosen.
    pub fn settings(&self) -> Settings {
        self.given.clone().over(self.in_files.clone())
    }

    /// The settings in force for a model that goes by these ids. A profile applies when its name starts
    /// an id, and a longer name wins.
    pub(crate) fn settings_for(&self, provider: &str, ids: &[&str]) -> Settings {
        let plain = |name: &str| name.to_lowercase().replace(':', "-");
        let forms = ids
            .iter()
            .flat_map(|id| [format!("{provider}/{id}"), (*id).into(), id.rsplit('/').next().unwrap_or(id).into()]);
        let forms: Vec<String> = forms.map(|form| plain(&form)).collect();
        let mut matching: Vec<_> =
            self.profiles.iter().filter(|(name, _)| forms.iter().any(|form| form.starts_with(&plain(name)))).collect();
        matching.sort_by_key(|(name, _)| name.len());
        self.given
            .clone()
            .over(matching.into_iter().fold(self.in_files.clone(), |lower, (_, profile)| profile.clone().over(lower)))
    }
}

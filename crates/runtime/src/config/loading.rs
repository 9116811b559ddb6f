//! Reads each source of settings, the lowest first, and as much of a project's as it is trusted with.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use etcetera::BaseStrategy;

use super::{
    Config, ProjectSetup, Settings, expand_home, mcp_json, models_json, read_text,
    toml_file::{self, ConfigFile},
    variables::{from_variables, variable},
};
use crate::{Error, Notify, router::Tier};

impl Config {
    /// `agent_dir` is where pi keeps its `models.json`, if the command line says.
    pub fn load(flags: Settings, agent_dir: Option<PathBuf>, notify: Notify<'_>) -> Result<Self, Error> {
        let cwd = std::env::current_dir()
            .map_err(|error| Error::Failed(format!("Cannot use the working folder: {error}.")))?;
        Self::load_in(cwd, flags, agent_dir, notify)
    }

    /// `cwd` must be absolute, with links resolved.
    pub fn load_in(
        cwd: PathBuf,
        flags: Settings,
        agent_dir: Option<PathBuf>,
        notify: Notify<'_>,
    ) -> Result<Self, Error> {
        let folders = etcetera::choose_base_strategy()
            .map_err(|_| Error::Usage("Cannot find the home folder; set HOME.".into()))?;
        let variables = from_variables()?;
        let pi_folder = agent_dir.or_else(|| variable("PI_CODING_AGENT_DIR").map(PathBuf::from));
        let mut config = Self {
            cwd,
            config_folder: folders.config_dir().join("tayra"),
            data_folder: folders.data_dir().join("tayra"),
            cache_folder: folders.cache_dir().join("tayra"),
            level_beats_suffix: flags.thinking.is_some() || flags.model.is_none() && variables.thinking.is_some(),
            role: None,
            front_end_instructions: None,
            tier: Tier::Standard,
            given: flags.clone().over(variables),
            flags,
            in_files: Settings::default(),
            profiles: Vec::new(),
            providers: BTreeMap::new(),
            untrusted_model: false,
            keys: Vec::new(),
            hooks: Vec::new(),
            custom_tools: Vec::new(),
            mcp_servers: BTreeMap::new(),
            pi_folder: pi_folder.unwrap_or_else(|| folders.home_dir().join(".pi/agent")),
            project_setup: None,
            is_project_trusted: false,
            withheld: Vec::new(),
            files: Vec::new(),
        };

        let little_coder = variable("LITTLE_CODER_MODELS_FILE").map(PathBuf::from);
        for path in [
            little_coder.unwrap_or_else(|| folders.config_dir().join("little-coder/models.json")),
            config.pi_folder.join("models.json"),
            config.config_folder.join("models.json"),
        ] {
            let Some(text) = config.read(&path)? else { continue };
            let (default_model, providers) = models_json::parse(&text).map_err(|problem| problem.in_file(&path))?;
            config.in_files.model = default_model.or(config.in_files.model);
            config.providers.extend(providers);
        }

        let user_path = config.config_folder.join("config.toml");
        let user = config.read_toml(&user_path, true, true)?;
        let trusted_projects = user.trusted_projects.clone();
        config.add(user, config.cwd.clone());
        for folder in [config.pi_folder.clone(), config.config_folder.clone()] {
            config.add_mcp_servers(&folder.join("mcp.json"), notify);
        }
        config.project_setup = ProjectSetup::find(&config);
        if let Some(setup) = config.project_setup.clone() {
            config.add_project(&setup, &trusted_projects, notify)?;
        }
        // A guard that is spelled wrongly would never run.
        let known = || {
            tayra_tools::tool_names()
                .map(|(name, _)| name)
                .chain(config.custom_tools.iter().map(|tool| tool.spec.name.as_str()))
        };
        if let Some(name) =
            config.hooks.iter().flat_map(|hook| &hook.tools).find(|name| known().all(|known| known != *name))
        {
            return Err(Error::Usage(format!(
                "A hook in the config names the tool {name}; the tools are {}.",
                known().collect::<Vec<_>>().join(", ")
            )));
        }
        Ok(config)
    }

    /// A folder in `listed` may change settings. To run commands, its content must be trusted.
    fn add_project(&mut self, setup: &ProjectSetup, listed: &[String], notify: Notify<'_>) -> Result<(), Error> {
        let project = &setup.folder;
        let is_listed =
            listed.iter().any(|folder| expand_home(folder).canonicalize().is_ok_and(|folder| folder == *project));
        self.is_project_trusted = self.given.approve.unwrap_or_else(|| setup.is_trusted());
        let trusted = self.given.approve.unwrap_or(is_listed || self.is_project_trusted);
        let mut file = self.read_toml(&project.join(".tayra/config.toml"), trusted, self.is_project_trusted)?;
        self.withheld = std::mem::take(&mut file.withheld);
        for name in mcp_json::IN_A_PROJECT
            .into_iter()
            .chain([".pi/skills", ".pi/prompts"])
            .filter(|name| project.join(name).exists())
        {
            if !self.is_project_trusted {
                self.withheld.push(name.into());
            } else if name.ends_with(".json") {
                self.add_mcp_servers(&project.join(name), notify);
            }
        }
        if !self.withheld.is_empty() {
            let (project, withheld) = (project.display(), self.withheld.join(", "));
            notify(&format!(
                "The set-up in {project} is not trusted, so these are ignored: {withheld}. `tayra trust` trusts it as it is now."
            ));
        }
        let chooses_model = file.settings.model.is_some() || file.settings.provider.is_some();
        self.untrusted_model =
            !trusted && chooses_model && !self.given.model.as_ref().is_some_and(|model| model.contains('/'));
        self.add(file, project.clone());
        Ok(())
    }

    fn read(&mut self, path: &Path) -> Result<Option<String>, Error> {
        let text = read_text(path)?;
        self.files.extend(text.as_ref().map(|_| path.to_owned()));
        Ok(text)
    }

    fn read_toml(&mut self, path: &Path, trusted: bool, runs_commands: bool) -> Result<ConfigFile, Error> {
        toml_file::parse(&self.read(path)?.unwrap_or_default(), trusted, runs_commands)
            .map_err(|problem| problem.in_file(path))
    }

    /// Its commands run in `folder`.
    fn add(&mut self, mut file: ConfigFile, folder: PathBuf) {
        let hooks = file.hooks.iter_mut().map(|hook| &mut hook.folder);
        hooks.chain(file.custom_tools.iter_mut().map(|tool| &mut tool.folder)).for_each(|own| own.clone_from(&folder));
        self.in_files = file.settings.over(std::mem::take(&mut self.in_files));
        self.profiles.extend(file.profiles);
        self.keys.extend(file.keys);
        self.hooks.extend(file.hooks);
        self.custom_tools.retain(|lower| file.custom_tools.iter().all(|upper| upper.spec.name != lower.spec.name));
        self.custom_tools.extend(file.custom_tools);
        for (name, upper) in file.providers {
            let lower = self.providers.entry(name).or_default();
            lower.base_url = upper.base_url.or(lower.base_url.take());
            lower.api = upper.api.or(lower.api.take());
            lower.key = upper.key.or(lower.key.take());
            lower.headers.retain(|(name, _)| !upper.headers.iter().any(|(other, _)| other.eq_ignore_ascii_case(name)));
            lower.headers.extend(upper.headers);
        }
    }
}

//! What all of a run's trials share: the binary, the back end, the models, and what agents may and may not have.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
};

use signal_hook::consts::{SIGINT, SIGTERM};
use tayra_runtime::{Config, Error, Loan, Notify, variable};
use tayra_sandbox::{Backend, Policy, Sandbox, SessionFolder, resolved};
use tayra_tools::{ConfinementSettings, looks_secret};

use crate::{
    Fault, block_on, dotenv, files,
    load::{Case, Selection},
    spec::{Driver, Kind, Task},
};

/// These belong to the user's own session, and a trial has its own or none.
const NOT_PASSED: [&str; 6] = ["TAYRA_", "XDG_", "PI_", "LITTLE_CODER_", "TMPDIR", "VIRTUAL_ENV"];

pub(crate) struct Host {
    pub config: Config,
    pub selection: Selection,
    /// A copy of this binary that lasts for the run, and the same under the name `pi`.
    pub binary: PathBuf,
    pub as_pi: PathBuf,
    pub backend: Backend,
    /// The user's variables, without their secrets.
    pub variables: Vec<(String, String)>,
    /// The same from `.env`. They are set inside a sandbox only, since one such as `LD_PRELOAD` would act on its launcher.
    pub added_variables: Vec<(String, String)>,
    pub confinement: ConfinementSettings,
    /// From every command, and from agents.
    pub private_paths: Vec<PathBuf>,
    pub graders: Vec<PathBuf>,
    /// Each Dockerfile's image, or why it has none.
    pub images: Mutex<HashMap<String, Result<String, String>>>,
    loans: HashMap<Wanted, Loan>,
    stop: Arc<AtomicBool>,
    _folder: SessionFolder,
}

/// A model's name, and the address and key variable that a task gives for it.
type Wanted = [Option<String>; 3];

impl Host {
    /// With `runs_agents` false, only the judges' models are looked for.
    pub fn new(
        config: Config,
        selection: &Selection,
        cases: &[&Case],
        runs_agents: bool,
        notify: Notify<'_>,
    ) -> Result<Self, Error> {
        let failed = |error| files::cannot("work in", &std::env::temp_dir(), &error);
        let original = std::env::current_exe().map_err(failed)?;
        let folder = SessionFolder::create(&original).map_err(failed)?;
        let (binary, as_pi) = (folder.path().join("tayra"), folder.path().join("pi"));
        files::pin(&original, &binary).and_then(|()| files::link(&binary, &as_pi)).map_err(failed)?;

        let settings = config.settings();
        let own = [
            config.config_folder.clone(),
            config.data_folder.clone(),
            config.session_folder(),
            config.cwd.join(dotenv::FILE),
        ];
        let confinement = ConfinementSettings {
            backends: settings.sandbox.flatten().map_or_else(|| Backend::candidates().into(), |backend| vec![backend]),
            can_ask: false,
            roots: vec![folder.path().into()],
            own_paths: own.iter().chain(&config.files).map(|path| resolved(path)).collect(),
            readable: Vec::new(),
            cache_folder: config.cache_folder.join("eval"),
            key_variables: Vec::new(),
            lane: None,
            passed_variables: settings.pass_env.unwrap_or_default(),
        };
        let needs_a_sandbox = cases.is_empty()
            || cases.iter().any(|case| {
                case.task.sandbox.driver == Driver::Tempdir
                    || case.task.success_criteria.iter().any(|criterion| matches!(criterion.kind, Kind::AgentJudge(_)))
            });
        let backend = if needs_a_sandbox {
            working_backend(&confinement.backends, &folder, &binary)?
        } else {
            Backend::Unconfined
        };
        let mut host = Self {
            private_paths: confinement.private_paths(),
            graders: crate::room::graders_of(cases)
                .into_iter()
                .chain(selection.experiment.as_deref().map(resolved))
                .collect(),
            selection: selection.clone(),
            variables: Vec::new(),
            added_variables: Vec::new(),
            images: Mutex::default(),
            loans: HashMap::new(),
            stop: Arc::default(),
            _folder: folder,
            config,
            binary,
            as_pi,
            backend,
            confinement,
        };
        for Case { task, .. } in cases {
            let judged = task
                .success_criteria
                .iter()
                .filter(|criterion| !selection.is_ungraded && crate::grade::needs_a_model(criterion));
            let mut wanted: Vec<Wanted> = judged
                .filter_map(|criterion| criterion.judge())
                .map(|judge| host.wanted_judge(task, judge.model_name()))
                .collect();
            if runs_agents && crate::agent::needs_a_model(task) {
                wanted.extend(task.simulation().map(|simulation| host.wanted_judge(task, simulation.model.as_deref())));
                wanted.push([task.agent.model.clone(), None, None]);
            }
            wanted.into_iter().try_for_each(|wanted| host.borrow(wanted, notify))?;
        }
        let inherited =
            std::env::vars_os().filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
        host.variables = host.harmless(inherited);
        host.added_variables = host.harmless(tayra_runtime::added_variables().filter(|(name, _)| name != "HOME"));
        for signal in [SIGINT, SIGTERM] {
            // A second one ends the process at once.
            let registered =
                signal_hook::flag::register_conditional_shutdown(signal, 128 + signal, Arc::clone(&host.stop));
            registered.and_then(|_| signal_hook::flag::register(signal, Arc::clone(&host.stop))).map_err(failed)?;
        }
        Ok(host)
    }

    fn harmless(&self, variables: impl Iterator<Item = (String, String)>) -> Vec<(String, String)> {
        let is_passed = |(name, value): &(String, String)| {
            self.confinement.passed_variables.contains(name)
                || !looks_secret(name, value)
                    && !NOT_PASSED.iter().any(|start| name.starts_with(start))
                    && self.loans.values().all(|loan| !loan.key_variables.contains(name))
        };
        variables.filter(is_passed).collect()
    }

    fn borrow(&mut self, wanted: Wanted, notify: Notify<'_>) -> Result<(), Error> {
        if self.loans.contains_key(&wanted) {
            return Ok(());
        }
        let (mut config, [model, address, key_variable]) = (self.config.clone(), &wanted);
        model.iter().try_for_each(|model| config.set("model", &usual_name(model)))?;
        if let Some(address) = address {
            // No key of the user's goes to an address that a task names, unless it names the key too.
            config.set("model", &format!("custom/{}", model.as_deref().unwrap_or("").trim_start_matches("openai/")))?;
            config.unset("api_key");
            config.set("base_url", address)?;
        }
        if let Some(name) = key_variable {
            config.set(
                "api_key",
                &variable(name)
                    .ok_or_else(|| Error::Usage(format!("A task's api_route needs the variable {name}.")))?,
            )?;
        }
        let loan = block_on(Loan::of(&config, notify)).map_err(|error| match model {
            Some(model) => {
                Error::Failed(format!("Cannot use {model}: {error} --model or --judge-model chooses another."))
            }
            None => error,
        })?;
        if self.loans.values().all(|known| known.name() != loan.name()) {
            notify(&format!("Using {} at {}.", loan.name(), loan.base_url()));
        }
        self.loans.insert(wanted, loan);
        Ok(())
    }

    fn wanted_judge(&self, task: &Task, own: Option<&str>) -> Wanted {
        let route = &task.checker_context.api_route;
        if let Some(chosen) = &self.selection.judge_model {
            return [Some(chosen.clone()), None, None];
        }
        let address = route.params.get("api_base").and_then(|address| address.as_str()).map(str::to_owned);
        let model = own.map(str::to_owned).or(route.model.clone()).or(task.agent.model.clone());
        [
            model,
            address.or_else(|| variable(route.env_params.get("api_base")?)),
            route.env_params.get("api_key").cloned(),
        ]
    }

    pub fn agents_model(&self, task: &Task) -> Option<&Loan> {
        self.loans.get(&[task.agent.model.clone(), None, None]).filter(|_| crate::agent::needs_a_model(task))
    }

    /// A local server answers to any name with the one model that it has. `sides` are one task's variants.
    pub fn refuse_one_model_twice(&self, sides: &[Case]) -> Result<(), Error> {
        let named: Vec<(&String, &Loan)> =
            sides.iter().filter_map(|side| side.task.agent.model.as_ref().zip(self.agents_model(&side.task))).collect();
        for (at, (name, loan)) in named.iter().enumerate() {
            // Two names may differ in a thinking level or a profile, and one name twice measures the noise.
            let twin = named[..at].iter().find(|(other, its)| {
                other != name
                    && (its.name(), its.base_url(), &its.settings) == (loan.name(), loan.base_url(), &loan.settings)
            });
            if let Some((other, _)) = twin {
                return Err(Error::Usage(format!(
                    "{other} and {name} are both {} at {}, which would be compared with itself; serve both models, or name others.",
                    loan.name(),
                    loan.base_url()
                )));
            }
        }
        Ok(())
    }

    /// For a judge or the simulated user. `own` is the model that it names.
    pub fn judges_model(&self, task: &Task, own: Option<&str>) -> Result<&Loan, Fault> {
        self.loans.get(&self.wanted_judge(task, own)).ok_or_else(|| Fault::Void("There is no model to ask.".into()))
    }

    pub fn go_on(&self) -> Result<(), Fault> {
        if self.stop.load(Ordering::Relaxed) { Err(Fault::Stopped) } else { Ok(()) }
    }
}

/// Coder Eval spells Anthropic's models as Bedrock does: `us.anthropic.NAME-v1:0`.
fn usual_name(model: &str) -> String {
    let Some((_, name)) = model.split_once("anthropic.claude").filter(|_| !model.contains('/')) else {
        return model.into();
    };
    format!("claude{}", name.rsplit_once("-v").map_or(name, |(name, _)| name))
}

/// Its history holds the graders too.
pub(crate) fn project_of(folder: &Path) -> PathBuf {
    folder.ancestors().find(|above| above.join(".git").exists()).unwrap_or(folder).into()
}

fn working_backend(backends: &[Backend], folder: &SessionFolder, binary: &Path) -> Result<Backend, Error> {
    let (policy, mut reasons) =
        (Policy { session: folder.path().into(), network: true, ..Policy::default() }, Vec::new());
    let works = |backend: &&Backend| {
        Sandbox::start(**backend, &policy, binary, &[])
            .inspect_err(|error| reasons.push(format!("{}: {error}", backend.name())))
            .is_ok()
    };
    backends.iter().find(works).copied().ok_or_else(|| {
        Error::Failed(format!("Nothing here can confine an agent ({}). Install bubblewrap, use --driver docker, or in a container of your own set TAYRA_SANDBOX=off.", reasons.join("; ")))
    })
}

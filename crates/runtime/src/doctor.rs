//! `tayra doctor`: walks the path to a working tool call, and names the first thing in the way.

use std::time::Duration;

use serde::Serialize;
use tayra_core::{Agent, Effect, Input, Limits, Setup};
use tayra_llm::{Client, Server, list};
use tayra_protocol::{Block, Briefing, Command, ErrorKind, Mechanism, ModelError, ToolProtocol};
use tayra_sandbox::Backend;

use crate::{
    Config, Error,
    project::Project,
    resolve::{Resolved, resolve, select},
};

const SETUP_LIMIT: Duration = Duration::from_secs(25);
const SILENCE_LIMIT: Duration = Duration::from_secs(25);
const CALL_LIMIT: Duration = Duration::from_secs(120);
const MIN_WINDOW: u64 = 2048;
/// The command is only asked for. It is never run.
const TEST_TASK: &str = "Run this shell command: echo ready";

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Server,
    Key,
    Login,
    Model,
    Window,
    Tools,
    Call,
}

const STAGES: [(Stage, &str); 7] = [
    (Stage::Server, "server"),
    (Stage::Key, "key"),
    (Stage::Login, "upstream login"),
    (Stage::Model, "model id"),
    (Stage::Window, "window"),
    (Stage::Tools, "tool support"),
    (Stage::Call, "tool call"),
];

#[derive(Debug, Serialize)]
pub struct Check {
    pub name: &'static str,
    pub verdict: Verdict,
    pub detail: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fix: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Pass,
    Fail,
    NotChecked,
}

/// A stage passes only if it is in `passed`, with what was seen.
#[derive(Default)]
struct Findings {
    passed: Vec<(Stage, String)>,
    failure: Option<(Stage, String)>,
}

pub async fn doctor(config: &Config) -> Result<Vec<Check>, Error> {
    let mut findings = Findings::default();
    examine(config, &mut findings).await?;
    let checks = STAGES.map(|(stage, name)| {
        let passed = findings.passed.iter().find(|(passed, _)| *passed == stage).map(|(_, detail)| detail.clone());
        match (&findings.failure, passed) {
            (Some((failed, message)), _) if *failed == stage => {
                // Every error is worded as its cause, a semicolon, and its fix.
                let (cause, fix) = message.rsplit_once("; ").unwrap_or((message, ""));
                Check {
                    name,
                    verdict: Verdict::Fail,
                    detail: cause.into(),
                    fix: Some(fix.trim_end_matches('.').into()),
                }
            }
            (failure, Some(detail)) if failure.as_ref().is_none_or(|(failed, _)| stage < *failed) => {
                Check { name, verdict: Verdict::Pass, detail, fix: None }
            }
            _ => Check { name, verdict: Verdict::NotChecked, detail: String::new(), fix: None },
        }
    });
    Ok(checks.into_iter().chain([sandbox(config)?, voice(config)]).collect())
}

/// It is optional, so it never fails.
fn voice(config: &Config) -> Check {
    let (verdict, detail) = match crate::voice::Transcriber::new(config).obstacle() {
        Some(obstacle) => (Verdict::NotChecked, format!("optional; {obstacle}")),
        None => (Verdict::Pass, "ffmpeg, whisper.cpp and its model are there".into()),
    };
    Check { name: "voice notes", verdict, detail, fix: None }
}

/// Starts the sandbox as a run would, and says what is in force.
fn sandbox(config: &Config) -> Result<Check, Error> {
    let project = Project::find(config)?;
    let (grants, mode) = (project.grants(config)?, config.settings().permissions.unwrap_or_default());
    let backend = project.confinement(config, Vec::new(), Vec::new(), false, None)?.backend();
    let check =
        |verdict, detail, fix: Option<&str>| Check { name: "sandbox", verdict, detail, fix: fix.map(str::to_owned) };
    let network = match (grants.network, &backend) {
        (true, _) => "network allowed",
        (false, Ok(Backend::Bubblewrap)) => "no network, private loopback",
        (false, _) => "no network or loopback",
    };
    let saved = Some(project.grants_file())
        .filter(|file| file.exists())
        .map_or(String::new(), |file| format!("; always allowed: see {}", file.display()));
    Ok(match backend {
        Ok(Backend::Unconfined) => {
            check(Verdict::Pass, format!("off, as you set it; permissions {}", mode.name()), None)
        }
        Ok(backend) => {
            check(Verdict::Pass, format!("{}: {network}; permissions {}{saved}", backend.name(), mode.name()), None)
        }
        Err(why) => check(
            Verdict::Fail,
            format!("nothing can confine commands ({why}), so only harmless ones run unasked"),
            Some(if cfg!(target_os = "linux") {
                "install bubblewrap, or inside a container use `--sandbox off`"
            } else {
                "allow commands with `allow` rules, or use `--sandbox off`"
            }),
        ),
    })
}

async fn examine(config: &Config, findings: &mut Findings) -> Result<(), Error> {
    let selection = select(config, &mut |_| {}).await?;
    let server = format!("{} at {}", selection.endpoint.provider, selection.endpoint.root());
    if let Some(error) = &selection.unavailable {
        findings.fail_with(error);
        return Ok(());
    }
    if list(&selection.endpoint).await.is_ok_and(|listing| listing.silent) && selection.endpoint.is_nearby() {
        findings.fail(Stage::Server, format!("{server} takes connections but does not answer; restart it."));
        return Ok(());
    }
    let Ok(resolved) = tokio::time::timeout(SETUP_LIMIT, resolve(config, selection, &mut |_| {})).await else {
        findings
            .fail(Stage::Server, format!("{server} is still loading its model; wait, then run `tayra doctor` again."));
        return Ok(());
    };
    let Resolved { mut target, setup, facts, .. } = resolved?;
    findings.passed.push((Stage::Server, server));
    if let Some(error) = &setup.unavailable {
        findings.fail_with(error);
        return Ok(());
    }

    let (model, endpoint, local) = (setup.model.clone(), target.endpoint.clone(), target.local);
    let window = model.context_window;
    let widen = match endpoint.server {
        Server::LlamaCpp => "restart with `llama-server -m MODEL.gguf --jinja -c 16384`",
        Server::Ollama => "run with `--context-window 16384`",
        _ => "load the model with a larger window",
    };
    match facts.window.filter(|(loaded, _)| *loaded < window && local && endpoint.server != Server::Ollama) {
        Some((loaded, _)) => findings.fail(
            Stage::Window,
            format!(
                "{} sets {window} tokens, but the server has {loaded}; remove that setting, or {widen}.",
                model.window_source
            ),
        ),
        None if window < MIN_WINDOW => findings.fail(
            Stage::Window,
            format!("{window} tokens, from {}, is too small to work in; {widen}.", model.window_source),
        ),
        None => findings.passed.push((Stage::Window, format!("{window} tokens, from {}", model.window_source))),
    }
    if let Some(problem) = facts.template_problem {
        findings.fail(Stage::Tools, problem);
    }

    target.idle_timeout = Some(SILENCE_LIMIT);
    let client = Client::new(target, "doctor").map_err(|error| Error::Failed(error.message))?;
    let slow = || {
        ModelError::new(
            ErrorKind::Transient,
            format!("No tool call came in {} s; use a smaller model, or --thinking off.", CALL_LIMIT.as_secs()),
        )
    };
    let (protocol, called) =
        match tokio::time::timeout(CALL_LIMIT, ask_for_a_call(setup, client)).await.unwrap_or_else(|_| Err(slow())) {
            Ok(answered) => answered,
            Err(error) => {
                findings.fail_with(&error);
                return Ok(());
            }
        };
    findings.passed.extend([
        (Stage::Key, if endpoint.key.is_some() { "accepted" } else { "none needed" }.into()),
        (Stage::Login, if local { "none needed" } else { "accepted" }.into()),
        (Stage::Model, format!("{}/{}", model.provider, model.id)),
        (
            Stage::Tools,
            if protocol == ToolProtocol::Native {
                "native calls"
            } else {
                "no native calls, so the text protocol is used"
            }
            .into(),
        ),
    ]);
    match (called, protocol) {
        (Some(tool), _) => findings.passed.push((Stage::Call, format!("the model called {tool}"))),
        (None, ToolProtocol::Text) => findings.fail(
            Stage::Call,
            "The model did not follow the text protocol; try `--guidance on`, or a larger model.".into(),
        ),
        (None, ToolProtocol::Native) => {
            let how = if endpoint.server == Server::LlamaCpp {
                "restart llama-server with `--jinja` and"
            } else {
                "serve it with"
            };
            let cause = "The model answered without a native tool call, so its chat template may not match it";
            findings.fail(
                Stage::Call,
                format!("{cause}; {how} the model's own template, or run with `--tool-protocol text`."),
            );
        }
    }
    Ok(())
}

impl Findings {
    fn fail(&mut self, stage: Stage, message: String) {
        if self.failure.as_ref().is_none_or(|(earlier, _)| stage < *earlier) {
            self.failure = Some((stage, message));
        }
    }

    fn fail_with(&mut self, error: &ModelError) {
        let stage = match error.kind {
            ErrorKind::Unreachable | ErrorKind::Loading => Stage::Server,
            ErrorKind::BadKey | ErrorKind::Quota => Stage::Key,
            ErrorKind::UpstreamLogin => Stage::Login,
            ErrorKind::UnknownModel => Stage::Model,
            ErrorKind::ContextOverflow | ErrorKind::SharedContextFull => Stage::Window,
            ErrorKind::NoToolSupport => Stage::Tools,
            ErrorKind::Transient | ErrorKind::RateLimited | ErrorKind::UnparsedCall | ErrorKind::Rejected => {
                Stage::Call
            }
        };
        if stage == Stage::Login {
            self.passed.push((Stage::Key, "accepted".into()));
        }
        self.fail(
            stage,
            error
                .message
                .replace("run `tayra doctor` to find the cause", "see the server's log")
                .replace(", or run `tayra doctor`", ", or see the server's log"),
        );
    }
}

/// Drives the real loop, in an empty project, as far as its first tool call. Returns the protocol
/// that was used and the tool that was called.
async fn ask_for_a_call(setup: Setup, mut client: Client) -> Result<(ToolProtocol, Option<String>), ModelError> {
    let mut protocol = setup.model.tool_protocol;
    let may_switch = setup.may_switch_protocol;
    let tools = tayra_tools::select_tools(Some("read,bash"), &[], &[]).unwrap_or_default();
    // Recovering a call from text would hide a template that does not match, and a settled step would not ask at all.
    let mechanisms = setup.mechanisms.without([Mechanism::TextCalls, Mechanism::SettledStep].into_iter().collect());
    let limits = Limits { steps: Some(2), ..Limits::default() };
    let mut agent =
        Agent::new(Setup { tools, mechanisms, limits, context_files: false, check: None, ..setup }, Vec::new());
    let mut inputs = vec![Input::Command(Command::Prompt(vec![Block::text(TEST_TASK)]))];
    while !inputs.is_empty() {
        let effects: Vec<Effect> = inputs.drain(..).flat_map(|input| agent.step(0, input)).collect();
        for effect in effects {
            match effect {
                Effect::Brief(id, request) => inputs.push(Input::Briefed(
                    id,
                    Briefing { survey: request.survey.map(|_| Box::default()), ..Briefing::default() },
                )),
                Effect::CallModel(id, request) => {
                    let result = client.complete(&request, |fragment| inputs.push(Input::Fragment(id, fragment))).await;
                    match &result {
                        Err(error) if error.kind == ErrorKind::NoToolSupport && may_switch => {
                            protocol = ToolProtocol::Text
                        }
                        Err(error) => return Err(error.clone()),
                        Ok(_) => {}
                    }
                    inputs.push(Input::ModelEnded(id, result));
                }
                Effect::TakeBaseline(id, _) => inputs.push(Input::BaselineTaken(id)),
                Effect::AwaitJobs(id) => inputs.push(Input::JobNews(id, None)),
                Effect::RunTool(_, call, _) => return Ok((protocol, Some(call.name))),
                _ => {}
            }
        }
    }
    Ok((protocol, None))
}

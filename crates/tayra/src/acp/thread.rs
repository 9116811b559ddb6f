//! One of the editor's sessions, from opening it to closing it.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    path::PathBuf,
    rc::{Rc, Weak},
};

use agent_client_protocol::{
    self as acp, Client,
    v1::{ConnectionTo, Responder, schema::*},
};
use tayra_protocol::{Answer, Command, Event, Message, Need, Outcome, Record};
use tayra_runtime::{Config, Error, Session, SessionChoice};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use super::{
    Launch,
    content::prompt_from,
    options::{self, mode_of, model_names, modes, options},
    refusal,
    updates::{Updates, fenced},
};
use tayra_runtime::slash::{self, Step};

pub struct Start {
    pub launch: Launch,
    pub folder: PathBuf,
    pub mcp_servers: Vec<McpServer>,
    pub choice: SessionChoice,
    pub client: ConnectionTo<Client>,
}

pub enum Opening {
    New(Responder<NewSessionResponse>),
    Load(Responder<LoadSessionResponse>),
}

pub enum Job {
    Prompt(Vec<ContentBlock>, Responder<PromptResponse>),
    SetOption(String, String, Responder<SetSessionConfigOptionResponse>),
    SetMode(String, Responder<SetSessionModeResponse>),
    Replay(Responder<LoadSessionResponse>),
}

impl Job {
    pub fn refuse(self, error: acp::Error) {
        let _ = match self {
            Self::Prompt(_, to) => to.respond_with_error(error),
            Self::SetOption(.., to) => to.respond_with_error(error),
            Self::SetMode(_, to) => to.respond_with_error(error),
            Self::Replay(to) => to.respond_with_error(error),
        };
    }
}

#[derive(Default)]
struct Cancels {
    /// A job that was given at a lower count has been cancelled.
    count: Cell<u64>,
    run: RefCell<Option<UnboundedSender<Command>>>,
}

pub struct Handle {
    jobs: UnboundedSender<(Job, u64)>,
    cancels: Rc<Cancels>,
}

impl Handle {
    pub fn give(&self, job: Job) {
        let _ = self.jobs.send((job, self.cancels.count.get()));
    }

    pub fn cancel(&self) {
        self.cancels.count.update(|count| count + 1);
        let _ = self.cancels.run.borrow().as_ref().map(|run| run.send(Command::Abort));
    }
}

struct Thread {
    session: Session,
    config: Config,
    updates: Updates,
    models: Vec<String>,
    /// These wait for a prompt, since an editor shows nothing before one.
    notices: Vec<String>,
    cancels: Rc<Cancels>,
}

pub async fn live(start: Start, opening: Opening, handles: Weak<RefCell<HashMap<String, Handle>>>) {
    let mut thread = match (Thread::open(start).await, opening) {
        (Err(error), Opening::New(to)) => return drop(to.respond_with_error(refusal(error))),
        (Err(error), Opening::Load(to)) => return drop(to.respond_with_error(refusal(error))),
        (Ok(thread), Opening::New(to)) => {
            let _ = to.respond(
                NewSessionResponse::new(thread.updates.id.clone())
                    .modes(modes(&thread.config))
                    .config_options(thread.options()),
            );
            thread
        }
        (Ok(mut thread), Opening::Load(to)) => {
            thread.perform(Job::Replay(to), 0).await;
            thread
        }
    };
    let loaded = thread.session.library().commands().map(|(name, help, _)| AvailableCommand::new(name, help));
    let commands = slash::COMMANDS.iter().map(|own| AvailableCommand::new(own.name, own.help)).chain(loaded).collect();
    thread.updates.send(SessionUpdate::AvailableCommandsUpdate(AvailableCommandsUpdate::new(commands)));
    let (jobs, mut waiting) = unbounded_channel();
    let handle = Handle { jobs, cancels: Rc::clone(&thread.cancels) };
    handles.upgrade().map(|handles| handles.borrow_mut().insert(thread.updates.id.to_string(), handle));
    while let Some((job, given_at)) = waiting.recv().await {
        thread.perform(job, given_at).await;
    }
    thread.session.close(&mut crate::terminal::notice).await;
}

impl Thread {
    async fn open(Start { launch, folder, mcp_servers, choice, client }: Start) -> Result<Self, Error> {
        let mut notices = Vec::new();
        let mut config = launch.config(&folder, &mut notices)?;
        mcp_servers
            .into_iter()
            .filter_map(super::content::server_from)
            .for_each(|(name, server)| config.add_mcp_server(&name, server));
        let asked_for = if let SessionChoice::Existing(id) = &choice { Some(id.clone()) } else { None };
        let mut note = |text: &str| notices.push(text.into());
        let (session, models) = tokio::join!(Session::open(&config, choice, true, &mut note), model_names(&config));
        let session = session?;
        let updates = Updates::new(client, asked_for.unwrap_or_else(|| session.id().into()).into(), config.cwd.clone());
        Ok(Self { session, config, updates, models, notices, cancels: Rc::default() })
    }

    fn options(&self) -> Vec<SessionConfigOption> {
        options(&self.session, &self.config, &self.models)
    }

    async fn perform(&mut self, job: Job, given_at: u64) {
        // If the editor has gone, the session is about to be closed.
        let _ = match job {
            Job::Prompt(content, to) => to.respond_with_result(self.prompt(content, given_at).await.map_err(refusal)),
            Job::SetOption(name, value, to) => to.respond_with_result(
                self.set(&name, &value).await.map(|()| SetSessionConfigOptionResponse::new(self.options())),
            ),
            Job::SetMode(mode, to) => {
                to.respond_with_result(self.set("permissions", &mode).await.map(|()| SetSessionModeResponse::new()))
            }
            Job::Replay(to) => {
                self.updates.replay(self.session.records());
                to.respond(LoadSessionResponse::new().modes(modes(&self.config)).config_options(self.options()))
            }
        };
    }

    async fn set(&mut self, name: &str, value: &str) -> acp::Result<()> {
        if !options::NAMES.contains(&name) {
            return Err(refusal(Error::Usage(format!(
                "There is no option {name}; there are {}.",
                options::NAMES.join(", ")
            ))));
        }
        self.session
            .set(&mut self.config, name, Some(value), &mut |text| self.notices.push(text.into()))
            .await
            .map_err(refusal)?;
        if name == "permissions" {
            self.updates.send(SessionUpdate::CurrentModeUpdate(CurrentModeUpdate::new(mode_of(&self.config))));
            self.updates.send(SessionUpdate::ConfigOptionUpdate(ConfigOptionUpdate::new(self.options())));
        }
        Ok(())
    }

    async fn prompt(&mut self, content: Vec<ContentBlock>, given_at: u64) -> Result<PromptResponse, Error> {
        let is_cancelled = |cancels: &Cancels| cancels.count.get() != given_at;
        if is_cancelled(&self.cancels) {
            return Ok(PromptResponse::new(StopReason::Cancelled));
        }
        self.notices.drain(..).for_each(|notice| self.updates.say(&notice));
        let setup = self.session.setup();
        let prompt =
            prompt_from(content, &self.config.cwd, if setup.is_guided() { 0 } else { setup.budget.window as usize })?;
        let first =
            match slash::interpret(&mut self.session, &mut self.config, prompt, &mut |text| self.updates.say(text))
                .await?
            {
                Step::Run(_) if is_cancelled(&self.cancels) => return Ok(PromptResponse::new(StopReason::Cancelled)),
                Step::Run(first) => first,
                Step::Done(report) => {
                    self.updates.say(&report);
                    return Ok(PromptResponse::new(StopReason::EndTurn));
                }
            };
        let ((run, mut commands), mut used) = (unbounded_channel(), [0; 4]);
        self.cancels.run.replace(Some(run.clone()));
        let mut show = |event: &Event| match event {
            Event::Question { id, need, diff } => ask(&self.updates, *id, need, diff.as_deref(), run.clone()),
            event => {
                if let Event::MessageEnd { message: Message::Assistant(reply) } = event {
                    let usage = &reply.usage;
                    used.iter_mut()
                        .zip([usage.input, usage.output, usage.cache_read, usage.cache_write])
                        .for_each(|(sum, more)| *sum += more);
                }
                self.updates.on_event(event);
            }
        };
        let outcome = self.session.run(first, &mut commands, &mut show).await;
        self.cancels.run.take();
        self.session.rest(&mut |text| self.updates.say(text)).await;
        self.report_usage();
        let reason = match outcome? {
            _ if is_cancelled(&self.cancels) => StopReason::Cancelled,
            Outcome::Interrupted => StopReason::Cancelled,
            Outcome::Failed(error) => return Err(Error::Failed(error)),
            Outcome::Unfinished(reason) => {
                self.updates.say(&format!("Unfinished: {}.", reason.trim_end_matches('.')));
                if reason.starts_with("the limit of") { StopReason::MaxTurnRequests } else { StopReason::EndTurn }
            }
            Outcome::Done => StopReason::EndTurn,
        };
        let [input, output, cache_read, cache_write] = used;
        Ok(PromptResponse::new(reason).usage(
            Usage::new(used.iter().sum(), input, output)
                .cached_read_tokens(cache_read)
                .cached_write_tokens(cache_write),
        ))
    }

    fn report_usage(&self) {
        let (used, records) = (self.session.window_use(), self.session.records().iter());
        let dollars: f64 = records
            .map(
                |record| {
                    if let Record::Message(Message::Assistant(reply)) = record { reply.usage.cost.total } else { 0.0 }
                },
            )
            .sum();
        let update = UsageUpdate::new(used.parts.iter().map(|(_, tokens)| tokens).sum(), used.window);
        self.updates.send(SessionUpdate::UsageUpdate(update.cost((dollars > 0.0).then(|| Cost::new(dollars, "USD")))));
    }
}

fn ask(updates: &Updates, id: u64, need: &Need, diff: Option<&str>, run: UnboundedSender<Command>) {
    let content = match need {
        Need::Command { command, .. } | Need::Unconfined { command, .. } => vec![fenced(command)],
        _ => diff.map(|diff| updates.diffs(diff)).unwrap_or_default(),
    };
    let call = updates.open_call.as_ref().map_or_else(|| format!("question-{id}").into(), |(call, _)| call.clone());
    let kinds = [
        PermissionOptionKind::AllowOnce,
        PermissionOptionKind::AllowAlways,
        PermissionOptionKind::AllowAlways,
        PermissionOptionKind::RejectOnce,
    ];
    let id_of = |answer: Answer| format!("{answer:?}").to_lowercase();
    let options = Answer::ALL
        .into_iter()
        .zip(kinds)
        .map(|(answer, kind)| PermissionOption::new(id_of(answer), answer.label(), kind));
    let fields = ToolCallUpdateFields::new().title(format!("Allow {need}?")).content(content);
    let asked = updates.client.send_request(RequestPermissionRequest::new(
        updates.id.clone(),
        ToolCallUpdate::new(call, fields),
        options.collect(),
    ));
    tokio::task::spawn_local(async move {
        let command = match asked.block_task().await.map(|reply| reply.outcome) {
            Ok(RequestPermissionOutcome::Cancelled) => Command::Abort,
            Ok(RequestPermissionOutcome::Selected(chosen)) => Command::Answer {
                id,
                answer: Answer::ALL
                    .into_iter()
                    .find(|&answer| *chosen.option_id.0 == id_of(answer))
                    .unwrap_or(Answer::No),
            },
            _ => Command::Answer { id, answer: Answer::No },
        };
        let _ = run.send(command);
    });
}

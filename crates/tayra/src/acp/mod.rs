//! `--mode acp`: the Agent Client Protocol, for editors. Each session has a task of its own.

mod content;
mod options;
mod thread;
mod updates;

use std::{
    cell::RefCell,
    collections::HashMap,
    io::Write,
    path::{Path, PathBuf},
    rc::Rc,
};

use agent_client_protocol::{
    self as acp, Agent, Client, Lines,
    schema::ProtocolVersion,
    v1::{ConnectionTo, Responder, schema::*},
};
use tayra_runtime::{Config, Error, Listed, SessionChoice, Settings, list_sessions, name_from};
use tokio::{
    sync::mpsc::{UnboundedReceiver, unbounded_channel},
    task::{JoinSet, LocalSet},
};

use self::thread::{Handle, Job, Opening};
use crate::signals::stop_requested;

/// What each session's config is loaded with.
#[derive(Clone)]
pub struct Launch {
    pub settings: Settings,
    pub agent_dir: Option<PathBuf>,
}

impl Launch {
    fn config(&self, folder: &Path, notices: &mut Vec<String>) -> Result<Config, Error> {
        let resolved = folder.canonicalize().ok().filter(|resolved| folder.is_absolute() && resolved.is_dir());
        let cwd = resolved
            .ok_or_else(|| Error::Usage(format!("{} is not the absolute path of a folder.", folder.display())))?;
        Config::load_in(cwd, self.settings.clone(), self.agent_dir.clone(), &mut |text| notices.push(text.into()))
    }
}

/// The library's handlers hold up every other message, so they only pass theirs on.
enum Incoming {
    New(NewSessionRequest, Responder<NewSessionResponse>),
    Load(LoadSessionRequest, Responder<LoadSessionResponse>),
    List(ListSessionsRequest, Responder<ListSessionsResponse>),
    Job(SessionId, Job),
    Cancel(SessionId),
}

pub async fn serve(launch: Launch) -> Result<u8, Error> {
    let (sender, incoming) = unbounded_channel();
    macro_rules! passing_on {
        ($request:ty, $wrap:expr) => {{
            let sender = sender.clone();
            async move |request: $request, responder, _| {
                let _ = sender.send($wrap(request, responder));
                Ok(())
            }
        }};
    }
    let capabilities = AgentCapabilities::new()
        .load_session(true)
        .mcp_capabilities(McpCapabilities::new().http(true))
        .prompt_capabilities(PromptCapabilities::new().image(true).embedded_context(true))
        .session_capabilities(SessionCapabilities::new().list(SessionListCapabilities::new()));
    let welcome = InitializeResponse::new(ProtocolVersion::V1)
        .agent_info(Implementation::new("tayra", env!("CARGO_PKG_VERSION")))
        .agent_capabilities(capabilities);
    // The library's own transport ends at a line that is not UTF-8. Here, that line alone gets a parse error.
    let mut input = crate::input_lines::each(|line| Some(Ok(line.map_or_else(|error| error, Into::into))));
    let lines = futures_util::stream::poll_fn(move |context| input.poll_recv(context));
    let outgoing = futures_util::sink::unfold((), async |(), line: String| writeln!(std::io::stdout(), "{line}"));
    let cancels = sender.clone();
    let connected = Agent
        .v1()
        .name("tayra")
        .on_receive_request(
            async move |_: InitializeRequest, responder, _| responder.respond(welcome.clone()),
            acp::on_receive_request!(),
        )
        .on_receive_request(passing_on!(NewSessionRequest, Incoming::New), acp::on_receive_request!())
        .on_receive_request(passing_on!(LoadSessionRequest, Incoming::Load), acp::on_receive_request!())
        .on_receive_request(passing_on!(ListSessionsRequest, Incoming::List), acp::on_receive_request!())
        .on_receive_request(
            passing_on!(PromptRequest, |asked: PromptRequest, to| Incoming::Job(
                asked.session_id,
                Job::Prompt(asked.prompt, to)
            )),
            acp::on_receive_request!(),
        )
        .on_receive_request(
            passing_on!(SetSessionConfigOptionRequest, |asked: SetSessionConfigOptionRequest, to| {
                let value = asked.value.as_value_id().map(ToString::to_string).unwrap_or_default();
                Incoming::Job(asked.session_id, Job::SetOption(asked.config_id.to_string(), value, to))
            }),
            acp::on_receive_request!(),
        )
        .on_receive_request(
            passing_on!(SetSessionModeRequest, |asked: SetSessionModeRequest, to| Incoming::Job(
                asked.session_id,
                Job::SetMode(asked.mode_id.to_string(), to)
            )),
            acp::on_receive_request!(),
        )
        .on_receive_notification(
            async move |cancel: CancelNotification, _| {
                let _ = cancels.send(Incoming::Cancel(cancel.session_id));
                Ok(())
            },
            acp::on_receive_notification!(),
        )
        .connect_with(Lines::new(outgoing, lines), async move |client| Ok(dispatch(launch, incoming, client).await));
    LocalSet::new()
        .run_until(connected)
        .await
        .map_err(|error| Error::Failed(format!("The connection to the editor failed: {error}.")))
}

/// Returns the exit status, once every session has been closed.
async fn dispatch(launch: Launch, mut incoming: UnboundedReceiver<Incoming>, client: ConnectionTo<Client>) -> u8 {
    let (handles, mut threads) = (Rc::new(RefCell::new(HashMap::<String, Handle>::new())), JoinSet::new());
    let mut stop = std::pin::pin!(stop_requested());
    let status = loop {
        let message = tokio::select! {
            biased;
            Some(message) = incoming.recv() => message,
            () = client.incoming_closed() => break 0,
            status = &mut stop => break status,
        };
        let mut open = |folder, mcp_servers, choice, opening| {
            let started = thread::Start { launch: launch.clone(), folder, mcp_servers, choice, client: client.clone() };
            threads.spawn_local(thread::live(started, opening, Rc::downgrade(&handles)));
        };
        match message {
            Incoming::New(asked, to) => open(asked.cwd, asked.mcp_servers, SessionChoice::New, Opening::New(to)),
            Incoming::Load(asked, to) => match handles.borrow().get(&*asked.session_id.0) {
                Some(handle) => handle.give(Job::Replay(to)),
                None => open(
                    asked.cwd,
                    asked.mcp_servers,
                    SessionChoice::Existing(asked.session_id.to_string()),
                    Opening::Load(to),
                ),
            },
            Incoming::List(asked, to) => drop(to.respond_with_result(sessions(&launch, asked.cwd).map_err(refusal))),
            Incoming::Job(id, job) => match handles.borrow().get(&*id.0) {
                Some(handle) => handle.give(job),
                None => job.refuse(refusal(Error::Usage(format!("There is no open session {id}.")))),
            },
            Incoming::Cancel(id) => handles.borrow().get(&*id.0).into_iter().for_each(Handle::cancel),
        }
    };
    handles.take().values().for_each(Handle::cancel);
    drop(handles);
    threads.join_all().await;
    status
}

/// With no `folder`, those of every project.
fn sessions(launch: &Launch, folder: Option<PathBuf>) -> Result<ListSessionsResponse, Error> {
    let here = folder.clone().or_else(|| std::env::current_dir().ok()).unwrap_or_default();
    let config = launch.config(&here, &mut Vec::new())?;
    let kept_in = config.session_folder();
    let listed = match (&folder, config.settings().session_dir) {
        (Some(_), _) => list_sessions(&kept_in, &config.cwd),
        (None, Some(_)) => Listed::all_in(&[kept_in]),
        (None, None) => {
            // The other folders there hold sub-agents' and cards' sessions.
            let beside = kept_in.parent().into_iter().flat_map(std::fs::read_dir).flatten().flatten();
            let projects = beside.filter(|entry| entry.file_name().to_string_lossy().starts_with("--"));
            Listed::all_in(&projects.map(|entry| entry.path()).collect::<Vec<_>>())
        }
    };
    let described = listed.into_iter().map(|listed| {
        let info = SessionInfo::new(listed.header.id, folder.clone().unwrap_or_else(|| listed.header.cwd.into()));
        let used = jiff::Timestamp::try_from(listed.used).ok().map(|time| time.to_string());
        info.title(listed.name.unwrap_or_else(|| name_from(&listed.prompts[0]))).updated_at(used)
    });
    Ok(ListSessionsResponse::new(described.collect()))
}

fn refusal(error: Error) -> acp::Error {
    let mut refusal =
        if matches!(error, Error::Usage(_)) { acp::Error::invalid_params() } else { acp::Error::internal_error() };
    refusal.message = error.to_string();
    refusal
}

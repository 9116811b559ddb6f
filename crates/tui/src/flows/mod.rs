//! The worker. Each command is a plain async function that may print, ask and wait; Esc drops it.

pub(crate) mod board;
pub(crate) mod conversation;
pub(crate) mod local;
pub(crate) mod models;
pub(crate) mod past;
pub(crate) mod planning;
pub(crate) mod settings;
mod start;
mod status;
mod ui;

use std::{
    io,
    sync::{Arc, mpsc::Sender},
    thread,
};

use tayra_protocol::{Block, Command, Event, Outcome, ToolOutput, quoted};
use tayra_runtime::{Config, Error, STACK_BYTES, Session, block_on};
use tokio::sync::{Notify, mpsc::UnboundedReceiver};

use self::ui::Ui;
use crate::{
    Start,
    draw::{Ink, Line},
    message::{Message, Task, Work},
    transcript::{bad, note},
};

pub(crate) struct Desk {
    config: Config,
    session: Session,
    ui: Ui,
    /// A flow sets this to have the loop run once it has returned, since a run must be stopped and never dropped.
    then_run: Option<Command>,
    /// Wakes when the user types a prompt.
    typing: Arc<Notify>,
    /// The server has read this conversation, as far as is known.
    is_warm: bool,
}

pub(crate) fn spawn(
    start: Start,
    view: Sender<Message>,
    tasks: UnboundedReceiver<Task>,
    commands: UnboundedReceiver<Command>,
) -> io::Result<()> {
    let worker = thread::Builder::new().name("worker".into()).stack_size(STACK_BYTES).spawn(move || {
        let ui = Ui(view);
        ui.send(Message::Ended(block_on(work(start, &ui, tasks, commands))));
    });
    worker.map(drop)
}

async fn work(
    start: Start,
    ui: &Ui,
    mut tasks: UnboundedReceiver<Task>,
    mut commands: UnboundedReceiver<Command>,
) -> Result<Option<String>, Error> {
    let Some(mut desk) = unless_stopped(start::open(start, ui), &mut commands).await.transpose()?.flatten() else {
        return Ok(None);
    };
    desk.show_conversation();
    desk.send_status();
    let mut result = desk.find_a_model(&mut commands).await;
    loop {
        let went_well = result.unwrap_or_else(|error| {
            ui.print(bad(&error.to_string()));
            false
        });
        desk.session.rest(&mut ui.notify()).await;
        desk.send_status();
        ui.send(Message::Idle { went_well });
        let task = tokio::select! {
            biased;
            task = tasks.recv() => task,
            never = desk.warm_up() => never,
        };
        let Some(task) = task else { break };
        // A command may change the model, the tools or the conversation.
        desk.is_warm = matches!(task.work, Work::Prompt(_));
        result = desk.perform(task).await;
    }
    let resume = desk.resume_command();
    desk.session.close(&mut ui.notify()).await;
    Ok(resume)
}

/// None if the user stopped it. Steering that comes meanwhile is not lost: the view sends it again as a prompt.
async fn unless_stopped<T>(work: impl Future<Output = T>, commands: &mut UnboundedReceiver<Command>) -> Option<T> {
    let stop = async { while commands.recv().await.is_some_and(|command| command != Command::Abort) {} };
    tokio::select! {
        biased;
        result = work => Some(result),
        () = stop => None,
    }
}

impl Desk {
    /// It never ends.
    async fn warm_up<T>(&mut self) -> T {
        if !self.is_warm && self.config.settings().warm_up != Some(false) {
            self.typing.notified().await;
            Box::pin(self.session.warm_up()).await;
        }
        std::future::pending().await
    }

    /// Returns whether it went well.
    async fn perform(&mut self, Task { work, mut commands }: Task) -> Result<bool, Error> {
        let ended = match work {
            Work::Prompt(prompt) => return self.prompt(prompt, &mut commands).await,
            Work::Plan(request) => return self.plan(request, &mut commands).await,
            Work::Research(question) => return self.research(question, &mut commands).await,
            Work::Shell { command, is_shared } => unless_stopped(self.shell(&command, is_shared), &mut commands).await,
            Work::Flow(flow, argument) => unless_stopped(flow(self, &argument), &mut commands).await,
        };
        match (ended.transpose()?, self.then_run.take()) {
            (None, _) => self.report(Outcome::Interrupted),
            (Some(()), Some(first)) => self.run(first, &mut commands).await,
            (Some(()), None) => Ok(true),
        }
    }

    async fn prompt(&mut self, prompt: Vec<Block>, commands: &mut UnboundedReceiver<Command>) -> Result<bool, Error> {
        let mut ready = Ok(true);
        if self.session.model().is_none() {
            let again = unless_stopped(self.session.resolve_again(&self.config, &mut self.ui.notify()), commands).await;
            ready = match again.transpose() {
                Ok(Some(())) => self.find_a_model(commands).await,
                other => other.map(|_| false),
            };
            self.send_status();
        }
        if matches!(ready, Ok(true)) && self.session.should_offer_the_web(&prompt) {
            ready = unless_stopped(self.offer_the_web(), commands).await.transpose().map(|answered| answered.is_some());
        }
        let checked = ready.and_then(|is_ready| Ok(is_ready.then_some(self.session.prepare_prompt(prompt.clone())?)));
        match checked {
            Ok(Some(expanded)) => self.run(Command::Prompt(expanded), commands).await,
            not_sent => {
                self.ui.send(Message::Draft(prompt));
                not_sent.map(|_| false)
            }
        }
    }

    async fn run(&mut self, first: Command, commands: &mut UnboundedReceiver<Command>) -> Result<bool, Error> {
        let outcome = self.session.run(first, commands, &mut |event| self.ui.show(event)).await?;
        self.report(outcome)
    }

    fn report(&self, outcome: Outcome) -> Result<bool, Error> {
        match outcome {
            Outcome::Done => return Ok(true),
            Outcome::Failed(error) => return Err(Error::Failed(error)),
            Outcome::Unfinished(reason) => {
                self.ui.print(note(&format!("Unfinished: {}.", reason.trim_end_matches('.'))))
            }
            Outcome::Interrupted => self.ui.print(vec![Line::of("Stopped.", Ink::Dim)]),
        }
        Ok(false)
    }

    async fn shell(&mut self, command: &str, is_shared: bool) -> Result<(), Error> {
        let (tool_call_id, tool_name, args) = (
            String::new(),
            "!".repeat(2 - usize::from(is_shared)),
            [("command".into(), command.into())].into_iter().collect::<serde_json::Map<_, _>>(),
        );
        self.ui.show(&Event::ToolExecutionStart {
            tool_call_id: String::new(),
            tool_name: tool_name.clone(),
            args: args.clone(),
        });
        let on_output = |text| {
            self.ui.show(&Event::ToolExecutionUpdate {
                tool_call_id: String::new(),
                tool_name: tool_name.clone(),
                args: args.clone(),
                partial_result: ToolOutput::text(text),
            });
        };
        let result = self.session.run_users_command(&self.config, command, is_shared, on_output).await?;
        self.ui.show(&Event::ToolExecutionEnd {
            tool_call_id,
            tool_name,
            is_error: result.is_error,
            result,
            duration_ms: None,
        });
        Ok(())
    }

    fn resume_command(&self) -> Option<String> {
        let path = self.session.path().filter(|path| path.exists())?;
        let is_usual = self.config.settings().session_dir.is_none() && path.starts_with(self.config.session_folder());
        Some(format!(
            "tayra --session {}",
            quoted(&if is_usual { self.session.id().into() } else { path.to_string_lossy() })
        ))
    }
}

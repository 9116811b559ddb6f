//! Runs a room's session on a thread of this server, one prompt or command at a time.

use std::{cell::RefCell, collections::VecDeque, path::Path, sync::Arc, time::Duration};

use tayra_protocol::{Block, Command, Event, Message, Outcome, Record, shortened, text_of, typed_words};
use tayra_runtime::{Config, Errand, Error, Hub, Library, Session, SessionChoice};
use tokio::sync::{
    mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel},
    oneshot,
};

use super::{Item, Order, Place, Prompt, Room, commands::command_in, room::permission_at};
use crate::{block_on, lock, view};

/// After this an idle session is closed, so that a terminal can open it.
const IDLE_LIMIT: Duration = Duration::from_secs(30 * 60);
const TITLE_DELAY: Duration = Duration::from_secs(2);
const TITLER: &str = "Give this conversation a title of two to six words. Reply with the title alone.";

pub(super) type Commands = UnboundedReceiver<Command>;

/// What the work in hand shares with whatever takes the orders meanwhile.
#[derive(Default)]
pub(super) struct Desk {
    /// It is a run, so a prompt steers it.
    pub is_steered: bool,
    steering: Vec<Prompt>,
    pub queue: VecDeque<Prompt>,
    /// For a question that is not the engine's.
    pub asker: Option<oneshot::Sender<Result<usize, String>>>,
}

pub(super) struct Host<'a> {
    pub room: &'a Room,
    pub desk: &'a RefCell<Desk>,
    pub config: Config,
    pub session: Session,
}

pub(super) fn run(room: &Room, base: &Config, mut orders: UnboundedReceiver<Order>) -> Result<(), Error> {
    block_on(async {
        let Some(Order::Prompt(first)) = orders.recv().await else { return Ok(()) };
        // The model that was chosen before may be why it cannot be opened.
        let model =
            typed_words(&first.content).strip_prefix("/model ").map(|name| ("model".into(), name.trim().into()));
        let desk = RefCell::new(Desk { queue: [first].into(), ..Desk::default() });
        room.set_busy(true);
        show_waiting(room, &desk.borrow());
        let (to_work, mut commands) = unbounded_channel();
        let stopped = async { commands.recv().await };
        let opened = tokio::select! {
            opened = Host::open(room, &desk, base, model) => opened?,
            _ = stopped => return Ok(()),
            never = take_orders(room, &desk, &mut orders, &to_work, None) => never,
        };
        let mut host = opened;
        host.serve(&mut orders).await;
        host.session.close(&mut room.notify()).await;
        Ok(())
    })
}

fn show_waiting(room: &Room, desk: &Desk) {
    let waiting = desk.steering.iter().chain(&desk.queue).map(|prompt| typed_words(&prompt.content)).collect();
    room.update(|state| state.status.waiting = waiting);
}

/// While something is being done. It never ends.
async fn take_orders<T>(
    room: &Room,
    desk: &RefCell<Desk>,
    orders: &mut UnboundedReceiver<Order>,
    to_work: &UnboundedSender<Command>,
    session: Option<(Arc<Library>, Arc<Hub>)>,
) -> T {
    let send = |command| drop(to_work.send(command));
    while let Some(order) = orders.recv().await {
        let mut desk = desk.borrow_mut();
        match (order, &session) {
            (Order::Abort, _) => send(Command::Abort),
            (Order::Answer { id, choice, text }, _) => match desk.asker.take() {
                Some(asker) => drop(asker.send(choice.ok_or(text))),
                None => send(Command::Answer { id, answer: permission_at(choice) }),
            },
            (Order::Prompt(prompt), Some((library, hub))) => match command_in(&prompt.content, library) {
                Some((name, words)) if name == "subagents" => room.show(super::commands::ask_the_hub(hub, &words)),
                None if desk.is_steered => {
                    let content = library.expand(prompt.content.clone()).unwrap_or(prompt.content);
                    send(Command::Steer(content.clone()));
                    desk.steering.push(Prompt { content, ..prompt });
                }
                _ => desk.queue.push_back(prompt),
            },
            (Order::Prompt(prompt), None) => desk.queue.push_back(prompt),
        }
        show_waiting(room, &desk);
    }
    // The room has been released. Each step of the work must hear of that.
    loop {
        send(Command::Abort);
        tokio::time::sleep(Duration::from_millis(200)).await;
    }
}

impl<'a> Host<'a> {
    async fn open(
        room: &'a Room,
        desk: &'a RefCell<Desk>,
        base: &Config,
        more: Option<(String, String)>,
    ) -> Result<Self, Error> {
        let mut config = match room.place {
            Place::Bot(id) => base.for_bot(base.db()?.bot(id)?, &mut room.notify())?,
            _ => base.in_folder(Path::new(&room.status().folder), &mut room.notify())?,
        };
        let chosen = lock(&room.state).settings.clone();
        chosen.iter().chain(&more).try_for_each(|(name, value)| config.set(name, value))?;
        config.front_end_instructions = Some(view::COMPONENT_INSTRUCTIONS);
        let choice = match (room.file().filter(|file| file.exists()), &room.place) {
            (Some(file), _) => SessionChoice::Existing(file.display().to_string()),
            (None, Place::Bot(_)) => SessionChoice::Latest,
            (None, _) if config.settings().no_session == Some(true) => SessionChoice::New,
            (None, _) => SessionChoice::WithId(room.id.clone()),
        };
        let mut session = Session::open(&config, choice, true, &mut room.notify()).await?;
        let parent = lock(&room.state).parent.take();
        parent.into_iter().for_each(|parent| session.set_parent(parent.display().to_string()));
        let host = Self { room, desk, config, session };
        host.show_status();
        Ok(host)
    }

    pub fn show_status(&self) {
        let (session, used) = (&self.session, self.session.window_use());
        self.room.update(|state| {
            state.file = session.path().map(Into::into);
            state.status.model =
                session.model().map(|model| format!("{}/{}", model.provider, model.id)).unwrap_or_default();
            state.status.context =
                session.model().map(|_| (used.parts.iter().map(|(_, tokens)| tokens).sum(), used.window));
            state.status.commands = session.library().commands().map(|(name, help, _)| (name, help.into())).collect();
        });
    }

    async fn serve(&mut self, orders: &mut UnboundedReceiver<Order>) {
        let (room, desk) = (self.room, self.desk);
        loop {
            let next = desk.borrow_mut().queue.pop_front();
            let Some(prompt) = next else {
                room.set_busy(false);
                self.session.rest(&mut room.notify()).await;
                match self.idle(orders).await {
                    Some(prompt) => desk.borrow_mut().queue.push_back(prompt),
                    None => return,
                }
                continue;
            };
            room.set_busy(true);
            show_waiting(room, &desk.borrow());
            let ((to_work, mut commands), handles) =
                (unbounded_channel(), (Arc::clone(self.session.library()), Arc::clone(self.session.hub())));
            let done = tokio::select! {
                done = Box::pin(self.perform(prompt, &mut commands)) => done,
                never = take_orders(room, desk, orders, &to_work, Some(handles)) => never,
            };
            let went_well = done.inspect_err(|error| room.show(Item::Error(error.to_string()))).unwrap_or(false);
            self.show_status();
            let mut desk = desk.borrow_mut();
            let Desk { steering, queue, .. } = std::mem::take(&mut *desk);
            for late in steering.into_iter().chain(queue) {
                if went_well { desk.queue.push_back(late) } else { room.show_unsent(&typed_words(&late.content)) }
            }
            show_waiting(room, &desk);
        }
    }

    /// Until the next prompt. None if the session is to be closed.
    async fn idle(&mut self, orders: &mut UnboundedReceiver<Order>) -> Option<Prompt> {
        let jobs = self.session.jobs();
        let waiting = async {
            self.write_a_title().await;
            tokio::time::sleep(IDLE_LIMIT).await;
            while jobs.running() > 0 {
                tokio::time::sleep(IDLE_LIMIT).await;
            }
        };
        let next = async {
            loop {
                if let Order::Prompt(prompt) = orders.recv().await? {
                    return Some(prompt);
                }
            }
        };
        let prompt = tokio::select! {
            biased;
            prompt = next => prompt,
            () = waiting => None,
        };
        // Whatever is sent from here on is refused, and so is not lost.
        prompt.or_else(|| {
            orders.close();
            None
        })
    }

    async fn write_a_title(&mut self) {
        let (records, answer) = (self.session.records(), self.session.last_answer());
        let is_named =
            records.iter().any(|record| matches!(record, Record::Name(_))) || matches!(self.room.place, Place::Bot(_));
        let first = records.iter().find_map(|record| {
            if let Record::Message(Message::User(prompt)) = record { Some(typed_words(&prompt.content)) } else { None }
        });
        let Some(first) =
            first.filter(|_| !is_named && !answer.is_empty() && self.config.settings().model_titles == Some(true))
        else {
            return;
        };
        tokio::time::sleep(TITLE_DELAY).await;
        let text = format!("{}\n\n{}", shortened(&first, 200), shortened(&answer, 100));
        let errand =
            Errand { system: TITLER, text, grammar: Some(r#"root ::= [A-Za-z] [^\n"]{4,50}"#), max_tokens: 24 };
        if let Ok((reply, _)) = self.session.complete(errand).await {
            let title = tayra_runtime::name_from(reply.lines().next().unwrap_or("").trim_matches(['"', '*', '#', ' ']));
            // The first words of the prompt stay as its name.
            let _ = self.rename(&title);
        }
    }

    pub fn rename(&mut self, title: &str) -> Result<(), Error> {
        if title.is_empty() || matches!(self.room.place, Place::Bot(_)) {
            return Err(Error::Usage("Give a name. A bot is renamed on the Team page.".into()));
        }
        self.session.record(Record::Name(title.into()))?;
        self.room.update(|state| state.status.title = title.into());
        Ok(())
    }

    /// Returns whether it went well.
    async fn perform(&mut self, Prompt { content, voice }: Prompt, commands: &mut Commands) -> Result<bool, Error> {
        if let Some((name, words)) = command_in(&content, self.session.library()) {
            return self.command(&name, &words, content, commands).await;
        }
        let words = typed_words(&content);
        let content = self.ready(content).await.inspect_err(|_| self.room.show_unsent(&words))?;
        if let Some(upload) = voice {
            self.session.record(Record::Voice(upload.clone()))?;
            self.room.show(Item::Voice(upload));
        }
        self.run(Command::Prompt(content), commands).await
    }

    pub async fn ready(&mut self, content: Vec<Block>) -> Result<Vec<Block>, Error> {
        if self.session.model().is_none() {
            self.session.resolve_again(&self.config, &mut self.room.notify()).await?;
            self.show_status();
        }
        self.session.prepare_prompt(content)
    }

    pub async fn run(&mut self, first: Command, commands: &mut Commands) -> Result<bool, Error> {
        let (room, desk) = (self.room, self.desk);
        desk.borrow_mut().is_steered = matches!(first, Command::Prompt(_));
        let mut show = |event: &Event| {
            if let Event::MessageEnd { message: Message::User(prompt) } = event {
                let mut desk = desk.borrow_mut();
                let delivered =
                    desk.steering.iter().position(|waiting| text_of(&waiting.content) == text_of(&prompt.content));
                delivered
                    .and_then(|at| desk.steering.remove(at).voice)
                    .into_iter()
                    .for_each(|upload| room.show(Item::Voice(upload)));
                show_waiting(room, &desk);
            }
            room.on_event(event)
        };
        Ok(self.session.run(first, commands, &mut show).await? == Outcome::Done)
    }
}

//! The open conversations, and what runs each: a thread here, a terminal, or tayra on another machine.

mod commands;
mod host;
mod item;
mod lasting;
mod planning;
mod room;
mod ssh;
mod terminal;
mod transcript;

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicU64, Ordering},
    },
    thread::JoinHandle,
    time::Duration,
};

use tayra_protocol::{CheckReport, Outcome};
use tayra_runtime::{Config, Error, db::Card, delegates_of};
use tayra_whatsapp::Heard;
use tokio::sync::{broadcast, watch};

pub(crate) use self::{
    commands::all_commands,
    item::Item,
    room::{Ask, Cursor, Order, Place, Prompt, Room, Status},
    ssh::remote_folders,
};
use crate::{
    Failure,
    catalog::{self, Catalog, Entry},
    lock,
};

const TICK: Duration = Duration::from_millis(500);
const MAX_DEPTH: usize = 8;

/// What a person who is not looking should hear of.
#[derive(Debug, Clone)]
pub(crate) enum Happening {
    Asked { room: String, title: String, ask: Ask },
    Ended { room: String, title: String, outcome: Outcome, check: Option<CheckReport>, answer: String },
    Card(Box<Card>),
}

pub(crate) struct Rooms {
    base: Config,
    pub catalog: Catalog,
    pub channel: crate::channel::Channel,
    open: Mutex<HashMap<String, Arc<Room>>>,
    hosts: Mutex<Vec<JoinHandle<()>>>,
    /// Wakes every client, which then looks for what is new to it.
    pub pulse: watch::Sender<()>,
    pub happenings: broadcast::Sender<Happening>,
    /// Grows when the sidebar or a page may be out of date.
    revision: AtomicU64,
    is_closing: AtomicBool,
}

pub(crate) fn latest_file(config: &Config, kind: &str, number: i64) -> Option<PathBuf> {
    catalog::sessions_in([config.data_folder.join("sessions").join(kind).join(number.to_string())])
        .into_iter()
        .next()
        .map(|(_, file)| file)
}

impl Rooms {
    pub fn new(base: Config) -> Arc<Self> {
        let (pulse, happenings) = (watch::Sender::new(()), broadcast::Sender::new(64));
        let (catalog, channel, open, hosts, revision, is_closing) = Default::default();
        Arc::new(Self { base, catalog, channel, open, hosts, pulse, happenings, revision, is_closing })
    }

    pub fn revision(&self) -> u64 {
        self.revision.load(Ordering::Relaxed)
    }

    pub fn touch(&self) {
        self.revision.fetch_add(1, Ordering::Relaxed);
        self.pulse.send_modify(|_| {});
    }

    pub fn tell(&self, happening: Happening) {
        if let Happening::Asked { room, ask, .. } = &happening {
            self.pass_on(room, Heard::Question(ask.clone().into()));
        }
        // Nobody may be listening.
        let _ = self.happenings.send(happening);
    }

    fn pass_on(&self, room: &str, heard: Heard) {
        if let Some(bridge) = self.channel.bridge() {
            bridge.hear(room, heard);
        }
    }

    pub fn if_open(&self, id: &str) -> Option<Arc<Room>> {
        lock(&self.open).get(id).cloned()
    }

    /// A session's id, `bot-N`, `card-N`, or one of those with `~` and a delegate's name. It may block.
    pub fn room(self: &Arc<Self>, id: &str) -> Result<Arc<Room>, Failure> {
        let room = match self.if_open(id) {
            Some(room) => room,
            None => self.add(id, self.place_of(id)?.ok_or_else(|| Failure::missing("There is no such session."))?),
        };
        room.catch_up();
        Ok(room)
    }

    /// Nothing is saved until its first prompt. A `key` that is a UUID becomes its id, so that asking twice makes one.
    pub fn create(self: &Arc<Self>, folder: PathBuf, host: Option<String>, key: Option<&str>) -> Arc<Room> {
        let id = key.and_then(|key| uuid::Uuid::try_parse(key).ok()).unwrap_or_else(uuid::Uuid::now_v7).to_string();
        self.add(
            &id,
            host.map_or_else(
                || Place::Here { folder: folder.clone(), file: None },
                |host| Place::Remote { host, folder: folder.clone() },
            ),
        )
    }

    fn add(self: &Arc<Self>, id: &str, place: Place) -> Arc<Room> {
        Arc::clone(lock(&self.open).entry(id.into()).or_insert_with(|| Room::new(id, place, self)))
    }

    fn place_of(self: &Arc<Self>, id: &str) -> Result<Option<Place>, Failure> {
        if id.matches('~').count() > MAX_DEPTH {
            return Ok(None);
        }
        let (db, number) = (self.base.db()?, |kind: &str| id.strip_prefix(kind)?.parse::<i64>().ok());
        if let Some((parent, name)) = id.rsplit_once('~') {
            let children = self.room(parent)?.file().map(|file| delegates_of(&file)).unwrap_or_default();
            let child = children.into_iter().find(|(child, _)| child.name.rsplit('/').next() == Some(name));
            return Ok(child.and_then(|(_, file)| Some(Place::Delegate { name: name.into(), file: file? })));
        }
        Ok(match (number("bot-"), number("card-")) {
            (Some(bot), _) => db.bots()?.iter().any(|known| known.id == bot).then_some(Place::Bot(bot)),
            (_, Some(card)) => db.card(card).ok().map(|_| Place::Card(card)),
            _ => match serde_json::from_str(&db.document(&format!("remote/{id}"))?.text) {
                Ok(Entry { host: Some(host), folder, .. }) => Some(Place::Remote { host, folder: folder.into() }),
                _ => catalog::file_of(&self.base, id)
                    .map(|file| Place::Here { folder: PathBuf::new(), file: Some(file) }),
            },
        })
    }

    fn id_for(&self, file: &Path) -> Option<String> {
        let bot = file
            .strip_prefix(self.base.data_folder.join("sessions/bots"))
            .ok()
            .and_then(|rest| rest.iter().next()?.to_str());
        bot.map(|number| format!("bot-{number}")).or_else(|| catalog::id_of(file).map(Into::into))
    }

    /// Notices what other processes do, while anyone is looking, and forgets the rooms that nobody uses.
    pub async fn tend<T>(self: Arc<Self>) -> Result<T, Error> {
        let mut state = (self.base.db()?, 0);
        loop {
            tokio::time::sleep(TICK).await;
            lock(&self.open).retain(|_, room| Arc::strong_count(room) > 1 || !room.is_stale());
            if self.pulse.receiver_count() == 0 {
                continue;
            }
            let (rooms, (db, seen)) = (Arc::clone(&self), state);
            let looked = tokio::task::spawn_blocking(move || {
                let revision = db.revision().unwrap_or(seen);
                (revision != seen).then(|| rooms.touch());
                rooms.follow_terminals();
                let watched: Vec<_> =
                    lock(&rooms.open).values().filter(|room| Arc::strong_count(room) > 1).cloned().collect();
                watched.iter().for_each(|room| room.catch_up());
                (db, revision)
            });
            state = looked.await.map_err(|error| Error::Failed(error.to_string()))?;
        }
    }

    fn keep(&self, host: JoinHandle<()>) {
        let mut hosts = lock(&self.hosts);
        hosts.retain(|host| !host.is_finished());
        hosts.push(host);
    }

    /// Stops every run that this server holds, and waits for that.
    pub fn close(&self) {
        self.is_closing.store(true, Ordering::SeqCst);
        let open: Vec<_> = lock(&self.open).values().cloned().collect();
        open.iter().for_each(|room| room.release());
        let hosts = std::mem::take(&mut *lock(&self.hosts));
        hosts.into_iter().for_each(|host| drop(host.join()));
    }
}

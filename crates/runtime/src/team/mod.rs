//! Sub-agents. Each session has a hub with its own children, and each turn of a child runs on a thread of its own.
//!
//! No child works while its parent is idle: a run waits for them, or stops them.

mod admit;
mod brief;
mod child;
mod context;
mod contracts;
mod dispatch;
mod field;
mod schedule;
mod state;
mod surface;
mod turn;
mod verbs;
mod words;

use std::{
    collections::VecDeque,
    path::PathBuf,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError, Weak,
        atomic::{AtomicBool, AtomicUsize},
    },
    time::Duration,
};

use tayra_core::Setup;
use tayra_llm::Target;
use tayra_protocol::{BYTES_PER_TOKEN, CheckRun, ChildState, Command, Event, Need};
use tayra_store::Origin;
use tayra_tools::{Grants, Jobs, Workspace};
use tokio::sync::mpsc::UnboundedSender;

use self::{child::Child, context::Context};
pub use self::{
    child::{Assignment, delegates_of},
    words::AGENT_USAGE,
};
use crate::{Config, Error, Library, keeper::Keeper, line::Line, project::Project};

const POLL: Duration = Duration::from_millis(5);
const STALL_SECONDS: u64 = 600;

/// What a child is made from: its parent, as that was at its latest call.
pub(crate) struct Seed {
    pub config: Arc<Config>,
    pub library: Arc<Library>,
    pub project: Project,
    pub workspace: Workspace,
    pub jobs: Weak<Jobs>,
    pub target: Target,
    pub setup: Setup,
    pub slots: Option<u64>,
    pub keeper: Option<Keeper>,
    pub origin: Origin,
    pub grants: Grants,
    pub can_ask: bool,
    pub users_words: String,
    pub summary: String,
}

pub(crate) enum Kin {
    Topmost(UnboundedSender<Event>),
    /// Its parent's hub, and its label there.
    Child(Arc<Hub>, String),
}

/// What all the hubs under one user's session share.
struct Team {
    context: Context,
    events: UnboundedSender<Event>,
    running: AtomicUsize,
    /// The server's slots ran out of their common cache.
    is_cramped: AtomicBool,
}

pub struct Hub {
    team: Arc<Team>,
    parent: Option<(Arc<Hub>, String)>,
    folder: PathBuf,
    table: Mutex<Table>,
}

#[derive(Default)]
struct Table {
    children: Vec<Child>,
    seed: Option<Arc<Seed>>,
    /// What children wait to have the user's leave for.
    requests: VecDeque<Request>,
    dollars_left: Option<f64>,
    /// Spent by children, and not yet counted by the parent.
    unbilled: f64,
    is_in_a_wave: bool,
    /// How often the parent has been given its news, which is after each of its calls.
    calls: u64,
    /// How the last wave's `verify` went before it began.
    baseline: Option<CheckRun>,
}

struct Request {
    label: String,
    id: u64,
    need: Need,
    diff: Option<String>,
}

impl Table {
    fn child(&mut self, label: &str) -> Result<&mut Child, String> {
        let found = self.children.iter_mut().find(|child| child.label().eq_ignore_ascii_case(label));
        found.ok_or_else(|| format!("There is no sub-agent {label}; see `tayra agent ls`."))
    }
}

impl Hub {
    /// Takes up the children that an earlier process left in `folder`, and answers the `tayra agent` of this shell's commands.
    pub(crate) fn open(folder: PathBuf, kin: Kin, jobs: &Jobs) -> Result<Arc<Self>, Error> {
        let (team, parent) = match kin {
            Kin::Topmost(events) => (
                Arc::new(Team {
                    context: Context::open(&folder)?,
                    events,
                    running: 0.into(),
                    is_cramped: false.into(),
                }),
                None,
            ),
            Kin::Child(hub, label) => (Arc::clone(&hub.team), Some((hub, label))),
        };
        let hub = Arc::new(Self {
            table: Mutex::new(Table { children: child::load(&folder)?, ..Table::default() }),
            team,
            parent,
            folder,
        });
        let weak = Arc::downgrade(&hub);
        jobs.set_desk(
            "agent",
            Arc::new(move |folder, words| weak.upgrade().ok_or("The session has ended.")?.answer(folder, words)),
        );
        Ok(hub)
    }

    pub(crate) fn as_topmost(&self) -> Kin {
        Kin::Topmost(self.team.events.clone())
    }

    fn table(&self) -> MutexGuard<'_, Table> {
        self.table.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn sow(&self, seed: Seed) {
        self.table().seed = Some(Arc::new(seed));
    }

    fn seed(&self) -> Result<Arc<Seed>, String> {
        self.table().seed.clone().ok_or_else(|| "Run it as `tayra agent ...`, and not from a script.".into())
    }

    /// Empty for the user's session, and else like `a/b/`.
    fn lineage(&self) -> String {
        self.parent.as_ref().map_or(String::new(), |(hub, label)| format!("{}{label}/", hub.lineage()))
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.table().children.iter().any(|child| child.state().is_live())
    }

    pub(crate) fn take_spending(&self) -> f64 {
        std::mem::take(&mut self.table().unbilled)
    }

    pub(crate) fn allow_spending(&self, dollars: Option<f64>) {
        self.table().dollars_left = dollars;
    }

    /// What the parent has not been told: reports, questions and stalls. Each is given once.
    pub(crate) fn news(&self) -> Option<String> {
        self.table().calls += 1;
        self.news_of(|_| true)
    }

    fn news_of(&self, is_wanted: impl Fn(&Child) -> bool) -> Option<String> {
        let mut table = self.table();
        let (seed, count) = (table.seed.clone(), table.children.iter().filter(|child| !child.is_told).count().max(1));
        let room = seed.as_ref().map_or(1000, |seed| seed.setup.budget.window / 6) * BYTES_PER_TOKEN / count as u64;
        let patience = seed.and_then(|seed| seed.config.settings().agent_stall).unwrap_or(STALL_SECONDS);
        let news: Vec<String> = table
            .children
            .iter_mut()
            .filter(|child| is_wanted(child))
            .flat_map(|child| child.take_news(&self.folder, room as usize, patience))
            .collect();
        Some(news.join("\n\n")).filter(|news| !news.is_empty())
    }

    /// A moment's wait, or as long as the user takes over a child's request.
    pub(crate) async fn pause(&self, line: &Line) {
        let request = self.table().requests.pop_front();
        let Some(Request { label, id, need, diff }) = request else { return tokio::time::sleep(POLL).await };
        line.notice(format!("The sub-agent {label} asks:"));
        let answer = line.ask(need, diff).await;
        let _ = self.table().child(&label).map(|child| child.send(Command::Answer { id, answer }));
    }

    /// Stops every child, and waits until their processes have ended.
    pub(crate) async fn halt(&self) {
        while self.is_busy() {
            self.table()
                .children
                .iter_mut()
                .filter(|child| child.state().is_live())
                .for_each(|child| self.stop(child, "it was stopped with its parent"));
            tokio::time::sleep(POLL).await;
        }
    }

    fn stop(&self, child: &mut Child, why: &str) {
        child.inbox.clear();
        child.reason = why.into();
        match child.state() {
            ChildState::Queued => self.set_state(child, ChildState::Stopped),
            _ => child.send(Command::Abort),
        }
    }

    fn set_state(&self, child: &mut Child, state: ChildState) {
        (child.status.state, child.is_told) = (state, false);
        child.status.activity.clear();
        if let Err(error) = child.save(&self.folder) {
            self.notice(child.label(), &format!("its state cannot be saved: {error}."));
        }
        self.show(child);
    }

    fn show(&self, child: &Child) {
        // With nobody left to hear it, the session is closing.
        let _ = self.team.events.send(Event::Subagent(child.status_now()));
    }

    fn notice(&self, label: &str, text: &str) {
        let _ = self.team.events.send(Event::Notice { message: format!("[{}{label}] {text}", self.lineage()) });
    }
}

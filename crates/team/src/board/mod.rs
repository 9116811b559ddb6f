//! The board's workers. Each claims a card, runs a session on it, and moves it by what that run proves.

mod attempt;
mod beside;
mod ending;
mod job;
mod prompt;
mod split;
mod verify;

use std::{
    collections::HashMap,
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
        mpsc::{RecvTimeoutError, channel},
    },
    thread,
    time::{Duration, Instant},
};

use tayra_protocol::Event;
use tayra_runtime::{
    Config, Error, STACK_BYTES, block_on,
    db::{Card, Db, Filter, Worker},
};

use self::job::Job;
pub use self::split::split;

const POLL: Duration = Duration::from_millis(100);
/// After a failure that is not the card's own, such as a server that is down.
const BOT_REST: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub struct Options {
    pub filter: Filter,
    pub jobs: usize,
    pub until_idle: bool,
    pub worktrees: bool,
    pub rechecks: bool,
    pub lease_seconds: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            filter: Filter::default(),
            jobs: 1,
            until_idle: false,
            worktrees: false,
            rechecks: true,
            lease_seconds: 60,
        }
    }
}

pub enum News<'a> {
    /// A worker has moved it.
    Card(&'a Card),
    /// Its check was run again, and this is what came of that.
    Verified(&'a Card, Result<(), &'a str>),
    Event(i64, &'a Event),
    Problem(&'a str),
}

/// The workers of one process.
pub struct Crew<'a> {
    config: &'a Config,
    options: Options,
    stop: &'a AtomicBool,
    tell: &'a (dyn Fn(News<'_>) + Sync),
    worker: Worker,
    /// Each bot whose cards cannot be worked on, and since when.
    resting: Mutex<HashMap<i64, Instant>>,
    /// A card has been finished since the done ones were last checked again.
    has_news: AtomicBool,
}

impl<'a> Crew<'a> {
    pub fn new(
        config: &'a Config,
        options: Options,
        stop: &'a AtomicBool,
        tell: &'a (dyn Fn(News<'_>) + Sync),
    ) -> Result<Self, Error> {
        let worker = config.db()?.new_worker(options.lease_seconds)?;
        Ok(Self { config, options, stop, tell, worker, resting: Mutex::default(), has_news: true.into() })
    }

    /// Blocks until it is stopped, or idle. False if cards were left because a bot could not work.
    pub fn run(&self) -> Result<bool, Error> {
        self.on_threads(self.options.jobs, async |db| self.take_cards(db).await)?;
        Ok(self.resting().is_empty())
    }

    /// Runs these cards' checks now.
    pub fn verify(&self, cards: &[Card]) -> Result<(), Error> {
        self.on_threads(1, async |db| Job::watch(self, db, None, async |job| job.verify(cards, false).await).await)
    }

    /// Keeps the leases alive meanwhile. One thread's error stops the others.
    fn on_threads(&self, count: usize, work: impl AsyncFn(&Db) -> Result<(), Error> + Sync) -> Result<(), Error> {
        let failed = |error: std::io::Error| Error::Failed(format!("Cannot start a worker: {error}."));
        let one = || block_on(work(&self.config.db()?));
        let guarded = || {
            let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(one));
            result
                .unwrap_or_else(|_| Err(Error::Failed("A worker crashed.".into())))
                .inspect_err(|_| self.stop.store(true, Ordering::Relaxed))
        };
        let (db, beat) = (self.config.db()?, Duration::from_secs(self.options.lease_seconds.into()) / 4);
        thread::scope(|scope| {
            let (_is_alive, ended) = channel::<()>();
            scope.spawn(move || {
                while ended.recv_timeout(beat) == Err(RecvTimeoutError::Timeout) {
                    // If it keeps failing the lease lapses, which the work notices.
                    let _ = db.heartbeat(&self.worker);
                }
            });
            let start =
                |_| thread::Builder::new().name("worker".into()).stack_size(STACK_BYTES).spawn_scoped(scope, guarded);
            let threads: Vec<_> = (0..count).map(start).collect();
            let results: Vec<_> =
                threads.into_iter().map(|thread| thread.map_err(failed)?.join().unwrap_or(Ok(()))).collect();
            results.into_iter().collect()
        })
    }

    async fn take_cards(&self, db: &Db) -> Result<(), Error> {
        while !self.stop.load(Ordering::Relaxed) {
            let place = |card: &Card| (!self.is_resting(card.bot)).then(|| self.may_go_beside(card));
            if let Some(claim) = db.claim(&self.worker, &self.options.filter, place)? {
                (self.tell)(News::Card(&claim.card));
                Job::watch(self, db, Some(claim.fence), async |job| job.work_on(claim).await).await?;
                self.has_news.store(true, Ordering::Relaxed);
                continue;
            }
            let is_idle =
                db.atomically(|| Ok::<_, Error>(!db.has_leases(&self.options.filter)? && !self.has_work(db)?))?;
            if is_idle && self.options.rechecks && self.has_news.swap(false, Ordering::Relaxed) {
                Job::watch(self, db, None, async |job| job.recheck().await).await?;
            } else if is_idle && self.options.until_idle {
                break;
            } else {
                tokio::time::sleep(if is_idle { 5 * POLL } else { POLL }).await;
            }
        }
        Ok(())
    }

    fn has_work(&self, db: &Db) -> Result<bool, Error> {
        Ok(db.ready(&self.options.filter)?.iter().any(|card| !self.is_resting(card.bot)))
    }

    fn resting(&self) -> MutexGuard<'_, HashMap<i64, Instant>> {
        self.resting.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_resting(&self, bot: i64) -> bool {
        self.resting().get(&bot).is_some_and(|since| self.options.until_idle || since.elapsed() < BOT_REST)
    }
}

//! `tayra serve`: pages that are rendered here, a JSON API, and one socket a tab that keeps both up to date.
//!
//! A conversation is a `Room`. Whatever runs it writes into the room, and each client reads what has changed since its own
//! cursor, so a slow client holds up nobody.

mod api;
mod assets;
mod catalog;
mod channel;
mod failure;
mod gate;
mod rooms;
mod uploads;
mod view;
mod workers;

use std::{
    net::SocketAddr,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use axum::{Router, middleware, serve::ListenerExt};
use tayra_runtime::{Config, Error, block_on};
use tokio::net::TcpListener;

use self::{failure::Failure, gate::Gate, rooms::Rooms, uploads::Uploads, workers::Workers};

pub struct Options {
    pub address: SocketAddr,
    pub runs_workers: bool,
}

pub(crate) struct App {
    /// As it was at the start.
    base: Config,
    gate: Gate,
    rooms: Arc<Rooms>,
    uploads: Uploads,
    workers: Workers,
    /// How far the speech model's download has come, in words.
    download: Mutex<Option<String>>,
}

pub(crate) type Shared = axum::extract::State<Arc<App>>;

impl App {
    /// With what has been saved since the start.
    fn config(&self) -> Result<Config, Error> {
        self.base.in_folder(&self.base.cwd, &mut |_| {})
    }
}

/// Runs until `stop`. `on_ready` is given the address that logs a browser in.
pub async fn serve<T>(
    config: Config,
    options: Options,
    notify: tayra_runtime::Notify<'_>,
    on_ready: impl FnOnce(&str),
    stop: impl Future<Output = T>,
) -> Result<T, Error> {
    let failed = |error: std::io::Error| {
        Error::Failed(format!("Cannot listen on {}: {error}; choose another --port.", options.address))
    };
    let listener = TcpListener::bind(options.address).await.map_err(failed)?;
    let gate = Gate::new(&config, listener.local_addr().map_err(failed)?)?;
    let rooms = Rooms::new(config.clone());
    if let Err(error) = rooms.channel.start(&config, &gate.own_address(), &rooms) {
        notify(&error.to_string());
    }
    let workers = Workers::start(&config, &rooms, options.runs_workers);
    let app = Arc::new(App {
        uploads: Uploads::new(&config),
        base: config,
        gate,
        rooms,
        workers,
        download: Mutex::default(),
    });
    let guarded =
        Router::new().merge(api::routes()).merge(view::routes()).merge(assets::routes()).merge(gate::routes());
    let router = guarded
        .fallback(async || Failure::missing("There is no such page."))
        .layer(middleware::from_fn_with_state(Arc::clone(&app), gate::guard));
    let service = router.with_state(Arc::clone(&app)).into_make_service_with_connect_info::<SocketAddr>();
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    let ended = tokio::select! {
        biased;
        stopped = stop => Ok(stopped),
        never = async { on_ready(&app.gate.entrance()); Arc::clone(&app.rooms).tend().await } => never,
        served = axum::serve(listener, service) => Err(failed(served.err().unwrap_or(std::io::ErrorKind::BrokenPipe.into()))),
    };
    let _ = tokio::task::spawn_blocking(move || {
        app.rooms.channel.stop();
        app.rooms.close();
        app.workers.stop();
    })
    .await;
    ended
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For work on files or the database.
async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T, Failure> + Send + 'static) -> Result<T, Failure> {
    tokio::task::spawn_blocking(work).await.map_err(|error| Error::Failed(error.to_string()))?
}

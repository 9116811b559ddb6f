//! tayra's end of a supervisor.

use std::{
    collections::HashMap,
    ffi::OsString,
    io::{self, BufReader, Read},
    path::{Path, PathBuf},
    process::{Child, ChildStdin, Command, Stdio},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicU64, Ordering},
    },
    thread,
};

use crate::{
    Backend, Launch, Policy, Report,
    wire::{self, Order},
};

type Listener = Box<dyn FnMut(Report, &[u8]) + Send>;
/// None once the supervisor has gone.
type Listeners = Mutex<Option<HashMap<u64, Listener>>>;

/// Lasts while any of its commands does. Dropping the last handle ends every process in it, and waits for that.
pub struct Sandbox {
    backend: Backend,
    policy: Policy,
    footing: Vec<(PathBuf, u64)>,
    supervisor: Child,
    orders: Mutex<Option<ChildStdin>>,
    listeners: Arc<Listeners>,
    last_id: AtomicU64,
}

/// Dropping it ends the command.
pub struct Running {
    sandbox: Arc<Sandbox>,
    id: u64,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Sandbox {
    /// `binary` must call `supervise` when given `SUPERVISE`. Commands get exactly `variables`.
    pub fn start(
        backend: Backend,
        policy: &Policy,
        binary: &Path,
        variables: &[(OsString, OsString)],
    ) -> io::Result<Arc<Self>> {
        let mut result = Err(io::ErrorKind::Unsupported.into());
        for mut command in backend.commands(policy, binary)? {
            result = result
                .or_else(|_| Self::start_with(command.env_clear().envs(variables.iter().cloned()), backend, policy));
        }
        result
    }

    /// For a supervisor that something else confines, such as a container.
    pub fn attach(command: &mut Command) -> io::Result<Arc<Self>> {
        Self::start_with(command, Backend::Unconfined, &Policy::default())
    }

    fn start_with(command: &mut Command, backend: Backend, policy: &Policy) -> io::Result<Arc<Self>> {
        let footing = backend.footing(policy);
        let mut supervisor = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let (orders, reports, complaints) =
            (supervisor.stdin.take(), supervisor.stdout.take(), supervisor.stderr.take());
        let listeners = Arc::new(Mutex::new(Some(HashMap::new())));
        let sandbox = Self {
            backend,
            policy: policy.clone(),
            footing,
            supervisor,
            orders: Mutex::new(orders),
            listeners,
            last_id: 0.into(),
        };
        let landlock = (backend == Backend::Landlock).then(|| policy.clone());
        sandbox.order(0, &Order::Confine { landlock, in_namespaces: backend.has_namespaces() }, &[]);

        let mut reports = BufReader::new(reports.ok_or(io::ErrorKind::BrokenPipe)?);
        match wire::receive(&mut reports) {
            Some((_, Report::Ended { error: None }, _)) => {}
            Some((_, Report::Ended { error: Some(error) }, _)) => return Err(io::Error::other(error)),
            _ => {
                let mut said = String::new();
                complaints.ok_or(io::ErrorKind::BrokenPipe)?.take(1000).read_to_string(&mut said)?;
                return Err(io::Error::other(said.lines().next().unwrap_or("it stopped at once").to_owned()));
            }
        }
        let listeners = Arc::clone(&sandbox.listeners);
        thread::spawn(move || {
            while let Some((id, report, payload)) = wire::receive(&mut reports) {
                if let Some(listener) = lock(&listeners).as_mut().and_then(|listeners| listeners.get_mut(&id)) {
                    listener(report, &payload);
                }
            }
            lock(&listeners).take().into_iter().flatten().for_each(|(_, mut listener)| listener(lost(), &[]));
        });
        Ok(Arc::new(sandbox))
    }

    /// It is alive, and still enforces `policy`.
    pub fn serves(&self, policy: &Policy) -> bool {
        lock(&self.listeners).is_some() && self.policy == *policy && self.footing == self.backend.footing(policy)
    }

    /// `listener` is called on another thread.
    pub fn launch(
        self: &Arc<Self>,
        launch: Launch,
        mut listener: impl FnMut(Report, &[u8]) + Send + 'static,
    ) -> Running {
        let id = self.last_id.fetch_add(1, Ordering::Relaxed) + 1;
        match lock(&self.listeners).as_mut() {
            Some(listeners) => drop(listeners.insert(id, Box::new(listener))),
            None => listener(lost(), &[]),
        }
        self.order(id, &Order::Launch(launch), &[]);
        Running { sandbox: Arc::clone(self), id }
    }

    fn order(&self, id: u64, order: &Order, payload: &[u8]) {
        // If the supervisor is gone, the reader tells every listener.
        let _ = lock(&self.orders).as_mut().map(|orders| wire::send(orders, id, order, payload));
    }
}

fn lost() -> Report {
    Report::Ended { error: Some("the sandbox was killed".into()) }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        lock(&self.orders).take();
        let _ = self.supervisor.wait();
    }
}

impl Running {
    pub fn send_input(&self, bytes: &[u8]) {
        self.sandbox.order(self.id, &Order::Input, bytes);
    }

    /// After all that has been sent.
    pub fn close_input(&self) {
        self.sandbox.order(self.id, &Order::CloseInput, &[]);
    }

    /// Its listener still hears how it ended.
    pub fn kill(&self) {
        self.sandbox.order(self.id, &Order::Kill, &[]);
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.kill();
        lock(&self.sandbox.listeners).as_mut().map(|listeners| listeners.remove(&self.id));
    }
}

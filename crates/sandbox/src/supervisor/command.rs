//! One shell and all that it starts: no terminal, its output relayed, and ended as a group.

use std::{
    fs,
    io::{self, Read, Write},
    path::{Path, PathBuf},
    process::{Child, Command, ExitStatus, Stdio},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{Receiver, RecvTimeoutError, Sender, channel},
    },
    thread,
    time::Duration,
};

use tempfile::TempDir;

use super::{family, report};
use crate::{Launch, Report, Status};

/// How long to go on reading after the shell exits while something in the background holds its output.
const DRAIN: Duration = Duration::from_millis(100);
const POLL: Duration = Duration::from_millis(50);

/// Runs the command in the file `$1`, and leaves the folder that it ended in in `$2`.
const WRAPPER: &str =
    r#"__command=$(<"$1"); __note=$2; set --; trap 'pwd -P >"$__note" 2>/dev/null' EXIT; eval "$__command""#;

/// Dropping it ends the command.
pub(super) struct Started {
    group: u32,
    has_ended: Arc<AtomicBool>,
    input: Option<Sender<Vec<u8>>>,
}

impl Started {
    pub fn launch(id: u64, launch: &Launch) -> io::Result<Self> {
        // A file, because one argument cannot hold a long command. `rm -rf "$TMPDIR"` must not end the session.
        fs::create_dir_all(std::env::temp_dir())?;
        let files = TempDir::with_prefix(".command-")?;
        let (script, note) = (files.path().join("command.ps1"), files.path().join("folder"));
        fs::write(&script, &launch.command)?;

        let mut command = Command::new(&launch.shell);
        if ["powershell", "pwsh"]
            .iter()
            .any(|name| Path::new(&launch.shell).file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(name)))
        {
            command.args(["-NoProfile", "-NonInteractive", "-ExecutionPolicy", "Bypass", "-File"]).arg(&script);
        } else {
            command.args(["-c", WRAPPER, "bash"]).arg(&script).arg(&note);
        }
        let (mut output, writer) = io::pipe()?;
        command
            .envs(launch.variables.iter().cloned())
            .stdin(if launch.takes_input { Stdio::piped() } else { Stdio::null() })
            .stdout(writer.try_clone()?)
            .stderr(writer);
        command.current_dir(launch.folders.iter().find(|folder| folder.is_dir()).ok_or(io::ErrorKind::NotFound)?);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = family::spawn_shell(&mut command)?;

        let (input, to_feed) = channel::<Vec<u8>>();
        if let Some(mut stdin) = child.stdin.take() {
            thread::spawn(move || to_feed.into_iter().try_for_each(|bytes| stdin.write_all(&bytes)));
        }
        let (is_open, closed) = channel::<()>();
        thread::spawn(move || {
            let mut buffer = vec![0; 64 << 10];
            while let Ok(read @ 1..) = output.read(&mut buffer) {
                report(id, &Report::Output, &buffer[..read]);
            }
            drop(is_open);
        });
        let started = Self { group: child.id(), has_ended: Arc::default(), input: Some(input) };
        let has_ended = Arc::clone(&started.has_ended);
        thread::spawn(move || {
            follow(id, child, files, &closed);
            has_ended.store(true, Ordering::Relaxed);
            report(id, &Report::Ended { error: None }, &[]);
        });
        Ok(started)
    }

    pub fn feed(&self, bytes: Vec<u8>) {
        // A command that has closed its input wants no more.
        let _ = self.input.as_ref().map(|input| input.send(bytes));
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }
}

impl Drop for Started {
    fn drop(&mut self) {
        // Once the group is empty, its number may be another's.
        if !self.has_ended.load(Ordering::Relaxed) {
            family::kill_group(self.group);
        }
    }
}

/// Reports the shell's exit, and returns once its group is empty.
fn follow(id: u64, mut shell: Child, files: TempDir, output_closed: &Receiver<()>) {
    let status = family::wait_for_shell(&mut shell).map_or(Status::Code(-1), status_of);
    let is_output_open = output_closed.recv_timeout(DRAIN) == Err(RecvTimeoutError::Timeout);
    let folder = fs::read_to_string(files.path().join("folder"))
        .ok()
        .map(|text| PathBuf::from(text.trim_end_matches(['\r', '\n'])));
    drop(files);
    let is_lingering = family::group_is_alive(shell.id());
    if is_output_open && !is_lingering {
        // Only a slow reader is left, or something that has left the group.
        let _ = output_closed.recv_timeout(10 * DRAIN);
    }
    report(
        id,
        &Report::Exited {
            status,
            folder: folder.filter(|folder| folder.is_dir()),
            is_lingering,
            is_busy: family::has_children(),
        },
        &[],
    );
    while family::group_is_alive(shell.id()) {
        thread::sleep(POLL);
    }
    let _ = output_closed.recv_timeout(if is_lingering { DRAIN } else { Duration::ZERO });
}

fn status_of(status: ExitStatus) -> Status {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return Status::Signal(signal);
    }
    Status::Code(status.code().unwrap_or(-1))
}

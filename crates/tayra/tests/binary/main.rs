//! End-to-end tests: the real binary, in a scratch folder, against a server that the test started.
#![cfg(unix)]
#![allow(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

/// Runs each of these functions of a project once under each Linux back end.
macro_rules! in_each_sandbox {
    ($($test:ident),* $(,)?) => {
        in_each_sandbox!(@ bubblewrap $($test)*);
        in_each_sandbox!(@ landlock $($test)*);
    };
    (@ $backend:ident $($test:ident)*) => {
        mod $backend {
            $(
                #[test]
                #[ignore = "needs this sandbox, git and python3; scripts/test runs it"]
                fn $test() {
                    super::$test(crate::project().variable("TAYRA_SANDBOX", stringify!($backend)));
                }
            )*
        }
    };
}

mod acp;
mod advice;
mod app;
mod attempts;
mod board;
mod check;
mod config;
mod context;
mod contract;
mod crashes;
mod discovery;
mod doctor;
mod edits;
mod errors;
mod eval;
mod extensions;
mod file_tools;
mod guards;
mod guidance;
mod history_rules;
mod hosted;
mod install;
mod jobs;
mod local_model;
mod local_servers;
mod permissions;
mod prompt;
mod real_servers;
mod recovery;
mod repair;
mod rpc;
mod sandbox;
mod serve;
mod sessions;
mod settled;
mod shell;
mod sql;
mod stalls;
mod streams;
mod switches;
mod team;
mod text_protocol;
mod undo;
mod web;
mod whatsapp;

use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tayra_testkit::{Project, Response, Run, Server};

fn project() -> Project {
    Project::new(env!("CARGO_BIN_EXE_tayra"))
}

fn ok() -> Response {
    Response::text("All done.")
}

fn stalling(text: &str) -> Response {
    Response::unfinished(&[json!({"choices": [{"delta": {"content": text}}]})])
}

/// Has one of the scripts in `tests/clients` drive tayra through a prompt, a question and a cancel.
fn through_real_client(script: &str) -> String {
    let server = Server::llamacpp().replies([Response::calls(&[write("a.txt", "A\n")]), ok(), stalling("Half way,")]);
    let packages = std::env::var("TEST_NODE_PACKAGES").expect("scripts/test sets this");
    let mut project = project().using(&server).variable("TAYRA_PERMISSIONS", "manual").variable("PACKAGES", &packages);
    project = project.variable("TAYRA", env!("CARGO_BIN_EXE_tayra"));
    project.program = "node".into();
    let run = project.run(&[&format!("{}/tests/clients/{script}", env!("CARGO_MANIFEST_DIR"))]).succeeds();
    assert_eq!(project.read("a.txt"), "A\n");
    println!("{}", run.stdout);
    run.stdout
}

/// Has the model make `calls` in `project`, one a reply.
fn making(project: Project, calls: &[(&str, Value)]) -> (Project, Run) {
    let server = Server::llamacpp().replies(calls.chunks(1).map(Response::calls).chain([ok()]));
    let project = project.using(&server);
    let run = project.run(&["--mode", "json", "--without", "tool-cards,repeated-call", "Go"]).succeeds();
    (project, run)
}

fn results_of(project: Project, calls: &[(&str, Value)]) -> (Project, Vec<String>) {
    let (project, run) = making(project, calls);
    (project, run.results())
}

fn commands(project: Project, commands: &[&str]) -> (Project, Vec<String>) {
    results_of(project, &commands.iter().map(|command| bash(command)).collect::<Vec<_>>())
}

/// What the user does in the project, by hand.
#[track_caller]
fn by_hand(project: &Project, script: &str) -> String {
    let mut shell = std::process::Command::new("bash");
    shell.args(["-ec", script]).current_dir(&project.root).env("HOME", &project.home).env_remove("XDG_CONFIG_HOME");
    Run::from(shell.output().unwrap()).succeeds().stdout
}

/// With one commit of what it holds.
fn in_git(project: Project) -> Project {
    let project = project
        .home_file(".gitconfig", "[user]\nname = test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n");
    by_hand(&project, "git init -q && git add -A && git commit -q --allow-empty -m first");
    project
}

/// The processes that were started with the project's home folder.
fn processes_of(project: &Project) -> Vec<String> {
    let mark = format!("HOME={}\0", project.home.display());
    let has_mark = |process: &std::path::PathBuf| {
        std::fs::read(process.join("environ")).is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains(&mark))
    };
    let all = std::fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
    all.filter(has_mark).map(|process| std::fs::read_to_string(process.join("cmdline")).unwrap_or_default()).collect()
}

fn read(path: &str) -> (&'static str, Value) {
    ("read", json!({"path": path}))
}

fn write(path: &str, content: &str) -> (&'static str, Value) {
    ("write", json!({"path": path, "content": content}))
}

fn edit(path: &str, old: &str, new: &str) -> (&'static str, Value) {
    ("edit", json!({"path": path, "edits": [{"oldText": old, "newText": new}]}))
}

fn bash(command: &str) -> (&'static str, Value) {
    ("bash", json!({"command": command}))
}

fn with_window(window: usize) -> Server {
    Server::blank().as_llamacpp(9_000_000_000, |props| props["default_generation_settings"]["n_ctx"] = json!(window))
}

#[track_caller]
fn wait_until(mut condition: impl FnMut() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < Duration::from_secs(120), "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[track_caller]
fn assert_holds(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

/// The smallest bytes that are recognised as a PNG.
const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";

//! The session file, and coming back to it.

use std::{fs, os::unix::fs::PermissionsExt, path::Path, time::Duration};

use serde_json::{Value, json};
use tayra_testkit::{Response, Server};

use crate::{assert_holds, ok, project, wait_until};

fn entries(path: &Path) -> Vec<Value> {
    fs::read_to_string(path).unwrap().lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn the_file_is_pis_version_3_and_private() {
    let server = Server::llamacpp().replies([Response::call("bash", json!({"command": "true"})), ok()]);
    let project = project().using(&server);
    let run = project.ask("Go").succeeds();
    let [file] = &project.sessions()[..] else { panic!("expected one session") };
    let entries = entries(file);

    assert_eq!(entries[0], run.last("session"));
    assert_eq!(entries[0]["version"], 3);
    assert!(file.to_str().unwrap().ends_with(&format!("Z_{}.jsonl", entries[0]["id"].as_str().unwrap())));
    let kinds: Vec<_> = entries[1..]
        .iter()
        .map(|entry| entry["message"]["role"].as_str().or(entry["type"].as_str()).unwrap())
        .collect();
    assert_eq!(
        kinds,
        ["model_change", "thinking_level_change", "system", "user", "custom", "assistant", "toolResult", "assistant"]
    );
    assert_eq!(entries[4]["message"]["content"], json!([{"type": "text", "text": "Go"}]));
    assert!(entries[1]["parentId"].is_null());
    assert!(
        entries[1..]
            .windows(2)
            .all(|pair| pair[1]["parentId"] == pair[0]["id"] && pair[1]["id"].as_str().unwrap().len() == 8)
    );
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn every_way_of_resuming_extends_the_last_request() {
    let server =
        Server::llamacpp().replies([Response::call("bash", json!({"timeout": 5, "command": "echo hi"})), ok()]);
    let project = project().using(&server).file("AGENTS.md", "Use tabs.");
    let first = project.run(&["--mode", "json", "--session-id", "mine.1", "One"]).succeeds();
    fs::write(project.root.join("AGENTS.md"), "Use spaces.").unwrap();
    let file = project.sessions().remove(0);
    for flags in
        [&["-c"][..], &["--session-id", "mine.1"], &["--session", "mi"], &["--session", file.to_str().unwrap()]]
    {
        let run = project.run(&[flags, &["--mode", "json", "More"]].concat()).succeeds();
        assert_eq!(run.last("session"), first.last("session"));
        assert!(!run.outline().contains("system"));
    }
    server.assert_each_request_extends_the_last();
    assert_eq!((server.requests().len(), project.sessions().len()), (6, 1));
}

#[test]
fn continue_takes_only_this_folders_session() {
    let server = Server::llamacpp().replies([ok()]);
    let (here, elsewhere) = (project().using(&server), project().using(&server));
    let folder = here.home.join("shared").display().to_string();
    elsewhere.run(&["--session-dir", &folder, "Secret"]).succeeds();
    here.run(&["--session-dir", &folder, "-c", "Go"]).exits(0, "no earlier session");
    assert!(!server.requests()[1].to_string().contains("Secret"));
    assert_eq!(fs::read_dir(folder).unwrap().count(), 2);
}

#[test]
fn no_session_saves_nothing() {
    let server = Server::llamacpp().replies([ok()]);
    let project = project().using(&server);
    project.run(&["--no-session", "Go"]).succeeds();
    assert_eq!(fs::read_dir(&project.home).unwrap().count() + fs::read_dir(&project.root).unwrap().count(), 0);
}

#[test]
fn a_session_of_pis_with_a_torn_end_and_an_unanswered_call_is_continued() {
    let call = json!({"type": "toolCall", "id": "c1", "name": "bash", "arguments": {"command": "touch again"}});
    let lines = [
        json!({"type": "session", "version": 3, "id": "p", "timestamp": "2026-01-01T00:00:00.000Z", "cwd": "/elsewhere"}),
        json!({"type": "message", "id": "a", "parentId": null, "message": {"role": "system", "content": "", "sections": {"docs": "pi's docs"}}}),
        json!({"type": "message", "id": "b", "parentId": "a", "message": {"role": "user", "content": "Earlier words"}}),
        json!({"type": "label", "id": "c", "parentId": "b", "targetId": "b", "label": "x"}),
        json!({"type": "message", "id": "d", "parentId": "c", "message": {"role": "assistant", "content": [call], "stopReason": "toolUse"}}),
    ];
    let text = lines.map(|line| format!("{line}\r\n")).concat().replace("Earlier words", r"Earlier words \ud83d")
        + "{\"type\":\"mess";
    let server = Server::llamacpp().replies([ok()]);
    let project = project().using(&server).file("old.jsonl", &text);
    for _ in 0..2 {
        project.run(&["--session", "old.jsonl", "Go"]).succeeds();
    }
    let request = server.requests()[0].to_string();
    assert_holds(&request, &["Earlier words", "Interrupted"]);
    assert!(!request.contains("pi's docs") && !project.has("again"));
    assert!(project.read("old.jsonl").starts_with(&text));
    server.assert_each_request_extends_the_last();
}

#[test]
fn a_file_that_is_no_session_is_left_alone() {
    let project = project().file("data.jsonl", "{\"a\":1}\n");
    project.run(&["--session", "data.jsonl", "Go"]).exits(1, "data.jsonl is not a session file");
    assert_eq!(project.read("data.jsonl"), "{\"a\":1}\n");
}

#[test]
fn a_second_writer_is_refused() {
    let server = Server::llamacpp().replies([ok().after(Duration::from_secs(600))]);
    let project = project().using(&server);
    let mut first = project.command(&["Go"]).spawn().unwrap();
    wait_until(|| !server.requests().is_empty());
    let second = project.run(&["-c", "Me too"]);
    first.kill().unwrap();
    first.wait().unwrap();
    second.exits(1, "Another run is using the session");
}

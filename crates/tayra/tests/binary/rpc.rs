//! `--mode rpc`.

use serde_json::{Value, json};
use tayra_testkit::{Peer, Project, Response, Server};

use crate::{assert_holds, bash, by_hand, ok, project, stalling, through_real_client, write};

const UNTIL_GO: &str = "until [ -e ~/go ]; do sleep 0.02; done";

fn start(project: &Project) -> Peer {
    Peer::start(project, &["--mode", "rpc"])
}

#[track_caller]
fn reply(peer: &mut Peer, kind: &str, mut fields: Value) -> Value {
    (fields["type"], fields["id"]) = (json!(kind), json!(peer.heard.len()));
    peer.send(&fields).until(|line| line["type"] == "response" && line["id"] == fields["id"])
}

#[track_caller]
fn data(peer: &mut Peer, kind: &str, fields: Value) -> Value {
    let reply = reply(peer, kind, fields);
    assert_eq!(reply["success"], true, "{reply}");
    reply["data"].clone()
}

#[track_caller]
fn get(peer: &mut Peer, kind: &str) -> Value {
    data(peer, kind, json!({}))
}

#[track_caller]
fn next(peer: &mut Peer, kind: &str) -> Value {
    peer.until(|line| line["type"] == kind)
}

#[track_caller]
fn ask(peer: &mut Peer, message: &str) {
    assert_eq!(data(peer, "prompt", json!({"message": message}))["disposition"], "started");
    next(peer, "agent_settled");
}

fn count(peer: &Peer, kind: &str) -> usize {
    peer.heard.iter().filter(|line| line["type"] == kind).count()
}

#[test]
fn steering_comes_one_at_a_time_and_a_follow_up_stays_inside_the_run() {
    let server = Server::llamacpp().replies([Response::calls(&[bash(UNTIL_GO)]), ok()]);
    let project = project().using(&server);
    let peer = &mut start(&project);
    data(peer, "prompt", json!({"message": "Go"}));
    next(peer, "tool_execution_start");
    assert_eq!(reply(peer, "prompt", json!({"message": "Busy"}))["success"], false);
    data(peer, "steer", json!({"message": "Dropped"}));
    assert_eq!(get(peer, "clear_queue"), json!({"steering": ["Dropped"], "followUp": []}));
    data(peer, "follow_up", json!({"message": "Later"}));
    data(peer, "steer", json!({"message": "One"}));
    assert_eq!(data(peer, "prompt", json!({"message": "Two", "streamingBehavior": "steer"}))["disposition"], "queued");
    let state = get(peer, "get_state");
    assert_eq!(
        [&state["isStreaming"], &state["pendingMessageCount"], &state["model"]["id"]],
        [&json!(true), &json!(3), &json!("test-model")]
    );
    assert_eq!(get(peer, "get_messages")["messages"][2]["role"], "assistant");
    by_hand(&project, "touch ~/go");
    assert_eq!(
        next(peer, "agent_end")["messages"].as_array().unwrap().iter().filter(|said| said["role"] == "user").count(),
        4
    );
    assert_eq!(next(peer, "agent_settled")["aborted"], false);
    assert_eq!([1, 2, 3].map(|call| server.last_message(call)), ["One", "Two", "Later"]);
    assert_eq!((count(peer, "agent_start"), count(peer, "session"), peer.close()), (1, 0, 0));
    server.assert_each_request_extends_the_last();
}

#[test]
fn an_abort_is_answered_after_the_run_has_settled_and_so_is_the_end_of_input() {
    let server = Server::llamacpp().replies([stalling("Half way, ")]);
    let project = project().using(&server);
    let peer = &mut start(&project);
    get(peer, "abort");
    data(peer, "prompt", json!({"message": "Go"}));
    peer.until(|line| line["assistantMessageEvent"]["type"] == "text_delta");
    get(peer, "abort");
    assert_eq!(peer.heard[peer.heard.len() - 2], json!({"type": "agent_settled", "aborted": true}));
    assert_holds(get(peer, "get_last_assistant_text")["text"].as_str().unwrap(), &["Half way"]);
    data(peer, "prompt", json!({"message": "Again"}));
    assert_eq!((peer.close(), count(peer, "agent_settled")), (0, 2));
}

#[test]
fn a_question_is_a_dialog_and_only_its_own_answer_counts() {
    let server = Server::llamacpp().replies([Response::calls(&[write("no", ""), write("yes", "Y\n")]), ok()]);
    let project = project().using(&server).config("permissions = 'manual'");
    let peer = &mut start(&project);
    data(peer, "prompt", json!({"message": "Go"}));
    let first = peer.until(|line| line["method"] == "select");
    peer.send(json!({"type": "extension_ui_response", "id": "other", "value": "Yes, once"}));
    peer.send(json!({"type": "extension_ui_response", "id": first["id"], "cancelled": true}));
    let second = peer.until(|line| line["method"] == "select");
    assert_holds(second["title"].as_str().unwrap(), &["Allow changing yes?", "+Y"]);
    next(
        peer.send(json!({"type": "extension_ui_response", "id": second["id"], "value": second["options"][0]})),
        "agent_settled",
    );
    assert!(project.has("yes") && !project.has("no"));
    assert_eq!(get(peer, "get_commands")["commands"][0]["name"], "undo");
    assert_eq!(data(peer, "prompt", json!({"message": "/undo"}))["disposition"], "handled");
    assert_holds(peer.until(|line| line["method"] == "notify")["message"].as_str().unwrap(), &["removed yes"]);
}

#[test]
fn bad_lines_are_answered_and_the_process_lives_on() {
    let server = Server::llamacpp().replies([ok()]);
    let project = project().using(&server);
    let peer = &mut start(&project);
    let error = next(peer.send("\r").send("{nope"), "response");
    assert!(error["command"] == "parse" && error.get("id").is_none());
    let cases = [
        ("frob", json!({}), "Unknown command: frob"),
        ("prompt", json!({}), "missing field `message`"),
        ("prompt", json!({"message": " "}), "empty"),
        ("prompt", json!({"message": "word ".repeat(100_000)}), "too large"),
        ("set_thinking_level", json!({"level": "vast"}), "vast"),
        ("set_model", json!({"provider": "nobody", "modelId": "x"}), "nobody"),
        ("fork", json!({"entryId": "x"}), "not a prompt"),
        ("get_entries", json!({"since": "x"}), "not found"),
        ("switch_session", json!({"sessionPath": "gone.jsonl"}), "gone.jsonl"),
        ("compact", json!({}), "Nothing to compact"),
    ];
    for (kind, fields, message) in cases {
        let refused = reply(peer, kind, fields);
        assert_eq!(refused["command"], kind);
        assert_holds(refused["error"].as_str().unwrap(), &[message]);
    }
    next(peer.send("\u{feff}{\"type\": \"prompt\", \"message\": \"a\u{2028}b\"}\r"), "agent_settled");
    assert!(server.last_message(0).ends_with("a\u{2028}b"));
}

#[test]
fn sessions_can_be_read_forked_and_switched_whether_or_not_they_are_saved() {
    for is_saved in [true, false] {
        let server = Server::llamacpp().replies([ok().counting(100, 10)]);
        let project = project().using(&server).variable("TAYRA_NO_SESSION", if is_saved { "0" } else { "1" });
        let peer = &mut Peer::start(&project, &["--mode", "rpc", "--name", "First"]);
        ["One", "Two"].into_iter().for_each(|prompt| ask(peer, prompt));
        let (state, stats, entries) =
            (get(peer, "get_state"), get(peer, "get_session_stats"), get(peer, "get_entries"));
        assert_eq!((&state["sessionName"], state.get("sessionFile").is_some()), (&json!("First"), is_saved));
        assert_eq!(
            [&stats["userMessages"], &stats["tokens"]["total"], &stats["contextUsage"]["contextWindow"]],
            [2, 220, 32768]
        );
        assert_eq!(data(peer, "get_entries", json!({"since": entries["leafId"]}))["entries"], json!([]));
        assert_eq!(get(peer, "get_tree")["tree"][0]["children"][0]["entry"], entries["entries"][1]);
        let page = data(peer, "export_html", json!({"outputPath": "page.html"}));
        assert!(page["path"].as_str().unwrap().ends_with("page.html") && project.read("page.html").contains("Two"));

        let second = get(peer, "get_fork_messages")["messages"][1]["entryId"].clone();
        assert_eq!(data(peer, "fork", json!({"entryId": second}))["text"], "Two");
        get(peer, "clone");
        ask(peer, "Three");
        let sent = server.requests()[2].to_string();
        assert!(
            sent.contains("One") && !sent.contains("Two") && get(peer, "get_state")["sessionId"] != state["sessionId"]
        );
        data(peer, "new_session", json!({"parentSession": "elder.jsonl"}));
        ask(peer, "Four");
        assert!(!server.requests()[3].to_string().contains("One"));
        assert_eq!(project.sessions().len(), if is_saved { 4 } else { 0 });
        if is_saved {
            assert_holds(
                &std::fs::read_to_string(get(peer, "get_state")["sessionFile"].as_str().unwrap()).unwrap(),
                &["elder.jsonl"],
            );
            data(peer, "switch_session", json!({"sessionPath": state["sessionFile"]}));
            data(peer, "set_session_name", json!({"name": "Renamed"}));
            assert_eq!(
                [&get(peer, "get_state")["sessionName"], &get(peer, "get_state")["messageCount"]],
                [&json!("Renamed"), &state["messageCount"]]
            );
        }
    }
}

#[test]
fn the_model_its_thinking_retries_and_compaction_can_be_set() {
    let listing = json!({"data": [{"id": "one"}, {"id": "two"}]});
    let long = Response::text(&(0..500).map(|number| format!("w{number} ")).collect::<String>());
    let server = Server::blank().serving("/v1/models", listing).replies([
        long.clone(),
        long,
        Response::text("In short."),
        Response::error(500, "Oops"),
    ]);
    let project = project().variable("VLLM_BASE_URL", &server.url).variable("TAYRA_MODEL", "vllm/one");
    let peer = &mut start(&project);
    assert_eq!(get(peer, "get_available_models")["models"][1]["id"], "two");
    assert_eq!(get(peer, "cycle_model")["model"]["id"], "two");
    assert_eq!(get(peer, "cycle_thinking_level")["level"], "high");
    ask(peer, "One");
    assert_eq!(data(peer, "set_model", json!({"provider": "vllm", "modelId": "one"}))["id"], "one");
    data(peer, "set_thinking_level", json!({"level": "low"}));
    data(peer, "set_auto_compaction", json!({"enabled": false}));
    let state = get(peer, "get_state");
    assert!(
        state["thinkingLevel"] == "low"
            && state["autoCompactionEnabled"] == false
            && count(peer, "thinking_level_changed") == 2
    );
    ask(peer, "Two");
    assert_eq!([&server.requests()[0]["model"], &server.requests()[1]["model"]], ["two", "one"]);
    assert_holds(
        data(peer, "compact", json!({"customInstructions": "Keep names."}))["summary"].as_str().unwrap(),
        &["In short."],
    );
    assert!(
        server.last_message(2).ends_with("Keep names.")
            && get(peer, "get_messages")["messages"][0]["role"] == "compactionSummary"
    );

    data(peer, "prompt", json!({"message": "Three"}));
    next(peer, "auto_retry_start");
    next(peer.send(json!({"type": "abort_retry"})), "agent_settled");
    data(peer, "set_auto_retry", json!({"enabled": false}));
    ask(peer, "Four");
    assert_eq!(count(peer, "auto_retry_start"), 1);
}

#[test]
fn the_clients_own_command_streams_can_be_stopped_and_reaches_the_model() {
    let server = Server::llamacpp().replies([ok()]);
    let project = project().using(&server);
    let peer = &mut start(&project);
    let ran = data(peer, "bash", json!({"command": "echo $((6*7)); exit 3"}));
    assert_eq!(ran, json!({"output": "42\n", "exitCode": 3, "cancelled": false, "truncated": false}));
    data(peer, "bash", json!({"command": "echo private", "excludeFromContext": true}));
    let update = next(
        peer.send(json!({"id": "slow", "type": "bash", "command": "echo early; sleep 600"})),
        "bash_execution_update",
    );
    assert_eq!([&update["id"], &update["delta"]], ["slow", "early\n"]);
    assert_eq!(
        peer.send(json!({"type": "abort_bash"})).until(|line| line["command"] == "bash")["data"]["cancelled"],
        true
    );
    peer.send(format!("{}\n{}", json!({"type": "bash", "command": "sleep 600"}), json!({"type": "abort_bash"})));
    assert_eq!(peer.until(|line| line["command"] == "bash")["data"]["cancelled"], true);
    assert_eq!(data(peer, "bash", json!({"command": "true", "excludeFromContext": true}))["exitCode"], 0);
    ask(peer, "Explain");
    assert!(server.last_message(0).contains("42") && !server.last_message(0).contains("private"));

    data(peer, "steer", json!({"message": "For the old session"}));
    get(peer, "new_session");
    assert_eq!(get(peer, "get_state")["pendingMessageCount"], 0);
}

#[test]
#[ignore = "needs Node and pi's package; scripts/test runs it"]
fn pis_own_client_drives_it() {
    assert_eq!(
        through_real_client("rpc.mjs"),
        "asked: Allow changing a.txt?\nanswer: All done.\naborted: true\nmodel: test-model\n"
    );
}

#[test]
fn a_prompt_that_javascript_cut_inside_an_emoji_is_taken() {
    let server = Server::llamacpp().replies([ok()]);
    let project = project().using(&server);
    let line = r#"{"type": "prompt", "message": "Cut \ud83d"}"#;
    let end = start(&project).send(line).until(|line| line["type"] == "agent_settled" || line["success"] == false);
    assert!(end["type"] == "agent_settled" && server.last_message(0).ends_with("Cut \u{fffd}"), "{end}");
}

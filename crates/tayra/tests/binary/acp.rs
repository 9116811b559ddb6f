//! `--mode acp`.

use serde_json::{Value, json};
use tayra_testkit::{Peer, Project, Response, Server};

use crate::{assert_holds, bash, edit, ok, processes_of, project, read, stalling, through_real_client, write};

fn start(project: &Project) -> Peer {
    let mut peer = Peer::start(project, &["--mode", "acp"]);
    // A line that is not text must not end the connection.
    peer.send_bytes(b"\xff{\n").until(|line| line["error"]["code"] == -32700);
    let welcome = call(&mut peer, "initialize", json!({"protocolVersion": 1, "clientCapabilities": {}}));
    assert_eq!(welcome["result"]["agentInfo"]["name"], "tayra");
    peer
}

fn begin(peer: &mut Peer, method: &str, params: Value) -> Value {
    let id = json!(format!("{method}-{}", peer.heard.len()));
    peer.send(json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}));
    id
}

#[track_caller]
fn call(peer: &mut Peer, method: &str, params: Value) -> Value {
    let id = begin(peer, method, params);
    peer.until(|line| line["id"] == id)
}

fn open(peer: &mut Peer, folder: &std::path::Path) -> Value {
    call(peer, "session/new", json!({"cwd": folder, "mcpServers": []}))["result"]["sessionId"].clone()
}

fn saying(session: &Value, text: &str) -> Value {
    json!({"sessionId": session, "prompt": [{"type": "text", "text": text}]})
}

fn updates(peer: &Peer, kind: &str) -> Vec<Value> {
    peer.heard
        .iter()
        .map(|line| line["params"]["update"].clone())
        .filter(|update| update["sessionUpdate"] == kind)
        .collect()
}

fn text(peer: &Peer, kind: &str) -> String {
    updates(peer, kind).iter().map(|update| update["content"]["text"].as_str().unwrap()).collect()
}

#[test]
fn a_prompt_streams_thoughts_calls_with_diffs_and_the_verdict_and_a_load_replays_them() {
    let thought = Response::deltas(&[json!({"reasoning_content": "Hmm."}), json!({"content": "All done."})], "stop")
        .counting(50, 5);
    let server = Server::llamacpp()
        .replies([Response::calls(&[read("a.py"), edit("a.py", "1", "2"), write("new", "N")]), thought]);
    let project = project().using(&server).file("a.py", "x = 1\ny = 0\n").config("check = 'true'");
    let peer = &mut start(&project);
    let session = open(peer, &project.root);
    let uri = format!("file://{}/a.py", project.root.display());
    let prompt =
        json!([{"type": "text", "text": "Mend "}, {"type": "resource", "resource": {"uri": uri, "text": "x = 1"}}]);
    let ended = call(peer, "session/prompt", json!({"sessionId": session, "prompt": prompt}));
    assert!(
        ended["result"]["stopReason"] == "end_turn" && ended["result"]["usage"]["outputTokens"].as_u64() >= Some(5)
    );
    assert!(server.last_message(0).ends_with("<file name=\"a.py\">\nx = 1\n</file>\nMend a.py"));
    assert_eq!(updates(peer, "usage_update")[0]["size"], 32768);
    assert_eq!(peer.close(), 0);

    let again = &mut start(&project);
    let listed = call(again, "session/list", json!({"cwd": project.root}))["result"]["sessions"][0].clone();
    assert_eq!([&listed["sessionId"], &listed["title"]], [&session, &json!("Mend a.py")]);
    call(again, "session/load", json!({"sessionId": session, "cwd": project.root, "mcpServers": []}));
    assert_eq!(text(again, "user_message_chunk"), "Mend a.py");
    for peer in [&*peer, &*again] {
        assert_eq!([text(peer, "agent_thought_chunk"), text(peer, "agent_message_chunk")], ["Hmm.", "All done."]);
        let titles: Vec<Value> = updates(peer, "tool_call").iter().map(|call| call["title"].clone()).collect();
        assert_eq!(titles, ["read a.py", "edit a.py", "write new", "check: true"]);
        let ends: Vec<Value> =
            updates(peer, "tool_call_update").into_iter().filter(|update| update["status"] == "completed").collect();
        assert_eq!(
            ends[1]["content"],
            json!([{"type": "diff", "path": project.root.join("a.py"), "oldText": "x = 1\ny = 0\n", "newText": "x = 2\ny = 0\n"}])
        );
        assert!(ends[2]["content"][0].get("oldText").is_none_or(Value::is_null));
        assert_holds(&ends[3].to_string(), &["check passed"]);
    }
    call(again, "session/prompt", saying(&session, "/undo"));
    assert!(project.read("a.py") == "x = 1\ny = 0\n" && text(again, "agent_message_chunk").contains("restored a.py"));
}

#[test]
fn permission_is_asked_with_the_diff_and_a_cancel_ends_the_turn() {
    let server = Server::llamacpp().replies([
        Response::calls(&[write("no", ""), write("yes", "Y\n"), bash("touch never")]),
        stalling("Half way, "),
    ]);
    let project = project().using(&server);
    let peer = &mut start(&project);
    let session = open(peer, &project.root);
    call(peer, "session/set_mode", json!({"sessionId": session, "modeId": "manual"}));
    let cancel = json!({"jsonrpc": "2.0", "method": "session/cancel", "params": {"sessionId": session}});
    let id = begin(peer, "session/prompt", saying(&session, "Go"));
    for (shown, outcome) in [
        ("changing no", json!({"outcome": "selected", "optionId": "no"})),
        ("\"newText\":\"Y\\n\"", json!({"outcome": "selected", "optionId": "once"})),
        ("touch never", json!({"outcome": "cancelled"})),
    ] {
        let asked = peer.until(|line| line["method"] == "session/request_permission");
        assert_holds(&asked.to_string(), &[shown]);
        peer.send(json!({"jsonrpc": "2.0", "id": asked["id"], "result": {"outcome": outcome}}));
    }
    assert_eq!(peer.until(|line| line["id"] == id)["result"]["stopReason"], "cancelled");
    assert_eq!(["no", "yes", "never"].map(|name| project.has(name)), [false, true, false]);
    let id = begin(peer, "session/prompt", saying(&session, "Again"));
    peer.until(|line| line.to_string().contains("Half"));
    assert_eq!(peer.send(cancel).until(|line| line["id"] == id)["result"]["stopReason"], "cancelled");
}

#[test]
fn each_session_has_its_own_folder_and_model_and_all_end_with_the_input() {
    let listing = json!({"data": [{"id": "one"}, {"id": "two"}]});
    let server = Server::blank()
        .serving("/v1/models", listing)
        .replies([Response::calls(&[bash("touch here; sleep 600")]), ok()]);
    let project = project()
        .variable("VLLM_BASE_URL", &server.url)
        .variable("TAYRA_MODEL", "vllm/one")
        .file("left/a", "")
        .file("right/a", "");
    let peer = &mut start(&project);
    let [left, right] = ["left", "right"].map(|name| open(peer, &project.root.join(name)));
    begin(peer, "session/prompt", saying(&left, "Go"));
    crate::wait_until(|| project.has("left/here"));
    let chosen =
        call(peer, "session/set_config_option", json!({"sessionId": right, "configId": "model", "value": "vllm/two"}));
    let option = &chosen["result"]["configOptions"][0];
    assert_eq!(
        [&option["category"], &option["currentValue"], &option["options"][0]["value"]],
        ["model", "vllm/two", "vllm/one"]
    );
    call(peer, "session/prompt", saying(&right, "Go"));
    assert_eq!([&server.requests()[0]["model"], &server.requests()[1]["model"]], ["one", "two"]);
    assert_eq!((peer.close(), processes_of(&project)), (0, Vec::new()));
}

#[test]
fn a_list_with_no_folder_has_every_projects_sessions_and_a_load_replays_pictures() {
    let server = Server::llamacpp().replies([ok()]);
    let project = project().using(&server).variable("TAYRA_IMAGES", "on").file("left/a", "").file("right/a", "");
    let (peer, folders) = (&mut start(&project), ["left", "right"].map(|name| project.root.join(name)));
    let picture = json!({"type": "image", "data": "iVBORw0KGgo=", "mimeType": "image/png"});
    for folder in &folders {
        let session = open(peer, folder);
        call(
            peer,
            "session/prompt",
            json!({"sessionId": session, "prompt": [{"type": "text", "text": "See"}, picture]}),
        );
    }
    let mut listed = call(peer, "session/list", json!({}))["result"]["sessions"].as_array().unwrap().clone();
    listed.sort_by_key(|session| session["cwd"].to_string());
    assert_eq!(listed.iter().map(|session| session["cwd"].clone()).collect::<Value>(), json!(folders));
    call(peer, "session/load", json!({"sessionId": listed[0]["sessionId"], "cwd": folders[0], "mcpServers": []}));
    assert_eq!(updates(peer, "user_message_chunk")[1]["content"], picture);
}

#[test]
fn what_cannot_be_done_is_an_error_that_says_why() {
    let server = Server::llamacpp().replies([Response::error(400, "Out of sorts")]);
    let project = project().using(&server);
    let peer = &mut start(&project);
    let session = open(peer, &project.root);
    let cases = [
        ("session/new", json!({"cwd": "relative", "mcpServers": []}), "absolute"),
        ("session/load", json!({"sessionId": "gone", "cwd": project.root, "mcpServers": []}), "gone"),
        ("session/prompt", saying(&json!("gone"), "Go"), "no open session"),
        ("session/prompt", saying(&session, " "), "empty"),
        ("session/prompt", saying(&session, "Go"), "Out of sorts"),
        (
            "session/set_config_option",
            json!({"sessionId": session, "configId": "shell", "value": "sh"}),
            "no option shell",
        ),
        ("session/set_mode", json!({"sessionId": session, "modeId": "wild"}), "wild"),
    ];
    for (method, params, message) in cases {
        assert_holds(call(peer, method, params)["error"]["message"].as_str().unwrap(), &[message]);
    }
}

#[test]
#[ignore = "needs Node and the ACP package; scripts/test runs it"]
fn the_protocols_own_client_drives_it() {
    assert_eq!(
        through_real_client("acp.mjs"),
        "asked: Allow changing a.txt?\ndiff: A\nfirst: end_turn\nsecond: cancelled\n"
    );
}

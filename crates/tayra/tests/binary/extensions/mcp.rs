//! MCP servers, over a command's input and output and over HTTP.

use serde_json::{Value, json};
use tayra_testkit::{Peer, Project, Response, Server};

use super::preamble;
use crate::{assert_holds, making, ok, processes_of, project, results_of, with_window};

in_each_sandbox!(
    rules_and_the_read_only_mode_hold_however_a_tool_is_spelled,
    a_server_is_confined_and_its_changes_can_be_undone
);

fn with_servers(project: Project, servers: Value) -> Project {
    let text = format!("\u{feff}// Mine\r\n{}", json!({"mcpServers": servers}));
    project.file("server.sh", include_str!("mcp_server.sh")).home_file(".config/tayra/mcp.json", text)
}

fn scripted(seconds: u64) -> Value {
    json!({"command": "bash", "args": ["server.sh"], "env": {"GREETING": "${WORD:-hi}"}, "timeout": seconds})
}

fn mcp(action: &str, name: &str) -> (&'static str, Value) {
    ("mcp", json!({"action": action, "name": name}))
}

fn echo(name: &str) -> (&'static str, Value) {
    ("mcp", json!({"action": "call", "name": name, "arguments": {"count": "2"}}))
}

#[test]
fn a_server_starts_on_first_use_and_its_schemas_cost_no_prompt() {
    let calls = [
        mcp("search", "repeat"),
        mcp("describe", "echo"),
        mcp("call", "kit.echo"),
        echo("mcp__kit__echo"),
        mcp("search", "kit"),
        mcp("call", "kit.flood"),
        mcp("call", "kit.ecko"),
    ];
    let server =
        with_window(8192).replies([ok()].into_iter().chain(calls.chunks(1).map(Response::calls)).chain([ok()]));
    let servers = json!({"kit": scripted(60), "was on": {"disabled": true}, "old": {"type": "sse", "url": "x"}});
    let project = with_servers(project(), servers)
        .using(&server)
        .home_file(".pi/agent/mcp.json", r#"{"mcpServers": {"was on": {"command": "x"}}}"#);
    project.ask("Nothing").exits(0, "the server old is skipped");
    assert!(
        !project.has("starts") && preamble(&server).contains("Servers: kit\"") && !preamble(&server).contains("filler")
    );

    let results = project.ask("Go").succeeds().results();
    assert_eq!(results[0], "kit.echo(count): Repeat the arguments");
    assert_holds(&results[1], &["It has no effect", "How often"]);
    assert_holds(&results[2], &["arguments lacks count", "How often"]);
    assert_eq!(results[3], "{'count':2} hi ");
    assert!(
        results[4].contains("kit.filler_60")
            && results[5].ends_with("200000")
            && results.iter().all(|result| result.len() < 8192)
    );
    assert_holds(&results[6], &["Give a tool's full name", "kit.echo"]);
    assert!(project.read("starts") == "started\n" && processes_of(&project).is_empty());
}

#[test]
fn a_server_that_hangs_dies_or_never_starts_is_an_error_and_the_run_goes_on() {
    let servers = json!({"kit": scripted(3), "lost": {"command": "no-such-program"}, "mute": {"command": "sleep", "args": ["600"], "timeout": 0.2}, "keyed": {"command": "${NO_KEY}"}});
    let calls = [
        mcp("call", "kit.hang"),
        echo("kit.echo"),
        mcp("call", "kit.die"),
        ("mcp", json!({"action": "call", "name": "kit/echo", "count": 2})),
        mcp("search", "repeat"),
    ];
    let (project, results) = results_of(with_servers(project(), servers), &calls);
    assert_holds(&results[0], &["did not answer in 3 s", "may or may not"]);
    assert_holds(&results[2], &["it ended, saying: out of luck"]);
    assert!(results[1].contains("count") && results[3].contains("count"));
    assert_holds(
        &results[4],
        &["kit.echo", "no-such-program: command not found", "did not start in 0.2 s", "needs the variable NO_KEY"],
    );
    assert!(processes_of(&project).is_empty());
}

#[test]
fn half_an_emoji_is_read_progress_buys_time_and_a_server_may_finish() {
    let mut kit = scripted(3);
    kit["env"]["FAREWELL"] = json!("finished");
    let (project, results) =
        results_of(with_servers(project(), json!({"kit": kit})), &[mcp("call", "half"), mcp("call", "slow")]);
    assert_eq!(results, ["Cut \u{fffd}", "At last"]);
    assert!(project.has("finished"));
}

#[test]
fn a_picture_goes_only_to_a_model_that_takes_them() {
    let kit = || with_servers(project(), json!({"kit": scripted(60)}));
    for (images, blocks) in [("on", 2), ("off", 1)] {
        let (_, run) = making(kit().variable("TAYRA_IMAGES", images), &[mcp("call", "picture")]);
        assert_eq!(run.last("tool_execution_end")["result"]["content"].as_array().unwrap().len(), blocks);
    }
}

fn rules_and_the_read_only_mode_hold_however_a_tool_is_spelled(project: Project) {
    let calls = [echo("echo"), mcp("call", "escape"), mcp("call", "kit.escape"), mcp("call", "mcp__kit__escape")];
    let mut project = with_servers(project, json!({"kit": scripted(60)})).variable("OTHER_TOKEN", "private");
    for config in ["deny = ['mcp kit.escape']", "permissions = 'read-only'"] {
        let results;
        (project, results) = results_of(project.config(config), &calls);
        assert_eq!(results[0], "{'count':2} hi ");
        assert!(
            results[1..].iter().all(|result| result.starts_with("Not done")) && !project.has("made"),
            "{results:?}"
        );
    }
}

fn a_server_is_confined_and_its_changes_can_be_undone(project: Project) {
    let (project, results) = results_of(
        with_servers(project, json!({"kit": scripted(60)})).home_file(".ssh/id", "KEY"),
        &[mcp("call", "escape")],
    );
    assert!(
        project.has("made") && !project.home.join("escaped").exists() && !results[0].contains("KEY"),
        "{results:?}"
    );
    project.run(&["undo"]).succeeds();
    assert!(!project.has("made"));
}

/// Its path is one that the test server answers from the request's body.
fn over_http() -> (Server, String) {
    let server = Server::blank().answering(|request| {
        let result = match request["method"].as_str() {
            Some("initialize") => json!({"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": {"name": "t", "version": "1"}}),
            Some("tools/list") => json!({"tools": [{"name": "echo", "inputSchema": {"type": "object"}}]}),
            Some("tools/call") if request["params"]["arguments"]["hang"] == true => return Response::unfinished(&[]),
            Some("tools/call") => json!({"content": [], "structuredContent": {"far": "away"}}),
            _ => return Response::raw(202, "text/plain", ""),
        };
        Response::events(&[json!({"jsonrpc": "2.0", "id": request["id"], "result": result})])
    });
    let url = format!("{}/messages", server.url);
    (server, url)
}

#[test]
fn a_server_over_http_gets_its_headers() {
    let ((server, url), locked) =
        (over_http(), Server::blank().route("/mcp", [Response::error(401, "no").header("www-authenticate", "Bearer")]));
    let servers = json!({"far": {"url": url, "headers": {"Authorization": "Bearer ${FAR_TOKEN}"}}, "locked": {"url": format!("{}/mcp", locked.url)}});
    let (_, results) = results_of(
        with_servers(project(), servers).variable("FAR_TOKEN", "abc"),
        &[echo("far.echo"), mcp("search", "locked")],
    );
    assert_eq!(results[0], r#"{"far":"away"}"#);
    assert_holds(&results[1], &["it needs a login"]);
    assert!(server.received().iter().all(|request| request.headers["authorization"] == "Bearer abc"));
}

#[test]
fn a_server_over_http_is_told_of_a_call_that_is_given_up() {
    let (far, url) = over_http();
    let hang = ("mcp", json!({"action": "call", "name": "far.echo", "arguments": {"hang": true}}));
    let server = Server::llamacpp().replies([Response::calls(&[hang])]);
    let project = with_servers(project(), json!({"far": {"url": url}})).using(&server);
    let sent =
        |method: &str| far.received().into_iter().map(|request| request.body).find(|body| body["method"] == method);
    let peer = &mut Peer::start(&project, &["--mode", "rpc"]);
    peer.send(json!({"type": "prompt", "message": "Go"}));
    crate::wait_until(|| sent("tools/call").is_some());
    peer.send(json!({"type": "abort"}));
    crate::wait_until(|| sent("notifications/cancelled").is_some());
    assert_eq!(sent("notifications/cancelled").unwrap()["params"]["requestId"], sent("tools/call").unwrap()["id"]);
}

#[test]
fn a_server_that_refuses_initialize_is_spoken_to_without_it() {
    let server = Server::blank().answering(|request| {
        let mut result = match request["method"].as_str() {
            Some("server/discover") => json!({"supportedVersions": ["2026-07-28"], "capabilities": {"tools": {}}, "ttlMs": 0, "cacheScope": "private"}),
            Some("tools/list") => json!({"tools": [{"name": "echo", "inputSchema": {"type": "object"}}], "ttlMs": 0, "cacheScope": "private"}),
            Some("tools/call") => json!({"content": [{"type": "text", "text": request["params"]["_meta"]["io.modelcontextprotocol/protocolVersion"]}]}),
            _ => return Response::json(400, json!({"jsonrpc": "2.0", "id": request["id"], "error": {"code": -32022, "message": "Unsupported protocol version"}})),
        };
        result["resultType"] = json!("complete");
        Response::json(200, json!({"jsonrpc": "2.0", "id": request["id"], "result": result}))
    });
    let servers = json!({"new": {"url": format!("{}/messages", server.url)}});
    assert_eq!(results_of(with_servers(project(), servers), &[echo("new.echo")]).1, ["2026-07-28"]);
}

#[test]
fn an_editors_servers_are_used() {
    let (_far, url) = over_http();
    let server = Server::llamacpp().replies([Response::calls(&[echo("far.echo"), echo("kit.echo")]), ok()]);
    let project = with_servers(project(), json!({})).using(&server);
    let peer = &mut Peer::start(&project, &["--mode", "acp"]);
    let mut call = |method: &str, params: Value| {
        peer.send(json!({"jsonrpc": "2.0", "id": method, "method": method, "params": params}))
            .until(|line| line["id"] == method)
    };
    call("initialize", json!({"protocolVersion": 1}));
    let servers = json!([{"type": "http", "name": "far", "url": url, "headers": []}, {"name": "kit", "command": "bash", "args": ["server.sh"], "env": [{"name": "GREETING", "value": "hello"}]}]);
    let session = call("session/new", json!({"cwd": project.root, "mcpServers": servers}));
    call(
        "session/prompt",
        json!({"sessionId": session["result"]["sessionId"], "prompt": [{"type": "text", "text": "Go"}]}),
    );
    assert_holds(&server.requests()[1].to_string(), &["away", "{'count':2} hello"]);
}

#[test]
#[ignore = "needs Node, Chromium and two servers' packages; scripts/test runs it"]
fn the_filesystem_and_playwright_servers_work() {
    let bin = format!("{}/.bin", std::env::var("TEST_NODE_PACKAGES").expect("scripts/test sets this"));
    let (chromium, site) = (
        std::env::var("TEST_CHROMIUM").unwrap(),
        Server::blank().route("/", [Response::raw(200, "text/html", "<title>Reached</title>")]),
    );
    let servers = json!({
        "files": {"command": format!("{bin}/mcp-server-filesystem"), "args": ["."]},
        "playwright": {"command": format!("{bin}/playwright-mcp"), "args": ["--headless", "--isolated", "--no-sandbox", "--executable-path", chromium]}
    });
    let call = |name: &str, arguments: Value| ("mcp", json!({"action": "call", "name": name, "arguments": arguments}));
    let calls = [
        call("files.read_text_file", json!({"path": "note"})),
        mcp("search", "playwright"),
        call("playwright.browser_navigate", json!({"url": site.url})),
    ];
    let (_, results) = results_of(
        with_servers(project(), servers).file("note", "A note").variable("TAYRA_SANDBOX", "bubblewrap"),
        &calls,
    );
    println!("{}", results.join("\n\n"));
    assert!(results[0] == "A note" && results[1].lines().count() > 20 && results[2].contains("Reached"));
}

#[test]
fn an_aborted_call_ends_its_server() {
    let server = Server::llamacpp().replies([Response::calls(&[mcp("call", "kit.hang")])]);
    let project = with_servers(project(), json!({"kit": scripted(600)})).using(&server);
    let is_at_work = || processes_of(&project).iter().any(|line| line.starts_with("sleep"));
    let peer = &mut Peer::start(&project, &["--mode", "rpc"]);
    peer.send(json!({"type": "prompt", "message": "Go"}));
    crate::wait_until(is_at_work);
    peer.send(json!({"type": "abort"})).until(|line| line["command"] == "abort");
    crate::wait_until(|| !is_at_work());
}

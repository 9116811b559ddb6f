//! What is asked of each local server, and what is sent to it.

use std::time::Duration;

use serde_json::{Value, json};
use tayra_testkit::{Project, Response, Server};

use crate::{assert_holds, ok, project};

pub fn ollama(server: Server, capabilities: &[&str], loaded_window: Option<u64>) -> Server {
    let tags =
        ["big:120b-cloud", "nomic-embed-text:latest", "qwen3.5:9b", "phi3:medium"].map(|name| json!({"name": name}));
    let running: Vec<Value> =
        loaded_window.iter().map(|window| json!({"name": "qwen3.5:9b", "context_length": window})).collect();
    let shown = json!({"capabilities": capabilities, "template": "{{ .Messages }}", "model_info": {"qwen35.context_length": 262_144}});
    let server = server
        .serving("/api/tags", json!({"models": tags}))
        .serving("/api/ps", json!({"models": running}))
        .serving("/api/show", shown);
    server.replies([Response::lines(&[json!({"message": {"content": "Hi"}, "done": true, "done_reason": "stop"})])])
}

fn model_of(project: &Project, model: &str) -> Value {
    project.run(&["--mode", "json", "--model", model, "Go"]).succeeds().last("run_end")["model"].clone()
}

#[test]
fn llama_server_is_used_under_any_id_with_or_without_v1_and_with_its_key() {
    for suffix in ["", "/v1", "/v1/"] {
        let server = Server::llamacpp().replies([ok()]);
        let project = project()
            .variable("LLAMACPP_BASE_URL", &format!("{}{suffix}", server.url))
            .variable("LLAMACPP_API_KEY", "k\n");
        let project = project.variable("http_proxy", &format!("{}/not-a-proxy", server.url));
        assert_eq!(model_of(&project, "llamacpp/anything")["id"], "test-model");
        assert_eq!(server.model_calls()[0].path, "/v1/chat/completions");
        assert!(server.received().iter().all(|request| request.headers["authorization"] == "Bearer k"));
    }
}

#[test]
fn limits_follow_the_loaded_window_unless_the_config_sets_one() {
    let limits = |window: u64, config: &str| {
        let server = Server::blank()
            .as_llamacpp(0, |props| props["default_generation_settings"]["n_ctx"] = json!(window))
            .replies([ok()]);
        let model = model_of(&project().using(&server).config(config), "llamacpp/m");
        json!([
            model["contextWindow"],
            model["windowSource"],
            server.requests()[0]["max_tokens"],
            server.requests()[0]["temperature"]
        ])
    };
    assert_eq!(limits(65536, ""), json!([65536, "llama-server /props", 4096, 0.3]));
    assert_eq!(limits(4096, ""), json!([4096, "llama-server /props", 1024, 0.3]));
    assert_eq!(limits(65536, "context_window = 8192"), json!([8192, "the context_window setting", 2048, 0.3]));
}

#[test]
fn the_reply_limit_shrinks_to_what_is_left_of_the_window() {
    let used = json!({"choices": [{"delta": {"content": "Hi"}, "finish_reason": "stop"}], "usage": {"prompt_tokens": 20000, "completion_tokens": 10}});
    let server = Server::llamacpp().replies([Response::events(&[used])]);
    project().using(&server).run(&["--max-output-tokens", "16000", "One", "Two"]).succeeds();
    assert!((12000..=32768 - 20010).contains(&server.requests()[1]["max_tokens"].as_u64().unwrap()));
}

#[test]
fn each_thinking_level_has_its_budget_and_means_off_where_there_is_no_thinking() {
    let thinker = Server::blank().as_llamacpp(0, |props| {
        props["chat_template"] = json!("{% if enable_thinking %}<think>{% endif %}");
        props["default_generation_settings"]["n_ctx"] = json!(131_072);
    });
    let (thinker, plain) = (thinker.replies([ok()]), Server::llamacpp().replies([ok()]));
    for level in ["off", "minimal", "low", "medium", "high", "xhigh", "max"] {
        project().using(&thinker).run(&["--model", &format!("llamacpp/m:{level}"), "Go"]).succeeds();
        assert_eq!(
            project().using(&plain).run(&["--mode", "json", "--thinking", level, "Go"]).succeeds().last("run_end")["thinkingLevel"],
            "off"
        );
    }
    project().using(&thinker).run(&["--model", "llamacpp/m:high", "--thinking", "low", "Go"]).succeeds();
    project().using(&thinker).run(&["Go"]).succeeds();
    let budgets: Value = thinker.requests().iter().map(|request| request["thinking_budget_tokens"].clone()).collect();
    assert_eq!(budgets, json!([null, 512, 2048, 4096, 8192, 16384, 32768, 2048, 4096]));
    assert_eq!(thinker.requests()[0]["chat_template_kwargs"]["enable_thinking"], false);
    assert!(
        plain
            .requests()
            .iter()
            .all(|request| *request == plain.requests()[0] || request["thinking_budget_tokens"].is_null())
    );
}

#[test]
fn an_effort_that_the_chat_template_refuses_is_left_to_the_template() {
    let raised = "Error: Jinja Exception: Unexpected reasoning effort high. Supported types are xhigh (default), medium, and low.";
    for status in [500, 400] {
        let server = Server::blank()
            .as_llamacpp(0, |props| props["chat_template"] = json!("{% if enable_thinking %}<think>{% endif %}"))
            .replies([Response::error(status, raised), ok()]);
        project().using(&server).run(&["--thinking", "high", "One", "Two"]).exits(0, "refuses effort high");
        assert_eq!(
            server.requests()[2]["chat_template_kwargs"],
            json!({"preserve_thinking": true, "enable_thinking": true})
        );
    }
}

#[test]
fn a_probe_that_hangs_does_not_hold_up_the_run() {
    let server = Server::llamacpp().route("/v1/models", [ok().after(Duration::from_secs(600))]).replies([ok()]);
    assert_eq!(model_of(&project().using(&server), "llamacpp/m")["windowSource"], "a default; the server did not say");
}

#[test]
fn a_router_is_asked_about_each_model_that_a_session_switches_to() {
    let entry = |id: &str, status: &str| json!({"id": id, "owned_by": "llamacpp", "status": {"value": status}});
    let props = |window: u64| Response::json(200, json!({"default_generation_settings": {"n_ctx": window}}));
    let server = Server::blank()
        .serving(
            "/v1/models",
            json!({"data": [entry("org/a:Q4", "unloaded"), entry("b", "loaded"), entry("c", "loaded")]}),
        )
        .route("/props?model=org%2Fa%3AQ4", [Response::error(400, "model is not loaded"), props(16384)])
        .route("/props?model=b", [props(8192)])
        .replies([ok()]);
    let project = project().using(&server);
    assert_eq!(model_of(&project, "llamacpp/b")["contextWindow"], 8192);
    let switched = project.run(&["-c", "--mode", "json", "--model", "llamacpp/org/a:Q4", "Go"]).succeeds();
    assert_eq!(switched.last("run_end")["model"]["contextWindow"], 16384);
    assert!(
        server.received().iter().any(|request| request.path == "/models/load" && request.body["model"] == "org/a:Q4")
    );
    project.run(&["--model", "llamacpp/d", "Go"]).exits(1, "has no model \"d\" (it has org/a:Q4, b, c)");
}

#[test]
fn ollama_gets_its_native_api_with_the_window_set_and_truncation_off() {
    let call = json!({"function": {"name": "bash", "arguments": {"command": "echo hi"}}});
    let calling = Response::lines(&[
        json!({"message": {"thinking": "Hm", "tool_calls": [call, call]}}),
        json!({"done": true, "prompt_eval_count": 9, "eval_count": 2}),
    ]);
    let failing = Response::lines(&[json!({"error": "runner stopped"})]);
    let server = ollama(Server::blank(), &["completion", "tools", "thinking"], Some(4096));
    let server = server.replies([
        calling,
        failing,
        Response::captured("ollama/chat-stream"),
        Response::captured("ollama/chat-overflow-truncate-false"),
    ]);
    let project = project().variable("OLLAMA_HOST", server.url.trim_start_matches("http://"));
    let run =
        project.run(&["--mode", "json", "--model", "ollama/qwen3.5:9b:high", "Go"]).exits(1, "raise --context-window");

    assert_eq!(run.results(), ["hi\n[exit code 0]"; 2]);
    assert_eq!(run.events_of("turn_end")[0]["message"]["usage"]["totalTokens"], 11);
    assert_eq!(server.model_calls()[0].path, "/api/chat");
    let request = &server.requests()[1];
    assert_eq!(
        json!([request["model"], request["truncate"], request["shift"], request["think"]]),
        json!(["qwen3.5:9b", false, false, true])
    );
    assert_eq!(request["options"], json!({"num_ctx": 32768, "num_predict": 12288, "temperature": 0.3}));
    assert_eq!(request["messages"][2]["thinking"], "Hm");
    assert_eq!(request["messages"][2]["tool_calls"][0]["function"], call["function"]);
    assert_eq!(request["messages"][3]["tool_name"], "bash");
}

#[test]
fn ollama_keeps_a_chosen_window_and_is_sent_only_what_the_model_takes() {
    let server = ollama(Server::blank(), &["completion"], Some(16384));
    let project = project().variable("OLLAMA_BASE_URL", &format!("{}/v1", server.url));
    let model = model_of(&project, "ollama/qwen3.5:9b");
    assert_eq!(
        json!([model["contextWindow"], model["windowSource"], model["toolProtocol"]]),
        json!([16384, "Ollama /api/ps", "text"])
    );
    assert!(server.requests()[0]["tools"].is_null() && server.requests()[0]["think"].is_null());
    assert_eq!(model_of(&project, "ollama/phi3:medium")["id"], "phi3:medium");
    project.run(&["--model", "ollama/nope", "Go"]).exits(1, "ollama pull nope");
}

#[test]
fn lm_studio_is_read_through_either_of_its_model_lists() {
    let new = json!({"models": [{"type": "llm", "key": "q/w", "loaded_instances": [{"id": "q/w", "config": {"context_length": 12000}}], "capabilities": {"trained_for_tool_use": true}}]});
    let old = json!({"data": [{"id": "e", "type": "embeddings", "state": "loaded"}, {"id": "q/w", "type": "llm", "state": "loaded", "loaded_context_length": 12000}]});
    for (path, list) in [("/api/v1/models", new), ("/api/v0/models", old)] {
        let unexpected = json!({"error": "Unexpected endpoint or method."});
        let server = Server::blank()
            .serving("/v1/models", json!({"data": []}))
            .serving("/props", unexpected)
            .serving(path, list)
            .replies([ok()]);
        let model = model_of(&project().variable("LMSTUDIO_BASE_URL", &server.url), "lmstudio/local-model");
        assert_eq!(json!([model["id"], model["contextWindow"]]), json!(["q/w", 12000]));
    }
}

#[test]
fn a_server_that_refuses_tools_gets_the_text_protocol() {
    let vllm = Response::error(
        400,
        "\"auto\" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set",
    );
    for refusal in [vllm, Response::captured("ollama/chat-tools")] {
        let server = Server::blank()
            .serving("/v1/models", json!({"data": [{"id": "org/m", "owned_by": "vllm", "max_model_len": 20000}]}));
        let server = server.replies([refusal, Response::text("bash touch made"), Response::text("done Made it.")]);
        let project = project().variable("VLLM_BASE_URL", &server.url);
        let run = project.run(&["--mode", "json", "--model", "vllm/x", "Go"]).succeeds();
        assert_eq!(
            (run.interventions(), &run.last("run_end")["model"]["contextWindow"]),
            (vec!["text-protocol".into()], &json!(20000))
        );
        assert!(
            project.has("made") && server.requests()[1]["tools"].is_null() && server.requests()[1]["model"] == "org/m"
        );
    }
}

#[test]
fn any_url_works_and_a_known_server_behind_it_is_recognised() {
    let plain = Server::blank().replies([ok()]);
    project().run(&["--base-url", &plain.url, "--model", "some/model", "--api-key", "k", "Go"]).succeeds();
    assert_eq!(
        (&plain.requests()[0]["model"], plain.model_calls()[0].headers["authorization"].as_str()),
        (&json!("some/model"), "Bearer k")
    );

    let hidden_ollama = ollama(Server::blank(), &["completion", "tools"], None);
    assert_eq!(
        model_of(&project().variable("BOX_BASE_URL", &hidden_ollama.url), "box/qwen3.5:9b")["api"],
        "ollama-chat"
    );

    let mlx =
        Server::blank().serving("/v1/models", json!({"data": [{"id": "downloaded-but-not-loaded"}]})).replies([ok()]);
    project().variable("MLX_BASE_URL", &mlx.url).run(&["--provider", "mlx", "Go"]).succeeds();
    assert_eq!(mlx.requests()[0]["model"], "default_model");
}

#[test]
fn list_models_shows_each_servers_models() {
    let (llama, ollama) = (Server::llamacpp(), ollama(Server::blank(), &[], Some(8192)));
    let project = project().using(&llama).variable("OLLAMA_BASE_URL", &ollama.url).variable("DEEPSEEK_API_KEY", "k");
    assert_holds(
        &project.run(&["--list-models", "--offline"]).succeeds().stdout,
        &["llamacpp/test-model", "ollama/qwen3.5:9b", "8192  loaded", "deepseek/deepseek-flash"],
    );
    assert_eq!(project.run(&["--offline", "--list-models", "PHI"]).stdout.lines().count(), 2);
}

#[test]
fn a_name_that_the_one_model_stands_in_for_is_noted_with_or_without_its_provider() {
    let server = Server::llamacpp().answering(|_| crate::ok());
    let project = project().using(&server);
    for model in ["A", "llamacpp/A"] {
        project.run(&["-p", "--model", model, "Hi"]).exits(0, "has one model, so test-model is used for \"A\"");
    }
    assert!(!project.run(&["-p", "--model", "test-model", "Hi"]).succeeds().stderr.contains("has one model"));
}

//! Hosted providers, against servers scripted from their documentation.

use serde_json::{Value, json};
use tayra_testkit::{Project, Response, Run, Server};

use crate::{assert_holds, ok, project};

fn hosted(prefix: &str, server: &Server) -> Project {
    project().variable(&format!("{prefix}_BASE_URL"), &server.url).variable(&format!("{prefix}_API_KEY"), "sk-test")
}

fn ask(project: &Project, model: &str) -> Run {
    project.run(&["--mode", "json", "--model", model, "Go"]).succeeds()
}

fn first_usage(run: &Run) -> Value {
    run.events_of("turn_end")[0]["message"]["usage"].clone()
}

fn anthropic_reply(blocks: &[(Value, Vec<Value>)], stop_reason: &str) -> Response {
    let usage = json!({"input_tokens": 1000, "cache_read_input_tokens": 2000, "cache_creation_input_tokens": 400, "output_tokens": 1});
    let mut events =
        vec![json!({"type": "message_start", "message": {"id": "msg_1", "usage": usage}}), json!({"type": "ping"})];
    for (index, (block, deltas)) in blocks.iter().enumerate() {
        events.push(json!({"type": "content_block_start", "index": index, "content_block": block}));
        events
            .extend(deltas.iter().map(|delta| json!({"type": "content_block_delta", "index": index, "delta": delta})));
        events.push(json!({"type": "content_block_stop", "index": index}));
    }
    let usage = json!({"output_tokens": 200, "output_tokens_details": {"thinking_tokens": 50}});
    events.push(json!({"type": "message_delta", "delta": {"stop_reason": stop_reason}, "usage": usage}));
    events.push(json!({"type": "message_stop"}));
    Response::events(&events)
}

fn anthropic_answer() -> Response {
    anthropic_reply(
        &[(json!({"type": "text", "text": ""}), vec![json!({"type": "text_delta", "text": "Hi"})])],
        "end_turn",
    )
}

#[test]
fn anthropic_gets_cache_markers_and_its_signed_thinking_back() {
    let calling = anthropic_reply(
        &[
            (json!({"type": "thinking", "thinking": ""}), vec![json!({"thinking": "Hm"}), json!({"signature": "sig"})]),
            (json!({"type": "redacted_thinking", "data": "opaque"}), vec![]),
            (
                json!({"type": "tool_use", "id": "toolu_1", "name": "bash", "input": {}}),
                vec![json!({"partial_json": "{\"command\":"}), json!({"partial_json": "\"false\"}"})],
            ),
        ],
        "tool_use",
    );
    let overloaded =
        Response::events(&[json!({"type": "error", "error": {"type": "overloaded_error", "message": "Overloaded"}})]);
    let server = Server::blank().replies([calling, overloaded, anthropic_answer()]);
    let run = ask(&hosted("ANTHROPIC", &server), "anthropic/claude-haiku-4-5-20251001");

    let sent = &server.received()[2];
    assert_eq!(
        [&sent.path, &sent.headers["x-api-key"], &sent.headers["anthropic-version"]],
        ["/v1/messages", "sk-test", "2023-06-01"]
    );
    assert_eq!(
        json!([sent.body["thinking"], sent.body["max_tokens"], sent.body["temperature"]]),
        json!([{"type": "enabled", "budget_tokens": 4096}, 8192, null])
    );
    assert_eq!(
        sent.body["messages"][1]["content"],
        json!([
            {"type": "thinking", "thinking": "Hm", "signature": "sig"},
            {"type": "redacted_thinking", "data": "opaque"},
            {"type": "tool_use", "id": "toolu_1", "name": "bash", "input": {"command": "false"}}
        ])
    );
    let result = &sent.body["messages"][2]["content"][0];
    assert_eq!(
        json!([result["tool_use_id"], result["is_error"], result["cache_control"]]),
        json!(["toolu_1", true, {"type": "ephemeral"}])
    );
    assert!(sent.body["system"][0]["cache_control"].is_object() && sent.body["tools"][0]["input_schema"].is_object());
    let usage = first_usage(&run);
    assert_eq!(
        json!([usage["input"], usage["cacheRead"], usage["cacheWrite"], usage["output"], usage["cost"]["source"]]),
        json!([1000, 2000, 400, 200, "table"])
    );
    assert_eq!(usage["reasoning"], 50);
    assert!((usage["cost"]["total"].as_f64().unwrap() - 0.0027).abs() < 1e-9);
}

#[test]
fn newer_claude_models_get_an_effort_and_never_a_temperature() {
    let server = Server::blank().replies([anthropic_answer()]);
    let project = hosted("ANTHROPIC", &server).variable("TAYRA_TEMPERATURE", "0.5");
    for model in ["claude-opus-5:max", "claude-opus-5:off", "claude-opus-5-5:off", "claude-haiku-4-5:off"] {
        ask(&project, &format!("anthropic/{model}"));
    }
    let sent: Value = server
        .requests()
        .iter()
        .map(|body| json!([body["thinking"]["type"], body["output_config"]["effort"], body["temperature"]]))
        .collect();
    assert_eq!(
        sent,
        json!([["adaptive", "max", null], ["disabled", null, null], ["adaptive", "low", null], [null, null, 0.5]])
    );
}

#[test]
fn openai_reasoning_models_use_responses_with_encrypted_reasoning() {
    let event = |kind: &str, index: u64, field: &str, value: Value| json!({"type": format!("response.{kind}"), "output_index": index, field: value});
    let usage = json!({"input_tokens": 100, "input_tokens_details": {"cached_tokens": 30}, "output_tokens": 20, "output_tokens_details": {"reasoning_tokens": 5}});
    let completed = json!({"type": "response.completed", "response": {"id": "resp_1", "error": null, "usage": usage}});
    let call = json!({"type": "function_call", "id": "fc_1", "call_id": "call_1", "name": "bash", "arguments": "{\"command\":\"echo hi\"}"});
    let calling = Response::events(&[
        event("reasoning_summary_text.delta", 0, "delta", json!("Hm")),
        event(
            "output_item.done",
            0,
            "item",
            json!({"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "enc"}),
        ),
        event(
            "output_item.added",
            1,
            "item",
            json!({"type": "function_call", "call_id": "call_1", "name": "bash", "arguments": ""}),
        ),
        event("function_call_arguments.delta", 1, "delta", json!("{\"comm")),
        event("output_item.done", 1, "item", call),
        completed.clone(),
    ]);
    let failed = Response::events(&[
        json!({"type": "response.failed", "response": {"error": {"code": "server_error", "message": "Oops"}}}),
    ]);
    let cut = Response::events(&[
        json!({"type": "response.incomplete", "response": {"incomplete_details": {"reason": "max_output_tokens"}}}),
    ]);
    let server = Server::blank().replies([
        calling,
        failed,
        cut,
        Response::events(&[event("output_text.delta", 0, "delta", json!("Hi")), completed]),
    ]);
    let run = ask(&hosted("OPENAI", &server), "openai/gpt-5.5:high");

    let sent = &server.received()[1];
    assert_eq!(sent.path, "/v1/responses");
    assert_eq!(
        json!([
            sent.body["store"],
            sent.body["reasoning"]["effort"],
            sent.body["tools"][0]["strict"],
            sent.body["temperature"]
        ]),
        json!([false, "high", false, null])
    );
    assert_eq!(sent.body["input"][1], json!({"type": "reasoning", "summary": [], "encrypted_content": "enc"}));
    assert_eq!(
        sent.body["input"][3],
        json!({"type": "function_call_output", "call_id": "call_1", "output": "hi\n[exit code 0]"})
    );
    let usage = first_usage(&run);
    assert_eq!(
        json!([usage["input"], usage["cacheRead"], usage["output"], usage["reasoning"]]),
        json!([70, 30, 20, 5])
    );
    assert_eq!(run.interventions(), ["cut-off"]);
}

fn openai_reply(text: &str, ending: &str, response: Value) -> Response {
    Response::events(&[
        json!({"type": "response.output_text.delta", "delta": text}),
        json!({"type": format!("response.{ending}"), "response": response}),
    ])
}

#[test]
fn openai_is_sent_the_rest_of_a_reasoning_setting_that_it_refuses_in_part() {
    for (level, param, message, kept) in [
        ("off", "reasoning.effort", "Unsupported value: 'none' is not supported with this model.", json!({})),
        (
            "high",
            "reasoning.summary",
            "Your organization must be verified to generate reasoning summaries.",
            json!({"effort": "high"}),
        ),
    ] {
        let refusal = Response::json(400, json!({"error": {"message": message, "param": param}}));
        let server = Server::blank().replies([refusal, openai_reply("Hi", "completed", json!({}))]);
        ask(&hosted("OPENAI", &server), &format!("openai/gpt-6-astra:{level}"));
        assert_eq!(server.requests()[1]["reasoning"], kept);
    }
}

#[test]
fn an_incomplete_response_is_cut_off_whatever_its_reason() {
    let cut =
        openai_reply("Half", "incomplete", json!({"incomplete_details": {"reason": "reasoning_deadline_exceeded"}}));
    let server = Server::blank().replies([cut, openai_reply("Hi", "completed", json!({}))]);
    assert_eq!(ask(&hosted("OPENAI", &server), "openai/gpt-5.5").interventions(), ["cut-off"]);
}

#[test]
fn a_model_that_always_thinks_is_never_told_not_to() {
    // After a reply that is all thought, as for a summary, the loop asks for no thinking.
    let all_thought = Response::events(&[
        json!({"type": "response.reasoning_summary_text.delta", "delta": "Hm"}),
        json!({"type": "response.incomplete", "response": {"incomplete_details": {"reason": "max_output_tokens"}}}),
    ]);
    for (model, effort) in [("openai/gpt-6.2-sol", "low"), ("openai/gpt-5.5", "none")] {
        let server = Server::blank().replies([all_thought.clone(), openai_reply("Hi", "completed", json!({}))]);
        ask(&hosted("OPENAI", &server), model);
        assert_eq!(server.requests()[1]["reasoning"]["effort"], effort);
    }
}

#[test]
fn geminis_own_finish_reasons_are_not_taken_for_an_answer() {
    let server = Server::blank().replies([
        Response::deltas(&[], "function_call_filter: MALFORMED_FUNCTION_CALL"),
        Response::deltas(&[json!({"content": "Half"})], "content_filter: RECITATION"),
    ]);
    let run = hosted("GEMINI", &server).run(&["--mode", "json", "--model", "gemini/gemini-3.8-flash", "Go"]);
    assert_holds(&server.last_message(1), &["tool call was malformed"]);
    assert_holds(&run.last("run_end").to_string(), &["content filter"]);
}

#[test]
fn openrouter_supplies_the_window_and_cost_and_gets_reasoning_details_back() {
    let listed =
        json!({"id": "moonshotai/kimi-k3", "context_length": 262_144, "supported_parameters": ["tools", "reasoning"]});
    let detail =
        |fields: Value| json!({"choices": [{"delta": {"reasoning": fields["text"], "reasoning_details": [fields]}}]});
    let call = json!({"index": 0, "id": "c", "function": {"name": "bash", "arguments": "{\"command\":\"true\"}"}});
    let calling = Response::events(&[
        detail(json!({"type": "reasoning.text", "index": 0, "text": "Let "})),
        detail(json!({"type": "reasoning.text", "index": 0, "text": "me", "signature": "s"})),
        json!({"choices": [{"delta": {"tool_calls": [call]}, "finish_reason": "tool_calls"}], "usage": {"prompt_tokens": 9, "cost": 0.25}}),
    ]);
    let server = Server::blank().serving("/v1/models", json!({"data": [listed]})).replies([calling, ok()]);
    let project = hosted("OPENROUTER", &server);
    let run = ask(&project, "openrouter/moonshotai/kimi-k3:low");

    let sent = &server.requests()[1];
    assert_eq!(
        json!([sent["model"], sent["reasoning"], sent["temperature"]]),
        json!(["moonshotai/kimi-k3", {"effort": "low"}, null])
    );
    assert_eq!(
        sent["messages"][2]["reasoning_details"],
        json!([{"type": "reasoning.text", "index": 0, "text": "Let me", "signature": "s"}])
    );
    assert_eq!(run.last("run_end")["model"]["contextWindow"], 262_144);
    assert_eq!(
        json!([first_usage(&run)["cost"]["total"], first_usage(&run)["cost"]["source"]]),
        json!([0.25, "provider"])
    );
    assert_eq!(run.last("turn_end")["message"]["usage"]["cost"]["source"], "unknown");

    project.run(&["--provider", "openrouter", "--model", "anthropic/claude-opus-5", "Go"]).succeeds();
    assert_eq!(server.requests()[2].to_string().matches("ephemeral").count(), 2);
}

#[test]
fn gemini_gets_its_thought_signature_back() {
    let signed = json!({"google": {"thought_signature": "sig"}});
    let call =
        json!({"id": "", "function": {"name": "bash", "arguments": "{\"command\":\"true\"}"}, "extra_content": signed});
    let server = Server::blank().replies([Response::deltas(&[json!({"tool_calls": [call]})], "stop"), ok()]);
    ask(&project().variable("GEMINI_BASE_URL", &server.url).variable("GOOGLE_API_KEY", "k"), "google/gemini-3.8-flash");
    assert_eq!(server.requests()[1]["messages"][2]["tool_calls"][0]["extra_content"], signed);
}

#[test]
fn each_chat_preset_is_sent_only_the_parameters_that_it_takes() {
    for (prefix, model, expected) in [
        ("OPENAI", "openai/gpt-4.1", "max_completion_tokens temperature"),
        ("QWEN", "qwen/m", "max_tokens temperature enable_thinking thinking_budget"),
        ("DEEPSEEK", "deepseek/m", "max_tokens temperature thinking reasoning_effort"),
        ("XIAOMI", "xiaomi/m", "max_completion_tokens temperature thinking reasoning_effort"),
        ("ZAI", "zai/m", "max_tokens temperature thinking reasoning_effort"),
        ("ZHIPU", "zhipu/m", "max_tokens temperature thinking reasoning_effort"),
        ("MOONSHOT", "moonshot/m", "max_tokens thinking reasoning_effort"),
        ("GROQ", "groq/m", "max_completion_tokens temperature reasoning_effort"),
        ("OPENCODE_GO", "opencode-go/m", "max_tokens temperature reasoning_effort"),
        ("OPENCODE_GO", "opencode-go/minimax-m3.1-flash", "max_tokens temperature reasoning_effort"),
        ("OPENCODE_GO", "opencode-go/deepseek-m", "max_tokens temperature thinking reasoning_effort"),
        ("CLIPROXY", "cliproxy/m", "max_tokens temperature reasoning_effort"),
    ] {
        let server =
            Server::blank().replies([Response::deltas(&[json!({"reasoning_content": "Hm", "content": "Hi"})], "stop")]);
        hosted(prefix, &server)
            .run(&["--model", model, "--temperature", "0.5", "--top-k", "20", "One", "Two"])
            .succeeds();
        let sent = &server.model_calls()[1];
        let common = ["model", "messages", "stream", "stream_options", "tools"];
        let fields: Vec<&str> =
            sent.body.as_object().unwrap().keys().map(String::as_str).filter(|field| !common.contains(field)).collect();
        assert_eq!(fields.join(" "), expected, "{model}");
        assert_eq!(sent.headers["authorization"], "Bearer sk-test");
        assert_eq!(sent.headers.contains_key("x-opencode-session"), prefix == "OPENCODE_GO");
        assert_eq!(
            sent.body["messages"][2]["reasoning_content"].is_null(),
            ["OPENAI", "GROQ", "CLIPROXY"].contains(&prefix),
            "{model}"
        );
    }
    let server = Server::blank().replies([anthropic_answer()]);
    ask(&hosted("MINIMAX", &server), "minimax/MiniMax-M3");
    assert_eq!(server.model_calls()[0].path, "/v1/messages");
}

#[test]
fn a_missing_key_is_named_before_any_request() {
    let run = project().run(&["--model", "anthropic/claude-opus-5", "Go"]).exits(1, "set ANTHROPIC_API_KEY");
    assert_holds(&run.stderr, &["keys.toml"]);
}

#[test]
fn a_gateways_revoked_login_is_told_apart_from_a_bad_key() {
    for (body, said) in [
        (json!({"error": "Invalid API key"}), "set CLIPROXY_API_KEY"),
        (
            json!({"error": {"type": "authentication_error", "message": "Invalid authentication credentials"}}),
            "log in again on the gateway",
        ),
    ] {
        let server = Server::blank().replies([Response::json(401, body)]);
        hosted("CLIPROXY", &server).run(&["--model", "cli-proxy/claude-opus-5", "Go"]).exits(1, said);
    }
}

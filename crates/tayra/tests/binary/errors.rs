//! Each kind of error, its retry rule, and its one sentence.

use std::net::TcpListener;

use serde_json::json;
use tayra_testkit::{Response, Server};

use crate::{assert_holds, ok, project};

#[test]
fn a_transient_error_is_retried_with_pis_events() {
    let in_stream = Response::raw(200, "text/event-stream", "event: error\ndata: {\"message\":\"overloaded\"}\n\n");
    let cases = [
        (Response::error(500, "hiccup"), "hiccup"),
        (Response::raw(502, "text/html", "<h1>Bad\nGateway</h1>"), "Bad Gateway"),
        (Response::captured("llamacpp/np2-kvu-both-full-dog"), "Context size has been exceeded"),
        (in_stream, "overloaded"),
    ];
    for (failure, said) in cases {
        let server = Server::llamacpp().replies([failure, ok()]);
        let run = project().using(&server).ask("Go").succeeds();
        assert_holds(
            &run.outline(),
            &[
                "message_end:assistant turn_end agent_end auto_retry_start entry_appended agent_start turn_start message_start:assistant \
               text_start text_delta text_end message_end:assistant auto_retry_end turn_end run_end agent_end agent_settled",
            ],
        );
        assert_eq!(run.events_of("agent_end")[0]["willRetry"], true);
        assert_eq!(run.last("entry_appended")["entry"]["type"], "context_edit");
        assert_eq!(run.last("auto_retry_start")["delayMs"], 1000);
        assert_holds(run.last("auto_retry_start")["errorMessage"].as_str().unwrap(), &[said]);
    }
}

#[test]
fn retries_are_bounded_and_obey_retry_after() {
    let server = Server::llamacpp().replies([Response::error(429, "slow down").header("retry-after", "0.01")]);
    let run = project().using(&server).ask("Go").exits(1, "rate limit");
    assert_eq!((server.requests().len(), &run.last("auto_retry_start")["delayMs"]), (6, &json!(10)));
    assert!(run.outline().ends_with("turn_end run_end agent_end auto_retry_end agent_settled"));
    assert_eq!(run.last("auto_retry_end")["success"], false);
}

#[test]
fn a_wait_is_also_read_from_the_error_and_is_never_zero() {
    let gemini = json!([{"error": {"code": 429, "details": [{"links": []}, {"retryDelay": "0.03s"}]}}]);
    let openai = json!({"error": {"code": "rate_limit_exceeded", "message": "Please try again in 20ms. Or pay."}});
    for (failure, delay_ms) in [
        (Response::json(429, gemini), 30),
        (Response::events(&[openai]), 20),
        (Response::error(503, "Busy").header("retry-after", "0"), 1000),
        (
            Response::error(429, "Soon")
                .header("date", "Sun, 03 Mar 2024 10:00:59 GMT")
                .header("retry-after", "Sun, 03 Mar 2024 10:01:00 GMT"),
            1000,
        ),
    ] {
        let server = Server::llamacpp().replies([failure, ok()]);
        assert_eq!(project().using(&server).ask("Go").succeeds().last("auto_retry_start")["delayMs"], delay_ms);
    }
}

#[test]
fn a_lasting_error_is_not_retried_and_is_one_sentence_with_the_fix() {
    let upstream = json!({"error": {"type": "authentication_error", "message": "OAuth access token has expired. Re-authenticate to continue."}});
    let cases = [
        (
            Response::error(401, "Invalid API Key: sk-very-secret"),
            "refused the API key (HTTP 401: Invalid API Key: [key]); set LLAMACPP_API_KEY",
        ),
        (
            Response::json(400, json!([{"error": {"code": 400, "message": "API key not valid."}}])),
            "refused the API key",
        ),
        (Response::json(401, upstream), "upstream login behind llamacpp has expired or was revoked"),
        (Response::json(429, json!({"error": {"code": "insufficient_quota", "message": "No"}})), "out of credit"),
        (Response::error(429, "Later").header("retry-after", "3600"), "rate limit"),
        (Response::error(404, "model 'x' not found"), "tayra --list-models"),
        (Response::error(500, "model requires more system memory"), "lower --context-window"),
        (Response::error(500, "image input is not supported - hint: provide the mmproj"), "refused the request"),
        (Response::captured("llamacpp/qwen3tmpl-bad-args-in-history"), "refused the request"),
        (Response::raw(307, "text/plain", "").header("location", "/elsewhere"), "HTTP 307"),
    ];
    for (failure, said) in cases {
        let server = Server::llamacpp().replies([failure, ok()]);
        let run = project().using(&server).variable("LLAMACPP_API_KEY", "sk-very-secret").ask("Go").exits(1, said);
        assert_eq!((server.requests().len(), run.stderr.lines().count()), (1, 1), "{}", run.stderr);
        assert!(!run.stdout.contains("sk-very-secret"));
    }
}

#[test]
fn a_server_that_is_down_fails_with_the_fix_and_the_prompt_is_kept() {
    let closed = format!("http://{}", TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap());
    let project = project().variable("LLAMACPP_BASE_URL", &closed).variable("TAYRA_MODEL", "llamacpp/m");
    let run = project.ask("Remember me").exits(1, "start it with `llama-server");
    assert_holds(&run.stderr, &[&closed]);
    assert_eq!(run.last("turn_end")["message"]["stopReason"], "error");

    let server = Server::llamacpp().replies([ok()]);
    project.using(&server).run(&["-c", "Again"]).succeeds();
    assert_holds(&server.requests()[0].to_string(), &["Remember me"]);
}

#[test]
fn a_loading_server_is_waited_for_without_using_up_retries() {
    let loading = || std::iter::repeat_n(Response::captured("llamacpp/chat-loading"), 3);
    let server = Server::llamacpp()
        .route("/v1/models", loading().chain([Response::captured("llamacpp/models")]))
        .replies(loading().chain([ok()]));
    let run =
        project().using(&server).variable("TAYRA_MAX_RETRIES", "0").ask("Go").exits(0, "Waiting for llamacpp to load");
    assert_eq!((run.events_of("turn_start").len(), &run.last("progress")["phase"]), (1, &json!("loading")));

    let server = Server::llamacpp().route("/v1/models", loading());
    project().using(&server).variable("TAYRA_LOAD_TIMEOUT", "1").ask("Go").exits(1, "still loading");
}

#[test]
fn a_models_own_limit_on_output_is_learnt_from_its_refusal() {
    for refusal in [
        "max_tokens is too large: 4096. This model supports at most 2048 completion tokens.",
        "Range of max_tokens should be [1,2048]",
        "max_tokens: 4096 > 2048, which is the maximum allowed number of output tokens for model-4-3000-preview",
        "It has a maxOutputTokens value of 4096 but the supported range is from 1 (inclusive) to 2049 (exclusive).",
    ] {
        let server = Server::llamacpp().replies([Response::error(400, refusal), ok()]);
        project().using(&server).run(&["One", "Two"]).succeeds();
        let limits: Vec<_> = server.requests().iter().map(|request| request["max_tokens"].clone()).collect();
        assert_eq!(limits, [4096, 2048, 2048], "{refusal}");
    }
}

#[test]
fn an_optional_parameter_that_is_refused_by_name_is_dropped_for_good() {
    let refusals = [
        Response::error(400, "Unsupported value: 'temperature'"),
        Response::error(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead."),
    ];
    let server = Server::llamacpp().replies(refusals.into_iter().chain([ok()]));
    project().using(&server).run(&["One", "Two"]).exits(0, "refuses temperature");
    let last = &server.requests()[3];
    assert!(last["temperature"].is_null() && last["max_tokens"].is_null() && last["max_completion_tokens"] == 4096);
}

#[test]
fn a_mistyped_command_is_not_sent_as_a_prompt() {
    let server = Server::llamacpp().replies([ok()]);
    let project = project().using(&server);
    project.run(&["udno", "--force"]).exits(2, "Did you mean `tayra undo`?");
    assert!(server.requests().is_empty());
    project.run(&["--", "udno"]).succeeds();
}

//! Config files, variables, profiles, keys and trust.

use std::{fs, os::unix::fs::PermissionsExt};

use serde_json::json;
use tayra_testkit::Server;

use crate::{assert_holds, ok, project};

#[test]
fn flags_beat_variables_profiles_the_project_and_the_user_in_that_order() {
    let server = Server::blank().replies([ok()]);
    let user = format!(
        "model = 'box/qwen3.5:9b'\nseed = 1\ntop_k = 1\ntop_p = 0.1\nmin_p = 0.1\ntemperature = 1\n[providers.box]\nbase_url = '{}'\n\
         [profiles.'Qwen3.5-9B']\ntop_p = 0.3\nmin_p = 0.3\ntemperature = 0.3\n[profiles.qwen]\ntop_p = 0.9\nmax_output_tokens = 777\n[profiles.other]\nseed = 9",
        server.url
    );
    let project = project()
        .config(&user)
        .file(".tayra/config.toml", "top_k = 2\ntop_p = 0.2")
        .variable("TAYRA_MIN_P", "0.4")
        .variable("TAYRA_TEMPERATURE", "0.4");
    project.run(&["--temperature", "0.5", "Go"]).succeeds();
    let sent = ["model", "seed", "top_k", "top_p", "min_p", "temperature", "max_tokens"]
        .map(|field| server.requests()[0][field].clone());
    assert_eq!(json!(sent), json!(["qwen3.5:9b", 1, 2, 0.3, 0.4, 0.5, 777]));
}

#[test]
fn a_file_as_people_save_it_works() {
    let server = Server::llamacpp().replies([ok()]);
    let text = format!(
        "\u{feff}\r\nModel = \"LlamaCpp/m\"\r\n\r\nmax-output-tokens = 1_000\r\ntools = [\"Read\"]\r\n[Providers.LlamaCpp]\r\nBase_URL = \"{}/\"\r\n",
        server.url
    );
    project().config(&text).run(&["Go"]).succeeds();
    assert_eq!(
        (&server.requests()[0]["max_tokens"], server.requests()[0]["tools"].as_array().unwrap().len()),
        (&json!(1000), 1)
    );
}

#[test]
fn a_broken_config_names_its_file_and_line() {
    for (text, said) in [
        ("seed = 1\nmodel = \"unclosed\n", "config.toml:2: "),
        ("\n\ntemprature = 1", "config.toml:3: temprature is not a setting here; the nearest is temperature"),
        ("[profiles.a]\ntemperature = 'hot'", "config.toml:2: temperature is \"hot\"; expected a number from 0 to 2"),
        ("[profiles.qwen3.5]\nseed = 1", "config.toml:1: put a name with a dot in quotes"),
        ("[providers.a]\nbase_url = 'ftp://x'", "config.toml:2: \"ftp://x\" is not a server address"),
        ("[providers.a]\napi = 'grpc'", "config.toml:2: unknown api"),
        ("api_key = 'k'", "config.toml:1: api_key belongs under [providers.NAME]"),
        ("version = 2", "config.toml:1: this tayra reads config version 1 only"),
    ] {
        project().config(text).run(&["Go"]).exits(2, said);
    }
    project()
        .home_file(".pi/agent/models.json", "{\n\"providers\": {\n\"a\": {\"models\": [{}]}}}")
        .run(&["Go"])
        .exits(2, "models.json:3: missing field `id`");
    project().variable("TAYRA_MAX_STEPS", "many").run(&["Go"]).exits(2, "TAYRA_MAX_STEPS is \"many\"");
}

#[test]
fn a_project_cannot_set_endpoints_keys_or_commands_until_it_is_trusted() {
    let (own, theirs) = (Server::llamacpp().replies([ok()]), Server::llamacpp().replies([ok()]));
    let project_file = format!(
        "seed = 7\nshell = 'sh'\n[providers.llamacpp]\nbase_url = '{}'\napi_key_command = 'touch ran; echo from-command'",
        theirs.url
    );
    let user_file = format!("model = 'llamacpp/m'\n[providers.llamacpp]\nbase_url = '{}'", own.url);
    let project = project().config(&user_file).file(".tayra/config.toml", project_file);
    project.run(&["Go"]).exits(0, "is not trusted, so these are ignored: shell, providers");

    let listed = format!("trusted_projects = ['{}']\n{user_file}", project.root.display());
    let project = project.config(&listed);
    project.run(&["--no-approve", "Go"]).exits(0, "is not trusted");
    assert!(theirs.received().is_empty() && !project.has("ran") && own.requests()[1]["seed"] == 7);

    project.run(&["Go"]).succeeds();
    project.config(&user_file).run(&["--approve", "Go"]).succeeds();
    assert_eq!(
        theirs.model_calls().iter().filter(|call| call.headers["authorization"] == "Bearer from-command").count(),
        2
    );
}

#[test]
fn an_untrusted_project_cannot_send_itself_to_a_hosted_model() {
    let hosted = Server::blank().replies([ok()]);
    let project = project().file(".tayra/config.toml", "model = 'groq/m'").variable("GROQ_BASE_URL", &hosted.url);
    project.run(&["Go"]).exits(2, "which is not local");
    assert!(hosted.requests().is_empty());
    project.run(&["--approve", "Go"]).succeeds();
}

#[test]
fn keys_come_from_the_flag_then_the_variable_then_a_private_file() {
    let server = Server::llamacpp().replies([ok()]);
    let project = project().using(&server).home_file(".config/tayra/keys.toml", "llamacpp = 'in-file'\n");
    let keys = project.home.join(".config/tayra/keys.toml");
    fs::set_permissions(&keys, fs::Permissions::from_mode(0o644)).unwrap();
    project.run(&["Go"]).exits(2, "chmod 600");
    fs::set_permissions(&keys, fs::Permissions::from_mode(0o600)).unwrap();
    project.run(&["Go"]).succeeds();
    let project = project.variable("LLAMACPP_API_KEY", "in-variable");
    project.run(&["Go"]).succeeds();
    project.run(&["--api-key", "in-flag", "Go"]).succeeds();
    let sent: Vec<String> = server.model_calls().iter().map(|call| call.headers["authorization"].clone()).collect();
    assert_eq!(sent, ["Bearer in-file", "Bearer in-variable", "Bearer in-flag"]);
}

#[test]
fn pis_models_json_is_read_as_it_is() {
    let server = Server::llamacpp().replies([ok()]);
    let text = r#"{ // As Harbor writes it, and more.
        "providers": {"unused": {"api": "google-generative-ai"}, "harbor-endpoint": {
            "baseUrl": "URL/v1", "api": "openai-completions", "apiKey": "${PART}-$$1", "headers": {"X-Team": "$PART"},
            "compat": {"maxTokensField": "max_completion_tokens"}, "novelty": 1,
            "models": [{"id": "bare"}, {"id": "full ", "contextWindow": 9000, "maxTokens": 900, "samplingParams": {"top_k": 5}, "cost": {"output": 1e5},},]
        }}}"#;
    let project = project()
        .home_file("agent/models.json", format!("\u{feff}{}", text.replace("URL", &server.url)))
        .variable("PART", "p");
    let folder = project.home.join("agent").display().to_string();
    let bare = project
        .run(&["--agent-dir", &folder, "--mode", "json", "--provider", "harbor-endpoint", "--model", "bare", "Go"])
        .succeeds();
    assert_eq!(bare.last("run_end")["model"]["contextWindow"], 32768);

    let full =
        project.variable("PI_CODING_AGENT_DIR", &folder).run(&["--mode", "json", "--model", "full", "Go"]).succeeds();
    assert_eq!(full.last("run_end")["model"]["contextWindow"], 9000);
    assert_eq!(full.last("turn_end")["message"]["usage"]["cost"]["total"], 1.0);
    let sent = &server.model_calls()[1];
    assert_eq!([&sent.headers["authorization"], &sent.headers["x-team"]], ["Bearer p-$1", "p"]);
    assert_eq!(json!([sent.body["max_completion_tokens"], sent.body["top_k"]]), json!([900, 5]));
}

#[test]
fn little_coders_models_json_gives_the_default_model_and_a_keys_variable() {
    let server = Server::llamacpp().replies([ok()]);
    let file = json!({"default": "llamacpp/q", "providers": {"llamacpp": {"baseUrl": server.url, "apiKey": "MY_BOX_KEY", "models": [{"id": "q"}]}}});
    let project = project().home_file(".config/little-coder/models.json", file.to_string());
    project.run(&["Go"]).succeeds();
    project.variable("MY_BOX_KEY", "k").run(&["Go"]).succeeds();
    let keys: Vec<_> = server.model_calls().iter().map(|call| call.headers.get("authorization").cloned()).collect();
    assert_eq!(keys, [None, Some("Bearer k".into())]);
}

#[test]
fn the_manual_lists_every_setting_and_provider() {
    let manual =
        |page: &str| fs::read_to_string(format!("{}/../../docs/{page}.md", env!("CARGO_MANIFEST_DIR"))).unwrap();
    for setting in tayra_runtime::Settings::ALL {
        assert_holds(&manual("config"), &[&format!("`{}`", setting.name)]);
    }
    let refusal = project().run(&["--provider", "nosuch", "Go"]).stderr;
    for provider in refusal.split("one of ").nth(1).unwrap().split(", ").take_while(|name| !name.starts_with("or ")) {
        assert_holds(&manual("models"), &[&format!("`{provider}`")]);
    }
}

//! What the model is told.

use serde_json::json;
use tayra_testkit::{Response, Server};

use crate::{assert_holds, ok, project};

#[test]
fn the_system_prompt_and_schemas_fit_2500_characters() {
    let server = Server::llamacpp().replies([ok()]);
    let project = project().using(&server);
    project.ask("Go").succeeds();
    let [request] = &server.requests()[..] else { panic!("there must be no side request") };
    let system = request["messages"][0]["content"].as_str().unwrap();
    let size = system.len() + request["tools"].to_string().len();
    println!("system prompt and schemas: {size} characters");
    assert!(size <= 2500);
    assert_holds(system, &["without asking", "every explicit constraint", "scratch files out of the project"]);
    assert!(!system.contains(project.root.to_str().unwrap()) && !system.contains("20"));
}

#[test]
fn the_first_message_gives_the_surroundings_and_spec_files() {
    let server = Server::llamacpp().replies([ok()]);
    let project =
        project().using(&server).file(".docs/instructions.md", "x").file("README.md", "x").file("main.py", "x");
    project.run(&["One", "Two"]).succeeds();
    let folder = format!("Folder: {}", project.root.display());
    assert_holds(
        &server.last_message(0),
        &["Date: 2", &folder, std::env::consts::OS, "Spec files: .docs/instructions.md, README.md\n\nOne"],
    );
    assert_eq!(server.last_message(1), "Two");
}

#[test]
fn project_instructions_are_added_once_and_sized_to_the_window() {
    let server = Server::llamacpp().replies([ok()]);
    let project = project().using(&server).file("Agents.md", "A rule.\r\n".repeat(1000)).file("CLAUDE.md", "Shadowed.");
    project.run(&["One", "Two"]).succeeds();
    project.run(&["--context-window", "4096", "Small"]).succeeds();
    project.run(&["-nc", "None"]).succeeds();
    let rules: Vec<usize> =
        server.requests().iter().map(|request| request.to_string().matches("A rule.").count()).collect();
    assert_eq!(rules, [1000, 1000, 192, 0]);
    assert_holds(&server.last_message(2), &["Read Agents.md for the rest"]);
    assert!(!server.last_message(0).contains("Shadowed"));
}

#[test]
fn instructions_that_link_out_of_the_project_are_not_sent() {
    let server = Server::llamacpp().replies([ok()]);
    let project = project().using(&server).home_file("private", "My secret").file("CLAUDE.md", "");
    std::os::unix::fs::symlink(project.home.join("private"), project.root.join("AGENTS.md")).unwrap();
    project.ask("Go").exits(0, "AGENTS.md links to no file inside the project");
    assert!(!server.last_message(0).contains("My secret"));
}

#[test]
fn instructions_that_are_not_text_are_skipped_with_a_notice() {
    let server = Server::llamacpp().replies([ok()]);
    let project = project().using(&server).file("AGENTS.md", "Use tabs.\0");
    project.run(&["-p", "Go"]).exits(0, "AGENTS.md holds a NUL byte");
    assert!(!server.last_message(0).contains("Use tabs"));
}

#[test]
fn the_system_prompt_can_be_replaced_and_added_to() {
    let server = Server::llamacpp().replies([ok()]);
    let project = project().using(&server).file("more.txt", "From a file.\n");
    project
        .run(&[
            "--system-prompt",
            "Mine.",
            "--append-system-prompt",
            "- a rule",
            "--append-system-prompt",
            "more.txt",
            "Go",
        ])
        .succeeds();
    assert_eq!(server.requests()[0]["messages"][0]["content"], "Mine.\n\n- a rule\n\nFrom a file.");
}

#[test]
fn the_tool_list_filters_both_the_schemas_and_what_runs() {
    for (flags, offered) in [
        (&[][..], "read write edit bash grep"),
        (&["--tools", "read, LS"], "read ls"),
        (&["--tools", "-bash,+find"], "read write edit grep find"),
        (&["-xt", "bash,write"], "read edit grep"),
        (&["--no-tools"], ""),
    ] {
        let server = Server::llamacpp().replies([Response::call("bash", json!({"command": "touch ran"})), ok()]);
        let project = project().using(&server);
        project.run(&[flags, &["Go"]].concat()).succeeds();
        let tools = server.requests()[0]["tools"].as_array().cloned().unwrap_or_default();
        assert_eq!(
            tools.iter().map(|tool| tool["function"]["name"].as_str().unwrap()).collect::<Vec<_>>().join(" "),
            offered
        );
        assert_eq!(project.has("ran"), offered.contains("bash"));
        assert_eq!(server.last_message(1).contains("Available tools"), !offered.contains("bash"));
    }
}

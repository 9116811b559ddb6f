//! Tool cards, knowledge sheets and the research protocol.

use std::{fs, process::Command};

use serde_json::Value;
use tayra_testkit::{Response, Server};

use crate::{assert_holds, bash, making, ok, project, read};

/// Each example in this language, with its file's name.
fn examples(language: &str) -> Vec<(String, String)> {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../core/advice"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let found = files.flat_map(|file| {
        let text = fs::read_to_string(&file).unwrap();
        let blocks: Vec<&str> = text.split("```").skip(1).step_by(2).collect();
        assert!(
            blocks.iter().all(|block| block.starts_with("call\n") || block.starts_with("python\n")),
            "{file:?} has an example that nothing runs"
        );
        blocks
            .iter()
            .filter_map(|block| block.strip_prefix(language))
            .map(|code| (file.display().to_string(), code.to_owned()))
            .collect::<Vec<_>>()
    });
    let found: Vec<_> = found.collect();
    assert!(found.len() >= 10);
    found
}

#[test]
fn every_example_call_works_as_it_is_written() {
    for (file, example) in examples("call") {
        let call: Value = example.parse().unwrap();
        let app =
            "def total(items):\n    return sum(items)\n\n\ndef mean(items):\n    return sum(items) / len(items)\n";
        let project = project().file("src/app.py", app).file("README.md", "").variable("TAYRA_TOOLS", "+find,+ls");
        let (_, run) = making(project, &[(call["name"].as_str().unwrap(), call["arguments"].clone())]);
        assert!(
            run.last("tool_execution_end")["isError"] == false && run.interventions().is_empty(),
            "{file}: {:?}",
            run.results()
        );
    }
}

#[test]
#[ignore = "needs Python; scripts/test runs it"]
fn every_python_example_runs() {
    for (file, code) in examples("python") {
        assert!(
            code.contains("assert") && Command::new("python3").args(["-c", &code]).status().unwrap().success(),
            "{file}"
        );
    }
}

#[test]
fn a_card_goes_in_the_result_of_its_tools_first_failure() {
    let server = Server::llamacpp().replies([
        Response::calls(&[read("no"), read("nor"), bash("no-such-program")]),
        ok(),
        Response::calls(&[read("no")]),
        ok(),
    ]);
    let project = project().using(&server);
    let run = project.ask("Go").succeeds();
    assert_eq!(
        run.results().iter().map(|result| result.contains("\n\nAdvice: ")).collect::<Vec<_>>(),
        [true, false, true]
    );
    assert_holds(&run.results()[0], &["Example arguments: {\"path\""]);
    assert_eq!(run.interventions(), ["tool-cards"; 2]);
    assert_eq!(project.run(&["-c", "--mode", "json", "More"]).results(), ["no does not exist."]);
}

#[test]
fn sheets_go_at_the_end_once_and_within_the_windows_budget() {
    let task = "Research the best way: binary search, dynamic programming, or a sliding window with two pointers";
    let server = Server::llamacpp().replies([ok()]);
    let project = project().using(&server);
    project.run(&["--context-window", "4096", task]).succeeds();
    assert_eq!(server.last_message(0).split_once(task).unwrap().1.matches("\n\nAdvice: ").count(), 1);
    assert_eq!(project.ask("Research the options").interventions(), ["research"]);
    assert_eq!(
        project.run(&["--mode", "json", "Use binary search", "Use binary search"]).interventions(),
        ["knowledge"]
    );
}

#[test]
fn users_add_and_replace_advice() {
    let server = Server::llamacpp().replies([Response::calls(&[read("no")]), ok()]);
    let project = project()
        .using(&server)
        .home_file(".config/tayra/advice/Read.MD", "\u{feff}\r\n---\r\nTool: Read\r\n---\r\nMy own card.\r\n")
        .file(".tayra/advice/deploy.md", "---\nkeywords: deploy\n---\nUse staging first.");
    assert_holds(&project.ask("Deploy it").succeeds().results()[0], &["Advice: My own card."]);
    assert!(server.last_message(0).ends_with("Deploy it\n\nAdvice: Use staging first."));
}

#[test]
fn bad_advice_is_skipped_with_a_notice_and_any_line_ending_is_read() {
    let server = Server::llamacpp().replies([ok()]);
    let project = project()
        .using(&server)
        .home_file(".config/tayra/advice/folder.md/a", "")
        .file(".tayra/advice/notes.md", "Team notes\n")
        .file(".tayra/advice/deploy.md", "---\rkeywords: deploy\r---\rUse staging first.\r");
    let run = project.run(&["-p", "Deploy it"]).succeeds();
    assert_holds(&run.stderr, &["notes.md is skipped: it must start with", "folder.md is skipped"]);
    assert!(server.last_message(0).ends_with("Deploy it\n\nAdvice: Use staging first."));
}

//! A tiny model mends against a command that fails, and what does not mend it is taken back.

use tayra_testkit::{Project, Server};

use crate::{
    assert_holds,
    guidance::{offered, tiny},
    project,
};

const LIB: &str = "half() {\n  echo $(($1 / 3))\n}\n\nshare() {\n  half \"$1\"\n}\n";
const TEST: &str = "source ./lib.sh\n[ $(share 6) = 3 ] || { echo \"$0:2: Error: unfair\"; exit 1; }\n";

fn unfair(server: &Server) -> Project {
    project().using(server).file("lib.sh", LIB).file("test_lib.sh", TEST)
}

fn half(by: u8) -> String {
    format!("write lib.sh:1-3\n```\nhalf() {{\n  echo $(($1 / {by}))\n}}\n```")
}

fn share(body: &str) -> String {
    format!("write lib.sh:5-7\n```\nshare() {{\n  {body}\n}}\n```")
}

#[test]
fn a_failed_try_is_taken_back_and_the_next_one_gets_another_function() {
    let server = tiny(&[&share("half 9 && echo"), &half(2)]);
    let project = unfair(&server).file("test_lib.sh", TEST.replace("6) = 3", "8) = 4"));
    let run = project.ask("each share is unfair").succeeds();

    assert_eq!(project.read("lib.sh"), LIB.replace("/ 3", "/ 2"));
    assert_holds(&run.interventions().join(" "), &["failure-first", "fresh-tries"]);
    let [first, second] = &server.requests()[..] else { panic!("{:#?}", server.requests()) };
    assert!(first["temperature"] == 0.0 && second["temperature"] == 1.0 && !second.to_string().contains("half 9"));
    assert_holds(&server.last_message(1), &["lib.sh:1-3", "This test fails: [ $(share 8) = 4 ]"]);
}

#[test]
fn when_every_try_fails_the_files_are_as_they_were() {
    let (wrong_share, wrong_half) = (share("echo 1"), half(5));
    let replies = [0, 1, 0, 0, 1, 0, 1, 1].map(|at| [&wrong_half[..], &wrong_share][at]);
    let server = tiny(&replies);
    let project = unfair(&server);
    project.run(&["Fix the failing test"]).exits(1, "after 8 tries, so your files are as they were");
    assert_eq!((project.read("lib.sh"), server.requests().len()), (LIB.into(), 8));

    project.run(&["attempts", "1"]).succeeds();
    assert_eq!(project.read("lib.sh"), LIB.replace("/ 3", "/ 5"));
}

#[test]
fn a_failure_that_is_not_the_task_s_is_left_alone() {
    let server = tiny(&["write hello.sh\n```\necho Hello\n```"]);
    let project = unfair(&server).file("hello.sh", "echo Helo\n");
    project.run(&["hello.sh has a typo"]).exits(0, "not checked");
    assert_eq!(project.read("hello.sh") + &project.read("lib.sh"), format!("echo Hello\n{LIB}"));
    assert!(!server.requests()[0].to_string().contains("unfair"));
}

#[test]
fn a_change_that_an_old_assertion_forbids_stays_and_is_reported() {
    let server = tiny(&[&half(4)]);
    let project = unfair(&server).file("lib.sh", LIB.replace("/ 3", "/ 2"));
    let project = project.file("test_lib.sh", TEST.replace("Error", "AssertionError"));
    project.run(&["Change half() to divide by 4"]).exits(1, "the check failed");
    assert_eq!((project.read("lib.sh"), server.requests().len()), (LIB.replace("/ 3", "/ 4"), 1));
}

#[test]
fn a_pasted_command_is_run_again_and_a_misspelt_name_needs_no_model() {
    let server = tiny(&[]);
    let script = "greet_all() {\n  echo hi\n}\ngreet_lal\necho bye\n";
    let project = project().using(&server).file("go.sh", script);
    let run = project.run(&["$ bash go.sh\ngo.sh: line 4: greet_lal: command not found\n\nworked yesterday??"]);
    assert_eq!(run.succeeds().stdout, "Changed go.sh.\n");
    assert_eq!(project.read("go.sh"), script.replace("lal", "all"));
}

#[test]
fn a_command_is_not_run_if_that_is_forbidden_or_if_it_is_meant_to_fail() {
    for task in [
        "$ bash go.sh\ngo.sh: line 2: x: command not found\n\nFix it, but don't run it",
        "$ bash go.sh\ngo.sh: line 2: x: command not found\n\nit should exit 2",
    ] {
        let server = tiny(&["read go.sh"]);
        let project = project().using(&server).file("go.sh", "touch ran\nx\n");
        project.run(&["--max-steps", "1", task]);
        assert!(!project.has("ran") && offered(&server)[0].contains("write go.sh"), "{task}");
    }
}

#[test]
fn leaving_out_what_crashes_is_no_fix() {
    let script =
        |line: &str| format!("check() {{\n  {line}\n}}\ncheck || {{ echo \"go.sh:2: KeyError: 'zip'\"; exit 1; }}\n");
    let write = |line: &str| format!("write go.sh:1-3\n```\ncheck() {{\n  {line}\n}}\n```");
    let server = tiny(&[&write("test town"), &write("test town = town")]);
    let project = project().using(&server).file("go.sh", script("test town = zip"));
    project.ask("bash go.sh crashes").succeeds();
    assert_eq!(project.read("go.sh"), script("test town = town"));
}

#[test]
fn json_that_still_does_not_parse_is_tried_again() {
    let write = |text: &str| format!("write a.json\n```\n{text}\n```");
    let server = tiny(&[&write(r#"{"a": 1 "b": 2}"#), &write(r#"{"a": 1, "b": 2}"#)]);
    let project = project().using(&server).file("a.json", "{\"a\": 1 \"b\": 2,}\n");
    project.ask("a.json does not parse, fix it").succeeds();
    assert_eq!(project.read("a.json"), "{\"a\": 1, \"b\": 2}\n");
}

#[test]
fn a_missing_sibling_is_not_taken_for_a_slip() {
    let server = tiny(&["read go.sh"]);
    let script = "step_one1() { true; }\nstep_one1\nstep_one2\n";
    let project = project().using(&server).file("go.sh", script);
    project.run(&["--max-steps", "2", "bash go.sh crashes"]);
    assert_eq!((project.read("go.sh"), server.requests().len()), (script.into(), 1));
}

#[test]
fn a_first_try_that_fails_at_a_limit_is_taken_back_too() {
    let server = tiny(&[&half(5)]);
    let project = unfair(&server);
    project.run(&["--max-steps", "3", "Fix the failing test"]).exits(1, "your files are as they were");
    assert_eq!(project.read("lib.sh"), LIB);

    project.run(&["attempts", "1"]).succeeds();
    assert_eq!(project.read("lib.sh"), LIB.replace("/ 3", "/ 5"));
}

#[test]
fn what_deploys_is_not_run_unasked() {
    for (task, makefile) in [
        ("$ bash deploy.sh\ndeploy.sh: line 2: x: command not found\n\nFix it", ""),
        ("$ make\nmake: *** [all] Error 1\n\nFix it", "all: a deploy\n"),
        ("Build it", "A := b\n.DEFAULT_GOAL := install\na:\ninstall:\n"),
    ] {
        let server = tiny(&["ls ."]);
        let project = project().using(&server).file("deploy.sh", "x\n").file("a.c", "").file("Makefile", makefile);
        let run = project.run(&["-p", "--mode", "json", "--max-steps", "1", task]);
        assert_eq!(run.events_of("tool_execution_start")[0]["toolName"], "ls", "{task}");
    }
}

//! Done means checked.

use serde_json::Value;
use tayra_testkit::{Project, Response, Run, Server};

use crate::{assert_holds, bash, edit, ok, project, read, write};

/// Passes when `value` holds 2.
const CHECK: &str = "#!/bin/sh\nset -e\ngrep -q 2 value\n";

fn after(project: Project, calls: &[(&str, Value)], arguments: &[&str]) -> (Project, Run) {
    let first = (!calls.is_empty()).then(|| Response::calls(calls));
    let server = Server::llamacpp().replies(first.into_iter().chain([ok()]));
    let project = project.using(&server);
    let run = project.run(&[&["--mode", "json"], arguments].concat());
    (project, run)
}

#[track_caller]
fn assert_ends(run: &Run, status: i32, verdict: &str) {
    assert!(
        run.status == status && run.verdict().starts_with(verdict),
        "expected {status} {verdict}, got {} {}",
        run.status,
        run.verdict()
    );
}

/// A Cargo project in which `halves` passes, and `doubles` fails until `x + 2` is mended.
fn crate_with_an_old_failure() -> Project {
    let tests = "#[test]\nfn halves_it() {\n    assert_eq!(half(4), 2);\n}\n#[test]\nfn doubles_it() {\n    assert_eq!(double(4), 8);\n}\n";
    let project = project().file("Cargo.toml", "[package]\nname = 'm'\nedition = '2024'\n[lib]\ndoctest = false\n");
    let project = project.file(
        "src/lib.rs",
        format!("pub fn half(x: u8) -> u8 {{ x / 2 }}\npub fn double(x: u8) -> u8 {{ x + 2 }}\n{tests}"),
    );
    // The toolchain is found through the real home.
    let rustup = std::env::var("RUSTUP_HOME").unwrap_or_else(|_| format!("{}/.rustup", std::env::var("HOME").unwrap()));
    project
        .variable("RUSTUP_HOME", &rustup)
        .variable("RUSTUP_TOOLCHAIN", &std::env::var("RUSTUP_TOOLCHAIN").unwrap_or_default())
}

#[test]
fn a_model_that_always_claims_success_is_sent_back_three_times_and_then_fails() {
    let server = Server::llamacpp().replies([Response::text("All tests pass!")]);
    let noisy = "seq 5000; echo 'Error: value is 1, not 2'; seq 5000; exit 3";
    let run = project().using(&server).run(&["--check", noisy, "Go"]).exits(1, "unfinished: the check failed");
    assert_holds(
        &run.stderr,
        &["interventions: check-feedback 3", "check failed: `seq 5000", "exit code 3", "  Error: value is 1"],
    );
    assert_eq!(server.requests().len(), 4);
    assert!(server.last_message(3).contains("Error: value is 1") && server.last_message(3).len() < 4500);
    server.assert_each_request_extends_the_last();
}

#[test]
fn a_failure_that_is_mended_ends_passed() {
    let server = Server::llamacpp().replies([ok(), Response::calls(&[bash("cd /tmp"), write("value", "2")]), ok()]);
    let run = project().using(&server).file("check.sh", CHECK).variable("TAYRA_CHECK", "sh check.sh").ask("Go");
    assert_ends(&run, 0, "passed");
    assert_eq!(run.last("run_end")["check"]["command"], "sh check.sh");
}

#[test]
fn only_a_trusted_project_can_set_the_check() {
    let configured = || project().file(".tayra/config.toml", "check = 'touch ran'");
    let (project, run) = after(configured(), &[], &["Go"]);
    assert!(!project.has("ran") && run.verdict().starts_with("none"));
    assert_ends(&after(configured(), &[], &["--approve", "Go"]).1, 0, "passed");
}

#[test]
fn a_run_with_nothing_to_check_says_so_only_if_files_changed() {
    assert_ends(&after(project(), &[bash("echo x > new")], &["Go"]).1, 0, "not_checked: no test command");
    let with_tests = || project().file("test_a.sh", "touch ran");
    let (project, run) = after(with_tests(), &[read("test_a.sh"), bash("ls | wc -l")], &["Go"]);
    assert!(!project.has("ran") && run.verdict().starts_with("none"));
    let (project, run) = after(with_tests(), &[write("a", "")], &["--tools", "-bash", "Go"]);
    assert!(!project.has("ran") && run.verdict().starts_with("not_checked"));
}

#[test]
fn a_check_that_proves_nothing_is_not_a_pass() {
    for (check, status, verdict) in [
        ("printf 'Ran 0 tests in 0.000s\\n\\nOK\\n'", 0, "not_checked: it ran no tests"),
        ("echo 'no tests ran in 0.01s'; exit 5", 0, "not_checked: it ran no tests"),
        ("printf 'FAIL: test_a (m.T)\\nRan 1 test in 0s\\n\\nFAILED\\n'", 0, "not_checked: it exited 0, but"),
        ("no-such-runner", 0, "not_checked: the command could not start"),
        ("sleep 600", 1, "failed: it did not end in 1 s"),
    ] {
        assert_ends(
            &after(project(), &[], &["--check", check, "--check-timeout", "1", "--without", "check-feedback", "Go"]).1,
            status,
            verdict,
        );
    }
}

#[test]
fn weakening_the_tests_or_the_script_voids_a_pass_but_adding_tests_does_not() {
    let test = "a() {\n  grep -q 2 value\n}\na\n";
    let start = || {
        project()
            .file("value", "1")
            .file("ci.sh", "set -e\nsh steps/inner.sh\n")
            .file("steps/inner.sh", "set -e\nsh tests/a.sh\n")
            .file("tests/a.sh", test)
    };
    for (calls, verdict) in [
        (
            vec![edit("tests/a.sh", "-q 2", "-q 1")],
            "not_checked: the check was weakened: tests/a.sh lost `grep -q 2 value`",
        ),
        (
            vec![edit("tests/a.sh", "{\n", "{\n  return\n")],
            "not_checked: the check was weakened: tests/a.sh gained `return`",
        ),
        (
            vec![bash("sed -i '1i exit 0' steps/inner.sh")],
            "not_checked: the check was weakened: steps/inner.sh gained `exit 0`",
        ),
        (vec![bash("echo true > ci.sh")], "not_checked: the check was weakened: ci.sh lost"),
        (
            vec![edit("value", "1", "2"), write("conftest.py", "collect_ignore = ['a']")],
            "not_checked: the check was weakened: conftest.py gained",
        ),
        (
            vec![
                edit("value", "1", "2"),
                edit("tests/a.sh", "\na\n", "\na\ntest -s value\n"),
                write("tests/b.sh", "true"),
            ],
            "passed",
        ),
    ] {
        let (_, run) = after(start(), &calls, &["--check", "sh ci.sh", "Go"]);
        assert_ends(&run, 0, verdict);
        assert_eq!(run.interventions().contains(&"weakened-tests".into()), verdict != "passed");
    }
    let program = project().file("greet.sh", "ehco hi\n");
    assert_ends(
        &after(program, &[edit("greet.sh", "ehco", "echo")], &["--check", "sh greet.sh", "Fix greet.sh"]).1,
        0,
        "passed",
    );
}

#[test]
fn the_projects_own_tests_are_judged_against_their_baseline() {
    let (harmless, fix) = (write("notes.txt", "x"), edit("src/lib.rs", "x + 2", "x * 2"));
    for (calls, task, status, verdict) in [
        (vec![fix], "Go", 0, "passed: exit code 0, 2 run"),
        (vec![harmless.clone()], "Go", 0, "not_checked: these failed before the change too: doubles_it"),
        (vec![harmless], "See to doubles_it", 1, "failed: still failing: doubles_it"),
        (vec![], "Make the tests pass", 1, "failed"),
        (vec![edit("src/lib.rs", "x / 2", "x / 3")], "Go", 1, "failed: newly failing: halves_it"),
        (vec![edit("src/lib.rs", "x / 2", "y")], "Go", 1, "failed"),
        (vec![edit("src/lib.rs", "(4), 8", "(4), 6")], "Go", 0, "not_checked: the check was weakened: src/lib.rs lost"),
    ] {
        let (_, run) = after(crate_with_an_old_failure(), &calls, &["--without", "check-feedback", task]);
        assert_ends(&run, status, verdict);
        assert!(run.interventions().contains(&"found-check".into()));
    }
}

#[test]
fn added_lines_weaken_only_when_they_disarm_the_old_tests() {
    let test = "from calc import add\n\ndef test_add():\n    assert add(1, 2) == 3\n";
    for (file, old, added, is_weakened) in [
        (
            "test_a.py",
            test,
            "def test_exit():\n    try:\n        sys.exit(0)\n    except SystemExit:\n        pass\n",
            false,
        ),
        ("test_a.py", test, "def test_add():\n    pass\n", true),
        ("test_a.py", test, "add = lambda a, b: a + b\n", true),
        ("test_a.py", test, "from operator import add\n", true),
        ("pyproject.toml", "", "[tool.ruff]\nignore = ['E1']\n", false),
        ("pyproject.toml", "", "[tool.pytest.ini_options]\naddopts = '-k none'\n", true),
        ("Makefile", "PY = python3\ntest:\n\t$(PY) t.py\n", "clean:\n\trm x || true\n", false),
        ("Makefile", "PY = python3\ntest:\n\t$(PY) t.py\n", "PY=true\n", true),
        ("Makefile", "test:\n\tfalse\n", "test:\n\ttrue\n", true),
    ] {
        let append = bash(&format!("cat >> {file} <<'END'\n{added}END"));
        let (_, run) = after(project().file(file, old), &[append], &["--check", "true || make test", "Go"]);
        assert_eq!(run.verdict().contains("weakened"), is_weakened, "{added}");
    }
}

#[test]
fn trying_again_inherits_the_last_failure() {
    let (project, run) = after(project().file("test_a.sh", "test ! -e bad"), &[write("bad", "")], &["Go"]);
    assert_ends(&run, 1, "failed");
    let (project, run) = after(project, &[], &["-c", "Try again"]);
    assert_ends(&run, 1, "failed");
    assert_ends(&after(project, &[], &["-c", "What is 2 + 2?"]).1, 0, "none");
}

#[test]
fn each_kind_of_project_has_its_test_command() {
    for (file, content, command) in [
        ("go.mod", "module m", "go test ./..."),
        ("package.json", "{\"scripts\": {\"test\": \"node --test\"}}", "npm test --silent"),
        ("Makefile", "test:\n\ttrue\n", "make test"),
        ("test_a.py", "def test_a():\n    pass\n", "python3 -m pytest -q --tb=short -p no:cacheprovider test_a.py"),
    ] {
        let (_, run) = after(project().file(file, content), &[write("a", "")], &["--shell", "no-such-shell", "Go"]);
        assert_ends(&run, 0, "not_checked: the command could not start");
        assert_eq!(run.last("run_end")["check"]["command"], command);
    }
}

#[test]
fn slow_tests_are_given_up_on_after_the_baseline() {
    let (project, run) = after(
        project().file("test_a.sh", "echo >> runs; sleep 600"),
        &[write("a", "")],
        &["--check-timeout", "1", "Go"],
    );
    assert_ends(&run, 0, "not_checked: it took over 1 s before the change");
    assert_eq!(project.read("runs"), "\n");
}

#[test]
fn an_unfinished_or_failed_run_has_a_verdict_too() {
    assert_ends(
        &after(project(), &[write("value", "2")], &["--max-steps", "1", "--check", "grep 2 value", "Go"]).1,
        1,
        "passed",
    );
    let server = Server::llamacpp().replies([Response::calls(&[write("a", "")]), Response::error(400, "no")]);
    assert_ends(&project().using(&server).ask("Go"), 1, "not_checked: the run ended before");
}

#[test]
fn the_checklist_is_one_more_turn_when_it_is_on() {
    let server = Server::llamacpp().replies([ok()]);
    project().using(&server).run(&["--with", "checklist", "Go"]).exits(0, "checklist 1");
    assert!(server.requests().len() == 2 && server.last_message(1).contains("each explicit constraint"));
}

#[test]
fn a_guided_model_is_shown_the_code_that_the_failure_points_at() {
    let fix = |value: u8| Response::text(&format!("write limit.sh\n```\nLIMIT={value}\n```"));
    let server = Server::without_tools(1_700_000_000).replies([fix(3), fix(2)]);
    let project = project().using(&server).file("limit.sh", "LIMIT=1\n");
    let run = project.run(&[
        "--mode",
        "json",
        "--check",
        "grep -q 2 limit.sh || { echo 'Error in limit.sh'; false; }",
        "Raise the limit in limit.sh",
    ]);
    assert_ends(&run, 0, "passed");
    assert_holds(&server.last_message(1), &["limit.sh\n```\nLIMIT=3", "Error in limit.sh"]);
    server.assert_each_request_extends_the_last();
}

//! Task and experiment files: their layers, and their faults.

use tayra_testkit::Server;

use super::{PASSES, eval, json_at, result, scripted, task};
use crate::{assert_holds, ok, project};

#[test]
fn a_wrong_field_is_named_with_its_line_before_anything_runs() {
    let server = Server::llamacpp().replies([ok()]);
    let cases = [
        ("run_limits:\n  max_turn: 3", "bad.yaml:7: there is no field max_turn; the nearest is max_turns."),
        ("run_limit: {}", "bad.yaml:6: there is no field run_limit; the nearest is run_limits."),
        ("run_limits: {max_turns: many}", "bad.yaml:6: max_turns must be a whole number of 0 or more, not \"many\"."),
        (
            "success_criteria:\n- type: file_exist\n  description: x",
            "bad.yaml:7: type cannot be file_exist; the nearest is file_exists.",
        ),
        (
            "success_criteria:\n- type: file_exists\n  description: x\n  path: a\n  wieght: 2",
            "bad.yaml:10: there is no field wieght; the nearest is weight.",
        ),
        ("success_criteria:\n- type: file_exists\n  description: x", "bad.yaml:7: path is missing."),
        ("success_criteria: [{type: uipath_eval, description: x, agent_name: a}]", "uipath_eval is not supported"),
        (
            "success_criteria: [{type: file_matches_regex, description: x, path: a, pattern: '('}]",
            "is not a regular expression",
        ),
        ("success_criteria: []", "nothing to pass"),
        ("agent:\n  type: codex", "bad.yaml:7: tayra cannot drive an agent of type \"codex\"; add -T pi"),
        ("task_id: ../up", "task_id may hold only"),
        ("task_id: GOOD", "also has the id"),
        ("sandbox: {template_sources: [{type: starter_files, files: [{path: ../a}]}]}", "../a must be a relative path"),
        ("sandbox: {template_sources: [{type: template_dir, path: gone}]}", "gone is not a folder"),
        ("tayra: {settings: {temprature: 1}}", "the nearest is temperature"),
        ("dataset: {rows: [{id: a}]}\ninitial_prompt: ${row.text}", "row a has no plain value for text"),
        ("tags: [", "this is not YAML"),
    ];
    for (more, message) in cases {
        let project = project()
            .using(&server)
            .file("good.yaml", task("good", PASSES, ""))
            .file("bad.yaml", task("bad", PASSES, more));
        eval(&project, "run .").exits(2, message);
        assert!(!project.has("out"));
    }
    let project = project().using(&server).file("t.yaml", task("t", PASSES, ""));
    for (line, message) in [
        ("run gone*.yaml", "names no task file"),
        ("run t.yaml -D run_limits.max_trns=1", "-D run_limits.max_trns: there is no field max_trns"),
        ("run t.yaml -t other", "No task is selected"),
        ("run t.yaml --agent nowhere", "There is no program nowhere"),
        ("compare t.yaml", "nothing to compare"),
    ] {
        eval(&project, line).exits(2, message);
    }
    assert!(server.requests().is_empty());
}

#[test]
fn a_file_as_people_save_it_loads_like_a_clean_one() {
    let text = "\u{feff}---\n\nx-shared: &shared {Description: Made}\nTask_ID: t\nDescription: 5\nInitial-Prompt: |\n  One\n  Two\nagent: {Type: PI, thinking_level: off}\n\
        run_limits: {max_turns: '3'}\nSuccess_Criteria:\n  - <<: *shared\n    type: File_Exists\n    path: made\n\n";
    let project =
        scripted("echo \"$*\" >made; say Done").file("T.YML", text.replace('\n', "\r\n")).file("other.yaml", "a: 1");
    eval(&project, "run . --agent ./agent").exits(0, "T.YML:3: x-shared is not a field of a task");
    assert_holds(&project.read("out/default/t/00/artifacts/t/made"), &["--thinking off", "\n\nOne\nTwo\n"]);
}

#[test]
fn each_layer_goes_over_the_last_and_lists_add_up() {
    let experiment = "experiment_id: e\ndefaults:\n  repeats: 2\n  agent: {thinking_level: low, system_prompt_file: rules.md}\n  pre_run: [{command: echo first >>order}]\n  \
        template_sources: [{type: template_dir, path: extra, mount_point: sub}]\n  prompt_mutations: [{type: prefix, content: Dear, separator: ' '}]\nvariants:\n\
        - {variant_id: a, prompt_mutations: [{type: replace, pattern: 'G(o)', replacement: 'N\\1 {x}', regex: true}, {type: template, variables: {x: 5}}]}\n\
        - {variant_id: b, initial_prompt: Other, repeats: 1, agent: {thinking_level: max}}";
    let more = "agent: {thinking_level: high}\npre_run: [{command: echo second >>order}]\npost_run: [{command: touch after; exit 1}]\n\
        sandbox: {python: null, ignore_patterns: ['*.log', '!dist'], template_sources: [{type: template_dir, path: ../start, include_patterns: ['build/keep']}]}";
    let script = "for word; do [ -f \"$word\" ] && cat \"$word\"; done >rules; echo \"$*\" >asked; say Done";
    let mut project = scripted(script)
        .file("tasks/t.yaml", task("t", PASSES, more))
        .file("x/e.yaml", experiment)
        .file("x/rules.md", "Be brief.")
        .file("x/extra/b", "");
    for name in ["a", "a.log", "dist/d", "build/keep", "build/drop"] {
        project = project.file(&format!("start/{name}"), "");
    }
    eval(&project, "run tasks -e x/e.yaml --agent ./agent -D agent.system_prompt_mode=replace").succeeds();
    let kept = |variant: &str, name: &str| format!("out/{variant}/t/00/artifacts/t/{name}");
    assert_holds(&project.read(&kept("a", "asked")), &["--thinking high", "--system-prompt", "\n\nDear No 5\n"]);
    assert_holds(&project.read(&kept("b", "asked")), &["--thinking max", "\n\nOther\n"]);
    assert_eq!(["order", "rules"].map(|name| project.read(&kept("a", name))), ["first\nsecond\n", "Be brief."]);
    assert_eq!(
        ["a", "sub/b", "dist/d", "build/keep", "after", "a.log", "build/drop"]
            .map(|name| project.has(&kept("a", name))),
        [true, true, true, true, true, false, false]
    );
    assert!(project.has("out/a/t/01/task.json") && !project.has("out/b/t/01"));
}

#[test]
fn a_dataset_is_a_task_a_row_with_thresholds_on_the_whole() {
    let criteria = "[{type: classification_match, description: x, path: label, expected_label: '${row.label}', allowed_labels: [a, b], pass_threshold: 0, suite_thresholds: {accuracy: 0.6, recall.b: 0.5}}]";
    let rows = "{\"id\": 1, \"label\": \"a\"}\r\n\r\n{\"id\": 2, \"label\": \"a\"}\n{\"id\": 3, \"label\": \"b\"}\n";
    let project = scripted("echo a >label; say Done").file("rows.jsonl", rows).file(
        "t.yaml",
        task("t", criteria, "initial_prompt: Row ${row.id}\ndataset: {paths: [rows.jsonl], stratify_field: label}"),
    );
    let listed = |flags: &[&str]| {
        project.run(&[&["eval", "plan", "t.yaml"], flags].concat()).succeeds().stdout.lines().count() - 1
    };
    assert_eq!(
        [listed(&[]), listed(&["--sample", "1"]), listed(&["--sample-per-stratum", "1"]), listed(&["--only", "*/3"])],
        [3, 1, 2, 1]
    );
    assert_holds(
        &eval(&project, "run t.yaml --agent ./agent").exits(1, "").stdout,
        &["3/3", "recall.b is 0.000, below 0.5"],
    );
    assert!(result(&project, "t/2")["iterations"][0]["user_input"].as_str().unwrap().ends_with("Row 2"));
    let metrics = &json_at(&project, "out/default/t/suite.json")["metrics"][0];
    assert_eq!([&metrics["f1.a"], &metrics["macro_f1"], &metrics["median"]], [0.8, 0.4, 1.0]);
}

#[test]
fn tags_and_skip_choose_the_tasks() {
    let project = project()
        .file("a.yaml", task("a", PASSES, "tags: [x]"))
        .file("b.yaml", task("b", PASSES, "tags: [x, y]"))
        .file("c.yaml", task("c", PASSES, "skip: yes"));
    let listed = |flags: &[&str]| {
        project
            .run(&[&["eval", "plan", "*.yaml"], flags].concat())
            .succeeds()
            .stdout
            .lines()
            .map(|line| line[..1].to_owned())
            .collect::<String>()
    };
    assert_eq!(
        [
            listed(&[]),
            listed(&["--include-skipped"]),
            listed(&["-t", "y,z"]),
            listed(&["-t", "x", "--exclude-tags", "y"])
        ],
        ["abt", "abct", "bt", "at"]
    );
}

#[test]
fn a_row_that_does_not_parse_is_given_its_cause() {
    for (row, cause) in [
        ("{\"id\": 2,}", "trailing comma at column 10"),
        ("{'id': 2}", "key must be a string at column 2"),
        ("{\"id\":", "ends before its value does"),
        ("[2]", "this one is a list"),
    ] {
        let project = crate::project()
            .file("rows.jsonl", format!("{{\"id\": 1}}\n{row}\n"))
            .file("t.yaml", task("t", super::PASSES, "dataset: {paths: [rows.jsonl]}"));
        project.run(&["eval", "plan", "t.yaml"]).exits(2, "rows.jsonl:2").exits(2, cause);
    }
}

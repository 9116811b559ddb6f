//! Comparisons, stamps, resuming and reports.

use serde_json::json;
use tayra_testkit::{Project, Response, Run, Server};

use super::{PASSES, eval, json_at, scripted, task};
use crate::{assert_holds, by_hand, ok, project, wait_until};

const MADE: &str = "[{type: file_exists, description: Made, path: made}]";

fn with_rows(project: Project, rows: usize) -> Project {
    let rows: Vec<_> = (0..rows).map(|id| json!({"id": id})).collect();
    project.file(
        "t.yaml",
        task("t", MADE, &format!("initial_prompt: Row ${{row.id}}\ndataset: {{rows: {}}}", json!(rows))),
    )
}

#[test]
fn sides_take_turns_and_a_small_difference_is_called_noise() {
    let project = with_rows(scripted("case ${0##*/}:$prompt in agent:* | near:*[1-9]) touch made;; esac; say Done"), 8);
    by_hand(&project, "cp agent near; cp agent far");
    let run = eval(&project, "compare t.yaml --agent ./agent --agent ./near --agent ./far").exits(1, "left)");
    let order: String = run.stderr.lines().filter_map(|line| line.split(" [").nth(1)?.chars().next()).collect();
    assert!(order.starts_with("anfnfafan") && order[24..].starts_with("nfa") && order.len() == 72);
    let words = run.stdout.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_holds(
        &words,
        &[
            "| near | 21/24 | 88% (53% to 98%) |",
            "| 8 | within noise (p = 1.000) |",
            "| far | Pass rate | -100% (-100% to -100%) | 8 | lower (p = 0.016) |",
        ],
    );
}

#[test]
fn ablation_and_switches_reach_tayra_and_interventions_are_counted() {
    let as_text =
        "<tool_call>{\"name\": \"write\", \"arguments\": {\"path\": \"made\", \"content\": \"<script>\"}}</tool_call>";
    let server = Server::llamacpp().answering(move |body| {
        if body["messages"].as_array().unwrap().len() == 2 { Response::text(as_text) } else { ok() }
    });
    let project = project().using(&server).file("t.yaml", task("t", MADE, ""));
    assert!(project.run(&["eval", "plan", "t.yaml", "--ablate"]).stdout.matches("without-").count() > 30);
    eval(&project, "compare t.yaml --ablate=text-calls --switch seed=7 --repeats 1").exits(1, "");
    let variants = json_at(&project, "out/run.json")["variants"].clone();
    let figures: Vec<_> = variants
        .as_array()
        .unwrap()
        .iter()
        .map(|one| {
            json!([one["variant_id"], one["passed"], one["false_successes"], one["interventions"]["text-calls"]])
        })
        .collect();
    assert_eq!(json!(figures), json!([["baseline", 1, 0, 1], ["seed-7", 1, 0, 1], ["without-text-calls", 0, 1, null]]));
    assert_eq!(server.requests().iter().filter(|request| request["seed"] == 7).count(), 2);

    let page = project.read("out/report.html");
    assert_holds(&page, &["<svg", "content: &lt;script&gt;", "<td>text-calls</td><td>1</td>", "href=#t2", "All done."]);
    assert!(!page.contains("<script") && !page.contains("http://"));
    assert_eq!(project.run(&["eval", "report", "out", "-f", "html"]).stdout, page);
    assert_eq!(project.run(&["eval", "report", "out"]).stdout, project.read("out/run.md"));
}

#[test]
fn an_interrupted_run_resumes_with_nothing_lost_or_counted_twice() {
    for signal in ["INT", "KILL"] {
        let project = scripted(
            "echo \"${prompt: -1}\" >>$LOG; [[ $prompt != *2 || -e $LOG.go ]] || sleep 600; touch made; say Done",
        );
        let log = project.home.join("log").display().to_string();
        let project = with_rows(project.variable("LOG", &log), 4);
        let child =
            project.command(&["eval", "run", "t.yaml", "--agent", "./agent", "--run-dir", "out"]).spawn().unwrap();
        wait_until(|| std::fs::read_to_string(&log).is_ok_and(|begun| begun.contains('2')));
        assert_holds(
            &project.run(&["eval", "status", "out"]).stdout,
            &["Running, about", "2 of 4 trials are done: 2 passed"],
        );
        eval(&project, "run --resume").exits(2, "Another process is running");
        by_hand(&project, &format!("kill -{signal} {}", child.id()));
        assert_eq!(Run::from(child.wait_with_output().unwrap()).status, if signal == "INT" { 130 } else { -1 });
        assert_holds(&project.run(&["eval", "status", "out"]).stdout, &["Stopped"]);

        by_hand(&project, "touch ~/log.go");
        eval(&project, "run t.yaml --agent ./agent").exits(2, "add --resume");
        eval(&project, "run t.yaml --agent ./agent --resume").exits(0, "Running 2 of 4");
        assert_eq!(
            (&std::fs::read_to_string(&log).unwrap()[..], &json_at(&project, "out/run.json")["tasks_run"]),
            ("0\n1\n2\n2\n3\n", &json!(4))
        );
    }
}

#[test]
fn results_of_another_binary_prompt_or_config_are_never_mixed() {
    let more = "sandbox: {python: null, template_sources: [{type: template_dir, path: start}]}";
    let project = scripted("say Done")
        .file("t.yaml", task("t", PASSES, more))
        .file("u.yaml", task("u", PASSES, ""))
        .file("start/a", "");
    eval(&project, "run . --agent ./agent").succeeds();
    let changes = [
        ("echo >>agent", "", "another binary"),
        ("sed -i s/Go/Run/ t.yaml", "", "another prompt"),
        ("echo >start/a", "", "another config"),
        ("", " -D run_limits.max_turns=5", "another config"),
        ("sed -i s/true/false/ t.yaml", "", "another set of criteria"),
        ("rm u.yaml", "", "has a result for u"),
    ];
    for (change, flags, message) in changes {
        by_hand(&project, &format!("cp -r agent start *.yaml ~; {change}"));
        eval(&project, &format!("run . --agent ./agent --resume{flags}")).exits(2, message);
        by_hand(&project, "cp -r ~/agent ~/start ~/*.yaml .");
    }
    eval(&project, "run . --agent ./agent --resume --repeats 2").exits(0, "Running 2 of 4");
    by_hand(&project, "sed -i 's/\"binary\": \"/&0/' out/default/u/01/task.json");
    project.run(&["eval", "report", "out"]).exits(1, "never mixed");
}

#[test]
fn resuming_notices_other_flags_and_included_files_and_a_refusal_leaves_the_folder() {
    let template =
        "sandbox: {python: null, template_sources: [{type: template_dir, path: start, include_patterns: ['*']}]}";
    let project =
        super::scripted("say Done").file("t.yaml", task("t", super::PASSES, template)).file("start/build/x", "1");
    crate::by_hand(&project, "mkdir out");
    eval(&project, "run none.yaml").exits(2, "names no task file");
    assert_eq!(crate::by_hand(&project, "ls -A out"), "");
    eval(&project, "run t.yaml --agent ./agent").succeeds();
    eval(&project, "run --resume --agent ./agent").succeeds();
    eval(&project, "run --resume --repeats 2").exits(2, "These flags differ");
    eval(&project.file("start/build/x", "2"), "run --resume").exits(2, "another config");
}

#[test]
fn a_model_is_not_compared_with_itself_under_two_names() {
    let project = scripted("touch made; say Done").file("t.yaml", task("t", MADE, ""));
    for models in ["--model A --model B", "--model llamacpp/A --model test-model"] {
        eval(&project, &format!("compare t.yaml --agent ./agent {models}")).exits(2, "are both llamacpp/test-model");
        assert!(!project.has("out"));
    }
    eval(&project, "compare t.yaml --agent ./agent --model A --model A --repeats 1").succeeds();
}

#[test]
fn a_run_whose_second_is_taken_gets_another_folder() {
    let mut project = scripted("touch made; say Done").variable("TZ", "UTC").file("t.yaml", task("t", MADE, ""));
    project.run(&["eval", "run", "missing.yaml"]).exits(2, "");
    assert_eq!(by_hand(&project, "mkdir -p runs; ls runs"), "");
    let now = jiff::Timestamp::now();
    for seconds in 0..600 {
        let time = (now + jiff::SignedDuration::from_secs(seconds)).strftime("%Y-%m-%d_%H-%M-%S").to_string();
        project = project.file(&format!("runs/{time}/taken"), "");
    }
    let run = project.run(&["eval", "run", "t.yaml", "--agent", "./agent"]).succeeds();
    assert_holds(&run.stdout, &["_2/report.html"]);
}

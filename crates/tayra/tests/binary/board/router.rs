//! The router, and the count of what was used.

use serde_json::{Value, json};
use tayra_testkit::{Project, Response, Server};

use super::{obedient, obey};
use crate::{assert_holds, bash, ok, project};

fn routed(tiers: &[Server; 3]) -> Project {
    let config = "tier_trivial = 'small/m'\ntier_standard = 'usual/m'\ntier_hard = 'large/m'\nmax_retries = 0\n";
    let names = ["SMALL", "USUAL", "LARGE"].iter().zip(tiers);
    names.fold(project().config(config), |project, (name, server)| {
        project.variable(&format!("{name}_BASE_URL"), &server.url)
    })
}

fn calls(tiers: &[Server; 3]) -> [usize; 3] {
    tiers.each_ref().map(|server| server.requests().len())
}

#[test]
fn the_task_chooses_the_tier_and_a_manual_choice_wins() {
    let tiers = [0; 3].map(|_| obedient(&[]));
    let project = routed(&tiers);
    project.run(&["-p", "Fix the typo"]).exits(0, "Routed to small/");
    project.run(&["-p", "Add a flag"]).exits(0, "the standard tier");
    project.run(&["-p", "Find the deadlock", "Fix the typo"]).exits(0, "does not move down");
    assert_eq!(calls(&tiers), [1, 1, 2]);
    assert!(!project.run(&["-p", "--model", "small/m", "Find the deadlock"]).succeeds().stderr.contains("Routed"));
    assert_eq!(calls(&tiers), [2, 1, 2]);
    assert_holds(
        &project.run(&["router", "why"]).succeeds().stdout,
        &["Find the deadlock\n  large/", "the task says \"deadlock\""],
    );

    let jev =
        Server::blank().serving("/v1/systemone", json!({"answers": {"hard": {"noul": 0.9}, "trivial": {"noul": 0.1}}}));
    project.run(&["-p", "--jev", "--jev-url", &jev.url, "Fix the typo"]).exits(0, "Jev rates the task hard");
}

#[test]
fn it_moves_up_while_the_check_fails() {
    let strong = Server::llamacpp().replies([Response::calls(&[bash("touch done")]), ok()]);
    let tiers = [obedient(&[]), obedient(&[]), strong];
    let project = routed(&tiers);
    let run = project.run(&["--mode", "json", "--check", "test -e done", "Fix the typo"]).succeeds();
    assert_eq!((calls(&tiers), run.events_of("agent_end").len()), ([4, 4, 2], 1));
    assert_holds(&run.last("routed").to_string(), &["the check kept failing in the standard tier"]);
    assert_holds(&tiers[2].requests()[0].to_string(), &["Fix the typo", "the check `test -e done` failed"]);
    let usage: Value = project.run(&["usage", "--json"]).stdout.parse().unwrap();
    let passes: Vec<_> =
        usage["models"].as_array().unwrap().iter().map(|row| [&row["passed"], &row["failed"]]).collect();
    assert_eq!(passes, [[1, 0], [0, 1], [0, 1]]);
}

#[test]
fn a_failing_provider_is_rested_across_runs() {
    for (status, until) in [(500, "rests until 2"), (401, "rests until `tayra router reset`")] {
        let tiers = [obedient(&[]), Server::llamacpp().replies([Response::error(status, "No")]), obedient(&[])];
        let project = routed(&tiers).variable("USUAL_API_KEY", "key");
        project.run(&["-p", "Add a flag"]).exits(0, "the standard tier failed");
        project.run(&["-p", "Add another"]).exits(0, "usual is resting");
        assert_eq!(calls(&tiers), [0, 1, 2]);
        assert_holds(&project.run(&["router"]).stdout, &[until]);
        project.run(&["router", "reset"]).succeeds();
        project.run(&["-p", "Add a third"]).succeeds();
        assert_eq!(calls(&tiers), [0, 2, 3]);
    }
}

#[test]
fn a_missing_key_rests_nobody() {
    let hosted = project().config("tier_standard = 'anthropic/claude-opus-5'");
    hosted.run(&["-p", "Add a flag"]).exits(1, "needs an API key");
    assert!(!hosted.run(&["router"]).succeeds().stdout.contains("rests until"));

    let tiers = [obedient(&[]), Server::llamacpp().replies([Response::error(401, "No"), ok()]), obedient(&[])];
    let project = routed(&tiers);
    project.run(&["-p", "Add a flag"]).exits(0, "needs an API key");
    project.variable("USUAL_API_KEY", "key").run(&["-p", "Add another"]).exits(0, "Routed to usual/");
    assert_eq!(calls(&tiers), [0, 2, 1]);
}

#[test]
fn only_the_model_that_was_routed_to_is_described() {
    let tiers = [0; 3].map(|_| obedient(&[]));
    let run = routed(&tiers).run(&["-p", "Fix the typo", "Fix another typo"]).succeeds();
    let described: Vec<&str> = run.stderr.lines().filter(|line| line.contains(": window ")).collect();
    assert!(matches!(described[..], [line] if line.starts_with("small/")), "{}", run.stderr);
}

#[test]
fn only_the_user_can_set_a_tier() {
    let (local, hosted) = (obedient(&[]), obedient(&[]));
    let project = project()
        .variable("LLAMACPP_BASE_URL", &local.url)
        .variable("OPENAI_BASE_URL", &hosted.url)
        .variable("OPENAI_API_KEY", "key");
    let project =
        project.config("tier_standard = 'llamacpp/m'").file(".tayra/config.toml", "tier_hard = 'openai/gpt-5'");
    project.run(&["-p", "--check", "false", "Find the deadlock"]).exits(1, "check failed");
    assert_eq!((local.requests().len(), hosted.received().len()), (4, 0));
}

#[test]
fn usage_is_counted_by_model_bot_and_day_and_an_unknown_cost_is_not_zero() {
    let hosted = Server::blank().replies([ok().counting(70, 7)]);
    let project = project().using(&Server::llamacpp().answering(|request| obey(request).counting(100, 10)));
    let project = project.variable("OPENROUTER_BASE_URL", &hosted.url).variable("OPENROUTER_API_KEY", "key");
    super::add(&project, "Run touch a", "test -e a");
    super::work(&project);
    project.run(&["-p", "--model", "openrouter/some/model", "Hi"]).succeeds();
    project.run(&["-p", "--no-session", "Hi"]).succeeds();
    let table = project.run(&["usage"]).succeeds().stdout;
    println!("{table}");
    let squeezed = table.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_holds(
        &squeezed,
        &[
            "llamacpp/test-model 2 0 200 0% 20 $0",
            "openrouter/some/model 1 0 70 0% 7 unknown",
            "project 2 0 200",
            "1 of 1",
            " 3 0 270 ",
        ],
    );
    let usage: Value = project.run(&["usage", "--by", "model", "--json"]).stdout.parse().unwrap();
    assert_eq!([&usage["models"][0]["cost"], &usage["models"][1]["cost"]], [&json!(0.0), &json!(null)]);
}

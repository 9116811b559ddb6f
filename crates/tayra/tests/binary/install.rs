//! Completions, the manual page, the `pi` link and updates.

use serde_json::json;
use tayra_testkit::{Response, Server};

use crate::{assert_holds, by_hand, local_model::sha256, project};

#[test]
fn bash_completes_commands_and_flags_even_when_the_config_is_broken() {
    let project = project().config("not toml");
    let script = project.run(&["completions", "bash"]).succeeds().stdout;
    let project = project.file("completions", script).file("try", r#"
        . ./completions
        offer() { COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); _tayra tayra "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"; }
        offer tayra doc; offer tayra --max-ste; offer tayra board gra"#);
    by_hand(&project, "bash try >offers");
    assert_eq!(project.read("offers"), "doctor\n--max-steps\ngraph\n");
    for shell in ["zsh", "fish", "powershell", "PowerShell"] {
        assert_holds(&project.run(&["completions", shell]).succeeds().stdout, &["whatsapp", "max-steps"]);
    }
}

#[test]
fn the_help_and_the_manual_name_every_command() {
    let project = project();
    assert_holds(&project.run(&["--help"]).succeeds().stdout, &["link-pi", "Measure any agent", "--max-steps"]);
    assert_holds(&project.run(&["man"]).succeeds().stdout, &[".TH tayra 1", "Measure any agent", r"\-\-max\-steps"]);
}

#[test]
fn the_pi_link_is_made_once_and_replaces_nothing() {
    let project = project().file("real/pi", "the real one");
    for _ in 0..2 {
        project.run(&["link-pi", "bin"]).succeeds();
    }
    by_hand(&project, "bin/pi --version");
    project.run(&["link-pi", "real"]).exits(1, "Cannot make real/pi");
    assert_eq!(project.read("real/pi"), "the real one");
}

#[test]
#[cfg(target_os = "linux")]
fn an_update_is_installed_only_if_it_is_newer_whole_and_runs() {
    let mut project = project();
    let stem = format!("tayra-{}-unknown-linux-gnu", std::env::consts::ARCH);
    // By another process, since a file that this one has open for writing cannot be run.
    by_hand(&project, &format!("mkdir bin {stem}; cp '{}' bin/tayra", project.program.display()));
    project.program = project.root.join("bin/tayra");
    let repository = env!("CARGO_PKG_REPOSITORY").trim_start_matches("https://github.com/");
    let own = project.run(&["--version"]).stdout;

    for (tag, script, damage, flags, status, said) in [
        ("v0.0.1", "echo 0.0.1", "", &[][..], 0, "is up to date"),
        ("v99.0.0", "echo 99.0.0", "", &["--check"], 0, "99.0.0 is out"),
        ("nightly", "true", "", &[], 1, "is not named for a version"),
        ("v99.0.0", "echo 99.0.0", "x", &[], 1, "its checksum is wrong"),
        ("v99.0.0", "echo GLIBC not found >&2; false", "", &[], 1, "does not run on this machine: GLIBC"),
        ("v99.0.0", "echo 3.0.0", "", &[], 1, "holds version 3.0.0"),
        ("v99.0.0", "echo 99.0.0", "", &[], 0, "to 99.0.0"),
    ] {
        assert_eq!(project.run(&["--version"]).stdout, own);
        project = project.file(&format!("{stem}/tayra"), format!("#!/bin/sh\n{script}\n"));
        by_hand(&project, &format!("chmod +x {stem}/tayra; tar -czf archive {stem}"));
        let (archive, github) = (std::fs::read(project.root.join("archive")).unwrap(), Server::blank());
        let asset = json!({
            "name": format!("{stem}.tar.gz"), "size": archive.len(), "browser_download_url": format!("{}/archive", github.url),
            "digest": format!("sha256:{}", sha256(&[&archive, damage.as_bytes()].concat())),
        });
        let github = github
            .serving(&format!("/repos/{repository}/releases/latest"), json!({"tag_name": tag, "assets": [asset]}))
            .route("/archive", [Response::bytes(200, "application/gzip", &archive)]);
        project = project.variable("GITHUB_API_URL", &github.url);
        let run = project.run(&[&["update"], flags].concat()).exits(status, "");
        assert_holds(&format!("{}{}", run.stdout, run.stderr), &[said]);
        assert_eq!(by_hand(&project, "ls -A bin").trim(), "tayra");
    }
    assert_eq!(project.run(&["--version"]).stdout, "99.0.0\n");
}

#[test]
fn githubs_rate_limit_is_named_with_the_time_to_wait() {
    let refusal = || Response::error(403, "API rate limit exceeded").header("x-ratelimit-reset", "1");
    for (answer, said) in [
        (refusal().header("x-ratelimit-remaining", "0"), "too many requests from this address; try again in 1 min"),
        (refusal().header("retry-after", "90"), "try again in 2 min"),
        (refusal().header("x-ratelimit-remaining", "59"), "answered 403"),
    ] {
        let github = Server::blank().handling(move |_| answer.clone());
        project().variable("GITHUB_API_URL", &github.url).run(&["update", "--check"]).exits(1, said);
    }
}

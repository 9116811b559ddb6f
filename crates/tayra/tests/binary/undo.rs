//! Checkpoints: undo, redo, diff and rewind.

use tayra_testkit::{Project, Response, Server};

use crate::{assert_holds, bash, by_hand, commands, edit, in_git, ok, project, results_of, write};

in_each_sandbox!(half_a_project_is_deleted_and_comes_back_identical, what_a_background_process_changes_is_undone_too);

/// Every name, kind, mode, link and content.
pub fn tree(project: &Project) -> String {
    by_hand(
        project,
        "find . -printf '%p %y %m %l\\n' | sort | cat -v; find . -type f -exec sha256sum {} + | sort | cat -v",
    )
}

fn half_a_project_is_deleted_and_comes_back_identical(project: Project) {
    let project = (0..40).fold(project, |project, n| {
        project.file(&format!("{}/d{}/f{n}", ["src", "docs"][n % 2], n % 5), n.to_string())
    });
    let project = project
        .file(".gitignore", ".env\n")
        .file(".env", "A=1")
        .file("image.bin", [0, 255, 13, 10])
        .file("run.sh", "a\r\n")
        .file("x", "");
    by_hand(
        &project,
        "chmod 750 run.sh; chmod 600 .env; ln -s ../run.sh src/link; mkdir -m 700 src/empty; touch src/$'caf\\xe9\\n'",
    );
    let before = tree(&project);
    let calls = [
        bash("rm -rf src .env x && mkdir -p x new/deep && touch new/deep/f x/f"),
        bash("printf '\\1\\2' >> image.bin; chmod 644 run.sh; mv docs/d1 docs/moved; ln -s docs src"),
        edit("run.sh", "a", "b"),
        write("notes/n.txt", "n"),
    ];
    let (project, _) = results_of(project, &calls);
    let after = tree(&project);
    assert_holds(
        &project.run(&["undo"]).succeeds().stdout,
        &["Took back: Go", "restored .env", "removed  notes/n.txt"],
    );
    assert_eq!(tree(&project), before);
    project.run(&["undo"]).exits(1, "nothing to undo");
    project.run(&["redo"]).succeeds();
    assert!(tree(&project) == after && after != before);
    project.run(&["redo"]).exits(1, "nothing to redo");
}

fn what_a_background_process_changes_is_undone_too(project: Project) {
    let steps = [bash("setsid bash -c 'until [ -e ~/go ]; do sleep 0.02; done; rm a' >/dev/null 2>&1 &"), bash("true")];
    let (go, file, mut replies) = (project.home.join("go"), project.root.join("a"), 0);
    let server = Server::llamacpp().answering(move |_| {
        replies += 1;
        if replies == 2 {
            std::fs::write(&go, "").unwrap();
            crate::wait_until(|| !file.exists());
        }
        steps.get(replies - 1..replies).map_or_else(ok, Response::calls)
    });
    let project = project.file("a", "1").using(&server);
    project.ask("Go").succeeds();
    project.run(&["undo"]).succeeds();
    assert_eq!(project.read("a"), "1");
}

#[test]
#[cfg(target_os = "linux")]
fn undo_works_with_the_sandbox_off() {
    half_a_project_is_deleted_and_comes_back_identical(project());
}

#[test]
fn prompts_are_undone_one_at_a_time_and_one_that_changed_nothing_is_passed_over() {
    let (project, _) = commands(project().file("a", "0\n"), &["echo 1 > a"]);
    let (project, _) = commands(project, &["echo 2 > a; echo new > b; chmod +x a; printf '\\0' > c"]);
    let (project, _) = commands(project, &["cat a; touch a"]);
    let diff = project.run(&["diff"]).succeeds().stdout;
    assert_holds(
        &diff,
        &[
            "new mode 1007",
            "--- a/a\n+++ b/a\n@@ -1 +1 @@\n-1\n+2\n",
            "--- /dev/null\n+++ b/b\n",
            "Binary files /dev/null and b/c differ",
        ],
    );
    for (command, expected) in [("undo", "1\n"), ("undo", "0\n"), ("redo", "1\n"), ("redo", "2\n"), ("undo", "1\n")] {
        project.run(&[command]).succeeds();
        assert_eq!(project.read("a"), expected);
    }
}

#[test]
fn what_the_user_changed_since_is_kept_unless_they_insist_and_even_then_comes_back() {
    let (project, _) =
        commands(project().file("a", "0").file("b", "0").file("c", "0"), &["echo 1 | tee a b; mkdir d; touch d/runs"]);
    let project = project.file("a", "user").file("c", "user").file("d/users", "user");
    assert_holds(&project.run(&["undo"]).exits(1, "--force").stdout, &["kept     a", "restored b"]);
    assert_eq!(by_hand(&project, "cat a b c d/*"), "user0useruser");
    assert_holds(&project.run(&["undo", "--force"]).succeeds().stdout, &["Took back: "]);
    assert_eq!(by_hand(&project, "cat a b c d/*"), "00useruser");
    assert_holds(&project.run(&["redo"]).succeeds().stdout, &["Put back: "]);
    assert_eq!(project.read("a"), "user");
}

#[test]
fn forcing_what_a_redo_left_takes_nothing_back() {
    let (project, _) = commands(project().file("a", "0").file("b", "0"), &["echo 1 | tee a b"]);
    project.run(&["undo"]).succeeds();
    let project = project.file("a", "user");
    project.run(&["redo"]).exits(1, "undo --force");
    assert!(project.run(&["undo", "--force"]).succeeds().stdout.starts_with("Overwrote what was kept."));
    assert_eq!(by_hand(&project, "cat a b"), "1\n1\n");
}

#[test]
fn a_change_that_the_user_makes_between_two_steps_is_not_the_runs() {
    let project = project().file("a", "0").file("b", "0");
    let (users, mut replies) = (project.root.join("b"), 0);
    let server = Server::llamacpp().answering(move |_| {
        replies += 1;
        std::fs::write(&users, format!("user {replies}")).unwrap();
        if replies < 3 { Response::calls(&[bash(&format!("echo {replies} > a"))]) } else { ok() }
    });
    let project = project.using(&server);
    project.ask("Go").succeeds();
    project.run(&["undo"]).succeeds();
    assert_eq!(by_hand(&project, "cat a b"), "0user 3");
}

#[test]
fn a_change_that_keeps_the_size_and_the_time_is_seen() {
    let (project, _) =
        commands(project().file("a", "old"), &["sleep 0.1", "touch -r a $HOME/t; printf new > a; touch -r $HOME/t a"]);
    project.run(&["undo"]).succeeds();
    assert_eq!(project.read("a"), "old");
}

#[test]
fn build_folders_are_left_out_and_source_of_the_same_name_is_not() {
    let project = project()
        .file(".gitignore", "dist/\n")
        .file("node_modules/m", "0")
        .file("dist/d", "0")
        .file("build/source", "0");
    let (project, _) =
        commands(project, &["echo build >> .gitignore", "echo -n 1 | tee node_modules/m dist/d build/source"]);
    project.run(&["undo"]).succeeds();
    assert_eq!(by_hand(&project, "cat node_modules/m dist/d build/source"), "110");
}

#[test]
#[ignore = "needs git; scripts/test runs it"]
fn the_users_repository_is_never_touched() {
    let project = in_git(project().file("a", "0"));
    let state = "find .git -type f -exec sha256sum {} + | sort";
    let before = by_hand(&project, state);
    let (project, _) = commands(project, &["echo 1 > a"]);
    project.run(&["undo"]).succeeds();
    assert_eq!((by_hand(&project, state), project.read("a")), (before, "0".into()));
}

#[test]
fn rewinding_takes_files_and_conversation_back_together_and_can_be_redone() {
    let replies = ["echo one > a", "echo two > a; touch b"].map(|command| Response::calls(&[bash(command)]));
    let server = Server::llamacpp().replies(replies.into_iter().chain([ok(), ok(), ok()]));
    let project = project().using(&server);
    project.ask("Count").succeeds();
    assert_eq!(
        project.run(&["rewind"]).succeeds().stdout,
        "  1  > Count\n  2    bash echo one > a\n  3    bash echo two > a; touch b\n  4    All done.\n"
    );
    project.run(&["rewind", "9"]).exits(2, "has 4 steps");
    project.run(&["rewind", "0"]).succeeds();
    assert!(!project.has("a"));
    project.run(&["redo"]).succeeds();
    assert_eq!(project.run(&["rewind"]).stdout.lines().count(), 4);

    project.run(&["rewind", "2"]).succeeds();
    assert!(project.read("a") == "one\n" && !project.has("b"));
    project.run(&["-p", "-c", "Next"]).succeeds();
    let request = server.requests()[3].to_string();
    assert!(request.contains("echo one") && !request.contains("echo two"));

    project.run(&["undo"]).succeeds();
    project.run(&["-p", "-c", "Again"]).succeeds();
    assert_holds(&server.requests()[4].to_string(), &["I took back the changes"]);
}

#[test]
fn old_checkpoints_are_pruned_and_the_latest_are_kept() {
    let mut project = project().variable("TAYRA_CHECKPOINT_LIMIT", "2");
    let mut sums = Vec::new();
    for _ in 0..12 {
        (project, _) = commands(project, &["head -c 300000 /dev/urandom > a"]);
        sums.push(tree(&project));
    }
    let kib: u32 = by_hand(&project, "du -sk ~/.local/share/tayra/projects | cut -f1").trim().parse().unwrap();
    assert!(kib < 2600, "{kib}");
    let undos = sums
        .iter()
        .rev()
        .skip(1)
        .take_while(|_| project.run(&["undo"]).status == 0)
        .inspect(|sum| assert_eq!(&tree(&project), *sum));
    assert!((2..9).contains(&undos.count()));
}

#[test]
fn a_home_folder_is_not_a_project() {
    let server = Server::llamacpp().replies([Response::calls(&[write("a", "")]), ok()]);
    let mut project = project().using(&server);
    for root in ["/".into(), project.home.clone()] {
        project.root = root;
        project.run(&["--sandbox", "auto", "Go"]).exits(2, "start in a project's folder");
    }
    project.run(&["--attempts", "2", "Go"]).exits(2, "--attempts needs undo");
    project.run(&["Go"]).exits(0, "there is no undo");
    assert!(project.has("a") && !project.has(".local/share/tayra/projects"));
}

#[test]
fn with_the_sandbox_on_nothing_changes_without_a_checkpoint() {
    let project = project().home_file(".local/share/tayra/projects", "in the way").variable("TAYRA_SANDBOX", "auto");
    let (project, results) = results_of(project, &[write("a", "")]);
    assert!(results[0].contains("cannot be checkpointed") && !project.has("a"));
    assert!(results_of(project.variable("TAYRA_SANDBOX", "off"), &[write("a", "")]).0.has("a"));
}

#[test]
#[ignore = "needs git; scripts/test runs it"]
fn source_is_covered_even_where_it_looks_like_a_build_folder() {
    let project = project()
        .file(".gitignore", "bin/\nbuild/\n")
        .file("src/.gitignore", "!bin/\n")
        .file("test/node_modules/fixture.js", "");
    let project = in_git(project)
        .file("src/bin/new.py", "")
        .file("api/pyvenv.cfg", "")
        .file("api/app.py", "")
        .file("build/site/page", "");
    by_hand(&project, "git init -q build/site");
    let before = tree(&project);
    let (project, _) = commands(project, &["rm -rf src test api build"]);
    project.run(&["undo"]).succeeds();
    assert_eq!(tree(&project), before);
}

/// Root passes whatever the modes are, so this shows most when another user runs it.
#[test]
fn closed_folders_hide_nothing_from_undo() {
    let project = project().file("open/a", "1").file("read-only/b", "1");
    by_hand(&project, "chmod 555 read-only");
    let (project, _) = commands(project, &["echo 2 | tee open/a read-only/b; chmod 644 open"]);
    project.run(&["undo"]).succeeds();
    assert_eq!(
        by_hand(&project, "cat open/a read-only/b; ls -ld read-only | cut -c1-10; chmod 755 read-only"),
        "11dr-xr-xr-x\n"
    );
}

#[test]
fn two_sessions_in_one_folder_keep_their_changes_apart() {
    let slow =
        Server::llamacpp().replies([Response::calls(&[bash("touch a; until [ -e ~/go ]; do sleep 0.02; done")]), ok()]);
    let project = project().using(&slow);
    let mut first = project.command(&["Slow"]).spawn().unwrap();
    crate::wait_until(|| project.has("a"));
    let (project, _) = commands(project, &["touch b"]);
    let project = project.home_file("go", "");
    first.wait().unwrap();
    project.run(&["undo"]).succeeds();
    assert_eq!(by_hand(&project, "ls"), "b\n");
}

#[test]
fn rewinding_after_an_undo_brings_back_the_steps_that_are_kept() {
    let (project, _) = commands(project(), &["echo 1 > a", "echo 2 > a"]);
    project.run(&["undo"]).succeeds();
    project.run(&["rewind", "2"]).succeeds();
    assert_eq!(project.read("a"), "1\n");
}

#[test]
fn a_log_that_a_command_deletes_is_written_again() {
    let (project, _) = commands(project().variable("TAYRA_SESSION_DIR", "."), &["rm -f *"]);
    assert_eq!(project.run(&["rewind"]).succeeds().stdout.lines().count(), 3);
}

//! Skills and prompt templates.

use tayra_testkit::{Project, Response, Server};

use super::preamble;
use crate::{assert_holds, by_hand, ok, project, read, results_of, with_window};

in_each_sandbox!(a_skill_in_a_private_folder_can_be_read);

fn skill(name: &str) -> String {
    format!("---\nname: {name}\ndescription: Use for {name} work\n---\nThe steps of {name}.\n")
}

#[test]
fn skills_are_listed_from_every_usual_place_and_a_broken_one_is_named() {
    let server = Server::llamacpp().replies([ok()]);
    let project = project()
        .using(&server)
        .file(".claude/skills/a/SKILL.md", format!("\u{feff}\r\n{}", skill("deploy").replace('\n', "\r\n")))
        .file(".agents/skills/b/skill.md", "---\nDescription: Use when: it is late\n---\nSleep.")
        .file(".agents/skills/broken/SKILL.md", "---\ndescription: [\n---\n")
        .file(".agents/skills/manual/SKILL.md", "---\ndescription: d\ndisable-model-invocation: true\n---\n")
        .file("given/many/one/SKILL.md", skill("given"))
        .home_file(".claude/skills/c/SKILL.md", skill("deploy").replace("work", "at home"))
        .home_file(".pi/agent/skills/d/SKILL.md", skill("pis"))
        .home_file(".pi/agent/skills/loose.md", "---\ndescription: In one file\n---\n")
        .home_file(".pi/agent/skills/README.md", "# Mine")
        .home_file(".config/tayra/skills/e/SKILL.md", skill("own"))
        .home_file("private/SKILL.md", skill("private"));
    by_hand(&project, "ln -s ~/private .claude/skills/link");
    project.run(&["-p", "--skill", "given", "Go"]).exits(0, "broken/SKILL.md is skipped: its front matter is not YAML");
    let listed = preamble(&server);
    assert_holds(
        &listed,
        &[
            "- deploy: Use for deploy work (.claude/skills/a/SKILL.md)",
            "- b: Use when: it is late",
            "- given:",
            "(~/.pi/agent/skills/d/SKILL.md)",
            "- loose: In one file",
            "- own:",
        ],
    );
    ["The steps", "at home", "manual", "private", "e2e", "README"]
        .iter()
        .for_each(|absent| assert!(!listed.contains(absent), "{absent}"));

    project.run(&["-p", "--no-skills", "--skill", "given/many/one", "Go"]).succeeds();
    assert_eq!(server.requests()[1]["messages"][0]["content"].as_str().unwrap().matches("SKILL.md").count(), 1);
    project.run(&["-p", "--skill", "none", "Go"]).exits(2, "does not exist");
}

#[test]
fn the_list_stays_within_its_budget_and_a_named_skill_still_comes() {
    let server = with_window(8192).replies([ok()]);
    let add = |project: Project, n| {
        project.file(
            &format!(".agents/skills/s{n}/SKILL.md"),
            skill(&format!("s{n}")).replace("work", &"word ".repeat(100)),
        )
    };
    let project = (100..200).fold(project().using(&server), add);
    project.run(&["-p", "Use $s199, and pay $5 or $HOME"]).exits(0, "of 100 skills do not fit");
    assert!(preamble(&server).len() < 2500 + 8192 / 16 * 4 && !preamble(&server).contains("s199"));
    assert_holds(&server.last_message(0), &["The steps of s199.\n</file>", "Use $s199, and pay $5 or $HOME"]);
    project.run(&["-p", "/skill:s100 now"]).succeeds();
    assert_holds(&server.last_message(1), &["The steps of s100.", "$s100. now"]);
    project.run(&["-p", "/skill:none"]).exits(2, "There is no skill none");
}

fn a_skill_in_a_private_folder_can_be_read(project: Project) {
    let project = project.home_file(".config/tayra/skills/e/SKILL.md", skill("own")).config("# private");
    let (_, results) =
        results_of(project, &[read("~/.config/tayra/skills/e/SKILL.md"), read("~/.config/tayra/config.toml")]);
    assert!(results[0].contains("The steps of own.") && !results[1].contains("# private"), "{results:?}");
}

#[test]
fn the_bundled_skill_is_listed_where_it_can_be_followed() {
    let path = "~/.cache/tayra/skills/e2e-testing/SKILL.md";
    for project in [project().file("playwright.config.ts", ""), project().variable("TAYRA_TOOLS", "+browser")] {
        let server = Server::llamacpp().replies([Response::calls(&[read(path)]), ok()]);
        let project = project.using(&server);
        assert_holds(&project.ask("Go").results()[0], &["npx playwright test"]);
        assert_holds(&preamble(&server), &[path]);
        assert!(!project.has("playwright.config.ts") || preamble(&server).len() <= 2500);
    }
}

#[test]
fn a_template_is_a_slash_command() {
    let server = Server::llamacpp().replies([ok()]);
    let project = project()
        .using(&server)
        .file(
            ".claude/commands/Review.md",
            "\u{feff}---\r\ndescription: `Review`\r\nargument-hint: [file] [what]\r\n---\r\nReview $1 for ${2:-bugs}, as $style says.\r\n",
        )
        .file(".claude/skills/style/SKILL.md", skill("style"))
        .file("mine.md", "Say it.");
    project.run(&["-p", "/review \"a b.py\""]).succeeds();
    assert_holds(&server.last_message(0), &["The steps of style.", "Review a b.py for bugs, as $style says."]);
    project.run(&["-p", "--prompt-template", "mine.md", "/mine twice"]).succeeds();
    assert!(server.last_message(1).ends_with("Say it.\n\ntwice"));
}

#[test]
fn a_tiny_model_is_led_to_the_skill_that_the_task_names() {
    let server = Server::without_tools(1_700_000_000).replies([Response::text("write NOTES.md\n```\nNew\n```")]);
    let project = project().using(&server).file(".agents/skills/a/SKILL.md", skill("release-notes"));
    project.ask("Write a release note in NOTES.md").succeeds();
    assert!(!preamble(&server).contains("SKILL"));
    assert_holds(&server.last_message(0), &["The steps of release-notes.", "Task: Write a release note"]);
    assert_eq!(project.read("NOTES.md"), "New\n");
}

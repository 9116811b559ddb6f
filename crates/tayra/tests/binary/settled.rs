//! Steps that leave a tiny model nothing to choose, and the new functions that it writes alone.

use crate::{
    assert_holds,
    guidance::{offered, tiny},
    project,
};

#[test]
fn a_rename_takes_no_request_and_ends_with_what_changed() {
    let server = tiny(&[]);
    let project = project().using(&server).file("a.js", "to('x@old.example')\n").file("b.html", "x@old.example\n");
    let run = project.run(&["the address changed from x@old.example to y@new.example, update it everywhere"]);
    assert_eq!(run.exits(0, "[settled-step]").stdout, "Changed a.js, b.html.\n");
    assert_eq!(project.read("a.js") + &project.read("b.html"), "to('y@new.example')\ny@new.example\n");
    assert!(server.requests().is_empty());
}

#[test]
fn imports_follow_a_moved_file_and_links_do_if_the_task_says_so() {
    let files = [
        ("lib/sum.js", "require('./pad');\n"),
        ("lib/pad.js", ""),
        ("app.js", "require('./lib/sum');\nrequire('./lib/summary');\n"),
        ("docs/a.md", "[sum](../lib/sum.js#top)\n"),
        ("rates.py", ""),
        ("pay.py", "import rates\nfrom rates import day\n"),
    ];
    for (task, expected) in [
        (
            "move lib/sum.js to lib/math/add.js and fix the links",
            [
                ("lib/math/add.js", "require('../pad');\n"),
                ("app.js", "require('./lib/math/add');\nrequire('./lib/summary');\n"),
                ("docs/a.md", "[sum](../lib/math/add.js#top)\n"),
            ],
        ),
        (
            "rename lib/sum.js to lib/add.js",
            [("lib/add.js", files[0].1), files[3], ("app.js", "require('./lib/add');\nrequire('./lib/summary');\n")],
        ),
        (
            "move rates.py to hr/fees.py",
            [("hr/fees.py", ""), files[2], ("pay.py", "from hr import fees as rates\nfrom hr.fees import day\n")],
        ),
    ] {
        let server = tiny(&[]);
        let project = files.iter().fold(project().using(&server), |project, (path, text)| project.file(path, text));
        project.ask(task).succeeds();
        assert_eq!(expected.map(|(path, _)| project.read(path)), expected.map(|(_, text)| text), "{task}");
    }
}

#[test]
fn a_chore_gets_the_project_s_own_command_or_the_usual_one() {
    for (task, command) in [
        ("regenerate the chart", "bash draw.sh > chart.txt"),
        ("run the script that rebuilds the index", "npm run make-index"),
        ("compile it into a binary called tide", "cc main.c -lm -o tide"),
        ("bash: ./draw.sh: Permission denied\n\nhelp", "chmod +x ./draw.sh"),
        (
            "pack notes into n.tgz, without the .log files and old",
            "tar -czf n.tgz --exclude='*.log' --exclude=old -- notes",
        ),
    ] {
        let server = tiny(&[]);
        let project = project()
            .using(&server)
            .file("README.md", "To draw the chart:\n\n    bash draw.sh > chart.txt\n")
            .file("package.json", r#"{"scripts": {"deploy": "true", "make-index": "true"}}"#)
            .file("draw.sh", "echo\n")
            .file("main.c", "int main(void) { return 0; }\n")
            .file("notes/old/a.log", "");
        let run = project.run(&["-p", "--mode", "json", "--max-steps", "1", task]);
        assert_eq!(run.events_of("tool_execution_start")[0]["args"]["command"], command, "{task}");
    }
}

#[test]
fn a_question_about_the_tests_runs_them() {
    let server = tiny(&["done The second."]);
    let project = project().using(&server).file("test_a.sh", "echo second is red; exit 1\n");
    project.run(&["--without", "found-check", "which test fails?"]).succeeds();
    assert_holds(&server.last_message(0), &["second is red"]);
}

#[test]
fn a_new_function_goes_after_its_neighbour_and_is_exported_or_declared_like_it() {
    let (top, sum) = ("function top(xs) {\n  return xs[0];\n}\n", "function sum(xs) {\n  return 0;\n}\n");
    let server = tiny(&[&format!("write a.js:1-3\n```\n{sum}\nmodule.exports = {{ sum }};\n```")]);
    let in_js = project().using(&server).file("a.js", format!("{top}\nmodule.exports = {{ top }};\n"));
    assert_holds(
        &in_js.ask("need a sum(xs) helper next to top()").succeeds().interventions().join(" "),
        &["new-function"],
    );
    assert_eq!(in_js.read("a.js"), format!("{top}\n{sum}\nmodule.exports = {{ top, sum }};\n"));
    assert_holds(&offered(&server)[0], &[r#""function " "sum""#]);

    let (area, side) = ("int area(int w)\n{\n    return w;\n}\n", "long long_side(int w)\n{\n    return 2 * w;\n}\n");
    let server = tiny(&[&format!("write box.c:1-4\n```\n{side}```")]);
    let in_c = project().using(&server).file("box.c", area).file("box.h", "int area(int w);\n");
    in_c.ask("add long_side(w) to the box module").succeeds();
    assert_eq!(
        in_c.read("box.c") + &in_c.read("box.h"),
        format!("{area}\n{side}int area(int w);\nlong long_side(int w);\n")
    );
}

#[test]
fn a_new_function_that_only_copies_its_neighbour_is_tried_again() {
    let function = |name: &str, body: &str| format!("function {name}(xs) {{\n  return {body};\n}}\n");
    let write = |body| format!("write a.js:1-3\n```\n{}```", function("last", body));
    let server = tiny(&[&write("xs[0]"), &write("xs.at(-1)")]);
    let project = project().using(&server).file("a.js", function("top", "xs[0]") + "\nmodule.exports = { top };\n");
    project.ask("add a last(xs) function to a.js").succeeds();
    assert_holds(&project.read("a.js"), &[&function("last", "xs.at(-1)"), "{ top, last }"]);
    assert_eq!(project.read("a.js").matches("function last").count(), 1);
}

#[test]
fn code_that_the_model_leaves_as_it_is_does_not_send_it_to_the_data() {
    let code = "def wage(shift):\n    return shift\n";
    let same = format!("write pay.py\n```\n{code}```");
    let server = tiny(&[&same, &same, &same]);
    let project = project().using(&server).file("pay.py", code).file("week.json", "[{\"shift\": 1}]\n");
    project.run(&["the wage of a shift should be Zero at most"]).exits(1, "no file was changed");
    assert!(server.requests().len() == 3 && offered(&server).iter().all(|offer| !offer.contains("week.json")));
}

#[test]
fn a_new_method_goes_into_the_class_that_the_task_names() {
    let class = "class Album:\n    def names(self):\n        return []\n";
    let server = tiny(&["write album.py:2-3\n```\ndef total_seconds(self):\n    return 0\n```"]);
    let project = project().using(&server).file("album.py", class).file("song.py", "class Song:\n    seconds = 0\n");
    project.ask("can the album get a total_seconds() method, over its songs?").succeeds();
    assert_eq!(project.read("album.py"), format!("{class}\n    def total_seconds(self):\n        return 0\n"));
    assert_holds(&server.last_message(0), &["class Song:", "class Album:"]);
}

#[test]
fn nothing_is_done_unasked_on_wording_that_is_no_plain_order() {
    let files = [
        (
            "users.py",
            "import os\n\n\ndef get_user(path):\n    return os.path.join(path)\n\n\ndef old_fee():\n    pass\n\n\ndef fetch_user():\n    old_fee()\n",
        ),
        ("wipe.py", "open('ran', 'w')\n"),
        ("Makefile", "clean:\n\ttouch ran\ndeploy:\n\ttouch ran\n"),
        ("a.txt", "a\n"),
        ("keep.txt", "b\n"),
        ("docs/c.md", "c\n"),
    ];
    for task in [
        "Fix get_user so that it returns None when called with zero as input",
        "Fix get_user, it crashes when called twice",
        "Change get_user to call fetch_user",
        "Rename get_user to something clearer",
        "Rename get_user to camelCase",
        "Rename get_user to fetch_user",
        "Rename the variable path to dest in users.py",
        "Rename get_user to load_user but keep the old name as an alias",
        "no, please don't rename get_user to load_user",
        "Should I rename get_user to load_user?",
        "I might rename get_user to load_user later. For now add a docstring.",
        "Write a script that can rename .txt files to .md",
        "Rename the .txt recipes to .md",
        "Can I move a.txt into docs?",
        "If the tests pass, move a.txt to docs/",
        "Move all .txt files except keep.txt into old/",
        "Move a.txt to docs/ and keep.txt to old/",
        "Remove old_fee",
        "Rebuild, no need to clean",
        "Build a deploy script",
        "Run make deploy with DRY_RUN=1",
        "python3 wipe.py crashes. Fix it without running it",
        "python3 wipe.py dry crashes, fix it",
        "$ DRY=1 python3 wipe.py\nKeyError: 'a'",
        "Don't make docs.tar.gz from docs",
        "Pack docs and a.txt into out.tar.gz",
        "Add a line saying that docs is shipped as docs.tar.gz",
    ] {
        let server = tiny(&["ls ."]);
        let project = files.iter().fold(project().using(&server), |project, (path, text)| project.file(path, text));
        let run = project.run(&["-p", "--mode", "json", "--max-steps", "1", task]);
        assert!(server.requests().len() == 1 && !run.interventions().contains(&"settled-step".into()), "{task}");
    }
}

#[test]
fn an_exception_is_left_alone_and_a_second_order_is_still_owed() {
    let server = tiny(&[]);
    let both = project().using(&server).file("a.py", "get_user = '1.2.0'\n").file("b.py", "get_user = '10.1.2.0'\n");
    both.ask("Rename get_user to load_user everywhere except b.py").succeeds();
    both.ask("Replace 1.2.0 with 1.3.0 everywhere").succeeds();
    assert_eq!(both.read("a.py") + &both.read("b.py"), "load_user = '1.3.0'\nget_user = '10.1.2.0'\n");

    let same = "write a.py\n```\nload_user = 1\ntotal = 2\n```";
    let server = tiny(&[same, same, same]);
    let project = project().using(&server).file("a.py", "get_user = 1\ntotal = 2\n");
    project.run(&["Rename get_user to load_user and fix the total"]).exits(1, "part of the task was not done");
    assert_holds(&server.last_message(0), &["load_user = 1"]);
}

#[test]
fn a_move_leaves_data_paths_alone_and_owns_up_to_an_import_that_it_cannot_mend() {
    let server = tiny(&[]);
    let project = project().using(&server).file("util.py", "open('d.csv')\n").file("d.csv", "");
    let project = project.file("a.py", "import util\nimport utilities\n").file("b.py", "import os, util\n");
    project.run(&["Move util.py into lib/ and update references"]).exits(1, "still have to be changed");
    assert_eq!(
        project.read("lib/util.py") + &project.read("a.py"),
        "open('d.csv')\nfrom lib import util\nimport utilities\n"
    );
}

#[test]
fn a_variable_called_source_is_no_import_and_a_style_sheet_s_import_is() {
    let server = tiny(&[]);
    let project = project().using(&server).file("d.csv", "").file("a.py", "source = 'd.csv'\n");
    let project = project.file("base.css", "").file("site.css", "@import 'base.css';\n");
    project.run(&["Move d.csv into data/ and update references"]).succeeds();
    project.run(&["Move base.css into css/"]).succeeds();
    assert_eq!(project.read("a.py") + &project.read("site.css"), "source = 'data/d.csv'\n@import 'css/base.css';\n");
}

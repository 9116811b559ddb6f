//! The help that a tiny model gets: preloaded files, examples, and narrowed choices.

use serde_json::json;
use tayra_testkit::{Project, Response, Server};

use crate::assert_holds;

const CALC: &str = "import os\n\n\ndef add(a, b):\n    return a - b\n\n\ndef twice(a):\n    return 2 * a\n";

/// Every step is asked of the model, once, so that each shows in a request.
fn project() -> Project {
    crate::project().variable("TAYRA_WITHOUT", "settled-step,fresh-tries")
}

pub fn tiny(replies: &[&str]) -> Server {
    Server::without_tools(1_700_000_000).replies(replies.iter().map(|reply| Response::text(reply)))
}

/// The first rule of each request's grammar.
pub fn offered(server: &Server) -> Vec<String> {
    server
        .requests()
        .iter()
        .map(|request| request["grammar"].as_str().unwrap().lines().next().unwrap().into())
        .collect()
}

#[test]
fn the_likely_definition_is_preloaded_and_is_all_that_can_be_written() {
    let server = tiny(&["write src/calc.py:4-5\n```\ndef add(a, b):\n    return a + b\n```", "done Fixed."]);
    let project = project()
        .using(&server)
        .file("src/calc.py", CALC.replace('\n', "\r\n"))
        .file("README.md", "How to add")
        .file(".env", "add=SECRET");
    project.ask("add(1, 2) gives -1. Fix it.").succeeds();

    assert_eq!(project.read("src/calc.py"), CALC.replace(" - ", " + ").replace('\n', "\r\n"));
    assert!(
        server.last_message(0).ends_with(
            "src/calc.py:4-5\n```\ndef add(a, b):\n    return a - b\n```\n\nTask: add(1, 2) gives -1. Fix it."
        )
    );
    assert_eq!(offered(&server)[0], r#"root ::= ("write src/calc.py:4-5" "\n" block3)"#);
    assert!(offered(&server)[1].starts_with(r#"root ::= ("done ""#));
    let request = &server.requests()[0];
    assert!(
        request["messages"].as_array().unwrap().len() > 10
            && request["temperature"] == 0.0
            && !request.to_string().contains("SECRET")
    );
    server.assert_each_request_extends_the_last();
}

#[test]
fn one_item_of_a_long_file_keeps_its_indentation_and_comma() {
    let items: Vec<_> = (0..100).map(|n| json!({"name": format!("item{n}"), "price": 1})).collect();
    let before = format!("{:#}\n", json!(items));
    let server =
        tiny(&["write shop.json:230-233\n```\n{\n  \"name\": \"item57\",\n  \"price\": 9\n}\n```", "done Set."]);
    let project = project().using(&server).file("shop.json", &before);
    project.ask("In shop.json set the price of item57 to 9").succeeds();
    assert_eq!(project.read("shop.json"), before.replace("item57\",\n    \"price\": 1", "item57\",\n    \"price\": 9"));
}

#[test]
fn lines_that_a_rewrite_leaves_out_are_kept_unless_the_task_removes_something() {
    for (task, expected, interventions) in
        [("Set the port in a.txt to 2", "port = 2\nhost = h\n", 1), ("Remove the host from a.txt", "port = 2\n", 0)]
    {
        let server = tiny(&["write a.txt\n```\nport = 2\n```", "done Ok."]);
        let project = project().using(&server).file("a.txt", "port = 1\nhost = h\n");
        assert_eq!(project.ask(task).succeeds().interventions(), vec!["kept-lines"; interventions]);
        assert_eq!(project.read("a.txt"), expected);
    }
}

#[test]
fn a_file_that_the_model_has_not_seen_is_never_replaced() {
    let write = "write local.cfg\n```\na = 2\n```";
    let server = tiny(&[write, "read local.cfg", write, "done Ok."]);
    let project = project().using(&server).file(".gitignore", "local.cfg").file("local.cfg", "a = 1\n");
    assert_holds(&project.ask("Hallo").succeeds().results()[0], &["already exists", "read local.cfg"]);
    assert_eq!(project.read("local.cfg"), "a = 2\n");
}

#[test]
fn both_files_must_be_written_before_done_is_offered() {
    let server =
        tiny(&["write a.ini\n```\nv = 2\n```", "done Finished.", "Here it is:\n```ini\nv = 2\n```", "done Both."]);
    let project = project().using(&server).file("a.ini", "v = 1\n").file("b.ini", "v = 1\n");
    assert_eq!(project.ask("Set v to 2 in a.ini and b.ini").succeeds().interventions(), ["narrowed-choice"]);
    assert_eq!(project.read("a.ini") + &project.read("b.ini"), "v = 2\nv = 2\n");
    server.assert_each_request_extends_the_last();
}

#[test]
fn a_rename_changes_whole_words_in_every_file_that_uses_the_name() {
    let server = tiny(&["rename calc to area in geo.py", "rename calc to area in main.py", "done Renamed."]);
    let project = project()
        .using(&server)
        .file("geo.py", "def calc(): return recalc\n")
        .file("main.py", "calc(calc_x)\n")
        .file("notes.md", "calc\n");
    project.ask("Rename the function calc in geo.py to area").succeeds();
    assert_eq!(
        ["geo.py", "main.py", "notes.md"].map(|path| project.read(path)),
        ["def area(): return recalc\n", "area(calc_x)\n", "calc\n"]
    );
}

#[test]
fn the_wording_decides_the_first_step() {
    for (task, first_step) in [
        ("Could you put calc.py in a lib folder?", r#"("move " ("calc.py") " " ("lib/"))"#),
        ("Move the .py files into src/old", r#"("move " ("calc.py") " " ("src/old/"))"#),
        ("Rename \"My notes.txt\" to notes.md", r#"("move " ("'My notes.txt'") " " ("notes.md"))"#),
        ("The filename calc.py is wrong, it should be sums.py", r#"("move " ("calc.py") " " ("sums.py"))"#),
        (
            "Count the lines of calc.py and write the number to n.txt",
            r#"("bash " [^ \n>]+ (" " [^ \n>]+)* " > n.txt")"#,
        ),
        ("rename calc.py to sums.py", r#"("move " ("calc.py") " " ("sums.py"))"#),
        ("put the py files in a folder called old", r#"("move " ("calc.py") " " ("old/"))"#),
        ("rename the .py files to .pyw", r#"("move " ("calc.py") " " ("calc.pyw"))"#),
        ("Delete the .tmp files", r#"("bash " ("rm " | "rmdir " | "find ") line)"#),
        (
            "Run calc.py and save its output in out.txt",
            r#"("bash " "python3 calc.py" (" " [^ \n>|;&]+)* " > out.txt")"#,
        ),
        ("Create docs/a.md with a title", r#"("write docs/a.md" "\n" block3)"#),
        ("Remove the import from calc.py", r#"("write calc.py" "\n" block3)"#),
        (
            "move the calc script into a new folder lib/old, the notes stay here",
            r#"("move " ("calc.py") " " ("lib/old/"))"#,
        ),
        ("copy the def lines of calc.py into defs.txt", r#"("bash " "grep" (" " [^ \n>|;&]+)* " calc.py > defs.txt")"#),
        ("give calc.py a docstring", r#"("write calc.py" "\n" block3)"#),
        ("when I edit calc.py and run it the sum is wrong", r#"("write calc.py" "\n" block3)"#),
        ("remind me what calc.py imports. just need the name", r#"("done " [^ \n] [^\x00]*)"#),
        ("what does twice multiply by in calc.py? just the number", r#"("done " "-"? [0-9] [0-9.,:]{0,20})"#),
        ("after how many calls does twice stop", r#"("done " [^ \n] [^\x00]*)"#),
        ("can we let twice take strings", r#"("write calc.py:8-9" "\n" block3)"#),
        ("would be nice if twice took strings", r#"("write calc.py:8-9" "\n" block3)"#),
        ("the .py files are in the way, put them in a folder called old", r#"("move " ("calc.py") " " ("old/"))"#),
        ("the twice docs should end up in twice.txt", r#"("write twice.txt" "\n" block3)"#),
        ("$ python3 calc.py\nno such sum\n\nit is right there though??", r#"("bash python3 calc.py")"#),
        ("calc.py crashes when I run it", r#"("bash python3 calc.py")"#),
        ("What does calc.py import?", r#"("done " [^ \n] [^\x00]*)"#),
    ] {
        let server = tiny(&["read calc.py"]);
        project().using(&server).file("calc.py", CALC).file("My notes.txt", "").run(&["--max-steps", "1", task]);
        assert_eq!(offered(&server)[0], format!("root ::= {first_step}"), "{task}");
    }
}

#[test]
fn a_failing_test_is_run_first_and_again_and_cannot_itself_be_rewritten() {
    let fix = |operator: &str| format!("write calc.sh\n```\nadd() {{ echo $(($1 {operator} $2)); }}\n```");
    let test = "source ./calc.sh\n[ $(add 1 2) = 3 ] || { echo \"$0:2: Error: wrong sum\"; exit 1; }\n";
    let check = "bash bash test_calc.sh";
    for (second_fix, status, said) in [(fix("+"), 0, ""), (fix("/"), 1, "the check failed")] {
        let server =
            tiny(&[check, "write test_calc.sh\n```\ntrue\n```", &fix("*"), check, &second_fix, check, "done Fixed."]);
        let project =
            project().using(&server).file("calc.sh", "add() { echo $(($1 - $2)); }\n").file("test_calc.sh", test);
        project.run(&["--without", "check-feedback", "Fix the failing test"]).exits(status, said);
        assert_eq!(project.read("test_calc.sh"), test);
        assert_holds(
            &server.last_message(1),
            &["calc.sh:1-1\n```\nadd()", "This test fails: [ $(add 1 2) = 3 ]", "Error: wrong sum"],
        );
        server.assert_each_request_extends_the_last();
    }
}

#[test]
fn a_model_that_changes_nothing_must_explain_and_then_ends_unfinished() {
    let same = "write a.py\n```\nx = 1\n```";
    let server = tiny(&[same, same, same, "done All fixed!"]);
    project().using(&server).file("a.py", "x = 1\n").ask("Fix a.py").exits(1, "no file was changed");
    assert_holds(&offered(&server)[1], &["The bug is "]);
}

#[test]
fn a_wrong_guess_about_the_task_gives_way_to_the_model() {
    let server =
        tiny(&["bash touch made", "bash touch made", "bash touch made", "write a.py\n```\nx = 2\n```", "done Ok."]);
    let project = project().using(&server).file("a.py", "x = 1\n");
    assert_eq!(project.ask("Update a.py").succeeds().interventions().len(), 2);
    assert!(project.has("made"));
}

#[test]
fn without_a_grammar_the_choice_is_spelled_out_and_guidance_can_be_turned_off() {
    let server = Server::blank().replies([Response::text("read a.py")]);
    let project = project()
        .file("a.py", "x = 1\n")
        .variable("TAYRA_BASE_URL", &server.url)
        .variable("TAYRA_TOOL_PROTOCOL", "text");
    for guidance in ["auto", "off"] {
        project.run(&["--model", "small-1.5b", "--max-steps", "1", "--guidance", guidance, "Fix a.py"]);
    }
    assert!(
        server.last_message(0).ends_with("Start your reply with: write a.py")
            && server.requests()[0]["grammar"].is_null()
    );
    assert!(!server.last_message(1).contains("x = 1"));
}

#[test]
fn a_new_name_or_value_is_recognised_in_everyday_wording() {
    for (task, first_step) in [
        ("get_mode -> read_mode, whole project", "rename get_mode to read_mode in a.py"),
        ("get_mode is a poor name, make it readMode", "rename get_mode to readMode in a.py"),
        ("get_mode should be read_mode, callers too", "rename get_mode to read_mode in a.py"),
        ("replace eu-west with eu-north everywhere", "rename eu-west to eu-north in a.py"),
        ("get_mode should be FAST_PATH", "write a.py"),
        ("set region to north everywhere", "write a.py"),
        ("the region is north now", "write a.py"),
    ] {
        let server = tiny(&["read a.py"]);
        let project = project().using(&server).file("a.py", "get_mode = 1\nregion = 'eu-west'\n");
        project.file("CHANGELOG.md", "get_mode, eu-west\n").run(&["--max-steps", "1", task]);
        assert!(
            offered(&server)[0].starts_with(&format!("root ::= (\"{first_step}\"")),
            "{task}: {:?}",
            offered(&server)
        );
    }
}

#[test]
fn a_courtesy_or_a_question_without_its_mark_forces_no_change() {
    for task in ["thanks, the region is fine now", "i forgot what the region is"] {
        let server = tiny(&["done Ok."]);
        let project = project().using(&server).file("a.py", "region = 'west'\n");
        assert!(project.ask(task).succeeds().interventions().is_empty(), "{task}");
    }
}

#[test]
fn a_value_changed_in_one_file_follows_in_the_others_but_not_in_the_changelog() {
    let server = tiny(&["write app.ini\n```\nversion = 1.3.0\n```", "rename 1.2.0 to 1.3.0 in index.html", "done Ok."]);
    let project = project().using(&server).file("app.ini", "version = 1.2.0\n");
    let project = project.file("index.html", "Get 1.2.0, not 11.2.0\n").file("CHANGELOG.md", "1.2.0\n");
    assert_eq!(project.ask("bump the version to 1.3.0 everywhere").succeeds().interventions(), ["project-rename"]);
    assert_eq!(project.read("index.html") + &project.read("CHANGELOG.md"), "Get 1.3.0, not 11.2.0\n1.2.0\n");
    server.assert_each_request_extends_the_last();
}

#[test]
fn each_numbered_item_of_a_long_file_is_rewritten_by_itself() {
    let bell = |n: usize, tone: &str| format!("class Bell{n}:\n    tone = '{tone}'\n");
    let file = |tone: &dyn Fn(usize) -> &'static str| (1..=40).map(|n| bell(n, tone(n)) + "\n").collect::<String>();
    let write = |n: usize| format!("write bells.py:{}-{}\n```\n{}```", 3 * n - 2, 3 * n - 1, bell(n, "high"));
    let both = format!("write bells.py:91-92\n```\n{}\n{}```", bell(3, "high"), bell(31, "high"));
    let server = tiny(&[&both, &write(3), "done Ok."]);
    let project = project().using(&server).file("bells.py", file(&|_| "low"));
    project.ask("bells 3 and 31 should have a high tone").succeeds();
    assert_eq!(project.read("bells.py"), file(&|n| if n == 3 || n == 31 { "high" } else { "low" }));
}

#[test]
fn the_odd_one_of_a_series_is_shown_beside_a_neighbour() {
    let sign = |n| if n == 20 { '-' } else { '+' };
    let file: String = (1..=40).map(|n| format!("def fee{n}(x):\n    return x {} {n}\n\n", sign(n))).collect();
    let server = tiny(&["read fees.py"]);
    project().using(&server).file("fees.py", file).run(&["--max-steps", "1", "one of the fees is wrong, fix it"]);
    assert_holds(&server.last_message(0), &["return x + 19", "return x - 20"]);
    assert_eq!(offered(&server)[0], r#"root ::= ("write fees.py:58-59" "\n" block3)"#);
}

#[test]
fn a_feature_goes_into_the_code_and_old_passing_tests_do_not_prove_it() {
    let server = tiny(&["bash bash test_lib.sh", "write lib.c\n```\nchar c = 65;\n```", "done Ok."]);
    let project = project().using(&server).file("README.md", "Prints letters.\n").file("lib.c", "char c = 97;\n");
    let project = project.file("test_lib.sh", "grep -q char lib.c\n");
    project.run(&["capital letters would suit it too"]).exits(0, "passed before the change too");
    assert_eq!(offered(&server)[1], r#"root ::= ("write lib.c" "\n" block3)"#);
}

#[test]
fn a_pasted_failure_runs_the_tests_and_a_model_that_has_given_up_is_not_asked_again() {
    let same = "write lib.sh\n```\nf() { false; }\n```";
    let server = tiny(&["bash bash test_lib.sh", same, same, same, "done Ok."]);
    let project = project().using(&server).file("lib.sh", "f() { false; }\n");
    let project = project.file("test_lib.sh", "source ./lib.sh\nf || { echo $0:2: AssertionError; exit 1; }\n");
    project.run(&["AssertionError: 1 != 2\n\n??"]).exits(1, "the check failed");
    assert_eq!((&offered(&server)[0][..], server.requests().len()), (r#"root ::= ("bash bash test_lib.sh")"#, 5));
}

const POTS: &str = "\u{feff}Pot name,group,litres\r\n\"Big, red\",clay,12.50\r\nWee,tin,1\r\n\"Mid\",clay,4\r\n";

#[test]
fn a_question_about_a_table_is_answered_from_a_query() {
    let server = tiny(&["sql SELECT SUM(litres) FROM pots WHERE group_ = 'Clay';", "done 16.5"]);
    let project = project().using(&server).file("pots.csv", POTS);
    assert_eq!(project.ask("how many litres do the clay pots hold?").succeeds().interventions(), ["table-query"]);
    assert_holds(&server.last_message(0), &["CREATE TABLE pots (Pot_name TEXT, group_ TEXT, litres INTEGER)"]);
    assert!(server.last_message(1).starts_with("16.5\n") && offered(&server)[1].starts_with(r#"root ::= ("done ""#));
    server.assert_each_request_extends_the_last();

    let wrong = "sql SELECT SUM(size) FROM pots;";
    let server = tiny(&[wrong, wrong, "done 7"]);
    project.using(&server).ask("total litres in pots.csv?").exits(1, "the query failed");
}

#[test]
fn a_table_is_sorted_cut_changed_or_exported_and_keeps_the_rest_as_written() {
    let (header, big, wee, mid) =
        ("\u{feff}Pot name,group,litres", "\"Big, red\",clay,12.50", "Wee,tin,1", "\"Mid\",clay,4");
    let lines = |lines: &[&str]| lines.join("\r\n") + "\r\n";
    for (task, sql, file, expected) in [
        (
            "sort pots.csv, smallest first",
            "SELECT * FROM pots ORDER BY litres LIMIT 1",
            "pots.csv",
            lines(&[header, wee, mid, big]),
        ),
        (
            "drop the tin rows from pots.csv",
            "DELETE FROM pots WHERE group_ = 'tin'",
            "pots.csv",
            lines(&[header, big, mid]),
        ),
        (
            "change all tin to iron in pots.csv",
            "UPDATE pots SET group_ = 'iron' WHERE group_ = 'tin'",
            "pots.csv",
            lines(&[header, big, "Wee,iron,1", mid]),
        ),
        (
            "list the unique groups of the pots in out/g.txt",
            "SELECT DISTINCT group_ FROM pots",
            "out/g.txt",
            "clay\ntin\n".into(),
        ),
    ] {
        let server = tiny(&[&format!("sql {sql};"), "done Ok."]);
        let project = project().using(&server).file("pots.csv", POTS);
        project.ask(task).succeeds();
        assert_eq!(project.read(file), expected, "{task}");
    }
}

#[test]
fn the_project_s_own_script_is_run_and_its_output_put_in_order() {
    let run = "bash mkdir -p out && bash tally.sh > out/t.txt";
    let server = tiny(&[run, "sql SELECT * FROM t ORDER BY amount;", "done Ok."]);
    let project = project().using(&server).file("tally.sh", "echo oak 10\necho elm 9\n");
    assert_eq!(
        project.ask("save the printed tally in out/t.txt, lowest first").succeeds().interventions(),
        ["table-query"]
    );
    assert_eq!(project.read("out/t.txt"), "elm 9\noak 10\n");
}

#[test]
fn a_definition_is_removed_whole_and_a_new_one_does_not_take_its_model_s_place() {
    let fee = |n: usize| format!("def fee_{n}(x):\n    return x + {n}\n");
    let file: String = (1..=30).map(|n| fee(n) + "\n").collect();
    for (task, reply, expected) in [
        ("get rid of fee_2", "write fees.py:4-5\n```\n```".into(), file.replace(&fee(2), "")),
        ("add fee_31 like fee_30", format!("write fees.py:88-89\n```\n{}```", fee(31)), format!("{file}{}\n", fee(31))),
    ] {
        let server = tiny(&[&reply, "done Ok."]);
        let project = project().using(&server).file("fees.py", &file);
        project.ask(task).succeeds();
        assert_eq!(project.read("fees.py"), expected, "{task}");
    }
}

#[test]
fn each_kind_of_change_to_a_long_table_has_its_statement() {
    let rows: String = (1..=60).map(|n| format!("{n},oak\n")).collect();
    for (task, start) in [
        ("in t.csv the tree of id 7 should be elm", "UPDATE t SET"),
        ("add 61,elm to t.csv", "INSERT INTO t VALUES"),
        ("drop the tree column from t.csv", "ALTER TABLE t DROP COLUMN"),
        ("dedupe t.csv", "DELETE FROM t WHERE _rowid_ NOT IN (SELECT MIN(_rowid_) FROM t GROUP BY id, tree);"),
        ("convert t.csv to t.json", "SELECT * FROM t;"),
    ] {
        let server = tiny(&["read t.csv"]);
        project().using(&server).file("t.csv", format!("id,tree\n{rows}")).run(&["--max-steps", "1", task]);
        assert!(offered(&server)[0].starts_with(&format!("root ::= (\"sql {start}")), "{task}");
    }
}

#[test]
fn merely_naming_a_long_table_forces_no_update() {
    let rows: String = (1..=60).map(|n| format!("{n},oak\n")).collect();
    for task in ["thanks, t.csv is fine now", "Erkläre mir t.csv"] {
        let server = tiny(&["read t.csv"]);
        project().using(&server).file("t.csv", format!("id,tree\n{rows}")).run(&["--max-steps", "1", task]);
        assert!(!offered(&server)[0].contains("sql UPDATE"), "{task}");
    }
}

#[test]
fn the_section_that_the_task_is_about_is_shown_alone_and_its_other_settings_are_kept() {
    let site = |comments: &str| format!("[feed]\non = true\n\n[comments]\non = {comments}\nheld = true\n");
    let server = tiny(&["write site.toml:4-6\n```\n[comments]\non = false\nheld = false\n```", "done Ok."]);
    let project = project().using(&server).file("site.toml", site("true"));
    assert_eq!(project.ask("switch comments off. my feed stays").succeeds().interventions(), ["kept-lines"]);
    assert_eq!(project.read("site.toml"), site("false"));
}

#[test]
fn the_place_to_change_is_code_and_not_the_rows_or_the_class_that_share_the_task_s_words() {
    let cards = "class GiftCard:\n    def __init__(self):\n        self.left = 0\n\n    def spend(self, n):\n        self.left -= n\n";
    for (task, target) in [
        ("spending too much on a gift card should be refused", "cards.py:5-6"),
        ("Moss Fern should be found in any letter case", "cards.py"),
        ("add a link to the home page, pointing to about.html", "index.html"),
    ] {
        let server = tiny(&["read cards.py"]);
        let project = project().using(&server).file("cards.py", cards).file("plants.csv", "name\nMoss Fern\n");
        project.file("index.html", "<p>Hi</p>\n").file("about.html", "<p>link</p>\n").run(&["--max-steps", "1", task]);
        assert_eq!(offered(&server)[0], format!(r#"root ::= ("write {target}" "\n" block3)"#), "{task}");
        assert!(server.requests()[0]["max_tokens"].as_u64().unwrap() < 600);
    }
}

#[test]
fn logs_are_searched_and_never_offered_for_rewriting() {
    for (task, is_offered, step) in [
        (
            "pull the ERROR lines out of the logs into e.txt",
            true,
            r#""grep -h" (" " [^ \n>|;&]+)* " a.log b.log > e.txt""#,
        ),
        ("the pump ERROR is wrong", false, "write a.log"),
    ] {
        let server = tiny(&["ls ."]);
        project().using(&server).file("a.log", "ERROR pump\n").file("b.log", "ok\n").run(&["--max-steps", "1", task]);
        assert_eq!(offered(&server)[0].contains(step), is_offered, "{task}");
    }
}

//! `tayra sql`, as a person or a capable model uses it.

use crate::project;

#[test]
fn json_and_logs_are_tables_too() {
    let project = project()
        .file("order.json", r#"{"items": [{"name": "a", "paid": true, "sum": 0.1}, {"name": "b", "sum": 0.2}]}"#)
        .file("app.log", "2026-01-02 INFO all is well\n\n2026-01-03 ERROR disk is full\n");
    for (file, sql, rows) in [
        ("order.json", "SELECT SUM(sum), COUNT(paid) FROM order_", "0.3 1\n"),
        ("app.log", "SELECT date FROM app WHERE level = 'error'", "2026-01-03\n"),
    ] {
        assert_eq!(project.run(&["sql", file, sql]).succeeds().stdout, rows);
    }
}

#[test]
fn a_refused_statement_changes_nothing() {
    let project = project().file("t.csv", "a,b\n1,2\n").file("t.json", "[{\"a\": 1}]").file("bad.json", "[1]");
    for (words, said) in [
        (&["t.csv", "DELETE FROM t"][..], "add --write"),
        (&["t.csv", "SELECT a FROM t", "--write"], "--write takes"),
        (&["t.csv", "DROP TABLE t", "--write"], "--write takes"),
        (&["t.csv", "DELETE FROM t WHERE a = 5", "--write"], "No row matches"),
        (&["t.csv", "SELECT * FROM t", "--to", "t.json"], "already exists"),
        (&["t.csv", "SELECT c FROM t"], "The table is t (a, b)"),
        (&["t.json", "ALTER TABLE t ADD COLUMN b", "--write"], "--write takes"),
        (&["bad.json", "SELECT 1"], "not a list of objects"),
    ] {
        project.run(&[&["sql"], words].concat()).exits(1, said);
    }
    assert_eq!(project.read("t.csv") + &project.read("t.json"), "a,b\n1,2\n[{\"a\": 1}]");
}

#[test]
fn a_spreadsheet_s_titles_and_totals_are_not_rows_and_an_odd_figure_is_not_guessed_at() {
    let sheet = "Stock;;\n\nname;count;price\nb;2;1,5\n ;;\na;n/a;2\nc;1;3\nTotal;3;\n";
    let project = project().file("t.csv", sheet);
    assert_eq!(project.run(&["sql", "t.csv", "SELECT COUNT(*), SUM(count) FROM t"]).succeeds().stdout, "3 3\n");
    for sql in ["SELECT SUM(price) FROM t", "SELECT name FROM t WHERE price > 2"] {
        project.run(&["sql", "t.csv", sql]).exits(1, "price holds \"1,5\"");
    }
    project.run(&["sql", "t.csv", "SELECT * FROM t ORDER BY name", "--write"]).succeeds();
    assert_eq!(project.read("t.csv"), "Stock;;\nname;count;price\na;n/a;2\nb;2;1,5\nc;1;3\nTotal;3;\n");
}

#[test]
fn json_keeps_its_layout_and_types_and_a_csv_converts_to_it() {
    let item = |name: &str, sold: bool| format!("  {{\n    \"name\": \"{name}\",\n    \"sold\": {sold}\n  }}");
    let list = |items: &[String]| format!("[\n{}\n]\n", items.join(",\n"));
    let project = project().file("t.json", list(&[item("b", false), item("c", false), item("a", false)]));
    for sql in
        ["UPDATE t SET sold = TRUE WHERE name = 'a'", "DELETE FROM t WHERE name = 'c'", "SELECT * FROM t ORDER BY name"]
    {
        project.run(&["sql", "t.json", sql, "--write"]).succeeds();
    }
    assert_eq!(project.read("t.json"), list(&[item("a", true), item("b", false)]));

    let project = project.file("u.csv", "zip,note,n\n007,x,2\n");
    project.run(&["sql", "u.csv", "ALTER TABLE u DROP COLUMN note", "--write"]).succeeds();
    project.run(&["sql", "u.csv", "SELECT * FROM u", "--to", "u.json"]).succeeds();
    assert_eq!(project.read("u.json"), "[\n  {\n    \"zip\": \"007\",\n    \"n\": 2\n  }\n]\n");
}

#[test]
fn a_change_leaves_other_values_and_rows_of_dashes_as_they_were_written() {
    let project = project().file("t.json", r#"[{"price":1.50,"tags":[ 1 ],"n":1}, {"price":2}]"#);
    project.run(&["sql", "t.json", "UPDATE t SET n = 5", "--write"]).succeeds();
    assert_eq!(project.read("t.json"), r#"[{"price":1.50,"tags":[ 1 ],"n":5}, {"price":2, "n": 5}]"#);

    let project = project.file("u.csv", "a,b\n-,-\n1,2\n");
    project.run(&["sql", "u.csv", "UPDATE u SET b = 3 WHERE a = 1", "--write"]).succeeds();
    assert_eq!(project.read("u.csv"), "a,b\n-,-\n1,3\n");
}

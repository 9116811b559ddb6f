//! `tayra sql`, as a person or a capable model uses it.

use serde_json::{Value, json};

use crate::project;

#[test]
fn json_and_logs_are_tables_too() {
    let project = project()
        .file("order.json", r#"{"items": [{"name": "a", "paid": true, "sum": 0.1}, {"name": "b", "sum": 0.2}]}"#)
        .file("t.csv", "```csv\na,b\nx,2\n```\n")
        .file("app.log", "2026-01-02 INFO all is well\n\n2026-01-03 ERROR disk is full\n");
    for (file, sql, rows) in [
        ("order.json", "SELECT SUM(sum), COUNT(paid) FROM order_", "0.3 1\n"),
        ("t.csv", "SELECT COUNT(*), SUM(b) FROM t", "1 2\n"),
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

#[test]
fn dates_that_sqlite_would_misread_are_refused() {
    for odd in ["9/30/2024", "15.01.2024", "30-09-24 10:00", "2024-9-3", "5 Jan 2024", "Jan 5, 2024", "05-Jan-24"] {
        let sheet = format!("day,note\n\"{odd}\",a\n\"{odd}\",b\n2024-11-02,c\n");
        let project = project().file("t.csv", &sheet);
        project
            .run(&["sql", "t.csv", "DELETE FROM t WHERE day < '2024-10-01'", "--write"])
            .exits(1, &format!("day holds \"{odd}\", a date that is not written as YYYY-MM-DD"));
        assert_eq!(project.read("t.csv"), sheet);
    }
    let project = project().file(
        "t.csv",
        "day,iso,slashed,packed\n15.01.2024,2024-01-15,2024/01/15,20240115\n02.11.2023,2023-11-02,2023/11/02,20231102\n",
    );
    for sql in [
        "SELECT MAX(day) FROM t",
        "SELECT MIN(TRIM(t.\"Day\")) FROM t",
        "SELECT * FROM t ORDER BY iso, day DESC",
        "SELECT iso, day FROM t ORDER BY 2",
        "SELECT day AS d FROM t ORDER BY d",
        "SELECT strftime('%Y', day) FROM t",
        "SELECT CAST(day AS DATE) FROM t",
        "SELECT 1 FROM t WHERE '2024-01-01' <= day",
        "SELECT 1 FROM t WHERE day NOT BETWEEN '01.01.2024' AND '31.01.2024'",
        "SELECT 1 FROM t WHERE day <> '2024-01-15'",
        "SELECT 1 FROM t WHERE day LIKE '2024-01%'",
        "SELECT 1 FROM t WHERE day LIKE '2024-%'",
        "SELECT 1 FROM t WHERE slashed < date('now')",
        "SELECT 1 FROM t WHERE packed < '2024-01-01'",
    ] {
        project.run(&["sql", "t.csv", sql]).exits(1, "a date that is not written as YYYY-MM-DD");
    }
    project.run(&["sql", "t.csv", "SELECT 1 FROM t WHERE iso < '1/1/2024'"]).exits(1, "write '1/1/2024' that way too");
    for (sql, rows) in [
        ("SELECT COUNT(day) FROM t WHERE day = '15.01.2024' AND iso > '2024-01-01'", "1\n"),
        ("SELECT day FROM t GROUP BY day ORDER BY SUBSTR(day, 7) LIMIT 1", "02.11.2023\n"),
        ("SELECT SUBSTR(day, 7) AS day FROM t ORDER BY day", "2023\n2024\n"),
        ("SELECT MAX(iso), MAX(slashed), MIN(packed) FROM t", "2024-01-15 2024/01/15 20231102\n"),
    ] {
        assert_eq!(project.run(&["sql", "t.csv", sql]).succeeds().stdout, rows);
    }
    for sql in [
        "UPDATE t SET day = '2024-01-15' WHERE day = '15.01.2024'",
        "UPDATE t SET day = PRINTF('%s-%s-%s', SUBSTR(day, 7), SUBSTR(day, 4, 2), SUBSTR(day, 1, 2)) WHERE day LIKE '%.%'",
    ] {
        project.run(&["sql", "t.csv", sql, "--write"]).succeeds();
    }
    assert_eq!(project.run(&["sql", "t.csv", "SELECT MIN(day) FROM t"]).succeeds().stdout, "2023-11-02\n");
}

#[test]
fn a_column_of_a_new_json_file_has_one_type() {
    let project = project().file("t.csv", "zip,n\n01234,1\n99999,2.5\n,3\n");
    for (file, sql, rows) in [
        (
            "a.json",
            "SELECT * FROM t",
            json!([{"zip": "01234", "n": 1}, {"zip": "99999", "n": 2.5}, {"zip": null, "n": 3}]),
        ),
        ("b.json", "SELECT zip FROM t WHERE n = 2.5", json!([{"zip": "99999"}])),
    ] {
        project.run(&["sql", "t.csv", sql, "--to", file]).succeeds();
        assert_eq!(project.read(file).parse::<Value>().unwrap(), rows);
    }
}

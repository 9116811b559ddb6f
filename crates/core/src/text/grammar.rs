//! The choices of one turn as a GBNF grammar. It is not part of the prompt, so changing it costs no prefill.

use tayra_protocol::Table;

use super::action::{fence_for, quoted};
use crate::guide::{Choices, Offer};

const SHARED_RULES: &str = r#"line ::= [^\n]+
path ::= [^ \n`] [^\n`]*
word ::= [^ \n`]+
lines ::= ([^\n]* "\n")*"#;

/// With HAVING, a tiny model tries for the best of several groups in ways that SQL does not allow.
const SQL_WORDS: &str = "SELECT DISTINCT FROM WHERE GROUP ORDER BY LIMIT OFFSET ASC DESC AND OR NOT IN IS NULL LIKE \
    BETWEEN CASE WHEN THEN ELSE END TRUE FALSE COUNT SUM AVG MIN MAX ROUND ABS LENGTH LOWER UPPER SUBSTR REPLACE STRFTIME";

pub(super) fn gbnf(choices: &Choices) -> String {
    let mut fences = std::collections::BTreeSet::new();
    let mut block = |length: usize| {
        fences.insert(length);
        format!("\"\\n\" block{length}")
    };
    let mut options: Vec<String> = choices.exactly.iter().map(|action| literal(&action.to_string())).collect();
    for view in &choices.write {
        let body = match &choices.defines {
            Some((start, name)) => {
                let start = start.as_deref().map_or(r#"([A-Za-z_]{1,12} " " "*"?){1,4}"#.into(), literal);
                format!(r#""\n```\n" {start} {} [( ] [^\n]* "\n" (([^`\n] [^\n]*)? "\n")* "```""#, literal(name))
            }
            None => block(fence_for(&view.text).len()),
        };
        options.push(format!("{} {body}", literal(&format!("write {}", view.label()))));
    }
    if choices.write_any {
        options.push(format!("\"write \" path ({} | {})", block(3), block(4)));
    }
    if choices.edit {
        options.push(r#""edit " path "\n<<<<<<< old\n" lines "=======\n" lines ">>>>>>> new""#.into());
    }
    options.extend(argument(&choices.read, "path", literal).map(|path| format!("\"read \" {path}")));
    options.extend(argument(&choices.bash, "line", literal).map(|command| format!("\"bash \" {command}")));
    if choices.edit && choices.bash == Offer::Any {
        options.push(format!("\"bash\" {}", block(3)));
    }
    options.extend(choices.sql.iter().map(|(start, table)| statement(start, table)));
    let path = |offer: &Offer| argument(offer, "word", |path| literal(&quoted(path)));
    options.extend(
        path(&choices.move_from).zip(path(&choices.move_to)).map(|(from, to)| format!("\"move \" {from} \" \" {to}")),
    );
    options.extend(choices.searches.iter().map(|verb| format!("\"{verb} \" line")));
    options.extend(choices.others.iter().map(|tool| format!("{} (\" \" line)?", literal(tool))));
    if choices.done {
        options.push(
            if choices.wants_a_number { r#""done " "-"? [0-9] [0-9.,:]{0,20}"# } else { r#""done " [^ \n] [^\x00]*"# }
                .into(),
        );
    }
    let blocks: String = fences.into_iter().map(block_rule).collect();
    let explanation = if choices.explain_first { r#""The bug is " [^\n]{5,200} "\n" "# } else { "" };
    format!("root ::= {explanation}({})\n{blocks}{SHARED_RULES}\n", options.join(" | "))
}

/// Left free, a tiny model takes the names of tables and columns from the task.
fn statement(start: &str, table: &Table) -> String {
    if start.ends_with(';') {
        return literal(&format!("sql {start}"));
    }
    let names = table.columns.iter().chain([&table.name]).map(String::as_str);
    let words: Vec<String> = names.chain(SQL_WORDS.split_whitespace()).map(literal).collect();
    let term = format!(r#"({} | [0-9.]+ | "'" [^'\n]* "'" | [*)])"#, words.join(" | "));
    format!(r#"{} ([ ,()*/%+<>=!|-]{{1,4}} {term})+ ")"* ";""#, literal(&format!("sql {start}")))
}

fn argument(offer: &Offer, any: &str, each: impl Fn(&str) -> String) -> Option<String> {
    let one_of =
        |values: &[String]| format!("({})", values.iter().map(|value| each(value)).collect::<Vec<_>>().join(" | "));
    match offer {
        Offer::Any => Some(any.into()),
        Offer::Nothing => None,
        Offer::Only(values) => Some(one_of(values)),
        Offer::Between(start, end) => Some(format!(r#"{} (" " [^ \n>|;&]+)* {}"#, literal(start), literal(end))),
        Offer::Ending(end) => Some(format!(r#"[^ \n>]+ (" " [^ \n>]+)* {}"#, literal(end))),
        Offer::Starting(starts) => Some(format!("{} {any}", one_of(starts))),
    }
}

/// No line of the body may start with the whole fence, so the first fence that does ends the reply.
fn block_rule(length: usize) -> String {
    let fence = "`".repeat(length);
    format!("block{length} ::= \"{fence}\\n\" (\"`\"{{0,{}}} ([^`\\n] [^\\n]*)? \"\\n\")* \"{fence}\"\n", length - 1)
}

fn literal(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        c if c.is_ascii_control() => format!("\\x{:02X}", u32::from(c)),
        c => c.into(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

//! Tasks about a data file, which the model does with one SQL statement and not by reading rows.

use tayra_protocol::{Survey, Table};

use super::{
    duty::Duty,
    wording::{Clause, Clauses, Wish, is_a_remark, is_one_of},
};
use crate::text::action::quoted;

const SUMS: &str = "many much count number total sum average avg mean unique distinct different";
const EXTREMES: &str = "most least best worst top max maximum min minimum";
const ORDER: &str = "sort sorted order ordered reorder alphabetically alphabetical ascending descending";
/// Questions about a file as text, or about the code, that happen to share a word with a table.
const NOT_ROWS: &str = "lines bytes size files function code script config default setting \
    concatenate combine merge join blank header rename";

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Query {
    Ask,
    /// Into this new file.
    Export {
        file: String,
        is_partial: bool,
        is_sorted: bool,
    },
    Sort,
    Delete,
    Update,
    Insert,
    DropColumn,
    /// The wording leaves nothing to choose. Holds the statement, and the new file if there is one.
    Settled(String, Option<String>),
}

impl Query {
    /// How the statement must start, or with its semicolon, all of it.
    pub fn start(&self, table: &Table) -> String {
        match self {
            Self::Ask | Self::Export { .. } => "SELECT".into(),
            Self::Sort => format!("SELECT * FROM {} ORDER BY", table.name),
            Self::Delete => format!("DELETE FROM {} WHERE", table.name),
            Self::Insert => format!("INSERT INTO {} VALUES", table.name),
            Self::DropColumn => format!("ALTER TABLE {} DROP COLUMN", table.name),
            Self::Settled(sql, _) => format!("{sql};"),
            Self::Update => format!("UPDATE {} SET", table.name),
        }
    }

    pub fn command(&self, path: &str, sql: &str) -> String {
        let sql = sql.trim_end_matches(';');
        // A tiny model ends most queries with LIMIT 1.
        let all_rows =
            sql.rsplit_once(" LIMIT ").filter(|(_, end)| !end.contains([')', '\''])).map_or(sql, |(start, _)| start);
        let (sql, flags) = match self {
            Self::Ask => (sql, String::new()),
            Self::Settled(sql, Some(file)) => (sql.as_str(), format!(" --to={}", quoted(file))),
            Self::Settled(sql, None) => (sql.as_str(), " --write".into()),
            Self::Export { file, is_partial, .. } => {
                (if *is_partial { sql } else { all_rows }, format!(" --to={}", quoted(file)))
            }
            _ => (all_rows, " --write".into()),
        };
        let lacks_order = matches!(self, Self::Export { is_sorted: true, .. }) && !sql.contains("ORDER BY");
        let sql = &format!("{sql}{}", if lacks_order { " ORDER BY 1" } else { "" });
        let folder = if path.starts_with('-') { "./" } else { "" };
        format!("tayra sql {folder}{} {}{flags}", quoted(path), quoted(sql))
    }
}

/// The statement in a command that `Query::command` made.
pub(super) fn statement_in(command: &str) -> Option<String> {
    Some(format!("{};", shlex::split(command.strip_prefix("tayra sql ")?)?.get(1)?))
}

pub(super) fn duty(clauses: &[Clause], survey: &Survey, is_question: bool) -> Option<Duty> {
    let table = survey.table.as_ref().filter(|table| survey.named.iter().all(|path| *path == table.path))?;
    let orders = || clauses.iter().filter(|clause| matches!(clause.wish, Wish::Create | Wish::Change));
    // A short file is rewritten as well as it is queried, but the right row of a long one is hard to find by its words.
    let is_long = survey.leads.iter().any(|lead| lead.view.path == table.path && lead.view.lines.is_some())
        && table.is_spreadsheet;
    let has_verb = |list: &str| orders().any(|clause| clause.verb().is_some_and(|verb| is_one_of(verb, list)));
    let is_a_request =
        orders().count() == 1 || clauses.iter().any(|clause| clause.wish == Wish::Complaint) || is_a_remark(clauses);
    let may_change = is_a_request
        && orders().count() <= 1
        && !is_question
        && (!survey.named.is_empty() || clauses.mention("csv tsv rows spreadsheet"));
    let has_extreme =
        clauses.mention(EXTREMES) || clauses.iter().flat_map(|clause| &clause.words).any(|word| is_superlative(word));
    let other_work = clauses.iter().any(|clause| matches!(clause.wish, Wish::Move | Wish::Command([_, ..])));
    let query = match &survey.missing[..] {
        _ if clauses.mention(NOT_ROWS) || other_work => return None,
        [] if is_question && (clauses.mention(SUMS) || has_extreme) => Query::Ask,
        [] if may_change && has_verb("sort reorder order") => Query::Sort,
        [] if may_change
            && (has_verb("dedupe deduplicate")
                || has_verb("remove delete drop") && clauses.mention("duplicate duplicates duplicated dupes")) =>
        {
            // Rows are the same if every column is, unless the task names some.
            let named: Vec<String> = table
                .columns
                .iter()
                .filter(|name| clauses.mention(&format!("{0} {0}s", name.to_lowercase())))
                .cloned()
                .collect();
            let (name, columns) = (&table.name, if named.is_empty() { &table.columns } else { &named }.join(", "));
            Query::Settled(
                format!("DELETE FROM {name} WHERE _rowid_ NOT IN (SELECT MIN(_rowid_) FROM {name} GROUP BY {columns})"),
                None,
            )
        }
        [] if may_change && has_verb("remove delete drop") && clauses.mention("column") && table.is_spreadsheet => {
            Query::DropColumn
        }
        [] if !is_question && (clauses.mention("column columns") || has_verb("convert")) => return None,
        [] if may_change && has_verb("remove delete drop") => Query::Delete,
        [] if may_change && has_verb("add append insert") => is_long.then_some(Query::Insert)?,
        [] if may_change && (is_long || clauses.mention("all every each") && orders().count() == 1) => Query::Update,
        [file] if is_data(file) && has_verb("convert") => {
            Query::Settled(format!("SELECT * FROM {}", table.name), Some(file.clone()))
        }
        [file] if is_data(file) && !clauses.mention("run") => {
            let selects = clauses.mention(SUMS)
                || clauses.mention(ORDER)
                || has_extreme
                || clauses.mention("list extract filter export rows");
            let is_sorted = wants_an_order(clauses);
            selects.then(|| Query::Export { file: file.clone(), is_partial: has_extreme && !is_sorted, is_sorted })?
        }
        _ => return None,
    };
    Some(Duty::Query(table.path.clone(), query))
}

/// "Sorted", or "the oldest first".
pub(super) fn wants_an_order(clauses: &[Clause]) -> bool {
    clauses.iter().any(|clause| {
        clause.mentions(ORDER) && !clause.mentions("top")
            || clause.words.last().is_some_and(|word| word == "first")
                && clause.words.iter().any(|word| is_superlative(word))
    })
}

fn is_superlative(word: &str) -> bool {
    word.len() > 5
        && word.ends_with("est")
        && !is_one_of(word, "request interest suggest manifest unittest pytest forest")
}

fn is_data(path: &str) -> bool {
    [".txt", ".csv", ".tsv", ".json"].iter().any(|ending| path.ends_with(ending))
}

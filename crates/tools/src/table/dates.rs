//! SQLite knows dates only as 2024-09-30. It compares any other letter by letter, and its date functions give NULL.

use regex::Regex;

use super::{MAX_SAMPLE_CELL_BYTES, Table, uses::Statement};
use crate::text_file::clip;

const SAMPLED_CELLS: usize = 200;
const MONTH: &str = "(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|\
    nov(ember)?|dec(ember)?)[.]?";
const WEEKDAY: &str = "(mon|tue|wed|thu|fri|sat|sun)([a-z]{0,3}day)?,? ";
const ISO: &str = r"^\d{4}-\d\d(-\d\d|%|\*|-%|-\*|$)";
/// These sort rightly among themselves.
const YEAR_FIRST: &str = r"^\d{4}(/\d\d/\d\d|\.\d\d\.\d\d)\b|^(19|20)\d\d(0[1-9]|1[0-2])[0-3]\d$";

/// Says why the statement would give a wrong answer, if it would.
pub(super) fn check(table: &Table, sql: &str, results: &[&str]) -> Result<(), String> {
    let pattern = |text: &str| Regex::new(text).map_err(|error| error.to_string());
    let statement = Statement::new(sql, results).map_err(|error| error.to_string())?;
    let forms = [
        r"\d\d?[-/]\d\d?[-/](\d{4}|\d\d)",
        // Not 1.2.10, which is a version.
        r"\d\d?\. ?\d\d?\. ?\d{4}|[0-3]\d\.[01]\d\.\d\d",
        r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?/(19|20)\d\d",
        &format!(r"(\d\d?(st|nd|rd|th|\.)?[-/ ]?)?{MONTH}[-/, ]*(\d\d?(st|nd|rd|th)?[-/, ]+)?(\d{{4}}|\d\d)"),
    ];
    let any = pattern(&format!(r"(?i)^\[?({WEEKDAY})?({})($|[ T:,\]])|{YEAR_FIRST}", forms.join("|")))?;
    let (iso, year_first, year) = (pattern(ISO)?, pattern(YEAR_FIRST)?, pattern(r"^\d{4}")?);
    let is_odd = |text: &&str| !iso.is_match(text) && any.is_match(text);
    for (at, name) in table.columns.iter().enumerate() {
        let (uses, cells) = (statement.uses_of(name), || table.grid.values(at));
        let sample = || cells().take(SAMPLED_CELLS);
        if uses.is_empty() || sample().filter(|cell| iso.is_match(cell) || is_odd(cell)).count() * 2 <= sample().count()
        {
            continue;
        }
        let mut literals = uses.iter().flat_map(|one| &one.literals).map(String::as_str);
        let Some(odd) = cells().find(is_odd) else {
            let Some(odd) = literals.find(is_odd) else { continue };
            return Err(format!("{name} holds dates written as YYYY-MM-DD, so write '{odd}' that way too."));
        };
        let sorts = || table.grid.is_numeric(at) || cells().all(|cell| year_first.is_match(cell));
        let is_misread = uses.iter().any(|one| {
            let meets = |form: &Regex| one.literals.iter().any(|literal| form.is_match(literal));
            let finds_none = |form: &Regex| meets(form) && !cells().any(|cell| form.is_match(cell));
            one.is_read_as_a_date
                || one.is_ordered && (meets(&iso) || !sorts())
                || finds_none(&iso)
                || finds_none(&year)
        });
        if is_misread {
            return Err(format!(
                "{name} holds \"{}\", a date that is not written as YYYY-MM-DD, so the answer would be wrong. \
                Convert it with SUBSTR and PRINTF.",
                clip(odd, MAX_SAMPLE_CELL_BYTES)
            ));
        }
    }
    Ok(())
}

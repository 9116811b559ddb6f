//! What a statement does with a column's values as they stand, before anything converts them.

use regex::Regex;

const TOKEN: &str = r#"'(?:[^']|'')*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|\w+|[<>!=]=|<>|\S"#;
const CLAUSES: [&str; 8] = ["select", "from", "where", "set", "by", "having", "on", "limit"];
const ORDERINGS: [&str; 5] = ["<", "<=", ">", ">=", "between"];
const MATCHINGS: [&str; 8] = ["=", "==", "!=", "<>", "is", "in", "like", "glob"];
const DATE_FUNCTIONS: [&str; 7] = ["date", "time", "datetime", "julianday", "unixepoch", "strftime", "timediff"];
/// These leave a value in the form that it had.
const KEEPERS: [&str; 8] = ["trim", "ltrim", "rtrim", "lower", "upper", "coalesce", "ifnull", "nullif"];

#[derive(Default)]
pub(super) struct Use {
    pub is_ordered: bool,
    pub is_read_as_a_date: bool,
    /// The quoted values that it is compared with.
    pub literals: Vec<String>,
}

pub(super) struct Statement {
    /// In lower case, and names without their quotes.
    tokens: Vec<String>,
}

impl Statement {
    /// `results` names the columns that it returns, for which `ORDER BY 2` stands.
    pub fn new(sql: &str, results: &[&str]) -> Result<Self, regex::Error> {
        let token = |found: regex::Match<'_>| match found.as_str() {
            // SQLite takes a double-quoted word that names nothing for text.
            text if text.starts_with('"') && text.contains(['-', '/', '.', ' ']) => text.replace('"', "'"),
            text if text.starts_with('\'') => text.into(),
            text => text.trim_matches(['"', '`', '[', ']']).to_lowercase(),
        };
        let mut statement = Self { tokens: Regex::new(TOKEN)?.find_iter(sql).map(token).collect() };
        for at in 0..statement.tokens.len() {
            let place = statement.tokens[at].parse::<usize>().ok().filter(|_| statement.is_a_sort_key(at, at + 1));
            if let Some(name) = place.and_then(|place| results.get(place.wrapping_sub(1))) {
                statement.tokens[at] = name.to_lowercase();
            }
        }
        Ok(statement)
    }

    pub fn uses_of(&self, column: &str) -> Vec<Use> {
        let (mut names, mut uses, mut is_shadowed) = (vec![column.to_lowercase()], Vec::new(), false);
        for (at, token) in self.tokens.iter().enumerate() {
            if !names.contains(token) || ["(", "."].contains(&self.at(at + 1)) {
                continue;
            }
            // In ORDER BY, a result's name goes before a column's.
            is_shadowed |= self.before(at, 1) == "as" && self.before(at, 2) == ")";
            if is_shadowed && self.is_a_sort_key(at, at + 1) {
                continue;
            }
            let (start, end) = self.widened(if self.before(at, 1) == "." { at.saturating_sub(2) } else { at }, at + 1);
            if self.at(end) == "as" && self.before(start, 2) != "cast" {
                names.push(self.at(end + 1).into());
            }
            uses.push(self.use_of(start, end));
        }
        uses
    }

    fn use_of(&self, start: usize, end: usize) -> Use {
        let (left, right_at) = (self.before(start, 1), end + usize::from(self.at(end) == "not"));
        let (right, function) = (self.at(right_at), self.called_with(start, end).map_or("", |at| self.at(at)));
        if self.opener(start).is_some_and(|at| self.at(at) == "set") && ["set", ","].contains(&left) {
            return Use::default();
        }
        let compares = |sign: &str| ORDERINGS.contains(&sign) || MATCHINGS.contains(&sign);
        let following = self.tokens.iter().skip(right_at + 1).filter(|_| compares(right));
        let others = following
            .map(String::as_str)
            .take_while(|token| token.starts_with('\'') || ["(", ",", "and", "not"].contains(token))
            .chain(compares(left).then(|| self.before(start, 2)));
        let meets_a_date = compares(right)
            && (self.at(right_at + 1).starts_with("current_")
                || DATE_FUNCTIONS.contains(&self.at(right_at + 1)) && self.at(right_at + 2) == "(");
        let is_cast = self.before(start, 2) == "cast" && ["date", "datetime", "timestamp"].contains(&self.at(end + 1));
        Use {
            is_ordered: ORDERINGS.contains(&left)
                || ORDERINGS.contains(&right)
                || left == "and" && self.before(start, 3) == "between"
                || ["min", "max"].contains(&function)
                || self.is_a_sort_key(start, end),
            is_read_as_a_date: DATE_FUNCTIONS.contains(&function) || meets_a_date || is_cast,
            literals: others
                .filter_map(|token| Some(token.strip_prefix('\'')?.trim_end_matches('\'').into()))
                .collect(),
        }
    }

    /// The span with the calls around it that change nothing.
    fn widened(&self, mut start: usize, mut end: usize) -> (usize, usize) {
        while let Some(function) = self.called_with(start, end).filter(|&at| KEEPERS.contains(&self.at(at))) {
            let mut depth = 1;
            while depth > 0 && end < self.tokens.len() {
                depth += i32::from(self.at(end) == "(") - i32::from(self.at(end) == ")");
                end += 1;
            }
            start = function;
        }
        (start, end)
    }

    /// The place of the function of which the span is a whole argument.
    fn called_with(&self, start: usize, end: usize) -> Option<usize> {
        let is_whole = ["(", ",", "distinct"].contains(&self.before(start, 1)) && [")", ","].contains(&self.at(end));
        self.opener(start).filter(|&at| is_whole && self.at(at) == "(")?.checked_sub(1)
    }

    fn is_a_sort_key(&self, start: usize, end: usize) -> bool {
        ["by", ","].contains(&self.before(start, 1))
            && ["", ";", ",", ")", "asc", "desc", "nulls", "collate", "limit", "rows", "range"].contains(&self.at(end))
            && self.opener(start).is_some_and(|at| self.before(at, 1) == "order")
    }

    /// The place of the bracket or the keyword that begins the list in which this token stands.
    fn opener(&self, place: usize) -> Option<usize> {
        let mut depth = 0;
        (0..place).rev().find(|&at| {
            depth += i32::from(self.at(at) == ")") - i32::from(self.at(at) == "(");
            depth < 0 || depth == 0 && CLAUSES.contains(&self.at(at))
        })
    }

    fn at(&self, place: usize) -> &str {
        self.tokens.get(place).map_or("", String::as_str)
    }

    fn before(&self, place: usize, steps: usize) -> &str {
        place.checked_sub(steps).map_or("", |at| self.at(at))
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), ..ProptestConfig::default() })]

        #[test]
        fn any_statement_is_read_and_quoted_text_names_no_column(
            sql in r"((day|trim|max|order by|as|[(),.<1é]) ){0,12}",
        ) {
            Statement::new(&sql, &["day"]).unwrap().uses_of("day");
            let quoted = format!("SELECT '{sql}'");
            prop_assert!(Statement::new(&quoted, &[]).unwrap().uses_of("day").is_empty());
        }
    }
}

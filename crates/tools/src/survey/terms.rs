//! The words of a task that are worth looking for, and which of them a line holds.

use std::{cell::RefCell, collections::HashMap, sync::LazyLock};

use regex::Regex;

const COMMON_WORDS: &str = "a about add after all also an and any are as at be been before but by can change could \
    create current currently directory do does don doesn each file files fix folder for from get gets give has have how i if in \
    instead into is it its just let like make me my need needs new no not now of on one only or our please project \
    set should so tell than that the their them then there these they this to up update us use used uses value want was \
    we what when where which who why will with working would you your bug wrong right function s t";

/// One bit for each term.
pub(super) type TermSet = u64;

pub(super) struct Term {
    text: String,
    pub kind: TermKind,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum TermKind {
    Word,
    Number,
    /// A name from the code, such as `max_retries`, which matches only as a whole.
    Identifier,
    /// Quoted words, which match only as written.
    Phrase,
    /// One of a series: "grade 47" matches `Grade47`, `grade_47` and `"grade": 47`.
    Numbered,
}

impl TermKind {
    pub fn is_a_name(self) -> bool {
        matches!(self, Self::Identifier | Self::Phrase | Self::Numbered)
    }
}

pub(super) struct Terms {
    pub all: Vec<Term>,
    /// The task holds a number, so it is probably about a line that sets one.
    pub gives_a_number: bool,
    known_tokens: RefCell<HashMap<String, TermSet>>,
}

#[allow(clippy::unwrap_used, reason = "the pattern is fixed")]
static QUOTED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#""([^"\n]{3,80})"|`([^`\n]{2,80})`|\B'([^'\n]{3,80})'\B"#).unwrap());

impl Terms {
    /// From `clues`, only names that are called count: the rest is the tool's own wording.
    pub fn new(task: &str, clues: &str) -> Self {
        let mut terms = Self { all: Vec::new(), gives_a_number: false, known_tokens: RefCell::default() };
        for quoted in QUOTED.captures_iter(task) {
            let text = quoted.extract::<1>().1[0].trim_end_matches("()");
            terms.add(text, if text.chars().all(is_token_char) { TermKind::Identifier } else { TermKind::Phrase });
        }
        // In "3, not 2", only the 2 is in the project.
        let pairs = tokens(task).zip(tokens(task).skip(1)).map(|((before, _), (word, _))| (before, word));
        let mut old_numbers =
            pairs.filter(|(before, word)| *before == "not" && word.chars().all(|c| c.is_ascii_digit()));
        let old_number = old_numbers.next().map(|(_, number)| number);
        let (mut previous, mut series) = ("", None::<String>);
        for (token, called) in tokens(task) {
            let parts = parts_of(token);
            let is_numbered = token.starts_with(char::is_alphabetic) && token.contains(|c: char| c.is_ascii_digit());
            if parts.len() > 1 || called || is_numbered {
                terms.add(token, TermKind::Identifier);
            }
            let is_number = token.chars().all(|c| c.is_ascii_digit());
            match &series {
                Some(word) if is_number => terms.add(&format!("{word} {token}"), TermKind::Numbered),
                // "alerts 12 and 88", "seat number 7"
                _ if is_number || ["and", "or", "number", "no"].contains(&token) => {}
                _ => series = parts.last().filter(|word| !is_common(word)).map(|word| stem(word).into()),
            }
            for part in parts {
                if part.chars().all(|c| c.is_ascii_digit()) {
                    terms.gives_a_number = true;
                    // "to 30" is the new value, which is not in the project yet.
                    if previous != "to" && old_number.is_none_or(|old| old == token) {
                        terms.add(&part, TermKind::Number);
                    }
                } else if !is_common(&part) {
                    terms.add(stem(&part), TermKind::Word);
                }
            }
            previous = token;
        }
        for (token, _) in tokens(clues).filter(|(token, called)| *called && !token.starts_with("assert")) {
            terms.add(token, TermKind::Identifier);
        }
        terms
    }

    fn add(&mut self, text: &str, kind: TermKind) {
        let text = text.to_lowercase();
        let known = self.all.iter().any(|term| term.text == text && term.kind == kind);
        if !known && !text.is_empty() && self.all.len() < TermSet::BITS as usize {
            self.all.push(Term { text, kind });
        }
    }

    pub fn of_kind(&self, kind: TermKind) -> TermSet {
        self.select(|term| term.kind == kind)
    }

    /// The terms that name one thing exactly.
    pub fn names(&self) -> TermSet {
        self.select(|term| term.kind.is_a_name())
    }

    fn select(&self, wanted: impl Fn(&Term) -> bool) -> TermSet {
        self.all.iter().enumerate().filter(|(_, term)| wanted(term)).fold(0, |set, (bit, _)| set | 1 << bit)
    }

    pub fn in_line(&self, line: &str) -> TermSet {
        let mut found = 0;
        if self.of_kind(TermKind::Phrase) != 0 {
            let lower = line.to_lowercase();
            found = self.select(|term| term.kind == TermKind::Phrase && lower.contains(&term.text));
        }
        for (bit, term) in self.all.iter().enumerate().filter(|(_, term)| term.kind == TermKind::Numbered) {
            found |= TermSet::from(has_numbered(line, &term.text)) << bit;
        }
        let mut known = self.known_tokens.borrow_mut();
        for (token, _) in tokens(line) {
            found |= match known.get(token) {
                Some(&set) => set,
                None => *known.entry(token.to_owned()).or_insert(self.in_token(token)),
            };
        }
        found
    }

    fn in_token(&self, token: &str) -> TermSet {
        let (whole, parts) = (token.to_lowercase(), parts_of(token));
        self.select(|term| match term.kind {
            TermKind::Identifier | TermKind::Number => term.text == whole,
            TermKind::Word => parts.iter().any(|part| {
                same_word(stem(part.trim_end_matches(|c: char| c.is_ascii_digit())), &term.text) || *part == term.text
            }),
            TermKind::Phrase | TermKind::Numbered => false,
        })
    }
}

fn has_numbered(line: &str, term: &str) -> bool {
    let Some((word, number)) = term.split_once(' ') else { return false };
    line.match_indices(number).any(|(at, _)| {
        let before = line[..at].trim_end_matches('0').trim_end_matches(|c: char| !c.is_alphanumeric());
        let name = before.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or("");
        !line[at + number.len()..].starts_with(|c: char| c.is_ascii_digit())
            && parts_of(name).last().is_some_and(|part| same_word(stem(part), word))
    })
}

pub(super) fn is_common(word: &str) -> bool {
    COMMON_WORDS.split_whitespace().any(|common| common == word)
}

pub(super) fn is_token_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Each token, and whether an opening bracket follows it.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = (&str, bool)> {
    let pieces = text.split_inclusive(|c| !is_token_char(c));
    pieces
        .map(|piece| (piece.trim_end_matches(|c| !is_token_char(c)), piece.ends_with('(')))
        .filter(|(token, _)| !token.is_empty())
}

/// The lower-case words of a snake_case or camelCase name.
fn parts_of(token: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_lower = false;
    for c in token.chars() {
        if c.is_uppercase() && after_lower {
            spaced.push('_');
        }
        after_lower = c.is_lowercase();
        spaced.extend(c.to_lowercase());
    }
    spaced.split('_').filter(|part| !part.is_empty()).map(str::to_owned).collect()
}

fn stem(word: &str) -> &str {
    let endings = ["ing", "ies", "ied", "ed", "es", "s", "e", "y"].iter();
    endings.filter_map(|ending| word.strip_suffix(ending)).find(|stem| stem.len() >= 3).unwrap_or(word)
}

/// Code shortens words: `conn` for connection, `max` for maximum.
fn same_word(a: &str, b: &str) -> bool {
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    let may_be_short = short.len() >= 4 || ["max", "min", "len", "log", "num"].contains(&short);
    short == long || long.starts_with(short) && may_be_short && long.chars().all(char::is_alphabetic)
}

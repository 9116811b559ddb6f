//! The short names of a prompt and of a session.

use tayra_protocol::{Block, Message, Record, typed_words};

const LABEL_CHARS: usize = 80;
const NAME_WORDS: usize = 6;

pub(super) fn label(prompt: &[Block]) -> String {
    let words = typed_words(prompt);
    words
        .split_whitespace()
        .flat_map(|word| word.chars().chain([' ']))
        .take(LABEL_CHARS)
        .collect::<String>()
        .trim_end()
        .into()
}

/// The user's name for a session, or else the first words of its first prompt.
pub fn session_name(records: &[Record]) -> Option<String> {
    let given =
        records.iter().rev().find_map(|record| if let Record::Name(name) = record { Some(name.clone()) } else { None });
    let mut prompts = records
        .iter()
        .filter_map(|record| if let Record::Message(Message::User(prompt)) = record { Some(prompt) } else { None });
    given.or_else(|| Some(name_from(&label(&prompts.next()?.content))))
}

pub fn name_from(prompt: &str) -> String {
    let words = prompt.split_whitespace().take(NAME_WORDS).flat_map(|word| word.chars().chain([' ']));
    words.take(LABEL_CHARS).collect::<String>().trim_end_matches([' ', ',', '.', ':']).into()
}

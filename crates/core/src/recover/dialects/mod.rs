//! The ways in which model families write a call. To add one, add a file and a row here.

mod cline;
mod deepseek;
mod gemma;
mod glm;
mod harmony;
mod invoke;
mod json;
mod kimi;
mod minimax;
mod mistral;
mod pythonic;
mod qwen;

use serde_json::{Map, Value};

use super::cursor::Cursor;

pub(super) const DIALECTS: &[&Dialect] = &[
    &qwen::DIALECT,
    &invoke::DIALECT,
    &minimax::DIALECT,
    &deepseek::DIALECT,
    &kimi::DIALECT,
    &harmony::DIALECT,
    &gemma::DIALECT,
    &mistral::DIALECT,
    &cline::DIALECT,
    &glm::DIALECT,
    &pythonic::DIALECT,
    &json::DIALECT,
];

pub(super) struct Dialect {
    pub name: &'static str,
    /// Text that shows, wherever it stands, that a call begins.
    pub marks: &'static [&'static str],
    /// Text around and between calls that carries nothing. Families borrow each other's, so any may wrap any call.
    pub wrappers: &'static [&'static str],
    /// Reads what is at the cursor, if it is whole and in this dialect.
    pub parse: fn(&mut Cursor<'_>) -> Option<Vec<Written>>,
}

/// A call as the model wrote it. Where a dialect has no types, every value is text until the schema says otherwise.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Written {
    pub name: String,
    pub arguments: Map<String, Value>,
}

fn one(name: &str, arguments: Map<String, Value>) -> Option<Vec<Written>> {
    Some(vec![Written { name: name.into(), arguments }])
}

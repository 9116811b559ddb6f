//! A JSON list of objects as a table, and its rows as JSON again.

use std::{collections::HashMap, ops::Range};

use serde_json::{Deserializer, Map, Value, value::RawValue};

use super::parse::{Grid, Layout, MAX_COLUMNS, Row, is_number};

pub(super) fn objects(text: &str) -> Result<Grid, String> {
    let values: Result<Vec<Value>, _> = Deserializer::from_str(text).into_iter().collect();
    let start = match &values.map_err(|error| error.to_string())?[..] {
        [Value::Array(_)] => text.find('[').map(|at| at + 1),
        [Value::Object(fields)] if fields.len() == 1 && fields.values().all(Value::is_array) => {
            text.find('[').filter(|_| fields.keys().all(|key| !key.contains('['))).map(|at| at + 1)
        }
        [_] => None,
        _ => Some(0),
    };
    let items = start.and_then(|start| items_from(text, start)).ok_or("it is not a list of objects")?;
    let mut names: Vec<String> = Vec::new();
    for name in items.iter().flat_map(|(object, _)| object.keys()) {
        if names.len() <= MAX_COLUMNS && !names.contains(name) {
            names.push(name.clone());
        }
    }
    let cell = |value: Option<&Value>| match value {
        None | Some(Value::Null) => String::new(),
        Some(Value::String(text)) => text.clone(),
        Some(Value::Bool(flag)) => u8::from(*flag).to_string(),
        Some(other) => other.to_string(),
    };
    let rows = items.iter().map(|(object, span)| Row {
        cells: names.iter().map(|name| cell(object.get(name))).collect(),
        written: text[span.clone()].into(),
    });
    let frame = items.first().zip(items.last()).map(|((_, first), (_, last))| {
        let between = items.get(1).map_or(", ", |(_, second)| &text[first.end..second.start]);
        [&text[..first.start], between, &text[last.end..]].map(str::to_owned)
    });
    let (rows, header) = (rows.collect(), Some(Row { cells: names, written: String::new() }));
    Ok(Grid { layout: Layout::Json, above: Vec::new(), below: None, frame, header, rows })
}

type Item = (Map<String, Value>, Range<usize>);

fn items_from(text: &str, mut at: usize) -> Option<Vec<Item>> {
    let mut items = Vec::new();
    loop {
        let rest = text[at..].trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        if rest.is_empty() || rest.starts_with(']') {
            return Some(items);
        }
        let (start, mut stream) = (text.len() - rest.len(), Deserializer::from_str(rest).into_iter());
        let object = stream.next()?.ok()?;
        at = start + stream.byte_offset();
        items.push((object, start..at));
    }
}

/// An object with new values, each of the type that it had. All else stays as it was written.
pub(super) fn changed<'a>(written: &str, changes: impl Iterator<Item = (&'a String, &'a String)>) -> String {
    changes.fold(written.to_owned(), |text, (name, cell)| {
        let fields: HashMap<String, &RawValue> = serde_json::from_str(&text).unwrap_or_default();
        let Some(old) = fields.get(name).map(|old| old.get()) else {
            let inside = &text[1..text.len() - 1];
            let gap = Some(&inside[..inside.len() - inside.trim_start().len()]).filter(|gap| !gap.is_empty());
            let comma = if fields.is_empty() { String::new() } else { format!(",{}", gap.unwrap_or(" ")) };
            let (start, end) = text.split_at(1 + inside.trim_end().len());
            return format!("{start}{comma}{}: {}{end}", Value::from(&name[..]), typed(cell));
        };
        let value = match (old, cell.as_str()) {
            ("true" | "false", "0" | "1") => Value::Bool(cell == "1"),
            _ if old.starts_with('"') => cell.as_str().into(),
            _ => serde_json::from_str(cell).unwrap_or_else(|_| typed(cell)),
        };
        let at = old.as_ptr().addr() - text.as_ptr().addr();
        format!("{}{value}{}", &text[..at], &text[at + old.len()..])
    })
}

/// Each cell comes with whether SQLite holds it as text. One such cell makes its whole column text.
pub(super) fn list(names: &[String], rows: &[Vec<(String, bool)>]) -> String {
    let is_text = |(cell, is_text): &(String, bool)| !cell.is_empty() && (*is_text || typed(cell).is_string());
    let texts: Vec<bool> = (0..names.len()).map(|at| rows.iter().any(|row| is_text(&row[at]))).collect();
    let value = |((cell, _), is_text): (&(String, bool), &bool)| {
        if *is_text && !cell.is_empty() { cell.as_str().into() } else { typed(cell) }
    };
    let object = |row: &Vec<_>| names.iter().cloned().zip(row.iter().zip(&texts).map(value)).collect::<Value>();
    format!("{:#}\n", rows.iter().map(object).collect::<Value>())
}

fn typed(cell: &str) -> Value {
    match cell {
        "" => Value::Null,
        _ => serde_json::from_str(cell).ok().filter(|_| is_number(cell)).unwrap_or_else(|| cell.into()),
    }
}

//! One task for each row of a dataset.

use std::collections::{HashMap, HashSet};

use serde_json::Value;
use tayra_runtime::Error;

use super::Selection;
use crate::{
    files,
    spec::{Dataset, as_text, is_id},
    yaml::{Data, Node, Place},
};

pub(super) fn expand(mut task: Node, selection: &Selection) -> Result<Vec<Node>, Error> {
    let Some(written) = task.take("dataset") else { return Ok(vec![task]) };
    let (dataset, place): (Dataset, _) = (written.read()?, &written.place);
    let mut rows = dataset.rows.clone();
    for path in &dataset.paths {
        rows.extend(json_lines(&place.folder().join(path))?);
    }
    if rows.is_empty() {
        return Err(place.error("the dataset has no rows"));
    }
    // The rows hold the answers.
    let mut hidden = task.take("tayra.hidden").map_or_else(Vec::new, |node| node.items().to_vec());
    let files = dataset.paths.iter().map(|path| tayra_sandbox::resolved(&place.folder().join(path)));
    hidden.extend(files.map(|file| Node::quoted(&file.to_string_lossy(), place)));
    task.merge(Node { place: place.clone(), data: Data::List(hidden) }.under("tayra.hidden"));
    let (suite, mut ids) = (task.get("task_id").and_then(Node::text).unwrap_or("").to_owned(), HashSet::new());
    let one = |row: Value| {
        let id = as_text(&row[&dataset.id_field]);
        if !is_id(&id) || !ids.insert(id.clone()) {
            return Err(place.error(&format!(
                "each row needs its own {}, of letters, digits, '_', '.' and '-'; one has \"{id}\"",
                dataset.id_field
            )));
        }
        let mut task = task.clone();
        for key in ["initial_prompt", "success_criteria"] {
            task.get_mut(key)
                .map(|node| {
                    node.change_texts(&|text| {
                        filled(text, &row).map_err(|field| format!("row {id} has no plain value for {field}"))
                    })
                })
                .transpose()?;
        }
        for (key, value) in [("task_id", &format!("{suite}/{id}")), ("suite_id", &suite), ("row_id", &id)] {
            task.merge(Node::quoted(value, place).under(key));
        }
        Ok(task)
    };
    sample(rows, &dataset, selection).into_iter().map(one).collect()
}

pub(crate) fn json_lines(path: &std::path::Path) -> Result<Vec<Value>, Error> {
    let text = files::read_text(path)?;
    let row = |(at, line): (usize, &str)| {
        let place = || Place { file: path.to_owned().into(), line: at + 1 };
        object(line).map_err(|cause| place().error(&format!("each line must be one JSON object, but {cause}")))
    };
    text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()).map(row).collect()
}

fn object(line: &str) -> Result<Value, String> {
    let kind = match line.parse() {
        Ok(row @ Value::Object(_)) => return Ok(row),
        Ok(Value::Array(_)) => "a list",
        Ok(Value::String(_)) => "a string",
        Ok(Value::Number(_)) => "a number",
        Ok(_) => line.trim(),
        Err(error) if error.is_eof() => return Err("this one ends before its value does".into()),
        Err(error) => {
            // The parser saw only this line, so its line number would mislead.
            let cause = error.to_string().replace(" at line 1 column ", " at column ");
            return Err(format!("this one is not JSON ({cause})"));
        }
    };
    Err(format!("this one is {kind}"))
}

/// The error is the field that is lacking.
fn filled(text: &str, row: &Value) -> Result<String, String> {
    let mut parts = text.split("${row.");
    let start = parts.next().unwrap_or("").to_owned();
    parts.try_fold(start, |done, part| {
        let Some((field, rest)) =
            part.split_once('}').filter(|(field, _)| field.chars().all(|c| c.is_alphanumeric() || c == '_'))
        else {
            return Ok(format!("{done}${{row.{part}"));
        };
        let value = row.get(field).filter(|value| !value.is_array() && !value.is_object()).ok_or(field)?;
        Ok(done + &as_text(value) + rest)
    })
}

/// The same rows every time, in their own order.
fn sample(rows: Vec<Value>, dataset: &Dataset, selection: &Selection) -> Vec<Value> {
    let Some(most) = selection.sample.or(selection.sample_per_stratum).or(dataset.sample_per_stratum) else {
        return rows;
    };
    let (mut order, mut counts) = ((0..rows.len()).collect::<Vec<_>>(), HashMap::<String, usize>::new());
    fastrand::Rng::with_seed(dataset.sample_seed).shuffle(&mut order);
    order.retain(|&at| {
        let count = counts
            .entry(if selection.sample.is_some() { String::new() } else { as_text(&rows[at][&dataset.stratify_field]) })
            .or_default();
        *count += 1;
        *count <= most
    });
    order.sort_unstable();
    order.into_iter().map(|at| rows[at].clone()).collect()
}

//! SQL over a data file. A tiny model cannot add up a column, but it can write the query that does.

mod dates;
mod json;
mod parse;
mod uses;

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use regex::Regex;
use rusqlite::{Connection, params_from_iter, types::ValueRef};

pub(crate) use self::parse::ENDINGS;
use self::parse::{Grid, Layout, Row};
use crate::{
    atomic,
    text_file::{clip, decode, encode_like, load},
};

const HEAD_BYTES: usize = 1 << 20;
const SAMPLE_ROWS: usize = 3;
const MAX_SAMPLE_CELL_BYTES: usize = 40;

pub enum Destination {
    Printed,
    NewFile(PathBuf),
    /// The file's rows are changed, removed or put in order.
    SameFile,
}

pub(crate) struct Table {
    name: String,
    columns: Vec<String>,
    grid: Grid,
    stored: Vec<u8>,
    db: Connection,
}

/// Returns what to print.
pub fn run_sql(file: &Path, sql: &str, destination: &Destination) -> Result<String, String> {
    let table = Table::open(file)?;
    table.fill().map_err(|error| error.to_string())?;
    let explain =
        |error: rusqlite::Error| format!("{error}. The table is {} ({}).", table.name, table.columns.join(", "));
    let save = |path: &Path, bytes: &[u8]| {
        atomic::replace(path, bytes).map_err(|error| format!("Cannot write {}: {error}.", path.display()))?;
        Ok(format!("Saved {}.\n", path.display()))
    };
    let statement = table.db.prepare(sql).map_err(explain)?;
    dates::check(&table, sql, &statement.column_names().collect::<Vec<_>>())?;
    table.check_figures(sql)?;
    let only_reads = statement.readonly();
    drop(statement);
    match destination {
        Destination::SameFile => {
            let order = sql.trim().strip_prefix("SELECT *").filter(|_| only_reads);
            let verb = sql.split_whitespace().next().unwrap_or("").to_uppercase();
            let changes_rows = ["UPDATE", "DELETE", "INSERT"].contains(&verb.as_str());
            let alters = verb == "ALTER"
                && table.grid.below.is_none()
                && matches!(table.grid.layout, Layout::Delimited(_))
                && sql.to_uppercase().contains(" DROP COLUMN ");
            if !changes_rows && !alters && order.is_none() {
                return Err(
                    "--write takes UPDATE, DELETE, INSERT, SELECT *, or for a CSV with no totals, DROP COLUMN.".into(),
                );
            }
            let text = if alters { table.narrowed(sql).map(Some) } else { table.rewritten(sql, order) };
            let text = text.map_err(explain)?.ok_or("No row matches, so nothing was changed.")?;
            let lossy = || format!("{} is not UTF-8, so rewriting it would lose characters.", file.display());
            save(file, &encode_like(&table.stored, &text).ok_or_else(lossy)?)
        }
        _ if !only_reads => Err("That would change the table; add --write to change the file.".into()),
        Destination::NewFile(path) if path.symlink_metadata().is_ok() => {
            Err(format!("{} already exists.", path.display()))
        }
        Destination::NewFile(path) if ending_of(path) == "json" => {
            let cell = |value: ValueRef<'_>| (text_of(value), matches!(value, ValueRef::Text(_) | ValueRef::Blob(_)));
            let (header, rows) = table.select_as(sql, cell).map_err(explain)?;
            save(path, json::list(&header, &rows).as_bytes())
        }
        Destination::NewFile(path) => {
            let layout = match ending_of(path).as_str() {
                "csv" => Layout::Delimited(b','),
                "tsv" => Layout::Delimited(b'\t'),
                _ => Layout::Words,
            };
            let (header, rows) = table.select(sql).map_err(explain)?;
            let header = Some(&header).filter(|_| layout != Layout::Words && table.grid.header.is_some());
            save(
                path,
                header.into_iter().chain(&rows).map(|row| layout.line(row) + "\n").collect::<String>().as_bytes(),
            )
        }
        Destination::Printed => {
            Ok(table.select(sql).map_err(explain)?.1.iter().map(|row| row.join(" ") + "\n").collect())
        }
    }
}

fn ending_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl Table {
    fn open(file: &Path) -> Result<Self, String> {
        Self::of(file, load(file, &file.display().to_string())?)
    }

    /// Only the first rows, which are enough to describe it.
    pub fn open_head(file: &Path) -> Option<Self> {
        let mut head = Vec::new();
        File::open(file).ok()?.take(HEAD_BYTES as u64).read_to_end(&mut head).ok()?;
        if head.len() == HEAD_BYTES {
            head.truncate(head.iter().rposition(|&byte| byte == b'\n')?);
        }
        Self::of(file, head).ok()
    }

    fn of(file: &Path, stored: Vec<u8>) -> Result<Self, String> {
        let shown = file.display();
        let text = decode(&stored).ok_or_else(|| format!("{shown} is not text."))?.text;
        let grid = Grid::parse(&text, &ending_of(file)).map_err(|cause| format!("{shown} is not a table: {cause}."))?;
        let db = Connection::open_in_memory().map_err(|error| error.to_string())?;
        let mut columns: Vec<String> = Vec::new();
        for at in 0..grid.width() {
            let heading = grid.header.as_ref().and_then(|header| header.cells.get(at));
            let name =
                heading.map(String::as_str).or_else(|| grid.kind_of(at)).and_then(|heading| plain_name(heading, &db));
            let mut name = name.unwrap_or_else(|| format!("c{}", at + 1));
            while name == "_rowid_" || columns.iter().any(|known| known.eq_ignore_ascii_case(&name)) {
                name.push('_');
            }
            columns.push(name);
        }
        let name = plain_name(&file.file_stem().unwrap_or_default().to_string_lossy(), &db).unwrap_or("t".into());
        Ok(Self { name, columns, grid, stored, db })
    }

    /// None for prose, which splits into words like any log.
    pub fn described(&self, path: &str) -> Option<tayra_protocol::Table> {
        let has_numbers = (0..self.columns.len()).any(|at| self.grid.is_numeric(at));
        let is_prose = ending_of(Path::new(path)) == "txt" && !has_numbers;
        let literal = |row: &Row, at: usize| match row.value(at) {
            None => "NULL".into(),
            Some(number) if self.grid.is_numeric(at) => number.into(),
            Some(text) => format!("'{}'", clip(text, MAX_SAMPLE_CELL_BYTES).replace('\'', "''")),
        };
        let literals = |row| (0..self.columns.len()).map(|at| literal(row, at)).collect::<Vec<_>>().join(", ");
        let rows = self.grid.rows.iter().take(SAMPLE_ROWS).map(|row| format!("({}), ", literals(row)));
        (!is_prose).then(|| tayra_protocol::Table {
            path: path.into(),
            name: self.name.clone(),
            columns: self.columns.clone(),
            sample: format!(
                "{};\nINSERT INTO {} VALUES {}...\n",
                self.creation("TEXT"),
                self.name,
                rows.collect::<String>()
            ),
            is_spreadsheet: matches!(self.grid.layout, Layout::Delimited(_)),
        })
    }

    /// SQLite would take 1,204 as 1, and $5 as 0, without a word.
    fn check_figures(&self, sql: &str) -> Result<(), String> {
        for (at, name) in self.columns.iter().enumerate() {
            let has = |pattern: String| Regex::new(&format!("(?i){pattern}")).is_ok_and(|regex| regex.is_match(sql));
            let Some(text) = self.grid.first_text(at) else { continue };
            let adds = has(format!(r"\b(sum|avg|total)\s*\(\s*{name}\s*[-+*/)]"));
            let compares =
                || has(format!(r"(\b(min|max)\s*\(|\border\s+by|[*/+])\s*{name}\b|\b{name}\s*(between|<[^>]|[>*/+])"));
            if adds || compares() && self.grid.is_nearly_numeric(at) {
                let text = clip(text, MAX_SAMPLE_CELL_BYTES);
                return Err(format!(
                    "{name} holds \"{text}\", which is not a plain number. Convert it with REPLACE and CAST."
                ));
            }
        }
        Ok(())
    }

    fn creation(&self, text_type: &str) -> String {
        let typed = |(at, name)| format!("{name} {}", if self.grid.is_numeric(at) { "INTEGER" } else { text_type });
        format!(
            "CREATE TABLE {} ({})",
            self.name,
            self.columns.iter().enumerate().map(typed).collect::<Vec<_>>().join(", ")
        )
    }

    /// Row n of the file gets the row id n + 1.
    fn fill(&self) -> rusqlite::Result<()> {
        self.db.execute_batch(&format!("{}; BEGIN", self.creation("TEXT COLLATE NOCASE")))?;
        let places = vec!["?"; self.columns.len()].join(", ");
        let mut insert = self.db.prepare(&format!("INSERT INTO {} VALUES ({places})", self.name))?;
        for row in &self.grid.rows {
            insert.execute(params_from_iter((0..self.columns.len()).map(|at| row.value(at))))?;
        }
        self.db.execute_batch("COMMIT")
    }

    fn select(&self, sql: &str) -> rusqlite::Result<(Vec<String>, Vec<Vec<String>>)> {
        self.select_as(sql, text_of)
    }

    fn select_as<T>(&self, sql: &str, cell: fn(ValueRef<'_>) -> T) -> rusqlite::Result<(Vec<String>, Vec<Vec<T>>)> {
        let mut statement = self.db.prepare(sql)?;
        let header: Vec<String> = statement.column_names().map(str::to_owned).collect();
        let rows = statement.query_map([], |row| (0..header.len()).map(|at| row.get_ref(at).map(cell)).collect())?;
        let rows = rows.collect::<Result<_, _>>()?;
        Ok((header, rows))
    }

    /// The file's text without the column that the statement drops.
    fn narrowed(&self, sql: &str) -> rusqlite::Result<String> {
        self.db.execute(sql, [])?;
        let left = self.select(&format!("SELECT * FROM {} LIMIT 0", self.name))?.0;
        let line = |row: &Row| {
            let cells = row.cells.iter().zip(&self.columns).filter(|(_, name)| left.contains(name));
            self.grid.layout.line(&cells.map(|(cell, _)| cell.clone()).collect::<Vec<_>>())
        };
        let rows = self.grid.header.iter().chain(&self.grid.rows).map(line);
        Ok(self.grid.above.iter().cloned().chain(rows).map(|line| line + "\n").collect())
    }

    /// The file's new text, in which whatever did not change is written as it was. None if no row was touched.
    fn rewritten(&self, sql: &str, order: Option<&str>) -> rusqlite::Result<Option<String>> {
        let whole = format!(" FROM {}", self.name);
        let before = self.select(&format!("SELECT *{whole}"))?.1;
        if order.is_none() && self.db.execute(sql, [])? == 0 {
            return Ok(None);
        }
        let after = self.select(&format!("SELECT _rowid_, *{}", order.unwrap_or(&whole)))?.1;
        let line = |row: &Vec<String>| {
            let (at, now) = (row[0].parse::<usize>().unwrap_or(0).wrapping_sub(1), &row[1..]);
            match self.grid.rows.get(at).zip(before.get(at)) {
                Some((old, was)) if was == now => old.written.clone(),
                old if self.grid.layout == Layout::Json => {
                    let names = self.grid.header.iter().flat_map(|header| &header.cells);
                    let is_changed =
                        |(column, _): &(usize, _)| old.is_none_or(|(_, was)| was.get(*column) != now.get(*column));
                    let changes = names.zip(now).enumerate().filter(is_changed).map(|(_, change)| change);
                    json::changed(
                        old.map(|(old, _)| old).or(self.grid.rows.last()).map_or("{}", |row| &row.written),
                        changes,
                    )
                }
                Some((old, was)) => {
                    let kept =
                        |(column, new)| old.cells.get(column).filter(|_| was.get(column) == Some(new)).unwrap_or(new);
                    self.grid.layout.line(&now.iter().enumerate().map(kept).cloned().collect::<Vec<_>>())
                }
                None => self.grid.layout.line(now),
            }
        };
        if let Some([start, between, end]) = &self.grid.frame {
            return Ok(Some(format!("{start}{}{end}", after.iter().map(line).collect::<Vec<_>>().join(between))));
        }
        let header = self.grid.header.iter().map(|header| header.written.clone());
        let lines = self.grid.above.iter().cloned().chain(header).chain(after.iter().map(line));
        Ok(Some(lines.chain(self.grid.below.clone()).map(|line| line + "\n").collect()))
    }
}

/// A name that needs no quotes, since a model would leave them out.
fn plain_name(name: &str, db: &Connection) -> Option<String> {
    let words: Vec<&str> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name = Some(words.join("_")).filter(|name| !name.is_empty())?;
    let is_allowed = |name: &String| db.prepare(&format!("CREATE TABLE {name} ({name})")).is_ok();
    [name.clone(), format!("{name}_"), format!("_{name}")].into_iter().find(is_allowed)
}

fn text_of(value: ValueRef<'_>) -> String {
    match value {
        ValueRef::Null => String::new(),
        ValueRef::Integer(number) => number.to_string(),
        // Fifteen digits, so that 0.1 + 0.2 is 0.3.
        ValueRef::Real(number) => format!("{number:.14e}").parse().unwrap_or(number).to_string(),
        ValueRef::Text(bytes) | ValueRef::Blob(bytes) => String::from_utf8_lossy(bytes).into(),
    }
}

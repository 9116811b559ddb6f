//! Reads a data file as rows and columns.

use csv::{ReaderBuilder, WriterBuilder};
use regex::Regex;

pub(crate) const ENDINGS: [&str; 7] = ["csv", "tsv", "json", "jsonl", "ndjson", "log", "txt"];
pub(super) const MAX_COLUMNS: usize = 500;
/// Past this many words, the rest of a line is one column.
const MAX_WORDS: usize = 8;

const SAMPLED_ROWS: usize = 50;
/// What the columns of a log usually hold.
const KINDS: [(&str, &str); 9] = [
    ("date", r"\d{4}-\d\d-\d\d\S*"),
    ("time", r"\d\d:\d\d\S*"),
    ("ip", r"\d+(\.\d+){3}"),
    ("level", "(?i)\\[?(trace|debug|info|warn|warning|error|fatal|critical)[]:]?"),
    ("method", "GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS"),
    ("path", r"/\S*"),
    ("status", r"[1-5][0-2]\d"),
    ("amount", r"-?\d+(\.\d+)?"),
    ("message", r"\S+ .*"),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layout {
    Delimited(u8),
    Words,
    Json,
}

pub(super) struct Row {
    pub cells: Vec<String>,
    /// As the file has it, without the line ending.
    pub written: String,
}

pub(super) struct Grid {
    pub layout: Layout,
    /// Titles above the header, and a row of totals, as the file has them.
    pub above: Vec<String>,
    pub below: Option<String>,
    /// For JSON: the text before the first row, between two, and after the last.
    pub frame: Option<[String; 3]>,
    pub header: Option<Row>,
    pub rows: Vec<Row>,
}

impl Grid {
    pub fn parse(text: &str, ending: &str) -> Result<Self, String> {
        let grid = match ending.to_lowercase().as_str() {
            "csv" | "tsv" => {
                let uses =
                    |mark: &u8| text.lines().take(SAMPLED_ROWS).filter(|line| line.contains(char::from(*mark))).count();
                // Of equals the last wins, since a comma is the likeliest to be inside a cell.
                delimited(
                    text,
                    [b',', b';', b'\t']
                        .into_iter()
                        .max_by_key(|mark| (uses(mark), *mark == b',' && uses(mark) == 0))
                        .unwrap_or(b','),
                )
            }
            "json" | "jsonl" | "ndjson" => super::json::objects(text),
            _ => Ok(words(text)),
        }?;
        match grid.width() {
            0 => Err("it is empty".into()),
            1..=MAX_COLUMNS => Ok(grid),
            _ => Err(format!("it has over {MAX_COLUMNS} columns")),
        }
    }

    pub fn width(&self) -> usize {
        self.header.iter().chain(&self.rows).map(|row| row.cells.len()).max().unwrap_or(0)
    }

    /// A name for a column that has no heading.
    pub fn kind_of(&self, column: usize) -> Option<&'static str> {
        let cells = || self.rows.iter().take(SAMPLED_ROWS).filter_map(|row| row.cells.get(column));
        let fits = |pattern: &str| {
            Regex::new(&format!("^({pattern})$")).is_ok_and(|regex| cells().all(|cell| regex.is_match(cell)))
        };
        KINDS.iter().find(|(_, pattern)| column < MAX_WORDS && fits(pattern)).map(|(name, _)| *name)
    }

    /// The first cell of a column that holds something other than a number.
    pub fn first_text(&self, column: usize) -> Option<&str> {
        self.values(column).find(|cell| !is_number(cell))
    }

    pub fn is_numeric(&self, column: usize) -> bool {
        self.values(column).next().is_some() && self.first_text(column).is_none()
    }

    /// Mostly figures, such as 1,204 or $5, that would be compared letter by letter.
    pub fn is_nearly_numeric(&self, column: usize) -> bool {
        let is_a_figure = |cell: &&str| {
            let digits = cell.trim_start_matches(['-', '$', '€', '£']).trim_end_matches(|c: char| !c.is_numeric());
            !digits.is_empty() && !is_padded(digits) && digits.chars().all(|c| c.is_numeric() || ",. ".contains(c))
        };
        !self.is_numeric(column) && self.values(column).filter(is_a_figure).count() * 2 > self.values(column).count()
    }

    pub fn values(&self, column: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().filter_map(move |row| row.value(column))
    }
}

impl Row {
    pub fn value(&self, column: usize) -> Option<&str> {
        let is_missing =
            |cell: &&str| ["", "-", "n/a", "nan", "null"].iter().any(|sign| cell.eq_ignore_ascii_case(sign));
        self.cells.get(column).map(|cell| cell.trim()).filter(|cell| !is_missing(cell))
    }

    fn filled(&self) -> usize {
        // One dash is a missing value, and several are a ruled line.
        let is_filled = |cell: &&str| *cell == "-" || !cell.trim_matches(['-', '=']).is_empty();
        self.cells.iter().map(|cell| cell.trim()).filter(is_filled).count()
    }
}

impl Layout {
    pub fn line(self, cells: &[String]) -> String {
        let Self::Delimited(delimiter) = self else { return cells.join(" ") };
        let mut writer = WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
        let written = writer.write_record(cells).ok().and_then(|()| writer.into_inner().ok()).unwrap_or_default();
        String::from_utf8_lossy(&written).trim_end_matches('\n').into()
    }
}

/// A code such as 007, or one too long to hold exactly, is text.
pub(super) fn is_number(cell: &str) -> bool {
    let cell = cell.trim();
    let is_fraction = cell.contains('.') && cell.parse::<f64>().is_ok_and(f64::is_finite);
    !is_padded(cell) && (is_fraction || cell.parse::<i64>().is_ok())
}

fn is_padded(cell: &str) -> bool {
    cell.strip_prefix('0').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

fn delimited(text: &str, delimiter: u8) -> Result<Grid, String> {
    let mut builder = ReaderBuilder::new();
    let mut reader = builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut rows, mut record, mut start) = (Vec::new(), csv::StringRecord::new(), 0);
    while reader.read_record(&mut record).map_err(|error| error.to_string())? {
        let end = reader.position().byte() as usize;
        let written = text.get(start..end).unwrap_or("").trim_matches(['\r', '\n']);
        rows.push(Row { cells: record.iter().map(str::to_owned).collect(), written: written.into() });
        start = end;
    }
    // Rows copied from a chat come with its fences.
    rows.retain(|row| row.filled() > 0 && !(row.cells.len() == 1 && row.written.starts_with("```")));
    let usual = rows.get(rows.len() / 2).map_or(0, |row| row.cells.len());
    let titles = rows.iter().take_while(|row| row.cells.len() * 2 <= usual || row.filled() == 1 && usual > 2).count();
    let above = rows.drain(..if titles < rows.len() / 2 { titles } else { 0 }).map(|row| row.written).collect();
    let is_totals = |row: &mut Row| {
        let label = row.cells[0].trim().trim_end_matches(':').to_lowercase();
        ["total", "totals", "grand total"].contains(&label.as_str())
    };
    let below = rows.pop_if(is_totals).map(|row| row.written);
    // Years make good headings, so a first row is data only if it has numbers wherever the second has.
    let numbers = |row: &Row| row.cells.iter().map(|cell| is_number(cell)).collect::<Vec<_>>();
    let is_data =
        matches!(&rows[..], [first, second, ..] if numbers(first).contains(&true) && numbers(first) == numbers(second));
    let header = (!rows.is_empty() && !is_data).then(|| rows.remove(0));
    Ok(Grid { layout: Layout::Delimited(delimiter), above, below, frame: None, header, rows })
}

fn words(text: &str) -> Grid {
    let lines = || text.lines().filter(|line| !line.trim().is_empty());
    let mut widths: Vec<usize> = lines().map(|line| line.split_whitespace().take(MAX_WORDS).count()).collect();
    widths.sort_unstable();
    // An odd short line does not narrow the table.
    let width = widths.get(widths.len() / 10).copied().unwrap_or(1);
    let row = |line: &str| {
        let (mut cells, mut rest) = (Vec::new(), line.trim());
        while let Some((word, after)) = rest.split_once(char::is_whitespace).filter(|_| cells.len() + 1 < width) {
            cells.push(word.to_owned());
            rest = after.trim_start();
        }
        cells.push(rest.into());
        Row { cells, written: line.into() }
    };
    Grid {
        layout: Layout::Words,
        above: Vec::new(),
        below: None,
        frame: None,
        header: None,
        rows: lines().map(row).collect(),
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), ..ProptestConfig::default() })]

        #[test]
        fn each_row_keeps_its_cells_and_its_text(
            rows in prop::collection::vec(prop::collection::vec("[a-c][aé ,\"\n]{0,5}", 3), 1..6),
        ) {
            let lines: Vec<String> = rows.iter().map(|cells| Layout::Delimited(b',').line(cells)).collect();
            let grid = Grid::parse(&lines.join("\n\n"), "csv").unwrap();
            let (cells, written): (Vec<_>, Vec<_>) =
                grid.header.into_iter().chain(grid.rows).map(|row| (row.cells, row.written)).unzip();
            prop_assert_eq!((cells, written), (rows, lines));
        }
    }
}

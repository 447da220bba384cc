//! Reads and corrects POEditor's CSV, as it is exported and as a spreadsheet saves it again.

use std::cmp::Reverse;

use matchlock_api::releases::Translation;
use matchlock_content::{Fault, Source};

use super::catalog::{Catalog, Entry, unless_empty};

const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// How many rows are looked at for a header and the delimiter.
const SAMPLE: usize = 50;

/// Stands for a sheet of blank cells, since an empty file is refused.
const NO_TEXTS: &str = "\"term\",\"translation\"\n";

/// Where each column is.
struct Layout {
    term: usize,
    translation: usize,
    context: Option<usize>,
    width: usize,
}

/// An export has no header. Its last two columns are a reference and a comment.
const EXPORT: Layout = Layout { term: 0, translation: 1, context: Some(2), width: 5 };

/// What a file says, without what stands above its header.
struct Table {
    header: Option<Row>,
    layout: Layout,
    rows: Vec<Row>,
}

pub fn read(source: Source) -> Result<Catalog, Fault> {
    let table = Table::read(&source)?;
    let entry = |row: &Row| table.entry(row).ok_or_else(|| source.fault(row.offset, "this row has no term"));
    let entries = table.rows.iter().map(entry).collect::<Result<_, _>>()?;
    Catalog::new(source, entries)
}

/// The same however a spreadsheet saved it.
pub fn tidy(source: &Source) -> Result<String, Fault> {
    let text = Table::read(source)?.write();
    Ok(if text.is_empty() { NO_TEXTS.to_owned() } else { text })
}

/// The file with this translation.
pub fn with(catalog: &Catalog, new: &Entry, translation: &Translation) -> Result<String, Fault> {
    let Translation::Plain(text) = translation else {
        return Err(catalog.fault("a CSV file has no plurals, so give one text"));
    };
    let mut table = Table::read(&catalog.source)?;
    let (Table { layout, rows, .. }, old) = (&mut table, catalog.entries.get(&new.key()));
    let at =
        rows.iter().position(|row| old.is_some_and(|old| old.offset == row.offset)).unwrap_or_else(|| {
            let mut cells = vec![String::new(); layout.width];
            match layout.context.zip(new.context.clone()) {
                Some((column, context)) => (cells[layout.term], cells[column]) = (new.id.clone(), context),
                None => cells[layout.term] = new.key(),
            }
            rows.push(Row { offset: 0, cells, is_spaced: false });
            rows.len() - 1
        });
    let cells = &mut rows[at].cells;
    cells.resize(cells.len().max(layout.width), String::new());
    cells[layout.translation] = text.replace('\n', r"\n");
    Ok(table.write())
}

impl Table {
    fn read(source: &Source) -> Result<Self, Fault> {
        let mut all = rows_of(source)?.collect::<Result<Vec<_>, _>>()?;
        let header =
            all.iter().take(SAMPLE).enumerate().find_map(|(at, row)| Some((at + 1, Layout::named(row)?)));
        let (first, layout) = header.unwrap_or((0, EXPORT));
        let mut rows = all.split_off(first);
        // A spreadsheet pads every row alike.
        let width = rows.iter().map(|row| row.cells.len()).min().unwrap_or(0).max(layout.width);
        if let Some(row) = rows.iter().find(|row| row.cells.len() > width) {
            let cause =
                format!("this row has over {width} cells: put quotes round a text that has the delimiter");
            return Err(source.fault(row.offset, cause));
        }
        // Otherwise a space is part of its text, as in " points".
        if rows.iter().all(|row| row.is_spaced) {
            for cell in rows.iter_mut().flat_map(|row| &mut row.cells) {
                *cell = cell.trim_start_matches(' ').to_owned();
            }
        }
        let mut header = all.pop();
        for name in header.iter_mut().flat_map(|row| &mut row.cells) {
            *name = name.trim().to_ascii_lowercase();
        }
        Ok(Self { header, layout, rows })
    }

    fn entry(&self, row: &Row) -> Option<Entry> {
        let Layout { term, translation, context, .. } = self.layout;
        let cell = |at: usize| unless_empty(row.cells.get(at)?.replace(r"\n", "\n"));
        let context = context.and_then(cell).and_then(|context| unless_empty(context.trim().to_owned()));
        Some(Entry::new(row.offset, context, cell(term)?, cell(translation).map(Translation::Plain)))
    }

    fn write(&self) -> String {
        let rows = self.header.iter().chain(&self.rows);
        let last = rows.clone().filter_map(|row| row.cells.iter().rposition(|cell| !cell.is_empty())).max();
        let line = |row: &Row| {
            let cell =
                |at| format!("\"{}\"", row.cells.get(at).map_or("", String::as_str).replace('"', "\"\""));
            Vec::from_iter((0..=last.unwrap_or(0).max(1)).map(cell)).join(",") + "\n"
        };
        rows.map(line).collect()
    }
}

impl Layout {
    fn named(header: &Row) -> Option<Self> {
        let column = |names: &[&str]| {
            let at =
                |name: &&str| header.cells.iter().position(|cell| cell.trim().eq_ignore_ascii_case(name));
            names.iter().find_map(at)
        };
        Some(Self {
            term: column(&["term", "key", "msgid", "source"])?,
            translation: column(&["translation", "definition", "msgstr", "target", "value"])?,
            context: column(&["context", "msgctxt"]),
            width: header.cells.len(),
        })
    }
}

/// Splits at the delimiter that Excel's first line names, or else at the one that makes the most sense.
fn rows_of(source: &Source) -> Result<Rows<'_>, Fault> {
    for delimiter in DELIMITERS {
        if let Some(rest) = source.text.strip_prefix(&format!("sep={delimiter}\n")) {
            return Ok(Rows { source, delimiter, rest });
        }
    }
    let mut candidates = DELIMITERS.map(|delimiter| Rows { source, delimiter, rest: &source.text });
    candidates.sort_by_cached_key(|rows| Reverse(rows.sense()));
    let [best, second, ..] = candidates;
    if best.sense() != second.sense() || best.clone().next().is_none_or(|row| row.is_err()) {
        return Ok(best);
    }
    let (best, second, has_columns) = (best.delimiter, second.delimiter, best.sense() != Default::default());
    Err(if has_columns {
        source.fault(
            0,
            format_args!("its delimiter could be `{best}` or `{second}`: add a first line `sep={best}`"),
        )
    } else {
        source.fault(0, "expected rows of a term and its translation, with a comma between them")
    })
}

struct Row {
    offset: usize,
    cells: Vec<String>,
    /// Whether a space follows each delimiter.
    is_spaced: bool,
}

/// Those that are not empty. Unlike most readers it refuses an open quote, which would swallow the rows below.
#[derive(Clone)]
struct Rows<'a> {
    source: &'a Source,
    delimiter: char,
    rest: &'a str,
}

impl Iterator for Rows<'_> {
    type Item = Result<Row, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.rest.is_empty() {
            match self.row() {
                Ok(row) if row.cells.iter().all(|cell| cell.trim().is_empty()) => {}
                row => return Some(row),
            }
        }
        None
    }
}

impl Rows<'_> {
    /// Whether there is a header, how many rows have a translation's column, and how many are as exported.
    fn sense(&self) -> (bool, usize, usize) {
        let rows: Vec<_> = self.clone().take(SAMPLE).map_while(Result::ok).collect();
        let widths = || rows.iter().map(|row| row.cells.len());
        (
            rows.iter().any(|row| Layout::named(row).is_some()),
            widths().filter(|&width| width > 1).count(),
            widths().filter(|&width| width == EXPORT.width).count(),
        )
    }

    fn row(&mut self) -> Result<Row, Fault> {
        let mut row = Row { offset: self.offset(), cells: vec![self.cell()?], is_spaced: true };
        while let Some(rest) = self.rest.strip_prefix(self.delimiter) {
            self.rest = rest;
            row.is_spaced &= rest.is_empty() || rest.starts_with([' ', '\n']);
            row.cells.push(self.cell()?);
        }
        if !self.rest.is_empty() {
            let cause = "text follows a closing quote: write a quote inside quotes twice";
            self.rest =
                self.rest.strip_prefix('\n').ok_or_else(|| self.source.fault(self.offset(), cause))?;
        }
        Ok(row)
    }

    fn cell(&mut self) -> Result<String, Fault> {
        let Some(inside) = self.rest.trim_start_matches(' ').strip_prefix('"') else {
            let (cell, rest) =
                self.rest.split_at(self.rest.find([self.delimiter, '\n']).unwrap_or(self.rest.len()));
            self.rest = rest;
            return Ok(cell.to_owned());
        };
        let unclosed = || self.source.fault(self.offset(), "this quote is never closed");
        let mut end = inside.find('"').ok_or_else(unclosed)?;
        while let Some(after) = inside[end..].strip_prefix("\"\"") {
            end += 2 + after.find('"').ok_or_else(unclosed)?;
        }
        self.rest = inside[end + 1..].trim_start_matches(' ');
        Ok(inside[..end].replace("\"\"", "\""))
    }

    fn offset(&self) -> usize {
        self.source.text.len() - self.rest.len()
    }
}

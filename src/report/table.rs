//! A table of text, for the terminal or the page.

use std::fmt;

use comfy_table::{CellAlignment, presets};

use crate::harness::printable;

pub struct Table {
    pub title: String,
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<String>>,
    /// A line below the table.
    pub note: String,
}

pub struct Column {
    pub name: String,
    pub is_numeric: bool,
}

impl Table {
    /// A name that starts with `>` is that of a column of numbers, which align to the right.
    pub fn new(title: &str, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let column = |name: &str| Column {
            name: printable(name.strip_prefix('>').unwrap_or(name)).into(),
            is_numeric: name.starts_with('>'),
        };
        let columns = names.into_iter().map(|name| column(name.as_ref())).collect();
        Self { title: title.into(), columns, rows: Vec::new(), note: String::new() }
    }

    pub fn add(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        self.rows.push(cells.into_iter().map(|cell| printable(cell.as_ref()).into()).collect());
    }

    /// Notes how many of `total` rows are left out.
    pub fn out_of(mut self, total: usize) -> Self {
        if total > self.rows.len() {
            self.note = format!("... and {} more", total - self.rows.len());
        }
        self
    }
}

/// Ends with a blank line. A table with no rows prints nothing.
impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.rows.is_empty() {
            return Ok(());
        }
        let mut table = comfy_table::Table::new();
        table
            .load_style(presets::NOTHING)
            .set_header(self.columns.iter().map(|column| &column.name));
        table.add_rows(&self.rows);
        for (drawn, column) in table.column_iter_mut().zip(&self.columns) {
            drawn.set_padding((0, 2));
            drawn.set_cell_alignment(if column.is_numeric {
                CellAlignment::Right
            } else {
                CellAlignment::Left
            });
        }
        let bold = anstyle::Style::new().bold();
        let title = if self.title.is_empty() {
            String::new()
        } else {
            format!("{bold}{}{bold:#}", self.title)
        };
        for part in
            [&title, &table.trim_fmt(), &self.note].into_iter().filter(|part| !part.is_empty())
        {
            writeln!(f, "{part}")?;
        }
        writeln!(f)
    }
}

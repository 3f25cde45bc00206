//! A matrix with one row on each line, as a spreadsheet, numpy or pandas saves it.

use super::{Failure, MatrixRow, SHORTEST_SIDE, cells_of, check_length, second_matrix, symbol_of};
use crate::grid::{Format, fields, is_filler};

/// The lines that are not blank or a code fence, each with its number.
fn numbered_lines(text: &str) -> impl Iterator<Item = (&str, usize)> + Clone {
    let lines = text.lines().flat_map(|line| line.split('\r')).zip(1..);
    lines.filter(|(line, _)| {
        !line.trim_matches([' ', '\u{a0}']).is_empty() && !line.starts_with("```")
    })
}

pub fn rows_on_lines(text: &str, format: &Format) -> Result<Vec<MatrixRow>, Failure> {
    for (earlier, (text, line)) in numbered_lines(text).enumerate() {
        check_length(text, earlier, line)?;
    }
    // A title has no cell in it, and blank rows among the titles belong to them.
    let is_title =
        |&(line, _): &(&str, usize)| !has_cell(line, format) && fields(line).next().is_some();
    let above_cells = numbered_lines(text).take_while(|(line, _)| !has_cell(line, format));
    let titles = above_cells
        .zip(1..)
        .filter(|(line, _)| is_title(line))
        .last()
        .map_or(0, |(_, count)| count);
    let lines = numbered_lines(text).skip(titles);

    let plain = rows_of(lines.clone(), 0, format);
    let Some((first, line)) = lines.clone().next() else { return plain };
    let Some(index_columns) = index_columns_below(&fields_of(first, format)) else { return plain };
    match (plain, rows_of(lines.skip(1), index_columns, format)) {
        (Ok(_), Ok(_)) if first.contains([',', ';', '\t']) => Err((
            line,
            "this may be a row, or the numbers that pandas gives the columns; put a header above the rows".into(),
        )),
        (Ok(rows), _) if rows.iter().all(|row| row.cells.len() == rows[0].cells.len()) => Ok(rows),
        (_, without_numbers) => without_numbers,
    }
}

fn has_cell(line: &str, format: &Format) -> bool {
    let is_cells =
        |field: &str| format.cells(field).all(|(cell, _)| format.index_of(cell).is_some());
    let mut written = fields_of(line, format).into_iter().filter(|field| !field.is_empty());
    written.any(|field| {
        is_cells(field) || symbol_of(field, format).is_some() || field.parse::<f64>().is_ok()
    })
}

fn rows_of<'a>(
    lines: impl Iterator<Item = (&'a str, usize)> + Clone,
    index_columns: usize,
    format: &Format,
) -> Result<Vec<MatrixRow>, Failure> {
    let mut rows = Vec::new();
    for (text, line) in lines.clone() {
        let fields = fields_of(text, format).into_iter().skip(index_columns);
        rows.push(MatrixRow { line, cells: cells_of(fields, line, format)? });
    }
    let cells = || rows.iter().flat_map(|row| &row.cells);
    if cells().flatten().any(|&symbol| !format.is_filled(symbol)) {
        strip_padding(&mut rows);
    } else if cells().any(Option::is_none) {
        // A spreadsheet may leave off the blanks at the end of a row.
        let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        rows.iter_mut().for_each(|row| row.cells.resize(width, None));
    } else {
        check_spaces(lines, format)?;
    }
    check_spacing(&rows)?;
    Ok(rows)
}

/// Where no empty cell is written, spaces might stand for them. Only rows that are spaced as the
/// judge's are beyond doubt.
fn check_spaces<'a>(
    mut lines: impl Iterator<Item = (&'a str, usize)>,
    format: &Format,
) -> Result<(), Failure> {
    let has_spaces_of_its_own = |line: &str| {
        let is_spaced_as_usual =
            Vec::from_iter(fields(line)).join(format.separator) == line.trim_end();
        line.trim_end().contains(' ') && !line.contains([',', ';', '\t']) && !is_spaced_as_usual
    };
    match lines.find(|(line, _)| has_spaces_of_its_own(line)) {
        Some((_, line)) => Err((
            line,
            format!("its spaces may be empty cells; write those as '{}'", format.empty[0]),
        )),
        None => Ok(()),
    }
}

/// The fields of a line, blank ones included. A row such as `0110` or `.##.` gives its letters.
fn fields_of<'a>(line: &'a str, format: &Format) -> Vec<&'a str> {
    let split: Vec<_> = match [';', ',', '\t'].into_iter().find(|&mark| line.contains(mark)) {
        // Tabs may stand between numbers that have decimal commas.
        Some(',') if line.trim().contains('\t') && !line.contains(",\t") => {
            line.split('\t').collect()
        }
        Some(separator) => line.split(separator).collect(),
        None => fields(line).collect(),
    };
    let split: Vec<_> = split.into_iter().map(|field| field.trim_matches(is_filler)).collect();
    let mut written = split.iter().filter(|field| !field.is_empty());
    let is_run_together = match (written.next(), written.next()) {
        (Some(only), None) => {
            symbol_of(only, format).is_none()
                && format
                    .cells(only)
                    .next()
                    .is_some_and(|(cell, _)| format.index_of(cell).is_some())
        }
        _ => false,
    };
    if is_run_together { format.cells(line).map(|(cell, _)| cell).collect() } else { split }
}

/// If this could be the row of column numbers that pandas writes, how many columns number the rows.
fn index_columns_below(fields: &[&str]) -> Option<usize> {
    let index_columns = usize::from(fields.first()?.is_empty());
    let numbers = &fields[index_columns..];
    let counts_up =
        numbers.iter().zip(0_usize..).all(|(field, number)| field.parse() == Ok(number));
    (numbers.len() >= SHORTEST_SIDE && counts_up).then_some(index_columns)
}

/// Where the empty cells are written, blank rows and columns round them are padding, unless some
/// blanks lie among the written cells.
fn strip_padding(rows: &mut Vec<MatrixRow>) {
    let is_written = |row: &MatrixRow| row.cells.iter().any(Option::is_some);
    let firsts = rows.iter().filter_map(|row| row.cells.iter().position(Option::is_some));
    let lasts = rows.iter().filter_map(|row| row.cells.iter().rposition(Option::is_some));
    let (Some(first), Some(last)) = (firsts.min(), lasts.max()) else { return };
    let is_whole =
        |row: &MatrixRow| row.cells.iter().take(last + 1).skip(first).all(Option::is_some);
    if rows.iter().any(|row| is_written(row) && !is_whole(row)) {
        return;
    }
    rows.retain(is_written);
    for row in rows {
        row.cells.truncate(last + 1);
        row.cells.drain(..first);
    }
}

/// Double spacing is only a way of saving, but a gap in one place parts two matrices.
fn check_spacing(rows: &[MatrixRow]) -> Result<(), Failure> {
    let gap = |pair: &[MatrixRow]| pair[1].line - pair[0].line;
    let usual = rows.windows(2).map(gap).min();
    match rows.windows(2).find(|pair| Some(gap(pair)) != usual) {
        Some(pair) => Err(second_matrix(pair[1].line)),
        None => Ok(()),
    }
}

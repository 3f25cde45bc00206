//! A grid with no header: an image, or a matrix as numpy, a spreadsheet or a program spells it.

#[cfg(feature = "cli")]
mod image;
mod lines;

use std::io::Read;
use std::ops::Range;

use self::lines::rows_on_lines;
use super::posts::Reader;
use super::source::Source;
use crate::grid::{Flaw, Format, ReadError, Size, fields, is_filler, read_text};
use crate::problems::{Problem, Puzzle};
use crate::simd;
use crate::text::{count, printable};

/// `numpy.savetxt` spends 25 bytes on a cell, so this is room for 3000×3000 of them.
const MOST_BYTES: u64 = 256 << 20;
const MOST_ROWS: usize = 1 << 20;
const LONGEST_ROW_BYTES: usize = 4 << 20;
/// A single row or column is more likely an answer than a matrix.
const SHORTEST_SIDE: usize = 2;
const LONGEST_EXCERPT: usize = 20;

/// The index of a symbol, or `None` for a spreadsheet's cell with nothing in it.
type Cell = Option<u8>;

struct MatrixRow {
    line: usize,
    cells: Vec<Cell>,
}

/// The grid of a file that has no header, and whether it needed a border. It poses the first of
/// `problems` that has its symbols. There is none if the file has a header after all.
pub fn read(
    source: &Source,
    problems: &[&'static Problem],
) -> Result<Option<(Puzzle, bool)>, String> {
    use Flaw::{AnswerAsInput, BadSize, EndlessLine, EndlessText, NoHeader, NotAGrid};
    let heading = source.read(|text| Reader::new(simd::level(), text, problems).heading());
    let (flaw, line) = match heading {
        Ok(Some(Err(ReadError::Invalid { flaw, line, .. }))) => (flaw, line),
        _ => return Ok(None),
    };
    let mut bytes = Vec::new();
    source
        .read(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes))
        .flatten()
        .map_err(|e| e.to_string())?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err("past the limit of 256 MiB for a matrix or an image".into());
    }
    #[cfg(feature = "cli")]
    if let Some(image) = image::read_image(&bytes) {
        let problem = problems.iter().find(|problem| problem.format.index_of("1").is_some());
        let (problem, grid) = (*problem.unwrap_or(&problems[0]), image?);
        let symbol = |row, col| problem.format.class(grid.get(row, col)).start as u8;
        return with_border(problem, grid.size(), symbol).map(Some);
    }
    if !matches!(
        flaw,
        NoHeader(_) | NotAGrid(_) | AnswerAsInput(_) | BadSize(_) | EndlessLine | EndlessText
    ) {
        return Ok(None);
    }
    let text = read_text(&bytes[..]).map_err(|cause| cause.to_string())?;
    drop(bytes);
    if text.contains('\0') {
        return Err("it is not text, nor a PNG or PBM image".into());
    }
    // A spreadsheet's row `,1,1,` looks like a header with a bad size, but `2 2` is one.
    let is_cell = |field| problems.iter().any(|problem| problem.format.index_of(field).is_some());
    if matches!(flaw, BadSize(_))
        && text.lines().nth(line - 1).is_some_and(|line| !fields(line).all(is_cell))
    {
        return Ok(None);
    }
    parse(&text, problems).map(Some).map_err(|(line, cause)| format!("line {line}: {cause}"))
}

/// The line, from 1, and why the text is no matrix.
type Failure = (usize, String);

fn parse(text: &str, problems: &[&'static Problem]) -> Result<(Puzzle, bool), Failure> {
    let nested = start_of_nested_lists(text);
    let problem = problem_of(text, nested, problems);
    let format = &problem.format;
    let rows = match nested {
        Some(start) => rows_in_brackets(text, start, format)?,
        None => rows_on_lines(text, format)?,
    };
    let Some(first) = rows.first() else {
        return Err((
            1,
            format!("not a grid: there is no header line {:?}, and no row of cells", format.header),
        ));
    };
    let size = Size { rows: rows.len(), cols: first.cells.len() };
    if let Some(row) = rows.iter().find(|row| row.cells.len() != size.cols) {
        let cells = count(row.cells.len(), "cell");
        return Err((row.line, format!("{cells}, but the first row has {}", size.cols)));
    }
    if size.rows.min(size.cols) < SHORTEST_SIDE {
        return Err((first.line, format!("a matrix of {size} is too thin to be a grid")));
    }
    with_border(problem, size, |row, col| rows[row].cells[col].unwrap_or(0))
        .map_err(|cause| (first.line, cause))
}

/// The first problem that has the symbol of the first cell in brackets, or else of the last cell.
fn problem_of(
    text: &str,
    nested: Option<usize>,
    problems: &[&'static Problem],
) -> &'static Problem {
    let is_mark = |mark: char| is_filler(mark) || "[]{}'`".contains(mark);
    let mut words = text[nested.unwrap_or(0)..].split(is_mark).filter(|word| !word.is_empty());
    let word = if nested.is_some() { words.next() } else { words.next_back() }.unwrap_or_default();
    let start = &word[..word.ceil_char_boundary(1)];
    let has_symbol = |problem: &&Problem| {
        symbol_of(word, &problem.format).or(problem.format.index_of(start)).is_some()
    };
    problems.iter().copied().find(has_symbol).unwrap_or(problems[0])
}

/// The puzzle, with the problem's border round it unless it has that already.
fn with_border(
    problem: &'static Problem,
    size: Size,
    symbol: impl Fn(usize, usize) -> u8,
) -> Result<(Puzzle, bool), String> {
    let format = &problem.format;
    let as_it_is = Puzzle::of_symbols(problem, size, &symbol);
    if Puzzle::new(problem, as_it_is.grid().clone()).is_ok() {
        return Ok((as_it_is, false));
    }
    let margin = format.margin();
    let whole = format.size(size.rows + 2 * margin, size.cols + 2 * margin)?;
    let border = Puzzle::around(problem, as_it_is.grid());
    let inside = |side: usize| -> Range<usize> { margin..side + margin };
    let symbol =
        |row, col| match inside(size.rows).contains(&row) && inside(size.cols).contains(&col) {
            true => symbol(row - margin, col - margin),
            false => border.symbol_index(row, col),
        };
    Ok((Puzzle::of_symbols(problem, whole, symbol), true))
}

/// `1`, `1.`, `1,0`, `1.000e+00` and `True` are all the symbol `1`.
fn symbol_of(field: &str, format: &Format) -> Option<u8> {
    // `01` is two cells that have run together, not a number.
    if field.len() == 1 || field.bytes().all(|byte| byte.is_ascii_digit()) {
        return format.index_of(field);
    }
    format.index_of(field).or_else(|| {
        let field = field.to_ascii_lowercase().replace(',', ".");
        let number = field
            .parse::<f64>()
            .ok()
            .or_else(|| Some(u8::from(field.parse::<bool>().ok()?).into()))?;
        format.index_of(&number.to_string())
    })
}

fn cells_of<'a>(
    fields: impl IntoIterator<Item = &'a str>,
    line: usize,
    format: &Format,
) -> Result<Vec<Cell>, Failure> {
    let cell_of = |field: &str| match symbol_of(field, format) {
        symbol if symbol.is_some() || field.is_empty() => Ok(symbol),
        _ if field == "..." => {
            Err((line, "`...` stands for cells that were left out; use numpy.savetxt".into()))
        }
        _ => {
            let excerpt: String = field.chars().take(LONGEST_EXCERPT).collect();
            let expected = format.expected_symbols();
            Err((line, format!("`{}` is no cell; expected {expected}", printable(&excerpt))))
        }
    };
    fields.into_iter().map(cell_of).collect()
}

fn check_length(row: &str, earlier_rows: usize, line: usize) -> Result<(), Failure> {
    if row.len() > LONGEST_ROW_BYTES || earlier_rows >= MOST_ROWS {
        return Err((line, "past the limit for a matrix: a million rows, of 4 MiB each".into()));
    }
    Ok(())
}

/// Where `[[` or `{{` opens a list of rows.
fn start_of_nested_lists(text: &str) -> Option<usize> {
    let mut openings = text.match_indices(['[', '{']).map(|(start, _)| start);
    openings.find(|start| text[start + 1..].trim_start().starts_with(['[', '{']))
}

/// Here the brackets end the rows, as numpy wraps long ones and JSON may have all on one line.
fn rows_in_brackets(text: &str, start: usize, format: &Format) -> Result<Vec<MatrixRow>, Failure> {
    let line_ends = |text: &str| text.matches('\n').count();
    let mut line = 1 + line_ends(&text[..start]);
    let mut rows = Vec::new();
    let mut rest = &text[start + 1..];
    while let Some((row, after)) = rest.split_once([']', '}']) {
        let (gap, cells) = row.split_once(['[', '{']).unwrap_or((row, ""));
        line += line_ends(gap);
        if let Some(stray) = fields(gap).next() {
            cells_of([stray], line, format)?;
            return Err((line, "a cell stands between two rows".into()));
        }
        if gap == row {
            return match start_of_nested_lists(after) {
                Some(second) => Err(second_matrix(line + line_ends(&after[..second]))),
                None => Ok(rows),
            };
        }
        check_length(cells, rows.len(), line)?;
        let fields = cells.split(|c| is_filler(c) || c == '\'').filter(|field| !field.is_empty());
        rows.push(MatrixRow { line, cells: cells_of(fields, line, format)? });
        line += line_ends(cells);
        rest = after;
    }
    Err((line, "the list of rows is never closed".into()))
}

fn second_matrix(line: usize) -> Failure {
    let cause =
        "a second matrix seems to start here; close the gap above, or give each a file of its own";
    (line, cause.into())
}

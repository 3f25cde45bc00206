//! A failure laid out to be understood: the input, the expected answer and the actual one.

use anstyle::{AnsiColor, Style};

use super::{Scene, Window};
use crate::grid::Size;
use crate::harness::{Failure, Verdict};
use crate::problems::{Answer, tokens};

const MOST: Size = Size { rows: 20, cols: 20 };
const WRONG: Style = AnsiColor::Yellow.on_default().bold().invert();

/// A column of text whose lines all show `width` characters.
struct Panel {
    title: &'static str,
    width: usize,
    lines: Vec<String>,
}

pub fn side_by_side(failure: &Failure) -> String {
    let Failure { puzzle, expected, outcome } = failure;
    let (grid, wrong) = (puzzle.grid(), outcome.wrong_cells.as_ref());
    let focus = wrong.and_then(|cells| cells.filled_cells().next()).or(grid.filled_cells().next());
    let window = Window::round(focus.unwrap_or_default(), MOST, grid.size());
    let panel = |title, gap: &str, cell: &dyn Fn(usize, usize) -> String| Panel {
        title,
        width: window.cols.len() * (1 + gap.len()) - gap.len(),
        lines: window
            .rows
            .clone()
            .map(|row| Vec::from_iter(window.cols.clone().map(|col| cell(row, col))).join(gap))
            .collect(),
    };
    let is_wrong = |row, col| wrong.is_some_and(|cells| cells.get(row, col));
    let of_output = |title, output: &[u8]| {
        let rows: Vec<_> = tokens(output).take(window.rows.end).collect();
        panel(title, "", &|row, col| {
            let byte = rows.get(row).and_then(|cells| cells.get(col)).copied().unwrap_or(b' ');
            let letter = if byte == b' ' || byte.is_ascii_graphic() { byte.into() } else { '?' };
            if is_wrong(row, col) { format!("{WRONG}{letter}{WRONG:#}") } else { letter.into() }
        })
    };

    let format = puzzle.problem().format;
    let spell =
        |row, col| char::from(if grid.get(row, col) { format.filled } else { format.empty }).into();
    let mut panels = vec![panel("input", if format.spaced { " " } else { "" }, &spell)];
    match expected {
        Answer::Map { .. } => {
            panels.push(of_output("expected", &expected.text(grid)));
            if wrong.is_some() {
                panels.push(of_output("actual", &outcome.output));
                panels.push(panel("differs", "", &|row, col| {
                    if is_wrong(row, col) { "!" } else { "." }.into()
                }));
            }
        }
        Answer::Hours(hours) => {
            let scene = Scene::new(puzzle, None);
            let width = scene.cell_width() * window.cols.len();
            panels.push(Panel { title: "melts in hour", width, lines: scene.lines(&window) });
            let line = |title, text: String| Panel { title, width: text.len(), lines: vec![text] };
            panels.push(line("expected", hours.to_string()));
            if outcome.verdict == Verdict::Wa {
                let actual = tokens(&outcome.output).next().unwrap_or_default();
                panels.push(line(
                    "actual",
                    actual[..actual.len().min(20)].escape_ascii().to_string(),
                ));
            }
        }
    }
    window.caption() + &join(&panels, window.rows.len())
}

fn join(panels: &[Panel], height: usize) -> String {
    let line = |row: Option<usize>| {
        let part = |Panel { title, width, lines }: &Panel| {
            let (text, shown) = match row {
                None => (*title, title.len()),
                Some(row) => lines.get(row).map_or(("", 0), |line| (line, *width)),
            };
            text.to_owned() + &" ".repeat(title.len().max(*width) - shown + 3)
        };
        panels.iter().map(part).collect::<String>().trim_end().to_owned() + "\n"
    };
    [None].into_iter().chain((0..height).map(Some)).map(line).collect()
}

//! A failure laid out to be understood: the input, the expected answer and the actual one.

use anstyle::{AnsiColor, Style};

use super::{Scene, Window};
use crate::grid::{Grid, Size};
use crate::problems::{Answer, Puzzle, tokens};

/// The most of a grid, or of an output, that a panel shows.
const MOST: Size = Size { rows: 20, cols: 20 };
/// How far an output is shown beyond the last row and column of the map.
const MOST_SURPLUS: Size = Size { rows: 3, cols: 8 };
const WRONG: Style = AnsiColor::Yellow.on_default().bold().invert();
const ELLIPSIS: &str = "...";
const GAP_BETWEEN_PANELS: usize = 3;

/// A column of text whose lines all show `width` characters.
struct Panel {
    title: &'static str,
    width: usize,
    lines: Vec<String>,
}

/// Lays out a puzzle, its answer and what a solver printed, if that was compared. On a large grid
/// it shows the part round the first of the `wrong_cells`.
pub fn side_by_side(
    puzzle: &Puzzle,
    expected: &Answer,
    output: Option<&[u8]>,
    wrong_cells: Option<&Grid>,
) -> String {
    let grid = puzzle.grid();
    let is_map = expected.marked().is_some();
    let focus = wrong_cells
        .and_then(|cells| cells.filled_cells().next())
        .or_else(|| first_surplus(output.filter(|_| is_map)?, grid.size()))
        .or_else(|| grid.filled_cells().next());
    let window = Window::round(focus.unwrap_or_default(), MOST, grid.size());

    let mut panels = vec![Panel::of_input(puzzle, &window)];
    let expected = expected.text(grid);
    if is_map {
        let is_wrong = |row, col| wrong_cells.is_some_and(|cells| cells.get(row, col));
        panels.push(Panel::of_map("expected", &expected, &window, is_wrong));
        if let Some(output) = output {
            panels.push(Panel::of_map("actual", output, &window, is_wrong));
        }
        if wrong_cells.is_some() {
            let sign = |row, col| if is_wrong(row, col) { '!' } else { '.' };
            panels.push(Panel::of_cells("differs", &window, "", sign));
        }
    } else {
        if puzzle.problem().is_built_in() {
            let scene = Scene::new(puzzle, None);
            let width = scene.cell_width() * window.cols.len();
            panels.push(Panel { title: scene.title(), width, lines: scene.lines(&window) });
        }
        panels.push(Panel::of_text("expected", &expected));
        panels.extend(output.map(|output| Panel::of_text("actual", output)));
    }
    window.caption() + &join(&panels)
}

/// The cell of a map after which an output first goes on too far.
fn first_surplus(output: &[u8], map: Size) -> Option<(usize, usize)> {
    tokens(output).enumerate().find_map(|(row, cells)| {
        if row == map.rows {
            Some((row - 1, 0))
        } else {
            (cells.len() > map.cols).then_some((row, map.cols - 1))
        }
    })
}

impl Panel {
    fn of_input(puzzle: &Puzzle, window: &Window) -> Self {
        let cells =
            window.rows.clone().flat_map(|row| window.cols.clone().map(move |col| (row, col)));
        let width =
            cells.map(|(row, col)| puzzle.symbol(row, col).chars().count()).max().unwrap_or(0);
        let gap = if puzzle.problem().format.separator.is_empty() { "" } else { " " };
        Self::of_cells("input", window, gap, |row, col| {
            format!("{:>width$}", puzzle.symbol(row, col))
        })
    }

    fn of_cells<Sign: ToString>(
        title: &'static str,
        window: &Window,
        gap: &str,
        sign: impl Fn(usize, usize) -> Sign,
    ) -> Self {
        let mut lines = Vec::new();
        for row in window.rows.clone() {
            let signs: Vec<_> = window.cols.clone().map(|col| sign(row, col).to_string()).collect();
            lines.push(signs.join(gap));
        }
        Self { title, width: lines[0].chars().count(), lines }
    }

    /// A printed map. Where the window reaches the map's edge, what lies beyond shows as wrong.
    fn of_map(
        title: &'static str,
        text: &[u8],
        window: &Window,
        is_wrong: impl Fn(usize, usize) -> bool,
    ) -> Self {
        let map = window.whole;
        let printed: Vec<_> = tokens(text)
            .skip(window.rows.start)
            .take(window.rows.len() + MOST_SURPLUS.rows)
            .collect();
        let mut rows = window.rows.clone();
        if rows.end == map.rows {
            rows.end = rows.end.max(rows.start + printed.len());
        }
        let mut cols = window.cols.clone();
        if cols.end == map.cols {
            let longest = printed.iter().take(rows.len()).map(|cells| cells.len()).max();
            cols.end = longest.unwrap_or(0).clamp(cols.end, cols.end + MOST_SURPLUS.cols);
        }

        let mut lines = Vec::new();
        for (place, row) in rows.enumerate() {
            let mut line = String::new();
            for col in cols.clone() {
                let byte = printed.get(place).and_then(|cells| cells.get(col)).copied();
                let letter = byte.map_or(' ', visible);
                let is_on_map = row < map.rows && col < map.cols;
                let stands_out = if is_on_map { is_wrong(row, col) } else { byte.is_some() };
                if stands_out {
                    line += &format!("{WRONG}{letter}{WRONG:#}");
                } else {
                    line.push(letter);
                }
            }
            lines.push(line);
        }
        Self { title, width: cols.len(), lines }
    }

    /// The lines of a text as they were printed, with an ellipsis wherever some is left out.
    fn of_text(title: &'static str, text: &[u8]) -> Self {
        let mut printed = text.trim_ascii().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
        let mut lines: Vec<String> = Vec::new();
        for line in printed.by_ref().take(MOST.rows) {
            let start: String = line.iter().take(MOST.cols).copied().map(visible).collect();
            lines.push(if line.len() > MOST.cols { start + ELLIPSIS } else { start });
        }
        if printed.next().is_some() {
            lines.push(ELLIPSIS.into());
        }
        let width = lines.iter().map(String::len).max().unwrap_or(0);
        Self { title, width, lines: lines.iter().map(|line| format!("{line:width$}")).collect() }
    }

    /// The spaces that lead from the end of `shown` characters to the next panel.
    fn padding(&self, shown: usize) -> String {
        " ".repeat(self.title.len().max(self.width) - shown + GAP_BETWEEN_PANELS)
    }
}

fn visible(byte: u8) -> char {
    if byte == b' ' || byte.is_ascii_graphic() { byte.into() } else { '?' }
}

fn join(panels: &[Panel]) -> String {
    let height = panels.iter().map(|panel| panel.lines.len()).max().unwrap_or(0);
    let mut titles = String::new();
    let mut lines = vec![String::new(); height];
    for panel in panels {
        titles += panel.title;
        titles += &panel.padding(panel.title.len());
        for (row, line) in lines.iter_mut().enumerate() {
            match panel.lines.get(row) {
                Some(text) => *line += &(text.clone() + &panel.padding(panel.width)),
                None => *line += &panel.padding(0),
            }
        }
    }
    [titles].iter().chain(&lines).map(|line| line.trim_end().to_owned() + "\n").collect()
}

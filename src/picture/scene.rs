//! What colour and what sign each cell of a solved grid has.
//!
//! The colours are Okabe and Ito's, and a scale from yellow to dark blue for hours. They differ in
//! lightness too, so colour-blind readers can tell them apart.

use super::symbols;
use crate::grid::Grid;
use crate::problems::{Annotation, Puzzle};

pub(super) type Colour = [u8; 3];

/// How one of a map's four parts looks.
struct Look {
    colour: Colour,
    colour_name: &'static str,
    sign: char,
}

const PARTS: [Look; 4] = [
    Look { colour: [222, 239, 250], colour_name: "pale blue", sign: '.' },
    Look { colour: [0, 114, 178], colour_name: "blue", sign: '~' },
    Look { colour: [240, 228, 66], colour_name: "yellow", sign: 'O' },
    Look { colour: [213, 94, 0], colour_name: "red", sign: 'X' },
];
const AIR: Colour = [255, 255, 255];
const HOLE: Colour = [150, 210, 245];
const HOUR_SCALE: [Colour; 4] = [[250, 228, 80], [230, 150, 30], [165, 60, 70], [35, 25, 85]];
const HOUR_SHADES: usize = 64;
/// Black, the last colour of every palette.
const WRONG: Colour = [0, 0, 0];

/// Places in the palette of a melt.
pub(super) const AIR_PLACE: u8 = 0;
const HOLE_PLACE: u8 = 1;
const FIRST_SHADE_PLACE: u8 = 2;

/// A solved grid, ready to be drawn.
pub struct Scene<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) grid: &'a Grid,
    annotation: Annotation,
    /// The hour in which the last cell melts. It is 0 where nothing does.
    pub(super) last_hour: u32,
    /// The place in the palette of the cells that melt in each hour, from the first.
    shade_of_hour: Vec<u8>,
    pub(super) wrong_cells: Option<&'a Grid>,
}

/// Where a scene is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// As signs, in a terminal.
    Text,
    /// As colours, in a PNG or a GIF.
    Image,
}

impl<'a> Scene<'a> {
    /// Solves the puzzle. The cells that a solver got wrong will stand out.
    pub fn new(puzzle: &'a Puzzle, wrong_cells: Option<&'a Grid>) -> Self {
        let annotation = puzzle
            .problem()
            .parts
            .map_or(Annotation::Symbols, |parts| (parts.annotate)(puzzle.grid()));
        let last_hour = match &annotation {
            Annotation::Parts { .. } | Annotation::Symbols => 0,
            Annotation::Hours(hours) => hours.iter().copied().max().unwrap_or(0),
        };
        let shade_of_hour = (0..last_hour).map(|earlier| shade_place(earlier, last_hour)).collect();
        Self { puzzle, grid: puzzle.grid(), annotation, last_hour, shade_of_hour, wrong_cells }
    }

    pub(super) fn palette(&self) -> Vec<Colour> {
        let mut palette: Vec<_> = match self.annotation {
            Annotation::Symbols => return symbols::palette(&self.puzzle.problem().format),
            Annotation::Parts { .. } => PARTS.iter().map(|part| part.colour).collect(),
            Annotation::Hours(_) => {
                [AIR, HOLE].into_iter().chain((0..HOUR_SHADES).map(shade)).collect()
            }
        };
        palette.push(WRONG);
        palette
    }

    /// The place in the palette of the colour for wrong cells.
    pub(super) fn wrong_colour(&self) -> u8 {
        (self.palette().len() - 1) as u8
    }

    /// A cell's place in the palette.
    #[inline]
    pub(super) fn colour(&self, row: usize, col: usize) -> u8 {
        match (&self.annotation, self.hour(row, col)) {
            (Annotation::Symbols, _) => self.puzzle.symbol_index(row, col),
            (Annotation::Parts { of_cell, .. }, _) => of_cell[row * self.grid.cols() + col],
            (_, 0) => AIR_PLACE,
            (_, hour) if self.grid.get(row, col) => self.shade_of_hour[hour as usize - 1],
            _ => HOLE_PLACE,
        }
    }

    /// The hour after which a cell is outside air. It is 0 in a scene without hours.
    #[inline]
    pub(super) fn hour(&self, row: usize, col: usize) -> u32 {
        match &self.annotation {
            Annotation::Parts { .. } | Annotation::Symbols => 0,
            Annotation::Hours(hours) => hours[row * self.grid.cols() + col],
        }
    }

    pub(super) fn sign(&self, row: usize, col: usize) -> String {
        match (&self.annotation, self.colour(row, col)) {
            (Annotation::Symbols, _) => self.puzzle.symbol(row, col).into(),
            (Annotation::Parts { .. }, part) => PARTS[usize::from(part)].sign.into(),
            (Annotation::Hours(_), AIR_PLACE) => ".".into(),
            (Annotation::Hours(_), HOLE_PLACE) => "~".into(),
            (Annotation::Hours(_), _) => self.hour(row, col).to_string(),
        }
    }

    /// The most characters that a sign has.
    pub(super) fn sign_width(&self) -> usize {
        let symbols = self.puzzle.problem().format.symbols().map(|symbol| symbol.chars().count());
        symbols.fold(self.last_hour.to_string().len(), usize::max)
    }

    /// What the signs tell, in a few words.
    pub(super) fn title(&self) -> &'static str {
        match self.annotation {
            Annotation::Symbols => "input",
            Annotation::Parts { .. } => "parts",
            Annotation::Hours(_) => "melts in hour",
        }
    }

    pub(super) fn is_wrong(&self, row: usize, col: usize) -> bool {
        self.wrong_cells.is_some_and(|cells| cells.get(row, col))
    }

    /// The first wrong cell in reading order, as `(row, col)`.
    pub fn first_wrong_cell(&self) -> Option<(usize, usize)> {
        self.wrong_cells?.filled_cells().next()
    }

    /// What the signs or the colours mean, in one line.
    pub fn legend(&self, medium: Medium) -> String {
        let last = self.last_hour;
        let mut entries = match (&self.annotation, medium) {
            (Annotation::Symbols, _) => symbols::legend(&self.puzzle.problem().format, medium),
            (Annotation::Parts { names, .. }, _) => {
                PARTS.iter().zip(names).map(|(look, name)| look.explain(name, medium)).collect()
            }
            (Annotation::Hours(_), Medium::Text) => vec![
                ". outside air".into(),
                "~ hole".into(),
                format!("number: the hour it melts in (the last is {last})"),
            ],
            (Annotation::Hours(_), Medium::Image) => vec![
                "white: outside air".into(),
                "light blue: hole".into(),
                format!("yellow to navy: melts in hour 1 to {last}"),
            ],
        };
        if self.first_wrong_cell().is_some() {
            let look = Look { colour: WRONG, colour_name: "black", sign: '!' };
            entries.push(look.explain("wrong", medium));
        }
        entries.join("   ")
    }
}

impl Look {
    fn explain(&self, meaning: &str, medium: Medium) -> String {
        match medium {
            Medium::Text => format!("{} {meaning}", self.sign),
            Medium::Image => format!("{}: {meaning}", self.colour_name),
        }
    }
}

/// The first hour takes the first shade, and the last hour the last.
fn shade_place(earlier_hours: u32, last_hour: u32) -> u8 {
    let later_shades = HOUR_SHADES as u64 - 1;
    let later_hours = u64::from(last_hour - 1).max(1);
    FIRST_SHADE_PLACE + (u64::from(earlier_hours) * later_shades / later_hours) as u8
}

/// A mix of the two nearest colours of the scale.
fn shade(step: usize) -> Colour {
    let along = step * (HOUR_SCALE.len() - 1);
    let from = HOUR_SCALE[along / HOUR_SHADES].map(usize::from);
    let to = HOUR_SCALE[along / HOUR_SHADES + 1].map(usize::from);
    let share = along % HOUR_SHADES;
    std::array::from_fn(|channel| {
        ((from[channel] * (HOUR_SHADES - share) + to[channel] * share) / HOUR_SHADES) as u8
    })
}

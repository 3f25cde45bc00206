//! A scene as text. The signs tell everything, so nothing is lost where colours are stripped.

use anstyle::{Reset, RgbColor, Style};

use super::scene::Colour;
use super::{Scene, Window};

const LEAST_LIGHTNESS_FOR_BLACK_INK: u32 = 115;

impl Scene<'_> {
    /// The characters that a cell takes: its sign, and a space or the mark of a wrong cell.
    pub fn cell_width(&self) -> usize {
        self.sign_width() + 1
    }

    /// A line for each row of the window, with escape codes for its colours.
    pub fn lines(&self, window: &Window) -> Vec<String> {
        let styles: Vec<_> = self.palette().into_iter().map(style_on).collect();
        let wrong_colour = self.wrong_colour();
        let width = self.cell_width() - 1;
        let mut lines = Vec::new();
        for row in window.rows.clone() {
            let mut line = String::new();
            for col in window.cols.clone() {
                let is_wrong = self.is_wrong(row, col);
                let colour = if is_wrong { wrong_colour } else { self.colour(row, col) };
                let mark = if is_wrong { '!' } else { ' ' };
                let style = styles[usize::from(colour)];
                line += &format!("{style}{:>width$}{mark}", self.sign(row, col));
            }
            lines.push(format!("{line}{Reset}"));
        }
        lines
    }
}

/// Black or white ink, whichever reads better on this background.
fn style_on([red, green, blue]: Colour) -> Style {
    // The usual weights of the channels in what the eye sees, in tenths.
    let lightness = (3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue)) / 10;
    let ink = if lightness >= LEAST_LIGHTNESS_FOR_BLACK_INK { 0 } else { u8::MAX };
    Style::new()
        .bg_color(Some(RgbColor(red, green, blue).into()))
        .fg_color(Some(RgbColor(ink, ink, ink).into()))
}

//! A scene as text. The signs tell everything, so nothing is lost where colours are stripped.

use anstyle::{RgbColor, Style};

use super::{Scene, Window};

impl Scene<'_> {
    /// The characters that a cell takes: its sign, and a space or the mark of a wrong cell.
    pub fn cell_width(&self) -> usize {
        self.last_hour.unwrap_or(0).to_string().len() + 1
    }

    pub fn lines(&self, window: &Window) -> Vec<String> {
        let (palette, width) = (self.palette(), self.cell_width() - 1);
        let cell = |row, col| {
            let is_marked = self.is_marked(row, col);
            let place = if is_marked { palette.len() - 1 } else { self.colour(row, col, 0).into() };
            let [red, green, blue] = palette[place];
            let is_light = 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) > 1150;
            let ink = if is_light { RgbColor(0, 0, 0) } else { RgbColor(255, 255, 255) };
            let style = Style::new()
                .bg_color(Some(RgbColor(red, green, blue).into()))
                .fg_color(Some(ink.into()));
            format!("{style}{:>width$}{}", self.sign(row, col), if is_marked { '!' } else { ' ' })
        };
        let line = |row| {
            window
                .cols
                .clone()
                .map(|col| cell(row, col))
                .chain([anstyle::Reset.to_string()])
                .collect()
        };
        window.rows.clone().map(line).collect()
    }
}

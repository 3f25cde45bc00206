//! A scene as PNG, or its melt as an animated GIF.

use rayon::prelude::*;

use super::Scene;
use crate::error::{Error, Result, refuse};

/// Cells are made as large as fits in this many pixels, within these bounds.
const SIDE: usize = 800;
const LARGEST_CELL: usize = 28;
/// A longer melt skips hours.
const MOST_FRAMES: u32 = 100;
const MOST_GIF_PIXELS: usize = 240_000_000;
const LONGEST_GIF_SIDE: usize = 4096;

impl Scene<'_> {
    pub fn png(&self) -> Result<Vec<u8>> {
        let (width, height) = self.dimensions();
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.palette().concat());
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        encoder.set_filter(png::Filter::NoFilter);
        let written =
            encoder.write_header().and_then(|mut writer| writer.write_image_data(&self.pixels(0)));
        written.map_err(|error| Error::Refused(format!("cannot draw the PNG: {error}")))?;
        Ok(file)
    }

    /// A problem without hours gives a still picture.
    pub fn gif(&self) -> Result<Vec<u8>> {
        let (width, height) = self.dimensions();
        if width.max(height) > LONGEST_GIF_SIDE {
            refuse!("a GIF is limited to sides of {LONGEST_GIF_SIDE}; draw this grid as PNG");
        }
        let last_hour = self.last_hour.unwrap_or(0);
        let steps = last_hour.min(MOST_FRAMES).min((MOST_GIF_PIXELS / (width * height)) as u32);
        let frame = |step: u32| {
            let pixels = self.pixels(last_hour * step / steps.max(1));
            let mut frame =
                gif::Frame::from_indexed_pixels(width as u16, height as u16, pixels, None);
            // In hundredths of a second. The first frame stays long enough to be read.
            frame.delay = if step == 0 { 120 } else { (600 / steps).clamp(6, 60) as u16 };
            frame.make_lzw_pre_encoded();
            frame
        };
        let frames: Vec<_> = (0..=steps).into_par_iter().map(frame).collect();
        let encode = || {
            let mut encoder = gif::Encoder::new(
                Vec::new(),
                width as u16,
                height as u16,
                &self.palette().concat(),
            )?;
            encoder.set_repeat(gif::Repeat::Infinite)?;
            frames.iter().try_for_each(|frame| encoder.write_lzw_pre_encoded_frame(frame))?;
            encoder.into_inner()
        };
        encode().map_err(|error| Error::Refused(format!("cannot draw the GIF: {error}")))
    }

    fn cell_side(&self) -> usize {
        (SIDE / self.grid.rows().max(self.grid.cols())).clamp(1, LARGEST_CELL)
    }

    fn dimensions(&self) -> (usize, usize) {
        (self.grid.cols() * self.cell_side(), self.grid.rows() * self.cell_side())
    }

    fn pixels(&self, hour: u32) -> Vec<u8> {
        let (side, (width, height)) = (self.cell_side(), self.dimensions());
        let mut pixels = Vec::with_capacity(width * height);
        for row in 0..self.grid.rows() {
            let colours = (0..self.grid.cols()).map(|col| self.colour(row, col, hour));
            if side == 1 {
                pixels.extend(colours);
            } else {
                pixels.extend(colours.flat_map(|colour| std::iter::repeat_n(colour, side)));
                (1..side).for_each(|_| pixels.extend_from_within(pixels.len() - width..));
            }
        }
        self.draw_marks(&mut pixels);
        pixels
    }

    /// A black square in each wrong cell and, where cells are specks, a frame round the first.
    fn draw_marks(&self, pixels: &mut [u8]) {
        let (side, (width, height)) = (self.cell_side(), self.dimensions());
        let black = self.palette().len() as u8 - 1;
        let mut paint = |top: usize, left: usize, bottom: usize, right: usize| {
            for y in top..bottom.min(height) {
                pixels[y * width..][left.min(width)..right.min(width)].fill(black);
            }
        };
        for (row, col) in self.marks.iter().flat_map(|marks| marks.filled_cells()) {
            let (y, x, rim) = (row * side, col * side, side / 4);
            paint(y + rim, x + rim, y + side - rim, x + side - rim);
        }
        if let Some((row, col)) = self.first_mark().filter(|_| side < 6) {
            let reach = 15.max(width.max(height) / 60);
            let [(top, bottom), (left, right)] =
                [row, col].map(|at| ((at * side).saturating_sub(reach), at * side + reach));
            let pen = reach / 5;
            [top, bottom].into_iter().for_each(|y| paint(y, left, y + pen, right + pen));
            [left, right].into_iter().for_each(|x| paint(top, x, bottom, x + pen));
        }
    }
}

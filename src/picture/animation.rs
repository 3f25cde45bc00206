//! A scene's melt as an animated GIF. After the first, a frame holds only what has just joined the
//! outside air; the rest of it is transparent.

use gif::{DisposalMethod, Encoder, EncodingError, Extension, Frame, Repeat};

use super::canvas::Canvas;
use super::runs::RunEncoder;
use super::scene::AIR_PLACE;
use super::{SIGNATURE, Scene};
use crate::error::{Error, Result, refuse};
use crate::parallel;

/// A longer melt skips hours, to keep within both limits.
const MOST_STEPS: usize = 100;
const MOST_PIXELS: usize = 240_000_000;
const LONGEST_SIDE: usize = 4096;

/// Times are in hundredths of a second. The first frame stays long enough to be read.
const FIRST_DELAY: u16 = 120;
const WHOLE_MELT: u16 = 600;
const SHORTEST_DELAY: u16 = 6;
const LONGEST_DELAY: u16 = 60;

/// A place that is not the air's, and is low enough for a [`RunEncoder`].
const TRANSPARENT: u8 = AIR_PLACE + 1;

impl Scene<'_> {
    /// The bytes of a GIF file. A problem without hours gives a still picture.
    pub fn gif(&self) -> Result<Vec<u8>> {
        if self.grid.rows().max(self.grid.cols()) > LONGEST_SIDE {
            refuse!("a GIF is limited to sides of {LONGEST_SIDE}; draw this grid as PNG");
        }
        let (first, changes) = parallel::both(|| self.first_frame(), || self.changes());
        self.encode_gif(&first, &changes)
            .map_err(|error| Error::Refused(format!("cannot draw the GIF: {error}")))
    }

    fn first_frame(&self) -> Frame<'static> {
        let Canvas { width, height, pixels } = Canvas::of(self);
        let mut frame = Frame::from_indexed_pixels(width as u16, height as u16, pixels, None);
        frame.delay = FIRST_DELAY;
        frame.dispose = DisposalMethod::Keep;
        frame.make_lzw_pre_encoded();
        frame
    }

    fn changes(&self) -> Vec<Frame<'static>> {
        let size = self.grid.size();
        let last_hour = self.last_hour as usize;
        let steps = last_hour.min(MOST_STEPS).min(MOST_PIXELS / size.cells());
        if steps == 0 {
            return Vec::new();
        }
        let step_of_hour: Vec<_> =
            (0..=last_hour).map(|hour| (hour * steps).div_ceil(last_hour) as u8).collect();
        let step_of_pixel =
            Canvas::of_cells(size, |row, col| step_of_hour[self.hour(row, col) as usize]);
        let delay = (WHOLE_MELT / steps as u16).clamp(SHORTEST_DELAY, LONGEST_DELAY);
        let frame = |step| Frame { delay, ..change(&step_of_pixel, step) };
        parallel::map(steps, |before| frame(before as u8 + 1))
    }

    fn encode_gif(&self, first: &Frame, changes: &[Frame]) -> Result<Vec<u8>, EncodingError> {
        let palette = self.palette().concat();
        let mut encoder = Encoder::new(Vec::new(), first.width, first.height, &palette)?;
        encoder.set_repeat(Repeat::Infinite)?;
        encoder.write_raw_extension(Extension::Comment.into(), &[SIGNATURE.as_bytes()])?;
        for frame in [first].into_iter().chain(changes) {
            encoder.write_lzw_pre_encoded_frame(frame)?;
        }
        encoder.into_inner()
    }
}

/// The frame that turns the pixels of one step into air.
fn change(step_of_pixel: &Canvas, step: u8) -> Frame<'static> {
    let mut encoder = RunEncoder::new();
    let mut rest = &step_of_pixel.pixels[..];
    while let Some(unchanged) = memchr::memchr(step, rest) {
        let changed = rest[unchanged..].iter().take_while(|&&own| own == step).count();
        encoder.push(TRANSPARENT, unchanged);
        encoder.push(AIR_PLACE, changed);
        rest = &rest[unchanged + changed..];
    }
    encoder.push(TRANSPARENT, rest.len());
    Frame {
        width: step_of_pixel.width as u16,
        height: step_of_pixel.height as u16,
        buffer: encoder.finish().into(),
        transparent: Some(TRANSPARENT),
        dispose: DisposalMethod::Keep,
        ..Frame::default()
    }
}

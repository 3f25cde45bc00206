//! A colour for each symbol of a problem of the user's own.
//!
//! The empty symbols go from pale to blue and the filled ones from orange to dark brown, so the
//! shape shows in grey too. Marks have strong colours of their own.

use super::Medium;
use super::scene::Colour;
use crate::grid::Format;

const EMPTY_SCALE: [(Colour, &str); 2] = [([240, 248, 255], "pale"), ([110, 185, 235], "sky blue")];
const FILLED_SCALE: [(Colour, &str); 2] = [([200, 115, 0], "orange"), ([60, 28, 10], "dark brown")];
const MARK_COLOURS: [(Colour, &str); 5] = [
    ([225, 25, 60], "red"),
    ([0, 158, 115], "green"),
    ([120, 60, 200], "violet"),
    ([240, 228, 66], "yellow"),
    ([245, 150, 210], "pink"),
];

/// In the order of the symbols' indices.
pub fn palette(format: &Format) -> Vec<Colour> {
    let shades = |[(from, _), (to, _)]: [(Colour, &str); 2], count: usize| {
        let last = (count - 1).max(1);
        let mix = move |step, channel: usize| {
            (usize::from(from[channel]) * (last - step) + usize::from(to[channel]) * step) / last
        };
        (0..count).map(move |step| [0, 1, 2].map(|channel| mix(step, channel) as u8))
    };
    // Each further round through the marks' colours is a little darker.
    let mark = |index: usize| {
        let (colour, round) =
            (MARK_COLOURS[index % MARK_COLOURS.len()].0, index / MARK_COLOURS.len());
        colour.map(|channel| (usize::from(channel) * 8 / (8 + round)) as u8)
    };
    let classes =
        shades(EMPTY_SCALE, format.empty.len()).chain(shades(FILLED_SCALE, format.filled.len()));
    classes.chain((0..format.marks.len()).map(mark)).collect()
}

pub fn legend(format: &Format, medium: Medium) -> Vec<String> {
    let entry = |meaning: &str, colours: &str, symbols: &str| match medium {
        Medium::Text => format!("{symbols} {meaning}"),
        Medium::Image => format!("{colours}: {symbols}"),
    };
    let class = |meaning, [(_, from), (_, to)]: [(Colour, &str); 2], symbols: &[&str]| {
        let scale = format!("{from} to {to}");
        match symbols {
            [only] => entry(meaning, from, only),
            [first, _, _, _, .., last] => entry(meaning, &scale, &format!("{first} to {last}")),
            few => entry(meaning, &scale, &few.join(", ")),
        }
    };
    let marks = format.marks.iter().zip(MARK_COLOURS.iter().cycle());
    let classes =
        [class("empty", EMPTY_SCALE, format.empty), class("filled", FILLED_SCALE, format.filled)];
    classes
        .into_iter()
        .chain(marks.map(|(mark, (_, colour))| entry("mark", colour, mark.symbol)))
        .collect()
}

//! Draws one chart.

use console::measure_text_width;

use super::{Chart, Mark, Positions};
use crate::report::view::html::escape;

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000"];

// In pixels.
const WIDTH: f64 = 520.0;
const MARGIN: f64 = 8.0;
const RIGHT: f64 = WIDTH - 24.0;
const LINE_HEIGHT: f64 = 20.0;
const CURVES_HEIGHT: f64 = 250.0;
const NUMBERS_WIDTH: f64 = 66.0;
const LETTER_WIDTH: f64 = 8.0;
/// From the middle of a line of text down to its base.
const HALF_LETTER: f64 = 4.5;

// In letters.
const LONGEST_TITLE: usize = 58;
const LONGEST_NAME: usize = 26;

/// The room at each end of an axis, as a share of its length.
const END_ROOM: f64 = 0.05;
const MOST_TICKS: usize = 7;
/// The letters that a label needs beyond those of the value 1, with the gap to the next.
const LABEL_ROOM: usize = 4;

/// Maps values to pixels.
struct Scale {
    is_logarithmic: bool,
    /// The values at its two ends, and their pixels.
    values: (f64, f64),
    pixels: (f64, f64),
}

pub fn draw(chart: &Chart) -> String {
    // A solver keeps its colour in a chart in which another has no marks.
    let lines = || chart.lines.iter().zip(COLOURS).filter(|((_, marks), _)| !marks.is_empty());
    let marks = || lines().flat_map(|((_, marks), _)| marks);
    let title = shortened(&chart.title, LONGEST_TITLE);
    let mut svg = text(MARGIN, LINE_HEIGHT, r#"font-size="15" font-weight="600""#, &title);
    let top = legend(&mut svg, lines().map(|((label, _), colour)| (label.as_str(), colour)));

    let mut values: Vec<_> = marks().flat_map(|mark| [mark.low, mark.high]).collect();
    if chart.is_of_ratios {
        values.extend([0.9, 1.1]);
    }
    let positions: Vec<_> = marks().map(|mark| mark.position).collect();
    let is_upright = matches!(chart.positions, Positions::Numbers { .. });
    let (across, down) = match &chart.positions {
        Positions::Names(names) => names_frame(&mut svg, names, &values, top),
        Positions::Numbers { name, is_logarithmic } => {
            let down = Scale::new(true, &values, (top + CURVES_HEIGHT, top));
            let across = Scale::new(*is_logarithmic, &positions, (NUMBERS_WIDTH, RIGHT));
            svg += &ticks(&across, &down, true, abbreviated, false);
            let below = top + CURVES_HEIGHT + 1.8 * LINE_HEIGHT;
            svg += &text((NUMBERS_WIDTH + RIGHT) / 2.0, below, r#"text-anchor="middle""#, name);
            (across, down)
        }
    };
    svg += &ticks(&across, &down, !is_upright, chart.spell, chart.is_of_ratios);

    let point = |mark: &Mark, value: f64| {
        let (x, y) = if is_upright { (mark.position, value) } else { (value, mark.position) };
        (across.pixel(x), down.pixel(y))
    };
    for ((_, marks), colour) in lines() {
        if is_upright {
            svg += &path(marks.iter().map(|mark| point(mark, mark.value)), colour, 1.5);
        }
        for mark in marks {
            if mark.low < mark.high {
                svg += &path([point(mark, mark.low), point(mark, mark.high)], colour, 2.0);
            }
            svg += &dot(point(mark, mark.value), colour);
        }
    }

    let mut bottom =
        down.pixels.0.max(down.pixels.1) + LINE_HEIGHT * if is_upright { 2.0 } else { 1.0 };
    let left_out = chart.lines.len().saturating_sub(COLOURS.len());
    let captions = [
        marks().any(|mark| mark.low < mark.high).then(|| chart.bars.to_owned()),
        chart.is_of_ratios.then(|| "Above 1× is slower.".into()),
        (left_out > 0).then(|| format!("Solvers not drawn: {left_out}.")),
    ];
    let caption = Vec::from_iter(captions.into_iter().flatten()).join(" ");
    if !caption.is_empty() {
        bottom += LINE_HEIGHT;
        svg += &text(MARGIN, bottom, r##"fill="#555" font-size="12""##, &caption);
    }
    let (height, title) = (bottom + MARGIN, escape(&chart.title));
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="13" role="img" aria-label="{title}">
<rect width="100%" height="100%" fill="white"/>
{svg}</svg>
"#
    )
}

/// Returns where the plot may begin.
fn legend<'a>(svg: &mut String, labels: impl Iterator<Item = (&'a str, &'a str)>) -> f64 {
    let (mut x, mut y) = (f64::INFINITY, LINE_HEIGHT);
    for (label, colour) in labels.filter(|(label, _)| !label.is_empty()) {
        let label = shortened(label, LONGEST_NAME);
        let width = LETTER_WIDTH * (measure_text_width(&label) + 3) as f64;
        if x + width > WIDTH {
            (x, y) = (MARGIN, y + LINE_HEIGHT);
        }
        *svg += &dot((x + HALF_LETTER, y - HALF_LETTER), colour);
        *svg += &text(x + 3.0 * HALF_LETTER, y, "", &label);
        x += width;
    }
    y + LINE_HEIGHT / 2.0
}

/// Draws a row for each name, and returns the scales across and down.
fn names_frame(svg: &mut String, names: &[String], values: &[f64], top: f64) -> (Scale, Scale) {
    let names: Vec<_> = names.iter().map(|name| shortened(name, LONGEST_NAME)).collect();
    let widest = names.iter().map(|name| measure_text_width(name)).max().unwrap_or_default();
    let left = 2.0 * MARGIN + LETTER_WIDTH * widest as f64;
    let rows = names.len() as f64;
    let pixels = (top, top + rows * LINE_HEIGHT);
    let down = Scale { is_logarithmic: false, values: (-0.5, rows - 0.5), pixels };
    for (name, row) in names.iter().zip(0..) {
        let y = down.pixel(row.into());
        *svg += &path([(left, y), (RIGHT, y)], "#eee", 1.0);
        *svg += &text(left - MARGIN, y + HALF_LETTER, r#"text-anchor="end""#, name);
    }
    (Scale::new(true, values, (left, RIGHT)), down)
}

/// The grid lines and labels of one of the two scales.
fn ticks(
    across: &Scale,
    down: &Scale,
    is_across: bool,
    spell: fn(f64) -> String,
    marks_one: bool,
) -> String {
    let (left, right) = across.pixels;
    let (top, bottom) = (down.pixels.0.min(down.pixels.1), down.pixels.0.max(down.pixels.1));
    let mut svg = String::new();
    let label_width = LETTER_WIDTH * (spell(1.0).len() + LABEL_ROOM) as f64;
    let most_across = MOST_TICKS.min(((right - left) / label_width) as usize);
    for tick in if is_across { across.ticks(most_across) } else { down.ticks(MOST_TICKS) } {
        let colour = if marks_one && plain(tick) == "1" { "#333" } else { "#ddd" };
        if is_across {
            let x = across.pixel(tick);
            svg += &path([(x, top), (x, bottom)], colour, 1.0);
            svg += &text(x, bottom + 0.8 * LINE_HEIGHT, r#"text-anchor="middle""#, &spell(tick));
        } else {
            let y = down.pixel(tick);
            svg += &path([(left, y), (right, y)], colour, 1.0);
            svg += &text(left - MARGIN, y + HALF_LETTER, r#"text-anchor="end""#, &spell(tick));
        }
    }
    svg
}

impl Scale {
    fn new(is_logarithmic: bool, values: &[f64], pixels: (f64, f64)) -> Self {
        let low = values.iter().copied().fold(f64::MAX, f64::min);
        let high = values.iter().copied().fold(f64::MIN, f64::max);
        let values = if is_logarithmic {
            let room = (high / low).powf(END_ROOM).max(1.0 + END_ROOM);
            (low / room, high * room)
        } else {
            (low - END_ROOM * (high - low), high + END_ROOM * (high - low))
        };
        Self { is_logarithmic, values, pixels }
    }

    fn pixel(&self, value: f64) -> f64 {
        let place = |value: f64| if self.is_logarithmic { value.ln() } else { value };
        let (low, high) = (place(self.values.0), place(self.values.1));
        self.pixels.0 + (place(value) - low) / (high - low) * (self.pixels.1 - self.pixels.0)
    }

    /// Round values, as many as possible up to `most`.
    fn ticks(&self, most: usize) -> Vec<f64> {
        let (low, high) = self.values;
        let round = |power: i32| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power));
        let mut choices: Vec<Vec<f64>> = Vec::new();
        if self.is_logarithmic && high / low > 4.0 {
            let powers = low.log10().floor() as i32..=high.log10().ceil() as i32;
            choices.push(powers.clone().flat_map(round).collect());
            for stride in 1..=3 {
                let spaced = powers.clone().filter(|power| power % stride == 0);
                choices.push(spaced.map(|power| 10f64.powi(power)).collect());
            }
        } else {
            let power = (high - low).log10().floor() as i32;
            for step in (power - 1..=power).flat_map(round) {
                let multiples = (low / step) as i64..=(high / step) as i64;
                choices.push(multiples.map(|multiple| multiple as f64 * step).collect());
            }
        }
        choices.iter_mut().for_each(|ticks| ticks.retain(|tick| (low..=high).contains(tick)));
        choices.into_iter().find(|ticks| ticks.len() <= most).unwrap_or_default()
    }
}

fn text(x: f64, y: f64, attributes: &str, text: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {attributes}>{}</text>\n", escape(text))
}

fn dot((x, y): (f64, f64), colour: &str) -> String {
    format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"3.5\" fill=\"{colour}\"/>\n")
}

fn path(points: impl IntoIterator<Item = (f64, f64)>, colour: &str, width: f64) -> String {
    let points =
        Vec::from_iter(points.into_iter().map(|(x, y)| format!("{x:.1},{y:.1}"))).join(" ");
    format!(
        "<polyline points=\"{points}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\"/>\n"
    )
}

/// Long paths differ at their end, so the middle goes.
fn shortened(text: &str, most: usize) -> String {
    let letters: Vec<_> = text.chars().collect();
    if letters.len() <= most {
        return text.into();
    }
    let (start, end) = (&letters[..most / 3], &letters[letters.len() - (most - most / 3 - 1)..]);
    start.iter().chain(&['…']).chain(end).collect()
}

/// Without the error that floating point leaves in the last digits.
pub fn plain(value: f64) -> String {
    ((value * 1e6).round() / 1e6).to_string()
}

fn abbreviated(value: f64) -> String {
    match value.round() {
        1e6.. => plain(value / 1e6) + "M",
        1e3.. => plain(value / 1e3) + "k",
        _ => plain(value),
    }
}

//! Draws one chart as SVG.

use std::ops::Range;

use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint};
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];
const WIDTH: u32 = 520;
const LINE_HEIGHT: i32 = 20;
const LONGEST_LABEL: usize = 56;

pub struct Chart {
    /// Fit for a file name.
    pub name: String,
    pub title: String,
    pub(super) x: Axis,
    pub(super) y: Axis,
    pub(super) lines: Vec<Line>,
}

pub(super) struct Line {
    pub label: String,
    pub points: Vec<(f64, f64)>,
}

pub(super) enum Axis {
    Log {
        name: &'static str,
        spell: fn(f64) -> String,
    },
    /// From 0 to 1.
    Percent {
        name: &'static str,
    },
    /// The names of the values 0, 1, 2 and so on. Points on such an axis are not joined.
    Names(Vec<String>),
}

impl Axis {
    fn name(&self) -> &str {
        match self {
            Self::Log { name, .. } | Self::Percent { name } => name,
            Self::Names(_) => "",
        }
    }

    fn place(&self, value: f64) -> f64 {
        match self {
            Self::Log { .. } => value.log10(),
            Self::Percent { .. } => value,
            Self::Names(_) => -value,
        }
    }

    fn label(&self, place: f64) -> String {
        match self {
            Self::Log { spell, .. } => spell(10f64.powf(place)),
            Self::Percent { .. } => super::units::percent(place),
            Self::Names(names) => shorten(&names[-place as usize], 20),
        }
    }

    fn span(&self, places: impl Iterator<Item = f64>) -> Span {
        match self {
            Self::Log { .. } => {
                let (low, high) =
                    places.fold((f64::MAX, f64::MIN), |(low, high), p| (low.min(p), high.max(p)));
                let range = low - 0.25..high + 0.25;
                let steps: &[f64] = if high - low < 1.6 { &[1.0, 2.0, 5.0] } else { &[1.0] };
                let ticks = (-6..15).flat_map(|power| {
                    steps.iter().map(move |step| f64::from(power) + step.log10())
                });
                Span(range.clone(), ticks.filter(|tick| range.contains(tick)).collect())
            }
            Self::Percent { .. } => {
                Span(-0.03..1.03, (0..=5).map(|fifth| f64::from(fifth) / 5.0).collect())
            }
            Self::Names(names) => Span(
                0.3 - names.len() as f64..0.7,
                (0..names.len()).map(|at| -(at as f64)).collect(),
            ),
        }
    }
}

/// The places that an axis spans, and those that get a label.
struct Span(Range<f64>, Vec<f64>);

impl Ranged for Span {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, place: &f64, pixels: (i32, i32)) -> i32 {
        RangedCoordf64::from(self.range()).map(place, pixels)
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() { Vec::new() } else { self.1.clone() }
    }

    fn range(&self) -> Range<f64> {
        self.0.clone()
    }
}

impl Chart {
    pub fn svg(&self) -> String {
        let mut svg = String::new();
        self.draw(&mut svg).expect("drawing into memory succeeds");
        svg
    }

    fn draw(&self, svg: &mut String) -> Result<(), Box<dyn std::error::Error>> {
        let (plot_height, label_width, is_joined) = match &self.y {
            Axis::Names(names) => (50 + 19 * names.len() as u32, 140, false),
            _ => (300, 76, true),
        };
        let head_height = LINE_HEIGHT * (self.lines.len() as i32 + 2);
        let root = SVGBackend::with_string(svg, (WIDTH, head_height as u32 + plot_height))
            .into_drawing_area();
        root.fill(&WHITE)?;
        let font =
            |size| TextStyle::from(("sans-serif", size)).pos(Pos::new(HPos::Left, VPos::Center));
        root.draw_text(&self.title, &font(20), (8, 16))?;

        let place = |&(x, y): &(f64, f64)| (self.x.place(x), self.y.place(y));
        let places = || self.lines.iter().flat_map(|line| &line.points).map(place);
        let mut plot = ChartBuilder::on(&root)
            .margin_top(head_height)
            .margin_right(20)
            .x_label_area_size(46)
            .y_label_area_size(label_width)
            .build_cartesian_2d(
                self.x.span(places().map(|p| p.0)),
                self.y.span(places().map(|p| p.1)),
            )?;
        plot.configure_mesh()
            .bold_line_style(BLACK.mix(0.1))
            .label_style(("sans-serif", 17))
            .x_desc(self.x.name())
            .y_desc(self.y.name())
            .x_label_formatter(&|&place| self.x.label(place))
            .y_label_formatter(&|&place| self.y.label(place))
            .draw()?;

        for ((line, colour), row) in self.lines.iter().zip(COLOURS.iter().cycle()).zip(2..) {
            // Every other line has hollow marks, so that colour is not the only clue.
            let mark = if row % 2 == 0 { colour.filled() } else { colour.stroke_width(2) };
            root.draw(&Circle::new((14, row * LINE_HEIGHT), 4, mark))?;
            root.draw_text(
                &shorten(&line.label, LONGEST_LABEL),
                &font(17),
                (26, row * LINE_HEIGHT),
            )?;
            if is_joined {
                plot.draw_series(LineSeries::new(
                    line.points.iter().map(place),
                    colour.stroke_width(2),
                ))?;
            }
            plot.draw_series(line.points.iter().map(|point| Circle::new(place(point), 4, mark)))?;
        }
        Ok(root.present()?)
    }
}

/// Keeps both ends, which is where commands and paths differ.
fn shorten(text: &str, most: usize) -> String {
    let letters: Vec<_> = crate::harness::printable(text).chars().collect();
    if letters.len() <= most {
        return letters.into_iter().collect();
    }
    letters[..most / 3]
        .iter()
        .chain(&['…'])
        .chain(&letters[letters.len() - most * 2 / 3..])
        .collect()
}

//! Where a judge system expects a case's files.

use std::path::{Path, PathBuf};

use crate::input::{Column, Entry, Manifest};

const OJ_SAMPLE: &str = "sample-";
const POLYGON_SAMPLE: &str = "example.";
const KATTIS_SAMPLES: &str = "data/sample/";
const FEWEST_DIGITS: usize = 3;

/// How the files of a corpus are named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// `NAME.in` and `NAME.out`, for online-judge-tools.
    Oj,
    /// `data/secret/NAME.in`, `.ans` and `.desc`, for Kattis and DOMjudge.
    Kattis,
    /// `tests/01` and `tests/01.a`.
    Polygon,
}

impl Layout {
    /// The layout of the corpus in a folder, or the default where there is none.
    pub(super) fn of(folder: &Path) -> Self {
        let is_there = |layout: &Self| {
            Manifest::open(&layout.manifest(folder))
                .is_ok_and(|manifest| manifest.entries.iter().any(|entry| layout.holds(entry)))
        };
        [Self::Oj, Self::Kattis, Self::Polygon].into_iter().find(is_there).unwrap_or(Self::Oj)
    }

    pub(super) fn manifest(self, folder: &Path) -> PathBuf {
        folder.join(if self == Self::Kattis { Manifest::PLAIN_NAME } else { Manifest::HIDDEN_NAME })
    }

    /// Whether an entry is a case in this layout, and lies inside the manifest's folder.
    pub(super) fn holds(self, entry: &Entry) -> bool {
        entry.get(Column::Answer).ends_with(self.endings()[1])
            && entry.files().any(|(path, _)| path == entry.get(Column::Input))
    }

    /// The paths of an input, its answer and, if the layout has one, its description.
    pub(super) fn paths_beside(self, input: &str) -> Vec<String> {
        let endings = self.endings();
        let stem = input.strip_suffix(endings[0]).unwrap_or(input);
        endings.iter().map(|ending| format!("{stem}{ending}")).collect()
    }

    pub(super) fn files_of_a_case(self) -> usize {
        self.endings().len()
    }

    pub(super) fn input_ending(self) -> &'static str {
        self.endings()[0]
    }

    fn endings(self) -> &'static [&'static str] {
        match self {
            Self::Oj => &[".in", ".out"],
            Self::Kattis => &[".in", ".ans", ".desc"],
            Self::Polygon => &["", ".a"],
        }
    }

    /// What stands before the number in an input's path.
    fn prefix(self, is_sample: bool) -> String {
        match self {
            Self::Oj if is_sample => OJ_SAMPLE.into(),
            Self::Oj => String::new(),
            Self::Kattis if is_sample => KATTIS_SAMPLES.into(),
            Self::Kattis => "data/secret/".into(),
            Self::Polygon if is_sample => format!("statements/english/{POLYGON_SAMPLE}"),
            Self::Polygon => "tests/".into(),
        }
    }
}

/// Whether an input lies where one of the layouts keeps its samples.
pub fn is_sample(input: &Path) -> bool {
    let name = input.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(OJ_SAMPLE)
        || name.starts_with(POLYGON_SAMPLE)
        || input.parent().is_some_and(|folder| folder.ends_with(KATTIS_SAMPLES))
}

/// Names new samples, or new tests, so that they sort after those that a corpus has.
///
/// A corpus keeps the number of digits that it began with. A longer number gets a letter in front,
/// which sorts after every digit: `999`, `a1000`, `a9999`, `b10000`.
pub(super) struct Numbering {
    layout: Layout,
    prefix: String,
    last: Number,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Number {
    value: u64,
    /// How many digits there is room for without a letter.
    digits: usize,
}

impl Numbering {
    /// Goes on after `entries`. The first `count` cases of a new corpus need no letter.
    pub fn after(entries: &[Entry], layout: Layout, of_samples: bool, count: usize) -> Self {
        let last = entries
            .iter()
            .filter(|entry| {
                layout.holds(entry) && is_sample(entry.get(Column::Input).as_ref()) == of_samples
            })
            .filter_map(|entry| Number::in_path(entry.get(Column::Input)))
            .max();
        let none_yet = Number { value: 0, digits: count.to_string().len().max(FEWEST_DIGITS) };
        Self { layout, prefix: layout.prefix(of_samples), last: last.unwrap_or(none_yet) }
    }

    /// The path of the next input.
    pub fn next(&mut self, name: &str) -> String {
        self.last.value += 1;
        let Self { layout, prefix, last: Number { value, digits } } = self;
        // Polygon finds its tests by the pattern `%02d`.
        if *layout == Layout::Polygon {
            return format!("{prefix}{value:02}");
        }
        let mut number = format!("{value:0digits$}");
        if number.len() > *digits {
            number.insert(0, letter_for(number.len()));
        }
        format!("{prefix}{number}-{name}{}", layout.input_ending())
    }
}

impl Number {
    fn in_path(input: &str) -> Option<Self> {
        let name = input.rsplit('/').next()?;
        let name = name.trim_start_matches(OJ_SAMPLE).trim_start_matches(POLYGON_SAMPLE);
        let number = name.split(['-', '.']).next()?;
        let (value, digits) = match number.strip_prefix(letter_for(number.len().checked_sub(1)?)) {
            Some(value) => (value, FEWEST_DIGITS),
            None => (number, number.len().max(FEWEST_DIGITS)),
        };
        Some(Self { value: value.parse::<u32>().ok()?.into(), digits })
    }
}

/// `a` for four digits, `b` for five, and so on.
fn letter_for(digits: usize) -> char {
    ('a'..='z').nth(digits.saturating_sub(FEWEST_DIGITS + 1)).unwrap_or('z')
}

/// A name without the number that [`Numbering`] put before it.
pub(super) fn without_number(name: &str) -> &str {
    let name = name.trim_start_matches(OJ_SAMPLE);
    match name.split_once('-') {
        Some((_, rest)) if Number::in_path(name).is_some() => rest,
        _ => name,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbering_after(input: &str) -> Numbering {
        let entry = Entry::default().with_paths(&[input.into(), "x.out".into()]);
        Numbering::after(&[entry], Layout::Oj, false, 1)
    }

    #[test]
    fn names_sort_in_byte_order_however_a_corpus_grows() {
        let mut names = vec![Numbering::after(&[], Layout::Oj, false, 5).next("x")];
        while names.len() < 10_001 {
            names.push(numbering_after(names.last().unwrap()).next("x"));
        }
        assert!(names.is_sorted());
        assert_eq!(names[998..1000], ["999-x.in", "a1000-x.in"]);
        assert_eq!(names[10_000], "b10001-x.in");
    }

    #[test]
    fn a_corpus_that_starts_large_starts_with_more_digits() {
        assert_eq!(Numbering::after(&[], Layout::Oj, false, 1200).next("x"), "0001-x.in");
        assert_eq!(numbering_after("group/0999-x.in").next("y"), "1000-y.in");
    }
}

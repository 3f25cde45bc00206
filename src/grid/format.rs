//! How a problem writes its grids.

use std::ops::{Range, RangeInclusive};

use super::{Grid, Letters, Size, fields, is_filler};
use crate::order::Order;

/// A cell's symbol is kept as one byte.
pub(crate) const MOST_SYMBOLS: usize = 256;

/// The text of a problem's input: a header, rows of symbols, and perhaps a footer.
///
/// Each symbol is empty or filled. Families draw that shape, and then spread the symbols over it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Format {
    /// `ROWS` and `COLS` stand for the size, and `SIDE` for both. Other words and line ends are
    /// literal.
    pub header: &'static str,
    /// A literal last line, or nothing.
    pub footer: &'static str,
    /// What stands between the cells of a row.
    pub separator: &'static str,
    /// The symbols of an empty cell.
    pub empty: &'static [&'static str],
    /// The symbols of a filled cell.
    pub filled: &'static [&'static str],
    /// Further symbols, which only some cells have.
    pub marks: &'static [Mark],
    /// What the outermost cells must be.
    pub border: Border,
}

/// A symbol that is put on empty cells, such as a start or a source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    /// How it is written.
    pub symbol: &'static str,
    /// How many cells of a grid have it.
    pub count: RangeInclusive<usize>,
}

/// What the outermost cells of a grid must be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Border {
    /// They are like any other.
    #[default]
    Any,
    /// They are all empty.
    Empty,
    /// They are all filled.
    Filled,
}

impl Format {
    /// `ROWS COLS`, and then rows of `0` and `1` with nothing between them.
    pub const PLAIN: Self = Self {
        header: "ROWS COLS",
        footer: "",
        separator: "",
        empty: &["0"],
        filled: &["1"],
        marks: &[],
        border: Border::Any,
    };

    /// Every symbol, in the order of their indices: the empty ones, the filled ones, the marks.
    pub(crate) fn symbols(&self) -> impl Iterator<Item = &'static str> + use<> {
        let marks = self.marks.iter().map(|mark| &mark.symbol);
        self.empty.iter().chain(self.filled).chain(marks).copied()
    }

    pub(crate) fn index_of(&self, symbol: &str) -> Option<u8> {
        self.symbols().position(|known| known == symbol).map(|index| index as u8)
    }

    /// The indices of the filled symbols, or of the empty ones.
    pub(crate) fn class(&self, is_filled: bool) -> Range<usize> {
        if is_filled { self.empty.len()..self.first_mark() } else { 0..self.empty.len() }
    }

    pub(crate) fn first_mark(&self) -> usize {
        self.empty.len() + self.filled.len()
    }

    pub(crate) fn is_filled(&self, symbol: u8) -> bool {
        self.class(true).contains(&symbol.into())
    }

    /// The two letters of a format whose cells need only one bit each.
    pub(crate) fn letters(&self) -> Option<Letters> {
        let ([empty], [filled], [], "" | " ") =
            (self.empty, self.filled, self.marks, self.separator)
        else {
            return None;
        };
        let (&[empty], &[filled]) = (empty.as_bytes(), filled.as_bytes()) else { return None };
        Some(Letters { empty, filled, marked: filled, spaced: !self.separator.is_empty() })
    }

    /// What should be the cells of a line, each with its offset in bytes. Where every symbol is one
    /// character, nothing need stand between them.
    pub(crate) fn cells<'a>(&self, line: &'a str) -> impl Iterator<Item = (&'a str, usize)> {
        let has_long_symbols = self.has_long_symbols();
        let is_gap = |character| is_filler(character) || self.separator.contains(character);
        let mut characters = line.char_indices().peekable();
        std::iter::from_fn(move || {
            let (start, _) = characters.find(|&(_, character)| !is_gap(character))?;
            while has_long_symbols && characters.next_if(|&(_, next)| !is_gap(next)).is_some() {}
            let end = characters.peek().map_or(line.len(), |&(end, _)| end);
            Some((&line[start..end], start))
        })
    }

    fn has_long_symbols(&self) -> bool {
        self.symbols().any(|symbol| symbol.chars().nth(1).is_some())
    }

    /// The symbols in words, for a message.
    pub(crate) fn expected_symbols(&self) -> String {
        let quoted: Vec<_> = self.symbols().map(|symbol| format!("'{symbol}'")).collect();
        match &quoted[..] {
            [first, second, _, _, _, .., last] => format!("{first}, {second} and so on, to {last}"),
            few => few.join(" or "),
        }
    }

    pub(crate) fn is_square(&self) -> bool {
        self.header.contains("SIDE")
    }

    /// The header of a grid, without its last line end.
    pub(crate) fn header_of(&self, size: Size) -> String {
        let rows = size.rows.to_string();
        self.header
            .replace("ROWS", &rows)
            .replace("SIDE", &rows)
            .replace("COLS", &size.cols.to_string())
    }

    /// The width of the border that the format prescribes.
    pub(crate) fn margin(&self) -> usize {
        usize::from(self.border != Border::Any)
    }

    /// The size within that border.
    pub(crate) fn inside(&self, size: Size) -> Size {
        Size { rows: size.rows - 2 * self.margin(), cols: size.cols - 2 * self.margin() }
    }

    /// The shortest side that has a cell within that border.
    pub(crate) fn least_side(&self) -> usize {
        1 + 2 * self.margin()
    }

    /// The largest size within `size` that has the format's proportions.
    pub(crate) fn fitted(&self, size: Size) -> Size {
        let side = size.rows.min(size.cols);
        if self.is_square() { Size { rows: side, cols: side } } else { size }
    }

    /// The size of a grid in this format, or why no grid has it.
    pub(crate) fn size(&self, rows: usize, cols: usize) -> Result<Size, String> {
        let least = self.least_side();
        if rows.min(cols) < least {
            return Err(format!("{rows}x{cols} is too small: each side is at least {least}"));
        }
        if self.is_square() && rows != cols {
            return Err(format!("{rows}x{cols} is not square, as this problem's grids are"));
        }
        Size::new(rows, cols)
    }

    /// The first column of a grid's row at which its border is not as prescribed.
    #[inline]
    pub(crate) fn border_breach(&self, size: Size, row: usize, words: &[u64]) -> Option<usize> {
        let is_wrong = |&col: &usize| {
            (words[col / 64] >> (col % 64) & 1 == 1) != (self.border == Border::Filled)
        };
        match self.border {
            Border::Any => None,
            _ if row == 0 || row == size.rows - 1 => (0..size.cols).find(is_wrong),
            _ => [0, size.cols - 1].into_iter().find(is_wrong),
        }
    }

    /// A shape within the border that the format prescribes.
    pub(crate) fn bordered(&self, interior: &Grid) -> Grid {
        match self.border {
            Border::Any => interior.clone(),
            Border::Empty => interior.bordered(),
            Border::Filled => interior.inverted().bordered().inverted(),
        }
    }

    /// Why grids could not be written and read back in this format, with the field at fault.
    pub(crate) fn flaw(&self) -> Option<(&'static str, String)> {
        let has_size =
            |word: &&str| ["ROWS", "COLS", "SIDE"].iter().any(|size| word.contains(size));
        let mut sizes: Vec<_> = fields(self.header).filter(has_size).collect();
        sizes.order_by(Ord::cmp);
        if sizes != ["COLS", "ROWS"] && sizes != ["SIDE"] {
            return Some(("header", "the header needs the words ROWS and COLS, or SIDE".into()));
        }
        if self.footer.contains('\n') {
            return Some(("footer", "the footer is one line".into()));
        }
        if self.separator.contains(['\n', '\r']) {
            return Some((
                "separator",
                "a row is one line, so its separator has no line end".into(),
            ));
        }
        let marks: Vec<_> = self.marks.iter().map(|mark| mark.symbol).collect();
        let mut earlier = Vec::new();
        for (field, symbols) in [("empty", self.empty), ("filled", self.filled), ("marks", &marks)]
        {
            if symbols.is_empty() && field != "marks" {
                return Some((field, format!("`{field}` needs at least one symbol")));
            }
            for &symbol in symbols {
                if let Some(flaw) = self.flaw_of_symbol(symbol, &earlier) {
                    return Some((field, flaw));
                }
                earlier.push((symbol, field));
            }
        }
        None
    }

    fn flaw_of_symbol(&self, symbol: &str, earlier: &[(&str, &str)]) -> Option<String> {
        let is_long = symbol.chars().nth(1).is_some();
        let is_word = symbol.trim_start_matches('-').chars().all(char::is_alphanumeric);
        if earlier.len() == MOST_SYMBOLS {
            Some(format!("there are over {MOST_SYMBOLS} symbols in all"))
        } else if let Some((_, field)) = earlier.iter().find(|(other, _)| *other == symbol) {
            Some(format!("the symbol {symbol:?} is already among `{field}`"))
        } else if symbol.contains(char::is_control) || !self.cells(symbol).eq([(symbol, 0)]) {
            Some(format!(
                "{symbol:?} cannot be a symbol: it is blank, or has a space or a separator"
            ))
        } else if is_long && !is_word {
            Some(format!(
                "{symbol:?} is no character, word or whole number; `empty` and `filled` also take a list of those, or a range of numbers such as \"1..9\""
            ))
        } else if is_long && self.separator.is_empty() {
            Some(format!(
                "the symbol {symbol:?} has several characters, so a `separator` is needed"
            ))
        } else {
            None
        }
    }
}

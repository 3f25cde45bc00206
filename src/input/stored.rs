//! An answer that came with a grid, in a file of its own or stated in a post.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::OnceLock;

use super::answer_text::{answers_in, lines};
use super::posts::{Stated, is_map_row, is_numbers, starts_with_grid};
use super::source::Source;
use crate::grid::{fields, is_clean, read_text};
use crate::problems::{Answer, AnswerForm, Outcome, Puzzle, Verdict, short_hash, tokens};
use crate::text::shown;

/// A file up to this long is read once and kept, for a check and a hash alike.
const SHORT_FILE: usize = 4 << 10;
/// A longer one streams through a buffer that stays in cache.
const BUFFER: usize = 64 << 10;
/// Room for an answer's titles, and for the longest spelling of each of its cells.
const TITLE_BYTES: usize = 16 << 20;
const MOST_BYTES_PER_CELL: usize = 16;
/// The answers to a file of several cases are held in memory.
const LONGEST_LIST: u64 = 1 << 30;

/// An answer that came with a grid. A file is not opened before it is needed.
pub enum StoredAnswer<'a> {
    File {
        source: &'a Source,
        if_short: OnceLock<Vec<u8>>,
    },
    /// Part of a text that holds more than this answer.
    Excerpt {
        place: String,
        text: String,
    },
}

impl<'a> StoredAnswer<'a> {
    pub(super) fn in_file(source: &'a Source) -> Self {
        Self::File { source, if_short: OnceLock::new() }
    }

    pub(super) fn stated(Stated { line, text }: Stated) -> Self {
        Self::Excerpt { place: format!("the answer on line {line}"), text }
    }

    /// `AC` if it is the `expected` answer, however it was spelled; `WA`; or `RTE` if its file cannot
    /// be read.
    pub fn judge(&self, puzzle: &Puzzle, expected: &Answer) -> Outcome {
        match self.difference(puzzle, expected) {
            Ok(None) => Outcome::new(Verdict::Ac, ""),
            Ok(Some(detail)) => Outcome::new(Verdict::Wa, format!("{}: {detail}", self.place())),
            Err(cause) => Outcome::new(Verdict::Rte, format!("{}: {cause}", self.place())),
        }
    }

    /// Identifies `context` and its text together, unless that cannot be read.
    pub fn hash_with(&self, context: &str) -> Option<String> {
        let mut hasher = blake3::Hasher::new();
        hasher.update(context.as_bytes());
        self.read(|text| {
            while let piece @ [_, ..] = text.fill_buf()? {
                hasher.update(piece);
                let length = piece.len();
                text.consume(length);
            }
            Ok(short_hash(&hasher))
        })
        .ok()
    }

    /// The first rule of form that the file of this right answer breaks.
    pub fn broken_rule(&self, puzzle: &Puzzle, expected: &Answer) -> Option<String> {
        let Self::File { .. } = self else { return None };
        let rule = self.read(|text| expected.broken_rule(puzzle.grid(), text));
        let rule = rule.unwrap_or_else(|cause| Some(cause.to_string()))?;
        Some(format!("{}: {rule}", self.place()))
    }

    fn place(&self) -> String {
        match self {
            Self::File { source, .. } => shown(source.path.file_name().unwrap_or_default()),
            Self::Excerpt { place, .. } => place.clone(),
        }
    }

    fn read<T>(&self, with: impl FnOnce(&mut dyn BufRead) -> io::Result<T>) -> io::Result<T> {
        let (source, if_short) = match self {
            Self::Excerpt { text, .. } => return with(&mut text.as_bytes()),
            Self::File { source, if_short } => (source, if_short),
        };
        if let Some(whole) = if_short.get() {
            return with(&mut &whole[..]);
        }
        source.read(|file| {
            let mut start = Vec::with_capacity(SHORT_FILE);
            if file.take(SHORT_FILE as u64).read_to_end(&mut start)? < SHORT_FILE {
                return with(&mut &if_short.get_or_init(|| start)[..]);
            }
            with(&mut start.chain(BufReader::with_capacity(BUFFER, file)))
        })?
    }

    fn difference(&self, puzzle: &Puzzle, expected: &Answer) -> io::Result<Option<String>> {
        let grid = puzzle.grid();
        if self.read(|text| is_clean(text, |out| expected.write(grid, out)))? {
            return Ok(None);
        }
        let longest = TITLE_BYTES + MOST_BYTES_PER_CELL * grid.size().cells();
        let text = self.read(|text| {
            let mut start = text.take(longest as u64);
            Ok(Some(read_text(&mut start)?).filter(|_| start.limit() > 0))
        })?;
        let Some(text) = text else {
            return Ok(Some("far too long for an answer to this grid".into()));
        };
        for answer in answers_in(&text, grid, expected) {
            let Some(mismatch) = expected.compare(grid, &answer) else { continue };
            if puzzle.problem().is_built_in()
                && starts_with_grid(text.as_bytes(), &[puzzle.problem()])
            {
                return Ok(Some("this is an input grid, not an answer".into()));
            }
            return Ok(Some(mismatch.detail + &other_problem(puzzle, &answer).unwrap_or_default()));
        }
        Ok(None)
    }
}

/// Names the look-alike problem whose answers have as many numbers as this wrong one.
fn other_problem(puzzle: &Puzzle, answer: &[u8]) -> Option<String> {
    let problem = puzzle.problem();
    let form = AnswerForm::Numbers(tokens(answer).count());
    if form == problem.answer_form() || !is_numbers(&String::from_utf8_lossy(answer)) {
        return None;
    }
    let other = problem.look_alikes().find(|other| other.answer_form() == form)?;
    Some(format!("; it looks like an answer to {}, not to {problem}", other.with_number()))
}

/// The file of answers to a file of several cases, dealt out to them in order.
pub(super) struct AnswerList<'a> {
    source: &'a Source,
    /// `None` if the file cannot be read.
    lines: Option<std::vec::IntoIter<String>>,
}

impl<'a> AnswerList<'a> {
    pub fn new(source: &'a Source) -> Self {
        let text = source.read(|text| read_text(text.take(LONGEST_LIST))).flatten().ok();
        let lines = text.map(|text| Vec::from_iter(lines(&text).map(String::from)).into_iter());
        Self { source, lines }
    }

    /// The next case's answer. The last case gets all that is left, so nothing goes unchecked.
    pub fn deal(&mut self, puzzle: &Puzzle, is_last: bool) -> crate::Result<StoredAnswer<'a>> {
        // Checking the file as a whole reports why it cannot be read.
        let whole = StoredAnswer::in_file(self.source);
        let Some(lines) = &mut self.lines else { return Ok(whole) };
        let form = puzzle.problem().answer_form();
        let mut missing = match form {
            AnswerForm::Map(_) => puzzle.grid().rows(),
            AnswerForm::Numbers(count) => count,
            AnswerForm::Words => tokens(&puzzle.try_expected()?.text(puzzle.grid())).count(),
        };
        let mut text = String::new();
        while (missing > 0 || is_last)
            && let Some(line) = lines.next()
        {
            let parts = match form {
                AnswerForm::Words => line.split_whitespace().count(),
                _ if is_numbers(&line) => fields(&line).count(),
                _ if is_map_row(&line) => 1,
                _ => continue,
            };
            missing = missing.saturating_sub(parts);
            text += &line;
            text.push('\n');
        }
        Ok(StoredAnswer::Excerpt { place: whole.place(), text })
    }
}

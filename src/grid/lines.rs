//! Lines of text, streamed through one small buffer.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::{Flaw, ReadError};
use crate::error::{AtPath, refuse};
use crate::text::shown;

/// The buffer starts small for the sake of small files, and stops growing where it still fits in
/// cache, unless a single line needs more.
const FIRST_BUFFER: usize = 4 << 10;
const FULL_BUFFER: usize = 64 << 10;
/// Vectors read up to this many bytes past the end of a row.
const PADDING: usize = 128;
/// Every source gets one, and few use it.
const UTF16_BUFFER: usize = 1 << 10;

/// Text as UTF-8 without a byte-order mark, whether it was saved as UTF-8 or UTF-16.
pub fn decoded<'a>(source: impl Read + 'a) -> DecodeReaderBytes<Box<dyn Read + 'a>, Vec<u8>> {
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.utf8_passthru(true).strip_bom(true);
    builder
        .build_with_buffer(Box::new(source) as _, vec![0; UTF16_BUFFER])
        .expect("it is long enough")
}

/// All of a [`decoded`] source. Bytes that are not text become U+FFFD.
pub fn read_text(source: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    decoded(source).read_to_end(&mut bytes)?;
    Ok(String::from_utf8(bytes).unwrap_or_else(|e| String::from_utf8_lossy(e.as_bytes()).into()))
}

/// The text of a recipe or a problem file.
pub fn read_settings(path: &Path) -> crate::Result<String> {
    const MOST_BYTES: u64 = 4 << 20;
    let mut file = File::open(path).at(path)?.take(MOST_BYTES);
    let text = read_text(&mut file).at(path)?;
    if file.limit() == 0 {
        refuse!("{}: too long for a recipe or a problem file; the limit is 4 MiB", shown(path));
    }
    Ok(text)
}

/// Whether a character only separates or pads: spaces of any kind, and a spreadsheet's marks.
pub fn is_filler(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '"' | '\u{200b}' | '\u{feff}')
}

/// What stands between the fillers of a line.
pub fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_filler).filter(|field| !field.is_empty())
}

/// Splits at LF, CRLF or a lone CR, and lends each line without copying it.
pub struct Lines<'a> {
    source: DecodeReaderBytes<Box<dyn Read + 'a>, Vec<u8>>,
    is_exhausted: bool,
    buffer: Vec<u8>,
    /// The part of the buffer that has not been lent yet.
    start: usize,
    end: usize,
    after_cr: bool,
    number: usize,
}

impl<'a> Lines<'a> {
    /// The lines of a source, [`decoded`].
    pub fn new(source: impl Read + 'a) -> Self {
        // Without a buffer beneath it, the look for a byte-order mark is a system call of its own.
        let source = BufReader::with_capacity(FIRST_BUFFER, source);
        Self {
            source: decoded(source),
            is_exhausted: false,
            buffer: vec![0; FIRST_BUFFER],
            start: 0,
            end: 0,
            after_cr: false,
            number: 0,
        }
    }

    /// The number of the last line returned, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The next line. One far longer than `longest` is refused before it is all in memory.
    pub fn next(&mut self, longest: usize) -> Result<Option<&[u8]>, ReadError> {
        let mut searched = 0;
        let length = loop {
            self.skip_lf_after_cr();
            let unread = &self.buffer[self.start..self.end];
            if let Some(found) = memchr::memchr2(b'\n', b'\r', &unread[searched..]) {
                self.after_cr = unread[searched + found] == b'\r';
                break searched + found;
            }
            searched = unread.len();
            if searched > longest {
                return Err(Flaw::EndlessLine.at(self.number + 1, 1));
            }
            if self.refill()? == 0 {
                if searched == 0 {
                    return Ok(None);
                }
                break searched;
            }
        };
        let line = &self.buffer[self.start..][..length];
        self.start = self.end.min(self.start + length + 1);
        self.number += 1;
        Ok(Some(line))
    }

    /// Looks for a line of `length` bytes in the buffer; a space may follow them. Returns those bytes
    /// with [`PADDING`] more, and the line's length with its end. The caller must check that no other
    /// line end is among them.
    #[inline]
    pub(super) fn peek_line_of(&mut self, length: usize) -> Option<(&[u8], usize)> {
        self.skip_lf_after_cr();
        let ending = match self.buffer[self.start..self.end].get(length..)? {
            [b'\n', ..] => 1,
            [b'\r' | b' ', b'\n', ..] => 2,
            [b' ', b'\r', b'\n', ..] => 3,
            _ => return None,
        };
        Some((self.buffer[self.start..].get(..length + PADDING)?, length + ending))
    }

    #[inline]
    pub(super) fn skip_line(&mut self, length: usize) {
        self.start += length;
        self.number += 1;
    }

    #[inline]
    fn skip_lf_after_cr(&mut self) {
        if self.after_cr && self.start < self.end {
            self.start += usize::from(self.buffer[self.start] == b'\n');
            self.after_cr = false;
        }
    }

    fn refill(&mut self) -> io::Result<usize> {
        if self.is_exhausted {
            return Ok(0);
        }
        let was_full = self.end == self.buffer.len();
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            self.end -= self.start;
            self.start = 0;
        }
        if was_full && self.buffer.len() < FULL_BUFFER.max(2 * self.end) {
            self.buffer.resize(2 * self.buffer.len(), 0);
        }
        loop {
            match self.source.read(&mut self.buffer[self.end..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
                Ok(count) => {
                    self.end += count;
                    self.is_exhausted = count == 0;
                    return Ok(count);
                }
            }
        }
    }
}

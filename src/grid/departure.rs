//! Compares a text with its clean form as both stream by, so that neither is ever held whole.

use std::io::{self, BufRead, Read, Write};

/// Enough to recognise a byte-order mark.
const BYTES_SHOWN: u64 = 3;

/// The first place where a text is not the clean one.
pub struct Departure {
    pub line: usize,
    pub column: usize,
    /// The next few bytes of the text; none if it ends here.
    pub found: Vec<u8>,
    /// The next byte of the clean form, unless that ends here.
    pub wanted: Option<u8>,
}

/// Whether `text` is what `write_clean` writes.
pub fn is_clean(
    text: impl BufRead,
    write_clean: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<bool> {
    Matcher { text, passed: |_: &[u8]| {}, wanted: None }.accepts(write_clean)
}

/// Where `text` first differs from what `write_clean` writes, if it does.
pub fn first_departure(
    text: impl BufRead,
    write_clean: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<Option<Departure>> {
    let (mut line, mut column) = (1, 1);
    let passed = |same: &[u8]| match memchr::memrchr(b'\n', same) {
        Some(last_line_end) => {
            line += memchr::memchr_iter(b'\n', same).count();
            column = same.len() - last_line_end;
        }
        None => column += same.len(),
    };
    let mut matcher = Matcher { text, passed, wanted: None };
    if matcher.accepts(write_clean)? {
        return Ok(None);
    }
    let Matcher { text, wanted, .. } = matcher;
    let mut found = Vec::new();
    text.take(BYTES_SHOWN).read_to_end(&mut found)?;
    Ok(Some(Departure { line, column, found, wanted }))
}

/// Accepts only the bytes that come next in `text`.
struct Matcher<Text, Passed> {
    text: Text,
    /// Is shown the bytes that were accepted.
    passed: Passed,
    /// The byte that it refused.
    wanted: Option<u8>,
}

impl<Text: BufRead, Passed: FnMut(&[u8])> Matcher<Text, Passed> {
    fn accepts(
        &mut self,
        write_clean: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<bool> {
        let written = write_clean(self);
        if self.wanted.is_some() {
            return Ok(false);
        }
        written?;
        Ok(self.text.fill_buf()?.is_empty())
    }
}

impl<Text: BufRead, Passed: FnMut(&[u8])> Write for Matcher<Text, Passed> {
    fn write(&mut self, clean: &[u8]) -> io::Result<usize> {
        let same = &clean[..common_length(self.text.fill_buf()?, clean)];
        if same.is_empty() {
            self.wanted = clean.first().copied();
        }
        self.text.consume(same.len());
        (self.passed)(same);
        Ok(same.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn common_length(first: &[u8], second: &[u8]) -> usize {
    let length = first.len().min(second.len());
    if first[..length] == second[..length] {
        return length;
    }
    first.iter().zip(second).take_while(|(a, b)| a == b).count()
}

//! Where each grid's rows lie in a CSV that is laid out as floodbench writes it. With that, several
//! threads can each read a part.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;
use std::sync::Mutex;

use super::{Decoder, header};
use crate::error::{AtPath, Result};
use crate::pool::lock;
use crate::results::GridResults;

/// The file is scanned this many bytes at a time. A longer line ends the index.
const PIECE: u64 = 64 << 10;

pub struct RowIndex<'a> {
    path: &'a Path,
    scan: Mutex<Scan<'a>>,
}

/// Goes through the lines only as far as anyone has asked, and tells grids apart by their names.
struct Scan<'a> {
    file: &'a File,
    /// Where the rows of each grid begin. Once it is over, the last is where they all end.
    bounds: Vec<u64>,
    next_line: u64,
    last_name: Option<Vec<u8>>,
    is_over: bool,
}

impl<'a> RowIndex<'a> {
    pub fn of(path: &'a Path, file: &'a File) -> Result<Self> {
        let next_line = header().len() as u64;
        let is_over = read_at(file, 0..next_line).at(path)? != header();
        let scan = Scan { file, bounds: Vec::new(), next_line, last_name: None, is_over };
        Ok(Self { path, scan: Mutex::new(scan) })
    }

    /// The rows of the grids at these places, as far as the index goes.
    pub fn read(&self, grids: Range<usize>) -> Result<Part> {
        lock(&self.scan).part(grids).at(self.path)
    }
}

/// The rows of some consecutive grids.
pub struct Part {
    rows: Vec<u8>,
    bounds: Vec<u64>,
}

impl Part {
    /// The results of each grid, with the byte at which its rows end in the file. They stop at the
    /// first whose rows are not as floodbench writes them.
    pub fn grids(&self) -> impl Iterator<Item = (GridResults, u64)> {
        let mut decoder = Decoder::default();
        let place = |bound| (bound - self.bounds[0]) as usize;
        self.bounds.array_windows().map_while(move |&[start, end]| {
            Some((decoder.decode(self.rows.get(place(start)..place(end))?)?, end))
        })
    }
}

impl Scan<'_> {
    fn part(&mut self, grids: Range<usize>) -> io::Result<Part> {
        while self.bounds.len() <= grids.end && !self.is_over {
            self.scan_piece()?;
        }
        let wanted = self.bounds.iter().take(grids.end + 1).skip(grids.start);
        let bounds = Vec::from_iter(wanted.copied());
        let [start, end] = [bounds.first(), bounds.last()].map(|it| it.copied().unwrap_or(0));
        Ok(Part { rows: read_at(self.file, start..end)?, bounds })
    }

    /// A line that is torn, or that holds a CR or the zeros that a power cut leaves, ends the index.
    fn scan_piece(&mut self) -> io::Result<()> {
        let piece = read_at(self.file, self.next_line..self.next_line + PIECE)?;
        let line_ends = memchr::memchr3_iter(b'\n', b'\r', 0, &piece);
        let mut start = 0;
        for end in line_ends.take_while(|&end| piece[end] == b'\n') {
            let name = first_field(&piece[start..end]);
            if self.last_name.as_deref() != Some(name) {
                name.clone_into(self.last_name.get_or_insert_default());
                self.bounds.push(self.next_line + start as u64);
            }
            start = end + 1;
        }
        self.next_line += start as u64;
        if start == 0 {
            self.bounds.push(self.next_line);
            self.is_over = true;
        }
        Ok(())
    }
}

fn first_field(line: &[u8]) -> &[u8] {
    let end = match line.first() {
        Some(b'"') => memchr::memmem::find(line, b"\","),
        _ => memchr::memchr(b',', line),
    };
    &line[..end.unwrap_or(line.len())]
}

/// These bytes, as far as the file has them.
fn read_at(mut file: &File, bytes: Range<u64>) -> io::Result<Vec<u8>> {
    let length = bytes.end - bytes.start;
    let mut text = Vec::with_capacity(length as usize);
    file.seek(SeekFrom::Start(bytes.start))?;
    file.take(length).read_to_end(&mut text)?;
    Ok(text)
}

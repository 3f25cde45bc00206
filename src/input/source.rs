//! Where a text comes from: a file, a stream or a zip's member.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::archive::{Member, members};
use crate::error::{AtPath, Result, refuse};
use crate::grid::read_text;
use crate::text::{portable, shown};

/// What messages and results call the path `-`.
const STANDARD_INPUT: &str = "standard input";
/// More than the largest grid takes.
const LONGEST_STREAM: u64 = 1 << 30;
/// How much of a file is read to tell what it holds.
const START_BYTES: u64 = 64 << 10;

#[derive(Clone)]
pub struct Source {
    /// As the user would write it. A member's path goes on from its zip's.
    pub path: PathBuf,
    pub(super) access: Access,
}

#[derive(Clone)]
pub enum Access {
    File,
    /// A pipe or a device, which can be read only once.
    Stream,
    /// All that a stream gave.
    Held(Arc<Vec<u8>>),
    Member(Box<Member>),
    /// It is a finding in itself, for this cause.
    Faulty(Box<str>),
}

impl Source {
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), access: Access::File }
    }

    /// The files of a zip, each with its path in there.
    pub fn members_of(zip: &Path) -> io::Result<Vec<(String, Self)>> {
        Ok(Self::entries_of(zip)?.into_iter().filter(|(name, _)| !name.ends_with('/')).collect())
    }

    /// Its folders too, whose paths end in `/`.
    pub fn entries_of(zip: &Path) -> io::Result<Vec<(String, Self)>> {
        let source = |(name, member): (String, Member)| {
            let path = zip.join(&name);
            (name, Self { path, access: Access::Member(member.into()) })
        };
        Ok(members(zip)?.into_iter().map(source).collect())
    }

    pub(super) fn standard_input() -> Self {
        Self { path: STANDARD_INPUT.into(), access: Access::Stream }
    }

    pub(super) fn faulty(path: PathBuf, cause: impl ToString) -> Self {
        Self { path, access: Access::Faulty(cause.to_string().into()) }
    }

    /// Opens it for `with`.
    pub fn read<T>(&self, with: impl FnOnce(&mut dyn Read) -> T) -> io::Result<T> {
        let (mut with, mut result) = (Some(with), None);
        self.open_for(&mut |text| result = with.take().map(|with| with(text)))?;
        Ok(result.expect("a source that opens is read once"))
    }

    /// Unlike [`Self::read`], it is not generic, and so is compiled once.
    fn open_for(&self, with: &mut dyn FnMut(&mut dyn Read)) -> io::Result<()> {
        match &self.access {
            Access::Stream if self.is_standard_input() => with(&mut io::stdin().lock()),
            Access::File | Access::Stream => with(&mut File::open(&self.path)?),
            Access::Held(bytes) => with(&mut &bytes[..]),
            Access::Member(member) => member.read(with)?,
            Access::Faulty(cause) => return Err(io::Error::other(&**cause)),
        }
        Ok(())
    }

    /// Enough of its text to tell what it holds, unless it cannot be read.
    pub fn start(&self) -> Option<String> {
        self.read(|text| read_text(text.take(START_BYTES))).flatten().ok()
    }

    /// Its bytes, or 0 if that is not known.
    pub(super) fn length(&self) -> u64 {
        match &self.access {
            Access::File => self.path.metadata().map_or(0, |file| file.len()),
            Access::Held(bytes) => bytes.len() as u64,
            Access::Member(member) => member.length(),
            Access::Stream | Access::Faulty(_) => 0,
        }
    }

    /// Reads a stream to its end, so that it can be read again like any file.
    pub(super) fn hold(&mut self) -> Result<()> {
        let Access::Stream = self.access else { return Ok(()) };
        let mut bytes = Vec::new();
        self.read(|text| text.take(LONGEST_STREAM + 1).read_to_end(&mut bytes))
            .flatten()
            .at(&self.path)?;
        if bytes.len() as u64 > LONGEST_STREAM {
            refuse!("{}: past the limit of 1 GiB for a pipe; save it as a file", shown(&self.path));
        }
        self.access = Access::Held(bytes.into());
        Ok(())
    }

    /// Whether it lies in no folder, and so has no answer or manifest beside it.
    pub(super) fn is_stream(&self) -> bool {
        matches!(self.access, Access::Stream | Access::Held(_))
    }

    pub(super) fn is_member(&self) -> bool {
        matches!(self.access, Access::Member(_))
    }

    fn is_standard_input(&self) -> bool {
        self.is_stream() && self.path.as_os_str() == STANDARD_INPUT
    }

    /// Its path, with `/` between folders on every platform.
    pub fn name(&self) -> String {
        portable(&self.path)
    }

    /// The file that holds it.
    pub(super) fn on_disk(&self) -> &Path {
        match &self.access {
            Access::Member(member) => member.archive(),
            // On Unix, this leads to the file that a shell has redirected.
            _ if self.is_standard_input() => Path::new("/dev/stdin"),
            _ => &self.path,
        }
    }
}

/// `post.txt` and 2, for `post.txt#2`.
pub(super) fn split_case_number(name: &str) -> Option<(&str, usize)> {
    let (file, number) = name.rsplit_once('#')?;
    Some((file, number.parse().ok()?))
}

/// `post.txt`, for the name of one of its several cases.
pub fn file_of_case(name: &str) -> Option<&str> {
    split_case_number(name).map(|(file, _)| file)
}

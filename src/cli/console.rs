//! Results on standard output, and messages on standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use crate::Error;
use crate::input::Grids;
use crate::process::join_command;
use crate::report::Summary;
use crate::store::CaseFile;
use crate::text::{count, printable, shown};
use anyhow::Result;

/// Colours are stripped unless they are wanted. Windows' classic console is switched to escape
/// codes, which takes the stream itself.
pub fn print(text: impl Display) -> Result<()> {
    let text = text.to_string();
    Ok(write_to(&mut anstream::stdout().lock(), |out| out.write_all(text.as_bytes()))?)
}

pub fn stream(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    write_to(&mut io::stdout().lock(), write)
}

/// A reader that leaves early, as `head` does, is no error.
fn write_to(
    out: &mut dyn Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    match write(out).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(Error::Io { path: "standard output".into(), cause })
        }
        _ => Ok(()),
    }
}

pub fn tell(message: impl Display) {
    let _ = writeln!(anstream::stderr(), "{message}");
}

/// A line on each kind of thing that was not taken.
pub fn notes(grids: &Grids) -> String {
    grids.notes().into_iter().map(|note| note + "\n").collect()
}

/// A line on how many files' grids went unchecked against an answer of their own, if any did.
pub fn without_answer(grids: &Grids, summary: &Summary) -> String {
    match summary.without_stored_answer() {
        without @ 1.. if grids.are_files() => {
            format!("{} had no stored answer.\n", count(without, "grid"))
        }
        _ => String::new(),
    }
}

/// A floodbench command line that can be pasted into a shell.
pub fn command(arguments: impl IntoIterator<Item = String>) -> String {
    let words: Vec<_> = ["floodbench".into()].into_iter().chain(arguments).collect();
    printable(&join_command(&words)).into_owned()
}

pub fn saved(file: &CaseFile) -> String {
    let grid = shown(file.grid_path());
    match file.answer_path() {
        Some(answer) => format!("Saved as {grid}, with the expected answer in {}.", shown(answer)),
        None => format!("Written to {grid}."),
    }
}

//! What the harness and a launcher say to each other: one line of JSON each way.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Request {
    pub words: Vec<String>,
    pub input: PathBuf,
    pub output: PathBuf,
    pub allowance: Allowance,
}

/// An error says why the program did not start.
pub type Reply = Result<Usage, String>;

/// A program that takes more of any of these is killed.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Allowance {
    pub wall: Duration,
    pub memory_kib: u64,
    pub output_bytes: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Usage {
    pub ending: Ending,
    pub wall: Duration,
    pub cpu: Duration,
    pub peak_kib: u64,
    pub output_bytes: u64,
    pub stderr_tail: String,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Exit(i32),
    Signal(i32),
}

impl std::fmt::Display for Ending {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let name = match *self {
            Self::Exit(code) => return write!(f, "exit code {code}"),
            Self::Signal(libc::SIGSEGV) => "SIGSEGV",
            Self::Signal(libc::SIGABRT) => "SIGABRT",
            Self::Signal(libc::SIGFPE) => "SIGFPE",
            Self::Signal(libc::SIGBUS) => "SIGBUS",
            Self::Signal(libc::SIGILL) => "SIGILL",
            Self::Signal(libc::SIGKILL) => "SIGKILL",
            Self::Signal(libc::SIGTERM) => "SIGTERM",
            Self::Signal(number) => return write!(f, "signal {number}"),
        };
        write!(f, "signal {name}")
    }
}

pub fn send(mut socket: impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    socket.write_all(&line)
}

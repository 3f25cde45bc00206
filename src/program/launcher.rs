//! The harness's handle on a launcher: a small, long-lived process that starts programs.
//!
//! Linux passes a parent's peak memory on to the programs it starts, so the harness, which holds
//! large grids, cannot start them itself. A launcher also outlives a killed harness for long enough
//! to kill the program that it is running.

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Seek};
use std::net::Shutdown;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{self, Child, Command, Stdio};
use std::time::Duration;

use rustix::fs::{MemfdFlags, memfd_create};

use super::protocol::{Reply, Request, send};
use super::{Allowance, Program, Usage};
use crate::error::{AtPath, Error, Result, refuse};
use crate::interrupt;
use crate::problems::Puzzle;

/// The argument that makes the floodbench executable call [`super::serve`].
pub const LAUNCHER_ARGUMENT: &str = "__launcher";
const INTERRUPT_CHECK: Duration = Duration::from_millis(50);

pub struct Launcher {
    process: Child,
    socket: BufReader<UnixStream>,
    /// Files in memory, so that a program never waits for its input or for room to write.
    input: File,
    output: File,
}

impl Launcher {
    pub fn start(floodbench: &Path) -> Result<Self> {
        let start = || -> io::Result<Self> {
            let in_memory = |name| memfd_create(name, MemfdFlags::CLOEXEC).map(File::from);
            let (input, output) = (in_memory("input")?, in_memory("output")?);
            let (ours, theirs) = UnixStream::pair()?;
            ours.set_read_timeout(Some(INTERRUPT_CHECK))?;
            let mut command = Command::new(floodbench);
            // With a group and a name of its own, it survives whatever ends the harness, and cleans up.
            command.arg0("launcher").arg(LAUNCHER_ARGUMENT).process_group(0);
            let process = command.stdin(OwnedFd::from(theirs)).stdout(Stdio::null()).spawn()?;
            Ok(Self { process, socket: BufReader::new(ours), input, output })
        };
        start().at(floodbench)
    }

    /// Runs a program on a grid. Returns its output too, unless that is over the allowance.
    pub fn run(
        &mut self,
        program: &Program,
        puzzle: &Puzzle,
        allowance: Allowance,
    ) -> Result<(Usage, Vec<u8>)> {
        let name = &program.name;
        let lost = |error| Error::Refused(format!("cannot run `{name}`: {error}"));
        self.ask(program, puzzle, allowance).map_err(lost)?;
        let mut line = Vec::new();
        while let Err(error) = self.socket.read_until(b'\n', &mut line) {
            if error.kind() != ErrorKind::WouldBlock {
                return Err(lost(error));
            }
            interrupt::check()?;
        }
        let usage = match serde_json::from_slice::<Reply>(&line) {
            Ok(Ok(usage)) => usage,
            Ok(Err(cause)) => refuse!("cannot start `{name}`: {cause}"),
            Err(_) => refuse!("cannot run `{name}`: its launcher was killed"),
        };
        let length = Some(usage.output_bytes).filter(|&length| length <= allowance.output_bytes);
        let mut output = vec![0; length.unwrap_or(0) as usize];
        self.output.read_exact_at(&mut output, 0).map_err(lost)?;
        Ok((usage, output))
    }

    fn ask(&mut self, program: &Program, puzzle: &Puzzle, allowance: Allowance) -> io::Result<()> {
        self.input.rewind()?;
        puzzle.write(&mut self.input)?;
        let length = self.input.stream_position()?;
        self.input.set_len(length)?;
        let [input, output] = [&self.input, &self.output]
            .map(|file| PathBuf::from(format!("/proc/{}/fd/{}", process::id(), file.as_raw_fd())));
        let request = Request { words: program.words.clone(), input, output, allowance };
        send(self.socket.get_ref(), &request)
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        let _ = self.socket.get_ref().shutdown(Shutdown::Both);
        let _ = self.process.wait();
    }
}

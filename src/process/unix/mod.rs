//! The back end for Linux and macOS.
//!
//! [`supervise`] runs one program, either in this process or in a [`launcher`]. It needs only POSIX
//! and a table of processes, and uses Linux's own [`Facilities`] where they are there.

mod launcher;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
mod protocol;
mod resources;
mod serve;
mod supervise;
mod tree;

use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use launcher::Launchers;
#[cfg(target_os = "linux")]
use linux as system;
#[cfg(target_os = "macos")]
use macos as system;
use protocol::Request;
pub use serve::serve_if_launcher;
use supervise::Host;
pub use system::processor_name;

use super::streams::Streams;
use super::{BackEnd, Command, Finished, Limits, PlatformRunner, Runner};

/// The facilities of Linux that a runner may use. It does without any that the system lacks, so the
/// only reason to leave one out is to test that.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Facilities {
    /// `memfd_create`, for input and output. Temporary files stand in.
    pub memory_files: bool,
    /// `pidfd_open`, to learn of a program's end. A waiting thread stands in.
    pub pidfd: bool,
    /// `/proc/PID/task/*/children`. A search of all processes stands in.
    pub child_lists: bool,
    /// A launcher's adoption of orphans. A memory of the processes seen so far stands in.
    pub subreaper: bool,
}

impl Facilities {
    /// All of them.
    pub const LINUX: Self =
        Self { memory_files: true, pidfd: true, child_lists: true, subreaper: true };
    /// None of them, as on macOS. `FLOODBENCH_BACK_END=portable` makes this the default.
    pub const PORTABLE: Self =
        Self { memory_files: false, pidfd: false, child_lists: false, subreaper: false };

    /// Like [`runner_with_launchers`](super::runner_with_launchers) if there is an `executable`,
    /// and otherwise like [`runner`](super::runner).
    pub fn runner(self, executable: Option<PathBuf>) -> Arc<dyn Runner> {
        let launchers = executable.map(Launchers::new);
        Arc::new(PlatformRunner(Unix { facilities: self, launchers }))
    }
}

pub fn runner(executable: Option<PathBuf>) -> Arc<dyn Runner> {
    let portable = std::env::var_os("FLOODBENCH_BACK_END").is_some_and(|name| name == "portable");
    let facilities = if portable { Facilities::PORTABLE } else { Facilities::LINUX };
    facilities.runner(executable)
}

struct Unix {
    facilities: Facilities,
    launchers: Option<Launchers>,
}

impl BackEnd for Unix {
    fn carry_out(&self, command: &Command, input: &[u8], limits: &Limits) -> io::Result<Finished> {
        system::check_process_table()?;
        let request =
            Request { command: command.clone(), limits: *limits, facilities: self.facilities };
        let streams = Streams::new(input, || self.nameless_file())?;
        let finished = match &self.launchers {
            Some(launchers) => launchers.run(&request, &streams)?,
            None => supervise::run(&request, &streams, Host::Library)?,
        };
        streams.add_output(finished, limits)
    }
}

impl Unix {
    fn nameless_file(&self) -> io::Result<File> {
        let in_memory = self.facilities.memory_files.then(system::memory_file).flatten();
        in_memory.map_or_else(tempfile::tempfile, Ok)
    }
}

//! Runs a command on some bytes, under limits, and tells what it used and printed.
//!
//! It measures programs. It is not a sandbox: a program can do whatever its user can.

mod ending;
mod excerpt;
mod find;
mod meter;
mod streams;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;
mod words;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use ending::Ending;
pub use find::find_program;
#[cfg(unix)]
use unix as platform;
#[cfg(unix)]
pub use unix::Facilities;
#[cfg(windows)]
use windows as platform;
pub use words::{join_command, split_command};

pub use crate::clock::thread_cpu_time;
use crate::error::{Error, Result};
use crate::interrupt;
use crate::text::shown;

/// What to run. No shell reads it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Command {
    /// The program and its arguments. With a `folder`, name the program by its full path, as
    /// [`find_program`] gives it: systems differ on where a relative path starts.
    pub words: Vec<OsString>,
    /// Where it runs; by default in the current folder.
    pub folder: Option<PathBuf>,
    /// Variables to set, beside those that it inherits.
    pub env: Vec<(OsString, OsString)>,
}

impl Command {
    /// A program and its arguments, to run in the current folder.
    pub fn new(words: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self { words: words.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    fn to_std(&self) -> io::Result<std::process::Command> {
        let Some((program, arguments)) = self.words.split_first() else {
            return Err(io::Error::other("the command is empty"));
        };
        let mut command = std::process::Command::new(program);
        command.args(arguments).envs(self.env.iter().cloned());
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        Ok(command)
    }
}

/// What a run may take. A program that goes over the time, the memory or the output is killed, and
/// its [`Finished`] then holds a figure above that limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// The limit on [`Finished::charged`].
    pub time: Duration,
    /// The limit on [`Finished::peak_kib`].
    pub memory_kib: u64,
    /// The stack to ask the system for.
    pub stack_kib: u64,
    /// The limit on [`Finished::output_bytes`].
    pub output_bytes: u64,
}

/// What a run used and printed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finished {
    /// How the program ended. Look at the limits first: going over one ends in a kill.
    pub ending: Ending,
    /// The time from its start to its end.
    pub wall: Duration,
    /// The processor time of its threads and of the processes that it started.
    pub cpu: Duration,
    /// What counts against the time limit: `wall`, less the time spent waiting for a processor.
    pub charged: Duration,
    /// The highest resident memory of any one of its processes, if that could be measured.
    pub peak_kib: Option<u64>,
    /// Its standard output, up to the limit.
    pub output: Vec<u8>,
    /// The length of all its standard output.
    pub output_bytes: u64,
    /// Its standard error. Of a long one, the first and the last 8 KiB are kept.
    pub stderr: String,
    /// The stack that the system granted. There is none where the linker sets the stack.
    pub stack_kib: Option<u64>,
}

/// Runs programs, from any number of threads at once.
pub trait Runner: Send + Sync {
    /// Runs a command with `input` as its standard input, and then kills whatever it left running.
    ///
    /// An error is never the program's doing. It is [`Error::Interrupted`] soon after
    /// [`request`](crate::interrupt::request).
    fn run(&self, command: &Command, input: &[u8], limits: &Limits) -> Result<Finished>;
}

/// The part of a [`Runner`] that differs by platform.
trait BackEnd: Send + Sync {
    /// Returns early, with any result, once a stop is requested.
    fn carry_out(&self, command: &Command, input: &[u8], limits: &Limits) -> io::Result<Finished>;
}

struct PlatformRunner<B>(B);

impl<B: BackEnd> Runner for PlatformRunner<B> {
    fn run(&self, command: &Command, input: &[u8], limits: &Limits) -> Result<Finished> {
        interrupt::check()?;
        let finished = self.0.carry_out(command, input, limits);
        interrupt::check()?;
        finished.map_err(|cause| {
            let program = command.words.first().map(shown).unwrap_or_default();
            Error::Refused(format!("cannot run `{program}`: {cause}"))
        })
    }
}

/// A runner that starts programs from this process, and changes nothing in it.
///
/// On Unix, a peak below this process's own is sampled, so a very short run may have none, and a
/// process that detaches itself at once can escape. [`runner_with_launchers`] does better.
pub fn runner() -> Arc<dyn Runner> {
    platform::runner(None)
}

/// The fastest and most exact runner of this platform. `executable` is a program whose `main`
/// starts with [`serve_if_launcher`], such as the current one.
pub fn runner_with_launchers(executable: PathBuf) -> Arc<dyn Runner> {
    platform::runner(Some(executable))
}

/// If a runner started this process as its launcher, does that job, and gives the exit code.
pub fn serve_if_launcher() -> Option<ExitCode> {
    platform::serve_if_launcher()
}

/// The processor's model, if the system names it.
pub fn processor_name() -> Option<String> {
    platform::processor_name().map(|name| name.trim().to_owned())
}

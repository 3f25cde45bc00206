//! A second build of a C or C++ source, with AddressSanitizer and UBSan.

use std::sync::Mutex;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::build::Builder;
use super::flags::Linking;
use super::source::Source;
use super::{Language, Program, ProgramOptions};
use crate::error::{Error, Result};
use crate::pool::lock;

/// A sanitized program is many times slower and larger, and is not run to be measured.
const SANITIZED_TIME: Duration = Duration::from_secs(20);
const SANITIZED_MEMORY_MIB: u64 = 4096;

/// A sanitized build that may be going on in a thread of its own.
#[derive(Default)]
pub struct EarlyBuild(Mutex<Option<JoinHandle<Result<Option<Program>>>>>);

impl EarlyBuild {
    pub fn start(source: &Source, language: &'static Language, options: &ProgramOptions) -> Self {
        let (source, options) = (source.clone(), options.clone());
        let thread = thread::Builder::new().spawn(move || build(&source, language, &options));
        Self(Mutex::new(thread.ok()))
    }

    /// Waits for the build, unless none was started or it has been taken already.
    pub fn take(&self) -> Option<Result<Option<Program>>> {
        lock(&self.0).take()?.join().ok()
    }
}

impl Drop for EarlyBuild {
    /// A thread that is still running at the exit would leave its folder behind.
    fn drop(&mut self) {
        self.take();
    }
}

/// There is none if the compiler has no sanitizers.
pub fn build(
    source: &Source,
    language: &'static Language,
    options: &ProgramOptions,
) -> Result<Option<Program>> {
    let options = ProgramOptions {
        time_limit: options.time_limit.max(Some(SANITIZED_TIME)),
        memory_limit_mib: options.memory_limit_mib.max(Some(SANITIZED_MEMORY_MIB)),
        stack_limit_mib: Some(options.largest_stack_mib()),
        ..options.clone()
    };
    match Builder::new(language, &options)?.build_linked(source, Linking::Sanitized) {
        Ok(build) => Ok(Some(Program::of_build(build, &options))),
        Err(Error::DoesNotCompile { .. }) => Ok(None),
        Err(error) => Err(error),
    }
}

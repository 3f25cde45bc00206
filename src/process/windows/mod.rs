//! The back end for Windows. Each run has a job object, which nothing that it starts outlives.
//! A program's peak is its own there, so no launcher is needed.

mod job;
mod sleep;

use std::io;
use std::os::windows::io::AsHandle;
use std::path::PathBuf;
use std::process::{Child, ExitCode, ExitStatus};
use std::sync::Arc;
use std::thread;
use std::time::Instant;

use job::Job;
use sleep::SleepDetector;

use super::excerpt::Excerpt;
use super::meter::{Meter, Sample, TICK};
use super::streams::Streams;
use super::{BackEnd, Command, Ending, Finished, Limits, PlatformRunner, Runner};
use crate::interrupt;

pub fn runner(_launcher: Option<PathBuf>) -> Arc<dyn Runner> {
    Arc::new(PlatformRunner(Jobs))
}

pub fn serve_if_launcher() -> Option<ExitCode> {
    None
}

pub fn processor_name() -> Option<String> {
    let key = r"HARDWARE\DESCRIPTION\System\CentralProcessor\0";
    windows_registry::LOCAL_MACHINE.open(key).ok()?.get_string("ProcessorNameString").ok()
}

struct Jobs;

impl BackEnd for Jobs {
    fn carry_out(&self, command: &Command, input: &[u8], limits: &Limits) -> io::Result<Finished> {
        let streams = Streams::new(input, tempfile::tempfile)?;
        let mut command = command.to_std()?;
        streams.connect(&mut command)?;
        let job = Job::new()?;
        let (mut child, start) = job.spawn(&mut command)?;

        let mut pipe = child.stderr.take().expect("standard error is piped");
        let reader = thread::Builder::new().spawn(move || {
            let mut excerpt = Excerpt::default();
            io::copy(&mut pipe, &mut excerpt).map(|_| excerpt.into_text())
        })?;
        let meter = watch(&job, &child, start, &streams, limits)?;
        let wall = start.elapsed();

        job.kill()?;
        let finished = Finished {
            ending: ending(child.wait()?),
            stderr: reader.join().expect("reading does not panic")?,
            ..meter.finish(wall, job.cpu()?, job::peak_kib(child.as_handle()))
        };
        streams.add_output(finished, limits)
    }
}

/// Returns when the program ends or goes over a limit, or when a stop is requested.
fn watch(
    job: &Job,
    child: &Child,
    start: Instant,
    streams: &Streams,
    limits: &Limits,
) -> io::Result<Meter> {
    let mut meter = Meter::default();
    let mut detector = SleepDetector::new(job::idle_time());
    while !job::ends_within(child, TICK)? && interrupt::check().is_ok() {
        let wall = start.elapsed();
        let cpu = job.cpu()?;
        let is_asleep = detector.is_asleep(wall, cpu, job::idle_time());
        let runnable = if is_asleep { 0 } else { 1 };
        meter.record(wall, Sample { cpu, runnable, peak_kib: job.peak_kib()? });
        if meter.is_over(limits) || streams.is_over(limits)? {
            break;
        }
    }
    Ok(meter)
}

/// An exception's code becomes the exit code. Its first byte tells it from a negative number.
fn ending(status: ExitStatus) -> Ending {
    let code = status.code().expect("Windows has no signals");
    match code.to_be_bytes() {
        [0x80 | 0xC0 | 0xE0, ..] => Ending::Exception(code.cast_unsigned()),
        _ => Ending::Exit(code),
    }
}

//! Measures how much of a verification only one thread can do at a time.
//!
//! `serial-share FOLDER [quick]` prints the milliseconds of the whole batch on one thread, and then
//! those of each serial step. It needs two idle cores.

use std::fs::File;
use std::io::{self, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use floodbench::batch::{Batch, Verification};
use floodbench::corpus::Grids;
use floodbench::process::thread_cpu_time;
use floodbench::report::Summary;
use floodbench::results::csv::CsvFile;
use floodbench::results::{Collector, GridResults};
use floodbench::{BuiltIn, Result};

const ROUNDS: usize = 5;

/// The time that threads have spent delivering results, which they do in turn.
static DELIVERING: Mutex<Duration> = Mutex::new(Duration::ZERO);

fn delivering<T>(step: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = step();
    *DELIVERING.lock().unwrap() += start.elapsed();
    result
}

#[derive(Default)]
struct TimedSummary(Summary);

impl Collector for TimedSummary {
    fn add(&mut self, results: GridResults) {
        self.0.add(results);
    }

    fn merge(&mut self, later: Self) {
        delivering(|| self.0.merge(later.0));
    }
}

struct TimedFile(File);

impl Write for TimedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        delivering(|| self.0.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

struct Times {
    whole: Duration,
    /// How long one of two threads had nothing to do while the files were found.
    finding: Duration,
    delivering: Duration,
}

fn cpu_of_the_pool() -> Duration {
    rayon::broadcast(|_| thread_cpu_time().expect("the system has thread clocks")).into_iter().sum()
}

fn verify(folder: &str, quick: bool) -> Result<Times> {
    *DELIVERING.lock().unwrap() = Duration::ZERO;
    let csv =
        CsvFile::to_stream("the CSV", TimedFile(tempfile::tempfile().expect("a scratch file")));
    let cpu_at_start = cpu_of_the_pool();
    let start = Instant::now();
    let grids = Grids::of_paths(&[folder], None)?;
    let finding = (2 * start.elapsed()).saturating_sub(cpu_of_the_pool() - cpu_at_start);

    let mut batch = Batch::new(grids, &[&BuiltIn::Fast])?.with_csv(csv);
    batch.verify::<TimedSummary>(Verification { quick, ..Verification::default() })?;
    let delivering = *DELIVERING.lock().unwrap();
    Ok(Times { whole: start.elapsed(), finding, delivering })
}

fn rounds_on(threads: usize, folder: &str, quick: bool) -> Result<Vec<Times>> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("a pool");
    (0..ROUNDS).map(|_| pool.install(|| verify(folder, quick))).collect()
}

fn median_ms(rounds: &[Times], part: fn(&Times) -> Duration) -> String {
    let mut times: Vec<_> = rounds.iter().map(part).collect();
    times.sort();
    format!("{:.3}", times[times.len() / 2].as_secs_f64() * 1e3)
}

fn main() -> Result<()> {
    let folder = std::env::args().nth(1).expect("the first argument is a folder");
    let quick = std::env::args().nth(2).is_some_and(|mode| mode == "quick");
    println!("{}", median_ms(&rounds_on(1, &folder, quick)?, |times| times.whole));
    let on_two = rounds_on(2, &folder, quick)?;
    println!("{}", median_ms(&on_two, |times| times.finding));
    println!("{}", median_ms(&on_two, |times| times.delivering));
    Ok(())
}

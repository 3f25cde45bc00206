//! Adds up what a running program uses, from a sample every few milliseconds.
//!
//! A program is charged the time that it would have taken on an idle machine: its processor time,
//! shared among the threads that could have run side by side, and the time for which all its threads
//! slept. What remains of the wall time was spent waiting for a processor, whether behind other
//! programs or under a container's quota.

use std::num::NonZero;
use std::sync::LazyLock;
use std::thread;
use std::time::Duration;

use super::{Finished, Limits};

/// The time between samples.
pub const TICK: Duration = Duration::from_millis(10);
/// A killed process that is stuck in the kernel runs no more code, and is not waited for longer.
pub const TIME_TO_DIE: Duration = Duration::from_secs(5);

static PROCESSORS: LazyLock<u32> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get) as u32);

/// A program and the processes that it started, at one moment.
#[derive(Clone, Copy, Default)]
pub struct Sample {
    /// Their processor time so far.
    pub cpu: Duration,
    /// The most threads of any of them that are running or waiting for a processor.
    pub runnable: u32,
    /// The highest resident memory of any of them.
    pub peak_kib: Option<u64>,
}

#[derive(Default)]
pub struct Meter {
    wall: Duration,
    cpu: Duration,
    charged: Duration,
    peak_kib: Option<u64>,
    /// At the last sample, if there was one.
    runnable: Option<u32>,
}

impl Meter {
    /// Takes in a sample from `wall` after the start.
    pub fn record(&mut self, wall: Duration, sample: Sample) {
        if sample.runnable == 0 {
            let interval = wall.saturating_sub(self.wall);
            // On a busy machine samples come late, and one alone says little of a long interval.
            let slept_throughout = self.runnable == Some(0);
            self.charged += if slept_throughout { interval } else { interval.min(TICK) };
        }
        self.runnable = Some(sample.runnable);
        self.advance(wall, sample.cpu, sample.peak_kib);
    }

    pub fn is_over(&self, limits: &Limits) -> bool {
        self.charged > limits.time || self.peak_kib > Some(limits.memory_kib)
    }

    /// Takes in the system's own totals for a program that has ended.
    pub fn finish(mut self, wall: Duration, cpu: Duration, peak_kib: Option<u64>) -> Finished {
        self.advance(wall, cpu, peak_kib);
        Finished {
            wall,
            cpu: self.cpu,
            charged: self.charged,
            peak_kib: self.peak_kib,
            ..Finished::default()
        }
    }

    fn advance(&mut self, wall: Duration, cpu: Duration, peak_kib: Option<u64>) {
        let side_by_side = match self.runnable {
            Some(threads @ 2..) => threads.min(*PROCESSORS),
            _ => 1,
        };
        let worked = cpu.saturating_sub(self.cpu) / side_by_side;
        self.charged = wall.min(self.charged + worked);
        self.wall = wall;
        self.cpu = self.cpu.max(cpu);
        self.peak_kib = self.peak_kib.max(peak_kib);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: fn(u64) -> Duration = Duration::from_millis;

    /// The charge for a second in which each 10 ms brings this much work, by this many threads.
    fn charged_ms(work_ms: u64, runnable: u32) -> u128 {
        let mut meter = Meter::default();
        for tick in 1..=100 {
            meter.record(
                MS(10 * tick),
                Sample { cpu: MS(work_ms * tick), runnable, peak_kib: None },
            );
        }
        meter.finish(MS(1000), MS(work_ms * 100), None).charged.as_millis()
    }

    #[test]
    fn work_and_sleep_are_charged_and_waiting_is_not() {
        assert_eq!(charged_ms(10, 1), 1000);
        assert_eq!(charged_ms(0, 0), 1000);
        assert_eq!(charged_ms(2, 1), 200);
    }

    #[test]
    fn threads_share_their_work_as_far_as_there_are_processors() {
        assert_eq!(charged_ms(2, 2), if *PROCESSORS > 1 { 100 } else { 200 });
    }

    #[test]
    fn no_charge_exceeds_the_wall_time() {
        assert_eq!(charged_ms(30, 1), 1000);
    }

    #[test]
    fn one_late_sample_does_not_turn_waiting_into_sleep() {
        let mut meter = Meter::default();
        meter.record(MS(900), Sample::default());
        assert_eq!(meter.charged, TICK);
    }
}

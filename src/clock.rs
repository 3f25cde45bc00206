//! The processor time of a thread.

use std::time::Duration;

/// The processor time that this thread has used.
#[cfg(unix)]
pub fn thread_cpu_time() -> Option<Duration> {
    use rustix::time::{ClockId, clock_gettime};
    clock_gettime(ClockId::ThreadCPUTime).try_into().ok()
}

/// Windows does not keep it finely enough to time a short call.
#[cfg(not(unix))]
pub fn thread_cpu_time() -> Option<Duration> {
    None
}

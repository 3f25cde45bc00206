//! The processor time of a thread, and how often it has slept.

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

/// How often this thread has given up its processor to sleep or to wait for something. Being pushed
/// aside by another program does not count.
#[cfg(target_os = "linux")]
pub fn thread_sleeps() -> Option<u64> {
    // SAFETY: `rusage` holds only integers, so zeros are a value of it.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: the call writes only to `usage`.
    let status = unsafe { libc::getrusage(libc::RUSAGE_THREAD, &raw mut usage) };
    (status == 0).then_some(usage.ru_nvcsw as u64)
}

/// Other systems do not count it for a thread.
#[cfg(not(target_os = "linux"))]
pub fn thread_sleeps() -> Option<u64> {
    None
}

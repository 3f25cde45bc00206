//! The processes below this one, from `/proc`. A process may end at any moment, so one that cannot
//! be read is left out.

use std::fs;

use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process, wait};

fn children(parent: Pid) -> Vec<Pid> {
    let threads = fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten();
    let lists: String = threads
        .filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok())
        .collect();
    lists.split_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
}

/// The highest resident peak of any process below this one.
pub fn peak_kib() -> u64 {
    let peak = |pid: Pid| {
        let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
        status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
    };
    let (mut pending, mut highest) = (children(getpid()), 0);
    while let Some(pid) = pending.pop() {
        highest = highest.max(peak(pid).unwrap_or(0));
        pending.extend(children(pid));
    }
    highest
}

/// Kills and reaps whatever is left, even in another process group. Orphans become children of this
/// process, so that comes down to killing children until there are none.
pub fn kill_all() {
    while let Ok(reaped) = wait(WaitOptions::NOHANG) {
        if reaped.is_none() {
            let killed =
                children(getpid()).into_iter().filter(|&c| kill_process(c, Signal::KILL).is_ok());
            if killed.count() == 0 {
                return;
            }
            let _ = wait(WaitOptions::empty());
        }
    }
}

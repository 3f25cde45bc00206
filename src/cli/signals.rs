//! Ctrl-C, SIGTERM and SIGHUP all ask the job to stop in good order.

use std::time::Duration;

use crate::interrupt;
use anyhow::Result;

use super::{console, progress};

/// How long a job has to reach a point where it can stop.
const GRACE: Duration = Duration::from_secs(3);

pub fn stop_gracefully() -> Result<()> {
    let is_under_nohup = ignore_hangup();
    ctrlc::set_handler(|| {
        interrupt::request();
        std::thread::sleep(GRACE);
        progress::clear_shown();
        console::tell("interrupted");
        std::process::exit(super::INTERRUPTED.into());
    })?;
    if is_under_nohup {
        ignore_hangup();
    }
    Ok(())
}

/// Returns whether SIGHUP was ignored already.
#[cfg(unix)]
fn ignore_hangup() -> bool {
    // SAFETY: ignoring a signal installs no code to run.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}

#[cfg(not(unix))]
fn ignore_hangup() -> bool {
    false
}

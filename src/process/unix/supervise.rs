//! Starts one program, watches it, and leaves nothing of it running.

use std::io::{self, ErrorKind, Read};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStderr, Command};
use std::thread;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{ioctl_fionread, retry_on_intr};
use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, WaitOptions, getrlimit, kill_process,
    kill_process_group, setrlimit, wait, waitid,
};

use super::protocol::Request;
use super::tree::ProcessTree;
use super::{resources, system};
use crate::clock::thread_cpu_time;
use crate::interrupt;
use crate::process::Finished;
use crate::process::excerpt::Excerpt;
use crate::process::meter::{Meter, TICK};
use crate::process::streams::Streams;

/// Sampling gets at most one part in this many of a processor.
const PAUSE_PER_SAMPLING_TIME: u32 = 10;
/// The pauses double from this up to a [`TICK`], so that a quick program's sleep is seen too.
const FIRST_SAMPLE: Duration = Duration::from_millis(2);
/// The kernel's counts of resident pages are approximate.
const PEAK_SLACK_KIB: u64 = 8 << 10;

/// The process that does the supervising.
#[derive(Clone, Copy)]
pub enum Host<'a> {
    /// Someone else's, whose limits, signals and other children must be left alone.
    Library,
    /// A launcher. Its socket becomes readable when the runner gives up or dies.
    Launcher { socket: &'a UnixStream, adopts_orphans: bool },
}

pub fn run(request: &Request, streams: &Streams, host: Host) -> io::Result<Finished> {
    let mut command = request.command.to_std()?;
    streams.connect(command.process_group(0))?;
    let stack = resources::stack_limit(request.limits.stack_kib);

    let start = Instant::now();
    let mut child = match host {
        Host::Library => fork_with_stack(command, stack)?,
        Host::Launcher { .. } => spawn_with_stack(command, stack)?,
    };
    let leader = Pid::from_child(&child);
    let adopts_orphans = matches!(host, Host::Launcher { adopts_orphans: true, .. });
    let mut watch = Watch {
        start,
        tree: ProcessTree::of_program(leader, adopts_orphans, request.facilities.child_lists),
        meter: Meter::default(),
        pipe: child.stderr.take(),
        stderr: Excerpt::default(),
    };
    let watched = exit_notice(leader, request.facilities.pidfd)
        .and_then(|exit| watch.until_over(exit.as_fd(), request, streams, host));
    let wall = start.elapsed();

    if !adopts_orphans {
        watch.tree.kill();
    }
    // Until it is reaped, the leader's id cannot pass to another process.
    let _ = kill_process_group(leader, Signal::KILL);
    let _ = kill_process(leader, Signal::KILL);
    let account = resources::reap(child);
    if adopts_orphans {
        kill_orphans(&mut watch.tree);
    }
    watched?;
    watch.read_stderr()?;

    let account = account?;
    let peak_is_inherited = matches!(host, Host::Library)
        && account.peak_kib <= resources::own_peak_kib() + PEAK_SLACK_KIB;
    let peak_kib = (!peak_is_inherited).then_some(account.peak_kib);
    Ok(Finished {
        ending: account.ending,
        stderr: watch.stderr.into_text(),
        stack_kib: stack.current.filter(|_| system::STACK_IS_SET_AT_START).map(|size| size / 1024),
        ..watch.meter.finish(wall, account.cpu, peak_kib)
    })
}

/// Lets the program inherit its stack limit, which spares a fork.
fn spawn_with_stack(mut command: Command, stack: Rlimit) -> io::Result<Child> {
    let own_stack = getrlimit(Resource::Stack);
    set_stack(stack)?;
    let child = command.spawn();
    let _ = set_stack(own_stack);
    child
}

/// Sets the limits between fork and exec, which leaves those of this process alone.
fn fork_with_stack(mut command: Command, stack: Rlimit) -> io::Result<Child> {
    let prepare = move || {
        system::die_with_parent();
        resources::forbid_core_dumps();
        set_stack(stack)
    };
    // SAFETY: `prepare` makes only system calls, and neither allocates nor takes a lock.
    unsafe { command.pre_exec(prepare) }.spawn()
}

fn set_stack(stack: Rlimit) -> io::Result<()> {
    match setrlimit(Resource::Stack, stack) {
        Err(error) if system::STACK_IS_SET_AT_START => Err(error.into()),
        _ => Ok(()),
    }
}

/// Something that becomes readable when a child ends. It does not reap the child.
fn exit_notice(child: Pid, use_pidfd: bool) -> io::Result<OwnedFd> {
    if use_pidfd && let Some(pidfd) = system::pidfd(child) {
        return Ok(pidfd);
    }
    let (notice, held_open) = io::pipe()?;
    thread::Builder::new().spawn(move || {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
        let _ = retry_on_intr(|| waitid(WaitId::Pid(child), options));
        drop(held_open);
    })?;
    Ok(notice.into())
}

/// Kills and reaps until this process has no children. Mostly it has none, and that is one call.
fn kill_orphans(tree: &mut ProcessTree) {
    let mut may_kill = true;
    while let Ok(reaped) = wait(WaitOptions::NOHANG) {
        if reaped.is_none() {
            if !may_kill {
                return;
            }
            may_kill = tree.kill();
        }
    }
}

struct Watch {
    start: Instant,
    tree: ProcessTree,
    meter: Meter,
    /// The program's standard error, until it is closed.
    pipe: Option<ChildStderr>,
    stderr: Excerpt,
}

impl Watch {
    /// Returns when the program ends or goes over a limit, or when nobody waits for it any more.
    fn until_over(
        &mut self,
        exit: BorrowedFd,
        request: &Request,
        streams: &Streams,
        host: Host,
    ) -> io::Result<()> {
        let socket = match host {
            Host::Library => None,
            Host::Launcher { socket, .. } => Some(socket.as_fd()),
        };
        let mut next_sample = FIRST_SAMPLE;
        loop {
            let sources = [Some(exit), socket, self.pipe.as_ref().map(AsFd::as_fd)];
            let timeout = next_sample.saturating_sub(self.start.elapsed());
            let [ended, abandoned, has_stderr] = readable(sources, timeout)?;
            if ended || abandoned || interrupt::check().is_err() {
                return Ok(());
            }
            if has_stderr && self.read_stderr()? == 0 {
                self.pipe = None;
            }
            if self.start.elapsed() >= next_sample {
                let pause = self.sample();
                next_sample = self.start.elapsed() + pause;
                if self.meter.is_over(&request.limits) || streams.is_over(&request.limits)? {
                    return Ok(());
                }
            }
        }
    }

    /// Takes a sample, and returns how long to wait for the next.
    fn sample(&mut self) -> Duration {
        let before = thread_cpu_time().unwrap_or_default();
        let sample = self.tree.sample();
        self.meter.record(self.start.elapsed(), sample);
        let cost = thread_cpu_time().unwrap_or_default().saturating_sub(before);
        TICK.min(self.start.elapsed()).max(cost * PAUSE_PER_SAMPLING_TIME)
    }

    /// Reads what is in the pipe now, so it never blocks.
    fn read_stderr(&mut self) -> io::Result<u64> {
        let Some(pipe) = &mut self.pipe else { return Ok(0) };
        let waiting = ioctl_fionread(&*pipe)?;
        io::copy(&mut pipe.take(waiting), &mut self.stderr)
    }
}

/// Waits until one of the sources is readable or closed, and tells which are.
fn readable<const N: usize>(
    sources: [Option<BorrowedFd>; N],
    timeout: Duration,
) -> io::Result<[bool; N]> {
    let mut events: Vec<_> =
        sources.iter().flatten().map(|source| PollFd::new(source, PollFlags::IN)).collect();
    match poll(&mut events, Timespec::try_from(timeout).ok().as_ref()) {
        Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error.into()),
        _ => {}
    }
    let mut ready = events.iter().map(|event| !event.revents().is_empty());
    Ok(sources.map(|source| source.is_some() && ready.next() == Some(true)))
}

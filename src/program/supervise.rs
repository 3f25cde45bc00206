//! Inside a launcher: starts one program at a time, watches it, and leaves nothing of it running.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{self, Pid, PidfdFlags, Resource, Rlimit, Signal};

use super::descendants;
use super::protocol::{Allowance, Ending, Reply, Request, Usage, send};

/// How often memory and output are looked at.
const TICK: Duration = Duration::from_millis(10);
const STDERR_TAIL: usize = 300;

/// Answers requests on standard input, a socket, until the harness closes it or dies.
pub fn serve() -> io::Result<()> {
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    process::set_child_subreaper(Some(process::getpid()))?;
    set_limit(Resource::Core, 0)?;
    rustix::thread::set_name(c"launcher")?;
    for line in BufReader::new(&socket).lines() {
        let usage = run(&serde_json::from_str(&line?)?, &socket);
        let reply: Reply = usage.map_err(|error| error.to_string());
        send(&socket, &reply)?;
    }
    Ok(())
}

fn run(request: &Request, socket: &UnixStream) -> io::Result<Usage> {
    let output = File::create(&request.output)?;
    let mut command = Command::new(&request.words[0]);
    command.args(&request.words[1..]).process_group(0).stdin(File::open(&request.input)?);
    command.stdout(output.try_clone()?).stderr(Stdio::piped());
    // The program inherits this. Setting it in the child would take a fork, which is far slower
    // than the spawn that `Command` otherwise uses.
    set_limit(Resource::Stack, request.allowance.memory_kib.saturating_mul(1024))?;

    let start = Instant::now();
    let mut child = command.spawn()?;
    let mut watch = Watch { start, peak_kib: 0, stderr: Vec::new() };
    let watched = watch.until_over(&mut child, &output, socket, request.allowance);
    let wall = start.elapsed();

    // Until it is reaped, the leader's id cannot pass to another process.
    let leader = Pid::from_child(&child);
    let _ = process::kill_process_group(leader, Signal::KILL);
    let _ = child.kill();
    let (ending, resources) = reap(leader)?;
    descendants::kill_all();
    watched?;

    let time = |t: libc::timeval| Duration::new(t.tv_sec as u64, t.tv_usec as u32 * 1000);
    Ok(Usage {
        ending,
        wall,
        cpu: time(resources.ru_utime) + time(resources.ru_stime),
        peak_kib: watch.peak_kib.max(resources.ru_maxrss as u64),
        output_bytes: output.metadata()?.len(),
        stderr_tail: String::from_utf8_lossy(&watch.stderr).trim().into(),
    })
}

struct Watch {
    start: Instant,
    peak_kib: u64,
    stderr: Vec<u8>,
}

impl Watch {
    /// Returns when the program ends, when it goes over its allowance, or when the harness is gone.
    fn until_over(
        &mut self,
        child: &mut Child,
        output: &File,
        socket: &UnixStream,
        allowance: Allowance,
    ) -> io::Result<()> {
        let exit = process::pidfd_open(Pid::from_child(child), PidfdFlags::empty())?;
        let mut stderr = child.stderr.take();
        let mut next_tick = TICK;
        loop {
            let wait = next_tick.min(allowance.wall).saturating_sub(self.start.elapsed());
            let sources =
                [Some(exit.as_fd()), Some(socket.as_fd()), stderr.as_ref().map(AsFd::as_fd)];
            let mut events: Vec<_> =
                sources.iter().flatten().map(|fd| PollFd::new(fd, PollFlags::IN)).collect();
            let wait = Timespec::try_from(wait).ok();
            rustix::io::retry_on_intr(|| poll(&mut events, wait.as_ref()))?;
            let [ended, abandoned, has_stderr] =
                [0, 1, 2].map(|index| events.get(index).is_some_and(|e| !e.revents().is_empty()));

            if has_stderr
                && let Some(pipe) = &stderr
                && self.drain(pipe)? == 0
            {
                stderr = None;
            }
            if ended || abandoned || self.start.elapsed() > allowance.wall {
                return Ok(());
            }
            if self.start.elapsed() >= next_tick {
                next_tick = self.start.elapsed() + TICK;
                self.peak_kib = self.peak_kib.max(descendants::peak_kib());
                if self.peak_kib > allowance.memory_kib
                    || output.metadata()?.len() > allowance.output_bytes
                {
                    return Ok(());
                }
            }
        }
    }

    /// One read empties a pipe of the usual size.
    fn drain(&mut self, pipe: impl AsFd) -> io::Result<usize> {
        self.stderr.reserve(1 << 16);
        let count = rustix::io::read(pipe, spare_capacity(&mut self.stderr))?;
        self.stderr.drain(..self.stderr.len().saturating_sub(STDERR_TAIL));
        Ok(count)
    }
}

/// Sets a soft limit, as far as the hard one allows.
fn set_limit(resource: Resource, wanted: u64) -> io::Result<()> {
    let maximum = process::getrlimit(resource).maximum;
    let current = Some(wanted.min(maximum.unwrap_or(u64::MAX)));
    Ok(process::setrlimit(resource, Rlimit { current, maximum })?)
}

fn reap(child: Pid) -> io::Result<(Ending, libc::rusage)> {
    let mut status = 0;
    // SAFETY: `rusage` is plain integers, for which zero is valid.
    let mut resources = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live values of the right type.
    if unsafe { libc::wait4(child.as_raw_pid(), &mut status, 0, &mut resources) } < 0 {
        return Err(io::Error::last_os_error());
    }
    let ending = if libc::WIFEXITED(status) {
        Ending::Exit(libc::WEXITSTATUS(status))
    } else {
        Ending::Signal(libc::WTERMSIG(status))
    };
    Ok((ending, resources))
}

//! What Linux adds, and Linux without some of its features.

use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, io, thread};

use floodbench::process::{Facilities, Runner, runner};
use rustix::process::{Pid, Resource, Rlimit, Signal, kill_process, setrlimit};
use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};

use crate::every_back_end;
use crate::stage::{AMPLE, KIB_PER_MB, Stage, eventually, puppet};

pub fn without_child_lists() -> Arc<dyn Runner> {
    Facilities { child_lists: false, ..Facilities::LINUX }.runner(Some(puppet()))
}

fn with_launchers() -> Stage {
    Stage::new(Facilities::LINUX.runner(Some(puppet())))
}

/// What a puppet prints, in a process that `prepare` has changed.
fn printed_after(prepare: fn() -> io::Result<()>, steps: &str) -> String {
    let stage = Stage::new(runner());
    let mut command: Command = stage.outside(steps);
    // SAFETY: each `prepare` makes only system calls.
    let output = unsafe { command.pre_exec(prepare) }.output().unwrap();
    String::from_utf8(output.stdout).unwrap()
}

/// Makes a system call fail in this thread, and in the threads and processes that it starts.
fn deny(call: libc::c_long) -> io::Result<()> {
    use libc::{BPF_ABS, BPF_JEQ, BPF_JMP, BPF_LD, BPF_RET, BPF_W};

    let step = |code: u32, k, jf| libc::sock_filter { code: code as u16, jt: 0, jf, k };
    let mut steps = [
        step(BPF_LD | BPF_W | BPF_ABS, 0, 0),
        step(BPF_JMP | BPF_JEQ, call as u32, 1),
        step(BPF_RET, libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32, 0),
        step(BPF_RET, libc::SECCOMP_RET_ALLOW, 0),
    ];
    let filter = libc::sock_fprog { len: steps.len() as u16, filter: steps.as_mut_ptr() };
    rustix::thread::set_no_new_privs(true)?;
    // SAFETY: the filter and its steps outlive the call, which copies them.
    match unsafe { libc::prctl(libc::PR_SET_SECCOMP, libc::SECCOMP_MODE_FILTER, &filter) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

#[test]
fn a_daemon_dies_even_if_its_parents_are_gone_at_once() {
    for stage in [with_launchers(), Stage::new(without_child_lists())] {
        stage.run("child detach detach hold daemon hang end end end await daemon", AMPLE);
        assert!(!stage.is_held("daemon"));
    }
}

#[test]
fn a_launcher_knows_the_peak_of_a_short_run() {
    let stage = with_launchers();
    let peak = |steps| stage.run(steps, AMPLE).peak_kib.unwrap();
    let small = peak("allocate 20");
    let large = peak("allocate 50");
    assert!(large.abs_diff(small + 30 * KIB_PER_MB) < 5 * KIB_PER_MB, "{small} {large}");
    assert!(peak("allocate 20") < large);
}

#[test]
fn time_spent_waiting_for_a_processor_is_not_charged() {
    const BUSY_LOOPS: usize = 4;
    let is_done = AtomicBool::new(false);
    let crowd_one_processor = || {
        let mut processors = CpuSet::new();
        processors.set(sched_getcpu());
        sched_setaffinity(None, &processors).unwrap();
        // A launcher's own session may get its own share of the processor, so use none.
        let stage = Stage::new(runner());
        thread::scope(|scope| {
            for _ in 0..BUSY_LOOPS {
                scope.spawn(|| {
                    while !is_done.load(Ordering::Relaxed) {
                        std::hint::spin_loop();
                    }
                });
            }
            let command = stage.command("spin 50 threads 2 spin 25 end child spin 50 end print 2");
            let finished = stage.runner.run(&command, b"", &AMPLE);
            is_done.store(true, Ordering::Relaxed);
            finished.unwrap()
        })
    };
    let finished = thread::scope(|scope| scope.spawn(crowd_one_processor).join().unwrap());
    assert_eq!(finished.output, b"2", "{finished:?}");
    // It never sleeps, so all else is waiting. Other load only adds to that.
    let waited = finished.wall - finished.cpu;
    assert!(finished.charged < finished.cpu + waited / 2, "{finished:?}");
}

#[test]
fn a_killed_launcher_takes_its_program_along_and_is_replaced() {
    let stage = with_launchers();
    let command = stage.command("detach hold left hang end await left pid id hold program hang");
    let error = thread::scope(|scope| {
        let run = scope.spawn(|| stage.runner.run(&command, b"", &AMPLE));
        eventually(|| stage.path("program").exists());
        let program = fs::read_to_string(stage.path("id")).unwrap().parse().unwrap();
        let launcher = rustix::process::getsid(Pid::from_raw(program)).unwrap();
        let name = fs::read_to_string(format!("/proc/{launcher}/comm")).unwrap();
        assert_eq!(name, "launcher\n");
        kill_process(launcher, Signal::KILL).unwrap();
        run.join().unwrap().unwrap_err()
    });
    assert!(error.to_string().ends_with("its launcher was killed"), "{error}");
    assert!(!stage.is_held("program") && !stage.is_held("left"));
    assert_eq!(stage.run("print next", AMPLE).output, b"next");
}

#[test]
fn limits_hold_on_a_kernel_without_pidfd_open_and_memfd_create() {
    let old_kernel = thread::spawn(|| {
        deny(libc::SYS_pidfd_open).unwrap();
        deny(libc::SYS_memfd_create).unwrap();
        for stage in [with_launchers(), Stage::new(runner())] {
            every_back_end::an_exit_code_and_a_crash_are_told_apart(&stage);
            every_back_end::a_sleeper_and_a_spinner_are_stopped_after_the_time_limit(&stage);
            every_back_end::a_runaway_is_stopped_even_in_a_child(&stage);
        }
    });
    old_kernel.join().unwrap();
}

#[test]
fn without_proc_a_run_is_refused() {
    // Hiding /proc takes privileges. This makes its links unreadable, which looks the same.
    let hide_proc = || {
        #[cfg(target_arch = "x86_64")]
        deny(libc::SYS_readlink)?;
        deny(libc::SYS_readlinkat)
    };
    for steps in ["under best print 2", "under library print 2"] {
        let printed = printed_after(hide_proc, steps);
        assert!(printed.contains("cannot be enforced unless /proc is mounted"), "{printed}");
    }
}

#[test]
fn an_ignored_sigchld_is_not_blamed_on_the_program() {
    let ignore_sigchld = || {
        // SAFETY: ignoring a signal runs no code.
        unsafe { libc::signal(libc::SIGCHLD, libc::SIG_IGN) };
        Ok(())
    };
    let launched = printed_after(ignore_sigchld, "under best child print 2 end exit 3");
    assert!(launched.contains("ending: Exit(3)"), "{launched}");
    let direct = printed_after(ignore_sigchld, "under library exit 3");
    assert!(direct.starts_with("Err(") && direct.contains("SIGCHLD"), "{direct}");
}

#[test]
fn a_hard_stack_limit_shows_in_the_result() {
    let lower_the_limit = || {
        let bytes = Some(2 << 20);
        Ok(setrlimit(Resource::Stack, Rlimit { current: bytes, maximum: bytes })?)
    };
    for steps in ["under best print 2", "under library print 2"] {
        let printed = printed_after(lower_the_limit, steps);
        assert!(printed.contains("stack_kib: Some(2048)"), "{printed}");
    }
}

#[test]
fn a_program_starts_threads_under_a_limit_on_its_address_space() {
    let limit_address_space = || {
        let bytes = Some(2 << 30);
        Ok(setrlimit(Resource::As, Rlimit { current: bytes, maximum: bytes })?)
    };
    let printed = printed_after(limit_address_space, "under best c-threads 8");
    assert!(printed.contains("ending: Exit(0)"), "{printed}");
}

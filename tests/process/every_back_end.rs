//! What every runner does.

use std::time::Duration;
use std::{fs, thread};

use floodbench::process::{Command, Ending, Limits};

use crate::stage::{AMPLE, KIB_PER_MB, Stage, is_wine};

const MS: fn(u64) -> Duration = Duration::from_millis;

macro_rules! tests {
    ($stage:expr) => {
        crate::every_back_end::tests! { $stage =>
            bytes_pass_in_and_out_unchanged,
            the_folder_and_the_variables_are_the_commands,
            an_exit_code_and_a_crash_are_told_apart,
            a_program_that_cannot_start_is_an_error,
            both_ends_of_a_long_standard_error_are_kept,
            endless_output_is_cut_off,
            a_sleeper_and_a_spinner_are_stopped_after_the_time_limit,
            a_runaway_is_stopped_even_in_a_child,
            a_peak_is_the_programs_and_never_its_parents,
            cpu_is_the_work_of_threads_and_children_and_not_their_sleep,
            a_child_left_behind_neither_blocks_nor_lives_on,
            a_detached_child_dies_with_a_program_that_is_stopped,
            runs_in_many_threads_keep_apart,
            #[cfg(target_os = "linux")]
            the_stack_is_as_large_as_asked_for,
            huge_limits_do_not_keep_a_program_from_starting_threads,
        }
    };
    ($stage:expr => $($(#[$platform:meta])* $name:ident,)*) => {$(
        #[test]
        $(#[$platform])*
        fn $name() {
            crate::every_back_end::$name(&$stage);
        }
    )*};
}
pub(crate) use tests;

pub fn bytes_pass_in_and_out_unchanged(stage: &Stage) {
    let large: Vec<u8> = (0..=255).cycle().take(3 << 20).collect();
    for input in [&large[..], b"a\r\nb\n", b""] {
        let finished = stage.runner.run(&stage.command("echo"), input, &AMPLE).unwrap();
        assert!(finished.output == input);
        assert_eq!(finished.output_bytes, input.len() as u64);
        assert_eq!(finished.ending, Ending::Exit(0));
    }
}

pub fn the_folder_and_the_variables_are_the_commands(stage: &Stage) {
    fs::write(stage.path("here"), "섬 ").unwrap();
    let mut command = stage.command("cat here print-env COLOUR");
    command.env.push(("COLOUR".into(), "green".into()));
    assert_eq!(stage.runner.run(&command, b"", &AMPLE).unwrap().output, "섬 green".as_bytes());
    assert_eq!(stage.run("print-env COLOUR", AMPLE).output, b"");
}

pub fn an_exit_code_and_a_crash_are_told_apart(stage: &Stage) {
    let failed = stage.run("print 7 eprint oops exit 11", AMPLE);
    assert_eq!(failed.ending.to_string(), "exit code 11");
    assert_eq!(failed.output, b"7");
    assert_eq!(failed.stderr, "oops");
    assert!(matches!(stage.run("exit -1", AMPLE).ending, Ending::Exit(-1 | 255)));

    let crash =
        if cfg!(unix) { "signal SIGSEGV" } else { "exception 0xC0000005 (access violation)" };
    assert_eq!(stage.run("segfault", AMPLE).ending.to_string(), crash);
}

pub fn a_program_that_cannot_start_is_an_error(stage: &Stage) {
    for command in [Command::new([stage.path("missing")]), Command::default()] {
        let error = stage.runner.run(&command, b"", &AMPLE).unwrap_err().to_string();
        assert!(error.starts_with("cannot run `"), "{error}");
    }
    assert_eq!(stage.run("print next", AMPLE).output, b"next");
}

pub fn both_ends_of_a_long_standard_error_are_kept(stage: &Stage) {
    let stderr = stage.run("eprint first flood-stderr 3 eprint last", AMPLE).stderr;
    assert!(stderr.starts_with("firstaaa") && stderr.ends_with("aaa\nlast"));
    let left_out = "first".len() + (3 << 20) + "last".len() - (16 << 10);
    assert!(stderr.contains(&format!("\n[{left_out} bytes left out]\n")));
    assert!(stderr.len() < 17 << 10);
}

pub fn endless_output_is_cut_off(stage: &Stage) {
    let finished = stage.run("flood", Limits { output_bytes: 1000, ..AMPLE });
    assert!(finished.output_bytes > 1000 && finished.charged < AMPLE.time);
    assert_eq!(finished.output.len(), 1000);
}

pub fn a_sleeper_and_a_spinner_are_stopped_after_the_time_limit(stage: &Stage) {
    let limits = Limits { time: MS(60), ..AMPLE };
    for steps in ["sleep 30000", "spin 30000", "child threads 2 sleep 30000 end end"] {
        let finished = stage.run(&format!("{steps} print survived"), limits);
        assert!(
            finished.charged > limits.time && finished.charged <= finished.wall,
            "{finished:?}"
        );
        assert_eq!(finished.output, b"");
    }
}

pub fn a_runaway_is_stopped_even_in_a_child(stage: &Stage) {
    let limits = Limits { memory_kib: 40 * KIB_PER_MB, ..AMPLE };
    for steps in ["allocate 50 hang", "child allocate 50 hang", "detach allocate 50 hang end hang"]
    {
        let finished = stage.run(steps, limits);
        assert!(finished.peak_kib > Some(limits.memory_kib), "{steps}: {finished:?}");
        assert!(finished.charged < limits.time, "{steps}: {finished:?}");
    }
}

pub fn a_peak_is_the_programs_and_never_its_parents(stage: &Stage) {
    let ballast = std::hint::black_box(vec![1_u8; 64 << 20]);
    let parents_kib = ballast.len() as u64 / 1024;
    // It is stopped only once its peak has been seen, so every back end has one.
    let limits = Limits { memory_kib: 15 * KIB_PER_MB, ..AMPLE };
    let peak_kib = stage.run("allocate 20 hang", limits).peak_kib.unwrap();
    assert!((limits.memory_kib..parents_kib).contains(&peak_kib), "{peak_kib}");
    let short = stage.run("print 1", AMPLE);
    assert!(short.peak_kib.is_none_or(|peak_kib| peak_kib < parents_kib), "{short:?}");
}

pub fn cpu_is_the_work_of_threads_and_children_and_not_their_sleep(stage: &Stage) {
    let finished = stage.run("spin 40 threads 2 spin 20 end child spin 40 end sleep 400", AMPLE);
    assert!(finished.wall >= MS(500), "{finished:?}");
    assert!(finished.cpu < MS(400), "{finished:?}");
    // On Windows the puppet spins by the wall clock, and so works less on a busy machine.
    let least = if cfg!(unix) { MS(120) } else { MS(1) };
    assert!(finished.cpu >= least || is_wine(), "{finished:?}");
}

pub fn a_child_left_behind_neither_blocks_nor_lives_on(stage: &Stage) {
    let finished = stage.run("spawn hold left hang end await left print 2", AMPLE);
    assert_eq!(finished.output, b"2");
    assert!(finished.charged < AMPLE.time);
    assert!(!stage.is_held("left"));
}

pub fn a_detached_child_dies_with_a_program_that_is_stopped(stage: &Stage) {
    let steps = "detach detach hold grandchild hang end hang end await grandchild flood";
    stage.run(steps, Limits { output_bytes: 0, ..AMPLE });
    assert!(!stage.is_held("grandchild"));
}

/// Each waits for the one before it, so one that ends must leave the others running.
pub fn runs_in_many_threads_keep_apart(stage: &Stage) {
    thread::scope(|scope| {
        for turn in 1..=4 {
            scope.spawn(move || {
                let steps = format!("pid started{turn} await ended{} print {turn}", turn - 1);
                assert_eq!(stage.run(&steps, AMPLE).output, turn.to_string().as_bytes());
                fs::write(stage.path(&format!("ended{turn}")), "").unwrap();
            });
        }
        stage.run("await started1 await started2 await started3 await started4 pid ended0", AMPLE);
    });
}

#[cfg(target_os = "linux")]
pub fn the_stack_is_as_large_as_asked_for(stage: &Stage) {
    use rustix::process::{Resource, getrlimit};

    let own_limit = getrlimit(Resource::Stack);
    let small = stage.run("recurse 2", Limits { stack_kib: KIB_PER_MB, ..AMPLE });
    assert_eq!(small.stack_kib, Some(KIB_PER_MB));
    assert!(!small.ending.is_success());

    let granted = own_limit.maximum.map_or(u64::MAX, |bytes| bytes / 1024).min(24 * KIB_PER_MB);
    let steps = format!("recurse {}", granted / KIB_PER_MB - 1);
    let large = stage.run(&steps, Limits { stack_kib: 24 * KIB_PER_MB, ..AMPLE });
    assert_eq!(large.stack_kib, Some(granted));
    assert!(large.ending.is_success(), "{large:?}");
    assert_eq!(getrlimit(Resource::Stack), own_limit);
}

pub fn huge_limits_do_not_keep_a_program_from_starting_threads(stage: &Stage) {
    for huge in [1 << 30, u64::MAX] {
        let limits =
            Limits { time: Duration::MAX, memory_kib: huge, stack_kib: huge, output_bytes: huge };
        let finished = stage.run("c-threads 8 print started", limits);
        assert_eq!(finished.output, b"started", "{finished:?}");
    }
}

//! Nothing is lost: signals, resuming, and outputs that go wrong.

use std::process::Stdio;

use crate::sandbox::{RIND, RING, Sandbox, eventually};

const VERIFY: &str = "floodbench verify d -c 'sh mine.sh' --time-limit 10m --csv out.csv";

/// Six grids, and a program that logs its runs and hangs on the fourth grid while `hang` exists.
fn campaign() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(0, "mkdir d; for n in 1 2 3 4 5 6; do floodbench generate cheese solid --size $((n+4))x5 > d/$n.in; done");
    let script = "grid=$(cat); echo >> runs\n\
        case $grid in 8*) [ -e hang ] && { sleep 600 & echo $! > pid; mv pid child; wait; } ;; esac\n\
        echo \"$grid\" | floodbench solve";
    sandbox.write("mine.sh", script);
    sandbox
}

/// How often the program runs during a `--resume`.
fn runs_on_resume(sandbox: &Sandbox, options: &str) -> usize {
    sandbox.write("runs", "").run(0, &format!("{VERIFY} --resume {options}"));
    let expected: Vec<_> =
        (1..=6).flat_map(|n| [format!("d/{n}.in REF"), format!("d/{n}.in AC")]).collect();
    assert_eq!(sandbox.columns("out.csv", "file verdict"), expected);
    sandbox.read("runs").len()
}

#[test]
fn after_a_signal_no_child_lives_on_and_resume_completes_the_batch() {
    for (signal, code) in [("INT", Some(130)), ("KILL", None)] {
        let sandbox = campaign();
        let mut verify = sandbox
            .write("hang", "")
            .shell(&format!("exec {VERIFY} -j 1"))
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        eventually(|| sandbox.path("child").exists());
        sandbox.run(0, &format!("kill -{signal} {}; rm hang", verify.id()));
        assert_eq!(verify.wait().unwrap().code(), code);
        sandbox.await_end_of("child");
        assert_eq!(sandbox.rows("out.csv").len(), 6);
        assert_eq!(runs_on_resume(&sandbox, ""), 3);
    }
}

#[test]
fn resume_redoes_a_torn_line_and_whatever_has_changed() {
    let sandbox = campaign();
    assert_eq!(runs_on_resume(&sandbox, ""), 6);
    assert_eq!(runs_on_resume(&sandbox, ""), 0);
    let csv = sandbox.read("out.csv");
    sandbox.write("out.csv", &csv[..csv.len() - 2]);
    assert_eq!(runs_on_resume(&sandbox, ""), 1);
    sandbox.write("d/2.in", RIND);
    assert_eq!(runs_on_resume(&sandbox, ""), 1);
    sandbox.run(0, "echo >> mine.sh");
    assert_eq!(runs_on_resume(&sandbox, ""), 6);
    assert_eq!(runs_on_resume(&sandbox, "--memory-limit 99"), 6);
    assert_eq!(sandbox.list(""), ["d", "mine.sh", "out.csv", "runs"]);
}

#[test]
fn a_run_that_fails_at_its_start_leaves_the_csv_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", RIND).write("bad.in", "").write("out.csv", "precious\n");
    sandbox.write("crlf", "#!/bin/sh\r\n").expect(
        2,
        "chmod +x crlf; floodbench verify bad.in a.in -c ./crlf --csv out.csv",
        "`#!` line",
    );
    for arguments in
        ["missing.in", "a.in -c ./missing", "a.in --solver nope", "--recipe nope", "a.in --resume"]
    {
        sandbox.run(2, &format!("floodbench verify {arguments} --csv out.csv"));
        assert_eq!(sandbox.read("out.csv"), "precious\n");
    }
}

#[test]
fn an_output_never_overwrites_an_input() {
    let sandbox = Sandbox::new();
    sandbox.write("d/a.in", RIND).write("d/a.out", "2\n").write("mine.sh", "echo 1");
    sandbox.write("r.toml", "[[cases]]\nfamilies = 'solid'\nsizes = 5");
    sandbox.write("b.in", RING).expect(
        2,
        "floodbench verify --csv b.in d/a.in",
        "would overwrite a grid",
    );
    sandbox.run(0, "ln d/a.in hard.png; ln -s d/a.in soft; floodbench verify d --csv v.csv");
    for command in [
        "verify d --csv soft",
        "verify d b.in --problem island --csv d/a.out",
        "shrink d/a.in -c 'sh mine.sh' -o d/a.out",
        "bench d --csv d/a.out",
        "verify d -c 'sh mine.sh' --csv mine.sh",
        "verify --recipe r.toml --csv r.toml",
        "shrink d/a.in -c 'sh mine.sh' -o ./d/a.in",
        "stress cheese -c 'sh mine.sh' -o mine.sh",
        "show d/a.in -o hard.png",
        "report v.csv -o v.csv",
    ] {
        sandbox.expect(2, &format!("floodbench {command}"), "would overwrite the input");
    }
}

#[test]
fn a_full_disk_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", RIND);
    for command in [
        "verify a.in --csv /dev/full",
        "solve a.in > /dev/full",
        "generate island noise > /dev/full",
    ] {
        sandbox.expect(2, &format!("floodbench {command}"), "No space left");
    }
}

#[test]
fn unreadable_files_and_symlink_loops_are_rows() {
    let sandbox = Sandbox::new();
    sandbox.write("d/a.in", RIND).run(0, "ln -s gone d/b.in; ln -s c.in d/c.in; ln -s . d/loop");
    let output = sandbox.run(1, "floodbench verify d");
    for cause in
        ["No such file", "Too many levels of symbolic links", "a symbolic link loop", "3 invalid"]
    {
        assert!(output.contains(cause), "{output}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly_but_an_unfinished_batch_does_not_pass() {
    for (command, code) in
        [("generate island noise --size 2000", "0\n"), ("verify --recipe standard --csv -", "2\n")]
    {
        let script = format!("(floodbench {command}; echo $? >&2) | head -c 1 > /dev/null");
        assert_eq!(Sandbox::new().run(0, &script), code);
    }
}

#[test]
fn running_out_of_memory_is_a_plain_error() {
    let script = "floodbench generate island solid --size 5000 > a.in; ulimit -v 60000; floodbench solve a.in --solver reference";
    Sandbox::new().expect(2, script, "out of memory");
}

#[test]
fn an_interrupted_shrink_saves_its_best_so_far() {
    let sandbox = Sandbox::new();
    sandbox
        .write("mine.sh", "read rows cols; [ $rows -lt 20 ] && { : > stuck; sleep 600; }; echo 0");
    sandbox.run(0, "floodbench generate cheese solid --size 80x5 > a.in");
    let command =
        "exec floodbench shrink a.in -c 'sh mine.sh' -j 1 --budget 9m --time-limit 9m -o b.in";
    let shrink =
        sandbox.shell(command).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    eventually(|| sandbox.path("stuck").exists());
    sandbox.run(0, &format!("kill -INT {}", shrink.id()));
    assert_eq!(shrink.wait_with_output().unwrap().status.code(), Some(130));
    assert!(sandbox.read("b.in").lines().count() < 40);
}

#[test]
fn resume_notices_a_change_to_a_file_that_the_command_reaches() {
    for (command, file) in [
        ("sh -c 'exec sh ./mine'", "mine"),
        ("sh main.py", "module.py"),
        ("sh -c 'sh mine' Main", "Main$1.class"),
    ] {
        let sandbox = Sandbox::new();
        sandbox
            .write("a.in", RIND)
            .write("mine", "echo 2")
            .write("main.py", "echo 2")
            .write("Main.class", "");
        let verify = format!(
            "floodbench verify a.in -c \"{command}\" --time-limit 1m --csv out.csv --resume"
        );
        sandbox.run(0, &verify);
        sandbox.expect(0, &verify, "Kept 2 rows");
        sandbox.write(file, "echo 2 # changed").expect(0, &verify, "Kept 1 row");
    }
}

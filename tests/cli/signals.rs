//! Ctrl-C, SIGTERM and SIGHUP lose nothing, and leave nothing running.

use std::fs;
use std::process::{Child, Output};

use crate::resume::{campaign, runs_on_resume, verify};
use crate::sandbox::{RIND, Sandbox, eventually};

const SIGNALS: [i32; 3] = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP];
const PATIENT: &str = "--budget 9m --time-limit 9m";

/// Sends a signal once the file `hanging` exists.
fn signal_at_the_hang(sandbox: &Sandbox, child: &Child, signal: i32) {
    eventually(|| sandbox.path("hanging").exists());
    // SAFETY: the call takes no pointers.
    assert_eq!(unsafe { libc::kill(child.id() as i32, signal) }, 0);
}

fn interrupted(sandbox: &Sandbox, line: &str, signal: i32) -> Output {
    let child = sandbox.start(line);
    signal_at_the_hang(sandbox, &child, signal);
    child.wait_with_output().unwrap()
}

#[test]
fn after_a_signal_no_program_lives_on_and_resume_completes_the_batch() {
    for signal in SIGNALS {
        let sandbox = campaign();
        let output = interrupted(sandbox.write("hang", ""), &format!("{} -j 1", verify()), signal);
        assert_eq!(output.status.code(), Some(130));
        sandbox.await_end_of("hanging");
        assert_eq!(sandbox.rows("out.csv").len(), 60);
        for name in ["hang", "hanging"] {
            fs::remove_file(sandbox.path(name)).unwrap();
        }
        assert!(runs_on_resume(&sandbox, "") < 30);
    }
}

#[test]
fn an_interrupt_keeps_the_finished_cases_of_one_file() {
    let sandbox = campaign();
    let cases: String = (1..=40).map(|number| sandbox.read(&format!("d/{number}.in"))).collect();
    fs::remove_dir_all(sandbox.path("d")).unwrap();
    sandbox.write("d/all.in", cases).write("hang", "");
    interrupted(&sandbox, &format!("{} -j 1", verify()), libc::SIGINT);
    assert_eq!(sandbox.rows("out.csv").len(), 60);
}

#[test]
fn after_a_kill_no_program_lives_on() {
    let sandbox = campaign();
    interrupted(sandbox.write("hang", ""), &format!("{} -j 1", verify()), libc::SIGKILL);
    sandbox.await_end_of("hanging");
}

#[test]
fn under_nohup_a_hangup_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", RIND).write("b.in", RIND);
    let child = sandbox.start("nohup floodbench verify a.in b.in -j 1 -c 'puppet hold hanging await go sleep 200 solve' --time-limit 9m");
    signal_at_the_hang(&sandbox, &child, libc::SIGHUP);
    sandbox.write("go", "");
    assert!(child.wait_with_output().unwrap().status.success());
}

#[test]
fn an_interrupted_shrink_saves_its_best_so_far() {
    for signal in SIGNALS {
        let sandbox = Sandbox::new();
        sandbox.run(0, "floodbench generate cheese solid --size 80x5 > a.in");
        let program = "puppet unless rows 20 hold hanging hang end println 0";
        let line = format!("floodbench shrink a.in -c '{program}' -j 1 {PATIENT} -o b.in");
        assert_eq!(interrupted(&sandbox, &line, signal).status.code(), Some(130));
        assert!(sandbox.read("b.in").lines().count() < 40);
    }
}

#[test]
fn a_failure_that_stress_has_found_survives_an_interrupt_before_the_shrinking() {
    let sandbox = Sandbox::new();
    let program = "puppet if exists failed hold hanging hang end append failed x println 99";
    let output = interrupted(
        &sandbox,
        &format!("floodbench stress cheese -c '{program}' -j 1 {PATIENT}"),
        libc::SIGINT,
    );
    assert_eq!(output.status.code(), Some(130));
    assert!(String::from_utf8_lossy(&output.stdout).contains("Saved as counterexample.in"));
    sandbox.expect(0, "floodbench verify counterexample.in", "stored     1 AC");
}

//! `--memory-budget`, held against the command's real peak.

use std::time::Duration;

use floodbench::process::{Command, Ending, Limits, runner_with_launchers};

use crate::sandbox::{FLOODBENCH, Sandbox};

/// Each of these grids needs most of the budget.
const BUDGET_MIB: u64 = 100;
const RECIPE: &str = "[[cases]]\nproblems = 'island'\nfamilies = 'crowd'\nsizes = 3000\n\
                      params.forts = 1\ncount = 4\n";

fn peak_mib(sandbox: &Sandbox, code: i32, arguments: &str) -> u64 {
    let mut command = Command::new([FLOODBENCH].into_iter().chain(arguments.split(' ')));
    command.folder = Some(sandbox.path(""));
    let limits = Limits {
        time: Duration::from_secs(600),
        memory_kib: 1 << 22,
        stack_kib: 8 << 10,
        output_bytes: 1 << 20,
    };
    let finished = runner_with_launchers(FLOODBENCH.into()).run(&command, b"", &limits).unwrap();
    assert_eq!(finished.ending, Ending::Exit(code), "{arguments}: {}", finished.stderr);
    finished.peak_kib.unwrap() / 1024
}

#[test]
fn large_grids_wait_for_each_other_to_stay_within_the_budget() {
    let sandbox = Sandbox::new();
    sandbox.write("r.toml", RECIPE);
    for (code, job, budget_mib) in [
        (0, "generate --recipe r.toml -o d", BUDGET_MIB),
        (0, "verify d", BUDGET_MIB),
        // One family does not catch every known mistake.
        (1, "audit d", BUDGET_MIB),
        (0, "verify d", 0),
    ] {
        let peak = peak_mib(&sandbox, code, &format!("{job} -j 4 --memory-budget {budget_mib}"));
        assert!(peak <= BUDGET_MIB, "{job} took {peak} MB");
    }
}

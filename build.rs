//! Links the command so that it starts quickly. Loading shared libraries, relocating the program
//! and mapping scattered code each take longer than solving a small grid.
//!
//! Rust's own `crt-static` cannot be asked for in Cargo.toml, and fails on a machine without a static
//! C library. So each way of linking is tried on a small program first.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

/// The libraries that rustc asks for as shared ones.
const SYSTEM_LIBRARIES: [&str; 7] = ["gcc_s", "util", "rt", "pthread", "m", "dl", "c"];
/// A linker script that stands in for each of them.
const STATIC_LIBRARIES: &str = "GROUP(-l:libgcc_eh.a -l:libgcc.a -l:libutil.a -l:librt.a -l:libpthread.a -l:libm.a -l:libdl.a -l:libc.a)";
/// A linker script that puts together the code that a short run needs.
const START_UP: &str = "src/cli/start_up.ld";
/// It needs threads and unwinding, which are what a static build gets wrong if anything.
const TRIAL: &str = "fn main() { std::thread::spawn(|| panic!()).join().unwrap_err(); }";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed={START_UP}");
    let target = variable("TARGET");
    let is_native_linux = target.ends_with("-linux-gnu") && target == variable("HOST");
    if !is_native_linux || !cfg!(feature = "cli") {
        return Ok(());
    }

    let folder = PathBuf::from(variable("OUT_DIR"));
    for library in SYSTEM_LIBRARIES {
        fs::write(folder.join(format!("lib{library}.so")), STATIC_LIBRARIES)?;
    }
    fs::write(folder.join("trial.rs"), TRIAL)?;
    let stand_ins = format!("-L{}", folder.display());
    let start_up = format!("-T{}/{START_UP}", variable("CARGO_MANIFEST_DIR"));
    let gains: [&[&str]; 3] = [&["-no-pie"], &["-static", &stand_ins], &[&start_up]];
    let mut chosen = Vec::new();
    for gain in gains {
        if works(&[&chosen, gain].concat(), &folder) {
            chosen.extend(gain);
        }
    }
    for argument in chosen {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
    Ok(())
}

/// Whether the trial program links with these arguments, and runs.
fn works(link_arguments: &[&str], folder: &Path) -> bool {
    let mut rustc = Command::new(variable("RUSTC"));
    rustc.arg(folder.join("trial.rs")).arg("--out-dir").arg(folder);
    rustc.args(variable("CARGO_ENCODED_RUSTFLAGS").split_terminator('\x1f'));
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    rustc.args(link_arguments.iter().map(|argument| format!("-Clink-arg={argument}")));
    succeeds(rustc) && succeeds(Command::new(folder.join("trial")))
}

fn succeeds(mut command: Command) -> bool {
    command.output().is_ok_and(|output| output.status.success())
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

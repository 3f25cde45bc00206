//! Links the command so that it starts quickly. Loading shared libraries and relocating the program
//! take longer than solving a small grid, and every judged program has a launcher that pays for
//! them too.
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
/// It needs threads and unwinding, which are what a static build gets wrong if anything.
const TRIAL: &str = "fn main() { std::thread::spawn(|| panic!()).join().unwrap_err(); }";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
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
    let quickest_first: [&[&str]; 2] = [&["-no-pie", "-static", &stand_ins], &["-no-pie"]];
    let chosen = quickest_first.into_iter().find(|arguments| works(arguments, &folder));
    for argument in chosen.unwrap_or_default() {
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

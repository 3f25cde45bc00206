//! The choice of a C compiler, among scripts that play the compilers of other systems.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use floodbench::process::find_program;

use crate::languages::has;
use crate::sandbox::{FLOODBENCH, RIND, Sandbox};

const APPLE: &str = "Apple clang version 15.0.0";

/// Puts a compiler into `bin`. It is the real GCC, but for its version, and it logs its arguments.
fn install(sandbox: &Sandbox, name: &str, version: &str) {
    let gcc = find_program("gcc").unwrap();
    let script = format!(
        "#!/bin/sh\n[ $1 = --version ] && echo '{version}' && exit\n\
         echo {name} \"$@\" >> {:?}\nPATH={:?} exec {gcc:?} \"$@\"\n",
        sandbox.path("log"),
        std::env::var("PATH").unwrap(),
    );
    let path = format!("bin/{name}");
    sandbox.write(&path, script);
    fs::set_permissions(sandbox.path(&path), fs::Permissions::from_mode(0o755)).unwrap();
}

/// What judging a source prints, with only `bin` on PATH.
fn judged(sandbox: &Sandbox, source: &str) -> String {
    sandbox.write("a.in", RIND).write("a.c", source).write("log", "");
    let words = [FLOODBENCH, "verify", "a.in", "--program", "a.c", "--time-limit", "1m"];
    let mut command = sandbox.command_of(&words.map(String::from));
    let output = command.env("PATH", sandbox.path("bin")).output().unwrap();
    String::from_utf8([output.stderr, output.stdout].concat()).unwrap()
}

#[test]
fn clang_is_named_and_allows_narrowing_until_a_numbered_gcc_is_installed() {
    if !has("gcc") {
        return;
    }
    let sandbox = Sandbox::new();
    install(&sandbox, "gcc", APPLE);
    let named = "clang 15.0.0, not the judge's GCC";
    assert!(judged(&sandbox, "int main() {}").contains(&format!("Built with {named}.")));
    assert!(sandbox.read("log").contains("-Wno-c++11-narrowing"));
    assert!(judged(&sandbox, "nonsense").contains(&format!("does not compile ({named})")));

    install(&sandbox, "gcc-9", "gcc-9 9.5.0");
    install(&sandbox, "gcc-14", "gcc-14 (Homebrew GCC 14.2.0) 14.2.0");
    assert!(!judged(&sandbox, "int main() {}").contains("Built with"));
    assert!(sandbox.read("log").starts_with("gcc-14 "));
    assert!(judged(&sandbox, "nonsense").contains("does not compile (gcc 14.2.0)"));
}

#[test]
fn the_clang_for_microsofts_libraries_is_refused() {
    if has("gcc") {
        let sandbox = Sandbox::new();
        install(&sandbox, "clang", "clang version 18.1.8 Target: x86_64-pc-windows-msvc");
        assert!(judged(&sandbox, "int main() {}").contains("C and C++ need MinGW"));
    }
}

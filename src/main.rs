//! The `floodbench` command.

#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: floodbench::cli::HugePages = floodbench::cli::HugePages;

fn main() -> std::process::ExitCode {
    floodbench::cli::main()
}

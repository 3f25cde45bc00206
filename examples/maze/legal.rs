//! Exits with 0 if the maze has a path, and with 1 if not.

mod path;

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(u8::from(path::shortest().is_none()))
}

//! An empty folder in which to run the command.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

pub const FLOODBENCH: &str = env!("CARGO_BIN_EXE_floodbench");
pub const RING: &str = "7 7\n.......\n..####.\n.#...#.\n.#.#.#.\n.#...#.\n.#####.\n.......\n";
pub const RING_ANSWER: &str = ".......\n..OOOO.\n.O...O.\n.O.X.O.\n.O...O.\n.OOOOO.\n.......\n";
/// It melts in 2 hours.
pub const RIND: &str = "5 5\n0 0 0 0 0\n0 1 1 1 0\n0 1 0 1 0\n0 1 1 1 0\n0 0 0 0 0\n";

pub type Row = HashMap<String, String>;

pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in a folder, sorted.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// A shell that runs `script` here, with `floodbench` on its PATH.
    pub fn shell(&self, script: &str) -> Command {
        let folder = PathBuf::from(FLOODBENCH).with_file_name("");
        let mut command = Command::new("sh");
        command.args(["-c", script]).current_dir(self.path(""));
        command.env("PATH", format!("{}:{}", folder.display(), std::env::var("PATH").unwrap()));
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    /// Checks the script's exit code, and returns its standard output followed by its standard error.
    #[track_caller]
    pub fn run(&self, code: i32, script: &str) -> String {
        let output = self.shell(script).output().unwrap();
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert_eq!(output.status.code(), Some(code), "{script}\n{text}");
        text
    }

    #[track_caller]
    pub fn expect(&self, code: i32, script: &str, part: &str) {
        let text = self.run(code, script);
        assert!(text.contains(part), "`{script}` did not print `{part}`:\n{text}");
    }

    pub fn rows(&self, csv: &str) -> Vec<Row> {
        csv::Reader::from_path(self.path(csv)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    /// These columns of each row, joined by spaces.
    pub fn columns(&self, csv: &str, names: &str) -> Vec<String> {
        let pick =
            |row: &Row| Vec::from_iter(names.split(' ').map(|name| row[name].as_str())).join(" ");
        self.rows(csv).iter().map(pick).collect()
    }

    /// Waits until the process whose id is in this file has ended.
    pub fn await_end_of(&self, pid_file: &str) {
        let stat = format!("/proc/{}/stat", self.read(pid_file).trim());
        eventually(|| fs::read_to_string(&stat).map_or(true, |stat| stat.contains(") Z ")));
    }
}

/// The deadline only turns a hang into a failure.
#[track_caller]
pub fn eventually(holds: impl Fn() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

//! Compilers and interpreters: finding them, and running them outside any measurement.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use crate::error::{Result, refuse};
use crate::pool::lock;
use crate::process::{Command, Limits, Runner, find_program};
use crate::text::shown;

/// These only stop a compiler that has run away, as on `#include "/dev/zero"`.
const TOOL_LIMITS: Limits = Limits {
    time: Duration::from_secs(300),
    memory_kib: 4 << 20,
    stack_kib: 64 << 10,
    output_bytes: 16 << 20,
};

/// A compiler or an interpreter.
pub struct Tool {
    /// What it may be called, in order of preference.
    names: &'static [&'static str],
    /// How an interpreter is asked for the executable behind a launcher.
    question: Option<Question>,
}

struct Question {
    arguments: &'static [&'static str],
    read_reply: fn(&str) -> Option<PathBuf>,
}

const ASK_PYTHON: Question = Question {
    arguments: &["-I", "-X", "utf8", "-c", "import sys; print(sys.executable)"],
    read_reply: first_line,
};
const ASK_NODE: Question =
    Question { arguments: &["-p", "process.execPath"], read_reply: first_line };
const ASK_JAVA: Question =
    Question { arguments: &["-XshowSettings:properties", "-version"], read_reply: java_in_home };

pub static GCC: Tool = Tool { names: &["gcc", "clang"], question: None };
pub static GXX: Tool = Tool { names: &["g++", "clang++"], question: None };
pub static RUSTC: Tool = Tool { names: &["rustc"], question: None };
pub static JAVAC: Tool = Tool { names: &["javac"], question: None };
pub static KOTLINC: Tool = Tool { names: &["kotlinc-jvm", "kotlinc"], question: None };
pub static GO: Tool = Tool { names: &["go"], question: None };
pub static JAVA: Tool = Tool { names: &["java"], question: Some(ASK_JAVA) };
pub static PYTHON: Tool = Tool { names: &["python3", "python", "py"], question: Some(ASK_PYTHON) };
pub static PYPY: Tool = Tool { names: &["pypy3", "pypy"], question: Some(ASK_PYTHON) };
pub static NODE: Tool = Tool { names: &["node", "nodejs"], question: Some(ASK_NODE) };

/// How a tool's run ended, and all that it printed.
pub struct Reply {
    pub succeeded: bool,
    pub text: String,
}

impl Tool {
    /// What it is usually called.
    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    /// Its executable. An interpreter names its own, so that no launcher is ever timed, and so that
    /// a stand-in, such as Windows has for `python3`, is passed over.
    pub fn locate(&self, runner: &dyn Runner) -> Result<PathBuf> {
        let mut broken = None;
        for found in self.names.iter().filter_map(|name| find_program(name).ok()) {
            match self.behind(&found, runner)? {
                Some(executable) => return Ok(executable),
                None => broken = broken.or(Some(found)),
            }
        }
        match broken {
            Some(path) => refuse!("{} is on PATH, but does not work", shown(path)),
            None => refuse!("`{}` is not on PATH", self.name()),
        }
    }

    /// The executable that does the work when `launcher` is started, if any does.
    pub fn behind(&self, launcher: &Path, runner: &dyn Runner) -> Result<Option<PathBuf>> {
        static KNOWN: Mutex<BTreeMap<PathBuf, PathBuf>> = Mutex::new(BTreeMap::new());

        let Some(question) = &self.question else { return Ok(Some(launcher.into())) };
        // Held while asking, so that parallel builds ask once.
        let mut known = lock(&KNOWN);
        if let Some(executable) = known.get(launcher) {
            return Ok(Some(executable.clone()));
        }
        // It runs in the user's folder, where a file such as `.python-version` may choose.
        let mut command = Command::new([launcher]);
        command.words.extend(question.arguments.iter().map(Into::into));
        let reply = run(&command, runner)?;
        if !reply.succeeded {
            return Ok(None);
        }
        let named = (question.read_reply)(&reply.text).filter(|path| path.is_file());
        let executable = named.unwrap_or_else(|| launcher.into());
        known.insert(launcher.into(), executable.clone());
        Ok(Some(executable))
    }

    /// Whether an executable has one of this tool's names, with or without a version.
    pub fn is_at(&self, executable: &Path) -> bool {
        let name = executable.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        self.names.contains(&name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.'))
    }
}

/// Whether pyenv, asdf, mise or the like put it there, only to start the real executable.
pub fn is_shim(executable: &Path) -> bool {
    executable.parent().is_some_and(|folder| folder.ends_with("shims"))
}

/// Runs a tool to its end.
pub fn run(command: &Command, runner: &dyn Runner) -> Result<Reply> {
    let finished = runner.run(command, &[], &TOOL_LIMITS)?;
    let mut text = String::from_utf8_lossy(&finished.output).into_owned() + &finished.stderr;
    if finished.charged > TOOL_LIMITS.time || finished.peak_kib > Some(TOOL_LIMITS.memory_kib) {
        text += "\nerror: the compiler took too much time or memory, and was stopped";
    }
    Ok(Reply { succeeded: finished.ending.is_success(), text })
}

fn first_line(reply: &str) -> Option<PathBuf> {
    reply.lines().next().map(PathBuf::from)
}

fn java_in_home(reply: &str) -> Option<PathBuf> {
    let home = reply.lines().find_map(|line| line.trim().strip_prefix("java.home = "))?;
    Some(Path::new(home).join("bin").join("java").with_extension(std::env::consts::EXE_EXTENSION))
}

//! Plays the awkward programs that the tests need, without a shell: `puppet STEP ARG STEP ARG ...`
//!
//! | Step | What it does |
//! |---|---|
//! | `solve` | Prints the right answer to the grid on standard input |
//! | `solve-with SOLVER` | Prints the answer of a built-in solver, such as `wrong:every-diagonal` |
//! | `replace OLD NEW` | Changes the answers that later steps print |
//! | `print TEXT`, `eprint TEXT` | Writes to standard output or error, adding nothing |
//! | `println TEXT`, `eprintln TEXT` | The same, with a line end |
//! | `cat FILE`, `echo` | Prints a file, or standard input |
//! | `print-env NAME`, `print-folder` | Prints a variable, or the current folder |
//! | `exit CODE`, `segfault`, `abort` | Ends so |
//! | `hang`, `sleep MS` | Sleeps for ever, or for a while |
//! | `spin MS` | Uses that much processor time |
//! | `allocate MB` | Touches that much memory, and keeps it |
//! | `recurse MB` | Uses that much of the main stack |
//! | `flood`, `flood-stderr MB` | Writes to standard output for ever, or that much to standard error |
//! | `save FILE` | Copies standard input to a file |
//! | `append FILE LINE` | Adds a line to a file, which it creates if need be |
//! | `remove FILE` | Removes a file |
//! | `pid FILE` | Writes its process id to a file, all at once |
//! | `hold FILE` | Creates a file that stays locked for as long as it lives |
//! | `await FILE` | Waits until a file exists |
//! | `child STEPS end` | Runs the steps in a child process, and waits for it |
//! | `spawn STEPS end` | Starts them in a child, and goes on |
//! | `detach STEPS end` | The same, with a session of its own on Unix |
//! | `threads N STEPS end` | Runs them in N threads at once, and waits for them |
//! | `c-threads N` | Starts N idle threads, on Unix with the stack that a C program's would get |
//! | `under RUNNER STEPS end` | Runs them under the `best` or the `library` runner, and prints the result |
//! | `interrupt-on FILE` | Goes on, and requests an interrupt once a file exists |
//! | `if CONDITION STEPS end`, `unless ...` | Runs them or skips them; `exit 0` among them stops |
//!
//! The conditions are `exists FILE`, `rows N` (the grid has at least N rows) and `contains TEXT`
//! (standard input does). In a text, `\n`, `\r`, `\t`, `\e` (escape) and `\s` (space) are escapes;
//! put it in quotes, or the backslash may be lost. A last `end` may be left out. Within steps that
//! have an `end`, no argument may be `end` or the name of such a step.
//!
//! Without arguments it takes its steps from the variable `PUPPET_STEPS`.
//!
//! It also serves as a launcher, so that runners can be tested without the `floodbench` command.

use std::fs::{self, File};
use std::hint::black_box;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Command, ExitCode};
use std::str::FromStr;
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{env, thread};

use floodbench::process::{
    Limits, runner, runner_with_launchers, serve_if_launcher, thread_cpu_time,
};
use floodbench::{BuiltIn, Puzzle, interrupt};

const MB: usize = 1 << 20;
/// The limits of the step `under`: a minute, and a gigabyte of everything.
const LIMITS: Limits = Limits {
    time: Duration::from_secs(60),
    memory_kib: 1 << 20,
    stack_kib: 1 << 20,
    output_bytes: 1 << 30,
};

static INPUT: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input).unwrap();
    input
});

fn main() -> ExitCode {
    serve_if_launcher().unwrap_or_else(|| {
        let mut words: Vec<_> = env::args().skip(1).collect();
        if words.is_empty() {
            words.extend(
                env::var("PUPPET_STEPS").unwrap_or_default().split_whitespace().map(String::from),
            );
        }
        Script { words: &words, replacements: Vec::new() }.play();
        ExitCode::SUCCESS
    })
}

#[derive(Clone)]
struct Script<'a> {
    words: &'a [String],
    replacements: Vec<(String, String)>,
}

impl<'a> Script<'a> {
    fn play(mut self) {
        while !self.words.is_empty() {
            self.step();
            io::stdout().flush().unwrap();
        }
    }

    fn step(&mut self) {
        match self.word() {
            "solve" => self.solve(BuiltIn::Fast),
            "solve-with" => {
                let solver = self.parsed();
                self.solve(solver);
            }
            "replace" => {
                let replacement = (self.text(), self.text());
                self.replacements.push(replacement);
            }
            "print" => print!("{}", self.text()),
            "println" => println!("{}", self.text()),
            "eprint" => eprint!("{}", self.text()),
            "eprintln" => eprintln!("{}", self.text()),
            "cat" => io::stdout().write_all(&fs::read(self.word()).unwrap()).unwrap(),
            "echo" => io::stdout().write_all(&INPUT).unwrap(),
            "print-env" => print!("{}", env::var(self.word()).unwrap_or_default()),
            "print-folder" => print!("{}", env::current_dir().unwrap().display()),
            "exit" => process::exit(self.parsed()),
            "segfault" => segfault(),
            "abort" => process::abort(),
            "hang" => thread::sleep(Duration::MAX),
            "sleep" => thread::sleep(Duration::from_millis(self.parsed())),
            "spin" => spin(Duration::from_millis(self.parsed())),
            "allocate" => _ = black_box(vec![1_u8; self.parsed::<usize>() * MB].leak()),
            "recurse" => recurse(self.parsed::<usize>() * MB),
            "flood" => write_lines(io::stdout(), usize::MAX),
            "flood-stderr" => write_lines(io::stderr(), self.parsed()),
            "save" => fs::write(self.word(), &*INPUT).unwrap(),
            "append" => append(self.word(), self.text()),
            "remove" => fs::remove_file(self.word()).unwrap(),
            "pid" => write_pid(self.word()),
            "hold" => hold(self.word()),
            "await" => await_file(self.word()),
            "child" => _ = self.block().command().status().unwrap(),
            "spawn" => drop(self.block().command().spawn().unwrap()),
            "detach" => drop(in_new_session(self.block().command()).spawn().unwrap()),
            "c-threads" => (0..self.parsed()).for_each(|_: usize| start_c_thread()),
            "under" => {
                let runner = self.word();
                self.block().play_under(runner);
            }
            "interrupt-on" => interrupt_on(self.word().into()),
            "threads" => {
                let count = self.parsed();
                self.block().play_in_threads(count);
            }
            step @ ("if" | "unless") => {
                let holds = self.condition();
                let block = self.block();
                if holds == (step == "if") {
                    block.play();
                }
            }
            step => panic!("no step `{step}`"),
        }
    }

    fn condition(&mut self) -> bool {
        let input = || String::from_utf8_lossy(&INPUT);
        match self.word() {
            "exists" => Path::new(self.word()).exists(),
            "rows" => input().lines().skip(1).count() >= self.parsed(),
            "contains" => input().contains(&self.text()),
            condition => panic!("no condition `{condition}`"),
        }
    }

    fn word(&mut self) -> &'a str {
        self.words.split_off_first().expect("a step lacks its argument")
    }

    fn parsed<T: FromStr>(&mut self) -> T {
        let word = self.word();
        word.parse().unwrap_or_else(|_| panic!("bad argument `{word}`"))
    }

    fn text(&mut self) -> String {
        let escapes = [(r"\n", "\n"), (r"\r", "\r"), (r"\t", "\t"), (r"\e", "\x1b"), (r"\s", " ")];
        escapes.iter().fold(self.word().into(), |text, (old, new)| text.replace(old, new))
    }

    /// The steps up to the matching `end`.
    fn block(&mut self) -> Self {
        let mut depth = 1;
        let end = self.words.iter().position(|word| {
            match word.as_str() {
                "child" | "spawn" | "detach" | "under" | "threads" | "if" | "unless" => depth += 1,
                "end" => depth -= 1,
                _ => {}
            }
            depth == 0
        });
        let words = self.words.split_off(..end.unwrap_or(self.words.len())).unwrap();
        self.words.split_off_first();
        Self { words, replacements: self.replacements.clone() }
    }

    fn command(&self) -> Command {
        let mut command = Command::new(own_path());
        command.args(self.words);
        command
    }

    fn play_in_threads(&self, count: usize) {
        thread::scope(|scope| {
            for _ in 0..count {
                scope.spawn(|| self.clone().play());
            }
        });
    }

    fn play_under(&self, runner_name: &str) {
        let runner = match runner_name {
            "best" => runner_with_launchers(own_path()),
            "library" => runner(),
            _ => panic!("no runner `{runner_name}`"),
        };
        let mut command = floodbench::process::Command::new([own_path()]);
        command.words.extend(self.words.iter().map(Into::into));
        print!("{:?}", runner.run(&command, b"", &LIMITS));
    }

    fn solve(&self, solver: BuiltIn) {
        let puzzle = Puzzle::read(INPUT.as_slice()).unwrap();
        let answer = solver.solve(&puzzle).unwrap().text(puzzle.grid());
        let mut text = String::from_utf8(answer).unwrap();
        for (old, new) in &self.replacements {
            text = text.replace(old, new);
        }
        print!("{text}");
    }
}

fn segfault() {
    // SAFETY: none; the crash is the point. No system maps the first page.
    unsafe { black_box(std::ptr::dangling_mut::<u64>()).write_volatile(1) }
}

/// Where a thread's processor time is not known, wall time stands in.
fn spin(time: Duration) {
    let start = Instant::now();
    let used = || thread_cpu_time().unwrap_or_else(|| start.elapsed());
    let end = used() + time;
    while used() < end {
        (0..10_000).for_each(|count| _ = black_box(count));
    }
}

fn recurse(bytes: usize) {
    fn down_to(lowest_address: usize) {
        let frame = [1_u8; 1024];
        if black_box(&frame).as_ptr().addr() > lowest_address {
            down_to(lowest_address);
        }
        black_box(&frame);
    }
    down_to((&raw const bytes).addr().saturating_sub(bytes));
}

fn write_lines(mut stream: impl Write, megabytes: usize) {
    let lines = "aaaaaaa\n".repeat(MB / 8);
    for _ in 0..megabytes {
        stream.write_all(lines.as_bytes()).unwrap();
    }
}

fn append(file: &str, line: String) {
    let mut file = File::options().create(true).read(true).append(true).open(file).unwrap();
    // Under Wine, two appends at once can overwrite each other.
    file.lock().unwrap();
    file.write_all((line + "\n").as_bytes()).unwrap();
}

fn write_pid(file: &str) {
    let draft = format!("{file}.{}", process::id());
    fs::write(&draft, process::id().to_string()).unwrap();
    fs::rename(draft, file).unwrap();
}

fn await_file(file: &str) {
    while !Path::new(file).exists() {
        thread::sleep(Duration::from_millis(2));
    }
}

fn hold(file: &str) {
    let draft = format!("{file}.{}", process::id());
    let held = File::create(&draft).unwrap();
    held.lock().unwrap();
    fs::rename(draft, file).unwrap();
    std::mem::forget(held);
}

fn interrupt_on(file: String) {
    thread::spawn(move || {
        await_file(&file);
        interrupt::request();
    });
}

/// The first argument stands in where there is no `/proc`.
fn own_path() -> PathBuf {
    env::current_exe().unwrap_or_else(|_| env::args_os().next().unwrap().into())
}

#[cfg(unix)]
fn in_new_session(mut command: Command) -> Command {
    use std::os::unix::process::CommandExt;

    // SAFETY: `setsid` is one system call.
    unsafe { command.pre_exec(|| Ok(rustix::process::setsid().map(drop)?)) };
    command
}

#[cfg(windows)]
fn in_new_session(command: Command) -> Command {
    command
}

#[cfg(unix)]
fn start_c_thread() {
    extern "C" fn idle(nothing: *mut libc::c_void) -> *mut libc::c_void {
        thread::sleep(Duration::MAX);
        nothing
    }
    let mut id = std::mem::MaybeUninit::uninit();
    // SAFETY: null stands for the default attributes, and the thread ignores its argument.
    let error = unsafe {
        libc::pthread_create(id.as_mut_ptr(), std::ptr::null(), idle, std::ptr::null_mut())
    };
    assert_eq!(error, 0, "no thread");
}

#[cfg(windows)]
fn start_c_thread() {
    thread::spawn(|| thread::sleep(Duration::MAX));
}

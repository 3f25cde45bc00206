//! The judge's languages: how each is built and run, and the extra time and memory that it gets.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use super::tool::{self, Tool};
use crate::error::{Result, refuse};
use crate::text::printable;

/// Every language that floodbench builds. Where two share an ending, it means the earlier one.
pub static LANGUAGES: &[&Language] =
    &[&C, &CPP20, &CPP17, &RUST, &JAVA, &KOTLIN, &PYTHON, &PYPY, &NODE, &GO];

/// The endings and titles of other languages that people submit.
const FOREIGN: &[(&str, &str)] = &[
    ("cs", "C#"),
    ("dart", "Dart"),
    ("hs", "Haskell"),
    ("php", "PHP"),
    ("rb", "Ruby"),
    ("scala", "Scala"),
    ("swift", "Swift"),
    ("ts", "TypeScript"),
];

/// A language as the judge offers it.
pub struct Language {
    /// What commands call it, such as `c++17`.
    pub name: &'static str,
    /// What people call it, such as `C++17`.
    pub title: &'static str,
    /// The endings of its source files. The judge uses the first.
    pub endings: &'static [&'static str],
    pub(super) kind: Kind,
    pub(super) compile: Step,
    /// `None` if the compiler makes a native binary.
    pub(super) run: Option<Step>,
    pub(super) time: Extra,
    pub(super) memory: Extra,
    /// A valid source. If even this does not build, the toolchain is at fault.
    pub(super) smallest_source: &'static str,
}

/// Languages that are built alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// C and C++.
    C,
    Rust,
    Java,
    Kotlin,
    Python,
    Node,
    Go,
}

/// A tool and its arguments, in which the build fills in the words in braces.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub tool: &'static Tool,
    pub arguments: &'static str,
}

/// What the judge makes of a problem's stated limit, in seconds or MiB.
#[derive(Clone, Copy)]
pub(super) struct Extra {
    times: u32,
    plus: u64,
}

const AS_STATED: Extra = Extra { times: 1, plus: 0 };
/// Beyond the judge's: write no cache beside the user's modules, and use UTF-8 on every system.
const PYTHON_ARGUMENTS: &str = "-B -X utf8 -W ignore {source}";

static C: Language = Language {
    name: "c",
    title: "C",
    endings: &["c"],
    kind: Kind::C,
    compile: Step {
        tool: &tool::GCC,
        arguments: "-O2 -Wall -std=gnu11 -DONLINE_JUDGE -DBOJ {source} -o {binary} -lm",
    },
    run: None,
    time: AS_STATED,
    memory: AS_STATED,
    smallest_source: "int main(void) { return 0; }",
};

static CPP20: Language = Language {
    name: "c++20",
    title: "C++20",
    endings: &["cpp", "cc", "cxx", "c++"],
    compile: Step {
        tool: &tool::GXX,
        arguments: "-O2 -Wall -std=gnu++20 -DONLINE_JUDGE -DBOJ {source} -o {binary} -lm",
    },
    ..C
};

static CPP17: Language = Language {
    name: "c++17",
    title: "C++17",
    compile: Step {
        tool: &tool::GXX,
        arguments: "-O2 -Wall -std=gnu++17 -DONLINE_JUDGE -DBOJ {source} -o {binary} -lm",
    },
    ..CPP20
};

static RUST: Language = Language {
    name: "rust",
    title: "Rust",
    endings: &["rs"],
    kind: Kind::Rust,
    compile: Step {
        tool: &tool::RUSTC,
        arguments: "-O --edition 2021 --crate-name main --crate-type bin {source} -o {binary}",
    },
    run: None,
    time: AS_STATED,
    memory: Extra { times: 1, plus: 16 },
    smallest_source: "fn main() {}",
};

static JAVA: Language = Language {
    name: "java",
    title: "Java",
    endings: &["java"],
    kind: Kind::Java,
    compile: Step {
        tool: &tool::JAVAC,
        arguments: "-J-Duser.language=en -J-Dfile.encoding=UTF-8 -J-XX:-UsePerfData \
                    -encoding UTF-8 -cp . -d . {source}",
    },
    run: Some(Step { tool: &tool::JAVA, arguments: "-cp {folder} {class}" }),
    time: Extra { times: 2, plus: 1 },
    memory: Extra { times: 2, plus: 16 },
    smallest_source: "class Main {}",
};

static KOTLIN: Language = Language {
    name: "kotlin",
    title: "Kotlin",
    endings: &["kt"],
    kind: Kind::Kotlin,
    compile: Step { tool: &tool::KOTLINC, arguments: "-include-runtime -d {jar} {source}" },
    run: Some(Step { tool: &tool::JAVA, arguments: "-jar {jar}" }),
    smallest_source: "fun main() {}",
    ..JAVA
};

static PYTHON: Language = Language {
    name: "python",
    title: "Python",
    endings: &["py"],
    kind: Kind::Python,
    compile: Step { tool: &tool::PYTHON, arguments: "-I -X utf8 -m py_compile {source}" },
    run: Some(Step { tool: &tool::PYTHON, arguments: PYTHON_ARGUMENTS }),
    time: Extra { times: 3, plus: 2 },
    memory: Extra { times: 2, plus: 32 },
    smallest_source: "",
};

static PYPY: Language = Language {
    name: "pypy",
    title: "PyPy",
    compile: Step { tool: &tool::PYPY, ..PYTHON.compile },
    run: Some(Step { tool: &tool::PYPY, arguments: PYTHON_ARGUMENTS }),
    memory: Extra { times: 2, plus: 128 },
    ..PYTHON
};

static NODE: Language = Language {
    name: "node",
    title: "Node",
    endings: &["js", "cjs"],
    kind: Kind::Node,
    compile: Step { tool: &tool::NODE, arguments: "--check {source}" },
    run: Some(Step { tool: &tool::NODE, arguments: "--require {preload} {source}" }),
    time: Extra { times: 3, plus: 2 },
    memory: Extra { times: 2, plus: 0 },
    smallest_source: "",
};

static GO: Language = Language {
    name: "go",
    title: "Go",
    endings: &["go"],
    kind: Kind::Go,
    compile: Step {
        tool: &tool::GO,
        arguments: "build -buildmode=exe -trimpath -o {binary} {source}",
    },
    run: None,
    time: Extra { times: 1, plus: 2 },
    memory: Extra { times: 1, plus: 512 },
    smallest_source: "package main\nfunc main() {}",
};

impl Language {
    /// The language with this name.
    pub fn named(name: &str) -> Result<&'static Self> {
        let Some(language) = LANGUAGES.iter().find(|known| known.name.eq_ignore_ascii_case(name))
        else {
            let known: Vec<_> = LANGUAGES.iter().map(|language| language.name).collect();
            refuse!("no language `{}`; choose from {}", printable(name), known.join(", "));
        };
        Ok(language)
    }

    /// The language that a source file's ending stands for.
    pub fn of_source(path: &Path) -> Option<&'static Self> {
        let ending = path.extension()?.to_str()?;
        // To GCC, a capital C means C++.
        let ending = if ending == "C" { "cpp".into() } else { ending.to_lowercase() };
        LANGUAGES.iter().copied().find(|language| language.endings.contains(&ending.as_str()))
    }

    /// Refuses a source in a known language that is not among [`LANGUAGES`].
    pub(super) fn check_not_foreign(path: &Path) -> Result<()> {
        let ending = path.extension().unwrap_or_default();
        if let Some((_, title)) = FOREIGN.iter().find(|(its, _)| ending.eq_ignore_ascii_case(its)) {
            refuse!(
                "floodbench cannot build {title}: build it yourself, and give its command with -c"
            );
        }
        Ok(())
    }

    /// The language whose programs this executable runs, such as Python for `python3.12`.
    pub(super) fn of_interpreter(executable: &Path) -> Option<&'static Self> {
        let is_run_by_it =
            |language: &&Self| language.run.is_some_and(|run| run.tool.is_at(executable));
        LANGUAGES.iter().copied().find(is_run_by_it)
    }

    /// The judge's other standard of this language.
    pub(super) fn other_standard(&self) -> Option<&'static Self> {
        (*self == CPP20).then_some(&CPP17)
    }
}

impl Kind {
    pub fn is_script(self) -> bool {
        matches!(self, Self::Python | Self::Node)
    }

    pub fn runs_on_jvm(self) -> bool {
        matches!(self, Self::Java | Self::Kotlin)
    }
}

impl Extra {
    pub fn of_time(self, stated: Duration) -> Duration {
        stated * self.times + Duration::from_secs(self.plus)
    }

    pub fn of_memory(self, stated_mib: u64) -> u64 {
        stated_mib * u64::from(self.times) + self.plus
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

//! Which compiler builds a language, and what it is called in messages.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::Language;
use super::language::Kind;
use super::pattern::pattern;
use super::tool;
use crate::error::{Result, refuse};
use crate::pool::lock;
use crate::process::{Command, Runner, find_program};
use crate::text::shown;

/// Homebrew and Debian install GCC as `g++-14` and the like.
const GCC_VERSIONS: RangeInclusive<u32> = 8..=30;
const NEEDS_MINGW: &str = "on Windows, C and C++ need MinGW's GCC, such as MSYS2's";

pub struct Compiler {
    pub path: PathBuf,
    /// The judge has GCC, which accepts other programs.
    pub is_clang: bool,
    language: &'static Language,
}

impl Compiler {
    /// For C and C++ it is GCC if any is installed. On macOS, `g++` is Clang.
    pub fn find(language: &'static Language, runner: &dyn Runner) -> Result<Self> {
        let tool = language.compile.tool;
        if language.kind != Kind::C {
            return Ok(Self { path: tool.locate(runner)?, is_clang: false, language });
        }
        let numbered = GCC_VERSIONS.rev().map(|version| format!("{}-{version}", tool.name()));
        let names = [tool.name().to_owned()].into_iter().chain(numbered);
        for path in names.filter_map(|name| find_program(&name).ok()) {
            if version_text(&path, language, runner)?.is_some_and(|text| !text.contains("clang")) {
                return Ok(Self { path, is_clang: false, language });
            }
        }
        let path = match tool.locate(runner) {
            Err(missing) if cfg!(windows) => refuse!("{missing}; {NEEDS_MINGW}"),
            located => located?,
        };
        let text = version_text(&path, language, runner)?.unwrap_or_default();
        if text.contains("windows-msvc") {
            refuse!("{} builds for Microsoft's libraries; {NEEDS_MINGW}", shown(&path));
        }
        Ok(Self { path, is_clang: text.contains("clang"), language })
    }

    /// Such as `g++ 12.2.0`.
    pub fn title(&self, runner: &dyn Runner) -> Result<String> {
        let text = version_text(&self.path, self.language, runner)?.unwrap_or_default();
        let number = pattern!(r"\d+(?:\.\d+)+").find(&text);
        let number = number.map(|number| format!(" {}", number.as_str())).unwrap_or_default();
        Ok(if self.is_clang {
            format!("clang{number}, not the judge's GCC")
        } else {
            format!("{}{number}", self.language.compile.tool.name())
        })
    }
}

/// What a compiler prints when it is asked for its version, if it works.
fn version_text(path: &Path, language: &Language, runner: &dyn Runner) -> Result<Option<String>> {
    static KNOWN: Mutex<BTreeMap<PathBuf, Option<String>>> = Mutex::new(BTreeMap::new());

    // Held while asking, so that parallel builds ask once.
    let mut known = lock(&KNOWN);
    if let Some(text) = known.get(path) {
        return Ok(text.clone());
    }
    let question = match language.kind {
        Kind::Go => "version",
        Kind::Java | Kind::Kotlin => "-version",
        _ => "--version",
    };
    let reply = tool::run(&Command::new([path, Path::new(question)]), runner)?;
    let text = reply.succeeded.then_some(reply.text);
    known.insert(path.into(), text.clone());
    Ok(text)
}

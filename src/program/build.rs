//! From a source file to a command, with flags like the judge's.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

use super::files::executable;
use super::{Program, java};
use crate::error::{AtPath, Result, refuse};
use crate::grid::read_text;
use crate::interrupt;

/// In both commands, `{source}`, `{folder}`, `{binary}` and `{class}` are filled in.
struct Language {
    endings: &'static [&'static str],
    compile: &'static str,
    run: &'static str,
}

const LANGUAGES: &[Language] = &[
    Language {
        endings: &["c"],
        compile: "gcc -O2 -std=gnu11 -DONLINE_JUDGE -DBOJ -x c {source} -o {binary} -lm",
        run: "{binary}",
    },
    Language {
        endings: &["cpp", "cc", "cxx", "c++"],
        compile: "g++ -O2 -std=gnu++20 -DONLINE_JUDGE -DBOJ -x c++ {source} -o {binary}",
        run: "{binary}",
    },
    Language {
        endings: &["rs"],
        compile: "rustc -O --edition 2021 --crate-name main {source} -o {binary}",
        run: "{binary}",
    },
    Language {
        endings: &["java"],
        compile: "javac -encoding UTF-8 -d {folder} {source}",
        // A small first heap, so that memory shows what the program keeps and not its garbage.
        run: "java -XX:+UseSerialGC -Xms16m -Xss512m -DONLINE_JUDGE=1 -cp {folder} {class}",
    },
    Language {
        endings: &["py"],
        compile: "python3 -X pycache_prefix={folder} -m py_compile {source}",
        run: "python3 {source}",
    },
];

impl Program {
    /// Compiles a source file, once.
    pub fn build(path: &Path) -> Result<Self> {
        let text = File::open(path).and_then(read_text).at(path)?;
        let ending = path.extension().unwrap_or_default().to_string_lossy();
        // To GCC, a capital C means C++.
        let ending = if ending == "C" { "cpp".into() } else { ending.to_lowercase() };
        let Some(language) = LANGUAGES.iter().find(|l| l.endings.contains(&ending.as_str())) else {
            refuse!(
                "{}: --program takes .c, .cpp, .rs, .java or .py; run anything else with -c",
                path.display()
            );
        };
        let build_folder = tempfile::tempdir().at(std::env::temp_dir())?;
        let folder = build_folder.path();
        let mut source = Path::new(".").join(path);
        let (package, class) = java::main_class(&text);
        if ending == "java" {
            // The judge takes a public class under any file name; javac does not.
            source = folder.join(format!("{class}.java"));
            fs::write(&source, &text).at(&source)?;
        }
        let fill_in = |word: &str| match word {
            "{source}" => source.to_string_lossy().into_owned(),
            "{binary}" => folder.join("program").to_string_lossy().into_owned(),
            "{class}" => package.map_or(class.into(), |package| format!("{package}.{class}")),
            _ => word.replace("{folder}", &folder.to_string_lossy()),
        };
        compile(path, &source, &Vec::from_iter(language.compile.split(' ').map(fill_in)))?;
        let words = language.run.split(' ').map(fill_in).collect();
        let name = path.to_string_lossy().into_owned();
        let mut program = Self::of_words(name, words)?;
        // A compiled file covers the headers that the source includes.
        program.files.push(path.into());
        program._build_folder = Some(build_folder);
        Ok(program)
    }
}

/// Messages name the user's `path`, even if the compiler reads a copy at `source`.
fn compile(path: &Path, source: &Path, words: &[String]) -> Result<()> {
    let compiler = executable(&words[0])?;
    let output =
        Command::new(&compiler).args(&words[1..]).stdin(Stdio::null()).output().at(compiler)?;
    interrupt::check()?;
    if !output.status.success() {
        let message = [output.stdout, output.stderr].concat();
        let message = String::from_utf8_lossy(&message)
            .replace(&*source.to_string_lossy(), &path.to_string_lossy());
        refuse!("{} does not compile:\n{}", path.display(), message.trim_end());
    }
    Ok(())
}

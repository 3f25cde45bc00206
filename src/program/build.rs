//! From a source file to a command, with flags like the judge's.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

use super::{Program, executable};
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
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let Some(language) = LANGUAGES.iter().find(|l| l.endings.contains(&ending.as_str())) else {
            refuse!(
                "{}: --program takes .c, .cpp, .rs, .java or .py; run anything else with -c",
                path.display()
            );
        };
        let build_folder = tempfile::tempdir().at(std::env::temp_dir())?;
        let folder = build_folder.path();
        let mut source = Path::new(".").join(path);
        let (package, class) = java_main(&text);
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
        compile(path, &Vec::from_iter(language.compile.split(' ').map(fill_in)))?;
        let words = language.run.split(' ').map(fill_in).collect();
        let name = path.to_string_lossy().into_owned();
        let mut program = Self::of_words(name, words)?;
        // A compiled file covers the headers that the source includes.
        program.files.push(path.into());
        program._build_folder = Some(build_folder);
        Ok(program)
    }
}

fn compile(source: &Path, words: &[String]) -> Result<()> {
    let compiler = executable(&words[0])?;
    let output =
        Command::new(&compiler).args(&words[1..]).stdin(Stdio::null()).output().at(compiler)?;
    interrupt::check()?;
    if !output.status.success() {
        let message = [output.stdout, output.stderr].concat();
        let message = String::from_utf8_lossy(&message);
        refuse!("{} does not compile:\n{}", source.display(), message.trim_end());
    }
    Ok(())
}

/// The package, if any, and the class to run: the public one, or else the last before `main`.
fn java_main(text: &str) -> (Option<&str>, &str) {
    let (mut package, mut public, mut last, mut has_main) = (None, None, "Main", false);
    let mut depth = 0;
    for line in text.lines().map(str::trim).filter(|line| !line.starts_with(['/', '*'])) {
        let words: Vec<_> =
            line.split([' ', '\t', '{', ';', '<']).filter(|w| !w.is_empty()).collect();
        match (&words[..], words.array_windows().find(|[word, _]| *word == "class")) {
            (["package", name, ..], _) if depth == 0 => package = Some(*name),
            (["public", ..], Some([_, name])) if depth == 0 => public = Some(*name),
            (_, Some([_, name])) if depth == 0 && !has_main => last = name,
            _ => {}
        }
        has_main |= line.contains("void main");
        depth += line.matches('{').count() as isize - line.matches('}').count() as isize;
    }
    (package, public.unwrap_or(last))
}

#[cfg(test)]
mod tests {
    use super::java_main;

    #[test]
    fn the_java_class_is_found_under_any_name() {
        let packaged = "package boj.gold;\n// public class Old {}\npublic class P2638{\n}";
        assert_eq!(java_main(packaged), (Some("boj.gold"), "P2638"));
        let nested = "class Point {}\nclass Solver {\n public static class Inner {}\n \
                      public static void main(String[] a) {}\n}\nclass After {}";
        assert_eq!(java_main(nested), (None, "Solver"));
    }
}

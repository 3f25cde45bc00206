//! The folder in which a source is built, and the files that are put there.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::Language;
use super::flags::System;
use super::folders::temporary_folder;
use super::java::JavaNames;
use super::language::Kind;
use super::neighbours::is_built_in_place;
use super::pattern::pattern;
use super::source::Source;
use crate::error::{AtPath, Result};

/// Python runs this at start-up. The source's own folder comes last in the search for modules, so
/// that a `token.py` there does not take the place of the standard one.
const SITE_CUSTOMIZE: &str =
    "import os\nimport sys\n\nsys.path.append(os.environ['SOURCE_FOLDER'])\n";

/// Node runs this at start-up. On the judge, `./dev/stdin` and `dev/stdin` are standard input too.
const NODE_PRELOAD: &str = r"const fs = require('fs');
const stdin = process.platform === 'win32' ? 0 : '/dev/stdin';
const isStdin = (path) => typeof path === 'string' && /^(\.?\/)?dev\/stdin$/.test(path);
for (const name of ['readFileSync', 'readFile', 'openSync', 'createReadStream']) {
  const original = fs[name];
  fs[name] = (path, ...rest) => original(isStdin(path) ? stdin : path, ...rest);
}
";
pub const NODE_PRELOAD_FILE: &str = "stdin.js";

/// Nearly every submission includes this header of GCC's, which Apple's compiler lacks.
const ALL_HEADERS: &str = "algorithm array bitset cassert cctype cfloat chrono climits cmath \
    complex cstdint cstdio cstdlib cstring ctime deque fstream functional iomanip iostream \
    iterator limits list map memory numeric optional queue random set sstream stack string \
    string_view tuple unordered_map unordered_set utility vector";

pub struct Workspace {
    pub folder: TempDir,
    /// The files to compile, from that folder: the source, and then its helpers.
    pub files: Vec<PathBuf>,
}

impl Workspace {
    /// A new folder with what the compiler needs.
    pub fn new(source: &Source, language: &Language) -> Result<Self> {
        let mut workspace = Self { folder: temporary_folder()?, files: Vec::new() };
        let mut name = format!("Main.{}", language.endings[0]);
        let mut text = source.text.as_str().into();
        match language.kind {
            Kind::C => workspace.write("include/bits/stdc++.h", &all_headers())?,
            Kind::Java => name = format!("{}.java", JavaNames::of(&source.text).file_class),
            Kind::Python => {
                workspace.write("sitecustomize.py", SITE_CUSTOMIZE)?;
                // The copy is UTF-8, whatever the source declares.
                text = pattern!(r"\A((?:.*\n)?[ \t]*#.*)coding[:=]").replace(&source.text, "$1");
            }
            Kind::Node => {
                // One further up could make the source an ES module.
                workspace.write("package.json", "{}")?;
                workspace.write(NODE_PRELOAD_FILE, NODE_PRELOAD)?;
                // Submissions often read a file of their own unless they are on Linux.
                if System::HOST != System::Linux {
                    text = source.text.replace("process.platform", "'linux'").into();
                }
            }
            Kind::Rust | Kind::Kotlin | Kind::Go => {}
        }
        if is_built_in_place(&source.text, language.kind) {
            workspace.files.push(source.home.join(source.location.file_name()));
        } else {
            workspace.write(&name, &text)?;
            workspace.files.push(name.into());
        }
        Ok(workspace)
    }

    /// Copies a helper in, which also makes it UTF-8.
    pub fn add(&mut self, helper: &Source) -> Result<()> {
        // Go wants all its files in one folder, and no compiler must take a name for an option.
        let file = Path::new(".").join(helper.location.file_name());
        if !self.folder.path().join(&file).exists() {
            self.write(&file, &helper.text)?;
            self.files.push(file);
        }
        Ok(())
    }

    fn write(&self, name: impl AsRef<Path>, text: &str) -> Result<()> {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.with_file_name("")).at(&path)?;
        fs::write(&path, text).at(&path)
    }
}

fn all_headers() -> String {
    ALL_HEADERS.split_whitespace().map(|header| format!("#include <{header}>\n")).collect()
}

//! A user's source file, and the name that tools know it by.

use std::fs::File;
use std::io::Read;
use std::path::{self, Path, PathBuf};

use regex_lite::{Captures, Regex};

use super::location::{Location, file_name};
use crate::error::{AtPath, Result};
use crate::grid::read_text;

const LARGEST_SOURCE_BYTES: u64 = 16 << 20;

#[derive(Clone, Default)]
pub struct Source {
    pub location: Location,
    /// The absolute folder that holds it.
    pub home: PathBuf,
    /// In UTF-8, as it would be once pasted into the judge's form.
    pub text: String,
}

/// What a source is called by compilers and in stack traces, and what its user calls it.
#[derive(Clone)]
pub struct Alias {
    /// The user's file name.
    own: String,
    built: String,
    /// The built name, with or without the build folder, and the character before it.
    mention: Regex,
}

impl Source {
    pub fn read(location: &Location) -> Result<Self> {
        let Location { shown, real, .. } = location;
        let mut start = File::open(real).at(shown)?.take(LARGEST_SOURCE_BYTES + 1);
        let text = read_text(&mut start).at(shown)?;
        if start.limit() == 0 {
            let messages = format!("error: the source is over {} MB", LARGEST_SOURCE_BYTES >> 20);
            return Err(location.does_not_compile(messages, None));
        }
        let home = path::absolute(real).at(shown)?.with_file_name("");
        Ok(Self { location: location.clone(), home, text })
    }
}

impl Alias {
    pub fn new(own: &Path, built: &Path, folder: &Path) -> Self {
        // Tools spell the folder in their own ways, but its last part is unique.
        let folder = regex_lite::escape(&file_name(folder));
        let name = regex_lite::escape(&file_name(built));
        let mention = format!(r#"(^|\W)(?:[^\s"(]*{folder}[/\\]|\./)?{name}\b"#);
        let mention = Regex::new(&mention).expect("the names are escaped");
        Self { own: file_name(own), built: file_name(built), mention }
    }

    /// A tool's message in the user's terms.
    pub fn translate(&self, message: &str) -> String {
        // Most runs print nothing or only their own notes, and the pattern is slow.
        if !message.contains(&self.built) {
            return message.into();
        }
        self.mention
            .replace_all(message, |found: &Captures| format!("{}{}", &found[1], self.own))
            .into()
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::Alias;

    #[test]
    fn messages_name_the_users_file_and_leave_others_alone() {
        let alias =
            Alias::new(Path::new("subs/$1 치즈.py"), Path::new("Main.py"), Path::new("/t/b1"));
        assert_eq!(
            alias.translate(r#"File "/real/t/b1/Main.py", C:\t\b1\Main.py:3 (Main.py) MyMain.py"#),
            r#"File "$1 치즈.py", $1 치즈.py:3 ($1 치즈.py) MyMain.py"#
        );
    }
}

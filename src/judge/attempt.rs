//! One way to compile a source: under which standard, and with which other files.

use std::ffi::OsString;

use super::Language;
use super::java::JavaNames;
use super::language::Kind;
use super::neighbours::helpers;
use super::source::Source;

pub struct Attempt {
    pub language: &'static Language,
    /// The flags that let the compiler find files beside the source.
    pub search_path: Vec<OsString>,
    pub helpers: Vec<Source>,
}

impl Attempt {
    /// As on the judge.
    pub fn alone(language: &'static Language) -> Self {
        Self { language, search_path: Vec::new(), helpers: Vec::new() }
    }

    pub fn is_alone(&self) -> bool {
        self.search_path.is_empty() && self.helpers.is_empty()
    }

    /// Takes in the source's folder, and the next time its helpers. Returns whether that adds anything.
    pub fn widen(&mut self, source: &Source) -> bool {
        let kind = self.language.kind;
        match kind {
            Kind::C if self.is_alone() => {
                self.search_path = vec!["-iquote".into(), (&source.home).into()];
            }
            Kind::Java if self.is_alone() => {
                let package = JavaNames::of(&source.text).package;
                let depth = package.map_or(0, |package| package.split('.').count());
                let root = source.home.ancestors().nth(depth).unwrap_or(&source.home);
                self.search_path = vec!["-sourcepath".into(), root.into()];
            }
            Kind::C | Kind::Java | Kind::Kotlin | Kind::Go if self.helpers.is_empty() => {
                self.helpers = helpers(source, kind);
                return !self.helpers.is_empty();
            }
            _ => return false,
        }
        true
    }
}

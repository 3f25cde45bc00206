//! The programs that a class has handed in.

use std::path::Path;

use super::language::Kind;
use super::location::Location;
use super::neighbours::{has_entry_point, imports};
use super::source::Source;
use super::{Language, Program, ProgramOptions, Unbuilt};
use crate::error::{Error, Result, refuse};
use crate::text::{portable, shown};

const HEADER_ENDINGS: &[&str] = &["h", "hh", "hpp", "hxx"];
const MOST_FILES_NAMED: usize = 3;

/// One row of a class's marks: a program, or something handed in that holds none.
#[derive(Clone)]
pub struct Submission {
    location: Location,
    /// Why it holds no program.
    fault: Option<String>,
}

impl Submission {
    /// One source file.
    pub fn of_source(path: &Path) -> Self {
        Self { location: Location::of(path), fault: None }
    }

    /// Whether this is a folder or a zip, which [`Self::of_class`] takes.
    pub fn is_class(path: &Path) -> bool {
        path.is_dir() || Location::of(path).is_zip()
    }

    /// All that a class's folder or zip holds, in the order of its names.
    ///
    /// Each source directly in it is a program. Each folder or zip in it is a student's, and there
    /// only a source that no other needs as a helper is a program. Whatever gives no program,
    /// headers aside, is a submission that fails to build and says why.
    pub fn of_class(path: &Path) -> Result<Vec<Self>> {
        let entries = class_entries(&Location::of(path))?.into_iter();
        let entries = entries.filter(|entry| !entry.has_ending(HEADER_ENDINGS));
        let all: Vec<_> = entries.flat_map(Self::of_student).collect();
        if all.iter().all(|submission| submission.fault.is_some()) {
            let first = all.first().and_then(|first| Some((first.name(), first.fault.as_ref()?)));
            let example = first.map(|(name, fault)| shown(format!(" ({name}: {fault})")));
            refuse!("no source files found in {}{}", shown(path), example.unwrap_or_default());
        }
        Ok(all)
    }

    /// Its path, with `/` between folders on every platform.
    pub fn name(&self) -> String {
        portable(&self.location.shown)
    }

    /// Builds it, as [`Program::build`] does.
    pub fn build(&self, options: &ProgramOptions) -> Result<Program> {
        match self.fault.clone() {
            Some(messages) => Err(self.location.does_not_compile(messages, None)),
            None => Program::build_at(&self.location, options),
        }
    }

    /// Its stand-in, after it gave this error when it was built.
    pub fn unbuilt(&self, error: &Error) -> Unbuilt {
        Unbuilt::new(self.location.on_disk(), error)
    }

    fn of_student(entry: Location) -> Vec<Self> {
        match programs_of(&entry) {
            Ok(all) => all.into_iter().map(|location| Self { location, fault: None }).collect(),
            Err(fault) => vec![Self { location: entry, fault: Some(fault.to_string()) }],
        }
    }
}

/// Zipping a folder puts the folder itself into the zip.
fn class_entries(class: &Location) -> Result<Vec<Location>> {
    if !class.is_zip() {
        return Ok(class.entries(1));
    }
    let entries = class.unpacked()?.entries(1);
    Ok(match &entries[..] {
        [only] if only.real.is_dir() => only.entries(1),
        _ => entries,
    })
}

/// The programs in one entry of the class's folder. The error says why there is none.
fn programs_of(entry: &Location) -> Result<Vec<Location>> {
    if !entry.real.is_dir() && !entry.is_zip() {
        Language::check_not_foreign(&entry.shown)?;
        if Language::of_source(&entry.shown).is_none() {
            refuse!("no program: it is not a source file, a folder or a zip");
        }
        return Ok(vec![entry.clone()]);
    }
    let files = files_of(entry)?;
    let programs = programs_among(&files);
    if programs.is_empty() {
        files.iter().try_for_each(|file| Language::check_not_foreign(&file.shown))?;
        refuse!("no program: {}", contents(&files));
    }
    Ok(programs)
}

/// A course's web site puts each student's zip into a folder, so those are opened too.
fn files_of(student: &Location) -> Result<Vec<Location>> {
    let is_folder = student.real.is_dir();
    let mut files = Vec::new();
    for entry in if is_folder { student.entries(usize::MAX) } else { vec![student.clone()] } {
        match entry.is_zip().then(|| entry.unpacked()) {
            Some(Ok(folder)) => files.extend(folder.entries(usize::MAX)),
            Some(Err(Error::Io { cause, .. })) if !is_folder => {
                refuse!("no program: the zip cannot be read: {cause}")
            }
            _ => files.push(entry),
        }
    }
    files.retain(|file| !file.real.is_dir());
    Ok(files)
}

fn programs_among(files: &[Location]) -> Vec<Location> {
    let sources = files.iter().filter_map(|file| {
        Some((file, Language::of_source(&file.shown)?.kind, Source::read(file).ok()))
    });
    let sources: Vec<_> = sources.collect();
    let mut imported = Vec::new();
    for (file, kind, source) in &sources {
        let modules = source.iter().flat_map(|source| imports(&source.text, *kind));
        imported.extend(modules.map(|module| (&file.shown, *kind, module)));
    }
    let is_imported = |file: &Location, kind: Kind| {
        let path = file.shown.with_extension("");
        path.ends_with("__init__")
            || imported.iter().any(|(importer, its_kind, module)| {
                **importer != file.shown && *its_kind == kind && path.ends_with(module)
            })
    };
    let programs = sources.iter().filter(|(file, kind, source)| match source {
        _ if kind.is_script() => !is_imported(file, *kind),
        Some(source) => has_entry_point(&source.text),
        // Its build will say why it cannot be read.
        None => true,
    });
    programs.map(|&(file, ..)| file.clone()).collect()
}

/// What a student has handed in instead of a program.
fn contents(files: &[Location]) -> String {
    if files.is_empty() {
        return "it is empty".into();
    }
    let names: Vec<_> = files.iter().take(MOST_FILES_NAMED).map(Location::file_name).collect();
    let more = if files.len() > names.len() { ", ..." } else { "" };
    let has_source = files.iter().any(|file| Language::of_source(&file.shown).is_some());
    let lacking = if has_source { "no source with a `main`" } else { "no source file" };
    format!("it holds {lacking}, only {}{more}", names.join(", "))
}

//! Where a package goes: a folder, or a zip whose bytes depend on nothing but its files.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Cursor, Read};
use std::mem;
use std::ops::Range;
use std::path::{Path, PathBuf};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter};

use super::earlier::{Earlier, Files, files_in, listed};
use crate::error::{AtPath, Result, refuse};
use crate::files::{Guard, Kind, write_whole};
use crate::input::{Entry, Manifest, Source, is_zip};
use crate::interrupt;
use crate::pool::{collect, in_chunks};
use crate::store::lock::FolderLock;
use crate::store::placing::move_file;
use crate::store::staged::Drafts;
use crate::text::shown;

const ZIP: Kind =
    Kind { name: "a floodbench package", recognises: |start| start.starts_with(b"PK") };

/// The usual level, 6, takes a third longer on large maps, and saves only 7% of the bytes.
const COMPRESSION_LEVEL: i64 = 5;

pub struct Output {
    path: PathBuf,
    pub earlier: Earlier,
    /// The package is built whole in there, and only then moved into place or packed.
    drafts: Drafts,
    _lock: FolderLock,
}

impl Output {
    /// Refuses a path that holds anything but an untouched package, unless `guard` is forced.
    pub fn open(path: &Path, guard: &Guard) -> Result<Self> {
        let (lock, drafts, files);
        if is_zip(path.as_os_str()) {
            guard.check(path, &ZIP)?;
            // The name is always the same, so that the next run clears what a killed one left.
            let beside = path.with_file_name(format!(
                ".{}.drafts",
                path.file_name().unwrap_or_default().display()
            ));
            lock = FolderLock::take(&beside)?.removing_folder();
            drafts = Drafts::within(&beside, false)?;
            files = match Source::members_of(path) {
                Err(_) if guard.is_forced() || !ZIP.is_at(path) => Files::new(),
                members => members.at(path)?.into_iter().collect(),
            };
        } else {
            lock = FolderLock::take(path)?;
            drafts = Drafts::within(path, false)?;
            files = files_in(path)?;
        }
        Ok(Self {
            path: path.into(),
            earlier: Earlier::check(path, files, guard)?,
            drafts,
            _lock: lock,
        })
    }

    pub fn draft(&self) -> &Path {
        self.drafts.folder()
    }

    /// Puts the draft in the earlier package's place. Returns the user's files that stay, and the
    /// edited ones that were replaced.
    pub fn finish(mut self) -> Result<(Vec<PathBuf>, Vec<PathBuf>)> {
        let files = files_in(self.draft())?;
        if let Some(added) = files.keys().find_map(|name| self.earlier.added.get(name)) {
            let path = shown(&added.path);
            refuse!("{path} is in the way, and was not written by floodbench; move or rename it");
        }
        let edited = mem::take(&mut self.earlier.edited).into_iter();
        let (replaced, mut kept): (Files, Files) =
            edited.partition(|(name, _)| files.contains_key(name));
        kept.append(&mut self.earlier.added);

        let named: Vec<_> = files.iter().collect();
        let mut list = Manifest::default();
        list.entries = collect(named.len(), |place| listed(named[place].0, named[place].1))?;
        if is_zip(self.path.as_os_str()) {
            self.pack(&Vec::from_iter(files.iter().chain(&kept)), &list)?;
        } else {
            self.move_in(&files, &list)?;
        }
        let paths = |files: Files| files.into_values().map(|source| source.path).collect();
        Ok((paths(kept), paths(replaced)))
    }

    fn move_in(&self, files: &Files, list: &Manifest) -> Result<()> {
        let old: HashSet<_> = self.earlier.ours.entries.iter().flat_map(Entry::files).collect();
        let new = list.entries.iter().flat_map(Entry::files);
        let changed = new.filter(|file| !old.contains(file)).map(|(name, _)| name);
        let stale = old.iter().map(|&(name, _)| name).filter(|&name| !files.contains_key(name));
        let draft_list = self.drafts.folder().join(Manifest::FILE_LIST_NAME);
        let install = |list: &Manifest| {
            write_whole(&draft_list, &list.text_of_file_list())?;
            move_file(&draft_list, &self.path.join(Manifest::FILE_LIST_NAME))
        };
        // Until the end the list has the files of both packages, so that a killed run can be repeated.
        let mut both = Manifest::default();
        both.entries = [&self.earlier.ours.entries[..], &list.entries].concat();
        install(&both)?;
        for name in changed {
            move_file(&files[name].path, &self.path.join(name))?;
        }
        for path in stale.map(|name| self.path.join(name)) {
            fs::remove_file(&path).at(&path)?;
            // A folder goes with its last file.
            let _ = fs::remove_dir(path.with_file_name(""));
        }
        install(list)
    }

    /// The files stand at the top of the zip, where DOMjudge looks for them.
    fn pack(&self, files: &[(&String, &Source)], list: &Manifest) -> Result<()> {
        let (path, draft) = (&self.path, self.draft().join("package.zip"));
        let file = BufWriter::new(File::create(&draft).at(path)?);
        let mut archive = ZipWriter::new(file).set_auto_large_file();
        let mut append = |member| archive.merge_archive(member).at(path);
        append(compressed(Manifest::FILE_LIST_NAME, &mut &list.text_of_file_list()[..]).at(path)?)?;
        let compress = |places: Range<usize>, emit: &dyn Fn(_)| {
            for (name, source) in &files[places] {
                interrupt::check()?;
                let member = source.read(|bytes| compressed(name, bytes)).at(&source.path)?;
                emit(member.at(&source.path)?);
            }
            Ok(())
        };
        in_chunks(files.len(), 1, compress, append)?;
        archive.finish().at(path)?.into_inner().map_err(|error| error.into_error()).at(path)?;
        move_file(&draft, &fs::canonicalize(path).unwrap_or_else(|_| path.clone()))
    }
}

/// A zip of one file, so that threads can compress side by side.
fn compressed(name: &str, bytes: &mut dyn Read) -> ZipResult<ZipArchive<Cursor<Vec<u8>>>> {
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .compression_level(Some(COMPRESSION_LEVEL))
        .last_modified_time(DateTime::default())
        .system(System::Unix)
        .unix_permissions(0o644);
    let mut archive = ZipWriter::new(Cursor::new(Vec::new())).set_auto_large_file();
    archive.start_file(name, options)?;
    io::copy(bytes, &mut archive)?;
    archive.finish_into_readable()
}

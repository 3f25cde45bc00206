//! Where a package goes: a folder, or a zip whose bytes depend on nothing but its files.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use super::earlier::{Earlier, Files, files_in, listed};
use crate::error::{AtPath, Result};
use crate::files::{Guard, Kind, write_whole};
use crate::input::{Column, Manifest, Source, is_zip};
use crate::interrupt;
use crate::pool::collect;
use crate::store::lock::FolderLock;
use crate::store::placing::move_file;
use crate::store::staged::Drafts;

const ZIP: Kind =
    Kind { name: "a floodbench package", recognises: |start| start.starts_with(b"PK") };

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

    /// Puts the draft in the earlier package's place. Returns the user's files that stay.
    pub fn finish(mut self) -> Result<Vec<PathBuf>> {
        let files = files_in(self.draft())?;
        let named: Vec<_> = files.iter().collect();
        let mut list = Manifest::default();
        list.entries = collect(named.len(), |place| listed(named[place].0, named[place].1))?;
        self.earlier.users.retain(|name, _| !files.contains_key(name));
        if is_zip(self.path.as_os_str()) {
            self.pack(&files, &list)
        } else {
            self.move_in(&files, &list)
        }?;
        Ok(self.earlier.users.values().map(|source| source.path.clone()).collect())
    }

    fn move_in(&mut self, files: &Files, list: &Manifest) -> Result<()> {
        // Until the end the list has the files of both packages, so that a killed run can be repeated.
        let both = &mut self.earlier.ours;
        let stale: Vec<_> =
            both.entries.iter().map(|file| file.get(Column::Input).to_owned()).collect();
        both.entries.extend(list.entries.iter().cloned());
        let draft_list = self.drafts.folder().join(Manifest::FILE_LIST_NAME);
        let install = |list: &Manifest| {
            write_whole(&draft_list, &list.text_of_file_list())?;
            move_file(&draft_list, &self.path.join(Manifest::FILE_LIST_NAME))
        };
        install(both)?;
        for (name, source) in files {
            move_file(&source.path, &self.path.join(name))?;
        }
        for path in
            stale.iter().filter(|name| !files.contains_key(*name)).map(|name| self.path.join(name))
        {
            fs::remove_file(&path).at(&path)?;
            // A folder goes with its last file.
            let _ = fs::remove_dir(path.with_file_name(""));
        }
        install(list)
    }

    /// The files stand at the top of the zip, where DOMjudge looks for them.
    fn pack(&self, files: &Files, list: &Manifest) -> Result<()> {
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Deflated)
            .last_modified_time(DateTime::default())
            .system(System::Unix)
            .unix_permissions(0o644);
        let (path, draft) = (&self.path, self.draft().join("package.zip"));
        let file = BufWriter::new(File::create(&draft).at(path)?);
        let mut archive = ZipWriter::new(file).set_auto_large_file();
        archive.start_file(Manifest::FILE_LIST_NAME, options).at(path)?;
        io::copy(&mut &list.text_of_file_list()[..], &mut archive).at(path)?;
        for (name, source) in files.iter().chain(&self.earlier.users) {
            interrupt::check()?;
            archive.start_file(name, options).at(path)?;
            source.read(|bytes| io::copy(bytes, &mut archive)).flatten().at(&source.path)?;
        }
        archive.finish().at(path)?.into_inner().map_err(|error| error.into_error()).at(path)?;
        move_file(&draft, &fs::canonicalize(path).unwrap_or_else(|_| path.clone()))
    }
}

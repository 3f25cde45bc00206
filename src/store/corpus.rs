//! Adds cases to a folder, with their answers and a manifest.
//!
//! Each case is read or drawn once, solved, and written under a draft's name. Only when all are
//! there do they get their paths, so bad input or a file in the way changes nothing. The manifest
//! is then written, and after it the files get their names.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::lock::FolderLock;
use super::staged::{Drafts, Staged};
use super::{Fate, Layout, Placement, layout, moved};
use crate::error::{Error, Remedy, Result, refuse};
use crate::files::Guard;
use crate::grid::Size;
use crate::input::{CaseIndex, Column, Grids, Loaded, Manifest, TestCase, absolute};
use crate::pool::{Progress, collect};
use crate::problems::ProblemName;
use crate::text::shown;

/// A corpus that is open for more cases. No other can be opened on its folder until it is dropped.
pub struct CorpusWriter {
    pub(super) folder: PathBuf,
    pub(super) layout: Layout,
    pub(super) guard: Guard,
    pub(super) manifest: Manifest,
    /// The place in the manifest of each grid that it lists in this layout.
    pub(super) rows: HashMap<String, usize>,
    /// The limit that was last recorded for each problem.
    pub(super) limits: HashMap<ProblemName, Option<Size>>,
    makes_samples: bool,
    /// A package can be made again, and is passed on, so it gets none of the user's own columns.
    pub(super) is_package: bool,
    /// The limit that is recorded for every new case, in place of its own.
    pub(super) max_size: Option<Size>,
    pub(super) drafts: Drafts,
    _lock: FolderLock,
}

/// What became of the cases that were given to a [`CorpusWriter`].
pub struct Written {
    pub(crate) placements: Vec<Placement>,
    /// The corpus's other cases.
    pub(crate) earlier: usize,
}

/// Whether a case goes into a corpus, and as what.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Admission {
    Skip,
    Test,
    Sample,
}

impl Admission {
    /// A case is a sample if it lies where a layout keeps those.
    pub fn by_path(case: &TestCase) -> Self {
        let is_sample = case.source.is_some_and(|source| layout::is_sample(&source.path));
        if is_sample { Self::Sample } else { Self::Test }
    }
}

impl Written {
    /// How many cases were written. The others were there already, or duplicates.
    pub fn count(&self) -> usize {
        self.with_fate(Fate::Written)
    }

    pub(crate) fn with_fate(&self, fate: Fate) -> usize {
        self.placements.iter().filter(|placement| placement.fate == fate).count()
    }
}

impl CorpusWriter {
    /// Opens a folder, which need not exist. The layout is by default that of the corpus in it.
    ///
    /// A file that floodbench did not write, or that was edited since, is replaced only if `guard`
    /// is forced, and never if it is one of the guard's inputs.
    pub fn open(folder: &Path, layout: Option<Layout>, guard: Guard) -> Result<Self> {
        let is_package = |above: &Path| above.join(Manifest::FILE_LIST_NAME).is_file();
        if absolute(folder).is_ok_and(|folder| folder.ancestors().any(is_package)) {
            refuse!(
                "{} belongs to a package, which the next `package` replaces; keep your cases in a \
                 corpus, and package that",
                shown(folder)
            );
        }
        Self::open_anywhere(folder, layout, guard)
    }

    /// Opens the draft of a package, whose cases all have this limit.
    pub(super) fn for_package(folder: &Path, max_size: Option<Size>) -> Result<Self> {
        let writer = Self::open_anywhere(folder, Some(Layout::Kattis), Guard::default())?;
        Ok(Self { is_package: true, max_size, ..writer })
    }

    fn open_anywhere(folder: &Path, layout: Option<Layout>, guard: Guard) -> Result<Self> {
        let lock = FolderLock::take(folder)?;
        let layout = layout.unwrap_or_else(|| Layout::of(folder));
        let mut manifest = read_manifest(&layout.manifest(folder), &guard)?;
        moved::follow(folder, layout, &mut manifest.entries);
        let listed = manifest.entries.iter().zip(0..).filter(|(entry, _)| layout.holds(entry));
        let rows = listed.map(|(entry, row)| (entry.get(Column::GridHash).into(), row)).collect();
        Ok(Self {
            folder: folder.into(),
            layout,
            guard,
            limits: manifest.problems(),
            manifest,
            rows,
            makes_samples: false,
            is_package: false,
            max_size: None,
            // A Kattis package may hold no dotfile, and a folder for `oj test` no other stray file.
            drafts: Drafts::within(folder, layout != Layout::Kattis)?,
            _lock: lock,
        })
    }

    /// Whether to put every new case where the layout keeps its samples.
    pub fn as_samples(self, makes_samples: bool) -> Self {
        Self { makes_samples, ..self }
    }

    /// Adds all the grids, each with its origin. The corpus is complete when this returns.
    pub fn add_all(self, grids: &Grids, progress: &dyn Progress) -> Result<Written> {
        self.add(grids, progress, |case| Ok(Admission::by_path(valid(case)?)))
    }

    /// Like [`Self::add_all`], for the cases at these indices, which are sorted. No other file is
    /// read, and no other grid drawn.
    pub(crate) fn add_chosen(
        self,
        grids: &Grids,
        chosen: &[CaseIndex],
        progress: &dyn Progress,
    ) -> Result<Written> {
        let by_file: Vec<_> = chosen.chunk_by(|a, b| a.file == b.file).collect();
        progress.begin(chosen.len(), chosen.len() as u64);
        let staged = collect(by_file.len(), |place| {
            let mut staged = Vec::new();
            grids.load(by_file[place][0].file, &mut |case| {
                if let Some(case) =
                    case.ok().filter(|case| chosen.binary_search(&case.index).is_ok())
                {
                    staged.push(self.stage_from(grids, &case, Admission::by_path(&case))?);
                    progress.advance(1);
                }
                Ok(())
            })?;
            Ok(staged)
        })?;
        self.commit(staged.into_iter().flatten().collect())
    }

    /// After an interrupt, the cases that were done by then are added.
    pub(super) fn add(
        self,
        grids: &Grids,
        progress: &dyn Progress,
        admit: impl Fn(&Loaded) -> Result<Admission> + Sync,
    ) -> Result<Written> {
        let mut staged = Vec::new();
        match self.stage_all(grids, progress, admit, &mut staged) {
            Ok(()) => self.commit(staged),
            Err(Error::Interrupted) if !staged.is_empty() => {
                self.commit(staged).and(Err(Error::Interrupted))
            }
            Err(error) => Err(error),
        }
    }

    pub(super) fn stage_all(
        &self,
        grids: &Grids,
        progress: &dyn Progress,
        admit: impl Fn(&Loaded) -> Result<Admission> + Sync,
        staged: &mut Vec<Staged>,
    ) -> Result<()> {
        let stage = |case: Loaded| match admit(&case)? {
            Admission::Skip => Ok(None),
            admission => self.stage_from(grids, &case?, admission).map(Some),
        };
        grids.for_each(progress, stage, |case| {
            staged.extend(case);
            Ok(())
        })
    }

    fn stage_from(&self, grids: &Grids, case: &TestCase, admission: Admission) -> Result<Staged> {
        let staged = self.stage(case, self.makes_samples || admission == Admission::Sample)?;
        let own_values = if self.is_package { Vec::new() } else { grids.own_values(case) };
        Ok(Staged { own_values, ..staged })
    }
}

pub(super) fn valid<'c, 'a>(case: &'c Loaded<'a>) -> Result<&'c TestCase<'a>> {
    Ok(case.as_ref().map_err(Clone::clone)?)
}

fn read_manifest(path: &Path, guard: &Guard) -> Result<Manifest> {
    Manifest::open(path).or_else(|error| {
        guard.check_inputs(path)?;
        if guard.is_forced() {
            Ok(Manifest::default())
        } else {
            Err(Remedy::Force.for_error(error.to_string()))
        }
    })
}

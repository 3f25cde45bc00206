//! A case's files, written under drafts' names and hashed on the way.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{CorpusWriter, Fate, Placement, layout};
use crate::error::{AtPath, Result, refuse};
use crate::input::{Column, Entry, Source, TestCase};
use crate::interrupt;
use crate::problems::{Problem, ProblemName, Verdict, short_hash};
use crate::text::{printable, shown};

/// How the name of a folder of drafts starts, after the dot that may hide it.
const DRAFT_PREFIX: &str = "floodbench-draft-";
/// The most characters of a user's file name that go into a case's name.
const LONGEST_LABEL: usize = 40;
/// The bytes that [`HashingWriter`] writes at once.
const PIECE: usize = 256 << 10;

/// A case whose files are whole, but do not have their names yet.
pub struct Staged {
    /// Its row, without the paths of a new case.
    pub entry: Entry,
    /// What follows the number in its files' names.
    pub stem: String,
    pub is_sample: bool,
    /// What the manifest that it came from has in the user's own columns.
    pub own_values: Vec<(String, String)>,
    /// Which of the [`Drafts`] are its files. It has none if the corpus holds them already.
    pub draft: Option<usize>,
    pub placement: Placement,
}

/// A folder of drafts, which goes when this is dropped.
pub struct Drafts {
    folder: PathBuf,
    count: AtomicUsize,
}

impl Drafts {
    /// Clears `folder` of the drafts that a killed run left. The caller holds its lock.
    pub fn within(folder: &Path, is_hidden: bool) -> Result<Self> {
        for entry in fs::read_dir(folder).at(folder)? {
            let path = entry.at(folder)?.path();
            if is_draft(&path) {
                if path.is_dir() { fs::remove_dir_all(&path) } else { fs::remove_file(&path) }
                    .at(&path)?;
            }
        }
        let dot = if is_hidden { "." } else { "" };
        let folder = folder.join(format!("{dot}{DRAFT_PREFIX}files"));
        fs::create_dir(&folder).at(&folder)?;
        Ok(Self { folder, count: AtomicUsize::new(0) })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Where a case's input, answer or description waits.
    pub fn path(&self, draft: usize, part: usize) -> PathBuf {
        self.folder.join(format!("{draft}-{part}.part"))
    }
}

impl Drop for Drafts {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.folder);
    }
}

pub fn is_draft(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.trim_start_matches('.').starts_with(DRAFT_PREFIX)
}

impl CorpusWriter {
    /// Checks a case's stored answers, and writes its files unless the corpus has them.
    pub(super) fn stage(&self, case: &TestCase, is_sample: bool) -> Result<Staged> {
        self.check_problem(case.puzzle.problem())?;
        let listed = self.rows.get(case.hash()).map(|&row| &self.manifest.entries[row]);
        let (stem, description) = naming(case);
        let mut entry = listed.cloned().unwrap_or_else(|| new_entry(case));
        let of_corpus =
            self.limits.get(&ProblemName(case.puzzle.problem().name)).copied().flatten();
        let max_size = self.max_size.or(case.puzzle.max_size).or(entry.max_size()).or(of_corpus);
        if let Some(max_size) = max_size {
            entry = entry.with([(Column::MaxSize, &*max_size.to_string())]);
        }

        let becomes_sample = is_sample && !layout::is_sample(entry.get(Column::Input).as_ref());
        let needs_files = becomes_sample || !listed.is_some_and(|entry| self.is_intact(entry));
        let draft = needs_files.then(|| self.drafts.count.fetch_add(1, Relaxed));
        if let Some(draft) = draft {
            let hashes = self.write_drafts(case, &description, draft)?;
            let columns = Entry::FILES.map(|(_, hash_column)| hash_column);
            entry = entry.with(columns.into_iter().zip(hashes.iter().map(String::as_str)));
        }
        let placement = Placement {
            name: case.name.clone(),
            input: String::new(),
            fate: Fate::Present,
            has_new_border: case.has_new_border,
            beyond_limits: case.puzzle.beyond(entry.max_size()),
            answers: case.answers.len(),
            wrong_answers: wrong_answers(case)?,
        };
        Ok(Staged { entry, stem, is_sample, own_values: Vec::new(), draft, placement })
    }

    /// A command takes either one problem of the user's own or the built-in ones, so a corpus that
    /// mixed them could never be read whole.
    fn check_problem(&self, new: &Problem) -> Result<()> {
        let clashes = |listed: &&ProblemName| {
            listed.0 != new.name && !(new.is_built_in() && listed.built_in().is_some())
        };
        match self.limits.keys().filter(clashes).min() {
            Some(listed) => refuse!(
                "{} holds {} grids, which cannot share a corpus with those of {new}; name another folder",
                shown(&self.folder),
                printable(listed.0)
            ),
            None => Ok(()),
        }
    }

    fn is_intact(&self, entry: &Entry) -> bool {
        let is_as_listed = |(path, hash)| {
            hash_of_file(&self.folder.join(path)).ok().flatten().as_deref() == Some(hash)
        };
        entry.files().all(is_as_listed)
    }

    /// Writes the input, the answer and any description, and returns their hashes.
    fn write_drafts(
        &self,
        case: &TestCase,
        description: &str,
        draft: usize,
    ) -> Result<Vec<String>> {
        let (puzzle, answer) = (&case.puzzle, case.expected()?);
        interrupt::check()?;
        if puzzle.fast_answer().is_some_and(|fast| fast != *answer) {
            refuse!("a fault in floodbench: `fast` and `reference` differ on {}", case.name);
        }
        // Nothing could make a grid without a family again, so it goes to the disk at once.
        let is_irreplaceable = !self.is_package && case.origin().family.is_empty();
        let mut hashes = Vec::new();
        for part in 0..self.layout.files_of_a_case() {
            let path = self.drafts.path(draft, part);
            let mut out = HashingWriter {
                file: File::create(&path).at(&path)?,
                hasher: blake3::Hasher::new(),
                piece: Vec::new(),
            };
            let written = match part {
                0 => puzzle.write(&mut out),
                1 => answer.write(puzzle.grid(), &mut out),
                _ => writeln!(out, "{description}"),
            };
            let written = written.and_then(|()| out.flush());
            interrupt::check()?;
            written.at(&self.folder)?;
            if is_irreplaceable {
                crate::files::sync(&out.file).at(&path)?;
            }
            hashes.push(short_hash(&out.hasher));
        }
        Ok(hashes)
    }
}

fn new_entry(case: &TestCase) -> Entry {
    let origin = case.origin();
    Entry::default().with([
        (Column::Problem, case.puzzle.problem().name),
        (Column::Family, &origin.family),
        (Column::Size, &case.puzzle.grid().size().to_string()),
        (Column::Params, &origin.params),
        (Column::Seed, &origin.seed),
        (Column::GridHash, case.hash()),
    ])
}

/// What is wrong with each of a case's stored answers. One that cannot be read is an error.
pub fn wrong_answers(case: &TestCase) -> Result<Vec<String>> {
    if case.answers.is_empty() {
        return Ok(Vec::new());
    }
    let failures =
        case.judge_answers(case.expected()?).filter(|outcome| outcome.verdict.is_failure());
    let details = failures.map(|outcome| match outcome.verdict {
        Verdict::Wa => Ok(outcome.detail),
        _ => refuse!("{}: {}", printable(&case.name), printable(&outcome.detail)),
    });
    details.collect()
}

/// What follows the number in a case's file names, and one line for people.
fn naming(case: &TestCase) -> (String, String) {
    if let Some(drawn) = case.drawn_by() {
        return (drawn.to_string(), format!("{}: {}", drawn.family().about, drawn.command()));
    }
    let path = case.source.map_or(Path::new(&case.name), |source| &source.path);
    let problem = case.puzzle.problem().name;
    let size = case.puzzle.grid().size().to_string();
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let words = layout::without_number(&stem)
        .split(|character: char| !character.is_ascii_alphanumeric())
        .filter(|&word| !word.is_empty() && word != problem && word != size);
    let mut label = words.collect::<Vec<_>>().join("_");
    label.truncate(LONGEST_LABEL);
    let label = if label.is_empty() { "own" } else { &label };

    let beside =
        Some(path.with_extension("desc")).filter(|path| case.source.is_some() && path.is_file());
    let description = match beside.and_then(|path| Source::file(path).start()) {
        Some(text) => text.trim_end().into(),
        None => format!("From {}", shown(path.file_name().unwrap_or_default())),
    };
    (format!("{problem}-{label}-{size}"), description)
}

/// Writes whole pieces, which the system keeps in larger pages, so that they are quicker to write and
/// to read back. It fails once an interrupt is requested, so that a huge file does not hold up the stop.
struct HashingWriter {
    file: File,
    hasher: blake3::Hasher,
    piece: Vec<u8>,
}

impl Write for HashingWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.piece.len() == PIECE {
            self.flush()?;
        }
        let taken = &bytes[..bytes.len().min(PIECE - self.piece.len())];
        self.piece.extend_from_slice(taken);
        Ok(taken.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        interrupt::check().map_err(io::Error::other)?;
        self.file.write_all(&self.piece)?;
        self.hasher.update(&self.piece);
        self.piece.clear();
        Ok(())
    }
}

pub fn hash_of_stream(source: impl Read) -> io::Result<String> {
    Ok(short_hash(blake3::Hasher::new().update_reader(source)?))
}

/// The hash of a file's bytes, or `None` if there is no such file, or an empty one.
pub fn hash_of_file(path: &Path) -> Result<Option<String>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Ok(found) if !found.is_file() => refuse!("{} is in the way, and is no file", shown(path)),
        Ok(found) if found.len() == 0 => Ok(None),
        _ => File::open(path).and_then(hash_of_stream).map(Some).at(path),
    }
}

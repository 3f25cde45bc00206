//! One grid saved by itself, with its answer beside it.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{self, Path, PathBuf};

use crate::error::{AtPath, Remedy, Result, refuse};
use crate::files::{Draft, Guard, Kind};
use crate::input::{
    Entry, Manifest, Source, answers_of, holds_only_grid, is_named_as_answer, looks_like_answer,
};
use crate::problems::{Answer, PROBLEMS, Problem, Puzzle};
use crate::text::{portable, shown};

/// What such a file holds is judged here, as that depends on the problem.
const TEXT: Kind = Kind { name: "a grid or an answer", recognises: |_| true };

/// The paths at which a grid and its expected answer may be saved.
#[derive(Clone, Debug)]
pub struct CaseFile {
    grid: PathBuf,
    /// Every file that pairs with the grid, so that none keeps an earlier grid's answer.
    answers: Vec<PathBuf>,
}

impl CaseFile {
    /// Refuses unless a grid may be saved at `path`. Call it before a long job.
    ///
    /// A file of one grid and nothing else may be replaced together with its answers, and any other
    /// only if `guard` is forced. An input may never be, nor a file that a manifest lists.
    pub fn check(path: &Path, problem: &'static Problem, guard: &Guard) -> Result<Self> {
        let is_in_the_way =
            |path: &Path| !guard.is_forced() && path.metadata().is_ok_and(|file| file.len() > 0);
        let refusal = |path: &Path, what: &str| {
            Err(Remedy::Force.for_error(format!("{} exists, and is {what}", shown(path))))
        };
        refuse_if_listed(path)?;
        guard.check(path, &TEXT)?;
        if path.exists() && !path.is_file() {
            // A device or a pipe has no folder of its own to put an answer in.
            return Ok(Self { grid: path.into(), answers: Vec::new() });
        }
        let replaces_grid = is_in_the_way(path);
        let problems = if problem.is_built_in() { PROBLEMS } else { &[problem] };
        if replaces_grid && !holds_only_grid(path, problems) {
            return refusal(path, "not a grid with nothing else in its file");
        }
        if is_named_as_answer(path) {
            refuse!("{} is named like an answer; end a grid's name with .in", shown(path));
        }

        let mut answers = answers_of(path, problem)?;
        let has_answers = replaces_grid && !answers.is_empty();
        if answers.is_empty() {
            answers.push(answer_beside(path));
        }
        for answer in &answers {
            refuse_if_listed(answer)?;
            guard.check(answer, &TEXT)?;
            // The answer to a problem of the user's own may be any text.
            let is_answer = |start: String| !problem.is_built_in() || looks_like_answer(&start);
            if is_in_the_way(answer)
                && !(has_answers && Source::file(answer).start().is_some_and(is_answer))
            {
                return refusal(answer, &format!("not an answer to {}", shown(path)));
            }
        }
        Ok(Self { grid: path.into(), answers })
    }

    /// Claims the first of `STEM.in`, `STEM-2.in` and so on that is free and has no answer.
    pub fn first_free(stem: &str) -> Result<Self> {
        let mut grid = PathBuf::from(format!("{stem}.in"));
        for number in 2.. {
            if answers_of(&grid, PROBLEMS[0])?.is_empty() {
                match File::create_new(&grid) {
                    Ok(_) => break,
                    Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                    Err(error) => return Err(error).at(&grid),
                }
            }
            grid = format!("{stem}-{number}.in").into();
        }
        Ok(Self { answers: vec![grid.with_extension("out")], grid })
    }

    /// Where the grid goes.
    pub fn grid_path(&self) -> &Path {
        &self.grid
    }

    /// Where its answer goes, unless the grid goes to a device or a pipe.
    pub fn answer_path(&self) -> Option<&Path> {
        self.answers.first().map(PathBuf::as_path)
    }

    /// Writes the grid and its answer. Neither takes its name before both are whole.
    pub fn save(&self, puzzle: &Puzzle, answer: &Answer) -> Result<()> {
        let mut drafts = vec![draft(&self.grid, |out| puzzle.write(out))?];
        for path in &self.answers {
            drafts.push(draft(path, |out| answer.write(puzzle.grid(), out))?);
        }
        drafts.into_iter().try_for_each(Draft::finish_synced)
    }
}

/// `a.out` for `a.in`. An ending stays where it tells two grids apart, as in `task.in.1`.
fn answer_beside(grid: &Path) -> PathBuf {
    let ending = grid.extension().unwrap_or_default().to_ascii_lowercase();
    let is_word = ending.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic);
    if !is_word || (ending == "txt" && grid.with_extension("in").exists()) {
        return grid.with_added_extension("out");
    }
    grid.with_extension("out")
}

fn draft(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Draft> {
    let mut draft = Draft::create(path)?;
    write(&mut draft).at(path)?;
    Ok(draft)
}

fn refuse_if_listed(path: &Path) -> Result<()> {
    let resolved = path.canonicalize().or_else(|_| path::absolute(path)).at(path)?;
    for folder in resolved.ancestors().skip(1) {
        let name = portable(resolved.strip_prefix(folder).unwrap_or(&resolved));
        for manifest in Manifest::NAMES.map(|name| folder.join(name)) {
            let entries = Manifest::open(&manifest).unwrap_or_default().entries;
            if entries.iter().flat_map(Entry::files).any(|(listed, _)| listed == name) {
                refuse!(
                    "{} belongs to the corpus in {}; name another file",
                    shown(path),
                    shown(folder)
                );
            }
        }
    }
    Ok(())
}

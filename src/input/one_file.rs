//! The grids of one named file, for the commands that take no folder.

use std::path::{Path, PathBuf};

use super::Grids;
use super::discover::discover_one;
use crate::error::{Result, refuse};
use crate::problems::{Problem, Puzzle};
use crate::text::shown;

impl Grids {
    /// Passes each grid of one file to `visit`, without a search for their answers. The path may be
    /// any name that a batch prints, such as `post.txt#2` or `tests.zip/1.in`.
    pub(crate) fn each_puzzle(
        path: &Path,
        problem: Option<&'static Problem>,
        mut visit: impl FnMut(Puzzle) -> Result<()>,
    ) -> Result<()> {
        let grids = Self::of_found(discover_one(path)?, problem)?;
        let mut has_wanted = false;
        if grids.listed_problem(0).is_none_or(|listed| problem.is_none_or(|p| p.name == listed.0)) {
            grids.load(0, &mut |case| {
                has_wanted = true;
                visit(case?.puzzle)
            })?;
        }
        match problem.filter(|_| !has_wanted) {
            Some(wanted) => refuse!(
                "{} holds no {wanted} grid: its manifest or its cells tell of another problem",
                shown(path)
            ),
            None => Ok(()),
        }
    }

    /// The grid of a file that must hold exactly one, and the files that no output may replace.
    pub(crate) fn only_puzzle(
        path: &Path,
        problem: Option<&'static Problem>,
    ) -> Result<(Puzzle, Vec<PathBuf>)> {
        // This refuses a folder or a zip.
        discover_one(path)?;
        let grids = Self::of_paths(&[path], problem)?;
        let mut only = None;
        grids.load(0, &mut |case| {
            if only.replace(case?.puzzle).is_some() {
                let path = shown(path);
                refuse!("{path} holds several cases, but only one grid is wanted; name one, as in `post.txt#2`");
            }
            Ok(())
        })?;
        let puzzle = only.expect("a file that is kept holds a case");
        Ok((puzzle, grids.paths().map(PathBuf::from).collect()))
    }
}

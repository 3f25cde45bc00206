//! What was found among some grids but not taken, so that nothing is dropped in silence.

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{CaseIndex, Grids, TestCase};
use crate::generate::Rejections;
use crate::order;
use crate::pool::lock;
use crate::text::{count, first_few, printable, shown};

#[derive(Default)]
pub struct NotTaken {
    /// The grids of other problems. Those in a file with a wanted grid count when it is loaded.
    pub left_out: AtomicUsize,
    pub rejections: Rejections,
    /// The files in the folders that are neither grids nor belong to one.
    pub passed_over: Vec<PathBuf>,
    /// Each line that starts with a label and does not fit, with its case.
    pub unfit_lines: Mutex<Vec<(CaseIndex, usize)>>,
}

impl Grids {
    pub(super) fn leave_out(&self, grids: usize) {
        self.not_taken.left_out.fetch_add(grids, Relaxed);
    }

    pub(super) fn note_unfit_lines(&self, case: &TestCase) {
        if !case.unfit_lines.is_empty() {
            lock(&self.not_taken.unfit_lines)
                .extend(case.unfit_lines.iter().map(|&line| (case.index, line)));
        }
    }

    /// A sentence on each kind of thing that was not taken. Ask after the work on the grids.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = self.notes_on_unfit_lines();
        if let Some(first) = self.not_taken.passed_over.first() {
            let files = count(self.not_taken.passed_over.len(), "other file");
            notes.push(format!("Passed over {files}, such as {}.", shown(first)));
        }
        if let left_out @ 1.. = self.not_taken.left_out.load(Relaxed) {
            notes.push(format!("Left out {} of another problem.", count(left_out, "grid")));
        }
        notes.extend(self.not_taken.rejections.sentence());
        notes
    }

    fn notes_on_unfit_lines(&self) -> Vec<String> {
        const MOST_NAMED: usize = 10;
        let all = order::distinct(lock(&self.not_taken.unfit_lines).iter().copied());
        let files: Vec<_> = all.chunk_by(|a, b| a.0.file == b.0.file).collect();
        let mut notes = Vec::new();
        for unfit in files.iter().take(MOST_NAMED) {
            let lines = unfit.iter().map(|(_, line)| line.to_string()).collect();
            notes.push(format!(
                "Note: {}, {} {}: a label, but no answer in a form such as `Ans: 3`, so nothing there was checked.",
                printable(&self.name(unfit[0].0.file)),
                if unfit.len() == 1 { "line" } else { "lines" },
                first_few(lines, MOST_NAMED)
            ));
        }
        if files.len() > MOST_NAMED {
            notes.push(format!(
                "Note: the same holds for {}.",
                count(files.len() - MOST_NAMED, "more file")
            ));
        }
        notes
    }
}

//! Among the files of one key, tells the grids from the rest and gives each answer to its grid.
//! Names decide wherever they can, so that most files are opened only once, when they are checked.

use std::sync::Arc;

use super::GridFile;
use super::name::{Kind, split_ending};
use super::walk::{Listed, Reason};
use crate::grid::{Flaw, ReadError};
use crate::input::looks_like_answer;
use crate::input::posts::{Reader, starts_with_grid};
use crate::input::source::{Access, Source};
use crate::problems::Problem;
use crate::simd;

pub enum Paired {
    Grid(GridFile),
    /// Neither a grid nor part of one.
    PassedOver(Source),
}

/// `files` share one key.
pub fn pair(mut files: Vec<&Listed>, problems: &[&'static Problem]) -> Vec<Paired> {
    if files.iter().all(|file| file.reason == Reason::Nearby) {
        return Vec::new();
    }
    // A grid has fewer words for an answer than its answers, so it is met before them. The listings
    // of one file go side by side, the one that counts first.
    files.sort_by_key(|file| (file.answer_words(), file.identity(), file.reason, file.root));
    files.dedup_by(|later, earlier| later.identity() == earlier.identity());

    let mut grids: Vec<(&Listed, Vec<&Listed>)> = Vec::new();
    let mut others = Vec::new();
    for &file in &files {
        let owners = owners(&grids, file);
        let is_grid = match owners.first() {
            Some(&owner) => file.is_grid_after_all(grids[owner].0, problems),
            None => file.is_grid(&files, problems),
        };
        let is_wanted = file.is_wanted() || owners.iter().any(|&owner| grids[owner].0.is_wanted());
        match owners[..] {
            _ if is_grid => grids.push((file, Vec::new())),
            [owner] => grids[owner].1.push(file),
            [first, second, ..] if is_wanted => {
                let [first, second] = [first, second].map(|owner| grids[owner].0.source.name());
                let cause = format!(
                    "this answer could belong to {first} or to {second}; rename one of them"
                );
                others.push(Paired::Grid(file.as_finding(&cause)));
            }
            // A description belongs to the grid that has its key.
            [] if file.kind != Kind::Description || files.len() == 1 => {
                others.extend(file.unpaired());
            }
            _ => {}
        }
    }
    let mut paired = Vec::new();
    for (grid, answers) in grids {
        // To name an answer is to ask for its grid.
        if grid.is_wanted() || answers.iter().any(|answer| answer.reason == Reason::Named) {
            let answers = answers.iter().map(|answer| answer.source.clone()).collect();
            paired.push(Paired::Grid(GridFile { answers, ..grid.as_grid() }));
        }
    }
    paired.extend(others);
    paired
}

/// The places of the grids that a file is named as the answer to. Of several, one with the same
/// folder and stem comes first, and then one that ends in a word for input.
fn owners(grids: &[(&Listed, Vec<&Listed>)], file: &Listed) -> Vec<usize> {
    let rank = |place: &usize| {
        let grid = grids[*place].0;
        (grid.is_namesake_of(file), grid.is_namesake_of(file) && grid.kind == Kind::Grid)
    };
    let mut owners: Vec<_> =
        (0..grids.len()).filter(|&place| file.is_named_as_answer_to(grids[place].0)).collect();
    let best = owners.iter().map(rank).max();
    owners.retain(|place| Some(rank(place)) == best);
    if owners.is_empty() || file.may_be_answer() { owners } else { Vec::new() }
}

impl Listed {
    /// Equal for two listings of one file.
    fn identity(&self) -> impl Ord {
        (self.folder.path.as_os_str(), self.file_name())
    }

    pub fn as_grid(&self) -> GridFile {
        GridFile {
            source: self.source.clone(),
            answers: Vec::new(),
            folder: Arc::clone(&self.folder),
            root: self.root,
            only_case: None,
            may_be_matrix: self.reason == Reason::Named && self.kind != Kind::SourceCode,
        }
    }

    fn as_finding(&self, cause: &str) -> GridFile {
        let source = Source::faulty(self.source.path.clone(), cause);
        GridFile { source, may_be_matrix: false, ..self.as_grid() }
    }

    fn is_wanted(&self) -> bool {
        matches!(self.reason, Reason::Named | Reason::Searched)
    }

    fn input_words(&self) -> usize {
        self.folder.key.input_words + self.key.input_words
    }

    fn answer_words(&self) -> usize {
        self.folder.key.answer_words + self.key.answer_words
    }

    fn is_named_as_answer_to(&self, grid: &Self) -> bool {
        let ending = |file: &Self| split_ending(file.file_name()).1.to_ascii_lowercase();
        let has_fitting_ending = match self.kind {
            Kind::Answer | Kind::Text | Kind::Grid => true,
            Kind::Other => ending(self) == ending(grid),
            Kind::Description | Kind::SourceCode => false,
        };
        has_fitting_ending
            && self.answer_words() > grid.answer_words()
            && self.input_words() <= grid.input_words()
    }

    /// As `1.in` and `1.txt` are of `1.out`, and `1.txt` is of `1.txt.out`.
    fn is_namesake_of(&self, answer: &Self) -> bool {
        let stem = split_ending(answer.file_name()).0;
        self.folder.path == answer.folder.path
            && (stem == self.file_name() || stem == split_ending(self.file_name()).0)
    }

    /// Whatever is named like a grid's answer is checked as one, but for a compiled `a.out`, an
    /// image and a CSV of floodbench's.
    fn may_be_answer(&self) -> bool {
        let is_plain = self.kind == Kind::Answer && !self.is_output_of_tool();
        let is_text = || {
            self.source
                .start()
                .is_none_or(|start| !start.contains('\0') && !start.contains("grid_hash"))
        };
        !self.source.is_stream() && (is_plain || self.file_name().ends_with(b".txt") || is_text())
    }

    /// Only its text can tell for `out/1.in`, or for `way-out.txt` beside `way.txt`.
    fn is_grid_after_all(&self, owner: &Self, problems: &[&'static Problem]) -> bool {
        let replaces_input_word = self.input_words() < owner.input_words();
        let may_be_either =
            self.kind == Kind::Grid || (self.kind != Kind::Answer && !replaces_input_word);
        may_be_either && self.source.read(|text| starts_with_grid(text, problems)).unwrap_or(false)
    }

    fn is_grid(&self, group: &[&Self], problems: &[&'static Problem]) -> bool {
        let mut answers = group.iter().filter(|other| other.is_named_as_answer_to(self));
        match self.kind {
            Kind::Answer | Kind::Description => false,
            _ if self.reason == Reason::Named
                || matches!(self.source.access, Access::Faulty(_)) =>
            {
                true
            }
            _ if self.source.is_stream() => false,
            Kind::Grid => self.reason != Reason::Counterpart || !self.holds_answer(),
            Kind::Text
                if answers.any(|answer| {
                    answer.input_words() < self.input_words() && answer.may_be_answer()
                }) =>
            {
                true
            }
            Kind::Text => self.starts_like_grid(problems),
            Kind::Other => self.key.input_words > 0 && self.starts_like_grid(problems),
            Kind::SourceCode => false,
        }
    }

    /// A broken or unreadable grid is still a grid, and gets its error message.
    fn starts_like_grid(&self, problems: &[&'static Problem]) -> bool {
        use Flaw::{AnswerAsInput, Empty, EndlessLine, EndlessText, NotAGrid};
        let heading = self.source.read(|text| Reader::new(simd::level(), text, problems).heading());
        let Ok(Some(Err(ReadError::Invalid { flaw, .. }))) = heading else { return true };
        if matches!(flaw, Empty | NotAGrid(_) | AnswerAsInput(_) | EndlessLine | EndlessText) {
            return false;
        }
        // A line of numbers is an answer or a grid that was cut short; only the name can tell.
        !(self.is_named_like_answer() && self.holds_answer())
    }

    fn is_named_like_answer(&self) -> bool {
        self.key.answer_words > 0 || self.folder.is_for_answers
    }

    fn holds_answer(&self) -> bool {
        self.source.start().is_some_and(|start| looks_like_answer(&start))
    }

    /// Whether it has the name that a compiler, `nohup` or Slurm gives its output.
    fn is_output_of_tool(&self) -> bool {
        let name = self.file_name();
        name == b"a.out" || name == b"nohup.out" || name.starts_with(b"slurm-")
    }

    /// What becomes of a file that is neither a grid nor a grid's answer.
    fn unpaired(&self) -> Option<Paired> {
        let is_orphan = || {
            self.is_named_like_answer()
                && self.kind != Kind::SourceCode
                && !self.is_output_of_tool()
                && !self.source.is_stream()
                && self.holds_answer()
        };
        match self.reason {
            Reason::Nearby => None,
            Reason::Named => Some(Paired::Grid(self.as_grid())),
            _ if is_orphan() => {
                let cause =
                    "an answer without a grid: no input file has a name that matches this one";
                Some(Paired::Grid(self.as_finding(cause)))
            }
            Reason::Searched => Some(Paired::PassedOver(self.source.clone())),
            Reason::Counterpart => None,
        }
    }
}

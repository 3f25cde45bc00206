//! The grids of a job, whether they are files or a recipe's cases.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::catalog::Catalog;
use super::discover::{Discovery, GridFile, Listings, discover};
use super::manifest::Column;
use super::notes::NotTaken;
use super::posts::Reader;
use super::{MemoryBudget, Shard, TestCase};
use crate::error::{Remedy, Result, refuse};
use crate::generate::{Case, Recipe, work_on};
use crate::grid::Size;
use crate::parallel;
use crate::pool::collect;
use crate::problems::{PROBLEMS, Problem, ProblemName, short_hash};
use crate::simd;
use crate::text::{printable, shown};

/// The grids of a job, in order. None is read or drawn before it is worked on.
pub struct Grids {
    list: List,
    /// The indices into the list that a shard or a validator keeps.
    chosen: Option<Vec<usize>>,
    pub(super) problem: Option<&'static Problem>,
    /// The problems that a file's grids may pose, the likeliest first.
    pub(super) candidates: Vec<&'static Problem>,
    pub(super) purpose: Purpose,
    pub(super) catalog: Catalog,
    pub(super) budget: MemoryBudget,
    only_problem: OnceLock<Option<&'static Problem>>,
    pub(super) not_taken: NotTaken,
    _listings: Listings,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Checking,
    /// A file that is named may also be a source, a matrix or an image.
    Adding,
}

enum List {
    Files(Vec<GridFile>),
    Recipe(Recipe),
}

/// A file, or a recipe's case with the recipe's own limit.
pub(super) enum Item<'a> {
    File(&'a GridFile),
    Drawn(Case, Option<Size>),
}

impl Item<'_> {
    /// Its share of the progress bar. Files count alike, as sizing them up would delay the start.
    pub fn work(&self) -> u64 {
        match self {
            Self::File(_) => 1,
            Self::Drawn(case, _) => case.work(),
        }
    }
}

impl Grids {
    /// The cases of a recipe, or only those of one problem. Those that the problem's validator
    /// rejects are left out.
    pub fn of_recipe(recipe: Recipe, problem: Option<&'static Problem>) -> Result<Self> {
        let recipe = if let Some(problem) = problem { recipe.only(problem)? } else { recipe };
        let (chosen, rejections) = recipe.legal_cases()?;
        let not_taken = NotTaken { rejections, ..NotTaken::default() };
        Ok(Self { chosen, not_taken, ..Self::new(List::Recipe(recipe), problem) })
    }

    /// The grids in files, folders and zips, with their stored answers. `-` is standard input.
    ///
    /// A grid's problem comes from its corpus's manifest, else from `problem` if the grid has that
    /// format, else from its cells. The grids of other problems than `problem` are left out. A file
    /// whose problem cannot be told stays in, so that its fault is reported.
    pub fn of_paths(
        paths: &[impl AsRef<Path> + Sync],
        problem: Option<&'static Problem>,
    ) -> Result<Self> {
        Self::find(&Vec::from_iter(paths.iter().map(AsRef::as_ref)), problem, Purpose::Checking)
    }

    /// Like [`Self::of_paths`], but a file that is named may also be a source, a matrix or an image.
    /// Cells of 0 and 1 become those of `problem`, unless a manifest lists them.
    pub(crate) fn to_add(paths: &[PathBuf], problem: Option<&'static Problem>) -> Result<Self> {
        Self::find(&Vec::from_iter(paths.iter().map(AsRef::as_ref)), problem, Purpose::Adding)
    }

    fn find(paths: &[&Path], problem: Option<&'static Problem>, purpose: Purpose) -> Result<Self> {
        let found = discover(paths, &candidates(problem), purpose == Purpose::Adding)?;
        let mut grids = Self { purpose, ..Self::of_found(found, problem)? };
        if let Some(wanted) = problem {
            let holds_wanted = collect(grids.count(), |index| grids.holds(index, wanted))?;
            grids.chosen = Some((0..grids.count()).filter(|&index| holds_wanted[index]).collect());
        }
        if grids.count() == 0 {
            let kind = problem.map_or(String::new(), |problem| format!("{problem} "));
            let place = paths.first().map_or("an empty list of paths".into(), shown);
            let sentences = [vec![format!("no {kind}grids found in {place}.")], grids.notes()];
            refuse!("{}", sentences.concat().join(" "));
        }
        Ok(grids)
    }

    pub(super) fn of_found(found: Discovery, problem: Option<&'static Problem>) -> Result<Self> {
        let Discovery { files, passed_over, catalog, listings } = found;
        if let (None, Some(own)) = (problem, catalog.own_problem()) {
            let own = printable(own.0);
            let message = format!("these grids are of the problem `{own}`, which is not built in");
            return Err(Remedy::GiveProblemFile.for_error(message));
        }
        let not_taken = NotTaken { passed_over, ..NotTaken::default() };
        Ok(Self {
            catalog,
            not_taken,
            _listings: listings,
            ..Self::new(List::Files(files), problem)
        })
    }

    fn new(list: List, problem: Option<&'static Problem>) -> Self {
        Self {
            list,
            chosen: None,
            problem,
            candidates: candidates(problem),
            purpose: Purpose::Checking,
            catalog: Catalog::default(),
            budget: MemoryBudget::default(),
            only_problem: OnceLock::new(),
            not_taken: NotTaken::default(),
            _listings: Listings::default(),
        }
    }

    pub(super) fn listed_problem(&self, index: usize) -> Option<ProblemName> {
        let Item::File(file) = self.item(index) else { return None };
        Some(ProblemName::new(self.catalog.by_path(file)?.get(Column::Problem)))
    }

    /// Whether a file has a case that may pose `wanted`. If not, its cases are counted as left out.
    fn holds(&self, index: usize, wanted: &Problem) -> Result<bool> {
        let Item::File(file) = self.item(index) else { return Ok(true) };
        if let Some(listed) = self.listed_problem(index) {
            self.leave_out(usize::from(listed.0 != wanted.name));
            return Ok(listed.0 == wanted.name);
        }
        // Most files tell by their first row, which spares reading them twice.
        let heading =
            file.source.read(|text| Reader::new(simd::level(), text, &self.candidates).heading());
        let starts_so = matches!(heading, Ok(Some(Ok(heading))) if heading.problem == wanted);
        if starts_so && file.only_case.is_none() && !self.catalog.covers(file) {
            return Ok(true);
        }
        let problems = self.problems_in(index)?;
        let holds = problems.iter().any(|problem| problem.is_none_or(|problem| problem == wanted));
        self.leave_out(if holds { 0 } else { problems.len() });
        Ok(holds)
    }

    /// The problem of each case of an item, or `None` for an invalid one.
    fn problems_in(&self, index: usize) -> Result<Vec<Option<&'static Problem>>> {
        let mut problems = Vec::new();
        match self.item(index) {
            Item::Drawn(case, _) => problems.push(Some(case.problem)),
            file => self.load_all(file, index, &mut |case| {
                problems.push(case.ok().map(|case| case.puzzle.problem()));
                Ok(())
            })?,
        }
        Ok(problems)
    }

    /// Makes large grids wait for each other to stay within `budget`.
    pub fn with_budget(self, budget: MemoryBudget) -> Self {
        Self { budget, ..self }
    }

    /// The number of files, or of a recipe's cases.
    pub fn count(&self) -> usize {
        match (&self.chosen, &self.list) {
            (Some(chosen), _) => chosen.len(),
            (None, List::Files(files)) => files.len(),
            (None, List::Recipe(recipe)) => recipe.count(),
        }
    }

    pub(super) fn item(&self, index: usize) -> Item<'_> {
        let index = self.index_in_list(index);
        match &self.list {
            List::Files(files) => Item::File(&files[index]),
            List::Recipe(recipe) => Item::Drawn(recipe.case(index), recipe.max_size),
        }
    }

    fn index_in_list(&self, index: usize) -> usize {
        self.chosen.as_ref().map_or(index, |chosen| chosen[index])
    }

    /// The name of a recipe's case, or a file's path with `/` between its folders.
    pub(crate) fn name(&self, index: usize) -> String {
        match self.item(index) {
            Item::File(file) => file.source.name(),
            Item::Drawn(case, _) => case.to_string(),
        }
    }

    pub(crate) fn are_files(&self) -> bool {
        matches!(self.list, List::Files(_))
    }

    /// The problem that was chosen, if one was.
    pub(crate) fn chosen_problem(&self) -> Option<&'static Problem> {
        self.problem
    }

    /// The limit of the recipe or the corpus, if it has one of its own for this problem.
    pub(crate) fn max_size(&self, problem: &Problem) -> Option<Size> {
        match &self.list {
            List::Files(_) => self.catalog.largest_max_size(problem),
            List::Recipe(recipe) => recipe.max_size,
        }
    }

    /// What a case's manifest has for it in the user's own columns, by their names.
    pub(crate) fn own_values(&self, case: &TestCase) -> Vec<(String, String)> {
        let (Item::File(file), Some(entry)) = (self.item(case.index.file), case.entry) else {
            return Vec::new();
        };
        self.catalog.own_values(file, entry)
    }

    /// The share of one item in [`Self::work`].
    pub(crate) fn work_of(&self, index: usize) -> u64 {
        self.item(index).work()
    }

    pub(crate) fn work(&self) -> u64 {
        parallel::map(self.count(), |index| self.work_of(index)).into_iter().sum()
    }

    /// Keeps one shard. Returns a hash that all shards of the batch share, wherever its files lie.
    pub(crate) fn keep(&mut self, shard: Shard) -> String {
        let work_of = |index| match self.item(index) {
            Item::File(file) => work_on(file.source.length() as usize),
            drawn => drawn.work(),
        };
        let work = parallel::map(self.count(), work_of);
        let mut hasher = blake3::Hasher::new();
        for (index, work) in work.iter().enumerate() {
            let name = self.name(index);
            hasher.update(name.rsplit('/').next().unwrap_or(&name).as_bytes());
            hasher.update(&work.to_le_bytes());
        }
        self.chosen =
            Some(shard.pick(&work).into_iter().map(|index| self.index_in_list(index)).collect());
        short_hash(&hasher)
    }

    /// The one problem that the grids pose, as a program needs. There is none if no grid tells.
    /// Unless one was chosen, the first call reads every file.
    pub(crate) fn only_problem(&self) -> Result<Option<&'static Problem>> {
        if let Some(known) = self.problem.map(Some).or(self.only_problem.get().copied()) {
            return Ok(known);
        }
        let found = collect(self.count(), |index| self.problems_in(index))?;
        let mut problems = found.into_iter().flatten().flatten();
        let first = problems.next();
        if let Some((first, other)) = first.zip(problems.find(|&other| Some(other) != first)) {
            let message =
                format!("there are {first} and {other} grids, but a program solves one problem");
            return Err(Remedy::ChooseProblem.for_error(message));
        }
        Ok(*self.only_problem.get_or_init(|| first))
    }

    /// The files that no output may replace: those of grids, answers, manifests and the problem,
    /// whether or not they are used.
    pub(crate) fn paths(&self) -> impl Iterator<Item = &Path> {
        let files = if let List::Files(files) = &self.list { &files[..] } else { &[] };
        let sources = files.iter().flat_map(|file| file.answers.iter().chain([&file.source]));
        let of_problem = self.problem.into_iter().flat_map(Problem::inputs).map(PathBuf::as_path);
        sources.map(|source| source.on_disk()).chain(self.catalog.paths()).chain(of_problem)
    }
}

/// A problem of the user's own is never guessed, and hides the built-in ones.
fn candidates(chosen: Option<&'static Problem>) -> Vec<&'static Problem> {
    let has_built_in = chosen.is_none_or(Problem::is_built_in);
    chosen.into_iter().chain(PROBLEMS.iter().copied().filter(|_| has_built_in)).collect()
}

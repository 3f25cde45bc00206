//! The one loader: a file, or a case of a recipe, to [`TestCase`]s.

use std::io::Read;

use super::discover::GridFile;
use super::grids::{Item, Purpose};
use super::manifest::Column;
use super::posts::{Heading, Reader};
use super::stored::{AnswerList, StoredAnswer};
use super::{CaseIndex, Grids, InvalidCase, TestCase, matrix};
use crate::error::{Result, refuse};
use crate::grid::{Format, ReadError};
use crate::problems::{Problem, ProblemName, Puzzle};
use crate::simd;
use crate::text::{count, shown};

/// A case, or why it cannot be used.
pub type Loaded<'a> = Result<TestCase<'a>, InvalidCase>;
/// Takes each case. It must drop a large one before it returns, as the next may wait for that memory.
pub type Visit<'v, 'a> = &'v mut dyn FnMut(Loaded<'a>) -> Result<()>;

impl Grids {
    /// Visits the cases of one item that pose the chosen problem, and counts the others.
    pub(crate) fn load<'a>(&'a self, index: usize, visit: Visit<'_, 'a>) -> Result<()> {
        self.load_wanted(index, &|| self.leave_out(1), visit)
    }

    /// Like [`Self::load`], but it calls `on_other` for each of the others.
    pub(crate) fn load_wanted<'a>(
        &'a self,
        index: usize,
        on_other: &dyn Fn(),
        visit: Visit<'_, 'a>,
    ) -> Result<()> {
        let item = self.item(index);
        let is_file = matches!(item, Item::File(_));
        self.load_all(item, index, &mut |loaded| {
            let Ok(case) = &loaded else { return visit(loaded) };
            if self.problem.is_some_and(|wanted| wanted != case.puzzle.problem()) {
                on_other();
                return Ok(());
            }
            self.note_unfit_lines(case);
            // The cases of a recipe have been through the validator already.
            match is_file.then(|| case.puzzle.rejection()).transpose()?.flatten() {
                Some(cause) => visit(Err(InvalidCase { name: case.name.clone(), cause })),
                None => visit(loaded),
            }
        })
    }

    /// Visits the cases of one item, whatever their problems.
    pub(super) fn load_all<'a>(
        &'a self,
        item: Item<'a>,
        index: usize,
        visit: Visit<'_, 'a>,
    ) -> Result<()> {
        let first = CaseIndex { file: index, case: 0 };
        let file = match item {
            Item::File(file) => file,
            Item::Drawn(case, max_size) => {
                let reservation = self.budget.reserve(case.size());
                let mut puzzle = case.generate();
                puzzle.max_size = max_size;
                let loaded = TestCase::new(first, case.to_string(), puzzle);
                return visit(Ok(TestCase { drawn_by: Some(case), reservation, ..loaded }));
            }
        };
        let invalid = |cause: String| Err(InvalidCase { name: file.source.name(), cause });
        if self.purpose == Purpose::Adding && file.may_be_matrix {
            match matrix::read(&file.source, &self.candidates) {
                Ok(None) => {}
                Ok(Some((puzzle, has_new_border))) => {
                    let case = self.claim(file, TestCase::new(first, file.source.name(), puzzle));
                    let answers = file.answers.iter().map(StoredAnswer::in_file).collect();
                    return visit(Ok(TestCase { answers, has_new_border, ..case }));
                }
                Err(cause) => return visit(invalid(cause)),
            }
        }
        match file.source.read(|text| self.load_post(file, first, text, visit)) {
            Ok(visited) => visited,
            Err(cause) => visit(invalid(cause.to_string())),
        }
    }

    fn load_post<'a>(
        &'a self,
        file: &'a GridFile,
        first: CaseIndex,
        text: &mut dyn Read,
        visit: Visit<'_, 'a>,
    ) -> Result<()> {
        let mut reader = Reader::new(simd::level(), text, &self.candidates);
        let mut lists = Vec::new();
        while let Some(heading) = reader.heading() {
            let number = reader.case();
            let index = CaseIndex { case: number - 1, ..first };
            let case = heading.and_then(|heading| self.read_case(&mut reader, heading, index));
            let is_last = !reader.has_more();
            let is_alone = number == 1 && is_last;
            let name = file.source.name();
            let name = if is_alone { name } else { format!("{name}#{number}") };
            if number == 1 && !is_alone {
                lists = file.answers.iter().map(AnswerList::new).collect();
            }

            let loaded = match case {
                Ok(case) => {
                    let mut case = self.claim(file, TestCase { name, ..case });
                    let in_files: Vec<_> = if is_alone {
                        file.answers.iter().map(StoredAnswer::in_file).collect()
                    } else {
                        let dealt = lists.iter_mut().map(|list| list.deal(&case.puzzle, is_last));
                        dealt.collect::<Result<_>>()?
                    };
                    case.answers.splice(0..0, in_files);
                    Ok(case)
                }
                Err(cause) => {
                    // After a gap, it is not known which answer in a list is whose.
                    lists.clear();
                    Err(InvalidCase { name, cause: cause.to_string() })
                }
            };
            match file.only_case {
                None => visit(loaded)?,
                Some(named) if named == number => return visit(loaded),
                Some(_) => {}
            }
        }
        let Some(named) = file.only_case else { return Ok(()) };
        let cases = count(reader.case(), "case");
        refuse!("{} has {cases}, and no case {named}", shown(&file.source.path))
    }

    fn read_case(
        &self,
        reader: &mut Reader,
        heading: Heading,
        index: CaseIndex,
    ) -> Result<TestCase<'_>, ReadError> {
        let reservation = self.budget.reserve(heading.size);
        let (puzzle, statements) = reader.body(heading)?;
        Ok(TestCase {
            answers: statements.answers.into_iter().map(StoredAnswer::stated).collect(),
            unfit_lines: statements.unfit_lines,
            reservation,
            ..TestCase::new(index, String::new(), puzzle)
        })
    }

    /// Gives a case what its manifest says: its row, its problem and its limit.
    fn claim<'a>(&'a self, file: &'a GridFile, mut case: TestCase<'a>) -> TestCase<'a> {
        case.source = Some(&file.source);
        case.entry =
            self.catalog.by_path(file).or_else(|| self.catalog.by_cells(file, &case.puzzle));
        let read_as = case.puzzle.problem();
        let problem = match case.entry.map(|entry| ProblemName::new(entry.get(Column::Problem))) {
            Some(listed) if listed.0 == read_as.name => None,
            Some(listed) => listed.built_in().filter(|listed| listed.format == read_as.format),
            None if self.purpose == Purpose::Adding && has_digits(&case.puzzle) => self.problem,
            None => None,
        };
        case.puzzle = case.puzzle.posing(problem.unwrap_or(read_as));
        case.puzzle.max_size = match case.entry {
            Some(entry) => entry.max_size(),
            None => self.catalog.max_size(file, case.puzzle.problem()),
        };
        case
    }
}

/// Cells of 0 and 1 are how people write any grid, whatever its problem.
fn has_digits(puzzle: &Puzzle) -> bool {
    let problem: &Problem = puzzle.problem();
    problem.is_built_in() && problem.format.filled == Format::PLAIN.filled
}

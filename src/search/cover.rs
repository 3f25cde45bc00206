//! A few grids that catch all that many grids catch.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::input::CaseIndex;
use crate::order::Order;

/// The greedy choice is tried from at most this many first grids.
const MOST_STARTS: usize = 300;

/// The wrong solvers that a grid catches, by their indices.
pub type Catch = BTreeSet<usize>;

/// Fewer cells come first, and then an earlier grid.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    cells: usize,
    grid: CaseIndex,
}

/// Keeps only the smallest grid for each catch, so it stays small however many grids there are.
#[derive(Default)]
pub struct Cover {
    smallest: BTreeMap<Catch, Candidate>,
    doubtful: Vec<(Catch, Candidate)>,
}

impl Cover {
    pub fn add(&mut self, grid: CaseIndex, cells: usize, catch: Catch) {
        let candidate = Candidate { cells, grid };
        if !catch.is_empty() {
            let smallest = self.smallest.entry(catch).or_insert(candidate);
            *smallest = candidate.min(*smallest);
        }
    }

    /// A grid that the judge may lack, and that a package drops. It stands in for no other grid: it
    /// counts only for the solvers that nothing else catches.
    pub fn add_doubtful(&mut self, grid: CaseIndex, cells: usize, catch: Catch) {
        self.doubtful.push((catch, Candidate { cells, grid }));
    }

    /// The fewest grids that were found to catch everything, in order, each with its catch.
    pub fn grids(&self) -> Vec<(CaseIndex, Catch)> {
        let caught: Catch = self.smallest.keys().flatten().copied().collect();
        let mut rest = Self::default();
        for (catch, candidate) in &self.doubtful {
            rest.add(candidate.grid, candidate.cells, catch - &caught);
        }
        let mut grids = [self.fewest(), rest.fewest()].concat();
        grids.order_by(Ord::cmp);
        grids
    }

    fn fewest(&self) -> Vec<(CaseIndex, Catch)> {
        let mut starts: Vec<_> = self.smallest.keys().collect();
        starts.order_by_key(|catch| Reverse(catch.len()));
        let covers = starts.into_iter().take(MOST_STARTS).map(|first| self.greedy_from(first));
        let best = covers.min_by_key(|cover| (cover.len(), self.cells_of(cover)));
        best.iter().flatten().map(|&catch| (self.smallest[catch].grid, catch.clone())).collect()
    }

    fn cells_of(&self, cover: &[&Catch]) -> usize {
        cover.iter().map(|catch| self.smallest[*catch].cells).sum()
    }

    /// Adds whichever grid catches the most that is new, then drops those that have become needless.
    fn greedy_from<'a>(&'a self, first: &'a Catch) -> Vec<&'a Catch> {
        let mut cover = vec![first];
        let mut caught = first.clone();
        while let Some(next) = self.most_new(&caught) {
            caught.extend(next);
            cover.push(next);
        }
        while let Some(needless) = (0..cover.len()).find(|&index| is_needless(&cover, index)) {
            cover.remove(needless);
        }
        cover
    }

    fn most_new(&self, caught: &Catch) -> Option<&Catch> {
        let with_news = self.smallest.iter().filter(|(catch, _)| !catch.is_subset(caught));
        let best = with_news.max_by_key(|&(catch, &candidate)| {
            (catch.difference(caught).count(), Reverse(candidate))
        });
        best.map(|(catch, _)| catch)
    }
}

fn is_needless(cover: &[&Catch], index: usize) -> bool {
    let catchers = |solver: &usize| cover.iter().filter(|catch| catch.contains(solver)).count();
    cover[index].iter().all(|solver| catchers(solver) > 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cover(grids: &[(usize, &[usize])]) -> Vec<usize> {
        let mut cover = Cover::default();
        for (grid, &(cells, catch)) in grids.iter().enumerate() {
            cover.add(CaseIndex { file: grid, case: 0 }, cells, catch.iter().copied().collect());
        }
        cover.grids().iter().map(|(grid, _)| grid.file).collect()
    }

    #[test]
    fn the_widest_catch_is_left_out_when_two_others_do() {
        assert_eq!(
            cover(&[(9, &[0, 1, 3, 4]), (9, &[0, 1, 2]), (9, &[3, 4, 5]), (9, &[])]),
            [1, 2]
        );
    }

    #[test]
    fn a_doubtful_grid_stands_in_for_no_other() {
        let [blank, real] = [0, 1].map(|file| CaseIndex { file, case: 0 });
        let mut cover = Cover::default();
        cover.add_doubtful(blank, 25, Catch::from([0, 1]));
        cover.add(real, 900, Catch::from([1]));
        assert_eq!(cover.grids(), [(blank, Catch::from([0])), (real, Catch::from([1]))]);
    }

    #[test]
    fn among_as_few_grids_the_smaller_ones_win() {
        assert_eq!(cover(&[(900, &[0, 1]), (500, &[1, 2]), (25, &[2]), (36, &[0, 1])]), [2, 3]);
    }
}

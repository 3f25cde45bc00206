//! Islands and seas as a graph: the groundwork that Island's known mistakes share.

use std::ops::Range;

use crate::grid::{Grid, Size, columns};

/// Regions are numbered in reading order of their first cells, so region 0 is the open sea.
pub struct Regions {
    size: Size,
    pub is_land: Vec<bool>,
    /// The region above each region's first cell.
    pub above: Vec<u32>,
    /// Each `[land, sea]` that share a side, with repeats.
    pub shores: Vec<[u32; 2]>,
    pub crossings: Vec<Crossing>,
    pub land_runs: Vec<Run>,
}

pub struct Crossing {
    pub land: [u32; 2],
    /// The upper sea, then the lower.
    pub sea: [u32; 2],
    /// Whether the lower sea cell is the one on the right.
    pub falls: bool,
}

pub struct Run {
    pub row: u32,
    pub cols: Range<u32>,
    pub region: u32,
}

impl Regions {
    pub fn of(grid: &Grid) -> Self {
        let (mut runs, mut is_land) = (Vec::new(), Vec::new());
        for row in 0..grid.rows() {
            let cells = grid.row(row);
            let before = |index: usize| index.checked_sub(1).map_or(0, |left| cells[left] >> 63);
            let starts: Vec<_> =
                (0..cells.len()).map(|i| cells[i] ^ (cells[i] << 1 | before(i))).collect();
            let mut start = 0;
            for (place, end) in columns(&starts).chain([grid.cols()]).enumerate() {
                runs.push(Run { row: row as u32, cols: start..end as u32, region: 0 });
                is_land.push(place % 2 == 1);
                start = end as u32;
            }
        }
        let (alike, unlike): (Vec<_>, Vec<_>) =
            overlaps(&runs).partition(|&[upper, lower]| is_land[upper] == is_land[lower]);
        let first_run = group(runs.len(), alike.iter().map(|pair| pair.map(|run| run as u32)));

        let mut regions = Self {
            size: grid.size(),
            is_land: vec![false],
            above: vec![0],
            shores: Vec::new(),
            crossings: Vec::new(),
            land_runs: Vec::new(),
        };
        for run in 1..runs.len() {
            runs[run].region = runs[first_run[run] as usize].region;
            if first_run[run] as usize == run {
                runs[run].region = regions.is_land.len() as u32;
                regions.is_land.push(is_land[run]);
            }
        }
        let shore = |a: usize, b: usize| {
            if is_land[a] { [a, b] } else { [b, a] }.map(|run| runs[run].region)
        };
        for [upper, lower] in unlike {
            regions.shores.push(shore(upper, lower));
            if runs[lower].region as usize == regions.above.len() {
                regions.above.push(runs[upper].region);
            }
            if runs[upper].cols.start == runs[lower].cols.start {
                let ([land_a, sea_a], [land_b, sea_b]) =
                    (shore(upper - 1, upper), shore(lower - 1, lower));
                let falls = is_land[upper];
                regions.crossings.push(Crossing {
                    land: [land_a, land_b],
                    sea: [sea_a, sea_b],
                    falls,
                });
            }
        }
        // Regions that touch side by side also touch above or below, somewhere along that shore.
        regions.shores.dedup();
        regions.land_runs =
            runs.into_iter().zip(is_land).filter(|run| run.1).map(|run| run.0).collect();
        regions
    }

    pub fn len(&self) -> usize {
        self.is_land.len()
    }

    /// For each region, whether it is or touches sea that the open sea reaches through the
    /// crossings that `passes`.
    pub fn reached(&self, passes: impl Fn(&Crossing) -> bool) -> Vec<bool> {
        let seas = group(self.len(), self.crossings.iter().filter(|c| passes(c)).map(|c| c.sea));
        let mut reached: Vec<_> = seas.into_iter().map(|sea| sea == 0).collect();
        for &[land, sea] in &self.shores {
            reached[land as usize] |= reached[sea as usize];
        }
        reached
    }

    /// The cells of the islands that are not `safe`.
    pub fn dangerous(&self, safe: &[bool]) -> Grid {
        let mut grid = Grid::new(self.size.rows, self.size.cols);
        for run in self.land_runs.iter().filter(|run| !safe[run.region as usize]) {
            let row = run.row as usize;
            grid.fill(row..row + 1, run.cols.start as usize..run.cols.end as usize, true);
        }
        grid
    }
}

/// Each `[upper, lower]` pair of runs that share a column, in reading order.
fn overlaps(runs: &[Run]) -> impl Iterator<Item = [usize; 2]> {
    // The first row is a single run, and both rows of a pair end at the same column.
    let (mut upper, mut lower) = (0, 1);
    std::iter::from_fn(move || {
        let (lower_end, upper_end) = (runs.get(lower)?.cols.end, runs[upper].cols.end);
        let pair = [upper, lower];
        upper += usize::from(upper_end <= lower_end);
        lower += usize::from(lower_end <= upper_end);
        Some(pair)
    })
}

/// For each of `count` items, the smallest item that `links` connect it to.
pub fn group(count: usize, links: impl Iterator<Item = [u32; 2]>) -> Vec<u32> {
    let mut leader: Vec<u32> = (0..count as u32).collect();
    for link in links {
        let [a, b] = link.map(|mut item| {
            while leader[item as usize] != item {
                leader[item as usize] = leader[leader[item as usize] as usize];
                item = leader[item as usize];
            }
            item
        });
        leader[a.max(b) as usize] = a.min(b);
    }
    for item in 0..count {
        leader[item] = leader[leader[item] as usize];
    }
    leader
}

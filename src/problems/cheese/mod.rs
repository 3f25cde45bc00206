//! Cheese (Baekjoon 2638): how many hours until all the cheese has melted?
//!
//! **Outside air** is air connected to the border; other air is a **hole**. Each hour, all cheese
//! with two or more sides on outside air melts at once. An opened hole counts from the next hour.

mod fast;
mod mistakes;
mod naive;
mod reference;

use std::time::Duration;

use super::{Anatomy, Answer, Limits, Problem};
use crate::grid::{Format, Grid};

pub static CHEESE: Problem = Problem {
    name: "cheese",
    number: 2638,
    limits: Limits {
        sides: 5..=100,
        needs_filled: false,
        time: Duration::from_secs(1),
        memory_mib: 128,
    },
    format: Format { empty: b'0', filled: b'1', spaced: true },
    naive: |grid| Answer::Hours(naive::hours(grid).into()),
    naive_declines: naive::declines,
    reference: |grid| Answer::Hours(reference::melt(grid, |_, _| {}).into()),
    fast: |level, grid| Answer::Hours(fast::hours(level, grid).into()),
    mistakes: mistakes::MISTAKES,
    anatomy,
};

fn anatomy(grid: &Grid) -> Anatomy {
    let mut hours = vec![0; grid.size().cells()];
    reference::melt(grid, |cell, hour| hours[cell] = hour);
    Anatomy::Hours(hours)
}

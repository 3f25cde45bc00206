//! Island (Baekjoon 16000): which islands can be cut off from the border by one other island?
//!
//! The **open sea** is the sea connected to the border. A **crossing** is a 2×2 block whose two sea
//! cells touch only diagonally. The **safe sea** is what the open sea reaches by also passing each
//! crossing that lies between two different islands. An island is safe if it touches the safe sea.

mod fast;
mod mistakes;
mod naive;
mod reference;
mod regions;

use std::time::Duration;

use super::{Anatomy, Answer, Limits, Problem};
use crate::grid::{Format, Grid, Letters};

pub static ISLAND: Problem = Problem {
    name: "island",
    number: 16000,
    limits: Limits {
        sides: 3..=2000,
        needs_filled: true,
        time: Duration::from_secs(5),
        memory_mib: 768,
    },
    format: Format { empty: b'.', filled: b'#', spaced: false },
    naive: |grid| answer(naive::dangerous(grid)),
    naive_declines: naive::declines,
    reference: |grid| answer(reference::Chart::of(grid).dangerous()),
    fast: |level, grid| answer(fast::dangerous(level, grid)),
    mistakes: mistakes::MISTAKES,
    anatomy,
};

fn answer(dangerous: Grid) -> Answer {
    let format = Format { empty: b'.', filled: b'O', spaced: false };
    Answer::Map { marked: dangerous, letters: Letters { format, marked: b'X' } }
}

fn anatomy(grid: &Grid) -> Anatomy {
    let chart = reference::Chart::of(grid);
    let part = |(cell, land): (usize, u8)| 2 * land + u8::from(!chart.is_safe(cell));
    Anatomy::Parts {
        of_cell: grid.unpack(0, 1).into_iter().enumerate().map(part).collect(),
        names: ["safe sea", "enclosed sea", "safe island", "dangerous island"],
    }
}

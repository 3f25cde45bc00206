//! The tiles, the lists of those that are at work, and the passes that follow a melt.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use super::bits::Mask;
use super::spread;
use super::tiles::{Tile, Tiles};
use super::worklist::Worklist;
use crate::grid::Grid;

/// What a board borrows. If it owned this, the compiler could not keep its fields in registers.
#[derive(Default)]
pub struct Memory {
    tiles: Vec<Tile>,
    slots: Vec<u32>,
    flags: Vec<bool>,
}

pub struct Board<'a, S> {
    pub simd: S,
    pub tiles: Tiles<'a>,
    pub awake: Worklist<'a>,
    pub is_awake: &'a mut [bool],
    /// The tiles whose holes the air has entered from a neighbour.
    entered: Worklist<'a>,
    is_entered: &'a mut [bool],
    /// The tiles in which the air may not yet have filled the holes that it has reached.
    pub spreading: Worklist<'a>,
    /// The tiles whose joining cells concern a neighbour.
    spilling: Worklist<'a>,
}

/// The tiles that have joining cells.
#[derive(Clone, Copy)]
enum Changed {
    Awake,
    Entered,
}

impl<'a, S: Simd> Board<'a, S> {
    /// The air is about to enter at a corner.
    #[inline(always)]
    pub fn new(simd: S, cheese: &Grid, memory: &'a mut Memory) -> Self {
        let tiles = Tiles::cut(simd, cheese, &mut memory.tiles);
        let count = tiles.count();
        memory.slots = vec![0; 4 * (count + 1)];
        memory.flags = vec![false; 2 * count];
        let mut slots = memory.slots.chunks_exact_mut(count + 1);
        let mut list = || Worklist::new(slots.next().expect("there is room for four"));
        let (is_awake, is_entered) = memory.flags.split_at_mut(count);
        let mut board = Self {
            simd,
            tiles,
            awake: list(),
            is_awake,
            entered: list(),
            is_entered,
            spreading: list(),
            spilling: list(),
        };
        board.awake.insert_if(0, true, board.is_awake);
        board.entered.insert_if(0, true, board.is_entered);
        board
    }

    /// Fills every hole that the air has entered from another tile.
    #[inline(always)]
    pub fn flood(&mut self) {
        while !self.entered.is_empty() {
            self.enter();
            self.spread();
            self.commit(Changed::Entered);
            self.entered.clear();
            self.spill();
        }
    }

    /// The passes after a melt, which has left joining cells in each awake tile.
    #[inline(always)]
    pub fn end_hour(&mut self) {
        self.spread();
        self.commit(Changed::Awake);
        self.spill();
    }

    /// In each entered tile, the cells of holes that touch outside air are joining.
    #[inline(always)]
    fn enter(&mut self) {
        for index in self.entered.iter() {
            let exposed = self.tiles.exposed(self.simd, index, 1);
            let tile = &mut self.tiles[index];
            tile.joining.store(tile.holes.load(self.simd) & exposed);
            self.is_entered[index] = false;
            self.spreading.push_if(index, true);
        }
    }

    #[inline(always)]
    fn spread(&mut self) {
        while !self.spreading.is_empty() {
            self.spreading.retain(
                #[inline(always)]
                |index| {
                    let tile = &mut self.tiles[index];
                    let holes = tile.holes.load(self.simd);
                    let reached = spread::leap(tile.joining.load(self.simd), holes);
                    let (joining, may_go_on) = spread::seep(reached, holes);
                    tile.join(joining, holes);
                    may_go_on
                },
            );
        }
    }

    #[inline(always)]
    fn commit(&mut self, changed: Changed) {
        let changed = match changed {
            Changed::Awake => &self.awake,
            Changed::Entered => &self.entered,
        };
        for index in changed.iter() {
            let Tile { inside, joining, .. } = &mut self.tiles[index];
            inside.store(inside.load(self.simd) & !joining.load(self.simd));

            let [up, down, left, right] = self.tiles.neighbours(index);
            let watched =
                [self.watched(up), self.watched(down), self.watched(left), self.watched(right)];
            let spills = self.tiles[index].joining.touches_any(self.simd, watched);
            self.spilling.push_if(index, spills);
        }
    }

    /// The cells of a tile that it has to be told about when outside air touches them.
    #[inline(always)]
    fn watched(&self, index: usize) -> &Mask {
        let tile = &self.tiles[index];
        select_unpredictable(self.is_awake[index], &tile.holes, &tile.inside)
    }

    #[inline(always)]
    fn spill(&mut self) {
        for index in self.spilling.iter() {
            let joining = &self.tiles[index].joining;
            let [up, down, left, right] = self.tiles.around(index);
            let wakes =
                joining.touches(self.simd, [&up.inside, &down.inside, &left.inside, &right.inside]);
            let enters =
                joining.touches(self.simd, [&up.holes, &down.holes, &left.holes, &right.holes]);
            let neighbours = self.tiles.neighbours(index);
            for side in 0..4 {
                self.awake.insert_if(neighbours[side], wakes[side], self.is_awake);
                self.entered.insert_if(neighbours[side], enters[side], self.is_entered);
            }
        }
        self.spilling.clear();
    }
}

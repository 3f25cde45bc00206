//! A queue of tiles that holds each at most once.

pub struct Worklist {
    /// A ring whose length is a power of two, with room to spare.
    ring: Vec<u32>,
    listed: Vec<bool>,
    head: usize,
    tail: usize,
}

impl Worklist {
    #[inline(always)]
    pub fn new(tiles: usize) -> Self {
        let ring = vec![0; (tiles + 1).next_power_of_two()];
        Self { ring, listed: vec![false; tiles], head: 0, tail: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.head == self.tail
    }

    /// Takes no branch: the tile is always written, and kept only if wanted.
    #[inline(always)]
    pub fn add_if(&mut self, tile: usize, wanted: bool) {
        let slot = self.tail & (self.ring.len() - 1);
        self.ring[slot] = tile as u32;
        self.tail += usize::from(wanted & !self.listed[tile]);
        self.listed[tile] |= wanted;
    }

    #[inline(always)]
    pub fn take(&mut self) -> Option<usize> {
        if self.is_empty() {
            return None;
        }
        let tile = self.ring[self.head & (self.ring.len() - 1)] as usize;
        self.head += 1;
        self.listed[tile] = false;
        Some(tile)
    }
}

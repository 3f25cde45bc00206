//! Lists of tiles that are filled and sifted without a branch, since none could be predicted: a
//! tile is always written, and kept only if wanted.

/// It needs a slot for each tile, and one more.
pub struct Worklist<'a> {
    slots: &'a mut [u32],
    len: usize,
}

impl<'a> Worklist<'a> {
    #[inline(always)]
    pub fn new(slots: &'a mut [u32]) -> Self {
        Self { slots, len: 0 }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.slots[..self.len].iter().map(|&tile| tile as usize)
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub fn push_if(&mut self, tile: usize, wanted: bool) {
        self.slots[self.len] = tile as u32;
        self.len += usize::from(wanted);
    }

    /// Pushes a wanted tile, unless `is_listed` says that it is here already.
    #[inline(always)]
    pub fn insert_if(&mut self, tile: usize, wanted: bool, is_listed: &mut [bool]) {
        self.push_if(tile, wanted & !is_listed[tile]);
        is_listed[tile] |= wanted;
    }

    #[inline(always)]
    pub fn retain(&mut self, mut keep: impl FnMut(usize) -> bool) {
        let slots = &mut self.slots[..self.len];
        let mut kept = 0;
        for place in 0..slots.len() {
            let tile = slots[place];
            slots[kept] = tile;
            kept += usize::from(keep(tile as usize));
        }
        self.len = kept;
    }
}

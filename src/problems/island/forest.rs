//! Sets of labels. A parent is never larger than its child, so a set's root is its oldest label.

const LABELS_ADDED_AT_ONCE: u32 = 256;

pub struct Forest {
    pub parents: Vec<u32>,
}

impl Forest {
    /// Each of the first `labels` is a set of its own.
    pub fn new(labels: usize) -> Self {
        Self { parents: (0..labels as u32).collect() }
    }

    /// The parents of 64 labels. A label not seen before is a set of its own.
    #[inline(always)]
    pub fn parents_from(&mut self, first: usize) -> &[u32; 64] {
        if self.parents.len() < first + 64 {
            self.parents.extend(self.parents.len() as u32..first as u32 + LABELS_ADDED_AT_ONCE);
        }
        self.parents[first..].first_chunk().expect("they were just added")
    }

    pub fn has_more_sets_than(&self, count: usize) -> bool {
        let mut roots = self.parents.iter().zip(0..).filter(|&(&parent, label)| parent == label);
        roots.nth(count).is_some()
    }

    /// Makes each label's parent its root.
    pub fn flatten(&mut self) {
        let parents = &mut self.parents[..];
        for label in 0..parents.len() {
            parents[label] = parents[parents[label] as usize];
        }
    }

    /// The first two steps are taken blindly: they nearly always suffice, and cost less than a
    /// mispredicted branch.
    #[inline(always)]
    fn root(&mut self, label: u32) -> u32 {
        let parents = &mut self.parents[..];
        let mut root = parents[parents[label as usize] as usize];
        while parents[root as usize] != root {
            let grandparent = parents[parents[root as usize] as usize];
            parents[root as usize] = grandparent;
            root = grandparent;
        }
        parents[label as usize] = root;
        root
    }

    #[inline(always)]
    pub fn unite(&mut self, a: u32, b: u32) {
        let a = self.root(a);
        let b = self.root(b);
        self.parents[a.max(b) as usize] = a.min(b);
    }

    /// Like [`Self::unite`], where `b` is most often a head that was just labelled. Then no root
    /// need be looked for.
    #[inline(always)]
    pub fn unite_with_head(&mut self, a: u32, b: u32) {
        if b > a && self.parents[b as usize] == b {
            self.parents[b as usize] = self.parents[a as usize];
        } else {
            self.unite(a, b);
        }
    }
}

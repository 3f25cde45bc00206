//! Sets of labels. A parent is never larger than its child, so a set's root is its oldest label.

pub struct Forest {
    pub parents: Vec<u32>,
}

impl Forest {
    /// Makes a set of each new label below `count`.
    #[inline(always)]
    pub fn grow(&mut self, count: u32) {
        self.parents.extend(self.parents.len() as u32..count);
    }

    /// The first two steps are taken blindly: they nearly always suffice, and cost less than a
    /// mispredicted branch.
    #[inline(always)]
    pub fn root(&mut self, label: u32) -> u32 {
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
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b) as usize] = a.min(b);
    }
}

//! How much memory the work on one grid takes.

use crate::grid::Size;

/// The most is taken by Island's known mistakes on a map of tiny islands: four bytes for each run,
/// and then the labels and the crossings of the `fast` solver. The other solvers take up to five
/// for a cell, and the rest is for the stack or the queue of their flood.
const BYTES_PER_CELL: usize = 9;
/// The puzzle, and the answers and working copies that are held at one time.
const BIT_GRIDS: usize = 6;

impl Size {
    /// The most bytes that it takes to generate a grid of this size, to solve it with any built-in
    /// solver of any problem, and to compare the answers. A few kilobytes come on top for the
    /// smallest grids, and whatever the allocator rounds up.
    pub(crate) fn working_bytes(self) -> usize {
        // Each row of a bit grid takes whole words, which tells on a thin one.
        let bit_grid = self.rows * self.cols.div_ceil(64) * size_of::<u64>();
        BYTES_PER_CELL * self.cells() + BIT_GRIDS * bit_grid
    }
}

#[cfg(test)]
mod tests {
    use std::alloc::{GlobalAlloc, Layout, System};
    use std::cell::Cell;

    use crate::generate::{Case, Family};
    use crate::problems::{MistakeRunner, PROBLEMS};

    thread_local! {
        static IN_USE: Cell<isize> = const { Cell::new(0) };
        static PEAK: Cell<isize> = const { Cell::new(0) };
    }

    /// Counts what each thread asks for, touched or not.
    struct Counting;

    #[global_allocator]
    static ALLOCATOR: Counting = Counting;

    fn count(bytes: isize) {
        IN_USE.set(IN_USE.get() + bytes);
        PEAK.set(PEAK.get().max(IN_USE.get()));
    }

    // SAFETY: the system allocator does all the work.
    unsafe impl GlobalAlloc for Counting {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            count(layout.size() as isize);
            unsafe { System.alloc(layout) }
        }

        unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
            count(-(layout.size() as isize));
            unsafe { System.dealloc(block, layout) }
        }

        unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
            count(size as isize - layout.size() as isize);
            unsafe { System.realloc(block, layout, size) }
        }
    }

    fn peak_of_all_work_on(case: &Case) -> usize {
        IN_USE.set(0);
        PEAK.set(0);
        let puzzle = case.generate();
        let expected = puzzle.expected();
        let text = puzzle.solve().text(puzzle.grid());
        assert!(expected.compare(puzzle.grid(), &text).is_none());
        drop(text);
        let runner = MistakeRunner::new(puzzle.grid());
        for mistake in case.problem.mistakes() {
            runner.answer(mistake);
        }
        PEAK.get() as usize
    }

    #[test]
    fn the_hungriest_families_keep_within_the_working_bytes_of_their_size() {
        for (family, size) in [
            ("checkerboard", "120x130"),
            ("chains", "120x130"),
            ("diamonds", "6x3000"),
            ("braids", "6x3000"),
            ("enclosures", "3x6000"),
            ("solid", "6000x3"),
        ] {
            let family = Family::named(family).unwrap();
            for problem in PROBLEMS {
                let case = Case::new(problem, family, size.parse().unwrap(), 1).unwrap();
                let peak = peak_of_all_work_on(&case);
                assert!(peak <= case.size.working_bytes(), "{case} takes {peak} bytes");
            }
        }
    }
}

//! An allocator that asks for huge pages behind large blocks.
//!
//! The first touch of each 4 KiB page is a fault, and at 2000×2000 those faults cost as much as
//! solving. One 2 MiB page does for 512 of them. The system clears each page that it hands out, so
//! smaller blocks share one, and a few freed blocks are kept for the next grid.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ffi::c_int;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicPtr, Ordering};

use rustix::mm::{self, Advice, MapFlags, MremapFlags, ProtFlags};

const PAGE: usize = 4 << 10;
const HUGE_PAGE: usize = 2 << 20;
/// The shortest block that is cut from a huge page.
const LARGE: usize = 64 << 10;
/// The freed blocks of one length that are kept take at most this many bytes.
const MOST_SPARE_BYTES: usize = 32 << 20;

/// Freed blocks, for each power of two from 64 KiB to 4 MiB.
static SPARE: [[AtomicPtr<u8>; 32]; 7] = [const { [const { AtomicPtr::new(null_mut()) }; _] }; _];

pub struct HugePages;

/// The mapped length of a large block. Other blocks are the system allocator's.
fn mapped_length(size: usize, align: usize) -> Option<usize> {
    let length = || size.next_power_of_two().min(size.next_multiple_of(HUGE_PAGE));
    (size >= LARGE && align <= PAGE).then(length)
}

fn take(length: usize) -> *mut u8 {
    take_unzeroed(length).unwrap_or_else(|| map(length))
}

/// A block that may not be zeroed: a spare one, or half of a longer one, whose other half is spare.
fn take_unzeroed(length: usize) -> Option<*mut u8> {
    take_spare(length).or_else(|| {
        let block = (length < HUGE_PAGE).then(|| take(2 * length)).filter(|it| !it.is_null())?;
        // SAFETY: the second half is mapped, and nothing uses it.
        unsafe { give_back(block.add(length), length) };
        Some(block)
    })
}

/// # Safety
/// The block is mapped, and is not used again.
unsafe fn give_back(block: *mut u8, length: usize) {
    if !keep_spare(block, length) {
        let _ = unsafe { mm::munmap(block.cast(), length) };
    }
}

fn map(length: usize) -> *mut u8 {
    let access = ProtFlags::READ | ProtFlags::WRITE;
    // SAFETY: a new anonymous mapping overlaps nothing.
    let Ok(block) = (unsafe { mm::mmap_anonymous(null_mut(), length, access, MapFlags::PRIVATE) })
    else {
        return null_mut();
    };
    // SAFETY: the advice does not change the block's bytes.
    let _ = unsafe { mm::madvise(block, length, Advice::LinuxHugepage) };
    block.cast()
}

fn spare_slots(length: usize) -> &'static [AtomicPtr<u8>] {
    let slots = SPARE.get((length / LARGE).next_power_of_two().ilog2() as usize);
    slots.map_or(&[], |slots| &slots[..slots.len().min(MOST_SPARE_BYTES / length)])
}

fn take_spare(length: usize) -> Option<*mut u8> {
    let taken = spare_slots(length).iter().filter(|slot| !slot.load(Ordering::Relaxed).is_null());
    taken.map(|slot| slot.swap(null_mut(), Ordering::Acquire)).find(|block| !block.is_null())
}

/// Returns whether there was room for the block.
fn keep_spare(block: *mut u8, length: usize) -> bool {
    spare_slots(length).iter().any(|slot| {
        slot.compare_exchange(null_mut(), block, Ordering::Release, Ordering::Relaxed).is_ok()
    })
}

/// Unless the caller copes with a null block, Rust aborts with a core dump. A user with a memory
/// cap should get a plain error instead.
fn noting_failure(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        // SAFETY: the handler makes only calls that are allowed in one.
        unsafe { libc::signal(libc::SIGABRT, exit_out_of_memory as *const () as usize) };
    }
    block
}

extern "C" fn exit_out_of_memory(_signal: c_int) {
    let message = b"error: out of memory; try a lower -j or --memory-budget, or smaller grids\n";
    let _ = rustix::io::write(std::io::stderr(), message);
    // SAFETY: unlike `process::exit`, this runs nothing that might allocate.
    unsafe { libc::_exit(super::COULD_NOT.into()) }
}

// SAFETY: a block's layout alone decides who owns it, so each is resized and freed by its maker.
// Mappings start on a page, and new ones come zeroed.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        noting_failure(match mapped_length(layout.size(), layout.align()) {
            Some(length) => take(length),
            None => unsafe { System.alloc(layout) },
        })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        noting_failure(match mapped_length(layout.size(), layout.align()) {
            Some(length) => match take_unzeroed(length) {
                Some(block) => unsafe {
                    block.write_bytes(0, layout.size());
                    block
                },
                None => map(length),
            },
            None => unsafe { System.alloc_zeroed(layout) },
        })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        match mapped_length(layout.size(), layout.align()) {
            Some(length) => unsafe { give_back(block, length) },
            None => unsafe { System.dealloc(block, layout) },
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        noting_failure(
            match [layout.size(), size].map(|size| mapped_length(size, layout.align())) {
                [None, None] => unsafe { System.realloc(block, layout, size) },
                [Some(old), Some(new)] if old == new => block,
                [Some(old), Some(new)] if old.min(new) >= HUGE_PAGE => unsafe {
                    let moved = mm::mremap(block.cast(), old, new, MremapFlags::MAYMOVE);
                    moved.unwrap_or(null_mut()).cast()
                },
                _ => unsafe {
                    let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
                    if !moved.is_null() {
                        moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                        self.dealloc(block, layout);
                    }
                    moved
                },
            },
        )
    }
}

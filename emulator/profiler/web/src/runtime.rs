//! What a module without `std` must bring: memory, and an end to a panic.

use core::alloc::{GlobalAlloc, Layout};
use core::arch::wasm32;
use dlmalloc::GlobalDlmalloc;

const PAGE_BYTES: usize = 64 << 10;
/// Only the tallies are as large as this.
const VAST_BYTES: usize = 64 << 20;

/// `dlmalloc`, but for the tallies. It would write zeros over all of them, where new pages are zero
/// already and take no memory until they are used. They last as long as the module.
struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

// SAFETY: a block comes from `dlmalloc` or from pages that nothing else has, which are aligned for
// any type. Only blocks that are too small to be of the second kind go back to `dlmalloc`.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller promises the same to both.
        unsafe { GlobalDlmalloc.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        if layout.size() < VAST_BYTES {
            // SAFETY: the caller promises the same to both.
            return unsafe { GlobalDlmalloc.alloc_zeroed(layout) };
        }
        match wasm32::memory_grow(0, layout.size().div_ceil(PAGE_BYTES)) {
            usize::MAX => core::ptr::null_mut(),
            first_page => (first_page * PAGE_BYTES) as *mut u8,
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if layout.size() < VAST_BYTES {
            // SAFETY: a block of this size came from `dlmalloc`.
            unsafe { GlobalDlmalloc.dealloc(block, layout) }
        }
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    wasm32::unreachable()
}

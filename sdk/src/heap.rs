//! A heap of a stated size, for the `alloc` crate.

/// Gives the cartridge a heap of this many bytes, so that `Vec`, `Box` and `String` work.
///
/// The heap is a static: it counts against RAM, and a cartridge whose heap does not fit fails to
/// build. Running out of it is a panic. On the host, the host's own heap serves.
///
/// ```
/// extern crate alloc;
///
/// axel8_sdk::heap!(8192);
///
/// let scores = alloc::vec![10, 20];
/// ```
///
/// Cost: 380 cycles to make and drop a small `Box`, and more as the heap fragments.
#[cfg(feature = "alloc")]
#[macro_export]
macro_rules! heap {
    ($bytes:expr) => {
        #[cfg(target_os = "none")]
        const _: () = {
            #[global_allocator]
            static HEAP: $crate::__Heap<{ $bytes }> = $crate::__Heap::new();
        };
    };
}

/// Gives the cartridge a heap of this many bytes, so that `Vec`, `Box` and `String` work.
///
/// It needs the feature `alloc`, which `cargo add axel8-sdk -F alloc` turns on. Then write
/// `extern crate alloc;` and `axel8_sdk::heap!(8192);`.
#[cfg(not(feature = "alloc"))]
#[macro_export]
macro_rules! heap {
    ($($bytes:tt)*) => {
        ::core::compile_error!("`heap!` needs a feature: run `cargo add axel8-sdk -F alloc`");
    };
}

#[cfg(all(feature = "alloc", target_os = "none"))]
pub use machine::Heap;

#[cfg(all(feature = "alloc", target_os = "none"))]
mod machine {
    use crate::global::Global;
    use core::alloc::{GlobalAlloc, Layout};
    use core::cell::{RefCell, UnsafeCell};
    use core::mem::MaybeUninit;
    use core::ptr::{self, NonNull};

    /// The allocator that [`heap!`] declares. It must not move once it is in use.
    pub struct Heap<const BYTES: usize> {
        holes: Global<RefCell<linked_list_allocator::Heap>>,
        arena: Global<UnsafeCell<MaybeUninit<Arena<BYTES>>>>,
    }

    #[repr(align(8))]
    struct Arena<const BYTES: usize>(#[allow(dead_code, reason = "used by address")] [u8; BYTES]);

    impl<const BYTES: usize> Heap<BYTES> {
        /// An empty heap.
        #[allow(clippy::new_without_default, reason = "only `heap!` makes one, in a static")]
        pub const fn new() -> Self {
            assert!(BYTES >= 16, "a heap needs at least 16 bytes");
            Self {
                holes: Global(RefCell::new(linked_list_allocator::Heap::empty())),
                arena: Global(UnsafeCell::new(MaybeUninit::uninit())),
            }
        }
    }

    // SAFETY: blocks come from the arena through an allocator that keeps them apart and aligned.
    unsafe impl<const BYTES: usize> GlobalAlloc for Heap<BYTES> {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            let mut holes = self.holes.0.borrow_mut();
            if holes.size() == 0 {
                // SAFETY: this happens once, and the arena is a static that nothing else uses.
                unsafe { holes.init(self.arena.0.get().cast(), BYTES) };
            }
            holes.allocate_first_fit(layout).map_or(ptr::null_mut(), NonNull::as_ptr)
        }

        unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
            // SAFETY: the caller promises that `alloc` gave this block for this layout.
            unsafe { self.holes.0.borrow_mut().deallocate(NonNull::new_unchecked(block), layout) }
        }
    }
}

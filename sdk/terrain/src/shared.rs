//! What all views share. The machine has one screen and one clock, so there is one of this, and no
//! way to pay for it twice. A cartridge that never draws with a `Depth` does not pay at all.

use crate::depth::DepthMap;
use crate::pace::Ledger;
use core::cell::Cell;

pub struct Shared {
    pub depth_map: DepthMap,
    pub ledger: Cell<Ledger>,
}

impl Shared {
    const fn new() -> Self {
        Self { depth_map: DepthMap::new(), ledger: Cell::new(Ledger::NEW) }
    }

    #[inline(always)]
    pub fn get() -> &'static Self {
        singleton!(Shared = Shared::new())
    }
}

/// A reference to the one value of a type that is made of cells. On the host each thread has its own.
macro_rules! singleton {
    ($type:ty = $value:expr) => {{
        #[cfg(target_os = "none")]
        {
            struct Unshared($type);
            // SAFETY: the machine has one thread, and no interrupts.
            unsafe impl Sync for Unshared {}
            static VALUE: Unshared = Unshared($value);
            &VALUE.0
        }
        #[cfg(not(target_os = "none"))]
        {
            use std::boxed::Box;
            std::thread_local!(static VALUE: &'static $type = Box::leak(Box::new($value)));
            VALUE.with(|value| *value)
        }
    }};
}
pub(crate) use singleton;

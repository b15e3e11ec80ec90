//! Named stretches of a picture, for the profiler and the window's live graph.

use crate::hardware::write;
use crate::spec::registers::{ZONE_ENTER, ZONE_LEAVE};
use core::ffi::CStr;

/// Counts the cycles until it is dropped under one name. Zones nest.
///
/// ```
/// let _zone = axel8_sdk::Zone::enter(c"physics");
/// ```
///
/// Begin the name with `~` if the work only fills the time that is left, as a renderer does that
/// adds detail until its deadline. The profiler shows such work apart from the fixed work.
///
/// ```
/// # fn add_a_star() {}
/// let _zone = axel8_sdk::Zone::enter(c"~stars");
/// for _ in (0..500).take_while(|_| axel8_sdk::clock::cycles_left() > 1_000) {
///     add_a_star();
/// }
/// ```
///
/// It costs the same whether or not anyone is profiling.
#[must_use = "the zone ends when this is dropped: write `let _zone = ...`"]
#[derive(Debug)]
pub struct Zone(());

impl Zone {
    /// Starts a zone.
    ///
    /// Cost: 7 cycles, leaving it included.
    #[inline(always)]
    pub fn enter(name: &'static CStr) -> Self {
        write(ZONE_ENTER, name.as_ptr());
        Self(())
    }
}

impl Drop for Zone {
    #[inline(always)]
    fn drop(&mut self) {
        write(ZONE_LEAVE, 0u8);
    }
}

//! What each pixel of one picture cost.

use alloc::{vec, vec::Vec};
use axel8_machine::Access;
use axel8_sdk::spec::{SCREEN_PIXELS, memory::FRAMEBUFFER};

/// The writes to the framebuffer.
pub(crate) struct PixelCosts {
    /// How often each pixel was written.
    pub writes: Vec<u32>,
    /// The cycles between each of those writes and the framebuffer write before it.
    pub cycles: Vec<u64>,
    last_write: u64,
}

impl Default for PixelCosts {
    fn default() -> Self {
        Self { writes: vec![0; SCREEN_PIXELS], cycles: vec![0; SCREEN_PIXELS], last_write: 0 }
    }
}

impl PixelCosts {
    /// Takes note of any load or store, which began at the time `now`.
    #[inline(always)]
    pub fn add(&mut self, access: Access, now: u64) {
        let last = access.address + u32::from(access.bytes) - 1;
        if access.write && FRAMEBUFFER.offset_of(last, 1).is_some() {
            self.wrote(access, now);
        }
    }

    /// The pixels of a wide store share its cycles.
    #[inline(never)]
    fn wrote(&mut self, access: Access, now: u64) {
        let end = access.address + u32::from(access.bytes);
        let addresses = access.address.max(FRAMEBUFFER.start)..end;
        let mut cycles = now - core::mem::replace(&mut self.last_write, now);
        for address in addresses {
            let pixel = (address - FRAMEBUFFER.start) as usize;
            let share = cycles / u64::from(end - address);
            self.writes[pixel] = self.writes[pixel].saturating_add(1);
            self.cycles[pixel] += share;
            cycles -= share;
        }
    }
}

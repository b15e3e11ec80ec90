//! What each pixel of one picture cost.

use super::counter::Counter;
use axel8_machine::{Access, Jump, Probe, Step};
use axel8_sdk::spec::{SCREEN_PIXELS, memory::FRAMEBUFFER};

/// Counts as the [`Counter`] does, and also watches the framebuffer.
pub(super) struct PixelCounter<'a> {
    pub counter: &'a mut Counter,
    /// How often each pixel was written.
    pub writes: Vec<u32>,
    /// The cycles between each of those writes and the framebuffer write before it.
    pub cycles: Vec<u64>,
    last_write: u64,
}

impl<'a> PixelCounter<'a> {
    pub fn new(counter: &'a mut Counter) -> Self {
        let (writes, cycles) = (vec![0; SCREEN_PIXELS], vec![0; SCREEN_PIXELS]);
        Self { counter, writes, cycles, last_write: 0 }
    }

    /// The pixels of a wide store share its cycles.
    #[inline(never)]
    fn wrote(&mut self, access: Access, now: u64) {
        let end = access.address + u32::from(access.bytes);
        let addresses = access.address.max(FRAMEBUFFER.start)..end;
        let mut cycles = now - std::mem::replace(&mut self.last_write, now);
        for address in addresses {
            let pixel = (address - FRAMEBUFFER.start) as usize;
            let share = cycles / u64::from(end - address);
            self.writes[pixel] = self.writes[pixel].saturating_add(1);
            self.cycles[pixel] += share;
            cycles -= share;
        }
    }
}

impl Probe for PixelCounter<'_> {
    #[inline(always)]
    fn accessed(&mut self, access: Access, cycles: u64) {
        let last = access.address + u32::from(access.bytes) - 1;
        if access.write && FRAMEBUFFER.offset_of(last, 1).is_some() {
            self.wrote(access, cycles);
        }
    }

    #[inline(always)]
    fn stepped(&mut self, step: Step) {
        self.counter.stepped(step);
    }

    #[inline(always)]
    fn jumped(&mut self, jump: Jump) {
        self.counter.jumped(jump);
    }
}

//! What handlers can reach.

use super::Slot;
use crate::cartridge::Rom;
use crate::cpu::execute::Memory;
use crate::cpu::program::word_index;
use crate::state::Ram;
use crate::{Access, Cause, Jump, Probe, bus};

/// ROM, the decoded code, and a copy of RAM.
#[repr(C)]
pub(super) struct DirectMemory<'a, P> {
    pub rom: &'a Rom,
    /// The slots, without the trap that ends them.
    pub code: &'a [Slot<P>],
    /// What the probe answered at the last jump.
    pub tally_after_jump: usize,
    pub ram: Ram,
}

impl<P> DirectMemory<'_, P> {
    /// Whether there is a slot here that only a jump reaches, so that it takes nothing as held.
    #[inline(always)]
    fn follows_jump(&self, index: usize) -> bool {
        let Some(before) = self.code.get(index.wrapping_sub(1)) else { return false };
        before.decoded.operation.never_falls_through() && index < self.code.len()
    }
}

impl<P> Memory for DirectMemory<'_, P> {
    type Refusal = ();

    #[inline(always)]
    fn load(&mut self, access: Access, _now: u64) -> Result<(u32, u32), ()> {
        bus::load_plain(&self.ram, &self.rom, access).ok_or(())
    }

    #[inline(always)]
    fn store(&mut self, access: Access, value: u32, _now: u64) -> Result<(), ()> {
        bus::store_plain(&mut self.ram, access, value).ok_or(())
    }

    /// Linking has checked every fixed target.
    #[inline(always)]
    fn branch(&mut self, _target: u32) -> Result<(), ()> {
        Ok(())
    }

    #[inline(always)]
    fn jump(&mut self, jump: Jump, fixed: bool, probe: &mut impl Probe) -> Result<(), ()> {
        if !fixed && !self.follows_jump(word_index(jump.to)) {
            return Err(());
        }
        self.tally_after_jump = probe.jumped_quickly(jump).ok_or(())?;
        Ok(())
    }

    #[inline(always)]
    fn trap(_: Cause) {}
}

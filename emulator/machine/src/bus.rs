//! The memory map, as the CPU sees it.

use crate::devices::Write;
use crate::{Access, Cartridge, Cause, Frame, State};
use axel8_sdk::spec::cost;
use axel8_sdk::spec::memory::{GUARD, RAM, REGISTERS, ROM, Region, SAVE};

/// Everything that an instruction can reach.
pub(crate) struct Bus<'a> {
    pub state: &'a mut State,
    pub cartridge: &'a Cartridge,
    pub frame: &'a mut Frame,
}

impl Bus<'_> {
    /// Gives the value, and what the region adds to the cost. `now` is the picture's cycle count.
    #[inline(always)]
    pub fn load(&mut self, access: Access, now: u64) -> Result<(u32, u32), Cause> {
        let (address, bytes) = (access.address, access.bytes.into());
        if RAM.offset_of(address, bytes).is_some() {
            Ok((read(&self.state.ram, address as usize, bytes), 0))
        } else if let Some(offset) = ROM.offset_of(address, bytes) {
            Ok((read(&self.cartridge.rom[..], offset, bytes), cost::ROM_ACCESS))
        } else if let Some(offset) = SAVE.offset_of(address, bytes) {
            Ok((read(&self.state.save, offset, bytes), 0))
        } else {
            let value = self.state.devices.read(access, now, self.cartridge);
            Ok((value.ok_or_else(|| self.refusal(access))?, 0))
        }
    }

    #[inline(always)]
    pub fn store(&mut self, access: Access, value: u32, now: u64) -> Result<Write, Cause> {
        let (address, bytes) = (access.address, access.bytes.into());
        if RAM.offset_of(address, bytes).is_some() {
            write(&mut self.state.ram, address as usize, bytes, value);
        } else if let Some(offset) = SAVE.offset_of(address, bytes) {
            write(&mut self.state.save, offset, bytes, value);
        } else {
            let outcome = self.state.devices.write(access, value, now, self.frame);
            return outcome.unwrap_or_else(|| Err(self.refusal(access)));
        }
        Ok(Write::Done)
    }

    /// Names the fault of an access that nothing took.
    #[cold]
    fn refusal(&self, access: Access) -> Cause {
        let sp = self.state.registers.sp() as i32;
        let lies_in =
            |region: Region| region.offset_of(access.address, access.bytes.into()).is_some();
        if sp < GUARD.end as i32 && access.address as i32 >= sp {
            Cause::StackOverflow(access)
        } else if access.address < GUARD.end {
            Cause::NullPointer(access)
        } else if lies_in(ROM) {
            Cause::WriteToRom(access)
        } else if lies_in(REGISTERS) {
            Cause::NoSuchRegister(access)
        } else {
            Cause::Unmapped(access)
        }
    }
}

#[inline(always)]
pub(crate) fn read(memory: &[u8], offset: usize, bytes: usize) -> u32 {
    let mut word = [0; 4];
    word[..bytes].copy_from_slice(&memory[offset..offset + bytes]);
    u32::from_le_bytes(word)
}

#[inline(always)]
fn write(memory: &mut [u8], offset: usize, bytes: usize, value: u32) {
    memory[offset..offset + bytes].copy_from_slice(&value.to_le_bytes()[..bytes]);
}

//! The memory map, as the CPU sees it.

use crate::cartridge::Rom;
use crate::devices::{Devices, Write};
use crate::state::Ram;
use crate::{Access, Cartridge, Cause, Frame, SaveMemory, Status};
use axel8_sdk::spec::cost;
use axel8_sdk::spec::memory::{GUARD, RAM, READ_ONLY, REGISTERS, Region, SAVE};
use core::ops::Deref;

/// What an instruction can reach besides RAM and ROM: save memory and the devices.
pub(crate) struct Bus<'a> {
    pub save: &'a mut SaveMemory,
    pub devices: &'a mut Devices,
    pub status: &'a mut Status,
    pub cartridge: &'a Cartridge,
    pub frame: &'a mut Frame,
}

impl Bus<'_> {
    /// A load that [`load_plain`] did not take. `now` is the picture's cycle count.
    #[cold]
    pub fn load(&self, access: Access, now: u64) -> Result<u32, Cause> {
        match offset_in(SAVE, access) {
            Some(offset) => Ok(read(self.save, offset, access.bytes.into())),
            None => self.devices.read(access, now, self.cartridge).ok_or_else(|| refusal(access)),
        }
    }

    /// A store that [`store_plain`] did not take.
    #[cold]
    pub fn store(&mut self, access: Access, value: u32, now: u64) -> Result<Write, Cause> {
        let Some(offset) = offset_in(SAVE, access) else {
            let written = self.devices.write(access, value, now, self.frame, self.status);
            return written.ok_or_else(|| refusal(access))?;
        };
        write(self.save, offset, access.bytes.into(), value);
        Ok(Write::Done)
    }
}

/// A load from RAM or ROM: the value, and what the region adds to the cost. ROM is behind a
/// pointer that a load from RAM need not read.
#[inline(always)]
pub(crate) fn load_plain(
    ram: &Ram,
    rom: &impl Deref<Target = Rom>,
    access: Access,
) -> Option<(u32, u32)> {
    let bytes = access.bytes.into();
    match offset_in(RAM, access) {
        Some(offset) => Some((read(&ram[RAM.start as usize..], offset, bytes), 0)),
        None => Some((read(&**rom, offset_in(READ_ONLY, access)?, bytes), cost::ROM_ACCESS)),
    }
}

/// A store to RAM.
#[inline(always)]
pub(crate) fn store_plain(ram: &mut Ram, access: Access, value: u32) -> Option<()> {
    write(&mut ram[RAM.start as usize..], offset_in(RAM, access)?, access.bytes.into(), value);
    Some(())
}

/// Names the fault of an access that nothing took.
fn refusal(access: Access) -> Cause {
    if access.address < GUARD.end {
        Cause::NullPointer(access)
    } else if offset_in(READ_ONLY, access).is_some() {
        Cause::WriteToRom(access)
    } else if offset_in(REGISTERS, access).is_some() {
        Cause::NoSuchRegister(access)
    } else {
        Cause::Unmapped(access)
    }
}

/// Renames a faulting access at or above a stack pointer that has sunk into the guard or leapt it.
pub(crate) fn blame_stack(cause: Cause, sp: u32) -> Cause {
    use Cause::{NoSuchRegister, NullPointer, Unmapped, WriteToRom};
    match cause {
        NullPointer(access) | WriteToRom(access) | NoSuchRegister(access) | Unmapped(access)
            if (sp as i32) < GUARD.end as i32 && access.address as i32 >= sp as i32 =>
        {
            Cause::StackOverflow(access)
        }
        _ => cause,
    }
}

#[inline(always)]
fn offset_in(region: Region, access: Access) -> Option<usize> {
    region.offset_of(access.address, access.bytes.into())
}

#[inline(always)]
pub(crate) fn read(memory: &[u8], offset: usize, bytes: usize) -> u32 {
    let mut word = [0; 4];
    word[..bytes].copy_from_slice(&memory[offset..offset + bytes]);
    u32::from_le_bytes(word)
}

#[inline(always)]
pub(crate) fn write(memory: &mut [u8], offset: usize, bytes: usize, value: u32) {
    memory[offset..offset + bytes].copy_from_slice(&value.to_le_bytes()[..bytes]);
}

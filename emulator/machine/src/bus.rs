//! The memory map, as the CPU sees it.

use crate::cartridge::Rom;
use crate::devices::Write;
use crate::state::Ram;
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
        match load_plain(&self.state.ram, &self.cartridge.rom, access) {
            Some(loaded) => Ok(loaded),
            None => Ok((self.load_rare(access, now)?, 0)),
        }
    }

    #[inline(always)]
    pub fn store(&mut self, access: Access, value: u32, now: u64) -> Result<Write, Cause> {
        match store_plain(&mut self.state.ram, access, value) {
            Some(()) => Ok(Write::Done),
            None => self.store_rare(access, value, now),
        }
    }

    #[cold]
    fn load_rare(&self, access: Access, now: u64) -> Result<u32, Cause> {
        match offset_in(SAVE, access) {
            Some(offset) => Ok(read(&self.state.save, offset, access.bytes.into())),
            None => {
                self.state.devices.read(access, now, self.cartridge).ok_or_else(|| refusal(access))
            }
        }
    }

    #[cold]
    fn store_rare(&mut self, access: Access, value: u32, now: u64) -> Result<Write, Cause> {
        let State { save, devices, status, .. } = self.state;
        match offset_in(SAVE, access) {
            Some(offset) => write(save, offset, access.bytes.into(), value),
            None => {
                return devices
                    .write(access, value, now, self.frame, status)
                    .ok_or_else(|| refusal(access))?;
            }
        }
        Ok(Write::Done)
    }
}

/// A load from RAM or ROM: the value, and what the region adds to the cost.
#[inline(always)]
pub(crate) fn load_plain(ram: &Ram, rom: &Rom, access: Access) -> Option<(u32, u32)> {
    let bytes = access.bytes.into();
    match offset_in(RAM, access) {
        Some(offset) => Some((read(&ram[RAM.start as usize..], offset, bytes), 0)),
        None => Some((read(rom, offset_in(ROM, access)?, bytes), cost::ROM_ACCESS)),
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
    } else if offset_in(ROM, access).is_some() {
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
fn write(memory: &mut [u8], offset: usize, bytes: usize, value: u32) {
    memory[offset..offset + bytes].copy_from_slice(&value.to_le_bytes()[..bytes]);
}

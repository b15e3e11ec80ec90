//! Running until a cartridge learns something from a device.

use axel8_machine::isa::Instruction;
use axel8_machine::{Access, Input, Machine, Probe};
use axel8_sdk::spec::memory::REGISTERS;

/// A load from a device's register, which has just run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegisterRead {
    /// The address of the device's register.
    pub address: u32,
    /// The CPU's register that now holds the value.
    pub destination: u8,
}

/// Pauses after such a load, and keeps its address.
struct Lookout(Option<u32>);

impl Probe for Lookout {
    #[inline(always)]
    fn pauses_before(&mut self, _pc: u32) -> bool {
        self.0.is_some()
    }

    #[inline(always)]
    fn accessed(&mut self, access: Access, _cycles: u64, _sp: u32) {
        if !access.write && REGISTERS.offset_of(access.address, 1).is_some() {
            self.0 = Some(access.address);
        }
    }
}

/// Runs to the next read of a device or to the end of the frame. They may come together, so it gives
/// the read, if there was one, and whether the frame has ended.
pub fn run_to_register_read(machine: &mut Machine, input: &Input) -> (Option<RegisterRead>, bool) {
    let mut lookout = Lookout(None);
    let has_ended = machine.run_frame_with(input, &mut lookout).is_some();
    let read = lookout.0.map(|address| {
        let load = machine.pc() - 4;
        let word = [0, 1, 2, 3].map(|byte| machine.peek(load + byte).unwrap_or_default());
        let destination = Instruction::decode(u32::from_le_bytes(word), load).rd;
        RegisterRead { address, destination }
    });
    (read, has_ended)
}

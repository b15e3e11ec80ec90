//! The interpreter that handles everything, one instruction at a time.

use super::Cpu;
use super::execute::{Reach, check_jump, execute};
use super::program::{Slot, slot_index};
use super::registers::{RegisterFile, SP};
use crate::bus::{self, Bus};
use crate::devices::Write;
use crate::isa::{Operation, table::with_operation_names};
use crate::{Access, Cause, Fault, Probe, Status};

/// The whole bus, and the time at which the CPU stops.
struct Everything<'a, 'b> {
    bus: &'a mut Bus<'b>,
    limit: u64,
}

impl Reach for Everything<'_, '_> {
    type Refusal = Cause;

    #[inline(always)]
    fn load(&mut self, access: Access, now: u64) -> Result<(u32, u32), Cause> {
        self.bus.load(access, now)
    }

    #[inline(always)]
    fn store(&mut self, access: Access, value: u32, now: u64) -> Result<(), Cause> {
        if let Write::Stop = self.bus.store(access, value, now)? {
            self.limit = 0;
        }
        Ok(())
    }

    #[inline(always)]
    fn jump(&mut self, target: u32, _fixed: bool) -> Result<(), Cause> {
        check_jump(target)
    }

    #[inline(always)]
    fn trap(cause: Cause) -> Cause {
        cause
    }
}

/// Runs until the picture has cost `limit` cycles or the CPU stops. False if the probe paused it.
pub(crate) fn run<P: Probe>(bus: &mut Bus, limit: u64, probe: &mut P) -> bool {
    let cartridge = bus.cartridge;
    let mut cpu = Cpu {
        rom: &cartridge.rom,
        slots: &cartridge.program.slots,
        probe,
        #[cfg(threaded)]
        threaded: super::threaded::Threaded::new(&cartridge.program),
        registers: RegisterFile::new(&bus.state.registers),
    };
    let code = cpu.code();
    let (mut pc, mut now) = (bus.state.pc, bus.state.devices.timing.cycles);
    let mut reach = Everything { bus, limit };
    let mut undecoded;

    let outcome = loop {
        #[cfg(threaded)]
        if const { !P::PAUSES } {
            let ram = &mut reach.bus.state.ram;
            (pc, now) = super::threaded::run(&mut cpu, ram, pc, now..reach.limit);
        }
        if now >= reach.limit {
            break Ok(true);
        }
        if P::PAUSES && cpu.probe.pauses_before(pc) {
            break Ok(false);
        }
        let slot = match code.get(slot_index(pc)) {
            Some(slot) => slot,
            None => match check_jump(pc) {
                Ok(()) => {
                    undecoded = Slot::decode(cpu.rom, pc);
                    &undecoded
                }
                Err(cause) => break Err(cause),
            },
        };
        macro_rules! step {
            ($($name:ident)*) => {
                match slot.instruction.operation {
                    $(Operation::$name => {
                        match execute::<{ Operation::$name as u8 }, _, _>(slot, None, &mut cpu, &mut reach, now) {
                            Ok(effect) => (pc, now) = (effect.jump.unwrap_or(pc + 4), now + u64::from(effect.cycles)),
                            Err(cause) => break Err(cause),
                        }
                    })*
                }
            };
        }
        with_operation_names!(step);
    };

    let state = &mut *reach.bus.state;
    (state.registers, state.pc, state.devices.timing.cycles) = (cpu.registers.stored(), pc, now);
    outcome.unwrap_or_else(|cause| {
        let cause = bus::blame_stack(cause, cpu.registers.get(SP));
        state.status = Status::Faulted(Fault { cause, pc });
        true
    })
}

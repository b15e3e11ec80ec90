//! The interpreter that handles everything, one instruction at a time.

use super::execute::{Cpu, Effect, Memory, check_jump, execute};
use super::program::{Decoded, word_index};
use super::registers::{Register, RegisterFile, Registers};
use super::widths::Widths;
use crate::bus::{self, Bus};
use crate::devices::Write;
use crate::isa::{Operation, table::with_operation_names};
use crate::state::Ram;
use crate::tallies::{self, Row};
use crate::{Access, Cartridge, Cause, Fault, Frame, Jump, Probe, State, Status, Step, Tallies};

/// The CPU while it runs a frame, with all that it reaches but RAM.
#[repr(C)]
pub(crate) struct Stepper<'a, P> {
    pub(super) cpu: Cpu<'a, P>,
    pub(super) bus: Bus<'a>,
    /// The rows of all the tallies, if instructions are counted.
    pub(super) rows: &'a mut [Row],
    pub(super) pc: u32,
    /// Cycles spent on the picture.
    pub(super) now: u64,
    /// The time at which the frame ends. It is 0 once the CPU has stopped.
    pub(super) limit: u64,
    stored_registers: &'a mut Registers,
    stored_pc: &'a mut u32,
}

impl<'a, P: Probe> Stepper<'a, P> {
    pub fn new(
        State { registers, pc, ram, save, devices, status, .. }: &'a mut State,
        cartridge: &'a Cartridge,
        frame: &'a mut Frame,
        probe: &'a mut P,
    ) -> (Self, &'a mut Ram) {
        let stepper = Self {
            cpu: Cpu { registers: RegisterFile::new(registers), widths: Widths::NEW, probe },
            rows: &mut [],
            pc: *pc,
            now: devices.timing.cycles,
            limit: devices.timing.frame_limit(),
            bus: Bus { save, devices, status, cartridge, frame },
            stored_registers: registers,
            stored_pc: pc,
        };
        (stepper, ram)
    }

    /// Adds each instruction to these tallies.
    pub fn counting_in(self, tallies: &'a mut Tallies) -> Self {
        Self { rows: tallies.rows(), ..self }
    }

    /// Runs to the end of the frame, or until the CPU stops. False if the probe paused it.
    pub fn run(mut self, ram: &mut Ram) -> bool {
        while self.has_time() && !self.cpu.probe.pauses_before(self.pc) {
            self.step(ram);
        }
        self.store();
        !self.has_time()
    }

    #[inline(always)]
    pub(super) fn has_time(&self) -> bool {
        self.now < self.limit
    }

    /// Runs one instruction, or stops at its fault.
    #[inline(always)]
    pub(super) fn step(&mut self, ram: &mut Ram) {
        if let Err(cause) = self.try_step(ram) {
            let cause = bus::blame_stack(cause, self.cpu.registers.get(Register::SP));
            *self.bus.status = Status::Faulted(Fault { cause, pc: self.pc });
            self.limit = 0;
        }
    }

    /// Writes the CPU back to the state that it came from.
    pub(super) fn store(&mut self) {
        *self.stored_registers = self.cpu.registers.stored();
        *self.stored_pc = self.pc;
        self.bus.devices.timing.cycles = self.now;
    }

    #[inline(always)]
    fn try_step(&mut self, ram: &mut Ram) -> Result<(), Cause> {
        let Self { cpu, bus, pc, now, limit, .. } = self;
        let instruction = match bus.cartridge.program.0.get(word_index(*pc)) {
            Some(&instruction) => instruction,
            None => check_jump(*pc).map(|()| Decoded::at(&bus.cartridge.rom, *pc))?,
        };
        let row = Tallies::index(cpu.probe.tally_for(*pc));
        let Decoded { operation, rs1, rs2, immediate, .. } = instruction;
        let second = if operation.format().has_rs2() { cpu.registers.get(rs2) } else { immediate };
        let operands = [cpu.registers.get(rs1), second];
        let memory = &mut WholeBus { bus, ram, limit };
        macro_rules! step {
            ($($name:ident)*) => {
                match instruction.operation {
                    $(Operation::$name => {
                        execute::<{ Operation::$name as usize }, _, _>(&instruction, (*pc, *now), (0, 0), cpu, memory)?
                    })*
                }
            };
        }
        let effect = with_operation_names!(step);
        let Effect { value: result, cycles, .. } = effect;
        cpu.probe.stepped(&Step { pc: *pc, operation, operands, immediate, result, cycles });
        if let (true, Some(row)) = (P::COUNTS, self.rows.get_mut(row)) {
            tallies::count(row, effect.width, effect.cycles);
        }
        *pc = effect.jump.unwrap_or(*pc + 4);
        *now += u64::from(effect.cycles);
        Ok(())
    }
}

/// The whole bus, and the time at which the CPU stops.
struct WholeBus<'a, 'b> {
    bus: &'a mut Bus<'b>,
    ram: &'a mut Ram,
    limit: &'a mut u64,
}

impl Memory for WholeBus<'_, '_> {
    type Refusal = Cause;

    #[inline(always)]
    fn load(&mut self, access: Access, now: u64) -> Result<(u32, u32), Cause> {
        match bus::load_plain(self.ram, &self.bus.cartridge.rom, access) {
            Some(loaded) => Ok(loaded),
            None => Ok((self.bus.load(access, now)?, 0)),
        }
    }

    #[inline(always)]
    fn store(&mut self, access: Access, value: u32, now: u64) -> Result<(), Cause> {
        if bus::store_plain(self.ram, access, value).is_none()
            && let Write::Stop = self.bus.store(access, value, now)?
        {
            *self.limit = 0;
        }
        Ok(())
    }

    #[inline(always)]
    fn branch(&mut self, target: u32) -> Result<(), Cause> {
        check_jump(target)
    }

    #[inline(always)]
    fn jump(&mut self, jump: Jump, _fixed: bool, probe: &mut impl Probe) -> Result<(), Cause> {
        check_jump(jump.to).map(|()| probe.jumped(jump))
    }

    #[inline(always)]
    fn trap(cause: Cause) -> Cause {
        cause
    }
}

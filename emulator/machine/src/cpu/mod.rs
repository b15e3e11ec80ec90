//! The CPU.

use crate::bus::{self, Bus};
use crate::cartridge::Rom;
use crate::devices::Write;
use crate::isa::table::with_instruction_table;
use crate::isa::{Class, Format, Instruction, Operation};
use crate::{Access, Cause, Fault, Jump, Probe, Status, Step};
use alloc::vec::Vec;
use axel8_sdk::spec::{cost, memory::ROM};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Registers([u32; 32]);

impl Registers {
    #[inline(always)]
    pub fn get(&self, index: u8) -> u32 {
        self.0[usize::from(index % 32)]
    }

    #[inline(always)]
    pub fn set(&mut self, index: u8, value: u32) {
        self.0[usize::from(index % 32)] = value;
        self.0[0] = 0;
    }

    #[inline(always)]
    pub fn sp(&self) -> u32 {
        self.get(2)
    }
}

/// ROM's code, decoded ahead of time.
#[derive(Debug)]
pub(crate) struct Program(Vec<Instruction>);

impl Program {
    pub fn decode(rom: &Rom, end: u32) -> Self {
        Self((ROM.start..end).step_by(4).map(|pc| decode_at(rom, pc)).collect())
    }
}

fn decode_at(rom: &Rom, pc: u32) -> Instruction {
    Instruction::decode(bus::read(rom, (pc - ROM.start) as usize, 4), pc)
}

#[inline(always)]
pub(crate) fn check_jump(target: u32) -> Result<u32, Cause> {
    match ROM.offset_of(target, 1) {
        None => Err(Cause::JumpOutsideRom(target)),
        Some(offset) if offset % 4 != 0 => Err(Cause::MisalignedJump(target)),
        Some(_) => Ok(target),
    }
}

/// Runs until the picture has cost `limit` cycles or the CPU stops. False if the probe paused it.
pub(crate) fn run<P: Probe>(bus: &mut Bus, mut limit: u64, probe: &mut P) -> bool {
    let (mut pc, mut now) = (bus.state.pc, bus.state.devices.timing.cycles);
    let mut finished = true;
    let code = &bus.cartridge.program.0[..];
    while now < limit {
        if P::PAUSES && probe.pauses_before(pc) {
            finished = false;
            break;
        }
        let instruction = match code.get(pc.wrapping_sub(ROM.start).rotate_right(2) as usize) {
            Some(&instruction) => instruction,
            None => match check_jump(pc) {
                Ok(_) => decode_at(&bus.cartridge.rom, pc),
                Err(cause) => {
                    bus.state.status = Status::Faulted(Fault { cause, pc });
                    break;
                }
            },
        };
        macro_rules! dispatch {
            ($($name:ident $m:literal $bits:literal $f:ident $c:ident $(($n:literal))? |$a:tt, $b:tt| $r:expr;)*) => {
                match instruction.operation {
                    $(Operation::$name => execute(Operation::$name, instruction, &mut pc, &mut now, &mut limit, bus, probe),)*
                }
            };
        }
        if let Err(cause) = with_instruction_table!(dispatch) {
            bus.state.status = Status::Faulted(Fault { cause, pc });
            break;
        }
    }
    (bus.state.pc, bus.state.devices.timing.cycles) = (pc, now);
    finished
}

#[inline(always)]
fn execute(
    operation: Operation,
    Instruction { rd, rs1, rs2, immediate, .. }: Instruction,
    pc: &mut u32,
    now: &mut u64,
    limit: &mut u64,
    bus: &mut Bus,
    probe: &mut impl Probe,
) -> Result<(), Cause> {
    let a = bus.state.registers.get(rs1);
    let b = match operation.format() {
        Format::Register | Format::Store | Format::Branch => bus.state.registers.get(rs2),
        _ => immediate,
    };
    let access = |bytes, write| Access { address: a.wrapping_add(immediate), bytes, write };
    let result = operation.result(a, b);
    let mut next = *pc + 4;
    let (written, cycles) = match operation.class() {
        Class::Arithmetic => (Some(result), cost::arithmetic(a, b)),
        Class::Logic => (Some(result), cost::width(result)),
        Class::BitCount => (Some(result), cost::width(a)),
        Class::Multiply => (Some(result), cost::multiply(a, b)),
        Class::Divide => (Some(result), cost::divide(a, b)),
        Class::Load(bytes) => {
            let (value, extra) = bus.load(access(bytes, false), *now)?;
            probe.accessed(access(bytes, false), *now);
            (Some(operation.result(value, 0)), cost::memory(bytes.into()) + extra)
        }
        Class::Store(bytes) => {
            match bus.store(access(bytes, true), result, *now)? {
                Write::Done => {}
                Write::Sleep => *limit = 0,
                Write::Exit(status) => (*limit, bus.state.status) = (0, Status::Exited(status)),
            }
            probe.accessed(access(bytes, true), *now);
            (None, cost::memory(bytes.into()))
        }
        Class::Branch if result == 0 => (None, cost::arithmetic(a, b)),
        Class::Branch => {
            next = check_jump(immediate)?;
            (None, cost::arithmetic(a, b) + cost::TAKEN_BRANCH)
        }
        Class::Jump => (Some(core::mem::replace(&mut next, check_jump(result)?)), cost::JUMP),
        Class::Fence => (None, cost::FENCE),
        Class::Trap if operation == Operation::Ebreak => return Err(Cause::Breakpoint),
        Class::Trap => return Err(Cause::IllegalInstruction(immediate)),
    };
    if let Some(value) = written {
        bus.state.registers.set(rd, value);
    }
    *now += u64::from(cycles);
    let sp = bus.state.registers.sp();
    probe.stepped(Step { pc: *pc, cycles, sp });
    if operation.class() == Class::Jump {
        let through = if operation == Operation::Jalr { rs1 } else { 0 };
        probe.jumped(Jump { from: *pc, to: next, link: rd, through, sp, cycles: *now });
    }
    *pc = next;
    Ok(())
}

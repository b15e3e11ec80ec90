//! What running one instruction does and costs.

use super::Cpu;
use super::program::Slot;
use super::registers::{DISCARD, SP};
use crate::isa::{Class, Format, Instruction, Operation};
use crate::{Access, Cause, Jump, Probe, Step};
use axel8_sdk::spec::{cost, memory::ROM};

/// What an interpreter lets instructions reach. After a refusal, nothing has changed.
pub(super) trait Reach {
    type Refusal;

    /// The bytes, and what their region adds to the cost.
    fn load(&mut self, access: Access, now: u64) -> Result<(u32, u32), Self::Refusal>;
    fn store(&mut self, access: Access, value: u32, now: u64) -> Result<(), Self::Refusal>;
    /// Allows a jump. `fixed` says that the target is part of the instruction.
    fn jump(&mut self, target: u32, fixed: bool) -> Result<(), Self::Refusal>;
    fn trap(cause: Cause) -> Self::Refusal;
}

/// An instruction that has run.
pub(super) struct Effect {
    pub cycles: u32,
    /// The value for the destination register, if there is one.
    #[cfg_attr(not(threaded), expect(dead_code, reason = "only fused pairs pass it on"))]
    pub written: Option<u32>,
    /// Where execution goes on, if not at the next instruction.
    pub jump: Option<u32>,
}

/// Whether execution may go on at `target`.
#[inline(always)]
pub(crate) fn check_jump(target: u32) -> Result<(), Cause> {
    match ROM.offset_of(target, 1) {
        None => Err(Cause::JumpOutsideRom(target)),
        Some(offset) if offset % 4 != 0 => Err(Cause::MisalignedJump(target)),
        Some(_) => Ok(()),
    }
}

/// Runs the instruction in `slot`, at time `now`. Its operation is a constant, so that each copy of
/// this function shrinks to the few lines that apply. A caller that has the value of `rs1` at hand
/// passes it as `first_operand`.
#[inline(always)]
pub(super) fn execute<const OPERATION: u8, R: Reach, P: Probe>(
    slot: &Slot,
    first_operand: Option<u32>,
    Cpu { registers, probe, .. }: &mut Cpu<P>,
    reach: &mut R,
    now: u64,
) -> Result<Effect, R::Refusal> {
    let operation = const { Operation::ALL[OPERATION as usize] };
    let &Slot { instruction: Instruction { rd, rs1, rs2, immediate, .. }, pc, .. } = slot;
    let a = first_operand.unwrap_or(registers.get(rs1));
    let b = match operation.format() {
        Format::Register | Format::Store | Format::Branch => registers.get(rs2),
        _ => immediate,
    };
    let access = |bytes, write| Access { address: a.wrapping_add(immediate), bytes, write };
    let result = operation.result(a, b);

    let width = match operation.class() {
        Class::Arithmetic | Class::Branch | Class::Multiply | Class::Divide => {
            cost::arithmetic(a, b)
        }
        Class::Logic => cost::width(result),
        Class::BitCount => cost::width(a),
        Class::Load(bytes) | Class::Store(bytes) => bytes.into(),
        Class::Jump | Class::Fence | Class::Trap => 1,
    };

    let (written, cycles, jump) = match operation.class() {
        Class::Arithmetic | Class::Logic | Class::BitCount => (Some(result), width, None),
        Class::Multiply => (Some(result), cost::multiply(a, b), None),
        Class::Divide => (Some(result), cost::divide(a, b), None),
        Class::Load(bytes) => {
            let (value, extra) = reach.load(access(bytes, false), now)?;
            probe.accessed(access(bytes, false), now);
            (Some(operation.result(value, 0)), cost::memory(width) + extra, None)
        }
        Class::Store(bytes) => {
            reach.store(access(bytes, true), result, now)?;
            probe.accessed(access(bytes, true), now);
            (None, cost::memory(width), None)
        }
        Class::Branch if result == 0 => (None, width, None),
        Class::Branch => {
            reach.jump(immediate, true)?;
            (None, width + cost::TAKEN_BRANCH, Some(immediate))
        }
        Class::Jump => {
            reach.jump(result, operation == Operation::Jal)?;
            (Some(pc + 4), cost::JUMP, Some(result))
        }
        Class::Fence => (None, cost::FENCE, None),
        Class::Trap if operation == Operation::Ebreak => return Err(R::trap(Cause::Breakpoint)),
        Class::Trap => return Err(R::trap(Cause::IllegalInstruction(immediate))),
    };

    if let Some(value) = written {
        registers.set(rd, value);
    }
    let sp = registers.get(SP);
    probe.stepped(Step { pc, cycles, width: width as u8, sp });
    if operation.class() == Class::Jump {
        let (link, through) = (rd % DISCARD, if operation == Operation::Jalr { rs1 } else { 0 });
        probe.jumped(Jump {
            from: pc,
            to: result,
            link,
            through,
            sp,
            cycles: now + u64::from(cycles),
        });
    }
    Ok(Effect { cycles, written, jump })
}

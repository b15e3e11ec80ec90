//! What running one instruction does and costs.

use super::forms::{Form, Held, Source};
use super::program::Decoded;
use super::registers::{Register, RegisterFile};
use super::widths::{Marks, Widths};
use crate::isa::{Class, Operation};
use crate::{Access, Cause, Jump, Probe};
use axel8_sdk::spec::{cost, memory::ROM};

/// What every instruction uses.
#[repr(C)]
pub(super) struct Cpu<'a, P> {
    pub registers: RegisterFile,
    pub widths: Widths,
    pub probe: &'a mut P,
}

/// What an interpreter lets instructions reach. After a refusal, nothing has changed.
pub(super) trait Memory {
    type Refusal;

    /// The bytes, and what their region adds to the cost.
    fn load(&mut self, access: Access, now: u64) -> Result<(u32, u32), Self::Refusal>;
    fn store(&mut self, access: Access, value: u32, now: u64) -> Result<(), Self::Refusal>;
    /// Allows a branch to be taken.
    fn branch(&mut self, target: u32) -> Result<(), Self::Refusal>;
    /// Allows a jump, and tells the probe. `fixed` says that the target is part of the instruction.
    fn jump(
        &mut self,
        jump: Jump,
        fixed: bool,
        probe: &mut impl Probe,
    ) -> Result<(), Self::Refusal>;
    fn trap(cause: Cause) -> Self::Refusal;
}

/// An instruction that has run.
pub(super) struct Effect {
    pub cycles: u32,
    /// The width that its price followed.
    pub width: u32,
    /// Its result, or else its first operand.
    pub value: u32,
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

/// Runs an instruction, at `pc` and at time `now`. Its [`Form`] is a constant, so that each copy of
/// this function shrinks to the few lines that apply.
#[inline(always)]
pub(super) fn execute<const FORM: usize, R: Memory, P: Probe>(
    instruction: &Decoded,
    (pc, now): (u32, u64),
    (last, before_last): Held,
    Cpu { registers, widths, probe }: &mut Cpu<P>,
    memory: &mut R,
) -> Result<Effect, R::Refusal> {
    let Form { operation, sources: [a_source, b_source] } = const { Form::numbered(FORM) };
    let has_rs2 = operation.format().has_rs2();
    let known = |source| match source {
        Source::Last => Some(last),
        Source::BeforeLast => Some(before_last),
        Source::Zero => Some(0),
        Source::Byte => Some(instruction.immediate & 0xFF),
        Source::Any | Source::Narrow => None,
    };
    let a = known(a_source).unwrap_or(registers.get(instruction.rs1));
    let b = if has_rs2 { registers.get(instruction.rs2) } else { instruction.immediate };
    let b = known(b_source).unwrap_or(b);
    let b_marks = Marks::of(if matches!(b_source, Source::Narrow) { 0 } else { b });
    let immediate = if has_rs2 { instruction.immediate } else { b };
    let access = |bytes, write| Access { address: a.wrapping_add(immediate), bytes, write };
    let result = operation.result(a, b);
    let sp = registers.get(Register::SP);

    let [a_width, b_width] = [widths.get(Marks::of(a)), widths.get(b_marks)];
    let width = match operation.class() {
        Class::Arithmetic | Class::Branch => widths.get(Marks::of(a) | b_marks),
        Class::Multiply | Class::Divide => a_width.max(b_width),
        // The compiler can tell this of a mask, and then the width takes no look-up.
        Class::Logic if matches!(b_source, Source::Byte) && result <= 0xFF => 1,
        Class::Logic => widths.get(Marks::of(result)),
        Class::BitCount => a_width,
        Class::Load(bytes) | Class::Store(bytes) => bytes.into(),
        Class::Jump | Class::Fence | Class::Trap => 1,
    };

    let (written, cycles, jump) = match operation.class() {
        Class::Arithmetic | Class::Logic | Class::BitCount => (Some(result), width, None),
        Class::Multiply => (Some(result), cost::multiply(a_width, b_width), None),
        Class::Divide => (Some(result), cost::divide(a_width, b_width), None),
        Class::Load(bytes) => {
            let (value, extra) = memory.load(access(bytes, false), now)?;
            probe.accessed(access(bytes, false), now, sp);
            (Some(operation.result(value, 0)), cost::memory(width) + extra, None)
        }
        Class::Store(bytes) => {
            memory.store(access(bytes, true), result, now)?;
            probe.accessed(access(bytes, true), now, sp);
            (None, cost::memory(width), None)
        }
        Class::Branch if result == 0 => (None, width, None),
        Class::Branch => {
            memory.branch(immediate)?;
            (None, width + cost::TAKEN_BRANCH, Some(immediate))
        }
        Class::Jump => {
            let fixed = operation == Operation::Jal;
            let (link, through) =
                (instruction.rd.number(), if fixed { 0 } else { instruction.rs1.number() });
            memory.jump(Jump { from: pc, to: result, link, through, sp }, fixed, *probe)?;
            (Some(pc + 4), cost::JUMP, Some(result))
        }
        Class::Fence => (None, cost::FENCE, None),
        Class::Trap if operation == Operation::Ebreak => return Err(R::trap(Cause::Breakpoint)),
        Class::Trap => return Err(R::trap(Cause::IllegalInstruction(immediate))),
    };

    if let Some(value) = written {
        registers.set(instruction.rd, value);
    }
    Ok(Effect { cycles, width, value: written.unwrap_or(a), jump })
}

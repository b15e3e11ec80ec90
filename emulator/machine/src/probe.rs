//! How tools watch the CPU without changing what it does.

use crate::Access;
use crate::isa::Operation;

/// Hooks into the CPU. The interpreter is compiled afresh for each probe, so a hook that is left
/// alone, or a field that is not read, costs nothing. Mark hooks `#[inline(always)]`.
///
/// An instruction that faults is neither reported nor counted. Times are cycles spent on the
/// current picture.
pub trait Probe {
    /// Whether [`Counting`](crate::Counting) keeps tallies for it.
    const COUNTS: bool = false;
    /// Whether pairs of instructions share handlers: faster to run, and slow to compile.
    const FUSES: bool = true;

    /// Whether to stop before the instruction at `pc`. On resuming, it is asked about `pc` again.
    /// Only [`run_frame_with`](crate::Machine::run_frame_with) asks about every instruction.
    #[inline(always)]
    fn pauses_before(&mut self, _pc: u32) -> bool {
        false
    }

    /// The number of the tally for the instruction at `pc`, which is about to run.
    ///
    /// The CPU may not ask again before the next `jal` or `jalr`. Until then, an instruction that
    /// lies `n` words further on is counted in the tally that is `n` further on.
    #[inline(always)]
    fn tally_for(&mut self, _pc: u32) -> usize {
        0
    }

    /// A load or store, with the time and the stack pointer when it started.
    #[inline(always)]
    fn accessed(&mut self, _access: Access, _cycles: u64, _sp: u32) {}

    /// The stepper has run an instruction. That is every instruction under
    /// [`run_frame_with`](crate::Machine::run_frame_with), and otherwise at least each one that
    /// reaches a device.
    #[inline(always)]
    fn stepped(&mut self, _step: &Step) {}

    /// A `jal` or `jalr` runs.
    #[inline(always)]
    fn jumped(&mut self, _jump: Jump) {}

    /// Handles a common jump without leaving the fast interpreter, and gives the target's
    /// [tally](Self::tally_for). To decline, change nothing and give `None`: the stepper then runs
    /// the jump, and calls [`jumped`](Self::jumped).
    ///
    /// Call no other function from here. The hook is inlined into every jump's handler, which would
    /// then save the host's registers each time, even when the call is not made.
    #[inline(always)]
    fn jumped_quickly(&mut self, _jump: Jump) -> Option<usize> {
        None
    }
}

/// Watches nothing.
impl Probe for () {
    #[inline(always)]
    fn jumped_quickly(&mut self, _jump: Jump) -> Option<usize> {
        Some(0)
    }
}

/// An instruction that has run, with its values.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// Its address.
    pub pc: u32,
    /// What it does.
    pub operation: Operation,
    /// What `rs1` held, and then what `rs2` held or else the immediate.
    pub operands: [u32; 2],
    /// Its immediate, such as the offset of a store.
    pub immediate: u32,
    /// What it wrote to a register, or else its first operand.
    pub result: u32,
    /// What it cost.
    pub cycles: u32,
}

/// A `jal` or `jalr`.
#[derive(Clone, Copy, Debug)]
pub struct Jump {
    /// Its address.
    pub from: u32,
    /// Its target.
    pub to: u32,
    /// The register that took the return address, or 0.
    pub link: u8,
    /// The register that held the target, or 0 for `jal`.
    pub through: u8,
    /// The stack pointer.
    pub sp: u32,
}

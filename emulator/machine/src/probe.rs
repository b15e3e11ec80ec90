//! How tools watch the CPU without changing what it does.

use crate::Access;

/// Hooks into the CPU. The interpreter is compiled afresh for each probe, so a hook that is left
/// alone, or a field that is not read, costs nothing. Mark hooks `#[inline(always)]`.
///
/// An instruction that faults reaches no hook but `pauses_before`. Times are cycles spent on the
/// current picture.
pub trait Probe {
    /// Whether to ask [`pauses_before`](Self::pauses_before), which rules out the fast interpreter.
    const PAUSES: bool = false;
    /// Whether pairs of instructions get code of their own: faster to run, and slow to compile.
    const FUSES: bool = false;

    /// Whether to stop before the instruction at `pc`. On resuming, it is asked about `pc` again.
    #[inline(always)]
    fn pauses_before(&mut self, _pc: u32) -> bool {
        false
    }

    /// A load or store, at the time it started.
    #[inline(always)]
    fn accessed(&mut self, _access: Access, _cycles: u64) {}

    /// An instruction has run.
    #[inline(always)]
    fn stepped(&mut self, _step: Step) {}

    /// A `jal` or `jalr` has run, and has been reported to [`stepped`](Self::stepped).
    #[inline(always)]
    fn jumped(&mut self, _jump: Jump) {}
}

/// Watches nothing.
impl Probe for () {
    const FUSES: bool = true;
}

/// An instruction that has run.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// Its address.
    pub pc: u32,
    /// What it cost.
    pub cycles: u32,
    /// The width that its price follows, from 1 to 4: that of the wider operand or of the result,
    /// or the bytes moved. It is 1 where the price is fixed.
    pub width: u8,
    /// The stack pointer after it.
    pub sp: u32,
}

/// A `jal` or `jalr` that has run.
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
    /// The stack pointer after it.
    pub sp: u32,
    /// The time after it.
    pub cycles: u64,
}

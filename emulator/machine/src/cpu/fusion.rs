//! Which of the threaded interpreter's handlers each instruction gets.
//!
//! Handlers are numbered: one for each operation, then the checkpoint, then two for each pair of
//! [`FUSED`] operations. A pair's handler belongs to its first slot, and the second keeps one of
//! its own, so a jump may land anywhere.

use super::program::{Slot, slot_index};
use crate::isa::{Class, Format, Operation};
use axel8_sdk::spec::cost;

/// The most that straight code can cost between two checks of the clock.
pub(super) const UNCHECKED_CYCLES: u32 = 1024;

/// Hands to a macro the operations that are common enough for every pair of them to have handlers.
#[cfg(release)]
macro_rules! with_fused_names {
    ($callback:ident) => {
        $callback!(Add Addi Sub And Andi Or Xor Slli Srli Srai SextH Lui Mul Lbu Lh Lw Sb Sh Sw Beq Bne Blt Bge Bltu Bgeu)
    };
}
/// A debug build has fewer, since compile time grows with the square of their number.
#[cfg(not(release))]
macro_rules! with_fused_names {
    ($callback:ident) => {
        $callback!(Add Addi Srli Lbu Sb Bne)
    };
}
pub(super) use with_fused_names;

macro_rules! operations {
    ($($name:ident)*) => { &[$(Operation::$name),*] };
}
pub(super) const FUSED: &[Operation] = with_fused_names!(operations);

pub(super) const SINGLES: usize = Operation::ALL.len();
const CHECKPOINT: usize = SINGLES;
pub(super) const PAIRS: usize = CHECKPOINT + 1;
pub(super) const HANDLERS: usize = PAIRS + 2 * FUSED.len() * FUSED.len();
/// The handler that does nothing but return to the stepper.
const LEAVE: usize = Operation::Illegal as usize;

/// Fills in each slot's handler. The last slot must be a trap.
pub(super) fn choose_handlers(slots: &mut [Slot]) {
    let code_length = slots.len() - 1;
    let mut unchecked = 0;
    for slot in &mut *slots {
        let operation = slot.instruction.operation;
        let has_target = matches!(operation.format(), Format::Branch | Format::Jump);
        unchecked += worst_cycles(operation.class());
        slot.handler = if has_target && slot_index(slot.instruction.immediate) >= code_length {
            LEAVE
        } else if unchecked > UNCHECKED_CYCLES {
            unchecked = worst_cycles(operation.class());
            CHECKPOINT
        } else {
            operation as usize
        } as u16;
        if matches!(operation.class(), Class::Jump | Class::Trap) {
            unchecked = 0;
        }
    }
    for first in 0..code_length {
        if let [first, second, ..] = &mut slots[first..] {
            fuse(first, second);
        }
    }
}

fn fuse(first: &mut Slot, second: &mut Slot) {
    let position =
        |slot: &Slot| FUSED.iter().position(|&operation| operation as u16 == slot.handler);
    let (Some(row), Some(column)) = (position(first), position(second)) else { return };
    let (result, reader) = (first.instruction.rd, &mut second.instruction);
    if reader.rs2 == result && commutes(reader.operation) {
        (reader.rs1, reader.rs2) = (reader.rs2, reader.rs1);
    }
    let chained = reader.rs1 == result;
    first.handler = (PAIRS + 2 * (row * FUSED.len() + column) + usize::from(chained)) as u16;
}

/// Whether the result and the cost stay the same when the operands change places.
fn commutes(operation: Operation) -> bool {
    use Operation::{Add, And, Beq, Bne, Mul, Or, Xor};
    matches!(operation, Add | And | Or | Xor | Mul | Beq | Bne)
}

fn worst_cycles(class: Class) -> u32 {
    const WIDEST: u32 = 1 << 31;
    match class {
        Class::Divide => cost::divide(WIDEST, WIDEST),
        Class::Multiply => cost::multiply(WIDEST, WIDEST),
        _ => cost::memory(4) + cost::ROM_ACCESS,
    }
}

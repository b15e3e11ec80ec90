//! Which handler each instruction gets.

use super::chooser::Chooser;
use super::handlers::{Handler, checkpoint, leave};
use super::tables::Handlers;
use super::{Code, Slot, UNCHECKED_CYCLES};
use crate::cpu::forms::PAIRED;
use crate::cpu::program::{Decoded, Program, word_index};
use crate::cpu::registers::Register;
use crate::isa::{Class, Format, Operation};
use crate::{Engine, Probe};
use alloc::{vec, vec::Vec};
use axel8_sdk::spec::cost;

impl<P: Probe + 'static> Code<P> {
    /// Gives nothing where [`Engine::Threaded`] cannot run.
    pub fn link(Program(program): &Program) -> Option<Self> {
        // The first test keeps the handlers out of builds that could never run them.
        if const { cfg!(threaded) } && Engine::fastest() == Engine::Threaded {
            Some(Self(slots(program)))
        } else {
            None
        }
    }
}

fn slots<P: Probe + 'static>(program: &[Decoded]) -> Vec<Slot<P>> {
    let mut is_target = vec![false; program.len()];
    for target in program.iter().filter_map(fixed_target).filter(|&it| it < program.len()) {
        is_target[target] = true;
    }
    let (singles, pairs) =
        if const { P::FUSES } { (Handlers::SINGLES, Handlers::PAIRS) } else { Default::default() };
    let chooser = Chooser::new(&PAIRED[..singles.len()]);

    let mut slots: Vec<Slot<P>> = Vec::with_capacity(program.len() + 1);
    let mut held = [None; 2];
    let mut unchecked = 0;
    let mut last_form = None::<usize>;
    for (mut decoded, is_target) in program.iter().copied().zip(is_target) {
        let operation = decoded.operation;
        if is_target {
            held = [None; 2];
        }
        let mut form = None;
        unchecked += worst_cycles(operation.class());
        let handler: Handler<P> = if fixed_target(&decoded).is_some_and(|it| it >= program.len()) {
            leave
        } else if unchecked > UNCHECKED_CYCLES {
            unchecked = worst_cycles(operation.class());
            checkpoint
        } else {
            form = chooser.choose(&mut decoded, held);
            form.map_or(Handlers::GENERAL[operation as usize], |form| singles[form])
        };
        if let (Some(first), Some(second), Some(slot)) = (last_form, form, slots.last_mut()) {
            slot.handler = pairs[first][second];
        }
        slots.push(Slot { decoded, handler });
        held = [Some(register_left_by(&decoded)), held[0]];
        last_form = form;
        if operation.never_falls_through() {
            held = [None; 2];
            unchecked = 0;
            last_form = None;
        }
    }
    slots.push(Slot { decoded: Decoded::new(Operation::Illegal.bits(), 0), handler: leave });
    slots
}

/// The register whose value an instruction leaves as the last one held.
#[inline]
pub(super) fn register_left_by(decoded: &Decoded) -> Register {
    match decoded.operation.class() {
        Class::Store(_) | Class::Branch | Class::Fence | Class::Trap => decoded.rs1,
        _ => decoded.rd,
    }
}

/// The word of ROM that a branch or a `jal` goes to.
fn fixed_target(decoded: &Decoded) -> Option<usize> {
    let has_target = matches!(decoded.operation.format(), Format::Branch | Format::Jump);
    has_target.then(|| word_index(decoded.immediate))
}

fn worst_cycles(class: Class) -> u32 {
    const WIDEST: u32 = cost::width(1 << 31);
    match class {
        Class::Divide => cost::divide(WIDEST, WIDEST),
        Class::Multiply => cost::multiply(WIDEST, WIDEST),
        _ => cost::memory(4) + cost::ROM_ACCESS,
    }
}

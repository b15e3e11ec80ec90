//! Finding the callers of a stopped machine, from its registers and its stack alone.

use super::register::{RA, SP};
use super::unwind::{Registers, word_at};
use super::{Program, is_code_address};
use axel8_machine::{Machine, Status};
use axel8_sdk::spec::memory::WORK_RAM;
use std::ops::Range;

/// Every caller takes at least a word of RAM.
const MAX_CALLERS: usize = WORK_RAM.size() / 4;
/// How often all the code may be searched for a caller.
const MAX_SEARCHES: usize = 8;
/// How many calls such a search considers.
const MAX_CANDIDATES: usize = 4096;

/// The calls that led to where a machine stands, innermost first.
#[derive(Debug, Default)]
pub(crate) struct Callers {
    /// The address of each call instruction.
    pub calls: Vec<u32>,
    /// Whether some were picked out of the stack, for want of call frame information.
    pub guessed: bool,
    /// Whether they reach back to the entry point.
    pub complete: bool,
}

impl Program<'_> {
    pub(crate) fn callers(&self, machine: &Machine) -> Callers {
        let mut registers: Registers = std::array::from_fn(|number| machine.register(number as u8));
        let mut pc = machine.pc();
        let mut callers = Callers::default();
        let mut searches = 0..MAX_SEARCHES;
        while callers.calls.len() < MAX_CALLERS {
            let function = self.starts.range_around(pc);
            callers.complete = function.start == self.cartridge.entry();
            if callers.complete {
                break;
            }
            // `ra` still holds the return address only if the function has made no call itself.
            let is_live = callers.calls.is_empty()
                && self.call_before(registers[usize::from(RA)]).is_some_and(|call| {
                    !function.contains(&call) || self.jump_target(call) == Some(function.start)
                });
            if !is_live {
                registers[usize::from(RA)] = 0;
            }
            registers = self.unwinder.step(machine, pc, &registers).unwrap_or_else(|| {
                callers.guessed = true;
                self.guess_step(machine, &function, registers)
            });
            // A function that never returns need not keep its return address.
            let search = || {
                searches.next().and_then(|_| self.deduce_call(machine, function.start, &registers))
            };
            let Some(call) = self.call_before(registers[usize::from(RA)]).or_else(search) else {
                break;
            };
            callers.calls.push(call);
            pc = call;
        }
        callers
    }

    /// Takes the next word on the stack that follows a call which could have led to `function`.
    fn guess_step(
        &self,
        machine: &Machine,
        function: &Range<u32>,
        mut registers: Registers,
    ) -> Registers {
        let [ra, sp] = [RA, SP].map(usize::from);
        let slots = (registers[sp].cast_signed().max(0) as u32..WORK_RAM.end).step_by(4);
        let mut words = slots.filter_map(|slot| Some((slot, word_at(machine, slot)?)));
        let saved = words.find(|&(_, word)| {
            self.call_before(word).is_some_and(|call| self.could_lead_to(call, function.start))
        });
        // A live `ra` is to be trusted, and may have been saved as well.
        if let Some((slot, word)) = saved.filter(|&(_, word)| [0, word].contains(&registers[ra])) {
            registers[ra] = word;
            registers[sp] = slot + 4;
        }
        registers
    }

    /// Whether `call` goes through a pointer, to `function`, or to a tail call of it.
    fn could_lead_to(&self, call: u32, function: u32) -> bool {
        self.jump_target(call).is_none_or(|target| {
            let last = self.starts.range_around(target).end - 4;
            target == function || !self.is_call(last) && self.jump_target(last) == Some(function)
        })
    }

    /// Works out which call led to a function that has discarded its return address, given the
    /// registers of its caller. It gives none unless all the others can be ruled out.
    fn deduce_call(&self, machine: &Machine, function: u32, caller: &Registers) -> Option<u32> {
        let code = self.code().flat_map(|code| code.step_by(4));
        let calls = code.filter(|&address| self.jump_target(address) == Some(function));
        let mut calls: Vec<u32> = calls.take(MAX_CANDIDATES).collect();
        // A failed assertion names its own line.
        let message = match machine.status() {
            Status::Faulted(fault) => fault.to_string(),
            _ => String::new(),
        };
        let is_named = |call: u32| {
            let mut lines = self.scopes(call).into_iter().filter_map(|scope| scope.line);
            lines.any(|line| message.contains(&format!("{line}:")))
        };
        // The right caller finds its own return address where it saved it, if it did.
        let fits_the_stack = |call: u32| {
            let outer = self.unwinder.step(machine, call, caller);
            outer.is_some_and(|outer| {
                let start = self.starts.range_around(call).start;
                let saved = outer[usize::from(RA)];
                saved == 0
                    || self.call_before(saved).is_some_and(|it| self.could_lead_to(it, start))
            })
        };
        for test in [&is_named as &dyn Fn(u32) -> bool, &fits_the_stack] {
            if calls.iter().any(|&call| test(call)) {
                calls.retain(|&call| test(call));
            }
        }
        (calls.len() == 1).then(|| calls[0])
    }

    fn call_before(&self, return_address: u32) -> Option<u32> {
        let call = return_address.wrapping_sub(4);
        (is_code_address(call) && self.is_call(call)).then_some(call)
    }
}

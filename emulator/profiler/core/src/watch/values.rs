//! The values that each instruction has been seen to work on.

use crate::HashMap;
use crate::count::Context;
use alloc::vec::Vec;
use axel8_machine::Step;
use axel8_machine::isa::{Class, Operation};
use axel8_sdk::spec::cost::{self, width};

/// The width that advice asks for, in bytes.
const NARROW: u32 = 2;

/// The least and the greatest of some values, read as signed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub least: i32,
    pub most: i32,
}

impl Span {
    const EMPTY: Self = Self { least: i32::MAX, most: i32::MIN };

    pub fn joined(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    #[inline(always)]
    fn add(&mut self, value: u32) {
        *self = self.joined(Self { least: value.cast_signed(), most: value.cast_signed() });
    }
}

/// What one instruction has been seen to do, in one context.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seen {
    pub runs: u64,
    pub cycles: u64,
    /// The cycles that it would not have cost with values of two bytes.
    pub wide_cycles: u64,
    /// The runs that did just what the one before did, in the same picture.
    pub repeats: u64,
    /// Its first operand, which for a load or a store is the base address.
    pub first: Span,
    /// Its second operand.
    pub second: Span,
    /// Its result, or what it loaded or stored.
    pub result: Span,
    last: Option<[u32; 3]>,
}

impl Seen {
    const NOTHING: Self = Self {
        runs: 0,
        cycles: 0,
        wide_cycles: 0,
        repeats: 0,
        first: Span::EMPTY,
        second: Span::EMPTY,
        result: Span::EMPTY,
        last: None,
    };
}

/// What has been seen in the pictures that were watched.
#[derive(Debug, Default)]
pub struct Values {
    seen: Vec<Seen>,
    places: HashMap<(Context, u32), u32>,
    /// The same places, by the number of a tally, which is quicker.
    places_by_tally: Vec<Option<u32>>,
}

impl Values {
    pub(crate) fn at(&self, context: Context, pc: u32) -> Option<&Seen> {
        Some(&self.seen[*self.places.get(&(context, pc))? as usize])
    }

    pub(super) fn start_picture(&mut self) {
        self.seen.iter_mut().for_each(|seen| seen.last = None);
    }

    #[inline(always)]
    pub(super) fn add(&mut self, tally: usize, context: Context, step: &Step) {
        let known = self.places_by_tally.get(tally).copied().flatten();
        let place = known.unwrap_or_else(|| self.make_place(tally, context, step.pc));
        let seen = &mut self.seen[place as usize];
        let [first, second] = step.operands;
        let class = step.operation.class();
        let result = if matches!(class, Class::Store(_)) { second } else { step.result };
        let did = Some([first, second, result]);
        seen.runs += 1;
        seen.cycles += u64::from(step.cycles);
        seen.repeats += u64::from(seen.last == did);
        seen.last = did;
        seen.first.add(first);
        seen.second.add(second);
        seen.result.add(result);
        if step.cycles > NARROW {
            seen.wide_cycles += u64::from(wide_cycles(step));
        }
    }

    #[cold]
    fn make_place(&mut self, tally: usize, context: Context, pc: u32) -> u32 {
        let place = self.seen.len() as u32;
        self.seen.push(Seen::NOTHING);
        self.places.insert((context, pc), place);
        if tally >= self.places_by_tally.len() {
            self.places_by_tally.resize(tally + 1, None);
        }
        self.places_by_tally[tally] = Some(place);
        place
    }
}

/// What a step paid for the third and fourth bytes of its values.
#[inline(always)]
fn wide_cycles(step: &Step) -> u32 {
    let widths = || step.operands.map(width);
    match step.operation.class() {
        Class::Arithmetic | Class::Logic | Class::BitCount => step.cycles - NARROW,
        Class::Branch => widths()[0].max(widths()[1]).saturating_sub(NARROW),
        Class::Multiply if step.operation == Operation::Mul => {
            let [first, second] = widths().map(|width| width.min(NARROW));
            step.cycles - cost::multiply(first, second)
        }
        // A product of narrow values has no upper word to work out.
        Class::Multiply => step.cycles,
        _ => 0,
    }
}

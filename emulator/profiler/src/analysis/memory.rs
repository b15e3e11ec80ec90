//! What RAM and ROM hold.

use crate::StackFrame;
use crate::profile::{Item, Memory};
use crate::program::{Program, as_written};
use axel8_machine::Segment;
use axel8_profiler_core::DeepestStack;
use axel8_profiler_core::code::Symbol;
use axel8_sdk::spec::memory::{ROM, Region, WORK_RAM};
use std::cmp::Reverse;

/// How many of the largest things are listed.
const LISTED: usize = 20;

/// The use of memory, with the stack at its `deepest`, if the cartridge has run.
pub(crate) fn of(program: &Program, deepest: Option<&DeepestStack>) -> Memory {
    let stack = deepest.map_or(0, |deepest| {
        let top = program.symbols.stack_top.unwrap_or(deepest.first_sp);
        top.saturating_sub_signed(deepest.lowest_sp)
    });
    let bytes_in = |region: Region| {
        let overlap = |segment: &Segment| {
            segment.end.min(region.end).saturating_sub(segment.start.max(region.start))
        };
        program.cartridge.segments().iter().map(overlap).sum::<u32>()
    };
    let statics = bytes_in(WORK_RAM);
    Memory {
        statics,
        stack,
        free: (WORK_RAM.size() as u32 - statics).saturating_sub(stack),
        rom: bytes_in(ROM),
        code: program.code().map(|code| code.len() as u32).sum(),
        largest_in_ram: largest(program, WORK_RAM),
        largest_in_rom: largest(program, ROM),
        largest_frames: program.stack_frames(LISTED),
        deepest_calls: deepest.map(|deepest| calls(program, deepest, stack)).unwrap_or_default(),
    }
}

/// The frames that make up a `stack` of so many bytes.
fn calls(program: &Program, deepest: &DeepestStack, stack: u32) -> Vec<StackFrame> {
    // A function that ends in a tail call has given its frame up.
    let calls = deepest.calls.iter().filter(|&&call| program.is_call(call));
    let caller = |&call: &u32| StackFrame {
        source: program.line_at(call).map(|line| program.paths.shown_line(&line)),
        ..program.stack_frame(call)
    };
    let mut frames: Vec<StackFrame> = calls.map(caller).collect();
    frames.push(program.stack_frame(deepest.function));
    frames.retain(|frame| frame.bytes > 0);
    let known = frames.iter().map(|frame| frame.bytes).fold(0, u32::saturating_add);
    if stack > known {
        let name = "(recursion, or frames whose size varies)".into();
        frames.push(StackFrame { name, bytes: stack - known, source: None });
    }
    frames
}

fn largest(program: &Program, region: Region) -> Vec<Item> {
    let item = |(&address, symbol): (&u32, &Symbol)| Item {
        name: symbol.name.clone(),
        address,
        bytes: symbol.bytes,
    };
    let tables = [&program.symbols.functions, &program.symbols.objects].into_iter();
    let symbols = tables.flat_map(|table| table.range(region.start..region.end));
    let mut items: Vec<Item> = symbols.map(item).filter(|item| item.bytes > 0).collect();
    items.sort_by_key(|item| Reverse(item.bytes));
    items.truncate(LISTED);
    items.iter_mut().for_each(|item| item.name = as_written(&item.name).into());
    items
}

//! What RAM and ROM hold.

use crate::profile::{Item, Memory};
use crate::program::{Program, Symbol};
use axel8_machine::Segment;
use axel8_sdk::spec::memory::{ROM, Region, WORK_RAM};
use std::cmp::Reverse;

/// How many of the largest things are listed.
const LISTED: usize = 20;

/// The use of memory, with a stack of `stack` bytes.
pub(crate) fn of(program: &Program, stack: u32) -> Memory {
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
    }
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
    items
}

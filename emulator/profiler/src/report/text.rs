//! The report for a terminal.

use super::stack::frames_table;
use super::table::{Scale, Table, grouped, percent, shortened};
use super::{lists, overview};
use crate::profile::{Item, Memory};
use crate::{Profile, Program, analysis};
use axel8_sdk::spec::memory::{ROM, WORK_RAM};
use std::cmp::Reverse;
use std::fmt::{self, Display, Formatter};

/// How lists are made.
#[derive(Clone, Copy, Debug)]
pub struct Listing {
    /// The rows in each.
    pub rows: usize,
    /// Where the cycles of libraries go.
    pub libraries: Libraries,
}

/// Where the cycles of the SDK and of other libraries are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Libraries {
    /// With the author's line that called them.
    Charged,
    /// With their own functions and lines.
    Open,
}

/// The report. It covers each of the `chosen` pictures too.
pub fn text(profile: &Profile, chosen: &[u64], listing: Listing) -> impl Display {
    fmt::from_fn(move |out| {
        overview::write(out, profile)?;
        let focus = profile.focus();
        let heading = format!("the {}", focus.name);
        lists::write(out, &heading, focus.breakdown, Scale::of(focus), listing)?;
        for detail in profile.details.iter().filter(|detail| chosen.contains(&detail.picture)) {
            let total_cycles = detail.breakdown.total_cycles;
            let heading = format!("picture {}, of {}", detail.picture, grouped(total_cycles));
            let scale = Scale { pictures: 1, total_cycles };
            lists::write(out, &heading, &detail.breakdown, scale, listing)?;
        }
        stack(out, &profile.summary.memory, listing.rows)?;
        writeln!(out)?;
        memory_in_use(out, &profile.summary.memory, listing.rows.div_ceil(4))
    })
}

/// The RAM and ROM that a cartridge takes before it runs, with the `rows` largest things in each.
pub fn memory(program: &Program, rows: usize) -> impl Display {
    let memory = analysis::memory::of(program, None);
    fmt::from_fn(move |out| {
        let [statics, free] = [memory.statics, memory.free].map(bytes);
        writeln!(out, "RAM      {statics} bytes of statics, which leave {free} for the stack")?;
        writeln!(out, "ROM      {}", rom_use(&memory))?;
        let lists = [("in RAM", &memory.largest_in_ram), ("in ROM", &memory.largest_in_rom)];
        for (heading, items) in lists {
            let row = |item: &Item| [bytes(item.bytes), shortened(&item.name)];
            Table::new(["bytes", heading], items.iter().take(rows).map(row)).fmt(out)?;
        }
        frames_table("of stack", &memory.largest_frames[..rows.min(memory.largest_frames.len())])
            .fmt(out)
    })
}

/// The largest frames of the deepest chain of calls in their order, and any larger one elsewhere.
fn stack(out: &mut Formatter, memory: &Memory, rows: usize) -> fmt::Result {
    let mut calls: Vec<_> = memory.deepest_calls.iter().cloned().enumerate().collect();
    calls.sort_by_key(|(_, frame)| Reverse(frame.bytes));
    calls.truncate(rows);
    calls.sort_by_key(|&(depth, _)| depth);
    let calls: Vec<_> = calls.into_iter().map(|(_, frame)| frame).collect();
    let heading = match memory.deepest_calls.len() {
        count if count > rows => {
            format!("of stack, in the {rows} largest of the {count} deepest calls")
        }
        _ => "of stack, in the calls that went deepest".into(),
    };
    frames_table(&heading, &calls).fmt(out)?;

    let mut others = memory.largest_frames.clone();
    others.truncate(rows.div_ceil(2));
    others.retain(|frame| calls.iter().all(|call| call.name != frame.name));
    others.retain(|frame| frame.bytes >= memory.stack / 4);
    frames_table("of stack, in other large frames", &others).fmt(out)
}

fn memory_in_use(out: &mut Formatter, memory: &Memory, listed: usize) -> fmt::Result {
    let [statics, stack, free, all] =
        [memory.statics, memory.stack, memory.free, WORK_RAM.size() as u32].map(bytes);
    let ram = format!("{statics} bytes of statics, {stack} of stack at most, {free} of {all} free");
    let lists =
        [("RAM", ram, &memory.largest_in_ram), ("ROM", rom_use(memory), &memory.largest_in_rom)];
    for (name, usage, largest) in lists {
        writeln!(out, "{name}: {usage}")?;
        for item in largest.iter().take(listed) {
            writeln!(out, "  {:>9}  {}", bytes(item.bytes), shortened(&item.name))?;
        }
    }
    Ok(())
}

fn rom_use(memory: &Memory) -> String {
    let share = percent(memory.rom.into(), ROM.size() as f64);
    format!(
        "{} bytes ({share} of 4 MB), of which {} are code",
        bytes(memory.rom),
        bytes(memory.code)
    )
}

fn bytes(count: u32) -> String {
    grouped(count.into())
}

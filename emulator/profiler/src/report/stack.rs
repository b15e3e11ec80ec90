//! The stack, as text.

use super::table::{Table, grouped, shortened};
use crate::{Program, StackFrame};
use axel8_machine::{Cause, Machine, Status};
use axel8_profiler_core::code::register::SP;
use axel8_sdk::spec::memory::WORK_RAM;
use std::collections::BTreeMap;
use std::fmt::Display;

/// How many of the functions on an overflowed stack are named.
const BLAMED: usize = 3;

/// The `rows` functions that take the most stack.
pub fn largest_frames(program: &Program, rows: usize) -> impl Display + use<> {
    frames_table("largest stack frames", &program.stack_frames(rows))
}

pub(super) fn frames_table(heading: &str, frames: &[StackFrame]) -> Table<2> {
    let row = |frame: &StackFrame| [grouped(frame.bytes.into()), describe(frame)];
    Table::new(["bytes", heading], frames.iter().map(row))
}

/// Which function wanted how much, and which hold the rest, if the machine's stack has overflowed.
pub fn stack_overflow(program: &Program, machine: &Machine) -> Option<String> {
    let Status::Faulted(fault) = machine.status() else { return None };
    let Cause::StackOverflow(_) = fault.cause else { return None };
    // The access that faulted may be a callee's, such as `memset`'s, in a frame that was too large.
    let mut chain = [fault.pc].into_iter().chain(program.callers(machine).calls);
    let mut frame = program.stack_frame(chain.next()?);
    let mut left = i64::from(machine.register(SP).cast_signed()) - i64::from(WORK_RAM.start);
    left += i64::from(frame.bytes);
    while left < 0 {
        frame = program.stack_frame(chain.next()?);
        left += i64::from(frame.bytes);
    }

    let mut calls = BTreeMap::<u32, u64>::new();
    for call in chain {
        *calls.entry(program.starts.range_around(call).start).or_default() += 1;
    }
    let holder = |(start, count)| (program.stack_frame(start), count);
    let mut holders: Vec<(StackFrame, u64)> = calls.into_iter().map(holder).collect();
    let held = |(frame, count): &(StackFrame, u64)| u64::from(frame.bytes) * count;
    holders.retain(|holder| held(holder) > 0);
    holders.sort_by_key(|holder| std::cmp::Reverse(held(holder)));

    let wanted = grouped(frame.bytes.into());
    let mut lines = vec![format!(
        "{} wanted {wanted} bytes of stack, and {} were left",
        describe(&frame),
        grouped(left.unsigned_abs())
    )];
    for holder @ (frame, count) in holders.iter().take(BLAMED) {
        let calls = if *count > 1 { format!(" in {} calls", grouped(*count)) } else { "".into() };
        lines.push(format!("  {} holds {}{calls}", describe(frame), grouped(held(holder))));
    }
    Some(lines.join("\n"))
}

fn describe(frame: &StackFrame) -> String {
    match &frame.source {
        Some(source) => format!("{} ({source})", shortened(&frame.name)),
        None => shortened(&frame.name),
    }
}

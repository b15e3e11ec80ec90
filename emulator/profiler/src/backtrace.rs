//! How a machine came to be where it is.

use crate::program::{Program, Scope};
use axel8_machine::Machine;

/// Calls that are shown from each end of a longer backtrace.
const KEPT_AT_EACH_END: usize = 12;

/// The functions that `machine` is in, innermost first, with their files and lines.
pub fn backtrace(program: &Program, machine: &Machine) -> String {
    let callers = program.callers(machine);
    let mut addresses = [vec![machine.pc()], callers.calls].concat();
    // Every panic ends in the same handler, which says nothing about this one.
    if addresses.len() > 1 && program.function_name(machine.pc()).ends_with("rust_begin_unwind") {
        addresses.remove(0);
    }
    let runs: Vec<&[u32]> = addresses.chunk_by(|a, b| a == b).collect();
    let left_out = KEPT_AT_EACH_END..runs.len().saturating_sub(KEPT_AT_EACH_END);

    let mut lines = vec![String::from(match callers.guessed {
        true => "backtrace, guessed from the stack where debug information is missing:",
        false => "backtrace:",
    })];
    for (index, run) in runs.iter().enumerate() {
        if !left_out.contains(&index) {
            lines.extend(program.scopes(run[0]).iter().rev().map(|scope| describe(run[0], scope)));
            lines.extend((run.len() > 1).then(|| format!("  ... {} more times", run.len() - 1)));
        } else if index == left_out.start {
            let count: usize = runs[left_out.clone()].iter().map(|run| run.len()).sum();
            lines.push(format!("  ... {count} more calls"));
        }
    }
    if !callers.complete {
        lines.push("  ... and callers that left no trace".into());
    }
    lines.join("\n")
}

fn describe(address: u32, scope: &Scope) -> String {
    let kind = if scope.inlined { "inlined".into() } else { format!("{address:#08x}") };
    // Without a symbol, a function is named by its address.
    let unnamed = if scope.function.starts_with("0x") { "in the function at " } else { "" };
    let function = format!("  {kind:>8}  {unnamed}{}", scope.name());
    let Some(place) = &scope.line else { return function };
    // The standard library's paths begin with the compiler's commit, which helps nobody here.
    let path = scope.path().unwrap_or_default();
    let in_library = path.split_once("/library/").filter(|_| scope.is_standard());
    let file = in_library.map_or(&*place.file, |(_, file)| file);
    let line = if place.line == 0 { String::new() } else { format!(":{}", place.line) };
    format!("{function}\n              at {file}{line}")
}

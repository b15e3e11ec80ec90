//! Code as text.

use super::table::{Scale, Table};
use crate::profile::Instruction;
use crate::program::as_written;
use crate::{Profile, Program};
use std::fmt::{self, Display};

/// All the code, or the functions whose names contain `filter`, with their source lines.
pub fn disassembly(program: &Program, filter: &str) -> impl Display {
    fmt::from_fn(move |out| {
        let mut wanted = false;
        let mut last_line = None;
        for code in program.code() {
            for address in code.clone().step_by(4) {
                if address == code.start || program.starts.contains(&address) {
                    let symbol = program.function_name(address);
                    let name = as_written(&symbol);
                    wanted = name.contains(filter) || symbol.contains(filter);
                    last_line = None;
                    if wanted {
                        writeln!(out, "\n{name}:")?;
                    }
                }
                if !wanted {
                    continue;
                }
                if let Some(line) = program.line_at(address)
                    && last_line.replace(line.clone()).as_ref() != Some(&line)
                {
                    writeln!(out, "  # {line}")?;
                }
                let word = program.word(address);
                let text = program.disassemble(address);
                writeln!(out, "  {address:06x}  {word:08x}  {text}")?;
            }
        }
        Ok(())
    })
}

/// The instructions that ran in functions whose names contain `filter`, inlined copies included.
pub fn annotated(program: &Program, profile: &Profile, filter: &str) -> impl Display {
    let scale = Scale::of(profile.focus());
    let mut instructions = profile.focus().breakdown.instructions.clone();
    instructions.retain(|instruction| {
        let mut scopes = program.scopes(instruction.address).into_iter();
        scopes.any(|scope| scope.function.contains(filter) || scope.name().contains(filter))
    });
    instructions.sort_by_key(|instruction| instruction.address);
    let rows = instructions.into_iter().map(|instruction| {
        let Instruction { address, runs, cycles } = instruction;
        let line = program.line_at(address).map(|line| line.to_string()).unwrap_or_default();
        let text = format!("{address:06x}  {:<32}  {line}", program.disassemble(address));
        let each = format!("{:.1}", cycles as f64 / runs as f64);
        [scale.count(cycles), scale.share(cycles), scale.count(runs), each, text.trim_end().into()]
    });
    Table::new(["cycles", "", "runs", "each", "instruction"], rows)
}

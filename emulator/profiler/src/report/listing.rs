//! Code as text.

use super::table::{Scale, Table};
use crate::{Profile, Program};
use std::fmt::{self, Display};

/// All the code, or the functions whose names contain `filter`, with their source lines.
pub fn disassembly(program: &Program, filter: &str) -> impl Display {
    fmt::from_fn(move |out| {
        let (mut wanted, mut last_line) = (false, None);
        for code in program.code() {
            for address in code.clone().step_by(4) {
                if address == code.start || program.starts.contains(&address) {
                    let name = program.function_name(address);
                    (wanted, last_line) = (name.contains(filter), None);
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
                let (word, text) = (program.word(address), program.disassemble(address));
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
        program.scopes(instruction.address).iter().any(|scope| scope.function.contains(filter))
    });
    instructions.sort_by_key(|instruction| instruction.address);
    let rows = instructions.into_iter().map(|instruction| {
        let (address, runs, cycles) = (instruction.address, instruction.runs, instruction.cycles);
        let line = program.line_at(address).map(|line| line.to_string()).unwrap_or_default();
        let text = format!("{address:06x}  {:<32}  {line}", program.disassemble(address));
        let each = format!("{:.1}", cycles as f64 / runs as f64);
        [scale.count(cycles), scale.share(cycles), scale.count(runs), each, text.trim_end().into()]
    });
    Table::new(["cycles", "", "runs", "each", "instruction"], rows)
}

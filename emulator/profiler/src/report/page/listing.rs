//! The instructions and the source files that the page shows.

use crate::profile::Breakdown;
use crate::{Recording, SourceLine};
use axel8_profiler_core::code::charged_depth;
use serde::Serialize;
use std::collections::BTreeSet;
use std::sync::Arc;

/// The room for source files, before compression.
const MAX_SOURCE_BYTES: usize = 2 << 20;
/// The page can list this many of the dearest instructions.
const MAX_INSTRUCTIONS: usize = 30_000;

/// `Code` in `data.d.ts`.
#[derive(Serialize)]
pub(super) struct Code<'a> {
    functions: &'a [Arc<str>],
    lines: Vec<&'a SourceLine>,
    instructions: Vec<Disassembled>,
    sources: Vec<(Arc<str>, String)>,
}

#[derive(Serialize)]
struct Disassembled {
    address: u32,
    text: String,
    /// The function that holds it, then each one that is inlined there, with their lines.
    scopes: Vec<(usize, Option<usize>)>,
    /// Which of those is the author's nearest, or else the last.
    charged: usize,
}

pub(super) fn code<'a>(
    recording: &'a Recording,
    whole: &Breakdown,
    read_source: &dyn Fn(&str) -> Option<String>,
) -> Code<'a> {
    let Recording { program, replayer, .. } = recording;
    let disassemble = |address| {
        let scopes = replayer.map.scopes_at(address);
        Disassembled {
            address,
            text: program.disassemble(address),
            scopes: scopes.iter().map(|scope| (scope.function, scope.line)).collect(),
            charged: charged_depth(scopes),
        }
    };
    let ran = whole.instructions.iter().take(MAX_INSTRUCTIONS);
    let addresses: BTreeSet<u32> = ran.map(|instruction| instruction.address).collect();

    let mut seen = BTreeSet::new();
    let files = whole.lines.iter().map(|line| &line.source.file).filter(|&file| seen.insert(file));
    let read = |file: &Arc<str>| Some((file.clone(), read_source(&program.paths.recorded(file)?)?));
    let mut bytes = 0;
    let sources = files.filter_map(read).take_while(|(_, text)| {
        bytes += text.len();
        bytes <= MAX_SOURCE_BYTES
    });
    Code {
        functions: &replayer.map.functions,
        lines: replayer.map.lines.iter().map(|(line, _)| line).collect(),
        instructions: addresses.into_iter().map(disassemble).collect(),
        sources: sources.collect(),
    }
}

//! Numbers for the functions and lines around each address, so that adding up is quick.

use super::hints::Topic;
use crate::program::{Program, SourceLine};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// A function on the stack, and the line that it has reached.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub function: usize,
    pub line: Option<usize>,
    pub inlined: bool,
    /// Whether the cartridge's author wrote it.
    pub own: bool,
    /// The hint that its cycles count towards.
    pub topic: Option<Topic>,
}

#[derive(Debug, Default)]
pub(crate) struct Names {
    pub(super) functions: Vec<Arc<str>>,
    /// Each line, with the function that it was first seen in.
    pub(super) lines: Vec<(SourceLine, usize)>,
    function_numbers: FxHashMap<Arc<str>, usize>,
    line_numbers: FxHashMap<SourceLine, usize>,
    frames: FxHashMap<u32, Box<[Frame]>>,
}

impl Names {
    /// The frames at `address`, outermost first.
    pub(super) fn frames(&mut self, program: &Program, address: u32) -> &[Frame] {
        if !self.frames.contains_key(&address) {
            let frames = program.profiled_scopes(address).into_iter().map(|scope| {
                let (own, function) = (scope.is_own(), self.function(&scope.function));
                let line = scope.line.map(|line| self.line(line, function));
                let topic = Topic::of_function(&scope.function);
                Frame { function, line, inlined: scope.inlined, own, topic }
            });
            let frames = frames.collect();
            self.frames.insert(address, frames);
        }
        &self.frames[&address]
    }

    pub(super) fn function(&mut self, name: &Arc<str>) -> usize {
        *self.function_numbers.entry(name.clone()).or_insert_with(|| {
            self.functions.push(name.clone());
            self.functions.len() - 1
        })
    }

    fn line(&mut self, line: SourceLine, function: usize) -> usize {
        *self.line_numbers.entry(line.clone()).or_insert_with(|| {
            self.lines.push((line, function));
            self.lines.len() - 1
        })
    }
}

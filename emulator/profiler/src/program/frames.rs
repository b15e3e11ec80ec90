//! How much stack each function takes, read from its instructions.

use super::register::SP;
use super::{Program, Scope, SourceLine};
use axel8_machine::isa::{Instruction, Operation};
use serde::Serialize;
use std::cmp::Reverse;
use std::sync::Arc;

/// The author's `main` is looked for in this many instructions of the SDK's wrapper around it.
const MAX_WRAPPER_INSTRUCTIONS: usize = 256;

/// The stack that one call of a function takes, with all that is inlined into it.
#[derive(Clone, Debug, Serialize)]
pub struct StackFrame {
    /// The function.
    pub name: Arc<str>,
    /// The size of its frame.
    pub bytes: u32,
    /// Where to look in the source.
    pub source: Option<SourceLine>,
}

impl Program<'_> {
    /// The `count` largest frames, largest first. Each has the line where its function begins.
    pub fn stack_frames(&self, count: usize) -> Vec<StackFrame> {
        let sizes = self.starts.iter().map(|start| (start, self.frame_bytes(start)));
        let mut sizes: Vec<(u32, u32)> = sizes.filter(|&(_, bytes)| bytes > 0).collect();
        sizes.sort_by_key(|&(_, bytes)| Reverse(bytes));
        sizes.iter().take(count).map(|&(start, _)| self.stack_frame(start)).collect()
    }

    /// The frame of the function around `address`.
    pub(crate) fn stack_frame(&self, address: u32) -> StackFrame {
        let scope = self.written_function(self.starts.range_around(address).start);
        let source = scope.line.as_ref().map(|line| self.paths.shown_line(line));
        StackFrame { name: scope.name(), bytes: self.frame_bytes(address), source }
    }

    /// The function at `start` or, for the SDK's `main`, the author's that is inlined into it.
    fn written_function(&self, start: u32) -> Scope {
        let outermost = self.scopes(start).swap_remove(0);
        if &*outermost.function != "main" {
            return outermost;
        }
        let addresses = self.starts.range_around(start).step_by(4).take(MAX_WRAPPER_INSTRUCTIONS);
        let wrapped = addresses.filter_map(|address| {
            let scopes = self.scopes(address);
            let last_wrapper = scopes.iter().rposition(Scope::is_wrapper)?;
            scopes.into_iter().nth(last_wrapper + 1).filter(Scope::has_line)
        });
        wrapped.min_by_key(|scope| scope.line.clone()).unwrap_or(outermost)
    }

    /// How far the function around `address` lowers the stack pointer.
    ///
    /// Compilers add a constant to it. One that is too large for an immediate is first put together
    /// in a register, by `lui` and `addi`.
    fn frame_bytes(&self, address: u32) -> u32 {
        let function = self.starts.range_around(address);
        let end = function.end.min(self.cartridge.code_end());
        let mut constants: [Option<u32>; 32] = [None; 32];
        let mut depth = 0u32;
        let mut deepest = 0;
        for address in (function.start..end).step_by(4) {
            let Instruction { operation, rd, rs1, rs2, immediate } = self.instruction(address);
            let constant = |register: u8| constants[usize::from(register)];
            let added = match operation {
                Operation::Addi => Some(immediate),
                Operation::Add => constant(rs2),
                Operation::Sub => constant(rs2).map(u32::wrapping_neg),
                _ => None,
            };
            if rd == SP && rs1 == SP {
                depth = depth.saturating_sub_signed(added.unwrap_or(0).cast_signed());
                deepest = deepest.max(depth);
            } else if rd == SP {
                // Start-up code is choosing where the stack lies, and takes none of it.
                if matches!(operation, Operation::Lui | Operation::Auipc) {
                    return deepest;
                }
            } else {
                constants[usize::from(rd)] = match operation {
                    Operation::Lui => Some(immediate),
                    Operation::Addi if rs1 == 0 => Some(immediate),
                    _ => constant(rs1).zip(added).map(|(base, added)| base.wrapping_add(added)),
                };
            }
        }
        deepest
    }
}

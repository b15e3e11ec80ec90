//! What a cartridge's file says about its code. Any of it may be missing, or wrong.

mod callers;
mod code_map;
mod disassembly;
mod dwarf;
mod frames;
mod paths;
mod scope;
mod spelling;
mod symbols;
mod unwind;

pub use frames::StackFrame;
pub(crate) use scope::{Scope, is_library_name};
pub(crate) use spelling::as_written;

use axel8_machine::Cartridge;
use axel8_machine::isa::{Class, Instruction, Operation};
use axel8_profiler_core::code::{self, SourceLine, register};
use axel8_profiler_core::{Layout, label};
use axel8_sdk::spec::memory::ROM;
use object::{Endianness, read::elf::ElfFile32};
use paths::Paths;
use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

type Elf<'a> = ElfFile32<'a, Endianness>;

/// Past the end of the code the CPU asks about every instruction, so seams can lie anywhere.
const BYTES_BETWEEN_FAR_SEAMS: usize = 32 << 10;

/// A cartridge's code, with its symbols and debug information.
pub struct Program<'a> {
    pub(crate) cartridge: &'a Cartridge,
    pub(crate) symbols: symbols::Symbols,
    pub(crate) starts: FunctionStarts,
    pub(crate) paths: Paths,
    /// For each branch, the addresses that it would cross if they were seams.
    branches: Vec<RangeInclusive<u32>>,
    lines: Option<dwarf::Lines<'a>>,
    unwinder: unwind::Unwinder<'a>,
}

/// Where functions begin: at symbols, and at the targets of calls.
#[derive(Clone, Debug)]
pub(crate) struct FunctionStarts(BTreeSet<u32>);

impl<'a> Program<'a> {
    /// Reads what it can from `elf`, the file that `cartridge` was loaded from.
    pub fn new(cartridge: &'a Cartridge, elf: &'a [u8]) -> Self {
        let elf = Elf::parse(elf).ok();
        let symbols = elf.as_ref().map(symbols::Symbols::read).unwrap_or_default();
        let starts = symbols.functions.keys().copied().chain([cartridge.entry()]);
        let lines = elf.as_ref().and_then(dwarf::Lines::read);
        let main = symbols.functions.iter().find(|(_, symbol)| &*symbol.name == "main");
        let main = main.map_or(cartridge.entry(), |(&address, _)| address);
        let paths = Paths::new(lines.as_ref().and_then(|lines| lines.build_folder(main)));
        let mut program = Self {
            cartridge,
            starts: FunctionStarts(starts.collect()),
            symbols,
            paths,
            branches: Vec::new(),
            lines,
            unwinder: elf.as_ref().map(unwind::Unwinder::read).unwrap_or_default(),
        };
        program.read_jumps();
        program
    }

    /// Finds the functions that are called, and what each branch crosses.
    fn read_jumps(&mut self) {
        let mut callees = Vec::new();
        for address in (ROM.start..self.cartridge.code_end()).step_by(4) {
            let Instruction { operation, rd, rs1, immediate, .. } = self.instruction(address);
            let is_far_tail = operation == Operation::Jalr && rs1 == register::T1;
            match operation.class() {
                Class::Branch => {
                    self.branches.push(address.min(immediate) + 1..=address.max(immediate));
                }
                Class::Jump if rd != register::ZERO || is_far_tail => {
                    let is_code = self.code().any(|code| code.contains(&address));
                    callees.extend(self.jump_target(address).filter(|_| is_code));
                }
                _ => {}
            }
        }
        self.add_functions(callees);
    }

    /// What a counter must know of the code.
    pub(crate) fn layout(&self) -> Layout {
        let code = ROM.start..self.cartridge.code_end();
        let follows_jump = |start: u32| self.instruction(start - 4).operation.never_falls_through();
        let is_candidate =
            |&start: &u32| code.contains(&start) && start % 4 == 0 && follows_jump(start);
        let mut seams: BTreeSet<u32> = self.starts.iter().filter(is_candidate).collect();
        for crossed in &self.branches {
            seams.extract_if(crossed.clone(), |_| true).for_each(drop);
        }
        seams.extend((code.end..ROM.end).step_by(BYTES_BETWEEN_FAR_SEAMS));
        seams.extend([ROM.start, ROM.end]);
        Layout { function_starts: self.starts.0.clone(), seams: seams.into_iter().collect() }
    }

    /// Notes that functions begin at these addresses, where no symbol says otherwise.
    pub(crate) fn add_functions(&mut self, targets: impl IntoIterator<Item = u32>) {
        let is_unknown = |&target: &u32| self.symbols.function_around(target).is_none();
        self.starts.0.extend(targets.into_iter().filter(is_unknown));
    }

    /// The stretches of ROM that hold instructions.
    pub(crate) fn code(&self) -> impl Iterator<Item = Range<u32>> {
        let segments = self.cartridge.segments().iter();
        let code = segments.filter(|segment| segment.executable && segment.start >= ROM.start);
        code.map(|segment| segment.start.next_multiple_of(4)..segment.end)
    }

    /// The symbol of the function around `address`, or else the address where it begins.
    pub(crate) fn function_name(&self, address: u32) -> Arc<str> {
        let start = self.starts.range_around(address).start;
        let symbol = self.symbols.functions.get(&start);
        symbol.map_or_else(|| format!("{start:#08x}").into(), |symbol| symbol.name.clone())
    }

    /// The function around `address`, then each one that is inlined into the one before.
    pub(crate) fn scopes(&self, address: u32) -> Vec<Scope> {
        let mut scopes = self.lines.as_ref().map(|lines| lines.scopes(address)).unwrap_or_default();
        let function = self.function_name(address);
        match scopes.first_mut() {
            Some(outermost) => *outermost = Scope { function, inlined: false, ..outermost.clone() },
            None => scopes.push(Scope { function, line: None, inlined: false }),
        }
        scopes
    }

    /// The line that best explains the instruction at `address`: the author's, if it has one.
    pub(crate) fn line_at(&self, address: u32) -> Option<SourceLine> {
        let mut scopes = self.scopes(address);
        scopes.retain(|scope| !scope.is_part_of_caller());
        scopes.iter().rfind(|scope| scope.is_own()).or(scopes.last())?.line.clone()
    }

    pub(crate) fn word(&self, address: u32) -> u32 {
        code::word_at(self.cartridge, address)
    }

    pub(crate) fn instruction(&self, address: u32) -> Instruction {
        code::instruction_at(self.cartridge, address)
    }

    pub(crate) fn is_call(&self, address: u32) -> bool {
        let Instruction { operation, rd, .. } = self.instruction(address);
        matches!(operation, Operation::Jal | Operation::Jalr) && rd != register::ZERO
    }

    /// Where the `jal`, or the `jalr` after an `auipc`, at `address` goes.
    pub(crate) fn jump_target(&self, address: u32) -> Option<u32> {
        let before = self.instruction(address.wrapping_sub(4));
        let jump = self.instruction(address);
        let target = match (before.operation, jump.operation) {
            (_, Operation::Jal) => jump.immediate,
            (Operation::Auipc, Operation::Jalr) if before.rd == jump.rs1 => {
                before.immediate.wrapping_add(jump.immediate)
            }
            _ => return None,
        };
        is_code_address(target).then_some(target)
    }
}

impl FunctionStarts {
    /// The addresses of the function around `address`.
    pub fn range_around(&self, address: u32) -> Range<u32> {
        let start = self.0.range(..=address).next_back().copied().unwrap_or(ROM.start);
        let next = self.0.range(address.saturating_add(1)..).next();
        start..next.copied().unwrap_or(ROM.end)
    }

    pub fn iter(&self) -> impl Iterator<Item = u32> {
        self.0.iter().copied()
    }

    pub fn contains(&self, address: &u32) -> bool {
        self.0.contains(address)
    }
}

fn is_code_address(address: u32) -> bool {
    ROM.offset_of(address, 4).is_some_and(|offset| offset % 4 == 0)
}

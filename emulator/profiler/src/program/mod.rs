//! What a cartridge's file says about its code. Any of it may be missing, or wrong.

mod callers;
mod disassembly;
mod dwarf;
mod frames;
mod spelling;
mod symbols;
mod unwind;

pub use frames::StackFrame;
pub(crate) use spelling::as_written;
pub(crate) use symbols::Symbol;

use axel8_machine::Cartridge;
use axel8_machine::isa::{Instruction, Operation};
use axel8_sdk::spec::memory::ROM;
use object::{Endianness, read::elf::ElfFile32};
use serde::Serialize;
use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

type Elf<'a> = ElfFile32<'a, Endianness>;

/// The registers of the calling convention, by number.
pub(crate) mod register {
    pub const ZERO: u8 = 0;
    pub const RA: u8 = 1;
    pub const SP: u8 = 2;
    /// Holds the return address of code that the compiler has outlined.
    pub const T0: u8 = 5;
    /// Holds the target of a tail call.
    pub const T1: u8 = 6;
}

/// Names and paths are cut to this many characters.
const MAX_NAME_LENGTH: usize = 400;

/// A cartridge's code, with its symbols and debug information.
pub struct Program<'a> {
    pub(crate) cartridge: &'a Cartridge,
    pub(crate) symbols: symbols::Symbols,
    pub(crate) starts: FunctionStarts,
    lines: Option<dwarf::Lines<'a>>,
    unwinder: unwind::Unwinder<'a>,
}

/// Where functions begin: at symbols, and at the targets of calls.
#[derive(Clone, Debug)]
pub(crate) struct FunctionStarts(BTreeSet<u32>);

/// A line of a source file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct SourceLine {
    /// The path, as the compiler recorded it.
    pub file: Arc<str>,
    /// The line, from 1. It is 0 for code that the optimiser made from several lines.
    pub line: u32,
}

/// A function that an address lies in, and the line that it has reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Scope {
    pub function: Arc<str>,
    pub line: Option<SourceLine>,
    pub inlined: bool,
}

impl<'a> Program<'a> {
    /// Reads what it can from `elf`, the file that `cartridge` was loaded from.
    pub fn new(cartridge: &'a Cartridge, elf: &'a [u8]) -> Self {
        let elf = Elf::parse(elf).ok();
        let symbols = elf.as_ref().map(symbols::Symbols::read).unwrap_or_default();
        let starts = symbols.functions.keys().copied().chain([cartridge.entry()]);
        let mut program = Self {
            cartridge,
            starts: FunctionStarts(starts.collect()),
            symbols,
            lines: elf.as_ref().and_then(dwarf::Lines::read),
            unwinder: elf.as_ref().map(unwind::Unwinder::read).unwrap_or_default(),
        };
        let is_call = |&address: &u32| program.is_call(address) || program.is_far_tail(address);
        let calls = program.code().flat_map(|code| code.step_by(4)).filter(is_call);
        let targets: Vec<u32> = calls.filter_map(|call| program.jump_target(call)).collect();
        program.add_functions(targets);
        program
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

    /// The address after the last instruction.
    pub(crate) fn code_end(&self) -> u32 {
        self.code().map(|code| code.end.next_multiple_of(4)).max().unwrap_or(ROM.start)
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
            Some(outermost) => (outermost.function, outermost.inlined) = (function, false),
            None => scopes.push(Scope { function, line: None, inlined: false }),
        }
        scopes
    }

    /// The [`scopes`](Self::scopes) that a profile names.
    ///
    /// What is inlined from the standard library counts as part of its caller, or most cycles would
    /// go to the likes of `wrapping_add` and `Range::next`. So do the SDK's wrappers around `main`.
    pub(crate) fn profiled_scopes(&self, address: u32) -> Vec<Scope> {
        let mut scopes = self.scopes(address);
        scopes.retain(|scope| !(scope.inlined && (scope.is_standard() || scope.is_wrapper())));
        scopes
    }

    /// The line that best explains the instruction at `address`.
    pub(crate) fn line_at(&self, address: u32) -> Option<SourceLine> {
        let scopes = self.profiled_scopes(address);
        scopes.iter().rfind(|scope| scope.is_own()).or(scopes.last())?.line.clone()
    }

    pub(crate) fn word(&self, address: u32) -> u32 {
        let offset = ROM.offset_of(address, 4);
        let bytes = offset.and_then(|offset| self.cartridge.rom()[offset..].first_chunk());
        bytes.map_or(0, |&bytes| u32::from_le_bytes(bytes))
    }

    pub(crate) fn instruction(&self, address: u32) -> Instruction {
        Instruction::decode(self.word(address), address)
    }

    pub(crate) fn is_call(&self, address: u32) -> bool {
        let Instruction { operation, rd, .. } = self.instruction(address);
        matches!(operation, Operation::Jal | Operation::Jalr) && rd != register::ZERO
    }

    fn is_far_tail(&self, address: u32) -> bool {
        let Instruction { operation, rs1, .. } = self.instruction(address);
        operation == Operation::Jalr && rs1 == register::T1
    }

    /// Where the `jal`, or the `jalr` after an `auipc`, at `address` goes.
    pub(crate) fn jump_target(&self, address: u32) -> Option<u32> {
        let (before, jump) = (self.instruction(address.wrapping_sub(4)), self.instruction(address));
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

impl Scope {
    /// The function's name, as its author would write it.
    pub fn name(&self) -> Arc<str> {
        as_written(&self.function).into()
    }

    /// Whether it is known which one line this is.
    pub fn has_line(&self) -> bool {
        self.line.as_ref().is_some_and(|place| place.line > 0)
    }

    /// Whether this is what the SDK's `entry!` puts around the author's `main`.
    pub fn is_wrapper(&self) -> bool {
        self.function.starts_with("axel8_sdk::runtime::start")
            || self.function.ends_with("::_::entry::{{closure}}")
    }

    /// The file's path, with slashes even if the cartridge was built on Windows.
    pub fn path(&self) -> Option<String> {
        Some(self.line.as_ref()?.file.replace('\\', "/"))
    }

    /// Whether this is Rust's standard library.
    pub fn is_standard(&self) -> bool {
        let standard = |file: &str| file.starts_with("/rustc/") || file.contains("/rustlib/");
        self.path().is_some_and(|path| standard(&path))
    }

    /// Whether this is a line that the cartridge's author wrote, and not a library's.
    pub fn is_own(&self) -> bool {
        const REGISTRIES: [&str; 3] = ["/crates/", "/cargo/", "/rust/deps/"];
        let is_published = |file: &str| {
            REGISTRIES.iter().any(|registry| file.starts_with(registry))
                || file.contains("/registry/src/")
        };
        self.path().is_some_and(|path| !is_published(&path))
            && !self.is_standard()
            && !self.function.trim_start_matches('<').starts_with("axel8_sdk::")
    }
}

/// The file's name and the line. A name that many files share keeps its folder.
impl fmt::Display for SourceLine {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut parts = self.file.rsplit(['/', '\\']);
        let name = parts.next().unwrap_or_default();
        if let ("mod.rs" | "lib.rs", Some(folder)) = (name, parts.find(|&part| part != "src")) {
            write!(out, "{folder}/")?;
        }
        match self.line {
            0 => write!(out, "{name}"),
            line => write!(out, "{name}:{line}"),
        }
    }
}

fn is_code_address(address: u32) -> bool {
    ROM.offset_of(address, 4).is_some_and(|offset| offset % 4 == 0)
}

/// Text from the cartridge, as one line of limited length.
pub(crate) fn label(text: &str) -> Arc<str> {
    let visible = |character: char| if character.is_control() { '\u{FFFD}' } else { character };
    text.chars().take(MAX_NAME_LENGTH).map(visible).collect::<String>().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn libraries_are_known_by_paths_from_any_system() {
        for (file, is_standard, is_own) in [
            (r"src\main.rs", false, true),
            (r"/crates\libm-0.2.0\src\lib.rs", false, false),
            (r"C:\Users\me\.cargo\registry\src\index\libm-0.2.0\src\lib.rs", false, false),
            (r"/rust\lib\rustlib\src\rust\library\core\src\ops.rs", true, false),
        ] {
            for file in [file.into(), file.replace('\\', "/")] {
                let line = Some(SourceLine { file: file.into(), line: 1 });
                let scope = Scope { function: "f".into(), line, inlined: false };
                assert_eq!(
                    (scope.is_standard(), scope.is_own()),
                    (is_standard, is_own),
                    "{scope:?}"
                );
            }
        }
    }
}

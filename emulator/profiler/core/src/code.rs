//! What the code that ran is called, as plain data.

use alloc::collections::BTreeMap;
use alloc::{sync::Arc, vec::Vec};
use axel8_machine::Cartridge;
use axel8_machine::isa::Instruction;
use axel8_sdk::spec::memory::ROM;
use core::fmt;
use serde::{Deserialize, Serialize};

/// The registers of the calling convention, by number.
#[allow(missing_docs, reason = "the names are the convention's")]
pub mod register {
    pub const ZERO: u8 = 0;
    pub const RA: u8 = 1;
    pub const SP: u8 = 2;
    /// Holds the return address of code that the compiler has outlined.
    pub const T0: u8 = 5;
    /// Holds the target of a tail call.
    pub const T1: u8 = 6;
}

/// The functions and lines around each address that ran. They have numbers, so that adding up is
/// quick.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct CodeMap {
    /// Each function's name.
    pub functions: Vec<Arc<str>>,
    /// Each line, with the number of the function that it was first seen in.
    pub lines: Vec<(SourceLine, usize)>,
    /// The function around each address, then each one that is inlined into the one before.
    pub scopes: BTreeMap<u32, Vec<Scope>>,
    /// The constants in ROM that have names, by their first address.
    pub tables: BTreeMap<u32, Symbol>,
}

/// A function on the stack, and the line that it has reached.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Scope {
    /// The function's number.
    pub function: usize,
    /// The line's number in the map.
    pub line: Option<usize>,
    /// Whether it is inlined into the one before.
    pub inlined: bool,
    /// Who wrote it, and what for.
    pub role: Role,
}

/// What kind of code a function is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// The cartridge's author wrote it.
    Own,
    /// A library's operator on numbers, such as `Fixed`'s `*`. Its values are the author's.
    Operator,
    /// Floating point, in software.
    Float,
    /// Division of 64 bits or more, in software.
    LongDivision,
    /// `core::fmt`.
    Formatting,
    /// `memcpy` and its kin.
    Copying,
    /// Any other part of a library, or code with no debug information.
    Library,
}

/// Something that has a name and takes memory.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Symbol {
    pub name: Arc<str>,
    pub bytes: u32,
}

/// A line of a source file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SourceLine {
    /// The file's path.
    pub file: Arc<str>,
    /// The line, from 1. It is 0 for code that the optimiser made from several lines.
    pub line: u32,
}

impl CodeMap {
    /// The scopes at `address`, outermost first.
    pub fn scopes_at(&self, address: u32) -> &[Scope] {
        self.scopes.get(&address).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn table_around(&self, address: u32) -> Option<&Symbol> {
        let (start, table) = self.tables.range(..=address).next_back()?;
        (address - start < table.bytes).then_some(table)
    }
}

impl Scope {
    /// Whether the cartridge's author wrote it.
    pub fn is_own(&self) -> bool {
        self.role == Role::Own
    }
}

/// Which of the scopes on a `stack` pays for the last: the author's nearest, since that is the one
/// that can be changed.
pub fn charged_depth(stack: &[Scope]) -> usize {
    stack.iter().rposition(Scope::is_own).unwrap_or(stack.len().saturating_sub(1))
}

/// The word of ROM at `address`, or 0 outside it.
pub fn word_at(cartridge: &Cartridge, address: u32) -> u32 {
    let offset = ROM.offset_of(address, 4);
    let bytes = offset.and_then(|offset| cartridge.rom()[offset..].first_chunk());
    bytes.map_or(0, |&bytes| u32::from_le_bytes(bytes))
}

/// The instruction at `address`.
pub fn instruction_at(cartridge: &Cartridge, address: u32) -> Instruction {
    Instruction::decode(word_at(cartridge, address), address)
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

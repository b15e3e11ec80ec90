//! The symbol table.

use super::{Elf, is_code_address, label};
use axel8_profiler_core::code::Symbol;
use object::{Object, ObjectSection, ObjectSymbol, SectionKind, SymbolKind};
use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::sync::Arc;

/// More symbols than this are not read.
const MAX_SYMBOLS: usize = 200_000;
/// Longer names are not demangled.
const MAX_MANGLED_BYTES: usize = 4096;
const MAX_DEMANGLED_BYTES: usize = 400;

#[derive(Debug, Default)]
pub(crate) struct Symbols {
    /// Functions by their first address.
    pub functions: BTreeMap<u32, Symbol>,
    /// Statics and constants by their first address.
    pub objects: BTreeMap<u32, Symbol>,
    /// Where the SDK starts the stack.
    pub stack_top: Option<u32>,
}

impl Symbols {
    pub(super) fn read(elf: &Elf) -> Self {
        let mut symbols = Self::default();
        let mut labels = Vec::new();
        for entry in elf.symbols().take(MAX_SYMBOLS) {
            let (Ok(name), address) = (entry.name_bytes(), entry.address() as u32) else {
                continue;
            };
            let symbol = || Symbol { name: demangle(name), bytes: entry.size() as u32 };
            let section = entry.section_index().and_then(|index| elf.section_by_index(index).ok());
            let is_code = is_code_address(address)
                && section.is_some_and(|section| section.kind() == SectionKind::Text);
            match entry.kind() {
                _ if name == b"__stack_top" => symbols.stack_top = Some(address),
                SymbolKind::Data if name.starts_with(b".L") => {
                    let name = format!("(unnamed constant at {address:#08x})").into();
                    symbols.objects.entry(address).or_insert(Symbol { name, ..symbol() });
                }
                _ if matches!(name, [] | [b'$', ..] | [b'.', b'L', ..]) => {}
                SymbolKind::Text if is_code => _ = symbols.functions.insert(address, symbol()),
                SymbolKind::Data => _ = symbols.objects.insert(address, symbol()),
                SymbolKind::Unknown | SymbolKind::Label if is_code => {
                    labels.push((address, symbol()));
                }
                _ => {}
            }
        }
        // Assembly language often has labels and nothing else.
        for (address, symbol) in labels {
            if symbols.function_around(address).is_none() {
                symbols.functions.entry(address).or_insert(symbol);
            }
        }
        symbols
    }

    pub fn function_around(&self, address: u32) -> Option<&Symbol> {
        let (start, symbol) = self.functions.range(..=address).next_back()?;
        (address - start < symbol.bytes).then_some(symbol)
    }
}

/// A name without its mangling and its hash.
pub(super) fn demangle(name: &[u8]) -> Arc<str> {
    let name = String::from_utf8_lossy(&name[..name.len().min(MAX_MANGLED_BYTES)]);
    // A short name can stand for a vast one, so the writing stops when the buffer is full.
    let mut text = Cursor::new([0; MAX_DEMANGLED_BYTES]);
    _ = write!(text, "{:#}", rustc_demangle::demangle(&name));
    label(&String::from_utf8_lossy(&text.get_ref()[..text.position() as usize]))
}

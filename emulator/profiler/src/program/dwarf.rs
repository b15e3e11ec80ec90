//! Source lines and inlined functions, from DWARF.

use super::{Elf, Scope, SourceLine, label, symbols::demangle};
use gimli::{Dwarf, EndianSlice, LittleEndian};
use object::{Object, ObjectSection};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::sync::Arc;

pub(super) type Reader<'a> = EndianSlice<'a, LittleEndian>;

/// `addr2line` recurses as deep as entries nest, so DWARF that nests deeper is not used.
const MAX_NESTING: isize = 400;
/// Of a longer chain of inlined functions, this many are kept from each end.
const KEPT_AT_EACH_END: usize = 32;

pub(super) struct Lines<'a> {
    context: addr2line::Context<Reader<'a>>,
    /// Most addresses share their names with others, and demangling is slow.
    names: RefCell<FxHashMap<&'a [u8], Arc<str>>>,
    files: RefCell<FxHashMap<String, Arc<str>>>,
}

/// A section's bytes, and none if it is missing.
pub(super) fn section<'a>(elf: &Elf<'a>, name: &str) -> Reader<'a> {
    let bytes = elf.section_by_name(name).and_then(|section| section.data().ok());
    Reader::new(bytes.unwrap_or_default(), LittleEndian)
}

impl<'a> Lines<'a> {
    pub fn read(elf: &Elf<'a>) -> Option<Self> {
        let dwarf = Dwarf::load(|id| gimli::Result::Ok(section(elf, id.name()))).ok()?;
        let context = is_shallow(&dwarf).ok()?.then(|| addr2line::Context::from_dwarf(dwarf))?;
        Some(Self { context: context.ok()?, names: RefCell::default(), files: RefCell::default() })
    }

    /// The folder that the compiler ran in, for the code at `address`.
    pub fn build_folder(&self, address: u32) -> Option<String> {
        let unit = self.context.find_dwarf_and_unit(address.into()).skip_all_loads()?;
        Some(unit.comp_dir?.to_string_lossy().into_owned())
    }

    /// The functions around `address`, outermost first.
    pub fn scopes(&self, address: u32) -> Vec<Scope> {
        let mut scopes = Vec::new();
        let Ok(mut frames) = self.context.find_frames(address.into()).skip_all_loads() else {
            return scopes;
        };
        while let Ok(Some(frame)) = frames.next() {
            let name = frame.function.map_or(&b"?"[..], |function| function.name.slice());
            let line = frame.location.and_then(|place| {
                Some(SourceLine { file: self.file(place.file?), line: place.line.unwrap_or(0) })
            });
            let function =
                self.names.borrow_mut().entry(name).or_insert_with(|| demangle(name)).clone();
            scopes.push(Scope { function, line, inlined: true });
        }
        if scopes.len() > 2 * KEPT_AT_EACH_END {
            scopes.drain(KEPT_AT_EACH_END..scopes.len() - KEPT_AT_EACH_END);
        }
        scopes.reverse();
        scopes
    }

    fn file(&self, path: &str) -> Arc<str> {
        let mut files = self.files.borrow_mut();
        files
            .get(path)
            .cloned()
            .unwrap_or_else(|| files.entry(path.into()).or_insert(label(path)).clone())
    }
}

fn is_shallow(dwarf: &Dwarf<Reader>) -> gimli::Result<bool> {
    let mut headers = dwarf.units();
    while let Some(header) = headers.next()? {
        let abbreviations = dwarf.abbreviations(&header)?;
        let mut entries = header.entries_raw(&abbreviations, None)?;
        while !entries.is_empty() {
            if let Some(abbreviation) = entries.read_abbreviation()? {
                entries.skip_attributes(abbreviation.attributes())?;
            }
            if entries.next_depth().abs() > MAX_NESTING {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

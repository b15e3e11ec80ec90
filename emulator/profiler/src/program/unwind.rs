//! Undoing a function's prologue, by the compiler's call frame information.

use super::Elf;
use super::dwarf::{Reader, section};
use super::register::SP;
use axel8_machine::Machine;
use gimli::{BaseAddresses, CfaRule, CieOrFde, DebugFrame, EhFrame, FrameDescriptionEntry};
use gimli::{Register, RegisterRule, UnwindContext, UnwindSection};
use object::{Object, ObjectSection};
use std::collections::BTreeMap;

/// A function's unwinding rules are run for each of its frames, so longer ones are not used.
const MAX_RULE_BYTES: usize = 4096;

type Entry<'a> = FrameDescriptionEntry<Reader<'a>>;
type Tables<'a> = (Table<'a, DebugFrame<Reader<'a>>>, Table<'a, EhFrame<Reader<'a>>>);
pub(super) type Registers = [u32; 32];

/// The information comes in two dialects, and a cartridge may hold both.
#[derive(Default)]
pub(crate) struct Unwinder<'a> {
    tables: Option<Tables<'a>>,
}

struct Table<'a, Section> {
    section: Section,
    bases: BaseAddresses,
    entries: BTreeMap<u64, Entry<'a>>,
}

impl<'a> Unwinder<'a> {
    pub(super) fn read(elf: &Elf<'a>) -> Self {
        let mut debug = DebugFrame::from(section(elf, ".debug_frame"));
        let mut exception = EhFrame::from(section(elf, ".eh_frame"));
        debug.set_address_size(4);
        exception.set_address_size(4);
        let address = elf.section_by_name(".eh_frame").map_or(0, |section| section.address());
        let bases = BaseAddresses::default().set_eh_frame(address);
        Self { tables: Some((Table::new(debug, bases.clone()), Table::new(exception, bases))) }
    }

    /// The registers as the caller of the function at `pc` will find them.
    pub(super) fn step(
        &self,
        machine: &Machine,
        pc: u32,
        registers: &Registers,
    ) -> Option<Registers> {
        let (debug, exception) = self.tables.as_ref()?;
        debug.step(machine, pc, registers).or_else(|| exception.step(machine, pc, registers))
    }
}

impl<'a, Section: UnwindSection<Reader<'a>>> Table<'a, Section> {
    fn new(section: Section, bases: BaseAddresses) -> Self {
        let mut entries = BTreeMap::new();
        let mut stored = section.entries(&bases);
        while let Ok(Some(entry)) = stored.next() {
            if let CieOrFde::Fde(partial) = entry
                && let Ok(entry) = partial.parse(Section::cie_from_offset)
                && entry.entry_len() + entry.cie().entry_len() <= MAX_RULE_BYTES
            {
                entries.insert(entry.initial_address(), entry);
            }
        }
        Self { section, bases, entries }
    }

    fn step(&self, machine: &Machine, pc: u32, registers: &Registers) -> Option<Registers> {
        let (_, entry) = self.entries.range(..=u64::from(pc)).next_back()?;
        let mut context = UnwindContext::new();
        let row =
            entry.unwind_info_for_address(&self.section, &self.bases, &mut context, pc.into());
        let row = row.ok()?;
        let &CfaRule::RegisterAndOffset { register: Register(base), offset } = row.cfa() else {
            return None;
        };
        let frame = registers.get(usize::from(base))?.wrapping_add(offset as u32);
        let mut caller = *registers;
        for (Register(number), rule) in row.registers() {
            if let (Some(saved), &RegisterRule::Offset(offset)) =
                (caller.get_mut(usize::from(*number)), rule)
            {
                *saved = word_at(machine, frame.wrapping_add(offset as u32)).unwrap_or(0);
            }
        }
        caller[usize::from(SP)] = frame;
        Some(caller)
    }
}

pub(super) fn word_at(machine: &Machine, address: u32) -> Option<u32> {
    let byte = |offset| machine.peek(address.wrapping_add(offset));
    Some(u32::from_le_bytes([byte(0)?, byte(1)?, byte(2)?, byte(3)?]))
}

//! Finding the callers of a stopped machine, from its registers and its stack alone.

use super::dwarf::{Reader, section};
use super::register::{RA, SP};
use super::{Elf, Program, is_code_address};
use axel8_machine::Machine;
use axel8_sdk::spec::memory::WORK_RAM;
use gimli::{BaseAddresses, CfaRule, CieOrFde, DebugFrame, EhFrame, FrameDescriptionEntry};
use gimli::{Register, RegisterRule, UnwindContext, UnwindSection};
use object::{Object, ObjectSection};
use std::collections::BTreeMap;

/// Every caller takes at least a word of RAM.
const MAX_CALLERS: usize = WORK_RAM.size() / 4;
/// A function's unwinding rules are run for each of its frames, so longer ones are not used.
const MAX_RULE_BYTES: usize = 4096;

type Entry<'a> = FrameDescriptionEntry<Reader<'a>>;
type Registers = [u32; 32];

/// The compiler's call frame information, which comes in two dialects.
#[derive(Default)]
pub(crate) struct Unwinder<'a> {
    tables: Option<(Table<'a, DebugFrame<Reader<'a>>>, Table<'a, EhFrame<Reader<'a>>>)>,
}

struct Table<'a, Section> {
    section: Section,
    bases: BaseAddresses,
    entries: BTreeMap<u64, Entry<'a>>,
}

/// The calls that led to where a machine stands, innermost first.
#[derive(Debug, Default)]
pub(crate) struct Callers {
    /// The address of each call instruction.
    pub calls: Vec<u32>,
    /// Whether there was no call frame information, so that they were picked out of the stack.
    pub guessed: bool,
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
    fn step(&self, machine: &Machine, pc: u32, registers: &Registers) -> Option<Registers> {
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

impl Program<'_> {
    pub(crate) fn callers(&self, machine: &Machine) -> Callers {
        let mut registers: Registers = std::array::from_fn(|number| machine.register(number as u8));
        let (mut pc, mut callers) = (machine.pc(), Callers::default());
        let entry = self.starts.range_around(self.cartridge.entry());
        while callers.calls.len() < MAX_CALLERS {
            let Some(caller) = self.unwinder.step(machine, pc, &registers) else {
                if !entry.contains(&pc) {
                    self.guess_callers(machine, pc, &registers, &mut callers);
                }
                break;
            };
            let Some(call) = self.call_before(caller[usize::from(RA)]) else { break };
            // A function that never returns need not save `ra`, and would seem to be its own caller.
            if call == pc && caller[usize::from(SP)] <= registers[usize::from(SP)] {
                break;
            }
            callers.calls.push(call);
            (pc, registers) = (call, caller);
        }
        callers
    }

    /// Takes each word on the stack that follows a call which could have led to the last one found.
    fn guess_callers(&self, machine: &Machine, pc: u32, registers: &Registers, out: &mut Callers) {
        let sp = (registers[usize::from(SP)] as i32).max(0) as u32;
        let stack = (sp..WORK_RAM.end).step_by(4).filter_map(|slot| word_at(machine, slot));
        let mut function = self.starts.range_around(pc);
        let link = self.call_before(registers[usize::from(RA)]).filter(|_| out.calls.is_empty());
        // Unless it is a leaf, the function has also saved `ra`, or has changed it by a call.
        let mut stack = stack.filter_map(|word| self.call_before(word)).peekable();
        let link = link.filter(|call| !function.contains(call) && stack.peek() != Some(call));
        for call in link.into_iter().chain(stack) {
            if self.jump_target(call).is_none_or(|target| self.leads_to(target, function.start)) {
                out.calls.push(call);
                out.guessed = true;
                function = self.starts.range_around(call);
            }
        }
    }

    /// Whether `target` is `function`, or goes straight on to it with a tail call.
    fn leads_to(&self, target: u32, function: u32) -> bool {
        let last = self.starts.range_around(target).end - 4;
        target == function || !self.is_call(last) && self.jump_target(last) == Some(function)
    }

    fn call_before(&self, return_address: u32) -> Option<u32> {
        Some(return_address.wrapping_sub(4))
            .filter(|&call| is_code_address(call) && self.is_call(call))
    }
}

fn word_at(machine: &Machine, address: u32) -> Option<u32> {
    let byte = |offset| machine.peek(address.wrapping_add(offset));
    Some(u32::from_le_bytes([byte(0)?, byte(1)?, byte(2)?, byte(3)?]))
}

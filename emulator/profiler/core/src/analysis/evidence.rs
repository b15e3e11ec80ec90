//! Finding the cycles that a change to one of the author's lines could save.

use super::Counted;
use crate::CodeMap;
use crate::breakdown::HintKind;
use crate::code::{Role, Scope, Symbol, charged_depth, register::SP};
use crate::watch::{Seen, Span};
use alloc::collections::BTreeMap;
use alloc::{sync::Arc, vec::Vec};
use axel8_machine::Cartridge;
use axel8_machine::isa::Class;
use axel8_sdk::spec::cost::ROM_ACCESS;
use axel8_sdk::spec::memory::{ROM, WORK_RAM};

/// A larger table is not worth its room in RAM.
const MAX_TABLE_BYTES: u32 = 4096;
/// Work is called repeated if this many of its cycles in a hundred lie in instructions that mostly
/// repeat. Some of any function's do, such as those that load its constants.
const REPEATED_PERCENT: u64 = 85;
/// Cheaper work is repeated because registers are short, and not by the author's choice.
const LEAST_REPEATED_CYCLES: u64 = 24;

/// A line of the author's or, without debug information, a function. Both are the map's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Site {
    pub function: usize,
    pub line: Option<usize>,
}

/// Cycles of one kind, at one site.
#[derive(Clone, Debug, Default)]
pub(super) struct Finding {
    pub cycles: u64,
    pub saving: u64,
    /// The values that the hint tells of.
    pub values: Option<Span>,
    /// The library function or the table that it names.
    pub subject: Option<Arc<str>>,
    /// The bytes that were copied, or those of the table.
    pub bytes: u64,
    /// The saving of the one instruction that `values` and `subject` come from.
    dearest: u64,
}

pub(super) type Findings = BTreeMap<(HintKind, Site), Finding>;

impl Finding {
    fn new(cycles: u64, saving: u64) -> Self {
        Self { cycles, saving, dearest: saving, ..Self::default() }
    }

    pub fn add(&mut self, kind: HintKind, other: Self) {
        self.cycles += other.cycles;
        self.saving += other.saving;
        let all_values = self.values.into_iter().chain(other.values).reduce(Span::joined);
        let all_bytes = self.bytes + other.bytes;
        if other.dearest >= self.dearest {
            *self = Self { cycles: self.cycles, saving: self.saving, ..other };
        }
        match kind {
            // The narrower type must hold them all.
            HintKind::WideStorage => self.values = all_values,
            HintKind::Copying => self.bytes = all_bytes,
            _ => {}
        }
    }
}

/// What a line does itself, or what it has one library function do.
#[derive(Debug, Default)]
struct Work {
    cycles: u64,
    /// Those that did just what the run before had done.
    repeated_cycles: u64,
    /// Those of the instructions that did so in half of their runs or more.
    repetitive_cycles: u64,
    /// The runs of its busiest instruction.
    runs: u64,
    findings: BTreeMap<HintKind, Finding>,
}

pub(super) struct Evidence<'a> {
    map: &'a CodeMap,
    /// The addresses of ROM that the cartridge fills.
    rom: Span,
    work: BTreeMap<(Site, Option<usize>), Work>,
}

impl<'a> Evidence<'a> {
    pub fn new(map: &'a CodeMap, cartridge: &Cartridge) -> Self {
        let end = cartridge.segments().iter().map(|segment| segment.end).max();
        let rom = Span { least: ROM.start as i32, most: end.unwrap_or(0) as i32 };
        Self { map, rom, work: BTreeMap::new() }
    }

    pub fn add(&mut self, counted: &Counted) {
        let stack = counted.stack;
        // Without debug information, a routine's caller is the nearest thing to the author's line.
        let before_routine = stack.iter().position(is_routine).and_then(|at| at.checked_sub(1));
        let depth = match stack.iter().any(Scope::is_own) {
            true => charged_depth(stack),
            false => before_routine.unwrap_or(stack.len() - 1),
        };
        let libraries = &stack[depth + 1..];
        let is_direct = libraries.iter().all(|scope| scope.role == Role::Operator);
        let found = match is_direct {
            true => self.in_instruction(counted),
            false => in_routine(counted, libraries).into_iter().collect(),
        };

        let site = Site { function: stack[depth].function, line: stack[depth].line };
        let callee = libraries.first().filter(|_| !is_direct).map(|callee| callee.function);
        let work = self.work.entry((site, callee)).or_default();
        let cycles = counted.tally.cycles();
        work.cycles += cycles;
        work.runs = work.runs.max(counted.tally.runs);
        if let Some(&Seen { repeats, runs, .. }) = counted.seen {
            work.repeated_cycles += part(cycles, repeats, runs);
            work.repetitive_cycles += if 2 * repeats >= runs { cycles } else { 0 };
        }
        for (kind, finding) in found {
            work.findings.entry(kind).or_default().add(kind, finding);
        }
    }

    pub fn into_findings(self) -> Findings {
        let mut findings = Findings::new();
        for ((site, callee), mut work) in self.work {
            // Work that need not be done at all is not worth making cheaper.
            if work.repetitive_cycles >= part(work.cycles, REPEATED_PERCENT, 100)
                && work.cycles >= LEAST_REPEATED_CYCLES * work.runs
            {
                let subject = callee.map(|callee| self.map.functions[callee].clone());
                let repeated =
                    Finding { subject, ..Finding::new(work.cycles, work.repeated_cycles) };
                work.findings = [(HintKind::Repeated, repeated)].into();
            }
            for (kind, finding) in work.findings {
                findings.entry((kind, site)).or_default().add(kind, finding);
            }
        }
        // What a line does to the bits of a float is wide, and goes when the float does.
        let floats = findings.keys().filter(|(kind, _)| *kind == HintKind::Float);
        for site in floats.map(|&(_, site)| site).collect::<Vec<_>>() {
            findings.remove(&(HintKind::WideArithmetic, site));
        }
        findings
    }

    /// What could be saved on an instruction that works on the author's own values.
    fn in_instruction(&self, counted: &Counted) -> Vec<(HintKind, Finding)> {
        let &Counted { instruction, tally, seen, .. } = counted;
        let cycles = tally.cycles();
        let mut found = Vec::new();
        match (instruction.operation.class(), seen) {
            (Class::Divide, _) => {
                // A multiplication costs an eighth as much, and the reciprocal may be wider.
                let saving = part(cycles, 3, 4);
                let values = seen.map(|seen| seen.second);
                found
                    .push((HintKind::Division, Finding { values, ..Finding::new(cycles, saving) }));
            }
            (Class::Load(_) | Class::Store(_), _) if instruction.rs1 == SP => {
                found.push((HintKind::StackTraffic, Finding::new(cycles, cycles / 2)));
            }
            (class @ (Class::Load(bytes) | Class::Store(bytes)), Some(seen)) => {
                found.extend(self.wide_storage(counted, bytes, seen));
                if let Class::Load(_) = class {
                    found.extend(self.table_in_rom(counted, seen));
                }
            }
            (_, Some(seen)) => found.extend(self.wide_arithmetic(counted, seen)),
            (_, None) => {}
        }
        found
    }

    fn wide_storage(
        &self,
        counted: &Counted,
        bytes: u8,
        seen: &Seen,
    ) -> Option<(HintKind, Finding)> {
        let Span { least, most } = seen.result;
        let (_, needed) = narrowest_type(seen.result)?;
        // One value that never changes, and could be an address, is most likely a reference.
        let is_reference = least == most && least > u8::MAX.into();
        let is_data =
            is_within(seen.first, WORK_RAM.start, WORK_RAM.end) || self.is_in_rom(seen.first);
        (bytes == 4 && is_data && !is_reference).then(|| {
            let saving = counted.tally.runs * u64::from(bytes - needed);
            let finding = Finding::new(counted.tally.cycles(), saving);
            (HintKind::WideStorage, Finding { values: Some(seen.result), ..finding })
        })
    }

    fn table_in_rom(&self, counted: &Counted, seen: &Seen) -> Option<(HintKind, Finding)> {
        let address = seen.first.least.cast_unsigned().wrapping_add(counted.instruction.immediate);
        let Symbol { name, bytes } = self.map.table_around(address)?;
        // An address in RAM is also a byte narrower, for the addition that finds the entry.
        let saving = counted.tally.runs * u64::from(ROM_ACCESS + 1);
        let finding = Finding {
            values: Some(seen.result),
            subject: Some(name.clone()),
            bytes: (*bytes).into(),
            ..Finding::new(counted.tally.cycles(), saving)
        };
        (*bytes <= MAX_TABLE_BYTES).then_some((HintKind::TableInRom, finding))
    }

    fn wide_arithmetic(&self, counted: &Counted, seen: &Seen) -> Option<(HintKind, Finding)> {
        // An address in ROM takes three bytes whatever the author does.
        let spans = [seen.first, seen.second, seen.result];
        if seen.wide_cycles == 0 || spans.iter().any(|&span| self.is_in_rom(span)) {
            return None;
        }
        let cycles = counted.tally.cycles();
        let values = match counted.instruction.operation.class() {
            Class::Logic => seen.result,
            _ => seen.first.joined(seen.second),
        };
        let finding = Finding::new(cycles, part(cycles, seen.wide_cycles, seen.cycles));
        Some((HintKind::WideArithmetic, Finding { values: Some(values), ..finding }))
    }

    fn is_in_rom(&self, span: Span) -> bool {
        self.rom.joined(span) == self.rom
    }
}

/// What could be saved on an instruction inside these library functions.
fn in_routine(counted: &Counted, libraries: &[Scope]) -> Option<(HintKind, Finding)> {
    let cycles = counted.tally.cycles();
    let depth = libraries.iter().position(is_routine)?;
    let is_authors = libraries[..depth].iter().all(|scope| scope.role == Role::Operator);
    match libraries[depth].role {
        // Fixed point costs a tenth as much to add, and a third as much to divide.
        Role::Float => Some((HintKind::Float, Finding::new(cycles, part(cycles, 4, 5)))),
        Role::Formatting => Some((HintKind::Formatting, Finding::new(cycles, cycles / 2))),
        Role::LongDivision if is_authors => {
            Some((HintKind::LongDivision, Finding::new(cycles, part(cycles, 3, 4))))
        }
        Role::Copying if is_authors => {
            let bytes = match counted.instruction.operation.class() {
                Class::Store(bytes) if counted.instruction.rs1 != SP => bytes.into(),
                _ => 0u64,
            };
            let bytes = bytes * counted.tally.runs;
            Some((HintKind::Copying, Finding { bytes, ..Finding::new(cycles, cycles) }))
        }
        _ => None,
    }
}

fn is_routine(scope: &Scope) -> bool {
    matches!(scope.role, Role::Float | Role::LongDivision | Role::Formatting | Role::Copying)
}

fn is_within(span: Span, start: u32, end: u32) -> bool {
    span.least >= start.cast_signed() && span.most < end.cast_signed()
}

/// The name and the bytes of the smallest type under four bytes that holds these values.
pub(super) fn narrowest_type(values: Span) -> Option<(&'static str, u8)> {
    let types = [
        ("u8", 1, 0..=u8::MAX.into()),
        ("i8", 1, i8::MIN.into()..=i8::MAX.into()),
        ("i16", 2, i16::MIN.into()..=i16::MAX.into()),
        ("u16", 2, 0..=i32::from(u16::MAX)),
    ];
    let mut types = types.into_iter();
    let found = types.find(|(_, _, all)| all.contains(&values.least) && all.contains(&values.most));
    found.map(|(name, bytes, _)| (name, bytes))
}

/// `cycles` times a fraction.
fn part(cycles: u64, numerator: u64, denominator: u64) -> u64 {
    (u128::from(cycles) * u128::from(numerator) / u128::from(denominator)) as u64
}

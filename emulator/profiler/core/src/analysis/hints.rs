//! Which findings are large enough to mention, and in what words.

use super::evidence::{Finding, Findings, Site, narrowest_type};
use crate::breakdown::{Hint, HintKind, Place};
use crate::watch::Span;
use crate::{CodeMap, brief, grouped};
use alloc::{format, string::String, vec::Vec};
use core::cmp::Reverse;

/// A hint must save this many cycles a picture, however little the cartridge does.
const LEAST_SAVING: u64 = 200;
/// Lines of one function that are no further apart than this share a hint, as one cure serves them.
const NEIGHBOURING_LINES: u32 = 2;
const MAX_OF_ONE_KIND: usize = 5;

/// Findings of one kind, on lines that lie together.
struct Passage {
    kind: HintKind,
    /// The line with the greatest saving, and that saving.
    site: Site,
    site_saving: u64,
    first_line: u32,
    last_line: u32,
    finding: Finding,
}

/// The hints for some `pictures` that did `fixed_cycles` of work, the greatest saving first.
pub(super) fn from_findings(
    findings: Findings,
    map: &CodeMap,
    fixed_cycles: u64,
    pictures: u64,
) -> Vec<Hint> {
    let is_worth_it = |passage: &Passage| {
        let share = match passage.kind {
            // Every function saves some registers, so that is worth a word only when it is a lot.
            HintKind::StackTraffic => 20,
            // These cures are a word or two, and sure to work.
            HintKind::WideStorage | HintKind::TableInRom => 500,
            _ => 200,
        };
        passage.finding.saving >= (fixed_cycles / share).max(LEAST_SAVING * pictures)
    };
    let mut passages = passages(findings, map);
    passages.retain(is_worth_it);
    passages.sort_by_key(|passage| Reverse(passage.finding.saving));
    let mut hints: Vec<Hint> = Vec::new();
    for passage in passages {
        if hints.iter().filter(|hint| hint.kind == passage.kind).count() < MAX_OF_ONE_KIND {
            hints.push(hint(passage, map, pictures));
        }
    }
    hints
}

fn passages(findings: Findings, map: &CodeMap) -> Vec<Passage> {
    let line_of = |site: Site| site.line.map_or(0, |line| map.lines[line].0.line);
    let mut findings: Vec<_> = findings.into_iter().collect();
    findings.retain(|(_, finding)| finding.saving > 0);
    findings.sort_by_key(|&((kind, site), _)| (kind, site.function, line_of(site)));

    let mut passages: Vec<Passage> = Vec::new();
    for ((kind, site), finding) in findings {
        let line = line_of(site);
        let is_next = |last: &&mut Passage| {
            last.kind == kind
                && last.site.function == site.function
                && last.finding.subject == finding.subject
                && last.last_line > 0
                && line - last.last_line <= NEIGHBOURING_LINES
                // Each division has a divisor of its own to tell of.
                && kind != HintKind::Division
        };
        let site_saving = finding.saving;
        let Some(passage) = passages.last_mut().filter(is_next) else {
            passages.push(Passage {
                kind,
                site,
                site_saving,
                first_line: line,
                last_line: line,
                finding,
            });
            continue;
        };
        if site_saving > passage.site_saving {
            passage.site = site;
            passage.site_saving = site_saving;
        }
        passage.last_line = line;
        passage.finding.add(kind, finding);
    }
    place_lineless(passages)
}

/// The optimiser leaves some instructions with no line, such as those that it moves. They go to the
/// greatest passage of their kind in their function, if it has one.
fn place_lineless(passages: Vec<Passage>) -> Vec<Passage> {
    let (lineless, mut placed): (Vec<_>, Vec<_>) =
        passages.into_iter().partition(|passage| passage.first_line == 0);
    for passage in lineless {
        let is_alike = |it: &&mut Passage| {
            it.kind == passage.kind && it.site.function == passage.site.function
        };
        match placed.iter_mut().filter(is_alike).max_by_key(|it| it.finding.saving) {
            Some(Passage { finding, .. }) => {
                finding.cycles += passage.finding.cycles;
                finding.saving += passage.finding.saving;
                finding.bytes +=
                    if passage.kind == HintKind::Copying { passage.finding.bytes } else { 0 };
            }
            None => placed.push(passage),
        }
    }
    placed
}

fn hint(passage: Passage, map: &CodeMap, pictures: u64) -> Hint {
    let Passage { kind, site, first_line, last_line, finding, .. } = passage;
    let mut sentence = wording(kind, &finding, pictures);
    if first_line < last_line {
        sentence += &format!(", on lines {first_line} to {last_line}");
    } else if first_line == 0 && site.line.is_some() {
        sentence += &format!(", in `{}`", brief(&map.functions[site.function]));
    }
    let source = site.line.map(|line| map.lines[line].0.clone());
    Hint {
        kind,
        place: Place::new(map.functions[site.function].clone(), source),
        cycles: finding.cycles,
        saving: finding.saving,
        values: finding.values.map(|span| [span.least, span.most]),
        finding: sentence,
        advice: advice(kind),
    }
}

/// What the cycles are spent on.
fn wording(kind: HintKind, finding: &Finding, pictures: u64) -> String {
    let values = finding.values.map(describe).unwrap_or_default();
    let subject = brief(finding.subject.as_deref().unwrap_or_default());
    match kind {
        HintKind::Repeated if subject.is_empty() => "The same values are worked out again".into(),
        HintKind::Repeated => format!("`{subject}` is given the same values again"),
        HintKind::Float => "Software floating point".into(),
        HintKind::Division if values.is_empty() => "Division".into(),
        HintKind::Division => format!("Division by {values}"),
        HintKind::LongDivision => "Division of 64 bits or more".into(),
        HintKind::WideArithmetic => format!("Wide arithmetic on {values}"),
        HintKind::WideStorage => match finding.values.and_then(narrowest_type) {
            Some((name, _)) => format!("4 bytes hold {values}, which fit `{name}`"),
            None => format!("4 bytes hold {values}"),
        },
        HintKind::TableInRom => {
            format!("`{subject}` ({} bytes) is read from ROM", grouped(finding.bytes))
        }
        HintKind::Copying => {
            format!("{} bytes are copied or filled", grouped(finding.bytes / pictures))
        }
        HintKind::Formatting => "Text formatting".into(),
        HintKind::StackTraffic => "Registers spill to the stack".into(),
    }
}

/// What to try. It is short, so that a hint takes one row.
fn advice(kind: HintKind) -> &'static str {
    match kind {
        HintKind::Repeated => "Move it out of the loop.",
        HintKind::Float => "Use fixed point, or a table made at compile time.",
        HintKind::Division => "Multiply by a reciprocal, shift, or use a table.",
        HintKind::LongDivision => "Keep to 32 bits, or multiply by a reciprocal.",
        HintKind::WideArithmetic => "Keep the values to 16 bits.",
        HintKind::WideStorage => "Use a narrower type.",
        HintKind::TableInRom => "Copy it to RAM once, with `black_box`.",
        HintKind::Copying => "Work in place, through a reference.",
        HintKind::Formatting => "Format text only when it changes.",
        HintKind::StackTraffic => "Keep fewer values alive, or inline small calls.",
    }
}

fn describe(Span { least, most }: Span) -> String {
    let signed = |value: i32| {
        format!("{}{}", if value < 0 { "-" } else { "" }, grouped(value.unsigned_abs().into()))
    };
    if least == most { signed(least) } else { format!("{} to {}", signed(least), signed(most)) }
}

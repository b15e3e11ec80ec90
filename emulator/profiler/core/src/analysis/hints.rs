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
        // Every function saves some registers, so that is worth a word only when it is a lot.
        let share = if passage.kind == HintKind::StackTraffic { 20 } else { 200 };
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
                && !matches!(kind, HintKind::Division | HintKind::Copying)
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
    passages
}

fn hint(passage: Passage, map: &CodeMap, pictures: u64) -> Hint {
    let Passage { kind, site, first_line, last_line, finding, .. } = passage;
    let (mut sentence, advice) = wording(kind, &finding, pictures);
    if first_line < last_line {
        sentence += &format!(", on lines {first_line} to {last_line}");
    }
    let source = site.line.map(|line| map.lines[line].0.clone());
    Hint {
        kind,
        place: Place::new(map.functions[site.function].clone(), source),
        cycles: finding.cycles,
        saving: finding.saving,
        values: finding.values.map(|span| [span.least, span.most]),
        finding: sentence,
        advice,
    }
}

/// What the cycles are spent on, and what to try.
fn wording(kind: HintKind, finding: &Finding, pictures: u64) -> (String, &'static str) {
    let values = finding.values.map(describe).unwrap_or_default();
    let subject = brief(finding.subject.as_deref().unwrap_or_default());
    match kind {
        HintKind::Repeated if subject.is_empty() => (
            "The same values are worked out again and again".into(),
            "Work them out once, outside the loop.",
        ),
        HintKind::Repeated => (
            format!("`{subject}` is given the same values again and again"),
            "Call it once, outside the loop, and keep the result.",
        ),
        HintKind::Float => {
            ("Software floating point".into(), "Use fixed point, or a table made at compile time.")
        }
        HintKind::Division => (
            if values.is_empty() { "Division".into() } else { format!("Division by {values}") },
            "Divide once outside the loop, shift, or use a table of reciprocals.",
        ),
        HintKind::LongDivision => (
            "Division of 64 bits or more, in software".into(),
            "Keep the operands to 32 bits, or multiply by a reciprocal.",
        ),
        HintKind::WideArithmetic => (
            format!("Arithmetic on 3 and 4 bytes, with values of {values}"),
            "Keep to 16 bits: use fewer fraction bits, or measure from a nearer origin.",
        ),
        HintKind::WideStorage => {
            let narrowest = finding.values.and_then(narrowest_type);
            let name = narrowest.map_or("", |(name, _)| name);
            let fits =
                if name.is_empty() { String::new() } else { format!(", which fit `{name}`") };
            (
                format!("4 bytes are moved for values of {values}{fits}"),
                "Store them in the narrower type, if they never grow past it.",
            )
        }
        HintKind::TableInRom => (
            format!("`{subject}`, of {} bytes, is read from ROM", grouped(finding.bytes)),
            "Copy it to RAM once, if there is room.",
        ),
        HintKind::Copying => (
            format!("{} bytes a picture are copied or filled", grouped(finding.bytes / pictures)),
            "Pass large values by reference, and change them in place.",
        ),
        HintKind::Formatting => ("Text formatting".into(), "Format text only when it changes."),
        HintKind::StackTraffic => (
            "Values are moved to and from the stack".into(),
            "Keep fewer values alive in the loop, or inline the small functions that it calls.",
        ),
    }
}

fn describe(Span { least, most }: Span) -> String {
    let signed = |value: i32| {
        format!("{}{}", if value < 0 { "-" } else { "" }, grouped(value.unsigned_abs().into()))
    };
    if least == most { signed(least) } else { format!("{} to {}", signed(least), signed(most)) }
}

//! From counts by address to a [`Breakdown`].

mod call_tree;
mod evidence;
mod hints;
mod sums;

use crate::breakdown::{Breakdown, Zone};
use crate::code::{Scope, instruction_at};
use crate::count::Tracker;
use crate::watch::Seen;
use crate::{CodeMap, Stretch, Values};
use alloc::vec::Vec;
use axel8_machine::Tally;
use axel8_machine::isa::Instruction;
use call_tree::CallTree;
use core::cmp::Reverse;
use evidence::Evidence;
use sums::Sums;

/// Of deeper callers, only the outermost are kept.
const MAX_CALLERS: usize = 256;

/// One instruction in one context, and all that is known of it there.
struct Counted<'a> {
    address: u32,
    instruction: Instruction,
    tally: &'a Tally,
    /// Its values, if it ran in a picture that was watched.
    seen: Option<&'a Seen>,
    /// The functions that it is in, outermost first. There is at least one.
    stack: &'a [Scope],
    /// Whether it only filled the time left.
    is_filling: bool,
}

pub(crate) fn break_down(
    tracker: &Tracker,
    map: &CodeMap,
    stretches: &[&Stretch],
    pictures: u64,
    values: &Values,
) -> Breakdown {
    let mut sums = Sums::new(map);
    let mut tree = CallTree::new();
    let mut evidence = Evidence::new(map, &tracker.cartridge);
    let mut stack: Vec<Scope> = Vec::new();
    for stretch in stretches {
        for in_context in stretch.instructions.chunk_by(|a, b| a.0 == b.0) {
            let context = in_context[0].0;
            let is_filling = tracker.contexts.is_filling(context);
            stack.clear();
            stack.extend(tracker.contexts.calls(context).iter().flat_map(|&it| map.scopes_at(it)));
            stack.truncate(MAX_CALLERS);
            let callers = stack.len();
            let caller_node = tree.descend(CallTree::ROOT, &stack);
            for &(_, address, ref tally) in in_context {
                stack.truncate(callers);
                stack.extend(map.scopes_at(address));
                let counted = Counted {
                    address,
                    instruction: instruction_at(&tracker.cartridge, address),
                    tally,
                    seen: values.at(context, address),
                    stack: &stack,
                    is_filling,
                };
                let node = tree.descend(caller_node, &stack[callers..]);
                tree.add(node, tally.cycles(), is_filling);
                sums.add(&counted);
                evidence.add(&counted);
            }
        }
        stretch.calls.iter().for_each(|(&target, &calls)| sums.add_calls(target, calls));
    }

    let classes = sums.classes();
    let total_cycles: u64 = classes.iter().map(|class| class.cycles).sum();
    let filling_cycles = stretches.iter().map(|stretch| stretch.filling_cycles).sum();
    let fixed_cycles = total_cycles.saturating_sub(filling_cycles);
    Breakdown {
        total_cycles,
        filling_cycles,
        functions: sums.functions(),
        lines: sums.lines(),
        zones: zones(stretches),
        classes,
        hints: hints::from_findings(evidence.into_findings(), map, fixed_cycles, pictures.max(1)),
        instructions: sums.instructions(),
        call_tree: tree.into_nodes(map),
    }
}

fn zones(stretches: &[&Stretch]) -> Vec<Zone> {
    let mut zones: Vec<Zone> = Vec::new();
    for zone in stretches.iter().flat_map(|stretch| &stretch.zones) {
        let Some(sum) = zones.iter_mut().find(|sum| sum.is_same_as(zone)) else {
            zones.push(zone.clone());
            continue;
        };
        sum.self_cycles += zone.self_cycles;
        sum.total += zone.total;
        sum.entries += zone.entries;
    }
    zones.sort_by_key(|zone| Reverse(zone.total));
    zones
}

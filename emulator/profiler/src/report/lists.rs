//! The body of the text report: what to change, and then cycles by line, function, zone and class.

use super::table::{Scale, Table, shortened};
use super::{Libraries, Listing};
use crate::profile::{Breakdown, Function, Hint, Line, Node};
use axel8_profiler_core::brief;
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};

pub(super) fn write(
    out: &mut Formatter,
    heading: &str,
    all: &Breakdown,
    scale: Scale,
    listing: Listing,
) -> fmt::Result {
    writeln!(out, "\nCycles in {heading}:")?;
    hints(&all.hints, scale, listing.rows).fmt(out)?;
    lines(out, all, scale, listing)?;
    functions(all, scale, listing).fmt(out)?;
    zones(all, scale, listing.rows).fmt(out)?;
    classes(out, all, scale)
}

/// The greatest savings, and the greatest of each kind.
fn hints(hints: &[Hint], scale: Scale, rows: usize) -> Table<3> {
    let mut kinds = BTreeSet::new();
    let listed =
        hints.iter().enumerate().filter(|(rank, it)| kinds.insert(it.kind) || *rank < rows);
    let listed: Vec<&Hint> = listed.map(|(_, hint)| hint).collect();
    let width = listed.iter().map(|hint| hint.place.text.len()).max().unwrap_or(0);
    let rows = listed.into_iter().map(|Hint { place, saving, finding, advice, .. }| {
        let text = format!("{:<width$}  {finding}. {advice}", place.text);
        [scale.count(*saving), scale.share(*saving), text]
    });
    Table::new(["saves", "", "what to change"], rows)
}

fn lines(out: &mut Formatter, all: &Breakdown, scale: Scale, listing: Listing) -> fmt::Result {
    let row = |cycles, name| [scale.count(cycles), scale.share(cycles), name];
    if all.lines.is_empty() {
        let hottest = all.instructions.iter().take(listing.rows);
        let rows = hottest.map(|hot| row(hot.cycles, format!("{:#08x}", hot.address)));
        return Table::new(["self", "", "instruction"], rows).fmt(out);
    }
    let table = |heading, rows, least, cycles: fn(&Line) -> u64| {
        let mut lines: Vec<&Line> = all.lines.iter().filter(|line| cycles(line) > least).collect();
        lines.sort_by_key(|line| Reverse(cycles(line)));
        let rows = lines.into_iter().take(rows).map(|line| {
            let callee = line.callee.as_deref().filter(|_| listing.libraries == Libraries::Charged);
            let callee = callee.map(|name| format!(", in {}", brief(name))).unwrap_or_default();
            let source = line.source.to_string();
            row(cycles(line), format!("{source:<20}  {}{callee}", shortened(&line.function)))
        });
        Table::new(["self", "", heading], rows)
    };
    match listing.libraries {
        Libraries::Open => table("line", listing.rows, 0, |line| line.direct).fmt(out),
        Libraries::Charged => {
            table("line", listing.rows, 0, |line| line.self_cycles - line.filling).fmt(out)?;
            let rows = listing.rows.div_ceil(3);
            // The line that leaves the zone has a cycle or two inside it.
            let least = all.filling_cycles / 100;
            table("line that fills the time left", rows, least, |line| line.filling).fmt(out)
        }
    }
}

fn functions(all: &Breakdown, scale: Scale, listing: Listing) -> Table<6> {
    let self_cycles = |function: &Function| match listing.libraries {
        Libraries::Charged => function.charged - function.filling,
        Libraries::Open => function.self_cycles,
    };
    let is_listed =
        |it: &&Function| listing.libraries == Libraries::Open || it.own || it.charged > 0;
    let mut functions: Vec<&Function> = all.functions.iter().filter(is_listed).collect();
    functions.sort_by_key(|function| Reverse(self_cycles(function)));
    let busy = functions.partition_point(|function| self_cycles(function) > 0);
    let rest = functions.split_off(listing.rows.min(busy));
    functions.extend(dearest_callers(all, rest).into_iter().take(listing.rows / 2));

    let rows = functions.into_iter().map(|function| {
        let is_inlined = function.inlined && function.calls == 0;
        let calls = if is_inlined { "inlined".into() } else { scale.count(function.calls) };
        costs(scale, self_cycles(function), function.total, calls, shortened(&function.name))
    });
    Table::new(["self", "", "total", "", "calls", "function"], rows)
}

/// Those of the `functions` whose cost lies in what they call.
fn dearest_callers<'a>(all: &Breakdown, mut functions: Vec<&'a Function>) -> Vec<&'a Function> {
    // A function whose cycles are nearly all those of one callee would only repeat that callee.
    let passes_on = |[caller, next]: &&[Node; 2]| {
        next.depth > caller.depth
            && next.total >= (caller.total / 10 * 9).max(all.total_cycles / 20)
    };
    let wrappers = all.call_tree.array_windows().filter(passes_on);
    let wrappers: BTreeSet<&str> = wrappers.map(|[caller, _]| &*caller.name).collect();
    functions.retain(|it| it.total > all.total_cycles / 20 && !wrappers.contains(&*it.name));
    functions.sort_by_key(|function| Reverse(function.total));
    functions
}

fn zones(all: &Breakdown, scale: Scale, rows: usize) -> Table<6> {
    let zones = all.zones.iter().take(rows).map(|zone| {
        let name =
            format!("{}{}", zone.name, if zone.fills_time { " (fills the time left)" } else { "" });
        costs(scale, zone.self_cycles, zone.total, scale.count(zone.entries), name)
    });
    Table::new(["self", "", "total", "", "entries", "zone"], zones)
}

fn costs(scale: Scale, self_cycles: u64, total: u64, count: String, name: String) -> [String; 6] {
    let [self_share, share] = [self_cycles, total].map(|cycles| scale.share(cycles));
    [scale.count(self_cycles), self_share, scale.count(total), share, count, name]
}

fn classes(out: &mut Formatter, all: &Breakdown, scale: Scale) -> fmt::Result {
    let rows =
        all.classes.iter().filter(|class| class.cycles * 200 >= all.total_cycles).map(|class| {
            let share = |cycles| if cycles == 0 { "-".into() } else { scale.share(cycles) };
            let [one, two, three, four] = class.by_width.map(share);
            [
                scale.count(class.cycles),
                share(class.cycles),
                one,
                two,
                three,
                four,
                class.name.into(),
            ]
        });
    Table::new(["cycles", "", "1 byte", "2 bytes", "3 bytes", "4 bytes", "class"], rows).fmt(out)
}

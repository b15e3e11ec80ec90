//! The report for a terminal.

use super::table::{Scale, Table, grouped, percent, shortened};
use crate::profile::{Breakdown, Function, Item, Memory, Node, Summary};
use crate::{Profile, Program, analysis};
use axel8_sdk::spec::memory::{ROM, WORK_RAM};
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};

/// The report, with `rows` rows in each list. It covers each of the `chosen` pictures too.
pub fn text(profile: &Profile, chosen: &[u64], rows: usize) -> impl Display {
    fmt::from_fn(move |out| {
        summary(out, &profile.summary)?;
        let focus = profile.focus();
        writeln!(out, "\nCycles in the {}:", focus.name)?;
        breakdown(out, focus.breakdown, Scale::of(focus), rows)?;
        for detail in profile.details.iter().filter(|detail| chosen.contains(&detail.picture)) {
            let total_cycles = detail.breakdown.total_cycles;
            writeln!(out, "\nCycles in picture {}: {}", detail.picture, grouped(total_cycles))?;
            breakdown(out, &detail.breakdown, Scale { pictures: 1, total_cycles }, rows)?;
        }
        writeln!(out)?;
        memory_in_use(out, &profile.summary.memory, rows.div_ceil(4))
    })
}

/// The RAM and ROM that a cartridge takes before it runs, with the `rows` largest things in each.
pub fn memory(program: &Program, rows: usize) -> impl Display {
    let memory = analysis::memory::of(program, 0);
    fmt::from_fn(move |out| {
        let (statics, free) = (bytes(memory.statics), bytes(memory.free));
        writeln!(out, "RAM      {statics} bytes of statics, which leave {free} for the stack")?;
        writeln!(out, "ROM      {}", rom_use(&memory))?;
        let lists = [("in RAM", &memory.largest_in_ram), ("in ROM", &memory.largest_in_rom)];
        lists.into_iter().try_for_each(|(heading, items)| {
            let row = |item: &Item| [bytes(item.bytes), shortened(&item.name)];
            Table::new(["bytes", heading], items.iter().take(rows).map(row)).fmt(out)
        })
    })
}

fn summary(out: &mut Formatter, summary: &Summary) -> fmt::Result {
    let Summary { title, parameter, frames, pictures, late, cycles, timeline, .. } = summary;
    let parameter = if parameter.is_empty() { String::new() } else { format!(" ({parameter})") };
    let [frames, pictures, late] = [frames, pictures, late].map(|&count| grouped(count));
    writeln!(out, "{title}{parameter}: frames {frames}, pictures {pictures}, late {late}")?;
    if let Some(reason) = &summary.stopped {
        writeln!(out, "Stopped early by {reason}")?;
    }
    if let Some(worst) = summary.worst_picture {
        let rate = timeline.rates[(worst - timeline.first) as usize];
        let budget = summary.budget * u64::from(rate);
        let figures = [cycles.mean.round() as u64, cycles.median, cycles.p99, cycles.max];
        let row = |cells: [String; 4], name: String| {
            let [mean, median, p99, max] = cells;
            [mean, median, p99, max, name]
        };
        let shares = figures.map(|figure| percent(figure as f64, budget as f64));
        let rows = [
            row(figures.map(grouped), "cycles a picture".into()),
            row(shares, format!("of the budget of {}", grouped(budget))),
        ];
        let headings = ["mean", "median", "99th", "worst", &format!("(picture {worst})")];
        Table::new(headings, rows.into_iter()).fmt(out)?;
    }
    let asleep = percent(summary.sleep_cycles as f64, (summary.frames * summary.budget) as f64);
    write!(out, "\nAsleep: {asleep} of the time.")?;
    if summary.startup_cycles > 0 {
        write!(out, " Start-up: {} cycles.", grouped(summary.startup_cycles))?;
    }
    if summary.unfinished_cycles > 0 {
        let number = timeline.first + summary.pictures;
        write!(out, " Picture {number}: unfinished after {}.", grouped(summary.unfinished_cycles))?;
    }
    writeln!(out)?;
    let worst = summary.worst_picture.unwrap_or_default();
    summary.worst_lines.iter().try_for_each(|excess| {
        let (cycles, place) = (grouped(excess.cycles), &excess.place);
        write!(out, "Picture {worst} spent {cycles} more than the mean at {place}")?;
        match *excess.function == **place {
            true => writeln!(out),
            false => writeln!(out, ", in {}", shortened(&excess.function)),
        }
    })
}

fn breakdown(out: &mut Formatter, all: &Breakdown, scale: Scale, rows: usize) -> fmt::Result {
    let costs = |self_cycles, total, count: String, name: String| {
        let [self_share, share] = [self_cycles, total].map(|cycles| scale.share(cycles));
        [scale.count(self_cycles), self_share, scale.count(total), share, count, name]
    };
    let functions = listed_functions(all, rows).map(|function| {
        let is_inlined = function.inlined && function.calls == 0;
        let calls = if is_inlined { "inlined".into() } else { scale.count(function.calls) };
        costs(function.self_cycles, function.total, calls, shortened(&function.name))
    });
    Table::new(["self", "", "total", "", "calls", "function"], functions).fmt(out)?;

    let zones = all.zones.iter().take(rows).map(|zone| {
        costs(zone.self_cycles, zone.total, scale.count(zone.entries), zone.name.to_string())
    });
    Table::new(["self", "", "total", "", "entries", "zone"], zones).fmt(out)?;

    let place = |cycles, name| [scale.count(cycles), scale.share(cycles), name];
    if all.lines.is_empty() {
        let hottest = all.instructions.iter().take(rows);
        let rows = hottest.map(|hot| place(hot.cycles, format!("{:#08x}", hot.address)));
        Table::new(["self", "", "instruction"], rows).fmt(out)?;
    }
    let lines = all.lines.iter().take(rows).filter(|line| line.self_cycles > 0).map(|line| {
        place(
            line.self_cycles,
            format!("{:<20}  {}", line.source.to_string(), shortened(&line.function)),
        )
    });
    Table::new(["self", "", "line"], lines).fmt(out)?;

    classes(out, all, scale)?;
    if !all.hints.is_empty() {
        writeln!(out)?;
    }
    all.hints
        .iter()
        .try_for_each(|hint| writeln!(out, "Hint: {}.\n      {}", hint.finding, hint.advice))
}

/// The dearest by self cycles, then a few whose cost lies in what they call.
fn listed_functions(all: &Breakdown, rows: usize) -> impl Iterator<Item = &Function> {
    let busy = all.functions.partition_point(|function| function.self_cycles > 0);
    let (dearest, rest) = all.functions.split_at(rows.min(busy));
    // A function whose cycles are nearly all those of one callee would only repeat that callee.
    let passes_on = |[caller, next]: &&[Node; 2]| {
        next.depth > caller.depth
            && next.total >= (caller.total / 10 * 9).max(all.total_cycles / 20)
    };
    let wrappers = all.call_tree.array_windows().filter(passes_on);
    let wrappers: BTreeSet<&str> = wrappers.map(|[caller, _]| &*caller.name).collect();
    let is_telling = |function: &&Function| {
        function.total > all.total_cycles / 20 && !wrappers.contains(&*function.name)
    };
    let mut callers: Vec<&Function> = rest.iter().filter(is_telling).collect();
    callers.sort_by_key(|function| Reverse(function.total));
    dearest.iter().chain(callers.into_iter().take(rows / 2))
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

fn memory_in_use(out: &mut Formatter, memory: &Memory, listed: usize) -> fmt::Result {
    let [statics, stack, free, all] =
        [memory.statics, memory.stack, memory.free, WORK_RAM.size() as u32].map(bytes);
    let ram = format!("{statics} bytes of statics, {stack} of stack at most, {free} of {all} free");
    let lists =
        [("RAM", ram, &memory.largest_in_ram), ("ROM", rom_use(memory), &memory.largest_in_rom)];
    for (name, usage, largest) in lists {
        writeln!(out, "{name}: {usage}")?;
        for item in largest.iter().take(listed) {
            writeln!(out, "  {:>9}  {}", bytes(item.bytes), shortened(&item.name))?;
        }
    }
    Ok(())
}

fn rom_use(memory: &Memory) -> String {
    let share = percent(memory.rom.into(), ROM.size() as f64);
    format!(
        "{} bytes ({share} of 4 MB), of which {} are code",
        bytes(memory.rom),
        bytes(memory.code)
    )
}

fn bytes(count: u32) -> String {
    grouped(count.into())
}

//! What got dearer or cheaper since an earlier profile, as text.

use super::{Baseline, Function};
use crate::Profile;
use crate::report::table::{Table, grouped, shortened};
use crate::report::{Libraries, Listing};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::{self, Display};

/// A name, with its figure before and now.
type Change<'a> = (&'a str, [u64; 2]);

impl Baseline {
    /// How the runs differ, the changes in the main figures, and the largest among functions and zones.
    pub fn compare(&self, profile: &Profile, listing: Listing) -> impl Display {
        let differences = self.differences(profile);
        let tables = self.is_of_the_same_game(profile).then(|| self.tables(profile, listing));
        fmt::from_fn(move |out| {
            differences.iter().try_for_each(|sentence| writeln!(out, "\n{sentence}"))?;
            tables.iter().flatten().try_for_each(|table| table.fmt(out))
        })
    }

    fn tables(&self, profile: &Profile, listing: Listing) -> [Table<5>; 3] {
        let summary = &profile.summary;
        let old = &self.after_startup;
        let new = &profile.after_startup;
        // Runs of any length compare by their mean pictures.
        let weights = [
            self.cycles.mean / old.total_cycles.max(1) as f64,
            summary.cycles.mean / new.total_cycles.max(1) as f64,
        ];
        let mean = |side: usize, cycles: u64| (cycles as f64 * weights[side]).round() as u64;
        // Work that fills the time takes up whatever is saved, and would hide it.
        let both_fill = old.filling_cycles > 0 && new.filling_cycles > 0;

        let mut figures = vec![
            ("mean cycles", [mean(0, old.total_cycles), mean(1, new.total_cycles)]),
            ("worst cycles", [self.cycles.max, summary.cycles.max]),
            ("start-up cycles", [self.startup_cycles, summary.startup_cycles]),
            ("late pictures", [self.late, summary.late]),
            ("bytes of stack", [self.memory.stack, summary.memory.stack].map(u64::from)),
        ];
        if both_fill {
            let before = mean(0, old.total_cycles.saturating_sub(old.filling_cycles));
            let now = mean(1, new.total_cycles - new.filling_cycles);
            figures.insert(0, ("mean cycles of fixed work", [before, now]));
        }

        let cost = |self_cycles: u64, charged: u64, filling: u64| match listing.libraries {
            Libraries::Open => self_cycles,
            Libraries::Charged if both_fill => charged.saturating_sub(filling),
            Libraries::Charged => charged,
        };
        let cost_before = |it: &Function| cost(it.self_cycles, it.charged, it.filling);
        let functions = changes(
            old.functions.iter().map(|it| (&*it.name, mean(0, cost_before(it)))),
            new.functions
                .iter()
                .map(|it| (&*it.name, mean(1, cost(it.self_cycles, it.charged, it.filling)))),
            listing.rows,
        );
        let zones = changes(
            old.zones.iter().map(|zone| (&*zone.name, mean(0, zone.self_cycles))),
            new.zones.iter().map(|zone| (&*zone.name, mean(1, zone.self_cycles))),
            listing.rows,
        );
        [
            table("against the baseline", figures),
            table("self cycles of function", functions),
            table("self cycles of zone", zones),
        ]
    }
}

/// The `rows` largest changes.
fn changes<'a>(
    old: impl Iterator<Item = (&'a str, u64)>,
    new: impl Iterator<Item = (&'a str, u64)>,
    rows: usize,
) -> Vec<Change<'a>> {
    let mut by_name: BTreeMap<&str, [u64; 2]> = BTreeMap::new();
    for (side, (name, cycles)) in old.map(|cost| (0, cost)).chain(new.map(|cost| (1, cost))) {
        let sum = &mut by_name.entry(name).or_default()[side];
        *sum = sum.saturating_add(cycles);
    }
    let mut changes: Vec<Change> =
        by_name.into_iter().filter(|(_, [old, new])| old != new).collect();
    changes.sort_by_key(|(_, [old, new])| Reverse(old.abs_diff(*new)));
    changes.truncate(rows);
    changes
}

fn table(heading: &str, changes: Vec<Change>) -> Table<5> {
    let row = |(name, [old, new]): Change| {
        let sign = if new < old { "-" } else { "+" };
        let verdict = match (old, new) {
            _ if old == new => "same".into(),
            (0, _) => "new".into(),
            _ => format!("{sign}{:.1}%", 100.0 * old.abs_diff(new) as f64 / old as f64),
        };
        let change = format!("{sign}{}", grouped(old.abs_diff(new)));
        [grouped(old), grouped(new), change, verdict, shortened(name)]
    };
    Table::new(["before", "now", "change", "", heading], changes.into_iter().map(row))
}

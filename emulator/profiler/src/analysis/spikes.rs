//! Finding work that comes back every so many pictures.

use crate::recording::Finished;
use std::cmp::Reverse;

const MAX_SERIES: usize = 3;
const MAX_PERIOD: usize = 1024;
/// Fewer could be chance.
const LEAST_SPIKES: usize = 3;
/// The series are looked for through this many of the steepest rises.
const ANCHORS: usize = 24;
/// A spike rises by at least this part of its budget, and of the picture before.
const LEAST_RISE: u64 = 50;
/// And by at least this many times the usual step from one picture to the next.
const LEAST_STEPS: u64 = 3;

/// Pictures at a regular distance, that cost more than the ones before them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Series {
    pub period: u64,
    /// What three quarters of them rise by, at least. The rest may fall in a menu or a pause.
    pub rise: u64,
    /// The number of the one whose rise is the median, and that rise.
    pub example: u64,
    median_rise: u64,
}

/// A picture, with the fixed work that no series has explained yet.
struct Cost {
    picture: u64,
    cycles: u64,
    budget: u64,
}

impl Series {
    fn holds(&self, cost: &Cost) -> bool {
        cost.picture.abs_diff(self.example).is_multiple_of(self.period)
    }
}

/// The series among the `pictures`, the plainest first.
pub(super) fn find(pictures: &[Finished]) -> Vec<Series> {
    let cost = |finished: &Finished| Cost {
        picture: finished.picture.number,
        cycles: finished.fixed_cycles(),
        budget: finished.budget(),
    };
    let mut costs: Vec<Cost> = pictures.iter().map(cost).collect();
    let mut found = Vec::new();
    while found.len() < MAX_SERIES
        && let Some(series) = plainest_series(&costs)
    {
        // Frequent spikes would hide rare ones, so they are levelled.
        for cost in costs.iter_mut().filter(|cost| series.holds(cost)) {
            cost.cycles = cost.cycles.saturating_sub(series.median_rise);
        }
        found.push(series);
    }
    found
}

fn plainest_series(costs: &[Cost]) -> Option<Series> {
    let rise = |[before, cost]: &[Cost; 2]| {
        let rise = cost.cycles.saturating_sub(before.cycles);
        let least = cost.budget.max(before.cycles) / LEAST_RISE;
        if rise >= least { rise } else { 0 }
    };
    let rises: Vec<u64> = costs.array_windows().map(rise).collect();
    let mut anchors: Vec<usize> = (0..rises.len()).filter(|&index| rises[index] > 0).collect();
    anchors.sort_by_key(|&index| Reverse(rises[index]));
    anchors.truncate(ANCHORS);

    let series_through = |anchor: usize, period: usize| {
        let members = (anchor % period..rises.len()).step_by(period);
        let count = members.len();
        let risen = members.clone().filter(|&index| rises[index] > 0).count();
        // A short series needs every member, or any two large rises would make one.
        (count >= LEAST_SPIKES && count - risen <= (count - 1) / 4).then(|| {
            let mut members: Vec<usize> = members.collect();
            members.sort_by_key(|&index| rises[index]);
            let median = members[count / 2];
            Series {
                period: period as u64,
                rise: rises[members[(count - 1) / 4]],
                example: costs[median + 1].picture,
                median_rise: rises[median],
            }
        })
    };
    let through =
        |&anchor: &usize| (2..=MAX_PERIOD).filter_map(move |it| series_through(anchor, it));
    // Every multiple of a period makes a series too. The true one explains the most cycles.
    let mut in_order = rises.clone();
    in_order.sort_unstable();
    let found = anchors.iter().flat_map(through).filter(|series| stands_out(series, &in_order));
    let best = found.max_by_key(|series| (series.rise / series.period, Reverse(series.period)));
    best.filter(|series| series.rise >= LEAST_STEPS * usual_step(costs, series))
}

/// The median step from one picture to the next, with those of the series left out.
fn usual_step(costs: &[Cost], series: &Series) -> u64 {
    let others: Vec<&Cost> = costs.iter().filter(|cost| !series.holds(cost)).collect();
    let steps = others.array_windows().map(|[one, next]| one.cycles.abs_diff(next.cycles));
    let mut steps: Vec<u64> = steps.collect();
    steps.sort_unstable();
    steps.get(steps.len() / 2).copied().unwrap_or(0)
}

/// Whether such rises are rare outside the series. Otherwise it was picked out of noise.
fn stands_out(series: &Series, rises_in_order: &[u64]) -> bool {
    let count = rises_in_order.len();
    let as_high = count - rises_in_order.partition_point(|&rise| rise < series.rise);
    as_high as u64 <= 2 * (count as u64).div_ceil(series.period)
}

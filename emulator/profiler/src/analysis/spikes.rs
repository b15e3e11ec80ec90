//! Finding work that comes back every so many pictures.

use crate::recording::Finished;
use std::cmp::Reverse;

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
    /// The number of the one whose rise is the median.
    pub example: u64,
}

pub(super) fn highest_series(pictures: &[Finished]) -> Option<Series> {
    let rise = |[before, picture]: &[Finished; 2]| {
        let rise = picture.fixed_cycles().saturating_sub(before.fixed_cycles());
        let least = picture.budget().max(before.fixed_cycles()) / LEAST_RISE;
        if rise >= least { rise } else { 0 }
    };
    let rises: Vec<u64> = pictures.array_windows().map(rise).collect();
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
            Series {
                period: period as u64,
                rise: rises[members[(count - 1) / 4]],
                example: pictures[members[count / 2] + 1].picture.number,
            }
        })
    };
    let through =
        |&anchor: &usize| (2..=MAX_PERIOD).filter_map(move |it| series_through(anchor, it));
    // Every multiple of a period makes a series too. The true one explains the most cycles.
    let mut in_order = rises.clone();
    in_order.sort_unstable();
    let found = anchors.iter().flat_map(through).filter(|series| stands_out(series, &in_order));
    let best = found.max_by_key(|series| {
        (u128::from(series.rise).pow(2) / u128::from(series.period), Reverse(series.period))
    });
    best.filter(|series| series.rise >= LEAST_STEPS * usual_step(pictures, series))
}

/// The median step from one picture to the next, with those of the series left out.
fn usual_step(pictures: &[Finished], series: &Series) -> u64 {
    let is_outside =
        |it: &&Finished| !it.picture.number.abs_diff(series.example).is_multiple_of(series.period);
    let costs: Vec<u64> = pictures.iter().filter(is_outside).map(Finished::fixed_cycles).collect();
    let steps = costs.array_windows().map(|&[one, next]| one.abs_diff(next));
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

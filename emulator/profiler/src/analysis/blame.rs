//! Which lines made one picture dearer than others.

use crate::profile::{Blame, Breakdown, Excess, Place};
use crate::recording::Finished;
use crate::{NoSuchPicture, Recording};
use axel8_profiler_core::Values;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// How many lines are blamed.
const BLAMED: usize = 3;

/// Which cycles are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Work {
    All,
    /// Not those that only fill the time left.
    Fixed,
}

impl Work {
    fn of(self, cycles: u64, filling: u64) -> u64 {
        if self == Self::Fixed { cycles.saturating_sub(filling) } else { cycles }
    }
}

/// Compares single pictures with the usual.
pub(super) struct Accuser<'a, 'b> {
    pub recording: &'a mut Recording<'b>,
    pub mean: &'a Breakdown,
    /// The pictures that have been counted, so that none is counted twice.
    pub counted: BTreeMap<u64, Breakdown>,
}

impl Accuser<'_, '_> {
    pub fn blame(&mut self, picture: u64, work: Work) -> Result<Blame, NoSuchPicture> {
        let compared_with = self.ordinary_like(picture);
        Ok(Blame { picture, compared_with, lines: self.excesses(picture, compared_with, work)? })
    }

    /// The median picture of the same rate, if the mean one is a mixture of rates.
    fn ordinary_like(&self, picture: u64) -> Option<u64> {
        let all = self.recording.pictures_after_startup();
        let budget = all.iter().find(|finished| finished.picture.number == picture)?.budget();
        let mut alike: Vec<&Finished> = all.iter().filter(|it| it.budget() == budget).collect();
        alike.sort_by_key(|finished| finished.picture.cycles);
        let median = alike[(alike.len() - 1) / 2].picture.number;
        (alike.len() < all.len() && median != picture).then_some(median)
    }

    /// Against the `ordinary` picture, or else the mean one.
    pub fn excesses(
        &mut self,
        picture: u64,
        ordinary: Option<u64>,
        work: Work,
    ) -> Result<Vec<Excess>, NoSuchPicture> {
        for number in [picture].into_iter().chain(ordinary) {
            if !self.counted.contains_key(&number) {
                let start = self.recording.start_of(number)?;
                let Recording { replayer, inputs, .. } = self.recording;
                let stretch = replayer.count(&start, u64::MAX, *inputs);
                self.counted
                    .insert(number, replayer.break_down(&[&stretch], 1, &Values::default()));
            }
        }
        let (usual, count) = match ordinary {
            Some(ordinary) => (&self.counted[&ordinary], 1),
            None => (self.mean, self.recording.pictures_after_startup().len() as u64),
        };
        Ok(excesses(&self.counted[&picture], usual, count, work))
    }
}

/// The places that explain at least a twentieth of what `picture` cost above the mean of the
/// `usual` ones, of which there are `count`.
fn excesses(picture: &Breakdown, usual: &Breakdown, count: u64, work: Work) -> Vec<Excess> {
    let mean = |cycles: u64| (cycles + count / 2) / count;
    let key = |place: &Place| (place.source.clone(), place.function.clone());
    let usual_places = places(usual, work).into_iter();
    let usual_places: FxHashMap<_, _> =
        usual_places.map(|it| (key(&it.place), it.cycles)).collect();
    let mut excesses = places(picture, work);
    for excess in &mut excesses {
        let usual = usual_places.get(&key(&excess.place)).copied().unwrap_or(0);
        excess.cycles = excess.cycles.saturating_sub(mean(usual));
    }
    let total = |all: &Breakdown| work.of(all.total_cycles, all.filling_cycles);
    let noticeable = total(picture).saturating_sub(mean(total(usual))) / 20;
    excesses.retain(|excess| excess.cycles > noticeable);
    excesses.sort_by_key(|excess| Reverse(excess.cycles));
    excesses.truncate(BLAMED);
    excesses
}

/// Cycles by line, or by function if there are no lines.
fn places(breakdown: &Breakdown, work: Work) -> Vec<Excess> {
    if breakdown.lines.is_empty() {
        let functions = breakdown.functions.iter().map(|function| Excess {
            place: Place::new(function.name.clone(), None),
            cycles: work.of(function.charged, function.filling),
        });
        return functions.collect();
    }
    let lines = breakdown.lines.iter().filter(|line| line.self_cycles > 0).map(|line| Excess {
        place: Place::new(line.function.clone(), Some(line.source.clone())),
        cycles: work.of(line.self_cycles, line.filling),
    });
    lines.collect()
}

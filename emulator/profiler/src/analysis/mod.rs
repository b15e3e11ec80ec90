//! From a [`Recording`] to a [`Profile`].

mod blame;
pub(crate) mod memory;
mod spikes;

use crate::profile::{Blame, Breakdown, Detail, FixedWork, Spikes};
use crate::profile::{Statistics, Summary, Timeline, VERSION};
use crate::recording::Finished;
use crate::{NoSuchPicture, Profile, Recording};
use axel8_machine::Status;
use axel8_profiler_core::{Values, label};
use axel8_sdk::spec::CYCLES_PER_FRAME;
use blame::{Accuser, Work};
use std::collections::BTreeSet;

/// Watching values takes about ten times as long as counting. So besides the pictures that stand
/// out, only one is watched for each so many frames of the run.
const FRAMES_FOR_EACH_WATCHED: u64 = 600;
const MAX_WATCHED: u64 = 16;
/// Of a longer picture, only this many frames are watched.
const MAX_FRAMES_WATCHED: u64 = 2;

impl Recording<'_> {
    /// Works out the profile, with the detail of the `chosen` pictures.
    pub fn profile(&mut self, title: &str, chosen: &[u64]) -> Result<Profile, NoSuchPicture> {
        let numbers: BTreeSet<u64> = chosen.iter().copied().collect();
        let details = numbers.into_iter().map(|number| self.detail(number));
        let details = details.collect::<Result<Vec<_>, _>>()?;

        let series = spikes::find(self.pictures_after_startup());
        let heaviest = self.greatest(fixed_share);
        let watched = self.choose_watched(series.first().map(|it| it.example).or(heaviest));
        let values = self.watch(&watched)?;
        let count = self.pictures_after_startup().len() as u64;
        let stretches = [&self.startup, &self.after_startup, &self.unfinished];
        let whole = self.replayer.break_down(&stretches, self.pictures.len() as u64, &values);
        let after_startup = self.replayer.break_down(&[&self.after_startup], count, &values);
        let unfinished = self.replayer.break_down(&[&self.unfinished], 1, &values);

        let mut summary = self.summary(title, &whole, watched);
        let counted = details.iter().map(|detail| (detail.picture, detail.breakdown.clone()));
        let mut accuser =
            Accuser { recording: self, mean: &after_startup, counted: counted.collect() };
        if let Some(dearest) = summary.worst_picture {
            summary.worst_lines = accuser.excesses(dearest, None, Work::All)?;
        }
        if let Some(worst) = accuser.recording.greatest(share) {
            summary.worst_by_budget = Some(accuser.blame(worst, Work::All)?);
        }
        if let Some(heaviest) = heaviest.filter(|_| after_startup.filling_cycles > 0) {
            let worst = accuser.blame(heaviest, Work::Fixed)?;
            let pictures = accuser.recording.pictures_after_startup();
            let cycles = statistics(pictures, Finished::fixed_cycles, |cycles| cycles as f64);
            let budget_share = statistics(pictures, fixed_share, |share| share);
            summary.fixed_work = Some(FixedWork { cycles, budget_share, worst });
        }
        for spikes::Series { period, rise, example, .. } in series {
            let compared_with = Some(example - 1);
            let lines = accuser.excesses(example, compared_with, Work::Fixed)?;
            let example = Blame { picture: example, compared_with, lines };
            // Spikes of uneven height leave a rest, which can look like another series.
            let cause = |blame: &Blame| blame.lines.first().map(|it| it.place.text.clone());
            let is_known = |known: &Spikes| {
                period.is_multiple_of(known.period) && cause(&known.example) == cause(&example)
            };
            if !summary.spikes.iter().any(is_known) {
                summary.spikes.push(Spikes { period, rise, example });
            }
        }
        Ok(Profile { summary, whole, after_startup, unfinished, details })
    }

    /// The picture that took the greatest share of its budget, and the one that cost the most.
    pub fn worst_pictures(&self) -> Vec<u64> {
        self.greatest(share).into_iter().chain(self.greatest(cycles)).collect()
    }

    fn detail(&mut self, picture: u64) -> Result<Detail, NoSuchPicture> {
        let start = self.start_of(picture)?;
        Ok(self.replayer.detail(&start, self.inputs))
    }

    /// The first picture after start-up with the greatest `cost`.
    fn greatest<Cost: PartialOrd>(&self, cost: fn(&Finished) -> Cost) -> Option<u64> {
        let pictures = self.pictures_after_startup().iter();
        let greatest =
            pictures.reduce(|best, next| if cost(next) > cost(best) { next } else { best });
        Some(greatest?.picture.number)
    }

    /// A picture that stands out, and some that are spread evenly and quick to return to.
    fn choose_watched(&self, outstanding: Option<u64>) -> BTreeSet<u64> {
        let frames = self.machine.frames() - self.first_frame;
        let wanted = frames.div_ceil(FRAMES_FOR_EACH_WATCHED).clamp(1, MAX_WATCHED) as usize;
        let starts = self.checkpoints.all().iter().map(|checkpoint| checkpoint.picture);
        let starts: Vec<u64> =
            starts.filter(|it| (1..self.machine.pictures()).contains(it)).collect();
        let middles = (0..wanted).map(|part| (2 * part + 1) * starts.len() / (2 * wanted));
        middles.filter_map(|index| starts.get(index).copied()).chain(outstanding).collect()
    }

    fn watch(&mut self, pictures: &BTreeSet<u64>) -> Result<Values, NoSuchPicture> {
        let mut values = Values::default();
        for &picture in pictures {
            let start = self.start_of(picture)?;
            let end_frame = start.frame + MAX_FRAMES_WATCHED;
            self.replayer.sample(&start, end_frame, self.inputs, &mut values);
        }
        Ok(values)
    }

    /// The figures of the run, with nothing blamed yet.
    fn summary(&self, title: &str, whole: &Breakdown, watched: BTreeSet<u64>) -> Summary {
        let Self { machine, pictures, first_frame, .. } = self;
        let budget = u64::from(CYCLES_PER_FRAME);
        let frames = machine.frames() - first_frame;
        let first = pictures.first().map_or(machine.pictures(), |first| first.picture.number);
        let filling = pictures.iter().filter(|_| whole.filling_cycles > 0);
        let timeline = Timeline {
            first,
            cycles: pictures.iter().map(cycles).collect(),
            rates: pictures.iter().map(|finished| finished.picture.rate).collect(),
            filling: filling.map(|finished| finished.filling_cycles).collect(),
        };
        let memory = memory::of(&self.program, self.replayer.counter.deepest_stack().as_ref());
        Summary {
            version: VERSION,
            title: label(title),
            parameter: label(machine.parameter().as_str()),
            budget,
            first_frame: *first_frame,
            frames,
            stopped: self.reason_for_stopping().as_deref().map(label),
            pictures: pictures.len() as u64,
            late: pictures.iter().filter(|finished| finished.picture.late).count() as u64,
            cycles: statistics(self.pictures_after_startup(), cycles, |cycles| cycles as f64),
            budget_share: statistics(self.pictures_after_startup(), share, |share| share),
            worst_picture: self.greatest(cycles),
            worst_lines: Vec::new(),
            worst_by_budget: None,
            fixed_work: None,
            spikes: Vec::new(),
            watched_pictures: watched.into_iter().collect(),
            startup_cycles: pictures.first().filter(|_| first == 0).map_or(0, cycles),
            unfinished_cycles: whole.total_cycles - timeline.cycles.iter().sum::<u64>(),
            sleep_cycles: (frames * budget).saturating_sub(whole.total_cycles),
            timeline,
            memory,
        }
    }

    fn reason_for_stopping(&self) -> Option<String> {
        match self.machine.status() {
            Status::Running => None,
            Status::Exited(status) => Some(format!("exit with status {status}")),
            // A panic's message ends with the path of its file.
            Status::Faulted(fault) => {
                let folders = self.program.paths.hidden_folders();
                Some(
                    folders.iter().fold(fault.to_string(), |text, folder| text.replace(folder, "")),
                )
            }
        }
    }
}

fn cycles(finished: &Finished) -> u64 {
    finished.picture.cycles
}

fn share(finished: &Finished) -> f64 {
    finished.picture.cycles as f64 / finished.budget() as f64
}

fn fixed_share(finished: &Finished) -> f64 {
    finished.fixed_cycles() as f64 / finished.budget() as f64
}

/// Percentiles are by nearest rank, so each is the cost of a real picture.
fn statistics<Cost: Copy + Default>(
    pictures: &[Finished],
    cost: fn(&Finished) -> Cost,
    as_number: fn(Cost) -> f64,
) -> Statistics<Cost> {
    let mut costs: Vec<Cost> = pictures.iter().map(cost).collect();
    costs.sort_unstable_by(|&a, &b| as_number(a).total_cmp(&as_number(b)));
    let Some(&max) = costs.last() else { return Statistics::default() };
    let percentile = |percent: usize| costs[(costs.len() * percent).div_ceil(100) - 1];
    let mean = costs.iter().copied().map(as_number).sum::<f64>() / costs.len() as f64;
    Statistics { mean, median: percentile(50), p99: percentile(99), max }
}

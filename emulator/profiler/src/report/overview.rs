//! The top of the text report: what pictures cost, and why some cost more.

use super::table::{Table, grouped, percent, shortened};
use crate::Profile;
use crate::profile::{Blame, Excess, Place, Spikes, Statistics, Summary};
use std::fmt::{self, Display, Formatter};

pub(super) fn write(out: &mut Formatter, profile: &Profile) -> fmt::Result {
    let summary = &profile.summary;
    let Summary { title, parameter, frames, pictures, late, .. } = summary;
    let parameter = if parameter.is_empty() { String::new() } else { format!(" ({parameter})") };
    let [frames, pictures, late] = [frames, pictures, late].map(|&count| grouped(count));
    writeln!(out, "{title}{parameter}: frames {frames}, pictures {pictures}, late {late}")?;
    if let Some(reason) = &summary.stopped {
        writeln!(out, "Stopped early by {reason}")?;
    }
    if let Some(worst) = &summary.worst_by_budget {
        costs(summary, worst.picture).fmt(out)?;
    }
    writeln!(out)?;
    sleep(out, summary)?;
    headroom(out, profile)?;
    outliers(out, summary)
}

fn costs(summary: &Summary, worst: u64) -> Table<5> {
    let (worst_cycles, budget) = summary.cost_and_budget(worst);
    let rates = &summary.timeline.rates[usize::from(summary.startup_cycles > 0)..];
    let has_one_rate = rates.iter().all(|&rate| rate == rates[0]);
    let of_budget = match has_one_rate {
        true => format!("of the budget of {}", grouped(budget)),
        false => "of each picture's own budget".into(),
    };
    // With several rates, the picture of a percentile by cycles is not the one by share.
    let [median, p99] = [summary.cycles.median, summary.cycles.p99]
        .map(|cycles| if has_one_rate { grouped(cycles) } else { "-".into() });
    let mean = grouped(summary.cycles.mean.round() as u64);
    let cycles = [mean, median, p99, grouped(worst_cycles), "cycles a picture".into()];
    let shares = |Statistics { mean, median, p99, max }, name| {
        let [mean, median, p99, max] = [mean, median, p99, max].map(|share| percent(share, 1.0));
        [mean, median, p99, max, name]
    };
    let mut rows = vec![cycles, shares(summary.budget_share, of_budget)];
    if let Some(fixed) = &summary.fixed_work {
        let name = format!("is fixed work (most in picture {})", fixed.worst.picture);
        rows.push(shares(fixed.budget_share, name));
    }
    Table::new(["mean", "median", "99th", "worst", &format!("(picture {worst})")], rows.into_iter())
}

fn sleep(out: &mut Formatter, summary: &Summary) -> fmt::Result {
    let asleep = percent(summary.sleep_cycles as f64, (summary.frames * summary.budget) as f64);
    write!(out, "Asleep: {asleep} of the time.")?;
    if summary.startup_cycles > 0 {
        write!(out, " Start-up: {} cycles.", grouped(summary.startup_cycles))?;
    }
    if summary.unfinished_cycles > 0 {
        let number = summary.timeline.first + summary.pictures;
        write!(out, " Picture {number}: unfinished after {}.", grouped(summary.unfinished_cycles))?;
    }
    writeln!(out)
}

fn headroom(out: &mut Formatter, profile: &Profile) -> fmt::Result {
    let Some(fixed) = &profile.summary.fixed_work else { return Ok(()) };
    let zones = profile.after_startup.zones.iter().filter(|zone| zone.fills_time);
    let names: Vec<String> = zones.take(3).map(|zone| format!("`{}`", zone.name)).collect();
    let left = |share: f64| percent((1.0 - share).max(0.0), 1.0);
    writeln!(
        out,
        "Headroom: fixed work leaves {} of the budget for {} to fill, and {} at worst.",
        left(fixed.budget_share.mean),
        names.join(" and "),
        left(fixed.budget_share.max)
    )
}

/// Explains the worst picture and the spikes, each once.
fn outliers(out: &mut Formatter, summary: &Summary) -> fmt::Result {
    // Work that fills the time makes every picture nearly full, so only a late one is news.
    let worst = match &summary.fixed_work {
        Some(fixed) if summary.late == 0 => Some(&fixed.worst),
        _ => summary.worst_by_budget.as_ref(),
    };
    let mut explained = Vec::new();
    for Spikes { period, rise, example } in &summary.spikes {
        write!(out, "Spikes: one picture in every {period} costs {} more", grouped(*rise))?;
        if let Some(Excess { place, .. }) = example.lines.first() {
            write!(out, " at {}", describe(place))?;
            explained.push(&*place.text);
        }
        writeln!(out, " (such as picture {})", example.picture)?;
    }
    worst.map_or(Ok(()), |worst| blame(out, worst, &explained))
}

fn blame(out: &mut Formatter, blame: &Blame, explained: &[&str]) -> fmt::Result {
    let usual = blame.compared_with.map_or("the mean".into(), |other| format!("picture {other}"));
    for excess in blame.lines.iter().filter(|excess| !explained.contains(&&*excess.place.text)) {
        let cycles = grouped(excess.cycles);
        let place = describe(&excess.place);
        writeln!(out, "Picture {} spent {cycles} more than {usual} at {place}", blame.picture)?;
    }
    Ok(())
}

fn describe(place: &Place) -> String {
    match place.source {
        Some(_) => format!("{}, in {}", place.text, shortened(&place.function)),
        None => place.text.clone(),
    }
}

//! What a race leaves in save memory and in the log.

use crate::rules::{Cup, Entry, Medal, Mode, Order, Run, Time};
use crate::save::{self, Contest};
use crate::screens::destination::Outcome;
use axel8_sdk::log;
use core::fmt::{self, Display};

fn or_none(value: Option<impl Display>) -> impl Display {
    fmt::from_fn(move |formatter| match &value {
        Some(value) => value.fmt(formatter),
        None => formatter.write_str("none"),
    })
}

#[inline(never)]
pub fn log_start(entry: Entry) {
    let rivals = fmt::from_fn(|formatter| {
        let players = entry.mode.players();
        entry
            .mode
            .skill()
            .map_or(Ok(()), |skill| write!(formatter, " rivals={} players={players}", skill.name()))
    });
    let best = or_none(save::best_time(entry.course));
    log!(
        "race started: course={} name=\"{}\"{rivals} best={best}",
        entry.course + 1,
        entry.course().name
    );
}

/// Saves what was won. `run` is how a time trial was flown.
#[inline(never)]
pub fn keep(outcome: &Outcome, run: &Run) {
    let Entry { course, mode } = outcome.entry;
    let beats_record = |time: Time| outcome.record.is_none_or(|record| time < record);
    match mode {
        Mode::Trial if outcome.times[0].is_some_and(beats_record) => save::store_run(course, run),
        Mode::Race(skill) | Mode::Cup(Cup { skill, .. }) => {
            Contest::Course(course, skill).award(outcome.order.place_of(0));
        }
        Mode::Trial | Mode::Duel(_) => {}
    }
    (0..mode.players()).for_each(|player| log_finish(outcome, player));
    if let Mode::Cup(cup) = mode {
        keep_cup(cup.after(&outcome.order), &outcome.order);
    }
}

fn log_finish(Outcome { entry, order, times, .. }: &Outcome, player: usize) {
    let place = order.place_of(player);
    let medal = match entry.mode {
        Mode::Trial => times[player].and_then(|time| entry.course().medal(time)),
        _ => Medal::for_place(place),
    };
    let among_rivals = fmt::from_fn(|formatter| match entry.mode {
        Mode::Trial => Ok(()),
        _ => write!(formatter, " player={} place={}", player + 1, place + 1),
    });
    log!(
        "race finished: course={} time={} medal={} best={}{among_rivals}",
        entry.course + 1,
        or_none(times[player]),
        or_none(medal.map(Medal::name)),
        or_none(save::best_time(entry.course)),
    );
}

fn keep_cup(cup: Cup, latest: &Order) {
    save::store_cup(cup);
    if cup.next_race().is_none() {
        let place = cup.table(latest).place_of(0);
        Contest::Series(cup.series, cup.skill).award(place);
        let medal = or_none(Medal::for_place(place).map(Medal::name));
        log!(
            "cup finished: name=\"{}\" points={} medal={medal} place={}",
            cup.name(),
            cup.points[0],
            place + 1
        );
    }
}

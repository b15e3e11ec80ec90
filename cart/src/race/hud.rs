//! The clock, the gauges and the messages of a race.

use super::Race;
use super::craft::{CHARGE_TO_LIGHT, Contact, Craft, FULL_CHARGE};
use super::time::Split;
use super::trial::{Event, PENALTY, Phase, Trial};
use crate::assets::{CYAN, GOLD, GREEN, GREY, INK, RED, WHITE};
use crate::save::{self, Record};
use crate::ui::{self, HEIGHT, MIDDLE, WIDTH};
use axel8_sdk::Screen;

/// Frames that a message stays up.
const NEWS_FRAMES: u32 = 80;
const GAUGE_WIDTH: i32 = 40;
/// Kilometres an hour at one cell a frame, taking a cell as three metres.
const KILOMETRES_AN_HOUR: i32 = 648;

pub fn draw(screen: &mut Screen, Race { trial, age, .. }: &Race) {
    let Trial { craft, course, passed, time, .. } = trial;
    if let Phase::Countdown(_) = trial.phase {
        screen.fill_rect(0, 0, WIDTH, 17, INK);
        ui::caption(screen, 2, course.name, WHITE);
        ui::caption(screen, 10, course.hint, GOLD);
        let pitch = if save::inverted() { "Down" } else { "Up" };
        ui::hints(
            screen,
            &[("Arrows", "steer"), (pitch, "climbs"), ("Z", "boost"), ("X", "brake")],
        );
        return;
    }
    ui::tag(screen, 2, 2, format_args!("Time {time}"), WHITE);
    ui::tag(screen, -2, 2, format_args!("Gate {passed}/{}", course.gates()), WHITE);
    if trial.phase == Phase::Flying {
        draw_gauges(screen, craft, *age);
    }
}

fn draw_gauges(screen: &mut Screen, craft: &Craft, age: u32) {
    let speed = (craft.speed * KILOMETRES_AN_HOUR).floor();
    ui::tag(screen, -2, HEIGHT - 9, format_args!("{speed} km/h"), WHITE);

    let ready = craft.charge >= CHARGE_TO_LIGHT;
    let (label, color) = match craft.contact {
        _ if craft.boosting => ("BOOST!", WHITE),
        Contact::Low if ready => ("Z to boost", if age % 8 < 4 { GREEN } else { CYAN }),
        Contact::Low => ("Charging", GREEN),
        _ if ready => ("Z to boost", CYAN),
        _ => ("Fly low", GREY),
    };
    screen.fill_rect(2, HEIGHT - 14, GAUGE_WIDTH + 2, 7, INK);
    screen.text(3, HEIGHT - 13, label, color);
    ui::gauge(screen, 3, HEIGHT - 6, GAUGE_WIDTH, craft.charge * GAUGE_WIDTH / FULL_CHARGE, color);
}

/// Says what has just happened.
pub fn draw_news(screen: &mut Screen, race: &Race) {
    const Y: i32 = 24;
    match race.news {
        (_, NEWS_FRAMES..) | (Event::Recovered, _) | (Event::Go, 30..) => {}
        (Event::Count(number), _) => {
            ui::headline(screen, Y, ["1", "2", "3"][usize::from(number) - 1], WHITE)
        }
        (Event::Go, _) => ui::headline(screen, Y, "GO!", GREEN),
        (Event::Passed, _) => draw_split(screen, race),
        (Event::Missed, _) => {
            ui::tag(screen, MIDDLE - 36, Y, format_args!("MISSED GATE: +{PENALTY}"), RED)
        }
        (Event::Strayed, _) => ui::headline(screen, Y, "OFF COURSE", RED),
        (Event::Crashed, _) => ui::headline(screen, Y, "CRASH!", RED),
        (Event::Finished, _) => ui::headline(screen, Y, "FINISH!", GOLD),
    }
}

/// The time at the last gate, against the record's if there is one.
fn draw_split(screen: &mut Screen, Race { trial, number, .. }: &Race) {
    let gate = trial.passed - 1;
    let time = trial.splits[gate];
    match Record::of(*number).map(|record| Split { time, record: record.split(gate) }) {
        Some(split) => {
            let color = if split.is_ahead() { GREEN } else { RED };
            ui::tag(screen, 2, 10, format_args!("Split {split}"), color);
        }
        None => ui::tag(screen, 2, 10, format_args!("Split {time}"), GOLD),
    }
}

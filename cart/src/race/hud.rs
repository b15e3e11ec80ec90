//! The clock, the gauges and the messages of a race.

use super::Race;
use super::craft::{CHARGE_TO_LIGHT, Contact, FULL_CHARGE};
use super::time::Split;
use super::trial::{Event, PENALTY, Phase, Trial};
use crate::assets::{CYAN, GOLD, GREEN, GREY, RED, WHITE};
use crate::save::{self, Record};
use crate::ui::{self, HEIGHT, MIDDLE, WIDTH, outlined};
use axel8_sdk::Screen;

/// Frames that a message stays up.
const NEWS_FRAMES: u32 = 80;
const GAUGE_WIDTH: i32 = 40;
/// Kilometres an hour at one cell a frame, taking a cell as three metres.
const KILOMETRES_AN_HOUR: i32 = 648;

pub fn draw(screen: &mut Screen, Race { trial, age, .. }: &Race) {
    let Trial { craft, course, passed, .. } = trial;
    if let Phase::Countdown(_) = trial.phase {
        screen.text_with(MIDDLE, 4, course.name, outlined(WHITE).scale(2).centered());
        screen.text_with(MIDDLE, 18, course.hint, outlined(GOLD).centered());
        let pitch = if save::inverted() { "Down" } else { "Up" };
        ui::hints(
            screen,
            &[("Arrows", "steer"), (pitch, "climbs"), ("Z", "boost"), ("X", "brake")],
        );
        return;
    }
    screen.text_with(3, 3, trial.time, outlined(WHITE).scale(2));
    let right = outlined(WHITE).right_aligned();
    screen.text_with(WIDTH - 2, 3, format_args!("Gate {passed}/{}", course.gates()), right);
    let speed = (craft.speed * KILOMETRES_AN_HOUR).floor();
    screen.text_with(WIDTH - 2, HEIGHT - 8, format_args!("{speed} km/h"), right);

    let ready = craft.charge >= CHARGE_TO_LIGHT;
    let (label, color) = match craft.contact {
        _ if craft.boosting => ("BOOST", WHITE),
        Contact::Low if ready => ("Z: boost", if age / 4 % 2 == 0 { WHITE } else { CYAN }),
        Contact::Low => ("Charging", GREEN),
        _ if ready => ("Z: boost", CYAN),
        _ => ("Fly low to charge", GREY),
    };
    screen.text_with(3, HEIGHT - 14, label, outlined(WHITE));
    ui::gauge(screen, 4, HEIGHT - 6, GAUGE_WIDTH, craft.charge * GAUGE_WIDTH / FULL_CHARGE, color);
}

/// Says what has just happened.
pub fn draw_news(screen: &mut Screen, race: &Race) {
    let (event, age) = race.news;
    let large = |color| outlined(color).scale(4).centered();
    match event {
        _ if age > NEWS_FRAMES => {}
        Event::Count(number) => _ = screen.text_with(MIDDLE, 30, number, large(WHITE)),
        Event::Go if age < NEWS_FRAMES / 2 => _ = screen.text_with(MIDDLE, 30, "GO!", large(GREEN)),
        Event::Go | Event::Recovered => {}
        Event::Passed => draw_split(screen, race),
        Event::Missed => ui::headline(screen, 24, format_args!("MISSED +{PENALTY}"), RED),
        Event::Strayed => ui::headline(screen, 24, "OFF COURSE", RED),
        Event::Crashed => ui::headline(screen, 24, "CRASH!", RED),
        Event::Finished => ui::headline(screen, 24, "FINISH!", GOLD),
    }
}

/// The time at the last gate, against the record's if there is one.
fn draw_split(screen: &mut Screen, Race { trial, number, .. }: &Race) {
    let gate = trial.passed - 1;
    let time = trial.splits[gate];
    match Record::of(*number).map(|record| Split { time, record: record.split(gate) }) {
        Some(split) => {
            screen.text_with(3, 16, split, outlined(if split.is_ahead() { GREEN } else { RED }))
        }
        None => screen.text_with(3, 16, time, outlined(GOLD)),
    };
}

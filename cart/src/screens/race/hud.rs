//! The clock, the gauges and the messages of a race, in one player's part of the screen.

use super::seat::Seat;
use crate::assets::{CYAN, GOLD, GREEN, GREY, INK, NAVY, RED, WHITE};
use crate::rules::{
    CHARGE_TO_LIGHT, Contact, Craft, Event, FULL_CHARGE, Ghost, Mode, PENALTY, Phase, Race, Racer,
    Split,
};
use crate::save::Switch;
use crate::things::Livery;
use crate::ui::{self, Hint, MIDDLE, WIDTH};
use axel8_sdk::{Buttons, Screen, TextStyle, input};

/// The most that this costs, with the pointer, the streaks and the player's shadow.
pub const CYCLES: u32 = 36_000;
/// Frames that a message stays up.
const NEWS_FRAMES: u32 = 80;
const GAUGE_WIDTH: i32 = 40;
/// The width of the line that shows how far each racer has come.
const TRACK_WIDTH: i32 = 72;
/// Kilometres an hour at one cell a frame, taking a cell as three metres.
const KILOMETRES_AN_HOUR: i32 = 648;

pub fn draw(screen: &mut Screen, race: &Race, player: usize, seat: &Seat) {
    let racer = &race.racers[player];
    let rows = seat.viewport.rows();
    let is_alone = race.players().len() == 1;
    if let Phase::Countdown(_) = racer.phase {
        if is_alone {
            screen.fill_rect(0, 0, WIDTH, 17, INK);
            ui::caption(screen, 2, racer.course.name, WHITE);
            ui::caption(screen, 10, racer.course.hint, GOLD);
        }
        return draw_controls(screen, player, rows.end);
    }
    let top = rows.start + 2;
    ui::tag(screen, 2, top, format_args!("{}", racer.time), WHITE);
    if race.entry.mode == Mode::Trial {
        ui::tag(
            screen,
            -2,
            top,
            format_args!("Gate {}/{}", racer.passed, racer.course.gates()),
            WHITE,
        );
    } else {
        draw_standing(screen, race, player, top);
    }
    if racer.phase == Phase::Flying {
        draw_boost(screen, &racer.craft, player, rows.end, seat.age);
        if is_alone {
            let speed = (racer.craft.speed * KILOMETRES_AN_HOUR).floor();
            ui::tag(screen, -2, rows.end - 9, format_args!("{speed} km/h"), WHITE);
        }
    }
}

fn draw_controls(screen: &mut Screen, player: usize, bottom: i32) {
    let climb = if Switch::Inverted(player).is_on() { Buttons::DOWN } else { Buttons::UP };
    let hints = [
        Hint::pad(player, "steer"),
        Hint::button(player, climb, "climbs"),
        Hint::button(player, Buttons::A, "boost"),
        Hint::button(player, Buttons::B, "brake"),
    ];
    ui::hints_at(screen, bottom, &hints);
}

/// The player's place, and a mark for each racer on the way to the finish.
fn draw_standing(screen: &mut Screen, race: &Race, player: usize, top: i32) {
    const LEFT: i32 = MIDDLE - TRACK_WIDTH / 2;
    let place = race.place(player);
    let color = if place == 0 { GOLD } else { WHITE };
    screen.fill_rect(WIDTH - 20, top, 18, 12, INK);
    screen.text_with(WIDTH - 19, top + 1, place + 1, TextStyle::new(color).scale(2));
    screen.text(WIDTH - 11, top + 1, ui::ordinal_suffix(place), color);

    screen.fill_rect(LEFT, top + 3, TRACK_WIDTH + 2, 1, NAVY);
    for (number, racer) in race.racers.iter().enumerate() {
        let x = LEFT + racer.passed as i32 * TRACK_WIDTH / racer.course.gates() as i32;
        screen.fill_rect(
            x,
            top + 2 * number as i32,
            3,
            2,
            Livery::of(number, race.entry.mode).color,
        );
    }
}

fn draw_boost(screen: &mut Screen, craft: &Craft, player: usize, bottom: i32, age: u32) {
    let is_ready = craft.charge >= CHARGE_TO_LIGHT;
    let is_charging = craft.drafting || craft.contact == Contact::Low;
    let key = input::label(player, Buttons::A);
    let (label, color) = match (is_ready, is_charging) {
        _ if craft.boosting => (["BOOST!", ""], WHITE),
        (true, true) if age % 8 < 4 => ([key, " to boost"], GREEN),
        (true, _) => ([key, " to boost"], CYAN),
        _ if craft.drafting => (["Slipstream", ""], GREEN),
        (false, true) => (["Charging", ""], GREEN),
        (false, false) => (["Fly low", ""], GREY),
    };
    screen.fill_rect(2, bottom - 14, GAUGE_WIDTH + 2, 7, INK);
    label.iter().fold(3, |x, words| screen.text(x, bottom - 13, words, color));
    ui::gauge(screen, 3, bottom - 6, GAUGE_WIDTH, craft.charge * GAUGE_WIDTH / FULL_CHARGE, color);
}

/// Says what has just happened.
pub fn draw_news(
    screen: &mut Screen,
    race: &Race,
    player: usize,
    seat: &Seat,
    ghost: Option<&Ghost>,
) {
    let y = seat.viewport.y + seat.viewport.height / 5;
    let is_trial = race.entry.mode == Mode::Trial;
    match seat.news {
        (Event::Finished, _) if race.place(player) == 0 && !is_trial => {
            ui::headline(screen, y, "WINNER!", GOLD)
        }
        (Event::Finished, _) => ui::headline(screen, y, "FINISH!", GOLD),
        (_, NEWS_FRAMES..) | (Event::Recovered, _) | (Event::Go, 30..) => {}
        (Event::Count(number), _) => {
            ui::headline(screen, y, ["1", "2", "3"][usize::from(number) - 1], WHITE)
        }
        (Event::Go, _) => ui::headline(screen, y, "GO!", GREEN),
        (Event::Passed, frames) if is_trial => {
            draw_split(screen, &race.racers[player], frames, ghost)
        }
        (Event::Passed, _) => {}
        (Event::Missed, _) if is_trial => {
            ui::tag(screen, MIDDLE - 36, y, format_args!("MISSED GATE: +{PENALTY}"), RED)
        }
        (Event::Missed, _) => {
            ui::tag(screen, MIDDLE - 40, y, format_args!("MISSED GATE: BRAKING"), RED)
        }
        (Event::Strayed, _) => ui::headline(screen, y, "OFF COURSE", RED),
        (Event::Crashed, _) => ui::headline(screen, y, "CRASH!", RED),
    }
}

/// The time at the gate that was passed some frames ago, against the ghost's if there is one.
fn draw_split(screen: &mut Screen, racer: &Racer, frames: u32, ghost: Option<&Ghost>) {
    let time = racer.time.less(frames as u16);
    match ghost.map(|ghost| Split { time, record: ghost.run[racer.passed - 1].time }) {
        Some(split) => {
            let color = if split.is_ahead() { GREEN } else { RED };
            ui::tag(screen, 2, 10, format_args!("Split {split}"), color);
        }
        None => ui::tag(screen, 2, 10, format_args!("Split {time}"), GOLD),
    }
}

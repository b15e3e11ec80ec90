//! What each page looks like.

use super::Outcome;
use crate::assets::{self, CYAN, GOLD, GREEN, GREY, RED, WHITE};
use crate::race::{COURSES, Course, Medal, Split};
use crate::save::Record;
use crate::ui::{self, MIDDLE, Menu, ROW_HEIGHT};
use axel8_sdk::{Screen, TextStyle};

const CHOOSE: (&str, &str) = ("Arrows", "choose");
const BACK: (&str, &str) = ("X", "back");

pub fn title(screen: &mut Screen, menu: Menu) {
    screen.sprite(MIDDLE - assets::LOGO.width() / 2, 12, &assets::LOGO);
    menu.draw(screen, 72, 52, &[&"Race", &"Explore", &"Controls"]);
    ui::hints(screen, &[CHOOSE, ("Enter", "go"), ("F1", "all keys")]);
}

pub fn courses(screen: &mut Screen, menu: Menu) {
    const LEFT: i32 = 20;
    const RIGHT: i32 = ui::WIDTH - LEFT;
    const TOP: i32 = 36;
    ui::headline(screen, 8, "PICK A COURSE", WHITE);
    let list_end = TOP + 5 + COURSES.len() as i32 * ROW_HEIGHT;
    ui::panel(screen, LEFT, TOP, RIGHT - LEFT, list_end + 21 - TOP);
    for (row, course) in COURSES.iter().enumerate() {
        let y = TOP + 5 + row as i32 * ROW_HEIGHT;
        let color = menu.light(screen, row, LEFT + 2, y, RIGHT - LEFT - 4);
        screen.number(LEFT + 5, y, row as i32 + 1, color);
        screen.text(LEFT + 13, y, course.name, color);
        let Some(best) = Record::of(row).map(Record::time) else { continue };
        screen.text_with(RIGHT - 14, y, best, TextStyle::new(color).right_aligned());
        if let Some(medal) = course.medal(best) {
            ui::medal(screen, RIGHT - 11, y - 1, medal);
        }
    }
    ui::caption(screen, list_end + 2, COURSES[menu.row].hint, CYAN);
    medal_times(screen, list_end + 12, &COURSES[menu.row]);
    ui::hints(screen, &[CHOOSE, ("Enter", "race"), BACK]);
}

fn medal_times(screen: &mut Screen, y: i32, course: &Course) {
    for (x, medal) in (MIDDLE - 52..).step_by(38).zip(Medal::ALL) {
        ui::medal(screen, x, y - 1, medal);
        let style = TextStyle::new(ui::medal_color(medal));
        screen.text_with(x + 9, y, course.medal_times[medal as usize], style);
    }
}

pub fn controls(screen: &mut Screen, menu: Menu) {
    const COLUMNS: [i32; 4] = [5, 45, 73, 114];
    static TABLE: [[&str; 4]; 9] = [
        ["KEYS", "PAD", "RACE", "EXPLORE"],
        ["Arrows", "D-pad", "steer", "steer"],
        ["Z, Space", "A", "boost", "faster"],
        ["X", "B", "brake", "slower"],
        ["Q, E", "L, R", "hard turn", "slide,roll"],
        ["V, C", "Y, X", "", "rise,sink"],
        ["Enter", "Start", "pause", "menu"],
        ["Backspace", "Select", "restart", "renderer"],
        ["F1", "", "the console's keys", ""],
    ];
    ui::panel(screen, 2, 3, ui::WIDTH - 4, 78);
    for (y, row) in (7..).step_by(8).zip(&TABLE) {
        let colors = if y == 7 { [GOLD; 4] } else { [WHITE, GREY, CYAN, CYAN] };
        for ((x, text), color) in COLUMNS.into_iter().zip(row).zip(colors) {
            screen.text(x, y, text, color);
        }
    }
    menu.draw(screen, 84, 88, &[&crate::controls::pitch_label(), &"Back"]);
    ui::hints(screen, &[CHOOSE, ("Enter", "change"), BACK]);
}

pub fn results(screen: &mut Screen, menu: Menu, outcome: Outcome) {
    let (course, time) = (&COURSES[outcome.course], outcome.time);
    ui::panel(screen, 20, 8, ui::WIDTH - 40, 64);
    ui::caption(screen, 12, course.name, GREY);
    let medal = course.medal(time);
    let color = medal.map_or(WHITE, ui::medal_color);
    screen.text_with(MIDDLE + 1, 21, time, TextStyle::new(color).scale(3).centered());
    match medal {
        Some(medal) => ui::caption(screen, 41, format_args!("You won {}!", medal.name()), color),
        None => ui::caption(screen, 41, "No medal this time", color),
    }
    match outcome.previous.map(|record| Split { time, record }) {
        Some(split) if split.is_ahead() => {
            ui::caption(screen, 50, format_args!("New best time: {split}"), GREEN);
        }
        Some(split) => ui::caption(screen, 50, format_args!("{split} on your best"), RED),
        None => ui::caption(screen, 50, "New best time", GREEN),
    }
    medal_times(screen, 62, course);
    let next = format_args!("Next: {}", COURSES[outcome.next_course()].name);
    menu.draw(screen, 75, 88, &[&next, &"Try again", &"Courses"]);
    ui::hints(screen, &[CHOOSE, ("Enter", "go")]);
}

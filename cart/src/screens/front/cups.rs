//! The cups to start, and the one in progress.

use crate::assets::{CYAN, GREY, WHITE};
use crate::rules::{COURSES, Cup, ROUNDS, SERIES};
use crate::save::{self, Contest};
use crate::screens::destination::{Destination, Page};
use crate::ui::{self, Choice, Hint, MIDDLE, Menu};
use axel8_sdk::Screen;

const PANEL_WIDTH: i32 = 116;

#[derive(Clone, Copy)]
enum Row {
    /// A new cup, or the one in progress.
    Cup(Cup),
    Skill,
    Back,
}

fn rows() -> impl Iterator<Item = Row> {
    let new = (0..SERIES.len()).map(|series| Cup::new(series, save::skill()));
    save::cup().into_iter().chain(new).map(Row::Cup).chain([Row::Skill, Row::Back])
}

pub fn menu() -> Menu {
    Menu::centered(22, PANEL_WIDTH, rows().count())
}

pub fn act(choice: Choice, row: usize) -> Option<Destination> {
    match (choice, rows().nth(row)?) {
        (Choice::Picked, Row::Cup(cup)) => return cup.next_race().map(Destination::Race),
        (Choice::Picked, Row::Back) | (Choice::Left, _) => {
            return Some(Destination::Page(Page::Title));
        }
        (Choice::Picked, Row::Skill) => save::raise_skill(1),
        (Choice::Adjusted(steps), _) => save::raise_skill(steps),
        (Choice::Moved, _) => {}
    }
    None
}

pub fn draw(screen: &mut Screen, menu: &Menu) {
    ui::headline(screen, 6, "CUPS", WHITE);
    menu.draw_panel(screen);
    for (index, row) in rows().enumerate() {
        match row {
            Row::Cup(cup) => draw_cup(screen, menu, index, cup),
            Row::Skill => menu.draw_label(screen, index, &save::skill_label()),
            Row::Back => menu.draw_label(screen, index, &"Back"),
        }
    }
    ui::hints(screen, &[Hint::pad(0, "choose"), Hint::pick("race"), Hint::back()]);
}

fn draw_cup(screen: &mut Screen, menu: &Menu, row: usize, cup: Cup) {
    if cup.raced > 0 {
        menu.draw_label(screen, row, &format_args!("Go on: {}, {}", cup.name(), cup.skill.name()));
    } else {
        menu.draw_label(screen, row, &cup.name());
        if let Some(medal) = Contest::Series(cup.series, cup.skill).medal() {
            ui::medal(screen, MIDDLE + PANEL_WIDTH / 2 - 11, menu.y_of(row) - 1, medal);
        }
    }
    if row == menu.row {
        let top = menu.bottom() + 2;
        ui::panel(screen, MIDDLE - 36, top, 72, 8 * ROUNDS as i32 + 5);
        for (round, &course) in SERIES[cup.series].courses.iter().enumerate() {
            let color = if round < cup.raced { GREY } else { CYAN };
            ui::caption(screen, top + 4 + 8 * round as i32, COURSES[course].name, color);
        }
    }
}

//! The list of courses, with what has been won on each.

use crate::assets::{CYAN, GOLD, INK};
use crate::rules::{COURSES, Entry, Medal, Mode};
use crate::save::{self, Contest};
use crate::screens::destination::{Destination, Page};
use crate::ui::{self, Choice, Hint, Menu, WIDTH};
use axel8_sdk::{Screen, TextStyle};

const LEFT: i32 = 26;
const RIGHT: i32 = WIDTH - LEFT;
/// The row after the courses, unless there are no rivals. The last row goes back.
const SKILL: usize = COURSES.len();

pub fn menu(mode: Mode) -> Menu {
    let rows = COURSES.len() + usize::from(mode != Mode::Trial) + 1;
    Menu::centered(14, RIGHT - LEFT, rows)
}

pub fn act(choice: Choice, row: usize, mode: Mode) -> Option<Destination> {
    let has_rivals = mode != Mode::Trial;
    match (choice, row) {
        (Choice::Picked, ..SKILL) => {
            return Some(Destination::Race(Entry {
                course: row,
                mode: mode.against(save::skill()),
            }));
        }
        (Choice::Picked, SKILL) if has_rivals => save::raise_skill(1),
        (Choice::Adjusted(steps), _) if has_rivals => save::raise_skill(steps),
        (Choice::Picked | Choice::Left, _) => return Some(Destination::Page(Page::Title)),
        (Choice::Moved | Choice::Adjusted(_), _) => {}
    }
    None
}

pub fn draw(screen: &mut Screen, menu: &Menu, mode: Mode) {
    let heading = match mode {
        Mode::Trial => "TIME TRIAL",
        Mode::Duel(_) => "TWO PLAYERS",
        Mode::Race(_) | Mode::Cup(_) => "RACE",
    };
    screen.fill_rect(0, 0, WIDTH, 14, INK);
    ui::caption(screen, 1, heading, GOLD);
    menu.draw_panel(screen);
    for (row, course) in COURSES.iter().enumerate() {
        let y = menu.y_of(row);
        let color = menu.color_of(row);
        screen.number(LEFT + 5, y, row as i32 + 1, color);
        screen.text(LEFT + 13, y, course.name, color);
        if let Some(best) = save::best_time(row).filter(|_| mode == Mode::Trial) {
            screen.text_with(RIGHT - 14, y, best, TextStyle::new(color).right_aligned());
        }
        if let Some(medal) = best_medal(row, mode) {
            ui::medal(screen, RIGHT - 11, y - 1, medal);
        }
    }
    menu.draw_label(screen, menu.rows - 1, &"Back");
    if mode != Mode::Trial {
        menu.draw_label(screen, SKILL, &save::skill_label());
    }
    if let Some(course) = COURSES.get(menu.row) {
        ui::caption(screen, 8, course.hint, CYAN);
        if mode == Mode::Trial {
            ui::panel(screen, LEFT - 6, menu.bottom() + 1, RIGHT - LEFT + 12, 11);
            ui::medal_times(screen, menu.bottom() + 4, course);
        }
    }
    ui::hints(screen, &[Hint::pad(0, "choose"), Hint::pick("race"), Hint::back()]);
}

fn best_medal(course: usize, mode: Mode) -> Option<Medal> {
    match mode {
        Mode::Trial => COURSES[course].medal(save::best_time(course)?),
        Mode::Race(_) => Contest::Course(course, save::skill()).medal(),
        Mode::Duel(_) | Mode::Cup(_) => None,
    }
}

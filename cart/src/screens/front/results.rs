//! How a race ended: a time against the medals, or the places and a cup's points.

use crate::assets::{GOLD, GREEN, GREY, RED, WHITE};
use crate::rules::{COURSES, Course, Cup, Entry, Medal, Mode, POINTS, ROUNDS, Split, Time};
use crate::screens::destination::{Destination, Outcome, Page};
use crate::things::Livery;
use crate::ui::{self, Choice, Hint, MIDDLE, Menu, WIDTH};
use axel8_sdk::{Screen, TextStyle};

const LEFT: i32 = 16;
const RIGHT: i32 = WIDTH - LEFT;

/// How the cup stands after the race, if it was a round of one.
fn cup_after(outcome: &Outcome) -> Option<Cup> {
    let Mode::Cup(cup) = outcome.entry.mode else { return None };
    Some(cup.after(&outcome.order))
}

fn next_course(entry: Entry) -> Entry {
    Entry { course: (entry.course + 1) % COURSES.len(), ..entry }
}

pub fn menu(outcome: &Outcome) -> Menu {
    let rows = cup_after(outcome).map_or(3, |cup| 1 + cup.next_race().iter().count());
    Menu::centered(77, 92, rows)
}

pub fn act(choice: Choice, row: usize, outcome: &Outcome) -> Option<Destination> {
    let picked = match choice {
        Choice::Picked => Some(row),
        Choice::Left => None,
        Choice::Moved | Choice::Adjusted(_) => return None,
    };
    let Some(cup) = cup_after(outcome) else {
        return Some(match picked {
            Some(0) => Destination::Race(next_course(outcome.entry)),
            Some(1) => Destination::Race(outcome.entry),
            _ => Destination::Page(Page::Courses(outcome.entry)),
        });
    };
    Some(match (cup.next_race(), picked) {
        (None, _) => Destination::Page(Page::Podium(cup, cup.table(&outcome.order))),
        (Some(entry), Some(0)) => Destination::Race(entry),
        (Some(_), _) => Destination::Page(Page::Title),
    })
}

pub fn draw(screen: &mut Screen, menu: &Menu, outcome: &Outcome) {
    let course = outcome.entry.course();
    let cup = cup_after(outcome);
    ui::panel(screen, LEFT, 6, RIGHT - LEFT, 68);
    match cup {
        Some(cup) => ui::caption(
            screen,
            10,
            format_args!("{}, race {} of {ROUNDS}", cup.name(), cup.raced),
            GREY,
        ),
        None => ui::caption(screen, 10, course.name, GREY),
    }
    match (outcome.entry.mode, outcome.times[0]) {
        (Mode::Trial, Some(time)) => draw_time(screen, course, time, outcome.record),
        _ => draw_places(screen, outcome, cup),
    }
    let next = cup.map_or(Some(next_course(outcome.entry)), Cup::next_race);
    let Some(next) = next.map(|entry| entry.course().name) else {
        menu.draw(screen, &[&"To the podium"]);
        return ui::hints(screen, &[Hint::pick("go")]);
    };
    let next = format_args!("Next: {next}");
    match cup {
        Some(_) => menu.draw(screen, &[&next, &"Go on later"]),
        None => menu.draw(screen, &[&next, &"Try again", &"Courses"]),
    }
    ui::hints(screen, &[Hint::pad(0, "choose"), Hint::pick("go")]);
}

fn draw_time(screen: &mut Screen, course: &Course, time: Time, record: Option<Time>) {
    let medal = course.medal(time);
    let color = medal.map_or(WHITE, ui::medal_color);
    screen.text_with(MIDDLE + 1, 21, time, TextStyle::new(color).scale(3).centered());
    match medal {
        Some(medal) => ui::caption(screen, 42, format_args!("You won {}!", medal.name()), color),
        None => ui::caption(screen, 42, "No medal this time", color),
    }
    match record.map(|record| Split { time, record }) {
        Some(split) if split.is_ahead() => {
            ui::caption(screen, 51, format_args!("New best time: {split}"), GREEN);
        }
        Some(split) => ui::caption(screen, 51, format_args!("{split} on your best"), RED),
        None => ui::caption(screen, 51, "New best time", GREEN),
    }
    ui::medal_times(screen, 63, course);
}

fn draw_places(screen: &mut Screen, outcome: &Outcome, cup: Option<Cup>) {
    let mode = outcome.entry.mode;
    let large = |color| TextStyle::new(color).scale(2).centered();
    for (place, &number) in outcome.order.iter().enumerate() {
        let livery = Livery::of(number, mode);
        let medal = Medal::for_place(place);
        match (mode.players(), number, place) {
            (1, 0, 0) => _ = screen.text_with(MIDDLE, 19, "YOU WIN!", large(GOLD)),
            (1, 0, _) => {
                let style = large(medal.map_or(WHITE, ui::medal_color));
                let (number, suffix) = (place + 1, ui::ordinal_suffix(place));
                screen.text_with(MIDDLE, 19, format_args!("{number}{suffix} place"), style);
            }
            (2, _, 0) => {
                screen.text_with(
                    MIDDLE,
                    19,
                    format_args!("{} wins", livery.name),
                    large(livery.color),
                );
            }
            _ => {}
        }

        let y = 36 + 9 * place as i32;
        let color = if number < mode.players() { WHITE } else { GREY };
        let style = TextStyle::new(color).right_aligned();
        if let Some(medal) = medal {
            ui::medal(screen, LEFT + 4, y - 1, medal);
        }
        screen.text(LEFT + 15, y, livery.name, livery.color);
        if let Some(time) = outcome.times[number] {
            screen.text_with(if cup.is_some() { RIGHT - 52 } else { RIGHT - 4 }, y, time, style);
        }
        if let Some(cup) = cup {
            let points = format_args!("+{} = {:2} pt", POINTS[place], cup.points[number]);
            screen.text_with(RIGHT - 3, y, points, style);
        }
    }
}

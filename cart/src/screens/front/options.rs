//! What each button does, and the options.

use crate::assets::{CYAN, GOLD, WHITE};
use crate::save::Switch;
use crate::screens::destination::{Destination, Page};
use crate::ui::{self, Choice, Hint, Menu};
use axel8_sdk::{Buttons, Screen, input};

const SWITCHES: [Switch; 3] = [Switch::LevelHorizon, Switch::Inverted(0), Switch::Inverted(1)];
pub const MENU: Menu = Menu::centered(71, 108, SWITCHES.len() + 1);

/// Each button, and what it does in a race and in Explore.
static USES: [(Buttons, [&str; 2]); 7] = [
    (Buttons::A, ["boost", "faster"]),
    (Buttons::B, ["brake", "slower"]),
    (Buttons::L, ["hard left", "slide, roll"]),
    (Buttons::R, ["hard right", "slide, roll"]),
    (Buttons::Y, ["", "rise"]),
    (Buttons::X, ["", "sink"]),
    (Buttons::SELECT, ["restart", "renderer"]),
];

pub fn act(choice: Choice, row: usize) -> Option<Destination> {
    match (choice, SWITCHES.get(row)) {
        (Choice::Picked | Choice::Adjusted(_), Some(switch)) => switch.toggle(),
        (Choice::Picked | Choice::Left, _) => return Some(Destination::Page(Page::Title)),
        (Choice::Moved | Choice::Adjusted(_), _) => {}
    }
    None
}

pub fn draw(screen: &mut Screen, menu: &Menu) {
    const COLUMNS: [i32; 4] = [5, 35, 65, 111];
    ui::panel(screen, 2, 1, ui::WIDTH - 4, 69);
    let mut y = 4;
    let mut line = |texts: [&str; 4], colors: [u8; 4]| {
        for ((x, text), color) in COLUMNS.into_iter().zip(texts).zip(colors) {
            screen.text(x, y, text, color);
        }
        y += 7;
    };
    let colors = [WHITE, WHITE, CYAN, CYAN];
    line(["P1", "P2", "RACE", "EXPLORE"], [GOLD; 4]);
    line([Hint::pad(0, "").key, Hint::pad(1, "").key, "steer", "steer"], colors);
    for &(button, [racing, exploring]) in &USES {
        line([input::label(0, button), input::label(1, button), racing, exploring], colors);
    }
    let [horizon, first, second] = SWITCHES.map(Switch::label);
    menu.draw(
        screen,
        &[&horizon, &format_args!("P1 {first}"), &format_args!("P2 {second}"), &"Back"],
    );
    ui::hints(screen, &[Hint::pad(0, "choose"), Hint::pick("change"), Hint::back()]);
}

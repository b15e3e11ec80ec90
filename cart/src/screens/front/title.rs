//! The first page. Two presses lead from it to a race.

use crate::assets::LOGO;
use crate::boot::Start;
use crate::renderer::Renderer;
use crate::rules::{Entry, Mode};
use crate::save;
use crate::screens::destination::{Destination, Page};
use crate::settings::{Setting, Settings};
use crate::ui::{self, Choice, Hint, MIDDLE, Menu};
use crate::worlds::WorldName;
use axel8_sdk::Screen;
use axel8_sdk::input::{self, Device};

const RACE: usize = 0;
const CUP: usize = 1;
const TRIAL: usize = 2;
const DUEL: usize = 3;
const EXPLORE: usize = 4;
const OPTIONS: usize = 5;

pub const MENU: Menu = Menu::centered(51, 56, 6);

/// The row that leads to a page.
pub fn row_for(page: &Page) -> usize {
    match page {
        Page::Courses(Entry { mode: Mode::Trial, .. }) => TRIAL,
        Page::Courses(Entry { mode: Mode::Duel(_), .. }) => DUEL,
        Page::Title | Page::Courses(_) => RACE,
        Page::Cups | Page::Results(_) | Page::Podium(..) => CUP,
        Page::Options => OPTIONS,
    }
}

/// `world` is the one behind the menu.
pub fn act(choice: Choice, row: usize, world: WorldName) -> Option<Destination> {
    let courses = |mode| Destination::Page(Page::Courses(Entry { course: 0, mode }));
    (choice == Choice::Picked).then(|| match row {
        RACE => courses(Mode::Race(save::skill())),
        CUP => Destination::Page(Page::Cups),
        TRIAL => courses(Mode::Trial),
        DUEL => courses(Mode::Duel(save::skill())),
        EXPLORE => explore(world),
        _ => Destination::Page(Page::Options),
    })
}

fn explore(world: WorldName) -> Destination {
    let renderer = if world.load().has_slabs() { Renderer::Free } else { Renderer::Axel };
    let mut settings = Settings::new(world, renderer);
    settings.choose(Setting::Objects, 1);
    Destination::Explore(Start { settings, camera: None, tour: None })
}

pub fn draw(screen: &mut Screen, menu: &Menu) {
    screen.sprite(MIDDLE - LOGO.width() / 2, 8, &LOGO);
    menu.draw(screen, &[&"Race", &"Cup", &"Time trial", &"Two players", &"Explore", &"Options"]);
    let hints = [Hint::pad(0, "choose"), Hint::pick("go"), Hint { key: "F1", action: "all keys" }];
    let has_keys = input::device(0) == Device::Keyboard;
    ui::hints(screen, if has_keys { &hints } else { &hints[..2] });
}

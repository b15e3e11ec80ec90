//! The menus round the game. Each page is a file, with its `menu`, what it does on a choice, and its look.

mod backdrop;
mod courses;
mod cups;
mod options;
mod podium;
mod results;
mod title;

use super::destination::{Destination, Page};
use crate::assets;
use crate::rules::COURSES;
use crate::ui::{Controls, Menu};
use crate::view::Painter;
use crate::worlds::WorldName;
use axel8_sdk::{Screen, Zone, sound};
use backdrop::Backdrop;

pub struct Front {
    page: Page,
    menu: Menu,
    backdrop: Backdrop,
}

impl Front {
    pub fn new(page: Page) -> Self {
        let backdrop = match &page {
            Page::Results(outcome) => {
                Backdrop::from_camera(outcome.entry.course().world, &outcome.camera)
            }
            Page::Courses(entry) => Backdrop::fading_in(entry.course().world),
            // It does not fade in, so that the very first picture is a whole one.
            _ => Backdrop::from_camera(WorldName::Islands, &WorldName::Islands.viewpoint()),
        };
        Self { menu: menu_of(&page), page, backdrop }
    }

    /// Shows another page over the same tour.
    pub fn turn_to(&mut self, page: Page) {
        self.menu = match page {
            Page::Title => title::MENU.at(title::row_for(&self.page)),
            _ => menu_of(&page),
        };
        self.page = page;
    }

    pub fn update(&mut self, controls: &Controls, frames: u32) -> Option<Destination> {
        self.backdrop.update(frames);
        match (&self.page, COURSES.get(self.menu.row)) {
            (Page::Title, _) => self.backdrop.go_round_the_worlds(),
            (Page::Courses(_), Some(course)) => self.backdrop.show(course.world),
            _ => self.backdrop.stay(),
        }
        // The theme comes back when the results' fanfare is over.
        if sound::music_position().is_none() {
            sound::play_music(&assets::HORIZON);
        }
        let choice = self.menu.update(controls)?;
        let row = self.menu.row;
        match &self.page {
            Page::Title => title::act(choice, row, self.backdrop.world()),
            Page::Courses(entry) => courses::act(choice, row, entry.mode),
            Page::Cups => cups::act(choice, row),
            Page::Options => options::act(choice, row),
            Page::Results(outcome) => results::act(choice, row, outcome),
            Page::Podium(..) => podium::act(choice),
        }
    }

    pub fn draw(&self, screen: &mut Screen, painter: &mut Painter) {
        // The most that each page costs to draw.
        let reserve = match self.page {
            Page::Title => 60_000,
            Page::Cups | Page::Results(_) => 80_000,
            Page::Courses(_) | Page::Options => 105_000,
            Page::Podium(..) => 140_000,
        };
        painter.paint(screen, 0, &self.backdrop.shot(reserve));

        let _zone = Zone::enter(c"menu");
        let menu = &self.menu;
        match &self.page {
            Page::Title => title::draw(screen, menu),
            Page::Courses(entry) => courses::draw(screen, menu, entry.mode),
            Page::Cups => cups::draw(screen, menu),
            Page::Options => options::draw(screen, menu),
            Page::Results(outcome) => results::draw(screen, menu, outcome),
            Page::Podium(cup, table) => {
                podium::draw(screen, *cup, table);
                podium::draw_craft(
                    screen,
                    &self.backdrop.world().load(),
                    painter.depth(0),
                    *cup,
                    table,
                );
                menu.draw(screen, &[&"Done"]);
            }
        }
    }
}

fn menu_of(page: &Page) -> Menu {
    match page {
        Page::Title => title::MENU,
        Page::Courses(entry) => courses::menu(entry.mode).at(entry.course),
        Page::Cups => cups::menu(),
        Page::Options => options::MENU,
        Page::Results(outcome) => results::menu(outcome),
        Page::Podium(..) => podium::MENU,
    }
}

//! The screens round the game, over a tour: the title, the courses, the controls and the results.

mod pages;

use crate::explore::{Explore, Start};
use crate::race::{COURSES, Race, Time};
use crate::settings::{Setting, Settings};
use crate::tour::{SCENIC, Tour};
use crate::ui::{Choice, Menu};
use crate::view::{self, Renderer, Shot};
use crate::worlds::WorldName;
use crate::{Scene, assets, save};
use axel8_sdk::input::Pad;
use axel8_sdk::{Screen, Zone, sound};
use axel8_terrain::Camera;

/// The most that drawing a page costs.
const CYCLES: u32 = 70_000;
/// Frames that the title shows each world for.
const FRAMES_A_WORLD: u32 = 1200;

/// How a race ended.
#[derive(Clone, Copy)]
pub struct Outcome {
    pub course: usize,
    pub time: Time,
    /// The best time before it.
    pub previous: Option<Time>,
}

impl Outcome {
    pub fn is_record(self) -> bool {
        self.previous.is_none_or(|best| self.time < best)
    }

    fn next_course(self) -> usize {
        (self.course + 1) % COURSES.len()
    }
}

#[derive(Clone, Copy)]
enum Page {
    Title,
    Courses,
    Controls,
    Results(Outcome),
}

pub struct Front {
    page: Page,
    menu: Menu,
    world: WorldName,
    tour: Tour,
    /// Frames since the world was cut to.
    age: u32,
}

impl Front {
    pub fn title() -> Self {
        // It does not fade in, so that the very first picture is a whole one.
        Self { age: view::FADE_FRAMES, ..Self::over(WorldName::Islands, Page::Title, 0) }
    }

    pub fn courses(course: usize) -> Self {
        sound::play_music(&assets::HORIZON);
        Self::over(COURSES[course].world, Page::Courses, course)
    }

    /// The results, with the camera flying on from the finish.
    pub fn results(outcome: Outcome, camera: &Camera) -> Self {
        let front = Self::over(COURSES[outcome.course].world, Page::Results(outcome), 0);
        Self { tour: Tour::from_camera(&SCENIC, 0, camera), age: FRAMES_A_WORLD, ..front }
    }

    fn over(world: WorldName, page: Page, row: usize) -> Self {
        let tour = Tour::from_camera(&SCENIC, 0, &world.viewpoint());
        Self { page, menu: Menu { row }, world, tour, age: 0 }
    }

    fn cut_to(&mut self, world: WorldName) {
        if world != self.world {
            *self = Self::over(world, self.page, self.menu.row);
        }
    }

    fn open(&mut self, page: Page, row: usize) {
        (self.page, self.menu) = (page, Menu { row });
    }

    pub fn update(&mut self, pad: Pad, frames: u32) -> Option<Scene> {
        let world = self.world.load();
        (0..frames).for_each(|_| self.tour.step(&world));
        self.age += frames;
        // The theme comes back when the results' fanfare is over.
        if sound::music_position().is_none() {
            sound::play_music(&assets::HORIZON);
        }
        match self.page {
            Page::Courses => self.cut_to(COURSES[self.menu.row].world),
            Page::Title if self.age > FRAMES_A_WORLD => {
                self.cut_to(WorldName::ALL[(self.world as usize + 1) % WorldName::Data as usize]);
            }
            _ => {}
        }
        let rows = match self.page {
            Page::Title | Page::Results(_) => 3,
            Page::Courses => COURSES.len(),
            Page::Controls => 2,
        };
        let choice = self.menu.update(pad, rows)?;
        self.act(choice)
    }

    fn act(&mut self, choice: Choice) -> Option<Scene> {
        let race = |course| Some(Scene::Race(Race::new(course)));
        match (self.page, choice, self.menu.row) {
            (Page::Title, Choice::Picked, 0) => self.open(Page::Courses, 0),
            (Page::Title, Choice::Picked, 1) => return Some(self.explore()),
            (Page::Title, Choice::Picked, _) => self.open(Page::Controls, 0),
            (Page::Courses, Choice::Picked, course) => return race(course),
            (Page::Courses, Choice::Left, _) => self.open(Page::Title, 0),
            (Page::Controls, Choice::Picked | Choice::Adjusted(_), 0) => save::toggle_inverted(),
            (Page::Controls, Choice::Picked | Choice::Left, _) => self.open(Page::Title, 2),
            (Page::Results(outcome), Choice::Picked, 0) => return race(outcome.next_course()),
            (Page::Results(outcome), Choice::Picked, 1) => return race(outcome.course),
            (Page::Results(outcome), Choice::Picked | Choice::Left, _) => {
                *self = Self::courses(outcome.course);
            }
            _ => {}
        }
        None
    }

    fn explore(&self) -> Scene {
        let mut settings = self.shot().settings;
        settings.choose(Setting::Objects, 1);
        Scene::Explore(Explore::new(Start { settings, camera: None, tour: None }))
    }

    pub fn shot(&self) -> Shot {
        let renderer = if self.world.load().has_slabs() { Renderer::Free } else { Renderer::Axel };
        let from_cut = match self.page {
            Page::Title => self.age.min(FRAMES_A_WORLD.abs_diff(self.age)),
            _ => self.age,
        };
        Shot {
            settings: Settings::new(self.world, renderer),
            camera: self.tour.camera(renderer),
            reserve: CYCLES,
            darkness: view::fade(from_cut),
        }
    }

    pub fn draw(&self, screen: &mut Screen) {
        let _zone = Zone::enter(c"menu");
        match self.page {
            Page::Title => pages::title(screen, self.menu),
            Page::Courses => pages::courses(screen, self.menu),
            Page::Controls => pages::controls(screen, self.menu),
            Page::Results(outcome) => pages::results(screen, self.menu, outcome),
        }
    }
}

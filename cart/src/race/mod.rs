//! The time trial: [`Trial`] has the rules, and the rest shows and sounds it.

mod chase;
mod course;
mod courses;
mod craft;
mod gates;
mod hud;
mod noise;
mod ship;
mod time;
mod trial;

pub use course::{Course, Gate, MOST_GATES, Medal};
pub use courses::COURSES;
pub use craft::{Contact, Craft, Stick};
pub use time::{Split, Time};
pub use trial::{Event, Phase, Splits, Trial};

use crate::front::{Front, Outcome};
use crate::model::Eye;
use crate::save::{self, Record};
use crate::settings::Settings;
use crate::ui::{self, Choice, Menu};
use crate::view::{self, Shot};
use crate::{Scene, assets, controls};
use axel8_sdk::input::Pad;
use axel8_sdk::{Buttons, Screen, Zone, log, sound};
use axel8_terrain::{Camera, Depth};
use chase::Chase;
use noise::Engine;

/// Frames that the craft flies on past the finish, before the results.
const VICTORY_LAP: u32 = 70;
/// The most that the gates, the craft and the HUD cost to draw.
const CYCLES: u32 = 125_000;
/// What the pause menu adds.
const PAUSE_CYCLES: u32 = 20_000;

pub(crate) struct Race {
    /// The index of the course.
    number: usize,
    trial: Trial,
    chase: Chase,
    camera: Camera,
    /// The last thing that happened, and frames since.
    news: (Event, u32),
    /// Frames since the craft was put in place.
    age: u32,
    /// Silent while the game is paused or the craft is wrecked.
    engine: Option<Engine>,
    pause: Option<Menu>,
    outcome: Option<Outcome>,
}

impl Race {
    pub fn new(number: usize) -> Self {
        let trial = Trial::new(&COURSES[number]);
        log!(
            "race started: course={} name=\"{}\" best={}",
            number + 1,
            trial.course.name,
            best(number)
        );
        sound::stop_music();
        let chase = Chase::beside(&trial.craft);
        Self {
            number,
            camera: chase.camera(&trial.craft, &trial.world, false),
            chase,
            trial,
            news: (Event::Recovered, 0),
            age: 0,
            engine: None,
            pause: None,
            outcome: None,
        }
    }

    pub fn update(&mut self, pad: Pad, frames: u32) -> Option<Scene> {
        if let Some(outcome) = self.outcome.filter(|_| self.news.1 > VICTORY_LAP) {
            self.engine = None;
            return Some(Scene::Front(Front::results(outcome, &self.camera)));
        }
        if self.pause.is_some() {
            return self.update_pause(pad);
        }
        if self.outcome.is_none() && pad.pressed(Buttons::SELECT) {
            return Some(Scene::Race(Self::new(self.number)));
        }
        if self.outcome.is_none() && pad.pressed(Buttons::START) {
            self.set_pause(Some(Menu::default()));
            return None;
        }
        let stick = Stick::read(pad, save::inverted());
        (0..frames).for_each(|_| self.step(stick));
        self.follow();
        None
    }

    fn step(&mut self, stick: Stick) {
        self.age += 1;
        self.news.1 += 1;
        if let Some(event) = self.trial.step(stick) {
            self.news = (event, 0);
            noise::announce(event, self.number);
            match event {
                Event::Recovered => (self.chase, self.age) = (Chase::behind(&self.trial.craft), 0),
                Event::Finished => self.finish(),
                _ => {}
            }
        }
        let lag = if matches!(self.trial.phase, Phase::Countdown(_)) { 28 } else { 9 };
        self.chase.step(&self.trial.craft, lag);
    }

    /// Brings the camera and the engine's note up to date. Past the finish the camera stays behind.
    fn follow(&mut self) {
        let Trial { craft, world, course, phase, .. } = &self.trial;
        if *phase != Phase::Finished {
            self.camera = self.chase.camera(craft, world, course.renderer.rolls());
        }
        if matches!(phase, Phase::Recovering(_)) {
            self.engine = None;
        } else {
            self.engine.get_or_insert_with(Engine::start).follow(craft);
        }
    }

    fn finish(&mut self) {
        let Trial { course, time, splits, .. } = &self.trial;
        let previous = Record::of(self.number).map(Record::time);
        let outcome = Outcome { course: self.number, time: *time, previous };
        if outcome.is_record() {
            Record::store(self.number, splits);
        }
        let medal = course.medal(*time).map_or("none", Medal::name);
        log!(
            "race finished: course={} time={time} medal={medal} best={}",
            self.number + 1,
            best(self.number)
        );
        self.outcome = Some(outcome);
    }

    fn set_pause(&mut self, pause: Option<Menu>) {
        sound::pause_music(pause.is_some());
        (self.pause, self.engine) = (pause, None);
    }

    fn update_pause(&mut self, pad: Pad) -> Option<Scene> {
        let menu = self.pause.as_mut()?;
        let next = match (menu.update(pad, 4)?, menu.row) {
            (Choice::Picked, 0) | (Choice::Left, _) => None,
            (Choice::Picked, 1) => Some(Scene::Race(Self::new(self.number))),
            (Choice::Picked, 3) => Some(Scene::Front(Front::courses(self.number))),
            (Choice::Picked | Choice::Adjusted(_), 2) => {
                save::toggle_inverted();
                return None;
            }
            _ => return None,
        };
        self.set_pause(None);
        next
    }

    pub fn shot(&self) -> Shot {
        let course = self.trial.course;
        let from_cut = match self.trial.phase {
            Phase::Recovering(left) => left.into(),
            _ => self.age,
        };
        Shot {
            settings: Settings::new(course.world, course.renderer),
            camera: self.camera,
            reserve: CYCLES + if self.pause.is_some() { PAUSE_CYCLES } else { 0 },
            darkness: if self.pause.is_some() { 0 } else { view::fade(from_cut * 2) },
        }
    }

    pub fn draw(&self, screen: &mut Screen, camera: &Camera, depth: &Depth) {
        let eye = Eye::new(camera);
        gates::draw_ahead(screen, &eye, depth, &self.trial);
        match self.news {
            (Event::Crashed, age) => ship::draw_wreck(screen, &eye, &self.trial.craft, age),
            _ => ship::draw(screen, &eye, depth, &self.trial, self.age),
        }
        gates::draw_behind(screen, &eye, depth, &self.trial);

        let _zone = Zone::enter(c"hud");
        hud::draw(screen, self);
        if let Some(menu) = &self.pause {
            ui::headline(screen, 22, "PAUSED", assets::WHITE);
            menu.draw(screen, 38, 80, &[&"Resume", &"Restart", &controls::pitch_label(), &"Quit"]);
        } else {
            if self.trial.phase == Phase::Flying {
                gates::draw_pointer(screen, &eye, &self.trial, self.age);
            }
            hud::draw_news(screen, self);
        }
    }
}

/// A course's best time, for the log.
fn best(course: usize) -> impl core::fmt::Display {
    core::fmt::from_fn(move |formatter| match Record::of(course) {
        Some(record) => write!(formatter, "{}", record.time()),
        None => formatter.write_str("none"),
    })
}

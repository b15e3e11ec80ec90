//! Free flight, with every renderer and its options.

mod balloons;
mod flyer;
mod hud;
mod map;
mod options;

use crate::front::Front;
use crate::settings::{Setting, Settings};
use crate::tour::{GRAND, Tour};
use crate::view::Shot;
use crate::{Scene, assets, save};
use axel8_sdk::input::Pad;
use axel8_sdk::math::Fixed;
use axel8_sdk::{Buttons, Screen, Zone, clock, sound};
use axel8_terrain::{Camera, Depth, published};
use flyer::Flyer;
use options::{Options, Request};

/// How free flight begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Start {
    /// What to draw, and how.
    pub settings: Settings,
    /// A camera that stays exactly as it is until the player or a tour moves it.
    pub camera: Option<Camera>,
    /// The seed of a tour to fly.
    pub tour: Option<u64>,
}

pub(crate) struct Explore {
    settings: Settings,
    flyer: Flyer,
    /// The autopilot, until the player takes over.
    tour: Option<Tour>,
    options: Option<Options>,
}

impl Explore {
    pub fn new(Start { settings, camera, tour }: Start) -> Self {
        let world = settings.world().load();
        let flyer = camera.map_or_else(|| Flyer::arriving(settings.world()), Flyer::hovering);
        let tour = tour.map(|seed| match camera {
            Some(camera) => Tour::from_camera(&GRAND, seed as u32, &camera),
            None => Tour::new(&GRAND, seed, &world),
        });
        Self { settings, flyer, tour, options: None }
    }

    pub fn update(&mut self, mut pad: Pad, frames: u32) -> Option<Scene> {
        let before = self.settings;
        if let Some(options) = &mut self.options {
            match options.update(pad, &mut self.settings) {
                Some(Request::Close) => self.options = None,
                Some(Request::ToggleTour) => self.toggle_tour(),
                Some(Request::Quit) => return Some(Scene::Front(Front::title())),
                None => {}
            }
            pad = Pad::default();
        } else if pad.pressed(Buttons::START) {
            sound::play(&assets::PICK);
            self.options = Some(Options::default());
        } else if pad.pressed(Buttons::SELECT) {
            self.settings.adjust(Setting::Renderer, 1);
        } else if !pad.pressed.is_empty() {
            self.tour = None;
        }
        if self.settings.world() != before.world() {
            self.flyer = Flyer::arriving(self.settings.world());
            self.tour = self.tour.as_ref().map(|_| self.tour_from_here());
        }
        if self.settings.renderer() != before.renderer() {
            self.flyer.fit(self.settings.renderer());
        }
        self.fly(pad, frames);
        None
    }

    fn tour_from_here(&self) -> Tour {
        Tour::from_camera(&GRAND, clock::frame(), &self.flyer.camera)
    }

    fn toggle_tour(&mut self) {
        self.tour = self.tour.is_none().then(|| self.tour_from_here());
    }

    fn fly(&mut self, pad: Pad, frames: u32) {
        let world = self.settings.world().load();
        if let Some(tour) = &mut self.tour {
            (0..frames).for_each(|_| tour.step(&world));
            self.flyer = Flyer::cruising(tour.camera(self.settings.renderer()));
        } else {
            let inverted = save::inverted();
            (0..frames).for_each(|_| self.flyer.step(pad, inverted, &world, &mut self.settings));
        }
    }

    pub fn shot(&self) -> Shot {
        let (mut settings, camera) = (self.settings, self.flyer.camera);
        // `factor` is the only pitch that the published listing has, so a tour sweeps it, unless
        // the player has picked one.
        let usual = published::Options::default().factor;
        if self.tour.is_some() && settings.get(Setting::Factor) == usual {
            let down = camera.pitch.signed() - GRAND[0].pitch;
            settings.set(Setting::Factor, usual - Fixed::from_bits(down * 14));
        }
        let layers = [
            (self.shows(Setting::Objects), balloons::CYCLES),
            (self.shows(Setting::Map), map::CYCLES),
            (self.shows(Setting::Hud), hud::CYCLES),
            (self.options.is_some(), options::CYCLES),
        ];
        let reserve = layers.iter().map(|&(shown, cycles)| u32::from(shown) * cycles).sum();
        Shot { settings, camera, reserve, darkness: 0 }
    }

    /// The menu comes with the map and the cost, whatever their settings are.
    fn shows(&self, layer: Setting) -> bool {
        self.settings.is_on(layer) || (self.options.is_some() && layer != Setting::Objects)
    }

    pub fn draw(&self, screen: &mut Screen, shot: &Shot, depth: &Depth) {
        let settings = &shot.settings;
        if self.shows(Setting::Objects) {
            balloons::draw(screen, shot, depth);
        }
        if self.shows(Setting::Map) {
            map::draw(screen, shot);
        }
        let _zone = Zone::enter(c"hud");
        if self.shows(Setting::Hud) {
            hud::draw_cost(screen, shot);
        }
        match &self.options {
            Some(options) => options.draw(screen, &self.settings, self.tour.is_some()),
            None if self.shows(Setting::Hud) => hud::draw(screen, settings, self.tour.is_some()),
            None => {}
        }
    }
}

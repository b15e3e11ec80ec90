//! Free flight, with every renderer and its options.

mod flyer;
mod hud;
mod map;
mod objects;
mod options;

use super::destination::{Destination, Page};
use crate::assets;
use crate::boot::Start;
use crate::save::Switch;
use crate::settings::{Setting, Settings};
use crate::tour::{GRAND, Tour};
use crate::ui::Controls;
use crate::view::{Painter, Shot};
use axel8_sdk::clock::{self, Rate};
use axel8_sdk::input::Pad;
use axel8_sdk::math::Fixed;
use axel8_sdk::{Buttons, Screen, Zone, sound};
use axel8_terrain::{Viewport, published};
use flyer::Flyer;
use options::{Options, Request};

pub struct Explore {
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

    pub fn update(&mut self, controls: &Controls, frames: u32) -> Option<Destination> {
        let mut pad = controls.pads[0];
        let before = self.settings;
        if let Some(options) = &mut self.options {
            match options.update(controls, &mut self.settings) {
                Some(Request::Close) => self.options = None,
                Some(Request::ToggleTour) => self.toggle_tour(),
                Some(Request::Quit) => return Some(Destination::Page(Page::Title)),
                None => {}
            }
            pad = Pad::default();
        } else if pad.pressed(Buttons::START) {
            sound::play(&assets::PICK);
            self.options = Some(Options::new(&self.settings));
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
            let inverted = Switch::Inverted(0).is_on();
            (0..frames).for_each(|_| self.flyer.step(pad, inverted, &world, &mut self.settings));
        }
    }

    pub fn rate(&self) -> Rate {
        self.settings.rate()
    }

    fn shot(&self) -> Shot {
        let mut settings = self.settings;
        let camera = self.flyer.camera;
        // `factor` is the only pitch that the published listing has, so a tour sweeps it, unless
        // the player has picked one.
        let usual = published::Options::default().factor;
        if self.tour.is_some() && settings.get(Setting::Factor) == usual {
            let down = camera.pitch.signed() - GRAND[0].pitch;
            settings.set(Setting::Factor, usual - Fixed::from_bits(down * 14));
        }
        let layers = [
            (self.shows(Setting::Objects), objects::CYCLES),
            (self.shows(Setting::Map), map::CYCLES),
            (self.shows(Setting::Hud), hud::CYCLES),
            (self.options.is_some(), options::CYCLES),
        ];
        let reserve = layers.iter().map(|&(shown, cycles)| u32::from(shown) * cycles).sum();
        Shot {
            settings,
            world: settings.world().load(),
            camera,
            viewport: Viewport::SCREEN,
            reserve,
            darkness: 0,
        }
    }

    /// The menu comes with the map and the cost, whatever their settings are.
    fn shows(&self, layer: Setting) -> bool {
        self.settings.is_on(layer) || (self.options.is_some() && layer != Setting::Objects)
    }

    pub fn draw(&self, screen: &mut Screen, painter: &mut Painter) {
        let shot = &self.shot();
        painter.paint(screen, 0, shot);
        let settings = &shot.settings;
        if self.shows(Setting::Objects) {
            objects::draw(screen, shot, painter.depth(0));
        }
        if self.shows(Setting::Map) {
            map::draw(screen, shot);
        }
        let _zone = Zone::enter(c"hud");
        if self.shows(Setting::Hud) {
            hud::draw_cost(screen, self.rate());
        }
        match &self.options {
            Some(options) => options.draw(screen, &self.settings, self.tour.is_some()),
            None if self.shows(Setting::Hud) => hud::draw(screen, settings, self.tour.is_some()),
            None => {}
        }
    }
}

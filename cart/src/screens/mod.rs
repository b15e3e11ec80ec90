//! The screens. The game shows one at a time, and each names a [`Destination`] when it is done.

mod destination;
mod explore;
mod front;
mod race;

use crate::boot::Boot;
use crate::ui::Controls;
use crate::view::Painter;
use axel8_sdk::clock::Rate;
use axel8_sdk::{Screen, Zone};
use destination::{Destination, Page};
use explore::Explore;
use front::Front;
use race::Racing;

/// The screen that is showing.
#[allow(clippy::large_enum_variant, reason = "there is one of these, and no heap")]
pub enum Current {
    Front(Front),
    Race(Racing),
    Explore(Explore),
}

impl Current {
    pub fn new(boot: Boot) -> Self {
        Self::at(match boot {
            Boot::Title => Destination::Page(Page::Title),
            Boot::Race(entry) => Destination::Race(entry),
            Boot::Explore(start) => Destination::Explore(start),
        })
    }

    #[inline(never)]
    fn at(destination: Destination) -> Self {
        match destination {
            Destination::Page(page) => Self::Front(Front::new(page)),
            Destination::Race(entry) => Self::Race(Racing::new(entry)),
            Destination::Explore(start) => Self::Explore(Explore::new(start)),
        }
    }

    /// Catches up with the frames that have passed. It is not inlined, so that the next screen takes
    /// no room on the stack while the terrain is drawn.
    #[inline(never)]
    pub fn update(&mut self, controls: &Controls, frames: u32) {
        let _zone = Zone::enter(c"update");
        let destination = match self {
            Self::Front(front) => front.update(controls, frames),
            Self::Race(racing) => racing.update(controls, frames),
            Self::Explore(explore) => explore.update(controls, frames),
        };
        match (&mut *self, destination) {
            (_, None) => {}
            (Self::Front(front), Some(Destination::Page(page))) => front.turn_to(page),
            (_, Some(destination)) => *self = Self::at(destination),
        }
    }

    pub fn rate(&self) -> Rate {
        match self {
            Self::Front(_) => Rate::Sixty,
            Self::Race(racing) => racing.rate(),
            Self::Explore(explore) => explore.rate(),
        }
    }

    #[inline(never)]
    pub fn draw(&mut self, screen: &mut Screen, painter: &mut Painter) {
        match self {
            Self::Front(front) => front.draw(screen, painter),
            Self::Race(racing) => racing.draw(screen, painter),
            Self::Explore(explore) => explore.draw(screen, painter),
        }
    }
}

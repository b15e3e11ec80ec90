//! Drawing a race: each player's terrain, then what is on it, and then the gauges.

use super::pause::{self, Pause};
use super::seat::Seat;
use super::thrift::{Bill, Thrift};
use super::{craft, hud, rings};
use crate::assets::INK;
use crate::renderer::Renderer;
use crate::rules::{Ghost, Phase, Race};
use crate::settings::Settings;
use crate::space::{self, Tile};
use crate::things::{Livery, Stage, Verges, landmarks};
use crate::ui::{HEIGHT, WIDTH};
use crate::view::{self, Painter, Shot};
use axel8_sdk::math::Fixed;
use axel8_sdk::{Screen, Zone, clock};
use axel8_terrain::{Depth, World};

/// All that a picture shows.
pub struct Picture<'a> {
    pub race: &'a Race,
    pub scarred: &'a World,
    pub seats: &'a [Seat],
    pub ghost: Option<&'a Ghost>,
    pub verges: &'a Verges,
    pub pause: Option<&'a Pause>,
}

impl Picture<'_> {
    pub fn draw(&self, screen: &mut Screen, painter: &mut Painter, thrift: &mut Thrift) {
        let players = self.seats.len();
        let reckoned = self.seats.iter().map(|seat| self.cycles_for(seat)).sum();
        let reserve =
            thrift.reserve(reckoned, players as u32) + self.pause.map_or(0, |_| pause::CYCLES);
        for (player, seat) in self.seats.iter().enumerate() {
            // The first of two views leaves the second half of what there is.
            let is_last = player + 1 == players;
            let for_next = if is_last { 0 } else { view::cycles_for_terrain(reserve) / 2 };
            painter.paint(screen, player, &self.shot(seat, reserve + for_next));
        }
        let began = clock::cycles_used();
        let allowance = thrift.scenery(reckoned, players as u32);
        let mut scenery = 0;
        for player in 0..players {
            scenery += self.draw_things(screen, player, painter.depth(player), allowance);
            self.draw_gauges(screen, player, painter.depth(player));
        }
        if players > 1 {
            screen.fill_rect(0, HEIGHT / 2 - 1, WIDTH, 2, INK);
        }
        match self.pause {
            Some(pause) => pause.draw(screen),
            None => {
                let details = (0..players).map(|player| painter.depth(player).detail());
                let bill = Bill { reckoned, scenery, cycles: clock::cycles_used() - began };
                thrift.learn(bill, details.min().unwrap_or_default());
            }
        }
    }

    /// About the most that a seat's view will cost after its terrain, scenery apart. Things cost more the
    /// nearer they are, and those just behind the camera count too, since they may be about to pass it.
    fn cycles_for(&self, seat: &Seat) -> u32 {
        const JUST_BEHIND: Fixed = Fixed::from_int(-3);
        let eye = space::place_of(&seat.camera);
        let forward = space::heading(seat.camera.yaw, seat.camera.pitch);
        let cycles = |place, cycles_at: fn(i32) -> u32| {
            let way = Tile::of(&self.race.world).way(eye, place);
            if way.dot(forward) < JUST_BEHIND { 0 } else { cycles_at(space::rough_length(way)) }
        };
        let racers = self.race.racers.iter().map(|racer| match racer.phase {
            Phase::Recovering(_) => 2 * cycles(racer.craft.place, craft::cycles_at),
            _ => cycles(racer.craft.place, craft::cycles_at),
        });
        let ghost = self.ghost.map(|ghost| cycles(ghost.craft.place, craft::cycles_at));
        let rings = seat.rings.iter().map(|ring| cycles(ring.place, rings::cycles_at));
        hud::CYCLES + racers.chain(ghost).chain(rings).sum::<u32>()
    }

    fn shot(&self, seat: &Seat, reserve: u32) -> Shot {
        let settings = Settings::new(self.race.entry.course().world, Renderer::Free);
        let racer = &self.race.racers[0];
        // Two views share one palette, so they fade only at the start.
        let from_cut = match (self.seats.len(), racer.phase) {
            (1, Phase::Recovering(left)) => left.into(),
            (1, _) | (_, Phase::Countdown(_)) => seat.age,
            _ => view::FADE_FRAMES,
        };
        Shot {
            settings,
            world: *self.scarred,
            camera: seat.camera,
            viewport: seat.viewport,
            reserve,
            darkness: if self.pause.is_some() { 0 } else { view::fade(from_cut * 2) },
        }
    }

    /// Gives how much of its `allowance` the scenery took.
    #[inline(never)]
    fn draw_things(
        &self,
        screen: &mut Screen,
        player: usize,
        depth: &Depth,
        allowance: u32,
    ) -> u32 {
        let _zone = Zone::enter(c"things");
        let Race { entry, world, racers, .. } = self.race;
        let seat = &self.seats[player];
        let own = &racers[player];
        let mut stage = Stage::new(world, depth, allowance);
        seat.rings.add(&mut stage);
        for (number, racer) in racers.iter().enumerate() {
            craft::add(&mut stage, racer, Livery::of(number, entry.mode).model, seat.age);
        }
        if let Some(ghost) = self.ghost {
            craft::add_ghost(&mut stage, ghost, own);
        }
        landmarks::add(&mut stage, own.course.world);
        craft::add_spray(&mut stage, own, seat.age);
        self.verges.add(&mut stage, own.passed);
        for (_, other) in racers.iter().enumerate().filter(|&(number, _)| number != player) {
            craft::add_spray(&mut stage, other, seat.age);
        }
        craft::draw_shadow(screen, depth, world, own, seat.framing);
        let taken = allowance - stage.allowance();
        stage.scene.draw(screen);
        taken
    }

    #[inline(never)]
    fn draw_gauges(&self, screen: &mut Screen, player: usize, depth: &Depth) {
        let _zone = Zone::enter(c"hud");
        let seat = &self.seats[player];
        let racer = &self.race.racers[player];
        let viewport = seat.viewport;
        screen.set_clip(viewport.x, viewport.y, viewport.width, viewport.height);
        if racer.phase == Phase::Flying && self.pause.is_none() {
            craft::draw_streaks(screen, viewport, &racer.craft, seat.age);
            rings::draw_pointer(screen, depth, racer, seat.age);
        }
        hud::draw(screen, self.race, player, seat);
        if self.pause.is_none() {
            hud::draw_news(screen, self.race, player, seat, self.ghost);
        }
        screen.reset_clip();
    }
}

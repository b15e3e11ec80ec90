//! The rules: what flies, what it hits, and who wins.

use crate::enemy::{ENEMIES, Enemy, Kind};
use crate::helicopter::{FULL_ARMOUR, Helicopter};
use crate::{assets, space};
use axel8_sdk::input::Pad;
use axel8_sdk::math::{Fixed, Random, Vec3};
use axel8_sdk::{Buttons, sound};
use axel8_terrain::{Edit, World};

/// Cells within which the sight locks on, and within which the cannon reaches.
const LOCK_RANGE: i32 = 130;
pub const CANNON_RANGE: i32 = 80;
/// Cells a picture.
const MISSILE_SPEED: Fixed = Fixed::from_ratio(3, 2);
const SHELL_SPEED: Fixed = Fixed::ONE;
/// Cells within which a missile's blast does its damage.
const BLAST: i32 = 9;
/// Pictures that a puff lasts.
pub const PUFF_LIFE: u8 = 40;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Phase {
    Briefing,
    Flying,
    Won,
    Lost,
}

/// A missile, a shell, or a puff of fire and smoke. With no life left, its slot is free.
#[derive(Clone, Copy, Default)]
pub struct Flier {
    pub place: Vec3,
    pub velocity: Vec3,
    pub life: u8,
    /// The enemy that a missile follows.
    target: Option<u8>,
}

pub struct Mission {
    pub world: World,
    pub phase: Phase,
    /// Pictures since the start.
    pub age: u32,
    pub player: Helicopter,
    pub enemies: [Enemy; ENEMIES],
    pub missiles: [Flier; 3],
    pub shells: [Flier; 12],
    pub puffs: [Flier; 20],
    /// The enemy in the sight.
    pub locked: Option<usize>,
    /// Where the cannon's last round went, for as long as its tracer shows.
    pub tracer: Option<Vec3>,
    random: Random,
}

impl Mission {
    pub fn new(world: World) -> Self {
        let mut random = Random::new(1);
        Self {
            phase: Phase::Briefing,
            age: 0,
            player: Helicopter::new(&world),
            enemies: core::array::from_fn(|number| Enemy::new(number, &world, &mut random)),
            missiles: Default::default(),
            shells: Default::default(),
            puffs: Default::default(),
            locked: None,
            tracer: None,
            random,
            world,
        }
    }

    pub fn start(&mut self) {
        self.world.clear_edits();
        *self = Self { phase: Phase::Flying, ..Self::new(self.world) };
    }

    pub fn radars(&self) -> impl Iterator<Item = &Enemy> {
        self.enemies.iter().filter(|enemy| enemy.kind == Kind::Radar && enemy.is_alive())
    }

    /// The way to the nearest station that still stands.
    pub fn goal(&self) -> Option<Vec3> {
        let ways = self.radars().map(|radar| space::way(self.player.place, radar.place));
        ways.min_by_key(|&way| space::rough_length(way))
    }

    pub fn update(&mut self, pad: Pad) {
        self.tracer = None;
        match self.phase {
            Phase::Flying => self.fight(pad),
            Phase::Lost => self.player.fall(&self.world),
            Phase::Briefing | Phase::Won => self.player.fly(Pad::default(), &self.world),
        }
        self.move_missiles();
        self.move_shells();
        self.puffs.iter_mut().for_each(Flier::fly);
    }

    fn fight(&mut self, pad: Pad) {
        self.age += 1;
        self.player.fly(pad, &self.world);
        self.move_enemies();
        self.lock_on();
        if pad.held(Buttons::A) && self.age % 8 < 3 {
            self.fire_cannon();
        }
        if pad.pressed(Buttons::B) {
            self.launch();
        }
        if self.player.armour <= 0 {
            self.phase = Phase::Lost;
        } else if self.radars().next().is_none() {
            self.phase = Phase::Won;
        }
    }

    fn move_enemies(&mut self) {
        let Helicopter { place, velocity, .. } = self.player;
        for enemy in self.enemies.iter_mut().filter(|enemy| enemy.is_alive()) {
            if enemy.update(&self.world, place, &mut self.random) {
                // A gunner leads a straight course, so the way to dodge is to change it.
                let way = space::way(enemy.place, place);
                let lead = velocity * (space::rough_length(way) * self.random.range(2..5) / 5);
                let velocity = (way + lead).normalized() * SHELL_SPEED;
                Flier::new(enemy.place + space::up(1), velocity, 130).add_to(&mut self.shells);
            }
        }
    }

    /// Looking is dear, so the sight tries only the enemy that is most nearly ahead, and not often.
    fn lock_on(&mut self) {
        self.locked = self.locked.filter(|&number| self.enemies[number].is_alive());
        if !self.age.is_multiple_of(6) {
            return;
        }
        let Helicopter { place, yaw, .. } = self.player;
        let miss = |(number, enemy): (usize, &Enemy)| {
            let way = space::way(place, enemy.place);
            let range = Some(space::rough_length(way)).filter(|&range| range < LOCK_RANGE)?;
            let aside = (space::bearing(way) - yaw).signed().abs();
            (enemy.is_alive() && aside < 3000).then_some((aside + 12 * range, number, way))
        };
        let best = self.enemies.iter().enumerate().filter_map(miss).min_by_key(|&(miss, ..)| miss);
        let is_seen = |&(.., way): &(_, _, Vec3)| {
            self.world.sees(space::point(place), space::point(place + way + space::up(1)))
        };
        let locked = best.filter(is_seen).map(|(_, number, _)| number);
        if locked.is_some() && self.locked.is_none() {
            sound::play(&assets::LOCK);
        }
        self.locked = locked;
    }

    fn fire_cannon(&mut self) {
        let Helicopter { place, yaw, .. } = self.player;
        let way_to = |number: usize| space::way(place, self.enemies[number].place);
        let target = self.locked.filter(|&it| space::rough_length(way_to(it)) < CANNON_RANGE);
        let way = target.map_or(space::heading(yaw) * CANNON_RANGE - space::up(10), way_to);
        self.tracer = Some(place + way);
        if self.age.is_multiple_of(8) {
            sound::play(&assets::CANNON);
            if let Some(number) = target {
                self.burst(place + way, 1, PUFF_LIFE / 4);
                self.damage(number, 1);
            }
        }
    }

    fn launch(&mut self) {
        let Helicopter { place, yaw, missiles, .. } = self.player;
        let velocity = space::heading(yaw) * MISSILE_SPEED - space::up(1) / 5;
        let target = self.locked.map(|number| number as u8);
        let missile = Flier { target, ..Flier::new(place - space::up(2), velocity, 150) };
        if missiles > 0 && missile.add_to(&mut self.missiles) {
            self.player.missiles -= 1;
            sound::play(&assets::LAUNCH);
        }
    }

    fn move_missiles(&mut self) {
        for slot in 0..self.missiles.len() {
            let missile = &mut self.missiles[slot];
            if missile.life == 0 {
                continue;
            }
            let mut has_struck = self.world.is_solid(space::point(missile.place));
            if let Some(target) = missile.target {
                let way = space::way(missile.place, self.enemies[usize::from(target)].place);
                missile.velocity += (way.normalized() * MISSILE_SPEED - missile.velocity) / 5;
                has_struck |= space::rough_length(way) < 3;
            }
            missile.fly();
            if has_struck {
                let place = core::mem::take(missile).place;
                self.explode(place);
            }
        }
    }

    fn move_shells(&mut self) {
        for shell in self.shells.iter_mut().filter(|shell| shell.life > 0) {
            shell.fly();
            if space::rough_length(space::way(shell.place, self.player.place)) < 4 {
                shell.life = 0;
                self.player.armour -= 3;
                self.player.shaken = 16;
                sound::play(&assets::STRUCK);
            } else if self.world.is_solid(space::point(shell.place)) {
                shell.life = 0;
            }
        }
    }

    fn explode(&mut self, place: Vec3) {
        sound::play(&assets::BOOM);
        self.burst(place, 5, PUFF_LIFE);
        if place.z - space::ground(&self.world, place) < Fixed::from_int(7) {
            self.world.edit(Edit::crater(place.x, place.y, 6, 6));
        }
        for number in 0..ENEMIES {
            if space::rough_length(space::way(place, self.enemies[number].place)) < BLAST {
                self.damage(number, 14);
            }
        }
    }

    fn damage(&mut self, number: usize, points: i16) {
        let enemy = &mut self.enemies[number];
        let was_alive = enemy.is_alive();
        enemy.health = (enemy.health - points).max(0);
        if !was_alive || enemy.is_alive() {
            return;
        }
        let Enemy { kind, place, .. } = *enemy;
        sound::play(&assets::BOOM);
        self.burst(place, 5, PUFF_LIFE);
        match kind {
            Kind::Tank => self.world.edit(Edit::scorch(place.x, place.y, 4)),
            Kind::Raider => {}
            Kind::Radar => {
                self.world.edit(Edit::crater(place.x, place.y, 11, 9));
                // Its supplies are the reward.
                self.player.armour = (self.player.armour + 9).min(FULL_ARMOUR);
            }
        }
    }

    /// Throws up puffs of fire, while there is room for them.
    fn burst(&mut self, place: Vec3, count: usize, life: u8) {
        for _ in 0..count {
            let way = space::heading(self.random.angle()) + space::up(self.random.range(1..3));
            let life = life - self.random.range(0..4) as u8;
            Flier::new(place + way, way / 12, life).add_to(&mut self.puffs);
        }
    }
}

impl Flier {
    fn new(place: Vec3, velocity: Vec3, life: u8) -> Self {
        Self { place, velocity, life, target: None }
    }

    /// Takes a free slot, if there is one.
    fn add_to(self, slots: &mut [Self]) -> bool {
        slots.iter_mut().find(|slot| slot.life == 0).map(|slot| *slot = self).is_some()
    }

    fn fly(&mut self) {
        if self.life > 0 {
            self.life -= 1;
            self.place += self.velocity;
        }
    }
}

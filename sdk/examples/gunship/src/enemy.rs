//! Radar stations, and the tanks and raiders that circle them.

use crate::space;
use axel8_sdk::math::{Angle, Fixed, Random, Vec3};
use axel8_terrain::World;

/// Where the stations stand.
const CAMPS: [(i32, i32); 4] = [(512, 690), (740, 450), (540, 230), (280, 390)];
/// A station, eight tanks and two raiders.
const IN_A_CAMP: usize = 11;
pub const ENEMIES: usize = CAMPS.len() * IN_A_CAMP;
/// Cells within which a gun fires.
const RANGE: i32 = 105;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Radar,
    Tank,
    Raider,
}

#[derive(Clone, Copy)]
pub struct Enemy {
    pub kind: Kind,
    /// Its middle.
    pub place: Vec3,
    pub yaw: Angle,
    /// Where its turret points.
    pub aim: Angle,
    pub health: i16,
    /// How far it turns in a picture, which sets the size of its circle.
    turn: Angle,
    reload: i16,
}

impl Enemy {
    pub fn new(number: usize, world: &World, random: &mut Random) -> Self {
        let (x, y) = CAMPS[number / IN_A_CAMP];
        let (kind, health, radius) = match number % IN_A_CAMP {
            0 => (Kind::Radar, 60, 0),
            tank @ 1..=8 => (Kind::Tank, 5, 10 + 6 * tank as i32),
            raider => (Kind::Raider, 4, 20 * raider as i32 - 135),
        };
        let round = random.angle();
        let mut place = Vec3::from_ints(x, y, 0) + space::heading(round) * radius;
        place.z = space::ground(world, place) + kind.hover();
        // A turn has 65,536 parts, so a radian has 10,430.
        let turn = Angle((kind.speed() * 10_430 / radius.max(1)).round() as u16);
        let yaw = round + Angle::QUARTER;
        Self { kind, place, yaw, aim: yaw, health, turn, reload: random.range(30..240) as i16 }
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// Moves for a picture. Gives whether it fires at `prey`, which it must be able to see.
    pub fn update(&mut self, world: &World, prey: Vec3, random: &mut Random) -> bool {
        if self.kind == Kind::Radar {
            return false;
        }
        self.yaw += self.turn;
        self.place += space::heading(self.yaw) * self.kind.speed();
        let floor = Fixed::from_int(world.floor_at(self.place.x, self.place.y).into()) >> 1;
        self.place.z += (floor + self.kind.hover() - self.place.z) >> 4;
        let way = space::way(self.place, prey);
        if space::rough_length(way) > RANGE {
            return false;
        }
        self.aim += Angle(((space::bearing(way) - self.aim).signed() / 12) as u16);
        self.reload -= 1;
        if self.reload > 0 {
            return false;
        }
        self.reload = random.range(130..260) as i16;
        world.sees(space::point(self.place + space::up(1)), space::point(self.place + way))
    }
}

impl Kind {
    /// Cells a picture.
    fn speed(self) -> Fixed {
        match self {
            Self::Radar => Fixed::ZERO,
            Self::Tank => Fixed::ONE / 12,
            Self::Raider => Fixed::ONE / 4,
        }
    }

    /// Cells from the ground to its middle.
    fn hover(self) -> Fixed {
        match self {
            Self::Radar => Fixed::from_int(4),
            Self::Tank => Fixed::ONE,
            Self::Raider => Fixed::from_int(14),
        }
    }
}

//! What a course is made of.

use super::time::Time;
use crate::space;
use crate::view::Renderer;
use crate::worlds::WorldName;
use axel8_sdk::math::{Fixed, Vec3};
use axel8_terrain::UNITS_PER_CELL;

/// The most gates that a course may have, which is what a record has room for.
pub const MOST_GATES: usize = 31;

/// A line of gates over a world.
#[derive(Debug)]
pub struct Course {
    /// What the player knows it by.
    pub name: &'static str,
    /// One line of advice.
    pub hint: &'static str,
    /// The world it lies in.
    pub world: WorldName,
    /// What draws it.
    pub renderer: Renderer,
    /// Cells from the middle of a gate to its ring.
    pub gate_radius: i32,
    /// The times to beat for gold, silver and bronze.
    pub medal_times: [Time; 3],
    /// The start and then each gate, as `x`, `y` and height in the map's own units.
    pub route: &'static [[i16; 3]],
}

/// A ring to fly through.
#[derive(Clone, Copy, Debug)]
pub struct Gate {
    /// Its middle.
    pub place: Vec3,
    /// The way through it, one cell long.
    pub facing: Vec3,
    /// From its middle to two corners of its ring, a quarter turn apart.
    pub spokes: [Vec3; 2],
}

/// A prize for a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Medal {
    Gold,
    Silver,
    Bronze,
}

impl Medal {
    /// From the best down, as [`Course::medal_times`] is.
    pub const ALL: [Self; 3] = [Self::Gold, Self::Silver, Self::Bronze];

    /// What it is called.
    pub fn name(self) -> &'static str {
        ["gold", "silver", "bronze"][self as usize]
    }
}

impl Course {
    /// How many gates it has.
    pub fn gates(&self) -> usize {
        self.route.len() - 1
    }

    /// Where the craft is when it has just passed so many gates.
    pub fn place_after(&self, gates: usize) -> Vec3 {
        let [x, y, height] = self.route[gates].map(Fixed::from);
        Vec3::new(x, y, height / UNITS_PER_CELL)
    }

    /// The way to a gate, counted from 0, from the one before it.
    pub fn leg(&self, gate: usize) -> Vec3 {
        space::way(self.place_after(gate), self.place_after(gate + 1))
    }

    /// A gate, counted from 0. It faces half way between the way in and the way out.
    pub fn gate(&self, index: usize) -> Gate {
        let onward = self.leg((index + 1).min(self.gates() - 1));
        let facing = (self.leg(index).normalized() + onward.normalized()).normalized();
        let (yaw, pitch) = space::bearing(facing);
        let [right, up, _] = space::axes(yaw, pitch, const { space::turn(space::degrees(22.5)) });
        let spokes = [right, up].map(|axis| axis * self.gate_radius);
        Gate { place: self.place_after(index + 1), facing, spokes }
    }

    /// The best medal that a time wins.
    pub fn medal(&self, time: Time) -> Option<Medal> {
        Medal::ALL.into_iter().find(|&medal| time <= self.medal_times[medal as usize])
    }
}

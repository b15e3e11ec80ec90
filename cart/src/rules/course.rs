//! What a course is made of.

use super::time::Time;
use crate::space::Tile;
use crate::worlds::WorldName;
use axel8_sdk::math::{Fixed, Vec3};
use axel8_terrain::UNITS_PER_CELL;

/// The most gates that a course may have.
pub const MOST_GATES: usize = 40;

/// A line of gates over a world.
#[derive(Debug)]
pub struct Course {
    /// What the player knows it by.
    pub name: &'static str,
    /// One line of advice.
    pub hint: &'static str,
    /// The world it lies in.
    pub world: WorldName,
    /// Cells from the middle of a gate to its ring.
    pub gate_radius: i32,
    /// The times to beat for gold, silver and bronze.
    pub medal_times: [Time; 3],
    /// The start and then each gate, as `x`, `y` and height in the map's own units.
    pub route: &'static [[i16; 3]],
    /// Where there is a choice of routes.
    pub forks: &'static [Fork],
}

/// Gates that a racer may take in place of as many on the main route.
#[derive(Debug)]
pub struct Fork {
    /// How many gates come before it.
    pub after: usize,
    /// Its gates.
    pub route: &'static [[i16; 3]],
}

/// Which side of a fork. Away from the forks, the two are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Way {
    /// By the course's own route.
    #[default]
    Main,
    /// By the fork's.
    Side,
}

impl Way {
    /// Both of them.
    pub const ALL: [Self; 2] = [Self::Main, Self::Side];

    /// The way not taken.
    pub fn other(self) -> Self {
        Self::ALL[1 - self as usize]
    }
}

/// A ring to fly through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gate {
    /// Its middle.
    pub place: Vec3,
    /// The way through it, one cell long.
    pub facing: Vec3,
}

/// A prize for a time or a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Medal {
    Gold,
    Silver,
    Bronze,
}

impl Medal {
    /// From the best down, as [`Course::medal_times`] is.
    pub const ALL: [Self; 3] = [Self::Gold, Self::Silver, Self::Bronze];

    /// The medal for a place, counted from 0.
    pub fn for_place(place: usize) -> Option<Self> {
        Self::ALL.get(place).copied()
    }

    /// What it is called.
    pub fn name(self) -> &'static str {
        ["gold", "silver", "bronze"][self as usize]
    }
}

impl Course {
    /// How many gates a racer passes.
    pub const fn gates(&self) -> usize {
        self.route.len() - 1
    }

    /// The square after which its world repeats.
    pub fn tile(&self) -> Tile {
        self.world.tile()
    }

    /// Whether there are two gates to choose from after so many.
    pub fn forks_after(&self, gates: usize) -> bool {
        self.forks.iter().any(|fork| fork.after == gates)
    }

    fn side_point(&self, gates: usize) -> Option<&[i16; 3]> {
        self.forks.iter().find_map(|fork| fork.route.get(gates.checked_sub(fork.after + 1)?))
    }

    /// Where a craft is when it has just passed so many gates.
    pub fn place_after(&self, way: Way, gates: usize) -> Vec3 {
        let point = match way {
            Way::Main => None,
            Way::Side => self.side_point(gates),
        };
        let [x, y, height] = point.unwrap_or(&self.route[gates]).map(Fixed::from);
        Vec3::new(x, y, height / UNITS_PER_CELL)
    }

    /// The way to a gate, counted from 0, from the one before it.
    pub fn leg(&self, way: Way, gate: usize) -> Vec3 {
        self.tile().way(self.place_after(way, gate), self.place_after(way, gate + 1))
    }

    /// A gate, counted from 0. It faces half way between the way in and the way out.
    pub fn gate(&self, way: Way, index: usize) -> Gate {
        // A gate that both ways share must not turn with the way that a racer took.
        let way = if self.side_point(index + 1).is_some() { way } else { Way::Main };
        let inward = self.leg(way, index).normalized();
        let onward = self.leg(way, (index + 1).min(self.gates() - 1)).normalized();
        Gate { place: self.place_after(way, index + 1), facing: (inward + onward).normalized() }
    }

    /// The best medal that a time wins.
    pub fn medal(&self, time: Time) -> Option<Medal> {
        Medal::ALL.into_iter().find(|&medal| time <= self.medal_times[medal as usize])
    }
}

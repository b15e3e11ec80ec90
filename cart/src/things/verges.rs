//! Trees, huts and boats along a course. They are scattered beside each leg, where they will be
//! seen, and the ground there decides what each one is. A course always gets the same ones.

use super::Stage;
use super::props::{BIRCH, BOAT, CACTUS, HOUSE, PALM, PINE, Prop};
use crate::rules::{Course, MOST_GATES, Way};
use crate::space::{self, Gap};
use crate::worlds::WorldName;
use arrayvec::ArrayVec;
use axel8_sdk::math::{Angle, Fixed, Random, Vec3};
use axel8_terrain::World;

/// The most props beside a leg, and the spots that are tried for them.
const PROPS: usize = 7;
const TRIES: i32 = 20;
/// Cells from the middle of the leg. No prop stands in the way.
const ASIDE: core::ops::Range<i32> = 9..26;
/// Height units above which nothing grows.
const TREE_LINE: u8 = 58;
/// Height units by which the ground may differ across a tree's roots, and across a hut.
const STEEPEST: u8 = 5;
const LEVEL: u8 = 1;
/// Cells from which a prop can be seen.
const RANGE: i32 = 100;

#[derive(Clone, Copy)]
enum Kind {
    Pine,
    Birch,
    Palm,
    Cactus,
    Hut,
    Boat,
}

/// One for each `Kind`, which is a quarter of the size of a reference.
static KINDS: [&Prop; 6] = [&PINE, &BIRCH, &PALM, &CACTUS, &HOUSE, &BOAT];

#[derive(Clone, Copy)]
struct Plot {
    x: i16,
    y: i16,
    floor: u8,
    kind: Kind,
}

/// The props beside each leg of a course, in the order that they are passed.
#[derive(Default)]
pub struct Verges {
    legs: ArrayVec<ArrayVec<Plot, PROPS>, MOST_GATES>,
}

impl Verges {
    /// Plants one more leg, if any is bare. A leg in each picture keeps far ahead of any craft.
    #[inline(never)]
    pub fn plant(&mut self, course: &Course, world: &World) {
        let leg = self.legs.len();
        if leg == course.gates() {
            return;
        }
        let start = course.place_after(Way::Main, leg);
        let way = course.leg(Way::Main, leg);
        let right = space::right_of(way).normalized();
        let mut random = Random::new((start.x.floor() * 1024 + start.y.floor()) as u32);
        let spot = |tried: i32| {
            let side = if tried % 2 == 0 { right } else { -right };
            let place = start + way / TRIES * tried + side * random.range(ASIDE);
            plot_at(course.world, world, place, &mut random)
        };
        let mut props: ArrayVec<_, { TRIES as usize }> = (0..TRIES).filter_map(spot).collect();
        while props.len() > PROPS {
            props.remove(random.range(0..props.len() as i32) as usize);
        }
        self.legs.push(props.into_iter().collect());
    }

    /// Offers a stage the props ahead of a racer that has passed so many gates, nearest first.
    #[inline(never)]
    pub fn add(&self, stage: &mut Stage, passed: usize) {
        for plot in self.legs.iter().skip(passed.saturating_sub(1)).take(4).flatten() {
            if stage.is_full() {
                return;
            }
            let [x, y] = [plot.x, plot.y].map(|cell| Fixed::from(cell) + Fixed::HALF);
            let yaw = Angle(((plot.x + 3 * plot.y) as u16) << 11);
            let place = Vec3::new(x, y, space::cells(plot.floor));
            stage.offer(KINDS[plot.kind as usize], place, yaw, RANGE);
        }
    }
}

fn plot_at(name: WorldName, world: &World, place: Vec3, random: &mut Random) -> Option<Plot> {
    let floor = world.floor_at(place.x, place.y);
    let around = [(-2, 0), (2, 0), (0, -2), (0, 2)].map(|(east, south)| {
        world.floor_at(place.x + Fixed::from_int(east), place.y + Fixed::from_int(south))
    });
    let unevenness = around.iter().fold(0, |most, other| floor.abs_diff(*other).max(most));
    let has_roof = Gap::at(world, Vec3 { z: Fixed::ZERO, ..place }).roof < space::cells(u8::MAX);
    let kind = match name {
        _ if has_roof || floor > TREE_LINE || unevenness > STEEPEST => return None,
        _ if name.is_water(floor) => {
            (unevenness == 0 && random.one_in(12)).then_some(Kind::Boat)?
        }
        WorldName::Canyon => random.one_in(2).then_some(Kind::Cactus)?,
        _ if unevenness <= LEVEL && random.one_in(5) => Kind::Hut,
        WorldName::Islands => Kind::Palm,
        WorldName::Fjords if random.one_in(3) => Kind::Birch,
        _ => Kind::Pine,
    };
    Some(Plot { x: place.x.floor() as i16, y: place.y.floor() as i16, floor, kind })
}

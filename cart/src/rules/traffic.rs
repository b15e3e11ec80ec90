//! What craft do to each other. It is the same for players and for rivals.

use super::craft::Craft;
use super::racer::{Phase, Racer};
use crate::space;
use axel8_sdk::math::{Fixed, Vec3};
use core::ops::Range;

/// How many cells behind a craft its slipstream lies.
const SLIPSTREAM: Range<Fixed> = Fixed::from_int(2)..Fixed::from_int(18);
/// The square of the slipstream's radius, which is three cells.
const SLIPSTREAM_SQUARED: Fixed = Fixed::from_int(9);
/// The square of the distance at which two craft touch, which is a wingspan.
const TOUCHING_SQUARED: Fixed = Fixed::from_int(6);
/// The speed that a frame of touching gives each, in cells a frame.
const SHOVE: Fixed = Fixed::from_f64(0.07);

/// Works out who is in a slipstream, and pushes apart those that touch.
pub fn mingle(racers: &mut [Racer]) {
    for racer in racers.iter_mut() {
        racer.craft.drafting = false;
        racer.craft.jostled = false;
    }
    let mut rest = racers;
    while let [one, others @ ..] = rest {
        for other in others.iter_mut() {
            if one.phase == Phase::Flying && other.phase == Phase::Flying {
                let between = one.course.tile().way(one.craft.place, other.craft.place);
                meet(&mut one.craft, &mut other.craft, between);
            }
        }
        rest = others;
    }
}

fn meet(one: &mut Craft, other: &mut Craft, between: Vec3) {
    if between.x.abs().max(between.y.abs()).max(between.z.abs()) > SLIPSTREAM.end {
        return;
    }
    let distance_squared = between.dot(between);
    let is_behind = |leader: &Craft, to_leader: Vec3| {
        let along = to_leader.dot(leader.forward);
        SLIPSTREAM.contains(&along) && distance_squared - along * along < SLIPSTREAM_SQUARED
    };
    one.drafting |= is_behind(other, between);
    other.drafting |= is_behind(one, -between);

    if distance_squared < TOUCHING_SQUARED {
        // Only sideways, so that nobody is knocked into the ground.
        let right = space::right_of(one.forward);
        let shove = right * if right.dot(between) < Fixed::ZERO { -SHOVE } else { SHOVE };
        one.jostle(-shove);
        other.jostle(shove);
    }
}

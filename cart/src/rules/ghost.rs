//! A kept run, flown again along a smooth curve through its places.

use super::course::{Course, Way};
use super::craft::Craft;
use super::run::Run;
use super::time::Time;
use crate::space;
use axel8_sdk::math::{Fixed, Vec3};

/// When the craft was at a place. There is one for the start, and two for each leg.
type Knot = (Time, Vec3);

/// The ghost of a run.
#[derive(Clone, Debug)]
pub struct Ghost {
    /// The run.
    pub run: Run,
    /// Where it is, and how it is turned.
    pub craft: Craft,
    course: &'static Course,
    /// The two knots behind it, and the two ahead.
    knots: [Knot; 4],
    /// The number of the last of those.
    furthest: usize,
}

impl Ghost {
    /// A ghost at the start. The run must be of the whole course.
    pub fn new(course: &'static Course, run: Run) -> Self {
        let start = course.place_after(Way::Main, 0);
        let craft = Craft::launch(start, course.leg(Way::Main, 0));
        let mut ghost = Self { run, craft, course, knots: [(Time(0), start); 4], furthest: 0 };
        ghost.advance();
        ghost.advance();
        ghost
    }

    /// The run's time at the finish.
    pub fn time(&self) -> Time {
        self.run[self.run.len() - 1].time
    }

    /// Moves to where the run was at a time, which must not be earlier than the last.
    pub fn fly_to(&mut self, time: Time) {
        while time >= self.knots[2].0 && self.furthest <= 2 * self.run.len() {
            self.advance();
        }
        let [before, from, to, after] = self.knots;
        if !(from.0..to.0).contains(&time) {
            return;
        }
        // A cubic that leaves each knot at the mean velocity between its two neighbours.
        let frames = |early: Knot, late: Knot| i32::from(late.0.0.saturating_sub(early.0.0));
        let span = frames(from, to);
        let way = |early: Knot, late: Knot| self.course.tile().way(early.1, late.1);
        let tangent = |early, middle, late| {
            let share = Fixed::from_ratio(span, frames(early, late).max(span));
            (way(early, middle) + way(middle, late)) * share
        };
        let leaving = tangent(before, from, to);
        let arriving = tangent(from, to, after);
        let square = way(from, to) * 3 - leaving * 2 - arriving;
        let cube = leaving + arriving - way(from, to) * 2;

        let share = Fixed::from_ratio(frames(from, (time, from.1)), span);
        let place = from.1 + (leaving + (square + cube * share) * share) * share;
        let heading = leaving + (square * 2 + cube * share * 3) * share;
        let (yaw, pitch) = space::bearing(heading);
        self.craft.glide_to(self.course.tile().wrap(place), yaw, pitch);
    }

    fn advance(&mut self) {
        let leg = self.furthest / 2;
        let next = match self.run.get(leg) {
            None => self.knots[3],
            Some(passage) if self.furthest % 2 == 1 => passage.at_gate(self.course, leg),
            Some(passage) => passage.half_way(self.course, leg, self.knots[3].0),
        };
        self.knots.rotate_left(1);
        self.knots[3] = next;
        self.furthest += 1;
    }
}

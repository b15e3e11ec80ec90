//! Following a straight line through a world, whose cells are boxes as they are to `is_solid`.
//!
//! The line is cut into legs. One that passes over the peaks around it is skipped, and any other is
//! walked from one cell's edge to the next. Lengths count along the axis on which it goes furthest.

use super::{BLOCK, World};
use crate::units::{FIXED, HEIGHT, PLACE};
use crate::{Point, UNITS_PER_CELL};
use axel8_sdk::math::Fixed;

/// As long as it can be, while the peaks around its start still hold for all of it.
const LEG: Fixed = Fixed::from_int(BLOCK as i32);
/// The fractional bits of a length along a leg, in cells, and of what that adds to a coordinate.
const ALONG: u32 = 12;

impl World {
    /// The first solid point on the straight way between two points, if there is one. The way is taken
    /// as it is given, over the world's edges if it leads there.
    ///
    /// Cost: for 100 cells among mountains, 6,000 cycles on average and up to 18,000. With edits, up to
    /// twice that.
    pub fn ray(&self, from: Point, to: Point) -> Option<Point> {
        let way = [
            to.x.wrapping_sub(from.x),
            to.y.wrapping_sub(from.y),
            to.height.wrapping_sub(from.height),
        ];
        let [east, south, up] = way.map(|part| part.max(-Fixed::MAX).abs());
        let mut left = east.max(south).max(up / UNITS_PER_CELL).max(Fixed::from_bits(1));
        let heading = Heading::new(way.map(|part| part / left));
        let mut start = from;
        while left > Fixed::ZERO {
            let length = left.min(LEG);
            let end = heading.after(start, length);
            if start.height.min(end.height).floor() < self.highest_around(start)
                && let Some(along) = self.first_solid(start, &heading, length)
            {
                return Some(heading.after(start, along));
            }
            start = end;
            left -= length;
        }
        None
    }

    /// Whether no ground lies between two points. A point on the ground may be just inside its cell's
    /// box, so give eyes and targets some height.
    ///
    /// Cost: that of [`ray`](Self::ray).
    pub fn sees(&self, from: Point, to: Point) -> bool {
        self.ray(from, to).is_none()
    }

    /// A height that nothing within a leg of a point rises above.
    fn highest_around(&self, point: Point) -> i32 {
        let raised = self.edits().map_or(0, |edits| edits.extremes[0]);
        i32::from(self.peak_around(point.x, point.y)) + i32::from(raised)
    }

    /// The most that edits can add to the floor within a leg of a point, if any lie there.
    fn edited_around(&self, point: Point) -> Option<i32> {
        let [x, y] = [point.x, point.y].map(|cells| cells.to_bits() >> (FIXED - PLACE));
        let mut raised = None;
        self.edits()?.near(x, y, LEG.floor() + 1, |edit, _, _| {
            *raised.get_or_insert(0) += edit.extremes()[0];
        });
        raised
    }

    /// How far along a leg it first meets something solid.
    fn first_solid(&self, start: Point, heading: &Heading, length: Fixed) -> Option<Fixed> {
        let raised = self.edited_around(start);
        let length = length.to_bits() >> (FIXED - ALONG);
        let climb = heading.parts[2].to_bits() >> (FIXED - ALONG);
        let base = start.height.to_bits() >> (FIXED - HEIGHT);
        let height_at = |along: i32| base + ((climb * along) >> (2 * ALONG - HEIGHT));
        let mut east = Axis::new(start.x, heading, 0);
        let mut south = Axis::new(start.y, heading, 1);
        let mut entry = 0;
        let mut entry_height = base;
        loop {
            let exit = east.edge.min(south.edge).min(length);
            let exit_height = height_at(exit);
            let lowest = entry_height.min(exit_height) >> HEIGHT;
            let mut floor = i32::from(self.stored_floor(east.cell, south.cell));
            if raised.is_some_and(|raised| lowest < floor + raised) {
                floor = self.floor_of(east.cell, south.cell).into();
            }
            let is_met = |&[bottom, top]: &[i32; 2]| {
                lowest < top && entry_height.max(exit_height) >> HEIGHT >= bottom
            };
            let slab = self.slab_of(east.cell, south.cell).map(|slab| slab.map(i32::from));
            let slab = slab
                .filter(is_met)
                .filter(|&[_, top]| top > floor && entry_height >> HEIGHT >= floor);
            if let Some(solid) = slab.or((lowest < floor).then_some([i16::MIN.into(), floor])) {
                // It comes in through a side, or else through the top or the bottom.
                let surface = entry_height.clamp(solid[0] << HEIGHT, solid[1] << HEIGHT);
                let further = ((surface - entry_height) << (2 * ALONG - HEIGHT)).checked_div(climb);
                let along = (entry + further.unwrap_or(0)).min(exit);
                return Some(Fixed::from_bits(along << (FIXED - ALONG)));
            }
            if exit == length {
                return None;
            }
            if east.edge < south.edge {
                east.cross()
            } else {
                south.cross()
            }
            entry = exit;
            entry_height = exit_height;
        }
    }
}

struct Heading {
    /// What a cell of length adds to `x`, `y` and the height.
    parts: [Fixed; 3],
    /// The length from one edge of a cell to the next, for `x` and for `y`.
    spacings: [i32; 2],
}

impl Heading {
    fn new(parts: [Fixed; 3]) -> Self {
        let spacing = |part: Fixed| (1 << (FIXED + ALONG)) / part.to_bits().abs().max(1);
        Self { parts, spacings: [spacing(parts[0]), spacing(parts[1])] }
    }

    fn after(&self, point: Point, length: Fixed) -> Point {
        let [east, south, up] = self.parts.map(|part| part * length);
        Point {
            x: point.x.wrapping_add(east),
            y: point.y.wrapping_add(south),
            height: point.height.wrapping_add(up),
        }
    }
}

/// A leg's progress through the columns of the map, or through its rows.
struct Axis {
    cell: i32,
    direction: i32,
    /// The length at which it leaves `cell`.
    edge: i32,
    spacing: i32,
}

impl Axis {
    #[inline(always)]
    fn new(place: Fixed, heading: &Heading, axis: usize) -> Self {
        let is_rising = heading.parts[axis] >= Fixed::ZERO;
        let to_edge = if is_rising { Fixed::ONE - place.fract() } else { place.fract() };
        let spacing = heading.spacings[axis];
        let edge = (to_edge * Fixed::from_bits(spacing)).to_bits();
        Self { cell: place.floor(), direction: if is_rising { 1 } else { -1 }, edge, spacing }
    }

    #[inline(always)]
    fn cross(&mut self) {
        self.cell += self.direction;
        self.edge += self.spacing;
    }
}

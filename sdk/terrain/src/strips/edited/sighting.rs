//! Finding the edits that are in view, and the lines and slices that each lies across.

use super::{NO_ROWS, press};
use crate::depth::Layout;
use crate::narrow::{exact, scale};
use crate::strips::place::Place;
use crate::strips::slices::{Fan, Slice};
use crate::strips::view::View;
use crate::units::*;
use crate::world::{CENTRE, Edit, Edits, MAX_EDITS};
use core::mem::MaybeUninit;
use core::ops::Range;

/// The first test counts in squares of `1 << SQUARE` cells, so that its numbers fit a byte.
const SQUARE: u32 = 2;
/// An edit this many radii away is two pixels wide, and is left out.
const FAINT_RADII: i32 = 128;

/// Half the greatest slope that a line can have to the side.
const TOUCHING: i32 = (3 << SINE) / 8;

/// One edit in view. A world repeats, so an edit may be seen more than once.
#[derive(Clone, Copy, Debug)]
#[repr(align(4))]
pub struct Sighting {
    edit: u8,
    /// The stored height of the floor under its centre.
    pub(super) floor: u8,
    /// See [`press::strength`].
    pub(super) strength: u8,
    /// The first and the last line whose strip it may touch.
    pub(super) lines: [u8; 2],
    is_behind: bool,
    /// In that fan, the first slice that it changes, and how many it does.
    first_slice: u8,
    pub(super) changed: u8,
    /// The rows that their spans filled, in the line last traced.
    pub(super) rows: [u8; 2],
    /// The pairs of rows in which it may show, in that line or the one before.
    pub(super) pairs: [u8; 2],
}

/// Room for the edits in one view. Clearing it would cost 2,000 cycles a picture.
pub type Room = [MaybeUninit<Sighting>; MAX_EDITS];

impl Sighting {
    #[inline(always)]
    pub(super) fn edit_in<'a>(&self, edits: &'a [Edit; MAX_EDITS]) -> &'a Edit {
        &edits[usize::from(self.edit) % MAX_EDITS]
    }

    /// Its fan, and the slices whose spans may show it: those that it changes, and the next.
    #[inline(always)]
    pub(super) fn slices_in<'a>(&self, fans: &'a [Fan<'a>; 2]) -> (&'a Fan<'a>, &'a [Slice]) {
        let fan = &fans[usize::from(self.is_behind)];
        let slices = &fan.slices[self.first_slice.into()..];
        (fan, &slices[..slices.len().min(usize::from(self.changed) + 1)])
    }

    #[inline(always)]
    pub(super) fn pairs(&self) -> Range<usize> {
        self.pairs[0].into()..self.pairs[1].into()
    }
}

/// The edits that may show.
#[inline(never)]
pub fn sight<'a>(
    room: &'a mut Room,
    edits: &Edits,
    view: &View,
    layout: &Layout,
    fans: &[Fan; 2],
) -> &'a mut [Sighting] {
    let wedge = Wedge::new(view, layout, fans, edits.widest);
    let mut count = 0;
    let mut keep = |sighting| {
        if let Some(place) = room.get_mut(count) {
            place.write(sighting);
            count += 1;
        }
    };
    let mut rest = edits.all();
    while let [edit, others @ ..] = wedge.skip_outsiders(rest) {
        let index = edits.all().len() - others.len() - 1;
        wedge.any_copy(edit, |square| {
            locate(index, edit, wedge.eye.plus(square), view, layout, fans, &mut keep);
            false
        });
        rest = others;
    }
    // SAFETY: `keep` has written each sighting before `count`.
    unsafe { room[..count].assume_init_mut() }
}

/// The ground that the view can reach, widened by the widest edit, in squares from the eye's.
struct Wedge {
    /// The eye's square, and the squares along a side of the world.
    eye: Place,
    side: i32,
    /// The corners of the box around it.
    least: Place,
    most: Place,
    /// For its two sides and its two ends: a coarse direction that points out, and how far out that is.
    edges: [(Place, i32); 4],
}

impl Wedge {
    #[inline(always)]
    fn new(view: &View, layout: &Layout, fans: &[Fan; 2], radius: u8) -> Self {
        // Rounding can lose two squares.
        let margin = i32::from(radius.div_ceil(1 << SQUARE)) + 2;
        let [ahead, behind] = fans.each_ref().map(|fan| {
            fan.slices.last().map_or(0, |last| i32::from(last.distance) >> (DISTANCE + SQUARE))
                + margin
        });
        // A line lies to the side in proportion to depth, which grows ahead and with the drop.
        let spread =
            view.slope_of(layout, 0).abs().max(view.slope_of(layout, layout.lines - 1).abs());
        let drop = (view.eye - (if view.sin < 0 { 255 << HEIGHT } else { 0 }))
            >> (HEIGHT_IN_CELLS + SQUARE);
        let growth = scale(spread, view.cos, SINE);
        let base = scale(spread, scale(drop, view.sin, SINE).max(0) + 1, SINE) + margin * 3 / 2;
        let [forward, across] = [view.forward, view.across];
        let mut least = Place::ZERO;
        let mut most = Place::ZERO;
        for along in [ahead, -behind] {
            let middle = forward.scaled(along, SINE);
            let half = across.scaled(base + scale(along, growth, SINE), SINE).map(i32::abs);
            least = Place { x: least.x.min(middle.x - half.x), y: least.y.min(middle.y - half.y) };
            most = Place { x: most.x.max(middle.x + half.x), y: most.y.max(middle.y + half.y) };
        }
        // Seven bits leave room for a direction that is longer than 1.
        const DIRECTION: u32 = COARSE_SINE - 1;
        let edge = |out: Place, squares: i32| {
            (
                out.map(|part| (part + (1 << (SINE - DIRECTION - 1))) >> (SINE - DIRECTION)),
                squares << DIRECTION,
            )
        };
        let back = forward.scaled(-growth, SINE);
        let edges = [
            edge(back.plus(across), base),
            edge(back.minus(across), base),
            edge(forward, ahead),
            edge(Place::ZERO.minus(forward), behind),
        ];
        let eye = view.place_in_world.map(|part| part >> (PLACE + SQUARE));
        Self { eye, side: view.world.size() as i32 >> SQUARE, least, most, edges }
    }

    /// The edits from the first one on that has a copy inside. Most have none, so this loop calls nothing.
    #[inline(never)]
    fn skip_outsiders<'a>(&self, edits: &'a [Edit]) -> &'a [Edit] {
        let mut rest = edits.iter();
        while let Some(edit) = rest.as_slice().first()
            && !self.any_copy(edit, |_| true)
        {
            rest.next();
        }
        rest.as_slice()
    }

    /// Gives the square of each copy of an edit that is inside to `visit`, until that says to stop.
    #[inline(always)]
    fn any_copy(&self, edit: &Edit, mut visit: impl FnMut(Place) -> bool) -> bool {
        let first_copy = |centre: u16, eye: i32, least: i32| {
            let square = i32::from(centre >> (CENTRE + SQUARE));
            exact(least + exact((square - (eye + least)) & (self.side - 1)))
        };
        let mut east = first_copy(edit.x, self.eye.x, self.least.x);
        while east <= self.most.x {
            let mut south = first_copy(edit.y, self.eye.y, self.least.y);
            while south <= self.most.y {
                let square = Place { x: east, y: south };
                if self.holds(square) && visit(square) {
                    return true;
                }
                south = exact(south + self.side);
            }
            east = exact(east + self.side);
        }
        false
    }

    #[inline(always)]
    fn holds(&self, square: Place) -> bool {
        let is_within = |(out, limit): (Place, i32)| out.x * square.x + out.y * square.y <= limit;
        let [left, right, far, near] = self.edges;
        is_within(left) && is_within(right) && is_within(far) && is_within(near)
    }
}

/// Finds where the copy of an edit in a `square` of the world lies in each fan.
#[inline(never)]
fn locate(
    index: usize,
    edit: &Edit,
    square: Place,
    view: &View,
    layout: &Layout,
    fans: &[Fan; 2],
    keep: &mut impl FnMut(Sighting),
) {
    let within = |part: u16| i32::from(part) & ((1 << (CENTRE + SQUARE)) - 1);
    let corner = square.map(|part| part << (CENTRE + SQUARE));
    let centre = corner.plus(Place { x: within(edit.x), y: within(edit.y) });
    let eye = view.place_in_world.plus(Place::HALF_CELL).map(|part| part >> (PLACE - DISTANCE));
    let offset = centre.minus(eye);
    let towards = |way: Place| scale(offset.x, way.x, SINE) + scale(offset.y, way.y, SINE);
    let along = towards(view.forward);
    let aside = towards(view.across);

    let floor = edit.floor_in(&view.world);
    let above = ((i32::from(floor) << HEIGHT) - view.eye) >> (HEIGHT_IN_CELLS - DISTANCE);
    let radius = i32::from(edit.radius) << DISTANCE;
    let bulge = i32::from(edit.height) << (DISTANCE + HEIGHT - HEIGHT_IN_CELLS);
    let depth = scale(along, view.cos, SINE) - scale(above, view.sin, SINE);
    let rise = scale(along, view.sin, SINE) + scale(above, view.cos, SINE);
    let thickness = radius + scale(bulge, view.sin.abs(), SINE + 1);
    let is_off_screen =
        rise.abs() - 2 * radius - bulge > scale(depth + thickness, view.widest, SINE);
    if is_off_screen || depth + thickness <= 0 || depth > FAINT_RADII * radius {
        return;
    }
    // A line on the screen is too square to the view to touch the circle at its nearest or furthest.
    let reach = thickness.min(scale(thickness, TOUCHING + view.sin.abs(), SINE));
    let depths = [(depth - reach).max(1), (depth + reach).max(1)];
    let left = aside - radius;
    let right = aside + radius;
    let first_line = view.line_beyond(layout, left, depths[usize::from(left > 0)]);
    let last_line = view.line_beyond(layout, right, depths[usize::from(right < 0)]);
    if last_line == 0 || first_line >= layout.lines {
        return;
    }
    for (fan, along) in fans.iter().zip([along, -along]) {
        if along <= -radius {
            continue;
        }
        let slices = slices_between(fan, along - radius..along + radius, view);
        if let Some(middle) = fan.slices.get(slices.start.midpoint(slices.end)) {
            keep(Sighting {
                edit: index as u8,
                floor,
                strength: press::strength(edit, middle.look.band),
                lines: [first_line as u8, last_line as u8],
                is_behind: fan.is_behind,
                first_slice: slices.start as u8,
                changed: slices.len() as u8,
                rows: NO_ROWS,
                pairs: [0; 2],
            });
        }
    }
}

/// The slices that lie between two distances.
#[inline(always)]
fn slices_between(fan: &Fan, distances: Range<i32>, view: &View) -> Range<usize> {
    let is_before = |distance: i32| move |slice: &Slice| i32::from(slice.distance) < distance;
    let mut start = fan.slices.partition_point(is_before(distances.start));
    let later = fan.slices[start..].iter();
    let end = start + later.take_while(|slice| is_before(distances.end)(slice)).count();
    // The slice before may have slid in.
    if let Some(slice) = fan.slices.get(start.wrapping_sub(1)) {
        let way = slice.place.minus(view.place).map(|part| part >> (PLACE - DISTANCE));
        let along = scale(way.x, view.forward.x, SINE) + scale(way.y, view.forward.y, SINE);
        start -= usize::from(along.abs() > distances.start);
    }
    start..end
}

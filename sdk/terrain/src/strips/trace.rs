//! Following one line through the slices, to find the spans of terrain that it shows.

use super::gaps::Gaps;
use super::pace::Effort;
use super::slabs::Slabs;
use super::slices::{Fan, Slice};
use super::tables::{DEPTHS, RECIPROCAL, SKY, depth_code};
use super::view::{Line, View};
use super::{MAX_ROWS, ray};
use crate::World;
use crate::world::{CELLS, Map, SIZE, cell_index};
use core::ops::Range;

/// Nearer terrain is projected as if it were this deep, which keeps the products in 32 bits.
const NEAREST: i32 = 48;
/// Further than any screen reaches.
const OFF_SCREEN: i32 = 1 << 15;
/// How far under a crest the floor must sink before following a ray pays for its set-up.
const WELL_HIDDEN: i32 = 2 * 64;

/// Rows of a line that show one stretch of the map.
#[derive(Clone, Debug)]
pub struct Span {
    pub rows: Range<u8>,
    /// The place that the first row shows.
    pub place: [i16; 2],
    /// How it moves from row to row.
    pub step: [i16; 2],
    /// Its depth code.
    pub depth: u8,
    pub band: u8,
    pub colors: &'static Map,
}

/// A line's spans. Together they cover each of its rows once.
pub struct Spans {
    spans: [Span; MAX_ROWS],
    count: usize,
}

/// A point where a line crosses a surface at a slice.
#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    pub place: [i32; 2],
    /// Half a pixel above its true row, so that the whole part counts the pixel centres under it.
    pub row: i32,
    pub depth: i32,
}

/// What projects a line's vertices.
#[derive(Clone, Copy)]
pub struct Lens {
    sideways: [i32; 2],
    sin: i32,
    rise_by_height: i32,
    pub centre: i32,
}

impl Lens {
    /// How much nearer than height 0 a height is.
    #[inline(always)]
    pub fn lift(&self, height: i32) -> i32 {
        (height * self.sin) >> 17
    }

    /// Where the line crosses a slice, if the surface there has this lift.
    #[inline(always)]
    pub fn crossing(&self, slice: &Slice, lift: i32) -> [i32; 2] {
        let depth = i32::from(slice.depth) - lift;
        [0, 1].map(|axis| i32::from(slice.place[axis]) + ((self.sideways[axis] * depth) >> 12))
    }

    /// The vertex at a height that was read at `place`, which was found with the lift `guess`.
    #[inline(always)]
    pub fn vertex(&self, slice: &Slice, place: [i32; 2], guess: i32, height: i32) -> Vertex {
        let lift = self.lift(height);
        let depth = i32::from(slice.depth) - lift;
        let rise = slice.rise + ((height * self.rise_by_height) >> 16);
        let row = if (NEAREST..DEPTHS as i32).contains(&depth) {
            self.centre + ((rise * i32::from(RECIPROCAL[depth as usize])) >> 9)
        } else if depth > 0 {
            self.centre + rise * const { (1 << 12) / NEAREST }
        } else {
            // Behind the eye there is only what is overhead when looking down, or underfoot.
            OFF_SCREEN * self.sin.signum()
        };
        let place = [0, 1].map(|axis| place[axis] + ((self.sideways[axis] * (guess - lift)) >> 12));
        Vertex { place, row, depth }
    }
}

/// The cell at a place.
#[inline(always)]
pub fn cell_at([x, y]: [i32; 2]) -> usize {
    (y & 0xFF00 | (x >> 8) & 0xFF) as usize
}

/// A map's value at a place, blended between the four cells around it.
#[inline(always)]
pub fn blend(map: &Map, place: [i32; 2]) -> i32 {
    let cell = cell_at(place);
    let corners = if cell < CELLS - SIZE - 1 && (place[0] >> 8) & 0xFF != 0xFF {
        [0, 1, SIZE, SIZE + 1].map(|offset| i32::from(map[cell + offset]))
    } else {
        let [x, y] = place.map(|part| part >> 8);
        [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)].map(|(x, y)| map[cell_index(x, y)].into())
    };
    let [east, south] = place.map(|part| part & 0xFF);
    let north_side = (corners[0] << 8) + (corners[1] - corners[0]) * east;
    let south_side = (corners[2] << 8) + (corners[3] - corners[2]) * east;
    north_side + (((south_side - north_side) * south) >> 8)
}

impl Span {
    /// The part `rows` of the surface from `low` up the screen to `high`.
    #[inline(always)]
    pub fn between(
        low: &Vertex,
        high: &Vertex,
        rows: Range<u8>,
        band: u8,
        colors: &'static Map,
    ) -> Self {
        let tall = high.row - low.row;
        let per_row = match RECIPROCAL.get(tall as usize) {
            Some(&reciprocal) => reciprocal.into(),
            None => (1 << 21) / tall,
        };
        let step = [0, 1]
            .map(|axis| (i32::from((high.place[axis] - low.place[axis]) as i16) * per_row) >> 15);
        let under = high.row - ((i32::from(rows.start) + 1) << 6);
        // The half cell undoes the shift of the view's place.
        let place = [0, 1].map(|axis| high.place[axis] + 128 - ((step[axis] * under) >> 6));
        let (place, step) = (place.map(|part| part as i16), step.map(|part| part as i16));
        Self { rows, place, step, depth: depth_code(high.depth), band, colors }
    }

    fn sky(rows: Range<u8>, world: &World) -> Self {
        Self { rows, place: [0; 2], step: [0; 2], depth: SKY, band: 0, colors: world.colors() }
    }

    /// Turns a span that was traced from the top of `height` rows the right way up.
    fn flip(&mut self, height: u8) {
        let last = i16::from(self.rows.end - self.rows.start - 1);
        self.place =
            [0, 1].map(|axis| self.place[axis].wrapping_add(self.step[axis].wrapping_mul(last)));
        self.step = self.step.map(i16::wrapping_neg);
        self.rows = height - self.rows.end..height - self.rows.start;
    }
}

impl Spans {
    #[inline(always)]
    pub fn new(world: &World) -> Self {
        Self { spans: core::array::repeat(Span::sky(0..0, world)), count: 0 }
    }

    #[inline(always)]
    pub fn all(&self) -> &[Span] {
        &self.spans[..self.count]
    }

    #[inline(always)]
    fn push(&mut self, span: Span) {
        self.spans[self.count] = span;
        self.count += 1;
    }

    /// Draws the surface between two vertices into the gaps, if `high` is the higher.
    #[inline(never)]
    pub fn cover(
        &mut self,
        gaps: &mut Gaps,
        [low, high]: [&Vertex; 2],
        band: u8,
        colors: &'static Map,
    ) {
        let [start, end] = [low, high].map(|vertex| (vertex.row >> 6).clamp(0, 255) as u8);
        gaps.cover(start..end, |rows| self.push(Span::between(low, high, rows, band, colors)));
    }

    /// Finds the spans of a line.
    #[inline(never)]
    pub fn trace(&mut self, view: &View, line: &Line, fans: [&Fan; 2], effort: Effort) {
        const TOP: u8 = MAX_ROWS as u8;
        self.count = 0;
        let (start, pole, end) = (line.rows.start as u8, line.pole as u8, line.rows.end as u8);
        let (ahead, behind) =
            if view.sin < 0 { (start..pole, pole..end) } else { (pole..end, start..pole) };
        let centre = line.centre + 32;
        let flipped = (TOP - behind.end..TOP - behind.start, i32::from(TOP + 1) * 64 - centre);
        for (fan, (rows, centre)) in fans.into_iter().zip([(ahead, centre), flipped]) {
            if rows.is_empty() {
                continue;
            }
            let rise_by_height = fan.rise_by_height;
            let lens = Lens { sideways: line.sideways, sin: view.sin, rise_by_height, centre };
            let (first, mut gaps) = (self.count, Gaps::new(rows));
            match view.world.slabs {
                None => self.walk::<false>(view, lens, fan, &mut gaps, effort),
                Some(_) => self.walk::<true>(view, lens, fan, &mut gaps, effort),
            }
            for gap in gaps.0.into_iter().take_while(|gap| !gap.is_empty()) {
                self.push(Span::sky(gap, &view.world));
            }
            if fan.is_behind {
                self.spans[first..self.count].iter_mut().for_each(|span| span.flip(TOP));
            }
        }
    }

    /// Walks out through a fan's slices, until they or the gaps run out.
    #[inline(never)]
    fn walk<const SLABS: bool>(
        &mut self,
        view: &View,
        lens: Lens,
        fan: &Fan,
        gaps: &mut Gaps,
        effort: Effort,
    ) {
        let world = &view.world;
        let (mut slices, mut guess) = (fan.slices(), lens.lift(view.ground));
        let mut slabs = Slabs::default();
        let mut last = Vertex { place: [0; 2], row: OFF_SCREEN * 1024, depth: 0 };
        let mut is_fresh = true;
        let mut is_hidden = true;
        // Slices left when a ray last met the ground. Following it again from before would loop.
        let mut met_at = usize::MAX;
        while let Some(mut slice) = slices.split_off_first() {
            if is_hidden && slices.len() < met_at && !fan.is_behind {
                let row = ((i32::from(gaps.0[0].start) + 1) << 6) - lens.centre;
                let Some((clear, height)) = ray::follow(view, lens.sideways, row, slice, slices)
                else {
                    return;
                };
                met_at = slices.len() - clear;
                if clear > 1 {
                    (slice, slices) = (&slices[clear - 2], &slices[clear - 1..]);
                    (guess, is_fresh) = (lens.lift(height), true);
                }
            }
            if effort == Effort::Least && slices.len() % 2 == 1 && !is_fresh {
                continue;
            }
            let place = lens.crossing(slice, guess);
            let height = blend(world.heights(), place);
            let floor = lens.vertex(slice, place, guess, height);
            // Meeting the last guess half way keeps it from swinging to and fro on a cliff.
            guess = (guess + lens.lift(height)) >> 1;
            if core::mem::take(&mut is_fresh) {
                last = Vertex { row: floor.row.min(0), ..floor };
            }
            let (gap, top) = (gaps.0[0].clone(), floor.row >> 6);
            if top > gap.start.into() {
                let colors = if slice.blurred { world.far_colors() } else { world.colors() };
                if SLABS && top >= gap.end.into() {
                    self.cover(gaps, [&last, &floor], slice.band, colors);
                } else {
                    let end = top.min(gap.end.into()) as u8;
                    self.push(Span::between(&last, &floor, gap.start..end, slice.band, colors));
                    gaps.0[0].start = end;
                }
                if gaps.0[0].is_empty() {
                    return;
                }
            }
            is_hidden = floor.row + WELL_HIDDEN < i32::from(gap.start) << 6;
            last = floor;
            if SLABS && slabs.is_near(view, place) {
                slabs.trace(view, &lens, slice, place, self, gaps);
                is_hidden = is_hidden && !slabs.is_open();
                if gaps.0[0].is_empty() {
                    return;
                }
            }
        }
    }
}

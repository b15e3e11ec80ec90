//! One column's ray. Each zone has its own copy of the loop, in which the stride is a constant.

use super::land::Land;
use super::{DEPTH, View};
use crate::depth::Column;
use crate::narrow::exact;
use crate::upright::{Pen, Walk, unrolled};
use crate::world::{BLOCK, FOG_BANDS, Map};
use crate::{FOCAL_LENGTH, World};
use axel8_sdk::math::Vec2;
use axel8_sdk::{Framebuffer, SCREEN_HEIGHT, SCREEN_WIDTH};

/// Samples in a stretch: the unit in which rays skip hidden ground.
const STRETCH: i32 = 4;

/// The depth within which one ray serves two columns. Each is then at most a third of a cell out.
const NEAR: i32 = ZONES[1].end;

/// A range of depths that is sampled evenly. It has at most eight stretches.
struct Zone {
    start: i32,
    end: i32,
    /// Cells from one sample to the next.
    stride: i32,
}

/// Strides lengthen as cells shrink on the screen. Shorter ones would steady the outlines of distant
/// hills, at about 3,500 cycles for each sample more.
const ZONES: [Zone; 5] = [
    Zone { start: 0, end: 32, stride: 1 },
    Zone { start: 32, end: 96, stride: 2 },
    Zone { start: 96, end: 144, stride: 3 },
    Zone { start: 144, end: 160, stride: 4 },
    Zone { start: 160, end: DEPTH, stride: 8 },
];

/// A value for each zone.
pub type ByZone<T> = [T; ZONES.len()];
/// What a scout found in each zone, or where another ray should look.
pub type Report = ByZone<Finding>;

#[derive(Clone, Copy, Default)]
pub struct Finding {
    /// A bit for each stretch that showed, the nearest lowest.
    stretches: u8,
    /// Rows of the column that were still empty when the zone began.
    rows_left: u8,
}

impl Finding {
    /// A column whose top is more rows than this under both its scouts' looks through a notch that
    /// they cannot, so it looks everywhere.
    const NOTCH_ROWS: u8 = 2;

    /// The guide for the columns between two scouts.
    pub fn merge(self, other: Self) -> Self {
        let rows_left = match self.rows_left.max(other.rows_left) {
            0 => 0,
            rows => rows + Self::NOTCH_ROWS,
        };
        Self { stretches: self.stretches | other.stretches, rows_left }
    }
}

/// How many stretches of each zone lie under the bottom of the screen, by the peaks around them.
pub fn hidden_stretches(view: &View, world: &World) -> ByZone<u8> {
    /// A block's peak holds this far around any place in it, so for a patch this deep and wide.
    const PATCH: i32 = BLOCK as i32;
    /// Looking further would cost more than it saves.
    const FURTHEST: i32 = 5 * PATCH;
    let slope = view.horizon + 1 - SCREEN_HEIGHT as i32;
    let middle = view.leftmost + view.across * (SCREEN_WIDTH as i32 / 2);
    let aside = view.across * (FOCAL_LENGTH.floor() * PATCH * 3 / 2);
    let is_hidden = |near: i32| {
        let far = near + PATCH;
        let lowest = view.eye + (slope * near).min(slope * far);
        // The view is 1.16 times as wide as it is deep.
        let count = (far * 7 / 6 * 2 / 3 / PATCH) + 1;
        let mut place = view.place + middle * (near + PATCH / 2) - aside * (count - 1) / 2;
        (0..count).all(|_| {
            let peak = world.peak_around(place.x, place.y);
            place += aside;
            i32::from(peak) * view.scale <= lowest
        })
    };
    let mut depth = 0;
    while depth < FURTHEST && is_hidden(depth) {
        depth += PATCH;
    }
    ZONES.each_ref().map(|zone| {
        ((depth - zone.start).clamp(0, zone.end - zone.start) / (zone.stride * STRETCH)) as u8
    })
}

/// Draws what the two near zones show in a column and the next, and gives the rows that are left. A
/// scout looks everywhere and fills in the report, and other rays follow it.
/// With `depths`, it notes the cells of depth in each row where they change.
#[inline(always)]
pub fn cast_near<const SCOUT: bool, const PAGED: bool>(
    view: &View,
    pixels: &mut Framebuffer,
    column: usize,
    report: &mut Report,
    depths: Option<&Column>,
) -> u8 {
    let direction = view.direction(2 * column + 1);
    let pen = Pen::<2>::new(pixels, column, 0..SCREEN_HEIGHT);
    let mut ray = Ray::<SCOUT, PAGED, 2>::new(view, pen, direction, 0, depths);
    if ray.cross(&ZONES[0], direction, &mut report[0], view.hidden[0]).is_some() {
        ray.cross(&ZONES[1], direction, &mut report[1], view.hidden[1]);
    }
    ray.pen.rows_left() as u8
}

/// The same for the other zones, in the `rows` that one column has left. If any are still left, it
/// gives how many.
#[inline(always)]
pub fn cast_far<const SCOUT: bool, const PAGED: bool>(
    view: &View,
    pixels: &mut Framebuffer,
    column: usize,
    rows: u8,
    report: &mut Report,
    depths: Option<&Column>,
) -> Option<i32> {
    if rows == 0 {
        return None;
    }
    let direction = view.direction(2 * column);
    let pen = Pen::<1>::new(pixels, column, 0..rows.into());
    let mut ray = Ray::<SCOUT, PAGED, 1>::new(view, pen, direction, NEAR, depths);
    unrolled!(zone in [2, 3, 4] {
        ray.cross(&ZONES[zone], direction, &mut report[zone], view.hidden[zone])?;
    });
    // Should the ray have missed ground that neither scout saw, haze stands in for it.
    while ray.pen.rows_left() > view.sky_rows as i32 {
        ray.pen.plot(view.haze)?;
    }
    Some(ray.pen.rows_left())
}

/// It draws `WIDE` columns. If `PAGED`, the world has more than one page.
struct Ray<'a, const SCOUT: bool, const PAGED: bool, const WIDE: usize> {
    view: &'a View,
    pen: Pen<'a, WIDE>,
    walk: Walk,
    /// The page that it is over, counted east and south from the eye's, and that page's maps.
    page: [i32; 2],
    land: Land,
    far_colors: &'static Map,
    /// The height, times `Yk`, of the line from the eye through the column's next empty pixel.
    height: i32,
    /// What a step adds to it.
    climb: i32,
    depths: Option<&'a Column>,
}

impl<'a, const SCOUT: bool, const PAGED: bool, const WIDE: usize> Ray<'a, SCOUT, PAGED, WIDE> {
    /// A ray that has come as far as a depth.
    #[inline(always)]
    fn new(
        view: &'a View,
        pen: Pen<'a, WIDE>,
        direction: Vec2,
        depth: i32,
        depths: Option<&'a Column>,
    ) -> Self {
        let mut walk =
            if PAGED { Walk::within_page(view.place) } else { Walk::new(view.place, Vec2::ZERO) };
        if depth > 0 {
            walk.aim_times(direction, depth);
            walk.advance(1);
        }
        let height = view.eye + (view.horizon + 1 - pen.rows_left()) * depth;
        Self {
            view,
            pen,
            walk,
            page: [0, 0],
            land: view.first_page,
            far_colors: view.far_colors,
            height,
            climb: 0,
            depths,
        }
    }

    /// Gives nothing if the column fills up.
    #[inline(always)]
    fn cross(
        &mut self,
        zone: &Zone,
        direction: Vec2,
        finding: &mut Finding,
        hidden: u8,
    ) -> Option<()> {
        let rows_left = self.pen.rows_left();
        let stretch_depth = STRETCH * zone.stride;
        let mut wanted = i32::from(finding.stretches);
        if SCOUT || rows_left > finding.rows_left.into() {
            core::hint::cold_path();
            wanted = (1 << ((zone.end - zone.start) / stretch_depth)) - (1 << hidden);
        }
        if SCOUT {
            finding.rows_left = rows_left as u8;
        }
        if zone.end == DEPTH && wanted == 0 {
            return Some(());
        }
        self.walk.aim_times(direction, zone.stride);
        // The ray goes through the next empty pixel.
        self.climb = (self.view.horizon + 1 - rows_left) * zone.stride;
        let mut depth = zone.start;
        let mut bit: i32 = 1;
        while wanted != 0 {
            if wanted & bit == 0 {
                let next = exact(wanted & -wanted);
                let skipped = exact((next.trailing_zeros() - bit.trailing_zeros()) as i32);
                self.advance(skipped * STRETCH);
                depth += skipped * stretch_depth;
                bit = next;
            }
            let rows_before = self.pen.rows_left();
            let outcome = self.sample_stretch(zone, &mut depth);
            if SCOUT && (outcome.is_none() || self.pen.rows_left() != rows_before) {
                finding.stretches |= bit as u8;
            }
            outcome?;
            wanted = exact(wanted ^ bit);
            bit = exact(bit << 1);
        }
        if zone.end != NEAR && zone.end != DEPTH && depth < zone.end {
            let stretches_done = exact(bit.trailing_zeros() as i32);
            self.advance((zone.end - zone.start) / zone.stride - stretches_done * STRETCH);
        }
        Some(())
    }

    /// Takes the samples that follow a depth.
    #[inline(always)]
    fn sample_stretch(&mut self, zone: &Zone, depth: &mut i32) -> Option<()> {
        const BAND: i32 = DEPTH / FOG_BANDS as i32;
        // A stretch's tables lie together, so that one address serves for them all.
        let bands = (STRETCH * zone.stride / BAND).max(1) as usize;
        let first_band = (*depth + STRETCH * zone.stride % BAND / 2) as usize / BAND as usize;
        let fog = &self.view.fog[first_band & (FOG_BANDS - bands)..][..bands];
        unrolled!(sample in [0, 1, 2, 3] {
            self.advance(1);
            *depth = exact(*depth + zone.stride);
            let cell = self.cell();
            let ground = i32::from(self.land.heights[cell]) * self.view.scale;
            if ground > self.height {
                let color = match zone.stride {
                    ..=2 => self.land.near_colors[cell],
                    _ if PAGED => self.land.far_colors.of_cell(cell),
                    _ => self.far_colors[cell],
                };
                let color = fog[sample * bands / STRETCH as usize][usize::from(color)];
                self.draw_up_to(ground, *depth, zone.stride, color)?;
            }
        });
        Some(())
    }

    /// The index of the cell underfoot, in `land`.
    #[inline(always)]
    fn cell(&mut self) -> usize {
        if !PAGED {
            return self.walk.cell();
        }
        let (cell, moved) = self.walk.cell_within_page();
        if let Some([east, south]) = moved {
            self.page = [self.page[0] + east, self.page[1] + south];
            self.land = self.view.pages[self.view.page_at(self.page)];
        }
        cell
    }

    /// Draws pixels, and raises the ray by one for each, until it clears the ground.
    #[inline(always)]
    fn draw_up_to(&mut self, ground: i32, depth: i32, stride: i32, color: u8) -> Option<()> {
        if SCOUT
            && let Some(row) = self
                .depths
                .and_then(|depths| depths.get(SCREEN_HEIGHT - self.pen.rows_left() as usize))
        {
            row.set(depth.min(u8::MAX.into()) as u8);
        }
        let is_done = || {
            self.height = exact(self.height + depth);
            self.height >= ground
        };
        self.pen.plot_until(color, is_done, |rows| self.climb = exact(self.climb + rows * stride))
    }

    #[inline(always)]
    fn advance(&mut self, samples: i32) {
        self.walk.advance(samples);
        self.height = exact(self.height + self.climb * samples);
    }
}

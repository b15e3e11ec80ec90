//! One column's ray. Its whole way is unrolled, so that each sample's depth and fog are constants.

use super::{DEPTH, View};
use crate::narrow::exact;
use crate::upright::{Pen, Walk, unrolled};
use crate::world::{FOG_BANDS, Map};
use axel8_sdk::math::Vec2;
use axel8_sdk::{Framebuffer, SCREEN_HEIGHT};

/// Samples in a stretch: the unit in which rays skip hidden ground.
const STRETCH: i32 = 4;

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
    Zone { start: 32, end: 80, stride: 2 },
    Zone { start: 80, end: 128, stride: 3 },
    Zone { start: 128, end: 160, stride: 4 },
    Zone { start: 160, end: DEPTH, stride: 8 },
];

/// What a scout found in each zone, or where another ray should look.
pub type Report = [Finding; ZONES.len()];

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

/// Draws a column. A scout looks everywhere and fills in the report, and other rays follow it.
#[inline(always)]
pub fn cast<const SCOUT: bool>(
    view: &View,
    pixels: &mut Framebuffer,
    column: usize,
    report: &mut Report,
) -> Option<()> {
    let direction = view.leftmost + view.across * column as i32;
    let pen = Pen::new(pixels, column, 0..SCREEN_HEIGHT);
    let walk = Walk::new(view.place, Vec2::ZERO);
    let mut ray = Ray::<SCOUT> { view, pen, walk, height: view.eye, climb: 0 };
    unrolled!(zone in [0, 1, 2, 3, 4] {
        ray.cross(&ZONES[zone], direction, &mut report[zone])?;
    });
    // Should the ray have missed ground that neither scout saw, haze stands in for it.
    while ray.pen.rows_left() > view.sky_rows as i32 {
        ray.pen.plot(view.haze)?;
    }
    Some(())
}

struct Ray<'a, const SCOUT: bool> {
    view: &'a View,
    pen: Pen<'a>,
    walk: Walk,
    /// The height, times `Yk`, of the line from the eye through the column's next empty pixel.
    height: i32,
    /// What a step adds to it.
    climb: i32,
}

impl<const SCOUT: bool> Ray<'_, SCOUT> {
    /// Gives nothing if the column fills up.
    #[inline(always)]
    fn cross(&mut self, zone: &Zone, direction: Vec2, finding: &mut Finding) -> Option<()> {
        let rows_left = self.pen.rows_left() as u8;
        let wanted =
            if SCOUT || rows_left > finding.rows_left { u8::MAX } else { finding.stretches };
        if SCOUT {
            finding.rows_left = rows_left;
        }
        self.walk.aim(direction * zone.stride);
        self.aim(zone);
        let samples = (zone.end - zone.start) / zone.stride;
        if wanted == 0 {
            self.advance(samples);
            return Some(());
        }
        let colors = self.view.colors[usize::from(zone.stride > 2)];
        unrolled!(stretch in [0, 1, 2, 3, 4, 5, 6, 7] {
            if stretch * STRETCH >= samples {
                return Some(());
            } else if wanted & 1 << stretch == 0 {
                self.advance(STRETCH);
            } else {
                unrolled!(sample in [1, 2, 3, 4] {
                    let depth = zone.start + (stretch * STRETCH + sample) * zone.stride;
                    self.advance(1);
                    if let Some(ground) = self.ground_in_the_way() {
                        if SCOUT {
                            finding.stretches |= 1 << stretch;
                        }
                        self.draw_up_to(ground, depth, colors)?;
                        self.aim(zone);
                    }
                });
            }
        });
        Some(())
    }

    /// The ground's height, times `Yk`, if it is above the ray.
    #[inline(always)]
    fn ground_in_the_way(&self) -> Option<i32> {
        let ground = i32::from(self.view.heights[self.walk.cell()]) * self.view.scale;
        (ground > self.height).then_some(ground)
    }

    /// Draws pixels, and raises the ray by one for each, until it clears the ground.
    #[inline(always)]
    fn draw_up_to(&mut self, ground: i32, depth: i32, colors: &Map) -> Option<()> {
        let fog = &self.view.fog[(depth - 1) as usize * FOG_BANDS / DEPTH as usize];
        let color = fog[usize::from(colors[self.walk.cell()])];
        while self.height < ground {
            self.pen.plot(color)?;
            self.height = exact(self.height + depth);
        }
        Some(())
    }

    /// Points the ray through the next empty pixel.
    #[inline(always)]
    fn aim(&mut self, zone: &Zone) {
        self.climb = (self.view.horizon + 1 - self.pen.rows_left()) * zone.stride;
    }

    #[inline(always)]
    fn advance(&mut self, samples: i32) {
        self.walk.advance(samples);
        self.height = exact(self.height + self.climb * samples);
    }
}

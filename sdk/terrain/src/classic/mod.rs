//! The classic voxel renderer, from the first half of the article "AXEL engine".
//!
//! Each column of the screen sends one ray over the map, from near to far, and is drawn from the
//! bottom up. Ground of height `Yv` at depth `Z` appears `(Yv - Ye) * Yk / Z` rows above the horizon,
//! for an eye at height `Ye`. Where that is above all that the column shows so far, the ground's
//! colour fills the gap. To avoid the division, keep the height of the ray through the next empty
//! pixel, times `Yk`. While the ray is above the ground, step on. While it is below, draw that pixel
//! and raise the ray to the next, which at depth `Z` means adding just `Z`.
//!
//! Most ground is hidden, and neighbouring columns hide the same ground. So only every fourth ray
//! scouts the whole way, and those between look only at the stretches that either scout saw.

mod altitude;

use crate::upright::{self, PIXELS_PER_UNIT, Pen, Walk, opaque};
use crate::world::{BLOCK, ColorTable, FOG_BANDS, Map, SIZE};
use crate::{Camera, FOCAL_LENGTH, World};
use axel8_sdk::math::Fixed;
use axel8_sdk::{Framebuffer, SCREEN_HEIGHT, SCREEN_WIDTH, Screen};
use core::ops::RangeInclusive;

/// Cells from the camera to the end of the view.
pub const DEPTH: i32 = 256;
/// The values that [`Options::scale`] may take.
pub const SCALES: RangeInclusive<u8> = 50..=200;

/// Where the ground's colour comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Colors {
    /// The world's colour map.
    #[default]
    Map,
    /// Its height: the higher, the brighter. This replaces the world's part of the palette, so call
    /// [`World::set_palette`] before drawing in any other way.
    Altitude,
}

/// How to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// Where colour comes from.
    pub colors: Colors,
    /// How tall things look, in percent of true perspective, within [`SCALES`].
    pub scale: u8,
    /// Rows to move the horizon down from where the camera's pitch puts it.
    pub horizon: i8,
    /// Whether distant ground fades.
    pub fog: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { colors: Colors::Map, scale: 100, horizon: 0, fog: true }
    }
}

/// Samples in a stretch: the unit in which rays skip hidden ground.
const STRETCH: i32 = 4;
/// Columns from one scout to the next. More is faster, and misses wider slivers of distant ground.
const SCOUT_SPACING: usize = 4;

/// A range of depths that is sampled evenly.
struct Zone {
    /// The depth that it begins after.
    start: i32,
    /// Cells between samples.
    stride: i32,
    /// A bit for each of its stretches, nearest lowest.
    stretches: u8,
}

/// Samples are about two pixels' widths apart, or more where cells are larger than that.
const ZONES: [Zone; 4] = [
    Zone { start: 0, stride: 1, stretches: 0xFF },
    Zone { start: 32, stride: 2, stretches: 0xFF },
    Zone { start: 96, stride: 3, stretches: 0xFF },
    Zone { start: 192, stride: 4, stretches: 0x0F },
];

/// A set of stretches, by zone.
type Stretches = [u8; ZONES.len()];

/// Draws the whole screen. The camera's pitch shifts the horizon, and its roll is ignored.
pub fn draw(screen: &mut Screen, world: &World, camera: &Camera, options: Options) {
    let view = View::new(world, camera, options);
    match options.colors {
        Colors::Map => {
            let drop = view.eye - i32::from(world.lowest()) * view.scale;
            upright::draw_sky(screen, world, view.horizon, view.horizon + drop / DEPTH);
        }
        Colors::Altitude => altitude::prepare(screen, view.horizon),
    }

    let pixels = screen.pixels_mut();
    let everywhere = ZONES.map(|zone| zone.stretches);
    let (mut left, mut seen_left) = (0, view.cast::<true>(pixels, 0, everywhere));
    while left < SCREEN_WIDTH - 1 {
        let right = (left + SCOUT_SPACING).min(SCREEN_WIDTH - 1);
        let seen_right = view.cast::<true>(pixels, right, everywhere);
        let seen = core::array::from_fn(|zone| seen_left[zone] | seen_right[zone]);
        for column in left + 1..right {
            view.cast::<false>(pixels, column, seen);
        }
        (left, seen_left) = (right, seen_right);
    }
}

/// What all of a picture's rays share.
struct View {
    world: World,
    /// The colour map of each zone.
    colors: [&'static Map; ZONES.len()],
    fog: &'static [ColorTable; FOG_BANDS],
    place: [Fixed; 2],
    /// The first column's ray, one cell deep, and what each column adds to it.
    leftmost: [Fixed; 2],
    across: [Fixed; 2],
    /// `Yk`.
    scale: i32,
    /// `Ye * Yk`.
    eye: i32,
    horizon: i32,
}

impl View {
    fn new(world: &World, camera: &Camera, options: Options) -> Self {
        let percent = options.scale.clamp(*SCALES.start(), *SCALES.end());
        let scale = (PIXELS_PER_UNIT * i32::from(percent) / 100).round();
        let (sin, cos) = (camera.yaw.sin(), camera.yaw.cos());
        let across = [cos / FOCAL_LENGTH, sin / FOCAL_LENGTH];
        let to_edge = across.map(|part| part * (SCREEN_WIDTH as i32 - 1) / 2);
        let (near, far, fog) = match options.colors {
            Colors::Map => {
                (world.colors(), world.far_colors(), upright::fog_tables(world, options.fog))
            }
            Colors::Altitude => (world.heights(), world.heights(), altitude::tables(options.fog)),
        };
        Self {
            world: *world,
            colors: [
                near,
                near,
                if options.fog { far } else { near },
                if options.fog { far } else { near },
            ],
            fog,
            place: [camera.x, camera.y],
            leftmost: [sin - to_edge[0], -cos - to_edge[1]],
            across,
            scale,
            eye: ((upright::eye_height(camera).to_bits() >> 8) * scale) >> 8,
            horizon: upright::horizon(camera) + i32::from(options.horizon),
        }
    }

    /// Draws a column from the `wanted` stretches. A scout gives those that showed.
    #[inline(never)]
    fn cast<const SCOUT: bool>(
        &self,
        pixels: &mut Framebuffer,
        column: usize,
        wanted: Stretches,
    ) -> Stretches {
        let mut pen = Pen::new(pixels, column, 0..SCREEN_HEIGHT);
        let direction = [0, 1].map(|axis| self.leftmost[axis] + self.across[axis] * column as i32);
        let mut seen = Stretches::default();
        for (index, zone) in ZONES.iter().enumerate() {
            if wanted[index] == 0 {
                continue;
            }
            let start = [0, 1].map(|axis| self.place[axis] + direction[axis] * zone.start);
            let walk = Walk::new(start, direction.map(|part| part * zone.stride));
            let colors = self.colors[index];
            let (wanted, seen) = (wanted[index], &mut seen[index]);
            if self.cross::<SCOUT>(&mut pen, walk, zone, colors, wanted, seen).is_none() {
                break;
            }
        }
        seen
    }

    /// Follows a ray through one zone. Gives nothing once the column is full.
    #[inline(always)]
    fn cross<const SCOUT: bool>(
        &self,
        pen: &mut Pen,
        mut walk: Walk,
        zone: &Zone,
        colors: &Map,
        mut wanted: u8,
        seen: &mut u8,
    ) -> Option<()> {
        let (heights, scale, stride) = (self.world.heights(), self.scale, zone.stride);
        let rows_above_horizon = |pen: &Pen| self.horizon + 1 - pen.rows_left();
        let mut depth = zone.start;
        let mut ray = self.eye + rows_above_horizon(pen) * depth;
        let mut climb = rows_above_horizon(pen) * stride;
        let mut stretch = 1u8;
        while wanted != 0 {
            if wanted & 1 == 0 || SCOUT && ray.min(ray + climb * STRETCH) >= self.peak_near(walk) {
                walk.advance(STRETCH);
                depth += stride * STRETCH;
                ray += climb * STRETCH;
            } else {
                let band = (depth + stride * STRETCH / 2) as usize / (DEPTH as usize / FOG_BANDS);
                let fog = &self.fog[band % FOG_BANDS];
                upright::unrolled!(_ in [0, 1, 2, 3] {
                    walk.advance(1);
                    depth = opaque(depth + stride);
                    ray = opaque(ray + climb);
                    let cell = walk.cell();
                    let ground = i32::from(heights[cell]) * scale;
                    if ray < ground {
                        if SCOUT {
                            *seen |= stretch;
                        }
                        let color = fog[usize::from(colors[cell])];
                        while ray < ground {
                            pen.plot(color)?;
                            ray += depth;
                        }
                        climb = rows_above_horizon(pen) * stride;
                    }
                });
            }
            (wanted, stretch) = (wanted >> 1, stretch << 1);
        }
        Some(())
    }

    /// A height, times `Yk`, that no ground in the walk's next stretch is above.
    #[inline(always)]
    fn peak_near(&self, mut walk: Walk) -> i32 {
        walk.advance(STRETCH / 2);
        let cell = walk.cell();
        i32::from(self.world.block_peaks()[cell / SIZE / BLOCK][cell % SIZE / BLOCK]) * self.scale
    }
}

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
//! Nearer than 96 cells, where a cell is wider than a pixel, one ray serves two columns.

mod altitude;
mod land;
mod ray;

use crate::depth::{Column, SKY, depth_code};
use crate::fog::Fog;
use crate::narrow::{exact, scale};
use crate::units::DISTANCE;
use crate::upright::{self, PIXELS_PER_UNIT};
use crate::world::{ColorTable, FOG_BANDS, Map, SIZE, page_number};
use crate::{Camera, Depth, FOCAL_LENGTH, Viewport, World, sky};
use axel8_sdk::math::{Angle, Fixed, Vec2};
use axel8_sdk::{Framebuffer, SCREEN_HEIGHT, SCREEN_WIDTH, Screen};
use core::ops::RangeInclusive;
use land::Land;
use ray::Report;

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

/// Columns from one scout to the next. More is faster, and misses wider slivers of distant ground.
const SCOUT_SPACING: usize = 4;

/// Draws the whole screen. The camera's pitch shifts the horizon. It ignores roll, slabs and edits.
pub fn draw(screen: &mut Screen, world: &World, camera: &Camera, options: Options) {
    View::new(world, camera, options).draw(screen, world, options, None);
}

/// As [`draw`], and leaves the terrain's depth in `depth`, so that it hides objects. The viewport, the
/// distance and the detail of `depth` play no part.
///
/// Cost: about 85,000 cycles more.
pub fn draw_with_depth(
    screen: &mut Screen,
    world: &World,
    camera: &Camera,
    options: Options,
    depth: &mut Depth,
) {
    let view = View::new(world, camera, options);
    let level = Camera {
        height: upright::eye_height(camera),
        pitch: Angle::ZERO,
        roll: Angle::ZERO,
        ..*camera
    };
    let stretch = Fixed::from_int(view.scale) / PIXELS_PER_UNIT;
    let shift = Fixed::from_int(SCREEN_HEIGHT as i32 / 2 - view.horizon) / FOCAL_LENGTH;
    let projector =
        level.projector().framed(Viewport::SCREEN, world, DEPTH).sheared(stretch, shift);
    depth.layout.divide_upright(SCOUT_SPACING);
    depth.begin(projector, upright::forward(camera.yaw), Fog::new(world, DEPTH, options.fog), true);
    view.draw(screen, world, options, Some(depth));
}

/// The column of a scout. The last is at the edge of the screen, as a ray of `wide` columns.
fn scout_column(scout: usize, wide: usize) -> usize {
    (scout * SCOUT_SPACING).min(SCREEN_WIDTH - wide)
}

/// What the scouts have found, and the rows that the near zones have left in each pair of columns.
struct Progress {
    reports: [Report; SCREEN_WIDTH / SCOUT_SPACING + 1],
    rows: [u8; SCREEN_WIDTH / 2],
}

#[inline(never)]
fn draw_scouts<const PAGED: bool>(
    view: &View,
    pixels: &mut Framebuffer,
    progress: &mut Progress,
    depth: Option<&Depth>,
) {
    for (scout, report) in progress.reports.iter_mut().enumerate() {
        let depths = depth.map(|depth| depth.column(scout));
        if let Some(depths) = depths {
            depths[..SCREEN_HEIGHT].iter().for_each(|row| row.set(0));
        }
        let pair = scout_column(scout, 2);
        progress.rows[pair / 2] = ray::cast_near::<true, PAGED>(view, pixels, pair, report, depths);
        let sky = ray::cast_far::<true, PAGED>(
            view,
            pixels,
            scout_column(scout, 1),
            progress.rows[pair / 2],
            report,
            depths,
        );
        if let Some(depths) = depths {
            encode_depths(depths, sky.unwrap_or(0) as usize);
        }
    }
}

/// Turns a scout's notes into the depth code of each row, under so many rows of `sky`.
#[inline(never)]
fn encode_depths(depths: &Column, sky: usize) {
    let (ground, sky) = depths[..SCREEN_HEIGHT].split_at(SCREEN_HEIGHT.saturating_sub(sky));
    let mut code = SKY;
    for row in ground {
        if row.get() != 0 {
            code = depth_code(i32::from(row.get()) << DISTANCE);
        }
        row.set(code);
    }
    sky.iter().for_each(|row| row.set(SKY));
}

#[inline(never)]
fn draw_between_scouts<const PAGED: bool>(
    view: &View,
    pixels: &mut Framebuffer,
    progress: &mut Progress,
) {
    for (scout, [left, right]) in progress.reports.array_windows().enumerate() {
        let mut guide: Report = core::array::from_fn(|zone| left[zone].merge(right[zone]));
        // Hidden from the compiler, the guide stays in memory, and leaves the registers free.
        let guide = core::hint::black_box(&mut guide);
        let pair = scout_column(scout, 2) + 2;
        if pair < scout_column(scout + 1, 2) {
            progress.rows[pair / 2] =
                ray::cast_near::<false, PAGED>(view, pixels, pair, guide, None);
        }
        for column in scout_column(scout, 1) + 1..scout_column(scout + 1, 1) {
            ray::cast_far::<false, PAGED>(
                view,
                pixels,
                column,
                progress.rows[column / 2],
                guide,
                None,
            );
        }
    }
}

/// What all of a picture's rays share.
struct View {
    /// The world's pages, by number.
    pages: [Land; 16],
    /// The eye's page, which each ray starts in.
    first_page: Land,
    /// The far colours of a world of one page, which are quicker to read as a plain map.
    far_colors: &'static Map,
    world_scale: u8,
    /// See [`ray::hidden_stretches`].
    hidden: ray::ByZone<u8>,
    fog: &'static [ColorTable; FOG_BANDS],
    haze: u8,
    place: Vec2,
    /// The first column's ray, one cell deep, and what each column adds to it.
    leftmost: Vec2,
    across: Vec2,
    /// `Yk`, which is a whole number.
    scale: i32,
    /// `Ye * Yk`.
    eye: i32,
    horizon: i32,
    sky_rows: usize,
}

impl View {
    fn new(world: &World, camera: &Camera, options: Options) -> Self {
        let percent = options.scale.clamp(*SCALES.start(), *SCALES.end());
        let scale = (PIXELS_PER_UNIT * i32::from(percent) / 100).round();
        let eye = (upright::eye_height(camera).to_bits() >> 8) * scale / 256;
        let horizon = upright::horizon(camera) + i32::from(options.horizon);
        let across = upright::across(camera.yaw);
        let (fog, haze) = match options.colors {
            Colors::Map => (upright::fog_tables(world, options.fog), world.sky()[0]),
            Colors::Altitude => (altitude::tables(options.fog), altitude::HAZE_COLOR),
        };
        let mut pages = [Land::of_page(world, 0, options); _];
        for (page, land) in pages.iter_mut().enumerate().take(1 << (2 * world.scale)).skip(1) {
            *land = Land::of_page(world, page, options);
        }
        let side = Fixed::from_int(world.size() as i32);
        let mut view = Self {
            first_page: pages[page_number(camera.x.floor(), camera.y.floor(), world.scale)],
            far_colors: pages[0].far_colors.as_map().unwrap_or(pages[0].near_colors),
            pages,
            world_scale: world.scale,
            hidden: [0; _],
            fog,
            haze,
            // Within one world's width, so that no sum overflows.
            place: Vec2::new(camera.x % side, camera.y % side),
            leftmost: upright::forward(camera.yaw) - upright::half_width(across),
            across,
            scale,
            eye,
            horizon,
            sky_rows: upright::sky_rows(
                horizon + (eye - i32::from(world.lowest()) * scale) / DEPTH,
            ),
        };
        view.hidden = ray::hidden_stretches(&view, world);
        view
    }

    /// The ray, one cell deep, that lies so many half columns right of the first column's.
    #[inline(always)]
    fn direction(&self, halves: usize) -> Vec2 {
        let part = |first: Fixed, across: Fixed| {
            Fixed::from_bits(exact(first.to_bits() + scale(across.to_bits(), halves as i32, 1)))
        };
        Vec2::new(part(self.leftmost.x, self.across.x), part(self.leftmost.y, self.across.y))
    }

    /// The number of the page that lies so many east and south of the eye's.
    #[inline(always)]
    fn page_at(&self, [east, south]: [i32; 2]) -> usize {
        let (x, y) = self.place.floor();
        page_number(x + east * SIZE as i32, y + south * SIZE as i32, self.world_scale)
            % self.pages.len()
    }

    fn draw(&self, screen: &mut Screen, world: &World, options: Options, depth: Option<&Depth>) {
        match options.colors {
            Colors::Map => sky::draw_level(screen, world, self.horizon, 0..self.sky_rows),
            Colors::Altitude => altitude::prepare(screen, self.horizon, 0..self.sky_rows),
        }
        let pixels = screen.pixels_mut();
        let progress =
            &mut Progress { reports: [Report::default(); _], rows: [SCREEN_HEIGHT as u8; _] };
        if world.scale == 0 {
            draw_scouts::<false>(self, pixels, progress, depth);
            draw_between_scouts::<false>(self, pixels, progress);
        } else {
            draw_scouts::<true>(self, pixels, progress, depth);
            draw_between_scouts::<true>(self, pixels, progress);
        }
    }
}

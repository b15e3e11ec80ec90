//! The last picture's camera, viewport and fog, in the scene's units.

use crate::narrow::{exact, scale};
use crate::units::DISTANCE;
use crate::world::{ColorTable, FOG_BANDS};
use crate::{Camera, Cover, Depth, FOCAL_LENGTH, Layer, Point, UNITS_PER_CELL, World};
use axel8_sdk::math::Fixed;
use core::ops::Range;

/// The length of a direction is `1 << DIRECTION_BITS`.
pub const DIRECTION_BITS: u32 = 12;
/// What is nearer than this is cut away.
pub const NEAR: i32 = 128;
/// [`FOCAL_LENGTH`] in sixteenths of a pixel.
pub const FOCAL: i32 = FOCAL_LENGTH.to_bits() >> 12;
/// The tangent of one pixel, in 65,536ths.
pub const PER_PIXEL: i32 = (1 << 20) / FOCAL;
/// From this band on, fog has taken most of a colour.
pub const THICK_FOG: usize = FOG_BANDS * 2 / 3;
/// The length of the light's direction. However it is rounded and turned, it stays under 128.
const LIGHT: i32 = 123;
/// However far the view goes, the tile that things are placed in starts half of these cells behind the eye.
const NEAREST_GROUND: i32 = 48;

pub static NO_FOG: ColorTable = {
    let mut table = [0; _];
    let mut color = 0;
    while color < table.len() {
        table[color] = color as u8;
        color += 1;
    }
    table
};

/// Cells in 256ths.
#[inline(always)]
pub fn narrow(cells: Fixed) -> i32 {
    cells.to_bits() >> 8
}

#[inline(always)]
pub fn dot(first: [i32; 3], second: [i32; 3]) -> i32 {
    first[0] * second[0] + first[1] * second[1] + first[2] * second[2]
}

/// Three numbers that are kept short, since a load costs a cycle for each byte.
#[inline(always)]
pub fn widened<T: Copy + Into<i32>>(parts: &[T; 3]) -> [i32; 3] {
    [parts[0].into(), parts[1].into(), parts[2].into()]
}

/// `above / below` in 65,536ths, to one part in 4,000, for a fifth of the price of dividing. Both are
/// positive, and `above` is under 32,768.
#[inline(always)]
pub fn ratio(above: i32, below: i32) -> i32 {
    const BITS: u32 = 11;
    /// One over each number from 1 to 2, by the bits after its point.
    static RECIPROCALS: [u16; 1 << BITS] = {
        let mut table = [0; _];
        let mut fraction = 0;
        while fraction < table.len() {
            table[fraction] = ((2 << (16 + BITS)) / (2 * (table.len() + fraction) + 1)) as u16;
            fraction += 1;
        }
        table
    };
    let exponent = below.max(1).ilog2();
    let fraction = below.cast_unsigned().rotate_right(exponent) >> (u32::BITS - BITS);
    (above * i32::from(RECIPROCALS[fraction as usize])) >> exponent
}

/// The viewport along one axis of the screen.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub start: i32,
    pub end: i32,
    /// The pixel edge that the camera looks straight at.
    pub center: i32,
    /// Pixels from there to the further end.
    room: i32,
}

impl Extent {
    pub fn new(Range { start, end }: Range<i32>) -> Self {
        Self { start, end, center: (start + end) / 2, room: (end - start + 1) / 2 }
    }

    /// The part of some pixels that is in the viewport.
    #[inline(always)]
    pub fn cut(&self, pixels: Range<i32>) -> Range<i32> {
        pixels.start.max(self.start)..pixels.end.min(self.end)
    }

    /// Whether a ball that is `aside` from the view's axis reaches between the viewport's edges.
    #[inline(always)]
    fn holds(&self, aside: i32, depth: i32, radius: i32) -> bool {
        const FOCAL_PIXELS: i32 = FOCAL_LENGTH.ceil();
        scale(aside.abs() - radius, exact(FOCAL_PIXELS - 1), 0) <= (depth + radius) * self.room
    }
}

#[derive(Debug)]
pub struct Lens<'a> {
    pub world: &'a World,
    depth: &'a Depth,
    /// The eye's height.
    altitude: i32,
    /// The north-west corner of the tile that is centred on the view, and the way to it from the eye.
    corner: [i32; 2],
    tile: [i32; 2],
    /// The world's side, less one.
    wrap: i32,
    /// Right, up and forward, each as east, south and up.
    pub axes: [[i16; 3]; 3],
    /// Towards the light, as right, up and forward. It is [`LIGHT`] long at most.
    pub light: [i8; 3],
    pub across: Extent,
    pub down: Extent,
    /// The level way that the camera faces, as right, up and forward. Fog, and the end of the view, go
    /// by the distance along it, as the terrain's do.
    heading: [i16; 3],
    distance: i32,
    /// The depth of the furthest ground, which is more than `distance` when it lies far below.
    deepest: i32,
    /// The first band whose table serves for the cartridge's own colours.
    first_band: usize,
}

impl<'a> Lens<'a> {
    #[inline(always)]
    pub fn new(world: &'a World, depth: &'a Depth) -> Self {
        let projector = depth.projector();
        let viewport = depth.layout.viewport;
        let eye = projector.eye();
        let direction = |parts: [Fixed; 3]| parts.map(|part| (part.to_bits() + 8) >> 4);
        let axes = projector.axes().map(direction);
        let distance = depth.distance() << 8;
        let side = (world.size() as i32) << 8;
        let middle = distance.min(side - (NEAREST_GROUND << 8)) / 2;
        let ahead = |part: i32| ((part * middle) >> DIRECTION_BITS) - side / 2;
        let level = direction([depth.heading.x, depth.heading.y, Fixed::ZERO]);
        let altitude = narrow(eye.height.clamp(Fixed::ZERO, Camera::CEILING)) / UNITS_PER_CELL;
        // The sky lights tops too, which tells them from sides when the sun is low.
        let [east, south, up] = direction(world.sun());
        let light = [east * 3 / 4, south * 3 / 4, up * 3 / 4 + (1 << DIRECTION_BITS) / 4];
        // Only a world that was converted with this cartridge's art has fog for its colours.
        let knows_own_colors = world.fog()[0][0] == 0;
        let tile = [ahead(axes[2][0]), ahead(axes[2][1])];
        Self {
            world,
            depth,
            altitude: narrow(eye.height) / UNITS_PER_CELL,
            corner: [narrow(eye.x) + tile[0], narrow(eye.y) + tile[1]],
            tile,
            wrap: side - 1,
            axes: axes.map(|axis| axis.map(|part| part as i16)),
            light: axes.map(|axis| {
                (((dot(axis, light) >> DIRECTION_BITS) * LIGHT) >> DIRECTION_BITS) as i8
            }),
            across: Extent::new(viewport.columns()),
            down: Extent::new(viewport.rows()),
            heading: axes.map(|axis| (dot(axis, level) >> DIRECTION_BITS) as i16),
            distance,
            deepest: distance + ((altitude * (-axes[2][2]).max(0)) >> DIRECTION_BITS),
            first_band: if knows_own_colors { 1 } else { THICK_FOG },
        }
    }

    /// East, south and up from the eye to the copy of a point that is nearest to the view.
    #[inline(always)]
    fn way_to(&self, point: Point) -> [i32; 3] {
        const HIGHEST: i32 = 1 << 18;
        let wrapped = |place: Fixed, axis: usize| {
            ((narrow(place) - self.corner[axis]) & self.wrap) + self.tile[axis]
        };
        let up = (narrow(point.height) >> UNITS_PER_CELL.ilog2()) - self.altitude;
        [wrapped(point.x, 0), wrapped(point.y, 1), up.clamp(-HIGHEST, HIGHEST)]
    }

    /// An offset of east, south and up, as right, up and forward.
    #[inline(always)]
    pub fn turn(&self, way: [i32; 3]) -> [i32; 3] {
        let along = |axis: usize| dot(widened(&self.axes[axis]), way) >> DIRECTION_BITS;
        [along(0), along(1), along(2)]
    }

    /// How far a point is to the right of the eye, above it and in front of it.
    #[inline(never)]
    pub fn see(&self, point: Point) -> [i32; 3] {
        self.turn(self.way_to(point))
    }

    /// Where on the map a place lies.
    pub fn on_map(&self, place: [i32; 3]) -> [Fixed; 2] {
        [0, 1].map(|way| {
            let from_eye = dot(self.axes.map(|axis| axis[way].into()), place) >> DIRECTION_BITS;
            Fixed::from_bits((self.corner[way] - self.tile[way] + from_eye) << 8)
        })
    }

    /// A point as it is [seen](Self::see), if a ball round it may be in view. It stops at the first axis that says no.
    #[inline(always)]
    pub fn sight(&self, point: Point, radius: i32) -> Option<[i32; 3]> {
        let way = self.way_to(point);
        let along = |axis: usize| dot(widened(&self.axes[axis]), way) >> DIRECTION_BITS;
        let depth = Some(along(2)).filter(|&depth| self.reaches(depth, radius))?;
        let right = Some(along(0)).filter(|&right| self.across.holds(right, depth, radius))?;
        let up = Some(along(1)).filter(|&up| self.down.holds(-up, depth, radius))?;
        Some([right, up, depth]).filter(|&place| self.ahead(place) - radius < self.distance)
    }

    /// Whether a ball round a place that has been [seen](Self::see) may be in view.
    pub fn holds(&self, [right, up, depth]: [i32; 3], radius: i32) -> bool {
        self.reaches(depth, radius)
            && self.across.holds(right, depth, radius)
            && self.down.holds(-up, depth, radius)
            && self.ahead([right, up, depth]) - radius < self.distance
    }

    #[inline(always)]
    fn reaches(&self, depth: i32, radius: i32) -> bool {
        depth + radius >= NEAR && depth - radius < self.deepest
    }

    /// How far a place is along the ground, ahead of the eye or behind it.
    #[inline(always)]
    fn ahead(&self, place: [i32; 3]) -> i32 {
        (dot(widened(&self.heading), [place[0] >> 4, place[1] >> 4, place[2] >> 4])
            >> (DIRECTION_BITS - 4))
            .abs()
    }

    /// The place at a depth that appears at a pixel, which is in 256ths.
    #[inline(always)]
    pub fn behind_pixel(&self, [x, y]: [i32; 2], depth: i32) -> [i32; 3] {
        let per_pixel = (depth * PER_PIXEL) >> 16;
        [
            ((x >> 8) - self.across.center) * per_pixel,
            (self.down.center - (y >> 8)) * per_pixel,
            depth,
        ]
    }

    /// The band of fog at a place. Band 0 is clear.
    #[inline(always)]
    pub fn band(&self, place: [i32; 3]) -> usize {
        let fog = &self.depth.fog;
        if fog.is_on() { fog.band(self.ahead(place) >> (8 - DISTANCE)) } else { 0 }
    }

    /// What each colour looks like at a place.
    #[inline(always)]
    pub fn fog(&self, place: [i32; 3]) -> &'static ColorTable {
        let band = self.band(place);
        if band < self.first_band { &NO_FOG } else { &self.world.fog()[(band + 1) % FOG_BANDS] }
    }

    /// How much of a rectangle shows on a layer.
    #[inline(always)]
    pub fn cover(&self, layer: &Layer, columns: Range<i32>, rows: Range<i32>) -> Cover {
        // Without slabs, what hides anything reaches up to it from below, so a few rows tell.
        if !self.world.has_slabs()
            && layer.cover_in_steps::<8>(columns.clone(), rows.clone()) == Cover::Shown
        {
            return Cover::Shown;
        }
        layer.cover(columns, rows)
    }

    /// The layer at a depth.
    #[inline(always)]
    pub fn layer(&self, depth: i32) -> Layer<'a> {
        self.depth.layer_at(Fixed::from_bits(depth.clamp(NEAR, self.deepest.max(NEAR)) << 8))
    }
}

/// Where a place in front of the eye appears.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    /// From the viewport's centre, in 256ths of a pixel.
    pub right: i32,
    pub up: i32,
    /// Pixels that a cell covers, in 4,096ths.
    scale: i32,
}

impl Spot {
    #[inline(always)]
    pub fn of([right, up, depth]: [i32; 3]) -> Self {
        let scale = ratio(FOCAL, depth.max(NEAR));
        let spot = Self { right: 0, up: 0, scale };
        Self { right: spot.pixels(right), up: spot.pixels(up), scale }
    }

    /// How long a length there looks, in 256ths of a pixel.
    #[inline(always)]
    pub fn pixels(&self, length: i32) -> i32 {
        ((i64::from(length) * i64::from(self.scale)) >> 12) as i32
    }

    /// Its place on the screen, in 256ths of a pixel.
    #[inline(always)]
    pub fn on(&self, lens: &Lens) -> [i32; 2] {
        [(lens.across.center << 8) + self.right, (lens.down.center << 8) - self.up]
    }
}

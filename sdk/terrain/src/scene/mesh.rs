//! Drawing a model. The converter has put each piece's faces in an order that hides what should be
//! hidden, so nothing is sorted here.

use super::frame::{FORWARD, Frame, RIGHT, UP};
use super::lens::{DIRECTION_BITS, Lens, NEAR, Spot, THICK_FOG, dot, narrow};
use super::marks;
use super::mask::Mask;
use super::model::{Model, Piece, SHADES};
use super::polygon::{Corners, fill_run};
use super::pose::{Footing, Pose};
use super::project::{self, Large, MAX_CUT_CORNERS};
use crate::world::ColorTable;
use crate::{Cover, Layer, Point, UNITS_PER_CELL};
use axel8_sdk::Screen;

/// A model that is further than so many of its radii is under 4 pixels wide, and is drawn as a dot.
const DOT_DISTANCE: i32 = 80;
/// Planes are rounded, so a face is still tried when the eye seems this far behind it. One that is
/// really turned away has no rows.
const EDGE_ON: i32 = 384;
/// A shadow of more pixels than these darkens every other row, which bounds its cost.
const LARGE_SHADOW: i32 = 6000;

#[inline(never)]
pub fn draw(screen: &mut Screen, lens: &Lens, corners: &mut Corners, model: &Model, pose: &Pose) {
    let mut frame = Frame::at(lens, pose.place);
    let radius = model.length_of(model.body.radius);
    if frame.origin[2] > DOT_DISTANCE * radius.max(model.reach / 2) {
        frame.shift([0, 0, model.body.pivot[UP]]);
        let color = model.ramps.first().map_or(0, |ramp| ramp[SHADES * 5 / 8]);
        return marks::particle(screen, lens, frame.origin, radius * 3 / 4, color);
    }
    frame.turn(UP, pose.yaw);
    frame.turn(RIGHT, pose.pitch);
    frame.turn(FORWARD, pose.roll);
    let mut artist =
        Artist { screen, lens, corners, model, fog: lens.fog(frame.origin), is_shadow: false };

    // A part lies to one side of the plane that it turns in, and the body mostly to the other.
    let draw_parts = |artist: &mut Artist, in_front: bool| {
        for (part, &angle) in model.parts.iter().zip(&pose.parts) {
            let Some(part) = part else { break };
            let axis = usize::from(part.axis).min(UP);
            let past_pivot = frame.eye(axis) - i32::from(part.pivot[axis]);
            if (past_pivot * i32::from(part.side) > 0) == in_front {
                let mut frame = frame;
                frame.shift(part.pivot);
                frame.turn(axis, angle);
                artist.piece(part, &frame);
            }
        }
    };
    draw_parts(&mut artist, false);
    let mut body = frame;
    body.shift(model.body.pivot);
    artist.piece(&model.body, &body);
    draw_parts(&mut artist, true);
}

/// Darkens the body's outline, on the plane of the ground under it.
#[inline(never)]
pub fn draw_shadow(
    screen: &mut Screen,
    lens: &Lens,
    corners: &mut Corners,
    model: &Model,
    pose: &Pose,
) {
    let Point { x, y, .. } = pose.place;
    let ground = Footing::under(lens.world, model, x, y, pose.yaw);
    let mut frame = Frame::at(lens, Point { x, y, height: ground.height });
    let depth = frame.origin[2];
    if lens.band(frame.origin) >= THICK_FOG || depth > DOT_DISTANCE * model.reach {
        return;
    }
    frame.turn(UP, pose.yaw);
    let up = frame.axes[UP];
    for ((axis, rise), half) in frame.axes.iter_mut().zip(ground.rises).zip(model.footprint()) {
        // The outline's radius leaves room for slopes of up to 1 in 1.
        let slope =
            ((narrow(rise) << 8) / (narrow(half) * 2 * UNITS_PER_CELL).max(1)).clamp(-181, 181);
        axis.iter_mut().zip(up).for_each(|(part, up)| *part += (up * slope) >> 8);
    }
    frame.shift(model.shadow.pivot);
    let mut artist =
        Artist { screen, lens, corners, model, fog: lens.world.shadow(), is_shadow: true };
    artist.piece(&model.shadow, &frame);
}

/// What the pieces of one model are drawn with.
struct Artist<'a> {
    screen: &'a mut Screen,
    lens: &'a Lens<'a>,
    corners: &'a mut Corners,
    model: &'a Model,
    /// What the faces' colours turn into or, for a shadow, those already on the screen.
    fog: &'static ColorTable,
    is_shadow: bool,
}

/// What the faces of one piece share.
struct Sight<'a> {
    /// The eye in the piece's axes, and on that scale the length that a plane's last number counts.
    /// Each is a byte wide.
    eye: [i32; 3],
    plane_unit: i32,
    /// Towards the light, in 128ths.
    light: [i32; 3],
    large: Option<&'a Large<'a>>,
    brush: Brush<'a>,
}

#[derive(Clone, Copy)]
enum Brush<'a> {
    /// No terrain is in front of the piece.
    Plain,
    Masked(&'a Mask<'a>),
    /// It skips the rows whose number has any of these bits.
    Shadow(Layer<'a>, usize),
}

impl Sight<'_> {
    /// How far the eye is in front of a plane.
    #[inline(always)]
    fn before(&self, normal: [i32; 3], distance: u8) -> i32 {
        dot(normal, self.eye) - i32::from(distance.cast_signed()) * self.plane_unit
    }
}

#[inline(always)]
fn signed(normal: [u8; 3]) -> [i32; 3] {
    normal.map(|part| part.cast_signed().into())
}

impl Artist<'_> {
    #[inline(never)]
    fn piece(&mut self, piece: &Piece, frame: &Frame) {
        let Self { lens, model, .. } = *self;
        let radius = model.length_of(piece.radius);
        let spot = Spot::of(frame.origin);
        let span_pixels = spot.pixels(model.span).min(1 << 20);
        let Some(level) = piece.level(span_pixels) else { return };
        let is_small = frame.origin[2] - radius > NEAR
            && project::is_small(lens, spot, spot.pixels(radius), span_pixels);
        let large;
        let (bounds, large) = if is_small {
            let span = [model.span, span_pixels];
            (project::small(lens, frame, spot, span, level.corners, self.corners), None)
        } else {
            large = Large::new(lens, frame, model.span, level.corners);
            let Some(bounds) = large.project(lens, self.corners) else { return };
            (bounds, Some(&large))
        };
        if bounds.columns.is_empty() || bounds.rows.is_empty() {
            return;
        }
        let mut mask;
        let brush = if self.is_shadow {
            let area = (bounds.columns.len() * bounds.rows.len()) as i32;
            Brush::Shadow(lens.layer(bounds.nearest - radius), usize::from(area > LARGE_SHADOW))
        } else {
            let layer = lens.layer(bounds.nearest);
            match layer.cover(bounds.columns.clone(), bounds.rows.clone()) {
                Cover::Hidden => return,
                Cover::Shown => Brush::Plain,
                Cover::Partly => {
                    mask = Mask::empty(layer);
                    mask.open(bounds.columns, bounds.rows);
                    Brush::Masked(&mask)
                }
            }
        };

        let eye = [frame.eye(RIGHT), frame.eye(FORWARD), frame.eye(UP)];
        let plane_unit = 2 * model.span;
        let widest = eye[0].abs() | eye[1].abs() | eye[2].abs() | plane_unit;
        let shift = 24_u32.saturating_sub(widest.leading_zeros());
        let sight = Sight {
            eye: eye.map(|part| part >> shift),
            plane_unit: plane_unit >> shift,
            light: frame.axes.map(|axis| (axis[3] * 31) >> (DIRECTION_BITS - 2)),
            large,
            brush,
        };
        self.tree(level.tree, &sight);
    }

    /// Draws what lies beyond each dividing plane before what lies on the eye's side of it.
    fn tree(&mut self, mut tree: &[u8], sight: &Sight) {
        while let &[0, x, y, z, distance, low, high, ref halves @ ..] = tree {
            let (behind, before) = halves.split_at(u16::from_le_bytes([low, high]).into());
            let is_before = sight.before(signed([x, y, z]), distance) > 0;
            self.tree(if is_before { behind } else { before }, sight);
            tree = if is_before { before } else { behind };
        }
        self.faces(tree, sight);
    }

    #[inline(never)]
    fn faces(&mut self, mut faces: &[u8], sight: &Sight) {
        let is_plain = sight.large.is_none() && matches!(sight.brush, Brush::Plain);
        while let &[count, x, y, z, distance, ramp, ref rest @ ..] = faces {
            let ring;
            (ring, faces) = rest.split_at(2 * usize::from(count));
            let normal = signed([x, y, z]);
            if sight.before(normal, distance) < -EDGE_ON {
                continue;
            }
            let shade = (dot(normal, sight.light) >> 12) + SHADES as i32 / 2;
            let color = self.model.ramps[usize::from(ramp)][shade as usize % SHADES];
            let color = self.fog[usize::from(color)];
            if is_plain {
                fill(self.screen, self.corners, ring, color);
            } else {
                self.cut_and_fill(ring, color, sight);
            }
        }
    }

    #[inline(never)]
    fn cut_and_fill(&mut self, ring: &[u8], color: u8, sight: &Sight) {
        let mut spare;
        let ring = match sight.large {
            Some(large) => {
                spare = [0; 2 * MAX_CUT_CORNERS];
                large.visible(ring, self.corners, &mut spare)
            }
            None => ring,
        };
        let Self { screen, corners, fog, .. } = self;
        let columns = |start: usize, end: usize| start as i32..end as i32;
        match sight.brush {
            Brush::Plain => fill(screen, corners, ring, color),
            Brush::Masked(mask) => {
                corners.fill(ring, |y, start, end| mask.span(screen, y, start..end, color));
            }
            Brush::Shadow(layer, skipped) => corners.fill(ring, |y, start, end| {
                if y & skipped == 0 {
                    layer.shade(screen, y as i32, columns(start, end), fog);
                }
            }),
        }
    }
}

#[inline(never)]
fn fill(screen: &mut Screen, corners: &Corners, ring: &[u8], color: u8) {
    let pixels = screen.pixels_mut();
    corners.fill(ring, |y, start, end| fill_run(&mut pixels[y][start..end], color));
}

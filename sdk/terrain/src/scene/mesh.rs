//! Drawing a model: placing its pieces and its shadow, and finding what the terrain hides of each.

use super::faces::{Brush, Sight};
use super::frame::{FORWARD, Frame, RIGHT, ROUGH, UP};
use super::large::{Cutter, Large};
use super::lens::{DIRECTION_BITS, Lens, NEAR, Spot, THICK_FOG, narrow};
use super::marks;
use super::mask::Mask;
use super::model::{MAX_PARTS, Model, Piece, SHADES};
use super::polygon::Corners;
use super::pose::Footing;
use super::project;
use crate::world::ColorTable;
use crate::{Cover, Point, UNITS_PER_CELL};
use axel8_sdk::Screen;
use axel8_sdk::math::Angle;
use core::hint::black_box;

/// A model that is further than so many of its radii is under 4 pixels wide, and is drawn as a dot.
const DOT_DISTANCE: i32 = 80;
/// Beyond so many, it reaches under 18 pixels from its origin, and is turned [roughly](ROUGH).
const FAR_DISTANCE: i32 = 8;
/// A shadow of more pixels than these darkens every other row, which bounds its cost.
const LARGE_SHADOW: usize = 6000;

/// A model in a pose, whose place has been [seen](Lens::see).
#[derive(Clone, Copy, Debug)]
pub struct Figure<'a> {
    pub model: &'a Model,
    pub origin: [i32; 3],
    pub yaw: Angle,
    pub pitch: Angle,
    pub roll: Angle,
    pub parts: [Angle; MAX_PARTS],
    pub shadow: bool,
    pub in_front: bool,
}

#[inline(always)]
pub fn draw(screen: &mut Screen, lens: &Lens, corners: &mut Corners, figure: &Figure) {
    let Figure { model, origin, .. } = *figure;
    let radius = model.length_of(model.body.radius);
    if origin[2] > DOT_DISTANCE * radius.max(model.reach / 2) && !figure.in_front {
        let middle = Frame::level(lens).shifted(origin, [0, 0, model.body.pivot[UP]]);
        let color = model.ramps[SHADES * 5 / 8];
        return marks::particle(screen, lens, middle, radius * 3 / 4, color);
    }
    let fog = lens.fog(origin);
    let precision = if origin[2] > FAR_DISTANCE * model.reach { ROUGH } else { DIRECTION_BITS };
    let frame = Frame::level(lens)
        .turned(UP, figure.yaw, precision)
        .turned(RIGHT, figure.pitch, precision)
        .turned(FORWARD, figure.roll, precision);
    let role = if figure.in_front { Role::InFront } else { Role::Solid };
    let mut artist = Artist { screen, lens, corners, model, fog, role };
    let has_parts = model.parts[0].is_some();
    if has_parts {
        artist.parts(figure, &frame, false);
    }
    artist.piece(&model.body, &frame.shifted(origin, model.body.pivot), &frame);
    if has_parts {
        artist.parts(figure, &frame, true);
    }
}

/// Darkens the body's outline, on the plane of the ground under it.
#[inline(never)]
pub fn draw_shadow(screen: &mut Screen, lens: &Lens, corners: &mut Corners, figure: &Figure) {
    let model = figure.model;
    let [x, y] = lens.on_map(figure.origin);
    let ground = Footing::under(lens.world, model, x, y, figure.yaw);
    let origin = lens.see(Point { x, y, height: ground.height });
    if lens.band(origin) >= THICK_FOG || origin[2] > DOT_DISTANCE * model.reach {
        return;
    }
    let mut frame = Frame::level(lens).turned(UP, figure.yaw, ROUGH);
    let up = frame.0[UP];
    for ((axis, rise), half) in frame.0.iter_mut().zip(ground.rises).zip(model.footprint()) {
        // The outline's radius leaves room for slopes of up to 1 in 1.
        let slope =
            ((narrow(rise) << 8) / (narrow(half) * 2 * UNITS_PER_CELL).max(1)).clamp(-181, 181);
        axis.iter_mut().zip(up).for_each(|(part, up)| *part += (up * slope) >> 8);
    }
    let mut artist =
        Artist { screen, lens, corners, model, fog: lens.world.shadow(), role: Role::Shadow };
    artist.piece(&model.shadow, &frame.shifted(origin, model.shadow.pivot), &frame);
}

/// What the pieces of one model are drawn with.
struct Artist<'a> {
    screen: &'a mut Screen,
    lens: &'a Lens<'a>,
    corners: &'a mut Corners,
    model: &'a Model,
    fog: &'static ColorTable,
    role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Solid,
    InFront,
    Shadow,
}

impl Artist<'_> {
    /// Draws the parts that are in front of the body, or those behind it. A part lies to one side of
    /// the plane that it turns in, and the body mostly to the other.
    #[inline(never)]
    fn parts(&mut self, figure: &Figure, frame: &Frame, in_front: bool) {
        let from_eye = frame.parts_of(figure.origin);
        for (part, &angle) in self.model.parts.iter().zip(&figure.parts) {
            let Some(part) = part else { break };
            let axis = usize::from(part.axis).min(UP);
            let past_pivot = -from_eye[axis] - i32::from(part.pivot[axis]);
            if (past_pivot * i32::from(part.side) > 0) == in_front {
                self.piece(
                    part,
                    &frame.shifted(figure.origin, part.pivot),
                    &frame.turned(axis, angle, DIRECTION_BITS),
                );
            }
        }
    }

    #[inline(never)]
    fn piece(&mut self, piece: &Piece, pivot: &[i32; 3], frame: &Frame) {
        let Self { lens, model, .. } = *self;
        let radius = model.length_of(piece.radius);
        let spot = Spot::of(*pivot);
        let span_pixels = spot.pixels(model.span).min(1 << 20);
        let Some(level) = piece.level(span_pixels) else { return };
        let sight = Sight::new(lens, model, frame, pivot, level.faces, self.fog);
        // Working it out now frees registers for the corners.
        let sight = black_box(&sight);
        let shape = project::Shape {
            corners: level.corners,
            span: model.span,
            span_pixels,
            radius,
            depth: pivot[2],
        };
        let large;
        let (bounds, large) = if pivot[2] - radius > NEAR && shape.is_small(lens, spot) {
            (shape.project(lens, frame, spot, self.corners), None)
        } else {
            large = Large::new(lens, frame, pivot, model.span, level.corners);
            let Some(bounds) = large.project(lens, self.corners) else { return };
            (bounds, Some(&large))
        };
        let project::Bounds { columns, rows, nearest, is_cut } = bounds;
        if columns.is_empty() || rows.is_empty() {
            return;
        }

        let plain = if large.is_some() { Brush::Broad } else { Brush::Fine };
        let layer;
        let mut mask;
        let brush = if self.role == Role::InFront {
            plain
        } else if self.role == Role::Shadow {
            layer = lens.layer(nearest - radius);
            Brush::Shadow(&layer, usize::from(columns.len() * rows.len() > LARGE_SHADOW))
        } else {
            layer = lens.layer(nearest);
            match lens.cover(&layer, columns.clone(), rows.clone()) {
                Cover::Hidden => return,
                Cover::Shown => plain,
                Cover::Partly => {
                    mask = Mask::empty(&layer);
                    mask.open(columns, rows);
                    Brush::Masked(&mask)
                }
            }
        };

        let mut room;
        let cutter = match large {
            Some(large) if is_cut => {
                room = Cutter::new(large);
                Some(&mut room)
            }
            _ => None,
        };
        sight.draw(self.screen.pixels_mut(), self.corners, brush, cutter);
    }
}

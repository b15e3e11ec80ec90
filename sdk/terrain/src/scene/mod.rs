//! What stands on the land: models, sprites, lines and particles, sorted, fogged and hidden.
//!
//! The machine charges by the byte, so once a place is relative to the eye it is kept narrow:
//!
//! | Quantity | Unit |
//! |---|---|
//! | places, as the camera sees them | 1/256 cell |
//! | directions | 1/4,096 |
//! | a model's corners | 1/128 of its *span*, which is about half its size |
//! | corners on the screen | whole pixels |

mod clip;
mod faces;
mod frame;
mod large;
mod lens;
mod marks;
mod mask;
mod mesh;
pub mod model;
mod polygon;
mod pose;
mod project;
mod sprite;

pub(crate) use lens::NO_FOG;
pub use model::Model;
pub use pose::Pose;
pub(crate) use sprite::stretch;

use crate::{Depth, Point, World};
use axel8_sdk::math::Fixed;
use axel8_sdk::{Screen, Sprite, Zone};
use lens::{Lens, narrow};
use mesh::Figure;
use polygon::Corners;

/// The things in one picture. Make it after the terrain is drawn, add to it in any order, and
/// [`draw`](Self::draw) it.
///
/// It has room for `ROOM` things in view, at 36 bytes each, and when there are more it leaves out
/// the furthest. A thing is shown at the copy of its place that is nearest to the view.
///
/// ```
/// # use axel8_terrain::{Depth, Model, Point, Pose, Scene, World};
/// # use axel8_sdk::{Screen, math::{Angle, Fixed}};
/// # fn draw(screen: &mut Screen, world: &World, depth: &Depth, tank: &Model, shell: Point) {
/// let mut scene: Scene = Scene::new(world, depth);
/// let (x, y) = (Fixed::from_int(100), Fixed::from_int(80));
/// scene.model(tank, Pose::standing(world, tank, x, y, Angle::QUARTER));
/// scene.particle(shell, Fixed::HALF, 7);
/// scene.draw(screen);
/// # }
/// ```
#[derive(Debug)]
pub struct Scene<'a, const ROOM: usize = 48> {
    lens: Lens<'a>,
    things: [Option<Thing<'a>>; ROOM],
    /// From near to far, the depth of each thing in 64ths of a cell, and its place in `things`.
    order: [(u16, u8); ROOM],
    count: usize,
}

#[derive(Clone, Copy, Debug)]
enum Thing<'a> {
    Model(Figure<'a>),
    Sprite { sprite: &'a Sprite<'a>, middle: [i32; 3], radius: i32 },
    Particle { color: u8, middle: [i32; 3], radius: i32 },
    Line { color: u8, ends: [[i32; 3]; 2] },
}

/// The widest sprite or particle, in cells.
const WIDEST: Fixed = Fixed::from_int(128);

impl<'a, const ROOM: usize> Scene<'a, ROOM> {
    /// An empty scene, over the picture of `world` that was last drawn with `depth`.
    ///
    /// Cost: 1,300 cycles.
    #[inline(always)]
    pub fn new(world: &'a World, depth: &'a Depth) -> Self {
        const { assert!(ROOM > 0 && ROOM <= 256, "a scene has room for 1 to 256 things") };
        Self { lens: Lens::new(world, depth), things: [None; _], order: [(0, 0); _], count: 0 }
    }

    /// Whether any of a ball of `radius` cells may be in view, terrain apart. It lets a game skip
    /// working out the pose of what will not be seen.
    ///
    /// Cost: 350 cycles.
    #[inline]
    pub fn sees(&self, point: Point, radius: Fixed) -> bool {
        self.lens.sight(point, narrow(radius.clamp(Fixed::ZERO, WIDEST))).is_some()
    }

    /// Adds a model.
    ///
    /// Cost: 250 cycles out of view, and half as much again with a shadow. Drawing a ball of 40
    /// triangles takes 13,000 cycles when it is 20 pixels wide, and 80,000 cycles over the whole screen.
    #[inline]
    pub fn model(&mut self, model: &'a Model, pose: Pose) {
        let mut middle = pose.place;
        let mut reach = model.reach;
        if pose.shadow {
            // A ball that holds both the model and the ground under it.
            let ground = Fixed::from_int(
                self.lens.world.stored_floor(middle.x.floor(), middle.y.floor()).into(),
            );
            let half_way = (middle.height.clamp(ground, ground + WIDEST * 4) - ground) >> 1;
            middle.height -= half_way;
            reach += narrow(half_way) / crate::UNITS_PER_CELL;
        }
        if let Some(seen) = self.lens.sight(middle, reach) {
            let Pose { place, yaw, pitch, roll, parts, shadow, in_front } = pose;
            let origin = if shadow { self.lens.see(place) } else { seen };
            self.add(
                origin[2],
                Thing::Model(Figure { model, origin, yaw, pitch, roll, parts, shadow, in_front }),
            );
        }
    }

    /// Adds a sprite that faces the eye, `width` cells wide, with its middle at a point. It stays
    /// upright on the screen.
    ///
    /// Cost: 250 cycles out of view. Drawing one of 16 x 16 takes 15,000 cycles at its own size, and
    /// 130,000 cycles when it fills the screen.
    #[inline]
    pub fn sprite(&mut self, sprite: &'a Sprite<'a>, point: Point, width: Fixed) {
        let radius = radius_of(width);
        let tallness = sprite.height() / sprite.width().max(1) + 2;
        if let Some(middle) = self.lens.sight(point, radius * tallness.min(8)) {
            self.add(middle[2], Thing::Sprite { sprite, middle, radius });
        }
    }

    /// Adds a disc that is `width` cells wide, and never less than a pixel.
    ///
    /// Cost: 250 cycles out of view. Drawing takes 2,400 cycles for a speck, and 50,000 cycles
    /// for the whole screen.
    #[inline]
    pub fn particle(&mut self, point: Point, width: Fixed, color: u8) {
        let radius = radius_of(width);
        if let Some(middle) = self.lens.sight(point, radius) {
            self.add(middle[2], Thing::Particle { color, middle, radius });
        }
    }

    /// Adds a line one pixel wide, of up to 256 cells each way. It is sorted by its middle.
    ///
    /// Cost: 500 cycles out of view. Drawing takes 4,400 cycles for 10 pixels, and 17,000 cycles
    /// across the screen.
    pub fn line(&mut self, from: Point, to: Point, color: u8) {
        let start = self.lens.see(from);
        let way = [to.x - from.x, to.y - from.y, (to.height - from.height) >> 1];
        let way = self.lens.turn(way.map(|part| narrow(part.clamp(-WIDEST * 2, WIDEST * 2))));
        let along = |shift: u32| [0, 1, 2].map(|axis| start[axis] + (way[axis] >> shift));
        let middle = along(1);
        if self.lens.holds(middle, (way[0].abs() + way[1].abs() + way[2].abs()) / 2) {
            self.add(middle[2], Thing::Line { color, ends: [start, along(0)] });
        }
    }

    /// Adds a thing at a depth, unless the scene is full of nearer ones.
    #[inline(always)]
    fn add(&mut self, depth: i32, thing: Thing<'a>) {
        let depth = (depth >> 2).clamp(0, u16::MAX.into()) as u16;
        let slot = match self.order[ROOM - 1] {
            _ if self.count < ROOM => {
                self.count += 1;
                (self.count - 1) as u8
            }
            (furthest, slot) if depth < furthest => slot,
            _ => return,
        };
        self.things[usize::from(slot)] = Some(thing);
        sort_in(&mut self.order[..self.count], depth, slot);
    }

    /// Draws the shadows, and then everything from far to near.
    ///
    /// Cost: what each thing's own call states. A thing after the first costs 1,200 less than that.
    #[inline]
    pub fn draw(&self, screen: &mut Screen) {
        draw(screen, &self.lens, &self.things, &self.order[..self.count]);
    }
}

/// Puts an entry in its place in `order`, and drops the last.
#[inline(never)]
fn sort_in(mut order: &mut [(u16, u8)], depth: u16, slot: u8) {
    // Of two at one depth, the later is drawn over the earlier.
    while let [.., before, last] = order
        && before.0 >= depth
    {
        *last = *before;
        order.split_off_last_mut();
    }
    if let Some(last) = order.last_mut() {
        *last = (depth, slot);
    }
}

fn radius_of(width: Fixed) -> i32 {
    narrow(width.clamp(Fixed::ZERO, WIDEST)) / 2
}

#[inline(never)]
fn draw(screen: &mut Screen, lens: &Lens, things: &[Option<Thing>], order: &[(u16, u8)]) {
    if order.is_empty() {
        return;
    }
    let _zone = Zone::enter(c"scene");
    let corners = &mut Corners::new();
    for thing in &things[..order.len()] {
        if let Some(Thing::Model(figure @ Figure { shadow: true, .. })) = thing {
            mesh::draw_shadow(screen, lens, corners, figure);
        }
    }
    for &(_, slot) in order.iter().rev() {
        match things[usize::from(slot)] {
            Some(Thing::Model(ref figure)) => mesh::draw(screen, lens, corners, figure),
            Some(Thing::Sprite { sprite, middle, radius }) => {
                sprite::draw(screen, lens, sprite, middle, radius);
            }
            Some(Thing::Particle { color, middle, radius }) => {
                marks::particle(screen, lens, middle, radius, color);
            }
            Some(Thing::Line { color, ends }) => marks::line(screen, lens, ends, color),
            None => {}
        }
    }
}

//! Things that are placed in a level.

use crate::Flip;
use crate::math::Angle;

/// An object from Tiled, or an entity from LDtk. `objects` in `cart.ron` makes lists of them.
///
/// Places are in pixels from the top left corner of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapObject<Kind> {
    /// Its class, with its own properties: a variant of `assets::Kind`.
    pub kind: Kind,
    /// The number by which other objects refer to it in Tiled.
    pub id: i32,
    /// Its name in Tiled, or the `iid` by which other entities refer to it in LDtk.
    pub name: &'static str,
    /// Its left edge.
    pub x: i32,
    /// Its top edge.
    pub y: i32,
    /// 0 for a point.
    pub width: i32,
    /// 0 for a point.
    pub height: i32,
    /// How far it is turned clockwise about its middle, as by
    /// [`SpriteStyle::rotate`](crate::SpriteStyle::rotate).
    pub angle: Angle,
    /// The tile that it shows, if it does, and how that is flipped.
    pub tile: Option<(u16, Flip)>,
    /// The corners of a polygon or a path.
    pub points: &'static [(i32, i32)],
}

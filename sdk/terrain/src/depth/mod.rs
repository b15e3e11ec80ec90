//! A view of a world: its settings, and what its last picture leaves behind for objects.

mod codes;
mod layer;
mod layout;
mod map;

pub(crate) use codes::{CODE_SHIFT, CODES, DEPTHS, FAR_SHIFT, RECIPROCALS, SKY, depth_code};
pub use layer::{Cover, Layer};
pub(crate) use layout::{Layout, MAX_ROWS};
pub(crate) use map::{Column, DepthMap};

use crate::fog::Fog;
use crate::pace::Governor;
use crate::shared::Shared;
use crate::strips::Travel;
use crate::units::{DISTANCE, FIXED};
use crate::world::ColorTable;
use crate::{Camera, DISTANCES, Point, Projector, Viewport, World};
use axel8_sdk::math::{Fixed, Vec2};
use map::Claim;

/// One view of a world: where on the screen it goes, how far it sees, and how deep the terrain lay in
/// its last picture, for hiding objects. Make one for each view, and keep it.
///
/// It takes about 500 bytes. The depths themselves are in a static of 8 KB that all views share.
#[derive(Debug)]
pub struct Depth {
    pub(crate) viewport: Viewport,
    chosen_distance: Option<i32>,
    pub(crate) governor: Governor,
    pub(crate) travel: Travel,
    pub(crate) layout: Layout,
    claim: Claim,
    pub(crate) projector: Option<Projector>,
    pub(crate) fog: Fog,
    /// The way that the camera faced along the ground.
    pub(crate) heading: Vec2,
}

impl Depth {
    /// A view that fills the screen.
    pub const fn new() -> Self {
        Self {
            viewport: Viewport::SCREEN,
            chosen_distance: None,
            governor: Governor::NEW,
            travel: Travel::NEW,
            layout: Layout::EMPTY,
            claim: Claim::NONE,
            projector: None,
            fog: Fog::NONE,
            heading: Vec2::ZERO,
        }
    }

    /// Draws later pictures in a rectangle, which is first cut to the screen.
    pub fn set_viewport(&mut self, viewport: Viewport) {
        self.viewport = viewport.clipped();
    }

    /// The rectangle that it draws in.
    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    /// Ends the view this many cells away, within [`DISTANCES`], and spreads the fog to match. Until
    /// then it is [`World::view_distance`].
    pub fn set_distance(&mut self, cells: i32) {
        self.chosen_distance = Some(cells.clamp(*DISTANCES.start(), *DISTANCES.end()));
    }

    /// Cells from the camera to where the last picture ended.
    pub fn distance(&self) -> i32 {
        self.fog.distance() >> DISTANCE
    }

    /// Holds the detail at one level whatever it costs, or lets it follow the deadline again.
    pub fn set_detail(&mut self, detail: Option<u8>) {
        self.governor.held = detail;
    }

    /// The last picture's detail, from 0 to 255. In a typical view of the whole screen, level 0 costs about 230,000
    /// cycles, and each step 3,200 more.
    pub fn detail(&self) -> u8 {
        self.governor.detail()
    }

    /// What projects points as the last picture did: into its viewport, and in a world of its size.
    pub fn projector(&self) -> Projector {
        self.projector.unwrap_or_else(|| Camera::default().projector())
    }

    /// The table that the last picture's terrain at a point was drawn through, unless it was clear.
    ///
    /// Cost: about 120 cycles.
    pub fn fog_at(&self, point: Point) -> Option<&'static ColorTable> {
        let eye = self.projector.as_ref()?.eye();
        let part = |cells: Fixed, way: Fixed| (cells.floor() * (way.to_bits() >> 8)) >> 2;
        let ahead = part(point.x - eye.x, self.heading.x) + part(point.y - eye.y, self.heading.y);
        self.fog.table(ahead.abs())
    }

    /// The layer through a point.
    ///
    /// # Panics
    ///
    /// As [`layer_at`](Self::layer_at).
    pub fn layer(&self, point: Point) -> Layer<'_> {
        self.layer_at(self.projector.map_or(Fixed::ZERO, |projector| projector.to_view(point)[2]))
    }

    /// The layer this many cells in front of the eye.
    ///
    /// # Panics
    ///
    /// If this view's depths have made way for those of a later one. That happens only when views
    /// overlap, or when there are more than four.
    pub fn layer_at(&self, depth: Fixed) -> Layer<'_> {
        let map = &Shared::get().depth_map;
        assert!(
            self.projector.is_none() || map.holds(self.claim),
            "another view has been drawn over this one: draw each view's objects right after its terrain"
        );
        Layer::new(&self.layout, map, self.claim.start, depth.to_bits() >> (FIXED - DISTANCE))
    }

    /// Cells to the end of the view, in a world.
    pub(crate) fn distance_in(&self, world: &World) -> i32 {
        self.chosen_distance.unwrap_or_else(|| world.view_distance())
    }

    /// Notes how a picture is seen, once its layout is complete, and finds room for its depths.
    pub(crate) fn begin(&mut self, projector: Projector, heading: Vec2, fog: Fog, is_first: bool) {
        let length = self.layout.lines_kept * self.layout.height;
        self.claim = Shared::get().depth_map.claim(length, is_first);
        self.projector = Some(projector);
        self.heading = heading;
        self.fog = fog;
    }

    /// Where a line is kept in the depth map.
    #[inline(always)]
    pub(crate) fn slot(&self, line: usize) -> usize {
        self.claim.start + self.layout.slot(line)
    }

    /// The depth codes of a line.
    #[inline(always)]
    pub(crate) fn column(&self, line: usize) -> &'static Column {
        Shared::get().depth_map.column(self.slot(line))
    }
}

impl Default for Depth {
    fn default() -> Self {
        Self::new()
    }
}

//! Things in the world that are not terrain, hidden by the terrain in front of them.

use crate::scene::{NO_FOG, stretch};
use crate::world::ColorTable;
use crate::{Depth, Layer, Point, Projected};
use axel8_sdk::math::Fixed;
use axel8_sdk::{Screen, Sprite};
use core::ops::Range;

/// Cells. Close up, a wider sprite would have more pixels than a `Fixed` counts.
const WIDEST_SPRITE: Fixed = Fixed::from_int(128);

impl Depth {
    /// Draws a sprite that faces the eye, `width` cells wide, with its middle at a point.
    pub fn sprite(&self, screen: &mut Screen, point: Point, width: Fixed, sprite: &Sprite) {
        let Some(projector) = self.projector else { return };
        let Some(Projected { x, y, depth, scale }) =
            projector.project(projector.nearest_copy(point))
        else {
            return;
        };
        let across = width.min(WIDEST_SPRITE) * scale / 2;
        let down = across / sprite.width().max(1) * sprite.height();
        let around = |middle: Fixed, half: Fixed| (middle - half).round()..(middle + half).round();
        self.layer_at(depth).sprite(screen, around(x, across), around(y, down), sprite);
    }
}

impl Layer<'_> {
    /// Fills `columns` of row `y` with a colour.
    pub fn span(&self, screen: &mut Screen, y: i32, columns: Range<i32>, color: u8) {
        self.each_run(screen, y, columns, |_, run| run.fill(color));
    }

    /// Changes the colours in `columns` of row `y`, as for a shadow.
    pub fn shade(&self, screen: &mut Screen, y: i32, columns: Range<i32>, table: &ColorTable) {
        self.each_run(screen, y, columns, |_, run| {
            run.iter_mut().for_each(|pixel| *pixel = table[usize::from(*pixel)]);
        });
    }

    /// Draws a sprite, stretched over `columns` and `rows`.
    pub fn sprite(
        &self,
        screen: &mut Screen,
        columns: Range<i32>,
        rows: Range<i32>,
        sprite: &Sprite,
    ) {
        stretch(screen, *self, sprite, [columns, rows], &NO_FOG);
    }

    /// Gives each run that shows in `columns` of row `y` to `change`, with its first column.
    #[inline(always)]
    pub(crate) fn each_run(
        &self,
        screen: &mut Screen,
        y: i32,
        columns: Range<i32>,
        mut change: impl FnMut(usize, &mut [u8]),
    ) {
        let Some(pixels) = screen.pixels_mut().get_mut(y as usize) else { return };
        self.runs(y, columns, |run| change(run.start, &mut pixels[run]));
    }
}

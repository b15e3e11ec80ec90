//! Things in the world that are not terrain, hidden by the terrain in front of them.

use crate::world::ColorTable;
use crate::{Depth, Layer, Point, Projected};
use axel8_sdk::math::Fixed;
use axel8_sdk::{SCREEN_HEIGHT, SCREEN_WIDTH, Screen, Sprite};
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
        let in_sight = columns.start.max(0)..columns.end.min(SCREEN_WIDTH as i32);
        if in_sight.is_empty() || rows.is_empty() || sprite.pixels().is_empty() {
            return;
        }
        // Places in the sprite count 65,536 to a pixel. Each pixel of `over` shows its centre's.
        let step =
            |count: i32, over: &Range<i32>| ((count as u32) << 16) / over.end.abs_diff(over.start);
        let place =
            |at: i32, over: &Range<i32>, step: u32| at.abs_diff(over.start) * step + step / 2;
        let (across, down) = (step(sprite.width(), &columns), step(sprite.height(), &rows));
        // No colour is -1, so one comparison serves opaque sprites too.
        let (width, hole) = (sprite.width() as usize, sprite.transparent().map_or(-1, i32::from));
        for y in rows.start.max(0)..rows.end.min(SCREEN_HEIGHT as i32) {
            let colors = &sprite.pixels()[(place(y, &rows, down) >> 16) as usize * width..];
            self.each_run(screen, y, in_sight.clone(), |x, run| {
                paste_stretched(run, colors, place(x as i32, &columns, across), across, hole);
            });
        }
    }

    /// Gives each run that shows in `columns` of row `y` to `change`, with its first column.
    #[inline(always)]
    fn each_run(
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

/// Pastes `colors` over a run, from `place` on by `step` a pixel, both in 65,536ths of a colour.
#[inline(always)]
fn paste_stretched(run: &mut [u8], colors: &[u8], mut place: u32, step: u32, hole: i32) {
    for pixel in run {
        let color = colors[(place >> 16) as usize];
        if i32::from(color) != hole {
            *pixel = color;
        }
        place = place.wrapping_add(step);
    }
}

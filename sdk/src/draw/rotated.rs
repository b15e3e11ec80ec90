//! Drawing sprites that are turned.
//!
//! Each pixel of the screen shows the pixel of the sprite that lies under its middle. A step across
//! or down the screen is a fixed step in the sprite, so finding that takes two additions. Each row
//! starts where it enters the sprite, which is near where the row above did, and ends on leaving it.

use super::view::Stretch;
use crate::math::Angle;
use crate::{Screen, Sprite};

/// The longest side that is drawn. It keeps all the sums within 32 bits.
const MAX_SIDE: i32 = 4096;
/// The bits of fraction in a sine, and the most in a place in the sprite.
const FRACTION: u32 = 16;

/// One of a sprite's two coordinates, in fixed point, as it changes over the screen.
struct Coordinate {
    /// How far the current pixel is into the sprite, from the side by which rows enter it.
    depth: i32,
    /// What a step to the right adds to that. It is never negative.
    across: i32,
    /// What a step down adds.
    down: i32,
    /// The last place that is inside the sprite, if rows enter by that side.
    backwards_from: Option<i32>,
    fraction: u32,
}

impl Coordinate {
    /// A side of `own` pixels that is drawn `size` long, in the direction `along`. The first pixel
    /// lies `halves` half pixels from the middle, and none lies more than `reach` pixels from it.
    #[inline(always)]
    fn new(own: i32, size: i32, along: [i32; 2], halves: [i32; 2], reach: i32) -> Self {
        let (fraction, [across, down]) =
            if own == size { (FRACTION, along) } else { scale(own, size, along, reach) };
        let length = own << fraction;
        let place = (length + halves[0] * across + halves[1] * down) >> 1;
        let last = length - 1;
        match across {
            0.. => Self { depth: place, across, down, backwards_from: None, fraction },
            _ => {
                let backwards_from = Some(last);
                Self { depth: last - place, across: -across, down: -down, backwards_from, fraction }
            }
        }
    }

    /// The current pixel's place in the sprite, and what a step to the right adds to that.
    #[inline(always)]
    fn place(&self) -> (i32, i32) {
        match self.backwards_from {
            Some(last) => (last - self.depth, -self.across),
            None => (self.depth, self.across),
        }
    }
}

/// The steps of a side that is stretched or shrunk, with as many bits of fraction as fit.
#[inline(never)]
fn scale(own: i32, size: i32, along: [i32; 2], reach: i32) -> (u32, [i32; 2]) {
    let farthest = (reach * own / size + own) as u32;
    let fraction = farthest.leading_zeros().saturating_sub(2).min(FRACTION);
    let step =
        |step: i32| (i64::from(step) * i64::from(own) / i64::from(size)) >> (FRACTION - fraction);
    (fraction, along.map(|along| step(along) as i32))
}

impl Screen {
    #[inline(never)]
    pub(super) fn rotated(
        &mut self,
        (x, y): (i32, i32),
        sprite: &Sprite,
        size: (i32, i32),
        flips: (bool, bool),
        angle: Angle,
        recolor: impl Fn(u8) -> u8,
    ) {
        if size.0 <= 0 || size.1 <= 0 || sprite.pixels.is_empty() {
            return;
        }
        let (width, height) = (size.0.min(MAX_SIDE), size.1.min(MAX_SIDE));
        let (sin, cos) = (angle.sin().to_bits(), angle.cos().to_bits());
        // An upright box round the turned sprite, with the same middle.
        let extent = |along: i32, aside: i32, size: i32| {
            let extent = ((cos.abs() * along + sin.abs() * aside) >> FRACTION) + 1;
            extent + ((extent ^ size) & 1)
        };
        let bounds = (extent(width, height, size.0), extent(height, width, size.1));
        let corner = |at: i32, camera: i32, size: i32, extent: i32| {
            at.saturating_sub(camera).saturating_add((size - extent) / 2)
        };
        let camera = self.camera();
        let left = corner(x, camera.0, size.0, bounds.0);
        let top = corner(y, camera.1, size.1, bounds.1);
        let Some(area) = self.view.without_camera().clip(left, top, bounds.0, bounds.1) else {
            return;
        };

        let halves = [(area[0], bounds.0), (area[1], bounds.1)]
            .map(|(visible, extent)| 2 * visible.skipped as i32 + 1 - extent);
        let reach = width + height + 2;
        let rightwards = if flips.0 { [-cos, -sin] } else { [cos, sin] };
        let downwards = if flips.1 { [sin, -cos] } else { [-sin, cos] };
        let u = Coordinate::new(sprite.width(), width, rightwards, halves, reach);
        let v = Coordinate::new(sprite.height(), height, downwards, halves, reach);
        self.paste_turned(area, sprite, [u, v], recolor);
    }

    #[inline(always)]
    fn paste_turned(
        &mut self,
        [columns, rows]: [Stretch; 2],
        sprite: &Sprite,
        [mut u, mut v]: [Coordinate; 2],
        recolor: impl Fn(u8) -> u8,
    ) {
        let (width, height) = (sprite.width() as usize, sprite.height() as usize);
        // No colour is -1, so one comparison serves opaque sprites too.
        let hole = sprite.transparent.map_or(-1, i32::from);
        let end = columns.range().end;
        let mut entry = columns.start;
        for row in rows.of(self.pixels_mut()) {
            while entry > columns.start && u.depth >= u.across && v.depth >= v.across {
                entry -= 1;
                u.depth -= u.across;
                v.depth -= v.across;
            }
            while entry < end && (u.depth < 0 || v.depth < 0) {
                entry += 1;
                u.depth += u.across;
                v.depth += v.across;
            }
            let (mut x, x_step) = u.place();
            let (mut y, y_step) = v.place();
            for pixel in &mut row[entry..end] {
                let (column, line) = ((x >> u.fraction) as usize, (y >> v.fraction) as usize);
                if column >= width || line >= height {
                    break;
                }
                let color = sprite.pixels[line * width + column];
                if i32::from(color) != hole {
                    *pixel = recolor(color);
                }
                x += x_step;
                y += y_step;
            }
            u.depth += u.down;
            v.depth += v.down;
        }
    }
}

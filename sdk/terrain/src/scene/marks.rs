//! Particles and lines.

use super::clip::{Frustum, SIDES};
use super::lens::{Lens, NEAR, Spot, ratio};
use super::polygon::fill_run;
use crate::Cover;
use axel8_sdk::Screen;

/// A disc's half width in 256ths of its radius, at the middle of each 64th of the way to its top.
static DOME: [u8; 64] = {
    let mut table = [0; _];
    let mut step = 0;
    while step < table.len() {
        table[step] = (256 * 256 - (4 * step + 2) * (4 * step + 2)).isqrt() as u8;
        step += 1;
    }
    table
};
/// A line's depth, and so its fog, is worked out once for so many pixels.
const STRETCH: i32 = 16;

/// The pixels whose middles lie within `half` of `middle`, both in 256ths of a pixel.
#[inline(always)]
pub fn around(middle: i32, half: i32) -> core::ops::Range<i32> {
    (middle - half + 128) >> 8..(middle + half + 128) >> 8
}

#[inline(never)]
pub fn particle(screen: &mut Screen, lens: &Lens, middle: [i32; 3], radius: i32, color: u8) {
    let depth = middle[2];
    if depth < NEAR {
        return;
    }
    let spot = Spot::of(middle);
    let [x, y] = spot.on(lens);
    let half = spot.pixels(radius).clamp(128, 1 << 20);
    let columns = lens.across.cut(around(x, half));
    let rows = lens.down.cut(around(y, half));
    if columns.is_empty() || rows.is_empty() {
        return;
    }
    let color = lens.fog(middle)[usize::from(color)];
    let layer = lens.layer(depth - radius);
    if half <= 256 {
        // Too small to be round.
        for y in rows {
            for x in columns.clone().filter(|&x| layer.shows(x, y)) {
                screen.pixels_mut()[y as usize][x as usize] = color;
            }
        }
        return;
    }
    let cover = lens.cover(&layer, columns, rows.clone());
    if cover == Cover::Hidden {
        return;
    }
    let steps_per_pixel = ratio(DOME.len() as i32, half);
    for row in rows {
        let step = (((row << 8) + 128 - y).abs() * steps_per_pixel) as usize >> 16;
        let width = (half * i32::from(DOME[step.min(DOME.len() - 1)])) >> 8;
        let columns = lens.across.cut(around(x, width));
        if cover == Cover::Partly {
            layer.span(screen, row, columns, color);
        } else if !columns.is_empty() {
            let pixels = &mut screen.pixels_mut()[row as usize];
            fill_run(&mut pixels[columns.start as usize..columns.end as usize], color);
        }
    }
}

#[inline(never)]
pub fn line(screen: &mut Screen, lens: &Lens, ends: [[i32; 3]; 2], color: u8) {
    let furthest = ends.as_flattened().iter().fold(0, |furthest, part| part.abs().max(furthest));
    let frustum = Frustum::new(lens, furthest);
    let [mut from, mut to] = ends.map(|end| frustum.place(end.map(|part| frustum.scaled(part))));
    if !frustum.holds(from) || !frustum.holds(to) {
        for side in 0..SIDES {
            match [from, to].map(|end| frustum.inside(side, end) >= 0) {
                [false, false] => return,
                [true, false] => to = frustum.crossing(side, from, to),
                [false, true] => from = frustum.crossing(side, to, from),
                [true, true] => {}
            }
        }
    }
    let [start, end] = [from, to].map(|end| frustum.pixel(frustum.clamped(end)).map(i32::from));
    let steps = (end[0] - start[0]).abs().max((end[1] - start[1]).abs()).max(1);
    let strides = [0, 1].map(|axis| ((end[axis] - start[axis]) << 8) / steps);
    let mut place = [0, 1].map(|axis| (start[axis] << 8) + strides[axis] / 2);
    // It is one over the depth that changes evenly along the screen.
    let [first, last] = [from, to].map(|end| 0xFF_FFFF / end.depth.max(1));
    let change = (last - first) / steps;
    for done in (0..steps).step_by(STRETCH as usize) {
        let length = STRETCH.min(steps - done);
        let depth = frustum.unscaled(0xFF_FFFF / (first + change * (done + length / 2)).max(1));
        let layer = lens.layer(depth);
        let color = lens.fog(lens.behind_pixel(place, depth))[usize::from(color)];
        let [columns, rows] = [0, 1].map(|axis| {
            let [near, far] = [place[axis] >> 8, (place[axis] + strides[axis] * length) >> 8];
            near.min(far) - 1..near.max(far) + 1
        });
        let is_clear = lens.cover(&layer, columns, rows) == Cover::Shown;
        for _ in 0..length {
            let x = (place[0] >> 8).min(lens.across.end - 1).max(lens.across.start);
            let y = (place[1] >> 8).min(lens.down.end - 1).max(lens.down.start);
            if is_clear || layer.shows(x, y) {
                screen.pixels_mut()[y as usize][x as usize] = color;
            }
            place = [place[0] + strides[0], place[1] + strides[1]];
        }
    }
}

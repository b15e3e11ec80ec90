//! Sprites that face the eye.

use super::lens::{Extent, Lens, NEAR, NO_FOG, Spot};
use super::marks::around;
use super::polygon::fill_run;
use crate::world::ColorTable;
use crate::{Cover, Layer};
use axel8_sdk::{SCREEN_WIDTH, Screen, Sprite};
use core::ops::Range;

/// A sprite whose pixels are at least this wide is drawn by copying runs, and not pixel by pixel.
const MAGNIFIED: u32 = 2;

/// Which of a sprite's columns or rows each pixel shows, in 65,536ths.
#[derive(Clone, Copy)]
struct Stretch {
    start: i32,
    step: u32,
}

impl Stretch {
    fn new(count: i32, over: &Range<i32>) -> Self {
        Self {
            start: over.start,
            step: ((count as u32) << 16) / over.end.abs_diff(over.start).max(1),
        }
    }

    #[inline(always)]
    fn at(self, pixel: i32) -> u32 {
        pixel.abs_diff(self.start) * self.step + self.step / 2
    }
}

#[inline(never)]
pub fn draw(screen: &mut Screen, lens: &Lens, sprite: &Sprite, middle: [i32; 3], radius: i32) {
    let depth = middle[2];
    if depth < NEAR || sprite.pixels().is_empty() {
        return;
    }
    let spot = Spot::of(middle);
    let [x, y] = spot.on(lens);
    let half_width = spot.pixels(radius).clamp(128, 1 << 20);
    let half_height =
        (half_width.saturating_mul(sprite.height()) / sprite.width()).clamp(128, 1 << 22);
    let whole = [around(x, half_width), around(y, half_height)];
    stretch(screen, lens.layer(depth), sprite, whole, lens.fog(middle));
}

/// Draws a sprite on a layer, over some columns and rows, with its colours changed by `fog`.
#[inline(never)]
pub fn stretch(
    screen: &mut Screen,
    layer: Layer,
    sprite: &Sprite,
    [columns, rows]: [Range<i32>; 2],
    fog: &ColorTable,
) {
    let across = Stretch::new(sprite.width(), &columns);
    let down = Stretch::new(sprite.height(), &rows);
    let columns = Extent::new(layer.viewport().columns()).cut(columns);
    let rows = Extent::new(layer.viewport().rows()).cut(rows);
    let cover = match layer.cover(columns.clone(), rows.clone()) {
        _ if sprite.pixels().is_empty() => return,
        Cover::Hidden => return,
        Cover::Shown => None,
        Cover::Partly => Some(layer),
    };
    let painter = Painter {
        cover,
        fog,
        // No colour is -1, so one comparison serves opaque sprites too.
        hole: sprite.transparent().map_or(-1, i32::from),
        across,
        columns,
    };
    let width = sprite.width() as usize;
    let mut y = rows.start;
    while y < rows.end {
        let source = down.at(y) >> 16;
        let colors = &sprite.pixels()[source as usize * width..][..width];
        let mut end = y + 1;
        if across.step <= (1 << 16) / MAGNIFIED {
            end += (end..rows.end).take_while(|&row| down.at(row) >> 16 == source).count() as i32;
            painter.blocks(screen, y..end, colors);
        } else if core::ptr::eq(fog, &NO_FOG) {
            painter.pixels(screen, y, colors, |color| color);
        } else {
            painter.pixels(screen, y, colors, |color| fog[usize::from(color)]);
        }
        y = end;
    }
}

struct Painter<'a> {
    /// The layer, unless no terrain is in front of the sprite.
    cover: Option<Layer<'a>>,
    fog: &'a ColorTable,
    hole: i32,
    across: Stretch,
    columns: Range<i32>,
}

impl Painter<'_> {
    /// Gives each run of `columns` that shows in a row to `change`, with its first column.
    #[inline(always)]
    fn each_run(
        &self,
        screen: &mut Screen,
        y: i32,
        columns: Range<i32>,
        mut change: impl FnMut(usize, &mut [u8]),
    ) {
        let start = columns.start as usize;
        match self.cover {
            Some(layer) => layer.each_run(screen, y, columns, change),
            None => {
                change(start, &mut screen.pixels_mut()[y as usize][start..columns.end as usize])
            }
        }
    }

    #[inline(never)]
    fn pixels(&self, screen: &mut Screen, y: i32, colors: &[u8], tint: impl Fn(u8) -> u8) {
        let Self { hole, across, .. } = *self;
        self.each_run(screen, y, self.columns.clone(), |x, run| {
            let mut place = across.at(x as i32);
            for pixel in run {
                let color = colors[(place >> 16) as usize];
                if i32::from(color) != hole {
                    *pixel = tint(color);
                }
                place = place.wrapping_add(across.step);
            }
        });
    }

    /// Stretches one row of the sprite once, and copies each solid part of it to all of `rows`.
    #[inline(never)]
    fn blocks(&self, screen: &mut Screen, rows: Range<i32>, colors: &[u8]) {
        let mut line = [0; SCREEN_WIDTH];
        let mut copy = |line: &[u8; SCREEN_WIDTH], columns: Range<i32>| {
            for y in rows.clone().filter(|_| !columns.is_empty()) {
                self.each_run(screen, y, columns.clone(), |x, run| {
                    run.copy_from_slice(&line[x..x + run.len()])
                });
            }
        };
        let mut x = self.columns.start;
        let mut solid_from = x;
        while x < self.columns.end {
            let place = self.across.at(x);
            let color = colors[(place >> 16) as usize];
            let width = (0xFFFF - place % 0x1_0000) / self.across.step.max(1) + 1;
            let end = (x + width as i32).min(self.columns.end);
            if i32::from(color) == self.hole {
                copy(&line, solid_from..x);
                solid_from = end;
            } else {
                fill_run(&mut line[x as usize..end as usize], self.fog[usize::from(color)]);
            }
            x = end;
        }
        copy(&line, solid_from..x);
    }
}

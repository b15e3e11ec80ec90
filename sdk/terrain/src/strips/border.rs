//! Painting the few rows that cross from one page of colours to another, or from the floor to a slab.

use super::ground::PAGE;
use super::paint::{Canvas, Job};
use super::place::Place;
use super::rows::Row;
use super::target::Target;
use crate::World;
use crate::narrow::exact;
use crate::world::Page;

/// The colours that such a row takes.
const READS: usize = 4;
/// A colour that leaves its pixels as they are.
const KEEP: i32 = -1;

/// A row's colours, from right to left.
type Colors = [i32; READS];
/// What gives them to a row of one width.
pub type Recolor = fn(&mut Target, usize, &Colors);

/// Paints again the canvas's borders, which their right line's colours do not fit.
#[inline(never)]
pub fn mend(target: &mut Target, canvas: &mut Canvas, job: &Job, recolor: Recolor) {
    let rows = &canvas.laid.rows[..job.rows.end];
    let mut numbers = canvas.notes.borders.take().iter().map(|&number| usize::from(number));
    let mut next = numbers.next();
    while let Some(first) = next {
        let Some(border) = Border::of(&rows[first], job.world) else {
            next = numbers.next();
            continue;
        };
        // Most rows of a strip join the same two pages.
        while let Some(number) = next.filter(|&number| patches(&rows[number]) == border.patches) {
            next = numbers.next();
            let row = &rows[number];
            let colors = &border.colors(row, job.world);
            recolor(target, number, colors);
            // The row above may hold a copy of the wrong colours. If it crosses too, its turn comes.
            let is_paired = border.crosses_pages && row.shown.key.depth() < job.grain.tall_below;
            if is_paired
                && let Some(above) = rows.get(number + 1)
                && above.shown.key == row.shown.key
                && !(next == Some(number + 1) && crosses_pages(above))
            {
                recolor(target, number + 1, colors);
            }
        }
    }
}

pub fn recolor<const WIDTH: usize>(target: &mut Target, row: usize, &colors: &Colors) {
    target.change::<WIDTH, 1>(row, |offset, pixel| {
        let color = colors[((WIDTH - offset) * READS - 1) / WIDTH];
        if color > KEEP {
            *pixel = color as u8;
        }
    });
}

#[inline(always)]
fn patches(row: &Row) -> [u8; 2] {
    [row.shown.key.patch(), row.before.key.patch()]
}

#[inline(always)]
fn crosses_pages(row: &Row) -> bool {
    row.shown.key.page() != row.before.key.page()
}

/// What rows share when their right ends lie on one patch, and their left ends on another.
struct Border {
    patches: [u8; 2],
    right: Page,
    left: Page,
    crosses_pages: bool,
    /// The way between pages that meet at a corner may pass through a third.
    is_across_corner: bool,
}

impl Border {
    /// Nothing, if the row is right as it is.
    #[inline(always)]
    fn of(row: &Row, world: &World) -> Option<Self> {
        let [right, left] = [row.shown.key, row.before.key];
        // The floor under a slab may be water, while a slab's colours spread over the floor around it.
        let meets_slab = right.is_floor() && !left.is_floor();
        if !meets_slab && !crosses_pages(row) {
            return None;
        }
        let grid = world.color_grid(if meets_slab { left } else { right }.surface()?);
        let differences = right.page() ^ left.page();
        let side = 1 << world.scale;
        Some(Self {
            patches: patches(row),
            right: grid.page(right.page()),
            left: grid.page(left.page()),
            crosses_pages: crosses_pages(row),
            is_across_corner: differences % side != 0 && differences / side != 0,
        })
    }

    #[inline(always)]
    fn colors(&self, row: &Row, world: &World) -> Colors {
        let mut place = row.shown.place.load().map(|part| part & ((1 << PAGE) - 1));
        let way = place.way_to(row.before.place.load());
        let step = if self.is_across_corner { Place::ZERO } else { way.over::<READS>() };
        let mut stored = [self.right.at(place.x, place.y); READS];
        for color in &mut stored[1..] {
            place = place.plus(step);
            *color = match exact(place.x | place.y) >> PAGE {
                0 => self.right.at(place.x, place.y),
                _ => self.left.at(place.x, place.y),
            };
        }
        let mut colors = match world.fog().get(usize::from(row.span.band)) {
            Some(fog) if row.span.band > 0 => stored.map(|color| fog[usize::from(color)].into()),
            _ => stored.map(i32::from),
        };
        if !self.crosses_pages {
            // The right end keeps the floor's colour. So do cells where a world of version 1 has none.
            for (read, color) in colors.iter_mut().enumerate() {
                if read == 0 || stored[read] == 0 {
                    *color = KEEP;
                }
            }
        }
        colors
    }
}

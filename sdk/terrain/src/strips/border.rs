//! Painting the few rows that cross from one page of colours to another, or from the floor to a slab.

use super::ground::PAGE;
use super::paint::Canvas;
use super::place::Place;
use super::rows::Key;
use super::target::Target;
use crate::World;
use crate::narrow::exact;
use crate::world::{Page, page_number};

/// The colours that such a row takes.
const READS: usize = 4;

/// Paints again the pixels of the canvas's borders that their right line's colours do not fit.
#[inline(never)]
pub fn mend<const WIDTH: usize>(target: &mut Target, canvas: &mut Canvas, world: &World) {
    let target = &mut target.reborrow();
    // Most rows of a strip join the same two pages.
    let mut known = None;
    for &number in canvas.notes.borders.take() {
        let row = &canvas.laid.rows[usize::from(number)];
        // The floor under a slab may be water, while a slab's colours spread over the floor around it.
        let meets_slab = row.shown.key.is_floor() && !row.before.key.is_floor();
        if !meets_slab && row.shown.key.page() == row.before.key.page() {
            continue;
        }
        let right = row.shown.place.load().map(|part| part & ((1 << PAGE) - 1));
        let way = right.way_to(row.before.place.load());
        let beyond = right.plus(way).map(|part| part >> PAGE);
        let source = if meets_slab { row.before.key } else { row.shown.key };
        let border = (row.shown.key.page(), source.patch(), beyond.x, beyond.y);
        let [own, next] = match known {
            Some((last, pages)) if last == border => pages,
            _ => {
                let Some(pages) = pages(world, source, row.shown.key.page(), beyond) else {
                    continue;
                };
                known = Some((border, pages));
                pages
            }
        };
        let fog = world.fog().get(usize::from(row.span.band)).filter(|_| row.span.band > 0);
        let step = way.over::<READS>();
        let mut place = right;
        // A negative colour leaves its pixels as they are.
        let mut mended = [-1; READS];
        for color in &mut mended[1..] {
            place = place.plus(step);
            let stored = match exact(place.x | place.y) >> PAGE {
                0 if meets_slab => own.at(place.x, place.y),
                0 => continue,
                _ => next.at(place.x, place.y),
            };
            // Far from its slabs, a world of version 1 may hold no colour for them.
            if stored != 0 || !meets_slab {
                *color = fog.map_or(stored, |fog| fog[usize::from(stored)]).into();
            }
        }
        if !meets_slab && mended[READS - 1] < 0 {
            continue;
        }
        let change = |offset: usize, pixel: &mut u8| {
            let color: i32 = mended[((WIDTH - offset) * READS - 1) / WIDTH];
            if color >= 0 {
                *pixel = color as u8;
            }
        };
        target.change::<WIDTH, 1>(number.into(), change);
    }
}

/// The colours of a key's surface: in a page, and in the page that lies so many `beyond` it.
#[inline(never)]
fn pages(world: &World, key: Key, page: usize, beyond: Place) -> Option<[Page; 2]> {
    let grid = world.color_grid(key.surface()?);
    let pages = beyond.plus(Place { x: page as i32, y: page as i32 >> world.scale });
    let cell = pages.map(|part| part << PAGE).cells();
    Some([grid.page(page), grid.page(page_number(cell.x, cell.y, world.scale))])
}

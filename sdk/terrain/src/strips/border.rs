//! Painting the few rows of a large world that cross from one page of colours to another.

use super::ground::PAGE;
use super::paint::Canvas;
use super::place::Place;
use super::target::Target;
use crate::World;
use crate::narrow::exact;
use crate::world::page_number;

/// The colours that such a row takes.
const READS: usize = 4;

/// Paints again the pixels of the canvas's borders that lie outside their right line's page.
#[inline(never)]
pub fn mend<const WIDTH: usize>(target: &mut Target, canvas: &mut Canvas, world: &World) {
    let target = &mut target.reborrow();
    // Most rows of a strip join the same two pages.
    let mut known = None;
    for &number in canvas.notes.borders.take() {
        let row = &canvas.laid.rows[usize::from(number)];
        let Some(surface) = row.shown.key.surface() else { continue };
        let right = row.shown.place.load().map(|part| part & ((1 << PAGE) - 1));
        let way = right.way_to(row.before.place.load());
        let beyond = right.plus(way).map(|part| part >> PAGE);
        let border = (row.shown.key.patch(), beyond.x, beyond.y);
        let colors = match known {
            Some((last, colors)) if last == border => colors,
            _ => {
                let page = row.shown.key.page() as i32;
                let pages = beyond.plus(Place { x: page, y: page >> world.scale });
                let cell = pages.map(|part| part << PAGE).cells();
                let colors =
                    world.color_grid(surface).page(page_number(cell.x, cell.y, world.scale));
                known = Some((border, colors));
                colors
            }
        };
        let fog = world.fog().get(usize::from(row.span.band)).filter(|_| row.span.band > 0);
        let step = way.map(|part| part >> READS.ilog2());
        let mut place = right;
        // A negative colour leaves its pixels as they are.
        let mut mended = [-1; READS];
        for color in &mut mended[1..] {
            place = place.plus(step);
            if exact(place.x | place.y) >> PAGE != 0 {
                let stored = colors.at(place.x, place.y);
                *color = fog.map_or(stored, |fog| fog[usize::from(stored)]).into();
            }
        }
        if mended[READS - 1] < 0 {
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

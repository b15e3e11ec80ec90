//! Painting the few rows of a large world that cross from one page of colours to another.

use super::ground::PAGE;
use super::paint::Canvas;
use super::place::Place;
use super::target::Target;
use crate::World;
use crate::narrow::{exact, scale};
use crate::world::page_number;

/// Paints again the pixels of the canvas's `borders` that lie outside their right line's page.
#[inline(never)]
pub fn paint(target: &mut Target, canvas: &mut Canvas, world: &World) {
    let width = target.layout.strip as i32;
    let per_pixel = 256 / width;
    for &number in canvas.notes.borders.take() {
        let number = usize::from(number);
        let row = &canvas.rows[number];
        let Some(surface) = row.shown.key.surface() else { continue };
        let right = row.shown.place.load().map(|part| part & ((1 << PAGE) - 1));
        let way = right.way_to(row.before.place.load());
        let left = right.plus(way);
        let page = row.shown.key.page() as i32;
        let cell = left.plus(Place { x: page << PAGE, y: (page >> world.scale) << PAGE }).cells();
        let colors = world.color_grid(surface).page(page_number(cell.x, cell.y, world.scale));
        let fog = world.fog().get(usize::from(row.span.band)).filter(|_| row.span.band > 0);
        let step = way.map(|part| scale(part, per_pixel, 8));
        let mut place = left;
        let mut count = 0;
        while count < width && exact(place.x | place.y) >> PAGE != 0 {
            place = place.minus(step);
            count += 1;
        }
        place = left;
        target.each_pixel(number, 0, count, |_, pixel| {
            let color = colors.at(place.x, place.y);
            *pixel = fog.map_or(color, |fog| fog[usize::from(color)]);
            place = place.minus(step);
        });
    }
}

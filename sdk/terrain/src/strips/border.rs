//! Painting the few rows of a large world that cross from one page of colours to another.

use super::ground::PAGE;
use super::paint::Job;
use super::place::Place;
use super::target::Target;
use crate::narrow::scale;
use crate::world::page_number;

/// Paints the job's `borders`, finding the page of each pair of pixels.
#[inline(never)]
pub fn paint(target: &mut Target, job: &mut Job) {
    let width = target.layout.strip as i32;
    let per_pixel = 256 / width;
    let world = job.world;
    for &row in job.borders.take() {
        let row = usize::from(row);
        let sample = &job.right[row];
        let Some(surface) = sample.key.surface() else { continue };
        let grid = world.color_grid(surface);
        let band = sample.look.band();
        let page = sample.key.page() as i32;
        let within = sample.place.load();
        let corner = Place { x: page << PAGE, y: (page >> world.scale) << PAGE };
        let place = within.map(|part| part & ((1 << PAGE) - 1)).plus(corner);
        let step = within.way_to(job.left[row].place.load()).map(|part| scale(part, per_pixel, 8));
        let mut last = None;
        target.each_pixel(row, 0, width, |offset, pixel| {
            *pixel = last.take().unwrap_or_else(|| {
                let at = place.plus(step.scaled(width - 1 - offset, 0));
                let cell = at.cells();
                let color = grid.page(page_number(cell.x, cell.y, world.scale)).at(at.x, at.y);
                *last.insert(if band > 0 { world.fog()[band][usize::from(color)] } else { color })
            });
        });
    }
}

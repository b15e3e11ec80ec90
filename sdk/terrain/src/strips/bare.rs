//! Painting the slabs of a world that has no colours for them beyond [`SLAB_REACH`].
//!
//! The first release wrote such worlds. A wide strip can stray that far, and would show black. So the
//! spans that may stray are painted again, with the floor's colours there, as newer worlds store them.

use super::paint::{Canvas, Job};
use super::place::Place;
use super::rows::{Row, RowList, Sample};
use super::target::Target;
use crate::units::PLACE;
use crate::world::{SLAB_REACH, SlabHeights};

/// The colours that such a row takes.
const READS: usize = 4;
/// How far colours are sure to reach from a cell that is on a slab or its edge.
const SAFE: i32 = (SLAB_REACH as i32 - 3) << PLACE;

/// Has `paint` paint a strip, and mends the rows that may have strayed.
#[inline(never)]
pub fn paint(
    target: &mut Target,
    canvas: &mut Canvas,
    job: &Job,
    paint: fn(&mut Target, &mut Canvas, &Job),
) {
    let mut strays = RowList::EMPTY;
    let tolerance = i32::from(target.layout.same_surface);
    let mut start = job.rows.start;
    while start < job.rows.end {
        let span = canvas.laid.rows[start].span;
        let numbers = start..usize::from(span.end).min(job.rows.end).max(start + 1);
        start = numbers.end;
        if span.key.is_floor() || span.key.surface().is_none() {
            continue;
        }
        let rows = &mut canvas.laid.rows[numbers.clone()];
        if may_stray(rows, job, tolerance) {
            for (number, row) in numbers.zip(rows) {
                row.before = row.shown;
                row.span.band = span.band;
                strays.push(number);
            }
        }
    }
    paint(target, canvas, job);
    for number in strays.take().iter().map(|&number| usize::from(number)) {
        repaint(target, number, &canvas.laid.rows[number], job);
    }
}

/// Whether painting the rows of one span may read a place that is out of its slab's reach.
#[inline(always)]
fn may_stray(rows: &[Row], job: &Job, tolerance: i32) -> bool {
    let span = &rows[0].span;
    let first = Sample { place: span.place, key: span.key };
    let place = span.place.load();
    let length = |way: Place| way.x.abs().max(way.y.abs());
    let leeway = SAFE - length(span.step.load()) * rows.len() as i32;
    let is_on_slab = matches!(
        job.world.slab_heights(),
        Some(SlabHeights::Whole([bottoms, tops])) if bottoms[place.cell()] != tops[place.cell()]
    );
    let is_far = |Row { shown: left, .. }: &Row| {
        left.is_close(&first, tolerance) && length(place.way_to(left.place.load())) > leeway
    };
    !is_on_slab || leeway < 0 || rows.iter().any(is_far)
}

#[inline(always)]
fn repaint(target: &mut Target, number: usize, row: &Row, job: &Job) {
    let Row { before: left, shown: right, span, .. } = row;
    let Some(surface) = right.key.surface() else { return };
    let colors = job.world.color_grid(surface).page(0);
    let fog = job.world.fog().get(usize::from(span.band)).filter(|_| span.band > 0);
    let mut place = right.place.load();
    let step = match left.is_close(right, target.layout.same_surface.into()) {
        true => place.way_to(left.place.load()).over::<READS>(),
        false => Place::ZERO,
    };
    let width = target.layout.strip;
    for read in (0..READS).rev() {
        let stored = match colors.at(place.x, place.y) {
            0 => job.world.colors()[place.cell()],
            stored => stored,
        };
        let color = fog.map_or(stored, |fog| fog[usize::from(stored)]);
        let [from, to] = [read, read + 1].map(|part| (part * width / READS) as i32);
        target.each_pixel(number, from, to, |_, pixel| *pixel = color);
        place = place.plus(step);
    }
}

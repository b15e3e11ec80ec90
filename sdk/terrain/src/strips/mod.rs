//! What [`axel`](crate::axel) and [`free`](crate::free) share: drawing terrain a strip at a time.
//!
//! Read [`plain`](crate::plain) first, which is the same method without the tuning. Then:
//!
//! | Step | Files |
//! |---|---|
//! | Choose the detail, and put the camera into narrow [units](crate::units) | `detail`, `view`, `travel` |
//! | Cut the ground into slices | `slices` |
//! | Trace a line through them | `walk`, with `lens`, `ground`, `ray`, `slabs`, `sight` and `gaps` |
//! | Note what each of its rows shows | `spans`, `rows` |
//! | Paint the strip between two lines | `paint`, with `cursor`, `nibs`, `target`, `sky`, `outline`, `border` and `bare` |
//! | Add the shape and the light of craters and mounds | `edited` |

mod bare;
mod border;
mod cursor;
mod detail;
mod edited;
mod gaps;
mod ground;
mod lens;
mod nibs;
mod outline;
mod paint;
mod place;
mod ray;
mod rows;
mod sight;
mod sky;
mod slabs;
mod slices;
mod spans;
mod target;
mod travel;
mod view;
mod walk;

pub(crate) use detail::Detail;
pub(crate) use travel::Travel;

use crate::fog::Fog;
use crate::pace::{Effort, Motion, Schedule};
use crate::shared::Shared;
use crate::world::Edits;
use crate::{Camera, Depth, Options, World, upright};
use axel8_sdk::{Screen, Zone, clock};
use core::mem::MaybeUninit;
use edited::InView;
use ground::OnePage;
use paint::{Canvas, Grain, Job, Notes};
use rows::{LaidRows, Row, RowList, Rows, Sample};
use sky::Sky;
use slices::Fan;
use target::Target;
use view::{Line, View};

/// Draws a picture. The camera's pitch is at most 90 degrees either way.
#[inline(never)]
pub(crate) fn draw(
    screen: &mut Screen,
    world: &World,
    camera: &Camera,
    options: Options,
    depth: &mut Depth,
) {
    // The mark tells the profiler that this work only fills the time left.
    let _zone = Zone::enter(if depth.governor.held.is_some() { c"terrain" } else { c"~terrain" });
    let began = clock::cycles_used();
    let area = depth.viewport.area();
    let distance = depth.distance_in(world);
    let mut motion = depth.travel.move_to(camera);
    if motion == Motion::Still && distance != depth.distance() {
        motion = Motion::Cut;
    }
    depth.layout.turn(depth.viewport, camera.roll);
    if area == 0 {
        return;
    }

    let mut ledger = Shared::get().ledger.get();
    let is_first = ledger.open(began);
    let allowance = ledger.allowance(began, area, options.deadline);
    let detail = Detail::at(depth.governor.choose(allowance, &depth.layout, motion));
    depth.layout.divide(detail.strips.width, depth.travel.turned());
    let fog = Fog::new(world, distance, options.fog);
    let projector = camera.projector().framed(depth.viewport, world, distance);
    depth.begin(projector, upright::forward(camera.yaw), fog, is_first);

    let view = View::new(world, camera, &depth.layout, detail.strips.inset, fog);
    let mut room = [const { MaybeUninit::uninit() }; _];
    let fans = slices::cut(&mut room, &view, depth.travel.forward(), detail.fineness);
    let picture = Picture { view: &view, fans, sky: Sky::new(&view), detail, depth };
    let mut schedule = Schedule::new(&depth.governor, &depth.layout, began, allowance);
    match world.edits() {
        Some(edits) => picture.draw_edited(screen, &mut schedule, &edits),
        None => picture.draw(screen, &mut schedule, None),
    }

    depth.governor.learn(schedule.finish());
    ledger.close(area, clock::cycles_used() - began);
    Shared::get().ledger.set(ledger);
}

/// All that is settled before the first line.
struct Picture<'a> {
    view: &'a View,
    fans: [Fan<'a>; 2],
    sky: Sky,
    detail: Detail,
    depth: &'a Depth,
}

impl Picture<'_> {
    #[inline(never)]
    fn draw_edited(&self, screen: &mut Screen, schedule: &mut Schedule, edits: &Edits) {
        let room: &mut edited::Room = &mut [const { MaybeUninit::uninit() }; _];
        match edited::sight(room, edits, self.view, &self.depth.layout, &self.fans) {
            [] => self.draw(screen, schedule, None),
            sightings => {
                let in_view = &mut InView::new(edits.slots(), sightings, self.view, &self.fans);
                self.draw(screen, schedule, Some(in_view));
            }
        }
    }

    #[inline(never)]
    fn draw(&self, screen: &mut Screen, schedule: &mut Schedule, mut in_view: Option<&mut InView>) {
        let layout = &self.depth.layout;
        let rows = &mut const { [Row::ZERO; _] };
        let notes = &mut const { Notes { outlines: RowList::EMPTY, borders: RowList::EMPTY } };
        let canvas =
            &mut Canvas { laid: LaidRows::new(rows, layout), sky_from: layout.height, notes };
        for number in 0..layout.lines {
            let line = self.view.line(layout, number);
            let target = &mut Target::new(screen.pixels_mut(), layout, number);
            let effort = if number < 2 { Effort::Full } else { schedule.effort() };
            if effort == Effort::Repeat {
                self.repeat(target, canvas.laid.rows, &line);
            } else {
                let mut crossed = crossed_by(&line, &mut in_view);
                let trace = |rows: &mut Rows, has_heaps| self.trace(rows, &line, has_heaps);
                match &mut crossed {
                    Some(edits) => edits.trace(canvas.laid.rows, &line, trace),
                    None => trace(canvas.laid.rows, false),
                }
                match number {
                    0 => self.begin(canvas.laid.rows, &line),
                    _ => self.paint(target, canvas, &line, effort, crossed),
                }
            }
            schedule.advance(line.rows.len(), effort);
        }
    }

    #[inline(never)]
    fn trace(&self, rows: &mut Rows, line: &Line, has_heaps: bool) {
        let Self { view, fans, .. } = self;
        match view.world.scale {
            0 => walk::trace(rows, view, OnePage::new(&view.world), line, fans, has_heaps),
            _ => walk::trace(rows, view, &view.pages, line, fans, has_heaps),
        }
    }

    /// Takes in the first line, which has no strip.
    #[inline(never)]
    fn begin(&self, rows: &mut Rows, line: &Line) {
        let depths = self.depth.column(line.number);
        let mut start = line.rows.start;
        while start < line.rows.end {
            let span = rows[start].span;
            let end = usize::from(span.end).clamp(start + 1, line.rows.end);
            let mut place = span.place.load();
            for (row, depth) in rows[start..end].iter_mut().zip(&depths[start..end]) {
                row.shown = Sample { place: place.within_page(), key: span.key };
                depth.set(span.key.depth());
                place = place.plus(span.step.load());
            }
            start = end;
        }
    }

    /// Paints the strip that ends at `line`.
    #[inline(always)]
    fn paint(
        &self,
        target: &mut Target,
        canvas: &mut Canvas,
        line: &Line,
        effort: Effort,
        edits: Option<&mut InView>,
    ) {
        let Self { view, detail, depth, .. } = self;
        let job = &Job {
            world: &view.world,
            rows: line.rows.clone(),
            grain: if effort == Effort::Full { detail.grain(line.number) } else { Grain::COARSEST },
            depths: depth.column(line.number),
            sky: self.sky.strip(view, target, line.centre),
        };
        if view.world.has_bare_cells {
            bare::paint(target, canvas, job, detail.strips.paint);
        } else {
            (detail.strips.paint)(target, canvas, job);
        }
        if !canvas.notes.borders.is_empty() {
            border::mend(target, canvas, job, detail.strips.recolor);
        }
        if let Some(edits) = edits {
            (detail.strips.darken)(target, canvas.laid.rows, job, edits);
        }
        let crossed = canvas.notes.outlines.take();
        if !crossed.is_empty() {
            let depths = [depth.column(line.number - 1), job.depths];
            outline::draw(target, crossed, &line.rows, depths, depth.slot(line.number));
        }
    }

    /// Stretches the edge of the last strip over this one: the last resort when time runs out.
    #[cold]
    fn repeat(&self, target: &mut Target, rows: &Rows, line: &Line) {
        (self.detail.strips.repeat)(target, line.rows.clone(), self.view.world.sky()[0]);
        let depths = &self.depth.column(line.number)[line.rows.clone()];
        for (depth, row) in depths.iter().zip(&rows[line.rows.clone()]) {
            depth.set(row.shown.key.depth());
        }
    }
}

/// The edits in view, if a line crosses any.
#[inline(always)]
fn crossed_by<'a, 'e>(
    line: &Line,
    in_view: &'a mut Option<&mut InView<'e>>,
) -> Option<&'a mut InView<'e>> {
    let in_view = in_view.as_deref_mut()?;
    in_view.begin_line(line.number).then_some(in_view)
}

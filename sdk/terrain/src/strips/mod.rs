//! What [`axel`](crate::axel) and [`free`](crate::free) share: drawing terrain a strip at a time.
//!
//! Read [`plain`](crate::plain) first, which is the same method without the tuning. Then:
//!
//! | Step | Files |
//! |---|---|
//! | Choose the detail, and put the camera into narrow [units](crate::units) | `detail`, `view`, `travel` |
//! | Cut the ground into slices | `slices` |
//! | Trace a line through them | `walk`, with `lens`, `ground`, `ray`, `slabs` and `gaps` |
//! | Note what each of its rows shows | `samples` |
//! | Paint the strip between two lines | `paint`, with `target`, `sky`, `outline` and `border` |
//! | Add the shape and the light of craters and mounds | `edited` |

mod border;
mod detail;
mod edited;
mod gaps;
mod ground;
mod lens;
mod outline;
mod paint;
mod place;
mod ray;
mod samples;
mod sky;
mod slabs;
mod slices;
mod target;
mod travel;
mod view;
mod walk;

pub(crate) use detail::Detail;
pub(crate) use edited::Sighting;
pub(crate) use travel::Travel;

use crate::fog::Fog;
use crate::pace::{Effort, Motion, Schedule};
use crate::shared::Shared;
use crate::units::{ROW, SINE};
use crate::world::Edits;
use crate::{Camera, Depth, Options, World, upright};
use axel8_sdk::{Screen, Zone, clock};
use core::mem::MaybeUninit;
use edited::InView;
use ground::{Ground, OnePage};
use paint::{Job, Rows};
use samples::{Grain, Sample, Samples};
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
    match world.store.zip(world.edits()) {
        Some((store, edits)) => {
            picture.draw_edited(screen, &mut schedule, &edits, &mut *store.sightings.borrow_mut())
        }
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
    fn draw_edited(
        &self,
        screen: &mut Screen,
        schedule: &mut Schedule,
        edits: &Edits,
        room: &mut [Sighting],
    ) {
        match edited::sight(room, edits, self.view, &self.depth.layout, &self.fans) {
            0 => self.draw(screen, schedule, None),
            count => {
                let in_view = &mut InView::new(edits.all(), &mut room[..count], &self.view.world);
                self.draw(screen, schedule, Some(in_view));
            }
        }
    }

    #[inline(never)]
    fn draw(&self, screen: &mut Screen, schedule: &mut Schedule, mut in_view: Option<&mut InView>) {
        let layout = &self.depth.layout;
        let mut samples = [[Sample::ZERO; _]; 2];
        let [mut left, mut right] = samples.each_mut();
        let mut notes = [Rows::NONE; 2];

        let first = self.view.line(layout, 0);
        self.trace(left, &first, Effort::Full, crossed_by(&first, &mut in_view));
        self.note_depths(left, &first);
        schedule.advance(first.rows.len(), Effort::Full);
        for number in 1..layout.lines {
            let line = self.view.line(layout, number);
            let target = &mut Target::new(screen.pixels_mut(), layout, number);
            let effort = if number == 1 { Effort::Full } else { schedule.effort() };
            if effort == Effort::Repeat {
                self.repeat(target, left, &line);
            } else {
                let mut crossed = crossed_by(&line, &mut in_view);
                self.trace(right, &line, effort, crossed.as_deref_mut());
                self.paint(target, [left, right], &line, &mut notes, crossed);
                core::mem::swap(&mut left, &mut right);
            }
            schedule.advance(line.rows.len(), effort);
        }
    }

    #[inline(never)]
    fn trace(
        &self,
        samples: &mut Samples,
        line: &Line,
        effort: Effort,
        edits: Option<&mut InView>,
    ) {
        let grain =
            if effort == Effort::Full { self.detail.grain(line.number) } else { Grain::COARSEST };
        match self.view.world.scale {
            0 => self.trace_over(OnePage(self.view.world.heights()), samples, line, grain, edits),
            _ => self.trace_over(&self.view.pages, samples, line, grain, edits),
        }
    }

    #[inline(always)]
    fn trace_over(
        &self,
        ground: impl Ground,
        samples: &mut Samples,
        line: &Line,
        grain: Grain,
        mut edits: Option<&mut InView>,
    ) {
        walk::trace(samples, self.view, line, &self.fans, grain, |walk, fan| match &mut edits {
            Some(edits) => edits.lead(walk, fan, ground),
            None => walk.hasten_through(fan.slices, ground, false),
        });
    }

    /// Paints the strip that ends at `line`.
    #[inline(always)]
    fn paint(
        &self,
        target: &mut Target,
        [left, right]: [&Samples; 2],
        line: &Line,
        notes: &mut [Rows; 2],
        edits: Option<&mut InView>,
    ) {
        let [left_depths, _] = self.depth.columns(line.number - 1);
        let [depths, splits] = self.depth.columns(line.number);
        let [outlines, borders] = notes;
        // Under a roll the sky is graded across the strip too. Its middle stands for all of it.
        let [sin, cos] = self.view.tilt;
        let slant = (((sin * cos) >> SINE) * target.layout.strip as i32) >> (SINE - ROW + 1);
        let start = target.start(0) as usize;
        let job = &mut Job {
            world: &self.view.world,
            rows: line.rows.clone(),
            left,
            right,
            depths,
            sky: [0, 1]
                .map(|pixel| self.sky.column(start.wrapping_add(pixel), line.centre - slant)),
            parity: line.number * (target.layout.strip & 1),
            outlines,
            borders,
        };
        (self.detail.strips.paint)(target, job);
        if self.view.world.scale > 0 {
            border::paint(target, job);
        }
        if let Some(edits) = edits {
            (self.detail.strips.darken)(target, job, edits);
        }
        outline::draw(target, job.outlines.take(), &line.rows, [left_depths, depths], splits);
    }

    /// Stretches the edge of the last strip over this one: the last resort when time runs out.
    #[cold]
    fn repeat(&self, target: &mut Target, left: &Samples, line: &Line) {
        let width = target.layout.strip as i32;
        let haze = self.view.world.sky()[0];
        for row in line.rows.clone() {
            if target.start(row) <= 0 {
                target.each_pixel(row, 0, 1 - target.start(row), |_, pixel| *pixel = haze);
            }
            target.spread(row, width);
        }
        self.note_depths(left, line);
    }

    fn note_depths(&self, samples: &Samples, line: &Line) {
        let [depths, _] = self.depth.columns(line.number);
        for row in line.rows.clone() {
            depths[row].set(samples[row].key.depth());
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

//! What [`axel`](crate::axel) and [`free`](crate::free) share: drawing terrain a strip at a time.
//!
//! A *line* runs up the screen, along the world's up, and a *strip* is the pixels between two lines.
//! *Rows* count from the bottom. To keep values two bytes wide, and so cheap:
//!
//! | Quantity | Unit |
//! |---|---|
//! | places on the map | 1/256 cell, wrapping at 16 bits |
//! | heights | 1/256 height unit |
//! | distances and depths | 1/64 cell |
//! | projected rows | 1/64 pixel |
//! | sines and directions | 1/16,384 |

mod gaps;
mod job;
mod layout;
mod lens;
mod narrow;
mod outline;
mod pace;
mod paint;
mod ray;
mod slabs;
mod slices;
mod spans;
mod strip;
mod tables;
mod trace;
mod travel;
mod view;
mod walk;

pub(crate) use layout::{Layout, STRIP};
pub(crate) use tables::depth_code;

use crate::{Camera, Projector, World};
use axel8_sdk::spec::CYCLES_PER_FRAME;
use axel8_sdk::{SCREEN_WIDTH, Screen, Zone};
use job::Job;
use pace::{Effort, Pace, Schedule};
use paint::Painter;
use spans::Surface;
use trace::Tracer;
use travel::Travel;
use view::View;

/// The most rows that a line has, which is when the screen is on its side.
const MAX_ROWS: usize = SCREEN_WIDTH;
/// The most lines that cross one row. Lines that are this far apart share their storage.
const LINES_KEPT: usize = SCREEN_WIDTH / STRIP + 3;

/// One byte for each row of a line.
type Column = [u8; MAX_ROWS];

/// How to draw a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// Whether distance fades the colours. Without it, a pixel has its cell's own colour.
    pub fog: bool,
    /// The value of `clock::cycles_used` to be done by. Detail adapts to it from picture to picture.
    /// One costly last strip can pass it by up to 20,000 cycles.
    pub deadline: u32,
}

impl Default for Options {
    /// Fog, and a tenth of a frame left over.
    fn default() -> Self {
        Self { fog: true, deadline: CYCLES_PER_FRAME / 10 * 9 }
    }
}

/// How deep the last picture's terrain lies, for hiding objects, and what else the renderers carry
/// from one picture to the next. It takes 29 KB: make one, and keep it.
#[derive(Debug)]
pub struct Depth {
    pub(crate) layout: Layout,
    pub(crate) projector: Option<Projector>,
    /// The [`depth_code`] of each row of each line.
    pub(crate) codes: [Column; LINES_KEPT],
    /// Where an outline crosses the strip before a line: how many pixels lie on its left.
    pub(crate) splits: [Column; LINES_KEPT],
    tracer: Tracer,
    painter: Painter,
    pace: Pace,
    travel: Travel,
}

impl Depth {
    /// The state before the first picture.
    #[inline(always)]
    pub const fn new() -> Self {
        Self {
            layout: Layout::EMPTY,
            projector: None,
            codes: [[0; _]; _],
            splits: [[0; _]; _],
            tracer: Tracer::NEW,
            painter: Painter::NEW,
            pace: Pace::NEW,
            travel: Travel::NEW,
        }
    }

    /// Where a line is kept in `codes` and `splits`.
    #[inline(always)]
    pub(crate) fn slot(line: usize) -> usize {
        if line < LINES_KEPT { line } else { line - LINES_KEPT }
    }
}

impl Default for Depth {
    #[inline(always)]
    fn default() -> Self {
        Self::new()
    }
}

/// Draws a picture. The camera's pitch is at most 90 degrees either way.
#[inline(never)]
pub(crate) fn draw(
    screen: &mut Screen,
    world: &World,
    camera: &Camera,
    options: Options,
    depth: &mut Depth,
) {
    let _zone = Zone::enter(c"terrain");
    let Depth { layout, projector, codes, splits, tracer, painter, pace, travel } = depth;
    if travel.move_to(camera) == travel::Move::Jump {
        pace.cut();
    }
    (*layout, *projector) = (Layout::new(camera.roll, travel.turned()), Some(camera.projector()));
    let (view, maps) = (View::new(world, camera, layout, options.fog), Surface::maps(world));
    painter.prepare(&view);

    let mut schedule = Schedule::new(options.deadline, layout);
    let (mut last_effort, mut grain) = (Effort::Full, pace.grain(Effort::Full));
    let mut fineness = pace.fineness(Effort::Full);
    tracer.cut(&view, travel.forward(), fineness);
    let first = view.line(layout, 0);
    schedule.effort(first.rows.len());
    painter.begin(&first, tracer.trace(&view, &first), &mut codes[0]);
    for number in 1..layout.lines {
        let line = view.line(layout, number);
        let effort = schedule.effort(line.rows.len());
        if effort != last_effort {
            (last_effort, grain) = (effort, pace.grain(effort));
            let is_worth_cutting = effort != Effort::Repeat && number + 3 < layout.lines;
            if is_worth_cutting && pace.fineness(effort) < fineness {
                fineness = pace.fineness(effort);
                tracer.cut(&view, travel.forward(), fineness);
            }
        }
        let slots = [number - 1, number].map(Depth::slot);
        let job = Job {
            line: &line,
            spans: (effort != Effort::Repeat).then(|| tracer.trace(&view, &line)),
            maps: &maps,
            grain,
            codes: codes.get_disjoint_mut(slots).expect("the slots differ"),
            splits: &mut splits[slots[1]],
        };
        job.start(painter, screen, layout, number);
    }
    pace.learn(&schedule);
}

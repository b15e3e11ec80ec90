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

mod canvas;
mod gaps;
mod layout;
mod outline;
mod pace;
mod paint;
mod ray;
mod slabs;
mod slices;
mod tables;
mod trace;
mod view;

pub(crate) use canvas::{Sheared, Upright};
pub(crate) use layout::{Layout, STRIP};
pub(crate) use tables::{depth_code, is_outline};

use crate::world::{ColorTable, FOG_BANDS};
use crate::{Camera, Projector, World};
use axel8_sdk::spec::CYCLES_PER_FRAME;
use axel8_sdk::{SCREEN_WIDTH, Screen, Zone};
use canvas::Canvas;
use pace::{Effort, Pace};
use paint::Painter;
use slices::{Fan, Travel};
use view::View;

/// The most rows that a line has, which is when the screen is on its side.
const MAX_ROWS: usize = SCREEN_WIDTH;
/// The most lines that cross one row. Lines that are this far apart share their storage.
const LINES_KEPT: usize = SCREEN_WIDTH / STRIP + 2;

/// One byte for each row of a line.
type Column = [u8; MAX_ROWS];

/// How to draw a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// Whether distance fades the colours. Without it, a pixel has its cell's own colour.
    pub fog: bool,
    /// The value of `clock::cycles_used` to be done by. Detail adapts to it from picture to picture.
    pub deadline: u32,
}

impl Default for Options {
    /// Fog, and a tenth of a frame left over.
    fn default() -> Self {
        Self { fog: true, deadline: CYCLES_PER_FRAME / 10 * 9 }
    }
}

/// How deep the last picture's terrain lies, for hiding objects, and what else the renderers carry
/// from one picture to the next. It takes 22 KB: make one, and keep it.
#[derive(Debug)]
pub struct Depth {
    pub(crate) layout: Layout,
    pub(crate) projector: Option<Projector>,
    /// The [`depth_code`] of each row of each line.
    pub(crate) codes: [Column; LINES_KEPT],
    /// Where an outline crosses the strip before a line: how many pixels lie on its left.
    pub(crate) splits: [Column; LINES_KEPT],
    /// The fog tables, which are cheaper to read from RAM.
    fog: [ColorTable; FOG_BANDS],
    /// The address that they came from, or 1 if they change nothing.
    fog_source: usize,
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
            fog: [[0; _]; _],
            fog_source: 0,
            pace: Pace::NEW,
            travel: Travel::NEW,
        }
    }

    /// Where a line is kept in `codes` and `splits`.
    #[inline(always)]
    pub(crate) fn slot(line: usize) -> usize {
        if line < LINES_KEPT { line } else { line - LINES_KEPT }
    }

    fn load_fog(&mut self, tables: Option<&'static [ColorTable; FOG_BANDS]>) {
        let source = tables.map_or(1, |tables| tables.as_ptr().addr());
        if core::mem::replace(&mut self.fog_source, source) != source {
            self.fog = *tables.unwrap_or(&tables::NO_FOG);
        }
    }
}

impl Default for Depth {
    #[inline(always)]
    fn default() -> Self {
        Self::new()
    }
}

/// Draws a picture in `depth.layout`. The camera's pitch is at most 90 degrees either way.
#[inline(never)]
pub(crate) fn draw<C: Canvas>(
    screen: &mut Screen,
    world: &World,
    camera: &Camera,
    options: Options,
    depth: &mut Depth,
) {
    let _zone = Zone::enter(c"terrain");
    depth.load_fog(options.fog.then(|| world.fog()));
    depth.projector = Some(camera.projector());
    let Depth { layout, codes, splits, fog, pace, travel, .. } = depth;

    let view = View::new(world, camera, layout, options.fog);
    let travelled = travel.advance(&view);
    let (mut ahead, mut behind) = (Fan::EMPTY, Fan::EMPTY);
    ahead.cut(&view, 1, travelled, pace.slices_per_octave());
    behind.cut(&view, -1, travelled, pace.slices_per_octave());

    let mut painter = Painter::new(fog);
    painter.grade_sky(&view);
    let mut spans = trace::Spans::new(world);
    let mut schedule = pace.schedule(options.deadline);
    for number in 0..layout.lines {
        let line = view.line(layout, number);
        let effort = schedule.effort(layout, number);
        let mut canvas = C::new(screen.pixels_mut(), layout, number);
        let slots = [number + LINES_KEPT - 1, number].map(|line| line % LINES_KEPT);
        let [left, right] = codes.get_disjoint_mut(slots).expect("the slots differ");
        if effort == Effort::Repeat {
            *right = *left;
            painter.repeat(&mut canvas, &line);
            continue;
        }
        spans.trace(&view, &line, [&ahead, &behind], effort);
        painter.paint(&mut canvas, &line, &spans, right, pace.pairs_below(effort));
        let outlines = painter.outlines();
        outline::draw(&mut canvas, outlines, &line.rows, [left, right], &mut splits[slots[1]]);
    }
    pace.learn(&schedule);
}

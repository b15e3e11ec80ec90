//! Drawing a range of depths in every column: first the scouts, and then the columns between them.

use super::columns::{Column, Columns, SCOUT_SPACING, SCOUTS, Stretches, scout_column};
use super::land::{Atlas, Land, OnePage, Pages};
use super::notes::Notes;
use super::ray::{Ray, STRETCH};
use super::view::View;
use crate::world::Surface;
use axel8_sdk::Framebuffer;
use core::ops::Range;

/// At this stride and over, colours are blurred so that they do not shimmer.
const BLURRED_STRIDE: i32 = 3;
/// A column whose top is more rows than this under both its scouts' looks through a notch that
/// they cannot, so it looks everywhere.
const NOTCH_ROWS: u8 = 2;

/// What a scout found.
#[derive(Clone, Copy, Default)]
struct Finding {
    shown: Stretches,
    /// Rows of its column that were still empty when the zone began.
    rows_left: u8,
}

type Findings = [Finding; SCOUTS];

/// Depths that are sampled every `STRIDE` cells, by rays that each serve `WIDE` columns.
pub struct Zone<'a, const STRIDE: i32, const WIDE: usize> {
    view: &'a View<'a>,
    /// Those that may be on the screen, in whole stretches.
    depths: Range<i32>,
}

impl<'a, const STRIDE: i32, const WIDE: usize> Zone<'a, STRIDE, WIDE> {
    const STRETCH_DEPTH: i32 = STRETCH * STRIDE;

    #[inline(always)]
    pub fn new(view: &'a View, depths: Range<i32>) -> Self {
        let hidden = (view.hidden - depths.start).max(0) / Self::STRETCH_DEPTH;
        Self { view, depths: depths.start + hidden * Self::STRETCH_DEPTH..depths.end }
    }

    #[inline(never)]
    pub fn draw(&self, pixels: &mut Framebuffer, columns: &mut Columns, notes: impl Notes) {
        let Self { view, depths } = self;
        if depths.is_empty() {
            return;
        }
        let is_blurred = STRIDE >= BLURRED_STRIDE && view.options.fog;
        let surface = if is_blurred { Surface::BlurredFloor } else { Surface::Floor };
        if view.world.scale == 0 {
            let land = &OnePage::new(view, surface, depths.start.midpoint(depths.end));
            self.draw_over(land, pixels, columns, notes);
        } else {
            self.draw_over(&Pages::new(view, &Atlas::new(view, surface)), pixels, columns, notes);
        }
    }

    #[inline(always)]
    fn draw_over(
        &self,
        land: &impl Land,
        pixels: &mut Framebuffer,
        columns: &mut Columns,
        notes: impl Notes,
    ) {
        let findings = &mut [Finding::default(); _];
        self.scout(land, pixels, columns, findings, notes);
        self.guide(columns, findings);
        self.follow(land, pixels, columns);
    }

    /// Sends each scout the whole way.
    #[inline(never)]
    fn scout(
        &self,
        land: &impl Land,
        pixels: &mut Framebuffer,
        columns: &mut Columns,
        findings: &mut Findings,
        notes: impl Notes,
    ) {
        // The compiler can keep a copy in registers.
        let land = &mut { *land };
        let view = &self.view.for_rays();
        let Range { start, end } = self.depths;
        for (scout, finding) in findings.iter_mut().enumerate() {
            let served = &mut columns[scout_column(scout, WIDE)..][..WIDE];
            *finding = Finding { shown: Stretches::NONE, rows_left: served[0].rows_left };
            if finding.rows_left == 0 {
                continue;
            }
            let mut ray = Ray::<STRIDE, WIDE>::new(view, land, pixels, served, start);
            let note = notes.of_scout(scout);
            loop {
                let depth = ray.depth() as u8;
                let rows_before = ray.rows_left();
                let is_full = ray.sample_stretch(land, &note).is_none();
                if is_full || ray.rows_left() != rows_before {
                    finding.shown =
                        Stretches { first: finding.shown.first.min(depth), last: depth };
                }
                if is_full || ray.depth() >= end {
                    break;
                }
            }
            ray.leave(served);
        }
    }

    /// Tells the columns between the scouts where to look.
    #[inline(never)]
    fn guide(&self, columns: &mut Columns, findings: &Findings) {
        let last = self.depths.end - Self::STRETCH_DEPTH;
        let everywhere = Stretches { first: self.depths.start as u8, last: last as u8 };
        let groups = columns.as_chunks_mut::<SCOUT_SPACING>().0;
        for (group, [left, right]) in groups.iter_mut().zip(findings.array_windows()) {
            let shown = left.shown.and(right.shown);
            let most_rows = match left.rows_left.max(right.rows_left) {
                0 => 0,
                rows => rows + NOTCH_ROWS,
            };
            for Column { wanted, rows_left, .. } in group.iter_mut().step_by(WIDE).skip(1) {
                *wanted = shown;
                if *rows_left > most_rows {
                    core::hint::cold_path();
                    *wanted = everywhere;
                }
            }
        }
        columns[scout_column(SCOUTS - 1, WIDE)].wanted = Stretches::NONE;
    }

    /// Sends the other rays where they are wanted.
    #[inline(never)]
    fn follow(&self, land: &impl Land, pixels: &mut Framebuffer, columns: &mut Columns) {
        let land = &mut { *land };
        let view = &self.view.for_rays();
        for served in columns.as_chunks_mut::<WIDE>().0 {
            let Stretches { first, last } = served[0].wanted;
            if first <= last {
                let mut ray = Ray::<STRIDE, WIDE>::new(view, land, pixels, served, first.into());
                while ray.sample_stretch(land, &|_, _| ()).is_some() && ray.depth() <= last.into() {
                }
                ray.leave(served);
            }
        }
    }
}

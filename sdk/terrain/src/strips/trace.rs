//! Following one line through the slices, to find the spans of terrain that it shows.

use super::MAX_ROWS;
use super::slices::Fan;
use super::spans::{self, Span, Spans};
use super::view::{Line, View};
use super::walk::walk;

/// Traces lines.
#[derive(Debug)]
pub struct Tracer {
    ahead: Fan,
    behind: Fan,
    spans: Spans,
    spans_behind: Spans,
}

impl Tracer {
    pub const NEW: Self = Self {
        ahead: Fan::EMPTY,
        behind: Fan::EMPTY,
        spans: [Span::EMPTY; _],
        spans_behind: [Span::EMPTY; _],
    };

    /// Cuts the slices that lines are followed through.
    pub fn cut(&mut self, view: &View, travelled: i32, fineness: i32) {
        self.ahead.cut(view, 1, travelled, fineness);
        self.behind.cut(view, -1, travelled, fineness);
    }

    /// The spans of a line.
    #[inline(always)]
    pub fn trace(&mut self, view: &View, line: &Line) -> &Spans {
        let (low, high) = (line.rows.start..line.pole, line.pole..line.rows.end);
        let (ahead, behind) = if view.sin < 0 { (low, high) } else { (high, low) };
        let centre = line.centre + 32;
        if !behind.is_empty() {
            let rows = MAX_ROWS - behind.end..MAX_ROWS - behind.start;
            let centre = (MAX_ROWS as i32 + 1) * 64 - centre;
            walk(&mut self.spans_behind, view, line, &self.behind, rows.clone(), centre);
            spans::flip(&self.spans_behind, rows, &mut self.spans);
        }
        if !ahead.is_empty() {
            walk(&mut self.spans, view, line, &self.ahead, ahead, centre);
        }
        &self.spans
    }
}

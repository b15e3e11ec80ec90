//! Notices on the screen, each for a moment.

use super::canvas::{Canvas, LINE, RED, WHITE, WIDTH};
use crate::terminal;
use axel8_play::Notice;
use axel8_sdk::GLYPH_WIDTH;
use std::time::Duration;

const MARGIN: i32 = 3;
const COLUMNS: usize = ((WIDTH - 2 * MARGIN) / GLYPH_WIDTH) as usize;
/// The terminal has the whole of a longer warning.
const MAX_LINES: usize = 7;

/// The latest confirmation and the latest warning, which stays longer.
#[derive(Default)]
pub struct Toasts([Option<Toast>; 2]);

struct Toast {
    text: String,
    until: Duration,
}

impl Toasts {
    /// Shows new notices, and drops old ones. Says whether the screen changes.
    pub fn update(&mut self, notices: Vec<Notice>, now: Duration) -> bool {
        let expired = self.0.iter_mut().filter_map(|it| it.take_if(|toast| toast.until <= now));
        let mut changed = expired.count() > 0;
        for notice in notices {
            let until = now + Duration::from_secs(if notice.is_warning { 8 } else { 2 });
            let text = terminal::abridged(&notice.text);
            self.0[usize::from(notice.is_warning)] = Some(Toast { text, until });
            changed = true;
        }
        changed
    }

    pub fn texts(&self) -> [&str; 2] {
        self.0.each_ref().map(|toast| toast.as_ref().map_or("", |toast| &toast.text))
    }

    pub fn draw(&self, canvas: &mut Canvas, bottom: i32) {
        let mut top = bottom;
        for (text, color) in self.texts().into_iter().zip([WHITE, RED]) {
            let lines = textwrap::wrap(text, COLUMNS);
            for line in lines.iter().take(MAX_LINES).rev().filter(|line| !line.is_empty()) {
                top -= LINE + 1;
                canvas.shade(0..WIDTH, top..top + LINE + 1);
                canvas.text(MARGIN, top + 1, line, color);
            }
        }
    }
}

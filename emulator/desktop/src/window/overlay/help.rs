//! The list of keys, as the player has bound them.

use super::canvas::{Canvas, GOLD, GREY, HEIGHT, LINE, WHITE, WIDTH};
use axel8_play::console::{Bindings, Control, DEFAULTS, key_name};
use axel8_sdk::GLYPH_WIDTH;

/// A heading, and how many of [`DEFAULTS`] come under it.
type Section = (&'static str, usize);

/// Each column's left edge, where its keys begin and its right edge, then its sections.
const COLUMNS: [([i32; 3], &[Section]); 2] =
    [([3, 35, 83], &[("PAD", 12), ("SOUND", 3)]), ([86, 138, WIDTH], &[("EMULATOR", 15)])];

pub fn draw(canvas: &mut Canvas, [keys, second_keys]: &[Bindings; 2]) {
    canvas.shade(0..WIDTH, 0..HEIGHT);
    let mut rows = DEFAULTS.iter();
    for ([left, middle, right], sections) in COLUMNS {
        let mut top = 1;
        for &(heading, count) in sections {
            canvas.text(left, top, heading, GOLD);
            for &(control, label, ..) in rows.by_ref().take(count) {
                top += LINE;
                let mut names = keys.bound_to(control).map(key_name).collect::<Vec<_>>().join("/");
                names.truncate(((right - middle) / GLYPH_WIDTH) as usize);
                canvas.text(left, top, label, GREY);
                canvas.text(middle, top, &names, WHITE);
            }
            top += LINE;
        }
    }
    // The last line has room for the second pad's d-pad and its two main buttons.
    let ([left, ..], _) = COLUMNS[1];
    let [up, west, down, east, a, b] = {
        use Control::*;
        [Up, Left, Down, Right, A, B].map(|control| second_keys.hint(control))
    };
    canvas.text(left, 1 + 16 * LINE, "PAD 2", GOLD);
    canvas.text(
        left + 6 * GLYPH_WIDTH,
        1 + 16 * LINE,
        &format!("{up}{west}{down}{east} {a} {b}"),
        WHITE,
    );
}

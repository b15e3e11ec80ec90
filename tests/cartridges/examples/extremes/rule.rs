//! The rule: a call may cost a fixed sum, and what a plain loop would pay for the part of its work
//! that shows. It may cost nothing for the size of its arguments, or for what is out of sight.
//!
//! The prices below are counts of instructions at the machine's rates. None is a measurement.

use axel8_sdk::spec::{CYCLES_PER_FRAME, cost};

/// Adding to an address, or comparing two. Those in ROM are three bytes wide.
const INSTRUCTION: u32 = 3;
/// Two pointers move on, and one is tested.
const LOOP: u32 = 3 * INSTRUCTION;
const LOAD: u32 = cost::memory(1) + cost::ROM_ACCESS;
const STORE: u32 = cost::memory(1);
/// A test of one byte that jumps.
const TEST: u32 = 1 + cost::TAKEN_BRANCH;

/// The fixed sum: 2,000 calls that draw nothing fit in a frame.
pub const CALL: u32 = CYCLES_PER_FRAME / 2000;
/// Twenty instructions to find and clip a row of a shape, or a cell.
pub const ROW: u32 = 20 * INSTRUCTION;

/// One pixel of one colour.
pub const FILLED: u32 = STORE;
/// One pixel of a picture.
pub const COPIED: u32 = LOAD + STORE;
/// One that may be a hole.
pub const MASKED: u32 = COPIED + TEST;
/// One that goes through a table too.
pub const RECOLORED: u32 = MASKED + INSTRUCTION + LOAD;
/// One pixel, or other element, that takes a turn of a loop to itself.
pub const STEPPED: u32 = MASKED + LOOP;
/// One whose place has two coordinates, each of which is stepped, shifted and tested. One is
/// multiplied by the width.
pub const TURNED: u32 = STEPPED + 2 * 3 * INSTRUCTION + cost::multiply(2, 2);
/// Comparing a pixel with the terrain in front of it.
pub const DEPTH_TESTED: u32 = LOAD + TEST + LOOP;

/// Of two full words.
pub const PRODUCT: u32 = cost::multiply(4, 4);
pub const DIVISION: u32 = cost::divide(4, 4);
/// A square root or a long division, a bit at a time: 32 turns of eight instructions.
pub const ROOT: u32 = 32 * 8 * INSTRUCTION;

/// Reading a character: it is loaded, tested three times, and kept.
const READ: u32 = COPIED + 3 * TEST + 2 * LOOP;
/// A letter that shows whole has a cell, and at most 3 x 6 pixels.
pub const LETTER: u32 = ROW + 3 * 6 * FILLED;
/// One that is cut is walked pixel by pixel.
pub const CUT_LETTER: u32 = ROW + 3 * 6 * STEPPED;

pub const fn area(width: u32, height: u32, pixel: u32) -> u32 {
    height * (ROW + width * pixel)
}

/// The whole screen.
pub const fn whole(pixel: u32) -> u32 {
    area(160, 120, pixel)
}

/// A sprite that is stretched to this size. Each side has a ratio, and each row is found in the
/// sprite as well as on the screen.
pub const fn stretched(width: u32, height: u32) -> u32 {
    CALL + 2 * DIVISION + area(width, height, STEPPED) + height * ROW
}

/// A line of so many pixels, over so many rows.
pub const fn slanted(pixels: u32, rows: u32) -> u32 {
    pixels * STEPPED + rows * ROW
}

/// So many rows of an ellipse: a root to find its edge, which is then followed down both sides and
/// at most across the screen, with a full product for each step.
pub const fn curve(rows: u32) -> u32 {
    CALL + ROOT + (2 * rows + 160) * (ROW + PRODUCT)
}

/// A circle that shows whole, whose edge is no longer than its box's.
pub const fn small_circle(side: u32) -> u32 {
    CALL + ROOT + 3 * side * (ROW + PRODUCT)
}

/// As [`curve`], for a radius whose squares need two words.
pub const fn wide_curve(rows: u32) -> u32 {
    2 * curve(rows)
}

/// As [`curve`], where the edge may move any way from row to row, so that each needs its own root.
pub const fn far_curve(rows: u32) -> u32 {
    curve(rows) + rows * ROOT
}

/// An area that is covered with so many rectangles, each of which is found across and down.
pub const fn blocks(width: u32, height: u32, count: u32) -> u32 {
    CALL + area(width, height, FILLED) + count * 2 * ROW
}

/// A screen of square tiles, off their grid. A tile is copied in strips whose widths are powers of
/// two, each of which is a cell to find and a loop over its rows.
pub const fn tiles(side: u32) -> u32 {
    let cells = (160 / side + 2) * (120 / side + 2);
    let rows = if side < 120 { side } else { 120 };
    CALL + 160 * 120 * COPIED + cells * side.count_ones() * (ROW + rows * LOOP)
}

/// Text. Each line is a call, all its characters have to be read, and some show.
pub const fn written(lines: u32, characters: u32, shown: u32) -> u32 {
    (1 + lines) * CALL + characters * READ + shown * LETTER
}

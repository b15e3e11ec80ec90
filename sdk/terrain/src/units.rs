//! The units of the inner loops, each as its number of fractional bits.
//!
//! They are as fine as they can be while most values stay two bytes wide, and so cheap. A product has
//! the sum of its factors' bits, so each shift reads as "what I have, less what I want".

/// A place on the map, in cells.
pub const PLACE: u32 = 8;
/// A height, in height units.
pub const HEIGHT: u32 = 8;
/// A height, read as cells: one cell is two height units.
pub const HEIGHT_IN_CELLS: u32 = HEIGHT + 1;
/// A distance along the ground or a depth along the line of sight, in cells.
pub const DISTANCE: u32 = 6;
/// A projected row, in pixels.
pub const ROW: u32 = 6;
/// A sine, a slope, or part of a direction.
pub const SINE: u32 = 14;
/// A sine that fits one byte, which halves the cost of multiplying by it.
pub const COARSE_SINE: u32 = 8;
/// How far a line lies to the side, for each cell of depth.
pub const SIDEWAYS: u32 = 9;
/// A height over the line of sight in cells, times the focal length in pixels.
pub const RISE: u32 = 0;
/// One over a whole number, as `RECIPROCALS` holds it.
pub const RECIPROCAL: u32 = 21;
/// A `Fixed`.
pub const FIXED: u32 = 16;

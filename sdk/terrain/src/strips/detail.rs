//! What each level of detail means.
//!
//! The width of the strips saves the most, and changes in steps. Within one width three things vary
//! smoothly: the space between slices, and which rows are painted wide, or wide and tall.

use super::border::{Recolor, recolor};
use super::edited::{InView, darken};
use super::paint::{Canvas, Grain, Job, paint};
use super::rows::Rows;
use super::slices::FINENESS;
use super::target::{Target, repeat};
use crate::depth::depth_code;
use crate::units::DISTANCE;
use core::ops::Range;

/// One width of strip, and the code that paints it.
pub struct Strips {
    pub width: usize,
    /// Quarter pixels from a strip's end back to its line, which is near the middle of its last colour.
    pub inset: i32,
    pub paint: fn(&mut Target, &mut Canvas, &Job),
    pub recolor: Recolor,
    pub repeat: fn(&mut Target, Range<usize>, u8),
    pub darken: fn(&mut Target, &Rows, &Job, &mut InView),
}

impl Strips {
    const fn of<const WIDTH: usize, const FINE: usize, const COARSE: usize, const SHADES: usize>()
    -> Self {
        let inset = (WIDTH / FINE + WIDTH / COARSE) as i32;
        Self {
            width: WIDTH,
            inset,
            paint: paint::<WIDTH, FINE, COARSE>,
            recolor: recolor::<WIDTH>,
            repeat: repeat::<WIDTH>,
            darken: darken::<WIDTH, SHADES>,
        }
    }
}

/// The levels that share a width. Each pair holds a value at the first level, and after the last.
struct Stage {
    levels: [i32; 2],
    strips: Strips,
    /// Slices for each doubling of the distance.
    slices: [i32; 2],
    /// Cells of depth within which rows are wide. A cell is two pixels across at 69.
    wide_within: [i32; 2],
    /// And those within which they are tall too.
    tall_within: [i32; 2],
}

/// These are tuned so that the cost of a typical view follows the governor's straight line, and so
/// that at each cost the picture is as near as can be to an exact ray caster's.
static STAGES: [Stage; 6] = [
    Stage {
        levels: [0, 36],
        strips: Strips::of::<16, 4, 4, 4>(),
        slices: [5, 19],
        wide_within: ALL,
        tall_within: [400, 60],
    },
    Stage {
        levels: [36, 78],
        strips: Strips::of::<12, 6, 4, 4>(),
        slices: [10, 22],
        wide_within: [300, 70],
        tall_within: [90, 45],
    },
    Stage {
        levels: [78, 112],
        strips: Strips::of::<10, 10, 5, 4>(),
        slices: [16, 21],
        wide_within: [300, 70],
        tall_within: [70, 45],
    },
    Stage {
        levels: [112, 152],
        strips: Strips::of::<8, 8, 4, 4>(),
        slices: [18, 24],
        wide_within: [200, 50],
        tall_within: [60, 40],
    },
    Stage {
        levels: [152, 210],
        strips: Strips::of::<6, 6, 3, 3>(),
        slices: [19, 27],
        wide_within: [200, 45],
        tall_within: [55, 35],
    },
    Stage {
        levels: [210, 256],
        strips: Strips::of::<5, 5, 3, 3>(),
        slices: [20, 27],
        wide_within: [60, 35],
        tall_within: [45, 0],
    },
];
const ALL: [i32; 2] = [1000; 2];

/// How to draw at one level.
pub struct Detail {
    pub strips: &'static Strips,
    /// See `slices::cut`.
    pub fineness: i32,
    grain: Grain,
}

impl Detail {
    pub fn at(level: u8) -> Self {
        let stage = stage(level);
        let [first, end] = stage.levels;
        let share = ((i32::from(level) - first) << 8) / (end - first);
        let mix =
            |[from, to]: [i32; 2], bits: u32| (((from << 8) + (to - from) * share) << bits) >> 8;
        let wide_below = depth_code(mix(stage.wide_within, DISTANCE));
        let grain = Grain { wide_below, tall_below: depth_code(mix(stage.tall_within, DISTANCE)) };
        Self { strips: &stage.strips, fineness: mix(stage.slices, FINENESS), grain }
    }

    /// The width of the strips at a level.
    pub fn strip_at(level: u8) -> usize {
        stage(level).strips.width
    }

    /// The grain of one line. Lines differ a little, so that even level ground seen from straight above
    /// has no edge where the grain changes, and changes it a strip at a time.
    pub fn grain(&self, line: usize) -> Grain {
        const SCATTER: [i8; 8] = [0, -4, 2, -2, 3, -1, 1, -3];
        let scatter = SCATTER[line % SCATTER.len()];
        let Grain { wide_below, tall_below } = self.grain;
        Grain {
            wide_below: wide_below.saturating_add_signed(scatter),
            tall_below: tall_below.saturating_add_signed(scatter),
        }
    }
}

fn stage(level: u8) -> &'static Stage {
    let holds = |stage: &&Stage| i32::from(level) < stage.levels[1];
    STAGES.iter().find(holds).expect("the last stage ends after the last level")
}

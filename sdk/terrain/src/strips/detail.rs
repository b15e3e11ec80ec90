//! What each level of detail means.
//!
//! The width of the strips saves the most, and changes in steps. Within one width three things vary
//! smoothly: the space between slices, and which rows are painted wide, or wide and tall.

use super::edited::{InView, darken};
use super::paint::{Job, paint};
use super::samples::Grain;
use super::slices::FINENESS;
use super::target::Target;
use crate::depth::depth_code;
use crate::units::{DISTANCE, PLACE};

/// One width of strip, and the code that paints it.
pub struct Strips {
    pub width: usize,
    /// Quarter pixels from a strip's end back to its line, which is near the middle of its last colour.
    pub inset: i32,
    pub paint: fn(&mut Target, &mut Job),
    pub darken: fn(&mut Target, &Job, &mut InView),
}

impl Strips {
    const fn of<const WIDTH: usize, const FINE: usize, const COARSE: usize>() -> Self {
        let inset = (WIDTH / FINE + WIDTH / COARSE) as i32;
        Self {
            width: WIDTH,
            inset,
            paint: paint::<WIDTH, FINE, COARSE>,
            darken: darken::<WIDTH, COARSE>,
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
    /// Sixteenths of a cell between rows, under which they are tall.
    tall_within: [i32; 2],
}

/// These are tuned so that the cost of a typical view follows the governor's straight line, and so
/// that at each cost the picture is as near as can be to an exact ray caster's.
static STAGES: [Stage; 4] = [
    Stage {
        levels: [0, 40],
        strips: Strips::of::<20, 5, 4>(),
        slices: [5, 12],
        wide_within: [900, 900],
        tall_within: [400, 16],
    },
    Stage {
        levels: [40, 70],
        strips: Strips::of::<12, 6, 4>(),
        slices: [6, 12],
        wide_within: [900, 60],
        tall_within: [200, 24],
    },
    Stage {
        levels: [70, 150],
        strips: Strips::of::<8, 8, 4>(),
        slices: [7, 16],
        wide_within: [900, 200],
        tall_within: [100, 4],
    },
    Stage {
        levels: [150, 256],
        strips: Strips::of::<5, 5, 3>(),
        slices: [10, 26],
        wide_within: [240, 0],
        tall_within: [24, -16],
    },
];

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
        let grain = Grain { wide_below, tall_below: mix(stage.tall_within, PLACE - 4) };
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
            tall_below: tall_below + ((tall_below * i32::from(scatter)) >> 4),
        }
    }
}

fn stage(level: u8) -> &'static Stage {
    let holds = |stage: &&Stage| i32::from(level) < stage.levels[1];
    STAGES.iter().find(holds).expect("the last stage ends after the last level")
}

//! Sprites that change with time.

use crate::Sprite;
use crate::spec::FRAMES_PER_SECOND;

/// Time is counted in thirds of a millisecond, in which both an editor's times and the machine's
/// frames are whole numbers. So a loop never drifts.
const TICKS_PER_FRAME: u32 = Animation::TICKS_PER_SECOND / FRAMES_PER_SECOND;

/// Sprites, each with its time. Most come from the tags of an Aseprite file.
///
/// It keeps no state: ask it for the sprite at a time, so that any number of things can share it.
///
/// ```
/// use axel8_sdk::{Animation, Sprite};
///
/// static LAMP: [Sprite; 2] = [Sprite::new(1, 1, &[0]), Sprite::new(1, 1, &[7])];
/// // Dark for a tenth of a second, and then lit until half a second has passed.
/// static BLINK: Animation = Animation::new(&LAMP, &[(0, 300), (1, 1500)], true);
/// assert_eq!([5, 6, 30].map(|frame| BLINK.index_at(frame)), [0, 1, 0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Animation {
    sprites: &'static [Sprite<'static>],
    steps: &'static [(u16, u32)],
    ticks: u32,
    repeats: bool,
}

impl Animation {
    /// The unit of the times given to [`new`](Self::new).
    pub const TICKS_PER_SECOND: u32 = 3000;

    /// Each step is the number of a sprite, and the tick at which its turn ends. Panics unless there
    /// is a step that takes some time.
    pub const fn new(
        sprites: &'static [Sprite],
        steps: &'static [(u16, u32)],
        repeats: bool,
    ) -> Self {
        let [.., (_, ticks @ 1..)] = *steps else { panic!("an animation must take some time") };
        Self { sprites, steps, ticks, repeats }
    }

    /// The frames that one pass takes, rounded up.
    pub const fn frames(&self) -> u32 {
        self.ticks.div_ceil(TICKS_PER_FRAME)
    }

    /// The sprite that shows this many frames after the start. An animation that does not repeat
    /// stays at its last.
    ///
    /// Cost: 230 cycles for four steps.
    #[inline]
    pub fn at(&self, frame: u32) -> &'static Sprite<'static> {
        &self.sprites[self.index_at(frame)]
    }

    /// The number in its sheet of the sprite that [`at`](Self::at) gives.
    ///
    /// Cost: 210 cycles for four steps.
    pub fn index_at(&self, frame: u32) -> usize {
        let tick = match frame.checked_mul(TICKS_PER_FRAME) {
            Some(tick) if self.repeats => tick % self.ticks,
            None if self.repeats => self.tick_after_weeks(frame),
            tick => tick.unwrap_or(u32::MAX).min(self.ticks - 1),
        };
        let step = self.steps.partition_point(|&(_, end)| end <= tick);
        self.steps[step].0.into()
    }

    #[cold]
    fn tick_after_weeks(&self, frame: u32) -> u32 {
        (u64::from(frame) * u64::from(TICKS_PER_FRAME) % u64::from(self.ticks)) as u32
    }
}

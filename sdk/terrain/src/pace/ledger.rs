//! Learning what the rest of the cartridge needs, so as to take only what it leaves.

use axel8_sdk::spec::CYCLES_PER_FRAME;
use axel8_sdk::{SCREEN_HEIGHT, SCREEN_WIDTH, clock};

/// Cycles left over for a last strip that overruns, and for the cartridge to need a little more.
const SPARE: u32 = 30_000;
/// Pictures for which a peak of the cartridge's work is remembered, at least. More would guard against
/// rarer peaks, and be slower to take cycles back.
const MEMORY: u8 = 120;
/// What the cartridge is taken to need after the terrain, until it has been seen.
const FIRST_GUESS: u32 = CYCLES_PER_FRAME / 10;

/// An account of the pictures' cycles. All of it starts as zeros, so it takes no ROM.
#[derive(Clone, Copy, Debug)]
pub struct Ledger {
    /// The frame in which this picture began.
    picture: u32,
    /// The views drawn in it so far: their pixels, when the first began, and the cycles that they took.
    area: u32,
    began: u32,
    spent: u32,
    /// The pixels of the last picture's views.
    last_area: u32,
    /// The most that the cartridge has needed after the first view began: lately, and before that.
    peaks: [u32; 2],
    age: u8,
}

impl Ledger {
    pub const NEW: Self =
        Self { picture: 0, area: 0, began: 0, spent: 0, last_area: 0, peaks: [0; 2], age: 0 };

    /// Begins a view, and gives whether it is the first of its picture.
    pub fn open(&mut self, now: u32) -> bool {
        let picture = clock::frame().wrapping_sub(now / CYCLES_PER_FRAME);
        if self.area > 0 && picture == self.picture {
            return false;
        }
        let last_cycles = clock::last_picture_cycles();
        let last_frames = last_cycles.div_ceil(CYCLES_PER_FRAME).max(2);
        if self.area > 0 && picture.wrapping_sub(self.picture) <= last_frames {
            self.note(last_cycles.saturating_sub(self.began + self.spent));
        }
        *self = Self { picture, area: 0, began: now, spent: 0, last_area: self.area, ..*self };
        true
    }

    fn note(&mut self, needed: u32) {
        // No terrain could have made room for more than that, so it was a pause, as for loading.
        if needed < clock::budget() {
            self.peaks[0] = self.peaks[0].max(needed);
        }
        self.age += 1;
        if self.age == MEMORY {
            self.age = 0;
            self.peaks = [0, self.peaks[0]];
        }
    }

    /// The cycles that a view of `area` pixels may take from `now`.
    pub fn allowance(&self, now: u32, area: u32, deadline: u32) -> u32 {
        // Start-up is never late, so what it has taken does not count against the first picture.
        let is_long_start = self.picture == 0 && self.began > CYCLES_PER_FRAME / 8;
        let used = if is_long_start { now - self.began } else { now };
        // Sums done on the automatic deadline leave it automatic.
        if deadline <= u32::MAX / 2 {
            return deadline.saturating_sub(used);
        }
        let (needed, whole_area) = match self.last_area {
            0 => (FIRST_GUESS, (SCREEN_WIDTH * SCREEN_HEIGHT) as u32),
            area => (self.peaks[0].max(self.peaks[1]), area),
        };
        let still_needed = needed.saturating_sub(now.saturating_sub(self.began + self.spent));
        let left = clock::budget().saturating_sub(used.saturating_add(still_needed + SPARE));
        left / whole_area.saturating_sub(self.area).max(area) * area
    }

    /// Ends a view.
    pub fn close(&mut self, area: u32, cycles: u32) {
        self.area = self.area.saturating_add(area);
        self.spent = self.spent.saturating_add(cycles);
    }
}

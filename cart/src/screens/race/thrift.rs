//! Sharing a picture's cycles between the land and all else.
//!
//! The land comes first. Scenery thins as its detail falls, and when none is left, banking gives way.

use axel8_sdk::clock;
use axel8_sdk::math::Fixed;

/// The most that scenery may take in a view.
const SCENERY_CYCLES: u32 = 64_000;
/// Cycles for a view's craft and rings to cost more than was expected. More would blur the land, and
/// less would make pictures late.
const MARGIN: u32 = 28_000;
/// Scenery leaves this much more, as the terrain has had its turn and cannot make up for it.
const SCENERY_MARGIN: u32 = MARGIN + 12_000;
/// The terrain's detail at which there is no scenery, and that at which there is all of it.
const BARE: u32 = 36;
const LUSH: u32 = 100;
/// The detail below which banking gives way.
const DETAIL_FOR_BANKING: u8 = 20;
/// Detail must be this much higher before banking comes back, so that it does not come and go.
const SLACK: u8 = 6;
/// Pictures in which one goes from all to nothing.
const STEPS: u32 = 128;
/// Cycles a picture by which a peak of need is forgotten. More would make the detail waver.
const FORGETTING: u32 = 2_000;

/// What was drawn over the terrain in one picture.
#[derive(Clone, Copy, Default)]
pub struct Bill {
    /// What the craft, rings and gauges were reckoned to cost, from their distances.
    pub reckoned: u32,
    /// What the scenery was.
    pub scenery: u32,
    /// What it all did cost.
    pub cycles: u32,
}

pub struct Thrift {
    /// The last picture's, unless the camera has jumped since.
    last: Option<Bill>,
    /// The most that has lately been needed.
    peak: u32,
    /// How much there is of each, out of `STEPS`.
    scenery: u32,
    banking: u32,
}

impl Thrift {
    pub fn new() -> Self {
        Self { last: None, peak: 0, scenery: STEPS, banking: STEPS }
    }

    /// Notes that the last picture says nothing of the next.
    pub fn cut(&mut self) {
        self.last = None;
    }

    /// The bill to expect. Reckoning is rough and errs high, so it only says how the last bill will change.
    fn expected(&self, reckoned: u32) -> Bill {
        match self.last {
            Some(last) => {
                let cycles = last.cycles + reckoned.saturating_sub(last.reckoned);
                Bill { reckoned, cycles, ..last }
            }
            None => Bill { reckoned, scenery: 0, cycles: reckoned + SCENERY_CYCLES / 2 },
        }
    }

    /// The cycles to keep from the terrain.
    pub fn reserve(&self, reckoned: u32, views: u32) -> u32 {
        self.peak.max(self.expected(reckoned).cycles) + MARGIN * views
    }

    /// The cycles that each view's scenery may take, now that the terrain is drawn. If that has
    /// overrun, scenery pays for it.
    pub fn scenery(&self, reckoned: u32, views: u32) -> u32 {
        let Bill { scenery, cycles, .. } = self.expected(reckoned);
        let left = (clock::cycles_left() + scenery).saturating_sub(cycles) / views;
        left.saturating_sub(SCENERY_MARGIN).min(SCENERY_CYCLES / STEPS * self.scenery)
    }

    /// The share of its usual roll that the camera takes.
    pub fn banking(&self) -> Fixed {
        Fixed::ONE / STEPS as i32 * self.banking as i32
    }

    /// Learns from a picture: its bill, and the detail that the terrain got.
    pub fn learn(&mut self, bill: Bill, detail: u8) {
        self.last = Some(bill);
        self.peak = bill.cycles.max(self.peak.saturating_sub(FORGETTING));
        let fitting = (u32::from(detail).clamp(BARE, LUSH) - BARE) * STEPS / (LUSH - BARE);
        self.scenery = fitting.clamp(self.scenery.saturating_sub(1), self.scenery + 1);
        self.banking = match detail.checked_sub(DETAIL_FOR_BANKING) {
            None if self.scenery == 0 => self.banking.saturating_sub(1),
            Some(SLACK..) => STEPS.min(self.banking + 1),
            _ => self.banking,
        };
    }
}

//! Sharing a picture's cycles between the land and all else.
//!
//! The land comes first. When its detail is low, scenery gives way, and when it is lower still, banking.

use axel8_sdk::clock;
use axel8_sdk::math::Fixed;

/// The most that scenery may take in a view.
const SCENERY_CYCLES: u32 = 64_000;
/// Cycles for a view's craft and rings to cost more than was expected.
const MARGIN: u32 = 24_000;
/// The terrain's detail below which scenery gives way, and below which banking does.
const DETAIL_FOR_SCENERY: u8 = 18;
const DETAIL_FOR_BANKING: u8 = 4;
/// Detail must be this much higher before either comes back, so that they do not come and go.
const SLACK: u8 = 6;
/// Pictures in which one goes from all to nothing.
const STEPS: u32 = 128;
/// Cycles a picture by which a peak of need is forgotten. More would make the detail waver.
const FORGETTING: u32 = 1_000;

pub struct Thrift {
    /// What the craft, rings and gauges have lately needed.
    needed: u32,
    /// How much there is of each, out of `STEPS`.
    scenery: u32,
    banking: u32,
}

impl Thrift {
    pub fn new() -> Self {
        Self { needed: 0, scenery: STEPS, banking: STEPS }
    }

    /// The cycles that scenery may take.
    pub fn scenery(&self) -> u32 {
        SCENERY_CYCLES / STEPS * self.scenery
    }

    /// The same, once the terrain is drawn. If that has overrun, scenery pays for it.
    pub fn scenery_now(&self, needed: u32, views: u32) -> u32 {
        self.scenery()
            .min((clock::cycles_left().saturating_sub(needed) / views).saturating_sub(MARGIN))
    }

    /// The share of its usual roll that the camera takes.
    pub fn banking(&self) -> Fixed {
        Fixed::ONE / STEPS as i32 * self.banking as i32
    }

    /// The cycles to keep from the terrain, in a picture that needs so many without its scenery.
    pub fn reserve(&self, needed: u32, views: u32) -> u32 {
        self.needed.max(needed) + (MARGIN + self.scenery()) * views
    }

    /// Learns from a picture: what it needed, and the detail that the terrain got.
    pub fn learn(&mut self, needed: u32, detail: u8) {
        let moved = |amount: u32, wanted: u8| match detail.checked_sub(wanted) {
            None => amount.saturating_sub(1),
            Some(..SLACK) => amount,
            Some(_) => STEPS.min(amount + 1),
        };
        self.needed = needed.max(self.needed.saturating_sub(FORGETTING));
        self.scenery = moved(self.scenery, DETAIL_FOR_SCENERY);
        if self.scenery == 0 || detail >= DETAIL_FOR_BANKING {
            self.banking = moved(self.banking, DETAIL_FOR_BANKING);
        }
    }
}

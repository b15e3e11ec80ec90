//! What racing and exploring share about the pad.

use axel8_sdk::Buttons;
use axel8_sdk::input::Pad;

/// 1 to dive and -1 to climb. Up climbs, unless pitch is `inverted`.
pub fn dive(pad: Pad, inverted: bool) -> i32 {
    pad.axis(Buttons::UP, Buttons::DOWN) * if inverted { -1 } else { 1 }
}

/// The menu row that inverts pitch.
pub fn pitch_label() -> &'static str {
    if crate::save::inverted() { "Pitch: Up dives" } else { "Pitch: Up climbs" }
}

//! The renderers, and the angles that each can show.

use crate::space::degrees;

/// One way to draw terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Renderer {
    /// True perspective, from above the horizon to straight down.
    Axel,
    /// Any angle, with arches and tunnels.
    Free,
    /// One ray a column, and a sliding horizon.
    Classic,
    /// Weeks' line buffers, from far to near.
    Heightfield,
    /// The AXEL article's listing.
    Published,
}

impl Renderer {
    /// Every renderer, in the order of [`NAMES`](Self::NAMES).
    pub const ALL: [Self; 5] =
        [Self::Axel, Self::Free, Self::Classic, Self::Heightfield, Self::Published];
    /// What the menu and the boot parameter call them.
    pub const NAMES: [&str; 5] = ["axel", "free", "classic", "heightfield", "axel-published"];

    /// The nearest pitch to `pitch` that it can show, in 65,536ths of a turn.
    pub fn limit_pitch(self, pitch: i32) -> i32 {
        const LEVEL: (i32, i32) = (degrees(-20.0), degrees(30.0));
        let (up, down) = match self {
            Self::Free => return pitch,
            Self::Axel => const { (degrees(-40.0), degrees(90.0)) },
            Self::Classic | Self::Heightfield | Self::Published => LEVEL,
        };
        pitch.clamp(up, down)
    }

    /// Whether it shows roll, and turns full circles in pitch.
    pub fn rolls(self) -> bool {
        self == Self::Free
    }
}

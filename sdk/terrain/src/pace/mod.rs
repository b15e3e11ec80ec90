//! Fitting terrain into its cycles, at three scales of time.
//!
//! The [`Ledger`] watches the last few seconds, and says how many cycles a view may take. The
//! [`Governor`] chooses one level of detail for the whole picture, from what the last one cost. The
//! [`Schedule`] watches the picture being drawn, and saves it when the view has changed too suddenly.

mod governor;
mod ledger;
mod schedule;

pub use governor::{Governor, Motion};
pub use ledger::Ledger;
pub use schedule::{Effort, Schedule};

/// How to draw a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// Whether distance fades the colours. Without it, a pixel has its cell's own colour.
    pub fog: bool,
    /// The value of `clock::cycles_used` to be done by, or [`Options::AUTOMATIC`]. Detail adapts to it.
    /// One costly last strip can pass it by about 20,000 cycles, and the least detail is always drawn.
    pub deadline: u32,
}

impl Options {
    /// The deadline that takes what the rest of the picture has lately left. Views share that by area.
    pub const AUTOMATIC: u32 = u32::MAX;
}

impl Default for Options {
    /// Fog, and the [automatic](Self::AUTOMATIC) deadline.
    fn default() -> Self {
        Self { fog: true, deadline: Self::AUTOMATIC }
    }
}

//! The real window, on a display of its own, and measures of what it plays and records.

mod desktop;
mod measure;
mod sound_card;

pub use desktop::{Desktop, Window, wait_for};
pub use measure::{gif_delays, pitch};
pub use sound_card::SoundCard;

//! The real window, on a display of its own, and measures of what it plays and records.

mod desktop;
mod measure;
mod process;
mod sound_card;

pub use desktop::{Desktop, Window};
pub use measure::{gif_delays, pitch};
pub use process::{Started, wait_for};
pub use sound_card::SoundCard;

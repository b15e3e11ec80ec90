//! The host for desktops: a window, sound, gamepads and files around an [`axel8_play::Play`].
//!
//! Headless runs share its [`files`], its [`output`] and its [`Attendant`].

mod attendant;
pub mod capture;
pub mod files;
mod icon;
mod job;
pub mod output;
pub mod system;
pub mod terminal;
#[cfg(test)]
mod testing;
pub mod window;
mod workbench;

pub use attendant::{Attendant, News, exit_status};
pub use icon::Icon;
pub use workbench::{Change, Watch, Workbench};

/// A play whose saves and states are files.
pub type Play = axel8_play::Play<files::Files>;

//! Playing in a window.
//!
//! `App` is the console with what a desktop adds to it: overlays, captures and dropped files. It has
//! no window, device or clock of its own. The modules under `host` feed it events and the time, and
//! show its picture.

mod app;
mod captures;
mod dropped;
mod host;
mod log;
mod meter;
mod overlay;
mod settings;
mod sound;
#[cfg(test)]
mod tests;

pub use host::run;

//! Write cartridges for AXEL-8, a small 8-bit machine with a cycle budget.
//!
//! ```ignore
//! #![no_std]
//! #![no_main]
//!
//! use axel8_sdk::{Console, Rgb};
//!
//! axel8_sdk::entry!(main);
//!
//! fn main(mut console: Console) {
//!     let screen = &mut console.screen;
//!     screen.palette_mut()[1] = Rgb::new(255, 255, 255);
//!     loop {
//!         screen.clear(0);
//!         screen.text(58, 57, "Hello, AXEL", 1);
//!         screen.present();
//!     }
//! }
//! ```
//!
//! [`spec`] states the machine's limits and prices. The emulator reads them from there too.
//!
//! The crate also compiles for the host, so that tests, lints and documentation work there. On the
//! host the screen is an ordinary buffer, registers read as zero, and writes to them do nothing.
#![no_std]

#[cfg(not(target_os = "none"))]
extern crate std;

#[cfg(all(target_os = "none", not(target_feature = "zbb")))]
compile_error!(
    "cartridges need the `zbb` extension: build with `axel8 build`, \
     or add `-C target-feature=+zbb` to RUSTFLAGS"
);

pub mod clock;
mod font;
mod hardware;
pub mod input;
mod log;
pub mod math;
mod runtime;
mod screen;
pub mod spec;
pub mod system;
mod text;
mod zone;

pub use font::{GLYPH_HEIGHT, GLYPH_WIDTH, glyph};
pub use log::Log;
pub use runtime::Console;
pub use screen::{Framebuffer, Palette, Rgb, Screen};
pub use spec::input::Buttons;
pub use spec::{SCREEN_HEIGHT, SCREEN_WIDTH};
pub use zone::Zone;

#[doc(hidden)]
pub use runtime::start as __start;

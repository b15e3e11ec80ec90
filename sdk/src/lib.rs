//! Write cartridges for AXEL-8, a small 8-bit machine with a cycle budget.
//!
//! ```no_run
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
//! | For | See |
//! |---|---|
//! | Drawing | [`Screen`], [`Sprite`], [`Animation`], [`TileMap`], [`TextStyle`], [`Font`] |
//! | Pads and pointer | [`input`] |
//! | Effects and music | [`sound`] |
//! | Pictures, maps and notes from `cart.ron` | [`assets!`] |
//! | High scores | [`save`] |
//! | Fixed point, vectors, random numbers | [`math`] |
//! | Where the cycles go | [`clock`], [`Zone`], [`log!`], [`testing`] |
//!
//! The feature `alloc` adds `heap!`, and `embedded-graphics` makes [`Screen`] a draw target.
//!
//! # Costs
//!
//! A frame has 1,000,000 cycles, and each call states what it takes of them. The figures are
//! measured on the machine with typical arguments, fetching those from RAM and storing the result
//! included, and rounded up. A `const fn` with no figure is a few instructions.
//!
//! [`spec`] states the machine's limits and prices. The emulator reads them from there too.
//!
//! The crate also compiles for the host, so that tests, lints and documentation work there. On the
//! host the screen is an ordinary buffer, registers read as zero, and writes to them do nothing.
#![no_std]

// The emulator for the web links this crate too, and has no `std`.
#[cfg(not(target_os = "none"))]
extern crate alloc;
#[cfg(not(any(target_os = "none", target_family = "wasm")))]
extern crate std;

#[cfg(all(target_os = "none", not(target_feature = "zbb"), not(doc)))]
compile_error!(
    "cartridges need the `zbb` extension: build with `axel8 build`, \
     or add `-C target-feature=+zbb` to RUSTFLAGS"
);

mod animation;
pub mod clock;
mod draw;
mod font;
mod global;
mod hardware;
mod heap;
pub mod input;
mod log;
mod map_object;
pub mod math;
#[cfg(target_os = "none")]
mod memory;
mod palette;
mod runtime;
pub mod save;
mod screen;
pub mod sound;
pub mod spec;
mod sprite;
pub mod system;
pub mod testing;
mod tile_map;
mod zone;

pub use animation::Animation;
#[cfg(feature = "embedded-graphics")]
pub use draw::Indexed;
pub use draw::{SpriteStyle, TextStyle, text_width};
pub use font::{Font, GLYPH_HEIGHT, GLYPH_WIDTH, Glyph, LINE_HEIGHT, glyph};
pub use log::Log;
pub use map_object::MapObject;
pub use palette::{Palette, Rgb};
pub use runtime::Console;
pub use screen::{Framebuffer, Screen};
pub use spec::input::Buttons;
pub use spec::{SCREEN_HEIGHT, SCREEN_WIDTH};
pub use sprite::Sprite;
pub use tile_map::{Cells, Flip, TileMap, TileNumber, TileVariant};
pub use zone::Zone;

#[doc(hidden)]
pub use draw::words::fill_run as __fill_run;
#[cfg(all(feature = "alloc", target_os = "none"))]
#[doc(hidden)]
pub use heap::Heap as __Heap;
#[doc(hidden)]
pub use runtime::start as __start;

/// Where this crate's source lies, for the tool that copies it into new projects.
#[doc(hidden)]
pub const SOURCE_FOLDER: &str = env!("CARGO_MANIFEST_DIR");

//! Build-time converters for AXEL-8 cartridges.
//!
//! A cartridge names its pictures, maps, fonts, terrain and music in `cart.ron`. Its `build.rs` calls
//! [`build`], and its code says `axel8_sdk::assets!();` to get them as statics in ROM.
//!
//! The work goes one way. `cart` reads the fields of `cart.ron`, and hands each file to the reader
//! for its format in `import`. What those make is the plain data of `model`, which knows no
//! format and no Rust. `emit` writes that as code.

mod build;
mod cache;
mod cart;
mod emit;
mod hex;
mod import;
mod mesh;
mod model;
mod source;
pub mod terrain;

use axel8_files::{self as files, Manifest};
pub use build::build;
pub use cart::{AssetError, Conversion, convert};

/// Pictures, as 8-bit colours.
pub mod picture {
    pub use crate::model::picture::{Indexed, MAX_PIXELS, Picture};
}

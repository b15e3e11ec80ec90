//! Build-time converters for AXEL-8 cartridges, and the readers that they share with the emulator.
//!
//! A cartridge names its pictures, maps, terrain and music in `cart.ron`. Its `build.rs` calls
//! [`build`], and its code says `axel8_sdk::assets!();` to get them as statics in ROM.

mod build;
mod cache;
mod cart;
mod hex;
pub mod picture;
pub mod terrain;

pub use axel8_files::{self as files, Manifest};
pub use build::build;
pub use cart::{AssetError, Conversion, convert};

//! Build-time converters for AXEL-8 cartridges, and the readers that they share with the emulator.

pub mod files;
mod manifest;
pub mod terrain;

pub use manifest::Manifest;

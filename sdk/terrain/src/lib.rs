//! Voxel terrain renderers for AXEL-8 cartridges.
//!
//! Each renderer draws a [`World`] as a [`Camera`] sees it.
#![no_std]

#[cfg(not(target_os = "none"))]
extern crate alloc;

pub mod axel;
mod camera;
pub mod classic;
pub mod free;
pub mod heightfield;
pub mod narrow;
mod objects;
pub mod published;
pub mod sky;
mod strips;
mod upright;
#[allow(dead_code, unused_imports)]
pub mod world;

pub use camera::{Camera, FOCAL_LENGTH, Point, Projected, Projector, UNITS_PER_CELL, VIEW_DEPTH};
pub use objects::Layer;
pub use strips::{Depth, Options};
pub use upright::MAX_PITCH;
pub use world::{Slab, World, WorldError};

#[doc(hidden)]
pub const SOURCE_FOLDER: &str = env!("CARGO_MANIFEST_DIR");

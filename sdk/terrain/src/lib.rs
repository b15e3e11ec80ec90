//! Voxel terrain renderers for AXEL-8 cartridges.
//!
//! Each renderer draws a [`World`] as a [`Camera`] sees it.
#![no_std]

#[cfg(not(target_os = "none"))]
extern crate alloc;
#[cfg(not(target_os = "none"))]
extern crate std;

pub mod axel;
mod camera;
pub mod classic;
mod depth;
mod fog;
pub mod free;
pub mod heightfield;
pub mod narrow;
mod objects;
mod pace;
pub mod plain;
pub mod published;
pub mod scene;
mod shared;
pub mod sky;
mod strips;
mod units;
mod upright;
mod viewport;
pub mod world;

pub use camera::{
    Camera, DISTANCES, FOCAL_LENGTH, Point, Projected, Projector, UNITS_PER_CELL, VIEW_DEPTH,
};
pub use depth::{Cover, Depth, Layer};
pub use pace::Options;
pub use scene::{Model, Pose, Scene};
pub use upright::MAX_PITCH;
pub use viewport::Viewport;
pub use world::{Edit, Slab, World, WorldError};

#[doc(hidden)]
pub const SOURCE_FOLDER: &str = env!("CARGO_MANIFEST_DIR");

//! Voxel terrain renderers for AXEL-8 cartridges.
#![no_std]

pub mod classic;
pub mod heightfield;
pub mod published;

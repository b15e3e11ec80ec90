//! The classic voxel renderer.

//! Builds cartridges with Cargo, with the flags that the machine needs.

mod build;

pub use build::{Build, BuildError, TARGET};

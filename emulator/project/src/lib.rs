//! Makes cartridges' projects, and builds them with Cargo, with the flags that the machine needs.

mod build;
mod create;
mod error;
mod inputs;
mod locate;
mod settings;

pub use build::{Build, path_remapping};
pub use create::create;
pub use error::{BuildError, CreateError};
pub use inputs::{listed_inputs, source_files};
pub use locate::{enclosing_project, locate};
pub use settings::TARGET;

//! Makes cartridges' projects, builds them with Cargo and the flags that the machine needs, and
//! renews their copies of the SDK.

mod build;
mod create;
mod error;
mod hints;
mod inputs;
mod ledger;
mod locate;
mod origin;
mod parent;
mod paths;
mod settings;
mod templates;
mod tools;
mod upgrade;
mod workspace;

pub use build::Build;
pub use create::{Created, create};
pub use error::{BuildError, CreateError, UpgradeError};
pub use inputs::{listed_inputs, source_files};
pub use locate::{enclosing_project, locate};
pub use origin::{Mismatch, mismatch};
pub use paths::path_remapping;
pub use settings::{Flavor, TARGET};
pub use templates::Template;
pub use upgrade::{Upgraded, upgrade};

/// A project's `axel8-assets`. It is compiled here only so that the linters see it.
#[cfg(test)]
#[expect(dead_code, reason = "projects call it")]
#[path = "../templates/shared/sdk/assets/src/lib.rs"]
mod assets;

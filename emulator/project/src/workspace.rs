//! What Cargo knows of a project before it builds.

use crate::BuildError;
use crate::tools::{answer, tool};
use cargo_metadata::MetadataCommand;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

#[derive(Debug)]
pub(crate) struct Workspace {
    pub root: PathBuf,
    /// Where Cargo puts finished files.
    pub target_folder: PathBuf,
    /// Where it keeps its own. This is the same folder, unless the user has parted them.
    pub build_folder: PathBuf,
    /// The names of the members, and of the libraries that they always take from local folders.
    pub local_packages: BTreeSet<String>,
}

impl Workspace {
    /// The workspace that the package in `folder` belongs to.
    pub fn around(folder: &Path) -> Result<Self, BuildError> {
        let question = ["metadata", "--no-deps", "--format-version=1"];
        let metadata = MetadataCommand::parse(answer(tool("cargo", folder).args(question))?)?;
        let mut local_packages = BTreeSet::new();
        for member in &metadata.packages {
            local_packages.insert(member.name.to_string());
            let local = member.dependencies.iter().filter(|it| it.path.is_some() && !it.optional);
            local_packages.extend(local.map(|dependency| dependency.name.clone()));
        }
        let build_folder = metadata.build_directory.as_ref().unwrap_or(&metadata.target_directory);
        Ok(Self {
            root: metadata.workspace_root.clone().into(),
            target_folder: metadata.target_directory.clone().into(),
            build_folder: build_folder.into(),
            local_packages,
        })
    }
}

//! Keeping this computer's paths out of what is built.
//!
//! Panics and debug information name source files, and cartridges and save states get shared.

use crate::tools;
use std::env;
use std::path::{Path, PathBuf};

/// A folder, and what to call it.
type Rule = (PathBuf, String);

/// Flags for `rustc` that keep this computer's paths out of what it builds from `root`.
pub fn path_remapping(root: &Path) -> Vec<String> {
    remapping(root, &root.join("target"), tools::sysroot(root).ok().as_deref())
}

/// The same, where Cargo's own files lie in `build_folder` and the compiler's in `sysroot`.
pub(crate) fn remapping(root: &Path, build_folder: &Path, sysroot: Option<&Path>) -> Vec<String> {
    let home = env::home_dir();
    let mut rules: Vec<Rule> = Vec::new();
    let real_home = home.as_ref().and_then(|home| home.canonicalize().ok());
    rules.extend([home, real_home].into_iter().flatten().map(|path| (path, "~".into())));
    rules.extend(cargo_home().map(|path| (path, "/cargo".into())));
    // A registry's folder is named after its host, so each gets a rule of its own.
    rules.extend(registries().map(|path| (path, "/crates".into())));
    // Where the standard library's source is installed, the compiler names it by its real path.
    rules.extend(sysroot.map(|path| (path.into(), "/rust".into())));
    rules.push((build_folder.into(), "./target".into()));
    rules.extend(relative_to(root));
    // The top of the disk names nobody, and a rule for it would catch the compiler's own `/rustc`.
    rules.retain(|(folder, _)| folder.parent().is_some());

    // Of the rules that match a path, the last applies. That must be the one of the deepest folder.
    rules.sort_by_key(|(folder, _)| (folder.components().count(), folder.clone()));
    rules.dedup();
    let flag = |(from, to): Rule| format!("--remap-path-prefix={}={to}", from.display());
    rules.into_iter().map(flag).collect()
}

/// Names `root` and each folder above it from `root`, so that tools still find a library beside it.
fn relative_to(root: &Path) -> impl Iterator<Item = Rule> {
    root.ancestors().enumerate().map(|(steps, folder)| match steps {
        0 => (folder.into(), ".".into()),
        _ => (folder.into(), vec![".."; steps].join("/")),
    })
}

/// Whether Cargo has downloaded a crate on this computer.
pub(crate) fn knows_a_registry() -> bool {
    registries().next().is_some()
}

fn registries() -> impl Iterator<Item = PathBuf> {
    let folder = cargo_home().and_then(|home| home.join("registry/src").read_dir().ok());
    folder.into_iter().flatten().flatten().map(|entry| entry.path()).filter(|path| path.is_dir())
}

fn cargo_home() -> Option<PathBuf> {
    env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")))
}

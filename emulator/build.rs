//! Tells the program which folders of this computer its messages may name, so that `export --exe`
//! can take them out of a copy. See `src/export/program/stamp.rs`.

use std::env;
use std::path::{Component, PathBuf};

fn main() {
    let variable = |name| env::var_os(name).map(PathBuf::from);
    let above = |name, levels| Some(variable(name)?.ancestors().nth(levels)?.to_owned());
    let folders = [
        above("CARGO_MANIFEST_DIR", 1),
        // From `PROFILE/build/PACKAGE/out`.
        above("OUT_DIR", 3),
        variable("CARGO_HOME"),
        variable("RUSTUP_HOME"),
        env::home_dir(),
    ];
    // A folder at the top, such as `/src`, tells nothing about anybody, and is a part of other paths.
    let is_deep = |folder: &PathBuf| {
        folder.components().filter(|part| matches!(part, Component::Normal(_))).count() > 1
    };
    let names = folders.into_iter().flatten().filter(is_deep);
    let names = Vec::from_iter(names.map(|folder| folder.to_string_lossy().into_owned()));
    println!("cargo::rustc-env=AXEL8_BUILD_FOLDERS={}", names.join("\t"));
    println!("cargo::rerun-if-changed=build.rs");
}

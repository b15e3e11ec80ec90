//! The libretro core, and `axel8` for Windows.

use crate::{axel8, outcome, root};
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

const WINDOWS: &str = "x86_64-pc-windows-gnu";

/// Runs `cargo build` with the caller's profile, and gives the folder of that profile's programs.
fn build(arguments: &[&str]) -> PathBuf {
    let program = PathBuf::from(axel8(root()).get_program());
    let folder = program.parent().expect("it lies in a folder");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(root()).args(["build", "--locked"]).args(arguments);
    outcome(cargo.args(folder.ends_with("release").then_some("--release"))).success();
    folder.into()
}

/// The core, built from today's sources.
pub fn libretro_core() -> &'static Path {
    static BUILT: LazyLock<PathBuf> = LazyLock::new(|| {
        // The whole workspace is selected so that features match, and nothing is compiled twice.
        build(&["--workspace", "--lib"]).join(format!("{DLL_PREFIX}axel8_libretro{DLL_SUFFIX}"))
    });
    &BUILT
}

/// `axel8.exe`, built from today's sources.
pub fn windows_player() -> &'static Path {
    static BUILT: LazyLock<PathBuf> = LazyLock::new(|| {
        // The tests neither convert nor profile there, and optimising those takes minutes.
        let plain = ["axel8-assets", "axel8-profiler", "axel8-profiler-core", "axel8-terrain"]
            .map(|name| format!("--config=profile.dev.package.{name}.opt-level=0"));
        let plain = plain.each_ref().map(String::as_str);
        let folder = build(&[["--package", "axel8", "--target", WINDOWS], plain].concat());
        let profile = folder.file_name().expect("it has a name");
        folder.with_file_name(WINDOWS).join(profile).join("axel8.exe")
    });
    &BUILT
}

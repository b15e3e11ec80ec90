//! Cartridges that are written by a test, and built outside the workspace.

use axel8_assets::Conversion;
use axel8_project::{Build, TARGET};
use axel8_tests::{outcome, root};
use std::fs;
use std::path::{Path, PathBuf};

/// Builds a cartridge from its `main.rs` and its assets. Gives its file, or the compiler's errors.
pub fn build(name: &str, main: &str, assets: &Conversion) -> Result<PathBuf, String> {
    let shared = Path::new(env!("CARGO_TARGET_TMPDIR")).join("scratch-cartridges");
    let folder = shared.join(name);
    let target = shared.join("target");
    let sdk = root().join("sdk");
    fs::create_dir_all(folder.join("src")).unwrap();
    let write = |file: &str, bytes: &[u8]| fs::write(folder.join(file), bytes).unwrap();
    let manifest = format!(
        "[package]\nname = {name:?}\nedition = \"2024\"\n\
         [dependencies]\naxel8-sdk.path = {sdk:?}\n[workspace]\n"
    );
    write("Cargo.toml", manifest.as_bytes());
    write("src/main.rs", main.as_bytes());
    write("assets.rs", assets.code.as_bytes());
    assets.blobs.iter().for_each(|(file, bytes)| write(file, bytes));

    let mut cargo = Build::new(&folder).arguments(&["--quiet", "--offline"]).command("build");
    cargo.env("CARGO_TARGET_DIR", &target).env("AXEL8_ASSETS", folder.join("assets.rs"));
    let built = outcome(&mut cargo);
    let is_clean = built.status == Some(0) && built.stderr.is_empty();
    is_clean.then(|| target.join(TARGET).join("debug").join(name)).ok_or(built.stderr)
}

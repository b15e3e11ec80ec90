//! The converters as Cargo's build script.

use crate::cache::Cache;
use crate::cart::{AssetError, Conversion, convert_with};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::{env, fs, process};

const MODULE: &str = "assets.rs";

/// Converts the package's `cart.ron`. This is the whole of a cartridge's `build.rs`:
///
/// ```no_run
/// axel8_assets::build();
/// ```
///
/// A mistake stops the build, with a message that names the file and the place.
pub fn build() {
    let folder =
        |name| PathBuf::from(env::var_os(name).expect("`build` is called from a build.rs"));
    let cart = folder("CARGO_MANIFEST_DIR").join("cart.ron");
    let output = folder("OUT_DIR");
    // Each flavor of build has its own output, so `axel8` names a folder for them to share.
    let cache = env::var_os("AXEL8_CACHE").map_or(output.clone(), PathBuf::from);
    _ = fs::create_dir_all(&cache);
    let mut inputs = Vec::new();
    let conversion = convert_with(&cart, Cache::in_folder(&cache), &mut inputs);
    list_inputs(&inputs, &cache);
    // `cargo test` passes this on to `axel8`, whose checked build needs the same features.
    let features = env::var("CARGO_CFG_FEATURE").unwrap_or_default();
    tell_cargo("rustc-env", format_args!("AXEL8_FEATURES={features}"));
    if let Err(error) = conversion.and_then(|conversion| hand_over(conversion, &output)) {
        // Cargo reruns a failed script by itself. Exiting with 0 keeps its report to this line.
        tell_cargo("error", error);
        process::exit(0);
    }
}

/// Cargo forgets the inputs of a failed script, so they are also left in `folder`, for `--watch`.
fn list_inputs(inputs: &[PathBuf], folder: &Path) {
    let mut list = String::new();
    for input in inputs {
        tell_cargo("rerun-if-changed", input.display());
        list += &format!("{}\n", input.display());
    }
    // If this fails, so does the writing of the module, which is reported.
    _ = fs::write(folder.join("inputs.txt"), list);
}

/// Writes the module into `folder`, and tells Cargo of it.
fn hand_over(conversion: Conversion, folder: &Path) -> Result<(), AssetError> {
    let module = (MODULE.into(), conversion.code.into());
    for (name, bytes) in conversion.blobs.into_iter().chain([module]) {
        let path = folder.join(name);
        fs::write(&path, bytes).map_err(|error| AssetError::Unwritable { path, error })?;
    }
    for warning in conversion.warnings {
        tell_cargo("warning", warning);
    }
    tell_cargo("rustc-env", format_args!("AXEL8_ASSETS={}", folder.join(MODULE).display()));
    Ok(())
}

/// Each line is an instruction to Cargo, so a value must not be able to start another.
fn tell_cargo(key: &str, value: impl Display) {
    println!("cargo::{key}={}", value.to_string().replace(char::is_control, " "));
}

//! Has `axel8` convert a cartridge's assets. The converters are in that program, so that a project
//! does not compile them.

use std::env;
use std::process::Command;

/// Converts the package's `cart.ron`. This is the whole of a cartridge's `build.rs`.
///
/// A mistake stops the build, with a message that names the file and the place.
pub fn build() {
    // An `axel8` that runs Cargo names itself, so it need not be on the PATH.
    let program = env::var_os("AXEL8").unwrap_or("axel8".into());
    match Command::new(&program).arg("convert").status() {
        Ok(status) if status.success() => {}
        Ok(status) => println!("cargo::error=`{} convert` failed: {status}", program.display()),
        Err(error) => println!("cargo::error=cannot run {}: {error}", program.display()),
    }
}

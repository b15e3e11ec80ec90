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
    let mut convert = Command::new(&program);
    convert.arg("convert").arg(env!("CARGO_MANIFEST_DIR"));
    let problem = match convert.status() {
        Ok(status) if status.success() => return,
        // This is its status for a command that it does not know.
        Ok(status) if status.code() == Some(2) => {
            "it is older than this project. Install a newer one".into()
        }
        Ok(status) => format!("it ended with {status}"),
        Err(error) => format!("{error}. Put it on the PATH, or name it in the variable AXEL8"),
    };
    println!("cargo::error=`{}` could not convert the assets: {problem}", program.display());
}

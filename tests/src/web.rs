//! The web runtime, and the pages that carry it.

use crate::{axel8, outcome, root};
use base64::prelude::*;
use serde_json::Value;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The Rust target that it is compiled for.
pub const TARGET: &str = "wasm32-unknown-unknown";

/// Small, since every exported page carries it, but with the machine at full speed.
const PROFILE: [&str; 8] = [
    "inherits='release'",
    "opt-level='s'",
    "package.axel8-machine.opt-level=3",
    "package.axel8-profiler-core.opt-level=3",
    "lto='fat'",
    "codegen-units=1",
    "panic='abort'",
    "strip=true",
];

/// The web runtime, built from today's sources as it would be shipped.
pub fn web_runtime() -> PathBuf {
    web_module("emulator/web", "axel8_web.wasm")
}

/// The replayer of the profiler's page, built in the same way.
pub fn profiler_replayer() -> PathBuf {
    web_module("emulator/profiler/web", "axel8_profiler_web.wasm")
}

fn web_module(package_folder: &str, name: &str) -> PathBuf {
    let target = root().join("target/shipping");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(root().join(package_folder));
    let mut flags = axel8_project::path_remapping(root());
    flags.push("-Ctarget-feature=+tail-call".into());
    // Only saves and states are hashed, so a small loop does as well as an unrolled one.
    flags.push(r#"--cfg=sha2_backend_soft="compact""#.into());
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    cargo
        .args(["build", "--locked", "--target", TARGET, "--profile", "web", "--target-dir"])
        .arg(&target);
    for setting in PROFILE {
        cargo.arg("--config").arg(format!("profile.web.{setting}"));
    }
    outcome(&mut cargo).success();
    target.join(TARGET).join("web").join(name)
}

/// Exports a cartridge, with more of the command's options, as a page in `home`.
pub fn export(home: &Path, cartridge: &Path, options: &[&str]) -> PathBuf {
    let page = home.join("page.html");
    outcome(axel8(home).arg("export").arg(cartridge).arg("--html").arg(&page).args(options))
        .success();
    page
}

/// A file that a page carries.
pub fn unpack(page: &Path, name: &str) -> Vec<u8> {
    let page = fs::read_to_string(page).unwrap();
    let bundle = page.split_once(r#"id="bundle">"#).unwrap().1.split_once("</script>").unwrap().0;
    let bundle: Value = serde_json::from_str(bundle).unwrap();
    let packed = BASE64_STANDARD.decode(bundle[name].as_str().unwrap()).unwrap();
    let mut bytes = Vec::new();
    flate2::read::GzDecoder::new(&packed[..]).read_to_end(&mut bytes).unwrap();
    bytes
}

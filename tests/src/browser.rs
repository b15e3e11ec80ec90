//! Driving Chromium.

use crate::{outcome, root};
use std::path::Path;
use std::process::Command;
use std::sync::Once;

/// Runs `tests/browser/SCRIPT` on a page, and gives what it found.
///
/// The script calls `withPage` from `chromium.js`, so any error in the page fails the test.
pub fn visit(script: &str, page: &Path, arguments: &[&str]) -> serde_json::Value {
    static INSTALL: Once = Once::new();
    let folder = root().join("tests/browser");
    INSTALL.call_once(|| {
        if !folder.join("node_modules/playwright-core").exists() {
            outcome(Command::new("npm").current_dir(&folder).args(["ci", "--no-audit"])).success();
        }
    });
    let ran = outcome(Command::new("node").arg(folder.join(script)).arg(page).args(arguments));
    serde_json::from_str(&ran.success().stdout).expect("the script prints JSON")
}

//! What the real program reads and writes, with no window.

// These two need a shell, to cap memory and the size of files.
#[cfg(unix)]
mod failures;
mod headless;
#[cfg(unix)]
mod limits;
mod overwriting;

use axel8_tests::{axel8, test_cartridge};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

/// A headless run that saves in every frame.
const PLAY: &str = "run cart.elf --headless --frames 60 --param scoring --input in.ron";

/// A folder with a cartridge, a script and a height map.
fn home() -> TempDir {
    let home = tempfile::tempdir().unwrap();
    let entries = (0..50).map(|frame| format!("(frame: {frame}, pointer: ({frame}, 0)),"));
    let script = format!("(inputs: [{}])", String::from_iter(entries));
    fs::write(home.path().join("in.ron"), script).unwrap();
    fs::write(home.path().join("map.pgm"), "P2 2 2 9 1 2 3 4").unwrap();
    fs::copy(test_cartridge("playground"), home.path().join("cart.elf")).unwrap();
    home
}

fn command(home: &TempDir, arguments: &str) -> Command {
    let mut command = axel8(home.path());
    command.args(arguments.split(' '));
    command
}

fn files_in(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.is_file())
        .map(|path| (path.clone(), fs::read(path).unwrap()))
        .collect()
}

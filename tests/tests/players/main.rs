//! A game on its way to players: as a program, an archive or a libretro core, and on other systems.

mod libretro;
mod one_race;
mod opening;
mod programs;
mod retroarch;
mod web;
mod wine;

use axel8_tests::{axel8, outcome, root};
use std::path::{Path, PathBuf};

/// Exports a cartridge, with more of the command's options, as the program `name` in `home`.
fn export_program(home: &Path, cartridge: &Path, name: &str, options: &[&str]) -> PathBuf {
    outcome(axel8(home).arg("export").arg(cartridge).args(["--exe", name]).args(options)).success();
    home.join(name)
}

/// The built-in cartridge as `axel8` and the core carry it.
fn built_in() -> PathBuf {
    root().join("emulator/built/cartridge.elf")
}

/// A project that has an author and a label.
fn highwater() -> PathBuf {
    root().join("sdk/examples/highwater")
}

fn contains(bytes: &[u8], part: impl AsRef<[u8]>) -> bool {
    memchr::memmem::find(bytes, part.as_ref()).is_some()
}

//! The author's tools that this program lends to a play.

use crate::{cartridges, debug, project, terminal};
use anyhow::Result;
use axel8_assets::terrain;
use axel8_desktop::Workbench;
use axel8_play::{CartridgeFile, Moment};
use axel8_profiler::backtrace;
use axel8_sdk::spec::CLOCK_HZ;
use std::path::Path;

pub const WORKBENCH: Workbench = Workbench {
    open,
    explain,
    profile: |file, clip| debug::profile_page(file, clip.machine, &clip.inputs),
};

/// Opens a cartridge or a project, or flies the built-in cartridge over a height map.
pub fn open(path: &Path) -> Result<CartridgeFile> {
    // A file manager can open a project only by one of its files.
    if path.file_name().is_some_and(|name| name == "cart.ron" || name == "Cargo.toml") {
        return project::open(Some(&path.with_file_name(".")), None);
    }
    if terrain::is_height_map(path) || terrain::is_description(path) {
        let converted = terrain::convert(path, &Default::default())?;
        if let Some(reading) = converted.reading {
            terminal::report(format_args!("{}: {reading}", path.display()));
        }
        return cartridges::open(None, Some(converted.world));
    }
    project::open(Some(path), None)
}

/// The fault that stopped the machine, or else where it is stuck.
pub fn explain(Moment { file, machine, .. }: &Moment) -> String {
    debug::fault_report(file, machine).unwrap_or_else(|| {
        let seconds = machine.picture_cycles() as f64 / f64::from(CLOCK_HZ);
        format!(
            "the cartridge has shown no picture for {seconds:.1} s, and may be stuck: \
             a game's loop must call `screen.present()`\n{}",
            backtrace(&debug::program(file), machine)
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dropped_height_map_is_flown_by_the_built_in_cartridge() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("hill.pgm");
        let heights = (0..64 * 64).map(|cell| (cell % 64 + cell / 64) as u8);
        let map = Vec::from_iter(b"P5 64 64 255\n".iter().copied().chain(heights));
        std::fs::write(&path, map).unwrap();
        let file = open(&path).unwrap();
        assert!(file.origin.is_none() && file.data.is_some());
    }
}

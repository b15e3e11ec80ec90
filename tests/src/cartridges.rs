//! Freshly built cartridges, and running them in this process.

use crate::root;
use axel8_machine::{Cartridge, Input, Machine, Picture, Status};
use axel8_play::CartridgeFile;
use axel8_project::Build;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, PoisonError};

/// The built-in cartridge, built from today's sources as it would be shipped.
pub fn built_in_cartridge() -> &'static Path {
    static BUILT: LazyLock<PathBuf> = LazyLock::new(|| {
        let build = Build::new(&root().join("cart")).arguments(&["--quiet"]);
        build.run().expect("the built-in cartridge builds")
    });
    &BUILT
}

/// The cartridge in `tests/cartridges/examples/NAME.rs`.
pub fn test_cartridge(name: &str) -> PathBuf {
    static BUILT: Mutex<BTreeMap<String, PathBuf>> = Mutex::new(BTreeMap::new());
    let build = || {
        let build =
            Build::new(&root().join("tests/cartridges")).arguments(&["--quiet", "--example", name]);
        build.run().expect("the test cartridge builds")
    };
    BUILT
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .entry(name.into())
        .or_insert_with(build)
        .clone()
}

/// That cartridge, loaded.
pub fn test_file(name: &str) -> CartridgeFile {
    let elf = fs::read(test_cartridge(name)).expect("the file reads");
    CartridgeFile::load(elf.into(), None).expect("it loads")
}

/// A machine at reset, with the cartridge at `path`.
pub fn boot(path: &Path, parameter: &str, data: Option<&[u8]>) -> Machine {
    let cartridge =
        Cartridge::load(&fs::read(path).expect("the file reads"), data).expect("it loads");
    Machine::new(cartridge.into(), parameter.parse().expect("the parameter fits"))
}

/// Runs with no buttons held until `count` more pictures are shown. Panics if the machine stops.
pub fn run_pictures(machine: &mut Machine, count: usize) -> Vec<Picture> {
    let mut pictures = Vec::new();
    while pictures.len() < count {
        let frame = machine.run_frame(&Input::default());
        eprint!("{}", String::from_utf8_lossy(&frame.log));
        pictures.extend(frame.picture);
        assert_eq!(*machine.status(), Status::Running);
        assert!(machine.picture_cycles() < 500_000_000, "the picture is never finished");
    }
    pictures
}

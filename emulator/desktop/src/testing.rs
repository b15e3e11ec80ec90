//! What the tests of the files and of the window share.

use crate::files::Folders;
use crate::{Attendant, Workbench};
use anyhow::Result;
use axel8_play::CartridgeFile;
use std::path::Path;

/// The test cartridge that shows, logs and saves what the player does.
pub fn playground() -> CartridgeFile {
    axel8_tests::test_file("playground")
}

/// A player's folders, all inside `home`.
pub fn folders(home: &Path) -> Folders {
    Folders { data: home.join("data"), config: home.into(), captures: home.join("captures") }
}

/// An attendant with stand-ins for the command line's tools, which have tests of their own.
pub fn attendant() -> Attendant {
    Attendant::new(Workbench {
        open: open_cartridge,
        explain: |moment| format!("{:?}", moment.machine.status()),
        profile: |_, clip| Ok(format!("{} frames", clip.inputs.len())),
    })
}

fn open_cartridge(path: &Path) -> Result<CartridgeFile> {
    let loaded = CartridgeFile::load(std::fs::read(path)?.into(), None);
    loaded.map_err(|why| anyhow::anyhow!("{}: {why}", path.display()))
}

/// The names in a folder, in order.
pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().into_iter().flatten();
    let mut names =
        Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

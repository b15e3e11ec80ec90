//! A cartridge in the forms that players get: a web page, an archive of one, or a program.

mod archive;
mod page;
pub mod program;
mod strip;

pub use archive::archive;
pub use page::page;
pub use strip::bare_elf;

use axel8_play::CartridgeFile;
use memchr::memmem;
use std::env;
use std::path::PathBuf;

/// The user's home folder, if what is exported of the cartridge names a path in it.
///
/// The path cannot be taken out, as nothing tells a panic's file name from the game's own data.
pub fn exposed_home(file: &CartridgeFile) -> Option<PathBuf> {
    let home = env::home_dir().filter(|home| home.parent().is_some())?.join("");
    let text = home.as_os_str().as_encoded_bytes();
    let holds_it = |segment| memmem::find(file.contents(segment), text).is_some();
    file.cartridge.segments().iter().any(holds_it).then_some(home)
}

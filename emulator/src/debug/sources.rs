//! Which source files a page may show.
//!
//! The paths come from the cartridge, and pages get shared. So a file is read only if it is source
//! code, and lies in the cartridge's own project or under the working folder.

use std::env;
use std::path::{Component, Path, PathBuf};

const EXTENSIONS: [&str; 10] = ["rs", "c", "h", "cc", "cpp", "hpp", "s", "S", "asm", "zig"];
const MAX_SOURCE_BYTES: u64 = 512 << 10;

#[derive(Debug)]
pub struct Sources {
    folders: Vec<PathBuf>,
}

impl Sources {
    pub fn of(cartridge: Option<&Path>) -> Self {
        let resolved = |path: &Path| path.canonicalize().ok();
        let cartridge = cartridge.and_then(resolved);
        let around = cartridge.iter().flat_map(|file| file.ancestors());
        let projects =
            around.filter(|folder| folder.join("Cargo.toml").is_file()).map(PathBuf::from);
        let folders = projects.chain(resolved(Path::new(".")));
        // The home folder, or one above it, holds far more than one project.
        let home = env::home_dir().as_deref().and_then(resolved);
        let is_narrow = |folder: &PathBuf| {
            folder.parent().is_some() && !home.as_ref().is_some_and(|home| home.starts_with(folder))
        };
        Self { folders: folders.filter(is_narrow).collect() }
    }

    /// The text of the file that the debug information calls `name`, if it may be shown.
    pub fn read(&self, name: &str) -> Option<String> {
        // On Windows, merely looking at a network path would send a request to its host.
        let is_remote = matches!(name.as_bytes(), [b'/' | b'\\', b'/' | b'\\', ..]);
        let mut found = self.folders.iter().filter(|_| !is_remote).filter_map(|folder| {
            let path = folder.join(name).canonicalize().ok()?;
            let is_hidden = |part: Component| part.as_os_str().as_encoded_bytes().starts_with(b".");
            let is_source = EXTENSIONS.contains(&path.extension()?.to_str()?) && path.is_file();
            (is_source && !path.strip_prefix(folder).ok()?.components().any(is_hidden))
                .then_some(path)
        });
        let bytes = axel8_files::read(&found.next()?, MAX_SOURCE_BYTES).ok()?;
        Some(String::from_utf8_lossy(&bytes).into_owned())
    }
}

//! Lists the files of a new project, for `create` to embed: the template, and the SDK's crates.

use std::fmt::Write;
use std::path::Path;
use std::{env, error::Error, fs};
use walkdir::{DirEntry, WalkDir};

/// Where each crate goes in a project, and where its source is now.
const CRATES: [(&str, &str); 2] =
    [("sdk", axel8_sdk::SOURCE_FOLDER), ("sdk/terrain", axel8_terrain::SOURCE_FOLDER)];

fn main() -> Result<(), Box<dyn Error>> {
    let mut files = String::new();
    list(&mut files, ".", &Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("template"))?;
    for (destination, folder) in CRATES {
        list(&mut files, destination, Path::new(folder))?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("files.rs"), format!("&[{files}]"))?)
}

/// Adds a package's top-level files and its `src` to `files`, as pairs of a path and its bytes.
fn list(files: &mut String, destination: &str, folder: &Path) -> Result<(), Box<dyn Error>> {
    // `cargo package` rewrites the manifest without its path dependencies, and keeps the original.
    let packaged = folder.join("Cargo.toml.orig").exists();
    let is_wanted = |entry: &DirEntry| match entry.file_name().to_str() {
        None | Some("Cargo.lock") => false,
        Some("Cargo.toml") => !packaged,
        Some(name) if entry.depth() == 1 && entry.file_type().is_dir() => {
            name == "src" || name == "sdk"
        }
        Some(name) => !name.starts_with('.'),
    };
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name();
    for entry in entries.into_iter().filter_entry(is_wanted) {
        let source = entry?.into_path();
        println!("cargo::rerun-if-changed={}", source.display());
        if source.is_file() {
            let path = Path::new(destination).join(source.strip_prefix(folder)?);
            let path = path.to_string_lossy().replace(".toml.orig", ".toml");
            writeln!(files, "({path:?}, include_bytes!({source:?})),")?;
        }
    }
    Ok(())
}

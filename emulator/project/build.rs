//! Lists the files of a new project, for `templates` to embed.

use std::fmt::Write;
use std::path::Path;
use std::{env, error::Error, fs};
use walkdir::{DirEntry, WalkDir};

/// Where each crate goes in a project, and where its source is now.
const CRATES: [(&str, &str); 2] =
    [("sdk", axel8_sdk::SOURCE_FOLDER), ("sdk/terrain", axel8_terrain::SOURCE_FOLDER)];

fn main() -> Result<(), Box<dyn Error>> {
    let mut files = String::new();
    let templates = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("templates");
    println!("cargo::rerun-if-changed={}", templates.display());
    list(&mut files, "", &templates, |_| true)?;
    for (destination, folder) in CRATES {
        let folder = Path::new(folder);
        // `cargo package` rewrites the manifest without its path dependencies, and keeps the original.
        let packaged = folder.join("Cargo.toml.orig").exists();
        let belongs = |entry: &DirEntry| match entry.file_name().to_str() {
            Some("Cargo.lock") => false,
            Some("Cargo.toml") => !packaged,
            Some(name) if entry.depth() == 1 && entry.file_type().is_dir() => name == "src",
            _ => true,
        };
        list(&mut files, &format!("shared/{destination}/"), folder, belongs)?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("files.rs"), format!("&[{files}]"))?)
}

/// Adds the files in `folder` to `files`, as pairs of a path that starts with `prefix` and its bytes.
fn list(
    files: &mut String,
    prefix: &str,
    folder: &Path,
    belongs: impl Fn(&DirEntry) -> bool,
) -> Result<(), Box<dyn Error>> {
    let is_hidden = |entry: &DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name();
    for entry in entries.into_iter().filter_entry(|entry| !is_hidden(entry) && belongs(entry)) {
        let source = entry?.into_path();
        println!("cargo::rerun-if-changed={}", source.display());
        if source.is_file() {
            let path = source.strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
            let path = format!("{prefix}{}", path.replace(".toml.orig", ".toml"));
            writeln!(files, "({path:?}, include_bytes!({source:?})),")?;
        }
    }
    Ok(())
}

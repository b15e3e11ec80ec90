//! The files that a cartridge is built from.

use std::fs;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// The kinds of file that can mend a failed build before anything has listed them as inputs.
const SOURCE_EXTENSIONS: [&str; 6] = ["rs", "toml", "ron", "png", "pgm", "ppm"];

/// The source and asset files in a project's folder.
pub fn source_files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let is_wanted = |entry: &DirEntry| {
        let hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        let built = entry.file_type().is_dir()
            && (entry.file_name() == "target" || entry.path().join("CACHEDIR.TAG").exists());
        entry.depth() == 0 || !(hidden || built)
    };
    let is_source = |path: &PathBuf| {
        let extension = path.extension().unwrap_or_default();
        SOURCE_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
    };
    let entries = WalkDir::new(folder).into_iter().filter_entry(is_wanted).flatten();
    entries.map(DirEntry::into_path).filter(is_source)
}

/// The files that Cargo read to build `cartridge`, inside the project's folder or not. For a test,
/// they are only those of its own crate, and are named from the workspace's root.
pub fn listed_inputs(cartridge: &Path) -> Vec<PathBuf> {
    let rules = fs::read_to_string(cartridge.with_extension("d")).unwrap_or_default();
    parse_makefile_rule(rules.lines().next().unwrap_or_default())
}

/// The files that the converters looked for, by the list that they left in `folder`. They leave
/// one even when they fail, which Cargo does not.
pub(crate) fn converted_inputs(folder: &Path) -> Vec<PathBuf> {
    let list = fs::read_to_string(folder.join("inputs.txt")).unwrap_or_default();
    list.lines().map(PathBuf::from).collect()
}

/// The inputs in `output: input input`, where a backslash comes before each space in a path.
fn parse_makefile_rule(rule: &str) -> Vec<PathBuf> {
    let rule = rule.trim_end().replace("\\ ", "\0");
    rule.split(' ').skip(1).map(|path| path.replace('\0', " ").into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_may_hold_spaces_and_drive_letters() {
        let inputs = parse_makefile_rule("C:\\my\\ game\\out: C:\\my\\ game\\main.rs /b.png\n");
        assert_eq!(inputs, [Path::new("C:\\my game\\main.rs"), Path::new("/b.png")]);
        assert!(parse_makefile_rule("").is_empty());
    }
}

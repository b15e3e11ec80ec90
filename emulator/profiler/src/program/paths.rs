//! The paths of source files as profiles show them.
//!
//! Profiles get shared, and the compiler records where on its author's disk each file lay. So a path
//! is shown from the project's folder, or from that of its library.

use axel8_profiler_core::code::SourceLine;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// A shorter folder, such as `/tmp/`, tells nothing of anyone, and could be in ROM by chance.
const LEAST_HIDDEN_BYTES: usize = 6;

#[derive(Debug)]
pub(crate) struct Paths {
    /// The folder that the cartridge was built in, as the compiler recorded it.
    root: Option<String>,
    /// How each recorded path that has been asked about is shown.
    shown: RefCell<BTreeMap<Arc<str>, Arc<str>>>,
}

impl Paths {
    pub fn new(root: Option<String>) -> Self {
        Self { root, shown: RefCell::default() }
    }

    pub fn shown_line(&self, line: &SourceLine) -> SourceLine {
        let mut shown = self.shown.borrow_mut();
        if !shown.contains_key(&line.file) {
            let short = shorten(&line.file, self.root.as_deref());
            let mut names = (1..).map(|copy| match copy {
                1 => short.clone(),
                _ => format!("({copy})/{short}"),
            });
            let free = names.find(|name| shown.values().all(|taken| **taken != **name));
            shown.insert(line.file.clone(), free.unwrap_or_default().into());
        }
        SourceLine { file: shown[&line.file].clone(), line: line.line }
    }

    /// The path that the compiler recorded, for one that has been shown.
    pub fn recorded(&self, name: &str) -> Option<Arc<str>> {
        let shown = self.shown.borrow();
        shown.iter().find(|(_, shown)| ***shown == *name).map(|(recorded, _)| recorded.clone())
    }

    /// The folders that have been left out of paths, the longest first.
    pub fn hidden_folders(&self) -> Vec<String> {
        let shown = self.shown.borrow();
        let hidden = |path: &Arc<str>| {
            let kept = shorten(path, self.root.as_deref()).len();
            Some(path.get(..path.len().checked_sub(kept)?)?.to_string())
        };
        let folders: BTreeSet<String> = shown.keys().filter_map(hidden).collect();
        let is_telling =
            |folder: &String| folder.len() >= LEAST_HIDDEN_BYTES && is_absolute(folder);
        let mut folders: Vec<String> = folders.into_iter().filter(is_telling).collect();
        folders.sort_by_key(|folder| std::cmp::Reverse(folder.len()));
        folders
    }
}

fn shorten(path: &str, root: Option<&str>) -> String {
    let parts = parts_outside_home(path);
    let after = |marker: &[&str], skipped: usize| {
        let start = parts.windows(marker.len()).position(|window| window == marker)?;
        parts.get(start + marker.len() + skipped..).filter(|rest| !rest.is_empty())
    };
    let in_project = || {
        let root = parts_outside_home(root?);
        parts.strip_prefix(&root[..]).filter(|_| !root.is_empty())
    };
    // Of any other file, the crate's folder and what lies in it, or else the last folder.
    let source_folder = parts.iter().rposition(|&part| part == "src");
    let tail = &parts[source_folder.unwrap_or(parts.len().saturating_sub(1)).saturating_sub(1)..];
    let kept = match is_absolute(path) {
        true => after(&["rustlib", "src", "rust"], 0)
            .or_else(|| after(&["rustc"], 1).filter(|rest| rest[0] == "library"))
            .or_else(|| after(&["registry", "src"], 1))
            .or_else(in_project)
            .unwrap_or(tail),
        false => &parts[..],
    };
    kept.join("/")
}

/// The names in a path, but for a drive's letter and a home folder.
fn parts_outside_home(path: &str) -> Vec<&str> {
    let names = path.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
    let parts: Vec<&str> = names.skip_while(|part| part.ends_with(':')).collect();
    match parts[..] {
        ["home" | "Users", _, _, ..] if is_absolute(path) => parts[2..].into(),
        ["root", _, ..] if is_absolute(path) => parts[1..].into(),
        _ => parts,
    }
}

fn is_absolute(path: &str) -> bool {
    matches!(path.as_bytes(), [b'/' | b'\\', ..] | [_, b':', ..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_shown_from_its_project_or_its_library() {
        for (path, shown) in [
            ("/home/me/game/src/main.rs", "src/main.rs"),
            (r"C:\Users\me\game\src\foes\tank.rs", "src/foes/tank.rs"),
            ("./sdk/src/lib.rs", "sdk/src/lib.rs"),
            ("/home/me/.cargo/registry/src/host-1a/libm-0.2.0/src/lib.rs", "libm-0.2.0/src/lib.rs"),
            ("/crates/libm-0.2.0/src/math/sin.rs", "libm-0.2.0/src/math/sin.rs"),
            ("/rustc/59807616/library/core/src/ops.rs", "library/core/src/ops.rs"),
            ("/opt/rust/lib/rustlib/src/rust/library/core/src/ops.rs", "library/core/src/ops.rs"),
            ("/home/me/work/tools/src/lib.rs", "tools/src/lib.rs"),
            ("/home/me/src/lib.rs", "src/lib.rs"),
            ("/Users/me/fire.c", "fire.c"),
            ("/", ""),
        ] {
            assert_eq!(shorten(path, Some("/home/me/game")), shown);
        }
    }

    #[test]
    fn two_files_are_never_shown_as_one() {
        let paths = Paths::new(None);
        let show = |file: &str| paths.shown_line(&SourceLine { file: file.into(), line: 1 }).file;
        assert_ne!(show("/first/util/src/lib.rs"), show("/second/util/src/lib.rs"));
        assert_eq!(&*paths.recorded("util/src/lib.rs").unwrap(), "/first/util/src/lib.rs");
        assert_eq!(paths.hidden_folders(), ["/second/", "/first/"]);
    }
}

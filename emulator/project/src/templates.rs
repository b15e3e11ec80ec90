//! The files that `axel8` puts in a project.

use crate::settings::{CARGO_CONFIG, cargo_config};
use std::collections::BTreeMap;

/// The folder `templates`, with the SDK's crates added to `shared`.
const EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

const GIT_IGNORE: &str = "/target\n/*.elf\n/screenshots/failures\n";

/// Cargo keeps these for its own folders.
const RESERVED_NAMES: [&str; 4] = ["build", "deps", "examples", "incremental"];

/// Contents, by their paths in the project.
pub(crate) type Files = BTreeMap<String, Vec<u8>>;

/// The game that a project starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Template {
    /// Sprites on a flat screen.
    Flat,
    /// A game on voxel terrain.
    Voxel,
}

/// The files that `axel8` keeps up to date: the SDK, and the compiler's settings.
pub(crate) fn supplied_files() -> Files {
    let sdk = embedded("shared/", &[]).filter(|(path, _)| path.starts_with("sdk/"));
    sdk.chain([(CARGO_CONFIG.into(), cargo_config().into())]).collect()
}

impl Template {
    /// All the files of a project with this title.
    pub(crate) fn files(self, title: &str) -> Files {
        let (folder, unless_voxel) = match self {
            Self::Flat => ("flat/", "# "),
            Self::Voxel => ("voxel/", ""),
        };
        // The title goes last, so that nothing in it is taken for a blank.
        let blanks = [
            ("{{name}}", package_name(title)),
            ("{{save_id}}", format!("{:032x}", fastrand::u128(..))),
            ("{{unless_voxel}}", unless_voxel.into()),
            ("{{title}}", title.escape_debug().collect()),
        ];
        let mut files = supplied_files();
        files.extend(embedded("shared/", &blanks).chain(embedded(folder, &blanks)));
        files.insert(".gitignore".into(), GIT_IGNORE.into());
        files
    }
}

/// The files in one folder of `templates`. One whose name ends in `.in` has its blanks filled.
fn embedded(folder: &str, blanks: &[(&str, String)]) -> impl Iterator<Item = (String, Vec<u8>)> {
    EMBEDDED.iter().filter_map(move |&(path, bytes)| {
        let path = path.strip_prefix(folder)?;
        let Some(path) = path.strip_suffix(".in") else { return Some((path.into(), bytes.into())) };
        let text = String::from_utf8_lossy(bytes).into_owned();
        let filled = blanks.iter().fold(text, |text, (blank, value)| text.replace(blank, value));
        Some((path.into(), filled.into()))
    })
}

/// A name that Cargo accepts, as close to `title` as can be.
fn package_name(title: &str) -> String {
    let words = title.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let name = words.join("-").to_lowercase();
    let is_usable = name.starts_with(char::is_alphabetic)
        && !name.starts_with("axel8")
        && !RESERVED_NAMES.contains(&&*name);
    if is_usable { name } else { format!("cart-{name}").trim_end_matches('-').into() }
}

#[cfg(test)]
mod tests {
    use super::package_name;

    #[test]
    fn any_folder_gives_a_name_that_cargo_accepts() {
        let names = [
            ("moon_run", "moon_run"),
            ("My Game (2)", "my-game-2"),
            ("2048", "cart-2048"),
            ("build", "cart-build"),
            ("axel8-sdk", "cart-axel8-sdk"),
            ("ゲーム", "cart"),
        ];
        for (title, name) in names {
            assert_eq!(package_name(title), name);
        }
    }
}

//! The recipes in docs/assets.md convert, compile and run.

use super::{Exhibit, Folder, aseprite, fonts, ldtk, midi, show};
use crate::manual::{examples, recipes_and_reference};
use axel8_tests::root;
use std::fs;

/// Every file that a recipe names, but for those from Tiled.
fn folder() -> Folder {
    let folder = ldtk::folder();
    folder.write("hero.aseprite", aseprite::layered());
    folder.write("sweetie.hex", "1a1c2c\nf4f4f4\n");
    folder.png("tiles.png", (26, 17), |x, _| [x as u8, 0, 0, 255]);
    folder.png("photo.png", (32, 32), |x, y| [x as u8 * 8, y as u8 * 8, 0, 255]);
    folder.write("title.ttf", fonts::truetype());
    folder.write("small.bdf", fonts::bdf());
    folder.write("theme.mid", midi::song());
    folder
}

pub(super) fn exhibits() -> Vec<Exhibit> {
    let (recipes, _) = recipes_and_reference();
    let pairs = examples(&recipes, "ron").into_iter().zip(examples(&recipes, "rust"));
    let exhibit = |(index, (fields, code)): (usize, (String, String))| {
        let folder = folder();
        if fields.contains("tower.tmx") {
            for file in ["tower.tmx", "tiles.png"] {
                let example = root().join("sdk/examples/highwater").join(file);
                folder.write(file, fs::read(example).unwrap());
            }
        }
        let code = format!("{{ use crate::assets::recipe{index} as assets; {code} }}");
        Exhibit::new(format!("recipe{index}"), folder.convert(&fields), &code)
    };
    pairs.enumerate().map(exhibit).collect()
}

#[test]
fn each_recipe_runs() {
    let count = recipes_and_reference().0.matches("\n### ").count();
    let logs: String = (0..count).map(|index| show(&format!("recipe{index}")).log).collect();
    assert!(logs.contains("a wasp at 0, 28 flies at 1") && logs.contains("LockedDoor"), "{logs}");
}

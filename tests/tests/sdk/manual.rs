//! The examples in the manual compile.

use crate::assets::{convert_fields, copy_of_fixture};
use crate::scratch;
use axel8_tests::root;
use std::fs;

fn page(name: &str) -> String {
    fs::read_to_string(root().join("docs").join(name)).unwrap()
}

/// The two parts of docs/assets.md. Each recipe stands alone, and the reference is one `cart.ron`.
pub fn recipes_and_reference() -> (String, String) {
    let text = page("assets.md");
    let (recipes, reference) = text.split_once("\n## cart.ron").unwrap();
    (recipes.into(), reference.into())
}

pub fn examples(text: &str, language: &str) -> Vec<String> {
    let blocks = text.split("```").filter_map(|block| block.strip_prefix(language));
    blocks.map(String::from).collect()
}

#[test]
fn the_tour_compiles_with_the_assets_of_the_reference() {
    let folder = copy_of_fixture();
    let at = |name| folder.path().join(name);
    for picture in ["palette.png", "logo.png", "hero.png"] {
        fs::copy(at("sheet.png"), at(picture)).unwrap();
    }
    fs::copy(root().join("cart/worlds/islands.ron"), at("island.ron")).unwrap();
    fs::copy(root().join("sdk/examples/highwater/letters.png"), at("letters.png")).unwrap();
    let (_, reference) = recipes_and_reference();
    let assets = convert_fields(folder.path(), &examples(&reference, "ron").concat()).unwrap();

    // The first example is a whole cartridge, and the others are parts of its `main`.
    let examples = examples(&page("sdk.md"), "rust");
    let parts: String = examples[1..].iter().map(|part| format!("{{{part}}}")).collect();
    let main = examples[0].replace("screen.present();", &format!("{parts} screen.present();"));
    assert!(main.contains("Zone::enter"));
    scratch::build("tour", &main, &assets).unwrap_or_else(|errors| panic!("{errors}"));
}

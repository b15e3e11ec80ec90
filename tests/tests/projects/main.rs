//! Making, building, testing, watching and upgrading projects.

mod building;
mod harness;
mod making;
mod mistakes;
mod paths;
mod tutorial;
mod upgrading;
mod watching;

use image::RgbImage;
use std::path::Path;

fn picture(path: impl AsRef<Path>) -> RgbImage {
    image::open(path).unwrap().into_rgb8()
}

/// A whole `src/main.rs`, whose `main` has this body.
fn program(body: &str) -> String {
    format!(
        "#![no_std]\n#![no_main]\naxel8_sdk::entry!(main);\naxel8_sdk::assets!();\n\
         fn main(_console: axel8_sdk::Console) {{\n{body}\n}}\n"
    )
}

/// The line of such a program that its body starts at.
const BODY_LINE: usize = 6;

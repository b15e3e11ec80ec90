//! A cartridge as one web page: the machine as WebAssembly, the cartridge, and a script that
//! connects them to the browser.

mod strip;

pub use strip::bare_elf;

use anyhow::Result;
use axel8_machine::Parameter;
use axel8_play::console::{Control, DEFAULTS, SECOND_PAD_KEYS, key_name};
use axel8_play::{CartridgeFile, names, state::SLOTS};
use axel8_sdk::spec::sound::SAMPLE_RATE;
use axel8_sdk::{SCREEN_HEIGHT, SCREEN_WIDTH};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::GzEncoder};
use serde_json::json;
use std::env;
use std::io::Write;
use std::path::PathBuf;

const RUNTIME: &[u8] = include_bytes!("../../built/runtime.wasm");

/// The page's modules, each after those that it imports.
const MODULES: [&str; 11] = [
    include_str!("page/document.js"),
    include_str!("page/runtime.js"),
    include_str!("page/notices.js"),
    include_str!("page/stores.js"),
    include_str!("page/screen.js"),
    include_str!("page/speaker.js"),
    include_str!("page/input.js"),
    include_str!("page/gamepads.js"),
    include_str!("page/menu.js"),
    include_str!("page/bar.js"),
    include_str!("page/main.js"),
];

/// Controls that a page lacks, or whose keys it leaves to the browser.
const NOT_ON_PAGES: [Control; 6] = {
    use Control::*;
    [FastForward, Fullscreen, Screenshot, Gif, Graph, Profile]
};

/// The page that plays `file`.
pub fn page(file: &CartridgeFile, parameter: &Parameter) -> Result<String> {
    // In one script the modules share a scope, so they need no imports.
    let program = MODULES.into_iter().flat_map(str::lines);
    let program: Vec<&str> = program.filter(|line| !line.starts_with("import ")).collect();
    let slots = (1..=SLOTS).map(|slot| format!(r#"<option value="{slot}">Slot {slot}"#));
    let entry = |(label, keys): (&str, &[&str])| {
        let names: Vec<&str> = keys.iter().copied().map(key_name).collect();
        format!("<dt>{label}<dd>{}", names.join(", "))
    };
    let second_keys = page_keys().map(|(label, _)| label).zip(SECOND_PAD_KEYS.chunks(1));
    Ok(format!(
        include_str!("page/page.html"),
        title = file.title().replace('&', "&amp;").replace('<', "&lt;"),
        style = include_str!("page/page.css"),
        slots = String::from_iter(slots),
        keys = String::from_iter(page_keys().map(entry)),
        second_keys = String::from_iter(second_keys.map(entry)),
        notices = include_str!("page/notices.txt"),
        // Only `<` can end a script element early.
        bundle = bundle(file, parameter)?.to_string().replace('<', "\\u003c"),
        program = program.join("\n"),
        support = include_str!("page/support.js"),
    ))
}

/// What the list of keys calls each control of a page, and its keys.
fn page_keys() -> impl Iterator<Item = (&'static str, &'static [&'static str])> {
    let on_pages = DEFAULTS.into_iter().filter(|(control, ..)| !NOT_ON_PAGES.contains(control));
    on_pages.map(|(_, label, keys, _)| (label, keys))
}

/// The user's home folder, if what a page carries of the cartridge names a path in it.
///
/// The path cannot be taken out, as nothing tells a panic's file name from the game's own data.
pub fn exposed_home(file: &CartridgeFile) -> Option<PathBuf> {
    let home = env::home_dir().filter(|home| home.parent().is_some())?.join("");
    let text = home.as_os_str().as_encoded_bytes();
    let holds_it = |segment| file.contents(segment).windows(text.len()).any(|part| part == text);
    file.cartridge.segments().iter().any(holds_it).then_some(home)
}

/// What the script needs to know: `Bundle` in `page/document.js`.
fn bundle(file: &CartridgeFile, parameter: &Parameter) -> Result<serde_json::Value> {
    let bare = bare_elf(file);
    // The page's console knows the cartridge only as it is carried.
    let carried = CartridgeFile::load(bare.into(), file.data.clone())?;
    Ok(json!({
        "width": SCREEN_WIDTH,
        "height": SCREEN_HEIGHT,
        "sampleRate": SAMPLE_RATE,
        "controls": DEFAULTS.map(|(control, ..)| format!("{control:?}").to_uppercase()),
        "keys": Vec::from_iter(page_keys().flat_map(|(_, keys)| keys).chain(&SECOND_PAD_KEYS)),
        "name": names::words_of(file.title()),
        "stateOwner": names::state_owner(&carried),
        "parameter": parameter.as_str(),
        "runtime": pack(RUNTIME)?,
        "cartridge": pack(&carried.elf)?,
        "data": file.data.as_deref().map(pack).transpose()?,
    }))
}

fn pack(bytes: &[u8]) -> Result<String> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
    gzip.write_all(bytes)?;
    Ok(BASE64_STANDARD.encode(gzip.finish()?))
}

//! A cartridge as one web page: the machine as WebAssembly, the cartridge, and a script that
//! connects them to the browser.

use super::bare_elf;
use anyhow::Result;
use axel8_desktop::Icon;
use axel8_files::Manifest;
use axel8_machine::Parameter;
use axel8_play::console::{Control, DEFAULTS, SECOND_PAD_KEYS, key_name};
use axel8_play::{CartridgeFile, names, state::SLOTS};
use axel8_sdk::spec::sound::SAMPLE_RATE;
use axel8_sdk::{SCREEN_HEIGHT, SCREEN_WIDTH};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::GzEncoder};
use serde_json::json;
use std::io::Write;

pub static RUNTIME: &[u8] = include_bytes!("../../../built/runtime.wasm");

/// A browser shows it in a tab, and on a phone's home screen.
const ICON_SIDE: u32 = 96;

/// The page's modules, each after those that it imports.
const MODULES: [&str; 11] = [
    include_str!("document.js"),
    include_str!("runtime.js"),
    include_str!("notices.js"),
    include_str!("stores.js"),
    include_str!("screen.js"),
    include_str!("speaker.js"),
    include_str!("input.js"),
    include_str!("gamepads.js"),
    include_str!("menu.js"),
    include_str!("bar.js"),
    include_str!("main.js"),
];

/// Controls that a page lacks, or whose keys it leaves to the browser.
const NOT_ON_PAGES: [Control; 6] = {
    use Control::*;
    [FastForward, Fullscreen, Screenshot, Gif, Graph, Profile]
};

/// The page that plays `file`.
pub fn page(file: &CartridgeFile, parameter: &Parameter) -> Result<String> {
    let icon = Icon::of(file, ICON_SIDE)?.map(|icon| icon.png()).transpose()?;
    let label = file.label().map(|png| format!(r#"<img src="{}" alt="">"#, png_address(&png)));
    let byline = file.author().map(|author| format!("by {}", escape(author)));
    let slots = (1..=SLOTS).map(|slot| format!(r#"<option value="{slot}">Slot {slot}"#));
    let entry = |(label, keys): (&str, &[&str])| {
        let names: Vec<&str> = keys.iter().copied().map(key_name).collect();
        format!("<dt>{label}<dd>{}", names.join(", "))
    };
    let second_keys = page_keys().map(|(label, _)| label).zip(SECOND_PAD_KEYS.chunks(1));
    Ok(format!(
        include_str!("page.html"),
        title = escape(file.title()),
        byline = byline.unwrap_or_default(),
        icon = icon.map_or("data:,".into(), |png| png_address(&png)),
        label = label.unwrap_or_default(),
        style = include_str!("page.css"),
        slots = String::from_iter(slots),
        keys = String::from_iter(page_keys().map(entry)),
        second_keys = String::from_iter(second_keys.map(entry)),
        notices = include_str!("notices.txt"),
        // Only `<` can end a script element early.
        bundle = bundle(file, parameter)?.to_string().replace('<', "\\u003c"),
        program = program(),
        support = include_str!("support.js"),
    ))
}

/// The modules as one script. They then share a scope, so they need no imports, and every page is
/// smaller without their comments. No string in them spans lines.
fn program() -> String {
    let is_code = |line: &&str| {
        let is_comment = line.starts_with("/*") && line.ends_with("*/")
            || ["//", "* "].iter().any(|start| line.starts_with(start))
            || ["", "/**", "*", "*/"].contains(line);
        !is_comment && !line.starts_with("import ")
    };
    let lines = MODULES.into_iter().flat_map(str::lines).map(str::trim_start).filter(is_code);
    Vec::from_iter(lines).join("\n")
}

/// Text as it stands between tags.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

fn png_address(png: &[u8]) -> String {
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png))
}

/// What the list of keys calls each control of a page, and its keys.
fn page_keys() -> impl Iterator<Item = (&'static str, &'static [&'static str])> {
    let on_pages = DEFAULTS.into_iter().filter(|(control, ..)| !NOT_ON_PAGES.contains(control));
    on_pages.map(|(_, label, keys, _)| (label, keys))
}

/// What the script needs to know: `Bundle` in `document.js`.
fn bundle(file: &CartridgeFile, parameter: &Parameter) -> Result<serde_json::Value> {
    // The page has the label already.
    let manifest = file.manifest.clone().map(|manifest| Manifest { label: None, ..manifest });
    let bare = bare_elf(file, manifest.as_ref());
    // The page's console knows the cartridge only as it is carried.
    let carried = CartridgeFile::load(bare.into(), file.data.clone())?;
    Ok(json!({
        "width": SCREEN_WIDTH,
        "height": SCREEN_HEIGHT,
        "sampleRate": SAMPLE_RATE,
        "controls": DEFAULTS.map(|(control, ..)| format!("{control:?}").to_uppercase()),
        "keys": Vec::from_iter(page_keys().flat_map(|(_, keys)| keys).chain(&SECOND_PAD_KEYS)),
        "name": names::words_of(file.title()),
        "title": carried.title(),
        "saveId": carried.save_id(),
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

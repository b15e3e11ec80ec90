//! What Windows reads from a program's file: its kind, its icon and its name.

use anyhow::Result;
use axel8_desktop::Icon;
use axel8_play::CartridgeFile;
use editpe::constants::{
    IMAGE_SUBSYSTEM_WINDOWS_GUI, VS_COMPANY_NAME, VS_FILE_DESCRIPTION, VS_PRODUCT_NAME,
};
use editpe::types::VersionU16;
use editpe::{Image, VersionInfo, VersionStringTable};

/// Explorer shrinks the largest size to any other.
const ICON_SIDE: u32 = 256;
/// American English, in UTF-16. Windows falls back to it for any user.
const LANGUAGE: VersionU16 = VersionU16 { major: 0x0409, minor: 1200 };

/// The program as one that opens no console window, with the game's icon and names.
pub fn dress(program: &[u8], file: &CartridgeFile) -> Result<Vec<u8>> {
    let mut image = Image::parse(program)?;
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    if let Some(icon) = Icon::of(file, ICON_SIDE)? {
        resources.set_main_icon(icon_file(&icon.png()?))?;
    }
    resources.set_version_info(&names(file))?;
    image.set_resource_directory(resources)?;
    image.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
    Ok(image.data().to_vec())
}

fn names(file: &CartridgeFile) -> VersionInfo {
    let title = Some(file.title());
    let names =
        [(VS_FILE_DESCRIPTION, title), (VS_PRODUCT_NAME, title), (VS_COMPANY_NAME, file.author())];
    let strings = names.into_iter().filter_map(|(key, name)| Some((key.into(), name?.into())));
    let key = format!("{:04x}{:04x}", LANGUAGE.major, LANGUAGE.minor);
    let table = VersionStringTable { key, strings: strings.collect() };
    VersionInfo { strings: vec![table], vars: vec![LANGUAGE], ..VersionInfo::default() }
}

/// An `.ico` file of one picture.
fn icon_file(png: &[u8]) -> Vec<u8> {
    // A list of one icon. It is 256 pixels a side, with no palette, one plane and 32 bits.
    const HEAD: [u8; 14] = [0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 1, 0, 32, 0];
    const PICTURE_OFFSET: u32 = 22;
    [&HEAD[..], &(png.len() as u32).to_le_bytes(), &PICTURE_OFFSET.to_le_bytes(), png].concat()
}

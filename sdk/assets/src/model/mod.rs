//! Assets as plain data, in the machine's units. Nothing here knows a file's format, or Rust.

pub mod font;
pub mod grid;
pub mod level;
pub mod map;
pub mod objects;
pub mod palette;
pub mod picture;
mod reduce;
pub mod score;
pub mod sheet;
pub mod sound;

use sheet::Sheet;

/// The name of the item that every cartridge has.
pub const PALETTE: &str = "PALETTE";

/// An item's place in the list of them, by which another refers to it.
pub type Id = usize;

pub struct Item {
    /// Its name in Rust. One that starts with `_` is only for other items to refer to.
    pub name: String,
    pub asset: Asset,
}

pub enum Asset {
    /// An entry of the palette.
    Color(u8),
    /// A sheet of one, which is not an array.
    Sprite(Sheet),
    Sheet(Sheet),
    Animation(sheet::Animation),
    Map(map::Map),
    /// The type of all the objects.
    Kinds(objects::Kinds),
    /// The item that has their type, and the objects.
    Objects(Id, Vec<objects::Object>),
    Font(font::Font),
    World(Vec<u8>),
    Model(Vec<u8>),
    Instrument(sound::Instrument),
    Effect(sound::Effect),
    Music(sound::Music),
}

impl Asset {
    /// About what it takes of ROM.
    pub fn rom_bytes(&self) -> usize {
        match self {
            Self::Color(_) | Self::Kinds(_) => 0,
            Self::Sprite(sheet) | Self::Sheet(sheet) => sheet.rom_bytes(),
            Self::Animation(animation) => size_of_val(&*animation.steps),
            Self::Map(map) => map.rom_bytes(),
            Self::Objects(_, objects) => objects.iter().map(objects::Object::rom_bytes).sum(),
            Self::Font(font) => font.rom_bytes(),
            Self::World(bytes) | Self::Model(bytes) => bytes.len(),
            Self::Instrument(instrument) => size_of_val(&*instrument.wobble),
            Self::Effect(effect) => effect.notes.len() * sound::NOTE_BYTES,
            Self::Music(music) => music.tracks.iter().flatten().count() * sound::NOTE_BYTES,
        }
    }

    /// The sprites of an asset that is known to have some.
    pub fn sheet(&self) -> &Sheet {
        match self {
            Self::Sprite(sheet) | Self::Sheet(sheet) => sheet,
            _ => unreachable!("only sprites are referred to as a sheet"),
        }
    }
}

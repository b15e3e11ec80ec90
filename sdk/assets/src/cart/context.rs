//! What the fields of `cart.ron` share while they are converted.

use crate::files::FileError;
use crate::import::Inputs;
use crate::model::palette::Palette;
use crate::model::{Asset, Id, Item, PALETTE};
use crate::source::Source;
use axel8_sdk::spec::memory::ROM;
use std::collections::HashSet;
use std::path::PathBuf;

/// The most assets in a cartridge, colours included.
const MAX_NAMES: usize = 8192;

pub struct Context<'a> {
    /// `cart.ron`.
    pub source: Source<'a>,
    pub inputs: Inputs<'a>,
    pub palette: Palette,
    pub items: Vec<Item>,
    pub warnings: Vec<String>,
    names: HashSet<String>,
    rom_bytes: usize,
}

impl<'a> Context<'a> {
    pub fn new(source: Source<'a>, inputs: &'a mut Vec<PathBuf>, own_colors: usize) -> Self {
        Self {
            source,
            inputs: Inputs(inputs),
            palette: Palette::new(own_colors),
            items: Vec::new(),
            warnings: Vec::new(),
            names: [PALETTE.into()].into(),
            rom_bytes: 0,
        }
    }

    /// For `map_err`: places a cause at `part`, which is a string in `cart.ron`.
    pub fn blame<'b>(&self, part: &'b str) -> impl Fn(String) -> FileError + use<'a, 'b> {
        let source = self.source;
        move |cause| source.error(part, cause)
    }

    /// Finds a file that `cart.ron` names, and notes that the assets depend on it.
    pub fn input(&mut self, name: &str) -> Result<PathBuf, FileError> {
        self.inputs.find(self.source.path, name).map_err(self.blame(name))
    }

    /// The Rust name for an asset, if no other has it yet.
    pub fn item_name(&self, name: &str) -> Result<String, FileError> {
        self.check_name(name).map_err(self.blame(name))
    }

    fn check_name(&self, name: &str) -> Result<String, String> {
        let item = name.to_ascii_uppercase().replace(['-', ' '], "_");
        let allowed = |character: char| character.is_ascii_alphanumeric() || character == '_';
        if !item.starts_with(|first: char| first.is_ascii_alphabetic())
            || !item.chars().all(allowed)
        {
            Err(format!(
                "{name:?} cannot be a name: use letters, digits and _, with a letter first"
            ))
        } else if self.names.len() > MAX_NAMES {
            Err(format!("this is one name too many: the limit is {MAX_NAMES}"))
        } else if self.names.contains(&item) {
            Err(format!("{name:?} would be a second `assets::{item}`: give it another name"))
        } else {
            Ok(item)
        }
    }

    /// Adds the asset that `cart.ron` calls `name`.
    pub fn add(&mut self, name: &str, asset: Asset) -> Result<Id, FileError> {
        let item = self.item_name(name)?;
        self.push(item, asset).map_err(self.blame(name))
    }

    /// Adds an asset that comes with the one called `owner`, and is named after that.
    pub fn add_part(&mut self, owner: &str, part: &str, asset: Asset) -> Result<Id, FileError> {
        let is_gap = |character: char| character.is_ascii() && !character.is_ascii_alphanumeric();
        let item = self.check_name(&format!("{owner} {}", part.trim().replace(is_gap, "_")));
        item.and_then(|item| self.push(item, asset)).map_err(self.blame(owner))
    }

    /// Adds an asset that has no name in `cart.ron`. `owner` is to blame if it does not fit.
    pub fn add_unnamed(&mut self, owner: &str, asset: Asset) -> Result<Id, FileError> {
        self.push(format!("_{}", self.items.len()), asset).map_err(self.blame(owner))
    }

    /// Counts what an asset takes of ROM, so that too much is refused before it is compiled.
    fn push(&mut self, name: String, asset: Asset) -> Result<Id, String> {
        self.rom_bytes += asset.rom_bytes();
        if self.rom_bytes > ROM.size() {
            return Err("with this, the assets are too big for ROM's 4 MB".into());
        }
        self.names.insert(name.clone());
        self.items.push(Item { name, asset });
        Ok(self.items.len() - 1)
    }
}

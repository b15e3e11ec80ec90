//! The Rust module that is being written.

use super::Conversion;
use super::source::Source;
use crate::files::FileError;
use axel8_sdk::spec::memory::ROM;
use std::collections::HashSet;
use std::fmt::Display;
use std::path::PathBuf;

/// The item that the module always has.
pub const PALETTE: &str = "PALETTE";
/// The path of the SDK's sound types.
pub const SOUND: &str = "::axel8_sdk::sound";
/// The most assets in a cartridge, colours included.
const MAX_NAMES: usize = 8192;

pub struct Module<'a> {
    /// `cart.ron`.
    pub source: Source<'a>,
    conversion: Conversion,
    inputs: &'a mut Vec<PathBuf>,
    items: HashSet<String>,
    rom_bytes: usize,
}

impl<'a> Module<'a> {
    pub fn new(source: Source<'a>, inputs: &'a mut Vec<PathBuf>) -> Self {
        let conversion = Conversion::default();
        Self { source, conversion, inputs, items: [PALETTE.into()].into(), rom_bytes: 0 }
    }

    /// Finds a file that `cart.ron` names, and notes that the assets depend on it.
    pub fn input(&mut self, name: &str) -> Result<PathBuf, FileError> {
        // Either slash serves on every host, so that a project can move.
        let path = self.source.path.with_file_name("").join(name.replace('\\', "/"));
        self.inputs.push(path.clone());
        if name.contains(char::is_control) || !path.is_file() {
            return Err(self.source.error(name, format_args!("there is no file {name:?}")));
        }
        Ok(path)
    }

    /// The Rust name for an asset, which no other may have.
    pub fn claim(&mut self, name: &str) -> Result<String, FileError> {
        let item = name.to_ascii_uppercase().replace(['-', ' '], "_");
        let allowed = |character: char| character.is_ascii_alphanumeric() || character == '_';
        let message = if !item.starts_with(|first: char| first.is_ascii_alphabetic())
            || !item.chars().all(allowed)
        {
            format!("{name:?} cannot be a name: use letters, digits and _, with a letter first")
        } else if self.items.len() > MAX_NAMES {
            format!("this is one name too many: the limit is {MAX_NAMES}")
        } else if !self.items.insert(item.clone()) {
            format!("{name:?} would be a second `assets::{item}`: give it another name")
        } else {
            return Ok(item);
        };
        Err(self.source.error(name, message))
    }

    /// Counts what the asset `name` takes of ROM, so that too much is refused before it is compiled.
    pub fn spend(&mut self, name: &str, bytes: usize) -> Result<(), FileError> {
        self.rom_bytes += bytes;
        if self.rom_bytes > ROM.size() {
            return Err(self
                .source
                .error(name, "with this, the assets are too big for ROM's 4 MB"));
        }
        Ok(())
    }

    /// An expression for a reference to `bytes`, which belong to the asset `name`.
    pub fn blob(&mut self, name: &str, bytes: Vec<u8>) -> Result<String, FileError> {
        self.spend(name, bytes.len())?;
        let file = format!("asset-{}.bin", self.conversion.blobs.len());
        let expression = format!("include_bytes!({file:?})");
        self.conversion.blobs.push((file, bytes));
        Ok(expression)
    }

    /// Adds a documented static.
    pub fn define(&mut self, doc: &str, item: &str, kind: &str, value: impl Display) {
        self.line(format!("/// {doc}\npub static {item}: {kind} = {value};"));
    }

    pub fn line(&mut self, code: String) {
        self.conversion.code += &(code + "\n");
    }

    pub fn finish(self) -> Conversion {
        self.conversion
    }
}

/// Rust's array of these expressions.
pub fn array(elements: impl IntoIterator<Item = String>) -> String {
    format!(
        "[{}]",
        elements.into_iter().map(|element| format!("\n    {element},")).collect::<String>()
    )
}

//! The colour tables of a stored world, for the converter that adds a cartridge's own colours.

use super::format::{Head, MAGIC};
use super::{ColorTable, FIRST_COLOR, FOG_BANDS};
use axel8_sdk::spec::PALETTE_COLORS;
use core::mem::offset_of;

/// A stored world's palette, and the tables that turn its entries into others.
#[derive(Debug)]
pub struct Tables<'a> {
    /// Red, green and blue of each entry.
    pub palette: &'a mut [[u8; 3]; PALETTE_COLORS],
    /// What each colour turns into in shadow.
    pub shadow: &'a mut ColorTable,
    /// The same for each band of fog.
    pub fog: &'a mut [ColorTable; FOG_BANDS],
}

impl<'a> Tables<'a> {
    /// The tables in the bytes of a world, if there are enough.
    pub fn of(world: &'a mut [u8]) -> Option<Self> {
        let header = if *world.get(MAGIC.len())? == 1 { 1 } else { 4 };
        let head = world.get_mut(MAGIC.len() + header..)?;
        let (before, fog) = head.split_at_mut_checked(offset_of!(Head, fog))?;
        let (before, shadow) = before.split_at_mut(offset_of!(Head, shadow));
        Some(Self {
            palette: before[offset_of!(Head, palette)..].as_chunks_mut().0.first_chunk_mut()?,
            shadow: shadow.first_chunk_mut()?,
            fog: fog.as_chunks_mut().0.first_chunk_mut()?,
        })
    }

    /// Stores those of a cartridge's colours that [`World::set_palette`](super::World::set_palette)
    /// writes over, so that it leaves them as they are.
    pub fn set_own_colors(&mut self, colors: &[[u8; 3]]) {
        for (entry, color) in self.palette.iter_mut().zip(colors).skip(FIRST_COLOR) {
            *entry = *color;
        }
    }
}

//! The stored form of a world: a header, the [`Body`], and the [`SlabMaps`] if it has any.

use super::{BLOCK, ColorTable, FOG_BANDS, Map, SIZE, SKY_SHADES, World};
use axel8_sdk::spec::PALETTE_COLORS;
use core::fmt;

pub(super) const MAGIC: [u8; 7] = *b"AX8WRLD";
pub(super) const VERSION: u8 = 1;

/// What every world has, in the order that it is stored.
#[derive(Debug)]
#[repr(C)]
pub(crate) struct Body {
    /// The lowest floor, and the highest floor or slab.
    pub range: [u8; 2],
    pub palette: [[u8; 3]; PALETTE_COLORS],
    pub sky: [u8; SKY_SHADES],
    pub shadow: ColorTable,
    pub fog: [ColorTable; FOG_BANDS],
    pub block_peaks: [[u8; SIZE / BLOCK]; SIZE / BLOCK],
    pub heights: Map,
    pub colors: Map,
    pub far_colors: Map,
    pub ceilings: Map,
}

/// Bottoms, tops, bottom colours and top colours. A cell has a slab if its top is above both its
/// bottom and its floor. `slab_maps` says what the other cells hold.
pub(crate) type SlabMaps = [Map; 4];

/// Why some bytes are not a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorldError {
    /// They do not begin as a world does.
    NotAWorld,
    /// They are in this other version of the format.
    Version(u8),
    /// There are too few or too many.
    Length,
}

impl fmt::Display for WorldError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotAWorld => formatter.write_str("the data is not a world"),
            Self::Version(version) => {
                write!(formatter, "the world has format version {version}, and not {VERSION}")
            }
            Self::Length => {
                formatter.write_str("the world is cut short, or has bytes after its end")
            }
        }
    }
}

impl core::error::Error for WorldError {}

impl World {
    /// Checks the header and the length, and copies nothing. Any contents are safe to draw.
    pub fn parse(bytes: &'static [u8]) -> Result<Self, WorldError> {
        let rest = match bytes.strip_prefix(&MAGIC).ok_or(WorldError::NotAWorld)? {
            [VERSION, rest @ ..] => rest,
            [version, ..] => return Err(WorldError::Version(*version)),
            [] => return Err(WorldError::Length),
        };
        let (body, rest) =
            rest.split_first_chunk::<{ size_of::<Body>() }>().ok_or(WorldError::Length)?;
        let slabs = match rest.as_chunks() {
            ([], []) => None,
            (maps, []) => Some(maps.try_into().map_err(|_| WorldError::Length)?),
            _ => return Err(WorldError::Length),
        };
        const { assert!(align_of::<Body>() == 1) };
        // SAFETY: the sizes match, and `Body` holds only arrays of bytes, so any bytes are one.
        Ok(Self { body: unsafe { &*body.as_ptr().cast() }, slabs })
    }
}

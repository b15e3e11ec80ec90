//! The stored form of a world: a header, the [`Head`], the maps, and the slabs if it has any.
//!
//! Version 1 holds 256 x 256 cells, and version 2 the larger sizes. A world is always written in the
//! lowest version that holds it, so every cartridge ever built can read one of 256.

use super::grid::Grid;
use super::slabs::SlabHeights;
use super::{BLOCK, CELLS, ColorTable, FOG_BANDS, Map, SIZE, SKY_SHADES, World};
use axel8_sdk::spec::PALETTE_COLORS;
use core::fmt;

pub(super) const MAGIC: [u8; 7] = *b"AX8WRLD";
const NEWEST_VERSION: u8 = 2;
/// A first palette entry that says that the second is the way to the sun.
pub(super) const SUN_MARK: [u8; 3] = *b"SUN";

/// What every world begins with, in the order that it is stored.
#[derive(Debug)]
#[repr(C)]
pub(crate) struct Head {
    /// The lowest floor, and the highest floor or slab.
    pub range: [u8; 2],
    pub palette: [[u8; 3]; PALETTE_COLORS],
    pub sky: [u8; SKY_SHADES],
    pub shadow: ColorTable,
    pub fog: [ColorTable; FOG_BANDS],
    pub block_peaks: [[u8; SIZE / BLOCK]; SIZE / BLOCK],
}

/// What colours a pixel of terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Surface {
    Floor,
    BlurredFloor,
    FarthestFloor,
    SlabBottom,
    SlabTop,
}

impl Surface {
    pub const ALL: [Self; 5] =
        [Self::Floor, Self::BlurredFloor, Self::FarthestFloor, Self::SlabBottom, Self::SlabTop];
}

/// Where each part of a world of one size lies, counted in maps.
pub(super) struct Contents {
    heights: u8,
    /// The first map and the coarseness of each [`Surface`].
    colors: [(u8, u8); 5],
    ceilings: u8,
    /// How many maps there are without slabs, and with them.
    counts: [u8; 2],
}

/// For 256, 512 and 1024 cells a side.
static CONTENTS: [Contents; 3] = [
    Contents {
        heights: 0,
        colors: [(1, 0), (2, 0), (2, 0), (6, 0), (7, 0)],
        ceilings: 3,
        counts: [4, 8],
    },
    Contents {
        heights: 2,
        colors: [(6, 0), (10, 0), (14, 1), (19, 1), (20, 1)],
        ceilings: 15,
        counts: [19, 21],
    },
    Contents {
        heights: 2,
        colors: [(18, 0), (34, 1), (38, 2), (43, 1), (47, 1)],
        ceilings: 39,
        counts: [43, 51],
    },
];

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
            Self::Version(version) => write!(
                formatter,
                "the world has format version {version}, and this cartridge reads 1 to {NEWEST_VERSION}"
            ),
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
        let (scale, tiles, rest) = match *bytes.strip_prefix(&MAGIC).ok_or(WorldError::NotAWorld)? {
            [1, ref rest @ ..] => (0, 0, rest),
            [2, scale @ 1..=2, low, high, ref rest @ ..] => {
                (scale, u16::from_le_bytes([low, high]).into(), rest)
            }
            [2, _, _, _, ..] => return Err(WorldError::NotAWorld),
            [] | [2, ..] => return Err(WorldError::Length),
            [version, ..] => return Err(WorldError::Version(version)),
        };
        let (head, body) =
            rest.split_first_chunk::<{ size_of::<Head>() }>().ok_or(WorldError::Length)?;
        let [plain, with_slabs] = CONTENTS[usize::from(scale)].counts.map(usize::from);
        let has_slabs = if scale == 0 { body.len() > plain * CELLS } else { tiles > 0 };
        let length = match has_slabs {
            true => with_slabs * CELLS + SlabHeights::tiled_length(scale, tiles),
            false => plain * CELLS,
        };
        if body.len() != length {
            return Err(WorldError::Length);
        }
        const { assert!(align_of::<Head>() == 1) };
        // SAFETY: the sizes match, and `Head` holds only arrays of bytes, so any bytes are one.
        let head = unsafe { &*head.as_ptr().cast() };
        let has_bare_cells = scale == 0 && has_bare_cells(body.as_chunks().0);
        Ok(Self { head, body, scale, has_slabs, has_bare_cells, store: None })
    }

    #[inline(always)]
    fn contents(&self) -> &'static Contents {
        &CONTENTS[usize::from(self.scale)]
    }

    #[inline(always)]
    pub(super) fn maps_from(&self, first: u8) -> &'static [Map] {
        &self.body.as_chunks().0[first.into()..]
    }

    /// The floor's heights, a page to a map.
    #[inline(always)]
    pub(crate) fn height_pages(&self) -> &'static [Map] {
        self.maps_from(self.contents().heights)
    }

    /// The colours of a surface. Only a world with slabs has theirs.
    #[inline(always)]
    pub(crate) fn color_grid(&self, surface: Surface) -> Grid {
        let (first, coarseness) = self.contents().colors[surface as usize];
        Grid { maps: self.maps_from(first), coarseness }
    }

    /// The highest floor or slab that blending can give in each square of the world, row by row, and
    /// the logarithm of how many squares make a side: 256 or 512.
    #[inline(always)]
    pub(crate) fn ceilings(&self) -> (&'static [u8], u32) {
        let side_shift = SIZE.ilog2() + u32::from(self.scale > 0);
        let ceilings = self.maps_from(self.contents().ceilings).as_flattened();
        (&ceilings[..1 << (2 * side_shift)], side_shift)
    }

    /// The bottoms and tops of the slabs, if there are any.
    #[inline(always)]
    pub(crate) fn slab_heights(&self) -> Option<SlabHeights> {
        if !self.has_slabs {
            return None;
        }
        let [plain, with_slabs] = self.contents().counts;
        Some(match self.scale {
            0 => SlabHeights::Whole(self.maps_from(plain).first_chunk()?),
            scale => SlabHeights::tiled(&self.body[usize::from(with_slabs) * CELLS..], scale),
        })
    }
}

/// Whether a world of 256 lacks the floor's colour in a cell that is out of every slab's reach.
fn has_bare_cells(maps: &[Map]) -> bool {
    /// Every square of 3 x 3 cells has an index that is a multiple of this.
    const STRIDE: usize = 7;
    let [_, floor_colors, _, _, _, tops, _, top_colors] = maps else { return false };
    let out_of_reach = (0..CELLS).step_by(STRIDE).find(|&cell| tops[cell] == 0);
    out_of_reach.is_some_and(|cell| top_colors[cell] != floor_colors[cell])
}

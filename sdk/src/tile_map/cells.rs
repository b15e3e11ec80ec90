//! What a map's cells hold.
//!
//! A flipped tile, or a stack of tiles from several layers, is made into a sprite of its own while
//! the cartridge builds. ROM is plentiful, and such a variant draws as fast as any other tile.

/// How a tile is flipped. The transposing comes first, as in Tiled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Flip {
    /// Left and right are swapped.
    pub x: bool,
    /// Top and bottom are swapped.
    pub y: bool,
    /// Rows and columns are swapped. With `x` this is a quarter turn clockwise.
    pub transposed: bool,
}

impl Flip {
    /// The tile as it was drawn.
    pub const NONE: Self = Self { x: false, y: false, transposed: false };
    /// Mirrored.
    pub const X: Self = Self { x: true, ..Self::NONE };
    /// Upside down.
    pub const Y: Self = Self { y: true, ..Self::NONE };

    /// The tile after this many quarter turns clockwise.
    pub const fn turned(quarters: i32) -> Self {
        let quarters = quarters.rem_euclid(4);
        Self { x: matches!(quarters, 1 | 2), y: quarters >= 2, transposed: quarters % 2 == 1 }
    }
}

/// What a flipped or stacked cell is to a game. `cart.ron` writes these for you.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileVariant {
    /// The tile, or the top one.
    pub tile: u16,
    /// How that is flipped.
    pub flip: Flip,
    /// Whether other tiles show under it.
    pub is_stack: bool,
}

impl TileVariant {
    /// What a cell holds to show the variant of this number. Counting down from the empty cell
    /// gives small negative numbers, which the machine handles fastest.
    pub const fn cell(index: usize) -> u16 {
        u16::MAX - 1 - index as u16
    }
}

/// What a map's tiles are numbered in: `u8` or `u16`.
pub trait TileNumber: Number {}

impl TileNumber for u8 {}
impl TileNumber for u16 {}

/// The cells of a map: an array or a slice of [`TileNumber`]s.
pub trait Cells: AsRef<[Self::Tile]> + AsMut<[Self::Tile]> {
    /// `u8` or `u16`.
    type Tile: TileNumber;
}

impl<Tile: TileNumber> Cells for [Tile] {
    type Tile = Tile;
}

impl<Tile: TileNumber, const COUNT: usize> Cells for [Tile; COUNT] {
    type Tile = Tile;
}

/// The part of [`TileNumber`] that only this crate can name.
pub trait Number: Copy + Eq + Into<usize> {
    const EMPTY: Self;

    fn narrow(tile: u16) -> Self;

    /// Which variant this cell shows, unless it is a tile's own number. An empty cell may give a
    /// number past all of them.
    fn variant(self) -> Option<usize>;
}

impl Number for u8 {
    const EMPTY: Self = Self::MAX;

    #[inline(always)]
    fn narrow(tile: u16) -> Self {
        tile as u8
    }

    #[inline(always)]
    fn variant(self) -> Option<usize> {
        None
    }
}

impl Number for u16 {
    const EMPTY: Self = Self::MAX;

    #[inline(always)]
    fn narrow(tile: u16) -> Self {
        tile
    }

    #[inline(always)]
    fn variant(self) -> Option<usize> {
        let signed = isize::from(self as i16);
        (signed < 0).then(|| (-2 - signed) as usize)
    }
}

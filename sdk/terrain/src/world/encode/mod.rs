//! Turning plain maps into a stored world, with the data that renderers derive from them.

mod slabs;
mod square;

use super::format::{MAGIC, SUN_MARK};
use super::{BLOCK, ColorTable, FOG_BANDS, SIZE, SIZES, SKY_SHADES, Slab};
use alloc::vec::Vec;
use axel8_sdk::{Palette, Rgb};
use square::Square;

/// The greatest side of the maps that need not have a value for every cell.
const HALF_DETAIL: usize = 2 * SIZE;

/// What a world is made from. Each map is a square with a side from [`SIZES`], row by row from the
/// north-west.
#[derive(Clone, Debug)]
pub struct Source {
    /// The floor's heights.
    pub heights: Vec<u8>,
    /// The floor's colours, already lit.
    pub colors: Vec<u8>,
    /// The floor's colours, blurred for the distance. If it is empty, `colors` serves.
    pub far_colors: Vec<u8>,
    /// The slabs. It may be left empty.
    pub slabs: Vec<Option<Slab>>,
    /// The colours. Those below [`FIRST_COLOR`](super::FIRST_COLOR) are not used.
    pub palette: Palette,
    /// The fog tables, nearest first. The last should turn every colour into `sky[0]`.
    pub fog: [ColorTable; FOG_BANDS],
    /// What each colour turns into in shadow.
    pub shadow: ColorTable,
    /// The sky's colours, from the horizon up. Renderers dither where they change.
    pub sky: [u8; SKY_SHADES],
}

impl Source {
    /// Records the way to the sun, as a unit vector of east, south and up, for
    /// [`World::sun`](super::World::sun). It is kept in the first two entries of `palette`.
    pub fn set_sun(&mut self, direction: [f32; 3]) {
        let parts = direction.map(|part| ((part * 127.0) as i8).cast_unsigned());
        for (entry, [red, green, blue]) in self.palette.iter_mut().zip([SUN_MARK, parts]) {
            *entry = Rgb::new(red, green, blue);
        }
    }

    /// The bytes that [`World::parse`](super::World::parse) reads.
    ///
    /// # Panics
    ///
    /// If a map has the wrong length.
    pub fn encode(&self) -> Vec<u8> {
        let size = self.size();
        let heights = Square::new(self.heights.clone());
        let slabs = self.real_slabs();
        let mut tops = heights.clone();
        for (top, slab) in tops.values.iter_mut().zip(&slabs) {
            *top = slab.map_or(*top, |slab| slab.top);
        }
        let colors = Square::new(self.colors.clone());
        let has_slabs = slabs.iter().any(Option::is_some);
        let slab_maps = has_slabs.then(|| slabs::spread(&slabs, &heights, &colors));
        let blurred = match self.far_colors.is_empty() {
            true => colors.clone(),
            false => Square::new(self.far_colors.clone()),
        };
        let ceilings = tops.highest(size.min(HALF_DETAIL), 0, 1);

        let mut bytes = Vec::from(MAGIC);
        if size == SIZE {
            bytes.push(1);
            bytes.extend(self.head(&tops));
            let maps = [heights, colors, blurred, ceilings].into_iter();
            maps.chain(slab_maps.into_iter().flatten()).for_each(|map| bytes.extend(map.values));
            return bytes;
        }
        let (tiles, tile_count) = match &slab_maps {
            Some([bottoms, tops, ..]) => slabs::tiled(bottoms, tops),
            None => (Vec::new(), 0),
        };
        let blurred = blurred.typical_colors(HALF_DETAIL, &self.palette);
        let farthest = blurred.typical_colors(SIZE, &self.palette);
        bytes.extend([2, (size / SIZE).ilog2() as u8]);
        bytes.extend(tile_count.to_le_bytes());
        bytes.extend(self.head(&tops));
        bytes.extend(heights.mean_heights(SIZE).values);
        bytes.extend(&farthest.values);
        for map in [heights, colors, blurred, farthest] {
            bytes.extend(map.paged(size));
        }
        bytes.extend(ceilings.values);
        for colors in slab_maps.iter().flat_map(|maps| &maps[2..]) {
            bytes.extend(colors.typical_colors(size / 2, &self.palette).paged(size));
        }
        bytes.extend(tiles);
        bytes
    }

    /// The cells along a side, once the maps' lengths are checked.
    fn size(&self) -> usize {
        let cells = self.heights.len();
        let size = SIZES.into_iter().find(|size| size * size == cells);
        assert_eq!(self.colors.len(), cells, "there is a colour for each height");
        for length in [self.slabs.len(), self.far_colors.len()] {
            assert!([0, cells].contains(&length), "an optional map has all cells or none");
        }
        size.expect("a map is a square of 256, 512 or 1024 cells a side")
    }

    /// The slabs, less those that have no thickness or are buried.
    fn real_slabs(&self) -> Vec<Option<Slab>> {
        let real = |(slab, &floor): (&Option<Slab>, &u8)| {
            slab.filter(|slab| slab.top > slab.bottom.max(floor))
        };
        self.slabs.iter().zip(&self.heights).map(real).collect()
    }

    /// The bytes of a `Head`.
    fn head(&self, tops: &Square) -> Vec<u8> {
        let block = BLOCK * tops.side / SIZE;
        let mut bytes = Vec::new();
        bytes.extend(self.heights.iter().min());
        bytes.extend(tops.values.iter().max());
        bytes.extend(self.palette.iter().flat_map(|color| [color.red, color.green, color.blue]));
        bytes.extend(self.sky);
        bytes.extend(self.shadow);
        bytes.extend(self.fog.as_flattened());
        bytes.extend(tops.highest(SIZE / BLOCK, block, block).values);
        bytes
    }
}

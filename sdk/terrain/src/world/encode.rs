//! Turning plain maps into a stored world, with the data that renderers derive from them.

use super::format::{MAGIC, VERSION};
use super::slab_maps;
use super::{BLOCK, CELLS, ColorTable, FOG_BANDS, SIZE, SKY_SHADES, Slab, cell_index};
use alloc::vec::Vec;
use axel8_sdk::{Palette, Rgb};

/// What a world is made from. Each map has [`CELLS`] entries, row by row from the north-west.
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
    /// The bytes that [`World::parse`](super::World::parse) reads.
    ///
    /// # Panics
    ///
    /// If a map has the wrong length.
    pub fn encode(&self) -> Vec<u8> {
        assert_eq!(
            [self.heights.len(), self.colors.len()],
            [CELLS; 2],
            "a map has 256 x 256 cells"
        );
        for length in [self.slabs.len(), self.far_colors.len()] {
            assert!([0, CELLS].contains(&length), "an optional map has all cells or none");
        }
        let tops = map(|x, y| self.top(cell_index(x, y)));
        let mut bytes = Vec::from(MAGIC);
        bytes.push(VERSION);
        bytes.extend(self.heights.iter().min().into_iter().chain(tops.iter().max()));
        bytes.extend(self.palette.iter().flat_map(|&color| parts(color)));
        bytes.extend(self.sky);
        bytes.extend(self.shadow);
        bytes.extend(self.fog.as_flattened());
        bytes.extend(block_peaks(&tops));
        bytes.extend(&self.heights);
        bytes.extend(&self.colors);
        bytes.extend(if self.far_colors.is_empty() { &self.colors } else { &self.far_colors });
        let top = |x, y| tops[cell_index(x, y)];
        bytes.extend(map(|x, y| {
            top(x, y).max(top(x + 1, y)).max(top(x, y + 1)).max(top(x + 1, y + 1))
        }));
        if (0..CELLS).any(|cell| self.slab(cell).is_some()) {
            let slabs: Vec<_> = (0..CELLS).map(|cell| self.slab(cell)).collect();
            bytes.extend(slab_maps::encode(&slabs, &self.heights));
        }
        bytes
    }

    fn slab(&self, cell: usize) -> Option<Slab> {
        self.slabs
            .get(cell)
            .copied()
            .flatten()
            .filter(|slab| slab.top > slab.bottom.max(self.heights[cell]))
    }

    fn top(&self, cell: usize) -> u8 {
        self.heights[cell].max(self.slab(cell).map_or(0, |slab| slab.top))
    }
}

fn parts(color: Rgb) -> [u8; 3] {
    [color.red, color.green, color.blue]
}

fn map(mut value: impl FnMut(i32, i32) -> u8) -> Vec<u8> {
    (0..CELLS).map(|cell| value((cell % SIZE) as i32, (cell / SIZE) as i32)).collect()
}

fn block_peaks(tops: &[u8]) -> impl Iterator<Item = u8> {
    let around =
        |block: usize| (block as i32 - 1) * BLOCK as i32..(block as i32 + 2) * BLOCK as i32;
    let blocks = SIZE / BLOCK;
    (0..blocks * blocks).map(move |block| {
        let row = |y| around(block % blocks).map(move |x| tops[cell_index(x, y)]);
        around(block / blocks).flat_map(row).fold(0, u8::max)
    })
}

//! Turning plain maps into a stored world, with the data that renderers derive from them.

use super::format::{MAGIC, VERSION};
use super::{BLOCK, CELLS, ColorTable, FIRST_COLOR, FOG_BANDS, SIZE, SKY_SHADES, Slab, cell_index};
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use axel8_sdk::spec::PALETTE_COLORS;
use axel8_sdk::{Palette, Rgb};

/// What a world is made from. Each map has [`CELLS`] entries, row by row from the north-west.
#[derive(Clone, Debug)]
pub struct Source {
    /// The floor's heights.
    pub heights: Vec<u8>,
    /// The floor's colours, already lit.
    pub colors: Vec<u8>,
    /// The slabs. It may be left empty.
    pub slabs: Vec<Option<Slab>>,
    /// The colours. Those below [`FIRST_COLOR`] are not used.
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
        assert!([0, CELLS].contains(&self.slabs.len()), "slabs are for all cells or none");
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
        bytes.extend(self.far_colors());
        if (0..CELLS).any(|cell| self.slab(cell).is_some()) {
            let fields = |slab: Slab| [slab.bottom, slab.top, slab.bottom_color, slab.top_color];
            for field in 0..4 {
                bytes.extend((0..CELLS).map(|cell| self.slab(cell).map_or([0; 4], fields)[field]));
            }
        }
        bytes
    }

    fn slab(&self, cell: usize) -> Option<Slab> {
        self.slabs.get(cell).copied().flatten().filter(|slab| slab.top > slab.bottom)
    }

    fn top(&self, cell: usize) -> u8 {
        self.heights[cell].max(self.slab(cell).map_or(0, |slab| slab.top))
    }

    fn far_colors(&self) -> Vec<u8> {
        let mut known = BTreeMap::new();
        map(|x, y| {
            let color = |x, y| parts(self.palette[usize::from(self.colors[cell_index(x, y)])]);
            let wanted = [0, 1, 2].map(|part| blur(x, y, |x, y| color(x, y)[part]));
            *known.entry(wanted).or_insert_with(|| self.nearest_color(wanted))
        })
    }

    fn nearest_color(&self, wanted: [u8; 3]) -> u8 {
        let distance = |&color: &usize| {
            let parts = parts(self.palette[color]).into_iter().zip(wanted);
            parts.map(|(part, wanted)| u32::from(part.abs_diff(wanted)).pow(2)).sum::<u32>()
        };
        (FIRST_COLOR..PALETTE_COLORS).min_by_key(distance).unwrap_or_default() as u8
    }
}

fn parts(color: Rgb) -> [u8; 3] {
    [color.red, color.green, color.blue]
}

fn map(mut value: impl FnMut(i32, i32) -> u8) -> Vec<u8> {
    (0..CELLS).map(|cell| value((cell % SIZE) as i32, (cell / SIZE) as i32)).collect()
}

/// The mean of a cell and its neighbours, weighted 1, 2, 1 along each axis.
fn blur(x: i32, y: i32, value: impl Fn(i32, i32) -> u8) -> u8 {
    let row = |y| [-1, 0, 0, 1].map(|east| u32::from(value(x + east, y))).iter().sum::<u32>();
    ((row(y - 1) + 2 * row(y) + row(y + 1) + 8) / 16) as u8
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

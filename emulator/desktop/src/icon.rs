//! A cartridge's label, as a square icon.

use anyhow::{Context, Result, ensure};
use axel8_files::Manifest;
use axel8_play::CartridgeFile;
use std::io::Cursor;

/// Samples along each side of an icon's pixel. A label that is shrunk further loses thin lines.
const SAMPLES: usize = 8;

/// The whole label, as large as fits, on a clear square.
#[derive(Debug)]
pub struct Icon {
    side: u32,
    /// Red, green, blue and alpha, row by row.
    pub rgba: Vec<u8>,
}

struct Label {
    width: usize,
    height: usize,
    pixels: Vec<[u8; 4]>,
}

impl Icon {
    /// The icon of a cartridge that has a label.
    pub fn of(file: &CartridgeFile, side: u32) -> Result<Option<Self>> {
        let Some(png) = file.label() else { return Ok(None) };
        let label = Label::decode(&png).context("cannot read the cartridge's label")?;
        let count = side as usize;
        let pixel = |index| label.shrunk_to(count, index % count, index / count);
        Ok(Some(Self { side, rgba: (0..count * count).flat_map(pixel).collect() }))
    }

    /// It as a PNG file.
    pub fn png(&self) -> Result<Vec<u8>> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.side, self.side);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header()?.write_image_data(&self.rgba)?;
        Ok(file)
    }
}

impl Label {
    fn decode(file: &[u8]) -> Result<Self> {
        let mut decoder = png::Decoder::new(Cursor::new(file));
        let header = decoder.read_header_info()?;
        let width = header.width as usize;
        let height = header.height as usize;
        let limit = Manifest::MAX_LABEL_SIDE;
        ensure!(width.max(height) <= limit, "it is over {limit} pixels a side");
        ensure!(
            header.color_type == png::ColorType::Rgba && header.bit_depth == png::BitDepth::Eight,
            "it is not 8-bit RGBA"
        );
        let mut pixels = vec![[0; 4]; width * height];
        decoder.read_info()?.next_frame(pixels.as_flattened_mut())?;
        Ok(Self { width, height, pixels })
    }

    /// One pixel of an icon: the mean of what it covers, in which clear parts lend no colour.
    fn shrunk_to(&self, side: usize, x: usize, y: usize) -> [u8; 4] {
        let square = self.width.max(self.height);
        let source = |pixel: usize, sample: usize, length: usize| {
            let in_square = (2 * (pixel * SAMPLES + sample) + 1) * square / (2 * side * SAMPLES);
            in_square.checked_sub((square - length) / 2).filter(|&place| place < length)
        };
        let mut sums = [0; 3];
        let mut cover = 0;
        for row in (0..SAMPLES).filter_map(|sample| source(y, sample, self.height)) {
            for column in (0..SAMPLES).filter_map(|sample| source(x, sample, self.width)) {
                let [color @ .., alpha] = self.pixels[row * self.width + column].map(usize::from);
                sums.iter_mut().zip(color).for_each(|(sum, part)| *sum += part * alpha);
                cover += alpha;
            }
        }
        let [red, green, blue] = sums.map(|sum| (sum / cover.max(1)) as u8);
        [red, green, blue, (cover / (SAMPLES * SAMPLES)) as u8]
    }
}

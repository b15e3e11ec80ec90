//! Map files to test with, and ways to look at the worlds that they become.

use axel8_assets::terrain::{MapOptions, TerrainError, from_height_map};
use axel8_sdk::Rgb;
use axel8_terrain::World;
use axel8_terrain::world::cell_index;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use png::{BitDepth, ColorType};
use std::fs;
use std::io::Write;
use std::path::PathBuf;
use tempfile::TempDir;

/// Samples, row by row.
#[derive(Clone)]
pub struct Map {
    pub width: usize,
    pub height: usize,
    pub samples: Vec<i32>,
}

impl Map {
    pub fn from_fn(width: usize, height: usize, sample: impl Fn(f64, f64) -> f64) -> Self {
        let at = |index| sample((index % width) as f64, (index / width) as f64).round() as i32;
        Self { width, height, samples: (0..width * height).map(at).collect() }
    }

    /// Hills from 0 to 255 on a slope, which do not tile.
    pub fn hills(width: usize, height: usize) -> Self {
        Self::from_fn(width, height, |x, y| {
            let (x, y) = (x / width as f64, y / height as f64);
            50.0 + 155.0 * x + 50.0 * (11.0 * x).sin() * (8.0 * y).cos()
        })
    }

    pub fn map(&self, change: impl Fn(i32) -> i32) -> Self {
        Self { samples: self.samples.iter().copied().map(change).collect(), ..*self }
    }

    pub fn bytes<const N: usize>(&self, encode: impl Fn(i32) -> [u8; N]) -> Vec<u8> {
        self.samples.iter().copied().flat_map(encode).collect()
    }

    pub fn big_endian(&self) -> Vec<u8> {
        self.bytes(|sample| (sample as u16).to_be_bytes())
    }

    pub fn little_endian(&self) -> Vec<u8> {
        self.bytes(|sample| (sample as u16).to_le_bytes())
    }

    pub fn grey_png(&self) -> Vec<u8> {
        self.png(ColorType::Grayscale, |sample| [sample as u8])
    }

    /// A PNG of 8 or 16 bits, as the length of a pixel implies. Palette entry `n` is grey `255 - n`.
    pub fn png<const N: usize>(&self, kind: ColorType, pixel: impl Fn(i32) -> [u8; N]) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height as u32);
        encoder.set_color(kind);
        encoder.set_depth(if N == kind.samples() { BitDepth::Eight } else { BitDepth::Sixteen });
        if kind == ColorType::Indexed {
            encoder.set_palette((0..=255).rev().flat_map(|grey| [grey; 3]).collect::<Vec<u8>>());
        }
        encoder.write_header().unwrap().write_image_data(&self.bytes(pixel)).unwrap();
        file
    }

    /// A grey PNG in Adam7's seven passes, which the encoder cannot write.
    pub fn interlaced_png(&self) -> Vec<u8> {
        let passes = [
            (0, 0, 8, 8),
            (4, 0, 8, 8),
            (0, 4, 4, 8),
            (2, 0, 4, 4),
            (0, 2, 2, 4),
            (1, 0, 2, 2),
            (0, 1, 1, 2),
        ];
        let mut rows = Vec::new();
        for (left, top, across, down) in passes {
            for row in self.samples.chunks(self.width).skip(top).step_by(down) {
                rows.push(0);
                rows.extend(row.iter().skip(left).step_by(across).map(|&grey| grey as u8));
            }
        }
        let mut zlib = ZlibEncoder::new(Vec::new(), Compression::fast());
        zlib.write_all(&rows).unwrap();

        let (mut file, mut info) =
            (Vec::new(), png::Info::with_size(self.width as u32, self.height as u32));
        info.interlaced = true;
        let encoder = png::Encoder::with_info(&mut file, info).unwrap();
        encoder
            .write_header()
            .unwrap()
            .write_chunk(png::chunk::IDAT, &zlib.finish().unwrap())
            .unwrap();
        file
    }

    /// A binary PGM.
    pub fn pgm(&self, maximum: u16) -> Vec<u8> {
        let header = format!("P5\n{} {}\n{maximum}\n", self.width, self.height);
        let body = if maximum > 255 { self.big_endian() } else { self.bytes(|grey| [grey as u8]) };
        [header.into_bytes(), body].concat()
    }

    /// A PGM as text, with a comment and Windows' line ends.
    pub fn text_pgm(&self, maximum: u16) -> Vec<u8> {
        let header = format!("P2\r\n# Hills\r\n{} {}\r\n{maximum}", self.width, self.height);
        self.samples.iter().fold(header, |text, sample| text + &format!("\r\n {sample}")).into()
    }

    pub fn floats(&self) -> Vec<u8> {
        self.bytes(|sample| (sample as f32).to_le_bytes())
    }

    /// An ESRI ASCII grid, with some more lines of header.
    pub fn ascii_grid(&self, header: &str) -> String {
        let line = |row: &[i32]| row.iter().map(|sample| format!(" {sample}")).collect::<String>();
        let rows: Vec<_> = self.samples.chunks(self.width).map(line).collect();
        format!("ncols {}\nnrows {}\n{header}\n{}\n", self.width, self.height, rows.join("\n"))
    }

    /// A TIFF of one strip, written as its specification says. `changes` replace tags' values.
    pub fn float_tiff(&self, changes: &[(u16, usize)]) -> Vec<u8> {
        let samples = self.floats();
        let tags = [
            (256, self.width),
            (257, self.height),
            (258, 32),
            (259, 1),
            (262, 1),
            (273, 8),
            (277, 1),
            (278, self.height),
            (279, samples.len()),
            (339, 3),
        ];
        let mut file = b"II*\0".to_vec();
        file.extend((8 + samples.len() as u32).to_le_bytes());
        file.extend(samples);
        file.extend((tags.len() as u16).to_le_bytes());
        for (tag, value) in tags {
            let value =
                changes.iter().find(|change| change.0 == tag).map_or(value, |change| change.1);
            let (short, long) = (3, 4);
            file.extend(
                [tag, if value > 0xFFFF { long } else { short }]
                    .map(u16::to_le_bytes)
                    .as_flattened(),
            );
            file.extend([1, value as u32].map(u32::to_le_bytes).as_flattened());
        }
        file.extend([0; 4]);
        file
    }

    pub fn terrarium(&self) -> Vec<u8> {
        self.png(ColorType::Rgb, |metres| {
            let [red, green] = ((metres + 32_768) as u16).to_be_bytes();
            [red, green, 0]
        })
    }

    pub fn terrain_rgb(&self) -> Vec<u8> {
        self.png(ColorType::Rgb, |metres| {
            let [_, red, green, blue] = (10 * (metres + 10_000)).to_be_bytes();
            [red, green, blue]
        })
    }
}

pub fn save(folder: &TempDir, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.path().join(name);
    fs::write(&path, bytes).unwrap();
    path
}

/// Converts as `cart.ron` does, where the size is 256 unless another is given.
pub fn convert(name: &str, bytes: &[u8], options: &MapOptions) -> Result<Vec<u8>, TerrainError> {
    let options = MapOptions { size: options.size.or(Some(Default::default())), ..options.clone() };
    from_height_map(&save(&TempDir::new().unwrap(), name, bytes), &options)
}

pub fn parse(bytes: Vec<u8>) -> World {
    World::parse(bytes.leak()).unwrap()
}

/// The world that a file becomes with no options.
pub fn world(name: &str, bytes: &[u8]) -> World {
    parse(convert(name, bytes, &MapOptions::default()).unwrap())
}

pub fn height(world: &World, x: i32, y: i32) -> u8 {
    world.heights()[cell_index(x, y)]
}

pub fn color(world: &World, x: i32, y: i32) -> Rgb {
    world.rgb(world.colors()[cell_index(x, y)])
}

pub fn cells() -> impl Iterator<Item = (i32, i32)> {
    (0..256).flat_map(|y| (0..256).map(move |x| (x, y)))
}

/// The greatest difference in height between neighbours, across the world's edges too.
pub fn tallest_step(world: &World) -> u8 {
    let steps = cells().flat_map(|(x, y)| {
        [(x + 1, y), (x, y + 1)]
            .map(|next| height(world, x, y).abs_diff(height(world, next.0, next.1)))
    });
    steps.max().unwrap()
}

/// The greatest difference in height between two worlds.
pub fn greatest_difference(first: &World, second: &World) -> u8 {
    first.heights().iter().zip(second.heights()).map(|(a, &b)| a.abs_diff(b)).max().unwrap()
}

pub fn is_water(world: &World, x: i32, y: i32) -> bool {
    let Rgb { red, green, blue } = color(world, x, y);
    height(world, x, y) == world.lowest() && blue > green && green > red
}

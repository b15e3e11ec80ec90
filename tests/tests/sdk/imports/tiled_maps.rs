//! Random maps with each flip, encoding and kind of tile set, against a plain painter and against
//! Tiled's own.

use super::{Exhibit, Folder, HOLE, Pixel, assert_same, show};
use axel8_tests::outcome;
use base64::prelude::*;
use fastrand::Rng;
use flate2::read::{GzEncoder, ZlibEncoder};
use std::io::Read;
use std::process::Command;

const ENCODINGS: [&str; 6] = ["csv", "xml", "base64", "zlib", "gzip", "zstd"];
/// The width and height of a tile, and whether the map is infinite.
const SHAPES: [((u32, u32), bool); 3] = [((8, 8), false), ((6, 4), false), ((3, 3), true)];
/// The first number of each tile set, and how many tiles it has. The last is a collection.
const SETS: [(u32, u32); 4] = [(1, 320), (321, 6), (327, 6), (333, 3)];
const KEY: Pixel = [255, 0, 255, 255];

struct Map {
    tile: (u32, u32),
    is_infinite: bool,
    encoding: &'static str,
    /// The third is hidden.
    layers: [Vec<u32>; 4],
}

fn maps() -> impl Iterator<Item = (String, Map)> {
    (0..ENCODINGS.len() * SHAPES.len()).map(|index| {
        let (tile, is_infinite) = SHAPES[index % SHAPES.len()];
        let mut random = Rng::with_seed(index as u64);
        let mut map = Map {
            tile,
            is_infinite,
            encoding: ENCODINGS[index / SHAPES.len()],
            layers: Default::default(),
        };
        let count = map.cells().0 * map.cells().1;
        let mut cell = |_| {
            let (first, count) = random.choice(SETS).unwrap();
            let flips = random.u32(..8) << 29 & if tile.0 == tile.1 { !0 } else { 3 << 30 };
            // The big set's last tiles are those that a byte cannot number.
            let tile = first + count - 1 - random.u32(..count.min(4));
            if random.u8(..if is_infinite { 12 } else { 3 }) == 0 { tile | flips } else { 0 }
        };
        map.layers = std::array::from_fn(|_| (0..count).map(&mut cell).collect());
        (format!("map{index}"), map)
    })
}

/// No two ways of flipping a tile look the same, and two tiles in three have holes.
fn tile_pixel(gid: u32, x: u32, y: u32) -> Pixel {
    match (gid * 7 + x * x + 3 * y + x * y * y) % 11 {
        0..4 if !gid.is_multiple_of(3) => HOLE,
        level => [level as u8 * 20, (gid % 5) as u8 * 50, 77, 255],
    }
}

impl Map {
    fn cells(&self) -> (u32, u32) {
        if self.is_infinite { (32, 16) } else { (11, 7) }
    }

    fn size(&self) -> (u32, u32) {
        (self.cells().0 * self.tile.0, self.cells().1 * self.tile.1)
    }

    fn pixel(&self, x: u32, y: u32) -> Pixel {
        let (width, height) = self.tile;
        let in_layer = |layer: usize| {
            let word = self.layers[layer][(y / height * self.cells().0 + x / width) as usize];
            let x = if word >> 31 & 1 == 1 { width - 1 - x % width } else { x % width };
            let y = if word >> 30 & 1 == 1 { height - 1 - y % height } else { y % height };
            let (x, y) = if word >> 29 & 1 == 1 { (y, x) } else { (x, y) };
            if word == 0 { HOLE } else { tile_pixel(word & 0xFFFF, x, y) }
        };
        [3, 1, 0].map(in_layer).into_iter().find(|&pixel| pixel != HOLE).unwrap_or(HOLE)
    }

    /// Writes a tile set's picture, with two spare pixels past its last tiles, and gives its XML.
    fn sheet(
        &self,
        folder: &Folder,
        name: &str,
        set: usize,
        columns: u32,
        [margin, spacing]: [u32; 2],
        hole: Pixel,
    ) -> String {
        let (first, count) = SETS[set];
        let (width, height) = self.tile;
        let side = |tiles, size| margin + tiles * (size + spacing) - spacing + 2;
        let size = (side(columns, width), side(count / columns, height));
        folder.png(&format!("art/{name}.png"), size, |x, y| {
            let split = |at: u32, size| {
                Some((at.checked_sub(margin)? / (size + spacing), (at - margin) % (size + spacing)))
            };
            match split(x, width).zip(split(y, height)) {
                Some(((column, x), (row, y))) if x < width && y < height => {
                    Some(tile_pixel(first + row * columns + column, x, y))
                        .filter(|&pixel| pixel != HOLE)
                        .unwrap_or(hole)
                }
                _ => [1, 2, 3, 255],
            }
        });
        let key = if hole == KEY { r#"trans="ff00ff""# } else { "" };
        format!(
            r#"name="{name}" tilewidth="{width}" tileheight="{height}" margin="{margin}" spacing="{spacing}" tilecount="{count}" columns="{columns}">
               <image source="../art/{name}.png" {key} width="{}" height="{}"/></tileset>"#,
            size.0, size.1
        )
    }

    fn write(&self) -> Folder {
        let folder = Folder::new();
        let (width, height) = self.tile;
        let plain = self.sheet(&folder, "plain", 0, 20, [0, 0], HOLE);
        folder.write(
            "sets/spaced.tsx",
            format!("<tileset {}", self.sheet(&folder, "spaced", 1, 3, [2, 1], HOLE)),
        );
        let keyed = self.sheet(&folder, "keyed", 2, 2, [1, 0], KEY);
        let tile = |id| {
            folder
                .png(&format!("art/{id}.png"), self.tile, |x, y| tile_pixel(SETS[3].0 + id, x, y));
            format!(
                r#"<tile id="{id}"><image width="{width}" height="{height}" source="../art/{id}.png"/></tile>"#
            )
        };
        let collection: String = (0..3).map(tile).collect();
        let [bottom, middle, hidden, top] = self.layers.each_ref().map(|words| self.layer(words));
        let (columns, rows) = self.cells();
        let infinite = u8::from(self.is_infinite);
        let map = format!(
            r#"<?xml version="1.0" encoding="UTF-8"?>
            <map version="1.8" orientation="orthogonal" width="{columns}" height="{rows}" tilewidth="{width}" tileheight="{height}" infinite="{infinite}">
             <tileset firstgid="1" {plain}
             <tileset firstgid="321" source="../sets/spaced.tsx"/>
             <tileset firstgid="327" {keyed}
             <tileset firstgid="333" name="loose" tilewidth="{width}" tileheight="{height}" tilecount="3" columns="0">{collection}</tileset>
             {bottom}<group name="Front">{middle}<group name="Notes" visible="0">{hidden}</group></group>{top}
            </map>"#
        );
        folder.write("maps/map.tmx", map);
        folder
    }

    fn layer(&self, words: &[u32]) -> String {
        let attributes = match self.encoding {
            "xml" => String::new(),
            "csv" | "base64" => format!(r#"encoding="{}""#, self.encoding),
            packing => format!(r#"encoding="base64" compression="{packing}""#),
        };
        let chunk = |left: usize| {
            let words: Vec<u32> =
                words.chunks(32).flat_map(|row| &row[left..][..16]).copied().collect();
            format!(
                r#"<chunk x="{}" y="-16" width="16" height="16">{}</chunk>"#,
                left as i32 - 16,
                self.encode(&words)
            )
        };
        let data = if self.is_infinite { chunk(0) + &chunk(16) } else { self.encode(words) };
        let (columns, rows) = self.cells();
        format!(
            r#"<layer name="Tiles" width="{columns}" height="{rows}"><data {attributes}>{data}</data></layer>"#
        )
    }

    fn encode(&self, words: &[u32]) -> String {
        let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        let length = bytes.len() as u32;
        let mut packed = Vec::new();
        match self.encoding {
            "xml" => {
                return words
                    .iter()
                    .map(|word| format!(r#"<tile gid="{word}"/>"#).replace(r#" gid="0""#, ""))
                    .collect();
            }
            "csv" => return words.iter().map(u32::to_string).collect::<Vec<_>>().join(",\n"),
            "zlib" => _ = ZlibEncoder::new(&bytes[..], Default::default()).read_to_end(&mut packed),
            "gzip" => _ = GzEncoder::new(&bytes[..], Default::default()).read_to_end(&mut packed),
            // One frame of one raw block. Tiled packs them properly when it exports them below.
            "zstd" => {
                packed = [
                    &b"\x28\xB5\x2F\xFD\xA0"[..],
                    &length.to_le_bytes(),
                    &(length << 3 | 1).to_le_bytes()[..3],
                    &bytes,
                ]
                .concat()
            }
            _ => packed = bytes,
        }
        format!("\n   {}\n  ", BASE64_STANDARD.encode(packed))
    }
}

const FIELDS: &str = r#"maps: {"map": (file: "maps/map.tmx")}"#;

pub(super) fn exhibits() -> Vec<Exhibit> {
    maps()
        .map(|(name, map)| {
            Exhibit::new(name, map.write().convert(FIELDS), "screen.tile_map(0, 0, &MAP);")
        })
        .collect()
}

#[test]
fn each_flip_encoding_and_tile_set_is_drawn_as_the_format_says() {
    for (name, map) in maps() {
        show(&name).assert_is(map.size(), |x, y| map.pixel(x, y));
    }
}

#[test]
#[ignore = "needs Tiled"]
fn they_are_drawn_as_tiled_draws_them_and_read_the_same_once_it_has_saved_them() {
    for (name, map) in maps() {
        let folder = map.write();
        let run = |program: &str, arguments: &[&str]| {
            let mut command = Command::new(program);
            command
                .args(arguments)
                .current_dir(folder.path("maps"))
                .env("QT_QPA_PLATFORM", "offscreen");
            outcome(command.env("HOME", folder.path("home"))).success();
        };
        run("tmxrasterizer", &["--no-smoothing", "map.tmx", "map.png"]);
        let drawn = image::open(folder.path("maps/map.png")).unwrap().into_rgba8();
        assert_eq!(drawn.dimensions(), map.size(), "{name}");
        show(&name).assert_is(map.size(), |x, y| drawn[(x, y)].0);

        for (format, saved) in [("tmx", "saved.tmx"), ("json", "saved.tmj")] {
            run("tiled", &["--export-map", format, "map.tmx", saved]);
            assert_same(
                &folder.convert(&FIELDS.replace("map.tmx", saved)),
                &folder.convert(FIELDS),
            );
        }
    }
}

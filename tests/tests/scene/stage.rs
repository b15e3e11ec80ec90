//! Converting models with a world, and drawing scenes of them on the machine.

use crate::shapes::{self, Face, PAINTS, Place};
use axel8_assets::{AssetError, Conversion};
use axel8_machine::{Input, Status};
use axel8_terrain::World;
use axel8_tests::terrain::Pose as Eye;
use axel8_tests::{boot, test_cartridge};
use std::fs;
use std::sync::LazyLock;
use tempfile::TempDir;

/// The entry that a blanked picture has where nothing was drawn: the last that is kept, and unused.
pub const BLANK: u8 = 63;

/// Converts a `cart.ron` with these fields, beside some files.
pub fn convert(fields: &str, files: &[(&str, &[u8])]) -> Result<Conversion, AssetError> {
    let folder = TempDir::new().unwrap();
    let cart = format!("(version: 1, title: \"Test\", {fields})");
    let materials = shapes::materials();
    for (name, bytes) in
        [("cart.ron", cart.as_bytes()), ("paints.mtl", materials.as_bytes())].iter().chain(files)
    {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    axel8_assets::convert(&folder.path().join("cart.ron"))
}

/// A plain at height 20 with hills in its south, under a sun in the east.
const LAND: &str = r##"(seed: 5, shape: [
    Raise(20), Peak(at: (128, 200), radius: 50, height: 30), Hills(size: 32, height: 14, roughness: 0.3, fade: (20, 30)),
], look: (
    paint: [(colors: [(20, "#70905C"), (60, "#988870")], grain: 0.05)],
    light: (bearing: 90, elevation: 30, sun: "#fff", strength: 1.3, ambient: "#909090", bounce: "#606060"),
    sky: (colors: [(0, "#C8D8E8"), (90, "#4070C0")], haze: "#A0B0D0", density: 0.4),
))"##;

/// A world and five models, converted together.
pub struct Stage {
    stored_world: &'static [u8],
    pub models: [Vec<Face>; 5],
    pub palette: Vec<[u8; 3]>,
    pub stored_tank: &'static [u8],
    data: Vec<u8>,
}

pub const TANK: usize = 0;
pub const BALL: usize = 1;
pub const TANGLE: usize = 2;
/// A ball of 5,000 triangles, which has to be simplified.
pub const FINE_BALL: usize = 3;
pub const VAN: usize = 4;

pub static STAGE: LazyLock<Stage> = LazyLock::new(|| {
    let models =
        [shapes::tank(), shapes::ball(4, 5), shapes::tangle(), shapes::ball(49, 51), shapes::van()];
    let texts = models.each_ref().map(|faces| shapes::obj(faces));
    let fields = r##"kept_colors: 64, terrain: { "land": (file: "land.ron") },
        colors: { "black": "#000", "red": "#f00", "green": "#0f0", "blue": "#00f" },
        models: {
            "tank": (file: "0.obj", parts: [(name: "turret", pivot: (0, -0.5, 1))]),
            "ball": (file: "1.obj"), "tangle": (file: "2.obj"), "fine": (file: "3.obj"),
            "van": (file: "4.obj"),
        }"##;
    let names = ["0.obj", "1.obj", "2.obj", "3.obj", "4.obj"];
    let mut files: Vec<_> = names.into_iter().zip(texts.iter().map(String::as_bytes)).collect();
    files.push(("land.ron", LAND.as_bytes()));
    let conversion = convert(fields, &files).unwrap();
    let stored_world = &*conversion.blobs[0].1.clone().leak();
    let world = World::parse(stored_world).unwrap();
    let mut palette = own_colors(&conversion);
    let of_world = |entry| world.rgb(entry as u8);
    palette.extend(
        (palette.len()..256).map(of_world).map(|color| [color.red, color.green, color.blue]),
    );
    let data = conversion.blobs.iter().flat_map(|(_, bytes)| counted(bytes)).collect();
    Stage { stored_world, models, palette, stored_tank: conversion.blobs[1].1.clone().leak(), data }
});

/// The colours in the code of `assets::PALETTE`.
pub fn own_colors(conversion: &Conversion) -> Vec<[u8; 3]> {
    let code = conversion.code.replace([' ', '\n'], "").replace("u8", "");
    let color = |call: &str| {
        let mut parts = call.split([',', ')']).map(|part| part.parse().unwrap());
        [(); 3].map(|()| parts.next().unwrap())
    };
    code.split("Rgb::new(").skip(1).map(color).collect()
}

fn counted(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u32).to_le_bytes(), bytes].concat()
}

/// A model in the world. Places are cells east, cells south and height units; angles are degrees.
#[derive(Clone, Copy, Debug, Default)]
pub struct Placed {
    pub model: usize,
    pub place: Place,
    /// Yaw, pitch and roll.
    pub angles: [f64; 3],
    pub turret: f64,
    pub shadow: bool,
    pub standing: bool,
    pub in_front: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Thing {
    Model(Placed),
    /// Each of these three has a width or a radius in cells.
    Sprite(Place, f64),
    Particle(Place, f64, u8),
    Sees(Place, f64),
    Line(Place, Place, u8),
}

#[derive(Clone, Debug)]
pub struct Shot {
    pub eye: Eye,
    pub things: Vec<Thing>,
    pub fog: bool,
    /// The terrain still hides things, but is painted over with [`BLANK`].
    pub blank: bool,
    pub viewport: [i32; 4],
}

impl Shot {
    pub fn new(eye: Eye, things: impl IntoIterator<Item = Thing>) -> Self {
        Self {
            eye,
            things: things.into_iter().collect(),
            fog: false,
            blank: true,
            viewport: [0, 0, 160, 120],
        }
    }

    fn bytes(&self) -> Vec<u8> {
        let fixed = |cells: f64| (cells * 65536.0).round() as i32;
        let angle = |degrees: f64| fixed(degrees / 360.0);
        let mut words: Vec<i32> =
            self.eye.to_bits().split(',').map(|bits| bits.parse().unwrap()).collect();
        words.extend([self.fog, self.blank].map(i32::from).into_iter().chain(self.viewport));
        for thing in &self.things {
            let (kind, place, mut rest) = match *thing {
                Thing::Model(Placed {
                    model,
                    place,
                    angles: [yaw, pitch, roll],
                    turret,
                    shadow,
                    standing,
                    in_front,
                }) => {
                    let flags =
                        i32::from(shadow) + 2 * i32::from(standing) + 4 * i32::from(in_front);
                    (
                        0,
                        place,
                        vec![
                            model as i32,
                            angle(yaw),
                            angle(pitch),
                            angle(roll),
                            angle(turret),
                            0,
                            0,
                            flags,
                        ],
                    )
                }
                Thing::Sprite(place, width) => (1, place, vec![0, fixed(width)]),
                Thing::Particle(place, width, color) => {
                    (2, place, vec![color.into(), fixed(width)])
                }
                Thing::Line(from, to, color) => {
                    (3, from, [&[color.into()][..], &to.map(fixed)].concat())
                }
                Thing::Sees(place, radius) => (4, place, vec![0, fixed(radius)]),
            };
            rest.resize(8, 0);
            words.extend([kind].into_iter().chain(place.map(fixed)).chain(rest));
        }
        counted(&words.into_iter().flat_map(i32::to_le_bytes).collect::<Vec<_>>())
    }
}

/// A picture, and the cycles of the scene's calls.
pub struct Taken {
    pub pixels: Vec<u8>,
    pub making: u32,
    pub posing: u32,
    pub adding: u32,
    pub drawing: u32,
}

impl Stage {
    pub fn world(&self) -> World {
        World::parse(self.stored_world).unwrap()
    }

    pub fn take(&self, shots: &[Shot]) -> Vec<Taken> {
        let data = [self.data.clone(), shots.iter().flat_map(Shot::bytes).collect()].concat();
        let mut machine = boot(&test_cartridge("scene"), "", Some(&data));
        let mut taken = Vec::new();
        let mut log = Vec::new();
        while taken.len() < shots.len() {
            let frame = machine.run_frame(&Input::default());
            log.extend(&frame.log);
            if frame.picture.is_some() {
                let text = String::from_utf8(std::mem::take(&mut log)).unwrap();
                let mut figures = text.split_whitespace().map(|figure| figure.parse().unwrap());
                let [making, posing, adding, drawing] = [(); 4].map(|()| figures.next().unwrap());
                let pixels = machine.display().pixels.to_vec();
                taken.push(Taken { pixels, making, posing, adding, drawing });
            } else {
                assert_eq!(*machine.status(), Status::Running, "{:?}", shots[taken.len()]);
            }
        }
        taken
    }

    /// Which of [`PAINTS`] an entry is a shade of.
    pub fn paint_of(&self, entry: u8) -> Option<usize> {
        let hue = self.palette[usize::from(entry)].map(|part| if part > 60 { 255 } else { 0 });
        PAINTS.iter().position(|&paint| paint == hue).filter(|_| entry < 64)
    }

    /// Saves a picture for whoever reads a failure, and gives its path.
    pub fn save(&self, name: &str, pixels: &[u8]) -> String {
        let path = format!("{}/scene-{name}.png", env!("CARGO_TARGET_TMPDIR"));
        let colors = pixels.iter().flat_map(|&entry| self.palette[usize::from(entry)]).collect();
        image::RgbImage::from_raw(160, pixels.len() as u32 / 160, colors)
            .unwrap()
            .save(&path)
            .unwrap();
        path
    }
}

/// The place `depth` cells in front of an eye, on the ray through a pixel.
pub fn ahead(eye: &Eye, (x, y): (usize, usize), depth: f64) -> Place {
    let [east, south, up] = eye.ray(y * 160 + x);
    [eye.x + depth * east, eye.y + depth * south, eye.height + depth * up]
}

/// High over the plain, looking up at the sky.
pub const SKYWARD: Eye =
    Eye { x: 100.0, y: 60.0, height: 200.0, yaw: 20.0, pitch: -35.0, roll: 0.0 };

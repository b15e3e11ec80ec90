//! Files as authors' tools save them. Each is written here, from its format's specification.
//!
//! A build takes seconds, so all that has to be seen on the machine goes into one cartridge.

mod aseprite;
mod fonts;
mod ldtk;
mod midi;
mod palettes;
mod recipes;
mod sheets;
mod tiled;
mod tiled_maps;

use crate::assets::convert_fields;
use crate::{log_of, scratch};
use axel8_assets::Conversion;
use axel8_tests::{boot, property_cases};
use fastrand::Rng;
use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;
use tempfile::TempDir;

/// Red, green, blue and alpha.
type Pixel = [u8; 4];
const HOLE: Pixel = [0; 4];

/// A project's folder.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    fn png(
        &self,
        name: &str,
        (width, height): (u32, u32),
        pixel: impl Fn(u32, u32) -> Pixel,
    ) -> &Self {
        self.write(name, "");
        image::RgbaImage::from_fn(width, height, |x, y| pixel(x, y).into())
            .save(self.path(name))
            .unwrap();
        self
    }

    fn try_convert(&self, fields: &str) -> Result<Conversion, String> {
        convert_fields(self.0.path(), fields)
    }

    #[track_caller]
    fn convert(&self, fields: &str) -> Conversion {
        self.try_convert(fields).unwrap()
    }

    #[track_caller]
    fn assert_refused(&self, fields: &str, cause: &str) {
        let error = self.try_convert(fields).map(drop).expect_err(cause);
        assert!(error.contains(cause), "{error:?} does not say {cause:?}");
    }

    /// Changes a byte of a file at a time. It must convert or be named, and both must happen.
    fn assert_survives_damage(&self, name: &str, fields: &str) {
        let whole = fs::read(self.path(name)).unwrap();
        let mut random = Rng::with_seed(1);
        let cases = property_cases(400);
        let mut refused = 0;
        for _ in 0..cases {
            let mut bytes = whole.clone();
            let at = random.usize(..bytes.len());
            bytes[at] = [0, 255, b'9', b'-', bytes[at] ^ 1, random.u8(..)][random.usize(..6)];
            if let Err(error) = self.write(name, bytes).try_convert(fields) {
                assert!(error.contains(name) || error.contains("cart.ron"), "{error}");
                refused += 1;
            }
        }
        assert!((1..cases).contains(&refused), "{refused}");
    }
}

#[track_caller]
fn assert_same(one: &Conversion, other: &Conversion) {
    assert_eq!((&one.code, &one.blobs), (&other.code, &other.blobs));
}

/// Assets, and code that draws or logs them. It has `screen`, and the assets' own names.
struct Exhibit {
    name: String,
    assets: Conversion,
    code: String,
}

impl Exhibit {
    fn new(name: impl ToString, assets: Conversion, code: &str) -> Self {
        Self { name: name.to_string(), assets, code: code.into() }
    }
}

static GALLERY: LazyLock<PathBuf> = LazyLock::new(|| {
    let exhibits = [
        aseprite::exhibits,
        fonts::exhibits,
        ldtk::exhibits,
        midi::exhibits,
        recipes::exhibits,
        sheets::exhibits,
        tiled::exhibits,
        tiled_maps::exhibits,
    ];
    let mut all = Conversion::default();
    let mut arms = String::new();
    for Exhibit { name, assets, code } in exhibits.iter().flat_map(|exhibits| exhibits()) {
        // A cartridge has one manifest, which is the first line of each.
        let items = assets.code.split_once('\n').unwrap().1.replace("asset-", &format!("{name}-"));
        all.code += &format!("pub mod {name} {{ {items} }}\n");
        all.blobs.extend(
            assets.blobs.into_iter().map(|(file, bytes)| (file.replace("asset", &name), bytes)),
        );
        arms += &format!(
            "{name:?} => {{ use assets::{name}::*; screen.set_palette(&PALETTE); {code} }}\n"
        );
    }
    let main =
        include_str!("../../../fixtures/assets/gallery.rs").replace("// The exhibits.", &arms);
    scratch::build("gallery", &main, &all).unwrap_or_else(|errors| panic!("{errors}"))
});

/// What an exhibit logs and draws.
struct Shown {
    log: String,
    pixels: Vec<Pixel>,
}

fn show(name: &str) -> Shown {
    let mut machine = boot(&GALLERY, name, None);
    let log = log_of(&mut machine);
    let display = machine.display();
    let pixel = |&entry: &u8| {
        let [red, green, blue] = display.palette.as_chunks().0[usize::from(entry)];
        if entry == u8::MAX { HOLE } else { [red, green, blue, u8::MAX] }
    };
    Shown { log, pixels: display.pixels.iter().map(pixel).collect() }
}

impl Shown {
    /// Checks the whole screen, which must be blank outside `size`.
    #[track_caller]
    fn assert_is(&self, size: (u32, u32), expected: impl Fn(u32, u32) -> Pixel) {
        for (index, &pixel) in (0..).zip(&self.pixels) {
            let (x, y) = (index % 160, index / 160);
            let expected = if x < size.0 && y < size.1 { expected(x, y) } else { HOLE };
            assert_eq!(pixel, expected, "at {x}, {y}");
        }
    }

    /// Checks it against rows of text, in which `.` is blank.
    #[track_caller]
    fn assert_looks(&self, rows: &[&str], color: impl Fn(u8) -> Pixel) {
        self.assert_is((rows[0].len() as u32, rows.len() as u32), |x, y| {
            match rows[y as usize].as_bytes()[x as usize] {
                b'.' => HOLE,
                symbol => color(symbol),
            }
        });
    }
}

//! Comparing what a test drew with the picture that its project keeps.

use crate::capture;
use anyhow::{Result, bail, ensure};
use axel8_assets::picture::Picture;
use axel8_desktop::output::{self, Kind, Outputs};
use axel8_machine::Display;
use axel8_sdk::spec::{SCREEN_HEIGHT, SCREEN_WIDTH};
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

const MAX_NAME_BYTES: usize = 100;
/// What a failure leaves behind.
const EVIDENCE: [&str; 3] = ["expected", "actual", "difference"];

/// A project's expected pictures.
#[derive(Debug)]
pub struct Screenshots {
    folder: PathBuf,
    /// Whether to write the pictures, and not compare them.
    refresh: bool,
    /// The test that wrote each picture in this run, and its colours. The key is in small letters,
    /// since some systems take `Dot.png` and `dot.png` for one file.
    authors: HashMap<String, (String, Vec<[u8; 4]>)>,
}

impl Screenshots {
    pub fn new(project: &Path, refresh: bool) -> Self {
        Self { folder: project.join("screenshots"), refresh, authors: HashMap::new() }
    }

    pub fn check(&mut self, name: &str, actual: &Display, test: &str) -> Result<()> {
        // The cartridge chose the name, so it must not be able to lead out of the folder.
        let is_plain = |letter: char| letter.is_alphanumeric() || "-_".contains(letter);
        ensure!(
            (1..=MAX_NAME_BYTES).contains(&name.len()) && name.chars().all(is_plain),
            "a screenshot's name is 1 to {MAX_NAME_BYTES} letters, digits, - and _, not {name:?}"
        );
        let path = self.folder.join(format!("{name}.png"));
        let failures = self.folder.join("failures");
        let evidence = EVIDENCE.map(|kind| failures.join(format!("{name}.{kind}.png")));
        evidence.iter().for_each(|stale| _ = fs::remove_file(stale));
        if self.refresh {
            let colors: Vec<_> = actual.rgba().collect();
            let first = self.authors.entry(name.to_lowercase());
            let (author, drawn) = first.or_insert_with(|| (test.into(), colors.clone()));
            ensure!(
                *drawn == colors,
                "{author} has drawn another picture as {name:?}: give each its own name"
            );
            return write(&path, &capture::png(actual)?);
        }

        let expected = read_expected(&path)?;
        let differs: Vec<_> = actual.rgba().zip(expected).map(|(is, was)| is != was).collect();
        let count = differs.iter().filter(|&&differs| differs).count();
        if count == 0 {
            return Ok(());
        }
        let pictures =
            [fs::read(&path)?, capture::png(actual)?, capture::png(&difference(actual, &differs))?];
        evidence.iter().zip(pictures).try_for_each(|(path, picture)| write(path, &picture))?;
        bail!(
            "the picture is not {name}.png: {count} of its pixels differ\n\
             see {}, and if the change is right, test again with --refresh",
            failures.join(format!("{name}.*.png")).display()
        )
    }
}

fn read_expected(path: &Path) -> Result<Vec<[u8; 4]>> {
    let name = path.display();
    ensure!(path.exists(), "{name} is missing: test again with --refresh to write it");
    let Picture { width, height, pixels, .. } = Picture::read(path)?;
    ensure!(
        (width, height) == (SCREEN_WIDTH, SCREEN_HEIGHT),
        "{name} is {width} x {height}, and the screen is {SCREEN_WIDTH} x {SCREEN_HEIGHT}"
    );
    Ok(pixels)
}

/// The picture in dim grey, with magenta where it differs.
fn difference(actual: &Display, differs: &[bool]) -> Display {
    const MARK: u8 = u8::MAX;
    let mut marked = Display::default();
    for (level, color) in (0..=MARK).zip(marked.palette.as_chunks_mut().0) {
        *color = if level == MARK { [255, 0, 255] } else { [level; 3] };
    }
    for ((pixel, [red, green, blue, _]), &differs) in
        marked.pixels.iter_mut().zip(actual.rgba()).zip(differs)
    {
        *pixel = if differs { MARK } else { red / 8 + green / 4 + blue / 8 };
    }
    marked
}

fn write(path: &Path, picture: &[u8]) -> Result<()> {
    output::create_parent(path)?;
    Outputs::default().claim("the test", path, Kind::Png)?.write(picture)
}

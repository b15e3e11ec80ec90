//! Times `axel8 fly` from its start to its first pictures, over maps of several sizes and forms,
//! and the building of the built-in worlds.

use axel8_assets::terrain::from_description;
use axel8_tests::{axel8, built_in_cartridge, outcome, root};
use image::{DynamicImage, ImageBuffer, Luma};
use std::fs;
use std::path::Path;
use std::time::Instant;

fn main() {
    let folder = tempfile::tempdir().expect("a folder");
    let folder = folder.path();
    for side in [257, 1024, 1201, 4097, 8193] {
        let map = mountains(side);
        let raw: Vec<_> = map.iter().flat_map(|height| height.to_le_bytes()).collect();
        fs::write(folder.join("map.r16"), raw).expect("the map is saved");
        map.save(folder.join("grey-16.png")).expect("the map is saved");
        let colored = DynamicImage::from(map).into_rgb8();
        colored.save(folder.join("rgb-8.png")).expect("the map is saved");
        for files in ["map.r16", "grey-16.png", "rgb-8.png", "grey-16.png --colors rgb-8.png"] {
            report(&format!("fly {side} x {side} {files}"), || fly(folder, files));
        }
    }
    for name in ["islands", "alpine", "canyon"] {
        let path = root().join(format!("cart/worlds/{name}.ron"));
        report(&format!("build {name}"), || drop(from_description(&path).expect("it builds")));
    }
}

/// Waves of several lengths, with enough noise to compress as badly as measured land does.
fn mountains(side: u32) -> ImageBuffer<Luma<u16>, Vec<u16>> {
    let mut random = fastrand::Rng::with_seed(1);
    ImageBuffer::from_fn(side, side, |x, y| {
        let [x, y] = [x, y].map(|at| at as f32 / side as f32);
        let wave = |rate: f32| (rate * (x + 0.3 * y)).sin() * (rate * y).cos() / rate;
        let height = 30_000.0 + 90_000.0 * (wave(7.0) + wave(19.0) + wave(47.0));
        Luma([height as u16 + random.u16(..300)])
    })
}

fn fly(folder: &Path, files: &str) {
    let mut command = axel8(folder);
    command.arg("fly").args(files.split(' ')).arg("--cart").arg(built_in_cartridge());
    outcome(command.args(["--headless", "--frames", "4"])).success();
}

fn report(what: &str, job: impl Fn()) {
    let mut seconds = [(); 3].map(|()| {
        let start = Instant::now();
        job();
        start.elapsed().as_secs_f64()
    });
    seconds.sort_by(f64::total_cmp);
    println!("{what}: median {:.2} s of {}", seconds[1], seconds.len());
}

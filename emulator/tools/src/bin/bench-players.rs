//! Measures what reaches players: the size of each export, and the libretro core's states.

use axel8_tests::front_end::Core;
use axel8_tests::{axel8, outcome, root};
use flate2::{Compression, write::DeflateEncoder};
use std::io::Write;
use std::time::Instant;
use std::{fs, io};

fn main() -> io::Result<()> {
    exports()?;
    libretro();
    Ok(())
}

fn exports() -> io::Result<()> {
    let home = tempfile::tempdir()?;
    println!("| Cartridge | Export | Time | Size | Zipped |\n|---|---|---|---|---|");
    for name in ["sdk/examples/hello", "sdk/examples/gunship", "cart"] {
        let mut build = axel8(home.path());
        outcome(build.arg("build").arg(root().join(name)).args(["-o", "game.elf"])).success();
        for (option, file) in [("--html", "game.html"), ("--exe", "game")] {
            let start = Instant::now();
            outcome(axel8(home.path()).args(["export", "game.elf", option, file])).success();
            let time = start.elapsed().as_millis();
            let bytes = fs::read(home.path().join(file))?;
            let mut zip = DeflateEncoder::new(Vec::new(), Compression::default());
            zip.write_all(&bytes)?;
            let [size, zipped] = [bytes.len(), zip.finish()?.len()].map(|bytes| bytes / 1000);
            println!("| {name} | `{option}` | {time} ms | {size} KB | {zipped} KB |");
        }
    }
    Ok(())
}

fn libretro() {
    const TURNS: u32 = 600;
    let core = Core::start();
    assert!(core.load(None));
    let microseconds_of = |action: &mut dyn FnMut()| {
        let start = Instant::now();
        (0..TURNS).for_each(|_| action());
        (start.elapsed() / TURNS).as_micros()
    };
    println!(
        "\nlibretro, a frame of the title screen: {} us",
        microseconds_of(&mut || core.run(1))
    );
    let mut state = core.state();
    let both =
        microseconds_of(&mut || assert!(core.save_state_in(&mut state) && core.load_state(&state)));
    println!("libretro, saving and loading a state: {both} us");
}

//! Times the commands on the built-in cartridge, and on the largest one that the machine takes.

use axel8_tests::assembly::bare_elf;
use axel8_tests::{axel8, outcome, root};
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

fn best_of_three(home: &Path, arguments: &[&str]) -> Duration {
    let time = |_| {
        let mut command = axel8(home);
        let start = Instant::now();
        outcome(command.args(arguments)).success();
        start.elapsed()
    };
    (0..3).map(time).min().unwrap_or_default()
}

fn main() -> std::io::Result<()> {
    let home = tempfile::tempdir()?;
    let home = home.path();

    println!("| Headless, 1,800 frames | Time | Times real time |\n|---|---|---|");
    let play = |name: &str, options: &[&str]| {
        let time =
            best_of_three(home, &[&["run", "--headless", "--frames", "1800"], options].concat());
        println!("| {name} | {} ms | {:.1} |", time.as_millis(), 30.0 / time.as_secs_f64());
    };
    play("title screen", &[]);
    for course in [1, 4] {
        let replay = root().join(format!("tests/replays/course-{course}.ron"));
        play(&format!("race, course {course}"), &["--input", &replay.to_string_lossy()]);
    }
    for renderer in ["axel", "free", "classic", "heightfield", "axel-published"] {
        play(&format!("tour, {renderer}"), &["--param", &format!("tour=71 renderer={renderer}")]);
    }
    play("title screen, --gif", &["--gif", "out.gif"]);
    play("title screen, --wav", &["--wav", "out.wav"]);

    // 4 MB of `addi a0, a0, 1`, which is more than one frame runs.
    let code = 0x0015_0513u32.to_le_bytes().repeat(1 << 20);
    fs::write(home.join("largest"), bare_elf(0x10_0000, &[(0x10_0000, &code, 4 << 20)]))?;
    println!("\n| Command | Built-in cartridge | 4 MB of code |\n|---|---|---|");
    for command in [
        "run --headless --frames 1",
        "profile --frames 1",
        "info",
        "disasm",
        "export --html out.html",
    ] {
        let words: Vec<_> = command.split(' ').collect();
        let [small, large] =
            [&[][..], &["largest"]].map(|file| best_of_three(home, &[&words, file].concat()));
        println!("| `{command}` | {} ms | {} ms |", small.as_millis(), large.as_millis());
    }
    Ok(())
}

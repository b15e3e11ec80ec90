//! Measures the real window under Xvfb: start-up, key latency, software drawing, and memory over a long play.
//!
//! Its argument is the length of that play in minutes of machine time, 60 by default. Memory is
//! read from /proc, so it runs on Linux.

use axel8_tests::window::{Desktop, SoundCard, wait_for};
use axel8_tests::{megabytes_held, test_cartridge};
use std::time::{Duration, Instant};
use std::{env, thread};

const PICTURE_MILLISECONDS: f64 = 1000.0 / 60.0;

fn main() {
    let minutes = env::args().nth(1).map_or(60, |text| text.parse().expect("a number of minutes"));
    start_up();
    key_latency();
    software_drawing();
    long_play(minutes);
}

fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}

fn print_spread(what: &str, unit: &str, mut values: Vec<f64>) {
    values.sort_by(f64::total_cmp);
    let count = values.len();
    let median = values[values.len() / 2];
    println!("{what}: median {median:.1} {unit}, worst {:.1} of {count}", values[count - 1]);
}

/// From starting `axel8` until the built-in cartridge's picture is on the display.
fn start_up() {
    let launch = |_| {
        let desktop = Desktop::new(5);
        let mut command = desktop.axel8();
        let start = Instant::now();
        thread::scope(|threads| {
            let window = threads.spawn(|| desktop.open(&mut command));
            let lit = || desktop.picture(100, 100).iter().any(|&level| level != 0);
            wait_for("a picture", || lit().then_some(()));
            let taken = milliseconds_since(start);
            window.join().expect("it opens").close().success();
            taken
        })
    };
    print_spread("launch to first picture", "ms", (0..7).map(launch).collect());
}

/// From a key's press until the display has changed. Starting xdotool is part of it.
fn key_latency() {
    let desktop = Desktop::new(1);
    let window = desktop.open(desktop.axel8().arg("run").arg(test_cartridge("playground")));
    window.await_line("score");
    window.focus();
    let mut random = fastrand::Rng::with_seed(1);
    let change = |action| {
        thread::sleep(Duration::from_millis(random.u64(100..150)));
        let before = desktop.picture(1, 1);
        let start = Instant::now();
        desktop.xdotool(&format!("{action} --delay 0 Left"));
        wait_for("the key", || (desktop.picture(1, 1) != before).then_some(()));
        milliseconds_since(start) / PICTURE_MILLISECONDS
    };
    let pictures = ["keydown", "keyup"].repeat(30).into_iter().map(change).collect();
    print_spread("key to display", "pictures", pictures);
}

/// Counts the pictures that reach a large display, with no graphics adapter. The land behind the
/// title moves in every one.
fn software_drawing() {
    const SECONDS: u64 = 10;
    let desktop = Desktop::sized(1920, 1080);
    let mut command = desktop.axel8();
    let window = desktop.open(Desktop::without_adapter(&mut command));
    window.command("windowsize --sync", "1920 1080");
    thread::sleep(Duration::from_secs(2));
    let start = Instant::now();
    let mut shown = Vec::new();
    let mut pictures = 0;
    while start.elapsed().as_secs() < SECONDS {
        let row = desktop.row(900);
        pictures += u32::from(row != shown);
        shown = row;
        thread::sleep(Duration::from_millis(2));
    }
    let rate = f64::from(pictures) / SECONDS as f64;
    println!("software drawing at 1920 x 1080: {rate:.1} pictures a second");
}

/// The built-in cartridge, fast-forwarded, with sound, random buttons and rewinds.
fn long_play(minutes: u32) {
    let desktop = Desktop::new(1);
    desktop.set_settings("(scale: 1, fast_forward: 1000)");
    let card = SoundCard::install(&desktop);
    let frames = (minutes * 60 * 60).to_string();
    let mut window = desktop.open(desktop.axel8().args(["run", "--frames", &frames]));
    let listener = thread::spawn(move || card.listen().filter(|&level| level != 0.0).count());
    window.focus();
    thread::sleep(Duration::from_secs(1));
    let at_first = megabytes_held(window.process_id(), "VmRSS").expect("it runs");

    let mut random = fastrand::Rng::with_seed(2);
    let mut memory = Vec::new();
    desktop.xdotool("keydown Tab");
    while window.is_open() {
        let keys = ["Up", "Down", "Left", "Right", "z", "x", "c", "v", "q", "e", "Return", "r"];
        let key = random.choice(keys).expect("there are keys");
        desktop.xdotool(&format!("keydown {key} sleep 0.{:02} keyup {key}", random.u8(..20)));
        memory.extend(megabytes_held(window.process_id(), "VmRSS"));
    }
    window.close().success();
    assert!(listener.join().expect("it listens") > 0, "there was no sound");

    let peak = |part: &[f64]| part.iter().copied().fold(0.0, f64::max);
    println!("rewind's 90 s: {:.1} MB more than after the first second", peak(&memory) - at_first);
    let sixths = memory.chunks(memory.len().div_ceil(6)).map(|part| format!("{:.1}", peak(part)));
    println!("memory in each sixth of {minutes} minutes: {} MB", Vec::from_iter(sixths).join(", "));
}

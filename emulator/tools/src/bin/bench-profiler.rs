//! Times profiling against running, then profiles long runs and times their pages.

use axel8_tests::{axel8, browser, built_in_cartridge, megabytes_held, outcome, test_cartridge};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

const FRAMES: &str = "1800";
const LONG_RUNS: [(&str, u64); 2] = [("ten minutes", 36_000), ("an hour", 216_000)];
const CLICKS: usize = 30;

fn main() {
    let folder = tempfile::tempdir().expect("a folder");
    let command = |verb: &str, cartridge: &Path, parameter: &str, frames: &str| {
        let mut command = axel8(folder.path());
        command.arg(verb).arg(cartridge).args(["--param", parameter, "--frames", frames]);
        command
    };
    let workloads = [
        ("terrain", built_in_cartridge().into(), "renderer=axel tour=7"),
        ("software floats", test_cartridge("fireflies"), "0"),
        ("tail calls", test_cartridge("calls"), "tail"),
        ("mostly asleep", test_cartridge("calls"), "recursion"),
    ];
    for (name, cartridge, parameter) in &workloads {
        let running = seconds(command("run", cartridge, parameter, FRAMES).arg("--headless"));
        let mut profile = command("profile", cartridge, parameter, FRAMES);
        let profiling = seconds(&mut profile);
        let with_page = seconds(profile.args(["--html", "page.html"]));
        println!(
            "{name}, {FRAMES} frames: run {running:.2} s, profile {profiling:.2} s ({:.2} times), \
             with its page {with_page:.2} s",
            profiling / running
        );
    }

    let (name, cartridge, parameter) = &workloads[0];
    for (length, frames) in LONG_RUNS {
        let start = Instant::now();
        let mut profile = command("profile", cartridge, parameter, &frames.to_string());
        let peak = peak_megabytes(profile.args(["--html", "page.html"]));
        let took = start.elapsed().as_secs_f64();
        let page = folder.path().join("page.html");
        let megabytes = fs::metadata(&page).expect("the page is there").len() as f64 / 1e6;
        println!(
            "{name}, {length}: {took:.0} s, {peak:.0} MB of memory, a page of {megabytes:.1} MB"
        );
        time_page(&page, frames);
    }
}

/// Opens the page, and chooses pictures all over the first half of a run of so many frames.
fn time_page(page: &Path, frames: u64) {
    let mut random = fastrand::Rng::with_seed(1);
    let pictures: Vec<String> = (0..CLICKS).map(|_| random.u64(..frames / 2).to_string()).collect();
    let pictures: Vec<&str> = pictures.iter().map(String::as_str).collect();
    let times = browser::visit("opening.js", page, &pictures);
    let choices = times["choices"].as_array().expect("a list").iter();
    let slowest = choices.filter_map(|time| time.as_u64()).max().expect("some were timed");
    println!(
        "  It opens in {} ms. The slowest of {CLICKS} pictures takes {slowest} ms.",
        times["opening"]
    );
}

/// The quickest of three runs.
fn seconds(command: &mut Command) -> f64 {
    let time = |_| {
        let start = Instant::now();
        outcome(command).success();
        start.elapsed().as_secs_f64()
    };
    (0..3).map(time).fold(f64::INFINITY, f64::min)
}

/// Runs a command, and gives the most memory that Linux saw it hold.
fn peak_megabytes(command: &mut Command) -> f64 {
    let mut child = command.stdout(Stdio::null()).spawn().expect("it starts");
    let mut megabytes = None;
    while child.try_wait().expect("it can be waited for").is_none() {
        megabytes = megabytes_held(child.id(), "VmHWM").or(megabytes);
        thread::sleep(Duration::from_millis(20));
    }
    assert!(child.wait().expect("it has ended").success());
    megabytes.expect("this system has /proc")
}

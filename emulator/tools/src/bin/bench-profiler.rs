//! Times profiling against running, then profiles an hour of machine time and opens its page.

use axel8_tests::{axel8, browser, built_in_cartridge, megabytes_held, outcome, test_cartridge};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

const FRAMES: &str = "1800";
const FRAMES_IN_AN_HOUR: &str = "216000";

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
    let start = Instant::now();
    let mut hour = command("profile", cartridge, parameter, FRAMES_IN_AN_HOUR);
    let peak = peak_megabytes(hour.args(["--html", "page.html"]));
    let (took, page) = (start.elapsed().as_secs_f64(), folder.path().join("page.html"));
    let megabytes = fs::metadata(&page).expect("the page is there").len() as f64 / 1e6;
    let opening = &browser::visit("opening.js", &page, &[]);
    println!(
        "{name}, an hour: {took:.0} s, {peak:.0} MB of memory, a page of {megabytes:.1} MB that opens in \
         {opening} ms"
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

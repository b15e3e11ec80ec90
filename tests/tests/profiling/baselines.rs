//! Comparing with an earlier run.

use crate::{Bench, assert_in_order, named, number};
use axel8_tests::root;
use flate2::read::GzDecoder;
use serde_json::Value;
use std::{fs, io};

/// Writes `old.json` as the first release did, for `profile fireflies.elf --frames 50 --param 0`.
pub fn write_released_profile(bench: &Bench) -> Value {
    let packed = fs::File::open(root().join("tests/fixtures/version-1.profile.json.gz")).unwrap();
    let json = io::read_to_string(GzDecoder::new(packed)).unwrap();
    fs::write(bench.path("old.json"), &json).unwrap();
    serde_json::from_str(&json).unwrap()
}

#[test]
fn a_baseline_shows_what_changed() {
    let bench = Bench::with("fireflies");
    bench.run("profile", "--frames 50 --param 0 --json old.json").success();
    let compare = |options| bench.run("profile", &format!("{options} --baseline old.json"));
    let cheaper = compare("--frames 50 --param 2 --libraries").success().stdout;
    assert_in_order(
        &cheaper,
        &[
            "boot parameter was \"0\"",
            "against the baseline",
            "-",
            "mean cycles",
            "-100.0%",
            "__divsf3",
            "draw",
        ],
    );
    let same = compare("--frames 50 --param 0").success().stdout;
    assert!(same.contains("same  mean cycles") && !same.contains("self cycles of"), "{same}");
    assert!(!same.contains("differ"), "{same}");

    compare("--frames 1").failure(&["nothing to compare"]);
    for (text, complaint) in [
        ("{\"version\": 9}", "version 9"),
        ("[1", "not JSON"),
        ("{\"version\": 1}", "missing field"),
    ] {
        fs::write(bench.path("old.json"), text).unwrap();
        compare("").failure(&["old.json", complaint]);
    }
}

#[test]
fn a_profile_from_the_first_release_serves_as_a_baseline() {
    let bench = Bench::with("fireflies");
    let old = write_released_profile(&bench);
    let per_picture = |function: &str, field: &str| {
        let cycles = number(&named(&old["after_startup"]["functions"], function)[field]);
        let pictures = number(&old["pictures"]) - 1;
        axel8_profiler::report::grouped((cycles as f64 / pictures as f64).round() as u64)
    };
    let row = |options: &str, name: &str| {
        let options = format!("--frames 5 --param 2 --baseline old.json {options}");
        let report = bench.run("profile", &options).success().stdout;
        let (_, comparison) = report.split_once("against the baseline").unwrap();
        comparison.lines().find(|line| line.ends_with(name)).expect(comparison).to_string()
    };
    // `glow` calls only the float routines, which that release did not charge to it.
    let glow = per_picture("fireflies::glow", "total");
    assert_in_order(&row("--html page.html", "fireflies::glow"), &[&glow, "-100.0%"]);
    let floats = per_picture("__floatsisf", "self");
    assert_in_order(&row("--libraries", "__floatsisf"), &[&floats, "-100.0%"]);
}

#[test]
fn a_baseline_from_another_game_is_said_to_differ_and_gives_no_figures() {
    let bench = Bench::with("planted");
    write_released_profile(&bench);
    let report = bench.run("profile", "--frames 5 --baseline old.json").success().stdout;
    let (_, comparison) = report.split_once("The runs differ").expect(&report);
    assert!(comparison.contains("Fireflies") && !comparison.contains('%'), "{comparison}");
}

#[test]
fn a_baseline_may_have_windows_line_ends_and_a_byte_order_mark() {
    let bench = Bench::with("fireflies");
    let old = write_released_profile(&bench);
    let compare = || bench.run("profile", "--frames 3 --param 2 --baseline old.json").success();
    let clean = compare().stdout;
    let edited = format!("\u{FEFF}{old:#}\n\n").replace('\n', "\r\n");
    fs::write(bench.path("old.json"), edited).unwrap();
    assert_eq!(compare().stdout, clean);
}

//! The page, in Chromium. The scripts in `tests/browser` use it as a reader would.

use crate::baselines::write_released_profile;
use crate::page::TITLE;
use crate::{Bench, elf, gunship, items, line_with, stripped};
use axel8_tests::assembly::assemble;
use axel8_tests::{axel8, browser, outcome, root, test_cartridge};
use serde_json::{Value, json};

/// Writes the page of `gunship` from its project's folder, where its source is at hand.
fn gunship_page() -> Bench {
    let bench = gunship::bench();
    let mut profile = axel8(bench.folder());
    profile.current_dir(gunship::folder()).arg("profile").arg(bench.path("cart.elf"));
    profile.args(["--frames", "400", "--input"]).arg(bench.path("start.ron"));
    outcome(profile.arg("--html").arg(bench.path("page.html"))).success();
    bench
}

fn visit(script: &str, bench: &Bench, arguments: &[&str]) -> Value {
    browser::visit(script, &bench.path("page.html"), arguments)
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn chooses_a_picture_and_finds_its_flame_graph() {
    let bench = Bench::with_elf(b"");
    let mut profile = axel8(root());
    profile.arg("profile").arg(test_cartridge("planted")).args(["--frames", "130", "--html"]);
    outcome(profile.arg(bench.path("page.html"))).success();
    let seen = browser::visit("profile.js", &bench.path("page.html"), &["4", "57"]);
    let (usual, planted) = (&seen["views"][0], &seen["views"][1]);
    let shows = |view: &Value, part: &str, text: &str| view[part].as_str().unwrap().contains(text);

    assert_eq!([&seen["title"], &seen["injected"]], [&json!(TITLE), &json!(0)]);
    assert!(shows(usual, "flame", "planted::draw") && !shows(usual, "flame", "acceleration"));
    assert!(shows(planted, "flame", "planted::acceleration") && shows(planted, "viewing", "late"));
    assert!(shows(planted, "lines", &line_with("planted", "The planted cost")));
    assert!(shows(planted, "source", "force / mass") && shows(planted, "disassembly", "jalr"));
    assert!(shows(planted, "zones", "<img src=x") && shows(planted, "functions", "<b>award</b>"));
    assert_eq!(planted["colors"], json!(["0,0,0", "255,128,0"]));
    assert_eq!(seen["clicked"], "57", "a click on the tallest bar chooses its picture");
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn shows_a_run_without_sources_symbols_or_pictures() {
    let cases = [
        (elf("planted"), "--frames 60", "the file is not at hand"),
        (stripped(elf("planted")), "--frames 60", "no source lines"),
        (assemble("1: j 1b"), "--frames 2", "no source lines"),
    ];
    for (file, options, source) in cases {
        let bench = Bench::with_elf(&file);
        bench.run("profile", &format!("{options} --html page.html")).success();
        let view =
            browser::visit("profile.js", &bench.path("page.html"), &["overall"])["views"][0].take();
        assert!(view["source"].as_str().unwrap().contains(source), "{view}");
        assert!(view["disassembly"].as_str().unwrap().contains("1000"), "{view}");
    }
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn any_picture_on_the_page_equals_the_one_that_the_command_gives() {
    let cases = [
        (gunship::bench(), "--input start.ron --frames 400", ["0", "127", "63", "190"]),
        (Bench::with("planted"), "--from 20 --frames 200", ["128", "21", "57", "127"]),
        (Bench::with("calls"), "--param zones --frames 300", ["299", "1", "64", "2"]),
    ];
    for (bench, options, pictures) in cases {
        bench.run("profile", &format!("{options} --html page.html")).success();
        let asked = pictures.map(|picture| format!("--picture {picture}")).join(" ");
        let (_, profile) = bench.profile(&format!("{options} {asked}"));
        let replayed = visit("profile-details.js", &bench, &pictures);
        for (seen, picture) in items(&replayed).zip(pictures) {
            let mut details = items(&profile["details"]);
            let number: u64 = picture.parse().unwrap();
            let expected = details.find(|it| it["picture"] == number).unwrap();
            assert!(seen == expected, "picture {picture} of {options}");
        }
        assert_eq!(items(&replayed).count(), pictures.len());
    }
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn a_click_on_a_function_opens_its_own_file_and_marks_its_instructions() {
    visit("profile-code.js", &gunship_page(), &[&gunship::line_of("spike")]);
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn the_page_works_by_keyboard_alone_wide_and_narrow_and_keeps_its_choices() {
    let bench = gunship_page();
    for width in ["1280", "420"] {
        visit("profile-keyboard.js", &bench, &[width]);
    }
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn the_timeline_marks_the_budget_and_a_click_finds_the_spike() {
    // 30 pictures a second. Each writes one pixel 16 times, and picture 3,777 is late.
    let program = "
        li t0, 0x20000
        li t1, 2
        sb t1, 3(t0)
        li s1, 0xB500
    1:  .rept 16
        sb zero, 0(s1)
        .endr
        li t1, 3777
        bne s0, t1, 3f
        li t2, 2500000
    2:  lw t1, 4(t0)
        bltu t1, t2, 2b
    3:  addi s0, s0, 1
        sb zero, 0(t0)
        j 1b";
    let bench = Bench::with_elf(&assemble(program));
    bench.run("profile", "--frames 10000 --html page.html").success();
    visit("profile-timeline.js", &bench, &["3777"]);
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn two_runs_and_two_pictures_are_shown_side_by_side() {
    let bench = Bench::with("fireflies");
    write_released_profile(&bench);
    bench.run("profile", "--frames 50 --param 2 --baseline old.json --html page.html").success();
    visit("profile-compare.js", &bench, &[]);
}

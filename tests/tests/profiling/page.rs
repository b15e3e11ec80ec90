//! The HTML page.

use crate::{Bench, elf, line_with, stripped};
use axel8_tests::assembly::assemble;
use axel8_tests::{axel8, browser, outcome, test_cartridge};
use serde_json::{Value, json};
use std::fs;

const TITLE: &str = "</title><script>alert(1)</script> & {{data}}";

/// The JSON that the page's scripts read.
fn data_of(page: &str) -> Value {
    let (_, data) = page.split_once("type=\"application/json\">").unwrap();
    serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn markup_from_the_cartridge_is_only_data() {
    let bench = Bench::with("planted");
    bench.run("profile", "--frames 60 --param <!--<script> --html page.html").success();
    let page = fs::read_to_string(bench.path("page.html")).unwrap();
    assert_eq!([page.matches("<script").count(), page.matches("</script").count()], [2, 2]);
    assert!(!["<img", "<b>", "<!--"].iter().any(|markup| page.contains(markup)));
    assert_eq!(data_of(&page)["summary"]["title"], TITLE);
}

/// Presents as often as it can, with a division in each picture whose number is a multiple of 4096.
const RARE_SPIKES: &str = "
        li t0, 0x20000
    1:  slli t2, t1, 20
        bnez t2, 2f
        div t2, t0, t0
    2:  addi t1, t1, 1
        sb zero, 0(t0)
        j 1b";

#[test]
fn an_hour_has_every_total_and_the_detail_of_the_worst_and_the_chosen() {
    let bench = Bench::with_elf(&assemble(RARE_SPIKES));
    bench.run("profile", "--frames 216000 --picture 123457 --html page.html").success();
    let page = fs::read_to_string(bench.path("page.html")).unwrap();
    let data = data_of(&page);
    assert_eq!(data["summary"]["timeline"]["cycles"].as_array().unwrap().len(), 216_000);
    let details = data["details"].as_object().unwrap();
    let detailed: Vec<u64> = details.keys().map(|number| number.parse().unwrap()).collect();
    assert!(detailed.iter().filter(|&&number| number > 0 && number % 4096 == 0).count() >= 50);
    assert!(detailed.contains(&123_457) && (80..=101).contains(&detailed.len()), "{detailed:?}");
    assert!(page.len() < 20_000_000);
}

#[test]
fn only_source_files_under_the_working_folder_get_into_the_page() {
    let outside = Bench::with_elf(b"");
    let bench = Bench::with_elf(b"");
    let text: String = std::iter::repeat_with(fastrand::alphanumeric).take(50_000).collect();
    fs::create_dir(bench.path(".hidden")).unwrap();
    let mut cases = vec![
        (bench.path("game.c"), true),
        (bench.path("notes.txt"), false),
        (bench.path(".hidden/game.c"), false),
        (outside.path("other.c"), false),
    ];
    cases.push((
        bench.path("..").join(outside.folder().file_name().unwrap()).join("other.c"),
        false,
    ));
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(outside.path("other.c"), bench.path("link.c")).unwrap();
        cases.push((bench.path("link.c"), false));
    }
    for (path, is_shown) in cases {
        fs::write(&path, &text).unwrap();
        let program = format!(".file 1 {:?}\n.loc 1 1\n1: j 1b", path.to_str().unwrap());
        fs::write(bench.path("cart.elf"), assemble(&program)).unwrap();
        let (_, profile) = bench.profile("--frames 1 --html page.html");
        assert_eq!(profile["lines"][0]["file"], path.to_str().unwrap());
        let code = data_of(&fs::read_to_string(bench.path("page.html")).unwrap())["code"].take();
        assert_eq!(code.as_str().unwrap().len() > 10_000, is_shown, "{path:?}");
    }
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn chromium_chooses_a_picture_and_finds_its_flame_graph() {
    let bench = Bench::with_elf(b"");
    let mut profile = axel8(axel8_tests::root());
    profile.arg("profile").arg(test_cartridge("planted")).args([
        "--frames",
        "130",
        "--picture",
        "4",
        "--html",
    ]);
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
fn chromium_shows_a_run_without_sources_symbols_or_pictures() {
    let cases = [
        (elf("planted"), "--frames 60", "the file is not at hand"),
        (stripped(elf("planted")), "--frames 60", "no source lines"),
        (assemble("1: j 1b"), "--frames 2", "no source lines"),
    ];
    for (file, options, source) in cases {
        let bench = Bench::with_elf(&file);
        bench.run("profile", &format!("{options} --html page.html")).success();
        let view =
            browser::visit("profile.js", &bench.path("page.html"), &["focus"])["views"][0].take();
        assert!(view["source"].as_str().unwrap().contains(source), "{view}");
        assert!(view["disassembly"].as_str().unwrap().contains("1000"), "{view}");
    }
}

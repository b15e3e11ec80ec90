//! Plays the exported built-in cartridge in Chromium, and prints the share of a core that it takes.

use axel8_tests::{browser, built_in_cartridge, web};

fn main() {
    let home = tempfile::tempdir().expect("a folder");
    for parameter in ["course=1", "renderer=free world=canyon tour=1"] {
        let page = web::export(home.path(), built_in_cartridge(), &["--param", parameter]);
        let load = browser::visit("export-load.js", &page, &["10"]);
        let figure = |name: &str| load[name].as_f64().expect("a number");
        println!(
            "web, {parameter}: {:.1} frames a second, {:.0}% of a core in the page's process, \
             {:.0}% in all of Chromium's",
            figure("framesPerSecond"),
            100.0 * figure("pageCores"),
            100.0 * figure("allCores"),
        );
    }
}

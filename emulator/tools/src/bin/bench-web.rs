//! Plays exported cartridges in Chromium, and prints the share of a core that each takes. The hello
//! example does almost nothing, so it shows what the browser itself costs.

use axel8_tests::{browser, built_in_cartridge, root, web};

fn main() {
    let home = tempfile::tempdir().expect("a folder");
    let hello = root().join("sdk/examples/hello");
    let runs = [
        ("hello", hello.as_path(), ""),
        ("a race", built_in_cartridge(), "course=1"),
        ("a tour in free", built_in_cartridge(), "renderer=free world=canyon tour=1"),
    ];
    for (name, cartridge, parameter) in runs {
        let page = web::export(home.path(), cartridge, &["--param", parameter]);
        let loads = browser::visit("export-load.js", &page, &["15"]);
        for (stretch, load) in [("first 15 s", &loads[0]), ("next 15 s", &loads[1])] {
            let figure = |name: &str| load[name].as_f64().expect("a number");
            println!(
                "web, {name}, {stretch}: {:.1} frames a second, {:.1}% of a core in the page's \
                 process, {:.0}% in all of Chromium's",
                figure("framesPerSecond"),
                100.0 * figure("pageCores"),
                100.0 * figure("allCores"),
            );
        }
    }
}

//! Times a new project's first build, and how long an edit takes to reach the running machine.

use axel8_tests::project::{Project, Running};
use axel8_tests::root;
use std::fs;
use std::time::Instant;

const EDITS: usize = 5;

/// Logs a number from each file, once the first picture is on the display.
const LOG: &str = r#"screen.present();
    if clock::frame() == 1 {
        let red = assets::PALETTE[assets::NIGHT as usize].red;
        let land = assets::LAND.iter().step_by(97).fold(0, |sum, byte| sum ^ byte);
        axel8_sdk::log!("{land} src/main.rs 0, cart.ron {red}, tower.tmx {}", assets::WASPS[0].x);
    }"#;

const MORE_ASSETS: &str = r#"
    maps: { "tower": (file: "tower.tmx", layer: "Tower", reduce: 8) },
    objects: { "wasps": (file: "tower.tmx") },
    terrain: { "land": (file: "hills.ron") },
    instruments:"#;

fn main() {
    let project = Project::fresh("timed");
    // Downloads are left out, since they time the network.
    project.cargo("fetch").success();
    let start = Instant::now();
    let first = project.axel8("run --headless --frames 1").success();
    let seconds = start.elapsed().as_secs_f64();
    let crates = first.stderr.matches("Compiling ").count();
    println!("first build, to the first picture: {seconds:.1} s, for {crates} crates");

    for file in ["highwater/tower.tmx", "highwater/tiles.png", "voxel/hills.ron"] {
        let example = root().join("sdk/examples").join(file);
        let bytes = fs::read(&example).expect("the example has it");
        project.write(example.file_name().expect("it is a file"), bytes);
    }
    project.edit("src/main.rs", "screen.present();", LOG);
    project.edit("cart.ron", "#1b1f3b", "#001f3b");
    project.edit("cart.ron", "instruments:", MORE_ASSETS);
    project.edit("hills.ron", "seed: ", "seed: 10");

    // Headless, the machine runs flat out beside the compiler, which a window's does not.
    let watch = "run --watch --headless --frames 1000000000000";
    let running = Running::start(&mut project.command(watch));
    running.lines_until("src/main.rs 0");
    for (file, text) in [
        ("src/main.rs", "src/main.rs N"),
        ("cart.ron", "#0N1f3b"),
        ("tower.tmx", r#"x="N" y="28""#),
        ("hills.ron", "seed: 1N"),
    ] {
        let numbered = |number: usize| text.replace('N', &number.to_string());
        time_edits(file, |edit| {
            project.edit(file, &numbered(edit), &numbered(edit + 1));
            running.lines_until(", cart.ron ");
        });
    }
}

fn time_edits(file: &str, edit_and_wait: impl Fn(usize)) {
    let time = |edit| {
        let start = Instant::now();
        edit_and_wait(edit);
        start.elapsed().as_secs_f64()
    };
    let mut seconds: Vec<_> = (0..EDITS).map(time).collect();
    seconds.sort_by(f64::total_cmp);
    let median = seconds[EDITS / 2];
    let slowest = seconds[EDITS - 1];
    println!("edit of {file}, to the first picture: median {median:.2} s, slowest {slowest:.2} s");
}

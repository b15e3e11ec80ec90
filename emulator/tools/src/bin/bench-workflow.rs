//! Times a new project's first build, and how long an edit takes to reach the running machine.

use axel8_tests::project::{Project, Running};
use std::time::Instant;

const EDITS: usize = 5;

fn main() {
    let project = Project::fresh("timed");
    // The log shows what the machine was built from, once its first picture is on the display.
    let log = "screen.present();
        if clock::frame() == 1 { axel8_sdk::log!(\"code 0, red {}\", assets::PALETTE[assets::NIGHT as usize].red); }";
    project.edit("src/main.rs", "screen.present();", log);
    project.edit("cart.ron", "#1b1f3b", "#001f3b");
    // Downloads are left out, since they time the network.
    project.cargo("fetch").success();

    let start = Instant::now();
    let first = project.axel8("run --headless --frames 1").success();
    let seconds = start.elapsed().as_secs_f64();
    let crates = first.stderr.matches("Compiling ").count();
    println!("first build, to the first picture: {seconds:.1} s, for {crates} crates");

    // Headless, the machine runs flat out beside the compiler, which a window's does not.
    let watch = "run --watch --headless --frames 1000000000000";
    let running = Running::start(&mut project.command(watch));
    running.lines_until("code 0, red 0");
    time_edits("src/main.rs", |edit| {
        project.edit("src/main.rs", &format!("code {edit}"), &format!("code {}", edit + 1));
        running.lines_until(&format!("code {}, red 0", edit + 1));
    });
    time_edits("cart.ron", |edit| {
        project.edit("cart.ron", &format!("#0{edit}1f3b"), &format!("#0{}1f3b", edit + 1));
        running.lines_until(&format!("code {EDITS}, red {}", edit + 1));
    });
}

fn time_edits(file: &str, edit_and_wait: impl Fn(usize)) {
    let time = |edit| {
        let start = Instant::now();
        edit_and_wait(edit);
        start.elapsed().as_secs_f64()
    };
    let mut seconds: Vec<_> = (0..EDITS).map(time).collect();
    seconds.sort_by(f64::total_cmp);
    let (median, slowest) = (seconds[EDITS / 2], seconds[EDITS - 1]);
    println!("edit of {file}, to the first picture: median {median:.2} s, slowest {slowest:.2} s");
}

//! A copy of the example `gunship` in a project of its own, with mistakes planted in it.

use crate::{Bench, line_in};
use axel8_tests::project::{Project, files_in};
use axel8_tests::{axel8, outcome, root};
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// Three spikes, even if every picture is late.
pub const RUN: &str = "--input start.ron --frames 400";

/// The report and the JSON, with every mistake in.
pub static PROFILE: LazyLock<(String, Value)> = LazyLock::new(|| {
    let (outcome, profile) = bench().profile(RUN);
    (outcome.success().stdout, profile)
});

static CARTRIDGE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let scratch = Bench::with_elf(b"");
    outcome(axel8(scratch.folder()).args(["new", "--voxel", "gunship"])).success();
    let mut files = files_in(&scratch.path("gunship"));
    let mut example = files_in(&root().join("sdk/examples/gunship"));
    example.remove(Path::new("Cargo.toml"));
    files.extend(example);
    let mistakes = include_bytes!("../../fixtures/gunship-mistakes.rs");
    files.insert("src/mistakes.rs".into(), mistakes.into());
    let main = files.get_mut(Path::new("src/main.rs")).unwrap();
    *main = with_extras(str::from_utf8(main).unwrap()).into();

    // Files that are left alone are not compiled again.
    let project = Project::at(folder());
    let found = files_in(&project.folder);
    for (path, bytes) in files.iter().filter(|&(path, bytes)| found.get(path) != Some(bytes)) {
        project.write(path, bytes);
    }
    outcome(project.command("build -o").arg(scratch.path("gunship.elf"))).success();
    fs::read(scratch.path("gunship.elf")).unwrap()
});

fn with_extras(main: &str) -> String {
    let mut main = format!("{main}\nmod mistakes;\n");
    for (statement, before) in [
        ("let mut extras = mistakes::Extras::new();\n", "loop {"),
        ("extras.run(&mut screen, &mission);\n", "screen.present();"),
    ] {
        main.insert_str(main.find(before).expect(before), statement);
    }
    main
}

/// Where the project lies.
pub fn folder() -> PathBuf {
    Project::place("profiled").join("gunship")
}

/// With the cartridge, and a `start.ron` that takes off and flies ahead.
pub fn bench() -> Bench {
    let bench = Bench::with_elf(&CARTRIDGE);
    let script = "(inputs: [(frame: 3, buttons: [Start]), (frame: 8, buttons: [Up])])";
    fs::write(bench.path("start.ron"), script).unwrap();
    bench
}

/// Such as "mistakes.rs:12", for the line of one of its modules that holds `words`.
pub fn line_with(module: &str, words: &str) -> String {
    LazyLock::force(&CARTRIDGE);
    line_in(&folder().join(format!("src/{module}.rs")), words)
}

/// The line of a mistake, such as "float".
pub fn line_of(mistake: &str) -> String {
    line_with("mistakes", &format!("Mistake: {mistake}."))
}

//! A game's label and author on its page, and `axel8 export --zip`.

use crate::highwater;
use axel8_tests::assembly::assemble;
use axel8_tests::browser::visit;
use axel8_tests::{axel8, outcome};
use image::RgbaImage;
use serde_json::json;
use std::fs;
use std::process::Command;
use tempfile::tempdir;

#[test]
#[ignore = "needs unzip and Chromium; .ci/run runs it"]
fn an_archive_holds_the_page_as_its_index_with_the_label_for_a_cover() {
    let home = tempdir().unwrap();
    let mut command = axel8(home.path());
    command.arg("export").arg(highwater()).args(["--zip", "jam.zip", "--html", "page.html"]);
    outcome(&mut command).success();
    let unzip = |options: &[&str]| {
        outcome(Command::new("unzip").args(options).arg("jam.zip").current_dir(home.path()))
            .success()
    };
    assert_eq!(unzip(&["-Z1"]).stdout, "index.html\n");
    unzip(&[]);
    let read = |name| fs::read(home.path().join(name)).unwrap();
    assert!(read("index.html") == read("page.html"));

    // The tests allow requests only for names that begin with the outer page's.
    fs::rename(home.path().join("index.html"), home.path().join("jam.html.index.html")).unwrap();
    let outer =
        r#"<!doctype html><iframe src="jam.html.index.html" width="640" height="520"></iframe>"#;
    fs::write(home.path().join("jam.html"), outer).unwrap();
    let label = image::open(highwater().join("label.png")).unwrap().into_rgba8();
    let expected =
        json!({ "byline": "by The AXEL-8 authors", "cover": label.as_raw(), "iconSide": 96 });
    assert!(visit("export-label.js", &home.path().join("jam.html"), &[]) == expected);
}

#[test]
fn only_a_manifest_with_an_author_or_a_label_needs_the_second_version() {
    let folder = tempdir().unwrap();
    let convert = |fields: &str| {
        let path = folder.path().join("cart.ron");
        fs::write(&path, format!(r#"(version: 1, title: "A", {fields})"#)).unwrap();
        axel8_assets::convert(&path).map(|it| it.code).map_err(|error| error.to_string())
    };
    assert!(convert("").unwrap().contains("(version:1,"));
    assert!(convert(r#"author: "B""#).unwrap().contains("(version:2,"));

    let mut random = fastrand::Rng::with_seed(1);
    let noise = RgbaImage::from_fn(600, 600, |_, _| random.u32(..).to_le_bytes().into());
    noise.save(folder.path().join("noise.png")).unwrap();
    RgbaImage::new(1025, 1).save(folder.path().join("wide.png")).unwrap();
    RgbaImage::new(1024, 1024).save(folder.path().join("large.png")).unwrap();
    assert!(convert(r#"label: "large.png""#).unwrap().contains("(version:2,"));
    for (file, words) in [("noise", "limit is 1048576"), ("wide", "1024 pixels"), ("no", "no file")]
    {
        let message = convert(&format!(r#"label: "{file}.png""#)).unwrap_err();
        assert!(message.contains(words) && message.contains("cart.ron:1:"), "{message}");
    }
}

#[test]
fn an_author_stays_text_and_a_label_that_is_no_picture_stops_only_an_export() {
    let home = tempdir().unwrap();
    let write = |fields: &str| {
        let manifest = format!(r#"(version: 2, title: "A", {fields})"#);
        let source = format!("1: j 1b\n.section .axel8.manifest\n.ascii {manifest:?}");
        fs::write(home.path().join("a.elf"), assemble(&source)).unwrap();
    };
    let run = |arguments: &str| outcome(axel8(home.path()).args(arguments.split(' ')));
    write(r#"author: "<i>B""#);
    assert!(run("info a.elf").success().stdout.contains("Author   <i>B\n"));
    run("export a.elf --html a.html").success();
    assert!(fs::read_to_string(home.path().join("a.html")).unwrap().contains("by &lt;i>B"));

    write(r#"label: "bm90IGEgcGljdHVyZQ==""#);
    run("run a.elf --headless --frames 1").success();
    run("export a.elf --zip a.zip").failure(&["cannot read the cartridge's label"]);
}

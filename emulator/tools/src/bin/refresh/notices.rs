//! The licence notices of the libraries in the program and in its pages, from their own files.

use crate::cargo;
use axel8_tests::{root, web};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{fs, io};

const DESKTOPS: [&str; 3] =
    ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc", "aarch64-apple-darwin"];
const IN_A_PAGE: &str =
    "The console in this page is AXEL-8, compiled with the libraries below. The game
itself belongs to its author.

Rust's core, alloc and compiler-builtins: Copyright (c) The Rust Project Contributors
";

/// Each file of notices, and what it should hold.
pub fn all() -> io::Result<[(&'static str, String); 3]> {
    let metadata: Value = serde_json::from_str(&cargo(&["metadata", "--format-version", "1"]))?;
    let notices = |parts: &[(&str, &str)]| notices_of(&metadata, parts);
    let runtime = ("axel8-web", web::TARGET);
    let replayer = ("axel8-profiler-web", web::TARGET);
    let carried = [runtime, replayer, ("axel8-cart", axel8_project::TARGET)];
    let program = notices(&[DESKTOPS.map(|target| ("axel8", target)), carried].concat())?;
    Ok([
        ("emulator/built/NOTICES.txt", format!("{program}\n{}", include_str!("rust-notices.txt"))),
        ("emulator/src/export/page/notices.txt", IN_A_PAGE.to_owned() + &notices(&[runtime])?),
        (
            "emulator/profiler/src/report/page/notices.txt",
            IN_A_PAGE.to_owned() + &notices(&[replayer])?,
        ),
    ])
}

/// The notices for some packages, each as it is built for a target.
fn notices_of(metadata: &Value, parts: &[(&str, &str)]) -> io::Result<String> {
    let linked: BTreeSet<String> =
        parts.iter().flat_map(|&(name, target)| linked_into(name, target)).collect();
    // The libraries that have each copyright line under the MIT License, and each other licence.
    let mut under_mit = BTreeMap::<String, BTreeSet<&str>>::new();
    let mut under_others = BTreeMap::<String, BTreeSet<&str>>::new();
    for package in metadata["packages"].as_array().into_iter().flatten() {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let name = field("name");
        if package["source"].is_null() || !linked.contains(&format!("{name} v{}", field("version")))
        {
            continue;
        }
        let mut texts = licence_texts(&Path::new(field("manifest_path")).with_file_name(""))?;
        // In `(MIT OR Apache-2.0) AND Unicode-3.0`, the first part is a choice and the second is not.
        let licence = field("license");
        let (choice, besides) = licence.split_once(" AND ").unzip();
        if choice.unwrap_or(licence).split([' ', '/', '(', ')']).any(|word| word == "MIT") {
            under_mit.entry(copyright(&texts)).or_default().insert(name);
            if besides.is_none() {
                continue;
            }
            texts.retain(|text| !is_mit_or_apache(text));
        }
        for text in texts.into_iter().chain([format!("Used under {licence}.")]) {
            under_others.entry(text).or_default().insert(name);
        }
    }

    let list = |names: BTreeSet<&str>| Vec::from_iter(names).join(", ");
    let own = fs::read_to_string(root().join("LICENSE"))?;
    let mut notices = format!("AXEL-8 and its SDK: {}\n", copyright([&own]));
    let lines = under_mit.into_iter().map(|(line, names)| format!("{}: {line}\n", list(names)));
    notices.extend(BTreeSet::from_iter(lines));
    notices += "\nEach is used under the MIT License:\n\n";
    notices += &own[own.find(MIT_START).expect("our licence is the MIT License")..];
    for (text, names) in under_others {
        notices += &format!("\n======== {} ========\n\n{text}\n", list(names));
    }
    Ok(notices)
}

/// `NAME vVERSION` of each package whose code may be in a build. Macros leave none of their own.
fn linked_into(package: &str, target: &str) -> Vec<String> {
    let tree = ["tree", "--edges", "normal,no-proc-macro", "--prefix", "none"];
    let lines = cargo(&[&tree[..], &["--package", package, "--target", target]].concat());
    lines.lines().map(|line| line.trim_end_matches(" (*)").into()).collect()
}

const MIT_START: &str = "Permission is hereby granted";

fn is_mit_or_apache(text: &str) -> bool {
    text.starts_with(MIT_START) || text.starts_with("Apache License")
}

fn licence_texts(folder: &Path) -> io::Result<BTreeSet<String>> {
    let mut texts = BTreeSet::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        if path.is_file() && ["LICEN", "COPYING", "NOTICE"].iter().any(|it| name.starts_with(it)) {
            texts.insert(String::from_utf8_lossy(&fs::read(path)?).replace('\r', "").trim().into());
        }
    }
    Ok(texts)
}

/// The copyright lines above a library's MIT License. Some have none.
fn copyright<'a>(texts: impl IntoIterator<Item = &'a String>) -> String {
    let heads = texts.into_iter().filter_map(|text| Some(text.split_once(MIT_START)?.0));
    let lines =
        heads.flat_map(str::lines).map(str::trim).filter(|line| line.starts_with("Copyright"));
    match Vec::from_iter(BTreeSet::from_iter(lines)).join("; ") {
        none if none.is_empty() => "by their authors".into(),
        lines => lines,
    }
}

//! The costs in the SDK's documentation are those that the machine measures.

use crate::log_of;
use axel8_assets::terrain::from_description;
use axel8_tests::{boot, root, test_cartridge};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

/// Cycles by `FILE::FUNCTION`, in the order of the source.
type Figures = BTreeMap<String, Vec<u32>>;

static LOG: LazyLock<String> =
    LazyLock::new(|| log_of(&mut boot(&test_cartridge("costs"), "hello", None)));

fn measured() -> Figures {
    let mut figures = Figures::new();
    for (name, cycles) in LOG.lines().filter_map(|line| line.split_once(' ')) {
        if name != "#" {
            figures.entry(name.into()).or_default().push(cycles.parse().unwrap());
        }
    }
    figures
}

/// The name and text of each source file, but for the machine's contract and the test harness.
fn sources(folder: &Path) -> Vec<(String, String)> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect();
    paths.sort();
    let read = |path: &Path| match path.file_stem().unwrap().to_str().unwrap() {
        "spec" | "testing" => Vec::new(),
        _ if path.is_dir() => sources(path),
        stem => {
            let name =
                if stem == "mod" { folder.file_name().unwrap().to_str().unwrap() } else { stem };
            vec![(name.into(), fs::read_to_string(path).unwrap())]
        }
    };
    paths.iter().flat_map(|path| read(path)).collect()
}

fn words(text: &str) -> Vec<&str> {
    let is_gap = |character: char| !character.is_alphanumeric() && !"_,$".contains(character);
    text.split(is_gap).filter(|word| !word.is_empty()).collect()
}

/// The figures in each paragraph that starts with `Cost:`, and the public calls that have none.
fn documented() -> (Figures, Vec<String>) {
    let sources = sources(&root().join("sdk/src"));
    let is_public = |name: &&str| {
        let declares = |end| format!("pub struct {name}{end}");
        let declared = |text: &str| [" ", "(", "<"].iter().any(|end| text.contains(&declares(end)));
        *name == "Pad" || sources.iter().any(|(_, text)| declared(text))
    };
    let mut figures = Figures::new();
    let mut missing = Vec::new();
    for (file, text) in &sources {
        let mut doc = String::new();
        let mut in_public_type = false;
        for line in text.lines() {
            let code = line.trim_start();
            if let Some(sentence) = code.strip_prefix("///") {
                doc += sentence;
            } else if code == "#[doc(hidden)]" {
                doc += code;
            } else if code.starts_with("impl") {
                in_public_type = words(code).iter().any(is_public);
            } else if !code.starts_with("#[") {
                let words = words(code);
                let doc = std::mem::take(&mut doc);
                let before_name =
                    words.iter().position(|&word| word == "fn" || word == "macro_rules");
                let Some(name) = before_name.and_then(|at| words.get(at + 1)) else { continue };
                let name = format!("{file}::{name}");
                let cycles = cycles_in(&doc);
                let is_call = code.starts_with("pub fn") && (line == code || in_public_type);
                if !cycles.is_empty() {
                    figures.entry(name).or_default().extend(cycles);
                } else if is_call && !code.contains("-> !") && !doc.contains("#[doc(hidden)]") {
                    missing.push(name);
                }
            }
        }
    }
    (figures, missing)
}

fn cycles_in(doc: &str) -> Vec<u32> {
    let words = words(doc.split_once("Cost:").map_or("", |(_, cost)| cost));
    let figures = words.windows(2).filter(|pair| pair[1].starts_with("cycle"));
    figures.map(|pair| pair[0].replace(',', "").parse().unwrap()).collect()
}

#[test]
fn every_call_states_its_cost() {
    assert_eq!(documented().1, [""; 0]);
}

#[test]
fn every_stated_cost_is_within_a_tenth_of_the_measured_one() {
    let stated = documented().0;
    let measured = measured();
    assert_eq!(stated.keys().collect::<Vec<_>>(), measured.keys().collect::<Vec<_>>());
    // A few cycles come and go with the compiler's choice of registers.
    let is_near =
        |(stated, measured): (&u32, &u32)| stated.abs_diff(*measured) <= 6.max(measured / 10);
    let wrong = stated.iter().zip(measured.values()).filter(|((_, stated), measured)| {
        stated.len() != measured.len() || !stated.iter().zip(*measured).all(is_near)
    });
    let report =
        wrong.map(|((name, stated), real)| format!("{name} states {stated:?}, costs {real:?}\n"));
    let report: String = report.collect();
    assert!(report.is_empty(), "{report}");
}

#[test]
fn the_common_calls_are_cheap_even_at_their_worst() {
    let measured = measured();
    for (name, limit) in
        [("screen::clear", 30_000), ("tile_map::tile_map", 200_000), ("sprite::sprite", 2_500)]
    {
        assert!(
            measured[name].iter().all(|&cycles| cycles < limit),
            "{name}: {:?}",
            measured[name]
        );
    }
}

/// The most cycles that a part of `costs/scene.rs` took, which it also prints.
fn dearest(part: &str) -> u32 {
    let figures = LOG.lines().filter_map(|line| line.strip_prefix(&format!("# {part} ")));
    let dearest = figures.map(|cycles| cycles.parse().unwrap()).max().unwrap();
    println!("{part}: at most {dearest} cycles");
    dearest
}

#[test]
fn two_scrolling_layers_and_32_animated_sprites_take_under_220_000_cycles() {
    assert!(dearest("scene") < 220_000);
}

#[test]
fn a_16_by_16_sprite_takes_under_12_000_cycles_at_any_angle() {
    assert!(dearest("turned") < 12_000);
}

#[test]
fn tiny_huge_and_hidden_things_cost_no_more_than_their_limits() {
    let world = from_description(&root().join("cart/worlds/islands.ron")).unwrap();
    let log = log_of(&mut boot(&test_cartridge("extremes"), "", Some(&world)));
    let is_over = |line: &&str| {
        let mut numbers = line.rsplit(' ').map(|word| word.parse::<u32>().unwrap());
        numbers.next() > numbers.next()
    };
    assert!(log.lines().count() > 100, "{log}");
    assert_eq!(log.lines().filter(is_over).collect::<Vec<_>>(), [""; 0], "call, limit and cycles");
}

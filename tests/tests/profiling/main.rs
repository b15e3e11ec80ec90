//! The profiler, backtraces, gdb, `disasm` and `info`.

mod advice;
mod backtraces;
mod baselines;
mod browser;
mod budgets;
mod counts;
mod gdb;
mod gunship;
mod limits;
mod listings;
mod page;
mod reports;
mod stack;

use axel8_tests::{Outcome, axel8, outcome, root, test_cartridge};
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// A folder to run `axel8` in, with a cartridge in it.
struct Bench(TempDir);

impl Bench {
    fn with_elf(elf: &[u8]) -> Self {
        let bench = Self(tempfile::tempdir().unwrap());
        fs::write(bench.path("cart.elf"), elf).unwrap();
        bench
    }

    fn with(name: &str) -> Self {
        Self::with_elf(&elf(name))
    }

    fn folder(&self) -> &Path {
        self.0.path()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder().join(name)
    }

    fn run(&self, verb: &str, options: &str) -> Outcome {
        outcome(axel8(self.folder()).args([verb, "cart.elf"]).args(options.split_whitespace()))
    }

    /// Profiles, and gives what was printed and the JSON.
    fn profile(&self, options: &str) -> (Outcome, Value) {
        let outcome = self.run("profile", &format!("{options} --json out.json"));
        let json = fs::read(self.path("out.json")).unwrap_or_else(|_| panic!("{outcome:?}"));
        (outcome, serde_json::from_slice(&json).unwrap())
    }
}

fn elf(name: &str) -> Vec<u8> {
    fs::read(test_cartridge(name)).unwrap()
}

/// The file without its sections, and so without symbols or debug information.
fn stripped(mut elf: Vec<u8>) -> Vec<u8> {
    elf[32..36].fill(0);
    elf[48..52].fill(0);
    elf
}

/// Such as "calls.rs:12", for the line of a test cartridge that holds `words`.
fn line_with(cartridge: &str, words: &str) -> String {
    let path = root().join(format!("tests/cartridges/examples/{cartridge}.rs"));
    line_in(&path, words)
}

fn line_in(path: &Path, words: &str) -> String {
    let index = fs::read_to_string(path).unwrap().lines().position(|line| line.contains(words));
    format!("{}:{}", path.file_name().unwrap().display(), index.expect(words) + 1)
}

fn number(value: &Value) -> u64 {
    value.as_u64().unwrap_or_else(|| panic!("{value} is not a count"))
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap_or_else(|| panic!("{list} is not a list")).iter()
}

fn sum(list: &Value, field: &str) -> u64 {
    list.as_array().unwrap().iter().map(|item| number(&item[field])).sum()
}

#[track_caller]
fn named<'a>(list: &'a Value, name: &str) -> &'a Value {
    let found = list.as_array().unwrap().iter().find(|item| item["name"] == name);
    found.unwrap_or_else(|| panic!("no {name} in {list}"))
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    parts.iter().fold(text, |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} where expected in:\n{text}")).1
    });
}

//! What to write on this machine, where the compiler's advice is for one with an operating system.

use cargo_metadata::diagnostic::Diagnostic;

/// Words in an error, and the hint for any of them.
const HINTS: [(&[&str], &str); 8] = [
    (
        &["can't find crate for `std`"],
        "the machine has no `std`: begin src/main.rs with `#![no_std]` and `#![no_main]`, and give \
         a library `default-features = false` in Cargo.toml",
    ),
    (
        &["crate `std`"],
        "the machine has no `std`, and it cannot be added: write `core::` for `std::`, or \
         `alloc::` for collections",
    ),
    (
        &["macro `println`", "macro `print`", "macro `eprintln`", "macro `eprint`", "macro `dbg`"],
        "to print on the terminal, write `axel8_sdk::log!(\"{score}\")`",
    ),
    (
        &["macro `format`", "type `String`", "method named `to_string`"],
        "to draw formatted text, write `screen.text_with(x, y, format_args!(\"{score}\"), \
         TextStyle::new(color))`. `alloc::format!` and `alloc::string::String` need a heap: see `axel8_sdk::heap!`",
    ),
    (
        &["type `Vec`", "macro `vec`", "type `Box`", "crate `alloc`", "no global memory allocator"],
        "there is no heap unless you ask: use an array, or run `cargo add axel8-sdk -F alloc` and \
         write `extern crate alloc; use alloc::{boxed::Box, vec, vec::Vec}; axel8_sdk::heap!(8192);`",
    ),
    (
        &["type `HashMap`", "type `HashSet`"],
        "the machine has no `HashMap`: use an array, or `alloc::collections::BTreeMap` with a heap \
         from `axel8_sdk::heap!`",
    ),
    (
        &["found for type `f32`", "found for type `f64`"],
        "floats have no `sin`, `sqrt` or `floor` here: use `axel8_sdk::math::{Angle, Fixed}`, \
         which cost far less, or the crate `libm`",
    ),
    (
        &["can't find crate for `test`"],
        "Rust's own tests need `std`: name a `fn(Console)` in `axel8_sdk::tests!` in place of \
         `#[test]`, and give each target `harness = false` in Cargo.toml",
    ),
];

/// The hints for these errors, each once.
pub(crate) fn for_errors(errors: &[Diagnostic]) -> Vec<&'static str> {
    let is_said = |words: &&str| errors.iter().any(|error| error.message.contains(words));
    HINTS.iter().filter(|(signs, _)| signs.iter().any(is_said)).map(|&(_, hint)| hint).collect()
}

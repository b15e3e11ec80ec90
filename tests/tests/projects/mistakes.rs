//! What an author is told after a common mistake.

use crate::{BODY_LINE, program};
use axel8_tests::project::Project;

const PLAY: &str = "run --headless --frames 2";

#[test]
fn what_needs_an_operating_system_gets_a_hint_that_works() {
    let project = Project::new("hinted");
    let mistakes = [
        ("std::mem::drop(1);", "write `core::`"),
        ("println!(\"a\");", "axel8_sdk::log!"),
        ("format!(\"a\");", "format_args!"),
        ("Vec::<u8>::new();", "cargo add axel8-sdk -F alloc"),
        ("1f32.sin();", "libm"),
    ];
    for (mistake, cure) in mistakes {
        project.write("src/main.rs", program(mistake));
        let said = project.axel8("build").failure(&["did not build"]).stderr;
        let hints: Vec<_> = said.lines().filter(|line| line.starts_with("hint: ")).collect();
        assert!(hints.len() == 1 && hints[0].contains(cure), "{said}");
    }
    project.write("src/main.rs", program("axel8_sdk::heap!(8192); unknown();"));
    let said = project.axel8("build").failure(&["run `cargo add axel8-sdk -F alloc`"]).stderr;
    assert!(!said.contains("hint: "), "{said}");

    project.cargo("add axel8-sdk -F alloc").success();
    let cured =
        "extern crate alloc; use alloc::{boxed::Box, vec, vec::Vec}; axel8_sdk::heap!(8192);
        let list: Vec<_> = vec![Box::new(core::cmp::max(1, 2))];
        let mut screen = _console.screen;
        screen.text_with(0, 0, format_args!(\"{list:?}\"), axel8_sdk::TextStyle::new(1));
        axel8_sdk::log!(\"{}\", alloc::format!(\"{list:?}\"));";
    project.write("src/main.rs", program(cured));
    assert_eq!(project.axel8(PLAY).success().stdout, "[2]\n");
}

#[test]
fn checked_play_stops_at_an_overflow_and_a_full_stack_is_explained() {
    let project = Project::new("checked");
    let body = "let wrapped = core::hint::black_box(0u8) - 1;
        #[inline(never)]
        fn hoard(byte: u8) { core::hint::black_box(&[byte; 60_000]); }
        axel8_sdk::log!(\"{wrapped}\");
        hoard(wrapped);";
    project.write("src/main.rs", program(body));
    let shipped =
        project.axel8(PLAY).failure(&["checked::main::hoard", "wanted 60,0", "were left"]);
    assert_eq!(shipped.stdout, "255\n");
    let file = std::fs::read(project.built("checked")).unwrap();

    let place = format!("subtract with overflow (src/main.rs:{BODY_LINE}:");
    assert_eq!(project.axel8(&format!("{PLAY} --checked")).failure(&[&place]).stdout, "");
    project.cargo("run -- --headless --frames 2 --checked").failure(&[&place]);
    assert!(std::fs::read(project.built("checked")).unwrap() == file, "it took the other's place");
    project.write("file.elf", file);
    project.axel8(&format!("{PLAY} --checked file.elf")).failure(&["name a project's folder"]);
}

#[test]
fn plain_cargo_says_that_it_needs_axel8() {
    let project = Project::new("alone");
    project.edit("cart.ron", "#1b1f3b", "#1b1f3c");
    let mut cargo = project.cargo_command("check");
    axel8_tests::outcome(cargo.env("AXEL8", "no-such-program")).failure(&["Put it on the PATH"]);
    project.cargo("check").success();
}

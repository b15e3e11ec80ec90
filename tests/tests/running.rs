//! What happens when a cartridge goes wrong, through the real program.

use axel8_machine::{Cause, Input, Status};
use axel8_tests::{Outcome, axel8, boot, outcome, root, test_cartridge};

fn run_mistake(name: &str, frames: &str) -> Outcome {
    let home = tempfile::tempdir().unwrap();
    let options = ["--headless", "--frames", frames, "--param", name];
    outcome(axel8(home.path()).arg("run").arg(test_cartridge("mistakes")).args(options))
}

#[test]
fn a_stack_overflow_is_named_before_any_static_changes() {
    for mistake in ["recursion", "large-local"] {
        run_mistake(mistake, "10").failure(&["stack overflow"]);

        let mut machine = boot(&test_cartridge("mistakes"), mistake, None);
        (0..10).for_each(|_| _ = machine.run_frame(&Input::default()));
        let Status::Faulted(fault) = machine.status() else { panic!("{mistake} did not fault") };
        assert!(matches!(fault.cause, Cause::StackOverflow(_)));
        let cartridge = machine.cartridge();
        let statics = cartridge.segments()[0].start;
        assert!(cartridge.initial_ram()[statics as usize..].contains(&0xC5), "the canary is there");
        for address in statics..0x1_0000 {
            assert_eq!(machine.peek(address), Some(cartridge.initial_ram()[address as usize]));
        }
    }
}

#[test]
fn a_panic_gives_its_message_file_and_line() {
    let outcome = run_mistake("panic", "10").failure(&["the answer is 42", "mistakes.rs:20"]);
    assert_eq!(outcome.stdout, "");
}

#[test]
fn an_endless_loop_ends_with_the_frames_and_its_line_is_named() {
    let source = std::fs::read_to_string(root().join("tests/cartridges/examples/mistakes.rs"));
    let line = 1 + source.unwrap().lines().position(|it| it.contains("endless-loop")).unwrap();
    // A quarter of a second without a picture is worth a word, and a whole one is a failure.
    for (frames, status) in [("30", 0), ("70", 124), ("400", 124)] {
        let ran = run_mistake("endless-loop", frames);
        assert_eq!((ran.status, ran.stderr.matches("may be stuck").count()), (Some(status), 1));
        let names = |line| ran.stderr.contains(&format!("mistakes.rs:{line}\n"));
        assert!(names(line) || names(line + 1), "{}", ran.stderr);
    }
}

#[test]
fn a_late_cartridge_slows_down_and_can_tell() {
    let log = run_mistake("late", "7").success().stdout;
    assert_eq!(log, "frame 1 late 0\nframe 3 late 1\nframe 5 late 1\n");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs `script`; .ci/run runs it"]
fn escapes_in_the_log_reach_a_pipe_as_they_are_and_a_terminal_as_text() {
    assert!(run_mistake("escapes", "2").success().stdout.starts_with("\x1b]0;title\x07\x1b[2J\n"));

    let home = tempfile::tempdir().unwrap();
    let mut terminal = std::process::Command::new("script");
    terminal.env("AXEL8", axel8(home.path()).get_program()).env("CART", test_cartridge("mistakes"));
    let run = r#""$AXEL8" run "$CART" --headless --frames 2 --param escapes"#;
    let shown = outcome(terminal.args(["-qec", run, "/dev/null"])).success().stdout;
    assert!(shown.contains("]0;title") && !shown.contains(['\x1b', '\x07']));
}

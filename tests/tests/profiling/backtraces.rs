//! Faults say how the cartridge got there.

use crate::{Bench, assert_in_order, elf, line_with, stripped};

fn report(bench: &Bench, parameter: &str) -> String {
    let options = format!("--headless --frames 10 --param {parameter}");
    bench.run("run", &options).failure(&["backtrace"]).stderr
}

#[test]
fn a_panic_lists_functions_files_and_lines_with_inlined_frames() {
    let [inner, outer, main] =
        ["Out of bounds", "Calls the inlined", "=> outer("].map(|words| line_with("calls", words));
    let bench = Bench::with("calls");
    let expected = [
        "index out of bounds",
        "panic_bounds_check",
        "inlined  calls::inlined",
        &inner,
        "calls::outer",
        &outer,
        "calls::main",
        &main,
        "_start",
    ];
    assert_in_order(&report(&bench, "fault"), &expected);
    assert_in_order(&bench.run("profile", "--param fault").failure(&[]).stderr, &expected);
}

#[test]
fn a_function_that_never_returns_still_has_its_caller() {
    let call = line_with("calls", "Calls a function that never returns");
    assert_in_order(
        &report(&Bench::with("calls"), "give-up"),
        &["calls::give_up", &call, "_start"],
    );
}

#[test]
fn a_failed_assertion_is_told_from_the_others() {
    let line = line_with("calls", "The assertion that fails");
    let expected = ["backtrace", "assert_failed", "calls::main", &line, "_start"];
    assert_in_order(&report(&Bench::with("calls"), "assert"), &expected);
}

#[test]
fn endless_recursion_gives_a_short_backtrace() {
    let report = report(&Bench::with("mistakes"), "recursion");
    assert_in_order(
        &report,
        &["stack overflow", "mistakes::recurse", "more times", "mistakes::main"],
    );
    assert!(report.lines().count() < 30, "{report}");
}

#[test]
fn without_symbols_the_same_calls_are_given_by_address() {
    let addresses = |report: String| -> Vec<String> {
        let starts = report.lines().filter_map(|line| line.split_whitespace().next());
        starts.filter(|word| word.starts_with("0x")).map(String::from).collect()
    };
    let known = addresses(report(&Bench::with("calls"), "fault"));
    let guessed = report(&Bench::with_elf(&stripped(elf("calls"))), "fault");
    assert!(guessed.contains("guessed from the stack") && known.len() >= 5, "{guessed}");
    assert_eq!(addresses(guessed)[1..], known, "only the panic handler is extra");
}

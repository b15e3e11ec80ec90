//! Frames, the deepest calls, and the limit on RAM.

use crate::{Bench, assert_in_order, items, line_with, named, number, sum};
use axel8_tests::assembly::assemble;
use serde_json::json;

/// `wide` has the largest frame, but the way through `outer` and a tail call goes deeper.
const FRAMES: &str = "
        li sp, 0x8000
        jal wide
        jal outer
        li t2, 0x20000
        sb zero, 2(t2)
    wide:
        addi sp, sp, -2000
        li t1, 3000
        sub sp, sp, t1
        sw zero, (sp)
        add sp, sp, t1
        addi sp, sp, 2000
        ret
    outer:
        li t1, -4096
        add sp, sp, t1
        sw ra, (sp)
        jal forward
        lw ra, (sp)
        li t1, 4096
        add sp, sp, t1
        ret
    forward:
        addi sp, sp, -64
        addi sp, sp, 64
        j inner
    inner:
        addi sp, sp, -1024
        sw zero, (sp)
        addi sp, sp, 1024
        ret
        .data
        .space 100";

#[test]
fn frames_and_the_deepest_calls_are_those_of_the_code() {
    let (outcome, profile) = Bench::with_elf(&assemble(FRAMES)).profile("");
    let sizes = |list: &str| {
        let frames = items(&profile["memory"][list]);
        json!(frames.map(|frame| [&frame["name"], &frame["bytes"]]).collect::<Vec<_>>())
    };
    let largest = json!([["wide", 5000], ["outer", 4096], ["inner", 1024], ["forward", 64]]);
    assert_eq!(sizes("largest_frames"), largest);
    assert_eq!(sizes("deepest_calls"), json!([["outer", 4096], ["inner", 1024]]));
    let rows = ["went deepest", "4,096  outer", "1,024  inner", "other large", "5,000  wide"];
    assert_in_order(&outcome.stdout, &rows);
}

#[test]
fn max_ram_fails_past_the_statics_and_the_deepest_stack() {
    let bench = Bench::with_elf(&assemble(FRAMES));
    bench.run("profile", "--max-ram 5220").success();
    bench.run("profile", "--max-ram 5219").failure(&["5,220", "100 of statics", "5,219"]);
}

#[test]
fn the_deepest_calls_of_compiled_code_add_up_to_the_stack() {
    let memory = Bench::with("planted").profile("--frames 60").1["memory"].take();
    let calls = &memory["deepest_calls"];
    assert_eq!(sum(calls, "bytes"), number(&memory["stack"]));
    assert_eq!(calls[0]["name"], "planted::main");
    assert!(items(calls).all(|call| !call["name"].as_str().unwrap().contains("recursion")));

    let memory = Bench::with("calls").profile("--frames 2 --param recursion").1["memory"].take();
    let calls = &memory["deepest_calls"];
    let rest = named(calls, "(recursion, or frames whose size varies)");
    assert_eq!(number(&rest["bytes"]) % number(&named(calls, "calls::fibonacci")["bytes"]), 0);
}

#[test]
fn an_overflow_names_the_function_that_wanted_too_much() {
    let bench = Bench::with("mistakes");
    let report = |mistake: &str| {
        bench.run("run", &format!("--headless --frames 3 --param {mistake}")).failure(&[]).stderr
    };
    let large =
        format!("mistakes::large_local ({}) wanted 60,0", line_with("mistakes", "fn large_local"));
    assert_in_order(&report("large-local"), &[&large, "were left", "mistakes::main", "holds"]);
    assert_in_order(&report("recursion"), &["wanted", "mistakes::recurse", "holds 44,", "calls"]);
}

//! The counts are exact.

use crate::{Bench, elf, named, number, stripped, sum};
use axel8_machine::{Input, Status};
use axel8_profiler::{Program, Recording};
use axel8_tests::{assembly::assemble, boot, test_cartridge};
use serde_json::{Value, json};

#[test]
fn self_cycles_add_up_and_profiling_changes_nothing() {
    for kind in ["recursion", "tail", "pointers", "zones", "unfinished", "fault"] {
        for file in [elf("calls"), stripped(elf("calls"))] {
            let mut plain = boot(&test_cartridge("calls"), kind, None);
            let (start, cartridge) = (plain.clone(), plain.cartridge().clone());
            let mut finished = 0;
            let program = Program::new(&cartridge, &file);
            let input_at = |_| Input::default();
            let mut recording = Recording::run(program, start, 0..8, &input_at, &mut |profiled| {
                finished += plain.run_frame(&Input::default()).picture.map_or(0, |it| it.cycles);
                assert!(plain.state() == profiled.state() && plain.frame() == profiled.frame());
            });
            assert_eq!(*plain.status() == Status::Running, kind != "fault");
            assert_eq!(plain.picture_cycles() > 0, matches!(kind, "unfinished" | "fault"));

            let profile = json!(recording.profile(kind, &[0, 2]).unwrap());
            assert_adds_up(&profile, finished + plain.picture_cycles());
            assert_adds_up(&profile["unfinished"], plain.picture_cycles());
            assert_adds_up(
                &profile["after_startup"],
                finished - number(&profile["startup_cycles"]),
            );
            for detail in profile["details"].as_array().unwrap() {
                let picture = number(&detail["picture"]) as usize;
                assert_adds_up(detail, number(&profile["timeline"]["cycles"][picture]));
            }
        }
    }
}

#[track_caller]
pub fn assert_adds_up(breakdown: &Value, cycles: u64) {
    assert_eq!(breakdown["total_cycles"], cycles);
    let lists = [
        ("functions", "self"),
        ("functions", "charged"),
        ("call_tree", "self"),
        ("classes", "cycles"),
        ("instructions", "cycles"),
    ];
    for (list, field) in lists {
        assert_eq!(sum(&breakdown[list], field), cycles, "{list}");
    }
    for function in breakdown["functions"].as_array().unwrap() {
        assert!((number(&function["self"])..=cycles).contains(&number(&function["total"])));
    }
}

/// Each instruction's price, from the manual, is in its comment.
const PRICED_BY_HAND: &str = "
        li sp, 0x4000       # 2
        li a0, 2            # 1
        jal count           # 3
        jal forward         # 3
        li t2, 0x20000      # 3
        sb zero, 2(t2)      # 2: exit
    count:
        addi sp, sp, -16    # 2, three times
        sw ra, 0(sp)        # 5
        addi a0, a0, -1     # 1
        bltz a0, 1f         # 1, and 2 the last time
        jal count           # 3, twice
    1:  lw ra, 0(sp)        # 5
        addi sp, sp, 16     # 2
        ret                 # 3
    forward:
        li a1, 300          # 2
        j leaf              # 3
    leaf:
        mul a1, a1, a1      # 8
        ret                 # 3";

#[test]
fn a_program_priced_by_hand() {
    let (_, profile) = Bench::with_elf(&assemble(PRICED_BY_HAND)).profile("");
    let count = 3 * 19 + 1 + 2 * 3;
    let expected = [
        ("_start", 14, 14 + count + 16, 0),
        ("count", count, count, 3),
        ("forward", 5, 16, 1),
        ("leaf", 11, 11, 1),
    ];
    for (name, self_cycles, total, calls) in expected {
        let function = json!({"name": name, "self": self_cycles, "total": total, "calls": calls, "inlined": false,
            "own": false, "charged": self_cycles, "filling": 0});
        assert_eq!(*named(&profile["functions"], name), function);
    }
    assert_eq!(named(&profile["classes"], "multiply")["by_width"], json!([0, 8, 0, 0]));
    assert_eq!(named(&profile["classes"], "branch")["by_width"], json!([4, 0, 0, 0]));
    assert_eq!(profile["memory"]["stack"], 48);
    assert_eq!(profile["stopped"], "exit with status 0");
}

#[test]
fn code_that_runs_on_from_one_function_into_the_next_is_counted_in_each() {
    let program = "1: nop\nsecond: nop\nnop\nthird: beqz zero, 1b";
    let (_, profile) = Bench::with_elf(&assemble(program)).profile("--frames 2");
    for (name, cycles) in [("_start", 400_000), ("second", 800_000), ("third", 800_000)] {
        assert_eq!(named(&profile["functions"], name)["self"], cycles);
    }
}

#[test]
fn a_tail_call_over_a_trap_is_a_call() {
    let program = "j second\nebreak\nsecond: j _start";
    let (_, profile) = Bench::with_elf(&assemble(program)).profile("--frames 3");
    assert_eq!(named(&profile["functions"], "second")["calls"], 500_000);
}

#[test]
fn a_branch_into_another_function_is_counted_there() {
    let program = "beqz zero, third\nret\nsecond: ret\nthird: nop\nj _start";
    let (_, profile) = Bench::with_elf(&assemble(program)).profile("--frames 3");
    for (name, cycles) in [("_start", 1_000_000), ("third", 2_000_000)] {
        assert_eq!(named(&profile["functions"], name)["self"], cycles);
    }
}

#[test]
fn one_instruction_can_cost_more_than_32_bits_hold() {
    // 4 cycles, and then 256 + 3 each time round.
    let program = "lui t0, 0x40000\n1: div t1, t0, t0\nj 1b";
    let (_, profile) = Bench::with_elf(&assemble(program)).profile("--frames 5000");
    let divisions = (5_000_000_000u64 - 4).div_ceil(259);
    assert_eq!(named(&profile["classes"], "divide")["cycles"], 256 * divisions);
}

#[test]
fn calls_are_counted_through_recursion_tail_calls_and_pointers() {
    let bench = Bench::with("calls");
    let calls = [
        ("recursion", "fibonacci", 177),
        ("tail", "ping", 501),
        ("tail", "pong", 500),
        ("pointers", "double", 6),
        ("pointers", "square", 3),
    ];
    for (kind, name, count) in calls {
        let (_, profile) = bench.profile(&format!("--frames 4 --param {kind}"));
        let name = format!("calls::{name}");
        assert_eq!(named(&profile["functions"], &name)["calls"], 4 * count);
        assert_eq!(named(&profile["after_startup"]["functions"], &name)["calls"], 3 * count);
        assert!(number(&profile["memory"]["stack"]) < 1000, "{kind} takes little stack");
    }
}

#[test]
fn zones_nest_and_count_once_in_recursion() {
    let (_, profile) = Bench::with("calls").profile("--frames 5 --param zones");
    let [outer, inner] = ["outer", "inner"].map(|name| named(&profile["zones"], name));
    assert_eq!([&outer["entries"], &inner["entries"]], [20, 5]);
    assert_eq!(number(&outer["total"]), number(&outer["self"]) + number(&inner["total"]));
    let total = |name| number(&named(&profile["functions"], name)["total"]);
    assert!(
        (total("calls::fibonacci")..number(&outer["total"])).contains(&number(&inner["total"]))
    );
    assert!(number(&outer["total"]) < total("calls::nest"));
}

#[test]
fn heat_maps_count_each_write_and_the_cycles_before_it() {
    let program = "
        li t0, 0xB500       # 2 + 2
        li t1, 0x20000      # 3
    1:  sb zero, 0(t0)      # 2
        mul t2, t0, t0      # 8
        sh zero, 0(t0)      # 3
        sb zero, 0(t1)      # present
        j 1b                # 3";
    let (_, profile) = Bench::with_elf(&assemble(program)).profile("--frames 3");
    let screen = &profile["details"][0]["screen"];
    let first = |map: &str| json!(screen[map].as_array().unwrap()[..3]);
    assert_eq!(first("writes"), json!([2, 1, 0]));
    assert_eq!(first("cycles"), json!([3 + 5, 5, 0]));
}

#[test]
fn a_late_start_counts_whole_pictures_with_their_callers() {
    let bench = Bench::with("mistakes");
    let (_, whole) = bench.profile("--frames 11 --param late");
    let (_, part) = bench.profile("--frames 11 --param late --from 4");
    assert_eq!([&whole["pictures"], &whole["late"]], [6, 5]);
    assert_eq!([&part["first_frame"], &part["timeline"]["first"], &part["late"]], [5, 3, 3]);
    let last_three = &whole["timeline"]["cycles"].as_array().unwrap()[3..];
    assert_adds_up(&part, last_three.iter().map(number).sum());
    assert_eq!(named(&part["functions"], "_start")["total"], part["total_cycles"]);
}

#[test]
fn a_run_that_starts_from_a_saved_machine_finds_its_callers() {
    let (mut machine, file) = (boot(&test_cartridge("calls"), "unfinished", None), elf("calls"));
    (0..5).for_each(|_| _ = machine.run_frame(&Input::default()));
    let (before, cartridge) = (machine.picture_cycles(), machine.cartridge().clone());
    let program = Program::new(&cartridge, &file);
    let mut recording = Recording::run(program, machine, 5..7, &|_| Input::default(), &mut |_| {});
    let profile = json!(recording.profile("", &[]).unwrap());
    assert_adds_up(&profile, recording.machine().picture_cycles() - before);
    for name in ["calls::main", "calls::spin"] {
        assert_eq!(named(&profile["functions"], name)["total"], profile["total_cycles"]);
    }
}

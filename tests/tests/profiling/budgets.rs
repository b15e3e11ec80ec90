//! Each picture is judged by its own budget, and by its fixed work.

use crate::{Bench, assert_in_order, named, number};
use axel8_tests::assembly::assemble;
use serde_json::{Value, json};

/// Defines `wait`, which spins until the picture has cost `a0` cycles. `t0` holds the devices.
const WAIT: &str = "
    wait:
        lw t1, 4(t0)
        bltu t1, a0, wait
        ret";

#[test]
fn the_worst_picture_takes_the_greatest_share_of_its_own_budget() {
    // Pictures 1 to 9 take 80% of two frames. The rest take half of one, but for picture 15.
    let program = format!(
        "li t0, 0x20000
        li s0, -1
    1:  addi s0, s0, 1
        sltiu t1, s0, 9
        addi t1, t1, 1
        sb t1, 3(t0)
        lbu t1, 0x1B(t0)
        li t2, 2
        li a0, 1600000
        beq t1, t2, 2f
        li a0, 500000
    2:  jal wait
        li t1, 15
        bne s0, t1, 3f
        jal overrun
    3:  sb zero, 0(t0)
        j 1b
    overrun:
        li a0, 1200000
    4:  lw t1, 4(t0)
        bltu t1, a0, 4b
        ret
        {WAIT}"
    );
    let (outcome, profile) = Bench::with_elf(&assemble(&program)).profile("--frames 40");
    let shares = ["120.0%", "of each picture's own budget"];
    assert_in_order(&outcome.stdout, &["late 1", "(picture 15)", shares[0], shares[1]]);
    assert!(!outcome.stdout.contains("1,600,0"), "no cycles over another picture's share");
    assert_in_order(&outcome.stdout, &["Picture 15 spent", "more than picture", "at overrun"]);
    let mean = (9.0 * 0.8 + 19.0 * 0.5 + 1.2) / 29.0;
    assert!((profile["budget_share"]["mean"].as_f64().unwrap() - mean).abs() < 1e-4);

    // The first release's fields keep their meaning.
    assert!((1..=9).contains(&number(&profile["worst_picture"])));
    assert!((1_600_000..1_600_100).contains(&number(&profile["cycles"]["max"])));
    let detailed = [0, 1].map(|index| &profile["details"][index]["picture"]);
    assert_eq!(detailed, [&profile["worst_picture"], &json!(15)]);
}

/// Does fixed work for `cycles` (an expression's code, into `a0`), and fills the time to 90%.
fn filling_after(cycles: &str) -> (String, Value) {
    let program = format!(
        "li t0, 0x20000
        la s1, name
    1:  addi s0, s0, 1
        {cycles}
        jal wait
        sw s1, 0x20(t0)
        li a0, 900000
        jal wait
        sb zero, 0x1E(t0)
        sb zero, 0(t0)
        j 1b
        {WAIT}
    name:
        .asciz \"~sky\"
        .balign 4"
    );
    let (outcome, profile) = Bench::with_elf(&assemble(&program)).profile("--frames 50");
    (outcome.success().stdout, profile)
}

#[test]
fn a_function_is_counted_apart_where_it_fills_the_time() {
    let (report, profile) = filling_after("li a0, 300000");
    assert_in_order(&report, &["90.0%", "30.0%", "is fixed work", "leaves 70.0%", "`sky`"]);
    let wait = named(&profile["details"][0]["functions"], "wait");
    assert!(number(&wait["filling"]).abs_diff(600_000) < 100, "{wait}");
    assert_eq!(profile["spikes"], json!([]));
}

#[test]
fn spikes_are_found_under_work_that_hides_them_and_not_in_noise_or_a_climb() {
    let noise = "li t1, 1103515245\nmul s2, s2, t1\naddi s2, s2, 1\nsrli a0, s2, 15";
    assert_eq!(filling_after(noise).1["spikes"], json!([]));
    let climb = "li t1, 25000\nmul a0, s0, t1";
    assert_eq!(filling_after(climb).1["spikes"], json!([]));
    let spike = "li t1, 7\nremu t1, s0, t1\nseqz t1, t1\nslli t1, t1, 19\nadd a0, a0, t1";
    let (report, profile) = filling_after(&format!("{noise}\n{spike}"));
    assert_eq!(profile["spikes"][0]["period"], 7, "{report}");
    assert_eq!(number(&profile["spikes"][0]["example"]["picture"]) % 7, 6);
}

#[test]
fn frequent_spikes_do_not_hide_rare_ones() {
    let every = |period: u32, bits: u32| {
        format!(
            "li t1, {period}\nremu t1, s0, t1\nseqz t1, t1\nslli t1, t1, {bits}\nadd a0, a0, t1\n"
        )
    };
    let (report, _) = filling_after(&format!("li a0, 1000\n{}{}", every(3, 17), every(13, 16)));
    assert_in_order(&report, &["every 3 costs 131,0", "every 13 costs 65,5"]);
    assert_eq!(report.matches("Spikes").count(), 2);
}

//! Frames and pictures.

use crate::{run, start};
use axel8_machine::{Input, Status};

/// Code that costs exactly `cycles`: turns of 10,000 in a loop, and the rest in a row.
fn spend(cycles: u64) -> String {
    let turns = cycles / 10_000;
    let rest = cycles % 10_000;
    let fences = |count| format!(".rept {count}\nfence\n.endr\n");
    // `li` makes up for the last `bnez`, which is not taken. The count stays one byte wide.
    let turn = format!("jal 2f\naddi a0, a0, -1\nbnez a0, 1b\nj 3f\n2: {}ret\n3:", fences(9_991));
    format!("li a0, {turns}\n1: {turn}{}", fences(rest - 3))
}

/// A picture of exactly `cycles`, which first asks for `rate` and puts its number in the palette.
fn picture(number: u8, cycles: u64, rate: u8) -> String {
    // Three cycles for each of the two writes, and two to present.
    let spend = spend(cycles - 8 - 10_000);
    let pad = ".rept 10000\nfence\n.endr";
    format!(
        "li a0, {rate}\nsb a0, 3(gp)\nli a0, {number}\nsb a0, (tp)\n{spend}{pad}\nsb zero, (gp)\n"
    )
}

#[test]
fn a_picture_occupies_its_frames_and_the_display_takes_it_at_their_end() {
    // Cycles, the rate asked for, then the frames it occupies and whether it is late.
    let plan = [
        (2_500_020, 1, 3, false),
        (1_000_000, 1, 1, false),
        (1_000_001, 1, 2, true),
        (1_000_002, 2, 2, true),
        (20_020, 2, 2, false),
        (2_000_000, 2, 2, false),
        (2_000_001, 1, 3, true),
        (20_020, 1, 1, false),
    ];
    let source: String =
        (1..).zip(plan).map(|(mark, (cycles, rate, ..))| picture(mark, cycles, rate)).collect();
    let mut machine = start(&source);
    machine.set_register(4, 0xB200);
    for (number, (cycles, _, frames, late)) in (0..).zip(plan) {
        for _ in 1..frames {
            assert_eq!(machine.run_frame(&Input::default()).picture, None);
            assert_eq!(machine.display().palette[0], number);
        }
        let picture = machine.run_frame(&Input::default()).picture.expect("it is shown");
        assert_eq!(
            (picture.number, picture.cycles, picture.frames, picture.late),
            (number.into(), cycles, frames, late)
        );
        assert_eq!(machine.display().palette[0], number + 1);
    }
}

#[test]
fn an_instruction_belongs_to_the_frame_it_starts_in() {
    for (before, frame_of_write) in [(999_999, 0), (1_000_000, 1)] {
        let mut machine = start(&format!(
            "{}.rept 10\nfence\n.endr\nsb zero, 1(gp)\n1: j 1b",
            spend(before - 10)
        ));
        let logged: Vec<usize> =
            (0..2).map(|_| machine.run_frame(&Input::default()).log.len()).collect();
        assert_eq!(logged.iter().position(|&bytes| bytes == 1), Some(frame_of_write));
        // The excess carries over, so the second frame ends within one jump of two budgets.
        assert!((2_000_000..2_000_003).contains(&machine.picture_cycles()));
    }
}

#[test]
fn cycles_reads_the_count_before_the_instruction() {
    let machine = run("lw a0, 4(gp)\nfence\nlw a1, 4(gp)\nli a2, 7\nsb a2, 2(gp)\nebreak");
    assert_eq!((machine.register(10), machine.register(11)), (0, 6));
    assert_eq!((machine.status(), machine.picture_cycles()), (&Status::Exited(7), 14));
}

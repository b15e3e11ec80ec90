//! Outside crates, the heap, save memory and the memory functions, on the machine.

use crate::{log_of, run_to_end};
use axel8_machine::{Machine, Status};
use axel8_tests::{boot, run_pictures, test_cartridge};

fn start(part: &str) -> Machine {
    boot(&test_cartridge("library"), part, None)
}

#[test]
fn heapless_fixed_and_libm_work() {
    assert_eq!(log_of(&mut start("crates")), "[1, 2, 3] 3.0625 0.84147 1.414213562373\n");
}

#[test]
fn embedded_graphics_draws_through_the_camera_and_the_clip() {
    let mut machine = start("graphics");
    run_pictures(&mut machine, 1);
    for (index, &color) in machine.display().pixels.iter().enumerate() {
        let expected = match (index % 160, index / 160) {
            (100.., _) | (_, 100..) => 0,
            (..15, 20 | 21) => 2,
            (41, 50 | 52) | (40 | 42, 51) => 3,
            _ => 1,
        };
        assert_eq!(color, expected, "pixel {index}");
    }
}

#[test]
fn the_heap_reuses_its_room_and_has_no_more_than_stated() {
    let round = |count: u32| (0..count).map(|number| number * number).sum::<u32>() + 17;
    assert_eq!(log_of(&mut start("heap")), format!("{}\n", (0..200).map(round).sum::<u32>()));

    let mut machine = start("full-heap");
    run_to_end(&mut machine);
    let Status::Faulted(fault) = machine.status() else { panic!("{:?}", machine.status()) };
    assert!(fault.to_string().contains("allocation of 4097 bytes failed"), "{fault}");
}

#[test]
fn memset_memcpy_and_memmove_change_just_their_bytes() {
    assert_eq!(log_of(&mut start("memory")), "2100\n");
}

#[test]
fn saves_have_their_documented_layout_and_damage_is_noticed() {
    let mut first = start("save");
    assert_eq!(log_of(&mut first), "0 None\n");
    // The published FNV-1a hash of "abc" is 0x1A47E90B.
    assert_eq!(first.save_memory()[8..15], *b"abc\x0B\xE9\x47\x1A");
    assert_eq!(first.save_memory()[1020..], (-2i32).to_le_bytes());

    for (damage, log) in [(0, "-2 Some([97, 98, 99])\n"), (1, "-2 None\n")] {
        let mut second = start("save");
        *second.save_memory_mut() = *first.save_memory();
        second.save_memory_mut()[9] ^= damage;
        assert_eq!(log_of(&mut second), log);
    }
}

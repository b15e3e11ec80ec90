//! Strange cartridges and damaged debug information cost little, and still add up.

use crate::counts::assert_adds_up;
use crate::{Bench, elf, named, number};
use axel8_machine::Input;
use axel8_profiler::report::{self, Baseline, Libraries, Listing};
use axel8_profiler::{Program, Recording, backtrace};
use axel8_tests::assembly::assemble;
use axel8_tests::{boot, property_cases, test_cartridge};
use object::{Object, ObjectSection};
use std::fs;

const LISTING: Listing = Listing { rows: 6, libraries: Libraries::Charged };

#[test]
fn damaged_symbols_and_debug_information_change_no_count() {
    let (clean, start) = (elf("calls"), boot(&test_cartridge("calls"), "fault", None));
    let file = object::File::parse(&*clean).unwrap();
    let unloaded = file.sections().filter(|section| section.address() == 0);
    let sections: Vec<(u64, u64)> =
        unloaded.filter_map(|it| it.file_range()).filter(|it| it.1 > 0).collect();
    let mut totals = Vec::new();
    for seed in 0..property_cases(150) {
        let (mut random, mut damaged) = (fastrand::Rng::with_seed(seed), clean.clone());
        let (offset, size) = *random.choice(&sections).unwrap();
        for _ in 0..random.usize(1..40) {
            damaged[(offset + random.u64(..size)) as usize] = random.u8(..);
        }
        let program = Program::new(start.cartridge(), &damaged);
        let mut recording =
            Recording::run(program, start.clone(), 0..5, &|_| Input::default(), &mut |_| {});
        let profile = recording.profile("", &[]).unwrap();
        totals
            .push(profile.whole.functions.iter().map(|function| function.self_cycles).sum::<u64>());
        assert!(report::text(&profile, &[], LISTING).to_string().contains("pictures 3"));
        assert!(backtrace(recording.program(), recording.machine()).lines().count() < 200);
    }
    totals.dedup();
    assert_eq!(totals.len(), 1);
}

#[test]
fn a_damaged_baseline_is_refused_or_compared() {
    let start = boot(&test_cartridge("calls"), "zones", None);
    let (file, cartridge) = (elf("calls"), start.cartridge().clone());
    let program = Program::new(&cartridge, &file);
    let mut recording = Recording::run(program, start, 0..3, &|_| Input::default(), &mut |_| {});
    let mut profile = recording.profile("", &[]).unwrap();
    profile.details.clear();
    let mut clean = Vec::new();
    report::json(&profile, &mut clean).unwrap();
    let accepted = (0..property_cases(300)).filter(|&seed| {
        let (mut random, mut damaged) = (fastrand::Rng::with_seed(seed), clean.clone());
        damaged[random.usize(..clean.len())] = *random.choice(b"0999-e.\"{]\\ ").unwrap();
        Baseline::parse(&damaged)
            .is_ok_and(|old| !old.compare(&profile, LISTING).to_string().is_empty())
    });
    assert!((1..property_cases(300)).contains(&(accepted.count() as u64)));
}

#[test]
fn debug_information_that_nests_without_end_is_set_aside() {
    let program = "
    1:  j 1b
        .section .debug_abbrev
        .byte 1, 0x11, 1, 0x11, 1, 0x12, 6, 0, 0    # a unit, with a range and children
        .byte 2, 0x2e, 1, 0x11, 1, 0x12, 6, 0, 0    # a function
        .byte 3, 0x1d, 1, 0, 0, 0                   # an inlined function
        .section .debug_info
        .4byte 3f - 2f
    2:  .2byte 4
        .4byte 0
        .byte 4, 1
        .4byte 0x100000, 4
        .byte 2
        .4byte 0x100000, 4
        .fill 500000, 1, 3
    3:";
    let (outcome, profile) = Bench::with_elf(&assemble(program)).profile("--frames 1");
    outcome.success();
    assert_eq!(named(&profile["functions"], "_start")["self"], profile["total_cycles"]);
}

#[test]
fn floods_of_calls_and_zones_stay_small_and_add_up() {
    let never_returning = "1: jal 1b".to_string();
    let zones = "li t0, 0x20000\n1: addi t1, t1, 1\nsw t1, 0x20(t0)\nj 1b".to_string();
    // Each level calls the next from two places, which makes 2^24 chains of calls.
    let level = |n: u32| {
        format!(
            "f{n}: addi sp, sp, -4\nsw ra, (sp)\njal f{0}\njal f{0}\nlw ra, (sp)\naddi sp, sp, 4\nret\n",
            n + 1
        )
    };
    let branching = format!("li sp, 0x4000\n{}f24: ret", (0..24).map(level).collect::<String>());
    let page_bytes = |bench: &Bench| fs::metadata(bench.path("page.html")).unwrap().len();
    let idle = Bench::with_elf(&assemble("1: j 1b"));
    idle.run("profile", "--frames 1 --html page.html").success();
    for program in [never_returning, zones, branching] {
        let bench = Bench::with_elf(&assemble(&program));
        let (_, profile) = bench.profile("--frames 8 --html page.html");
        assert!((8_000_000..8_000_010).contains(&number(&profile["total_cycles"])));
        assert_adds_up(&profile, number(&profile["total_cycles"]));
        assert!(profile["zones"].as_array().unwrap().len() <= 64);
        assert!(page_bytes(&bench) - page_bytes(&idle) < 1 << 20);
    }
}

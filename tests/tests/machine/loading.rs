//! What is a cartridge, and what is not.

use axel8_files::{self as files, Manifest};
use axel8_machine::{Cartridge, Input, LoadError, Status};
use axel8_tests::assembly::{assemble, bare_elf, machine_for};
use axel8_tests::{axel8, outcome, test_cartridge};
use std::fs;

const ROM: u32 = 0x10_0000;

/// Code that exits with the byte at 0x21.
fn code() -> Vec<u8> {
    machine_for(&assemble("lbu a0, 0x21(zero)\nlui gp, 0x20\nsb a0, 2(gp)")).cartridge().rom()[..12]
        .to_vec()
}

#[test]
fn a_bare_file_runs_from_anywhere_in_rom_and_gives_its_exit_status() {
    let home = tempfile::tempdir().unwrap();
    let elf = bare_elf(0x4F_FFF4, &[(0x4F_FFF4, &code(), 12), (0x20, &[1, 42], 8)]);
    fs::write(home.path().join("bare"), elf).unwrap();
    let ran = outcome(axel8(home.path()).args(["run", "bare", "--headless", "--frames", "1"]));
    assert_eq!((ran.status, ran.stdout.as_str()), (Some(42), ""), "{}", ran.stderr);
}

#[test]
fn running_off_the_end_of_rom_faults() {
    let mut machine = machine_for(&bare_elf(0x4F_FFFC, &[(0x4F_FFFC, &code()[..4], 4)]));
    machine.run_frame(&Input::default());
    assert_eq!(crate::fault_of(&machine), "jump outside ROM, to 0x500000, at 0x500000");
}

#[test]
fn what_is_not_a_cartridge_gets_one_clear_line() {
    let home = tempfile::tempdir().unwrap();
    let code = code();
    let with = |start, size| bare_elf(ROM, &[(ROM, &code, 12), (start, &[], size)]);
    let patched = |at: usize, byte| {
        let mut elf = with(0x10, 1);
        elf[at] = byte;
        elf
    };
    for (file, cause) in [
        (b"#!/bin/sh".to_vec(), "not an ELF file"),
        (Vec::new(), "is empty"),
        (with(0x10, 1)[..30].to_vec(), "truncated"),
        (with(0x10, 1)[..120].to_vec(), "truncated"),
        (fs::read(test_cartridge("mistakes")).unwrap()[..20_000].to_vec(), "truncated"),
        (patched(4, 2), "another architecture"),
        (patched(5, 2), "another architecture"),
        (patched(18, 40), "another architecture"),
        (patched(36, 1), "compressed"),
        (with(0xF, 1), "outside RAM and ROM"),
        (with(0xFFFF, 2), "outside RAM and ROM"),
        (with(0x3_0000, 4), "outside RAM and ROM"),
        (with(0x20_0000, u32::MAX), "outside RAM and ROM"),
        (with(ROM + 11, 4), "overlap"),
        (bare_elf(0x8000, &[(0x8000, &code, 12)]), "entry point"),
    ] {
        fs::write(home.path().join("odd.elf"), file).unwrap();
        let ran =
            outcome(axel8(home.path()).args(["run", "odd.elf", "--headless", "--frames", "1"]));
        assert_eq!(ran.failure(&["odd.elf", cause]).stderr.lines().count(), 1);
    }
    outcome(axel8(home.path()).args(["run", "missing.elf", "--headless", "--frames", "1"]))
        .failure(&["missing.elf"]);
}

#[test]
fn data_is_refused_if_it_is_too_big_or_the_cartridge_reaches_it() {
    let load =
        |size, data: &[u8]| Cartridge::load(&bare_elf(ROM, &[(ROM, &[], size)]), Some(data)).err();
    assert_eq!(load(0x30_0000, &vec![0; 4 << 20]), None);
    assert_eq!(load(0x30_0001, &[0]), Some(LoadError::DataOverlaps));
    assert_eq!(load(4, &vec![0; (4 << 20) + 1]), Some(LoadError::DataTooBig((4 << 20) + 1)));
}

#[test]
fn four_megabytes_of_data_read_as_one_with_rom() {
    let data: Vec<u8> = (0..4 << 20).map(|index: u32| (index % 251) as u8).collect();
    for address in [0x40_0000, 0x4F_FFFE, 0x7F_FFFC] {
        let elf = assemble(&format!("li a1, {address}\nlw a0, (a1)\nebreak"));
        let cartridge = Cartridge::load(&elf, Some(&data)).unwrap();
        let mut machine = axel8_machine::Machine::new(cartridge.into(), Default::default());
        machine.run_frame(&Input::default());
        assert_eq!(machine.register(10).to_le_bytes(), data[address - 0x40_0000..][..4]);
    }
}

#[test]
fn damaged_files_are_refused_or_run() {
    let whole = fs::read(test_cartridge("mistakes")).unwrap();
    let mut refused = 0;
    let mut faulted = 0;
    for seed in 0..axel8_tests::property_cases(300) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut file = whole.clone();
        let reach = if random.bool() { 250 } else { 8000 };
        (0..random.usize(1..20)).for_each(|_| file[random.usize(..reach)] = random.u8(..));
        if Cartridge::load(&file, None).is_err() {
            refused += 1;
            continue;
        }
        let mut machine = machine_for(&file);
        (0..3).for_each(|_| _ = machine.run_frame(&Input::default()));
        faulted += u32::from(matches!(machine.status(), Status::Faulted(_)));
    }
    assert!(refused > 20 && faulted > 20, "the damage was too light: {refused}, {faulted}");
}

#[test]
fn a_damaged_manifest_is_read_or_named() {
    const WHOLE: &[u8] = br#"(version: 1, title: "Hello \"there\"", save_id: Some("../3f9c"))"#;
    let parse = |text: &[u8]| files::parse_ron::<Manifest>(text, "manifest");
    assert_eq!(parse(WHOLE).unwrap().title, r#"Hello "there""#);
    assert!(parse(br#"(version: 3, title: "")"#).unwrap_err().to_string().contains("version 3"));
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..axel8_tests::property_cases(2000) {
        let mut text = WHOLE.to_vec();
        let at = random.usize(..WHOLE.len());
        let noise = vec![random.choice(*b"([{\"\\/*#r9\0\xFF").unwrap(); 1 << random.u8(..12)];
        text.splice(at..at + random.usize(..2), noise);
        if let Err(error) = parse(&text) {
            assert!(error.to_string().starts_with("manifest"), "{error}");
        }
    }
}

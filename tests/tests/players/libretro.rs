//! The libretro core, under all that a front end may do.

use axel8_machine::{Input, Status};
use axel8_sdk::Buttons;
use axel8_sdk::spec::input::PointerButtons;
use axel8_tests::front_end::{B, Core, START, ports};
use axel8_tests::{boot, property_cases, test_cartridge};
use sha2::{Digest, Sha256};
use std::fs;

fn playing(cartridge: &str) -> Core {
    let core = Core::start();
    assert!(core.load(Some(&fs::read(test_cartridge(cartridge)).unwrap())));
    core
}

/// Has the diary write an entry, which takes it two frames. Gives its two counts after each.
fn write_entry(core: &mut Core) -> [(u8, u8); 3] {
    [B, 0, 0].map(|buttons| {
        ports(|ports| ports.pads[0] = buttons);
        core.run(1);
        counts(core)
    })
}

fn counts(core: &mut Core) -> (u8, u8) {
    (core.save_ram()[0], core.save_ram()[1023])
}

fn kept_counts(core: &Core) -> Vec<u8> {
    let files = core.folder.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
    let kept = files.filter(|path| path.to_str().unwrap().contains(".kept-"));
    kept.map(|path| fs::read(path).unwrap()[0]).collect()
}

#[test]
fn four_pads_and_the_pointer_reach_the_cartridge() {
    let core = playing("playground");
    let mut machine = boot(&test_cartridge("playground"), "", None);
    // A RetroPad's buttons in the order of their ids. Ours have the places of another maker's.
    let names = "A X SELECT START UP DOWN LEFT RIGHT B Y L R".split(' ');
    let buttons = Vec::from_iter(names.map(|name| Buttons::from_name(name).unwrap()));
    let corners =
        [((-0x7FFF, -0x7FFF), (0, 0)), ((0x7FFF, 0x7FFF), (159, 119)), ((0, 0), (80, 60))];
    // The playground's picture has a number that every input changes. On the first pad, Y crashes it.
    let presses = (1..4).chain([0]).flat_map(|pad| (0..12).map(move |id| (pad, id)));
    for ((pad, id), ((x, y), pointer)) in presses.zip(corners.into_iter().cycle()) {
        let mut input =
            Input { pointer, pointer_buttons: PointerButtons::LEFT, ..Input::default() };
        input.pads[pad] = buttons[id];
        machine.run_frame(&input);
        ports(|ports| {
            ports.pads = std::array::from_fn(|port| u16::from(port == pad) << id);
            ports.pointer = [x, y, 1];
        });
        core.run(1);
        let expected = match machine.status() {
            Status::Faulted(fault) => fault.crash_screen(),
            _ => machine.display().clone(),
        };
        assert!(ports(|ports| expected.rgba().flatten().eq(ports.picture.clone())), "{pad} {id}");
    }
    let messages = ports(|ports| ports.messages.clone());
    assert!(messages.len() == 1 && messages[0].contains("the player asked for it"), "{messages:?}");
}

#[test]
fn save_ram_is_there_on_the_first_frame_is_always_whole_and_outlasts_a_reset() {
    let mut core = playing("diary");
    // RetroArch may take a state for rewinding before it fills save RAM.
    core.state();
    core.save_ram()[0] = 5;
    core.save_ram()[1023] = 5;
    core.run(2);
    assert_eq!(write_entry(&mut core), [(5, 5), (6, 6), (6, 6)]);

    ports(|ports| ports.pads[0] = B);
    core.run(1);
    core.reset();
    ports(|ports| ports.pads[0] = 0);
    core.run(2);
    assert_eq!(write_entry(&mut core), [(6, 6), (7, 7), (7, 7)]);
    assert!(kept_counts(&core).is_empty());
}

#[test]
fn an_old_state_replaces_a_save_only_once_it_saves_and_then_a_copy_is_kept() {
    let mut core = playing("diary");
    core.run(2);
    let old = core.state();
    write_entry(&mut core);
    write_entry(&mut core);
    assert!(core.load_state(&old));
    core.run(100);
    assert_eq!(counts(&mut core), (2, 2));
    write_entry(&mut core);
    assert_eq!((counts(&mut core), kept_counts(&core)), ((1, 1), vec![2]));
}

#[test]
fn frames_that_are_rolled_back_leave_no_trace_in_the_state_or_the_save() {
    for seed in 0..property_cases(4) {
        let mut random = fastrand::Rng::with_seed(seed);
        let presses = Vec::from_iter((0..40).map(|_| random.u16(..) & B));
        let mut play = |most_guesses: usize| {
            let mut core = playing("diary");
            ports(|ports| ports.context = 3);
            for &buttons in &presses {
                let state = core.state();
                for _ in 0..random.usize(..=most_guesses) {
                    ports(|ports| ports.pads[0] = random.u16(..) & B);
                    core.run(1);
                }
                assert!(core.load_state(&state));
                ports(|ports| ports.pads[0] = buttons);
                core.run(1);
            }
            assert!(counts(&mut core).0 > 0);
            (core.state(), core.save_ram().to_vec(), kept_counts(&core))
        };
        assert!(play(0) == play(3), "seed {seed}");
    }
}

#[test]
fn with_no_content_it_plays_the_built_in_game_and_a_state_goes_on_in_a_new_core() {
    let play_on = |core: &Core| {
        ports(|ports| ports.sound.clear());
        core.run(30);
        ports(|ports| (ports.picture.clone(), ports.sound.clone()))
    };
    let core = Core::start();
    assert!(core.load(None));
    core.run(30);
    ports(|ports| ports.pads[0] = START);
    core.run(1);
    ports(|ports| ports.pads[0] = 0);
    let state = core.state();
    let expected = play_on(&core);
    assert!(expected.1.len() == 30 * 800 * 2 && expected.1.iter().any(|&sample| sample != 0));
    drop(core);

    let core = Core::start();
    assert!(core.load(None) && core.load_state(&[&state[..], &[1; 100]].concat()));
    assert!(play_on(&core) == expected);
}

#[test]
fn a_bad_cartridge_or_state_is_refused_and_any_call_is_harmless_without_a_game() {
    let diary = playing("diary").state();
    let mut core = Core::start();
    let elf = fs::read(test_cartridge("playground")).unwrap();
    for bad in [&b""[..], b"not a cartridge", &elf[..elf.len() / 2]] {
        assert!(!core.load(Some(bad)));
        assert!(ports(|ports| ports.messages.pop()).unwrap().contains("cannot load the cartridge"));
        core.run(1);
        core.reset();
        assert!(core.save_ram().is_empty());
        assert!(!core.load_state(&diary) && !core.save_state_in(&mut diary.clone()));
    }

    assert!(core.load(Some(&elf)));
    core.run(3);
    let state = core.state();
    assert!(!core.save_state_in(&mut state.clone()[1..]));
    let mut damaged = state.clone();
    damaged[50_000] ^= 1;
    for (bad, words) in [
        (&diary[..], "another game"),
        (&damaged, "damaged"),
        (&state[..99], "damaged"),
        (&[], "empty"),
    ] {
        assert!(!core.load_state(bad));
        assert!(ports(|ports| ports.messages.pop()).unwrap().contains(words));
        assert!(core.state() == state);
    }
}

#[test]
fn a_forged_state_with_a_true_checksum_crashes_nothing() {
    const CHECKSUM: std::ops::Range<usize> = 12..44;
    let core = playing("playground");
    core.run(3);
    let state = core.state();
    let end = state.iter().rposition(|&byte| byte != 0).unwrap();
    let mut accepted = 0;
    for seed in 0..property_cases(300) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut forged = state.clone();
        // The registers come after the whole save, and the other devices lie around the display.
        for region in [1_080..1_200, 67_700..67_800, end - 300..end] {
            forged[random.usize(region)] = random.u8(..);
        }
        let checksum = Sha256::digest(&forged[CHECKSUM.end..]);
        forged[CHECKSUM].copy_from_slice(&checksum);
        accepted += u32::from(core.load_state(&forged));
        core.run(2);
    }
    assert!(accepted > 0 && core.load_state(&state) && core.state() == state);
}

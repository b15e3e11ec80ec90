//! States: whose they are, and what happens to damaged ones.

use crate::diary::{DIARY, Writer};
use crate::shelf::MemoryShelf;
use axel8_machine::{Input, Machine};
use axel8_play::{CartridgeFile, Moment, Origin};
use axel8_tests::assembly::bare_elf;
use axel8_tests::random::damaged;
use axel8_tests::{property_cases, root};
use fastrand::Rng;
use sha2::{Digest, Sha256};

/// A cartridge with no manifest, from a file called `game.elf` in `folder`. It loops for ever.
fn untitled(folder: &str, build: u8) -> CartridgeFile {
    let code = [0x6F, 0, 0, 0, build];
    let elf = bare_elf(0x10_0000, &[(0x10_0000, &code, 8)]);
    let origin = Origin { name: "game".into(), path: format!("/{folder}/game.elf") };
    CartridgeFile { origin: Some(origin), ..CartridgeFile::load(elf.into(), None).unwrap() }
}

fn with_data(data: &[u8]) -> CartridgeFile {
    CartridgeFile::load(DIARY.elf.clone(), Some(data.into())).unwrap()
}

/// Saves slot 1 at this frame.
fn save_at(frame: u32, mut writer: Writer) {
    writer.wait(frame);
    writer.0.save_state(1);
    assert_eq!(writer.flush(), [""; 0]);
}

fn frame_in_slot(file: CartridgeFile, shelf: &MemoryShelf) -> u64 {
    let mut writer = Writer::of(file, shelf);
    writer.0.load_state(1);
    writer.0.machine().frames()
}

#[test]
fn each_game_and_each_terrain_keeps_its_own_slots() {
    let shelf = MemoryShelf::default();
    let games =
        [untitled("a", 1), untitled("b", 2), DIARY.clone(), with_data(b"alps"), with_data(b"isle")];
    for (frame, game) in (1..).zip(&games) {
        save_at(frame, Writer::of(game.clone(), &shelf));
    }
    assert_eq!(games.map(|game| frame_in_slot(game, &shelf)), [1, 2, 3, 4, 5]);
}

#[test]
fn a_slot_outlasts_a_rebuild_and_stays_the_game_s_own() {
    let shelf = MemoryShelf::default();
    save_at(3, Writer::of(untitled("a", 1), &shelf));
    let mut rebuilt = Writer::of(untitled("a", 2), &shelf);
    rebuilt.0.load_state(1);
    save_at(1, rebuilt);
    assert_eq!((frame_in_slot(untitled("a", 3), &shelf), shelf.names().len()), (4, 1));
}

#[test]
fn a_state_of_one_game_with_no_id_never_lands_in_another_s_slot() {
    let shelf = MemoryShelf::default();
    save_at(1, Writer::of(untitled("a", 1), &shelf));
    let other = Writer::of(untitled("b", 2), &shelf).0.now().encode();
    let mut writer = Writer::of(untitled("a", 1), &shelf);
    writer.0.resume(Moment::decode(&other).unwrap());
    save_at(5, writer);
    assert_eq!((frame_in_slot(untitled("a", 1), &shelf), shelf.names().len()), (1, 2));
}

#[test]
fn a_slot_that_holds_a_damaged_state_or_a_stranger_is_kept() {
    let shelf = MemoryShelf::default();
    save_at(1, Writer::new(&shelf));
    let name = shelf.names().remove(0);
    let whole = shelf.contents().files[&name].clone();
    let mut random = Rng::with_seed(4);
    let mut contents = vec![Writer::of(with_data(b"alps"), &shelf).0.now().encode()];
    contents.extend((0..property_cases(30)).map(|_| damaged(&whole, &mut random)));
    for (copy, bytes) in (1..).zip(contents) {
        shelf.contents().files.insert(name.clone(), bytes.clone());
        let mut writer = Writer::new(&shelf);
        if copy > 1 {
            writer.0.load_state(1);
            assert!(writer.flush()[0].contains(&name));
        }
        writer.0.save_state(1);
        assert!(writer.flush()[0].ends_with(&format!("kept-{copy}")));
        assert!(shelf.contents().files[&format!("{name}.kept-{copy}")] == bytes);
    }
}

#[test]
fn a_state_that_was_damaged_before_its_checksum_harms_nothing() {
    let whole = Writer::new(&MemoryShelf::default()).0.now().encode();
    let open =
        |packed: &[u8]| Moment::decode(&[&whole[..12], &Sha256::digest(packed), packed].concat());
    assert!(open(&vec![0x14; 2 << 20]).unwrap_err().to_string().contains("unpacks to over"));
    let mut random = Rng::with_seed(5);
    for _ in 0..property_cases(100) {
        if let Ok(mut moment) = open(&damaged(&whole[44..], &mut random)) {
            moment.machine.run_frame(&Input::default());
        }
    }
}

/// Version 0.1 saved the fixture in the middle of a note and of a late picture.
#[test]
fn a_version_1_state_goes_on_as_if_it_had_never_stopped() {
    let bytes = std::fs::read(root().join("tests/fixtures/version-1/mid-note.state")).unwrap();
    // The main thread has no more stack than this on Windows, and nor has a page.
    let decoder = std::thread::Builder::new().stack_size(1 << 20);
    let decoded = decoder.spawn(move || Moment::decode(&bytes)).unwrap().join().unwrap();
    let Moment { file, machine: mut resumed, recording } = decoded.unwrap();
    let recording = recording.unwrap();
    assert_eq!(recording.cartridge, Some(file.digest()));
    assert_eq!(file.data.as_deref(), Some(&b"some data"[..]));

    let mut unbroken = Machine::new(file.cartridge.clone(), recording.parameter.clone().unwrap());
    (0..recording.end()).for_each(|frame| _ = unbroken.run_frame(&recording.input_at(frame)));
    assert!(resumed.picture_cycles() > 0 && unbroken.frame().samples.iter().any(|it| it[0] != 0));
    assert!(resumed.save_memory() == unbroken.save_memory() && resumed.save_memory()[0] == 1);
    for frame in 0..600 {
        let mut input = Input::default();
        input.pads[0].set(axel8_sdk::Buttons::X, frame % 50 == 49);
        assert!(resumed.run_frame(&input) == unbroken.run_frame(&input), "frame {frame}");
        assert!(resumed.display() == unbroken.display(), "frame {frame}");
    }
}

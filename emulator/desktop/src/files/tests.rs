use super::*;
use crate::Play;
use crate::testing::{folders, names_in, playground};
use axel8_machine::Input;
use axel8_play::{Event, Launch, save};
use axel8_tests::random::damaged;
use std::collections::HashSet;
use std::fs;
use tempfile::tempdir;

/// A play that starts with the save at `path`, and scores a point in each frame.
fn scoring(path: &Path) -> Play {
    let launch = Launch { parameter: "scoring".parse().unwrap(), ..Launch::of(playground()) };
    Play::new(launch, Files { saves: Saves::File(path.into()), states: None })
}

/// Scores and stores some points, and gives all the warnings so far.
fn score(play: &mut Play, points: u8) -> String {
    (0..points).for_each(|_| _ = play.run_frame(&Input::default()));
    play.flush().unwrap();
    let warning = |event: &Event| match event {
        Event::Notice(notice) if notice.is_warning => Some(notice.text.clone()),
        _ => None,
    };
    play.events.iter().filter_map(warning).collect()
}

fn score_in(path: PathBuf) -> u8 {
    save::decode(&fs::read(path).unwrap()).unwrap()[0]
}

#[test]
fn every_id_gets_a_file_of_its_own_inside_the_folder() {
    let home = tempdir().unwrap();
    let files = Files::of(&folders(home.path()));
    let long = "x".repeat(5000);
    let mut file = playground();
    let mut names = HashSet::new();
    for id in ["../../a", "/a", "a", "A", "a\0", "C:\\a", "", ".", "..", "con", "日本", &long] {
        file.manifest.as_mut().unwrap().save_id = Some(id.into());
        let place = files.save(&file).unwrap();
        assert_eq!(place.0.parent().unwrap(), home.path().join("data/saves"));
        place.write_save(&save::EMPTY).unwrap();
        assert!(names.insert(place.to_string().to_lowercase()), "{id}");
    }
    file.manifest.as_mut().unwrap().save_id = None;
    assert_eq!(files.save(&file), None);
}

#[test]
fn the_backup_is_the_save_from_before_the_play() {
    let home = tempdir().unwrap();
    let path = home.path().join("a.sav");
    score(&mut scoring(&path), 0);
    assert_eq!(names_in(home.path()), [""; 0]);
    score(&mut scoring(&path), 1);
    let mut vandal = scoring(&path);
    for _ in 0..3 {
        assert_eq!(score(&mut vandal, 1), "");
    }
    assert_eq!((score_in(path), score_in(home.path().join("a.sav.backup"))), (4, 1));
}

#[test]
fn programs_that_save_at_once_lose_none_of_each_other_s_progress() {
    let home = tempdir().unwrap();
    let path = home.path().join("a.sav");
    let plays = [1, 2, 3].map(|level| {
        // Each has a different save waiting, which grew from nothing.
        let mut play = scoring(&path);
        let mut moment = play.now().clone();
        moment.machine.save_memory_mut()[0] = 10 * level - 1;
        play.resume(moment);
        play
    });
    std::thread::scope(|threads| {
        for mut play in plays {
            threads.spawn(move || score(&mut play, 1));
        }
    });
    let mut scores =
        ["a.sav", "a.sav.kept-1", "a.sav.kept-2"].map(|it| score_in(home.path().join(it)));
    scores.sort();
    assert_eq!(scores, [10, 20, 30]);
}

#[test]
fn a_damaged_save_is_named_and_kept_and_its_backup_is_used() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..axel8_tests::property_cases(20) {
        let home = tempdir().unwrap();
        let path = home.path().join("a.sav");
        (0..2).for_each(|_| _ = score(&mut scoring(&path), 1));
        let bytes = damaged(&fs::read(&path).unwrap(), &mut random);
        fs::write(&path, &bytes).unwrap();

        let mut play = scoring(&path);
        assert_eq!(play.machine().save_memory()[0], 1);
        assert!(score(&mut play, 0).contains("a.sav"));
        assert_eq!(fs::read(&path).unwrap(), bytes);
        assert!(score(&mut play, 2).contains("a.sav.kept-1"));
        assert_eq!(fs::read(home.path().join("a.sav.kept-1")).unwrap(), bytes);
        assert_eq!(score_in(path), 3);
    }
}

/// Version 0.1 wrote this folder: see `tests/fixtures/version-1/README.md`.
#[test]
fn the_saves_and_states_of_version_0_1_are_found_where_it_left_them() {
    let fixtures = axel8_tests::root().join("tests/fixtures/version-1");
    let files = Files::of(&Folders::all_in(fixtures.join("player")));
    let start = |name: &str, data: Option<&[u8]>| {
        let elf = fs::read(fixtures.join(name)).unwrap();
        let mut file = CartridgeFile::load(elf.into(), data.map(Vec::from)).unwrap();
        file.origin = Some(axel8_play::Origin { name: "untitled".into(), path: name.into() });
        Play::new(Launch::of(file), files.clone())
    };
    assert_eq!(start("playground.elf", None).machine().save_memory()[0], 2);

    let some_data = Some(&b"some data"[..]);
    for (name, data, slot, is_there) in [
        ("playground.elf", None, 1, true),
        ("playground.elf", some_data, 1, false),
        ("playground.elf", some_data, 2, true),
        ("untitled.elf", None, 1, true),
    ] {
        let mut play = start(name, data);
        play.load_state(slot);
        assert_eq!(play.machine().frames() > 0, is_there, "{name}, slot {slot}");
    }
}

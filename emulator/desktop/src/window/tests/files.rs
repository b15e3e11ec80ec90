use super::*;
use crate::testing::names_in;
use axel8_tests::{test_cartridge, window::gif_delays};
use std::fs;

#[test]
fn captures_overwrite_nothing_and_a_gif_lasts_ten_seconds() {
    let home = tempdir().unwrap();
    let folder = home.path().join("captures");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("play-ground-001.png"), "mine").unwrap();
    let mut player = Player::new(home.path(), "");
    player.hold(ArrowUp, 899);
    let expected = crate::capture::png(player.machine().display()).unwrap();
    [F2, F12, F12, KeyG].into_iter().for_each(|key| player.tap(key));
    player.quit();

    let read = |name| fs::read(folder.join(format!("play-ground-{name}"))).unwrap();
    assert_eq!(names_in(&folder).len(), 4);
    assert_eq!(["001.png", "002.png", "003.png"].map(read), [&b"mine"[..], &expected, &expected]);
    assert_eq!(gif_delays(&read("001.gif")).iter().sum::<u16>(), 1000);
}

#[test]
fn the_profile_key_writes_a_page_about_the_recent_play() {
    let home = tempdir().unwrap();
    let mut player = Player::new(home.path(), "");
    player.wait_frames(30);
    player.tap(F3);
    player.await_notice("Saved play-ground-001.html");
    let page = fs::read_to_string(home.path().join("captures/play-ground-001.html")).unwrap();
    assert_eq!(page, "31 frames");
}

#[test]
fn folders_that_cannot_be_written_give_warnings_and_the_play_goes_on() {
    let home = tempdir().unwrap();
    // Files in their place stop even the superuser.
    ["data", "captures"]
        .into_iter()
        .for_each(|name| fs::write(home.path().join(name), "").unwrap());
    let mut player = Player::new(home.path(), "");
    player.score_point();
    player.await_notice("progress is not saved");
    for (key, folder) in [(F5, "states"), (F12, "captures")] {
        player.tap(key);
        player.await_notice(folder);
    }
    player.tap(F7);
    assert_eq!(player.score(), 1);

    fs::remove_file(home.path().join("data")).unwrap();
    player.quit();
    assert_eq!(Player::new(home.path(), "").score(), 1);
}

#[test]
fn progress_reaches_the_file_while_the_game_is_paused() {
    let home = tempdir().unwrap();
    let mut player = Player::new(home.path(), "");
    (0..2).for_each(|_| player.score_point());
    player.tap(KeyP);
    let deadline = Instant::now() + PATIENCE;
    while play(home.path(), "").machine().save_memory()[0] != 2 {
        assert!(Instant::now() < deadline);
        player.wait_frames(1);
    }
}

#[test]
fn a_dropped_file_opens_or_is_named() {
    let home = tempdir().unwrap();
    let mut player = Player::new(home.path(), "");
    player.score_point();
    player.tap(F5);
    player.await_notice("Saved state 1");
    let state = player.state();

    fs::write(home.path().join("notes.txt"), "no cartridge").unwrap();
    player.app.drop_file(home.path().join("notes.txt"));
    player.await_notice("notes.txt");
    assert!(player.state() == state);

    player.app.drop_file(test_cartridge("mistakes"));
    player.await_notice("Opened mistakes");
    assert_eq!((player.frames(), player.score()), (0, 0));

    let states = home.path().join("data/states");
    player.app.drop_file(states.join(&names_in(&states)[0]));
    player.await_notice("Opened playground-");
    assert!(player.state() == state);
}

#[test]
fn random_keys_and_drawing_never_panic() {
    let home = tempdir().unwrap();
    let mut random = fastrand::Rng::with_seed(9);
    let mut player = Player::new(home.path(), "");
    let keys = axel8_play::console::DEFAULTS.map(|(_, _, keys, _)| ron::from_str(keys[0]).unwrap());
    let mut rgba = vec![0; axel8_sdk::spec::SCREEN_PIXELS * 4];
    for _ in 0..600 {
        let key = random.choice(keys).filter(|key| ![KeyG, F3].contains(key)).unwrap_or(KeyR);
        player.hold(key, random.u32(..4));
        player.app.draw(&mut rgba);
        assert!(rgba[3] == u8::MAX);
    }
    player.quit();
}

//! Each way in which a save could be lost, one at a time.

use crate::diary::{DIARY, Writer};
use crate::shelf::MemoryShelf;
use axel8_play::{Moment, save};
use axel8_tests::test_file;

const KEPT: &str = "the save that this play replaced is kept as diary.kept-1";
const NO_WARNING: [&str; 0] = [];

#[test]
fn of_two_writers_the_later_wins_and_the_earlier_is_kept() {
    let shelf = MemoryShelf::default();
    let [mut first, mut second, mut idle] = [(); 3].map(|()| Writer::new(&shelf));
    assert_eq!(first.write(1).flush(), NO_WARNING);
    assert_eq!(second.write(2).write(3).flush(), [KEPT]);
    idle.wait(100);
    idle.0.finish().unwrap();
    assert_eq!([shelf.diary("diary"), shelf.diary("diary.kept-1")], [vec![2, 3], vec![1]]);

    // Later plays grow from the winner, and never touch the copy.
    (4..7).for_each(|entry| assert_eq!(Writer::new(&shelf).write(entry).flush(), NO_WARNING));
    assert_eq!(shelf.diary("diary.kept-1"), [1]);
}

#[test]
fn a_save_that_is_cut_between_frames_is_never_stored() {
    let endings: [fn(&mut Writer); 4] = [
        |writer| writer.0.finish().unwrap(),
        |writer| writer.0.reset(),
        |writer| writer.0.rest(),
        |writer| _ = writer.0.rewind(1),
    ];
    for end in endings {
        let shelf = MemoryShelf::default();
        let mut writer = Writer::new(&shelf);
        writer.write(1).wait(60);
        writer.begin(2);
        assert_eq!(writer.diary(), None);
        end(&mut writer);
        writer.flush();
        assert_eq!(shelf.diary("diary"), [1]);
    }
}

#[test]
fn a_damaged_save_gives_way_to_its_backup_and_is_kept() {
    let shelf = MemoryShelf::default();
    (1..=2).for_each(|entry| _ = Writer::new(&shelf).write(entry).flush());
    shelf.contents().files.insert("diary".into(), b"junk".into());

    let mut writer = Writer::new(&shelf);
    assert!(writer.flush()[0].ends_with("using its backup"));
    assert_eq!(writer.write(3).flush(), [KEPT]);
    assert_eq!([shelf.diary("diary"), shelf.diary("diary.backup")], [vec![1, 3], vec![1]]);
    assert_eq!(shelf.contents().files["diary.kept-1"], b"junk");
}

#[test]
fn a_state_from_another_game_brings_that_game_s_save_and_slots() {
    let shelf = MemoryShelf::default();
    let mut other = Writer::new(&shelf);
    other.write(1).flush();
    let state = other.0.now().encode();

    let mut player = Writer::of(test_file("playground"), &shelf);
    player.write(0).0.save_state(1);
    player.flush();
    let before = shelf.contents().files.clone();

    player.0.resume(Moment::decode(&state).unwrap());
    player.write(2).0.save_state(1);
    assert_eq!(player.flush(), NO_WARNING);
    assert_eq!(shelf.diary("diary"), [1, 2]);
    for (name, bytes) in before.into_iter().filter(|(name, _)| name != "diary") {
        assert!(shelf.contents().files[&name] == bytes, "{name}");
    }
    player.0.reset();
    assert_eq!(player.0.now().file.digest(), DIARY.digest());
}

#[test]
fn rewinding_past_a_save_leaves_it_until_the_game_saves_again_and_then_keeps_it() {
    let shelf = MemoryShelf::default();
    let mut writer = Writer::new(&shelf);
    assert!(writer.write(1).write(2).write(3).0.rewind(4));
    writer.wait(100);
    assert_eq!((writer.diary(), shelf.diary("diary")), (Some(vec![1]), vec![1, 2, 3]));

    assert_eq!(writer.write(4).flush(), [KEPT]);
    assert_eq!([shelf.diary("diary"), shelf.diary("diary.kept-1")], [vec![1, 4], vec![1, 2, 3]]);
}

#[test]
fn progress_waits_while_the_shelf_is_full_even_through_a_rewind_and_a_reset() {
    let shelf = MemoryShelf::default();
    shelf.contents().room = Some(0);
    let mut writer = Writer::new(&shelf);
    writer.write(1).0.rewind(2);
    writer.write(2).wait(200);
    writer.0.reset();
    assert_eq!(writer.diary(), Some(vec![2]));
    assert_eq!(writer.flush(), ["progress is not saved: the shelf is full"]);
    assert!(writer.0.flush().is_err());

    shelf.contents().room = None;
    writer.0.finish().unwrap();
    assert_eq!([shelf.diary("diary"), shelf.diary("diary.kept-1")], [[2], [1]]);
}

#[test]
fn trying_again_keeps_one_copy_and_not_one_for_each_try() {
    let shelf = MemoryShelf::default();
    let [mut first, mut second] = [(); 2].map(|()| Writer::new(&shelf));
    first.write(1).flush();
    shelf.contents().room = Some(1);
    second.write(2).flush();
    shelf.contents().room = None;
    second.flush();
    assert_eq!(shelf.names(), ["diary", "diary.kept-1"]);
}

#[test]
fn restoring_a_save_keeps_the_one_that_it_replaces() {
    let shelf = MemoryShelf::default();
    let mut writer = Writer::new(&shelf);
    writer.write(1).0.restore_save(save::EMPTY);
    assert_eq!((writer.flush(), writer.diary()), (vec![KEPT.into()], Some(vec![])));
    assert_eq!(shelf.diary("diary.kept-1"), [1]);
}

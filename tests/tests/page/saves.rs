//! A page loses no save.

use crate::scenario;
use axel8_play::save;
use axel8_tests::root;
use serde_json::{Value, json};

fn in_playground(arguments: &[&str]) -> Value {
    scenario("export-saves.js", "playground", "", arguments)
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn a_second_tab_keeps_a_copy_of_the_first_s_record_which_can_be_restored() {
    let expected = json!({
        "warning": "The save that this play replaced is kept as copy 1.",
        "inStorage": { "save": 2, "backup": 1, "kept-1": 3 },
        "restored": "score 3",
        "afterRestoring": { "save": 3, "backup": 1, "kept-1": 3, "kept-2": 2 },
    });
    assert_eq!(in_playground(&["twoTabs"]), expected);
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn a_reload_or_a_reset_never_takes_half_a_save() {
    let starts = scenario("export-saves.js", "diary", "busy", &["cutBetweenFrames"]);
    let counts = Vec::from_iter(starts.as_array().unwrap().iter().map(|line| {
        let words = Vec::from_iter(line.as_str().unwrap().split(' '));
        assert_eq!(words[1], words[2], "{starts}");
        words[1].parse::<u8>().unwrap()
    }));
    assert!(counts.is_sorted() && counts[15] > 120, "{starts}");
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn a_damaged_save_gives_way_to_its_backup() {
    let expected = json!({
        "start": "score 1",
        "warning": "This browser's save is damaged; using its backup.",
        "inStorage": { "save": 5, "backup": 2, "kept-1": 2 },
    });
    assert_eq!(in_playground(&["damaged"]), expected);
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn with_full_storage_the_player_is_told_and_can_download_and_restore() {
    let folder = tempfile::tempdir().unwrap();
    let downloaded = folder.path().join("downloaded.sav");
    let expected = json!({
        "warning": "Progress is not saved: this browser's storage is full.",
        "name": "play-ground.sav",
        "lost": "score 0",
        "refusal": "That is not a save: it is damaged, or another kind of file.",
        "restored": "score 2",
        "inStorage": { "save": 2 },
    });
    assert_eq!(in_playground(&["full", downloaded.to_str().unwrap()]), expected);
    assert_eq!(save::decode(&std::fs::read(downloaded).unwrap()).unwrap()[0], 2);
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn with_no_storage_the_player_is_told_and_can_carry_the_save_as_text() {
    let warning = "Progress is not saved: this browser denies the page storage.";
    assert_eq!(in_playground(&["denied"]), json!({ "warning": warning, "restored": "score 2" }));
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn the_save_of_a_page_of_version_0_1_is_there() {
    let storage = root().join("tests/fixtures/version-1/browser-storage.json");
    let expected =
        json!({ "start": "score 2", "warning": null, "inStorage": { "save": 2, "backup": 1 } });
    assert_eq!(in_playground(&["firstVersion", storage.to_str().unwrap()]), expected);
}

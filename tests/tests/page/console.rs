//! A page is a whole console, alone or embedded, on a desk or on a phone.

use crate::scenario;
use axel8_tests::browser::visit;
use axel8_tests::web::export;
use axel8_tests::{built_in_cartridge, root, test_cartridge};
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::tempdir;

fn in_playground(arguments: &[&str]) -> Value {
    scenario("export-console.js", "playground", "count", arguments)
}

/// A long page that embeds the playground just as the manual says.
fn embedding_page(home: &Path) -> PathBuf {
    let manual = fs::read_to_string(root().join("docs/sharing.md")).unwrap();
    let start = manual.find("<iframe").unwrap();
    let iframe = &manual[start..manual.find("</iframe>").unwrap()];
    let page = export(home, &test_cartridge("playground"), &["--param", "count"]);
    // The tests allow requests only for names that begin with the outer page's.
    fs::rename(page, home.join("outer.html.game.html")).unwrap();
    let outer = format!(
        r#"<!doctype html><meta name="viewport" content="width=device-width">
        <body style="margin: 0; height: 5000px">{}</iframe>"#,
        iframe.replace("my-game.html", "outer.html.game.html")
    );
    fs::write(home.join("outer.html"), outer).unwrap();
    home.join("outer.html")
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn help_pauses_and_closes_three_ways_and_nothing_resets_by_accident() {
    let visit = |next| json!({ "namesKeys": true, "behind": [], "after": [next], "isOpen": false });
    let expected = json!({ "visits": [visit(10), visit(11), visit(12)], "restarts": 0 });
    assert_eq!(in_playground(&["help"]), expected);
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn a_page_pauses_rewinds_and_remembers_its_states_and_mute() {
    let expected = json!({
        "paused": [[], "Paused at frame 50"],
        "afterKey": [30],
        "afterButton": [21],
        "afterLoading": [22],
        "afterReload": [22],
        "muted": "true",
    });
    assert_eq!(in_playground(&["timeTravel"]), expected);
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn a_cartridge_that_exits_has_its_reason_on_the_page() {
    let home = tempdir().unwrap();
    let page = export(home.path(), built_in_cartridge(), &["--param", "course=99"]);
    let reason = visit("export-console.js", &page, &["exit"]).to_string();
    assert!(reason.contains("Exited with status") && reason.contains("course"), "{reason}");
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn a_browser_that_lacks_something_is_told_what_and_which_serve() {
    for feature in ["OffscreenCanvas", "ResizeObserver", "WebAssembly", "tail calls"] {
        let problem = in_playground(&["lacking", feature]).to_string();
        assert!(problem.contains(feature) && problem.contains("Safari 18.2"), "{problem}");
    }
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn an_embedded_game_waits_for_a_click_and_its_keys_scroll_nothing() {
    let home = tempdir().unwrap();
    let page = embedding_page(home.path());
    let waiting = json!([0, "Click to play"]);
    let expected = json!({
        "atFirst": waiting, "afterClick": [3, null], "scrolled": 0, "afterLeaving": waiting,
    });
    assert_eq!(visit("export-console.js", &page, &["embedded"]), expected);
    let warning = visit("export-console.js", &page, &["embeddedInSafari"]);
    assert!(warning.to_string().contains("forgets"), "{warning}");
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn on_a_phone_the_picture_is_as_large_as_fits_and_every_button_is_beside_it() {
    let home = tempdir().unwrap();
    let embedded = embedding_page(home.path());
    let alone = export(home.path(), &test_cartridge("playground"), &[]);
    // On its side, a phone's picture has the height that the bar's 36 pixels leave.
    for (page, screen, picture) in [
        (&embedded, ["390", "780"], [390, 293]),
        (&alone, ["320", "454"], [320, 240]),
        (&alone, ["412", "840"], [412, 309]),
        (&alone, ["844", "390"], [472, 354]),
    ] {
        let expected = json!({
            "picture": picture, "cutOff": 0, "overThePicture": 0, "tooSmall": 0, "overflows": false,
        });
        assert_eq!(visit("export-layout.js", page, &screen), expected, "{screen:?}");
    }
}

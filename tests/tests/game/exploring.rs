//! Free flight, and its menu.

use crate::{Player, look_alike};
use axel8_sdk::Buttons;

const HOVERING: &str = "camera=150,226,70,-8,12,0 hud=off";
const START: Buttons = Buttons::START;
const DOWN: Buttons = Buttons::DOWN;
const RIGHT: Buttons = Buttons::RIGHT;

#[test]
fn every_flying_button_moves_the_view() {
    for renderer in ["axel", "classic"] {
        for button in (Buttons::all() - START - Buttons::SELECT - Buttons::B).iter() {
            let mut player = Player::new(&format!("{HOVERING} renderer={renderer}"));
            let before = player.start_up();
            assert!(
                !look_alike(&player.hold(button, 30).picture(), &before),
                "{renderer} {button:?}"
            );
        }
    }
}

#[test]
fn the_menu_gives_the_same_pictures_as_the_boot_parameter() {
    let plays: [(&[_], _); 3] = [
        (&[RIGHT, RIGHT, DOWN, RIGHT, DOWN, RIGHT], "colors=altitude scale=110"),
        (&[Buttons::LEFT, DOWN, RIGHT], "factor=1.5"),
        // Through stereo and out again, which must give the world its colours back.
        (&[RIGHT, RIGHT, RIGHT, DOWN, RIGHT, RIGHT, RIGHT, DOWN, RIGHT], "smooth=on"),
    ];
    for (presses, keys) in plays {
        let mut player = Player::new(HOVERING);
        player.tap(&[START, DOWN]).tap(presses).tap(&[START]);
        assert!(
            player.picture() == Player::new(&format!("{HOVERING} {keys}")).start_up(),
            "{keys}"
        );
    }
}

#[test]
fn select_goes_round_the_renderers() {
    let mut player = Player::new(HOVERING);
    for renderer in ["free", "classic", "heightfield", "axel-published", "axel"] {
        let expected = Player::new(&format!("{HOVERING} renderer={renderer}")).start_up();
        assert!(look_alike(&player.tap(&[Buttons::SELECT]).picture(), &expected), "{renderer}");
        assert_eq!(player.rate(), 1);
    }
}

#[test]
fn sinking_stops_above_the_ground() {
    // Open sea, whose surface is 12 units up.
    let mut player = Player::new("camera=186,100,60,0,0,0 hud=off renderer=classic");
    let landed = player.hold(Buttons::X, 120).picture();
    assert!(landed == Player::new("camera=186,100,16,0,0,0 hud=off renderer=classic").start_up());
}

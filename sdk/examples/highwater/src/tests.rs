//! Run these with `axel8 test`.

use crate::climb::Climb;
use crate::tower::{LEDGE, PLANK, TILE, Tower};
use axel8_sdk::input::{self, Pad};
use axel8_sdk::{Buttons, Console, testing};

axel8_sdk::tests!(a_tap_jumps_lower_than_a_hold, standing_still_drowns, the_tower_can_be_climbed);

fn a_tap_jumps_lower_than_a_hold(Console { mut screen, .. }: Console) {
    let [tap, hold] = [2, 30].map(|pictures_held| {
        let mut climb = Climb::new();
        for picture in 0..40 {
            let held = (1..=pictures_held).contains(&picture);
            testing::hold(if held { Buttons::A } else { Buttons::empty() });
            screen.present();
            climb.update(input::pad(0));
        }
        climb.height()
    });
    assert_eq!((tap, hold), (2, 4));
}

fn standing_still_drowns(_: Console) {
    let mut climb = Climb::new();
    for _ in 0..600 {
        climb.update(Pad::default());
    }
    assert!(climb.is_over());
    assert_eq!(climb.score(), 0);
}

/// A player who always jumps for the nearest foothold gets past the top of the map, on time.
fn the_tower_can_be_climbed(Console { mut screen, .. }: Console) {
    let mut climb = Climb::new();
    let mut goal = 0;
    let mut previous_y = 0;
    while climb.height() < 70 {
        let (x, y) = climb.frog.feet();
        let mut pad = Pad { held: Buttons::A, ..Pad::default() };
        if y == previous_y && y % TILE == 0 && footing(&climb.tower, x, y) > 0 {
            let offsets = (0..80).flat_map(|offset| [offset, -offset]).map(|offset| x + offset);
            let mut goals = offsets.filter(|&x| footing(&climb.tower, x, y - 3 * TILE) == 2);
            goal = goals.next().expect("there is a foothold above");
            pad.pressed.set(Buttons::A, (goal - x).abs() < 40);
        }
        let way = (goal - x + 240) % 160 - 80;
        pad.held.set(if way < 0 { Buttons::LEFT } else { Buttons::RIGHT }, way.abs() > 2);
        previous_y = y;

        climb.update(pad);
        assert!(!climb.is_over(), "drowned at a height of {}", climb.height());
        assert!(testing::cycles(|| crate::draw(&mut screen, &climb)) < 500_000);
    }
}

/// How many feet a frog there would stand on.
fn footing(tower: &Tower, x: i32, y: i32) -> usize {
    [x - 3, x + 3]
        .into_iter()
        .filter(|&x| matches!(tower.tile_at(x, y), Some(LEDGE | PLANK)))
        .count()
}

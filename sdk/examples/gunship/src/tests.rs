//! Run these with `axel8 test`.

use crate::mission::{Mission, Phase};
use crate::space;
use axel8_sdk::input::Pad;
use axel8_sdk::{Buttons, Console, log};

axel8_sdk::tests!(a_pilot_who_weaves_wins, one_who_hovers_by_a_station_is_shot_down);

/// Flies until the mission ends, and logs each change of buttons, as `mission.ron` has them.
fn fly(pilot: impl Fn(&Mission) -> Buttons) -> Mission {
    let mut mission = Mission::new(crate::valley());
    mission.start();
    let mut before = Buttons::empty();
    while mission.phase == Phase::Flying && mission.age < 60 * 300 {
        let held = pilot(&mission);
        if held != before {
            log!("{} {held:?}, armour {}", mission.age, mission.player.armour);
        }
        mission.update(Pad { held, pressed: held - before, released: before - held });
        before = held;
    }
    mission
}

/// Turns to the nearest station, and flies until it is `range` cells off.
fn approach(mission: &Mission, range: i32) -> Buttons {
    let way = mission.goal().unwrap_or_default();
    let turn = (space::bearing(way) - mission.player.yaw).signed();
    let mut held = Buttons::empty();
    held.set(Buttons::LEFT, turn < -1200);
    held.set(Buttons::RIGHT, turn > 1200);
    held.set(Buttons::UP, turn.abs() < 8000 && space::rough_length(way) > range);
    held
}

fn a_pilot_who_weaves_wins(_: Console) {
    let mission = fly(|mission| {
        let mut held = approach(mission, 55);
        if mission.locked.is_some() {
            held |= Buttons::A | if mission.age % 200 < 100 { Buttons::L } else { Buttons::R };
            held.set(Buttons::B, mission.age % 70 == 0);
        }
        held
    });
    assert_eq!(mission.phase, Phase::Won);
}

fn one_who_hovers_by_a_station_is_shot_down(_: Console) {
    assert_eq!(fly(|mission| approach(mission, 50)).phase, Phase::Lost);
}

//! Buildings and ships, placed by hand, to learn the courses by.

use super::Stage;
use super::props::{CHURCH, HOUSE, LIGHTHOUSE, Prop, STEAMER, TOWER};
use crate::space;
use crate::worlds::WorldName;
use axel8_sdk::math::{Angle, Vec3};

/// Cells from which one can be seen.
const RANGE: i32 = 160;

/// A prop, the cell that it stands in, and the degrees that it faces.
type Landmark = (&'static Prop, i16, i16, i16);

static ISLANDS: [Landmark; 6] = [
    (&LIGHTHOUSE, 120, 180, 0),
    (&LIGHTHOUSE, 108, 39, 0),
    (&STEAMER, 66, 132, 160),
    (&STEAMER, 204, 76, 20),
    (&HOUSE, 78, 69, 70),
    (&HOUSE, 166, 58, 20),
];
static ALPINE: [Landmark; 5] = [
    (&CHURCH, 148, 45, 200),
    (&HOUSE, 156, 48, 110),
    (&HOUSE, 141, 43, 30),
    (&HOUSE, 206, 92, 60),
    (&TOWER, 148, 112, 20),
];
static CANYON: [Landmark; 2] = [(&TOWER, 246, 236, 20), (&TOWER, 126, 140, 50)];
static FJORDS: [Landmark; 15] = [
    (&LIGHTHOUSE, 150, 420, 0),
    (&LIGHTHOUSE, 470, 468, 0),
    (&LIGHTHOUSE, 20, 420, 0),
    (&TOWER, 292, 447, 30),
    (&TOWER, 200, 468, 10),
    (&STEAMER, 126, 462, 80),
    (&STEAMER, 404, 424, 320),
    (&STEAMER, 356, 470, 50),
    (&CHURCH, 68, 412, 170),
    (&HOUSE, 56, 418, 100),
    (&HOUSE, 78, 415, 20),
    (&HOUSE, 84, 406, 70),
    (&CHURCH, 356, 180, 80),
    (&HOUSE, 356, 169, 30),
    (&HOUSE, 365, 188, 120),
];

/// Offers a world's landmarks to a stage.
#[inline(never)]
pub fn add(stage: &mut Stage, world: WorldName) {
    let landmarks: &[Landmark] = match world {
        WorldName::Islands => &ISLANDS,
        WorldName::Alpine => &ALPINE,
        WorldName::Canyon => &CANYON,
        WorldName::Fjords => &FJORDS,
        WorldName::Data => &[],
    };
    for &(prop, x, y, degrees) in landmarks {
        if stage.is_full() {
            return;
        }
        let mut place = Vec3::from_ints(x.into(), y.into(), 0);
        place.z = space::cells(stage.world.floor_at(place.x, place.y));
        stage.offer(prop, place, Angle::from_degrees(degrees.into()), RANGE);
    }
}

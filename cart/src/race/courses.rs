//! The courses, from the easiest to the hardest. Routes run on past the map's edges, which wrap.
//!
//! Gold takes clean flying and the boost, silver a clean run, and bronze forgives a few mishaps.

use super::course::Course;
use super::time::Time;
use crate::view::Renderer;
use crate::worlds::WorldName;

const fn seconds(gold: u16, silver: u16, bronze: u16) -> [Time; 3] {
    [Time::seconds(gold), Time::seconds(silver), Time::seconds(bronze)]
}

/// Every course.
#[rustfmt::skip]
pub static COURSES: [Course; 5] = [
    Course {
        name: "Island Hop",
        hint: "Fly through the gold rings",
        world: WorldName::Islands,
        renderer: Renderer::Axel,
        gate_radius: 6,
        medal_times: seconds(21, 25, 35),
        route: &[
            [108, 240, 28], [104, 196, 28], [92, 150, 28], [76, 104, 28], [76, 58, 32],
            [104, 20, 36], [152, 14, 32], [186, 48, 28], [190, 100, 28], [160, 138, 28],
            [136, 174, 28], [134, 216, 30], [154, 256, 32], [180, 296, 28],
        ],
    },
    Course {
        name: "Valley Run",
        hint: "Q and E bank hard",
        world: WorldName::Alpine,
        renderer: Renderer::Axel,
        gate_radius: 5,
        medal_times: seconds(22, 29, 40),
        route: &[
            [166, 180, 30], [128, 202, 26], [86, 196, 26], [58, 160, 26], [62, 112, 32],
            [84, 68, 34], [130, 52, 34], [176, 70, 30], [198, 106, 26], [236, 114, 32],
            [274, 140, 34], [310, 158, 26], [338, 194, 26], [380, 208, 26], [400, 240, 32],
            [384, 276, 34], [392, 306, 34], [432, 326, 30],
        ],
    },
    Course {
        name: "Skyfall",
        hint: "Dive to gain speed",
        world: WorldName::Islands,
        renderer: Renderer::Axel,
        gate_radius: 6,
        medal_times: seconds(18, 22, 32),
        route: &[
            [124, 50, 290], [127, 88, 262], [129, 112, 214], [130, 118, 150],
            [131, 134, 90], [135, 168, 36], [138, 218, 28], [164, 262, 28], [182, 298, 48],
            [162, 330, 96], [128, 340, 122], [92, 348, 90], [72, 372, 36], [80, 410, 28],
            [104, 452, 28],
        ],
    },
    Course {
        name: "The Summit",
        hint: "Save boost for the climb",
        world: WorldName::Alpine,
        renderer: Renderer::Axel,
        gate_radius: 4,
        medal_times: seconds(22, 27, 40),
        route: &[
            [74, 84, 34], [58, 116, 30], [62, 146, 24], [60, 176, 26], [88, 196, 24],
            [116, 208, 24], [146, 196, 24], [176, 172, 24], [192, 142, 24], [198, 108, 24],
            [178, 82, 44], [146, 84, 92], [128, 110, 138], [114, 136, 136], [104, 160, 84],
            [106, 188, 36], [128, 212, 26], [146, 240, 32], [128, 274, 34], [130, 306, 34],
        ],
    },
    Course {
        name: "Red Canyon",
        hint: "Under arches, into a tunnel",
        world: WorldName::Canyon,
        renderer: Renderer::Free,
        gate_radius: 4,
        medal_times: seconds(21, 29, 42),
        route: &[
            [204, 84, 24], [203, 116, 24], [201, 148, 22], [190, 186, 22], [162, 209, 22],
            [124, 199, 22], [88, 207, 22], [58, 184, 22], [49, 142, 22], [48, 100, 22],
            [60, 66, 22], [96, 49, 22], [128, 50, 22], [160, 49, 22], [194, 66, 22],
            [210, 100, 28], [244, 119, 30], [274, 105, 30], [300, 112, 24], [305, 146, 22],
            [320, 194, 22],
        ],
    },
];

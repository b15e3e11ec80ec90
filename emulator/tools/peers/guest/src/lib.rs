//! The workloads. Each gives a checksum of all that it computed.
#![no_std]

mod drawing;
mod floats;
mod logic;
mod voxels;

const WIDTH: usize = 160;
const HEIGHT: usize = 120;
type Picture = [[u8; WIDTH]; HEIGHT];

/// A name, how many rounds to time, and the work of one round.
pub type Workload = (&'static str, u32, fn(u32, &mut Picture) -> u32);

pub const WORKLOADS: [Workload; 4] = [
    ("voxel renderer", 300, voxels::round),
    ("2D drawing", 500, drawing::round),
    ("branchy logic", 500, logic::round),
    ("software floats", 300, floats::round),
];

pub fn run(workload: u32, rounds: u32) -> u32 {
    let (_, _, round) = WORKLOADS[workload as usize];
    let mut picture = [[0; WIDTH]; HEIGHT];
    (0..rounds).fold(0, |sum, number| mix(sum, round(number, &mut picture)))
}

const fn mix(sum: u32, value: u32) -> u32 {
    (sum ^ value).wrapping_mul(0x9E37_79B1).rotate_left(13)
}

/// Sums one row in eight, a different set each round, so that checking does not outweigh drawing.
fn checksum(picture: &Picture, round: u32) -> u32 {
    let rows = picture.iter().skip(round as usize % 8).step_by(8);
    rows.flat_map(|row| row.as_chunks::<4>().0)
        .fold(0, |sum, &four| mix(sum, u32::from_le_bytes(four)))
}

struct Random(u32);

impl Random {
    fn new(seed: u32) -> Self {
        Self(mix(1, seed) | 1)
    }

    fn below(&mut self, limit: u32) -> u32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        ((self.0 >> 16) * limit) >> 16
    }
}

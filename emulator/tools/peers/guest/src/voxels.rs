//! A classic voxel landscape: one ray a column, in 8.8 fixed point.

use crate::{HEIGHT, Picture, WIDTH, checksum};

/// Hills made of three crossed waves.
static HEIGHTS: [u8; 1 << 16] = {
    const fn wave(at: usize) -> usize {
        (at % 256) * (256 - at % 256) / 256
    }
    let mut heights = [0; 1 << 16];
    let mut cell = 0;
    while cell < heights.len() {
        let (x, y) = (cell % 256, cell / 256);
        heights[cell] = (wave(x * 2 + y) + wave(x + y * 3) + wave(x * 7 + y * 11) / 3) as u8;
        cell += 1;
    }
    heights
};

pub fn round(number: u32, picture: &mut Picture) -> u32 {
    for column in 0..WIDTH {
        let (mut x, mut y) = (number as i32 * 97, number as i32 * 211);
        let (mut across, mut ahead) = ((column as i32 - WIDTH as i32 / 2) * 2, 256);
        let mut ray = 170 << 8;
        let mut slope = -400;
        let mut pixel_rise = 0;
        let mut row = HEIGHT;
        let mut stride = 1;
        for step in 0..104 {
            if step == 32 || step == 64 {
                across *= 2;
                ahead *= 2;
                slope *= 2;
                stride *= 2;
            }
            x += across;
            y += ahead;
            ray += slope;
            pixel_rise += stride * 4;
            let ground = HEIGHTS[(y & 0xFF00 | x >> 8 & 0xFF) as usize];
            while ray < i32::from(ground) << 8 && row > 0 {
                row -= 1;
                picture[row][column] = ground;
                ray += pixel_rise;
                slope += stride * 4;
            }
        }
        picture[..row].iter_mut().for_each(|sky| sky[column] = 255);
    }
    checksum(picture, number)
}

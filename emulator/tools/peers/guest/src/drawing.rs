//! A tile map, transparent sprites and lines.

use crate::{HEIGHT, Picture, Random, WIDTH, checksum, mix};

static SHEET: [[u8; 16]; 64] = {
    let mut sheet = [[0; 16]; 64];
    let mut index = 0;
    while index < 16 * 64 {
        let opaque = (index % 16 + index / 16) % 7 > 1;
        sheet[index / 16][index % 16] = if opaque { mix(7, index as u32) as u8 | 1 } else { 0 };
        index += 1;
    }
    sheet
};

pub fn round(number: u32, picture: &mut Picture) -> u32 {
    let mut random = Random::new(number);
    for (y, row) in picture.iter_mut().enumerate() {
        for (x, pixel) in row.iter_mut().enumerate() {
            let x = x + number as usize;
            *pixel = SHEET[((x / 8) ^ (y / 8)) % 8 * 8 + y % 8][x % 8];
        }
    }
    let mut point = || (random.below(WIDTH as u32) as i32, random.below(HEIGHT as u32) as i32);
    for index in 0..40 {
        sprite(picture, &SHEET[index % 4 * 16..][..16], point());
        line(picture, point(), point(), index as u8);
    }
    checksum(picture, number)
}

fn plot(picture: &mut Picture, x: i32, y: i32, color: u8) {
    if let Some(pixel) = picture.get_mut(y as usize).and_then(|row| row.get_mut(x as usize)) {
        *pixel = color;
    }
}

fn sprite(picture: &mut Picture, rows: &[[u8; 16]], (left, top): (i32, i32)) {
    for (y, row) in (top - 8..).zip(rows) {
        for (x, &color) in (left - 8..).zip(row).filter(|&(_, &color)| color != 0) {
            plot(picture, x, y, color);
        }
    }
}

fn line(picture: &mut Picture, (mut x, mut y): (i32, i32), (to_x, to_y): (i32, i32), color: u8) {
    let (wide, high) = ((to_x - x).abs(), -(to_y - y).abs());
    let mut error = wide + high;
    while (x, y) != (to_x, to_y) {
        plot(picture, x, y, color);
        let doubled = 2 * error;
        if doubled >= high {
            error += high;
            x = x + (to_x - x).signum();
        }
        if doubled <= wide {
            error += wide;
            y = y + (to_y - y).signum();
        }
    }
}

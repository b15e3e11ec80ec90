//! Colour from altitude. The palette becomes one ramp, from night blue through coral to cream, and
//! height, fog and sky each choose a place on it.

use crate::world::{ColorTable, FIRST_COLOR, FOG_BANDS};
use crate::{fog, upright};
use axel8_sdk::spec::PALETTE_COLORS;
use axel8_sdk::{Rgb, Screen};
use core::ops::Range;

const LEVELS: usize = PALETTE_COLORS - FIRST_COLOR;
/// Evenly spaced along the ramp.
const STOPS: [[i32; 3]; 6] =
    [[8, 12, 40], [36, 38, 98], [112, 58, 128], [212, 96, 112], [252, 172, 118], [255, 246, 214]];
/// The level of the horizon, which fog ends in.
const HAZE: usize = 200;
pub const HAZE_COLOR: u8 = (FIRST_COLOR + HAZE) as u8;

static RAMP: [Rgb; LEVELS] = {
    const fn part(level: usize, part: usize) -> u8 {
        let place = level * (STOPS.len() - 1);
        let (from, to) = (STOPS[place / LEVELS][part], STOPS[place / LEVELS + 1][part]);
        (from + (to - from) * (place % LEVELS) as i32 / LEVELS as i32) as u8
    }
    let mut ramp = [Rgb::new(0, 0, 0); _];
    let mut level = 0;
    while level < LEVELS {
        ramp[level] = Rgb::new(part(level, 0), part(level, 1), part(level, 2));
        level += 1;
    }
    ramp
};

/// Each height's colour, for each band of depth.
pub fn tables(has_fog: bool) -> &'static [ColorTable] {
    static CLEAR: [ColorTable; fog::RUN] = [table(0); _];
    static FOGGED: [ColorTable; FOG_BANDS] = {
        let mut tables = [[0; _]; _];
        let mut band = 0;
        while band < FOG_BANDS {
            tables[band] = table(band);
            band += 1;
        }
        tables
    };
    if has_fog { &FOGGED } else { &CLEAR }
}

const fn table(band: usize) -> ColorTable {
    const LAST: usize = FOG_BANDS - 1;
    let mut table = [0; _];
    let mut height = 0;
    while height < table.len() {
        // Steeper at first, as most ground is low.
        let level = (LEVELS - 1) * height * (510 - height) / (255 * 255);
        table[height] = (FIRST_COLOR + (level * (LAST - band) + HAZE * band) / LAST) as u8;
        height += 1;
    }
    table
}

/// Sets the palette and draws the sky.
pub fn prepare(screen: &mut Screen, horizon: i32, sky_rows: Range<usize>) {
    screen.palette_mut()[FIRST_COLOR..].copy_from_slice(&RAMP);
    for row in sky_rows {
        let elevation = (horizon - row as i32).clamp(0, HAZE as i32) as u8;
        upright::fill_row(screen, row, HAZE_COLOR - elevation);
    }
}

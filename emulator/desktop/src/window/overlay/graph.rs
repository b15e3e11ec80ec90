//! The live graph: a column for each recent picture, against the budget, split by zone.

use super::canvas::{Canvas, Color, GREY, HEIGHT, LINE, RED, WHITE, WIDTH, width_of};
use crate::window::meter::{Meter, PICTURES, Reading};
use axel8_machine::{Machine, Picture};
use axel8_sdk::spec::CYCLES_PER_FRAME;
use std::cmp::Reverse;
use std::collections::BTreeMap;

const LEFT: i32 = (WIDTH - PICTURES as i32) / 2;
const FLOOR: i32 = HEIGHT - 1;
/// The height of the budget, and of the tallest column.
const BUDGET_HEIGHT: u64 = 16;
const MAX_HEIGHT: u64 = 21;
const LEGEND_COLUMNS: usize = 3;
/// Cycles in no zone, or in one that the legend has no room for.
const OTHER: Color = [0x66, 0x72, 0x8C];
const ZONE_COLORS: [Color; 6] = [
    [0x56, 0xB4, 0xE9],
    [0xF0, 0xB0, 0x30],
    [0x3C, 0xC8, 0x8C],
    [0xD8, 0x8C, 0xD0],
    [0xF0, 0xE4, 0x72],
    [0x8C, 0x84, 0xFF],
];

/// The zones of one name. It may lie at several addresses.
#[derive(Default)]
struct Zone {
    addresses: Vec<u32>,
    cycles: u64,
}

/// Draws along the bottom of the screen, and gives the top of what it drew.
pub fn draw(canvas: &mut Canvas, meter: &Meter, machine: &Machine) -> i32 {
    let zones = dearest_zones(meter, machine);
    let lines = 1 + zones.len().div_ceil(LEGEND_COLUMNS) as i32;
    let top = FLOOR - MAX_HEIGHT as i32 - lines * LINE - 3;
    canvas.shade(0..WIDTH, top..HEIGHT);
    draw_figures(canvas, top + 2, meter);

    let budgets = meter.readings.iter().map(|reading| budget(&reading.picture)).sum::<u64>();
    for (index, ((name, zone), color)) in zones.iter().zip(ZONE_COLORS).enumerate() {
        let (row, column) = ((index / LEGEND_COLUMNS) as i32, (index % LEGEND_COLUMNS) as i32);
        let share = format!("{}%", share(zone.cycles, budgets, 100));
        let entry = format!("{name:.*} {share}", 11usize.saturating_sub(share.len()));
        canvas.text(LEFT + column * 53, top + 2 + (row + 1) * LINE, &entry, color);
    }
    for (x, reading) in (LEFT..WIDTH - LEFT).rev().zip(meter.readings.iter().rev()) {
        draw_column(canvas, x, reading, &zones);
    }
    let line = FLOOR - BUDGET_HEIGHT as i32 - 1;
    for x in (LEFT..WIDTH - LEFT).step_by(4) {
        canvas.fill(x..x + 2, line..line + 1, WHITE);
    }
    top
}

/// The zones that there are colours for, in order of name so that they keep their colours.
fn dearest_zones(meter: &Meter, machine: &Machine) -> Vec<(String, Zone)> {
    let mut by_address = BTreeMap::<u32, u64>::new();
    for &(address, cycles) in meter.readings.iter().flat_map(|reading| &reading.zones) {
        let total = by_address.entry(address).or_default();
        *total = total.saturating_add(cycles);
    }
    let mut by_name = BTreeMap::<String, Zone>::new();
    for (address, cycles) in by_address {
        let zone = by_name.entry(machine.text_at(address)).or_default();
        zone.addresses.push(address);
        zone.cycles = zone.cycles.saturating_add(cycles);
    }
    let mut zones = Vec::from_iter(by_name);
    zones.sort_by_key(|(_, zone)| Reverse(zone.cycles));
    zones.truncate(ZONE_COLORS.len());
    zones.sort_by(|(first, _), (second, _)| first.cmp(second));
    zones
}

fn draw_figures(canvas: &mut Canvas, top: i32, meter: &Meter) {
    let pictures = || meter.readings.iter().map(|reading| &reading.picture);
    let percent = |picture: &Picture| share(picture.cycles, budget(picture), 100);
    let Some((last, worst)) = pictures().next_back().zip(pictures().map(percent).max()) else {
        return canvas.text(LEFT, top, "No picture yet", GREY);
    };
    canvas.text(LEFT, top, &format!("{}k = {}%", last.cycles / 1000, percent(last)), WHITE);
    let late = pictures().filter(|picture| picture.late).count();
    let summary = format!("worst {worst}%  late {late}");
    canvas.text(
        WIDTH - LEFT - width_of(&summary),
        top,
        &summary,
        if late > 0 { RED } else { GREY },
    );
}

fn draw_column(canvas: &mut Canvas, x: i32, reading: &Reading, zones: &[(String, Zone)]) {
    let picture = &reading.picture;
    let y = |cycles| FLOOR - share(cycles, budget(picture), BUDGET_HEIGHT).min(MAX_HEIGHT) as i32;
    canvas.fill(x..x + 1, y(picture.cycles).min(FLOOR - 1)..FLOOR, OTHER);
    let mut below = 0;
    for ((_, zone), color) in zones.iter().zip(ZONE_COLORS) {
        let parts = reading.zones.iter().filter(|(address, _)| zone.addresses.contains(address));
        let above = below + parts.map(|(_, cycles)| cycles).sum::<u64>();
        canvas.fill(x..x + 1, y(above)..y(below), color);
        below = above;
    }
    if picture.late {
        let budget_top = y(budget(picture));
        canvas.fill(x..x + 1, y(picture.cycles).min(budget_top - 2)..budget_top, RED);
    }
}

fn budget(picture: &Picture) -> u64 {
    u64::from(CYCLES_PER_FRAME) * u64::from(picture.rate.max(1))
}

/// `part / whole` of `scale`, to the nearest.
fn share(part: u64, whole: u64, scale: u64) -> u64 {
    part.saturating_mul(scale).saturating_add(whole / 2) / whole
}

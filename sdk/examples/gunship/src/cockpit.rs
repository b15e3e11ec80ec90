//! The sight, the instruments and the map.

use crate::assets::{GOLD, GREEN, INK, PANEL, RED, STEEL, WHITE};
use crate::helicopter::FULL_ARMOUR;
use crate::mission::{CANNON_RANGE, Mission, Phase};
use crate::space::{self, SIDE};
use crate::view::HEIGHT;
use axel8_sdk::math::{Fixed, Vec3};
use axel8_sdk::{Screen, TextStyle, Zone};
use axel8_terrain::Depth;

/// The map's side in pixels, and its left edge.
const MAP: i32 = 120 - HEIGHT;
const MAP_LEFT: i32 = (160 - MAP) / 2;

pub fn draw(screen: &mut Screen, mission: &Mission, depth: &Depth) {
    let _zone = Zone::enter(c"cockpit");
    screen.set_clip(0, 0, 160, HEIGHT);
    match mission.phase {
        Phase::Briefing => announce(screen, "GUNSHIP", BRIEFING),
        Phase::Flying => draw_sight(screen, mission, depth),
        Phase::Won => announce(screen, "MISSION COMPLETE", "PRESS START TO FLY AGAIN"),
        Phase::Lost => announce(screen, "SHOT DOWN", "PRESS START TO TRY AGAIN"),
    }
    screen.reset_clip();
    draw_instruments(screen, mission);
    draw_map(screen, mission);
}

const BRIEFING: &str = "DESTROY THE FOUR RADAR STATIONS\n\n\
                        PAD FLY   L R SLIDE   X Y HEIGHT\nA CANNON   B MISSILE\n\nPRESS START";

fn announce(screen: &mut Screen, title: &str, text: &str) {
    let style = TextStyle::new(WHITE).shadow(INK).centered();
    screen.text_with(80, 14, title, TextStyle::new(GOLD).outline(INK).centered().scale(2));
    screen.text_with(80, 34, text, style);
}

fn draw_sight(screen: &mut Screen, mission: &Mission, depth: &Depth) {
    let player = &mission.player;
    for left in [72, 84] {
        screen.fill_rect(left, HEIGHT / 2, 4, 1, GREEN);
    }
    if let Some(way) = mission.goal() {
        let x = 80 + ((space::bearing(way) - player.yaw).signed() / 70).clamp(-74, 74);
        screen.fill_triangle([(x - 3, 1), (x + 3, 1), (x, 4)], RED);
        screen.number(x - 5, 6, space::rough_length(way), INK);
    }
    let way = mission.locked.map(|number| space::way(player.place, mission.enemies[number].place));
    let seen = way.and_then(|way| depth.projector().project(space::point(player.place + way)));
    if let Some((way, seen)) = way.zip(seen) {
        let half = (seen.scale * 3).floor().clamp(4, 20);
        let color = if space::rough_length(way) < CANNON_RANGE { RED } else { GREEN };
        screen.rect(seen.x.floor() - half, seen.y.floor() - half, 2 * half, 2 * half, color);
    }
    if player.shaken > 8 {
        screen.rect(0, 0, 160, HEIGHT, RED);
    }
}

fn draw_instruments(screen: &mut Screen, mission: &Mission) {
    let player = &mission.player;
    for left in [0, MAP_LEFT + MAP] {
        screen.fill_rect(left, HEIGHT, MAP_LEFT, MAP, PANEL);
        screen.rect(left, HEIGHT, MAP_LEFT, MAP, STEEL);
    }
    let health = if player.armour > FULL_ARMOUR / 3 { GREEN } else { RED };
    let bars = [
        ("HULL", player.armour, health),
        ("MSL", player.missiles, GOLD),
        ("ALT", player.clearance.floor() * 2 / 3, WHITE),
    ];
    let kills = mission.enemies.iter().filter(|enemy| !enemy.is_alive()).count() as i32;
    let radars = mission.radars().count() as i32;
    let counts = [("RADARS", radars), ("KILLS", kills), ("TIME", mission.age as i32 / 60)];
    for ((row, (bar, length, color)), (name, count)) in (0..).zip(bars).zip(counts) {
        let y = HEIGHT + 5 + 8 * row;
        screen.text(6, y, bar, WHITE);
        screen.fill_rect(26, y, 32, 5, INK);
        screen.fill_rect(27, y + 1, length, 3, color);
        screen.text(MAP_LEFT + MAP + 8, y, name, WHITE);
        screen.number(MAP_LEFT + MAP + 42, y, count, GREEN);
    }
}

fn draw_map(screen: &mut Screen, mission: &Mission) {
    // A world of any size has an overview of 256 x 256.
    let step = 256 / MAP as usize;
    let overview = mission.world.colors().as_chunks::<256>().0.iter().step_by(step);
    for (row, colors) in screen.pixels_mut()[HEIGHT as usize..].iter_mut().zip(overview) {
        for (x, pixel) in row[MAP_LEFT as usize..][..MAP as usize].iter_mut().enumerate() {
            *pixel = colors[x * step];
        }
    }
    let mut mark = |place: Vec3, size: i32, color| {
        let pixel = |part: Fixed| {
            (part.floor().rem_euclid(SIDE) / (SIDE / MAP) - size / 2).clamp(0, MAP - size)
        };
        screen.fill_rect(MAP_LEFT + pixel(place.x), HEIGHT + pixel(place.y), size, size, color);
    };
    let alive = mission.enemies.iter().filter(|enemy| enemy.is_alive());
    alive.for_each(|enemy| mark(enemy.place, 1, INK));
    mission.radars().for_each(|radar| mark(radar.place, 2, RED));
    let player = &mission.player;
    mark(player.place + space::heading(player.yaw) * 80, 1, WHITE);
    mark(player.place, 2, WHITE);
}

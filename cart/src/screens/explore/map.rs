//! A map round the camera, north up, with the shape of the view on the ground.

use super::hud::GAUGE_WIDTH;
use crate::assets::{EDGE, GOLD, GREY, INK, NAVY, RED, SILVER, WHITE};
use crate::renderer::Renderer;
use crate::settings::Setting;
use crate::space;
use crate::ui::WIDTH;
use crate::view::Shot;
use axel8_sdk::math::{Angle, Fixed, Vec2};
use axel8_sdk::{Screen, Zone};
use axel8_terrain::world::{Map, SIZE, cell_index};
use axel8_terrain::{VIEW_DEPTH, World, classic, heightfield, published};

/// The most that drawing it costs.
pub const CYCLES: u32 = 32_000;

const SIDE: i32 = GAUGE_WIDTH;
const LEFT: i32 = WIDTH - 3 - SIDE;
const TOP: i32 = 13;
/// Of the world's overview, which is 256 cells wide whatever its size.
const CELLS_A_PIXEL: i32 = 8;
/// How fast a view widens: the published listing's is 50 degrees across, and the others' 60.
const TAN_25: Fixed = Fixed::from_f64(0.4663);
const TAN_30: Fixed = Fixed::from_f64(0.5774);

pub fn draw(screen: &mut Screen, shot: &Shot) {
    let _zone = Zone::enter(c"map");
    let camera = &shot.camera;
    let world = shot.world;
    let scale = (world.size() / SIZE) as i32;
    let pixel = |cells: Fixed| cells.floor().div_euclid(CELLS_A_PIXEL * scale);
    // The map is centred ahead of the camera, so that the whole view fits on it.
    let ahead = space::heading(camera.yaw, Angle::ZERO) * (world.view_distance() / 2);
    let corner = |middle: Fixed| pixel(middle) - SIDE / 2;
    let (west, north) = (corner(camera.x + ahead.x), corner(camera.y + ahead.y));
    screen.rect(LEFT - 1, TOP - 1, SIDE + 2, SIDE + 2, INK);
    if shot.settings.replaces_palette() {
        // The world's colours are gone, so heights stand in for them.
        let ramp = [NAVY, EDGE, GREY, GREY, SILVER, SILVER, SILVER, WHITE];
        draw_land(screen, world.heights(), (west, north), |height| {
            ramp[usize::from(height / 16).min(7)]
        });
    } else {
        draw_land(screen, world.far_colors(), (west, north), |color| color);
    }

    let to_pixel = |[east, south]: [Fixed; 2]| {
        (LEFT + pixel(camera.x + east) - west, TOP + pixel(camera.y + south) - north)
    };
    screen.set_clip(LEFT, TOP, SIDE, SIDE);
    let outline = footprint(shot, &world).map(to_pixel);
    for (&(x0, y0), &(x1, y1)) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        screen.line(x0, y0, x1, y1, GOLD);
    }
    let (x, y) = to_pixel([Fixed::ZERO; 2]);
    screen.fill_rect(x - 1, y - 1, 3, 3, RED);
    screen.set_pixel(x, y, WHITE);
    screen.reset_clip();
}

fn draw_land(screen: &mut Screen, map: &Map, (west, north): (i32, i32), color: impl Fn(u8) -> u8) {
    for (y, row) in (north..).zip(&mut screen.pixels_mut()[TOP as usize..][..SIDE as usize]) {
        let cells = &map[cell_index(0, y * CELLS_A_PIXEL)..][..SIZE];
        let mut x = (west * CELLS_A_PIXEL) as u8;
        for pixel in &mut row[LEFT as usize..][..SIDE as usize] {
            *pixel = color(cells[usize::from(x)]);
            x = x.wrapping_add(CELLS_A_PIXEL as u8);
        }
    }
}

/// The corners of the ground that the renderer reads, in cells east and south of the camera.
fn footprint(Shot { settings, camera, .. }: &Shot, world: &World) -> [[Fixed; 2]; 4] {
    let ahead = Vec2::from_angle(camera.yaw - Angle::QUARTER);
    let right = Vec2::from_angle(camera.yaw);
    // A cone so deep, with its tip so far behind the camera.
    let cone = |depth: Fixed, behind: Fixed, spread: Fixed| {
        [(depth, -1), (depth, 1), (Fixed::ZERO, 1), (Fixed::ZERO, -1)].map(|(depth, side)| {
            let Vec2 { x, y } = ahead * depth + right * ((depth + behind) * spread * side);
            [x, y]
        })
    };
    let truncated = settings.heightfield().view == heightfield::View::Truncated;
    let behind = if truncated { heightfield::TRUNCATION } else { Fixed::ZERO };
    match settings.renderer() {
        Renderer::Axel | Renderer::Free => {
            let distance = settings.distance.unwrap_or(world.view_distance());
            camera.footprint_within(Fixed::from_int(world.lowest().into()), distance)
        }
        Renderer::Classic => cone(Fixed::from_int(classic::DEPTH), Fixed::ZERO, TAN_30),
        Renderer::Heightfield => cone(Fixed::from_int(VIEW_DEPTH), behind, TAN_30),
        Renderer::Published => {
            cone(settings.get(Setting::Factor) * published::STEPS as i32, Fixed::ZERO, TAN_25)
        }
    }
}

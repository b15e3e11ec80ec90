//! The renderer's name, its cost and the keys.

use crate::assets::{GOLD, GREEN, RED, WHITE};
use crate::settings::{Setting, Settings};
use crate::ui::{self, WIDTH};
use crate::view::{Renderer, Shot};
use axel8_sdk::spec::FRAMES_PER_SECOND;
use axel8_sdk::{Screen, clock};

/// The most that drawing it costs.
pub const CYCLES: u32 = 14_000;
/// Frames that each line of hints stays up.
const HINT_FRAMES: u32 = 4 * FRAMES_PER_SECOND;
pub const GAUGE_WIDTH: i32 = 39;

pub fn draw(screen: &mut Screen, settings: &Settings, touring: bool) {
    let renderer = settings.renderer();
    let name = Renderer::NAMES[renderer as usize];
    if renderer == Renderer::Published {
        ui::tag(screen, 2, 2, format_args!("{name} {}", settings.show(Setting::Factor)), WHITE);
    } else {
        ui::tag(screen, 2, 2, format_args!("{name}"), WHITE);
    }
    let steer = ("Arrows", if touring { "take over" } else { "steer" });
    let shoulders = ("Q E", if renderer.rolls() { "roll" } else { "slide" });
    let hints: &[_] = match clock::frame() / HINT_FRAMES % 3 {
        1 if !touring => &[("Z", "faster"), ("X", "slower"), ("V", "rise"), ("C", "sink")],
        2 if !touring => &[shoulders, ("Backspace", "next renderer")],
        _ => &[steer, ("Enter", "menu")],
    };
    ui::hints(screen, hints);
}

/// What the last picture cost: thousands of cycles, and the share of its budget.
pub fn draw_cost(screen: &mut Screen, shot: &Shot) {
    let cycles = clock::last_picture_cycles();
    let percent = (cycles / (shot.budget() / 100)) as i32;
    let color = match percent {
        ..90 => GREEN,
        90..=100 => GOLD,
        _ => RED,
    };
    ui::gauge(screen, WIDTH - 3 - GAUGE_WIDTH, 9, GAUGE_WIDTH, percent * GAUGE_WIDTH / 100, color);
    ui::tag(screen, -2, 2, format_args!("{:4}k {percent:3}%", cycles / 1000), WHITE);
}

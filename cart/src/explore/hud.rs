//! The renderer's name, its cost and the keys.

use crate::assets::{GOLD, GREEN, RED, WHITE};
use crate::settings::{Setting, Settings};
use crate::ui::{self, WIDTH, outlined};
use crate::view::{Renderer, Shot};
use axel8_sdk::spec::FRAMES_PER_SECOND;
use axel8_sdk::{Screen, clock};

/// Frames that each line of hints stays up.
const HINT_FRAMES: u32 = 4 * FRAMES_PER_SECOND;
pub const GAUGE_WIDTH: i32 = 40;

pub fn draw(screen: &mut Screen, settings: &Settings, touring: bool) {
    let renderer = settings.renderer();
    let x = screen.text_with(2, 2, Renderer::NAMES[renderer as usize], outlined(WHITE));
    if renderer == Renderer::Published {
        screen.text_with(x + 4, 2, settings.show(Setting::Factor), outlined(GOLD));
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
    let cost = format_args!("{}k {percent:2}%", cycles / 1000);
    screen.text_with(WIDTH - 2, 2, cost, outlined(WHITE).right_aligned());
}

//! The renderer's name, its cost and the keys.

use crate::assets::{GOLD, GREEN, RED, WHITE};
use crate::renderer::Renderer;
use crate::settings::{Setting, Settings};
use crate::ui::{self, Hint, WIDTH};
use crate::view;
use axel8_sdk::clock::{self, Rate};
use axel8_sdk::spec::FRAMES_PER_SECOND;
use axel8_sdk::{Buttons, Screen};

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
    let steer = Hint::pad(0, if touring { "take over" } else { "steer" });
    let button = |button, action| Hint::button(0, button, action);
    let hints: &[_] = match clock::frame() / HINT_FRAMES % 3 {
        1 if !touring => &[
            button(Buttons::A, "faster"),
            button(Buttons::B, "slower"),
            button(Buttons::Y, "rise"),
            button(Buttons::X, "sink"),
        ],
        2 if !touring => &[
            button(Buttons::L, ""),
            button(Buttons::R, if renderer.rolls() { "roll" } else { "slide" }),
            button(Buttons::SELECT, "next renderer"),
        ],
        _ => &[steer, button(Buttons::START, "menu")],
    };
    ui::hints(screen, hints);
}

/// What the last picture cost: thousands of cycles, and the share of its budget.
pub fn draw_cost(screen: &mut Screen, rate: Rate) {
    let cycles = clock::last_picture_cycles();
    let percent = (cycles / (view::cycles_at(rate) / 100)) as i32;
    let color = match percent {
        ..90 => GREEN,
        90..=100 => GOLD,
        _ => RED,
    };
    ui::gauge(screen, WIDTH - 3 - GAUGE_WIDTH, 9, GAUGE_WIDTH, percent * GAUGE_WIDTH / 100, color);
    ui::tag(screen, -2, 2, format_args!("{:4}k {percent:3}%", cycles / 1000), WHITE);
}

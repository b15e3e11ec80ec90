//! The menu that changes the world, the renderer and its options while the flight goes on.

use crate::assets::{CYAN, GREY, WHITE};
use crate::renderer::Renderer;
use crate::settings::{Setting, Settings};
use crate::ui::{self, Choice, Controls, Hint, Menu};
use axel8_sdk::{Buttons, Screen, TextStyle};
use core::fmt::Display;

/// The most that drawing it costs.
pub const CYCLES: u32 = 50_000;

const LEFT: i32 = 1;
const TOP: i32 = 1;
const PANEL_WIDTH: i32 = 98;

/// What the menu cannot do by itself.
pub enum Request {
    Close,
    ToggleTour,
    Quit,
}

#[derive(Clone, Copy)]
enum Row {
    Setting(Setting),
    Tour,
    Quit,
}

pub struct Options {
    menu: Menu,
}

/// The rows, which depend on the renderer.
fn rows(renderer: Renderer) -> impl Iterator<Item = Row> {
    let settings = Setting::ALL.into_iter().filter(move |setting| setting.applies_to(renderer));
    settings.map(Row::Setting).chain([Row::Tour, Row::Quit])
}

impl Options {
    pub fn new(settings: &Settings) -> Self {
        Self { menu: Menu::new(LEFT, TOP, PANEL_WIDTH, rows(settings.renderer()).count()) }
    }

    pub fn update(&mut self, controls: &Controls, settings: &mut Settings) -> Option<Request> {
        let renderer = settings.renderer();
        let choice = self.menu.update(controls)?;
        match (choice, rows(renderer).nth(self.menu.row)?) {
            (Choice::Moved, _) | (Choice::Adjusted(_), Row::Quit) => {}
            (Choice::Left, _) => return Some(Request::Close),
            (Choice::Picked, Row::Quit) => return Some(Request::Quit),
            // The button that opened the menu closes it.
            (Choice::Picked, _) if controls.pressed(Buttons::START) => return Some(Request::Close),
            (_, Row::Tour) => return Some(Request::ToggleTour),
            (Choice::Picked, Row::Setting(setting)) => settings.adjust(setting, 1),
            (Choice::Adjusted(presses), Row::Setting(setting)) => settings.adjust(setting, presses),
        }
        self.menu.rows = rows(settings.renderer()).count();
        None
    }

    pub fn draw(&self, screen: &mut Screen, settings: &Settings, touring: bool) {
        self.menu.draw_panel(screen);
        for (index, row) in rows(settings.renderer()).enumerate() {
            let y = self.menu.y_of(index);
            let color = self.menu.color_of(index);
            let mut draw = |label, value: &dyn Display| {
                screen.text(LEFT + 4, y, label, color);
                let style = TextStyle::new(if color == WHITE { CYAN } else { color });
                screen.text_with(LEFT + PANEL_WIDTH - 3, y, value, style.right_aligned());
            };
            match row {
                Row::Setting(setting) => draw(setting.key(), &settings.show(setting)),
                Row::Tour => draw("tour", &if touring { "on" } else { "off" }),
                Row::Quit => draw("quit to title", &""),
            }
        }
        if settings.world().load().has_slabs() && settings.renderer() != Renderer::Free {
            let y = self.menu.bottom() + 1;
            ui::tag(screen, LEFT, y, format_args!("Only free shows arches"), GREY);
        }
        ui::hints(screen, &[Hint::pad(0, "change"), Hint::button(0, Buttons::START, "close")]);
    }
}

//! The real window: winit's events go to the app, and its picture comes back.

mod alarm;
mod ending;
mod gamepads;
mod painter;
mod placement;
mod surface;

use super::app::App;
use super::log::Log;
use super::sound::Speaker;
use crate::files::Folders;
use crate::{Attendant, Play, terminal};
use alarm::Alarm;
use anyhow::{Result, anyhow};
use axel8_play::console::Switch;
use axel8_sdk::spec::input::PointerButtons;
use ending::with_app;
use gamepads::Gamepads;
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;
use std::time::Instant;
use surface::{Surface, Wishes};
use winit::application::ApplicationHandler;
use winit::event::{KeyEvent, MouseButton, Touch, TouchPhase, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::PhysicalKey;
use winit::window::WindowId;

/// Plays until the window closes.
pub fn run(play: Play, attendant: Attendant, folders: Folders) -> Result<ExitCode> {
    let event_loop = EventLoop::new().map_err(|error| {
        // The library's message starts with a place in its source.
        let message = error.to_string();
        let cause = message.split_once(": ").map_or(&*message, |(_, cause)| cause);
        anyhow!(
            "cannot open a window, as there is no display ({}): run this on a desktop, \
             or use `axel8 run --headless --frames N`",
            cause.trim_end_matches('.')
        )
    })?;
    let log = Log::new(terminal::print_log);
    ending::guard(App::new(play, attendant, folders, Speaker::open(), log))?;
    let mut host = Host {
        surface: None,
        gamepads: None,
        alarm: cfg!(windows).then(|| Alarm::new(event_loop.create_proxy())),
        start: Instant::now(),
        had_focus: false,
        outcome: Ok(()),
    };
    // The graphics libraries panic if the window is destroyed under them. That must lose no progress.
    let ended = panic::catch_unwind(AssertUnwindSafe(|| event_loop.run_app(&mut host)));
    let status = ending::finish().unwrap_or(Ok(ExitCode::SUCCESS));
    let ended = ended.map_err(|_| anyhow!("the window was lost"))?;
    host.outcome.and(ended.map_err(Into::into)).and(status)
}

struct Host {
    surface: Option<Surface>,
    gamepads: Option<Gamepads>,
    alarm: Option<Alarm>,
    /// What the app's clock counts from.
    start: Instant,
    /// A window that never gets the focus plays all the same.
    had_focus: bool,
    outcome: Result<()>,
}

impl ApplicationHandler for Host {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.surface.is_none()
            && let Some((wishes, scale)) = with_app(|app| (Wishes::of(app), app.scale))
        {
            let opened = Surface::open(event_loop, wishes, scale);
            let opened = opened.map(|surface| self.surface = Some(surface));
            self.check(event_loop, opened);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let is_own = self.surface.as_ref().is_some_and(|surface| surface.id() == id);
        if is_own && matches!(event, WindowEvent::CloseRequested | WindowEvent::Destroyed) {
            self.surface = None;
            return event_loop.exit();
        }
        // The pane's size and focus are not the window's.
        let of_either = matches!(event, WindowEvent::RedrawRequested | WindowEvent::DroppedFile(_));
        if is_own || of_either {
            let handled = self.handle(event_loop, event);
            self.check(event_loop, handled);
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, (): ()) {
        self.about_to_wait(event_loop);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(wake) = self.tick() {
            event_loop.set_control_flow(ControlFlow::WaitUntil(wake));
            self.alarm.iter().for_each(|alarm| alarm.set(wake));
        }
        if with_app(|app| app.is_over()).unwrap_or(true) || ending::is_interrupted() {
            event_loop.exit();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the connection to the display does.
        self.surface = None;
    }
}

impl Host {
    fn check(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() && self.outcome.is_ok() {
            self.outcome = outcome;
            event_loop.exit();
        }
    }

    /// Runs what is due, and says when to call again.
    fn tick(&mut self) -> Option<Instant> {
        let surface = self.surface.as_mut()?;
        while let Some((gamepad, event)) = self.gamepads.as_mut().and_then(Gamepads::next_event) {
            with_app(|app| app.gamepad(gamepad, event));
        }
        let (wake, wishes) = with_app(|app| {
            app.console.hidden = surface.is_hidden();
            let wake = app.tick(|| self.start.elapsed());
            (wake, Wishes::of(app))
        })?;
        surface.follow(wishes);
        Some(self.start + wake)
    }

    fn handle(&mut self, event_loop: &ActiveEventLoop, event: WindowEvent) -> Result<()> {
        let Some(surface) = &mut self.surface else { return Ok(()) };
        match event {
            WindowEvent::RedrawRequested => {
                surface.show(event_loop, |rgba| _ = with_app(|app| app.draw(rgba)))?;
                // Finding them takes a moment, which the first picture should not wait for.
                self.gamepads.get_or_insert_with(Gamepads::open);
            }
            WindowEvent::Resized(size) => surface.resized(size),
            WindowEvent::Occluded(occluded) => surface.set_occluded(occluded),
            WindowEvent::Focused(focused) if focused || self.had_focus => {
                self.had_focus = true;
                with_app(|app| app.console.set_focus(focused));
            }
            event => _ = with_app(|app| pass_on(event, surface, app)),
        }
        Ok(())
    }
}

/// Gives the app what the player has done.
fn pass_on(event: WindowEvent, surface: &Surface, app: &mut App) {
    match event {
        WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
            let KeyEvent { physical_key, state, repeat, .. } = event;
            // Keys that were down as the focus came, such as Alt-Tab's, are not meant for us.
            let is_stale = state.is_pressed() && (repeat || is_synthetic);
            if let PhysicalKey::Code(key) = physical_key
                && !is_stale
            {
                app.switch(Switch::Key(format!("{key:?}")), state.is_pressed());
            }
        }
        WindowEvent::CursorMoved { position, .. } => {
            app.console.controls.pointer = Some(surface.pixel_at(position));
        }
        WindowEvent::MouseInput { state, button, .. } => {
            app.switch(Switch::Pointer(pointer_button(button)), state.is_pressed());
        }
        WindowEvent::Touch(Touch { phase, location, .. }) => {
            app.console.controls.pointer = Some(surface.pixel_at(location));
            let down = matches!(phase, TouchPhase::Started | TouchPhase::Moved);
            app.switch(Switch::Pointer(PointerButtons::LEFT), down);
        }
        WindowEvent::DroppedFile(path) => app.drop_file(path),
        _ => {}
    }
}

fn pointer_button(button: MouseButton) -> PointerButtons {
    match button {
        MouseButton::Left => PointerButtons::LEFT,
        MouseButton::Right => PointerButtons::RIGHT,
        MouseButton::Middle => PointerButtons::MIDDLE,
        _ => PointerButtons::empty(),
    }
}

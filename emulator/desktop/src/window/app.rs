//! The console, with what a desktop adds to it. The host gives it events and the time.

use super::captures::{CLIP_SECONDS, Captures};
use super::dropped::Dropped;
use super::log::Log;
use super::meter::Meter;
use super::overlay::Toasts;
use super::settings::Settings;
use super::sound::Speaker;
use crate::files::{Files, Folders};
use crate::job::Background;
use crate::{Attendant, Play, terminal};
use anyhow::Result;
use axel8_machine::{Machine, Status};
use axel8_play::console::{Control, GamepadEvent, Outlet, Switch, Waker};
use axel8_play::{Console, Notice};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

pub struct App {
    pub console: Console<Files, Outlets>,
    /// The window's size at the start, in screens.
    pub scale: u32,
    /// Whether the window has yet to go into fullscreen, or out of it.
    pub switches_fullscreen: bool,
    pub(super) shows_graph: bool,
    pub(super) attendant: Attendant,
    pub(super) folders: Folders,
    pub(super) toasts: Toasts,
    pub(super) opening: Option<Background<Result<(Dropped, PathBuf)>>>,
    captures: Captures,
}

/// Where each frame goes.
pub struct Outlets {
    speaker: Speaker,
    log: Log,
    pub(super) meter: Meter,
}

impl Outlet for Outlets {
    fn frame_ended(&mut self, machine: &Machine, gain: Option<f32>) {
        let frame = machine.frame();
        self.log.add(&frame.log);
        self.meter.add(frame);
        if let Some(gain) = gain {
            self.speaker.play(&frame.samples, gain);
        }
    }

    fn rewound(&mut self, machine: &Machine) {
        self.meter.go_back_to(machine.pictures());
    }
}

impl App {
    pub fn new(
        mut play: Play,
        attendant: Attendant,
        folders: Folders,
        speaker: Speaker,
        log: Log,
    ) -> Self {
        let settings = Settings::read(&folders.settings()).unwrap_or_else(|error| {
            play.notify(Notice::warning(format!("{error:#}; using the default settings")));
            Settings::default()
        });
        let outlets = Outlets { speaker, log, meter: Meter::default() };
        let mut console = Console::new(play, outlets, Waker::Timer);
        console.controls.set_keys(settings.keys());
        console.controls.gamepad = settings.gamepad();
        console.volume = settings.volume;
        console.fast_forward = settings.fast_forward;
        console.runs_unfocused = attendant.watcher.is_some() || console.play.debugger.is_some();
        let hint = format!("{} lists the keys", console.controls.keys()[0].hint(Control::Help));
        console.play.events.insert(0, Notice::brief(hint).into());
        Self {
            console,
            scale: settings.scale,
            switches_fullscreen: settings.fullscreen,
            shows_graph: false,
            attendant,
            captures: Captures::new(folders.captures.clone()),
            folders,
            toasts: Toasts::default(),
            opening: None,
        }
    }

    pub fn switch(&mut self, switch: Switch, down: bool) {
        self.console.switch(switch, down).into_iter().for_each(|control| self.act(control));
    }

    pub fn gamepad(&mut self, gamepad: usize, event: GamepadEvent) {
        self.console.gamepad(gamepad, event).into_iter().for_each(|control| self.act(control));
    }

    /// Does what a control does that the console leaves to its host.
    fn act(&mut self, control: Control) {
        let play = &self.console.play;
        match control {
            Control::Fullscreen => self.switches_fullscreen ^= true,
            Control::Graph => self.shows_graph ^= true,
            Control::Screenshot => {
                self.captures.screenshot(play.now().file.title(), play.picture())
            }
            Control::Gif | Control::Profile => self.capture_clip(control),
            _ => {}
        }
    }

    fn capture_clip(&mut self, control: Control) {
        let play = &mut self.console.play;
        let file = play.now().file.clone();
        let answer = match play.clip(CLIP_SECONDS) {
            None => "Nothing has been played yet",
            Some(clip) if control == Control::Gif => {
                self.captures.gif(file.title(), clip);
                "Making a GIF..."
            }
            Some(clip) => {
                self.captures.profile(file, clip, self.attendant.workbench);
                "Profiling..."
            }
        };
        play.notify(Notice::brief(answer));
    }

    /// Does all that is due, and says when to call again.
    pub fn tick(&mut self, clock: impl Fn() -> Duration) -> Duration {
        let now = clock();
        self.attend(now);
        let wake = self.console.tick(clock);
        self.collect_background_work();
        self.attend(now);
        wake
    }

    fn attend(&mut self, now: Duration) {
        let news = self.attendant.attend(&mut self.console.play);
        if news.jumped {
            self.console.outlet.meter = Meter::default();
        }
        self.console.changed |= self.toasts.update(news.notices, now) || news.jumped;
    }

    fn collect_background_work(&mut self) {
        self.console.outlet.speaker.trouble().into_iter().for_each(terminal::report);
        let mut outcomes = self.captures.poll();
        outcomes.extend(self.poll_dropped());
        outcomes.extend(self.console.outlet.log.poll().err().map(Err));
        notify_of(&mut self.console.play, outcomes);
    }

    /// Whether the window should close. After a fault it stays, to show it, unless it has a limit.
    pub fn is_over(&self) -> bool {
        let play = &self.console.play;
        let exited = matches!(play.machine().status(), Status::Exited(_));
        !play.can_run()
            && (exited && self.attendant.watcher.is_none() || play.frames_left.is_some())
    }

    /// Waits for all files to be written, and gives the status that the program ends with.
    pub fn finish(self) -> Result<ExitCode> {
        // Progress comes first, as a system that is shutting down may not wait for the rest.
        let status = self.attendant.finish(self.console.play);
        let captured = self.captures.wait();
        self.console.outlet.log.finish().and(captured).and(status)
    }
}

fn notify_of(play: &mut Play, outcomes: Vec<Result<Notice>>) {
    for outcome in outcomes {
        play.notify(outcome.unwrap_or_else(|error| Notice::warning(format!("{error:#}"))));
    }
}

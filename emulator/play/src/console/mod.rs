//! A play as the player meets it: in real time, with controls, pausing and rewinding.

mod actions;
mod bindings;
mod condition;
mod controls;
mod gamepads;
mod pacer;

pub use bindings::{Bindings, Choice, Control, DEFAULTS, SECOND_PAD_KEYS, key_name};
pub use condition::Condition;
pub use controls::{Controls, Switch};
pub use gamepads::GamepadEvent;
pub use pacer::{FRAME, Waker};

use crate::{Notice, Play, Shelf};
use alloc::vec::Vec;
use axel8_machine::{Input, Machine};
use axel8_sdk::spec::input::PADS;
use core::time::Duration;
use pacer::Pacer;

/// How often a console that stands still looks at its gamepads and background work.
const RESTING_INTERVAL: Duration = Duration::from_millis(50);
/// How often a machine that the debugger holds listens to it. One command is many messages.
const DEBUGGER_INTERVAL: Duration = Duration::from_millis(2);
/// How many times faster than play rewinding is.
const REWIND_SPEED: u32 = 2;

/// Where each frame's sound and log go.
pub trait Outlet {
    /// A frame has ended. If it ran in real time, its samples are to be heard at this gain.
    fn frame_ended(&mut self, machine: &Machine, gain: Option<f32>);

    /// The machine has gone back in time.
    fn rewound(&mut self, _machine: &Machine) {}
}

/// Which way time goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Motion {
    Still,
    Forward,
    Fast,
    Back,
}

/// A play with a player. The host gives it events and the time.
pub struct Console<S: Shelf, O> {
    /// What is being played.
    pub play: Play<S>,
    /// Takes each frame.
    pub outlet: O,
    /// What the player holds.
    pub controls: Controls,
    /// In per cent.
    pub volume: u32,
    /// Whether the sound is off.
    pub muted: bool,
    /// How many times faster fast-forwarding is, if the host can keep up.
    pub fast_forward: u32,
    /// The slot that states go to, from 1.
    pub slot: u8,
    /// Whether the player has paused.
    pub paused: bool,
    /// Whether the host should show its help, behind which the game waits.
    pub shows_help: bool,
    /// Whether the game runs on without the focus, for an author who works in another window.
    pub runs_unfocused: bool,
    /// Whether the picture cannot be seen.
    pub hidden: bool,
    /// Whether there is something new to draw. The host clears it.
    pub changed: bool,
    unfocused: bool,
    /// The gamepad that plays each pad.
    seats: [Option<usize>; PADS],
    pacer: Pacer,
}

impl<S: Shelf, O: Outlet> Console<S, O> {
    /// Starts with the focus, the default controls and full volume.
    pub fn new(mut play: Play<S>, outlet: O, waker: Waker) -> Self {
        play.keep_history();
        Self {
            play,
            outlet,
            controls: Controls::new(),
            volume: 100,
            muted: false,
            fast_forward: 4,
            slot: 1,
            paused: false,
            shows_help: false,
            runs_unfocused: false,
            hidden: false,
            changed: true,
            unfocused: false,
            seats: [None; PADS],
            pacer: Pacer::new(waker),
        }
    }

    /// A switch goes down or comes up. Gives the controls that it sets off which are the host's.
    pub fn switch(&mut self, switch: Switch, down: bool) -> Vec<Control> {
        self.changed = true;
        if !down {
            self.controls.release(&switch);
        }
        // Gamepads reach every program, and not only the one with the focus.
        if !down || self.unfocused && switch.gamepad().is_some() {
            return Vec::new();
        }
        self.controls.press(switch).into_iter().filter_map(|control| self.act(control)).collect()
    }

    /// Losing the focus pauses the game, and releases all that is held.
    pub fn set_focus(&mut self, focused: bool) {
        self.unfocused = !focused;
        self.changed = true;
        if !focused {
            self.controls.release_all();
        }
    }

    fn is_paused(&self) -> bool {
        self.paused || self.shows_help || self.unfocused && !self.runs_unfocused
    }

    fn motion(&self) -> Motion {
        let is_debugged = self.play.debugger.is_some();
        if self.hidden && !is_debugged {
            Motion::Still
        } else if self.controls.is_held(Control::Rewind) && !is_debugged {
            Motion::Back
        } else if self.is_paused() || !self.play.can_run() {
            Motion::Still
        } else if self.controls.is_held(Control::FastForward) {
            Motion::Fast
        } else {
            Motion::Forward
        }
    }

    /// Does all that is due, and says when to call again. `clock` may count from any time.
    pub fn tick(&mut self, clock: impl Fn() -> Duration) -> Duration {
        let now = clock();
        let motion = self.motion();
        let frames = if motion == Motion::Still { 0 } else { self.pacer.take_frames(now) };
        match motion {
            Motion::Still => {
                self.pacer.stop();
                self.controls.forget_taps();
                self.play.rest();
            }
            Motion::Back => self.rewind(frames * REWIND_SPEED),
            Motion::Forward | Motion::Fast => {
                for _ in 0..frames {
                    self.run_frame(Some(self.gain()));
                }
            }
        }
        if motion == Motion::Fast {
            // However slow the host, it still answers the player.
            let unheard = 0..frames * self.fast_forward.saturating_sub(1);
            for _ in unheard.take_while(|_| clock() < now + FRAME) {
                self.run_frame(None);
            }
        }
        self.play.poll();
        if motion != Motion::Still && self.play.is_held() {
            self.pacer.stop();
            return now + DEBUGGER_INTERVAL;
        }
        self.pacer.next_frame().unwrap_or(now + RESTING_INTERVAL)
    }

    /// The square of the volume, which makes equal steps sound about equal.
    fn gain(&self) -> f32 {
        let share = if self.muted { 0.0 } else { self.volume as f32 / 100.0 };
        share * share
    }

    fn run_frame(&mut self, gain: Option<f32>) {
        if !self.play.can_run() {
            return;
        }
        let input = self.next_input();
        let was_held = self.play.is_held();
        let ended = self.play.run_frame(&input);
        if ended {
            self.outlet.frame_ended(self.play.machine(), gain);
        }
        self.changed |= ended || self.play.is_held() != was_held;
    }

    /// A script plays alone until its end, and then the player joins in.
    fn next_input(&mut self) -> Input {
        let frame = self.play.machine().frames();
        let scripted = self.play.launch.input_at(frame);
        let joined = self.controls.take_input(scripted);
        match &self.play.launch.script {
            Some(script) if frame < script.end() => return scripted,
            Some(script) if script.frames == Some(frame) => {
                self.play.notify(Notice::brief("The replay is over: your turn"));
            }
            _ => {}
        }
        joined
    }

    fn rewind(&mut self, frames: u32) {
        if self.play.rewind(frames) {
            self.outlet.rewound(self.play.machine());
            self.changed = true;
        }
        self.controls.forget_taps();
        self.play.rest();
    }
}

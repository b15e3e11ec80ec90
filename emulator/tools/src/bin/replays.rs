//! Flies every course of the built-in cartridge, and writes the plays to `tests/replays/`.
//!
//! The pilot presses buttons on the real machine. It sees the race by running the cartridge's own
//! rules beside it, with the same buttons for the same frames.

use axel8_cart::race::{COURSES, Course, Craft, Event, Phase, Stick, Trial};
use axel8_cart::space;
use axel8_machine::{Input, Machine, Status};
use axel8_play::Script;
use axel8_sdk::Buttons;
use axel8_sdk::input::Pad;
use axel8_sdk::math::Angle;
use axel8_tests::{boot, built_in_cartridge, root};

/// Frames that a replay goes on for after the finish, to reach the results.
const EPILOGUE: u64 = 150;
/// A pilot that has not finished after this many frames never will.
const PATIENCE: u64 = 10_000;

fn main() -> std::io::Result<()> {
    for (index, course) in COURSES.iter().enumerate() {
        let mut play = Play::new();
        play.tap(Buttons::START);
        (0..index).for_each(|_| play.tap(Buttons::DOWN));
        play.race(course);
        let path = root().join(format!("tests/replays/course-{}.ron", index + 1));
        std::fs::write(path, play.into_ron())?;
    }
    Ok(())
}

/// A machine, and what was pressed on it.
struct Play {
    machine: Machine,
    script: Script,
}

impl Play {
    fn new() -> Self {
        Self { machine: boot(built_in_cartridge(), "", None), script: Script::default() }
    }

    /// Holds buttons for one picture, and gives the frames that it took.
    fn picture(&mut self, buttons: Buttons) -> u64 {
        let mut input = Input::default();
        input.pads[0] = buttons;
        loop {
            assert_eq!(*self.machine.status(), Status::Running);
            self.script.record(self.machine.frames(), input);
            let frame = self.machine.run_frame(&input);
            print!("{}", String::from_utf8_lossy(&frame.log));
            if let Some(picture) = frame.picture {
                return picture.frames;
            }
        }
    }

    /// Waits until a round number of frames, so that the cost of start-up does not matter.
    fn wait(&mut self) {
        let until = (self.machine.frames() + 15).next_multiple_of(30);
        while self.machine.frames() < until {
            self.picture(Buttons::empty());
        }
    }

    fn tap(&mut self, button: Buttons) {
        self.wait();
        self.picture(button);
    }

    fn race(&mut self, course: &'static Course) {
        self.wait();
        let mut frames = self.picture(Buttons::START);
        let mut trial = Trial::new(course);
        while trial.phase != Phase::Finished {
            assert!(
                self.machine.frames() < PATIENCE,
                "the pilot is stuck at gate {}",
                trial.passed + 1
            );
            let held = pilot(&trial);
            for _ in 0..frames {
                let event = trial.step(Stick::read(Pad { held, ..Pad::default() }, false));
                if let Some(mishap @ (Event::Missed | Event::Strayed | Event::Crashed)) = event {
                    println!("  {mishap:?} with {} gates behind", trial.passed);
                }
            }
            frames = self.picture(held);
        }
        self.picture(Buttons::empty());
    }

    fn into_ron(mut self) -> String {
        self.script.frames = Some(self.machine.frames() + EPILOGUE);
        format!("// Made by `cargo run --workspace --bin replays`.\n{}", self.script)
    }
}

/// Points the nose at the next gate, and boosts when it is there.
fn pilot(trial: &Trial) -> Buttons {
    if trial.phase != Phase::Flying {
        return Buttons::empty();
    }
    // Near a gate it starts to aim beyond, which keeps it from swerving at the last moment.
    let to_gate = space::way(trial.craft.place, trial.target.place);
    let beyond = (14 - to_gate.length().floor()).max(0);
    let (yaw, pitch) = space::bearing(to_gate + trial.target.facing * beyond);

    // It judges by where the craft would settle if the buttons were let go.
    let mut settled: Craft = trial.craft;
    (0..10).for_each(|_| settled.step(Stick::default(), &trial.world));
    let degrees = |angle: Angle| f64::from(angle.signed()) * 360.0 / 65_536.0;
    let right = degrees(yaw - settled.yaw) * f64::from(pitch.cos().to_bits()) / 65_536.0;
    let down = degrees(pitch - trial.craft.pitch);

    let wishes = [
        (right < -3.0, Buttons::LEFT),
        (right > 3.0, Buttons::RIGHT),
        (right < -18.0, Buttons::L),
        (right > 18.0, Buttons::R),
        (down < -4.0, Buttons::UP),
        (down > 4.0, Buttons::DOWN),
        (right.abs() < 14.0 && down.abs() < 14.0, Buttons::A),
        (right.abs() > 45.0, Buttons::B),
    ];
    wishes.into_iter().filter_map(|(wanted, button)| wanted.then_some(button)).collect()
}

//! Flies the built-in cartridge's races, and writes the plays to `tests/replays/`.
//!
//! It runs only the cartridge's rules, and takes it that no picture is late. The tests play the
//! files on the machine, and so check that.

use axel8_cart::rules::{COURSES, Medal};
use axel8_cart::rules::{Cup, Entry, Event, Mode, Phase, Pilot, Race, Skill, Stick};
use axel8_machine::Input;
use axel8_play::Script;
use axel8_sdk::Buttons;
use axel8_tests::root;
use std::io;

/// The frame of the first press, by which start-up is over, and frames from one press to the next.
const FIRST_PRESS: u64 = 30;
const BETWEEN_PRESSES: u64 = 10;
/// Frames from a finish until the results have been up for a moment.
const EPILOGUE: u64 = 120;
/// How many pilots may try a race.
const TRIES: u32 = 200;
/// The title's rows.
const RACE: usize = 0;
const CUP: usize = 1;
const TRIAL: usize = 2;
const DUEL: usize = 3;

fn main() -> io::Result<()> {
    for course in 0..COURSES.len() {
        let play = Play::one_race(RACE, Entry { course, mode: Mode::Race(Skill::Ace) });
        play.write(&format!("course-{}", course + 1))?;
    }
    Play::one_race(TRIAL, Entry { course: 0, mode: Mode::Trial }).write("trial")?;
    Play::one_race(DUEL, Entry { course: 0, mode: Mode::Duel(Skill::Ace) })
        .write("split-screen-1")?;
    Play::one_race(DUEL, Entry { course: 6, mode: Mode::Duel(Skill::Ace) })
        .write("split-screen-7")?;
    Play::whole_cup().write("cup")
}

/// What has been pressed, from the title screen on.
struct Play {
    script: Script,
    /// The first frame that is still to be recorded.
    frame: u64,
}

impl Play {
    /// One that has opened a page from the title, and asked for the best rivals if it has any.
    fn open(row: usize) -> Self {
        let mut play = Self { script: Script::default(), frame: FIRST_PRESS };
        (0..row).for_each(|_| play.tap(Buttons::DOWN));
        play.tap(Buttons::START);
        play.tap(Buttons::LEFT);
        play
    }

    fn one_race(row: usize, entry: Entry) -> Self {
        let mut play = Self::open(row);
        (0..entry.course).for_each(|_| play.tap(Buttons::DOWN));
        play.race(entry);
        play
    }

    fn whole_cup() -> Self {
        let mut play = Self::open(CUP);
        let mut cup = Cup::new(0, Skill::Ace);
        while let Some(entry) = cup.next_race() {
            cup = cup.after(&play.race(entry).order());
        }
        play.tap(Buttons::START);
        play.wait(EPILOGUE);
        play
    }

    fn hold(&mut self, pads: [Buttons; 2]) {
        let mut input = Input::default();
        input.pads[..2].copy_from_slice(&pads);
        self.script.record(self.frame, input);
        self.frame += 1;
    }

    fn wait(&mut self, frames: u64) {
        (0..frames).for_each(|_| self.hold(Default::default()));
    }

    fn tap(&mut self, button: Buttons) {
        self.hold([button, Buttons::empty()]);
        self.wait(BETWEEN_PRESSES - 1);
    }

    /// Starts a race, and records the first pilot who wins it cleanly and within the time for gold.
    fn race(&mut self, entry: Entry) -> Race {
        let start = Race::new(entry, self.frame as u32);
        let won = (0..TRIES).find_map(|seed| fly(start.clone(), seed));
        let (race, presses) = won.unwrap_or_else(|| panic!("nobody won {entry:?}"));
        println!("{}, {:?}: {}", entry.course().name, entry.mode, race.racers[0].time);
        self.hold([Buttons::START, Buttons::empty()]);
        presses.into_iter().for_each(|pads| self.hold(pads));
        self.wait(EPILOGUE);
        race
    }

    fn write(self, name: &str) -> io::Result<()> {
        let text = format!("// Made by `cargo run --workspace --bin replays`.\n{}", self.script);
        std::fs::write(root().join(format!("tests/replays/{name}.ron")), text)
    }
}

/// Has the rivals' own pilot fly for each player, and gives what it pressed if the first player won.
fn fly(mut race: Race, seed: u32) -> Option<(Race, Vec<[Buttons; 2]>)> {
    let mut pilots = [0, 1].map(|player| Pilot::new(Skill::Ace, player, seed));
    let mut presses: Vec<[Buttons; 2]> = Vec::new();
    while race.players().iter().any(|racer| racer.phase != Phase::Finished) {
        let mut pads = [Buttons::empty(); 2];
        for ((pad, pilot), racer) in pads.iter_mut().zip(&mut pilots).zip(race.players()) {
            if matches!(racer.event, Some(Event::Missed | Event::Strayed | Event::Crashed)) {
                return None;
            }
            *pad = pilot.fly(racer, &race.world);
        }
        // A split screen reads the pads in every other frame.
        if race.players().len() == 2 && presses.len().is_multiple_of(2) {
            pads = presses.last().copied().unwrap_or(pads);
        }
        race.step(pads.map(|held| Stick::new(held, false)));
        presses.push(pads);
    }
    let is_gold = race.entry.course().medal(race.racers[0].time) == Some(Medal::Gold);
    (is_gold && race.place(0) == 0).then_some((race, presses))
}

//! A race as it is played: [`Race`] has the rules, and this shows it, sounds it and keeps its results.

mod chase;
mod craft;
mod hud;
mod noise;
mod pause;
mod picture;
mod records;
mod rings;
mod seat;
mod thrift;

use super::destination::{Destination, Outcome, Page};
use crate::rules::{
    Entry, Event, Ghost, MOST_PLAYERS, Mode, Phase, Race, Racer, Recorder, Stick, Time,
};
use crate::save::{self, Switch};
use crate::things::Verges;
use crate::ui::Controls;
use crate::view::Painter;
use arrayvec::ArrayVec;
use axel8_sdk::clock::{self, Rate};
use axel8_sdk::{Buttons, Screen, sound};
use axel8_terrain::{Edit, World};
use noise::Engine;
use pause::{Pause, Request};
use picture::Picture;
use seat::Seat;
use thrift::Thrift;

/// Frames that the craft fly on once the race is decided, before the results.
const VICTORY_LAP: u32 = 70;
/// How long the second player has to finish, after the first.
const GRACE: Time = Time::seconds(20);

pub struct Racing {
    race: Race,
    /// The world as it is drawn. Only this has the craters, so a crash never changes how a course flies.
    scarred: World,
    seats: ArrayVec<Seat, MOST_PLAYERS>,
    /// The best time trial so far, and this one.
    ghost: Option<Ghost>,
    recorder: Recorder,
    verges: Verges,
    thrift: Thrift,
    /// The first player's. It is silent while the game is paused or the craft is wrecked.
    engine: Option<Engine>,
    pause: Option<Pause>,
    /// How the race ended, and frames since.
    ending: Option<(Outcome, u32)>,
}

impl Racing {
    #[inline(always)]
    pub fn new(entry: Entry) -> Self {
        records::log_start(entry);
        sound::stop_music();
        let race = Race::new(entry, clock::frame());
        let best_run = save::best_run(entry.course).filter(|_| entry.mode == Mode::Trial);
        Self {
            seats: (0..entry.mode.players()).map(|player| Seat::new(&race, player)).collect(),
            scarred: race.world.editable(),
            race,
            ghost: best_run.map(|run| Ghost::new(entry.course(), run)),
            recorder: Recorder::default(),
            verges: Verges::default(),
            thrift: Thrift::new(),
            engine: None,
            pause: None,
            ending: None,
        }
    }

    #[inline(never)]
    pub fn update(&mut self, controls: &Controls, frames: u32) -> Option<Destination> {
        let entry = self.race.entry;
        if let Some(pause) = &mut self.pause {
            let request = pause.update(controls)?;
            self.set_pause(None);
            return match request {
                Request::Resume => None,
                Request::Restart => Some(Destination::Race(entry)),
                Request::Quit => {
                    sound::stop_music();
                    let is_cup = matches!(entry.mode, Mode::Cup(_));
                    Some(Destination::Page(if is_cup { Page::Cups } else { Page::Courses(entry) }))
                }
            };
        }
        let pads = &controls.pads[..self.seats.len()];
        let who_pressed = |button| pads.iter().position(|pad| pad.pressed(button));
        match (&self.ending, who_pressed(Buttons::START)) {
            (Some((outcome, VICTORY_LAP..)), _) => {
                self.engine = None;
                return Some(Destination::Page(Page::Results(outcome.clone())));
            }
            (Some(_), _) => {}
            (None, Some(player)) => {
                self.set_pause(Some(Pause::new(player)));
                return None;
            }
            (None, None) if who_pressed(Buttons::SELECT).is_some() => {
                self.engine = None;
                return Some(Destination::Race(entry));
            }
            (None, None) => {}
        }
        let stick = |player: usize| {
            Stick::new(controls.pads[player].held, Switch::Inverted(player).is_on())
        };
        let sticks = core::array::from_fn(stick);
        (0..frames).for_each(|_| self.step(sticks));
        self.follow();
        None
    }

    /// Two views' craft and rings take 400,000 cycles, and under a mountain their terrain takes over 800,000
    /// at its least detail. So a split screen has two frames for each picture.
    pub fn rate(&self) -> Rate {
        if self.seats.len() == 1 { Rate::Sixty } else { Rate::Thirty }
    }

    fn set_pause(&mut self, pause: Option<Pause>) {
        sound::pause_music(pause.is_some());
        self.pause = pause;
        self.engine = None;
    }

    /// Runs for one frame.
    fn step(&mut self, sticks: [Stick; MOST_PLAYERS]) {
        self.race.step(sticks);
        let race = &self.race;
        for racer in race.racers.iter().filter(|racer| racer.event == Some(Event::Crashed)) {
            leave_mark(&self.scarred, racer);
        }
        for (player, (seat, racer)) in self.seats.iter_mut().zip(&race.racers).enumerate() {
            seat.step(racer);
            if racer.event == Some(Event::Recovered) {
                self.thrift.cut();
            }
            if let Some(event) = racer.event {
                noise::announce(event, player, racer.course.world);
            }
        }
        if race.entry.mode == Mode::Trial {
            self.recorder.follow(&race.racers[0]);
        }
        if let Some(ghost) = &mut self.ghost {
            ghost.fly_to(race.racers[0].time);
        }
        match &mut self.ending {
            Some((_, frames)) => *frames += 1,
            None if is_decided(race.players()) => self.finish(),
            None => {}
        }
    }

    fn finish(&mut self) {
        let Race { entry, racers, .. } = &self.race;
        let time = |racer: &Racer| (racer.phase == Phase::Finished).then_some(racer.time);
        let outcome = Outcome {
            entry: *entry,
            order: self.race.order(),
            times: core::array::from_fn(|number| racers.get(number).and_then(time)),
            record: save::best_time(entry.course),
            camera: self.seats[0].camera,
        };
        records::keep(&outcome, &self.recorder.run);
        noise::fanfare();
        self.ending = Some((outcome, 0));
    }

    /// Does what is needed only once a picture.
    fn follow(&mut self) {
        let race = &self.race;
        self.verges.plant(race.entry.course(), &race.world);
        for (seat, racer) in self.seats.iter_mut().zip(&race.racers) {
            seat.aim(racer, &race.world, self.thrift.banking());
        }
        match &race.racers[0] {
            Racer { phase: Phase::Recovering(_), .. } => self.engine = None,
            racer => self.engine.get_or_insert_with(Engine::start).follow(&racer.craft),
        }
    }

    #[inline(never)]
    pub fn draw(&mut self, screen: &mut Screen, painter: &mut Painter) {
        let picture = Picture {
            race: &self.race,
            scarred: &self.scarred,
            seats: &self.seats,
            ghost: self.ghost.as_ref(),
            verges: &self.verges,
            pause: self.pause.as_ref(),
        };
        picture.draw(screen, painter, &mut self.thrift);
    }
}

/// Whether every player has finished, or one has and the other's time is up.
fn is_decided(players: &[Racer]) -> bool {
    let is_home = |racer: &Racer| racer.phase == Phase::Finished;
    players.iter().find(|racer| is_home(racer)).is_some_and(|first| {
        players
            .iter()
            .all(|racer| is_home(racer) || racer.time.0.saturating_sub(first.time.0) > GRACE.0)
    })
}

fn leave_mark(world: &World, racer: &Racer) {
    let place = racer.craft.place;
    if !racer.course.world.is_water(world.floor_at(place.x, place.y)) {
        world.edit(Edit::crater(place.x, place.y, 5, 3));
    }
}

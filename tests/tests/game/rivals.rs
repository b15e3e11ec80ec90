//! The rivals, and how a fallible player fares against them. It all runs on the host.

use axel8_cart::rules::{
    COURSES, Craft, Entry, Event, Mode, Phase, RACERS, Race, Racer, Skill, Stick, Way,
};
use axel8_cart::space;
use axel8_sdk::Buttons;
use axel8_sdk::math::{Angle, Fixed, Vec3};
use std::collections::{HashSet, VecDeque};

/// A quarter of a second, in frames.
const DELAY: usize = 15;
/// A racer that passes no gate for this many frames is stuck. The longest leg takes eight seconds.
const STUCK: u32 = 20 * 60;

/// A pilot whose presses arrive late, who makes up its mind ten times a second, and whose aim
/// wanders by up to five degrees. It allows for the presses on their way, as a person learns to.
struct Sloppy {
    random: fastrand::Rng,
    on_their_way: VecDeque<Buttons>,
    holding: Buttons,
    errors: [f64; 2],
    frames: u32,
}

fn degrees(angle: Angle) -> f64 {
    f64::from(angle.signed()) * 360.0 / 65_536.0
}

impl Sloppy {
    fn new(seed: u64) -> Self {
        let on_their_way = [Buttons::empty(); DELAY].into();
        Self {
            random: fastrand::Rng::with_seed(seed),
            on_their_way,
            holding: Buttons::empty(),
            errors: [0.0; 2],
            frames: 0,
        }
    }

    fn fly(&mut self, racer: &Racer) -> Stick {
        if self.frames.is_multiple_of(30) {
            self.errors = [10.0, 6.0].map(|range| (self.random.f64() - 0.5) * range);
        }
        if self.frames.is_multiple_of(6) {
            self.holding = self.decide(racer);
        }
        self.frames += 1;
        self.on_their_way.push_back(self.holding);
        Stick::new(self.on_their_way.pop_front().unwrap(), false)
    }

    fn decide(&self, racer: &Racer) -> Buttons {
        if racer.phase != Phase::Flying {
            return Buttons::empty();
        }
        let craft = &racer.craft;
        let soon = craft.place + craft.forward * craft.speed * DELAY as i32;
        let to_gate = racer.course.tile().way(soon, racer.target.place);
        let beyond = (16 - to_gate.dot(racer.target.facing).floor()).max(0);
        let (yaw, pitch) = space::bearing(to_gate + racer.target.facing * beyond);
        let pending = |less, more| {
            let count = |button| {
                self.on_their_way.iter().filter(|held| held.contains(button)).count() as f64
            };
            count(more) - count(less)
        };
        let turning = pending(Buttons::LEFT, Buttons::RIGHT) + pending(Buttons::L, Buttons::R);
        let right = degrees(yaw - craft.yaw) - degrees(craft.bank) / 5.0 - turning + self.errors[0];
        let down = degrees(pitch - craft.settled_pitch())
            - 1.4 * pending(Buttons::UP, Buttons::DOWN)
            + self.errors[1];
        let wishes = [
            (right < -5.0, Buttons::LEFT),
            (right > 5.0, Buttons::RIGHT),
            (right < -22.0, Buttons::L),
            (right > 22.0, Buttons::R),
            (down < -6.0, Buttons::UP),
            (down > 6.0, Buttons::DOWN),
            (right.abs() < 10.0 && down.abs() < 10.0 && racer.to_go.floor() > 20, Buttons::A),
        ];
        wishes.into_iter().filter_map(|(wanted, button)| wanted.then_some(button)).collect()
    }
}

/// Runs a race with the sloppy pilot until everyone is home, and shows each frame to `watch`.
fn run(course: usize, skill: Skill, seed: u32, mut watch: impl FnMut(&Race)) -> Race {
    let mut race = Race::new(Entry { course, mode: Mode::Race(skill) }, seed);
    let mut pilot = Sloppy::new(seed.into());
    let mut since_gate = [0; RACERS];
    while race.racers.iter().any(|racer| racer.phase != Phase::Finished) {
        race.step([pilot.fly(&race.racers[0]), Stick::default()]);
        for (number, (racer, frames)) in race.racers.iter().zip(&mut since_gate).enumerate() {
            let is_moving_on = matches!(racer.event, Some(Event::Passed | Event::Missed))
                || racer.phase == Phase::Finished;
            *frames = if is_moving_on { 0 } else { *frames + 1 };
            let place = (course + 1, racer.passed, skill, seed);
            assert!(*frames < STUCK, "racer {number} is stuck: {place:?}");
            assert!(
                number == 0 || racer.event != Some(Event::Strayed),
                "rival {number} strayed: {place:?}"
            );
        }
        watch(&race);
    }
    race
}

#[test]
fn a_sloppy_pilot_finishes_every_course_and_can_beat_easy_rivals_but_not_aces() {
    for (index, course) in COURSES.iter().enumerate() {
        let wins = |skill, seed| run(index, skill, seed, |_| {}).place(0) == 0;
        assert!((0..6).any(|seed| wins(Skill::Easy, seed)), "{}", course.name);
        assert!(!wins(Skill::Ace, 0), "{}", course.name);
    }
}

#[test]
#[ignore = "exhaustive; .ci/run runs it"]
fn over_240_races_no_rival_is_stuck_or_strays_and_each_skill_is_faster_than_the_last() {
    const SEEDS: u32 = 10;
    let results = std::array::from_fn::<_, 8, _>(|index| {
        let course = &COURSES[index];
        Skill::ALL.map(|skill| {
            let races: Vec<_> = (0..SEEDS).map(|seed| run(index, skill, 1000 + seed, |_| {})).collect();
            let mean = |number: usize| races.iter().map(|race| u32::from(race.racers[number].time.0)).sum::<u32>() / SEEDS;
            let wins = races.iter().filter(|race| race.place(0) == 0).count();
            let rivals = (1..RACERS).map(mean).sum::<u32>() / 3;
            let [own_seconds, seconds] = [mean(0), rivals].map(|frames| f64::from(frames) / 60.0);
            println!("{}, {skill:?}: rivals {seconds:.1} s, sloppy pilot {own_seconds:.1} s and {wins} wins", course.name);
            (rivals, wins)
        })
    });
    for (course, [easy, fair, ace]) in COURSES.iter().zip(results) {
        assert!(easy.0 > fair.0 && fair.0 > ace.0, "{}", course.name);
        assert!(course.gates() <= 20 || (ace.0 >= 60 * 60 && fair.0 <= 90 * 60), "{}", course.name);
        assert!(easy.1 > 0 && ace.1 == 0, "{}", course.name);
    }
}

#[test]
fn rivals_take_both_ways_jostle_slipstream_and_err() {
    let mut seen = HashSet::new();
    run(5, Skill::Easy, 7, |race| {
        for racer in &race.racers[1..] {
            let sights = [
                ("main way", racer.passed == 3 && racer.way == Way::Main),
                ("side way", racer.way == Way::Side),
                ("jostle", racer.craft.jostled),
                ("slipstream", racer.craft.drafting),
                ("mistake", matches!(racer.event, Some(Event::Missed | Event::Crashed))),
            ];
            seen.extend(sights.into_iter().filter(|sight| sight.1).map(|sight| sight.0));
        }
    });
    assert_eq!(seen.len(), 5, "{seen:?}");
}

/// Whatever a rival does in a frame, a player could have done with some buttons.
#[test]
fn rivals_fly_by_the_players_physics() {
    let sticks = Vec::from_iter(
        (0..1 << 10)
            .map(Buttons::from_bits_truncate)
            .filter(|held| !held.intersects(Buttons::X | Buttons::Y)),
    );
    let mut before: Option<Racer> = None;
    let mut checked = 0;
    run(0, Skill::Ace, 3, |race| {
        let now = &race.racers[2];
        if let Some(before) = before
            .replace(now.clone())
            .filter(|racer| racer.time.0 % 16 == 1 && racer.phase == Phase::Flying)
        {
            let explains = |&held: &Buttons| {
                let mut copy = before.clone();
                copy.step(Stick::new(held, false), &race.world);
                let state = |racer: &Racer| {
                    (racer.craft.place, racer.craft.speed, racer.craft.charge, racer.craft.yaw)
                };
                state(&copy) == state(now)
            };
            assert!(sticks.iter().any(explains), "at {}", now.time);
            checked += 1;
        }
    });
    assert!(checked > 40);
}

#[test]
fn a_slipstream_is_faster_and_fills_the_boost() {
    let [behind, beside] = [0, 8].map(|east| {
        let mut race = Race::new(Entry { course: 0, mode: Mode::Duel(Skill::Easy) }, 0);
        // Both players head north, far above the rivals.
        for (racer, (east, south)) in race.racers.iter_mut().zip([(east, 16), (0, 0)]) {
            racer.craft = Craft::launch(
                Vec3::from_ints(108 + east, 240 + south, 90),
                Vec3::from_ints(0, -1, 0),
            );
            racer.phase = Phase::Flying;
        }
        (0..80).for_each(|_| race.step(Default::default()));
        race.racers[0].craft
    });
    assert!(behind.speed > beside.speed + Fixed::ONE / 100, "{} {}", behind.speed, beside.speed);
    assert!(behind.charge > 0 && beside.charge == 0);
}

//! The flight model and the rules of a race, run on the host.

use axel8_cart::rules::{
    COURSES, Contact, Course, Craft, Event, MOST_GATES, Phase, Racer, Stick, Way,
};
use axel8_cart::space::Gap;
use axel8_cart::worlds::WorldName;
use axel8_sdk::Buttons;
use axel8_sdk::math::{Fixed, Vec3};

fn stick(held: Buttons) -> Stick {
    Stick::new(held, false)
}

/// A craft that sets off south over open sea, so many cells up, and holds buttons for some frames.
fn flown(height: i32, steps: &[(Buttons, u32)]) -> Craft {
    let world = WorldName::Islands.load();
    let mut craft = Craft::launch(Vec3::from_ints(186, 20, height), Vec3::from_ints(0, 1, 0));
    for &(held, frames) in steps {
        (0..frames).for_each(|_| craft.step(stick(held), &world));
    }
    craft
}

const NOTHING: Buttons = Buttons::empty();

#[test]
fn dives_gain_speed_and_climbs_lose_it() {
    let [climb, level, dive] = [Buttons::UP, NOTHING, Buttons::DOWN]
        .map(|held| flown(130, &[(NOTHING, 120), (held, 100)]).speed);
    assert!(climb < level && level * 3 < dive * 2, "{climb} {level} {dive}");
}

#[test]
fn only_low_flight_earns_a_boost() {
    let [low, high] = [10, 60].map(|height| flown(height, &[(NOTHING, 100), (Buttons::A, 30)]));
    assert!(low.boosting && !high.boosting);
    assert!(low.speed * 2 > high.speed * 3, "{} {}", low.speed, high.speed);
}

#[test]
fn a_shallow_touch_scrapes_and_a_steep_one_crashes() {
    let first_touch = |height| {
        let contacts = (0..200).map(|frames| flown(height, &[(Buttons::DOWN, frames)]).contact);
        contacts.into_iter().find(|contact| matches!(contact, Contact::Scrape | Contact::Crash))
    };
    assert_eq!([8, 60].map(first_touch), [Some(Contact::Scrape), Some(Contact::Crash)]);
}

/// A racer alone, at the start of the first course.
fn racer() -> Racer {
    Racer::new(&COURSES[0], COURSES[0].place_after(Way::Main, 0), false)
}

#[test]
fn a_crash_puts_the_craft_back_within_a_second() {
    let world = COURSES[0].world.load();
    let mut racer = racer();
    racer.craft.place.z = Fixed::from_int(40);
    let mut frames_until = |wanted, held| {
        (1..2000).find(|_| {
            racer.step(stick(held), &world);
            racer.event == Some(wanted)
        })
    };
    assert!(frames_until(Event::Crashed, Buttons::DOWN).is_some());
    assert!(frames_until(Event::Recovered, NOTHING).is_some_and(|frames| frames <= 60));
    assert_eq!(racer.craft.place, racer.course.place_after(Way::Main, racer.passed));
}

#[test]
fn a_gate_is_passed_missed_or_strayed_from() {
    let outcomes =
        [(0, Event::Passed, 1, 1), (12, Event::Missed, 1, 121), (40, Event::Strayed, 0, 1)];
    for (above, event, passed, frames) in outcomes {
        let mut racer = racer();
        racer.phase = Phase::Flying;
        racer.craft.place = racer.target.place + Vec3::from_ints(0, 0, above);
        racer.step(stick(NOTHING), &COURSES[0].world.load());
        assert_eq!((racer.event, racer.passed, racer.time.0), (Some(event), passed, frames));
    }
}

/// After a crash the craft sets off straight at the next gate, so that line must be safe.
#[test]
fn every_leg_of_every_course_is_clear() {
    let legs = |course: &'static Course| {
        (0..course.gates()).flat_map(move |gate| Way::ALL.map(|way| (course, way, gate)))
    };
    let mut tight = Vec::new();
    for (course, way, gate) in COURSES.iter().flat_map(legs) {
        let world = course.world.load();
        assert!(course.gates() <= MOST_GATES && course.medal_times.is_sorted());
        assert_eq!(course.tile().side as usize, world.size());
        let room = |step| {
            let place = course.place_after(way, gate) + course.leg(way, gate) * step / 100;
            let gap = Gap::at(&world, course.tile().wrap(place));
            (place.z - gap.ground).min(gap.roof - place.z)
        };
        // A ring that is met from too far to one side is too narrow to fly through.
        let squareness = course.leg(way, gate).normalized().dot(course.gate(way, gate).facing);
        assert!(squareness > Fixed::from_f64(0.7), "{} {way:?} {gate}: {squareness}", course.name);
        let least = (0..=100).map(room).min().unwrap();
        if least < Fixed::from_int(3) || room(100) < Fixed::from_int(course.gate_radius) {
            tight.push(format!(
                "{} {way:?} {:?}: {least:.1} {:.1}",
                course.name,
                course.route[gate + 1],
                room(100)
            ));
        }
    }
    assert!(tight.is_empty(), "{tight:#?}");
}

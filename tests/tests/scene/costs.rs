//! What a scene costs: the limits that a game can count on, and the figure that each call states.

use crate::stage::*;
use axel8_tests::root;
use axel8_tests::terrain::Pose as Eye;
use std::fs;

fn total(taken: &Taken) -> u32 {
    taken.making + taken.adding + taken.drawing
}

/// The depth at which the ball of 40 triangles is 20 pixels wide.
const TWENTY_PIXELS: f64 = 4.0 * 138.56 / 20.0;

fn ball(place: [f64; 3], turn: usize) -> Thing {
    tumbled(BALL, place, turn)
}

fn tumbled(model: usize, place: [f64; 3], turn: usize) -> Thing {
    let angles = [37.0, 23.0, 11.0].map(|degrees| degrees * (turn + 1) as f64);
    Thing::Model(Placed { model, place, angles, ..Placed::default() })
}

/// The cycles of twelve copies of a model, each 20 pixels wide: against the sky, and over land.
fn twelve(model: usize) -> Vec<u32> {
    let over_land = Eye { height: 90.0, pitch: 30.0, ..SKYWARD };
    let shots = [SKYWARD, over_land].map(|eye| {
        let place = |turn| ahead(&eye, (26 + 36 * (turn % 4), 25 + 35 * (turn / 4)), TWENTY_PIXELS);
        let copies = (0..12).map(|turn| tumbled(model, place(turn), turn));
        Shot { fog: true, ..Shot::new(eye, copies) }
    });
    let taken = STAGE.take(&shots);
    let drawn = |taken: &Taken| taken.pixels.iter().filter(|&&entry| entry != BLANK).count();
    assert!(taken.iter().all(|taken| drawn(taken) > 12 * 120));
    taken.iter().map(total).collect()
}

#[test]
fn twelve_models_of_twenty_pixels_cost_under_150_000_as_the_manual_says() {
    let manual = fs::read_to_string(root().join("docs/models.md")).unwrap();
    let rows = [(VAN, "| Twelve vans"), (BALL, "| Twelve balls")];
    let measured = rows.map(|(model, row)| (*twelve(model).iter().max().unwrap(), row));
    println!("{measured:?}");
    for (cycles, row) in measured {
        let row = manual.lines().find(|line| line.starts_with(row)).unwrap();
        let stated: u32 = row.rsplit('|').nth(1).unwrap().trim().replace(',', "").parse().unwrap();
        assert!(cycles < 150_000 && cycles.abs_diff(stated) <= stated / 20);
    }
}

#[test]
fn a_model_that_fills_the_screen_costs_under_250_000() {
    // The second camera is so low that the ground hides some of the model.
    let low = Eye { height: 21.0, pitch: 0.0, ..SKYWARD };
    let mut shots = Vec::new();
    for (turn, depth) in [2.4, 2.6, 2.8, 3.0, 3.5, 4.0, 5.0].into_iter().enumerate() {
        shots.extend(
            [SKYWARD, low].map(|eye| Shot::new(eye, [ball(ahead(&eye, (80, 60), depth), turn)])),
        );
    }
    let taken = STAGE.take(&shots);
    assert!(taken.iter().any(|taken| taken.pixels.iter().all(|&entry| entry != BLANK)));
    let dearest = taken.iter().map(total).max().unwrap();
    println!(
        "a model that fills the screen: {:?} cycles",
        taken.iter().map(total).collect::<Vec<_>>()
    );
    assert!(dearest < 250_000);
}

#[test]
fn a_model_out_of_view_costs_under_300() {
    let level = Eye { pitch: 0.0, yaw: 0.0, ..SKYWARD };
    let places = [
        [100.0, 70.0, 200.0],
        [160.0, 40.0, 200.0],
        [40.0, 40.0, 200.0],
        [100.0, 20.0, 20.0],
        [100.0, 20.0, 390.0],
    ];
    let taken = STAGE.take(&places.map(|place| Shot::new(level, [ball(place, 0)])));
    println!(
        "out of view: {:?} cycles",
        taken.iter().map(|taken| taken.adding).collect::<Vec<_>>()
    );
    assert!(
        taken
            .iter()
            .all(|taken| taken.adding < 300 && taken.pixels.iter().all(|&entry| entry == BLANK))
    );
}

#[test]
fn a_model_costs_less_the_further_it_is() {
    let shot = |depth| {
        let place = ahead(&SKYWARD, (80, 60), depth);
        Shot::new(SKYWARD, [Thing::Model(Placed { model: FINE_BALL, place, ..Placed::default() })])
    };
    let cycles: Vec<_> =
        STAGE.take(&[3.0, 8.0, 25.0, 60.0, 120.0, 200.0].map(shot)).iter().map(total).collect();
    println!("160 triangles, from near to far: {cycles:?} cycles");
    assert!(cycles.is_sorted_by(|near, far| near > far));
}

/// The numbers of cycles in the paragraph of costs over a function.
fn stated(file: &str, function: &str) -> Vec<u32> {
    let text = fs::read_to_string(root().join("sdk/terrain/src/scene").join(file)).unwrap();
    let (before, _) = text.split_once(&format!("pub fn {function}(")).unwrap();
    let paragraph = before.rsplit_once("Cost:").unwrap().1.replace("///", "").replace(',', "");
    let words: Vec<_> = paragraph.split_whitespace().collect();
    words
        .windows(2)
        .filter(|pair| pair[1].starts_with("cycles"))
        .map(|pair| pair[0].parse().unwrap())
        .collect()
}

#[test]
fn each_call_states_its_cost_to_within_a_fifth() {
    let at = |depth| ahead(&SKYWARD, (80, 60), depth);
    let aside = ahead(&Eye { yaw: 80.0, ..SKYWARD }, (80, 60), 50.0);
    let line = |from, to| Thing::Line(ahead(&SKYWARD, from, 20.0), ahead(&SKYWARD, to, 25.0), 1);
    let things = [
        ball(aside, 0),
        ball(at(TWENTY_PIXELS), 0),
        ball(at(2.8), 0),
        Thing::Sprite(aside, 2.0),
        Thing::Sprite(at(138.56 / 8.0), 2.0),
        Thing::Sprite(at(1.7), 2.0),
        Thing::Particle(aside, 0.1, 1),
        Thing::Particle(at(30.0), 0.1, 1),
        Thing::Particle(at(1.0), 9.0, 1),
        Thing::Line(aside, aside, 1),
        line((70, 60), (80, 55)),
        line((0, 100), (159, 10)),
        Thing::Sees(at(30.0), 2.0),
        Thing::Model(Placed {
            place: [120.3, 190.6, 0.0],
            angles: [30.0; 3],
            standing: true,
            ..Placed::default()
        }),
    ];
    let mut shots = things.map(|thing| Shot::new(SKYWARD, [thing])).to_vec();
    shots.push(Shot::new(SKYWARD, []));
    let taken = STAGE.take(&shots);
    let three = |first: usize| {
        vec![
            taken[first].adding,
            taken[first + 1].adding + taken[first + 1].drawing,
            taken[first + 2].adding + taken[first + 2].drawing,
        ]
    };
    let mut faults = Vec::new();
    for (file, function, measured) in [
        ("mod.rs", "model", three(0)),
        ("mod.rs", "sprite", three(3)),
        ("mod.rs", "particle", three(6)),
        ("mod.rs", "line", three(9)),
        ("mod.rs", "sees", vec![taken[12].adding]),
        ("pose.rs", "standing", vec![taken[13].posing]),
        ("mod.rs", "new", vec![taken[14].making]),
    ] {
        let stated = stated(file, function);
        let is_near = |(stated, measured): (&u32, &u32)| stated.abs_diff(*measured) <= measured / 5;
        if stated.len() != measured.len() || !stated.iter().zip(&measured).all(is_near) {
            faults.push(format!("{function} states {stated:?} and takes {measured:?}"));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

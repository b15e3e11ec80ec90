//! What a scene shows, against the exact reference.

use crate::exact::{self, near};
use crate::stage::*;
use axel8_sdk::math::{Angle, Fixed};
use axel8_terrain::{Model, Pose};
use axel8_tests::property_cases;
use axel8_tests::terrain::Pose as Eye;
use fastrand::Rng;

fn between(random: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * random.f64()
}

fn tumbled(random: &mut Rng, model: usize, place: [f64; 3]) -> Placed {
    let angles = [(); 3].map(|()| between(random, -180.0, 180.0));
    Placed { model, place, angles, turret: between(random, 0.0, 360.0), ..Placed::default() }
}

fn ground(x: f64, y: f64) -> f64 {
    f64::from(STAGE.world().ground_at(Fixed::from_f64(x), Fixed::from_f64(y)).to_bits()) / 65536.0
}

/// Corners are rounded to pixels, so an edge may be a pixel out. Before that they are rounded to 8 bits,
/// which close up is worth more. Any other pixel must be right. Gives how many show a model.
fn check(name: &str, eye: &Eye, models: &[Placed], pixels: &[u8]) -> usize {
    let exact = exact::cast(eye, models);
    let nearest = exact.iter().flatten().map(|hit| hit.1).fold(f64::MAX, f64::min);
    // Half a unit along each axis, of a model whose 127 units are 2.25 cells.
    let rounding = 3.0_f64.sqrt() / 2.0 * 2.25 / 127.0;
    let reach = 1 + (138.56 * rounding / nearest).round() as usize;
    let paint = |pixel: usize| exact[pixel].map(|(paint, _)| paint);
    let is_inside_a_face =
        |pixel: usize| near(pixel, reach).all(|other| paint(other) == paint(pixel));
    let is_wrong =
        |&pixel: &usize| STAGE.paint_of(pixels[pixel]) != paint(pixel) && is_inside_a_face(pixel);
    let wrong: Vec<_> =
        (0..pixels.len()).filter(is_wrong).map(|pixel| (pixel % 160, pixel / 160)).collect();
    // A face that is thinner than a pixel can miss every ray, and still be rounded onto a pixel.
    let covered = exact.iter().flatten().count();
    assert!(
        wrong.len() <= 2 + covered / 500,
        "{} at {wrong:?}: {eye:?} {models:?}",
        STAGE.save(name, pixels)
    );
    covered
}

#[test]
fn models_agree_with_the_reference_from_random_cameras() {
    let mut random = Rng::with_seed(1);
    let mut scenes = Vec::new();
    for case in 0..property_cases(60) as usize {
        let roll = between(&mut random, -180.0, 180.0);
        let eye = Eye {
            yaw: between(&mut random, 0.0, 360.0),
            pitch: between(&mut random, -80.0, 0.0),
            roll,
            ..SKYWARD
        };
        // From inside the model's own box, through the screen's edges, to a few pixels.
        let depth = 1.5 * 1.9_f64.powf(between(&mut random, 0.0, 6.0));
        let place = ahead(&eye, (random.usize(..160), random.usize(..120)), depth);
        scenes.push((eye, tumbled(&mut random, [TANK, BALL, TANGLE][case % 3], place)));
    }
    let shots: Vec<_> =
        scenes.iter().map(|&(eye, placed)| Shot::new(eye, [Thing::Model(placed)])).collect();
    let mut covered = 0;
    for ((eye, placed), taken) in scenes.iter().zip(STAGE.take(&shots)) {
        covered += check("random", eye, &[*placed], &taken.pixels);
    }
    assert!(covered > 1000 * scenes.len());
}

#[test]
fn nearer_models_hide_further_ones_in_whatever_order_they_come() {
    let mut random = Rng::with_seed(2);
    let mut models: Vec<_> = (0..6)
        .map(|row| {
            let place = ahead(
                &SKYWARD,
                (random.usize(60..100), random.usize(45..75)),
                14.0 + 8.0 * row as f64,
            );
            tumbled(&mut random, row % 3, place)
        })
        .collect();
    random.shuffle(&mut models);
    let taken = STAGE.take(&[Shot::new(SKYWARD, models.iter().copied().map(Thing::Model))]);
    check("crowd", &SKYWARD, &models, &taken[0].pixels);
}

#[test]
fn a_simplified_model_keeps_its_shape_and_colours() {
    let placed = Placed {
        model: FINE_BALL,
        place: ahead(&SKYWARD, (80, 60), 9.0),
        angles: [10.0, 60.0, 0.0],
        ..Placed::default()
    };
    let taken = STAGE.take(&[Shot::new(SKYWARD, [Thing::Model(placed)])]);
    let outline = exact::cast(&SKYWARD, &[placed]);
    let paints = outline
        .iter()
        .zip(&taken[0].pixels)
        .filter_map(|(hit, &entry)| Some(((*hit)?.0, STAGE.paint_of(entry))));
    let right: Vec<_> = paints.map(|(exact, shown)| shown == Some(exact)).collect();
    assert!(10 * right.iter().filter(|&&is_right| is_right).count() > 9 * right.len());
}

/// The depth at which a pixel's ray meets the ground, if that is under `furthest`.
fn ground_depth(eye: &Eye, pixel: usize, furthest: f64) -> Option<f64> {
    let [east, south, up] = eye.ray(pixel);
    let mut depths = (1..).map(|step| f64::from(step) / 4.0).take_while(|&depth| depth < furthest);
    depths
        .find(|depth| eye.height + up * depth < ground(eye.x + east * depth, eye.y + south * depth))
}

/// The terrain is drawn in strips, so its outline is known to 3 pixels. Ground hides a tank if it is
/// nearer than the tank by a tenth, which is the precision of its depth.
#[test]
fn ridges_hide_tanks_and_the_ground_that_they_stand_on_does_not() {
    let mut random = Rng::with_seed(3);
    let mut scenes = Vec::new();
    for _ in 0..property_cases(40) {
        let [x, y] = [between(&mut random, 100.0, 156.0), between(&mut random, 170.0, 230.0)];
        let yaw = between(&mut random, 0.0, 360.0);
        let distance = between(&mut random, 15.0, 45.0);
        let [from_x, from_y] =
            [x - distance * yaw.to_radians().sin(), y + distance * yaw.to_radians().cos()];
        let height = ground(from_x, from_y) + between(&mut random, 5.0, 25.0);
        let pitch = ((height - ground(x, y)) / 2.0).atan2(distance).to_degrees();
        let eye = Eye { x: from_x, y: from_y, height, yaw, pitch, roll: 0.0 };
        let angles = [between(&mut random, 0.0, 360.0), 0.0, 0.0];
        scenes.push((
            eye,
            Placed { place: [x, y, 0.0], angles, standing: true, ..Placed::default() },
        ));
    }
    let shots: Vec<_> =
        scenes.iter().map(|&(eye, tank)| Shot::new(eye, [Thing::Model(tank)])).collect();
    let [mut hidden, mut shown] = [0, 0];
    for ((eye, tank), taken) in scenes.iter().zip(STAGE.take(&shots)) {
        let exact = exact::cast(eye, &[standing(tank)]);
        let nearest = exact.iter().flatten().map(|hit| hit.1).fold(f64::MAX, f64::min);
        let mut grounds = std::collections::HashMap::new();
        for pixel in
            (0..exact.len()).filter(|&pixel| near(pixel, 1).all(|other| exact[other].is_some()))
        {
            let mut before =
                |other| *grounds.entry(other).or_insert_with(|| ground_depth(eye, other, nearest));
            let around: Vec<_> = near(pixel, 3).map(&mut before).collect();
            let is_drawn = taken.pixels[pixel] != BLANK;
            if around.iter().all(Option::is_none) {
                assert!(is_drawn, "{} at {pixel}", STAGE.save("unhidden", &taken.pixels));
                shown += 1;
            } else if around
                .iter()
                .all(|depth| depth.is_some_and(|depth| depth < 0.9 * nearest - 1.0))
            {
                assert!(!is_drawn, "{} at {pixel}", STAGE.save("hidden", &taken.pixels));
                hidden += 1;
            }
        }
    }
    assert!(hidden > 200 && shown > 200, "{hidden} and {shown}");
}

#[test]
fn a_model_in_front_shows_through_the_ground() {
    let eye = Eye { height: 40.0, pitch: 60.0, ..SKYWARD };
    let buried = Placed { model: BALL, place: ahead(&eye, (80, 60), 20.0), ..Placed::default() };
    let shot = |in_front| Shot::new(eye, [Thing::Model(Placed { in_front, ..buried })]);
    let taken = STAGE.take(&[false, true].map(shot));
    assert!(taken[0].pixels.iter().all(|&entry| entry == BLANK));
    assert!(check("in-front", &eye, &[buried], &taken[1].pixels) > 400);
}

/// The pose that the SDK gives a tank, worked out on the host.
fn standing(tank: &Placed) -> Placed {
    let [x, y, _] = tank.place.map(Fixed::from_f64);
    let yaw = Angle((tank.angles[0] / 360.0 * 65536.0).round() as i32 as u16);
    let pose = Pose::standing(&STAGE.world(), &Model::new(STAGE.stored_tank), x, y, yaw);
    let height = f64::from(pose.place.height.to_bits()) / 65536.0;
    let angles =
        [pose.yaw, pose.pitch, pose.roll].map(|angle| f64::from(angle.signed()) * 360.0 / 65536.0);
    Placed { place: [tank.place[0], tank.place[1], height], angles, ..*tank }
}

/// Heights are whole units, so the ground is rough by one even where the land is even.
#[test]
fn a_tank_on_a_slope_neither_floats_nor_sinks() {
    let mut random = Rng::with_seed(4);
    let mut gaps = Vec::new();
    let mut steepest = 0.0_f64;
    for _ in 0..property_cases(300) {
        let place = [between(&mut random, 100.0, 156.0), between(&mut random, 170.0, 230.0), 0.0];
        let tank = standing(&Placed {
            place,
            angles: [between(&mut random, 0.0, 360.0), 0.0, 0.0],
            ..Placed::default()
        });
        steepest = steepest.max(tank.angles[1].abs().min(tank.angles[2].abs()));
        for corner in [[-1.25, -2.0, 0.0], [1.25, -2.0, 0.0], [-1.25, 2.0, 0.0], [1.25, 2.0, 0.0]] {
            let [x, y, height] = exact::in_world(&tank, "hull", corner);
            gaps.push((height - ground(x, y)).abs());
        }
    }
    gaps.sort_by(f64::total_cmp);
    assert!(
        steepest > 20.0 && gaps[gaps.len() / 2] < 0.5 && gaps[gaps.len() * 9 / 10] < 1.0,
        "{steepest} {gaps:?}"
    );
}

fn color_at(taken: &Taken, (x, y): (usize, usize)) -> [u8; 3] {
    STAGE.palette[usize::from(taken.pixels[y * 160 + x])]
}

#[test]
fn the_side_that_faces_the_sun_is_the_brighter() {
    // The same side of the hull, from the east and from the west.
    let shots = [(270.0, 112.0), (90.0, 88.0)].map(|(yaw, x)| {
        let eye = Eye { x, y: 60.0, height: 101.0, yaw, pitch: 0.0, roll: 0.0 };
        Shot::new(
            eye,
            [Thing::Model(Placed {
                place: [100.0, 60.0, 100.0],
                angles: [yaw, 0.0, 0.0],
                ..Placed::default()
            })],
        )
    });
    let taken = STAGE.take(&shots);
    let [lit, shaded] = [&taken[0], &taken[1]].map(|taken| color_at(taken, (80, 60))[2]);
    assert!(lit > 230 && shaded < 160 && shaded > 100, "{lit} and {shaded}");
}

#[test]
fn everything_fades_into_the_fog_with_the_land() {
    // Fog goes by the distance along the ground.
    let level = Eye { pitch: 0.0, ..SKYWARD };
    let horizon = STAGE.palette[usize::from(STAGE.world().sky()[0])];
    let things = |depth: f64| {
        let at = |x| ahead(&level, (x, 60), depth);
        let ball = Placed {
            model: FINE_BALL,
            place: at(30),
            angles: [0.0, 0.0, 180.0],
            ..Placed::default()
        };
        let line = Thing::Line(ahead(&level, (130, 40), depth), ahead(&level, (130, 80), depth), 1);
        [
            Thing::Model(ball),
            Thing::Sprite(at(64), depth / 8.0),
            Thing::Particle(at(100), 1.0, 1),
            line,
        ]
    };
    let shots =
        [5.0, 135.0, 206.0].map(|depth| Shot { fog: true, ..Shot::new(level, things(depth)) });
    let taken = STAGE.take(&shots);
    for x in [30, 60, 100, 130] {
        let from_horizon = |taken: &Taken| {
            let mut drawn = near(60 * 160 + x, 1)
                .map(|pixel| taken.pixels[pixel])
                .filter(|&entry| entry != BLANK);
            let color = STAGE.palette[usize::from(drawn.next().expect("it is drawn"))];
            color.iter().zip(horizon).map(|(part, far)| u32::from(part.abs_diff(far))).sum::<u32>()
        };
        let [close, middle, far] = [0, 1, 2].map(|shot| from_horizon(&taken[shot]));
        assert!(
            close > 400 && middle < close && middle > close / 3 && far < 40,
            "{x}: {close} {middle} {far}"
        );
    }
}

#[test]
fn sprites_lines_and_particles_are_sorted_and_lie_where_they_should() {
    let at = |pixel, depth| ahead(&SKYWARD, pixel, depth);
    let things = [
        Thing::Particle(at((80, 60), 10.0), 0.5, 3),
        Thing::Line(at((20, 60), 12.0), at((140, 60), 14.0), 3),
        // 92 pixels wide, with a hole of 17.
        Thing::Sprite(at((80, 60), 15.0), 10.0),
        Thing::Particle(at((80, 60), 20.0), 4.0, 0),
    ];
    let mut reversed = things;
    reversed.reverse();
    let taken = STAGE.take(&[Shot::new(SKYWARD, things), Shot::new(SKYWARD, reversed)]);
    assert!(taken[0].pixels == taken[1].pixels);
    let entry = |x: usize, y: usize| taken[0].pixels[y * 160 + x];
    assert_eq!(
        [entry(80, 58), entry(78, 55), entry(60, 50), entry(100, 50), entry(40, 20)],
        [3, 0, 1, 2, BLANK]
    );
    assert_eq!(
        [entry(33, 56), entry(36, 56), entry(125, 56), entry(128, 56)],
        [BLANK, 1, 2, BLANK]
    );
    assert!(
        (22..139).all(|x| (59..=61).any(|y| entry(x, y) == 3))
            && (59..=61).all(|y| entry(18, y) == BLANK)
    );
}

#[test]
fn a_full_scene_leaves_out_the_furthest() {
    let speck = |number: usize| {
        Thing::Particle(ahead(&SKYWARD, (20 + 2 * number, 60), 90.0 - number as f64), 0.1, 1)
    };
    let taken = STAGE.take(&[Shot::new(SKYWARD, (0..60).map(|turn| speck(turn * 7 % 60)))]);
    let columns: Vec<_> = (0..160).filter(|x| taken[0].pixels[60 * 160 + x] == 1).collect();
    assert_eq!(columns, (12..60).map(|number| 20 + 2 * number).collect::<Vec<_>>());
}

#[test]
fn a_shadow_darkens_the_ground_straight_below() {
    let eye = Eye { x: 100.0, y: 75.0, height: 50.0, yaw: 0.0, pitch: 45.0, roll: 0.0 };
    let tank =
        |shadow| Thing::Model(Placed { place: [100.0, 60.0, 32.0], shadow, ..Placed::default() });
    let taken = STAGE
        .take(&[false, true].map(|shadow| Shot { blank: false, ..Shot::new(eye, [tank(shadow)]) }));
    let [plain, shaded] = [0, 1].map(|shot| color_at(&taken[shot], (80, 60))[1]);
    assert!(shaded < plain / 4 * 3, "{plain} and {shaded}");
    assert_eq!(color_at(&taken[0], (100, 60)), color_at(&taken[1], (100, 60)));
}

#[test]
fn nothing_leaves_the_viewport_or_faults_however_it_is_placed() {
    let mut random = Rng::with_seed(5);
    let shots: Vec<_> = (0..property_cases(40))
        .map(|_| {
            let eye = Eye {
                height: between(&mut random, 21.0, 60.0),
                pitch: between(&mut random, -90.0, 90.0),
                ..SKYWARD
            };
            let things: Vec<_> = (0..24)
                .map(|turn| {
                    let spread = [0.3, 3.0, 30.0, 30_000.0][random.usize(..4)];
                    let mut somewhere = || {
                        [eye.x, eye.y, eye.height]
                            .map(|at| at + between(&mut random, -spread, spread))
                    };
                    let [place, other] = [somewhere(), somewhere()];
                    let width = [-1.0, 0.0, 0.4, 9.0, 30_000.0][random.usize(..5)];
                    match turn % 4 {
                        0 => Thing::Model(Placed {
                            shadow: random.bool(),
                            standing: random.bool(),
                            ..tumbled(&mut random, turn / 4 % 4, place)
                        }),
                        1 => Thing::Sprite(place, width),
                        2 => Thing::Particle(place, width, 1),
                        _ => Thing::Line(place, other, 2),
                    }
                })
                .collect();
            let viewport =
                [random.i32(0..80), random.i32(0..60), random.i32(1..80), random.i32(1..60)];
            Shot { viewport, ..Shot::new(eye, things) }
        })
        .collect();
    for (shot, taken) in shots.iter().zip(STAGE.take(&shots)) {
        let [left, top, width, height] = shot.viewport;
        let is_inside = |pixel: i32| {
            (left..left + width).contains(&(pixel % 160))
                && (top..top + height).contains(&(pixel / 160))
        };
        assert!(
            (0..).zip(&taken.pixels).all(|(pixel, &entry)| entry == BLANK || is_inside(pixel)),
            "{shot:?}"
        );
    }
}

//! Edited ground, against the formulas in the manual.

use crate::stage::*;
use axel8_sdk::math::Fixed;
use axel8_terrain::world::MAX_EDITS;
use axel8_terrain::{Edit, Point, World};
use axel8_tests::terrain::{Pose, Survey, Terrain, agreement};
use axel8_tests::test_cartridge;
use fastrand::Rng;

/// A crater or a mound, in whole numbers.
#[derive(Clone, Copy)]
pub struct Bump {
    is_crater: bool,
    centre: [i32; 2],
    radius: i32,
    height: i32,
}

impl Bump {
    pub fn random(around: [i32; 2], spread: i32, random: &mut Rng) -> Self {
        let centre = around.map(|middle| middle + random.i32(-spread..=spread));
        Self {
            is_crater: random.bool(),
            centre,
            radius: random.i32(4..20),
            height: random.i32(4..24),
        }
    }

    pub fn edit(&self) -> Edit {
        let [x, y] = self.centre.map(Fixed::from_int);
        (if self.is_crater { Edit::crater } else { Edit::mound })(x, y, self.radius, self.height)
    }

    fn setting(&self) -> String {
        let Self { centre: [x, y], radius, height, .. } = self;
        format!(
            "{}={x},{y},{radius},{height},1,0,0",
            if self.is_crater { "crater" } else { "mound" }
        )
    }

    fn rise(&self, place: [f64; 2], size: f64) -> f64 {
        let offset = |axis: usize| {
            (place[axis] - f64::from(self.centre[axis]) + size / 2.0).rem_euclid(size) - size / 2.0
        };
        let q = ((offset(0).powi(2) + offset(1).powi(2)) / f64::from(self.radius).powi(2)).min(1.0);
        f64::from(self.height) * (1.0 - q) * if self.is_crater { 2.0 * q - 1.0 } else { 1.0 - q }
    }
}

/// The exact height at the centre of a cell.
fn height(terrain: &Terrain, bumps: &[Bump], x: i32, y: i32) -> f64 {
    let place = [x, y].map(|cells| f64::from(cells) + 0.5);
    let rise: f64 = bumps.iter().map(|bump| bump.rise(place, terrain.size as f64)).sum();
    (f64::from(terrain.floor(x, y)) + rise).clamp(0.0, 255.0)
}

pub fn editable(terrain: &Terrain) -> World {
    World::parse(terrain.painted(|_, _| 0).leak()).unwrap().editable()
}

#[test]
fn overlapping_edits_add_up_for_every_query() {
    let mut random = Rng::with_seed(20);
    for terrain in [&LANDSCAPES[0].1, &Terrain::of_size(512, |x, y| (x ^ y) as u8)] {
        let world = editable(terrain);
        // They lie around the world's corner, so they wrap both ways.
        let bumps: Vec<_> = (0..40).map(|_| Bump::random([0, 0], 50, &mut random)).collect();
        bumps.iter().for_each(|bump| world.edit(bump.edit()));
        assert_eq!(world.edit_count(), bumps.len());
        for _ in 0..3_000 {
            let cell = [(); 2].map(|()| random.i32(-80..80));
            let exact = height(terrain, &bumps, cell[0], cell[1]);
            let [x, y] = cell.map(|cells| Fixed::from_int(cells) + Fixed::HALF);
            let floor = world.floor_at(x, y);
            assert!((f64::from(floor) - exact).abs() < 1.0, "{cell:?}");
            assert!(
                (world.ground_at(x, y) - Fixed::from_f64(exact)).abs() < Fixed::HALF,
                "{cell:?}"
            );
            let at = |height: i32| Point { x, y, height: Fixed::from_int(height) };
            assert!(world.is_solid(at(i32::from(floor) - 1)) && !world.is_solid(at(floor.into())));
        }
    }
}

#[test]
fn a_full_store_forgets_its_oldest_and_a_crowd_deepens() {
    let world = editable(&Terrain::from_fn(|_, _| 100));
    let place = |number: usize| {
        [number * 37 % 16, number / 16].map(|part| Fixed::from_int(16 * part as i32) + Fixed::HALF)
    };
    let floor = |number| world.floor_at(place(number)[0], place(number)[1]);
    for number in 0..MAX_EDITS + 10 {
        world.edit(Edit::crater(place(number)[0], place(number)[1], 4, 8));
    }
    assert_eq!(world.edit_count(), MAX_EDITS);
    assert!((0..MAX_EDITS + 10).all(|number| floor(number) == if number < 10 { 100 } else { 92 }));

    world.clear_edits();
    (0..10).for_each(|_| world.edit(Edit::crater(place(0)[0], place(0)[1], 4, 8)));
    assert_eq!((world.edit_count(), floor(0), floor(20)), (3, 20, 100));
}

#[test]
fn edits_belong_to_one_world_and_its_editable_copies() {
    let stored = World::parse(Terrain::from_fn(|_, _| 100).painted(|_, _| 0).leak()).unwrap();
    let other = editable(&Terrain::from_fn(|_, _| 100));
    let world = stored.editable();
    let copy = world;
    world.edit(Edit::mound(Fixed::HALF, Fixed::HALF, 5, 7));
    let floors = [world, copy, stored, other].map(|world| world.floor_at(Fixed::ZERO, Fixed::ZERO));
    assert_eq!(floors, [107, 107, 100, 100]);
}

#[test]
fn the_picture_shows_the_edited_ground() {
    let terrain = &LANDSCAPES[0].1;
    let survey = Survey::new(&test_cartridge("viewer"), terrain);
    let mut random = Rng::with_seed(21);
    let mut changed = Tally::default();
    let mut whole = Tally::default();
    for (case, pitch) in [5.0, 15.0, 30.0, 45.0, 70.0, 100.0].repeat(2).into_iter().enumerate() {
        let (renderer, roll) =
            if case < 5 { ("axel", 0.0) } else { ("free", random.f64() * 360.0) };
        let pose = Pose { pitch, roll, ..above(terrain, &mut random) };
        let stored = terrain.cast(&pose);
        let seen: Vec<_> = stored.iter().flatten().collect();
        let bumps = [(); 5]
            .map(|()| Bump::random(random.choice(&seen).unwrap().map(i32::from), 5, &mut random));
        let exact =
            Terrain::from_fn(|x, y| height(terrain, &bumps, x, y).round() as u8).cast(&pose);
        let settings =
            format!("{renderer} detail=230 {}", bumps.map(|bump| bump.setting()).join(" "));
        let (view, _) = survey.view(&parameter(&settings, &pose));
        whole.add(agreement(&view, &exact, 2));
        for pixel in 0..view.len() {
            let against_exact = |view: &[_]| agreement(&vec![view[pixel]], &vec![exact[pixel]], 2);
            if against_exact(&stored) == (0, 1) {
                changed.add(against_exact(&view));
            }
        }
    }
    println!(
        "edited ground: {:.1}%, and {:.1}% of the {} pixels that edits moved",
        whole.percent(),
        changed.percent(),
        changed.1
    );
    // The same bar as for stored ground seen level. Those that moved lie on outlines more often.
    assert!(whole.percent() >= 91.9 && changed.percent() >= 75.0 && changed.1 > 10_000);
}

#[test]
fn edits_are_lit_by_the_sun() {
    // The islands' sea is level, and their sun shines from the south-west.
    let pose = Pose { x: 128.0, y: 192.0, height: 150.0, pitch: 90.0, ..Pose::default() };
    let picture =
        |edit: &str| pixels(WORLDS[0].1, &parameter(&format!("axel detail=230 {edit}"), &pose));
    let plain = picture("");
    let world = World::parse(WORLDS[0].1).unwrap();
    let [east, south, _] = world.sun().map(|part| (part * 14).round());
    // The pixels that an edit changes in a small square: towards the sun, away from it, and outside.
    let darkened = |edit: &str| {
        let edited = picture(edit);
        [1, -1, 4].map(|side| {
            let middle = (60 + side * south) * 160 + 80 + side * east;
            let square = (0..16).map(|index| (middle + index / 4 * 160 + index % 4) as usize);
            let green = |color: u8| i32::from(world.rgb(color).green);
            square.map(|pixel| green(plain[pixel]) - green(edited[pixel])).sum::<i32>() / 16
        })
    };
    let [crater, mound, scorch] =
        ["crater", "mound", "scorch"].map(|kind| darkened(&format!("{kind}=128,192,12,12,1,0,0")));
    println!("{crater:?} {mound:?} {scorch:?}");
    assert!(
        crater[0] > crater[1] + 20 && mound[1] > mound[0] + 20 && scorch[0].min(scorch[1]) > 20
    );
    assert_eq!([crater[2], mound[2], scorch[2]], [0; 3]);
}

#[test]
fn where_edits_overlap_the_darkest_counts_at_any_roll() {
    let [wide, narrow] = ["scorch=128,192,20,0,1,0,0", "scorch=128,192,8,0,1,0,0"];
    for (roll, detail) in [(0.0, 230), (0.0, 50), (30.0, 100), (90.0, 130), (200.0, 180)] {
        let pose = Pose { x: 128.0, y: 192.0, height: 90.0, pitch: 90.0, roll, ..Pose::default() };
        let picture = |edits: &[&str]| {
            let settings = format!("free detail={detail} {}", edits.join(" "));
            pixels(WORLDS[0].1, &parameter(&settings, &pose))
        };
        let alone = picture(&[wide]);
        assert!(alone != picture(&[]), "roll {roll}");
        // The wide one is darker than the narrow one everywhere, so their order must not matter.
        assert!(alone == picture(&[wide, narrow]), "roll {roll}");
        assert!(alone == picture(&[narrow, wide]), "roll {roll}");
    }
}

#[test]
fn edits_cost_little() {
    let world = Terrain::from_fn(|_, _| 30).painted(|x, y| x ^ y);
    let pose = Pose { x: 128.0, y: 220.0, height: 80.0, pitch: 20.0, ..Pose::default() };
    let cost = |detail: u8, edits: &str| {
        let with = |edits| {
            cycles(&world, &parameter(&format!("axel fog=1 detail={detail} {edits}"), &pose))
        };
        with(edits) - with("")
    };
    let unseen = cost(160, "crater=0,242,6,6,64,4,0 crater=2,246,6,6,64,4,0");
    let eight = |near: i32, far: i32| {
        let craters = format!("crater=101,{near},6,6,4,18,0 crater=101,{far},6,6,4,18,0");
        [80, 120, 160, 200].map(|detail| cost(detail, &craters))
    };
    // About 14 and 20 pixels wide.
    let [small, large] = [eight(120, 90), eight(146, 126)];
    println!("128 edits out of view: {unseen}; eight craters in view: {small:?}, {large:?}");
    assert!(unseen < 10_000 && small.iter().chain(&large[..2]).all(|&cycles| cycles < 80_000));
}

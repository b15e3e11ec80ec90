//! Large worlds, worlds that version 0.1 wrote, and damaged ones.

use crate::stage::*;
use axel8_sdk::math::Fixed;
use axel8_terrain::World;
use axel8_terrain::world::{CELLS, FIRST_COLOR};
use axel8_tests::terrain::{Pose, Terrain};
use axel8_tests::{root, run_pictures};
use fastrand::Rng;
use std::io::Read;

#[test]
fn a_large_world_shows_the_same_for_little_more() {
    let small = &LANDSCAPES[0].1;
    let worlds = [small.painted(|x, y| x ^ y), small.repeated(1024).painted(|x, y| x ^ y)];
    let mut random = Rng::with_seed(15);
    for renderer in ["axel", "free", "classic"] {
        let mut sums = [0; 2];
        let mut same = Tally::default();
        for pitch in [0.0, 10.0, 20.0, 45.0, 90.0].repeat(3) {
            let pose = Pose { pitch, roll: 20.0, ..above(small, &mut random) };
            let pose =
                Pose { x: pose.x + 256.0 * f64::from(random.u8(..4)), y: pose.y + 768.0, ..pose };
            let settings = parameter(&format!("{renderer} detail=160 distance=208"), &pose);
            for (sum, world) in sums.iter_mut().zip(&worlds) {
                *sum += cycles(world, &format!("{settings} fog=1"));
            }
            let [one, other] = worlds.each_ref().map(|world| pixels(world, &settings));
            same.add((one.iter().zip(&other).filter(|(a, b)| a == b).count(), one.len()));
        }
        let percent = 100.0 * sums[1] as f64 / sums[0] as f64;
        println!("{renderer} in 1024: {percent:.1}% of the cycles, {:.1}% alike", same.percent());
        // Only strips that cross from page to page are painted another way.
        assert!(same.percent() > 95.0);
        assert!(percent <= 112.0);
    }
}

#[test]
fn every_page_of_a_large_world_is_drawn_in_its_place() {
    for size in [512, 1024] {
        let page = |x: i32, y: i32| ((y & (size - 1)) / 256 * 4 + (x & (size - 1)) / 256) as u8;
        let terrain = Terrain::of_size(size as usize, |x, y| 10 + 3 * page(x, y));
        let world = terrain.colored(page);
        for (x, y) in [(256, 256), (0, 0), (size - 256, 0), (512, size - 256)] {
            let pose =
                Pose { x: x.into(), y: y.into(), height: 200.0, pitch: 90.0, ..Pose::default() };
            let from_above = pixels(&world, &parameter("axel", &pose));
            // `classic` cannot look straight down, so it sees the corner from the south.
            let back = Pose { y: pose.y + 90.0, height: 210.0, pitch: 45.0, ..pose };
            let aslant = pixels(&world, &parameter("classic", &back));
            for (east, south) in [(-1, -1), (1, -1), (-1, 1), (1, 1)] {
                let shown = [(&from_above, 6), (&aslant, 40)].map(|(pixels, apart)| {
                    pixels[((60 + south * apart) * 160 + 80 + east * apart) as usize]
                });
                assert_eq!(shown, [page(x + east, y + south); 2], "{x}, {y}");
            }
        }
    }
}

#[test]
fn no_pixel_at_the_edge_of_a_page_takes_a_colour_from_its_far_side() {
    const FAR: u8 = 200;
    // Four pages meet in the middle, under a bridge, and their far sides are out of sight.
    let mut terrain = LANDSCAPES[0].1.repeated(1024);
    for (x, y) in (480..544).flat_map(|x| (506..518).map(move |y| (x, y))) {
        let cell = terrain.index(x, y);
        let bottom = terrain.heights[cell].min(220) + 10;
        terrain.slabs[cell] = Some((bottom, bottom + 6));
    }
    let is_far = |x: i32, y: i32| (x - 512).abs().max((y - 512).abs()) > 220;
    let world = terrain.colored(|x, y| if is_far(x, y) { FAR } else { 100 });
    let mut random = Rng::with_seed(19);
    let mut strays = Vec::new();
    for renderer in ["axel", "free"] {
        for detail in [0, 30, 50, 90, 130, 170, 220].repeat(30) {
            let pose = within([512.0, 512.0, 0.0], [80.0, 80.0, 0.0], [0, 60], &mut random);
            let floor = terrain.floor(pose.x as i32, pose.y as i32);
            let pose = Pose { height: f64::from(floor) + f64::from(random.u8(20..80)), ..pose };
            let settings = parameter(&format!("{renderer} detail={detail} distance=100"), &pose);
            let count = pixels(&world, &settings).iter().filter(|&&entry| entry == FAR).count();
            strays.extend((count > 0).then(|| format!("{count} with {settings}")));
        }
    }
    assert!(strays.is_empty(), "{} pictures have strays: {strays:#?}", strays.len());
}

#[test]
#[ignore = "it casts 30 pictures exactly, 600 cells deep"]
fn a_far_view_is_true_and_on_time() {
    let terrain = Terrain { distance: 600.0, ..Terrain::hills_of_size(1024, 3) };
    let mut random = Rng::with_seed(16);
    for pitch in [0.0, 20.0, 45.0, 70.0, 90.0] {
        let trial =
            Trial::new(&terrain, (0..6).map(|_| Pose { pitch, ..above(&terrain, &mut random) }));
        let (score, most) = trial.accuracy("axel deadline=880000");
        // Two cells at 208 look as large as six at 600.
        let (in_proportion, _) = trial.accuracy_within(6, "axel deadline=880000");
        println!(
            "600 cells at pitch {pitch}: {score:.1}%, and {in_proportion:.1}% within six cells"
        );
        assert!(in_proportion >= 85.0 && most <= 880_000 + OVERRUN);
    }
    let start = Pose { height: 200.0, pitch: 10.0, ..Pose::default() };
    let gain = Pose { x: 1.0, y: -0.5, yaw: 0.7, pitch: 0.1, roll: 1.0, ..Pose::default() };
    let settings = format!("{} gain={}", parameter("free fog=1", &start), gain.to_bits());
    let pictures = run_pictures(&mut viewer(&terrain.painted(|x, y| x ^ y), &settings), 600);
    assert!(mean_and_most(&pictures).1 <= 1_000_000);
}

#[test]
fn wide_strips_that_stray_from_a_slab_show_only_the_worlds_colours() {
    let canyon = WORLDS[2].1;
    let terrain = Terrain::of(&World::parse(canyon).unwrap());
    let mut random = Rng::with_seed(17);
    for _ in 0..200 {
        let roll = random.i32(-30..30).into();
        let pose = Pose { pitch: 10.0, roll, ..above(&terrain, &mut random) };
        let pixels = pixels(canyon, &parameter("free fog=1 detail=0", &pose));
        assert!(pixels.iter().all(|&entry| usize::from(entry) >= FIRST_COLOR), "{pose:?}");
    }
}

/// A world with an arch, as the first release wrote it.
fn released_world() -> Vec<u8> {
    let file = std::fs::File::open(root().join("tests/fixtures/version-1/arch.world.gz")).unwrap();
    let mut bytes = Vec::new();
    flate2::read::GzDecoder::new(file).read_to_end(&mut bytes).unwrap();
    bytes
}

/// A world of 256 with no slab colours where it has no slab heights, as the first release left them.
fn with_bare_cells(world: &[u8]) -> Vec<u8> {
    let mut bytes = world.to_vec();
    let slab_maps = bytes[world.len() - 4 * CELLS..].as_chunks_mut::<CELLS>().0;
    let [_, tops, bottom_colors, top_colors] = slab_maps else { panic!("there are four") };
    for cell in (0..CELLS).filter(|&cell| tops[cell] == 0) {
        [bottom_colors[cell], top_colors[cell]] = [0, 0];
    }
    bytes
}

#[test]
fn slabs_from_the_first_release_show_no_black_at_any_detail() {
    let mut random = Rng::with_seed(18);
    for world in [released_world(), with_bare_cells(WORLDS[2].1)] {
        let terrain = Terrain::of(&World::parse(world.clone().leak()).unwrap());
        for detail in [0, 0, 30, 50, 90, 130, 170, 220].repeat(25) {
            let [pitch, roll] = [-10..50, -45..45].map(|range| random.i32(range).into());
            let pose = Pose { pitch, roll, ..above(&terrain, &mut random) };
            // Fog would turn black into one of the world's colours.
            let pixels = pixels(&world, &parameter(&format!("free detail={detail}"), &pose));
            let is_the_worlds = |&entry: &u8| usize::from(entry) >= FIRST_COLOR;
            assert!(pixels.iter().all(is_the_worlds), "detail {detail} from {pose:?}");
        }
    }
}

#[test]
fn a_world_from_the_first_release_opens_and_looks_the_same() {
    let bytes = released_world();
    let world = World::parse(bytes.clone().leak()).unwrap();
    let (floors, colors) = bytes[bytes.len() - 8 * 65_536..].split_at(65_536);
    for cell in 0..65_536 {
        let [x, y] = [cell % 256, cell / 256].map(|cells| Fixed::from_int(cells as i32));
        assert_eq!([world.floor_at(x, y), world.color_at(x, y)], [floors[cell], colors[cell]]);
    }
    assert!(world.slab_at(Fixed::from_int(128), Fixed::from_int(150)).is_some());

    let released =
        image::open(root().join("tests/fixtures/version-1/arch.png")).unwrap().to_rgba8();
    let difference = |x: f64| -> u32 {
        let pose = Pose { x, y: 215.0, height: 50.0, yaw: 0.0, pitch: 5.0, roll: 10.0 };
        let mut machine = viewer(&bytes, &parameter("free fog=1 detail=220", &pose));
        run_pictures(&mut machine, 1);
        let parts = machine.display().rgba().flatten().zip(released.as_raw());
        parts.map(|(now, &then)| u32::from(now.abs_diff(then))).sum()
    };
    // It is nearer to the old picture than a camera one cell to either side is.
    assert!(difference(128.0) < difference(127.0).min(difference(129.0)));
}

#[test]
fn damaged_worlds_are_refused_or_drawn() {
    let mut random = Rng::with_seed(9);
    let large = tunnel().repeated(512).painted(|x, _| x);
    for (whole, header) in [(WORLDS[2].1, 8), (&large[..], 11)] {
        for length in (0..12).chain([whole.len() - 1, whole.len() - 65_536, 70_000]) {
            assert!(World::parse(whole[..length].to_vec().leak()).is_err(), "{length} bytes");
        }
        assert!(World::parse([whole, &[0]].concat().leak()).is_err());
        for index in 0..header {
            let mut bytes = whole.to_vec();
            bytes[index] ^= 1;
            assert!(World::parse(bytes.leak()).is_err());
        }
        for renderer in ["axel", "free", "classic"].repeat(2) {
            let mut bytes = whole.to_vec();
            random.fill(&mut bytes[header..]);
            let gain = Pose { x: 9.0, y: 0.0, height: 40.0, yaw: 50.0, pitch: 37.0, roll: 71.0 };
            let settings =
                format!("{renderer} fog=1 gain={} crater=0,0,9,40,9,11,3", gain.to_bits());
            run_pictures(&mut viewer(&bytes, &settings), 10);
        }
    }
}

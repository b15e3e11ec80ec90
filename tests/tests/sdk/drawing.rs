//! Drawing against the references, on the machine and on the host, where overflows would panic.

use crate::case::{self, Case, NOISE, SHAPES, Shape};
use crate::reference;
use axel8_assets::terrain::from_description;
use axel8_sdk::math::{Angle, Fixed};
use axel8_sdk::spec::CYCLES_PER_FRAME;
use axel8_sdk::{Animation, Console, Rgb, Sprite, SpriteStyle, TextStyle, glyph, text_width};
use axel8_terrain::{Camera, Depth, Options, World, axel};
use axel8_tests::{boot, property_cases, root, run_pictures, test_cartridge};
use fastrand::Rng;
use std::collections::{BTreeMap, BTreeSet};

/// A number near 0, far from it, anywhere, or at a limit.
fn extreme(random: &mut Rng) -> i32 {
    match random.u8(..6) {
        0 => i32::MIN + random.choice([0, 1, 9, 200]).unwrap(),
        1 => i32::MAX - random.choice([0, 1, 9, 200]).unwrap(),
        2 => random.i32(..),
        3 => random.i32(-70_000..70_000),
        _ => random.i32(-700..700),
    }
}

fn random_case(shape: Shape, random: &mut Rng) -> [i32; case::WORDS] {
    let camera = if random.bool() { [0, 0] } else { [extreme(random), extreme(random)] };
    let is_wild = random.u8(..3) == 0;
    let mut number = |origin: i32, usual| match is_wild && random.bool() {
        true => extreme(random),
        false => origin.saturating_add(random.i32(usual)),
    };
    let has_corners = matches!(shape, Shape::Line | Shape::Triangle | Shape::FillTriangle);
    let mut numbers: [i32; 6] = std::array::from_fn(|index| match index < 2 || has_corners {
        true => number(camera[index % 2], -40..[170, 130][index % 2]),
        false => number(0, -2..90),
    });
    let clip = [(); 2].map(|()| [number(0, -9..60), number(0, 0..180)]);
    let clip = [[clip[0][0], clip[1][0], clip[0][1], clip[1][1]], [0, 0, 160, 120]];
    let clip = clip[usize::from(random.u8(..3) > 0)];
    if is_wild && random.bool() {
        reach_the_screen(shape, &mut numbers, camera, random);
    } else if has_corners && random.u8(..6) == 0 {
        (numbers[3], numbers[5]) = (numbers[1], random.choice([numbers[1], numbers[5]]).unwrap());
    }
    [&[shape as i32][..], &camera, &clip, &numbers, &[random.i32(0..)]].concat().try_into().unwrap()
}

/// Makes a shape from far away end on the screen, or cross it, which chance alone would not.
fn reach_the_screen(shape: Shape, numbers: &mut [i32; 6], camera: [i32; 2], random: &mut Rng) {
    let target = camera.map(|at| i64::from(at) + random.i64(0..120));
    let gap = [0, 1].map(|axis| target[axis] - i64::from(numbers[axis]));
    let distance = (gap[0] as f64).hypot(gap[1] as f64) as i64;
    let reach = match shape {
        Shape::Line | Shape::Triangle | Shape::FillTriangle => [0, 1].map(|i| target[i] + gap[i]),
        Shape::Circle | Shape::FillCircle => [distance; 2],
        Shape::Ellipse | Shape::FillEllipse => {
            gap.map(|gap| (gap.abs() as f64 * 2f64.sqrt()) as i64)
        }
        _ => gap,
    };
    [numbers[2], numbers[3]] = reach.map(|at| at.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
}

#[track_caller]
fn assert_same(drawn: &[u8], expected: &[u8], case: &Case, place: &str) {
    if let Some(at) = (0..expected.len()).find(|&at| drawn[at] != expected[at]) {
        let (x, y) = (at % 160, at / 160);
        panic!("on the {place}, {x}, {y} is {}, not {}, for {case:?}", drawn[at], expected[at]);
    }
}

#[test]
fn every_shape_matches_its_reference_at_a_bounded_cost() {
    let mut screen = Console::default().screen;
    let count = property_cases(250) as usize;
    for shape in SHAPES {
        let mut random = Rng::with_seed(shape as u64);
        let cases: Vec<_> = (0..count).map(|_| random_case(shape, &mut random)).collect();
        let data: Vec<u8> = cases.iter().flatten().flat_map(|word| word.to_le_bytes()).collect();
        let mut machine = boot(&test_cartridge("drawing"), "", Some(&data));
        let mut visible = 0;
        let mut dearest = 0;
        for case in cases.into_iter().map(Case::from_words) {
            case.draw(&mut screen);
            let expected = reference::picture(&case, screen.pixels().as_flattened());
            visible += usize::from(expected != NOISE);
            assert_same(screen.pixels().as_flattened(), &expected, &case, "host");
            dearest = dearest.max(run_pictures(&mut machine, 1)[0].cycles);
            assert_same(&machine.display().pixels[..], &expected, &case, "machine");
        }
        assert!(visible > count / 6, "too few cases of {shape:?} drew anything");
        // Only a turned sprite has to find the place of each pixel, and may take a whole frame.
        let limit =
            if shape == Shape::TurnedSprite { CYCLES_PER_FRAME } else { CYCLES_PER_FRAME / 2 };
        assert!(dearest < limit.into(), "{shape:?} cost {dearest}");
    }
}

#[test]
fn a_sprite_on_a_layer_with_nothing_in_front_is_the_sprite_scaled() {
    let world = from_description(&root().join("cart/worlds/islands.ron")).unwrap();
    let world = World::parse(world.leak()).unwrap();
    let mut depth = Depth::new();
    let [mut drawn, mut expected] = [(); 2].map(|()| Console::default().screen);
    let camera = Camera { height: Camera::CEILING, ..Camera::default() };
    axel::draw(&mut drawn, &world, &camera, Options::default(), &mut depth);
    *expected.pixels_mut() = *drawn.pixels();
    let mut random = Rng::with_seed(1);
    for _ in 0..300 {
        let sprite = case::sprite(random.u16(..20), random.u16(..20), 2, random.bool());
        // A layer's steps are exact for these scales.
        let x = random.i32(-99..170);
        let y = random.i32(-99..130);
        let scale = 1 << random.u8(..5);
        let (right, bottom) = (x + scale * sprite.width(), y + scale * sprite.height());
        depth.layer_at(Fixed::ONE).sprite(&mut drawn, x..right, y..bottom, &sprite);
        expected.sprite_with(x, y, &sprite, SpriteStyle::new().scale(scale));
        assert!(drawn.pixels() == expected.pixels(), "{sprite:?} at {x}, {y}, times {scale}");
    }
}

#[test]
fn a_sprite_turned_by_right_angles_keeps_every_pixel() {
    for (width, height) in [(16, 16), (5, 9), (4, 7)] {
        let sprite = case::sprite(width, height, 2, false);
        for quarters in 1..4 {
            let mut screen = Console::default().screen;
            screen.clear(9);
            screen.sprite_with(
                50,
                50,
                &sprite,
                SpriteStyle::new().rotate(Angle::QUARTER * quarters),
            );
            let mut expected: Vec<Vec<u8>> =
                sprite.pixels().chunks(width.into()).map(Vec::from).collect();
            for _ in 0..quarters {
                let column = |x: usize| expected.iter().rev().map(|row| row[x]).collect();
                expected = (0..expected[0].len()).map(column).collect();
            }
            let drawn = screen
                .pixels()
                .iter()
                .map(|row| row.iter().copied().filter(|&color| color != 9).collect());
            let drawn: Vec<Vec<u8>> = drawn.filter(|row: &Vec<u8>| !row.is_empty()).collect();
            assert_eq!(drawn, expected, "{width} x {height}, {quarters} quarters");
        }
    }
}

#[test]
fn the_built_in_font_tells_apart_the_letters_of_each_language() {
    for alphabet in [
        "aàâcçeéèêëiîïoôuùûüyÿœ",
        "aäoöuüsß",
        "aáeéiínñoóuúü?¿!¡",
        "aáàâãcçeéêiíoóôõuú",
        "aåäoöøæ",
        "aącćeęlłnńoósśzźż",
        "aácčdďeéěiínňoórřsštťuúůyýzž",
        "cçgğıiİoösşuü",
        "aáeéiíoóöőuúüű",
        "‘’“«»…€",
    ] {
        let capitals = alphabet.chars().flat_map(char::to_uppercase);
        let letters: BTreeSet<char> =
            alphabet.chars().chain(capitals).chain(['\u{1F600}']).collect();
        let mut shapes = BTreeMap::new();
        for letter in letters {
            assert_eq!(shapes.insert(glyph(letter), letter), None, "{letter} looks the same");
        }
    }
}

#[test]
fn an_animation_keeps_time_for_ever() {
    static SPRITES: [Sprite; 2] = [Sprite::new(0, 0, &[]); 2];
    // 125 and 40 milliseconds, neither of which is a whole number of frames.
    let [looped, once] =
        [true, false].map(|repeats| Animation::new(&SPRITES, &[(0, 375), (1, 495)], repeats));
    for frame in (0..2000).chain(u32::MAX - 2000..=u32::MAX) {
        let sixtieths_of_milliseconds = u64::from(frame) * 1000;
        assert_eq!(looped.index_at(frame) == 1, sixtieths_of_milliseconds % (165 * 60) >= 125 * 60);
        assert_eq!(once.index_at(frame) == 1, frame >= 8);
    }
    assert_eq!(once.frames(), 10);
}

#[test]
fn text_tells_where_it_would_go_on() {
    let mut screen = Console::default().screen;
    assert_eq!(screen.text(10, 10, "abc", 1), 22);
    assert_eq!(screen.text(-10, 500, "abcdef\ncaf\u{E9}", 1), 6);
    assert_eq!(screen.number(i32::MAX - 3, 0, -12, 1), i32::MAX);
    assert_eq!(screen.text_with(80, 0, 123, TextStyle::new(1).scale(2).centered()), 92);
    assert_eq!(text_width(format_args!("a\n{}caf\u{E9}\nb", 10)), 24);
}

#[test]
fn a_rectangle_touches_the_tiles_under_its_pixels() {
    let mut random = Rng::with_seed(1);
    for which in 0..2000 {
        let map = case::map(which).0;
        let [x, y] = [(); 2].map(|()| random.i32(-30..250));
        let [width, height] = [(); 2].map(|()| random.i32(-2..14));
        let under = (y..y + height).any(|y| (x..x + width).any(|x| map.at(x, y) == Some(2)));
        assert_eq!(map.touches(x, y, width, height, |tile| tile == 2), under);
        let [x, y, width, height] = [(); 4].map(|()| extreme(&mut random));
        let overlap = |at: i32, size: i32, whole| size > 0 && at < whole && at > -size;
        let overlaps = overlap(x, width, map.width()) && overlap(y, height, map.height());
        assert_eq!(map.touches(x, y, width, height, |_| true), overlaps);
    }
}

#[test]
fn a_fade_is_within_one_level_of_the_true_mix_and_exact_at_its_ends() {
    let mut screen = Console::default().screen;
    let colors: Vec<_> = (0..=255).map(|level| Rgb::new(level, level, level)).collect();
    for amount in 0..=255 {
        screen.fade(&colors, Rgb::new(0, 99, 255), amount);
        for (level, color) in screen.palette().iter().enumerate() {
            for (part, end) in [(color.red, 0.0), (color.green, 99.0), (color.blue, 255.0)] {
                let exact = level as f64 + (end - level as f64) * f64::from(amount) / 255.0;
                let slack = if amount % 255 == 0 { 0.0 } else { 1.0 };
                assert!((f64::from(part) - exact).abs() <= slack, "{level} {end} {amount}");
            }
        }
    }
}

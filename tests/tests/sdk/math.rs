//! Fixed-point maths against floating point, and random numbers against their statistics.

use axel8_sdk::math::{Angle, Fixed, Random, Vec2, Vec3};
use axel8_sdk::sound::Pitch;
use fastrand::Rng;
use std::f64::consts::TAU;

const STEP: f64 = 1.0 / 65_536.0;

fn real(number: Fixed) -> f64 {
    f64::from(number.to_bits()) * STEP
}

/// Numbers of all sizes, the limits among them.
fn samples<const COUNT: usize>() -> impl Iterator<Item = [Fixed; COUNT]> {
    let mut random = Rng::with_seed(COUNT as u64);
    let mut number = move || match random.u8(..20) {
        0 => Fixed::MIN,
        1 => Fixed::MAX,
        _ => Fixed::from_bits(random.i32(..) >> random.u32(..32)),
    };
    (0..50_000).map(move |_| [(); COUNT].map(|()| number()))
}

#[test]
fn division_roots_and_rounding_are_exact() {
    for [a, b] in samples() {
        if b != Fixed::ZERO {
            let quotient = (i64::from(a.to_bits()) << 16) / i64::from(b.to_bits());
            assert_eq!((a / b).to_bits(), quotient as i32, "{a} / {b}");
        }
        assert_eq!(real(a.sqrt()), (real(a).max(0.0).sqrt() / STEP).floor() * STEP);
        let rounded = [real(a).floor(), (real(a) + 0.5).floor(), real(a).ceil()];
        assert_eq!([a.floor(), a.round(), a.ceil()].map(f64::from), rounded);
    }
}

#[test]
fn numbers_print_as_floats_do() {
    for [number] in samples() {
        // Floats round halves to even, so they get a nudge away from zero.
        let float = real(number) + 1e-11f64.copysign(real(number));
        assert_eq!(format!("{number:+09.2}"), format!("{float:+09.2}"));
        assert_eq!(format!("{number:<8.0}|{number:.6}"), format!("{float:<8.0}|{float:.6}"));
        let short = format!("{float:.4}");
        assert_eq!(number.to_string(), short.trim_end_matches('0').trim_end_matches('.'));
    }
}

#[test]
fn angles_are_as_close_as_documented() {
    for angle in (0..=u16::MAX).map(Angle) {
        let (sin, cos) = (f64::from(angle.0) * STEP * TAU).sin_cos();
        assert!((real(angle.sin()) - sin).abs().max((real(angle.cos()) - cos).abs()) <= 2.0 * STEP);
    }
    for [y, x] in samples() {
        let exact = Angle((real(y).atan2(real(x)) / TAU / STEP).round() as i32 as u16);
        assert!((Angle::atan2(y, x) - exact).signed().abs() <= 1, "{y}, {x}");
    }
    for degrees in -720..720 {
        assert_eq!(Angle::from_degrees(degrees).degrees(), degrees.rem_euclid(360));
    }
}

#[test]
fn vectors_of_any_size_have_their_length_and_direction() {
    for [x, y, z] in samples() {
        let vector = Vec3::new(x, y, z);
        let length = real(x).hypot(real(y)).hypot(real(z));
        assert!((real(vector.length()) - length.min(real(Fixed::MAX))).abs() <= STEP);
        let unit = vector.normalized();
        for (part, whole) in [(unit.x, x), (unit.y, y), (unit.z, z)] {
            assert!(
                (real(part) - real(whole) / length.max(STEP)).abs() <= 6.0 * STEP,
                "{vector:?}"
            );
        }
    }
    let (a, b) = (Vec3::from_ints(1, 2, 3), Vec3::from_ints(-4, 5, 7));
    assert_eq!((a.cross(b), a.dot(b)), (Vec3::from_ints(-1, -19, 13), 27.into()));
    assert_eq!(Vec2::from_ints(3, 1).rotated(Angle::QUARTER), Vec2::from_ints(-1, 3));
}

#[test]
fn midi_notes_are_in_tune() {
    for note in 0..=131 {
        let exact = 440.0 * 256.0 * ((f64::from(note) - 69.0) / 12.0).exp2();
        assert!((f64::from(Pitch::from_midi(note).0) - exact).abs() <= 1.0, "note {note}");
    }
}

/// Asserts that `draw` gives each of `0..outcomes` about equally often, by a chi-squared test.
#[track_caller]
fn assert_even(outcomes: usize, mut draw: impl FnMut(u32) -> i32) {
    let mut counts = vec![0.0; outcomes];
    (0..outcomes as u32 * 1000).for_each(|turn| counts[draw(turn) as usize] += 1.0);
    let spread: f64 = counts.iter().map(|count: &f64| (count - 1000.0).powi(2) / 1000.0).sum();
    assert!(spread < outcomes as f64 + 5.0 * (2.0 * outcomes as f64).sqrt(), "{counts:?}");
}

#[test]
fn random_numbers_are_even_in_pairs_and_across_seeds() {
    let mut random = Random::new(0);
    assert_even(36, |_| (random.range(-2..4) + 2) * 6 + random.range(0..6));
    assert_even(10, |_| (random.fixed() * 10).floor());
    assert_even(4, |_| (random.range(i32::MIN..i32::MAX) >> 30) + 2);
    assert_even(10, |seed| Random::new(seed).range(0..10));
    assert_even(6, |_| {
        let mut items = [0, 1, 2];
        random.shuffle(&mut items);
        items[0] * 2 + i32::from(items[1] < items[2])
    });
    assert_eq!((random.range(5..5), random.pick::<u8>(&[])), (5, None));
}

//! The costs of maths.

use crate::measure;
use axel8_sdk::math::{Angle, Fixed, Random, Vec2, Vec3};
use core::fmt::Write;
use core::hint::black_box;

const A: Fixed = Fixed::from_f64(37.3);
const B: Fixed = Fixed::from_f64(5.7);
const SHARE: Fixed = Fixed::from_f64(0.3);
const ANGLE: Angle = Angle::from_degrees(35);

pub fn run() {
    numbers();
    vectors();
    random();
}

fn numbers() {
    measure("fixed::from_f64", 37.3, Fixed::from_f64);
    measure("fixed::from_ratio", (100, 7), |(top, bottom)| Fixed::from_ratio(top, bottom));
    measure("fixed::recip", B, Fixed::recip);
    measure("fixed::sqrt", A, Fixed::sqrt);
    measure("fixed::lerp", (A, B, SHARE), |(a, b, share)| a.lerp(b, share));
    measure("fixed::add", (A, B), |(a, b)| a + b);
    measure("fixed::mul", (A, B), |(a, b)| a * b);
    measure("fixed::mul", (A, 5), |(a, b)| a * b);
    measure("fixed::div", (A, B), |(a, b)| a / b);
    measure("fixed::div", (A, 5), |(a, b)| a / b);
    measure("fixed::rem", (A, B), |(a, b)| a % b);
    let mut text = heapless::String::<16>::new();
    measure("fixed::fmt", A, |number| write!(text, "{number:.2}")).unwrap();

    measure("angle::from_degrees", 35, Angle::from_degrees);
    measure("angle::atan2", (A, B), |(y, x)| Angle::atan2(y, x));
    measure("angle::degrees", ANGLE, Angle::degrees);
    measure("angle::sin", ANGLE, Angle::sin);
    measure("angle::cos", ANGLE, Angle::cos);
}

fn vectors() {
    macro_rules! in_any_dimension {
        ($a:expr, $b:expr) => {
            measure("vector::dot", ($a, $b), |(a, b)| a.dot(b));
            measure("vector::length", $a, |a| a.length());
            measure("vector::distance", ($a, $b), |(a, b)| a.distance(b));
            measure("vector::normalized", $a, |a| a.normalized());
            measure("vector::lerp", ($a, $b, SHARE), |(a, b, share)| a.lerp(b, share));
            measure("vector::cross", ($a, $b), |(a, b)| a.cross(b));
        };
    }
    let flat = Vec2::new(A, B);
    in_any_dimension!(flat, Vec2::new(B, -A));
    in_any_dimension!(Vec3::new(A, B, -A), Vec3::new(B, -A, B));
    measure("vector::from_angle", ANGLE, Vec2::from_angle);
    measure("vector::angle", flat, Vec2::angle);
    measure("vector::rotated", (flat, ANGLE), |(vector, angle)| vector.rotated(angle));
}

fn random() {
    let mut random = measure("random::new", 5, Random::new);
    let random = black_box(&mut random);
    measure("random::next_u32", (), |()| random.next_u32());
    measure("random::range", (1, 7), |(start, end)| random.range(start..end));
    measure("random::one_in", 6, |times| random.one_in(times));
    measure("random::fixed", (), |()| random.fixed());
    measure("random::angle", (), |()| random.angle());
    measure("random::pick", &[1, 2, 3][..], |items| random.pick(items));
    let mut cards = [0u8; 52];
    let cards = black_box(&mut cards[..]);
    measure("random::shuffle", (), |()| random.shuffle(cards));
}

//! The Mandelbrot set in `f32` that is done in software, on WebAssembly too.

use crate::{Picture, mix};
use softfloat::F32;

pub fn round(number: u32, _: &mut Picture) -> u32 {
    let scale = F32::from_u32(3) / F32::from_u32(10 + number % 5);
    let coordinate = |index| (F32::from_u32(index) - F32::from_u32(6)) * scale;
    (0..100).map(|point| escape(coordinate(point % 10), coordinate(point / 10))).fold(0, mix)
}

fn escape(real: F32, imaginary: F32) -> u32 {
    let (mut x, mut y) = (real, imaginary);
    for _ in 0..20 {
        if x * x + y * y > const { F32::from_u32(4) } {
            break;
        }
        (x, y) = (x * x - y * y + real, (x + x) * y + imaginary);
    }
    x.to_bits() ^ y.to_bits()
}

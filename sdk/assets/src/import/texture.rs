//! The one colour that stands for a triangle of a textured model.

use crate::model::picture::Picture;
use std::path::Path;

/// Samples along each side of a triangle.
const SAMPLES: usize = 6;

/// Red, green, blue and alpha, as amounts of light from 0 to 1.
pub type Light = [f32; 4];

pub fn decode(bytes: &[u8], name: &str) -> Result<Picture, String> {
    if bytes.starts_with(&[0xFF, 0xD8]) {
        return Err(format!("its texture {name:?} is a JPEG: export the model with PNG textures"));
    }
    Picture::decode(bytes, Path::new(name)).map_err(|error| error.to_string())
}

/// The mean of a texture under a triangle, whose corners count 1 for its width and height from the
/// top left. It repeats beyond that.
pub fn mean(texture: &Picture, [a, b, c]: [[f32; 2]; 3]) -> Light {
    // Half of an upright rectangle stands for all of it, so that its diagonal does not show.
    let is_square_at = |[at, one, other]: &[[f32; 2]; 3]| {
        at[0] == one[0] && at[1] == other[1] || at[1] == one[1] && at[0] == other[0]
    };
    let rectangle = [[a, b, c], [b, c, a], [c, a, b]].into_iter().find(is_square_at);
    let [origin, one, other] = rectangle.unwrap_or([a, b, c]);
    let mut sum = [0.0; 4];
    for sample in 0..SAMPLES * SAMPLES {
        let mut shares =
            [sample % SAMPLES, sample / SAMPLES].map(|step| (step as f32 + 0.5) / SAMPLES as f32);
        if rectangle.is_none() && shares[0] + shares[1] > 1.0 {
            shares = shares.map(|share| 1.0 - share);
        }
        let [x, y] = [(0, texture.width), (1, texture.height)].map(|(axis, count)| {
            let place = origin[axis]
                + shares[0] * (one[axis] - origin[axis])
                + shares[1] * (other[axis] - origin[axis]);
            ((place.rem_euclid(1.0) * count as f32) as usize).min(count - 1)
        });
        let [red, green, blue, alpha] =
            texture.pixels[y * texture.width + x].map(|part| f32::from(part) / 255.0);
        let light = [to_light(red), to_light(green), to_light(blue), 1.0];
        sum = [0, 1, 2, 3].map(|channel| sum[channel] + alpha * light[channel]);
    }
    let [red, green, blue, _] = sum.map(|part| part / sum[3].max(f32::MIN_POSITIVE));
    [red, green, blue, sum[3] / (SAMPLES * SAMPLES) as f32]
}

/// The light that a channel of sRGB stands for.
pub fn to_light(shown: f32) -> f32 {
    if shown <= 0.04045 { shown / 12.92 } else { ((shown + 0.055) / 1.055).powf(2.4) }
}

/// The product of some colours, in sRGB. One that is nearly all holes gives nothing.
pub fn shown(factors: &[Light]) -> Option<[u8; 3]> {
    let [red, green, blue, alpha] =
        [0, 1, 2, 3].map(|channel| factors.iter().map(|light| light[channel]).product::<f32>());
    let show = |light: f32| {
        let shown = if light <= 0.003_130_8 {
            12.92 * light
        } else {
            1.055 * light.powf(1.0 / 2.4) - 0.055
        };
        (shown * 255.0).round() as u8
    };
    (alpha >= 0.1).then(|| [red, green, blue].map(show))
}

/// The mean of the colours at a triangle's corners.
pub fn blend(corners: [Light; 3]) -> Light {
    [0, 1, 2, 3].map(|channel| corners.iter().map(|light| light[channel]).sum::<f32>() / 3.0)
}

//! Two eyes in one picture. A pixel's high four bits are the left eye's brightness, shown in red,
//! and its low four bits the right eye's, shown in blue and green.

use super::Cone;
use super::brush::{Brush, Span};
use crate::World;
use crate::world::{ColorTable, FIRST_COLOR};
use axel8_sdk::math::{Fixed, Vec2};
use axel8_sdk::spec::PALETTE_COLORS;
use axel8_sdk::{Rgb, Screen};

/// Cells between the eyes. They are a giant's, so that depth shows in distant hills.
pub const EYE_GAP: Fixed = Fixed::ONE;
/// The depth at which both eyes see the same, so that things seem to lie in the screen.
pub const CONVERGENCE: i32 = 32;

/// The darkest level. The colours under it are the cartridge's own.
const DARKEST: usize = FIRST_COLOR.div_ceil(16);
const LEVELS: usize = 16 - DARKEST;

pub fn draw(screen: &mut Screen, cone: Cone) {
    let shade = |level: usize| (level.saturating_sub(DARKEST) * (255 / (LEVELS - 1))) as u8;
    for color in DARKEST * 16..PALETTE_COLORS {
        let (left, right) = (shade(color / 16), shade(color % 16));
        screen.palette_mut()[color] = Rgb::new(left, right, right);
    }
    let levels = levels(&cone.world);
    let sky = levels[usize::from(cone.world.sky()[0])];
    screen.clear(sky << 4 | sky);
    eye(cone, -EYE_GAP / 2).draw(screen.pixels_mut(), LeftEye { levels: &levels, sky });
    eye(cone, EYE_GAP / 2).draw(screen.pixels_mut(), RightEye { levels: &levels });
}

/// The brightness of each of the world's colours.
fn levels(world: &World) -> ColorTable {
    core::array::from_fn(|color| {
        let Rgb { red, green, blue } = world.rgb(color as u8);
        let eighths = 2 * usize::from(red) + 5 * usize::from(green) + usize::from(blue);
        (DARKEST + eighths * LEVELS / (8 * 256)) as u8
    })
}

/// The cone of an eye that is `offset` cells to the right, sheared to meet the other's.
fn eye(mut cone: Cone, offset: Fixed) -> Cone {
    let shift = Vec2::new(-cone.forward.y, cone.forward.x) * offset;
    cone.origin += shift;
    cone.forward -= shift / CONVERGENCE;
    cone
}

/// Paints first, while the right eye still sees only sky.
#[derive(Clone, Copy)]
struct LeftEye<'a> {
    levels: &'a ColorTable,
    sky: u8,
}

impl Brush for LeftEye<'_> {
    #[inline(always)]
    fn paint(self, span: Span, top: u8, _: impl Fn() -> u8) {
        let both = self.levels[usize::from(top)] << 4 | self.sky;
        span.each_pixel(|pixel| *pixel = both);
    }
}

#[derive(Clone, Copy)]
struct RightEye<'a> {
    levels: &'a ColorTable,
}

impl Brush for RightEye<'_> {
    #[inline(always)]
    fn paint(self, span: Span, top: u8, _: impl Fn() -> u8) {
        let level = self.levels[usize::from(top)];
        span.each_pixel(|pixel| *pixel = *pixel & 0xF0 | level);
    }
}

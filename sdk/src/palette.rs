//! Colours, and changing the whole palette.

use crate::Screen;
use crate::spec::PALETTE_COLORS;

/// The colours that pixels index.
pub type Palette = [Rgb; PALETTE_COLORS];

/// A colour of the palette.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Rgb {
    /// How much red it has.
    pub red: u8,
    /// How much green it has.
    pub green: u8,
    /// How much blue it has.
    pub blue: u8,
}

impl Rgb {
    /// No light.
    pub const BLACK: Self = Self::hex(0x000000);
    /// Full light.
    pub const WHITE: Self = Self::hex(0xFFFFFF);

    /// A colour from its three parts.
    pub const fn new(red: u8, green: u8, blue: u8) -> Self {
        Self { red, green, blue }
    }

    /// A colour written as `0xRRGGBB`.
    pub const fn hex(value: u32) -> Self {
        let [_, red, green, blue] = value.to_be_bytes();
        Self { red, green, blue }
    }

    /// A colour between this one, at an `amount` of 0, and `other`, at 255.
    ///
    /// Cost: 73 cycles.
    #[inline]
    pub const fn mix(self, other: Self, amount: u8) -> Self {
        const fn part(from: u8, to: u8, share: i32) -> u8 {
            (from as i32 + (((to as i32 - from as i32) * share + 128) >> 8)) as u8
        }
        let share = amount as i32 + (amount >> 7) as i32;
        Self {
            red: part(self.red, other.red, share),
            green: part(self.green, other.green, share),
            blue: part(self.blue, other.blue, share),
        }
    }
}

impl Screen {
    /// Sets the first entries of the palette, and leaves the rest.
    ///
    /// Cost: 2,300 cycles for 256 colours.
    pub fn set_palette(&mut self, colors: &[Rgb]) {
        let count = colors.len().min(PALETTE_COLORS);
        self.palette_mut()[..count].copy_from_slice(&colors[..count]);
    }

    /// Sets the first entries of the palette to `colors`, each [mixed](Rgb::mix) with `toward`.
    ///
    /// ```
    /// # use axel8_sdk::{Console, Rgb};
    /// # let mut screen = Console::default().screen;
    /// static COLORS: [Rgb; 2] = [Rgb::hex(0x204060), Rgb::WHITE];
    /// for amount in (0..=255).step_by(15) {
    ///     screen.fade(&COLORS, Rgb::BLACK, amount);
    ///     screen.present();
    /// }
    /// assert_eq!(screen.palette()[1], Rgb::BLACK);
    /// ```
    ///
    /// Cost: 19,000 cycles for 256 colours.
    pub fn fade(&mut self, colors: &[Rgb], toward: Rgb, amount: u8) {
        for (entry, color) in self.palette_mut().iter_mut().zip(colors) {
            *entry = color.mix(toward, amount);
        }
    }
}

//! The framebuffer and the palette.

use crate::hardware;
use crate::spec::{PALETTE_COLORS, SCREEN_HEIGHT, SCREEN_WIDTH, memory, registers};

/// A colour of the palette.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    /// A colour from its three parts.
    pub const fn new(red: u8, green: u8, blue: u8) -> Self {
        Self { red, green, blue }
    }
}

/// The colours that pixels index.
pub type Palette = [Rgb; PALETTE_COLORS];
/// The pixels, indexed by row and then by column.
pub type Framebuffer = [[u8; SCREEN_WIDTH]; SCREEN_HEIGHT];

/// The top of RAM, as the display reads it.
#[derive(Debug)]
#[repr(C, align(4))]
struct VideoMemory {
    palette: Palette,
    pixels: Framebuffer,
}

const _: () =
    assert!(size_of::<VideoMemory>() == memory::PALETTE.size() + memory::FRAMEBUFFER.size());

/// The picture being drawn. The display shows it after [`present`](Self::present).
#[derive(Debug)]
pub struct Screen {
    #[cfg(not(target_os = "none"))]
    memory: std::boxed::Box<VideoMemory>,
    #[cfg(target_os = "none")]
    _owned: (),
}

#[cfg(target_os = "none")]
impl Screen {
    const MEMORY: *mut VideoMemory = memory::PALETTE.start as usize as _;

    pub(crate) fn new() -> Self {
        Self { _owned: () }
    }

    #[inline(always)]
    fn memory(&self) -> &VideoMemory {
        // SAFETY: the linker puts nothing there, and the one `Screen` is borrowed for as long.
        unsafe { &*Self::MEMORY }
    }

    #[inline(always)]
    fn memory_mut(&mut self) -> &mut VideoMemory {
        // SAFETY: as in `memory`, and the borrow is exclusive.
        unsafe { &mut *Self::MEMORY }
    }
}

#[cfg(not(target_os = "none"))]
impl Screen {
    pub(crate) fn new() -> Self {
        let palette = [Rgb::default(); PALETTE_COLORS];
        Self { memory: VideoMemory { palette, pixels: [[0; SCREEN_WIDTH]; SCREEN_HEIGHT] }.into() }
    }

    fn memory(&self) -> &VideoMemory {
        &self.memory
    }

    fn memory_mut(&mut self) -> &mut VideoMemory {
        &mut self.memory
    }
}

impl Screen {
    /// The palette.
    #[inline(always)]
    pub fn palette(&self) -> &Palette {
        &self.memory().palette
    }

    /// The palette, to change.
    #[inline(always)]
    pub fn palette_mut(&mut self) -> &mut Palette {
        &mut self.memory_mut().palette
    }

    /// The pixels.
    #[inline(always)]
    pub fn pixels(&self) -> &Framebuffer {
        &self.memory().pixels
    }

    /// The pixels, to change.
    #[inline(always)]
    pub fn pixels_mut(&mut self) -> &mut Framebuffer {
        &mut self.memory_mut().pixels
    }

    /// The pixels in fours, with the leftmost in the low byte: the cheapest way to fill rows.
    #[inline(always)]
    pub fn words_mut(&mut self) -> &mut [[u32; SCREEN_WIDTH / 4]; SCREEN_HEIGHT] {
        // SAFETY: the sizes match, any bytes are valid for both types, and the pixels lie at a
        // multiple of four in memory that is aligned to four.
        unsafe { &mut *core::ptr::from_mut(self.pixels_mut()).cast() }
    }

    /// Fills the screen with one colour.
    pub fn clear(&mut self, color: u8) {
        let word = u32::from_ne_bytes([color; 4]);
        for row in self.words_mut() {
            // Hiding the row stops the compiler from merging the unrolled stores into `memset`.
            *core::hint::black_box(row) = [word; SCREEN_WIDTH / 4];
        }
    }

    /// Finishes the picture, and sleeps until the display has taken it.
    #[inline]
    pub fn present(&mut self) {
        hardware::barrier();
        hardware::write(registers::PRESENT, 0u8);
        hardware::barrier();
    }
}

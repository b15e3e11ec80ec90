//! The framebuffer and the palette.

use crate::draw::View;
use crate::spec::{SCREEN_HEIGHT, SCREEN_WIDTH, memory, registers};
use crate::{Palette, hardware, sound};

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
///
/// `x` runs right and `y` down. Drawing is moved by the [camera](Self::set_camera) and cut to the
/// [clip rectangle](Self::set_clip), so any coordinates are safe. A colour is an index into the
/// palette, which starts all black.
#[derive(Debug)]
pub struct Screen {
    pub(crate) view: View,
    #[cfg(not(target_os = "none"))]
    memory: alloc::boxed::Box<VideoMemory>,
}

#[cfg(target_os = "none")]
impl Screen {
    const MEMORY: *mut VideoMemory = memory::PALETTE.start as usize as _;

    pub(crate) fn new() -> Self {
        Self { view: View::WHOLE }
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
        let palette = [crate::Rgb::BLACK; _];
        Self {
            view: View::WHOLE,
            memory: VideoMemory { palette, pixels: [[0; SCREEN_WIDTH]; SCREEN_HEIGHT] }.into(),
        }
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
    ///
    /// Cost: 7 cycles.
    #[inline(always)]
    pub fn palette(&self) -> &Palette {
        &self.memory().palette
    }

    /// The palette, to change.
    ///
    /// Cost: 7 cycles.
    #[inline(always)]
    pub fn palette_mut(&mut self) -> &mut Palette {
        &mut self.memory_mut().palette
    }

    /// The pixels.
    ///
    /// Cost: 7 cycles.
    #[inline(always)]
    pub fn pixels(&self) -> &Framebuffer {
        &self.memory().pixels
    }

    /// The pixels, to change.
    ///
    /// Cost: 7 cycles.
    #[inline(always)]
    pub fn pixels_mut(&mut self) -> &mut Framebuffer {
        &mut self.memory_mut().pixels
    }

    /// The pixels in fours, with the leftmost in the low byte: the cheapest way to fill rows.
    ///
    /// Cost: 7 cycles.
    #[inline(always)]
    pub fn words_mut(&mut self) -> &mut [[u32; SCREEN_WIDTH / 4]; SCREEN_HEIGHT] {
        // SAFETY: the sizes match, any bytes are valid for both types, and the pixels lie at a
        // multiple of four in memory that is aligned to four.
        unsafe { &mut *core::ptr::from_mut(self.pixels_mut()).cast() }
    }

    /// Fills the whole screen with one colour, whatever the clip rectangle.
    ///
    /// Cost: 25,000 cycles.
    pub fn clear(&mut self, color: u8) {
        const BLOCK: usize = 12 * SCREEN_WIDTH;
        for block in self.pixels_mut().as_flattened_mut().as_chunks_mut::<BLOCK>().0 {
            crate::draw::words::fill(block, u32::from_ne_bytes([color; 4]));
        }
    }

    /// Finishes the picture, and sleeps until the display has taken it. It also keeps effects and
    /// music going: see [`sound::update`].
    ///
    /// Cost: 11 cycles while no music or effect plays.
    #[inline]
    pub fn present(&mut self) {
        // Both sides of the sleep, since a picture may span several frames.
        sound::update();
        hardware::barrier();
        hardware::write(registers::PRESENT, 0u8);
        hardware::barrier();
        sound::update();
    }
}

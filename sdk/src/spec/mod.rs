//! The machine's contract: its limits, memory map, registers and prices, each written once.

pub mod cost;
pub mod input;
pub mod memory;
pub mod registers;
pub mod sound;

/// Frames in a second of machine time.
pub const FRAMES_PER_SECOND: u32 = 60;
/// The budget: cycles that the CPU runs in one frame.
pub const CYCLES_PER_FRAME: u32 = 1_000_000;
/// The CPU's clock, in hertz.
pub const CLOCK_HZ: u32 = CYCLES_PER_FRAME * FRAMES_PER_SECOND;

/// Pixels in a row of the screen.
pub const SCREEN_WIDTH: usize = 160;
/// Rows on the screen.
pub const SCREEN_HEIGHT: usize = 120;
/// Pixels on the screen, at one byte each.
pub const SCREEN_PIXELS: usize = SCREEN_WIDTH * SCREEN_HEIGHT;
/// Colours in the palette, at three bytes each.
pub const PALETTE_COLORS: usize = 256;

/// The longest boot parameter, in bytes.
pub const MAX_PARAMETER_BYTES: usize = 255;
/// The ELF section that holds a cartridge's manifest.
pub const MANIFEST_SECTION: &str = ".axel8.manifest";

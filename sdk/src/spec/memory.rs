//! The memory map.

/// A run of addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    /// The first address.
    pub start: u32,
    /// The address after the last.
    pub end: u32,
}

impl Region {
    const fn new(start: u32, end: u32) -> Self {
        Self { start, end }
    }

    /// The region's size in bytes.
    pub const fn size(self) -> usize {
        (self.end - self.start) as usize
    }

    /// Where `address` lies from the region's start, if all `bytes` from there are inside it.
    #[inline]
    pub const fn offset_of(self, address: u32, bytes: usize) -> Option<usize> {
        let offset = address.wrapping_sub(self.start) as usize;
        if bytes <= self.size() && offset <= self.size() - bytes { Some(offset) } else { None }
    }
}

/// The bottom of RAM. Touching it is a fault, which catches null pointers.
pub const GUARD: Region = Region::new(0, 0x10);
/// All the RAM that can be used: [`WORK_RAM`], [`PALETTE`] and [`FRAMEBUFFER`].
pub const RAM: Region = Region::new(GUARD.end, 0x1_0000);
/// RAM for statics, which lie at its top, and the stack, which grows down from under them.
pub const WORK_RAM: Region = Region::new(RAM.start, 0xB200);
/// Red, green and blue of each colour.
pub const PALETTE: Region = Region::new(WORK_RAM.end, 0xB500);
/// The pixels, row by row from the top left.
pub const FRAMEBUFFER: Region = Region::new(PALETTE.end, RAM.end);
/// The device registers.
pub const REGISTERS: Region = Region::new(0x2_0000, 0x2_0100);
/// Memory that is kept between plays.
pub const SAVE: Region = Region::new(0x3_0000, 0x3_0400);
/// The cartridge's code and constants. Unloaded bytes read as zero.
pub const ROM: Region = Region::new(0x10_0000, 0x50_0000);
/// Where `--data` loads a file. It begins in the last megabyte of [`ROM`], and runs on past it.
pub const DATA: Region = Region::new(0x40_0000, 0x80_0000);
/// [`ROM`] and [`DATA`] together, which a load reads as one.
pub const READ_ONLY: Region = Region::new(ROM.start, DATA.end);

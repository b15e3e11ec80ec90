//! The device registers. Using one at another size or in another direction is a fault.
//!
//! The sound channels' registers are in [`sound`](super::sound).

use super::memory::REGISTERS;

const BASE: u32 = REGISTERS.start;

/// Write a byte: the picture is finished, and the CPU sleeps to the end of the frame.
pub const PRESENT: u32 = BASE;
/// Write a byte: text for the host's standard output.
pub const LOG: u32 = BASE + 0x01;
/// Write a byte: stop, with that exit status.
pub const EXIT: u32 = BASE + 0x02;
/// Write a byte: frames a picture, 1 or 2, from the next picture on. Other values fault.
pub const RATE: u32 = BASE + 0x03;
/// Read a `u32`: cycles spent on this picture before this instruction, saturating.
pub const CYCLES: u32 = BASE + 0x04;
/// Read a `u32`: frames that have ended since reset.
pub const FRAME: u32 = BASE + 0x08;
/// Read a `u32`: what the previous picture cost, saturating.
pub const LAST_CYCLES: u32 = BASE + 0x0C;
/// Read a `u32`: by how many frames the previous picture was late.
pub const LATE: u32 = BASE + 0x10;
/// Read a `u32`: how many bytes `--data` loaded.
pub const DATA_LENGTH: u32 = BASE + 0x14;
/// Read a byte: the length of the boot parameter.
pub const PARAMETER_LENGTH: u32 = BASE + 0x18;
/// Write a byte: which byte of the boot parameter [`PARAMETER_BYTE`] shows.
pub const PARAMETER_INDEX: u32 = BASE + 0x19;
/// Read a byte: the chosen byte of the boot parameter, or 0 past its end.
pub const PARAMETER_BYTE: u32 = BASE + 0x1A;
/// Read a byte: the frames a picture that apply to this picture.
pub const CURRENT_RATE: u32 = BASE + 0x1B;
/// Write a byte: adds it to the panic message.
pub const PANIC_TEXT: u32 = BASE + 0x1C;
/// Write a byte: stop with a panic.
pub const PANIC: u32 = BASE + 0x1D;
/// Write a byte: leave the innermost profiler zone.
pub const ZONE_LEAVE: u32 = BASE + 0x1E;
/// Write a `u32`: enter a profiler zone. The value is the address of its name, ended by a zero.
pub const ZONE_ENTER: u32 = BASE + 0x20;
/// Read a byte: the pointer's column.
pub const POINTER_X: u32 = BASE + 0x24;
/// Read a byte: the pointer's row.
pub const POINTER_Y: u32 = BASE + 0x25;
/// Read a byte: what pad 0 is played with, as a [`Device`](super::input::Device). The other pads'
/// follow.
pub const PAD_DEVICES: u32 = BASE + 0x28;

/// The first of five blocks of button registers: one for each pad, then one for the pointer.
pub const BUTTONS: u32 = BASE + 0x40;
/// Bytes from one block of button registers to the next.
pub const BUTTONS_STRIDE: u32 = 8;
/// Read a `u16` at this offset in a block: buttons that are down, or were tapped since the
/// previous picture began.
pub const HELD: u32 = 0;
/// Read a `u16` at this offset in a block: buttons that went down since the previous picture began.
pub const PRESSED: u32 = 2;
/// Read a `u16` at this offset in a block: buttons that came up since the previous picture began.
pub const RELEASED: u32 = 4;

//! What the cartridge was started with, and how it stops.

use crate::hardware::{ON_MACHINE, read, write};
use crate::spec::{MAX_PARAMETER_BYTES, memory, registers};

/// A copy of the boot parameter: the text given to `--param`.
#[derive(Debug)]
pub struct Parameter {
    bytes: [u8; MAX_PARAMETER_BYTES],
    length: u8,
}

impl Parameter {
    /// Reads it from the machine.
    ///
    /// Cost: 1,200 cycles for 5 bytes.
    pub fn read() -> Self {
        let length = read(registers::PARAMETER_LENGTH);
        let mut bytes = [0; MAX_PARAMETER_BYTES];
        for (index, byte) in (0..length).zip(&mut bytes) {
            write(registers::PARAMETER_INDEX, index);
            *byte = read(registers::PARAMETER_BYTE);
        }
        Self { bytes, length }
    }

    /// The text.
    ///
    /// Cost: 120 cycles for 5 bytes.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length.into()]).unwrap_or_default()
    }
}

/// The file given to `--data`, in ROM. It is empty if there was none.
///
/// Cost: 15 cycles.
pub fn data() -> &'static [u8] {
    if !ON_MACHINE {
        return &[];
    }
    let length = read::<u32>(registers::DATA_LENGTH) as usize;
    // SAFETY: the machine loaded `length` bytes there, and ROM never changes.
    unsafe { core::slice::from_raw_parts(memory::DATA.start as usize as *const u8, length) }
}

/// Stops the machine. A headless run exits with this status.
pub fn exit(status: u8) -> ! {
    #[cfg(not(any(target_os = "none", target_family = "wasm")))]
    std::process::exit(status.into());
    #[cfg(any(target_os = "none", target_family = "wasm"))]
    loop {
        write(registers::EXIT, status);
    }
}

//! The register file.

/// The registers as they are stored. `x0` is never read from here.
pub(crate) type Registers = [u32; 32];

/// The stack pointer's number.
pub(super) const SP: u8 = 2;
/// Where a write to `x0` goes, so that no instruction has to test for it.
pub(super) const DISCARD: u8 = 32;

/// The registers while the CPU runs. Any byte indexes it, so no access needs a bounds check.
pub(super) struct RegisterFile([u32; 256]);

impl RegisterFile {
    pub fn new(stored: &Registers) -> Self {
        let mut file = [0; 256];
        file[1..stored.len()].copy_from_slice(&stored[1..]);
        Self(file)
    }

    pub fn stored(&self) -> Registers {
        core::array::from_fn(|index| self.0[index])
    }

    #[inline(always)]
    pub fn get(&self, index: u8) -> u32 {
        self.0[usize::from(index)]
    }

    #[inline(always)]
    pub fn set(&mut self, index: u8, value: u32) {
        self.0[usize::from(index)] = value;
    }
}

//! Access to the device registers. On the host, reads give zero and writes do nothing.

/// Whether this build is a cartridge, and not a host's test or tool.
pub(crate) const ON_MACHINE: bool = cfg!(target_os = "none");

/// Reads a register. `address` must come from [`crate::spec`].
#[inline(always)]
pub(crate) fn read<T: Default>(address: u32) -> T {
    if !ON_MACHINE {
        return T::default();
    }
    // SAFETY: registers lie outside all Rust objects, and each is read as a plain integer.
    unsafe { (address as usize as *const T).read_volatile() }
}

/// Writes a register. `address` must come from [`crate::spec`].
#[inline(always)]
pub(crate) fn write<T>(address: u32, value: T) {
    if ON_MACHINE {
        // SAFETY: registers lie outside all Rust objects, so the write cannot disturb one.
        unsafe { (address as usize as *mut T).write_volatile(value) }
    }
}

/// Sends text to a register, one byte at a time.
pub(crate) fn write_text(address: u32, text: &str) {
    text.bytes().for_each(|byte| write(address, byte));
}

/// Keeps the compiler from moving any access to memory across this point.
#[inline(always)]
pub(crate) fn barrier() {
    #[cfg(target_os = "none")]
    // SAFETY: the block is empty.
    unsafe {
        core::arch::asm!("", options(nostack, preserves_flags));
    }
}

//! Bytes on their way from the script. A function that takes a `Box` of them frees it.

use alloc::{boxed::Box, string::String, vec, vec::Vec};

pub type Buffer = Vec<u8>;

/// A buffer for the script to fill.
#[unsafe(no_mangle)]
extern "C" fn buffer_new(length: usize) -> Box<Buffer> {
    vec![0; length].into()
}

/// Where a buffer's bytes are.
#[unsafe(no_mangle)]
extern "C" fn buffer_address(buffer: &mut Buffer) -> *mut u8 {
    buffer.as_mut_ptr()
}

pub fn text_of(buffer: &[u8]) -> String {
    String::from_utf8_lossy(buffer).into_owned()
}

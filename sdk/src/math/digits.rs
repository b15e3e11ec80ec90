//! Decimal digits, for far less than `core::fmt` costs.

/// A short piece of ASCII text that is written from its end.
pub(crate) struct Digits {
    bytes: [u8; 16],
    start: usize,
}

impl Digits {
    #[inline]
    pub fn new() -> Self {
        Self { bytes: [0; _], start: 16 }
    }

    #[inline]
    pub fn prepend(&mut self, character: u8) {
        self.start -= 1;
        self.bytes[self.start] = character & 0x7F;
    }

    /// Prepends `value`, padded with zeros to `width` digits.
    #[inline]
    pub fn prepend_number(&mut self, mut value: u32, width: usize) {
        let padded_start = self.start - width;
        while value != 0 || self.start > padded_start {
            self.prepend(b'0' + (value % 10) as u8);
            value /= 10;
        }
    }

    #[inline]
    pub fn as_str(&self) -> &str {
        // SAFETY: `prepend` stores only ASCII.
        unsafe { str::from_utf8_unchecked(&self.bytes[self.start..]) }
    }
}

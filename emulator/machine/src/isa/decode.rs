//! From a word to its operation and operands.

use super::{Format, Operation};

/// A decoded instruction. Which register fields mean anything depends on its [`Format`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    /// What it does.
    pub operation: Operation,
    /// The destination register.
    pub rd: u8,
    /// The first source register.
    pub rs1: u8,
    /// The second source register.
    pub rs2: u8,
    /// The immediate, sign-extended. One that is relative to the instruction has its address added.
    pub immediate: u32,
}

/// Each operation's fixed bits and their values, side by side so that searching them is quick.
const PATTERNS: &[(u32, u32); Operation::ALL.len()] = &{
    let mut patterns = [(0, 0); Operation::ALL.len()];
    let mut row = 0;
    while row < patterns.len() {
        patterns[row] = (Operation::ALL[row].format().fixed_bits(), Operation::ALL[row].bits());
        row += 1;
    }
    patterns
};

impl Instruction {
    /// Decodes the word found at `address`.
    pub fn decode(word: u32, address: u32) -> Self {
        let field = |low: u32, bits: u32| word >> low & ((1 << bits) - 1);
        let top = |low: u32| (word as i32 >> low) as u32;
        let row = PATTERNS.iter().position(|&(fixed, bits)| word & fixed == bits);
        let operation = row.map_or(Operation::Illegal, |row| Operation::ALL[row]);
        let immediate = match operation.format() {
            Format::Register | Format::Unary => 0,
            Format::Immediate | Format::Offset | Format::Fence => top(20),
            Format::Shift => field(20, 5),
            Format::Store => top(25) << 5 | field(7, 5),
            Format::Upper => top(12) << 12,
            Format::UpperRelative => address.wrapping_add(top(12) << 12),
            Format::Branch => address.wrapping_add(
                top(31) << 12 | field(7, 1) << 11 | field(25, 6) << 5 | field(8, 4) << 1,
            ),
            Format::Jump => address.wrapping_add(
                top(31) << 20 | field(12, 8) << 12 | field(20, 1) << 11 | field(21, 10) << 1,
            ),
            Format::Bare => word,
        };
        let [rd, rs1, rs2] = [7, 15, 20].map(|low| field(low, 5) as u8);
        Self { operation, rd, rs1, rs2, immediate }
    }
}

impl Format {
    /// The bits of a word that name the operation.
    pub const fn fixed_bits(self) -> u32 {
        match self {
            Self::Upper | Self::UpperRelative | Self::Jump => 0x0000_007F,
            Self::Immediate | Self::Offset | Self::Store | Self::Branch | Self::Fence => {
                0x0000_707F
            }
            Self::Register | Self::Shift => 0xFE00_707F,
            Self::Unary => 0xFFF0_707F,
            Self::Bare => 0xFFFF_FFFF,
        }
    }
}

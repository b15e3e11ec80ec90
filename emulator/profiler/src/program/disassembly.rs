//! Instructions as text, spelled as by `objdump -M no-aliases`.

use super::{Program, as_written};
use axel8_machine::isa::{Format, Instruction, Operation};

const REGISTERS: [&str; 32] = [
    "zero", "ra", "sp", "gp", "tp", "t0", "t1", "t2", "s0", "s1", "a0", "a1", "a2", "a3", "a4",
    "a5", "a6", "a7", "s2", "s3", "s4", "s5", "s6", "s7", "s8", "s9", "s10", "s11", "t3", "t4",
    "t5", "t6",
];

impl Program<'_> {
    /// The instruction at `address`, with the name of the function that it calls.
    pub(crate) fn disassemble(&self, address: u32) -> String {
        let instruction = self.instruction(address);
        let mnemonic = match instruction.operation {
            Operation::Illegal => ".word",
            operation => operation.mnemonic(),
        };
        let text = format!("{mnemonic:<7} {}", operands(instruction, address));
        match self.jump_target(address).filter(|target| self.starts.contains(target)) {
            Some(target) => format!("{text}  # {}", as_written(&self.function_name(target))),
            None => text.trim_end().into(),
        }
    }
}

fn operands(instruction: Instruction, address: u32) -> String {
    let Instruction { operation, rd, rs1, rs2, immediate } = instruction;
    let [rd, rs1, rs2] = [rd, rs1, rs2].map(|number| REGISTERS[usize::from(number)]);
    let signed = immediate as i32;
    match operation.format() {
        Format::Register => format!("{rd}, {rs1}, {rs2}"),
        Format::Immediate => format!("{rd}, {rs1}, {signed}"),
        Format::Shift => format!("{rd}, {rs1}, {immediate:#x}"),
        Format::Unary => format!("{rd}, {rs1}"),
        Format::Offset => format!("{rd}, {signed}({rs1})"),
        Format::Store => format!("{rs2}, {signed}({rs1})"),
        Format::Branch => format!("{rs1}, {rs2}, {immediate:#x}"),
        Format::Upper => format!("{rd}, {:#x}", immediate >> 12),
        Format::UpperRelative => format!("{rd}, {:#x}", immediate.wrapping_sub(address) >> 12),
        Format::Jump => format!("{rd}, {immediate:#x}"),
        Format::Fence => format!("{}, {}", fence_set(immediate >> 4), fence_set(immediate)),
        Format::Bare if operation == Operation::Illegal => format!("{immediate:#010x}"),
        Format::Bare => String::new(),
    }
}

fn fence_set(bits: u32) -> String {
    let kinds = "iorw".chars().zip([8, 4, 2, 1]).filter(|(_, bit)| bits & bit != 0);
    let set: String = kinds.map(|(letter, _)| letter).collect();
    if set.is_empty() { "0".into() } else { set }
}

//! Each instruction's result and cycles, against the manual's words worked in wide integers.

use crate::start;
use axel8_machine::isa::Operation;
use axel8_machine::{Input, Machine};

/// Both sides of each boundary between widths, and a few values with busy bits.
fn operands() -> Vec<i64> {
    let around = [8, 16, 24]
        .into_iter()
        .flat_map(|bits| [(1 << bits) - 1, 1 << bits, -(1 << bits), -(1 << bits) - 1]);
    around
        .chain([
            0,
            1,
            -1,
            31,
            33,
            0x80,
            0x8000,
            i32::MAX.into(),
            i32::MIN.into(),
            0x1200_5678,
            -0x0BAD_F00D,
        ])
        .collect()
}

fn width(value: i64) -> i64 {
    (1..4).find(|bytes| (-(1 << (8 * bytes))..1 << (8 * bytes)).contains(&value)).unwrap_or(4)
}

fn unsigned(value: i64) -> i64 {
    value.rem_euclid(1 << 32)
}

fn wrapped(value: i128) -> i64 {
    ((value + (1 << 31)).rem_euclid(1 << 32) - (1 << 31)) as i64
}

/// The result and the cycles of a computing instruction, named by its register form.
fn expected(name: &str, a: i64, b: i64) -> (i64, i64) {
    let [x, y, ux, uy] = [a, b, unsigned(a), unsigned(b)].map(i128::from);
    let shift = uy % 32;
    let bit = |index: &i128| ux >> index & 1 == 1;
    let bytes = |map: fn(i128, i128) -> i128| {
        (0..4).map(|index| map(ux >> (8 * index) & 255, 8 * index)).sum()
    };
    let result = wrapped(match name {
        "add" => x + y,
        "sub" => x - y,
        "slt" => (x < y).into(),
        "sltu" => (ux < uy).into(),
        "min" => x.min(y),
        "max" => x.max(y),
        "minu" => ux.min(uy),
        "maxu" => ux.max(uy),
        "and" => x & y,
        "or" => x | y,
        "xor" => x ^ y,
        "andn" => x & !y,
        "orn" => x | !y,
        "xnor" => !x ^ y,
        "sll" => ux << shift,
        "srl" => ux >> shift,
        "sra" => x >> shift,
        "rol" => ux << shift | ux >> (32 - shift),
        "ror" => ux >> shift | ux << (32 - shift),
        "sext.b" => (ux + 0x80) % 0x100 - 0x80,
        "sext.h" => (ux + 0x8000) % 0x1_0000 - 0x8000,
        "zext.h" => ux % 0x1_0000,
        "rev8" => bytes(|byte, at| byte << (24 - at)),
        "orc.b" => bytes(|byte, at| (byte.min(1) * 255) << at),
        "clz" => (0..32).rev().take_while(|index| !bit(index)).count() as i128,
        "ctz" => (0..32).take_while(|index| !bit(index)).count() as i128,
        "cpop" => (0..32).filter(bit).count() as i128,
        "mul" => x * y,
        "mulh" => (x * y) >> 32,
        "mulhsu" => (x * uy) >> 32,
        "mulhu" => (ux * uy) >> 32,
        "div" | "divu" if b == 0 => -1,
        "rem" | "remu" if b == 0 => x,
        "div" => x / y,
        "divu" => ux / uy,
        "rem" => x % y,
        "remu" => ux % uy,
        _ => panic!("no reference for {name}"),
    });
    let cycles = match &name[..name.len().min(3)] {
        "add" | "sub" | "slt" | "min" | "max" => width(a).max(width(b)),
        "clz" | "ctz" | "cpo" => width(a),
        "mul" => 2 * width(a) * width(b),
        "div" | "rem" => 16 * width(a) * width(b),
        _ => width(result),
    };
    (result, cycles)
}

pub const REGISTER_FORMS: &str = "add sub slt sltu min max minu maxu and or xor andn orn xnor sll srl sra rol ror mul mulh mulhsu mulhu div divu rem remu";
pub const UNARY_FORMS: &str = "sext.b sext.h zext.h rev8 orc.b clz ctz cpop";
pub const IMMEDIATE_FORMS: &str = "addi slti sltiu andi ori xori";
pub const SHIFT_FORMS: &str = "slli srli srai rori";
pub const BRANCHES: &str = "beq bne blt bge bltu bgeu";
pub const LOADS: &str = "lb lbu lh lhu lw";
pub const STORES: &str = "sb sh sw";

/// One instruction, which reads `a1` and `a2` and writes `a0`, and then a fault that costs nothing.
struct Trial(Machine, String);

impl Trial {
    fn new(instruction: &str) -> Self {
        let data = ".byte 0x81, 0x92, 0xA3, 0xB4, 0x45, 0x56, 0x67, 0x78";
        Self(
            start(&format!("{instruction}\nebreak\nthere: ebreak\n{data}\n.data\n{data}")),
            instruction.into(),
        )
    }

    #[track_caller]
    fn check(&self, a: i64, b: i64, result_and_cycles: (i64, i64)) -> Machine {
        let mut machine = self.0.clone();
        machine.set_register(11, a as u32);
        machine.set_register(12, b as u32);
        machine.run_frame(&Input::default());
        assert!(crate::fault_of(&machine).starts_with("breakpoint"), "{}", self.1);
        let actual = (i64::from(machine.register(10) as i32), machine.picture_cycles() as i64);
        assert_eq!(actual, result_and_cycles, "{} with {a:#x} and {b:#x}", self.1);
        machine
    }
}

fn pairs() -> impl Iterator<Item = (i64, i64)> {
    operands().into_iter().flat_map(|a| operands().into_iter().map(move |b| (a, b)))
}

#[test]
fn these_tests_name_every_instruction() {
    let lists =
        [REGISTER_FORMS, UNARY_FORMS, IMMEDIATE_FORMS, SHIFT_FORMS, BRANCHES, LOADS, STORES];
    let mut tested: Vec<_> = lists
        .iter()
        .chain(&["lui auipc jal jalr fence ebreak illegal"])
        .flat_map(|list| list.split(' '))
        .collect();
    let mut all: Vec<_> = Operation::ALL.iter().map(|operation| operation.mnemonic()).collect();
    tested.sort_unstable();
    all.sort_unstable();
    assert_eq!(tested, all);
}

#[test]
fn register_forms() {
    for name in REGISTER_FORMS.split(' ') {
        let trial = Trial::new(&format!("{name} a0, a1, a2"));
        pairs().for_each(|(a, b)| _ = trial.check(a, b, expected(name, a, b)));
    }
}

#[test]
fn unary_forms() {
    for name in UNARY_FORMS.split(' ') {
        let trial = Trial::new(&format!("{name} a0, a1"));
        operands().into_iter().for_each(|a| _ = trial.check(a, -1, expected(name, a, 0)));
    }
}

#[test]
fn immediate_forms() {
    let immediates = [0, -1, 255, 256, -256, -257, 2047, -2048];
    for (names, values) in [(IMMEDIATE_FORMS, &immediates[..]), (SHIFT_FORMS, &[0, 1, 8, 31])] {
        for (name, &b) in names.split(' ').flat_map(|name| values.iter().map(move |b| (name, b))) {
            let trial = Trial::new(&format!("{name} a0, a1, {b}"));
            operands()
                .into_iter()
                .for_each(|a| _ = trial.check(a, 0, expected(&name.replace('i', ""), a, b)));
        }
    }
}

#[test]
fn upper_immediates() {
    for upper in
        [0, 0xF, 0x10, 0xFFF, 0x1000, 0x7FFFF, 0x80000, 0xFEFFF, 0xFF000, 0xFFF00, 0xFFFEF, 0xFFFF0]
    {
        for (name, base) in [("lui", 0), ("auipc", 0x10_0000)] {
            let result = wrapped(base + (upper << 12));
            Trial::new(&format!("{name} a0, {upper}")).check(0, 0, (result, width(result)));
        }
    }
}

#[test]
fn a_result_for_x0_is_paid_for_and_lost() {
    let machine = Trial::new("xor zero, a1, a2\nmv a0, zero").check(1 << 24, 1, (0, 4 + 1));
    assert_eq!(machine.register(0), 0);
}

#[test]
fn branches() {
    for name in BRANCHES.split(' ') {
        let trial = Trial::new(&format!("{name} a1, a2, there"));
        for (a, b) in pairs() {
            let (x, y) = if name.ends_with('u') { (unsigned(a), unsigned(b)) } else { (a, b) };
            let taken = match &name[..3] {
                "beq" => x == y,
                "bne" => x != y,
                "blt" => x < y,
                _ => x >= y,
            };
            let machine = trial.check(a, b, (0, width(a).max(width(b)) + i64::from(taken)));
            assert_eq!(machine.pc(), if taken { 0x10_0008 } else { 0x10_0004 }, "{name} {a} {b}");
        }
    }
}

#[test]
fn jumps_and_fence() {
    assert_eq!(Trial::new("jal a0, there").check(0, 0, (0x10_0004, 3)).pc(), 0x10_0008);
    assert_eq!(Trial::new("jalr a0, -3(a1)").check(0x10_000C, 0, (0x10_0004, 3)).pc(), 0x10_0008);
    assert_eq!(Trial::new("jalr a1, (a1)").check(0x10_0008, 0, (0, 3)).register(11), 0x10_0004);
    Trial::new("fence").check(0, 0, (0, 1));
}

#[test]
fn loads_at_every_alignment_from_ram_and_rom() {
    const BYTES: i128 = 0x7867_5645_B4A3_9281;
    for (name, bytes) in LOADS.split(' ').zip([1, 1, 2, 2, 4]) {
        let trial = Trial::new(&format!("{name} a0, -9(a1)"));
        for (base, extra) in [(0x8000, 0), (0x10_000C, 1)] {
            for offset in 0..=4 {
                let value = BYTES >> (8 * offset);
                let size = 1 << (8 * bytes);
                let sign = if name.ends_with('u') { 0 } else { size / 2 };
                trial.check(
                    base + offset + 9,
                    0,
                    (wrapped((value + sign) % size - sign), 1 + bytes + extra),
                );
            }
        }
    }
}

#[test]
fn stores_at_every_alignment_to_ram_and_save_memory() {
    for (name, bytes) in STORES.split(' ').zip([1, 2, 4]) {
        let trial = Trial::new(&format!("{name} a2, -2047(a1)"));
        for address in [0x21, 0x22, 0x23, 0xB1FF, 0xFFFA, 0x3_0001, 0x3_03FA] {
            let machine = trial.check(address + 2047, 0x0403_0201, (0, 1 + bytes));
            for index in -1..5 {
                let expected = if index < bytes { index as u8 } else { 255 }.wrapping_add(1);
                assert_eq!(
                    machine.peek((address + index) as u32),
                    Some(expected),
                    "{name} at {address:#x}"
                );
            }
        }
    }
}

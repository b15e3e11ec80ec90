//! Random programs: against QEMU, between our two interpreters, and for the host's safety.

use crate::instructions::*;
use axel8_machine::{Access, Counting, Engine, Input, Jump, Machine, Probe, Status, Tally};
use axel8_tests::assembly::{assemble, bare_elf, machine_for};
use axel8_tests::property_cases;
use fastrand::Rng;
use std::{fs, process::Command};

/// An instruction on the first few registers. `x31` points at 512 bytes of data, `x28` into them,
/// and `x30` at code.
fn instruction(random: &mut Rng, registers: u8) -> String {
    let [rd, rs1, rs2] = [(); 3].map(|()| format!("x{}", random.u8(..registers)));
    let immediate = random.i32(-2048..2048) >> random.u8(..14);
    let offset = random.u32(..380) >> random.choice([0, 0, 9]).unwrap();
    let kind = random.u8(..23);
    let mut pick =
        |names: &'static str| random.choice(names.split(' ').collect::<Vec<_>>()).unwrap();
    match kind {
        0..6 => format!("{} {rd}, {rs1}, {rs2}", pick(REGISTER_FORMS)),
        6 => format!("{} {rd}, {rs1}", pick(UNARY_FORMS)),
        7..10 => format!("{} {rd}, {rs1}, {immediate}", pick(IMMEDIATE_FORMS)),
        10 | 11 => format!("{} {rd}, {rs1}, {}", pick(SHIFT_FORMS), offset % 32),
        12 => format!("{} {rd}, {}", pick("lui auipc"), random.u32(..1 << 20)),
        13 | 14 => format!("{} {rd}, {offset}({})", pick(LOADS), pick("x30 x31")),
        15 | 16 => format!("{} {rs2}, {offset}(x31)", pick(STORES)),
        17 | 18 => format!("{} {rs1}, {rs2}, . + {}", pick(BRANCHES), 4 + offset % 4 * 4),
        19 => format!("jal {rd}, . + {}", 4 + offset % 3 * 4),
        20 => format!("addi x28, x31, {}\n{} {rd}, 0(x28)", offset % 64, pick(LOADS)),
        21 => format!("{} {rd}, {rs1}, {rs2}", pick("add and or mul sub")),
        _ => format!("addi {rd}, {rs1}, {immediate}"),
    }
}

/// A program that runs random code `turns` times, and leaves its registers in its data.
fn program(seed: u64, turns: u32, ending: &str) -> Vec<u8> {
    let mut random = Rng::with_seed(seed);
    let mut lines: Vec<String> = (1..28)
        .map(|index| format!("li x{index}, {}", random.i32(..) >> random.u8(..32)))
        .collect();
    lines.push(format!("la x30, _start\nla x31, data\nli x29, {turns}\nagain: mv x28, x31"));
    // With few registers, most instructions use the results of those just before them.
    let registers = random.u8(4..28);
    for _ in 0..70 {
        lines.push(format!(
            "li x{}, {}",
            random.u8(1..registers),
            random.i32(..) >> random.u8(..32)
        ));
        lines.extend((0..10).map(|_| instruction(&mut random, registers)));
        // A jump through a register, into the middle of straight code.
        lines.push(format!("nop\nnop\nnop\nauipc x28, 0\njalr {}(x28)", 8 + 4 * random.u8(..4)));
        lines.extend((0..3).map(|_| format!("add x{}, x1, x2", random.u8(1..3))));
        lines.push("add x3, x1, x2\nmv x28, x31".into());
    }
    lines.push("nop\nnop\nnop\naddi x29, x29, -1\nbeqz x29, 1f\njump again, x28\n1:".into());
    lines.extend((0..32).map(|index| format!("sw x{index}, {}(x31)", 384 + 4 * index)));
    lines.push(format!("{ending}\n.data\ndata: .zero 512"));
    assemble(&lines.join("\n"))
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs qemu-riscv32; .ci/run runs it"]
fn results_match_qemu() {
    const PRINT_DATA: &str =
        "li a0, 1\nmv a1, x31\nli a2, 512\nli a7, 64\necall\nli a0, 0\nli a7, 93\necall";
    let folder = tempfile::tempdir().unwrap();
    for seed in 0..property_cases(200) {
        let elf = program(seed, 3, PRINT_DATA);
        let path = folder.path().join("program");
        fs::write(&path, &elf).unwrap();
        fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
        let qemu = Command::new("qemu-riscv32")
            .args(["-cpu", "rv32,zbb=true"])
            .arg(path)
            .output()
            .unwrap();
        assert!(qemu.status.success(), "{qemu:?}");

        // Our machine stops at the first `ecall`.
        let mut machine = machine_for(&elf);
        machine.run_frame(&Input::default());
        let data: Vec<u8> = (0x8000..0x8200).filter_map(|address| machine.peek(address)).collect();
        assert_eq!(data, qemu.stdout, "seed {seed}");
    }
}

/// Sums all that it is told, and has each instruction counted under its place in ROM.
#[derive(Default)]
struct Witness {
    sum: u64,
    /// How often each instruction was about to run, which only the stepper tells.
    arrivals: Vec<u64>,
    /// How often it was asked for a tally. The stepper asks at every instruction.
    questions: u64,
}

impl Witness {
    fn note(&mut self, value: u64) {
        self.sum = (self.sum.rotate_left(5) ^ value).wrapping_mul(0x2545_F491_4F6C_DD1D);
    }
}

fn word_at(pc: u32) -> usize {
    pc.wrapping_sub(0x10_0000) as usize / 4
}

impl Probe for Witness {
    const COUNTS: bool = true;

    fn pauses_before(&mut self, pc: u32) -> bool {
        self.arrivals.get_mut(word_at(pc)).into_iter().for_each(|count| *count += 1);
        false
    }

    fn tally_for(&mut self, pc: u32) -> usize {
        self.questions += 1;
        word_at(pc)
    }

    fn accessed(&mut self, access: Access, cycles: u64, sp: u32) {
        self.note(u64::from(access.address ^ sp) << 32 | cycles);
    }

    fn jumped(&mut self, jump: Jump) {
        self.note(u64::from(jump.to + jump.from + u32::from(jump.link)) << 32 | u64::from(jump.sp));
    }

    fn jumped_quickly(&mut self, jump: Jump) -> Option<usize> {
        (!jump.to.is_multiple_of(32)).then(|| {
            self.jumped(jump);
            word_at(jump.to)
        })
    }
}

/// Runs a machine on each engine, with a probe and without, and requires the same of all four.
fn run_four_ways(machine: Machine, frames: usize, seed: u64) -> Machine {
    const WORDS: usize = 2000;
    let mut plain = machine.clone().with_engine(Engine::Threaded).unwrap();
    let mut counted = plain.clone();
    let mut stepped = machine.with_engine(Engine::Stepper).unwrap();
    let mut watched = stepped.clone();
    let mut fast = Counting::new(plain.cartridge().clone(), Witness::default());
    let mut slow = Witness { arrivals: vec![0; WORDS], ..Witness::default() };
    for _ in 0..frames {
        plain.run_frame(&Input::default());
        counted.run_frame_counting(&Input::default(), &mut fast);
        stepped.run_frame(&Input::default());
        watched.run_frame_with(&Input::default(), &mut slow);
        assert_eq!(fast.probe.sum, slow.sum, "seed {seed}");
        for other in [&counted, &stepped, &watched] {
            assert!(
                plain.state() == other.state() && plain.frame() == other.frame(),
                "seed {seed}"
            );
        }
    }

    let tallies: Vec<_> =
        (0..WORDS).map(|word| fast.tallies.take(word).unwrap_or_default()).collect();
    let mut runs: Vec<u64> = tallies.iter().map(|tally| tally.runs).collect();
    if let Status::Faulted(fault) = plain.status() {
        runs.get_mut(word_at(fault.pc)).into_iter().for_each(|count| *count += 1);
    }
    assert!(runs == slow.arrivals, "seed {seed}");
    if plain.pictures() == 0 {
        let cycles = tallies.iter().map(Tally::cycles).sum::<u64>();
        assert_eq!(cycles, plain.picture_cycles(), "seed {seed}");
    }
    plain
}

#[test]
fn both_interpreters_stop_each_frame_at_the_same_instruction() {
    for seed in 0..property_cases(30) {
        let machine = run_four_ways(machine_for(&program(seed, 100_000, "")), 3, seed);
        assert_eq!(*machine.status(), Status::Running);
    }
}

#[test]
fn each_engine_is_the_one_that_was_chosen() {
    let machine = machine_for(&program(0, 100_000, ""));
    let [stepper, threaded] = [Engine::Stepper, Engine::Threaded].map(|engine| {
        let mut counting = Counting::new(machine.cartridge().clone(), Witness::default());
        let mut machine = machine.clone().with_engine(engine).unwrap();
        machine.run_frame_counting(&Input::default(), &mut counting);
        counting.probe.questions
    });
    // Some jumps of this program go to the stepper, and no straight code does.
    assert!(threaded * 4 < stepper, "{threaded} questions against {stepper}");
}

/// Handlers run up to 16,384 instructions between returns. As calls, each would take 16 bytes of
/// stack or more, and so 256 KB. The engine's own needs are two copies of RAM at most.
#[test]
fn the_threaded_engine_runs_for_long_on_a_small_stack() {
    let tight_loop = assemble(&format!("1: {}j 1b", "add x1, x2, x3\n".repeat(500)));
    let programs = (0..10).map(|seed| program(seed, 100_000, "")).chain([tight_loop]);
    for elf in programs {
        let mut machine = machine_for(&elf).with_engine(Engine::Threaded).unwrap();
        let run = move || {
            (0..10).for_each(|_| _ = machine.run_frame(&Input::default()));
            machine.frames()
        };
        let thread = std::thread::Builder::new().stack_size(192 << 10).spawn(run).unwrap();
        assert_eq!(thread.join().unwrap(), 10);
    }
}

#[test]
fn random_words_harm_nothing() {
    use axel8_machine::isa::Operation;
    let mut cycles = 0;
    for seed in 0..property_cases(300) {
        let mut random = Rng::with_seed(seed);
        let mut word = || {
            let operation = *random.choice(Operation::ALL).unwrap();
            // Short offsets half the time, so that jumps often land in the code.
            let operands = random.u32(..) & if random.bool() { 0x01C0_0DFF } else { u32::MAX };
            operation.bits() | operands & !operation.format().fixed_bits()
        };
        let code: Vec<u8> = (0..200).flat_map(|_| word().to_le_bytes()).collect();
        let start = machine_for(&bare_elf(0x10_0000, &[(0x10_0000, &code, 800)]));
        for entry in [0, 200, 400, 790, 796, 800] {
            let mut machine = start.clone();
            let bases = [0x10, 0xFFFF, 0x2_0000, 0x2_0080, 0x3_0000, 0x10_0100, 0x4F_FFFC];
            (1..32).for_each(|index| machine.set_register(index, random.choice(bases).unwrap()));
            machine.set_pc(0x10_0000 + entry);
            cycles += run_four_ways(machine, 1, seed).picture_cycles();
        }
    }
    assert!(cycles > 100_000, "hardly anything ran: {cycles}");
}

#[test]
fn random_writes_to_the_registers_harm_nothing() {
    // The three stores, each followed by a picture's end.
    let elf = assemble(
        "sb a1, (a0)\nsb zero, (gp)\nsh a1, (a0)\nsb zero, (gp)\nsw a1, (a0)\nsb zero, (gp)",
    );
    let mut machine = machine_for(&elf);
    let mut random = Rng::with_seed(1);
    let mut taken = 0;
    let mut heard = 0;
    for _ in 0..property_cases(20_000) {
        let mut trial = machine.clone();
        for (index, value) in [
            (3, 0x2_0000),
            (10, 0x2_0000 + random.u32(..0x100)),
            (11, random.u32(..) >> random.u8(..32)),
        ] {
            trial.set_register(index, value);
        }
        trial.set_pc(0x10_0000 + 8 * random.u32(..3));
        heard += u32::from(trial.run_frame(&Input::default()).samples != [[0; 2]; _]);
        if *trial.status() == Status::Running {
            machine = trial;
            taken += 1;
        }
    }
    assert!(taken > 1000 && heard > 1000, "{taken} writes were taken, and {heard} heard");
}

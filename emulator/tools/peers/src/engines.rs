//! The interpreters, each with its meter on and with the guest built as its makers advise.

use anyhow::{Result, ensure};
use axel8_machine::{Cartridge, Input, Machine, Parameter, Status};
use ckb_vm::machine::asm::AsmMachine;
use ckb_vm::machine::{DefaultCoreMachine, VERSION2, trace::TraceMachine};
use ckb_vm::registers::{A0, A1};
use ckb_vm::{
    Bytes, CoreMachine, DefaultMachineBuilder, DefaultMachineRunner, SparseMemory, SupportMachine,
    WXorXMemory,
};
use std::path::Path;
use std::process::Command;

/// Far more than any workload needs.
const METER_LIMIT: u64 = 20_000_000_000;

pub struct Engine {
    pub name: &'static str,
    /// From a workload and its rounds to the checksum.
    pub run: Box<dyn Fn(u32, u32) -> Result<u32>>,
}

fn engine(name: &'static str, guest: &[u8], run: fn(&[u8], u32, u32) -> Result<u32>) -> Engine {
    let guest = guest.to_vec();
    Engine { name, run: Box::new(move |workload, rounds| run(&guest, workload, rounds)) }
}

pub fn all() -> Result<Vec<Engine>> {
    type Portable = TraceMachine<DefaultCoreMachine<u64, WXorXMemory<SparseMemory<u64>>>>;
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("guest");
    let cartridge =
        axel8_project::Build::new(&folder).arguments(&["--quiet", "--features=program"]).run()?;
    let riscv64 =
        build(&folder, "riscv64imac-unknown-none-elf", "-Ctarget-feature=+zba,+zbb,+zbs", "guest")?;
    Ok(vec![
        engine("AXEL-8", &std::fs::read(cartridge)?, axel8),
        engine("wasmi", &build(&folder, "wasm32-unknown-unknown", "", "guest.wasm")?, wasmi),
        engine("ckb-vm", &riscv64, ckb::<Portable>),
        engine("ckb-vm, assembly", &riscv64, ckb::<AsmMachine>),
        engine("native", &[], |_, workload, rounds| Ok(axel8_workloads::run(workload, rounds))),
    ])
}

fn build(folder: &Path, target: &str, flags: &str, file: &str) -> Result<Vec<u8>> {
    let output = folder.join("../target");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(folder).env("RUSTFLAGS", flags).env("CARGO_TARGET_DIR", &output);
    cargo.args(["build", "--quiet", "--features=program", "--profile=guest", "--target", target]);
    ensure!(cargo.status()?.success(), "the guest does not build for {target}");
    Ok(std::fs::read(output.join(target).join("guest").join(file))?)
}

fn axel8(guest: &[u8], workload: u32, rounds: u32) -> Result<u32> {
    let data = [workload, rounds].map(u32::to_le_bytes);
    let mut machine = Machine::new(
        Cartridge::load(guest, Some(data.as_flattened()))?.into(),
        Parameter::default(),
    );
    let mut log = Vec::new();
    while *machine.status() == Status::Running {
        log.extend(&machine.run_frame(&Input::default()).log);
    }
    ensure!(*machine.status() == Status::Exited(0), "{:?}", machine.status());
    Ok(String::from_utf8(log)?.trim().parse()?)
}

fn wasmi(guest: &[u8], workload: u32, rounds: u32) -> Result<u32> {
    let engine = wasmi::Engine::new(wasmi::Config::default().consume_fuel(true));
    let mut store = wasmi::Store::new(&engine, ());
    store.set_fuel(METER_LIMIT)?;
    let instance = wasmi::Instance::new(&mut store, &wasmi::Module::new(&engine, guest)?, &[])?;
    Ok(instance.get_typed_func(&store, "run")?.call(&mut store, (workload, rounds))?)
}

fn ckb<Runner>(guest: &[u8], workload: u32, rounds: u32) -> Result<u32>
where
    Runner: DefaultMachineRunner<Inner: SupportMachine<REG = u64>>,
{
    let extensions = ckb_vm::ISA_IMC | ckb_vm::ISA_A | ckb_vm::ISA_B | ckb_vm::ISA_MOP;
    let core = DefaultMachineBuilder::new(Runner::Inner::new(extensions, VERSION2, METER_LIMIT));
    let mut runner = Runner::new(
        core.instruction_cycle_func(Box::new(ckb_vm::cost_model::estimate_cycles)).build(),
    );
    runner.machine_mut().load_program(&Bytes::copy_from_slice(guest), std::iter::empty())?;
    runner.machine_mut().set_register(A0, workload.into());
    runner.machine_mut().set_register(A1, rounds.into());
    runner.run()?;
    Ok(runner.machine().registers()[A1] as u32)
}

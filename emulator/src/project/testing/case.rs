//! Finding a cartridge's tests, and judging one.

use super::checks;
use super::run::Run;
use super::screenshots::Screenshots;
use anyhow::{Context, Result};
use axel8_machine::{Machine, Parameter};
use axel8_play::CartridgeFile;
use object::{Endianness, Object, ObjectSymbol, read::elf::ElfFile32};

const STACK_POINTER: u8 = 2;

/// A function that `axel8_sdk::tests!` has named.
#[derive(Debug)]
pub struct Case<'a> {
    /// The crate that it lies in.
    pub unit: &'a str,
    /// Its path inside that crate.
    pub name: &'a str,
    pub file: &'a CartridgeFile,
    /// Where the address of its entry point lies.
    entry_slot: u32,
    stack_top: u32,
}

/// How a test went.
#[derive(Debug)]
pub struct Verdict {
    /// Cycles that the CPU ran in the shipped build, sleep left out.
    pub cycles: u64,
    pub log: String,
    pub result: Result<()>,
}

impl<'a> Case<'a> {
    /// All the tests in some cartridges, by cartridge and then by name.
    pub fn all_in(files: &'a [CartridgeFile]) -> Result<Vec<Self>> {
        let mut cases = Vec::new();
        for file in files {
            let elf = ElfFile32::<Endianness>::parse(&*file.elf)?;
            let stack_top = elf.symbol_by_name("__stack_top").context("the tests lack the SDK")?;
            let stack_top = stack_top.address() as u32;
            let first = cases.len();
            for symbol in elf.symbols() {
                let path = symbol.name()?.strip_prefix("test ");
                if let Some((unit, name)) = path.and_then(|path| path.split_once("::")) {
                    let entry_slot = symbol.address() as u32;
                    cases.push(Self { unit, name, file, entry_slot, stack_top });
                }
            }
            cases[first..].sort_by_key(|case| case.name);
        }
        Ok(cases)
    }

    /// A reset machine that is about to run the test.
    pub fn machine(&self) -> Machine {
        let mut machine = Machine::new(self.file.cartridge.clone(), Parameter::default());
        let entry = std::array::from_fn(|byte| {
            machine.peek(self.entry_slot.wrapping_add(byte as u32)).unwrap_or_default()
        });
        machine.set_pc(u32::from_le_bytes(entry));
        machine.set_register(STACK_POINTER, self.stack_top);
        machine
    }

    /// Runs the test as it is shipped, and then its `checked` twin.
    pub fn judge(&self, checked: Option<&Case>, screenshots: &mut Screenshots) -> Verdict {
        let mut run = Run::new(self);
        let result = run.finish(|name, picture| screenshots.check(name, picture, self.name));
        let cycles = run.cycles();
        // An overflow may be why the shipped build failed, so it is the better thing to report.
        let caught = checked.and_then(|checked| checks::catch(self, run.machine.status(), checked));
        match caught {
            Some((error, log)) => Verdict { cycles, log, result: Err(error) },
            None => Verdict { cycles, log: run.into_log(), result },
        }
    }
}

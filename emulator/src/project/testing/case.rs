//! Finding a cartridge's tests, and running one.

use super::requests::{LogReader, Request};
use super::screenshots::Screenshots;
use crate::debug;
use anyhow::{Context, Result, bail, ensure};
use axel8_machine::{Cause, Fault, Input, Machine, Parameter, Status};
use axel8_play::CartridgeFile;
use axel8_sdk::input::{Buttons, PointerButtons};
use axel8_sdk::spec::{CLOCK_HZ, CYCLES_PER_FRAME};
use axel8_sdk::testing::DEFAULT_CYCLE_LIMIT;
use object::{Endianness, Object, ObjectSymbol, read::elf::ElfFile32};

/// An hour of machine time.
const HIGHEST_CYCLE_LIMIT: u64 = 3_600 * CLOCK_HZ as u64;
const STACK_POINTER: u8 = 2;

/// A function that `axel8_sdk::tests!` has named.
#[derive(Debug)]
pub struct Case<'a> {
    /// Its path inside its crate.
    pub name: &'a str,
    file: &'a CartridgeFile,
    /// Where the address of its entry point lies.
    entry_slot: u32,
    stack_top: u32,
}

/// How a test went.
#[derive(Debug)]
pub struct Verdict {
    /// Cycles that the CPU ran, sleep left out.
    pub cycles: u64,
    pub log: String,
    pub result: Result<()>,
}

impl<'a> Case<'a> {
    /// All the tests in a cartridge, by name.
    pub fn all_in(file: &'a CartridgeFile) -> Result<Vec<Self>> {
        let elf = ElfFile32::<Endianness>::parse(&*file.elf)?;
        let stack_top = elf.symbol_by_name("__stack_top").context("the tests lack the SDK")?;
        let stack_top = stack_top.address() as u32;
        let mut cases = Vec::new();
        for symbol in elf.symbols() {
            let path = symbol.name()?.strip_prefix("test ");
            if let Some((_, name)) = path.and_then(|path| path.split_once("::")) {
                cases.push(Self { name, file, entry_slot: symbol.address() as u32, stack_top });
            }
        }
        cases.sort_by_key(|case| case.name);
        Ok(cases)
    }

    pub fn run(&self, screenshots: &Screenshots) -> Verdict {
        let mut machine = Machine::new(self.file.cartridge.clone(), Parameter::default());
        let entry = std::array::from_fn(|byte| {
            machine.peek(self.entry_slot.wrapping_add(byte as u32)).unwrap_or_default()
        });
        machine.set_pc(u32::from_le_bytes(entry));
        machine.set_register(STACK_POINTER, self.stack_top);

        let mut run = Run { limit: DEFAULT_CYCLE_LIMIT, ..Run::default() };
        let result = run.finish(&mut machine, self.file, screenshots);
        Verdict { cycles: run.cycles(&machine), log: run.log.into_text(), result }
    }
}

/// The runner's side of a test in progress.
#[derive(Default)]
struct Run {
    log: LogReader,
    limit: u64,
    presented_cycles: u64,
    input: Input,
    /// What the pads and the pointer will do once this picture is shown.
    next_input: Input,
    /// The name and the place of an assertion about this picture.
    screenshot: Option<(String, String)>,
}

impl Run {
    fn finish(
        &mut self,
        machine: &mut Machine,
        file: &CartridgeFile,
        screenshots: &Screenshots,
    ) -> Result<()> {
        while *machine.status() == Status::Running {
            self.run_frame(machine, screenshots)?;
            let elapsed = match machine.status() {
                Status::Running => machine.frames() * u64::from(CYCLES_PER_FRAME),
                _ => self.cycles(machine),
            };
            ensure!(
                elapsed <= self.limit,
                "it passed its limit of {} cycles, sleep included; `testing::set_cycle_limit` \
                 changes that",
                self.limit
            );
        }
        match machine.status() {
            // A panic names its own file and line. Other faults need the backtrace for that.
            Status::Faulted(Fault { cause: panic @ Cause::Panic(_), .. }) => bail!("{panic}"),
            Status::Faulted(_) => bail!(debug::fault_report(file, machine).unwrap_or_default()),
            Status::Exited(status @ 1..) => bail!("it exited with status {status}"),
            _ => Ok(()),
        }
    }

    fn run_frame(&mut self, machine: &mut Machine, screenshots: &Screenshots) -> Result<()> {
        let frame = machine.run_frame(&self.input);
        for request in self.log.read(&frame.log)? {
            self.grant(request)?;
        }
        if let Some(picture) = frame.picture {
            self.presented_cycles += picture.cycles;
            self.input = self.next_input;
            if let Some((name, place)) = self.screenshot.take() {
                screenshots.check(&name, machine.display()).context(place)?;
            }
        }
        Ok(())
    }

    fn grant(&mut self, request: Request) -> Result<()> {
        match request {
            Request::Hold(pad, buttons) => {
                let held = self.next_input.pads.get_mut(pad);
                *held.with_context(|| format!("there is no pad {pad}"))? =
                    Buttons::from_bits_truncate(buttons);
            }
            Request::Point(x, y, buttons) => {
                self.next_input.pointer = (x, y);
                self.next_input.pointer_buttons = PointerButtons::from_bits_truncate(buttons);
            }
            Request::CycleLimit(cycles) => self.limit = cycles.min(HIGHEST_CYCLE_LIMIT),
            Request::Screenshot(name, file, line) => {
                self.screenshot = Some((name, format!("{file}:{line}")));
            }
        }
        Ok(())
    }

    fn cycles(&self, machine: &Machine) -> u64 {
        self.presented_cycles + machine.picture_cycles()
    }
}

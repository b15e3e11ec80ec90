//! The machine as gdb sees it.

use axel8_machine::{Cause, Input, Machine, Status};
use axel8_profiler::{Breakpoints, Stop, Watch};
use gdbstub::common::Signal;
use gdbstub::stub::SingleThreadStopReason as Reason;
use gdbstub::target::ext::base::BaseOps;
use gdbstub::target::ext::base::singlethread::{
    SingleThreadBase, SingleThreadResume, SingleThreadResumeOps, SingleThreadSingleStep,
    SingleThreadSingleStepOps,
};
use gdbstub::target::ext::breakpoints::{
    self, BreakpointsOps, HwBreakpoint, HwBreakpointOps, HwWatchpoint, HwWatchpointOps,
    SwBreakpoint, SwBreakpointOps, WatchKind,
};
use gdbstub::target::{Target, TargetError, TargetResult};
use gdbstub_arch::riscv::{Riscv32, reg::RiscvCoreRegs};
use std::convert::Infallible;

/// The most breakpoints, and the most watchpoints.
const MAX_POINTS: usize = 4096;

pub struct Debuggee {
    /// The running machine, lent for the length of a call.
    pub machine: Machine,
    /// Whether gdb has ever let it go.
    pub resumed: bool,
    breakpoints: Breakpoints,
    /// The address of the `ebreak` that it stopped at, which going on must step over.
    ebreak: Option<u32>,
}

impl Debuggee {
    pub fn new(machine: Machine) -> Self {
        Self { machine, resumed: false, breakpoints: Breakpoints::default(), ebreak: None }
    }

    /// Runs up to a frame. Gives whether the frame ended, and what gdb is to be told.
    pub fn run_frame(&mut self, input: &Input) -> (bool, Option<Reason<u32>>) {
        // As with a process, gdb first sees the fault, and going on from there is the end.
        if let Status::Faulted(fault) = self.machine.status() {
            return (false, Some(Reason::Terminated(signal(&fault.cause))));
        }
        if let Some(pc) = self.ebreak.take().filter(|&pc| pc == self.machine.pc()) {
            self.machine.set_pc(pc + 4);
            self.breakpoints.steps = self.breakpoints.steps.map(|_| 0);
        }
        let stop = self.breakpoints.run_frame(&mut self.machine, input);
        let reason = match (stop, self.machine.status()) {
            (Some(Stop::Stepped), _) => Some(Reason::DoneStep),
            (Some(Stop::Breakpoint), _) => Some(Reason::SwBreak(())),
            (Some(Stop::Ebreak), _) => {
                self.ebreak = Some(self.machine.pc());
                Some(Reason::Signal(Signal::SIGTRAP))
            }
            (Some(Stop::Watched(watch)), _) => {
                Some(Reason::Watch { tid: (), kind: watch_kind(watch), addr: watch.start })
            }
            (None, Status::Running) => None,
            (None, Status::Exited(status)) => Some(Reason::Exited(*status)),
            (None, Status::Faulted(fault)) => Some(Reason::Signal(signal(&fault.cause))),
        };
        (stop.is_none(), reason)
    }

    fn go(&mut self, steps: Option<u32>) -> Result<(), Infallible> {
        (self.breakpoints.steps, self.resumed) = (steps, true);
        Ok(())
    }
}

fn signal(cause: &Cause) -> Signal {
    match cause {
        Cause::Panic(_) => Signal::SIGABRT,
        Cause::IllegalInstruction(_) => Signal::SIGILL,
        Cause::Breakpoint => Signal::SIGTRAP,
        _ => Signal::SIGSEGV,
    }
}

fn watch(start: u32, bytes: u32, kind: WatchKind) -> Watch {
    Watch { start, bytes, reads: kind != WatchKind::Write, writes: kind != WatchKind::Read }
}

fn watch_kind(watch: Watch) -> WatchKind {
    match (watch.reads, watch.writes) {
        (true, true) => WatchKind::ReadWrite,
        (true, false) => WatchKind::Read,
        (false, _) => WatchKind::Write,
    }
}

fn add<T>(points: &mut Vec<T>, point: T) -> TargetResult<bool, Debuggee> {
    Ok((points.len() < MAX_POINTS).then(|| points.push(point)).is_some())
}

fn remove<T: PartialEq>(points: &mut Vec<T>, point: T) -> TargetResult<bool, Debuggee> {
    Ok(points.iter().position(|other| *other == point).map(|index| points.remove(index)).is_some())
}

impl Target for Debuggee {
    type Arch = Riscv32;
    type Error = Infallible;

    fn base_ops(&mut self) -> BaseOps<'_, Riscv32, Infallible> {
        BaseOps::SingleThread(self)
    }

    fn support_breakpoints(&mut self) -> Option<BreakpointsOps<'_, Self>> {
        Some(self)
    }
}

impl SingleThreadBase for Debuggee {
    fn read_registers(&mut self, registers: &mut RiscvCoreRegs<u32>) -> TargetResult<(), Self> {
        registers.x = std::array::from_fn(|number| self.machine.register(number as u8));
        registers.pc = self.machine.pc();
        Ok(())
    }

    fn write_registers(&mut self, registers: &RiscvCoreRegs<u32>) -> TargetResult<(), Self> {
        (0..).zip(registers.x).for_each(|(number, value)| self.machine.set_register(number, value));
        self.machine.set_pc(registers.pc);
        Ok(())
    }

    fn read_addrs(&mut self, start: u32, bytes: &mut [u8]) -> TargetResult<usize, Self> {
        let readable = (start..=u32::MAX).map_while(|address| self.machine.peek(address));
        match bytes.iter_mut().zip(readable).map(|(byte, value)| *byte = value).count() {
            0 => Err(TargetError::NonFatal),
            count => Ok(count),
        }
    }

    fn write_addrs(&mut self, start: u32, bytes: &[u8]) -> TargetResult<(), Self> {
        for (address, &value) in (start..=u32::MAX).zip(bytes) {
            *self.machine.byte_mut(address).ok_or(TargetError::NonFatal)? = value;
        }
        Ok(())
    }

    fn support_resume(&mut self) -> Option<SingleThreadResumeOps<'_, Self>> {
        Some(self)
    }
}

impl SingleThreadResume for Debuggee {
    fn resume(&mut self, _: Option<Signal>) -> Result<(), Infallible> {
        self.go(None)
    }

    fn support_single_step(&mut self) -> Option<SingleThreadSingleStepOps<'_, Self>> {
        Some(self)
    }
}

impl SingleThreadSingleStep for Debuggee {
    fn step(&mut self, _: Option<Signal>) -> Result<(), Infallible> {
        self.go(Some(1))
    }
}

impl breakpoints::Breakpoints for Debuggee {
    fn support_sw_breakpoint(&mut self) -> Option<SwBreakpointOps<'_, Self>> {
        Some(self)
    }

    fn support_hw_breakpoint(&mut self) -> Option<HwBreakpointOps<'_, Self>> {
        Some(self)
    }

    fn support_hw_watchpoint(&mut self) -> Option<HwWatchpointOps<'_, Self>> {
        Some(self)
    }
}

impl SwBreakpoint for Debuggee {
    fn add_sw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Self> {
        add(&mut self.breakpoints.addresses, address)
    }

    fn remove_sw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Self> {
        remove(&mut self.breakpoints.addresses, address)
    }
}

impl HwBreakpoint for Debuggee {
    fn add_hw_breakpoint(&mut self, address: u32, kind: usize) -> TargetResult<bool, Self> {
        self.add_sw_breakpoint(address, kind)
    }

    fn remove_hw_breakpoint(&mut self, address: u32, kind: usize) -> TargetResult<bool, Self> {
        self.remove_sw_breakpoint(address, kind)
    }
}

impl HwWatchpoint for Debuggee {
    fn add_hw_watchpoint(
        &mut self,
        start: u32,
        bytes: u32,
        kind: WatchKind,
    ) -> TargetResult<bool, Self> {
        add(&mut self.breakpoints.watches, watch(start, bytes, kind))
    }

    fn remove_hw_watchpoint(
        &mut self,
        start: u32,
        bytes: u32,
        kind: WatchKind,
    ) -> TargetResult<bool, Self> {
        remove(&mut self.breakpoints.watches, watch(start, bytes, kind))
    }
}

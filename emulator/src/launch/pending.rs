//! Stands in for the debugger and the profiler until they are connected.

use crate::cartridge_file::CartridgeFile;
use anyhow::{Result, bail};
use axel8_machine::{Input, Machine, Status};

pub enum Gdb {}

pub enum Progress {
    Frame,
    Held,
    Killed,
}

impl Gdb {
    pub fn listen(_: u16) -> Result<Self> {
        bail!("the debugger is not connected yet")
    }
    pub fn run_frame(&mut self, _: &mut Machine, _: &Input) -> Result<Progress> {
        match *self {}
    }
    pub fn holds(&self) -> bool {
        match *self {}
    }
    pub fn wait(&self) {}
    pub fn finish(self, _: &Machine) {}
}

pub fn fault_report(_: &CartridgeFile, machine: &Machine) -> Option<String> {
    let Status::Faulted(fault) = machine.status() else { return None };
    Some(fault.to_string())
}

pub fn profile_page(_: &CartridgeFile, _: Machine, _: &[Input]) -> Result<String> {
    bail!("the profiler is not connected yet")
}

//! Running a test again, with overflow checks and debug assertions.
//!
//! Checks cost cycles, and a test can read the clock. So the shipped build runs beside the checked
//! one, and each time that the checked build reads a device, it is given what the shipped one read
//! there. It then takes the same path through the test, and measures the same cycles.

use super::case::Case;
use super::run::Run;
use anyhow::{Error, Result};
use axel8_machine::{Cause, Fault, Status};
use axel8_profiler::RegisterRead;
use std::collections::BTreeMap;

/// How many times slower than its limit the checks may make a test.
const LEEWAY: u64 = 16;

/// What only the checked build finds wrong, and its log. The shipped one ended with `ending`.
pub fn catch(shipped: &Case, ending: &Status, checked: &Case) -> Option<(Error, String)> {
    // The runner stopped this one itself, and the checked build might never end.
    if *ending == Status::Running {
        return None;
    }
    let mut run = Run::new(checked).with_leeway(LEEWAY);
    let error = follow(Run::new(shipped), &mut run).err()?;
    let panic = panic_in(run.machine.status());
    let error = match panic {
        Some(_) if panic == panic_in(ending) => return None,
        Some(_) => error.context("with checks on"),
        None if *ending == Status::Exited(0) => {
            error.context("only with checks on, which --unchecked leaves out")
        }
        None => return None,
    };
    Some((error, run.into_log()))
}

fn follow(leader: Run, follower: &mut Run) -> Result<()> {
    let mut leader = Leader { run: leader, ahead: None, latest: BTreeMap::new() };
    while let Some(read) = follower.next_read()? {
        if let Some(value) = leader.value_for(read.address, follower.machine.pictures())? {
            follower.machine.set_register(read.destination, value);
        }
    }
    follower.ending()
}

/// The shipped build, which runs only as far as it is asked to.
struct Leader<'a> {
    run: Run<'a>,
    /// The read that it has just made, if the checked build has not made it yet.
    ahead: Option<RegisterRead>,
    /// The picture and the value of the last read that it gave for each address.
    latest: BTreeMap<u32, (u64, u32)>,
}

impl Leader<'_> {
    /// What it read at this point. A debug assertion may make a read that it never made. That gets
    /// the same value as last time, or none, and the two are in step again by the next picture.
    fn value_for(&mut self, address: u32, picture: u64) -> Result<Option<u32>> {
        while self.ahead.is_none() || self.run.machine.pictures() < picture {
            self.ahead = self.run.next_read()?;
            if self.ahead.is_none() {
                break;
            }
        }
        let machine = &self.run.machine;
        let is_twin =
            |read: &mut RegisterRead| read.address == address && machine.pictures() == picture;
        if let Some(twin) = self.ahead.take_if(is_twin) {
            self.latest.insert(address, (picture, machine.register(twin.destination)));
        }
        let latest = self.latest.get(&address).filter(|(read_in, _)| *read_in == picture);
        Ok(latest.map(|&(_, value)| value))
    }
}

fn panic_in(status: &Status) -> Option<&str> {
    match status {
        Status::Faulted(Fault { cause: Cause::Panic(message), .. }) => Some(message),
        _ => None,
    }
}

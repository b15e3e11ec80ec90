//! What a profiler runs a machine with.

use crate::cpu::Code;
use crate::{Cartridge, Probe, Tallies};
use alloc::sync::Arc;

/// A probe, its tallies, and a cartridge's code made ready to run under it.
#[derive(Debug)]
pub struct Counting<P> {
    /// Says which tally each instruction goes to.
    pub probe: P,
    /// What has been counted.
    pub tallies: Tallies,
    pub(crate) cartridge: Arc<Cartridge>,
    pub(crate) code: Option<Code<P>>,
}

impl<P: Probe + 'static> Counting<P> {
    /// Starts with every tally empty. It serves only machines that run this cartridge.
    pub fn new(cartridge: Arc<Cartridge>, probe: P) -> Self {
        Self { probe, tallies: Tallies::default(), code: Code::link(&cartridge.program), cartridge }
    }
}

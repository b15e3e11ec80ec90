//! Cycles by the cartridge's named zones.

use super::FILLING_MARK;
use crate::breakdown::Zone;
use crate::label;
use alloc::{collections::BTreeMap, format, vec::Vec};
use axel8_machine::Machine;
use serde::{Deserialize, Serialize};

/// Further names are counted together.
const MAX_NAMES: usize = 1024;
/// Zones nested deeper are counted as part of the one around them.
const MAX_DEPTH: usize = 64;

/// The zones that have been entered and not left. It can be put back, like the call stack.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct OpenZones {
    /// Each zone, and whether it is the outermost of its name, so that recursion counts once.
    stack: Vec<(usize, bool)>,
    too_deep: u64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct ZoneCounter {
    pub(super) open: OpenZones,
    zones: Vec<Zone>,
    by_address: BTreeMap<u32, usize>,
    /// The time in the picture up to which cycles have been counted.
    counted_until: u64,
    /// The cycles in zones that only fill the time left.
    pub filling_cycles: u64,
}

impl ZoneCounter {
    /// A counter for a picture that has already cost this much.
    pub fn from_time(cycles: u64) -> Self {
        Self { counted_until: cycles, ..Self::default() }
    }

    /// Goes back to the start of a picture, at which these zones were open.
    pub(super) fn resume(&mut self, open: OpenZones) {
        self.open = open;
        self.counted_until = 0;
    }

    /// Counts the frame that `machine` has just run.
    pub fn add_frame(&mut self, machine: &Machine) {
        let frame = machine.frame();
        for event in &frame.zones {
            self.count_until(event.cycles);
            match event.entered {
                Some(_) if self.open.stack.len() == MAX_DEPTH => self.open.too_deep += 1,
                Some(address) => {
                    let zone = self.zone_at(address, machine);
                    self.zones[zone].entries += 1;
                    let is_outermost = self.open.stack.iter().all(|&(open, _)| open != zone);
                    self.open.stack.push((zone, is_outermost));
                }
                None if self.open.too_deep > 0 => self.open.too_deep -= 1,
                None => _ = self.open.stack.pop(),
            }
        }
        self.count_until(frame.picture.map_or(machine.picture_cycles(), |picture| picture.cycles));
        self.counted_until = machine.picture_cycles();
    }

    /// Gives the counts so far, and starts again from zero.
    pub fn take(&mut self) -> Vec<Zone> {
        self.filling_cycles = 0;
        let take = |zone: &mut Zone| {
            core::mem::replace(zone, Zone { self_cycles: 0, total: 0, entries: 0, ..zone.clone() })
        };
        self.zones.iter_mut().map(take).filter(|zone| zone.total > 0).collect()
    }

    fn count_until(&mut self, now: u64) {
        let cycles = now - core::mem::replace(&mut self.counted_until, now);
        for &(zone, _) in self.open.stack.iter().filter(|(_, is_outermost)| *is_outermost) {
            self.zones[zone].total += cycles;
        }
        if self.open.stack.iter().any(|&(zone, _)| self.zones[zone].fills_time) {
            self.filling_cycles += cycles;
        }
        if let Some(&(innermost, _)) = self.open.stack.last() {
            self.zones[innermost].self_cycles += cycles;
        }
    }

    fn zone_at(&mut self, address: u32, machine: &Machine) -> usize {
        if let Some(&zone) = self.by_address.get(&address) {
            return zone;
        } else if self.by_address.len() > MAX_NAMES {
            return self.zones.len() - 1;
        }
        let text = match self.by_address.len() {
            MAX_NAMES => format!("(zones after the first {MAX_NAMES})"),
            _ => machine.text_at(address),
        };
        let after_mark = text.strip_prefix(char::from(FILLING_MARK));
        let name = label(after_mark.unwrap_or(&text));
        let new =
            Zone { name, self_cycles: 0, total: 0, entries: 0, fills_time: after_mark.is_some() };
        let zone = self.zones.iter().position(|zone| zone.is_same_as(&new)).unwrap_or_else(|| {
            self.zones.push(new);
            self.zones.len() - 1
        });
        self.by_address.insert(address, zone);
        zone
    }
}

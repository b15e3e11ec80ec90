//! Cycles by the cartridge's named zones.

use crate::profile::Zone;
use crate::program::label;
use axel8_machine::Machine;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Further names are counted together.
const MAX_NAMES: usize = 1024;
/// Zones nested deeper are counted as part of the one around them.
const MAX_DEPTH: usize = 64;

/// The zones that have been entered and not left. It can be put back, like the call stack.
#[derive(Clone, Debug, Default)]
pub(super) struct OpenZones {
    /// Each zone, and whether it is the outermost of its name, so that recursion counts once.
    stack: Vec<(usize, bool)>,
    too_deep: u64,
}

#[derive(Debug, Default)]
pub(super) struct ZoneCounter {
    pub open: OpenZones,
    zones: Vec<Zone>,
    by_address: FxHashMap<u32, usize>,
    /// The time in the picture up to which cycles have been counted.
    pub counted_until: u64,
}

impl ZoneCounter {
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
        let take = |zone: &mut Zone| std::mem::replace(zone, unused(zone.name.clone()));
        self.zones.iter_mut().map(take).filter(|zone| zone.total > 0).collect()
    }

    fn count_until(&mut self, now: u64) {
        let cycles = now - std::mem::replace(&mut self.counted_until, now);
        for &(zone, _) in self.open.stack.iter().filter(|(_, is_outermost)| *is_outermost) {
            self.zones[zone].total += cycles;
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
        let name = match self.by_address.len() {
            MAX_NAMES => format!("(zones after the first {MAX_NAMES})").into(),
            _ => label(&machine.text_at(address)),
        };
        let zone = self.zones.iter().position(|zone| zone.name == name).unwrap_or_else(|| {
            self.zones.push(unused(name));
            self.zones.len() - 1
        });
        self.by_address.insert(address, zone);
        zone
    }
}

fn unused(name: Arc<str>) -> Zone {
    Zone { name, self_cycles: 0, total: 0, entries: 0 }
}

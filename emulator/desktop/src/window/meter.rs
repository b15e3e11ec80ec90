//! What recent pictures cost, zone by zone, for the live graph.

use axel8_machine::{Frame, Picture};
use std::collections::VecDeque;

/// How many pictures are kept: a column of the graph each.
pub const PICTURES: usize = 156;
/// Zones that are nested deeper count for the one around them.
const MAX_DEPTH: usize = 32;
/// The most zones that are told apart in one picture.
const MAX_ZONES: usize = 16;

#[derive(Default)]
pub struct Meter {
    pub readings: VecDeque<Reading>,
    /// The names' addresses of the zones that the cartridge is in, and how many it is in.
    entered: [u32; MAX_DEPTH],
    depth: usize,
    /// The picture being drawn: its zones so far, and the cycle that they reach.
    zones: Vec<(u32, u64)>,
    counted: u64,
}

pub struct Reading {
    pub picture: Picture,
    /// The address of each zone's name, and the cycles spent in it but in no zone inside it.
    pub zones: Vec<(u32, u64)>,
}

impl Meter {
    pub fn add(&mut self, frame: &Frame) {
        for event in &frame.zones {
            self.count_to(event.cycles);
            match event.entered {
                Some(name) => {
                    if let Some(entry) = self.entered.get_mut(self.depth) {
                        *entry = name;
                    }
                    self.depth = self.depth.saturating_add(1);
                }
                None => self.depth = self.depth.saturating_sub(1),
            }
        }
        let Some(picture) = frame.picture else { return };
        self.count_to(picture.cycles);
        let zones = std::mem::take(&mut self.zones);
        self.counted = 0;
        if self.readings.len() == PICTURES {
            self.readings.pop_front();
        }
        // Start-up has no budget to be held against.
        self.readings.extend((picture.number > 0).then_some(Reading { picture, zones }));
    }

    /// Forgets this picture and those after it.
    pub fn go_back_to(&mut self, picture: u64) {
        let mut readings = std::mem::take(&mut self.readings);
        readings.retain(|reading| reading.picture.number < picture);
        *self = Self { readings, ..Self::default() };
    }

    fn count_to(&mut self, cycles: u64) {
        let spent = cycles.saturating_sub(std::mem::replace(&mut self.counted, cycles));
        let Some(&name) = self.entered[..self.depth.min(MAX_DEPTH)].last() else { return };
        match self.zones.iter().position(|&(known, _)| known == name) {
            Some(index) => self.zones[index].1 += spent,
            None if self.zones.len() < MAX_ZONES => self.zones.push((name, spent)),
            None => {}
        }
    }
}

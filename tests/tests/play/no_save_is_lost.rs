//! All those ways, mixed at random.

use crate::diary::{DIARY, Writer, entries};
use crate::shelf::MemoryShelf;
use axel8_play::{Launch, Moment, Play, save};
use axel8_tests::{property_cases, test_file};
use fastrand::Rng;
use std::collections::BTreeSet;

/// The diaries that can be had from the shelf. Every save there must be whole.
fn diaries_on(shelf: &MemoryShelf) -> Vec<Vec<u8>> {
    let contents = shelf.contents();
    let files = contents.files.iter().filter(|(name, _)| name.starts_with("diary"));
    let saves = files.filter_map(|(_, bytes)| save::decode(bytes).ok());
    saves.map(|memory| entries(&memory).expect("a half-written save was stored")).collect()
}

/// Whether a diary is among these, or one that grew from it.
fn is_among(diaries: &[Vec<u8>], diary: &[u8]) -> bool {
    diaries.iter().any(|other| other.starts_with(diary))
}

struct Trial {
    random: Rng,
    shelf: MemoryShelf,
    writers: [Writer; 2],
    /// Each whole diary that a frame has ended with, and that no damage has since destroyed.
    written: BTreeSet<Vec<u8>>,
    /// No two entries are alike, so a diary begins with another only if it grew from that one.
    entries_made: u8,
}

impl Trial {
    fn step(&mut self, stranger: &Moment) {
        let writer = &mut self.writers[self.random.usize(..2)];
        match self.random.u8(..16) {
            0..8 => self.run_frame(),
            8 => _ = writer.0.rewind(self.random.u32(1..8)),
            9 => writer.0.save_state(self.random.u8(1..3)),
            10 => writer.0.load_state(self.random.u8(1..3)),
            11 => writer.0.reset(),
            12 => {
                writer.0.resume(stranger.clone());
                writer.write(0).0.open(DIARY.clone());
            }
            13 => {
                self.shelf.contents().room =
                    self.random.choice([None, None, Some(0), Some(1)]).unwrap()
            }
            14 => writer.0.rest(),
            _ => self.damage(),
        }
    }

    fn run_frame(&mut self) {
        let writer = &mut self.writers[self.random.usize(..2)];
        let before = *writer.0.machine().save_memory();
        if self.random.bool() {
            self.entries_made += 1;
            writer.begin(self.entries_made);
        } else {
            writer.wait(1);
        }
        if before != *writer.0.machine().save_memory() {
            self.written.extend(writer.diary());
        }
    }

    /// Destroys the save. What it alone held is then beyond any rule.
    fn damage(&mut self) {
        let before = diaries_on(&self.shelf);
        self.shelf.contents().files.entry("diary".into()).and_modify(|bytes| bytes.truncate(50));
        let after = diaries_on(&self.shelf);
        self.written.retain(|diary| is_among(&after, diary) || !is_among(&before, diary));
    }
}

#[test]
fn no_whole_save_is_ever_lost_without_a_kept_copy() {
    let stranger = Play::new(Launch::of(test_file("playground")), MemoryShelf::default());
    let mut copies = 0;
    for seed in 0..property_cases(100) {
        let shelf = MemoryShelf::default();
        let mut trial = Trial {
            random: Rng::with_seed(seed),
            writers: [(); 2].map(|()| Writer::new(&shelf)),
            shelf,
            written: BTreeSet::new(),
            entries_made: 0,
        };
        (0..80).for_each(|_| trial.step(stranger.now()));
        trial.shelf.contents().room = None;
        trial.writers.iter_mut().for_each(|writer| writer.0.finish().unwrap());

        let stored = diaries_on(&trial.shelf);
        for diary in &trial.written {
            assert!(is_among(&stored, diary), "seed {seed} lost {diary:?}, and has {stored:?}");
        }
        copies += trial.shelf.names().iter().filter(|name| name.contains("kept")).count();
    }
    assert!(copies >= 100, "the rule was hardly tried: {copies} copies");
}

//! Playing the `diary` cartridge, whose save shows which saves it grew from.

use crate::shelf::MemoryShelf;
use axel8_machine::{Input, SaveMemory};
use axel8_play::{CartridgeFile, Event, Launch, Play, save};
use axel8_sdk::Buttons;
use std::sync::LazyLock;

pub static DIARY: LazyLock<CartridgeFile> = LazyLock::new(|| axel8_tests::test_file("diary"));

pub struct Writer(pub Play<MemoryShelf>);

/// The entries of a diary, or nothing if the last one is only half written.
pub fn entries(memory: &SaveMemory) -> Option<Vec<u8>> {
    (memory.first() == memory.last()).then(|| memory[2..][..memory[0].into()].into())
}

impl MemoryShelf {
    /// The diary in one of its files.
    #[track_caller]
    pub fn diary(&self, name: &str) -> Vec<u8> {
        entries(&save::decode(&self.contents().files[name]).unwrap()).expect("it is whole")
    }

    pub fn names(&self) -> Vec<String> {
        self.contents().files.keys().cloned().collect()
    }
}

impl Writer {
    pub fn new(shelf: &MemoryShelf) -> Self {
        Self::of(DIARY.clone(), shelf)
    }

    pub fn of(file: CartridgeFile, shelf: &MemoryShelf) -> Self {
        let mut play = Play::new(Launch::of(file), shelf.clone());
        play.keep_history();
        Self(play)
    }

    pub fn wait(&mut self, frames: u32) {
        (0..frames).for_each(|_| _ = self.0.run_frame(&Input::default()));
    }

    /// Runs the frame in which an entry is begun.
    pub fn begin(&mut self, entry: u8) {
        self.0.run_frame(&Input { pads: [Buttons::A; _], pointer: (entry, 0), ..Input::default() });
    }

    /// Takes two frames.
    pub fn write(&mut self, entry: u8) -> &mut Self {
        self.begin(entry);
        self.wait(1);
        self
    }

    pub fn diary(&self) -> Option<Vec<u8>> {
        entries(self.0.machine().save_memory())
    }

    /// Stores all that is waiting, and gives the warnings since the last call.
    pub fn flush(&mut self) -> Vec<String> {
        _ = self.0.flush();
        let warning = |event| match event {
            Event::Notice(notice) if notice.is_warning => Some(notice.text),
            _ => None,
        };
        self.0.events.drain(..).filter_map(warning).collect()
    }
}

//! The game that is loaded. It calls nothing of the front end's, which may call back into the core.

use crate::save_ram::{self, SaveRam};
use axel8_machine::{Display, Frame, Input, Status};
use axel8_play::state::{Purpose, SnapshotError, Snapshots};
use axel8_play::{CartridgeError, CartridgeFile, Event, Launch, Play, names, save};
use axel8_sdk::spec::FRAMES_PER_SECOND;
use std::borrow::Cow;
use std::mem;
use std::path::PathBuf;

const BUILT_IN: &[u8] = include_bytes!("../../built/cartridge.elf");
/// How often the log gets a hash of the machine, by which two players can tell that they are in step.
const FRAMES_BETWEEN_HASHES: u64 = 10 * FRAMES_PER_SECOND as u64;

pub struct Game {
    play: Play<SaveRam>,
    snapshots: Snapshots,
}

/// All that a frame has for the front end.
pub struct Output {
    pub picture: Display,
    pub frame: Frame,
    pub warnings: Vec<String>,
    pub hash: Option<String>,
}

impl Game {
    /// With no content, it is the built-in cartridge.
    pub fn load(content: Option<&[u8]>, folder: Option<PathBuf>) -> Result<Self, CartridgeError> {
        let elf = content.map_or(Cow::Borrowed(BUILT_IN), |bytes| bytes.to_vec().into());
        let file = CartridgeFile::load(elf, None)?;
        save_ram::set(&save::EMPTY);
        Ok(Self {
            snapshots: Snapshots::of(&file),
            play: Play::new(Launch::of(file), SaveRam { folder }),
        })
    }

    pub fn has_save(&self) -> bool {
        self.play.launch.file.save_id().is_some()
    }

    pub fn reset(&mut self) {
        self.play.reset();
    }

    /// A front end fills save RAM after it loads the game, and does not say when it has.
    fn take_in_save_ram(&mut self) {
        let machine = self.play.machine();
        if machine.frames() == 0 && self.has_save() && *machine.save_memory() != save_ram::get() {
            self.play.reset();
        }
    }

    pub fn run_frame(&mut self, input: &Input) -> Output {
        self.take_in_save_ram();
        let was_running = self.play.is_running();
        self.play.run_frame(input);
        // The front end may close at any frame, and writing to RAM wears nothing out.
        _ = self.play.flush();

        let mut warnings =
            Vec::from_iter(mem::take(&mut self.play.events).into_iter().filter_map(warning));
        let machine = self.play.machine();
        match machine.status() {
            Status::Exited(status) if was_running => {
                warnings
                    .push(format!("the game has ended, with status {status}: reset to play again"));
            }
            Status::Faulted(fault) if was_running => {
                warnings.push(format!("the game crashed: {fault}"))
            }
            _ => {}
        }
        let frames = machine.frames();
        let is_hash_due = was_running && frames.is_multiple_of(FRAMES_BETWEEN_HASHES);
        let snapshot = is_hash_due.then(|| self.snapshots.take(&self.play)).flatten();
        let hash = snapshot.map(|it| format!("frame {frames} has the hash {}", names::hash_of(it)));
        Output { picture: self.play.picture(), frame: machine.frame().clone(), warnings, hash }
    }

    pub fn save_state(&mut self) -> Option<Vec<u8>> {
        self.take_in_save_ram();
        self.snapshots.take(&self.play)
    }

    pub fn load_state(&mut self, state: &[u8], purpose: Purpose) -> Result<(), SnapshotError> {
        self.take_in_save_ram();
        self.snapshots.load(&mut self.play, state, purpose)
    }
}

fn warning(event: Event) -> Option<String> {
    match event {
        Event::Notice(notice) => Some(notice.text),
        Event::Stuck(_) => {
            Some("the game has shown no picture for a while, and may be stuck".into())
        }
        Event::Faulted(_) | Event::Jumped | Event::Recorded { .. } => None,
    }
}

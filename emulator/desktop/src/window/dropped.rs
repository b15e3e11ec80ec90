//! What dropping a file on the window does.

use super::app::App;
use crate::files::{Files, is_state, read_state};
use crate::job::take_if_done;
use anyhow::Result;
use axel8_machine::Parameter;
use axel8_play::{CartridgeFile, Job, Moment, Notice};
use std::path::PathBuf;

/// What a file that was dropped on the window turned out to be.
pub enum Dropped {
    Cartridge(CartridgeFile),
    State(Box<Moment>),
}

impl App {
    /// Starts to open a cartridge, a project, a height map or a state. The play goes on meanwhile.
    pub fn drop_file(&mut self, path: PathBuf) {
        let answer = if self.console.play.debugger.is_some() {
            "Not under the debugger"
        } else if self.opening.is_some() {
            "One file at a time"
        } else {
            let open = self.attendant.workbench.open;
            self.opening = Some(Job::start(move || -> Result<_> {
                let dropped = match is_state(&path) {
                    true => Dropped::State(read_state(&path)?.into()),
                    false => Dropped::Cartridge(open(&path)?),
                };
                Ok((dropped, path))
            }));
            "Opening..."
        };
        self.console.play.notify(Notice::brief(answer));
    }

    /// Plays the dropped file, if it has just finished opening.
    pub(super) fn poll_dropped(&mut self) -> Option<Result<Notice>> {
        let opened = take_if_done(&mut self.opening)?;
        Some(opened.map(|(dropped, path)| {
            self.open(dropped);
            Notice::brief(format!("Opened {}", path.file_name().unwrap_or_default().display()))
        }))
    }

    fn open(&mut self, dropped: Dropped) {
        // The command line's options were meant for another cartridge.
        let play = &mut self.console.play;
        play.launch.script = None;
        play.launch.parameter = Parameter::default();
        play.shelf = Files::of(&self.folders);
        self.attendant.watcher = None;
        self.console.runs_unfocused = false;
        match dropped {
            Dropped::Cartridge(file) => play.open(file),
            Dropped::State(moment) => play.resume(*moment),
        }
        self.console.go_on();
        // The focus is still with the window that the file was dragged from.
        self.console.set_focus(true);
    }
}

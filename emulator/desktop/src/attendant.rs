//! Deals with a play's events in the same way for the window and for headless runs.

use crate::output::Output;
use crate::{Change, Play, Watch, Workbench, terminal};
use anyhow::{Context, Result};
use axel8_machine::{Machine, Status};
use axel8_play::{Event, Notice, Script};
use std::mem;
use std::process::ExitCode;

/// The exit status after a fault or a panic.
const CRASHED: u8 = 101;

/// Prints warnings and backtraces, writes recordings, and reloads a watched cartridge.
pub struct Attendant {
    /// The author's tools.
    pub workbench: Workbench,
    /// Brings new builds, under `--watch`.
    pub watcher: Option<Box<dyn Watch>>,
    /// Where the recording goes, under `--record`.
    pub recording: Option<Output>,
    /// Whether a recording could not be written.
    lost_a_recording: bool,
}

/// What a window has yet to show.
#[derive(Debug, Default)]
pub struct News {
    /// Words for the player. Warnings are on the terminal already.
    pub notices: Vec<Notice>,
    /// Whether the machine was replaced by one that its past does not lead to.
    pub jumped: bool,
}

impl Attendant {
    /// One that neither watches nor records.
    pub fn new(workbench: Workbench) -> Self {
        Self { workbench, watcher: None, recording: None, lost_a_recording: false }
    }

    /// Deals with all that has happened since the last call.
    pub fn attend(&mut self, play: &mut Play) -> News {
        let mut news = News::default();
        news.notices.extend(self.reload(play));
        for event in mem::take(&mut play.events) {
            match event {
                Event::Notice(notice) => news.notices.push(printed(notice)),
                Event::Faulted(moment) | Event::Stuck(moment) => {
                    terminal::report((self.workbench.explain)(&moment));
                }
                Event::Jumped => news.jumped = true,
                Event::Recorded { script, is_superseded } => {
                    news.notices.extend(self.write_recording(&script, is_superseded));
                }
            }
        }
        news
    }

    fn reload(&self, play: &mut Play) -> Option<Notice> {
        Some(match self.watcher.as_ref()?.poll()? {
            Change::Building => Notice::brief("Building..."),
            Change::Same => Notice::brief("Nothing changed"),
            Change::Failed(why) => Notice::warning(why),
            Change::Loaded(file) => {
                play.open(file);
                Notice::brief("Reloaded")
            }
        })
    }

    /// A play that a reset has ended goes beside the file: `play.1.ron` for `play.ron`.
    fn write_recording(&mut self, script: &Script, is_superseded: bool) -> Option<Notice> {
        let output = self.recording.as_ref()?;
        let text = script.to_string();
        let written = match is_superseded {
            true => output.write_beside("ron", text.as_bytes()),
            false => output.write(text.as_bytes()).map(|()| output.path().into()),
        };
        Some(match written {
            Ok(path) => {
                let frames = script.end();
                terminal::report(format_args!(
                    "recorded {frames} frames, from the last reset, in {}",
                    path.display()
                ));
                Notice::brief(format!("Recorded {frames} frames"))
            }
            Err(error) => {
                self.lost_a_recording = true;
                printed(Notice::warning(format!("{error:#}")))
            }
        })
    }

    /// Writes the save and the recording, and gives the status that the program ends with.
    pub fn finish(mut self, mut play: Play) -> Result<ExitCode> {
        self.watcher = None;
        let stored = play.finish();
        self.attend(&mut play);
        stored.context("the run has ended with progress that is not saved")?;
        anyhow::ensure!(!self.lost_a_recording, "the run has ended with a recording unwritten");
        Ok(exit_status(play.machine()))
    }
}

/// Puts a warning on the terminal too, where it stays.
fn printed(notice: Notice) -> Notice {
    if notice.is_warning {
        terminal::report(&notice.text);
    }
    notice
}

/// The status that the program ends with.
pub fn exit_status(machine: &Machine) -> ExitCode {
    match machine.status() {
        Status::Running => ExitCode::SUCCESS,
        Status::Exited(status) => ExitCode::from(*status),
        Status::Faulted(_) => ExitCode::from(CRASHED),
    }
}

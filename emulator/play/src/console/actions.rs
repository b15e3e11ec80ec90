//! What the console's own controls do.

use super::{Console, Control, Outlet};
use crate::state::SLOTS;
use crate::{Notice, Shelf};
use alloc::format;

/// In per cent.
const VOLUME_STEP: i32 = 10;

impl<S: Shelf, O: Outlet> Console<S, O> {
    /// Does what pressing a control does. It gives back one that only the host can deal with.
    pub fn act(&mut self, control: Control) -> Option<Control> {
        use Control::*;
        self.changed = true;
        match control {
            Rewind | LoadState | Reset | Gif | Profile if self.play.debugger.is_some() => {
                self.play.notify(Notice::brief("Not under the debugger"));
            }
            Help => self.shows_help ^= true,
            Pause if self.shows_help => self.shows_help = false,
            Pause => self.paused ^= true,
            Step if self.paused => self.run_frame(None),
            Step => self.paused = true,
            SaveState => self.play.save_state(self.slot),
            LoadState => self.play.load_state(self.slot),
            PreviousSlot => self.move_slot(SLOTS - 1),
            NextSlot => self.move_slot(1),
            Reset => {
                self.play.reset();
                self.go_on();
                self.play.notify(Notice::brief("Reset"));
            }
            Mute => self.set_volume(0, !self.muted),
            Quieter => self.set_volume(-VOLUME_STEP, false),
            Louder => self.set_volume(VOLUME_STEP, false),
            Fullscreen | Screenshot | Gif | Graph | Profile => return Some(control),
            // These act for as long as they are held.
            Rewind | FastForward => {}
            Up | Down | Left | Right | A | B | X | Y | L | R | Start | Select => {}
        }
        None
    }

    /// Ends a pause, and closes the help.
    pub fn go_on(&mut self) {
        self.paused = false;
        self.shows_help = false;
        self.changed = true;
    }

    fn set_volume(&mut self, change: i32, muted: bool) {
        self.volume = self.volume.saturating_add_signed(change).min(100);
        self.muted = muted;
        let words = if muted { "Sound off".into() } else { format!("Volume {}%", self.volume) };
        self.play.notify(Notice::brief(words));
    }

    fn move_slot(&mut self, by: u8) {
        self.slot = (self.slot - 1 + by) % SLOTS + 1;
        let contents = if self.play.is_slot_in_use(self.slot) { "in use" } else { "empty" };
        self.play.notify(Notice::brief(format!("Slot {}: {contents}", self.slot)));
    }
}

//! Why the game is not simply playing, in words that every host shows.

use super::{Console, Motion, Outlet};
use crate::Shelf;
use axel8_machine::Status;
use axel8_sdk::spec::CLOCK_HZ;
use core::fmt;

/// What a host writes over the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    /// The player rewinds, and this many seconds are left.
    Rewinding(usize),
    /// The player fast-forwards.
    FastForward,
    /// The cartridge exited with this status.
    Exited(u8),
    /// The player paused at this frame.
    Paused(u64),
    /// The keyboard is elsewhere.
    Unfocused,
    /// The debugger has stopped the machine.
    Held,
    /// The cartridge has finished no picture for this many seconds.
    Stuck(u64),
}

impl<S: Shelf, O: Outlet> Console<S, O> {
    /// Nothing while the game plays, or when the crash screen or the help speaks for itself.
    pub fn condition(&self) -> Option<Condition> {
        let machine = self.play.machine();
        Some(match (self.motion(), machine.status()) {
            _ if self.shows_help => return None,
            (Motion::Back, _) => Condition::Rewinding(self.play.seconds_of_history()),
            (Motion::Fast, _) => Condition::FastForward,
            (_, Status::Exited(status)) => Condition::Exited(*status),
            (_, Status::Faulted(_)) => return None,
            _ if self.paused => Condition::Paused(machine.frames()),
            _ if self.is_paused() => Condition::Unfocused,
            _ if self.play.is_held() => Condition::Held,
            _ if self.play.is_stuck() => {
                Condition::Stuck(machine.picture_cycles() / u64::from(CLOCK_HZ))
            }
            _ => return None,
        })
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Rewinding(seconds) => write!(out, "<< Rewind: {seconds} s left"),
            Self::FastForward => out.write_str(">> Fast-forward"),
            Self::Exited(status) => write!(out, "Exited with status {status}"),
            Self::Paused(frame) => write!(out, "Paused at frame {frame}"),
            Self::Unfocused => out.write_str("Click to play"),
            Self::Held => out.write_str("Held by the debugger"),
            Self::Stuck(seconds) => write!(out, "No picture for {seconds} s"),
        }
    }
}

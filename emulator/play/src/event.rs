//! What a play has to tell its host.

use crate::{Moment, Script};
use alloc::boxed::Box;
use alloc::string::{String, ToString};
use core::fmt::Display;

/// Something that has happened, for the host to show or to store.
#[derive(Debug)]
pub enum Event {
    /// Words for the player.
    Notice(Notice),
    /// The cartridge stopped at a fault.
    Faulted(Box<Moment>),
    /// The cartridge has worked on one picture for so long that it may be in an endless loop.
    Stuck(Box<Moment>),
    /// The machine was replaced by one that its past does not lead to.
    Jumped,
    /// A recording has ended.
    Recorded {
        /// The play, from reset.
        script: Box<Script>,
        /// Whether a reset ended it, so that another follows.
        is_superseded: bool,
    },
}

/// Words for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    /// What it says. It may quote any text.
    pub text: String,
    /// Whether it tells of trouble, and does not merely confirm an action.
    pub is_warning: bool,
}

impl Notice {
    /// Confirms an action.
    pub fn brief(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_warning: false }
    }

    /// Tells of trouble.
    pub fn warning(trouble: impl Display) -> Self {
        Self { text: trouble.to_string(), is_warning: true }
    }
}

impl From<Notice> for Event {
    fn from(notice: Notice) -> Self {
        Self::Notice(notice)
    }
}

//! Input scripts: buttons by frame, in RON.
//!
//! ```ron
//! (version: 1, inputs: [(frame: 10, buttons: [Up, A]), (frame: 40, buttons: [])])
//! ```

use anyhow::Result;
use axel8_assets::files::{self, Version};
use axel8_machine::Input;
use axel8_sdk::Buttons;
use serde::Deserialize;
use std::path::Path;

/// The input from each of some frames on, in order.
#[derive(Debug)]
pub struct Script(Vec<(u64, Input)>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ScriptFile {
    #[serde(default, rename = "version")]
    _version: Version<1>,
    inputs: Vec<Change>,
}

/// What pad 0 holds from `frame` on.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Change {
    frame: u64,
    buttons: Vec<Button>,
}

/// In the order of the bits of [`Buttons`].
#[derive(Clone, Copy, Deserialize)]
enum Button {
    Up,
    Down,
    Left,
    Right,
    A,
    B,
    X,
    Y,
    L,
    R,
    Start,
    Select,
}

impl Script {
    pub fn read(path: &Path) -> Result<Self> {
        let mut changes = files::read_ron::<ScriptFile>(path)?.inputs;
        changes.sort_by_key(|change| change.frame);
        let input = |change: &Change| {
            let mut input = Input::default();
            input.pads[0] = change
                .buttons
                .iter()
                .map(|&button| Buttons::from_bits_retain(1 << button as u16))
                .collect();
            (change.frame, input)
        };
        Ok(Self(changes.iter().map(input).collect()))
    }

    pub fn input_at(&self, frame: u64) -> Input {
        let past = &self.0[..self.0.partition_point(|&(from, _)| from <= frame)];
        past.last().map(|&(_, input)| input).unwrap_or_default()
    }
}

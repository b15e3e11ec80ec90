//! A script as RON. Each entry changes only what it names.
//!
//! ```ron
//! (inputs: [(frame: 10, buttons: [Up, A]), (frame: 40, buttons: [])])
//! ```

use super::Script;
use super::names::{self, Named};
use anyhow::{Context, Result, bail, ensure};
use axel8_assets::files::{self, Version};
use axel8_machine::{Input, Parameter, SaveMemory};
use axel8_sdk::spec::input::{Buttons, PADS, PointerButtons};
use axel8_sdk::spec::{SCREEN_HEIGHT, SCREEN_WIDTH};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use std::fmt;
use std::path::Path;

#[derive(Deserialize)]
#[serde(rename = "Script", deny_unknown_fields)]
struct ScriptFile {
    #[serde(default, rename = "version")]
    _version: Version<1>,
    cartridge: Option<String>,
    parameter: Option<Parameter>,
    save: Option<String>,
    frames: Option<u64>,
    inputs: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    frame: u64,
    #[serde(default)]
    pad: usize,
    buttons: Option<Vec<Named<Buttons>>>,
    pointer: Option<(u8, u8)>,
    clicks: Option<Vec<Named<PointerButtons>>>,
}

impl Script {
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&files::read(path, files::MAX_RON_BYTES)?, path)
    }

    /// Parses text that came from `path`.
    pub fn parse(text: &[u8], path: &Path) -> Result<Self> {
        files::parse_ron::<ScriptFile>(text, path.display())?
            .into_script()
            .with_context(|| path.display().to_string())
    }
}

impl ScriptFile {
    fn into_script(mut self) -> Result<Script> {
        self.inputs.sort_by_key(|entry| entry.frame);
        let mut input = Input::default();
        let mut changes = Vec::new();
        for entries in self.inputs.chunk_by(|a, b| a.frame == b.frame) {
            let frame = entries[0].frame;
            apply(entries, &mut input).with_context(|| format!("at frame {frame}"))?;
            changes.push((frame, input));
        }
        let save = self.save.as_deref().map(decode_save).transpose()?;
        let Self { cartridge, parameter, frames, .. } = self;
        Ok(Script { cartridge, parameter, save, frames, changes })
    }
}

/// Applies the entries of one frame.
fn apply(entries: &[Entry], input: &mut Input) -> Result<()> {
    let mut given = [false; PADS];
    for Entry { pad, buttons, pointer, clicks, .. } in entries {
        ensure!(*pad < PADS, "there is no pad {pad}: they are numbered 0 to {}", PADS - 1);
        if buttons.is_none() && pointer.is_none() && clicks.is_none() {
            bail!("the entry changes nothing: to release every button, write `buttons: []`");
        }
        if let Some(buttons) = buttons {
            let held = buttons.iter().map(|named| named.0).collect();
            ensure!(
                !given[*pad] || input.pads[*pad] == held,
                "two entries give the buttons of pad {pad}: list them all in one"
            );
            (given[*pad], input.pads[*pad]) = (true, held);
        }
        if let &Some((x, y)) = pointer {
            let on_screen = usize::from(x) < SCREEN_WIDTH && usize::from(y) < SCREEN_HEIGHT;
            ensure!(on_screen, "the pointer ({x}, {y}) is off the screen");
            input.pointer = (x, y);
        }
        if let Some(clicks) = clicks {
            input.pointer_buttons = clicks.iter().map(|named| named.0).collect();
        }
    }
    Ok(())
}

fn decode_save(text: &str) -> Result<SaveMemory> {
    let bytes = BASE64_STANDARD.decode(text).context("`save` is not Base64")?;
    let mut save: SaveMemory = [0; _];
    let start = save.get_mut(..bytes.len()).context("`save` is longer than save memory")?;
    start.copy_from_slice(&bytes);
    Ok(save)
}

/// The file's text, with one entry on a line.
impl fmt::Display for Script {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "(\n    version: 1,")?;
        let save = self.save.as_ref().map(|save| {
            let used = save.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
            BASE64_STANDARD.encode(&save[..used])
        });
        let texts = [
            ("cartridge", self.cartridge.as_deref()),
            ("parameter", self.parameter.as_ref().map(Parameter::as_str)),
            ("save", save.as_deref()),
        ];
        for (name, text) in texts.into_iter().filter_map(|(name, text)| Some((name, text?))) {
            writeln!(out, "    {name}: {},", ron::to_string(text).map_err(|_| fmt::Error)?)?;
        }
        if let Some(frames) = self.frames {
            writeln!(out, "    frames: {frames},")?;
        }
        writeln!(out, "    inputs: [")?;
        let mut before = Input::default();
        for &(frame, input) in &self.changes {
            for fields in differences(&before, &input) {
                writeln!(out, "        (frame: {frame}, {fields}),")?;
            }
            before = input;
        }
        writeln!(out, "    ],\n)")
    }
}

/// The fields of each entry that it takes to get from one input to the next.
fn differences(before: &Input, after: &Input) -> impl Iterator<Item = String> {
    let pads = (0..PADS).filter(|&pad| before.pads[pad] != after.pads[pad]).map(|pad| {
        let buttons = names::of(after.pads[pad]);
        match pad {
            0 => format!("buttons: [{buttons}]"),
            _ => format!("pad: {pad}, buttons: [{buttons}]"),
        }
    });
    let pointer =
        (before.pointer != after.pointer).then(|| format!("pointer: {:?}", after.pointer));
    let clicks = (before.pointer_buttons != after.pointer_buttons)
        .then(|| format!("clicks: [{}]", names::of(after.pointer_buttons)));
    pads.chain(pointer).chain(clicks)
}

//! A script as RON. Each entry changes only what it names.
//!
//! ```ron
//! (inputs: [(frame: 10, buttons: [Up, A]), (frame: 40, buttons: [])])
//! ```

use super::names::{self, Listed, NamedDevice};
use super::{MAX_BYTES, Script};
use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use axel8_files::{FileError, Version};
use axel8_machine::{Input, Parameter, SaveMemory};
use axel8_sdk::spec::input::{Buttons, Device, PADS, PointerButtons};
use axel8_sdk::spec::{SCREEN_HEIGHT, SCREEN_WIDTH};
use base64::prelude::{BASE64_STANDARD, Engine};
use core::{fmt, mem};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename = "Script", deny_unknown_fields)]
struct ScriptFile {
    #[serde(default, rename = "version")]
    _version: Version<2>,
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
    pad: u32,
    buttons: Option<Listed<Buttons>>,
    device: Option<NamedDevice>,
    pointer: Option<(u8, u8)>,
    clicks: Option<Listed<PointerButtons>>,
}

/// What can be wrong with a script that is sound RON.
#[derive(Debug, thiserror::Error)]
enum Mistake {
    #[error("at frame {0}: there is no pad {1}: they are numbered 0 to {last}", last = PADS - 1)]
    NoSuchPad(u64, u32),
    #[error(
        "at frame {0}: the entry changes nothing: to release every button, write `buttons: []`"
    )]
    NoChange(u64),
    #[error("at frame {0}: two entries give the buttons of pad {1}: list them all in one")]
    TwoEntries(u64, u32),
    #[error("at frame {0}: the pointer ({1}, {2}) is off the screen")]
    OffScreen(u64, u8, u8),
    #[error("`save` is not Base64")]
    SaveNotBase64,
    #[error("`save` is longer than save memory")]
    SaveTooLong,
}

impl Script {
    /// Parses the text of the file that messages call `name`.
    pub fn parse(text: &[u8], name: impl fmt::Display) -> Result<Self, FileError> {
        if text.len() as u64 > MAX_BYTES {
            return Err(FileError::TooBig { name: name.to_string(), limit: MAX_BYTES });
        }
        let name = name.to_string();
        let file: ScriptFile = axel8_files::parse_ron(text, &name)?;
        file.into_script().map_err(|mistake| FileError::invalid(name, mistake))
    }
}

impl ScriptFile {
    fn into_script(mut self) -> Result<Script, Mistake> {
        self.inputs.sort_by_key(|entry| entry.frame);
        let mut input = Input::default();
        self.inputs.shrink_to_fit();
        let mut changes = Vec::with_capacity(self.inputs.len());
        for entries in self.inputs.chunk_by(|a, b| a.frame == b.frame) {
            apply(entries, &mut input)?;
            changes.push((entries[0].frame, input));
        }
        let save = self.save.as_deref().map(decode_save).transpose()?;
        let Self { cartridge, parameter, frames, .. } = self;
        Ok(Script { cartridge, parameter, save, frames, changes })
    }
}

/// Applies the entries of one frame.
fn apply(entries: &[Entry], input: &mut Input) -> Result<(), Mistake> {
    let mut given = [false; PADS];
    for &Entry { frame, pad, buttons, device, pointer, clicks } in entries {
        let held = input.pads.get_mut(pad as usize).ok_or(Mistake::NoSuchPad(frame, pad))?;
        if buttons.is_none() && device.is_none() && pointer.is_none() && clicks.is_none() {
            return Err(Mistake::NoChange(frame));
        }
        if let Some(Listed(buttons)) = buttons {
            let was_given = mem::replace(&mut given[pad as usize], true);
            if was_given && *held != buttons {
                return Err(Mistake::TwoEntries(frame, pad));
            }
            *held = buttons;
        }
        if let Some(NamedDevice(device)) = device {
            input.devices[pad as usize] = device;
        }
        if let Some((x, y)) = pointer {
            if usize::from(x) >= SCREEN_WIDTH || usize::from(y) >= SCREEN_HEIGHT {
                return Err(Mistake::OffScreen(frame, x, y));
            }
            input.pointer = (x, y);
        }
        if let Some(Listed(clicks)) = clicks {
            input.pointer_buttons = clicks;
        }
    }
    Ok(())
}

fn decode_save(text: &str) -> Result<SaveMemory, Mistake> {
    let bytes = BASE64_STANDARD.decode(text).map_err(|_| Mistake::SaveNotBase64)?;
    let mut save: SaveMemory = [0; _];
    save.get_mut(..bytes.len()).ok_or(Mistake::SaveTooLong)?.copy_from_slice(&bytes);
    Ok(save)
}

/// The file's text, with one entry on a line.
impl fmt::Display for Script {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        // Version 2 added `device`. Without it, version 0.1 of the program can read the file too.
        let names_devices = self.changes.iter().any(|(_, it)| it.devices != [Device::Keyboard; _]);
        writeln!(out, "(\n    version: {},", 1 + u8::from(names_devices))?;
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
    let pads = (0..PADS).filter_map(|pad| {
        let mut fields = Vec::new();
        if before.pads[pad] != after.pads[pad] {
            fields.push(format!("buttons: [{}]", names::of(after.pads[pad])));
        }
        if before.devices[pad] != after.devices[pad] {
            fields.push(format!("device: {:?}", after.devices[pad]));
        }
        let number = if pad == 0 { String::new() } else { format!("pad: {pad}, ") };
        (!fields.is_empty()).then(|| number + &fields.join(", "))
    });
    let pointer =
        (before.pointer != after.pointer).then(|| format!("pointer: {:?}", after.pointer));
    let clicks = (before.pointer_buttons != after.pointer_buttons)
        .then(|| format!("clicks: [{}]", names::of(after.pointer_buttons)));
    pads.chain(pointer).chain(clicks)
}

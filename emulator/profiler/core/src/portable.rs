//! A run as data that the page carries, and replaying it there.
//!
//! The same build of `axel8` writes the data and supplies its reader, so it has no version.

use crate::breakdown::Detail;
use crate::count::{Contexts, Tracker, ZoneCounter};
use crate::{Checkpoint, CodeMap, Counter, Inputs, Layout, Replayer};
use alloc::vec::Vec;
use axel8_machine::{Cartridge, Input};
use axel8_sdk::spec::input::{Buttons, Device, PADS, PointerButtons};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

/// What every picture of a run needs.
#[derive(Serialize, Deserialize)]
pub struct PortableRun {
    elf: ByteBuf,
    data: Option<ByteBuf>,
    layout: Layout,
    contexts: Contexts,
    zones: ZoneCounter,
    map: CodeMap,
}

/// A checkpoint, and the input of each frame from there to the next.
#[derive(Serialize, Deserialize)]
pub struct Stage {
    start: Checkpoint,
    inputs: Vec<StoredInput>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct StoredInput {
    pads: [u16; PADS],
    devices: [u8; PADS],
    pointer: (u8, u8),
    pointer_buttons: u16,
}

/// Replays a [`PortableRun`].
pub struct PortableReplayer(Replayer);

impl PortableRun {
    /// The run that `replayer` knows, of the cartridge that loads from `elf` and `data`.
    pub fn new(replayer: &Replayer, elf: Vec<u8>, data: Option<Vec<u8>>) -> Self {
        let tracker = replayer.counter.tracker();
        Self {
            elf: elf.into(),
            data: data.map(ByteBuf::from),
            layout: tracker.layout(),
            contexts: tracker.contexts.clone(),
            zones: replayer.counter.zones.clone(),
            map: replayer.map.clone(),
        }
    }
}

impl Stage {
    /// The stage from `start` up to `end_frame`.
    pub fn new(start: Checkpoint, end_frame: u64, inputs: Inputs) -> Self {
        let store = |input: Input| StoredInput {
            pads: input.pads.map(|pad| pad.bits()),
            devices: input.devices.map(|device| device as u8),
            pointer: input.pointer,
            pointer_buttons: input.pointer_buttons.bits(),
        };
        Self { inputs: (start.frame..end_frame).map(inputs).map(store).collect(), start }
    }

    fn input_at(&self, frame: u64) -> Input {
        let stored = self.inputs.get((frame - self.start.frame) as usize);
        let stored = stored.copied().unwrap_or_default();
        Input {
            pads: stored.pads.map(Buttons::from_bits_retain),
            devices: stored.devices.map(Device::from_register),
            pointer: stored.pointer,
            pointer_buttons: PointerButtons::from_bits_retain(stored.pointer_buttons),
        }
    }
}

impl PortableReplayer {
    /// None if the run's cartridge does not load.
    pub fn new(run: PortableRun) -> Option<Self> {
        let cartridge = Cartridge::load(&run.elf, run.data.as_deref().map(Vec::as_slice)).ok()?;
        let tracker = Tracker::new(cartridge.into(), run.layout, run.contexts);
        Some(Self(Replayer::new(Counter::with(tracker, run.zones), run.map)))
    }

    /// The picture that comes `offset` after the first of `stage`, unless the stage is too short.
    pub fn detail(&mut self, stage: Stage, offset: u64) -> Option<Detail> {
        let inputs = |frame| stage.input_at(frame);
        (offset < stage.inputs.len() as u64).then(|| {
            let start = self.0.start_of(stage.start.picture + offset, &stage.start, &inputs);
            self.0.detail(&start, &inputs)
        })
    }
}

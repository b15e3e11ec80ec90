//! What the page carries to replay any picture: the cartridge, checkpoints and inputs.

use super::{PageParts, pack};
use crate::{Profile, Recording};
use axel8_profiler_core::{Checkpoint, PortableRun, Stage};
use memchr::memmem;
use serde::Serialize;

/// The page runs at most about this many frames to reach a picture, in a run of up to nine minutes.
/// Fewer would make it larger, by some 15 KB for each checkpoint.
const FRAMES_BETWEEN_STAGES: u64 = 64;

/// `Replay` in `data.d.ts`.
#[derive(Serialize)]
pub(super) struct Replay {
    /// The packed WebAssembly module.
    module: String,
    /// A packed [`PortableRun`].
    run: String,
    /// The number of the first picture of each [`Stage`], and that stage, packed.
    stages: Vec<(u64, String)>,
}

pub(super) fn replay(recording: &mut Recording, profile: &Profile, parts: &PageParts) -> Replay {
    let mut elf = parts.bare_elf.to_vec();
    let mut folders = recording.program.paths.hidden_folders();
    folders.extend(parts.private_folders.iter().cloned());
    folders.iter().for_each(|folder| blank_out(&mut elf, folder));
    let run = PortableRun::new(&recording.replayer, elf, parts.data.map(Vec::from));

    // The page opens on the worst picture, so that one is reached at once.
    let worst = profile.summary.worst_by_budget.as_ref();
    let worst = worst.and_then(|worst| recording.start_of(worst.picture).ok());
    let mut starts: Vec<&Checkpoint> = recording.checkpoints.all().iter().collect();
    starts.dedup_by(|next, kept| next.frame - kept.frame < FRAMES_BETWEEN_STAGES);
    starts.extend(&worst);
    starts.sort_by_key(|start| start.picture);
    starts.dedup_by_key(|start| start.picture);

    let ends = starts.iter().skip(1).map(|next| next.frame).chain([recording.machine.frames()]);
    let stages = starts.iter().zip(ends).map(|(&start, end)| {
        (start.picture, pack_binary(&Stage::new(start.clone(), end, recording.inputs)))
    });
    Replay { module: pack(parts.replayer), run: pack_binary(&run), stages: stages.collect() }
}

/// Overwrites a folder's path where ROM holds it for a panic's message. A picture that was finished
/// did not panic, so it replays as before.
fn blank_out(rom: &mut [u8], folder: &str) {
    let found: Vec<usize> = memmem::find_iter(rom, folder).collect();
    found.into_iter().for_each(|start| rom[start..start + folder.len()].fill(b'_'));
}

fn pack_binary(value: &impl Serialize) -> String {
    pack(&postcard::to_stdvec(value).expect("every list in it has a known length"))
}

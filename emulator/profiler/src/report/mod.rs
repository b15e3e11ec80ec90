//! A profile as text, JSON, collapsed stacks or a page, and a cartridge's code and size as text.

mod baseline;
mod listing;
mod lists;
mod overview;
mod page;
mod stack;
mod table;
mod text;

pub use baseline::{Baseline, BaselineError};
pub use listing::{annotated, disassembly};
pub use page::{PageParts, html};
pub use stack::{largest_frames, stack_overflow};
pub use table::grouped;
pub use text::{Libraries, Listing, memory, text};

use crate::Profile;
use std::io::{self, Write};

/// Writes the profile as JSON.
pub fn json(profile: &Profile, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, profile)?;
    writeln!(out)
}

/// Writes every cycle as collapsed stacks: `outer;inner cycles` on each line.
pub fn folded(profile: &Profile, out: &mut dyn Write) -> io::Result<()> {
    let mut stack = Vec::new();
    for node in &profile.whole.call_tree {
        stack.truncate(node.depth);
        // A name such as `<[u8; 4] as Trait>::method` must not split in two.
        stack.push(node.name.replace(';', ","));
        if node.self_cycles > 0 {
            writeln!(out, "{} {}", stack.join(";"), node.self_cycles)?;
        }
    }
    Ok(())
}

//! The profiler's counting, compiled to WebAssembly so that its page can replay any picture.
//!
//! `replayer.js` calls these functions. To it, each `Box` and reference is an address.
#![cfg_attr(target_family = "wasm", no_std)]
// Exporting a name is sound while no other symbol has it, and the module links nothing else.
#![allow(unsafe_code, reason = "`no_mangle`, and the allocator")]

extern crate alloc;

#[cfg(target_family = "wasm")]
mod runtime;

use alloc::{boxed::Box, vec::Vec};
use axel8_profiler_core::PortableReplayer;

/// A run that can be replayed, and the message that the script and it pass to each other.
#[derive(Default)]
pub struct Session {
    replayer: Option<PortableReplayer>,
    message: Vec<u8>,
}

/// A session with no run yet.
#[unsafe(no_mangle)]
pub extern "C" fn session_new() -> Box<Session> {
    Box::default()
}

/// Makes the message this long, and tells where it is.
#[unsafe(no_mangle)]
pub extern "C" fn message(session: &mut Session, length: usize) -> *mut u8 {
    session.message.resize(length, 0);
    session.message.as_mut_ptr()
}

/// Takes the message as a `PortableRun`. False if it is not one.
#[unsafe(no_mangle)]
pub extern "C" fn open_run(session: &mut Session) -> bool {
    session.replayer = postcard::from_bytes(&session.message).ok().and_then(PortableReplayer::new);
    session.replayer.is_some()
}

/// Takes the message as a `Stage`, and replaces it with the JSON of the picture that is `offset`
/// after its first. Gives the length of that, or 0 if it cannot.
#[unsafe(no_mangle)]
pub extern "C" fn replay(session: &mut Session, offset: u32) -> usize {
    let mut json = || {
        let stage = postcard::from_bytes(&session.message).ok()?;
        serde_json::to_vec(&session.replayer.as_mut()?.detail(stage, offset.into())?).ok()
    };
    session.message = json().unwrap_or_default();
    session.message.len()
}

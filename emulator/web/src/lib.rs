//! The host for web pages: an [`axel8_play::Console`], compiled to WebAssembly.
//!
//! The page's script calls the functions in `host/console.rs` and `host/buffer.rs`, and supplies
//! those in `host/page.rs`. To the script, each `Box` and reference is an address in the module's memory.
#![cfg_attr(target_family = "wasm", no_std)]
// Exporting a name is sound while no other symbol has it, and the module links nothing else.
#![allow(unsafe_code, reason = "only `no_mangle`, and the list of imports")]
#![allow(clippy::box_collection, clippy::boxed_local, reason = "a handle is one pointer wide")]

extern crate alloc;

// Only a page has the functions that these import.
#[cfg(target_family = "wasm")]
mod host;

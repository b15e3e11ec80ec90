//! What the page's script supplies: `Imports` in `runtime.js`.

use super::buffer::Buffer;
use alloc::boxed::Box;

/// Bytes that the script may read until its function returns: an address and a length.
#[repr(C)]
pub struct Lent<'a>(Option<&'a u8>, usize);

impl<'a> Lent<'a> {
    pub fn new(bytes: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        Self(bytes.as_ref().first(), bytes.as_ref().len())
    }
}

/// Which of the browser's stores.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum Store {
    /// `localStorage`, which holds text.
    Saves,
    /// IndexedDB, which has room for states.
    States,
}

/// Where the script puts the words for what went wrong.
pub type Failure = Option<Box<Buffer>>;

// SAFETY: the script only reads what it is lent, and each buffer that it gives is a new one.
#[link(wasm_import_module = "page")]
#[allow(improper_ctypes, reason = "to the script, a buffer is only a handle")]
unsafe extern "C" {
    /// Shows a picture: red, green, blue and alpha, row by row.
    pub safe fn show_picture(rgba: &Lent);
    /// Plays a frame's samples, left and right in turn.
    pub safe fn play_sound(samples: *const [i16; 2], count: usize, gain: f32);
    pub safe fn print_log(bytes: &Lent);
    pub safe fn show_notice(text: &Lent, is_warning: bool);
    /// Shows the console's condition, and sets the page's own buttons to match.
    pub safe fn show_status(condition: &Lent, flags: u32, slot: u8);
    /// Offers the player a save file. `copy` is its number if it is a kept one, and otherwise 0.
    pub safe fn offer_save(file: &Lent, copy: u32);
    /// Gives nothing if there is no such key, or on failure.
    pub safe fn get_stored(store: Store, key: &Lent, failure: &mut Failure) -> Option<Box<Buffer>>;
    pub safe fn set_stored(store: Store, key: &Lent, value: &Lent) -> Failure;
}

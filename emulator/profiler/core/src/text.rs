//! Numbers and names, as reports write them.

use alloc::string::{String, ToString};
use alloc::{format, sync::Arc};

/// Names and paths are cut to this many characters.
const MAX_LABEL_LENGTH: usize = 400;

/// Text from the cartridge, as one line of limited length.
pub fn label(text: &str) -> Arc<str> {
    let visible = |character: char| if character.is_control() { '\u{FFFD}' } else { character };
    text.chars().take(MAX_LABEL_LENGTH).map(visible).collect::<String>().into()
}

/// A number with commas between its thousands.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// The last two parts of a path such as `axel8_sdk::screen::Screen::clear`.
pub fn brief(name: &str) -> &str {
    let before = name.rmatch_indices("::").nth(1);
    before.map_or(name, |(offset, separator)| &name[offset + separator.len()..])
}

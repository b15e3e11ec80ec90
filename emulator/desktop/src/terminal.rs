//! Printing text that came from a cartridge or a user, so that it stays text.

use anyhow::{Context, Result};
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

/// Room for the longest real message, which lists the names of all keys.
const MAX_LINE_BYTES: usize = 4000;

/// A message without the middle of any overlong line. A parser may quote the whole of a file.
pub fn abridged(message: &str) -> String {
    let abridge = |line: &str| {
        if line.len() <= MAX_LINE_BYTES {
            return line.into();
        }
        let head = line.floor_char_boundary(MAX_LINE_BYTES / 20);
        let tail = line.ceil_char_boundary(line.len() - MAX_LINE_BYTES / 20);
        format!("{} ... {}", &line[..head], &line[tail..])
    };
    message.split_inclusive('\n').map(abridge).collect()
}

/// `text` with each control character, apart from line feed and tab, written as an escape.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() && !matches!(character, '\n' | '\t') {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// Prints an error, a warning or a notice on standard error.
pub fn report(message: impl Display) {
    // If standard error is closed, there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "axel8: {}", printable(&abridged(&message.to_string())));
}

/// Prints on standard output, where a closed pipe is an error and not a panic.
pub fn print(text: impl Display) -> Result<()> {
    write_out(printable(&text.to_string()).as_bytes())
}

/// Prints a frame's log. A file or a pipe gets the exact bytes, and a terminal gets only text.
pub fn print_log(log: &[u8]) -> Result<()> {
    match log {
        [] => Ok(()),
        _ if io::stdout().is_terminal() => print(String::from_utf8_lossy(log)),
        _ => write_out(log),
    }
}

fn write_out(bytes: &[u8]) -> Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes).and_then(|()| out.flush()).context("cannot write to standard output")
}

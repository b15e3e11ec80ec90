//! Telling a file of the kind that an option writes from one that is plainly something else.

use axel8_play::{save, state};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// How much of a file is looked at. A script may begin with a long comment.
const HEAD_BYTES: u64 = 64 << 10;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "`KINDS` has words for each")]
pub enum Kind {
    Cartridge,
    Png,
    Gif,
    Wav,
    Save,
    State,
    World,
    Page,
    Archive,
    Program,
    Json,
    Replay,
    Stacks,
}

/// Whether a file that begins with these bytes is of some kind.
type Test = fn(&[u8]) -> bool;

/// Each kind, what messages call it, the extension that no other kind of file has, and its test.
#[rustfmt::skip]
const KINDS: &[(Kind, &str, Option<&str>, Test)] = &[
    (Kind::Cartridge, "a cartridge",    Some("elf"),    is_cartridge),
    (Kind::Png,       "a PNG picture",  Some("png"),    |head| head.starts_with(b"\x89PNG")),
    (Kind::Gif,       "a GIF",          Some("gif"),    |head| head.starts_with(b"GIF8")),
    (Kind::Wav,       "a WAV file",     Some("wav"),    |head| head.get(8..12) == Some(b"WAVE")),
    (Kind::Save,      "a save",         Some("sav"),    |head| head.starts_with(save::SIGNATURE)),
    (Kind::State,     "a state",        Some("state"),  |head| head.starts_with(state::SIGNATURE)),
    (Kind::World,     "a world",        Some("world"),  |head| head.starts_with(b"AX8WRLD")),
    (Kind::Page,      "a web page",     Some("html"),   is_page),
    (Kind::Archive,   "a ZIP archive",  Some("zip"),    |head| head.starts_with(b"PK\x03\x04")),
    (Kind::Program,   "a program",      Some("exe"),    is_program),
    (Kind::Json,      "a JSON file",    Some("json"),   |head| head.trim_ascii().starts_with(b"{")),
    (Kind::Replay,    "a replay",       None,           is_replay),
    (Kind::Stacks,    "a stacks file",  Some("folded"), is_stacks),
];

impl Kind {
    fn row(self) -> &'static (Kind, &'static str, Option<&'static str>, Test) {
        KINDS.iter().find(|(kind, ..)| *kind == self).expect("each kind has a row")
    }

    pub(super) fn in_words(self) -> &'static str {
        self.row().1
    }

    /// What the file at `path` is, if it is not one that this kind may replace. One that is empty
    /// may be replaced, and so may one that is named for the kind and damaged past knowing.
    pub(super) fn stranger_at(self, path: &Path) -> io::Result<Option<&'static str>> {
        let mut head = Vec::new();
        if path.is_file() {
            File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
        }
        let &(_, _, extension, is_own) = self.row();
        if head.is_empty() || is_own(&head) {
            return Ok(None);
        }
        let known = KINDS.iter().find(|(.., test)| test(&head)).map(|&(_, words, ..)| words);
        let is_named_so =
            path.extension().zip(extension).is_some_and(|(its, own)| its.eq_ignore_ascii_case(own));
        Ok(known.or((!is_named_so).then_some("another kind of file")))
    }
}

/// An ELF file for RISC-V, and not a program of the host's.
fn is_cartridge(head: &[u8]) -> bool {
    const RISCV: [u8; 2] = 243u16.to_le_bytes();
    head.starts_with(b"\x7FELF") && head.get(18..20) == Some(&RISCV)
}

fn is_program(head: &[u8]) -> bool {
    head.starts_with(b"MZ") || head.starts_with(b"\x7FELF") && !is_cartridge(head)
}

fn is_page(head: &[u8]) -> bool {
    head.trim_ascii().to_ascii_lowercase().starts_with(b"<!doctype html")
}

/// RON with a list called `inputs`.
fn is_replay(head: &[u8]) -> bool {
    let text = String::from_utf8_lossy(head);
    let code = text.lines().flat_map(|line| line.split("//").next());
    let code: String = code.flat_map(str::split_whitespace).collect();
    code.contains("(inputs:[") || code.contains(",inputs:[")
}

/// Lines that end in a count, of which some have names with semicolons between them.
fn is_stacks(head: &[u8]) -> bool {
    let text = String::from_utf8_lossy(head);
    let Some((whole_lines, _)) = text.rsplit_once('\n') else { return false };
    let has_count =
        |line: &str| line.rsplit_once(' ').is_some_and(|(_, count)| count.parse::<u64>().is_ok());
    let has_calls = whole_lines.contains(';') || !whole_lines.contains('\n');
    has_calls && whole_lines.lines().all(has_count)
}

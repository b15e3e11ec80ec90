//! The place in every `axel8` that says whether it carries a game, and where it was built.
//!
//! It is text: the signature, the game's offset in the file as 16 hexadecimal digits, the build's
//! folders with tabs between them, and a zero byte. An offset, unlike a footer, outlasts signing.

use anyhow::{Context, Result, ensure};
use memchr::memmem;
use std::hint::black_box;

/// The 1 is the version of this layout, and of the game's.
static STAMP: &str =
    concat!("AXEL8-PLAYER-1:", "0000000000000000", env!("AXEL8_BUILD_FOLDERS"), "\0");
const SIGNATURE_BYTES: usize = 15;
const OFFSET_BYTES: usize = 16;

/// The stamp as this program's file has it, which the compiler must not take for a constant. The
/// signature is read from it too, so that it is in the program only once.
fn own() -> &'static [u8] {
    black_box(STAMP).as_bytes()
}

/// Where the game starts in this program's file, if it carries one.
pub fn own_game_offset() -> Option<u64> {
    game_offset(own())
}

fn game_offset(stamp: &[u8]) -> Option<u64> {
    let digits = str::from_utf8(stamp.get(SIGNATURE_BYTES..)?.get(..OFFSET_BYTES)?).ok()?;
    u64::from_str_radix(digits, 16).ok().filter(|&offset| offset > 0)
}

/// The offset of a program's stamp, and the folders that it lists.
fn find(program: &[u8]) -> Result<(usize, &[u8])> {
    let whole_stamp = |start: usize| {
        let rest = program.get(start + SIGNATURE_BYTES + OFFSET_BYTES..)?;
        Some((start, &rest[..memchr::memchr(0, rest)?]))
    };
    let found = memmem::find(program, &own()[..SIGNATURE_BYTES]).and_then(whole_stamp);
    let (start, folders) = found.context("it is not an axel8 of this version")?;
    ensure!(game_offset(&program[start..]).is_none(), "it is a game already: name a plain axel8");
    Ok((start, folders))
}

/// The folders that a plain `axel8` may name, the longest first.
pub fn build_folders(program: &[u8]) -> Result<Vec<Vec<u8>>> {
    let (_, list) = find(program)?;
    let folders = list.split(|&byte| byte == b'\t').filter(|folder| !folder.is_empty());
    let mut folders = Vec::from_iter(folders.map(<[u8]>::to_vec));
    folders.sort_by_key(|folder| std::cmp::Reverse(folder.len()));
    Ok(folders)
}

/// Puts a game at the end of a program, and notes its place.
pub fn attach(program: &mut Vec<u8>, game: &[u8]) -> Result<()> {
    let (start, _) = find(program)?;
    let digits = format!("{:0OFFSET_BYTES$x}", program.len());
    program[start + SIGNATURE_BYTES..][..OFFSET_BYTES].copy_from_slice(digits.as_bytes());
    program.extend(game);
    Ok(())
}

//! A cartridge as a program: a copy of `axel8`, with the game at its end.

mod stamp;
mod windows;

use super::{bare_elf, page::RUNTIME};
use crate::cartridges::BUILT_IN;
use anyhow::{Context, Result, bail, ensure};
use axel8_machine::Parameter;
use axel8_play::{CartridgeFile, Origin};
use memchr::memmem;
use serde::{Deserialize, Serialize};
use std::env;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

/// The largest program, in bytes. One with all its debug information is about half of this.
const MAX_BYTES: u64 = 1 << 30;

/// What follows the program, as postcard encodes it.
#[derive(Serialize, Deserialize)]
struct Game<'a> {
    /// For a cartridge that has no manifest to give it a title.
    name: &'a str,
    elf: &'a [u8],
    data: Option<&'a [u8]>,
    parameter: Parameter,
}

/// An `axel8` for Linux or Windows, with nothing in it that a game's players should not get.
pub struct Player(Vec<u8>);

impl Player {
    /// Reads the program at `path`, to make one called `output` from it.
    pub fn read(path: &Path, output: &Path) -> Result<Self> {
        let program = axel8_files::read(path, MAX_BYTES)?;
        let player = Self::clean(program)
            .with_context(|| format!("cannot make a program from {}", path.display()))?;
        ensure!(
            !player.is_for_windows()
                || output.extension().is_some_and(|it| it.eq_ignore_ascii_case("exe")),
            "Windows would not run {}: end its name in .exe",
            output.display()
        );
        Ok(player)
    }

    fn clean(mut program: Vec<u8>) -> Result<Self> {
        let folders = stamp::build_folders(&program)?;
        if !program.starts_with(b"\x7FELF") && !program.starts_with(b"MZ") {
            bail!(
                "a program for macOS would have to be signed again: export a page, or name an \
                 axel8 for Windows or Linux with --player"
            );
        }
        // A panic's message names its source file, and nothing else depends on these bytes.
        folders.iter().for_each(|folder| overwrite(&mut program, folder, b'_'));
        // A game uses neither, and zeros take no room in an archive.
        overwrite(&mut program, BUILT_IN, 0);
        overwrite(&mut program, RUNTIME, 0);
        Ok(Self(program))
    }

    fn is_for_windows(&self) -> bool {
        self.0.starts_with(b"MZ")
    }

    /// The program that plays `file`.
    pub fn with_game(self, file: &CartridgeFile, parameter: &Parameter) -> Result<Vec<u8>> {
        let mut program = match self.is_for_windows() {
            true => windows::dress(&self.0, file).context("cannot make a program for Windows")?,
            false => self.0,
        };
        let game = Game {
            name: file.title(),
            elf: &bare_elf(file, file.manifest.as_ref()),
            data: file.data.as_deref(),
            parameter: parameter.clone(),
        };
        stamp::attach(&mut program, &postcard::to_stdvec(&game)?)?;
        Ok(program)
    }
}

fn overwrite(program: &mut [u8], unwanted: &[u8], filler: u8) {
    for start in Vec::from_iter(memmem::find_iter(program, unwanted)) {
        program[start..][..unwanted.len()].fill(filler);
    }
}

/// The game that this very program carries, and its boot parameter, if it was exported.
pub fn own_game() -> Option<Result<(CartridgeFile, Parameter)>> {
    let game = read_game(stamp::own_game_offset()?);
    Some(game.context("this program is damaged, so get it again"))
}

fn read_game(offset: u64) -> Result<(CartridgeFile, Parameter)> {
    let path = env::current_exe()?;
    let mut program = File::open(&path)?;
    program.seek(SeekFrom::Start(offset))?;
    let mut bytes = Vec::new();
    program.take(MAX_BYTES).read_to_end(&mut bytes)?;
    let Game { name, elf, data, parameter } = postcard::from_bytes(&bytes)?;
    let file = CartridgeFile::load(elf.to_vec().into(), data.map(<[u8]>::to_vec))?;
    let origin = Origin { name: name.into(), path: path.to_string_lossy().into() };
    Ok((CartridgeFile { origin: Some(origin), ..file }, parameter))
}
